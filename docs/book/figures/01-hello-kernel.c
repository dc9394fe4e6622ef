/* Chapter 1's figures. Which thread wrote what, and when, comes from running the lab's kernels. */
#include <stdlib.h>

#include "svg.h"
#include "trace.h"

static const kb_program_desc kernels = {.path = "kernels.cl"};

static trace count_by(size_t groups, size_t threads)
{
    kb_launch_desc launch = {
        .groups = {groups},
        .threads = {threads},
        .args = {kb_buf(trace_buffer(groups * threads * sizeof(int), NULL)), kb_int(3)},
    };
    return trace_launch(&kernels, "count_by", &launch);
}

static void host_and_device(void)
{
    static const struct {
        double x, width;
        const char *label, *fill;
    } steps[] = {{90, 70, "open", PALE_BLUE},    {160, 90, "compile", PALE_BLUE},
                 {250, 70, "launch", PALE_BLUE}, {320, 110, "other work", WHITE},
                 {430, 150, "wait", PALE},       {580, 110, "use the result", PALE_BLUE}};
    svg_begin("host-and-device", 710, 250,
              "The host opens the device, compiles and launches, and later waits. Between the "
              "launch and the end of the wait, the device runs twelve threads.");
    svg_text(20, 46, STYLE(.bold = true), "host");
    svg_text(20, 160, STYLE(.bold = true), "device");
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        svg_cell(steps[i].x, 28, steps[i].width, 36, STYLE(.fill = steps[i].fill, .stroke = MUTED),
                 "%s", steps[i].label);
    for (unsigned thread = 0; thread < 12; thread++) {
        static const double starts[] = {372, 336, 420};
        unsigned group = thread / 4;
        double y = 108 + thread * 8 + group * 8;
        svg_line(starts[group], y, starts[group] + 140, y,
                 STYLE(.stroke = svg_strong(group), .width = 4));
        if (thread % 4 == 0)
            svg_text(starts[group] - 8, y + 12,
                     STYLE(.fill = svg_strong(group), .size = 12, .anchor = SVG_END), "group %u",
                     group);
    }
    svg_line(300, 66, 334, 102, STYLE(.arrow = true));
    svg_line(566, 192, 580, 68, STYLE(.arrow = true));
    svg_text(584, 130, STYLE(.fill = MUTED, .size = 12), "all done");
    svg_line(90, 232, 660, 232, STYLE(.stroke = MUTED, .arrow = true));
    svg_text(666, 232, STYLE(.fill = MUTED, .size = 12), "time");
    svg_end();
}

static void global_id(void)
{
    enum { GROUPS = 3, THREADS = 4, CELL = 42, GAP = 24, LEFT = 130, ARRAY_LEFT = LEFT + GAP };
    trace run = count_by(GROUPS, THREADS);
    svg_begin("global-id", 710, 250,
              "Three groups of four threads above an array of twelve elements. Thread 1 of group 2 "
              "has global id 9 and writes element 9.");
    svg_text(20, 30, STYLE(.fill = MUTED), "group id");
    svg_text(20, 66, STYLE(.fill = MUTED), "local id");
    svg_text(20, 156, STYLE(.fill = MUTED, .mono = true), "numbers");
    svg_text(20, 188, STYLE(.fill = MUTED), "global id");
    for (size_t i = 0; i < run.count; i++) {
        const kb_sim_access *store = &run.accesses[i];
        bool is_example = store->group == 2 && store->thread == 1;
        const char *colour = svg_strong(store->group);
        double group_left = LEFT + store->group * (THREADS * CELL + GAP);
        double x = group_left + store->thread * CELL, to = ARRAY_LEFT + store->index * CELL;
        svg_style box = {.fill = svg_pale(store->group), .stroke = colour, .bold = is_example};
        if (store->thread == 0)
            svg_text(group_left + THREADS * CELL / 2.0, 30,
                     STYLE(.fill = colour, .bold = true, .anchor = SVG_MIDDLE), "group %u",
                     store->group);
        svg_cell(x, 48, CELL, 36, box, "%u", store->thread);
        svg_line(x + CELL / 2.0, 86, to + CELL / 2.0, 136,
                 STYLE(.stroke = is_example ? DARK : colour, .width = is_example ? 2 : 1,
                       .arrow = true));
        svg_cell(to, 138, CELL, 36, box, "%ld", store->index * 3);
        svg_text(to + CELL / 2.0, 188, STYLE(.anchor = SVG_MIDDLE, .bold = is_example), "%ld",
                 store->index);
    }
    svg_text(690, 224, STYLE(.anchor = SVG_END), "group 2 × 4 threads + local id 1 = global id 9");
    svg_end();
    free(run.accesses);
}

