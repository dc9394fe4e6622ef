#include "cli/watch/screen.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "cli/watch/frame.h"
#include "cli/watch/pages.h"
#include "cli/watch/terminal.h"
#include "study/study.h"
#include "term/term.h"

enum { ROWS_ROUND_CURSOR = 2 };

/* A printer like the terminal's that writes to memory. */
typedef struct {
    printer out;
    char *text;
    size_t size;
} sheet;

static void sheet_begin(sheet *s)
{
    s->out = printer_for(stdout);
    s->out.file = open_memstream(&s->text, &s->size);
    if (!s->out.file)
        abort();
}

static char *sheet_end(sheet *s)
{
    fclose(s->out.file);
    return s->text;
}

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

static void keep_in_range(desk *d, const char *page)
{
    const char *cursor = d->view == VIEW_LIST ? strstr(page, "\n" PAGE_CURSOR) : NULL;
    if (cursor) {
        size_t row = count_lines(page, cursor + 1),
               margin = KB_MIN(ROWS_ROUND_CURSOR, d->page_rows / 3);
        d->top = KB_MIN(d->top, row - KB_MIN(row, margin));
        if (row + margin >= d->top + d->page_rows)
            d->top = row + margin + 1 - d->page_rows;
    }
    size_t lines = count_lines(page, NULL);
    d->top = KB_MIN(d->top, lines - KB_MIN(lines, d->page_rows));
}

static frame_overflow add_page(picture *p, desk *d, const char *page)
{
    keep_in_range(d, page);
    const char *first = skip_lines(page, d->top);
    size_t widest = 0;
    const char *line = first;
    for (size_t row = 0; row < d->page_rows; row++, line = skip_lines(line, 1))
        widest = KB_MAX(widest, line_width(line));
    d->left = KB_MIN(d->left, widest - KB_MIN(widest, p->columns));
    add_rows(p, first, d->page_rows, d->left);
    return (frame_overflow){d->top, count_lines(line, NULL), widest > p->columns};
}

/* The last column stays empty, since terminals differ in what they do once it is written. */
void screen_draw(screen *s, desk *d)
{
    bool was_disturbed = terminal_was_disturbed();
    terminal_size size = terminal_measure();
    picture p = {.rows = size.rows, .columns = KB_MAX(size.columns - 1, 1)};
    d->page_rows = KB_MAX(size.rows, FRAME_HEADER_ROWS + FRAME_FOOTER_ROWS + 1) -
                   FRAME_HEADER_ROWS - FRAME_FOOTER_ROWS;
    sheet paper;
    if (d->has_new_page || was_disturbed) {
        sheet_begin(&paper);
        paper.out.width = KB_MIN(paper.out.width, p.columns);
        page_write(&paper.out, d, p.columns);
        free(s->page);
        s->page = sheet_end(&paper);
        d->has_new_page = false;
    }

    sheet_begin(&paper);
    paper.out.width = p.columns;
    frame_write_header(&paper.out, d);
    fflush(paper.out.file);
    add_rows(&p, paper.text, FRAME_HEADER_ROWS, 0);
    frame_write_footer(&paper.out, d, add_page(&p, d, s->page));
    add_rows(&p, skip_lines(sheet_end(&paper), FRAME_HEADER_ROWS), FRAME_FOOTER_ROWS, 0);
    free(paper.text);

    if (was_disturbed || strcmp(p.text.data, kb_text_string(&s->drawn)) != 0)
        terminal_write(p.text.data, p.text.length);
    kb_text_free(&s->drawn);
    s->drawn = p.text;
}

void screen_print(desk *d)
{
    bool is_waiting = (d->view == VIEW_REPORT && d->checking.state == WORKER_BUSY) ||
                      (d->view == VIEW_PROFILE && d->profile.state == WORKER_BUSY);
    printer out = printer_for(stdout);
    if (d->has_new_page && !is_waiting) {
        frame_write_header(&out, d);
        page_write(&out, d, out.width);
        printer_newline(&out);
        d->has_new_page = false;
    }
    if (*d->notice.text) {
        printer_write(&out, STYLE_WARN, "%s", d->notice.text);
        printer_newline(&out);
        d->notice = (kb_phrase){0};
    }
    d->is_finished |= fflush(stdout) != 0;
}

void screen_free(screen *s)
{
    free(s->page);
    kb_text_free(&s->drawn);
}
