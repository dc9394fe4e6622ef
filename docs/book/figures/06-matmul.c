/* Chapter 6's figures: what the lab's kernels touch, banks, and the roofline. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "steppers.h"
#include "svg.h"
#include "trace.h"

#define TITLE STYLE(.bold = true)
#define NOTE STYLE(.fill = MUTED, .size = 12, .anchor = SVG_MIDDLE)

enum { WARP = 32 };

/* A square matrix on the page. */
typedef struct {
    const char *name;
    double left, top, cell;
    int side;
} matrix;

static void fill_element(const matrix *m, long index, const char *fill)
{
    long row = index / m->side, col = index % m->side;
    svg_rect(m->left + (double)col * m->cell, m->top + (double)row * m->cell, m->cell, m->cell,
             STYLE(.fill = fill, .stroke = RULE, .width = 0.5));
}

static void draw_matrix(const matrix *m)
{
    for (int i = 0; i < m->side * m->side; i++)
        fill_element(m, i, WHITE);
}

/* Runs one of the lab's kernels on square matrices. */
static trace trace_rung(kb_program_desc program, int side, size_t tile)
{
    size_t size = sizeof(float) * side * side;
    kb_launch_desc launch = {
        .groups = {side / tile, side / tile},
        .threads = {tile, tile},
        .args = {kb_buf(trace_buffer(size, NULL)), kb_buf(trace_buffer(size, NULL)),
                 kb_buf(trace_buffer(size, NULL)), kb_int(side), kb_int(side)},
    };
    return trace_launch(&program, "matmul", &launch);
}

enum { SIDE = 16, SECTOR_FLOATS = 8 };

/* Marks the first request that a warp made to a matrix, and the sectors that it cost. */
static void draw_first_request(const trace *t, const matrix *m, const char *colour,
                               const char *pale)
{
    bool touched[SIDE * SIDE] = {false}, fetched[SIDE * SIDE / SECTOR_FLOATS] = {false};
    const kb_sim_access *first = NULL;
    int sectors = 0;
    for (const kb_sim_access *a = t->accesses; a < t->accesses + t->count; a++) {
        if (!first && strcmp(a->name, m->name) == 0)
            first = a;
        if (!first || a->request != first->request)
            continue;
        sectors += !fetched[a->index / SECTOR_FLOATS];
        touched[a->index] = fetched[a->index / SECTOR_FLOATS] = true;
    }
    for (int i = 0; i < SIDE * SIDE; i++)
        fill_element(m, i, touched[i] ? colour : fetched[i / SECTOR_FLOATS] ? pale : WHITE);
    svg_text(m->left + SIDE * m->cell / 2, m->top + SIDE * m->cell + 14, NOTE, "%s: %d sector%s",
             m->name, sectors, sectors == 1 ? "" : "s");
}

static void draw_warps(void)
{
    static const char *const files[] = {"1-strided.cl", "2-naive.cl"};
    static const char *const titles[][2] = {{"Rung 1", "x picks the row"},
                                            {"Rung 2", "x picks the column"}};
    static const char *const names[] = {"a", "b", "c"};
    svg_begin(
        "one-warp", 690, 412,
        "One warp's load from a, load from b and store to c. On rung 1 it touches a column of "
        "a and two columns of c, 16 sectors each. On rung 2 it touches 2 sectors of a, 2 of b and "
        "4 of c.");
    for (unsigned rung = 0; rung < 2; rung++) {
        trace t = trace_rung((kb_program_desc){.path = files[rung]}, SIDE, SIDE);
        double top = 16 + rung * 200;
        svg_text(16, top + 70, TITLE, "%s", titles[rung][0]);
        svg_text(16, top + 90, STYLE(.fill = MUTED, .size = 12), "%s", titles[rung][1]);
        for (unsigned i = 0; i < 3; i++)
            draw_first_request(&t, &(matrix){names[i], 144 + i * 184, top, 10, SIDE}, svg_strong(i),
                               svg_pale(i));
        free(t.accesses);
    }
    svg_end();
}

enum { TILE = 4, TILES = 3, MIDDLE_GROUP = 4, SHOWN_STEP = 1, BARRIERS_IN_A_STEP = 2 };

static void draw_group_share(const trace *t, const matrix *m, unsigned colour)
{
    draw_matrix(m);
    for (const kb_sim_access *a = t->accesses; a < t->accesses + t->count; a++) {
        if (a->group != MIDDLE_GROUP || strcmp(a->name, m->name) != 0)
            continue;
        bool is_now = a->is_write || a->barriers == SHOWN_STEP * BARRIERS_IN_A_STEP;
        fill_element(m, a->index, is_now ? svg_strong(colour) : svg_pale(colour));
    }
    svg_text(m->left + m->side * m->cell / 2, m->top - 12,
             STYLE(.bold = true, .mono = true, .anchor = SVG_MIDDLE), "%s", m->name);
}

