#include "study/solution.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "term/term.h"

/* Code that is wrapped into a narrower column is harder to read than to scroll to. */
enum { NARROWEST_WRAPPED = 56, MOST_LINES = 2000, WRAP_INDENT = 4 };

static const char DIVIDER[] = " | ";

typedef struct {
    styled *lines; /* the first is its title */
    size_t count, width;
} listing;

const char *solution_absence(const exercise *ex)
{
    if (ex->solution_dir)
        return NULL;
    return "This copy of the book comes without solutions, as a course's handout does. The hints "
           "are all here, and your teacher can show you the rest.";
}

static void add_line(listing *code, text_style style, const char *text, size_t size)
{
    styled *line = KB_PUSH(code->lines, code->count);
    styled_append(line, style, text, size);
    code->width = KB_MAX(code->width, styled_width(line));
}

/* The comment at the top of a starter only repeats the task. */
static const char *after_the_brief(const char *text, const char *starter)
{
    const char *end = strncmp(starter, "/*", 2) == 0 ? strstr(starter, "*/\n") : NULL;
    size_t size = end ? (size_t)(end - starter) + strlen("*/\n") : 0;
    return strncmp(text, starter, size) == 0 ? text + size : text;
}

/* Frees the paths. */
static listing read_listing(const char *title, char *path, char *starter_path)
{
    kb_text text = {0}, starter = {0};
    listing code = {0};
    add_line(&code, STYLE_GUIDE, title, strlen(title));
    if (starter_path)
        kb_read_file(starter_path, KB_MAX_SOURCE_SIZE, &starter);
    if (path && kb_read_file(path, KB_MAX_SOURCE_SIZE, &text) != KB_OK)
        kb_text_printf(&text, "(%s)", kb_last_error());
    const char *line = after_the_brief(kb_text_string(&text), kb_text_string(&starter));
    for (size_t size; *line && code.count < MOST_LINES; line += size + (line[size] == '\n')) {
        size = strcspn(line, "\n");
        add_line(&code, STYLE_PLAIN, line, size - (size > 0 && line[size - 1] == '\r'));
    }
    kb_text_free(&starter);
    kb_text_free(&text);
    free(starter_path);
    free(path);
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
    size_t room = columns - KB_MIN(columns, strlen(DIVIDER));
    if (!columns || own->width + ours->width <= room) {
        write_beside(out, own, ours, own->width, ours->width);
    } else if (room / 2 >= NARROWEST_WRAPPED) {
        size_t left = KB_MIN(own->width, room / 2);
        write_beside(out, own, ours, left, room - left);
    } else {
        write_alone(out, own, columns);
        printer_newline(out);
        write_alone(out, ours, columns);
    }
}

static void write_file(printer *out, const workspace *space, const exercise *ex,
                       const char *extension, size_t columns)
{
    char *reference = exercise_solution(ex, extension);
    listing own =
        read_listing(kb_say("Your %s.%s", ex->name, extension).text,
                     workspace_file(space, ex, extension), exercise_starter(ex, extension));
    listing ours = read_listing(kb_say("The reference %s.%s", ex->name, extension).text,
                                reference ? reference : exercise_starter(ex, extension), NULL);
    write_pair(out, &own, &ours, columns);
    listing_free(&ours);
    listing_free(&own);
}

void solution_write(printer *out, const workspace *space, const exercise *ex, kb_language language,
                    size_t columns)
{
    if (ex->edits & EDIT_KERNEL)
        write_file(out, space, ex, exercise_extension(language), columns);
    if (ex->edits == (EDIT_KERNEL | EDIT_HOST))
        printer_newline(out);
    if (ex->edits & EDIT_HOST)
        write_file(out, space, ex, "c", columns);
}
