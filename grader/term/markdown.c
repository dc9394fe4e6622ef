/* The book's Markdown on a terminal. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "term/term.h"

enum { CODE_INDENT = 4, MOST_COLUMNS = 12, COLUMN_GAP = 2, NARROWEST_COLUMN = 6 };

typedef enum { BLOCK_PARAGRAPH, BLOCK_ITEM, BLOCK_HEADING, BLOCK_CODE, BLOCK_TABLE } block_kind;

typedef struct {
    block_kind kind;
    const char *start, *end; /* whole lines */
    unsigned language;       /* 0 if it is for both */
} block;

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static const char *unindented(const char *line)
{
    return line + strspn(line, " \r");
}

/* The size of a list item's indent and its "- " or "12. "; 0 for any other line. */
static size_t marker_size(const char *line)
{
    const char *at = unindented(line);
    size_t digits = strspn(at, "0123456789");
    if (digits ? !kb_starts_with(at + digits, ". ") : !kb_starts_with(at, "- "))
        return 0;
    return (size_t)(at - line) + digits + 2;
}

static bool is_fence(const char *line)
{
    return kb_starts_with(unindented(line), "```");
}

static bool is_unseen(const char *line)
{
    line = unindented(line);
    return *line == '\n' || !*line || kb_starts_with(line, "<!--") || kb_starts_with(line, "---") ||
           kb_starts_with(line, "<details") || kb_starts_with(line, "</details");
}

static unsigned language_of(const char *line)
{
    line = unindented(line);
    if (kb_starts_with(line, "```opencl") || kb_starts_with(line, "In OpenCL,"))
        return KB_OPENCL;
    return kb_starts_with(line, "```cuda") || kb_starts_with(line, "In CUDA,") ? KB_CUDA : 0;
}

/* Only a first item interrupts a paragraph: any other number may just have ended a sentence. */
static bool ends_prose(const char *line, block_kind kind)
{
    bool is_item = marker_size(line) && (kind == BLOCK_ITEM || !isdigit((unsigned char)*line) ||
                                         kb_starts_with(line, "1. "));
    return is_item || is_unseen(line) || is_fence(line) || *line == '|';
}

static block block_at(const char *line)
{
    block found = {.start = line, .end = next_line(line), .language = language_of(line)};
    if (is_fence(line)) {
        found.kind = BLOCK_CODE;
        while (*found.end && !is_fence(found.end))
            found.end = next_line(found.end);
        found.end = next_line(found.end);
    } else if (*line == '#') {
        found.kind = BLOCK_HEADING;
    } else if (*line == '|') {
        found.kind = BLOCK_TABLE;
        while (*found.end == '|')
            found.end = next_line(found.end);
    } else {
        found.kind = marker_size(line) ? BLOCK_ITEM : BLOCK_PARAGRAPH;
        while (!ends_prose(found.end, found.kind))
            found.end = next_line(found.end);
    }
    return found;
}

/* Where the label of the link that starts here ends; NULL if it is not a link. */
static const char *label_end(const char *at, const char *end)
{
    const char *close = memchr(at, ']', (size_t)(end - at));
    return close && close + 1 < end && close[1] == '(' && memchr(close, ')', (size_t)(end - close))
               ? close
               : NULL;
}

/* Without colour, code keeps its backticks. */
static styled read_inline(const char *at, const char *end, text_style usual, bool colour)
{
    styled line = {0};
    bool in_code = false, in_emphasis = false;
    const char *label = NULL;
    for (at = unindented(at); end > at && isspace((unsigned char)end[-1]);)
        end--;
    for (size_t size; at < end; at += size) {
        text_style style = in_code ? STYLE_GUIDE : in_emphasis ? STYLE_BOLD : usual;
        size = 1;
        if (at == label) {
            size = strcspn(at, ")") + 1;
        } else if (*at == '`') {
            in_code = !in_code;
            styled_append(&line, usual, "`", !colour);
        } else if (*at == '\n' || *at == '\r') {
            size = strspn(at, "\r\n ");
            styled_append(&line, style, " ", 1);
        } else if (!in_code && *at == '*' && (in_emphasis || at[1] != ' ')) {
            size = strspn(at, "*");
            in_emphasis = !in_emphasis;
        } else if (!in_code && kb_starts_with(at, "![") && (label = label_end(at, end))) {
            size = 2;
            styled_append(&line, usual = STYLE_DIM, "Figure: ", strlen("Figure: "));
        } else if (in_code || *at != '[' || !(label = label_end(at, end))) {
            at += kb_starts_with(at, "\\|");
            size = 1 + strcspn(at + 1, "`\r\n*![]\\");
            size = KB_MIN(size, (size_t)(end - at));
            styled_append(&line, style, at, size);
        }
    }
    return line;
}