/* A tile in local memory, with the row or the column that thread (2, 1) reads. */
static void draw_tile(const trace *t, const matrix *m, unsigned colour)
{
    for (const kb_sim_access *a = t->accesses; a < t->accesses + t->count; a++)
        if (a->group == 0 && a->barriers == 0 && strcmp(a->name, m->name) == 0)
            fill_element(m, a->index, svg_pale(colour));
    for (const kb_sim_access *a = t->accesses; a < t->accesses + t->count; a++)
        if (a->group == 0 && a->barriers == 1 && a->thread == TILE + 2 &&
            strcmp(a->name, m->name) == 0)
            fill_element(m, a->index, svg_strong(colour));
    svg_text(m->left + TILE * m->cell / 2, m->top + TILE * m->cell + 14,
             STYLE(.mono = true, .size = 12, .anchor = SVG_MIDDLE), "%s", m->name);
}

static void draw_tiles(void)
{
    static const char *const names[] = {"a", "b", "c"}, *const tiles[] = {"a_tile", "b_tile"};
    trace t =
        trace_rung((kb_program_desc){.path = "4-tiled.cl", .defines = {"N=12", "K=12", "TILE=4"}},
                   TILE * TILES, TILE);
    svg_begin("tiles", 690, 372,
              "A group computes the middle 4 by 4 square of c from a band of a and a band of b. At "
              "each step it copies one tile of each into local memory, where a thread reads one "
              "row and one column.");
    for (unsigned i = 0; i < 3; i++)
        draw_group_share(&t, &(matrix){names[i], 90 + i * 208, 34, 14, TILE * TILES}, i);
    for (unsigned i = 0; i < 2; i++) {
        svg_line(174 + i * 208, 206, 174 + i * 208, 248,
                 STYLE(.stroke = svg_strong(i), .arrow = true, .width = 1.5));
        draw_tile(&t, &(matrix){tiles[i], 134 + i * 208, 254, 20, TILE}, i);
    }
    svg_text(278, 118, STYLE(.size = 20, .anchor = SVG_MIDDLE), "×");
    svg_text(486, 118, STYLE(.size = 20, .anchor = SVG_MIDDLE), "=");
    svg_text(278, 226, NOTE, "step 2 of 3: copy, then wait");
    svg_text(44, 110, NOTE, "global");
    svg_text(44, 126, NOTE, "memory");
    svg_text(44, 286, NOTE, "local");
    svg_text(44, 302, NOTE, "memory");
    svg_text(560, 286, NOTE, "one thread multiplies a row by a");
    svg_text(560, 302, NOTE, "column, and adds that to its sum");
    svg_end();
    free(t.accesses);
}

enum { BANKS = 32, BANK_CELL = 9 };

static const char COLUMN[] = "__kernel void column(void) {\n"
                             "    __local float tile[32][WIDTH];\n"
                             "    tile[get_local_id(0)][0] = 0.0f;\n"
                             "}\n";

static void draw_column(double left, int width)
{
    char define[32];
    snprintf(define, sizeof define, "WIDTH=%d", width);
    trace t = trace_launch(
        &(kb_program_desc){.source = COLUMN, .language = KB_OPENCL, .defines = {define}}, "column",
        &(kb_launch_desc){.groups = {1}, .threads = {WARP}});
    matrix m = {"tile", left, 58, BANK_CELL, BANKS};
    int lanes[BANKS] = {0}, passes = 0;
    for (const kb_sim_access *a = t.accesses; a < t.accesses + t.count; a++)
        if (++lanes[a->index % BANKS] > passes)
            passes++;
    draw_matrix(&m);
    for (const kb_sim_access *a = t.accesses; a < t.accesses + t.count; a++)
        fill_element(&m, (long)a->thread * BANKS + a->index % BANKS, passes > 1 ? RED : GREEN);

    double middle = left + BANKS * BANK_CELL / 2.0;
    svg_text(middle, 20, STYLE(.bold = true, .mono = true, .anchor = SVG_MIDDLE),
             "float tile[32][%d]", width);
    svg_text(left + 20, 46, NOTE, "bank 0");
    svg_text(left + BANKS * BANK_CELL - 24, 46, NOTE, "bank 31");
    svg_text(middle, 364, STYLE(.anchor = SVG_MIDDLE), "tile[lane][0] takes %d pass%s", passes,
             passes > 1 ? "es" : "");
    free(t.accesses);
}

static void draw_banks(void)
{
    svg_begin("banks", 700, 384,
              "With rows of 32 floats, all 32 lanes find their element of a column in bank 0. With "
              "rows of 33, each finds it in a different bank.");
    svg_text(36, 63, NOTE, "lane 0");
    svg_text(36, 341, NOTE, "lane 31");
    draw_column(66, BANKS);
    draw_column(392, BANKS + 1);
    svg_end();
}

/* NVIDIA's figures for the H100 SXM. */
#define PEAK_GFLOPS 67000.0
#define PEAK_GBS 3350.0

static double x_of(double flops_per_byte)
{
    return 80 + (log2(flops_per_byte) + 3) * 58;
}

static double y_of(double gflops)
{
    return 320 - log10(gflops / 300) * 115;
}

