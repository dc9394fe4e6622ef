/* Chapter 4's figures. */
#include <stdlib.h>

#include "svg.h"
#include "trace.h"

enum { WARP = 32 };

/* One group of the lab's kernel, or a grid of them, on a matrix of zeros. */
static trace trace_square(const char *kernel, int rows, int cols, kb_launch_desc launch)
{
    launch.args[0] = kb_buf(trace_buffer((size_t)rows * cols * sizeof(float), NULL));
    launch.args[1] = kb_int(rows);
    launch.args[2] = kb_int(cols);
    return trace_launch(&(kb_program_desc){.path = "square.cl"}, kernel, &launch);
}

static void draw_row_major(void)
{
    enum { ROWS = 3, COLS = 6, ACROSS = 4, DOWN = 2, CELL = 36, LEFT = 90, TOP = 66, FLAT = 266 };
    trace t = trace_square("square", ROWS, COLS,
                           (kb_launch_desc){.groups = {2, 2}, .threads = {ACROSS, DOWN}});
    svg_begin("row-major", 700, 324,
              "Four groups of 4 by 2 threads cover a matrix of 3 rows and 6 columns, with spare "
              "threads to the right and below. In memory the three rows lie end to end.");
    svg_text(LEFT, 24, STYLE(.bold = true), "The grid: x runs along a row");
    for (int col = 0; col < 2 * ACROSS; col++)
        svg_text(LEFT + (col + 0.5) * CELL, TOP - 14, STYLE(.fill = MUTED, .anchor = SVG_MIDDLE),
                 "%d", col);
    svg_text(LEFT - 10, TOP - 14, STYLE(.fill = MUTED, .anchor = SVG_END), "col");
    for (int row = 0; row < 2 * DOWN; row++) {
        svg_text(LEFT - 10, TOP + (row + 0.5) * CELL, STYLE(.fill = MUTED, .anchor = SVG_END),
                 "row %d", row);
        for (int col = 0; col < 2 * ACROSS; col++)
            svg_rect(LEFT + col * CELL, TOP + row * CELL, CELL, CELL,
                     STYLE(.fill = PALE, .stroke = RULE));
    }
    for (const kb_sim_access *a = t.accesses; a < t.accesses + t.count; a++) {
        if (!a->is_write)
            continue;
        unsigned col = a->group % 2 * ACROSS + a->thread % ACROSS;
        unsigned row = a->group / 2 * DOWN + a->thread / ACROSS;
        svg_style style = {.fill = svg_pale(a->group), .stroke = MUTED};
        svg_cell(LEFT + col * CELL, TOP + row * CELL, CELL, CELL, style, "%ld", a->index);
        svg_cell(26 + a->index * CELL, FLAT, CELL, 28, style, "%ld", a->index);
    }
    for (int down = 0; down < 2; down++)
        for (int across = 0; across < 2; across++)
            svg_rect(LEFT + across * ACROSS * CELL, TOP + down * DOWN * CELL, ACROSS * CELL,
                     DOWN * CELL, STYLE(.stroke = DARK, .width = 2));
    svg_text(410, 90, STYLE(.fill = DARK), "A heavy box is a group of 4 × 2.");
    svg_text(410, 122, STYLE(.fill = DARK), "Each number is the index that one thread");
    svg_text(410, 140, STYLE(.fill = DARK), "squares: row × 6 + col.");
    svg_text(410, 172, STYLE(.fill = DARK), "Grey threads are stopped by the guard.");
    svg_text(26, FLAT - 20, STYLE(.bold = true), "The same elements in memory");
    for (int row = 0; row < ROWS; row++) {
        svg_rect(26 + row * COLS * CELL, FLAT, COLS * CELL, 28, STYLE(.stroke = DARK, .width = 2));
        svg_text(26 + (row + 0.5) * COLS * CELL, FLAT + 42,
                 STYLE(.fill = MUTED, .anchor = SVG_MIDDLE), "row %d", row);
    }
    svg_end();
    free(t.accesses);
}

/* Each letter is an upload, a kernel or a download. */
static void draw_commands(double y, const char *name, const char *commands)
{
    double x = 140;
    svg_text(x - 12, y + 15, STYLE(.anchor = SVG_END), "%s", name);
    for (const char *c = commands; *c; c++) {
        double width = *c == 'k' ? 10 : 62;
        if (*c == 'k')
            svg_rect(x, y, width, 30, STYLE(.fill = ORANGE, .stroke = WHITE));
        else if (*c == 'u')
            svg_cell(x, y, width, 30, STYLE(.fill = PALE_BLUE, .stroke = BLUE), "up");
        else
            svg_cell(x, y, width, 30, STYLE(.fill = PALE_GREEN, .stroke = GREEN), "down");
        x += width;
    }
}

static void draw_three_ways(void)
{
    svg_begin("three-ways", 700, 220,
              "Squaring four times. Explicit copies and the device array upload once, run four "
              "kernels and download once. The in-out argument uploads and downloads around each.");
    svg_text(20, 24, STYLE(.bold = true), "What the queue does to square a matrix four times");
    draw_commands(50, "explicit copies", "ukkkkd");
    draw_commands(94, "in-out argument", "ukdukdukdukd");
    draw_commands(138, "device array", "ukkkkd");
    svg_rect(140, 187, 10, 16, STYLE(.fill = ORANGE));
    svg_text(158, 195, STYLE(.fill = MUTED),
             "a kernel, drawn much wider than its share of the time");
    svg_end();
}

