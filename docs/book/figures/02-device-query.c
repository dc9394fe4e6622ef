/* Chapter 2's figures. The warps and the overhanging grid come from running the lab's kernel. */
#include <stdlib.h>

#include "svg.h"
#include "trace.h"

enum { WARP = 32 };

static trace paint(int side, size_t group_side)
{
    size_t groups = kb_groups_for(side, group_side);
    kb_launch_desc launch = {
        .groups = {groups, groups},
        .threads = {group_side, group_side},
        .args = {kb_buf(trace_buffer(sizeof(int) * side * side, NULL)), kb_int(side)},
    };
    return trace_launch(&(kb_program_desc){.path = "kernels.cl"}, "paint", &launch);
}

/* A box with its title in the top left corner. */
static void frame(double x, double y, double width, double height, const char *fill,
                  const char *title)
{
    svg_rect(x, y, width, height, STYLE(.fill = fill, .stroke = MUTED));
    svg_text(x + 8, y + 14, STYLE(.bold = true, .size = 12), "%s", title);
}

static void platforms(void)
{
    static const char *const devices[] = {"device: CPU", "device: GPU", "device: GPU"};
    static const char *const commands[] = {"launch", "launch", "copy"};
    svg_style box = {.fill = WHITE, .stroke = MUTED, .size = 12};
    svg_begin("platforms", 710, 290,
              "Two platforms offer three devices. A context on one of them holds buffers, "
              "kernels and a queue, which feeds commands to that device.");
    frame(20, 20, 200, 84, PALE, "platform: PoCL");
    frame(240, 20, 450, 84, PALE, "platform: a GPU maker's driver");
    for (int i = 0; i < 3; i++)
        svg_cell(40 + i * 235, 52, 160, 38,
                 STYLE(.fill = i == 2 ? PALE_BLUE : WHITE, .stroke = i == 2 ? BLUE : MUTED), "%s",
                 devices[i]);
    frame(130, 150, 560, 120, PALE_BLUE, "context: what your program owns on that device");
    svg_cell(146, 196, 84, 58, box, "buffers");
    svg_cell(242, 196, 84, 58, box, "kernels");
    frame(338, 184, 336, 70, WHITE, "queue");
    for (int i = 0; i < 3; i++)
        svg_cell(554 - i * 78, 210, 72, 32, STYLE(.fill = PALE_ORANGE, .stroke = ORANGE), "%s",
                 commands[i]);
    svg_line(350, 226, 392, 226, STYLE(.arrow = true));
    svg_line(590, 208, 590, 92, STYLE(.arrow = true, .width = 1.5));
    svg_text(580, 128, STYLE(.fill = MUTED, .size = 12, .anchor = SVG_END),
             "one command after another");
    svg_end();
}

static void compute_unit(double x, double y, unsigned first_group)
{
    frame(x, y, 152, 170, WHITE, "compute unit");
    for (unsigned i = 0; i < 2; i++)
        svg_cell(x + 8 + i * 70, y + 30, 66, 34,
                 STYLE(.fill = PALE_ORANGE, .stroke = ORANGE, .size = 12), "group %u",
                 first_group + 3 * i);
    for (int row = 0; row < 4; row++)
        for (int col = 0; col < 8; col++)
            svg_rect(x + 9 + col * 17, y + 76 + row * 14, 15, 12, STYLE(.fill = BLUE));
    svg_text(x + 76, y + 150, STYLE(.fill = BLUE, .size = 12, .anchor = SVG_MIDDLE),
             "processing elements");
}

static void compute_units(void)
{
    svg_begin("compute-units", 710, 256,
              "A device with three compute units, each holding two whole groups above its "
              "processing elements. Four more groups wait for room.");
    frame(196, 20, 494, 216, PALE, "device");
    for (unsigned unit = 0; unit < 3; unit++)
        compute_unit(206 + unit * 161, 54, unit);
    svg_text(20, 60, STYLE(.fill = MUTED, .size = 12), "waiting for room");
    for (unsigned i = 0; i < 4; i++)
        svg_cell(30, 84 + i * 38, 76, 32, STYLE(.fill = WHITE, .stroke = ORANGE, .size = 12),
                 "group %u", 6 + i);
    svg_line(114, 100, 190, 100, STYLE(.arrow = true));
    svg_end();
}

