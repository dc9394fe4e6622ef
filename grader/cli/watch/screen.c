/* Puts the frame and the visible part of the page on the terminal. */
#include <stdlib.h>
#include <string.h>

#include "cli/watch/terminal.h"
#include "cli/watch/watch.h"

enum { ROWS_ROUND_CURSOR = 2 };

static const char *skip_lines(const char *text, size_t count)
{
    for (; count > 0 && *text; count--) {
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    return text;
}

static size_t count_lines(const char *text, const char *end)
{
    size_t count = 0;
    for (; *text && text != end; text = skip_lines(text, 1))
        count++;
    return count;
}

/* The picture as it is put together, row by row. */
typedef struct {
    kb_text text;
    size_t rows, columns, rows_used;
} picture;

/* A printer's only escapes are colours, which end in m. */
static size_t line_width(const char *line)
{
    size_t width = 0;
    while (*line && *line != '\n') {
        size_t size = *line == '\033' ? strcspn(line, "m") + 1 : strcspn(line, "\033\n");
        width += *line == '\033' ? 0 : kb_display_width(line, size);
        line += size;
    }
    return width;
}

/* Adds the line's columns from `left` on, and marks it if there are more than fit. */
static void add_row(picture *p, const char *line, size_t left)
{
    if (p->rows_used == p->rows)
        return;
    kb_text_printf(&p->text, "\033[%zuH", ++p->rows_used);
    size_t width = line_width(line), column = 0;
    bool is_cut = width > left + p->columns;
    for (size_t size; *line && *line != '\n'; line += size) {
        bool is_escape = *line == '\033';
        size = is_escape ? strcspn(line, "m") + 1 : character_size(line);
        size_t start = column;
        column += is_escape ? 0 : kb_display_width(line, size);
        if (is_escape || (start >= left && column + is_cut <= left + p->columns))
            kb_text_append(&p->text, line, size);
    }
    kb_text_printf(&p->text, "%s\033[K", is_cut ? glyph("…", ">") : "");
}

static void add_rows(picture *p, const char *text, size_t count, size_t left)
{
    for (; count > 0; count--, text = skip_lines(text, 1))
        add_row(p, text, left);
}

static void keep_in_range(watch *w, const char *page)
{
    const char *cursor = w->view == VIEW_LIST ? strstr(page, "\n" PAGE_CURSOR) : NULL;
    if (cursor) {
        size_t row = count_lines(page, cursor + 1),
               margin = KB_MIN(ROWS_ROUND_CURSOR, w->page_rows / 3);
        w->top = KB_MIN(w->top, row - KB_MIN(row, margin));
        if (row + margin >= w->top + w->page_rows)
            w->top = row + margin + 1 - w->page_rows;
    }
    size_t lines = count_lines(page, NULL);
    w->top = KB_MIN(w->top, lines - KB_MIN(lines, w->page_rows));
}

static frame_overflow add_page(picture *p, watch *w, const char *page)
{
    keep_in_range(w, page);
    const char *first = skip_lines(page, w->top);
    size_t widest = 0;
    const char *line = first;
    for (size_t row = 0; row < w->page_rows; row++, line = skip_lines(line, 1))
        widest = KB_MAX(widest, line_width(line));
    w->left = KB_MIN(w->left, widest - KB_MIN(widest, p->columns));
    add_rows(p, first, w->page_rows, w->left);
    return (frame_overflow){w->top, count_lines(line, NULL), widest > p->columns};
}

/* The last column stays empty, since terminals differ in what they do once it is written. */
void screen_draw(watch *w)
{
    bool was_disturbed = terminal_was_disturbed();
    terminal_size size = terminal_measure();
    picture p = {.rows = size.rows, .columns = KB_MAX(size.columns - 1, 1)};
    w->page_rows = KB_MAX(size.rows, FRAME_HEADER_ROWS + FRAME_FOOTER_ROWS + 1) -
                   FRAME_HEADER_ROWS - FRAME_FOOTER_ROWS;
    printer terminal = printer_for(stdout);
    memory_printer memory;
    if (w->has_new_page || was_disturbed) {
        memory_printer_begin(&memory, terminal.colour, KB_MIN(terminal.width, p.columns));
        page_write(&memory.out, w, p.columns);
        free(w->page);
        w->page = memory_printer_end(&memory);
        w->has_new_page = false;
    }

    memory_printer_begin(&memory, terminal.colour, p.columns);
    frame_write_header(&memory.out, w);
    fflush(memory.out.file);
    add_rows(&p, memory.text, FRAME_HEADER_ROWS, 0);
    frame_write_footer(&memory.out, w, add_page(&p, w, w->page));
    add_rows(&p, skip_lines(memory_printer_end(&memory), FRAME_HEADER_ROWS), FRAME_FOOTER_ROWS, 0);
    free(memory.text);

    if (was_disturbed || strcmp(p.text.data, kb_text_string(&w->drawn)) != 0)
        terminal_write(p.text.data, p.text.length);
    kb_text_free(&w->drawn);
    w->drawn = p.text;
}

void screen_print(watch *w)
{
    bool is_waiting = (w->view == VIEW_REPORT && w->session.checking.state == WORKER_RUNNING) ||
                      (w->view == VIEW_PROFILE && w->session.profile.state == WORKER_RUNNING);
    printer out = printer_for(stdout);
    if (w->has_new_page && !is_waiting) {
        frame_write_header(&out, w);
        page_write(&out, w, out.width);
        printer_newline(&out);
        w->has_new_page = false;
    }
    if (*w->session.notice.text) {
        printer_write(&out, STYLE_WARN, "%s", w->session.notice.text);
        printer_newline(&out);
        w->session.notice = (kb_phrase){0};
    }
    w->is_finished |= fflush(stdout) != 0;
}
