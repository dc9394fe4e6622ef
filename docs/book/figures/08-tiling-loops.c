/* Chapter 8's figures: the ends of a tiling loop, a halo, and the H100's curves. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "svg.h"
#include "trace.h"

#define TITLE STYLE(.bold = true)
#define NOTE STYLE(.fill = MUTED, .size = 12)
#define CENTRED STYLE(.fill = MUTED, .size = 12, .anchor = SVG_MIDDLE)

enum { HOUSES = 21, CELL = 26 };

/* One row of the figure: which trip of one of the lab's kernels reads each house. */
static void draw_ending(double top, const char *file, size_t tile, const char *title)
{
    kb_tile_plan plan;
    kb_program_desc program = {.path = file};
    if (kb_tile_with_tail(HOUSES, tile, &plan) != KB_OK ||
        kb_tile_define(&plan, NULL, &program) != KB_OK)
        figure_fail(kb_last_error());
    kb_launch_desc launch = {
        .groups = {1},
        .threads = {1},
        .args = {kb_buf(trace_buffer(HOUSES * sizeof(float), NULL)),
                 kb_buf(trace_buffer(sizeof(float), NULL)), kb_int(HOUSES)},
    };
    trace run = trace_launch(&program, "distances", &launch);
    svg_text(24, top, TITLE, "%s", title);
    bool was_read = false; /* whether a house was read for the next store to a tile */
    for (const kb_sim_access *a = run.accesses; a < run.accesses + run.count; a++) {
        was_read = was_read || strcmp(a->name, "houses") == 0;
        if (!a->is_local || !a->is_write)
            continue;
        unsigned trip = a->barriers / 2;
        double x = 24 + (double)(trip * tile + (size_t)a->index) * CELL + trip * 8;
        const char *fill = strcmp(a->name, "tail") == 0 ? PALE_ORANGE : PALE_BLUE;
        if (was_read)
            svg_cell(x, top + 14, CELL, CELL, STYLE(.fill = fill, .stroke = MUTED, .size = 11),
                     "%ld", (long)(trip * tile) + a->index);
        else
            svg_cell(x, top + 14, CELL, CELL,
                     STYLE(.fill = WHITE, .stroke = MUTED, .size = 11, .dashed = true), "fill");
        if (a->index == 0)
            svg_text(x, top + 54, NOTE, "%s at offset %zu", a->name, trip * tile);
        was_read = false;
    }
    free(run.accesses);
}

static void draw_endings(void)
{
    svg_begin("endings", 690, 290,
              "Twenty-one elements cut up three ways: three tiles of 7; two tiles of 8 and a tail "
              "of 5; three tiles of 8, the last with three elements of fill.");
    draw_ending(26, "1-even", 7, "Method A: a tile that divides (TILE = 7)");
    draw_ending(118, "2-tail", 8, "Method B: a main loop and a tail (TILE = 8, TAIL = 5)");
    draw_ending(210, "3-masked", 8, "A masked last tile (TILE = 8)");
    svg_end();
}

enum { ROWS = 8, COLS = 12, SIDE = 4, SQUARE = 20 };

static const char HALO_KERNEL[] =
    "#include <kb_views.h>\n"
    "__kernel void halo(__global const float *in, int top, int left) {\n"
    "    KB_TILE_2D(float, tile, 6, 6);\n"
    "    KB_TILE_READ_2D_MASKED(tile, in, top - 1, left - 1, 8, 12, 0.0f);\n"
    "}\n";

static void draw_halo_of(double x, double y, int top, int left, const char *title)
{
    kb_launch_desc launch = {
        .groups = {1},
        .threads = {SIDE, SIDE},
        .args = {kb_buf(trace_buffer(sizeof(float) * ROWS * COLS, NULL)), kb_int(top),
                 kb_int(left)},
    };
    trace run = trace_launch(&(kb_program_desc){.source = HALO_KERNEL, .language = KB_OPENCL},
                             "halo", &launch);
    bool was_read[ROWS * COLS] = {false};
    int reads = 0;
    for (const kb_sim_access *a = run.accesses; a < run.accesses + run.count; a++)
        if (!a->is_local) {
            was_read[a->index] = true;
            reads++;
        }
    free(run.accesses);

    svg_text(x - SQUARE, y - 42, TITLE, "%s", title);
    for (int row = -1; row < ROWS; row++)
        for (int col = -1; col < COLS; col++) {
            bool is_own = row >= top && row < top + SIDE && col >= left && col < left + SIDE;
            bool in_tile =
                row >= top - 1 && row <= top + SIDE && col >= left - 1 && col <= left + SIDE;
            double at_x = x + col * SQUARE, at_y = y + row * SQUARE;
            if (row >= 0 && col >= 0) {
                const char *fill = is_own ? PALE_BLUE : PALE_ORANGE;
                svg_rect(at_x, at_y, SQUARE, SQUARE,
                         STYLE(.fill = was_read[row * COLS + col] ? fill : WHITE, .stroke = RULE));
            } else if (in_tile) {
                svg_cell(at_x, at_y, SQUARE, SQUARE,
                         STYLE(.fill = WHITE, .stroke = ORANGE, .size = 11, .dashed = true), "0");
            }
        }
    svg_rect(x, y, COLS * SQUARE, ROWS * SQUARE, STYLE(.stroke = DARK));
    svg_rect(x + left * SQUARE, y + top * SQUARE, SIDE * SQUARE, SIDE * SQUARE,
             STYLE(.stroke = BLUE, .width = 2));
    svg_text(x, y + ROWS * SQUARE + 18, NOTE, "offset (%d, %d): %d read, %d filled", top - 1,
             left - 1, reads, (SIDE + 2) * (SIDE + 2) - reads);
}