static void grid_2d(void)
{
    enum { ROWS = 12, COLS = 32, ACROSS = 4, WIDE = 8, TALL = 4, W = 18, H = 24 };
    enum { LEFT = 90, TOP = 62, EXAMPLE_ROW = 6, EXAMPLE_COL = 19 };
    kb_launch_desc launch = {
        .groups = {ACROSS, ROWS / TALL},
        .threads = {WIDE, TALL},
        .args = {kb_buf(trace_buffer((size_t)ROWS * COLS, NULL)), kb_int(COLS)},
    };
    trace run = trace_launch(&kernels, "draw_disc", &launch);
    svg_begin("grid-2d", 710, 412,
              "A picture of 32 columns and 12 rows, tiled by 4 by 3 groups of 8 by 4 threads. "
              "Thread (3, 2) of group (2, 1) has column 19 and row 6.");
    for (size_t i = 0; i < run.count; i++) {
        const kb_sim_access *store = &run.accesses[i];
        long row = store->index / COLS, col = store->index % COLS;
        bool is_dark = (store->group % ACROSS + store->group / ACROSS) % 2 != 0;
        bool is_example = row == EXAMPLE_ROW && col == EXAMPLE_COL;
        const char *fill = is_dark ? PALE_BLUE : PALE;
        svg_rect(LEFT + col * W, TOP + row * H, W, H,
                 STYLE(.fill = is_example ? ORANGE : fill, .stroke = WHITE));
    }
    for (int y = 0; y < ROWS / TALL; y++) {
        svg_text(LEFT - 8, TOP + (y * TALL + 0.5) * H, STYLE(.anchor = SVG_END), "%d", y * TALL);
        for (int x = 0; x < ACROSS; x++) {
            svg_rect(LEFT + x * WIDE * W, TOP + y * TALL * H, WIDE * W, TALL * H,
                     STYLE(.stroke = BLUE));
            svg_text(LEFT + x * WIDE * W + 6, TOP + (y * TALL + 0.5) * H, STYLE(.fill = BLUE),
                     "group (%d, %d)", x, y);
        }
    }
    for (int col = 0; col < COLS; col += WIDE)
        svg_text(LEFT + (col + 0.5) * W, TOP - 12, STYLE(.anchor = SVG_MIDDLE), "%d", col);
    svg_style accent = {.fill = ORANGE, .bold = true, .anchor = SVG_MIDDLE};
    svg_text(LEFT + (EXAMPLE_COL + 0.5) * W, TOP - 12, accent, "%d", EXAMPLE_COL);
    svg_text(LEFT - 12, TOP + (EXAMPLE_ROW + 0.5) * H, accent, "%d", EXAMPLE_ROW);
    svg_text(LEFT, 24, STYLE(.fill = MUTED), "x, dimension 0: the column");
    svg_line(LEFT + 200, 24, LEFT + 270, 24, STYLE(.stroke = MUTED, .arrow = true));
    svg_text(36, TOP + 84, STYLE(.fill = MUTED, .vertical = true, .anchor = SVG_MIDDLE),
             "y, dimension 1: the row");
    svg_line(36, TOP + 176, 36, TOP + 246, STYLE(.stroke = MUTED, .arrow = true));
    svg_text(LEFT, 372, STYLE(.fill = ORANGE, .bold = true), "thread (3, 2) of group (2, 1)");
    svg_text(LEFT, 392, STYLE(.size = 13),
             "column 2 × 8 + 3 = 19, row 1 × 4 + 2 = 6, so element 6 × 32 + 19 = 211");
    svg_end();
    free(run.accesses);
}

/* Deals the groups, in the order of the trace, to a device that runs `units` of them at once. */
static void schedule(const trace *run, unsigned units, double left, const char *title)
{
    enum { W = 52, H = 30, TOP = 52 };
    svg_text(left + units * W / 2.0, 30, STYLE(.bold = true, .anchor = SVG_MIDDLE), "%s", title);
    for (size_t i = 0; i < run->count; i++) {
        size_t round = i / units, unit = i % units;
        unsigned group = run->accesses[i].group;
        const char *fill = group == 2 ? PALE_ORANGE : group == 3 ? PALE_GREEN : PALE;
        svg_cell(left + unit * W + 2, TOP + round * H, W - 4, H - 4,
                 STYLE(.fill = fill, .stroke = MUTED, .bold = group == 2 || group == 3), "%u",
                 group);
    }
}

static void any_order(void)
{
    enum { GROUPS = 8 };
    trace run = count_by(GROUPS, 1);
    svg_begin("any-order", 710, 306,
              "The same eight groups run one, two or six at a time, in no particular order.");
    svg_line(40, 52, 40, 290, STYLE(.stroke = MUTED, .arrow = true));
    svg_text(26, 170, STYLE(.fill = MUTED, .vertical = true, .anchor = SVG_MIDDLE), "time");
    schedule(&run, 1, 90, "the simulator");
    schedule(&run, 2, 210, "a small GPU");
    schedule(&run, 6, 376, "a larger GPU");
    svg_end();
    free(run.accesses);
}

void draw_figures(void)
{
    host_and_device();
    global_id();
    grid_2d();
    any_order();
}