static void write_prose(printer *out, const char *start, const char *end, text_style style)
{
    styled line = read_inline(start, end, style, out->colour);
    size_t indent = out->column;
    do {
        printer_move_to(out, indent);
        styled_write_row(out, &line, out->width > indent ? out->width - indent : 0);
        printer_newline(out);
    } while (styled_has_more(&line));
    styled_free(&line);
}

static void write_code(printer *out, const block *code)
{
    for (const char *line = next_line(code->start); line < code->end && !is_fence(line);
         line = next_line(line)) {
        int size = (int)strcspn(line, "\r\n");
        printer_move_to(out, size ? CODE_INDENT : 0);
        printer_write(out, STYLE_GUIDE, "%.*s", size, line);
        printer_newline(out);
    }
}

/* Gives 0 for the rule under the titles. */
static size_t read_row(const printer *out, const char *line, text_style style,
                       styled cells[MOST_COLUMNS])
{
    const char *end = line + strcspn(line, "\n"), *start = line + 1;
    size_t count = 0;
    if (line + strspn(line, "|-: \r") == end)
        return 0;
    for (const char *at = start; at < end && count < MOST_COLUMNS; at++) {
        if (*at == '|' && at[-1] != '\\') {
            cells[count++] = read_inline(start, at, style, out->colour);
            start = at + 1;
        }
    }
    return count;
}

/* Takes from the widest column until the table fits. */
static void measure_table(const printer *out, const block *table, size_t widths[MOST_COLUMNS])
{
    for (const char *line = table->start; line < table->end; line = next_line(line)) {
        styled cells[MOST_COLUMNS];
        for (size_t i = read_row(out, line, STYLE_PLAIN, cells); i-- > 0; styled_free(&cells[i]))
            widths[i] = KB_MAX(widths[i], KB_MAX(styled_width(&cells[i]), 1));
    }
    for (;;) {
        size_t total = 0, *widest = widths;
        for (size_t i = 0; i < MOST_COLUMNS && widths[i]; i++) {
            total += widths[i] + COLUMN_GAP;
            widest = widths[i] > *widest ? &widths[i] : widest;
        }
        if (!out->width || total <= out->width || *widest <= NARROWEST_COLUMN)
            return;
        --*widest;
    }
}

static void write_table(printer *out, const block *table)
{
    size_t widths[MOST_COLUMNS] = {0};
    measure_table(out, table, widths);
    for (const char *line = table->start; line < table->end; line = next_line(line)) {
        styled cells[MOST_COLUMNS];
        size_t count = read_row(out, line, line == table->start ? STYLE_BOLD : STYLE_PLAIN, cells);
        for (bool has_more = count > 0; has_more; printer_newline(out)) {
            has_more = false;
            for (size_t i = 0, column = COLUMN_GAP; i < count; column += widths[i++] + COLUMN_GAP) {
                printer_move_to(out, styled_has_more(&cells[i]) ? column : 0);
                styled_write_row(out, &cells[i], widths[i]);
                has_more |= styled_has_more(&cells[i]);
            }
        }
        while (count > 0)
            styled_free(&cells[--count]);
    }
}

static void write_block(printer *out, const block *b)
{
    size_t marker = b->kind == BLOCK_ITEM ? marker_size(b->start) : 0;
    if (b->kind == BLOCK_CODE) {
        write_code(out, b);
    } else if (b->kind == BLOCK_TABLE) {
        write_table(out, b);
    } else if (b->kind == BLOCK_HEADING) {
        write_prose(out, b->start + strspn(b->start, "#"), b->end, STYLE_BOLD);
    } else {
        printer_write(out, STYLE_PLAIN, "%.*s", (int)marker, b->start);
        write_prose(out, b->start + marker, b->end, STYLE_PLAIN);
    }
}

static bool is_for_the_other_track(const block *blocks, size_t count, size_t i, unsigned languages)
{
    if (!blocks[i].language || (blocks[i].language & languages))
        return false;
    return (i > 0 && (blocks[i - 1].language & languages)) ||
           (i + 1 < count && (blocks[i + 1].language & languages));
}

void markdown_write(printer *out, const char *text, unsigned languages)
{
    block *blocks = NULL;
    size_t count = 0;
    while (*text) {
        if (is_unseen(text)) {
            text = next_line(text);
        } else {
            *KB_PUSH(blocks, count) = block_at(text);
            text = blocks[count - 1].end;
        }
    }
    const block *previous = NULL;
    for (size_t i = 0; i < count; i++) {
        if (is_for_the_other_track(blocks, count, i, languages))
            continue;
        if (previous && !(previous->kind == BLOCK_ITEM && blocks[i].kind == BLOCK_ITEM))
            printer_newline(out);
        write_block(out, previous = &blocks[i]);
    }
    free(blocks);
}
