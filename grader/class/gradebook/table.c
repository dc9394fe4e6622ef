#include "class/gradebook/table.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/import/import.h"

#define UTF8_BOM "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

/* Other encodings are never converted as a whole, since not every byte would come back. */
static bool is_wide(const table *t)
{
    return t->form.encoding != ENCODING_UTF8 && t->form.encoding != ENCODING_WINDOWS_1252;
}

static kb_status decode(const char *path, const kb_text *raw, table *t)
{
    const char *bytes = kb_text_string(raw);
    if (kb_starts_with(bytes, "PK\3\4") || kb_starts_with(bytes, "\xd0\xcf\x11\xe0"))
        return kb_fail(KB_INVALID, "%s is in a spreadsheet's own format; save it as CSV", path);
    t->form = encoding_detect(bytes, raw->length);
    if (is_wide(t))
        encoding_to_utf8(t->form, bytes, raw->length, &t->bytes);
    else
        kb_text_append(&t->bytes, bytes, raw->length);
    if (t->bytes.length == 0)
        return kb_fail(KB_INVALID, "%s is empty", path);
    if (strlen(t->bytes.data) != t->bytes.length)
        return kb_fail(KB_INVALID, "%s is not text; save it as CSV", path);
    return KB_OK;
}

static char *trimmed(kb_text *text)
{
    const char *start = kb_text_string(text), *end = start + text->length;
    while (start < end && (*start == ' ' || kb_starts_with(start, NO_BREAK_SPACE)))
        start += *start == ' ' ? 1 : 2;
    while (start < end &&
           (end[-1] == ' ' || (end - start > 1 && !memcmp(end - 2, NO_BREAK_SPACE, 2))))
        end -= end[-1] == ' ' ? 1 : 2;
    char *copy = kb_format("%.*s", (int)(end - start), start);
    kb_text_free(text);
    return copy;
}

typedef struct {
    table *table;
    unsigned at, cell_start;
    bool is_in_row;
    size_t cells;
} reader;

static void on_cell(void *bytes, size_t size, void *context)
{
    reader *r = context;
    table *t = r->table;
    if (!r->is_in_row)
        (void)KB_PUSH(t->rows, t->count);
    r->is_in_row = true;
    kb_text text = {0};
    if (size > 0)
        encoding_to_utf8((text_form){ENCODING_UTF8}, bytes, size, &text);
    table_row *row = &t->rows[t->count - 1];
    *KB_PUSH(row->cells, row->count) = (table_cell){trimmed(&text), r->cell_start, r->at};
    row->saved_count++;
    r->cell_start = r->at + 1;
    r->cells++;
}

static void on_line_end(int terminator, void *context)
{
    (void)terminator;
    reader *r = context;
    r->is_in_row = false;
    r->cell_start = r->at + 1;
}

static void free_rows(table *t)
{
    for (table_row *row = t->rows; row != t->rows + t->count; row++) {
        for (size_t i = 0; i < row->count; i++) {
            free(row->cells[i].text);
            free(row->cells[i].replacement);
        }
        free(row->cells);
    }
    free(t->rows);
    t->rows = NULL;
    t->count = 0;
}

static unsigned line_at(const table *t, unsigned offset)
{
    unsigned line = 1;
    for (const char *c = t->bytes.data; c < t->bytes.data + offset; c++)
        line += *c == '\n' || (*c == '\r' && c[1] != '\n');
    return line;
}

static const char *after_mark(const table *t)
{
    return t->bytes.data + (kb_starts_with(t->bytes.data, UTF8_BOM) ? strlen(UTF8_BOM) : 0);
}

/* The one that a first line such as "sep=;" names for Excel; else 0. */
static char declared_separator(const table *t)
{
    const char *line = after_mark(t) + (*after_mark(t) == '"');
    return strncasecmp(line, "sep=", 4) == 0 && strchr(",;\t|", line[4]) ? line[4] : '\0';
}

static unsigned start_of_rows(const table *t)
{
    const char *start = after_mark(t);
    return (unsigned)(start - t->bytes.data + (declared_separator(t) ? strcspn(start, "\r\n") : 0));
}

/* libcsv reports no offsets, so it is fed a byte at a time: a cell ends where it is reported. */
static kb_status split(const char *path, table *t, char separator, size_t most_rows)
{
    free_rows(t);
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_blk_size(&parser, 1 << 16);
    reader r = {.table = t, .at = start_of_rows(t)};
    for (r.cell_start = r.at;
         r.at < t->bytes.length && t->count <= most_rows && r.cells <= TABLE_MAX_CELLS; r.at++)
        csv_parse(&parser, t->bytes.data + r.at, 1, on_cell, on_line_end, &r);
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    bool is_closed = csv_fini(&parser, on_cell, on_line_end, &r) == 0;
    csv_free(&parser);
    if (r.cells > TABLE_MAX_CELLS)
        return kb_fail(KB_INVALID, "%s has over %d cells", path, TABLE_MAX_CELLS);
    if (!is_closed)
        return kb_fail(KB_INVALID, "%s:%u: a quote is never closed", path,
                       line_at(t, r.cell_start));
    return KB_OK;
}

/* The right separator splits the most rows, and then splits them the most alike. */
static size_t fit_of_split(const table *t)
{
    size_t split_rows = 0, alike = 0, cells = 0;
    for (size_t i = 0; i < t->count; i++) {
        split_rows += t->rows[i].count > 1;
        alike += i > 0 && t->rows[i].count == t->rows[i - 1].count;
        cells += t->rows[i].count;
    }
    return split_rows << 40 | alike << 32 | cells;
}