static void warps(void)
{
    enum { SIDE = 10, CELL = 24, LANE = 12, TOP = 48, LANES_LEFT = 300, PITCH = 60 };
    trace run = paint(SIDE, SIDE);
    svg_begin("warps", 710, 308,
              "A group of 10 by 10 threads is cut, row by row, into three full warps and a fourth "
              "with 4 busy lanes and 28 idle ones.");
    svg_text(20, 26, STYLE(.bold = true), "a group of 10 × 10 threads");
    svg_text(LANES_LEFT, 26, STYLE(.bold = true), "how it runs");
    unsigned busy[SIDE * SIDE / WARP + 1] = {0};
    for (size_t i = 0; i < run.count; i++) {
        const kb_sim_access *store = &run.accesses[i];
        unsigned warp = store->request - run.accesses[0].request;
        unsigned row = store->thread / SIDE, col = store->thread % SIDE;
        if (warp >= sizeof busy / sizeof *busy)
            figure_fail("the group ran as more warps than it should");
        svg_cell(20 + col * CELL, TOP + row * CELL, CELL, CELL,
                 STYLE(.fill = svg_pale(warp), .stroke = WHITE, .size = 11), "%u", store->thread);
        busy[warp]++;
    }
    for (unsigned warp = 0; warp < sizeof busy / sizeof *busy; warp++) {
        double y = TOP + warp * PITCH;
        svg_text(LANES_LEFT, y + 10, STYLE(.fill = svg_strong(warp)), "warp %u: threads %u to %u",
                 warp, warp * WARP, warp * WARP + busy[warp] - 1);
        for (unsigned lane = 0; lane < WARP; lane++)
            svg_rect(LANES_LEFT + lane * LANE, y + 24, LANE - 2, 24,
                     lane < busy[warp] ? STYLE(.fill = svg_strong(warp)) : STYLE(.stroke = RULE));
        if (busy[warp] < WARP)
            svg_text(LANES_LEFT + WARP * LANE, y + 10, STYLE(.fill = MUTED, .anchor = SVG_END),
                     "%u lanes idle", WARP - busy[warp]);
    }
    svg_end();
    free(run.accesses);
}

static void group_memory(double x)
{
    frame(x, 52, 244, 160, WHITE, "group");
    for (int thread = 0; thread < 3; thread++) {
        double left = x + 10 + thread * 77;
        svg_cell(left, 80, 70, 28, STYLE(.fill = WHITE, .stroke = MUTED, .size = 12), "thread");
        svg_cell(left, 108, 70, 28, STYLE(.fill = PALE_GREEN, .stroke = GREEN, .size = 12),
                 "private");
        svg_line(left + 35, 136, left + 35, 164, STYLE(.stroke = MUTED));
    }
    svg_cell(x + 10, 164, 224, 36, STYLE(.fill = PALE_ORANGE, .stroke = ORANGE), "local memory");
    svg_line(x + 122, 212, x + 122, 230, STYLE(.stroke = MUTED));
}

static void memory(void)
{
    svg_begin("memory", 710, 350,
              "Each thread has private memory, and each group local memory. All groups reach "
              "global and constant memory. Host memory lies outside the device.");
    frame(162, 20, 528, 310, PALE, "device");
    group_memory(176);
    group_memory(432);
    svg_line(298, 230, 590, 230, STYLE(.stroke = MUTED));
    svg_line(330, 230, 330, 250, STYLE(.stroke = MUTED));
    svg_line(590, 230, 590, 250, STYLE(.stroke = MUTED));
    svg_cell(176, 250, 316, 66, STYLE(.fill = PALE_BLUE, .stroke = BLUE), "global memory");
    svg_cell(504, 250, 172, 66, STYLE(.fill = PALE_PURPLE, .stroke = PURPLE), "constant memory");
    svg_cell(14, 250, 98, 66, STYLE(.fill = WHITE, .stroke = MUTED), "host memory");
    svg_line(114, 276, 174, 276, STYLE(.arrow = true));
    svg_line(174, 292, 114, 292, STYLE(.arrow = true));
    svg_text(138, 260, STYLE(.fill = MUTED, .size = 12, .anchor = SVG_MIDDLE), "copies");
    svg_end();
}

static void overhang(void)
{
    enum { SIDE = 20, GROUP = 8, GROUPS = 3, CELL = 12, LEFT = 24, TOP = 20, KEY = 350 };
    trace run = paint(SIDE, GROUP);
    svg_begin("overhang", 710, 328,
              "Three by three groups of 8 by 8 threads cover an image of 20 by 20 pixels. The "
              "threads past its right and bottom edges write nothing.");
    for (int row = 0; row < GROUPS * GROUP; row++)
        for (int col = 0; col < GROUPS * GROUP; col++)
            svg_rect(LEFT + col * CELL, TOP + row * CELL, CELL, CELL,
                     STYLE(.fill = PALE_ORANGE, .stroke = WHITE));
    for (size_t i = 0; i < run.count; i++) {
        long row = run.accesses[i].index / SIDE, col = run.accesses[i].index % SIDE;
        svg_rect(LEFT + col * CELL, TOP + row * CELL, CELL, CELL,
                 STYLE(.fill = PALE_BLUE, .stroke = WHITE));
    }
    for (int y = 0; y < GROUPS; y++)
        for (int x = 0; x < GROUPS; x++)
            svg_rect(LEFT + x * GROUP * CELL, TOP + y * GROUP * CELL, GROUP * CELL, GROUP * CELL,
                     STYLE(.stroke = DARK));
    svg_rect(KEY, 104, 18, 18, STYLE(.stroke = DARK));
    svg_text(KEY + 28, 113, STYLE(.size = 13), "a group of 8 × 8; 20 / 8 rounds up to 3");
    svg_rect(KEY, 144, 18, 18, STYLE(.fill = PALE_BLUE));
    svg_text(KEY + 28, 153, STYLE(.size = 13), "%zu threads paint a pixel", run.count);
    svg_rect(KEY, 184, 18, 18, STYLE(.fill = PALE_ORANGE));
    svg_text(KEY + 28, 193, STYLE(.size = 13), "%zu are outside the image, and do nothing",
             (size_t)GROUPS * GROUPS * GROUP * GROUP - run.count);
    svg_end();
    free(run.accesses);
}

void draw_figures(void)
{
    platforms();
    compute_units();
    warps();
    memory();
    overhang();
}