static double measured_gflops(const char *kernel)
{
    FILE *file = fopen("h100.txt", "r");
    char line[256], *rest = NULL;
    while (file && !rest && fgets(line, sizeof line, file))
        if (strncmp(line, kernel, strlen(kernel)) == 0)
            strtod(line + strlen(kernel), &rest); /* past the time */
    if (file)
        fclose(file);
    if (!rest)
        figure_fail("h100.txt lacks a rung of the ladder");
    return strtod(rest, NULL);
}

static void draw_axes(void)
{
    for (int power = -2; power <= 6; power += 2) {
        double x = x_of(exp2(power));
        svg_line(x, 24, x, 320, STYLE(.stroke = PALE));
        svg_text(x, 334, NOTE, "%g", exp2(power));
    }
    for (int gflops = 1000; gflops <= 100000; gflops *= 10) {
        svg_line(80, y_of(gflops), 660, y_of(gflops), STYLE(.stroke = PALE));
        svg_text(74, y_of(gflops), STYLE(.fill = MUTED, .size = 12, .anchor = SVG_END), "%d",
                 gflops);
    }
    svg_line(80, 320, 660, 320, STYLE(.stroke = MUTED));
    svg_line(80, 24, 80, 320, STYLE(.stroke = MUTED));
    svg_text(370, 356, NOTE, "flops for each byte that the kernel loads from global memory");
    svg_text(18, 172, STYLE(.fill = MUTED, .size = 12, .anchor = SVG_MIDDLE, .vertical = true),
             "GFLOP/s");
}

static void draw_roofline(void)
{
    static const struct {
        const char *kernel;
        double flops_per_byte;
    } rungs[] = {{"2-naive", 0.25}, {"4-tiled", 4}, {"5-registers", 16}};
    svg_begin(
        "roofline", 690, 376,
        "The H100's roofline rises with flops per byte up to 20, then stays flat. The naive "
        "kernel lies above the slope, thanks to the caches; the two tiled kernels lie below it.");
    draw_axes();
    double ridge = PEAK_GFLOPS / PEAK_GBS, top = y_of(PEAK_GFLOPS);
    svg_line(x_of(0.125), y_of(PEAK_GBS * 0.125), x_of(ridge), top,
             STYLE(.stroke = BLUE, .width = 2.5));
    svg_line(x_of(ridge), top, 660, top, STYLE(.stroke = GREEN, .width = 2.5));
    svg_text(x_of(0.5), y_of(1300), STYLE(.fill = BLUE), "memory: %.0f GB/s", PEAK_GBS);
    svg_text(660, top - 12, STYLE(.fill = GREEN, .anchor = SVG_END), "arithmetic: %.0f GFLOP/s",
             PEAK_GFLOPS);
    svg_line(x_of(ridge), top, x_of(ridge), 320, STYLE(.stroke = MUTED, .dashed = true));
    svg_text(x_of(ridge) + 8, 304, STYLE(.fill = MUTED, .size = 12), "ridge: %.0f", ridge);
    for (size_t i = 0; i < sizeof rungs / sizeof *rungs; i++) {
        double x = x_of(rungs[i].flops_per_byte), y = y_of(measured_gflops(rungs[i].kernel));
        svg_circle(x, y, 5, STYLE(.fill = ORANGE));
        svg_text(x + 10, y + 16, STYLE(.fill = ORANGE, .bold = true, .anchor = SVG_END), "%s",
                 rungs[i].kernel);
    }
    svg_end();
}

static void draw_ladder(void)
{
    static const char *const rungs[] = {"1-strided",   "2-naive",   "3-const", "4-tiled",
                                        "5-registers", "6-vectors", "7-warps", "8-double"};
    const double left = 110, scale = 540 / PEAK_GFLOPS, roof = left + PEAK_GFLOPS * scale;
    svg_begin("ladder", 690, 290, "The eight rungs' speeds on an H100, as bars below the roof.");
    for (size_t i = 0; i < sizeof rungs / sizeof *rungs; i++) {
        double y = 40 + 30.0 * (double)i, gflops = measured_gflops(rungs[i]);
        svg_text(left - 10, y + 10, STYLE(.mono = true, .anchor = SVG_END), "%s", rungs[i]);
        svg_rect(left, y, gflops * scale, 20, STYLE(.fill = i < 5 ? BLUE : ORANGE));
        svg_text(left + gflops * scale + 6, y + 10, STYLE(.size = 12), "%.0f", gflops);
    }
    svg_text(left, 18, STYLE(.bold = true), "GFLOP/s, measured on an H100");
    svg_line(roof, 30, roof, 278, STYLE(.stroke = GREEN, .width = 2, .dashed = true));
    svg_text(roof, 18, STYLE(.fill = GREEN, .anchor = SVG_END), "the roof: %.0f", PEAK_GFLOPS);
    svg_end();
}

void draw_figures(void)
{
    draw_warps();
    draw_tiles();
    draw_banks();
    draw_roofline();
    draw_ladder();
    draw_tile_steps();
}
