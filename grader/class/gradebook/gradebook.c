#include "class/gradebook/gradebook.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"

/* Titles as fold_name() gives them. */
static const char WHOLE_NAMES[] = " student name fullname studentname ";
static const char FIRST_NAMES[] = " firstname givenname ", LAST_NAMES[] = " lastname surname ";
static const char KEYS[] = " id identifier sid studentid userid sisuserid sisloginid idnumber "
                           "integrationid login username email emailaddress studentnumber ";

static size_t width_of(const gradebook *book)
{
    return book->table.rows[book->header].count;
}

static const char *title_of(const gradebook *book, size_t column)
{
    return table_text(&book->table, book->header, column);
}

static bool is_among(const char *title, const char *titles)
{
    char *folded = fold_name(title), *word = kb_format(" %s ", folded);
    bool is_found = strstr(titles, word) != NULL;
    free(word);
    free(folded);
    return is_found;
}

static size_t column_titled(const gradebook *book, const char *titles)
{
    for (size_t column = 0; column < width_of(book); column++)
        if (is_among(title_of(book, column), titles))
            return column;
    return NO_INDEX;
}

bool gradebook_is_key_column(const gradebook *book, size_t column)
{
    return column == book->id_column || is_among(title_of(book, column), KEYS);
}

/* A title or a note may stand above it. In an unknown language it is the first full row. */
static size_t find_header(const table *t)
{
    size_t fullest = 0, most = 0;
    for (size_t row = 0; row < KB_MIN(t->count, 20); row++) {
        size_t filled = 0, known = 0;
        for (size_t column = 0; column < t->rows[row].count; column++) {
            const char *text = table_text(t, row, column);
            filled += *text != '\0';
            known +=
                is_among(text, WHOLE_NAMES) || is_among(text, LAST_NAMES) || is_among(text, KEYS);
        }
        if (known && filled > 1)
            return row;
        if (filled > most) {
            most = filled;
            fullest = row;
        }
    }
    return fullest;
}

static const char *number_ending(const char *text)
{
    return text + strcspn(text, DIGITS);
}

/* Whether a column is "Participant 3051" throughout, in any language, but for a row of totals. */
static bool lists_participants(const gradebook *book, size_t column)
{
    const char *first = NULL;
    for (size_t row = book->header + 1; row < book->table.count; row++) {
        const char *text = table_text(&book->table, row, column), *number = number_ending(text);
        if (!*number)
            continue;
        first = first ? first : text;
        if (number == text || !is_all_digits(number) ||
            strncmp(text, first, (size_t)(number - text)) != 0)
            return false;
    }
    return first != NULL;
}

/* A worksheet's titles are translated, but its maximum is the same number in every row, and stands
 * right after the grade. */
static bool holds_the_maximum(const gradebook *book, size_t participants, size_t column)
{
    double first = 0, maximum, grade;
    for (size_t row = book->header + 1; row < book->table.count; row++) {
        if (!*number_ending(table_text(&book->table, row, participants)))
            continue;
        if (!table_number(&book->table, row, column, &maximum) || (first > 0 && maximum != first) ||
            (*table_text(&book->table, row, column - 1) &&
             !table_number(&book->table, row, column - 1, &grade)))
            return false;
        first = maximum;
    }
    return first > 0;
}

/* Canvas ends an assignment's title with its id, in any language. */
static const char *canvas_suffix(const char *title)
{
    const char *open = strrchr(title, '(');
    return open && open[1] != ')' && !strcmp(open + 1 + strspn(open + 1, DIGITS), ")") ? open
                                                                                       : NULL;
}

static bool has_canvas_titles(const gradebook *book)
{
    for (size_t column = 0; column < width_of(book); column++)
        if (canvas_suffix(title_of(book, column)))
            return true;
    return column_titled(book, " section sisloginid sisuserid ") != NO_INDEX;
}

