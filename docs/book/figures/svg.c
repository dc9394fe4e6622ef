#include "svg.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"

enum { MAX_LABEL = 512, ARROW = 7 };

static const char *folder;
static char *path;
static kb_text out;
static size_t step_display; /* where in `out` the latest step says that it shows; 0 if none */

#define SHOWN "\"inline\""
#define HIDDEN "\"none\"  "

void figure_fail(const char *message)
{
    fprintf(stderr, "%s\n", message);
    exit(1);
}

static void add_escaped(const char *text)
{
    for (; *text; text++)
        kb_text_printf(&out, strchr("<>&\"", *text) ? "&#%d;" : "%c", *text);
}

void svg_begin(const char *name, double width, double height, const char *description)
{
    path = kb_format("%s/%s.svg", folder, name);
    kb_text_printf(&out,
                   "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" "
                   "viewBox=\"0 0 %g %g\" role=\"img\" "
                   "font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\">\n<desc>",
                   width, height, width, height);
    add_escaped(description);
    kb_text_printf(&out, "</desc>\n<rect width=\"%g\" height=\"%g\" rx=\"6\" fill=\"%s\"/>\n",
                   width, height, WHITE);
}

void svg_steps(const char *title, const char *kernel)
{
    kb_text_printf(&out, "<g class=\"steps\" data-title=\"");
    add_escaped(title);
    kb_text_printf(&out, "\" data-kernel=\"%s\">\n", kernel);
}

void svg_step(unsigned line_from_end, const char *format, ...)
{
    char caption[MAX_LABEL];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(caption, sizeof caption, format, arguments);
    va_end(arguments);

    if (step_display) {
        memcpy(out.data + step_display, HIDDEN, sizeof HIDDEN - 1);
        kb_text_printf(&out, "</g>\n");
    }
    kb_text_printf(&out, "<g class=\"step\" data-line-from-end=\"%u\" display=", line_from_end);
    step_display = out.length;
    kb_text_printf(&out, SHOWN "><desc>");
    add_escaped(caption);
    kb_text_printf(&out, "</desc>\n");
}

void svg_end(void)
{
    kb_text_printf(&out, "%s</svg>\n", step_display ? "</g>\n</g>\n" : "");
    step_display = 0;
    if (kb_write_file(path, out.data, out.length) != KB_OK)
        figure_fail(kb_last_error());
    kb_text_free(&out);
    free(path);
}

static void end_shape(svg_style style)
{
    kb_text_printf(&out, " fill=\"%s\"", style.fill ? style.fill : "none");
    if (style.stroke)
        kb_text_printf(&out, " stroke=\"%s\" stroke-width=\"%g\"", style.stroke,
                       style.width > 0 ? style.width : 1);
    kb_text_printf(&out, "%s/>\n", style.dashed ? " stroke-dasharray=\"5 4\"" : "");
}

void svg_rect(double x, double y, double width, double height, svg_style style)
{
    kb_text_printf(&out, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"", x, y, width,
                   height);
    end_shape(style);
}

void svg_circle(double x, double y, double radius, svg_style style)
{
    kb_text_printf(&out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"", x, y, radius);
    end_shape(style);
}

/* Drawn as a shape of its own, since not every renderer colours a marker. */
static void arrow_head(double x, double y, double dx, double dy, const char *colour)
{
    kb_text_printf(&out, "<path d=\"M%.1f %.1fL%.1f %.1fL%.1f %.1fz\"", x, y, x - dx - dy / 2,
                   y - dy + dx / 2, x - dx + dy / 2, y - dy - dx / 2);
    end_shape(STYLE(.fill = colour));
}

void svg_curve(double x1, double y1, double x2, double y2, double bend, svg_style style)
{
    double length = fmax(hypot(x2 - x1, y2 - y1), 1);
    double pull_x = (x1 + x2) / 2 + 2 * bend * (y2 - y1) / length;
    double pull_y = (y1 + y2) / 2 - 2 * bend * (x2 - x1) / length;
    double scale = style.arrow ? ARROW / fmax(hypot(x2 - pull_x, y2 - pull_y), 1) : 0;
    double dx = (x2 - pull_x) * scale, dy = (y2 - pull_y) * scale;

    style.stroke = style.stroke ? style.stroke : DARK;
    kb_text_printf(&out, "<path d=\"M%.1f %.1fQ%.1f %.1f %.1f %.1f\"", x1, y1, pull_x, pull_y,
                   x2 - dx * 0.8, y2 - dy * 0.8);
    end_shape(style);
    if (style.arrow)
        arrow_head(x2, y2, dx, dy, style.stroke);
}

void svg_line(double x1, double y1, double x2, double y2, svg_style style)
{
    svg_curve(x1, y1, x2, y2, 0, style);
}

static void add_text(double x, double y, svg_style style, const char *format, va_list arguments)
{
    static const char *const anchors[] = {"", " text-anchor=\"middle\"", " text-anchor=\"end\""};
    double size = style.size > 0 ? style.size : 13;
    char label[MAX_LABEL];
    vsnprintf(label, sizeof label, format, arguments);
    if (label[0] == '\0')
        return;

    kb_text_printf(&out, "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%g\" fill=\"%s\"%s%s%s", x,
                   y + 0.35 * size, size, style.fill ? style.fill : DARK, anchors[style.anchor],
                   style.bold ? " font-weight=\"bold\"" : "",
                   style.mono ? " font-family=\"Menlo, Consolas, 'DejaVu Sans Mono', monospace\""
                              : "");
    if (style.vertical)
        kb_text_printf(&out, " transform=\"rotate(-90 %.1f %.1f)\"", x, y);
    kb_text_printf(&out, ">");
    add_escaped(label);
    kb_text_printf(&out, "</text>\n");
}

void svg_text(double x, double y, svg_style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_text(x, y, style, format, arguments);
    va_end(arguments);
}

void svg_cell(double x, double y, double width, double height, svg_style style, const char *format,
              ...)
{
    style.stroke = style.stroke ? style.stroke : RULE;
    svg_rect(x, y, width, height, style);
    style.fill = DARK;
    style.anchor = SVG_MIDDLE;

    va_list arguments;
    va_start(arguments, format);
    add_text(x + width / 2, y + height / 2, style, format, arguments);
    va_end(arguments);
}

const char *svg_strong(unsigned index)
{
    static const char *const colours[] = {BLUE, ORANGE, GREEN, PURPLE, RED};
    return colours[index % KB_COUNT(colours)];
}

const char *svg_pale(unsigned index)
{
    static const char *const colours[] = {PALE_BLUE, PALE_ORANGE, PALE_GREEN, PALE_PURPLE,
                                          PALE_RED};
    return colours[index % KB_COUNT(colours)];
}

int main(int argc, char **argv)
{
    if (argc != 2)
        figure_fail("usage: run this in its chapter's folder, and name the folder to draw into");
    folder = argv[1];
    draw_figures();
    return 0;
}
