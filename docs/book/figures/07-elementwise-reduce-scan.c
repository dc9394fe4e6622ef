/* Chapter 7's figures: fusion, two scans as they ran, a scan in tiles, a compaction, and
 * the patterns' measured speeds. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "svg.h"
#include "trace.h"

#define ROW_NAME STYLE(.fill = MUTED, .size = 12, .anchor = SVG_END)
#define NOTE STYLE(.fill = MUTED, .size = 12)

enum { VALUES = 8, CELL = 46, CELL_HEIGHT = 26, ROUND_HEIGHT = 64, LEFT = 140, TOP = 44 };

/* The lab's first eight, and four more. */
static const int RISES[] = {3, 1, -2, 4, -1, 5, -3, 2, -4, 1, 2, -5};

static void draw_value(double x, double y, const char *fill, int value)
{
    svg_cell(x, y, CELL, CELL_HEIGHT, STYLE(.fill = fill, .mono = true), "%d", value);
}

/* ---- Fusion ---- */

/* A kernel above the strip of global memory, with an arrow for each array that it moves. */
static void draw_kernel(double x, double top, double width, const char *work,
                        const char *const *arrays, int count)
{
    svg_cell(x, top, width, 30, STYLE(.fill = PALE_GREEN, .stroke = GREEN, .mono = true), "%s",
             work);
    for (int i = 0; i < count; i++) {
        bool is_write = i == count - 1;
        double at = x + width * (i + 0.5) / count, high = top + 32, low = top + 70;
        svg_line(at, is_write ? high : low, at, is_write ? low : high,
                 STYLE(.stroke = is_write ? ORANGE : BLUE, .width = 2, .arrow = true));
        svg_text(at, top + 87, STYLE(.anchor = SVG_MIDDLE, .mono = true, .size = 12), "%s",
                 arrays[i]);
    }
}

static void draw_memory(double top, const char *title)
{
    svg_text(20, top - 20, STYLE(.bold = true), "%s", title);
    svg_rect(116, top + 72, 564, 30, STYLE(.fill = PALE, .stroke = RULE));
    svg_text(108, top + 15, ROW_NAME, "kernels");
    svg_text(108, top + 87, ROW_NAME, "global memory");
}

static void draw_fusion(void)
{
    svg_begin("fusion", 700, 316,
              "Three kernels move seven arrays to or from global memory. One kernel that does the "
              "same arithmetic moves three.");
    draw_memory(44, "Three operations: seven trips, 28 bytes for each step");
    draw_kernel(124, 44, 150, "ahead * ahead", (const char *[]){"ahead", "t1"}, 2);
    draw_kernel(294, 44, 150, "rise * rise", (const char *[]){"rise", "t2"}, 2);
    draw_kernel(464, 44, 208, "t1 + t2", (const char *[]){"t1", "t2", "squared"}, 3);
    draw_memory(198, "Fused: three trips, 12 bytes for each step");
    draw_kernel(124, 198, 320, "ahead * ahead + rise * rise",
                (const char *[]){"ahead", "rise", "squared"}, 3);
    svg_end();
}

/* ---- Scans, from traces ---- */

static double middle_of(long index)
{
    return LEFT + ((double)index + 0.5) * CELL;
}

/* Draws the reads that lead to row `round`, and then the row. A thread that reads two elements
 * leaves their sum in the later one. */
static void draw_round(const trace *run, unsigned barriers, int round, int *values)
{
    long earlier[VALUES], later[VALUES];
    for (int thread = 0; thread < VALUES; thread++)
        earlier[thread] = VALUES, later[thread] = -1;
    for (const kb_sim_access *a = run->accesses; a < run->accesses + run->count; a++) {
        if (a->is_write || a->barriers != barriers)
            continue;
        earlier[a->thread] = a->index < earlier[a->thread] ? a->index : earlier[a->thread];
        later[a->thread] = a->index > later[a->thread] ? a->index : later[a->thread];
    }

    int before[VALUES], additions = 0;
    bool changed[VALUES] = {false};
    double y = TOP + round * ROUND_HEIGHT, above = y - ROUND_HEIGHT + CELL_HEIGHT;
    memcpy(before, values, sizeof before);
    for (int thread = 0; thread < VALUES; thread++) {
        long from = earlier[thread], to = later[thread];
        if (from >= to)
            continue;
        values[to] += before[from];
        changed[to] = true;
        additions++;
        svg_line(middle_of(from), above, middle_of(to) - 7, y - 2,
                 STYLE(.stroke = BLUE, .width = 1.3, .arrow = true));
    }
    for (int i = 0; i < VALUES; i++) {
        svg_line(middle_of(i), above, middle_of(i), y, STYLE(.stroke = changed[i] ? BLUE : RULE));
        draw_value(LEFT + i * CELL, y, changed[i] ? PALE_BLUE : WHITE, values[i]);
    }
    svg_text(LEFT + VALUES * CELL + 14, y + 13, NOTE, "%d addition%s", additions,
             additions == 1 ? "" : "s");
}

