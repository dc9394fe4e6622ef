/* Chapter 5's figures: a lost update, two trees as they ran, and a sum in two launches. */
#include <stdlib.h>

#include "steppers.h"
#include "svg.h"
#include "trace.h"

#define CAPTION STYLE(.fill = MUTED, .size = 12, .anchor = SVG_END)

typedef struct {
    unsigned thread; /* 0 or 1 */
    const char *action;
    int total; /* afterwards */
} moment;

enum { MOMENTS = 4 };

static void draw_schedule(double top, const char *title, const moment *moments, const char *verdict,
                          const char *colour)
{
    static const char *const rows[] = {"thread A adds 2", "thread B adds 3", "total"};
    svg_text(20, top, STYLE(.bold = true), "%s", title);
    for (unsigned row = 0; row < 3; row++) {
        double y = top + 32 + row * 34;
        svg_text(128, y, CAPTION, "%s", rows[row]);
        svg_line(138, y, 600, y, STYLE(.stroke = RULE, .arrow = true));
    }
    for (unsigned i = 0; i < MOMENTS; i++) {
        const moment *m = &moments[i];
        double x = 150 + i * 110;
        svg_cell(x, top + 19 + m->thread * 34, 96, 26,
                 STYLE(.fill = svg_pale(m->thread), .stroke = svg_strong(m->thread)), "%s",
                 m->action);
        svg_cell(x + 26, top + 87, 44, 26, STYLE(.fill = PALE, .mono = true), "%d", m->total);
    }
    svg_text(610, top + 100, STYLE(.fill = colour, .bold = true), "%s", verdict);
}

static void draw_lost_update(void)
{
    static const moment in_turn[MOMENTS] = {
        {0, "reads 10", 10}, {0, "writes 12", 12}, {1, "reads 12", 12}, {1, "writes 15", 15}};
    static const moment overlapped[MOMENTS] = {
        {0, "reads 10", 10}, {1, "reads 10", 10}, {0, "writes 12", 12}, {1, "writes 13", 13}};
    svg_begin("lost-update", 700, 310,
              "Two threads add 2 and 3 to a total of 10. In turn, they make 15. If both read "
              "before either writes, they make 13.");
    draw_schedule(24, "One after the other", in_turn, "right", GREEN);
    draw_schedule(176, "Overlapped", overlapped, "2 is lost", RED);
    svg_end();
}

enum { THREADS = 8, ROUNDS = 3, CELL = 36, CELL_HEIGHT = 26, ROUND_HEIGHT = 66, TREE_TOP = 62 };

static const char TREE[] = "__kernel void tree(__global const int *x) {\n"
                           "    __local int sums[8];\n"
                           "    int me = get_local_id(0);\n"
                           "    sums[me] = x[me];\n"
                           "    for (int round = 0; round < 3; round++) {\n"
                           "        int stride = HALVES ? 4 >> round : 1 << round;\n"
                           "        barrier(CLK_LOCAL_MEM_FENCE);\n"
                           "        if (HALVES ? me < stride : me % (2 * stride) == 0)\n"
                           "            sums[me] += sums[me + stride];\n"
                           "    }\n"
                           "}\n";

static void draw_round(double left, unsigned round, const int *sums, const bool *written)
{
    for (unsigned i = 0; i < THREADS; i++)
        svg_cell(left + i * CELL, TREE_TOP + round * ROUND_HEIGHT, CELL, CELL_HEIGHT,
                 STYLE(.fill = written[i] ? PALE_BLUE : WHITE, .bold = written[i], .mono = true),
                 "%d", sums[i]);
}

/* Replays the reads of each round: a thread's new value is the sum of what it read. */
static void draw_tree(double left, const char *title, const char *define)
{
    int sums[THREADS] = {3, 1, 7, 0, 4, 1, 6, 3};
    trace t = trace_launch(
        &(kb_program_desc){.source = TREE, .language = KB_OPENCL, .defines = {define}}, "tree",
        &(kb_launch_desc){.groups = {1},
                          .threads = {THREADS},
                          .args = {kb_buf(trace_buffer(sizeof sums, sums))}});
    svg_text(left + CELL * THREADS / 2.0, 22, STYLE(.bold = true, .anchor = SVG_MIDDLE), "%s",
             title);
    for (unsigned i = 0; i < THREADS; i++)
        svg_text(left + (i + 0.5) * CELL, TREE_TOP - 12,
                 STYLE(.fill = MUTED, .size = 11, .anchor = SVG_MIDDLE), "%u", i);
    draw_round(left, 0, sums, (bool[THREADS]){false});
    for (unsigned round = 1; round <= ROUNDS; round++) {
        int read[THREADS] = {0};
        bool written[THREADS] = {false};
        double y = TREE_TOP + round * ROUND_HEIGHT, above = y - ROUND_HEIGHT + CELL_HEIGHT;
        svg_line(left, above + 8, left + THREADS * CELL, above + 8,
                 STYLE(.stroke = ORANGE, .dashed = true));
        for (const kb_sim_access *a = t.accesses; a < t.accesses + t.count; a++) {
            if (!a->is_local || a->is_write || a->barriers != round)
                continue;
            read[a->thread] += sums[a->index];
            written[a->thread] = true;
            bool is_own = a->index == a->thread;
            svg_line(left + ((double)a->index + 0.5) * CELL, above,
                     left + (a->thread + (is_own ? 0.5 : 0.75)) * CELL, y - 2,
                     STYLE(.stroke = BLUE, .arrow = true));
        }
        for (unsigned i = 0; i < THREADS; i++)
            sums[i] = written[i] ? read[i] : sums[i];
        draw_round(left, round, sums, written);
    }
    free(t.accesses);
}