static void draw_halo(void)
{
    svg_begin("halo", 640, 270,
              "A 4 by 4 square of outputs needs a 6 by 6 tile. Inside the matrix all 36 elements "
              "are read. At the corner, 25 are read and 11 are filled with zeros.");
    draw_halo_of(44, 68, 2, 4, "Inside the matrix");
    draw_halo_of(370, 68, 0, 0, "At its corner");
    svg_end();
}

enum { MOST_POINTS = 16, MOST_CURVES = 8, PLOT_WIDTH = 280, PLOT_HEIGHT = 190, LAST_POWER = 12 };

typedef struct {
    bool is_over_k;
    int m, k, count;
    double loops[MOST_POINTS], ratios[MOST_POINTS];
} curve;

static int read_curves(curve curves[MOST_CURVES])
{
    FILE *file = fopen("h100.txt", "r");
    if (!file)
        figure_fail("cannot read h100.txt");
    int count = 0;
    char line[200];
    while (fgets(line, sizeof line, file)) {
        char *at = strstr(line, ", in ");
        if (strstr(line, "== The loop over") && at && count < MOST_CURVES) {
            curve *c = &curves[count++];
            *c = (curve){.is_over_k = strstr(line, "over k") != NULL};
            c->m = (int)strtol(at + strlen(", in "), &at, 10);
            c->k = (int)strtol(at + strlen(" x "), NULL, 10);
        } else if (count > 0 && strchr(line, '#') && curves[count - 1].count < MOST_POINTS) {
            curve *c = &curves[count - 1];
            double columns[4]; /* loops, tile, time, ratio */
            at = line;
            for (int i = 0; i < 4; i++)
                columns[i] = strtod(at, &at);
            c->loops[c->count] = columns[0];
            c->ratios[c->count++] = columns[3];
        }
    }
    fclose(file);
    return count;
}

/* Both axes are logarithmic. */
typedef struct {
    double left, top;
    double most;  /* the ratio at the top */
    double notch; /* the ratio between two rules */
} plot;

static double x_of(const plot *p, double loops)
{
    return p->left + 8 + log2(loops) / LAST_POWER * (PLOT_WIDTH - 16);
}

static double y_of(const plot *p, double ratio)
{
    return p->top + (PLOT_HEIGHT - 8) * (1 - log(ratio) / log(p->most));
}

static void draw_axes(const plot *p, const char *title)
{
    svg_text(p->left, p->top - 36, TITLE, "%s", title);
    svg_rect(p->left, p->top - 20, x_of(p, 128) + 6 - p->left, PLOT_HEIGHT + 20,
             STYLE(.fill = PALE));
    svg_text(x_of(p, 11), p->top - 10, CENTRED, "advised range");
    for (int i = 0; pow(p->notch, i) <= p->most * 1.01; i++) {
        double ratio = pow(p->notch, i), y = y_of(p, ratio);
        svg_line(p->left, y, p->left + PLOT_WIDTH, y, STYLE(.stroke = RULE));
        svg_text(p->left - 6, y, STYLE(.fill = MUTED, .size = 12, .anchor = SVG_END), "%.3g",
                 ratio);
    }
    for (int power = 0; power <= LAST_POWER; power += 2)
        svg_text(x_of(p, 1 << power), p->top + PLOT_HEIGHT + 12, CENTRED, "%d", 1 << power);
    svg_text(p->left + PLOT_WIDTH / 2.0, p->top + PLOT_HEIGHT + 32, CENTRED, "loop count");
}

static void draw_curve(const plot *p, const curve *c, unsigned colour, int place)
{
    const char *strong = svg_strong(colour);
    for (int i = 0; i < c->count; i++) {
        double x = x_of(p, c->loops[i]), y = y_of(p, c->ratios[i]);
        if (i > 0)
            svg_line(x_of(p, c->loops[i - 1]), y_of(p, c->ratios[i - 1]), x, y,
                     STYLE(.stroke = strong, .width = 2));
        svg_circle(x, y, 3, STYLE(.fill = strong));
    }
    svg_text(p->left + place * 96, p->top + PLOT_HEIGHT + 56, STYLE(.fill = strong, .bold = true),
             c->is_over_k ? "k = %d" : "%d rows", c->is_over_k ? c->k : c->m);
}

static void draw_curves(void)
{
    curve curves[MOST_CURVES];
    int count = read_curves(curves), drawn[2] = {0, 0};
    const plot plots[] = {{410, 62, 256, 4}, {70, 62, 2, M_SQRT2}};
    svg_begin("curves", 710, 330,
              "Measured time over the best time, against the loop count, for five matrix products "
              "on an H100.");
    draw_axes(&plots[true], "The loop over k, inside a group");
    draw_axes(&plots[false], "The loop over rows, across groups");
    svg_text(20, 150, STYLE(.fill = MUTED, .size = 12, .anchor = SVG_MIDDLE, .vertical = true),
             "measured time / best time");
    for (int i = 0; i < count; i++)
        draw_curve(&plots[curves[i].is_over_k], &curves[i], (unsigned)i,
                   drawn[curves[i].is_over_k]++);
    svg_end();
}

void draw_figures(void)
{
    draw_endings();
    draw_halo();
    draw_curves();
}
