/* One finding as text: its place, the source with the spot underlined, the map and the advice. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "report/report.h"

enum { LONGEST_SOURCE = 160, SOURCE_BEFORE_SPOT = 60 };

typedef struct {
    printer *out;
    text_style style;
    const char *const *paths;
    size_t gutter; /* the column of the bar between line numbers and source */
} finding_view;

static const char *shown_path(const finding_view *view, const char *file)
{
    for (const char *const *path = view->paths; path && *path; path++)
        if (strcmp(basename(*path), file) == 0)
            return *path;
    return file;
}

static void write_location(const finding_view *view, text_style style,
                           const kb_finding_place *place)
{
    printer_write(view->out, style, "%s", shown_path(view, place->file));
    if (place->line)
        printer_write(view->out, style, ":%u", place->line);
}

static void start_margin(const finding_view *view, const char *mark)
{
    printer_move_to(view->out, view->gutter);
    printer_write(view->out, STYLE_GUIDE, "%s", mark);
}

static void write_blank_margin(const finding_view *view)
{
    start_margin(view, "|");
    printer_newline(view->out);
}

/* A range of bytes in a line. */
typedef struct {
    size_t start, end;
} span;

static bool is_name_part(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* The name that starts at `start`, with any subscripts. */
static span name_from(const char *line, size_t start)
{
    size_t end = start;
    while (is_name_part(line[end]))
        end++;
    for (size_t at = end, depth = 0; end > start && line[at] && (depth || line[at] == '['); at++) {
        depth += line[at] == '[';
        if (line[at] == ']' && --depth == 0)
            end = at + 1;
    }
    return (span){start, end};
}

/* The variable, element or member that ends before `end`; empty if there is none. */
static span operand_before(const char *line, size_t end)
{
    while (end > 0 && isblank((unsigned char)line[end - 1]))
        end--;
    size_t start = end;
    for (size_t depth = 0; start > 0; start--) {
        char c = line[start - 1];
        depth += c == ']';
        if (depth == 0 && c == '>' && start > 1 && line[start - 2] == '-')
            start--;
        else if (depth == 0 && c != '.' && !is_name_part(c))
            break;
        depth -= depth > 0 && c == '[';
    }
    return (span){start, end};
}

/* A compiler places a store at its operator, but the reader looks for what is stored to. */
static span span_at(const char *line, size_t spot)
{
    const char *sign = line + spot + strspn(line + spot, "+-*/%&|^");
    bool is_store = (sign[0] == '=' && sign[1] != '=') || kb_starts_with(line + spot, "++") ||
                    kb_starts_with(line + spot, "--");
    span target = is_store ? operand_before(line, spot) : (span){0};
    return target.end > target.start ? target : name_from(line, spot);
}

static size_t shown_width(const char *text, size_t size)
{
    char *safe = kb_safe_line(text, size);
    size_t width = kb_display_width(safe, strlen(safe));
    free(safe);
    return width;
}

/* The part of a source line that is shown, and the spot in it. */
typedef struct {
    const char *text;
    size_t size, spot;
    bool cut_before, cut_after;
} excerpt;

/* On a terminal the spot must stay in sight. */
static excerpt excerpt_of(const finding_view *view, const kb_finding_place *place)
{
    const char *line = place->source;
    size_t size = strcspn(line, "\n");
    size_t spot = place->column ? KB_MIN(place->column - 1, size) : strspn(line, " \t");
    size_t start =
        size > LONGEST_SOURCE && spot > SOURCE_BEFORE_SPOT ? spot - SOURCE_BEFORE_SPOT : 0;
    size_t margin = view->gutter + strlen("| ..."), width = view->out->width;
    if (width > margin && spot - start > width - margin)
        start = spot - (width - margin) / 2;
    size_t shown = KB_MIN(size - start, LONGEST_SOURCE);
    return (excerpt){line + start, shown, spot - start, start > 0, start + shown < size};
}

static void write_source(const finding_view *view, const kb_finding_place *place)
{
    excerpt part = excerpt_of(view, place);
    printer_write(view->out, STYLE_GUIDE, "%*u | ", (int)view->gutter - 1, place->line);
    printer_write(view->out, STYLE_DIM, "%s", part.cut_before ? "..." : "");
    printer_write(view->out, STYLE_PLAIN, "%.*s", (int)part.size, part.text);
    printer_write(view->out, STYLE_DIM, "%s", part.cut_after ? "..." : "");
    printer_newline(view->out);
}

/* Beside the marks if it fits, else below them and as far left as it must be. */
static void write_label(const finding_view *view, text_style style, const char *label,
                        size_t marks_column)
{
    printer *out = view->out;
    size_t width = shown_width(label, strlen(label)), column = out->column + 1;
    if (out->width && column + width > out->width) {
        printer_newline(out);
        start_margin(view, "|");
        column = KB_MIN(marks_column, out->width - KB_MIN(width, out->width));
        column = KB_MAX(column, out->column + 1);
    }
    printer_prose(out, style, column, label);
}

static void write_underline(const finding_view *view, const kb_finding_place *place, bool is_own)
{
    printer *out = view->out;
    excerpt part = excerpt_of(view, place);
    span marked = place->column ? span_at(part.text, part.spot) : (span){part.spot, part.size};
    size_t from = shown_width(part.text, marked.start);
    size_t to = KB_MAX(shown_width(part.text, KB_MIN(marked.end, part.size)), from + 1);
    text_style style = is_own ? view->style : STYLE_GUIDE;

    start_margin(view, "| ");
    size_t marks_column = out->column + from + (part.cut_before ? strlen("...") : 0);
    printer_move_to(out, marks_column);
    char *marks = memset(kb_alloc(to - from + 1, 1), is_own ? '^' : '-', to - from);
    printer_write(out, style, "%s", marks);
    free(marks);
    if (place->label && place->label[0])
        write_label(view, style, place->label, marks_column);
    printer_newline(out);
}

static void write_note(const finding_view *view, const char *label, const char *text)
{
    if (!text || !text[0])
        return;
    start_margin(view, "= ");
    printer_write(view->out, STYLE_BOLD, "%s:", label);
    printer_prose(view->out, STYLE_PLAIN, view->out->column + 1, text);
    printer_newline(view->out);
}

static bool has_source(const kb_finding_place *place)
{
    return place->file[0] && place->line && place->source;
}

static bool in_one_file(const kb_finding_place *a, const kb_finding_place *b)
{
    return has_source(a) && has_source(b) && strcmp(a->file, b->file) == 0;
}

static void write_place(const finding_view *view, const kb_finding *finding,
                        const kb_finding_place *place, const kb_finding_place *previous)
{
    bool is_own = place == finding->places;
    bool follows = previous && in_one_file(previous, place);
    if (!is_own && place->file[0] && !in_one_file(place, finding->places)) {
        start_margin(view, "> ");
        write_location(view, STYLE_PLAIN, place);
        printer_newline(view->out);
    }
    if (!has_source(place)) {
        write_note(view, "here", place->label);
        return;
    }
    if (follows && place->line > previous->line + 1) {
        start_margin(view, ":");
        printer_newline(view->out);
    }
    if (!follows || place->line != previous->line || excerpt_of(view, place).cut_before ||
        excerpt_of(view, previous).cut_before || strlen(place->source) > LONGEST_SOURCE)
        write_source(view, place);
    write_underline(view, place, is_own);
}

/* In the order of the source, so that the reader sees what lies between two accesses. */
static void write_places(const finding_view *view, const kb_finding *finding)
{
    const kb_finding_place *places = finding->places;
    size_t first = finding->place_count == 2 && in_one_file(&places[0], &places[1]) &&
                   places[1].line < places[0].line;
    if (has_source(places))
        write_blank_margin(view);
    write_place(view, finding, &places[first], NULL);
    if (finding->place_count == 2)
        write_place(view, finding, &places[1 - first], &places[first]);
}

static text_style cell_style(char cell)
{
    return cell == KB_CELL_WRONG ? STYLE_BAD : cell == KB_CELL_UNWRITTEN ? STYLE_WARN : STYLE_DIM;
}

static void write_map_title(const finding_view *view, const kb_mismatch_map *map)
{
    printer *out = view->out;
    start_margin(view, "| ");
    printer_write(out, STYLE_BOLD, "%s", map->array ? map->array : "output");
    if (map->rows > 1)
        printer_write(out, STYLE_PLAIN, ", %zu rows of %zu", map->rows, map->cols);
    else
        printer_write(out, STYLE_PLAIN, ", %zu element%s", map->cols, map->cols == 1 ? "" : "s");
    if (map->rows > 1 && map->cell_rows * map->cell_cols > 1)
        printer_write(out, STYLE_PLAIN, "; each mark shows the worst of %zu x %zu", map->cell_rows,
                      map->cell_cols);
    else if (map->cell_cols > 1)
        printer_write(out, STYLE_PLAIN, "; each mark shows the worst of %zu", map->cell_cols);
    printer_newline(out);
}

static void write_map(const finding_view *view, const kb_mismatch_map *map)
{
    printer *out = view->out;
    write_blank_margin(view);
    write_map_title(view, map);

    /* Each line starts with the index of its first row, or of its first element. */
    size_t step = map->rows > 1 ? map->cell_rows : map->width * map->cell_cols, index = 0;
    int digits = snprintf(NULL, 0, "%zu", step * (map->height ? map->height - 1 : 0));
    for (const char *cell = map->cells; cell && *cell; index += step) {
        start_margin(view, "| ");
        printer_write(out, STYLE_DIM, "%*zu ", digits, index);
        while (*cell && *cell != '\n') {
            size_t run = strspn(cell, (char[]){*cell, '\0'});
            printer_write(out, cell_style(*cell), "%.*s", (int)run, cell);
            cell += run;
        }
        cell += *cell == '\n';
        printer_newline(out);
    }

    const struct {
        char cell;
        size_t count;
        const char *meaning;
    } legend[] = {{KB_CELL_RIGHT, map->right, "right"},
                  {KB_CELL_WRONG, map->wrong, "wrong"},
                  {KB_CELL_UNWRITTEN, map->unwritten, "never written"}};
    start_margin(view, "|");
    for (size_t i = 0; i < KB_COUNT(legend); i++) {
        printer_write(out, cell_style(legend[i].cell), "%s%c", i ? "   " : " ", legend[i].cell);
        printer_write(out, STYLE_PLAIN, " %s (%zu)", legend[i].meaning, legend[i].count);
    }
    printer_newline(out);
}

static void write_values(const finding_view *view, const char *values)
{
    write_blank_margin(view);
    while (*values) {
        size_t length = strcspn(values, "\n");
        start_margin(view, "| ");
        printer_write(view->out, STYLE_PLAIN, "%.*s", (int)length, values);
        printer_newline(view->out);
        values += length + (values[length] == '\n');
    }
}

void report_finding(printer *out, const kb_finding *finding, text_style style,
                    const char *const *paths)
{
    finding_view view = {.out = out, .style = style, .paths = paths, .gutter = 4};
    for (size_t i = 0; i < finding->place_count; i++) {
        size_t digits = (size_t)snprintf(NULL, 0, "%u", finding->places[i].line);
        view.gutter = KB_MAX(view.gutter, digits + 1);
    }

    if (finding->place_count > 0 && finding->places[0].file[0]) {
        write_location(&view, STYLE_BOLD, finding->places);
        printer_write(out, STYLE_BOLD, ": ");
    }
    const char *kind = finding->is_warning ? "warning" : kb_finding_name(finding);
    if (out->width && out->column + strlen(kind) + strlen(": ") > out->width) {
        printer_newline(out);
        printer_move_to(out, view.gutter);
    }
    printer_write(out, style, "%s", kind);
    printer_write(out, STYLE_BOLD, ": ");
    printer_prose(out, STYLE_BOLD, view.gutter, finding->message ? finding->message : "");
    printer_newline(out);

    if (finding->place_count > 0)
        write_places(&view, finding);
    if (finding->map)
        write_map(&view, finding->map);
    if (finding->values)
        write_values(&view, finding->values);
    bool has_notes = finding->case_text || (finding->advice && finding->advice[0]);
    if (has_notes && (finding->map || finding->values ||
                      (finding->place_count > 0 && has_source(finding->places))))
        write_blank_margin(&view);
    write_note(&view, "case", finding->case_text);
    write_note(&view, "help", finding->advice);
}