static char choose_separator(const char *path, table *t)
{
    enum { SAMPLE_ROWS = 100 };
    char best = ',';
    size_t best_fit = 0;
    for (const char *separator = ",;\t"; *separator; separator++) {
        split(path, t, *separator, SAMPLE_ROWS);
        if (fit_of_split(t) > best_fit) {
            best_fit = fit_of_split(t);
            best = *separator;
        }
    }
    return best;
}

/* The mark between the digits of "17,50" or "17.50"; else 0. Three decimals may be thousands. */
static int decimal_mark_of(const char *text)
{
    size_t whole = strspn(text, DIGITS);
    if (!whole || !text[whole])
        return 0;
    size_t decimals = strspn(text + whole + 1, DIGITS);
    return decimals && decimals != 3 && !text[whole + 1 + decimals] ? text[whole] : 0;
}

static bool uses_decimal_comma(const table *t)
{
    size_t commas = 0, points = 0;
    for (const table_row *row = t->rows; row != t->rows + t->count; row++)
        for (size_t i = 0; i < row->count; i++) {
            commas += decimal_mark_of(row->cells[i].text) == ',';
            points += decimal_mark_of(row->cells[i].text) == '.';
        }
    return commas == points ? t->separator == ';' : commas > points;
}

kb_status table_read(const char *path, table *out)
{
    *out = (table){0};
    kb_text raw = {0};
    kb_status status = kb_read_file(path, TABLE_MAX_SIZE, &raw);
    if (status == KB_OK)
        status = decode(path, &raw, out);
    kb_text_free(&raw);
    KB_TRY(status);
    out->separator =
        declared_separator(out) ? declared_separator(out) : choose_separator(path, out);
    KB_TRY(split(path, out, out->separator, SIZE_MAX));
    out->decimal_comma = uses_decimal_comma(out);
    return KB_OK;
}

void table_free(table *t)
{
    free_rows(t);
    kb_text_free(&t->bytes);
}

const char *table_text(const table *t, size_t row, size_t column)
{
    return row < t->count && column < t->rows[row].count ? t->rows[row].cells[column].text : "";
}

unsigned table_line(const table *t, size_t row)
{
    return line_at(t, t->rows[row].cells[0].start);
}

bool decimal_parse(const char *text, double *out)
{
    kb_phrase number = kb_say("%s", text);
    char *comma = strchr(number.text, ','), *rest;
    if (comma)
        *comma = '.';
    *out = strtod(number.text, &rest);
    return strspn(number.text + (*number.text == '.'), DIGITS) > 0 && !*rest;
}

bool table_number(const table *t, size_t row, size_t column, double *out)
{
    return decimal_parse(table_text(t, row, column), out);
}

void table_set_number(table *t, size_t row_index, size_t column, double value)
{
    table_row *row = &t->rows[row_index];
    unsigned end = row->cells[row->count - 1].end;
    while (row->count <= column)
        *KB_PUSH(row->cells, row->count) = (table_cell){kb_strdup(""), end, end};
    kb_phrase number = points_text(value);
    char *point = strchr(number.text, '.');
    if (point && t->decimal_comma)
        *point = ',';
    table_cell *cell = &row->cells[column];
    bool is_quoted = t->bytes.data[cell->start] == '"' || strchr(number.text, t->separator);
    free(cell->replacement);
    cell->replacement = kb_format(is_quoted ? "\"%s\"" : "%s", number.text);
}

void table_save(const table *t, kb_text *out)
{
    kb_text text = {0};
    size_t copied = 0;
    for (const table_row *row = t->rows; row != t->rows + t->count; row++)
        for (size_t i = 0; i < row->count; i++) {
            const table_cell *cell = &row->cells[i];
            if (!cell->replacement && i < row->saved_count)
                continue;
            kb_text_append(&text, t->bytes.data + copied, cell->start - copied);
            kb_text_printf(&text, "%.*s%s", i >= row->saved_count, &t->separator,
                           cell->replacement ? cell->replacement : "");
            copied = cell->end;
        }
    kb_text_append(&text, t->bytes.data + copied, t->bytes.length - copied);
    if (is_wide(t))
        encoding_from_utf8(t->form, text.data, text.length, out);
    else
        kb_text_append(out, text.data, text.length);
    kb_text_free(&text);
}

static bool starts_formula(const char *text)
{
    static const char *const starts[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text += strspn(text, " ");
    for (size_t i = 0; i < KB_COUNT(starts); i++)
        if (kb_starts_with(text, starts[i]))
            return true;
    return false;
}

void csv_append_text(kb_text *out, const char *text)
{
    char *safe = kb_safe_line(text, strlen(text));
    kb_text cell = {0};
    kb_text_printf(&cell, "%s", starts_formula(safe) ? "'" : "");
    /* A spreadsheet that expects semicolons starts a cell after each, quoted or not. */
    for (const char *c = safe; *c; c++)
        kb_text_printf(&cell, "%c%s", *c, *c == ';' && starts_formula(c + 1) ? "'" : "");
    if (strpbrk(safe, ",;\"") || starts_formula(safe)) {
        size_t size = csv_write(NULL, 0, cell.data, cell.length);
        char *quoted = kb_alloc(size, 1);
        kb_text_append(out, quoted, csv_write(quoted, size, cell.data, cell.length));
        free(quoted);
    } else {
        kb_text_printf(out, "%s", safe);
    }
    kb_text_free(&cell);
    free(safe);
}

kb_phrase points_text(double points)
{
    kb_phrase number = kb_say("%.2f", points);
    char *end = number.text + strlen(number.text);
    while (end[-1] == '0')
        *--end = '\0';
    if (end[-1] == '.')
        end[-1] = '\0';
    return number;
}