/* Draws the matrix's top left corner, and what the first warp's first load fetches from it. */
static void draw_request(double left, const char *kernel, const char *title)
{
    enum { SIDE = 32, SECTOR = 8, CELL = 9, TOP = 48 };
    trace t = trace_square(kernel, SIDE, SIDE, (kb_launch_desc){.groups = {1}, .threads = {WARP}});
    bool used[SIDE * SIDE] = {0}, fetched[SIDE * SIDE / SECTOR] = {0};
    for (const kb_sim_access *a = t.accesses; a < t.accesses + t.count; a++)
        if (a->request == t.accesses[0].request)
            used[a->index] = fetched[a->index / SECTOR] = true;

    int sectors = 0;
    for (int first = 0; first < SIDE * SIDE; first += SECTOR) {
        int row = first / SIDE, col = first % SIDE;
        double x = left + col * CELL, y = TOP + row * CELL;
        bool is_fetched = fetched[first / SECTOR];
        sectors += is_fetched;
        svg_rect(
            x, y, SECTOR * CELL, CELL,
            STYLE(.fill = is_fetched ? PALE_ORANGE : WHITE, .stroke = is_fetched ? ORANGE : RULE));
        for (int i = 0; i < SECTOR; i++)
            if (used[first + i])
                svg_rect(x + i * CELL, y, CELL, CELL, STYLE(.fill = BLUE, .stroke = WHITE));
    }
    svg_text(left, 26, STYLE(.bold = true), "%s", title);
    svg_text(left, TOP + SIDE * CELL + 20, STYLE(.fill = DARK),
             "%d sectors: %d bytes fetched, %d used", sectors, sectors * SECTOR * 4, WARP * 4);
    free(t.accesses);
}

static void draw_sectors(void)
{
    svg_begin("sectors", 700, 410,
              "One warp's load from a matrix. Along a row, its 32 floats fill 4 sectors. Down a "
              "column they lie in 32 sectors, and seven eighths of what is fetched is not used.");
    draw_request(40, "square", "square: along a row");
    draw_request(372, "square_down", "square_down: down a column");
    svg_rect(40, 382, 12, 12, STYLE(.fill = BLUE));
    svg_text(60, 388, STYLE(.fill = MUTED), "a float that a thread asked for");
    svg_rect(280, 382, 12, 12, STYLE(.fill = PALE_ORANGE, .stroke = ORANGE));
    svg_text(300, 388, STYLE(.fill = MUTED), "fetched with it");
    svg_rect(430, 382, 48, 12, STYLE(.stroke = RULE));
    svg_text(486, 388, STYLE(.fill = MUTED), "a sector: 8 floats");
    svg_end();
}

/* Each path stores to its own half of x, so the trace shows which threads took it together. */
static void draw_paths(double top, int run)
{
    enum { WARPS = 2, CELL = 9, LEFT = 80, GAP = 24, ROW = 24 };
    static const char source[] = "__kernel void paths(__global float *x, int run) {"
                                 "    int i = get_global_id(0);"
                                 "    if (i / run % 2 == 0) x[i] = 1; else x[64 + i] = 2;"
                                 "}";
    kb_buffer *x = trace_buffer(sizeof(float) * 2 * WARPS * WARP, NULL);
    trace t = trace_launch(&(kb_program_desc){.source = source, .language = KB_OPENCL}, "paths",
                           &(kb_launch_desc){.groups = {1},
                                             .threads = {WARPS * WARP},
                                             .args = {kb_buf(x), kb_int(run)}});
    svg_text(20, top, STYLE(.bold = true), "Runs of %d", run);
    int turns[WARPS] = {0};
    for (size_t i = 0; i < t.count; i++) {
        const kb_sim_access *a = &t.accesses[i];
        unsigned warp = a->thread / WARP;
        bool begins = i == 0 || a->request != a[-1].request;
        turns[warp] += begins;
        double left = LEFT + warp * (WARP * CELL + GAP), y = top - 8 + turns[warp] * ROW;
        for (int lane = 0; begins && lane < WARP; lane++)
            svg_rect(left + lane * CELL, y, CELL, 18, STYLE(.fill = WHITE, .stroke = RULE));
        if (begins && warp == 0)
            svg_text(20, y + 9, STYLE(.fill = MUTED), "turn %d", turns[warp]);
        svg_rect(left + a->thread % WARP * CELL, y, CELL, 18,
                 STYLE(.fill = a->index < WARPS * WARP ? BLUE : ORANGE, .stroke = WHITE));
    }
    free(t.accesses);
}

static void draw_divergence(void)
{
    svg_begin("divergence", 700, 320,
              "Two warps at an if and an else. With runs of 1 or of 16, each warp takes two turns, "
              "with half its threads idle in each. With runs of 32, each warp takes one turn.");
    svg_text(224, 22, STYLE(.fill = MUTED, .anchor = SVG_MIDDLE), "warp 0: threads 0 to 31");
    svg_text(536, 22, STYLE(.fill = MUTED, .anchor = SVG_MIDDLE), "warp 1: threads 32 to 63");
    draw_paths(46, 1);
    draw_paths(134, 16);
    draw_paths(222, 32);
    static const char *const fills[] = {BLUE, ORANGE, WHITE};
    static const char *const names[] = {"runs the if", "runs the else", "waits"};
    for (int i = 0; i < 3; i++) {
        svg_rect(80 + i * 130, 282, 9, 18, STYLE(.fill = fills[i], .stroke = RULE));
        svg_text(97 + i * 130, 291, STYLE(.fill = MUTED), "%s", names[i]);
    }
    svg_end();
}

void draw_figures(void)
{
    draw_row_major();
    draw_three_ways();
    draw_sectors();
    draw_divergence();
}