static void begin_scan(const char *name, int rounds, const char *description, int *values)
{
    svg_begin(name, 640, TOP + rounds * ROUND_HEIGHT + 46, description);
    svg_text(LEFT - 12, TOP - 14, ROW_NAME, "element");
    svg_text(LEFT - 12, TOP + 13, ROW_NAME, "rise");
    for (int i = 0; i < VALUES; i++) {
        values[i] = RISES[i];
        svg_text(middle_of(i), TOP - 14, STYLE(.fill = MUTED, .size = 12, .anchor = SVG_MIDDLE),
                 "%d", i);
        draw_value(LEFT + i * CELL, TOP, PALE, values[i]);
    }
}

static void end_scan(const int *values)
{
    for (int i = 0, sum = 0; i < VALUES; i++) {
        sum += RISES[i];
        if (values[i] != sum)
            figure_fail("the traced accesses do not make a scan");
    }
    svg_end();
}

static void draw_doubling(void)
{
    int values[VALUES];
    begin_scan("doubling", 3,
               "Eight values are scanned in three rounds. In each, every element adds the one that "
               "is 1, then 2, then 4 places to its left.",
               values);
    for (int reach = 1, round = 1; reach < VALUES; reach *= 2, round++) {
        kb_launch_desc launch = {
            .groups = {1},
            .threads = {VALUES},
            .args = {kb_buf(trace_buffer(sizeof values, values)),
                     kb_buf(trace_buffer(sizeof values, NULL)), kb_int(reach), kb_int(VALUES)},
        };
        trace run = trace_launch(&(kb_program_desc){.path = "doubling.cl"}, "doubling", &launch);
        draw_round(&run, 0, round, values);
        svg_text(LEFT - 12, TOP + round * ROUND_HEIGHT + 13, ROW_NAME, "reach %d", reach);
        free(run.accesses);
    }
    end_scan(values);
}

static const char SWEEPS[] = "__kernel void sweeps(__global int *x) {\n"
                             "    for (int round = 0; round < 5; round++) {\n"
                             "        int reach = 1 << (round < 3 ? round : 4 - round);\n"
                             "        int at = (get_local_id(0) + 1) * 2 * reach - 1;\n"
                             "        at += round < 3 ? 0 : reach;\n"
                             "        if (at < 8)\n"
                             "            x[at] += x[at - reach];\n"
                             "        barrier(CLK_GLOBAL_MEM_FENCE);\n"
                             "    }\n"
                             "}\n";

static void draw_sweeps(void)
{
    static const char *const rounds[] = {"up, reach 1", "up, reach 2", "up, reach 4",
                                         "down, reach 2", "down, reach 1"};
    int values[VALUES];
    begin_scan("sweeps", 5,
               "The same eight values are scanned with eleven additions: three rounds up a tree, "
               "and two rounds down it.",
               values);
    kb_launch_desc launch = {
        .groups = {1}, .threads = {VALUES}, .args = {kb_buf(trace_buffer(sizeof values, values))}};
    trace run = trace_launch(&(kb_program_desc){.source = SWEEPS, .language = KB_OPENCL}, "sweeps",
                             &launch);
    for (int round = 1; round <= 5; round++) {
        draw_round(&run, round - 1, round, values);
        svg_text(LEFT - 12, TOP + round * ROUND_HEIGHT + 13, ROW_NAME, "%s", rounds[round - 1]);
    }
    free(run.accesses);
    end_scan(values);
}