static void recognise(gradebook *book, platform source)
{
    book->id_column = column_titled(book, " id ");
    book->is_canvas = book->id_column <= 2 && has_canvas_titles(book);
    book->maximum = NO_INDEX;
    size_t titled = column_titled(book, " identifier "), ids = titled == NO_INDEX ? 0 : titled;
    if (book->is_canvas || !lists_participants(book, ids))
        return;
    for (size_t column = 1; column < width_of(book); column++)
        if (holds_the_maximum(book, ids, column))
            book->maximum = column;
    book->is_worksheet = source == PLATFORM_MOODLE || titled != NO_INDEX ||
                         (book->maximum != NO_INDEX && book->maximum + 3 < width_of(book));
    book->id_column = book->is_worksheet ? ids : book->id_column;
}

static void set_name(gradebook_row *row, char *name, const char *a, const char *b)
{
    char *first = fold_name(a), *second = fold_name(b);
    row->name = name;
    row->folded[0] = kb_format("%s%s", first, second);
    row->folded[1] = kb_format("%s%s", second, first);
    free(second);
    free(first);
}

static void set_whole_name(gradebook_row *row, const char *name)
{
    const char *gap = strchr(name, ',') ? strchr(name, ',') : strrchr(name, ' ');
    char *start = kb_format("%.*s", (int)(gap ? (size_t)(gap - name) : strlen(name)), name);
    set_name(row, kb_strdup(name), start, gap ? gap : "");
    free(start);
}

static void read_rows(gradebook *book)
{
    size_t whole = column_titled(book, WHOLE_NAMES);
    size_t first = column_titled(book, FIRST_NAMES), last = column_titled(book, LAST_NAMES);
    bool is_titled = whole != NO_INDEX || (first != NO_INDEX && last != NO_INDEX);
    book->has_names = is_titled || book->is_canvas;
    if (!is_titled) {
        /* In another language: Moodle's gradebook starts with both names, and others with one. */
        bool has_two = !book->is_worksheet && width_of(book) > 5 && book->id_column > 1;
        whole = has_two ? NO_INDEX : book->is_worksheet && width_of(book) > 2;
        first = 0;
        last = 1;
    }
    const table *t = &book->table;
    book->rows = kb_alloc(t->count, sizeof *book->rows);
    for (size_t i = 0; i < t->count; i++) {
        gradebook_row *row = &book->rows[i];
        const char *a = table_text(t, i, first), *b = table_text(t, i, last);
        if (whole != NO_INDEX)
            set_whole_name(row, table_text(t, i, whole));
        else
            set_name(row, kb_format("%s%s%s", a, *a && *b ? " " : "", b), a, b);
        bool has_id = *gradebook_key(book, i, book->id_column) != '\0';
        row->is_student = i > book->header && strcmp(row->folded[0], "pointspossible") != 0 &&
                          (has_id || (*row->name && !book->is_canvas && !book->is_worksheet));
    }
}

/* Ignores case, and takes a space, a hyphen and an underscore for one another. */
static bool is_spelled_alike(const char *a, size_t length, const char *b)
{
    for (size_t i = 0; i < length; i++)
        if (!b[i] || (tolower((unsigned char)a[i]) != tolower((unsigned char)b[i]) &&
                      !(strchr(" -_", a[i]) && strchr(" -_", b[i]))))
            return false;
    return !b[length];
}

/* Canvas writes "add (7731)", and Moodle "Assignment: add (Real)". */
static bool is_titled(const char *title, const char *wanted)
{
    const char *open = strrchr(title, '('), *colon = strstr(title, ": ");
    bool is_moodle = open && strcmp(open, "(Real)") == 0;
    const char *end = is_moodle || canvas_suffix(title) ? open : title + strlen(title);
    while (end > title && end[-1] == ' ')
        end--;
    return is_spelled_alike(title, (size_t)(end - title), wanted) ||
           (is_moodle && colon && colon + 2 < end &&
            is_spelled_alike(colon + 2, (size_t)(end - colon - 2), wanted));
}

