/* Chapter 5's tree kernel, with a group of eight. The values are replayed from the trace, and the
 * result is compared with the simulator's. */
#include <stdlib.h>
#include <string.h>

#include "steppers.h"
#include "trace.h"

enum { THREADS = 8, ROUNDS = 3, LEFT = 68, CELL = 43, HEIGHT = 28, TOP = 28, ROUND = 62 };

typedef struct {
    trace trace;
    int sums[ROUNDS + 1][THREADS]; /* after that many barriers */
    bool written[ROUNDS + 1][THREADS];
} tree;

static void replay(tree *t, const int *x)
{
    int read[THREADS] = {0};
    for (const kb_sim_access *a = t->trace.accesses; a < t->trace.accesses + t->trace.count; a++) {
        if (a->is_local && !a->is_write)
            read[a->thread] += t->sums[a->barriers][a->index];
        if (!a->is_local || !a->is_write)
            continue;
        for (unsigned later = a->barriers; later <= ROUNDS; later++)
            t->sums[later][a->index] = a->barriers ? read[a->thread] : x[a->thread];
        t->written[a->barriers][a->index] = true;
        read[a->thread] = 0;
    }
}

static void draw_barrier(unsigned round, bool is_now)
{
    double y = TOP + (round - 1) * ROUND + HEIGHT + 9;
    svg_line(LEFT, y, LEFT + THREADS * CELL, y,
             STYLE(.stroke = is_now ? ORANGE : RULE, .dashed = true, .width = is_now ? 3 : 1));
    svg_text(LEFT - 8, y, STYLE(.fill = is_now ? ORANGE : MUTED, .anchor = SVG_END, .bold = is_now),
             "barrier");
}

static void draw_row(const tree *t, unsigned round, bool is_now)
{
    double y = TOP + round * ROUND;
    svg_text(LEFT - 8, y + HEIGHT / 2.0, ROW_NAME, "sums");
    for (unsigned i = 0; i < THREADS; i++) {
        bool is_new = t->written[round][i];
        svg_cell(LEFT + i * CELL, y, CELL, HEIGHT,
                 STYLE(.fill = !is_new  ? WHITE
                               : is_now ? PALE_ORANGE
                                        : PALE_BLUE,
                       .bold = is_new, .mono = true, .size = 15),
                 "%d", t->sums[round][i]);
    }
    for (const kb_sim_access *a = t->trace.accesses; a < t->trace.accesses + t->trace.count; a++)
        if (a->is_local && !a->is_write && a->barriers == round)
            svg_line(LEFT + ((double)a->index + 0.5) * CELL, y - ROUND + HEIGHT,
                     LEFT + (a->thread + (a->index == a->thread ? 0.4 : 0.75)) * CELL, y - 2,
                     STYLE(.stroke = is_now ? ORANGE : BLUE, .arrow = true));
}

static void draw_history(const tree *t, unsigned last_round, bool is_last_now)
{
    for (unsigned round = 0; round <= last_round; round++) {
        if (round > 0)
            draw_barrier(round, false);
        draw_row(t, round, is_last_now && round == last_round);
    }
}

static void draw_round(const tree *t, const kb_text *source, unsigned round)
{
    unsigned workers = 0;
    for (unsigned i = 0; i < THREADS; i++)
        workers += t->written[round][i];
    svg_step(words_from_end(source, "barrier(CLK"),
             "All eight threads wait at the barrier, the idle ones too. After it, each may read "
             "what the others wrote.");
    draw_history(t, round - 1, false);
    draw_barrier(round, true);

    unsigned line = words_from_end(source, "+= sums");
    if (workers > 1)
        svg_step(line,
                 "The stride is %u. Threads 0 to %u each add the element %u places along to "
                 "their own. Nobody writes an element that another reads.",
                 workers, workers - 1, workers);
    else
        svg_step(line, "The stride is 1. Thread 0 makes the last addition.");
    draw_history(t, round, true);
}

void draw_tree_steps(void)
{
    static const int x[THREADS] = {3, 1, 7, 0, 4, 1, 6, 3}, y[THREADS] = {1, 1, 1, 1, 1, 1, 1, 1};
    kb_text source = stepper_source("3-tree.cl");
    char *size = strstr(source.data, "GROUP 256");
    if (!size)
        figure_fail("3-tree.cl no longer defines GROUP as 256");
    memcpy(size, "GROUP   8", sizeof "GROUP 256" - 1);

    kb_buffer *total = trace_buffer(sizeof(int), NULL);
    kb_launch_desc launch = {.groups = {1},
                             .threads = {THREADS},
                             .args = {kb_buf(trace_buffer(sizeof x, x)),
                                      kb_buf(trace_buffer(sizeof y, y)), kb_buf(total),
                                      kb_int(THREADS)}};
    tree t = {trace_launch(&(kb_program_desc){.source = source.data, .language = KB_OPENCL},
                           "dot_product", &launch)};
    int simulated = 0;
    replay(&t, x);
    trace_require(kb_buffer_read(total, &simulated, sizeof simulated));
    if (simulated != t.sums[ROUNDS][0])
        figure_fail("the replayed tree differs from the simulator's");

    svg_begin("tree-steps", STEPPER_WIDTH, 276, "Eight numbers fold in half until one is left.");
    svg_text(LEFT - 8, 14, ROW_NAME, "thread");
    for (unsigned i = 0; i < THREADS; i++)
        svg_text(LEFT + (i + 0.5) * CELL, 14, COLUMN_NAME, "%u", i);
    for (unsigned round = 1; round <= ROUNDS; round++)
        svg_rect(LEFT, TOP + round * ROUND, THREADS * CELL, HEIGHT, STYLE(.fill = PALE));
    svg_steps("a tree sum, as the simulator ran it", "3-tree");
    svg_step(words_from_end(&source, "sums[me] = "),
             "GROUP is 8 here. Each thread stores its product in its own element of the local "
             "array.");
    draw_history(&t, 0, true);
    for (unsigned round = 1; round <= ROUNDS; round++)
        draw_round(&t, &source, round);
    svg_step(words_from_end(&source, "atomic_add"),
             "Thread 0 wrote the %d itself, so it needs no further barrier to add it to the total.",
             simulated);
    draw_history(&t, ROUNDS, false);
    svg_text(LEFT, 261, STYLE(.fill = GREEN, .bold = true, .size = 15), "total[0] = %d", simulated);
    svg_end();
    kb_text_free(&source);
    free(t.trace.accesses);
}