/* ---- A scan in tiles ---- */

enum { TILES = 3, TILE = 4, NARROW = 40, TILE_PITCH = TILE * NARROW + 26, TILES_LEFT = 164 };
enum { INPUT_Y = 20, TILES_Y = 82, TOTALS_Y = 144, SCANNED_Y = 206, OUTPUT_Y = 288 };

static void draw_in_tile(int tile, int place, double y, const char *fill, int value)
{
    svg_cell(TILES_LEFT + tile * TILE_PITCH + place * NARROW, y, NARROW, CELL_HEIGHT,
             STYLE(.fill = fill, .mono = true), "%d", value);
}

/* Gives the sum of this tile and the earlier ones. */
static int draw_tile(int tile, int earlier)
{
    int sum = 0;
    for (int place = 0; place < TILE; place++) {
        sum += RISES[tile * TILE + place];
        draw_in_tile(tile, place, INPUT_Y, PALE, RISES[tile * TILE + place]);
        draw_in_tile(tile, place, TILES_Y, svg_pale(tile), sum);
        draw_in_tile(tile, place, OUTPUT_Y, svg_pale(tile), earlier + sum);
    }
    draw_in_tile(tile, TILE - 1, TOTALS_Y, svg_pale(tile), sum);
    draw_in_tile(tile, TILE - 1, SCANNED_Y, WHITE, earlier + sum);

    svg_style arrow = STYLE(.stroke = MUTED, .arrow = true);
    double middle = TILES_LEFT + tile * TILE_PITCH + 2 * NARROW, last = middle + 1.5 * NARROW;
    svg_line(middle, INPUT_Y + CELL_HEIGHT, middle, TILES_Y - 2, arrow);
    svg_line(last, TILES_Y + CELL_HEIGHT, last, TOTALS_Y - 2, arrow);
    svg_line(last, TOTALS_Y + CELL_HEIGHT, last, SCANNED_Y - 2, arrow);
    if (tile > 0) {
        double previous = last - TILE_PITCH;
        svg_line(previous + 20, SCANNED_Y + 13, last - 22, SCANNED_Y + 13, arrow);
        svg_line(previous, SCANNED_Y + CELL_HEIGHT, middle - 30, OUTPUT_Y - 3,
                 STYLE(.stroke = svg_strong(tile), .width = 2, .arrow = true));
        svg_text(middle - 34, OUTPUT_Y - 24, STYLE(.fill = svg_strong(tile), .bold = true),
                 "+%d to each", earlier);
    }
    return earlier + sum;
}

static void draw_tiles(void)
{
    svg_begin("tiles", 716, 334,
              "Three tiles of four values are scanned apart. Their totals are scanned, and each "
              "later tile adds the scanned total of the tile before it.");
    svg_text(20, INPUT_Y + 13, NOTE, "rise");
    svg_text(20, TILES_Y + 13, STYLE(.bold = true), "1. Scan each tile,");
    svg_text(36, TOTALS_Y + 13, NOTE, "and note its total");
    svg_text(20, SCANNED_Y + 13, STYLE(.bold = true), "2. Scan the totals");
    svg_text(20, OUTPUT_Y + 13, STYLE(.bold = true), "3. Add them back");
    for (int tile = 0, earlier = 0; tile < TILES; tile++)
        earlier = draw_tile(tile, earlier);
    svg_end();
}

/* ---- Compaction ---- */

static void draw_compaction(void)
{
    static const char *const names[] = {"rise", "flag: downhill?", "exclusive scan", "output"};
    static const double rows[] = {20, 60, 100, 186};
    svg_begin("compaction", 640, 232,
              "Three of eight steps go downhill. An exclusive scan of their flags gives them the "
              "places 0, 1 and 2 in the output.");
    for (int row = 0; row < 4; row++)
        svg_text(LEFT - 12, rows[row] + 13, ROW_NAME, "%s", names[row]);
    int place = 0;
    for (int i = 0; i < VALUES; i++) {
        bool kept = RISES[i] < 0;
        const char *fill = kept ? PALE_ORANGE : WHITE;
        draw_value(LEFT + i * CELL, rows[0], fill, RISES[i]);
        draw_value(LEFT + i * CELL, rows[1], fill, kept);
        draw_value(LEFT + i * CELL, rows[2], fill, place);
        if (!kept)
            continue;
        svg_line(middle_of(i), rows[2] + CELL_HEIGHT, middle_of(place), rows[3] - 3,
                 STYLE(.stroke = ORANGE, .width = 1.5, .arrow = true));
        draw_value(LEFT + place++ * CELL, rows[3], fill, RISES[i]);
    }
    svg_text(LEFT + VALUES * CELL + 14, rows[2] + 13, NOTE, "total: %d", place);
    svg_end();
}