static void draw_trees(void)
{
    svg_begin(
        "trees", 710, 306,
        "Eight numbers are summed to 25 in three rounds, with a barrier before each. Adding "
        "neighbours keeps threads 0, 2, 4 and 6 busy; folding in half keeps threads 0 to 3 busy.");
    svg_text(70, TREE_TOP - 12, CAPTION, "thread");
    for (unsigned round = 1; round <= ROUNDS; round++) {
        double y = TREE_TOP + round * ROUND_HEIGHT;
        svg_text(70, y - 32, STYLE(.fill = ORANGE, .size = 12, .anchor = SVG_END), "barrier");
        svg_text(70, y + CELL_HEIGHT / 2.0, CAPTION, "round %u", round);
    }
    draw_tree(80, "Add neighbours", "HALVES=0");
    draw_tree(402, "Fold in half", "HALVES=1");
    svg_end();
}

enum { GROUPS = 3, GROUP_THREADS = 4, ELEMENTS = 30, ELEMENT_WIDTH = 20, ELEMENTS_LEFT = 90 };

/* Colours each element by the group that reads it, and labels it with the thread. */
static void draw_shares(void)
{
    kb_buffer *x = trace_buffer(ELEMENTS * sizeof(int), NULL),
              *total = trace_buffer(sizeof(int), NULL);
    trace t = trace_launch(
        &(kb_program_desc){
            .source = "__kernel void share(__global const int *x, __global int *total, int n) {\n"
                      "    for (int i = get_global_id(0); i < n; i += get_global_size(0))\n"
                      "        atomic_add(total, x[i]);\n"
                      "}\n",
            .language = KB_OPENCL},
        "share",
        &(kb_launch_desc){.groups = {GROUPS},
                          .threads = {GROUP_THREADS},
                          .args = {kb_buf(x), kb_buf(total), kb_int(ELEMENTS)}});
    for (const kb_sim_access *a = t.accesses; a < t.accesses + t.count; a++) {
        if (a->is_atomic)
            continue;
        double left = ELEMENTS_LEFT + (double)a->index * ELEMENT_WIDTH;
        svg_cell(left, 20, ELEMENT_WIDTH, CELL_HEIGHT,
                 STYLE(.fill = svg_pale(a->group), .size = 11), "%u", a->thread);
        svg_line(left + ELEMENT_WIDTH / 2.0, 46, 190 + a->group * 170 + a->thread * 20, 112,
                 STYLE(.stroke = svg_strong(a->group), .width = 0.6));
    }
    free(t.accesses);
}

static void draw_two_launches(void)
{
    svg_begin("two-launches", 710, 340,
              "Three groups of four threads share 30 products. Each group leaves one partial sum. "
              "A second launch, of one group, adds those into the result.");
    draw_shares();
    svg_text(80, 33, CAPTION, "products");
    svg_text(80, 127, CAPTION, "launch 1");
    svg_text(80, 189, CAPTION, "partial");
    svg_text(80, 255, CAPTION, "launch 2");
    svg_text(80, 311, CAPTION, "result");
    for (unsigned g = 0; g < GROUPS; g++) {
        svg_style box = STYLE(.fill = svg_pale(g), .stroke = svg_strong(g));
        double middle = 350 + g * 40;
        svg_cell(145 + g * 170, 112, 150, 30, box, "group %u: loop, tree", g);
        svg_line(220 + g * 170, 142, middle, 174, STYLE(.stroke = svg_strong(g), .arrow = true));
        svg_cell(middle - 20, 176, 40, CELL_HEIGHT, box, "[%u]", g);
        svg_line(middle, 202, middle, 238, STYLE(.arrow = true));
    }
    svg_line(ELEMENTS_LEFT, 218, 690, 218, STYLE(.stroke = MUTED, .dashed = true));
    svg_text(690, 230, CAPTION, "every group of launch 1 has finished");
    svg_cell(315, 240, 150, 30, STYLE(.fill = PALE, .stroke = DARK), "group 0: loop, tree");
    svg_line(390, 270, 390, 296, STYLE(.arrow = true));
    svg_cell(370, 298, 40, CELL_HEIGHT, STYLE(.fill = PALE, .stroke = DARK), "[0]");
    svg_end();
}

void draw_figures(void)
{
    draw_lost_update();
    draw_trees();
    draw_two_launches();
    draw_race_steps();
    draw_tree_steps();
}