static kb_status add_target(gradebook *book, const char *title, const char *scored)
{
    size_t found[2] = {0}, count = 0;
    for (int is_loose = 0; is_loose < 2 && count == 0; is_loose++)
        for (size_t column = 0; column < width_of(book) && count < 2; column++)
            if (is_loose ? is_titled(title_of(book, column), title)
                         : strcmp(title_of(book, column), title) == 0)
                found[count++] = column;
    if (count == 2)
        return kb_fail(KB_INVALID,
                       "both \"%s\" and \"%s\" could be the column for %s; delete or rename one",
                       title_of(book, found[0]), title_of(book, found[1]), title);
    if (count == 1)
        *KB_PUSH(book->targets, book->target_count) = (gradebook_target){found[0], scored};
    return KB_OK;
}

static kb_status refuse_columns(const gradebook *book, const char *column)
{
    kb_text titles = {0};
    for (size_t i = 0; i < KB_MIN(width_of(book), 40); i++)
        kb_text_printf(&titles, "%s\"%.60s\"", i ? ", " : "", title_of(book, i));
    kb_fail(KB_INVALID, "no column is titled %s%s%s. Name the total's with --column, out of %s",
            column ? "\"" : "", column ? column : "with an exercise's name", column ? "\"" : "",
            kb_text_string(&titles));
    kb_text_free(&titles);
    return KB_INVALID;
}

static kb_status find_targets(gradebook *book, const assignment *a, const char *asked)
{
    const char *column = asked ? asked : a->column;
    if (column)
        KB_TRY(add_target(book, column, NULL));
    if (!column && a->name)
        KB_TRY(add_target(book, a->title, NULL));
    if (!column && a->name && book->target_count == 0)
        KB_TRY(add_target(book, a->name, NULL));
    bool has_total = column || book->target_count > 0;
    for (size_t i = 0; !has_total && i < a->count + a->part_count; i++) {
        const char *name =
            i < a->count ? a->exercises[i].exercise->name : a->parts[i - a->count].name;
        KB_TRY(add_target(book, name, name));
    }
    size_t grade = column_titled(book, " grade ");
    if (grade == NO_INDEX && book->maximum != NO_INDEX)
        grade = book->maximum - 1;
    if (book->target_count == 0 && book->is_worksheet && !asked && grade != NO_INDEX)
        *KB_PUSH(book->targets, book->target_count) = (gradebook_target){grade};
    if (book->target_count == 0)
        return refuse_columns(book, column);
    if (a->is_narrowed && !asked && !book->targets[0].scored)
        return kb_fail(KB_INVALID, "\"%s\" takes the total of all of %s, so leave out --only",
                       title_of(book, book->targets[0].column), a->name);
    return KB_OK;
}

kb_status gradebook_open(const char *path, const assignment *a, const char *column,
                         const roster *students, gradebook *out)
{
    *out = (gradebook){0};
    KB_TRY(table_read(path, &out->table));
    if (out->table.count < 2)
        return kb_fail(KB_INVALID, "%s has no rows of students", path);
    out->header = find_header(&out->table);
    recognise(out, students->platform);
    read_rows(out);
    if (find_targets(out, a, column) != KB_OK)
        return kb_fail(KB_INVALID, "%s: %s", path, kb_last_error());
    rows_learn_keys(out, students);
    return KB_OK;
}

void gradebook_free(gradebook *book)
{
    for (size_t i = 0; book->rows && i < book->table.count; i++) {
        free(book->rows[i].name);
        free(book->rows[i].folded[0]);
        free(book->rows[i].folded[1]);
    }
    free(book->rows);
    free(book->targets);
    free(book->keys);
    table_free(&book->table);
}

const char *gradebook_key(const gradebook *book, size_t row, size_t column)
{
    const char *text = table_text(&book->table, row, column);
    return book->is_worksheet && column == book->id_column ? number_ending(text) : text;
}

double gradebook_maximum(const gradebook *book, size_t row, size_t column)
{
    double maximum;
    if (book->is_worksheet && column + 1 == book->maximum)
        return table_number(&book->table, row, book->maximum, &maximum) ? maximum : 0;
    for (size_t above = book->header + 1; above < row && !book->rows[above].is_student; above++)
        if (table_number(&book->table, above, column, &maximum))
            return maximum;
    return 0;
}