enum { FIRST_POWER = 10, LAST_POWER = 28, LENGTHS = (LAST_POWER - FIRST_POWER) / 2 + 1 };

/* Ours and the peer's GB/s at each length, from the benchmark's rows for the cuda device. */
static void read_rates(const char *work, double rates[2][LENGTHS])
{
    enum { RATE_COLUMN = 76, RATIO_COLUMN = 90 };
    FILE *file = fopen("../../runtime/bench/patterns/h100.txt", "r");
    if (!file)
        figure_fail("cannot read the benchmark's h100.txt");
    bool is_cuda = false;
    for (char line[200]; fgets(line, sizeof line, file);) {
        if (line[0] == '=')
            is_cuda = strstr(line, "through cuda") != NULL;
        const char *rest = line + strlen(work);
        if (!is_cuda || strncmp(line, work, strlen(work)) != 0 || strlen(line) < RATIO_COLUMN)
            continue;
        int power = *rest == '@' ? (int)log2(strtod(rest + 1, NULL)) : LAST_POWER;
        int at = (power - FIRST_POWER) / 2;
        rates[0][at] = strtod(line + RATE_COLUMN, NULL);
        rates[1][at] = rates[0][at] / strtod(line + RATIO_COLUMN, NULL);
    }
    fclose(file);
}

static void draw_rates(double left, const char *work, const char *peer)
{
    const double step = 15, bottom = 230, scale = 0.055;
    const svg_style note = {.fill = MUTED, .size = 12, .anchor = SVG_MIDDLE};
    double rates[2][LENGTHS] = {{0}};
    read_rates(work, rates);
    svg_text(left, 20, STYLE(.fill = BLUE, .bold = true), "%s", work);
    svg_text(left + 44, 20, STYLE(.fill = ORANGE), "%s", peer);
    for (int rate = 0; rate <= 3000; rate += 1000)
        svg_line(left, bottom - rate * scale, left + step * (LENGTHS - 1), bottom - rate * scale,
                 STYLE(.stroke = RULE));
    svg_text(left + 4, bottom + 14, note, "2¹⁰");
    svg_text(left + 5 * step, bottom + 14, note, "2²⁰");
    svg_text(left + 9 * step - 4, bottom + 14, note, "2²⁸");
    for (int side = 1; side >= 0; side--)
        for (int i = 1; i < LENGTHS; i++)
            svg_line(left + step * (i - 1), bottom - rates[side][i - 1] * scale, left + step * i,
                     bottom - rates[side][i] * scale,
                     STYLE(.stroke = side ? ORANGE : BLUE, .width = side ? 4 : 2));
}

static void draw_lengths(void)
{
    svg_begin("lengths", 710, 280,
              "Measured GB/s against length on an H100, for four patterns and for their peers.");
    for (int rate = 0; rate <= 3000; rate += 1000)
        svg_text(58, 230 - rate * 0.055, STYLE(.fill = MUTED, .size = 12, .anchor = SVG_END), "%d",
                 rate);
    svg_text(14, 148, STYLE(.fill = MUTED, .size = 12, .anchor = SVG_MIDDLE, .vertical = true),
             "measured GB/s");
    draw_rates(66, "add", "device copy");
    draw_rates(228, "sum", "CUB");
    draw_rates(390, "dot", "cuBLAS");
    draw_rates(552, "scan", "CUB");
    svg_text(376, 268, STYLE(.fill = MUTED, .size = 12, .anchor = SVG_MIDDLE), "elements");
    svg_end();
}

void draw_figures(void)
{
    draw_fusion();
    draw_doubling();
    draw_sweeps();
    draw_tiles();
    draw_compaction();
    draw_lengths();
}
