/* The reference solution, beside the learner's own. */
#include <stdlib.h>
#include <string.h>

#include "cli/views/views.h"

/* Code that is wrapped into a narrower column is harder to read than to scroll to. */
enum { NARROWEST_WRAPPED = 56, MOST_LINES = 2000, WRAP_INDENT = 4 };

static const char DIVIDER[] = " | ";

typedef struct {
    styled *lines; /* the first is its title */
    size_t count, width;
} listing;

static void add_line(listing *code, text_style style, const char *text, size_t size)
{
    styled *line = KB_PUSH(code->lines, code->count);
    styled_append(line, style, text, size);
    code->width = KB_MAX(code->width, styled_width(line));
}

/* Frees the text. */
static listing make_listing(const char *title, char *text)
{
    listing code = {0};
    add_line(&code, STYLE_GUIDE, title, strlen(title));
    const char *line = text;
    for (size_t size; *line && code.count < MOST_LINES; line += size + (line[size] == '\n')) {
        size = strcspn(line, "\n");
        add_line(&code, STYLE_PLAIN, line, size - (size > 0 && line[size - 1] == '\r'));
    }
    free(text);
    return code;
}

static void listing_free(listing *code)
{
    for (size_t i = 0; i < code->count; i++)
        styled_free(&code->lines[i]);
    free(code->lines);
}

/* Writes the next row of line *at, and steps on once that line is used up. */
static void write_row(printer *out, const listing *code, size_t *at, size_t width)
{
    if (*at == code->count)
        return;
    styled *line = &code->lines[*at];
    size_t indent = line->written ? strspn(line->text.data, " ") + WRAP_INDENT : 0;
    indent = KB_MIN(indent, width / 2);
    printer_move_to(out, out->column + indent);
    styled_write_row(out, line, width - indent);
    *at += !styled_has_more(line);
}

static void write_beside(printer *out, const listing *own, const listing *ours, size_t left,
                         size_t right)
{
    for (size_t i = 0, j = 0; i < own->count || j < ours->count; printer_newline(out)) {
        write_row(out, own, &i, left);
        printer_move_to(out, left);
        printer_write(out, STYLE_DIM, "%s", DIVIDER);
        write_row(out, ours, &j, right);
    }
}

static void write_alone(printer *out, const listing *code, size_t width)
{
    for (size_t i = 0; i < code->count; printer_newline(out))
        write_row(out, code, &i, width);
}

static void write_pair(printer *out, const listing *own, const listing *ours, size_t columns)
{
    size_t available = columns - KB_MIN(columns, strlen(DIVIDER));
    if (!columns || own->width + ours->width <= available) {
        write_beside(out, own, ours, own->width, ours->width);
    } else if (available / 2 >= NARROWEST_WRAPPED) {
        size_t left = KB_MIN(own->width, available / 2);
        write_beside(out, own, ours, left, available - left);
    } else {
        write_alone(out, own, columns);
        printer_newline(out);
        write_alone(out, ours, columns);
    }
}

static void write_file(printer *out, const workspace *space, const exercise *ex,
                       const char *extension, size_t columns)
{
    listing own = make_listing(kb_say("Your %s.%s", ex->name, extension).text,
                               solution_own(space, ex, extension));
    listing ours = make_listing(kb_say("The reference %s.%s", ex->name, extension).text,
                                solution_reference(ex, extension));
    write_pair(out, &own, &ours, columns);
    listing_free(&ours);
    listing_free(&own);
}

void solution_write(printer *out, const workspace *space, const exercise *ex, unsigned languages,
                    size_t columns)
{
    if (ex->edits & EDIT_KERNEL)
        write_file(out, space, ex, exercise_extension((kb_language)languages), columns);
    if (ex->edits == (EDIT_KERNEL | EDIT_HOST))
        printer_newline(out);
    if (ex->edits & EDIT_HOST)
        write_file(out, space, ex, "c", columns);
}
