/* Chapter 5's racing kernel, with four threads. A trace holds addresses but no values, so the
 * values are replayed from it, and the result is compared with the simulator's. */
#include <stdlib.h>
#include <string.h>

#include "steppers.h"
#include "trace.h"

enum { THREADS = 4, LEFT = 84, COLUMN = 82, CELL = 30, TOTAL_TOP = 232, TOTAL_WIDTH = 120 };
enum { ROW_X, ROW_Y, ROW_TOTAL, ROWS };

static const char *const names[ROWS] = {"x", "y", "total"};
static const int inputs[2][THREADS] = {{1, 2, 3, 4}, {5, 6, 7, 8}};

typedef struct {
    unsigned rows_read, writes;
    int read[ROWS][THREADS];
    int total;
} race;

static double middle_of(unsigned thread)
{
    return LEFT + (thread + 0.5) * COLUMN;
}

static int sum_of(const race *r, unsigned thread)
{
    return r->read[ROW_TOTAL][thread] + r->read[ROW_X][thread] * r->read[ROW_Y][thread];
}

static void draw_cell(unsigned row, unsigned thread, const char *fill, int value)
{
    svg_cell(middle_of(thread) - 32, 34 + row * (CELL + 4), 64, CELL,
             STYLE(.fill = fill, .mono = true, .size = 15), "%d", value);
}

static void draw_state(const race *r, bool has_just_read)
{
    for (unsigned thread = 0; thread < THREADS; thread++) {
        for (unsigned row = 0; row < r->rows_read; row++)
            draw_cell(row, thread, has_just_read && row + 1 == r->rows_read ? PALE_BLUE : WHITE,
                      r->read[row][thread]);
        if (thread < r->writes)
            draw_cell(ROWS, thread, thread + 1 < r->writes ? PALE_RED : PALE_ORANGE,
                      sum_of(r, thread));
        if (thread + 1 < r->writes)
            svg_text(middle_of(thread), 180, STYLE(.fill = RED, .anchor = SVG_MIDDLE), "lost");
    }
    svg_cell(
        LEFT + 2 * COLUMN - TOTAL_WIDTH / 2.0, TOTAL_TOP, TOTAL_WIDTH, 34,
        STYLE(.fill = r->writes ? PALE_ORANGE : PALE, .stroke = DARK, .mono = true, .size = 17),
        "%d", r->total);
}

static void draw_arrow(unsigned thread, bool is_write)
{
    double x = LEFT + 2 * COLUMN + (thread - 1.5) * 26;
    if (is_write)
        svg_line(middle_of(thread), 168, x, TOTAL_TOP - 2,
                 STYLE(.stroke = ORANGE, .arrow = true, .width = 2));
    else
        svg_line(x, TOTAL_TOP, middle_of(thread), 135,
                 STYLE(.stroke = BLUE, .arrow = true, .width = 2));
}

/* The warp's one load, which starts at `first`. */
static void replay_read(race *r, const kb_sim_access *first, unsigned line)
{
    unsigned row = r->rows_read++;
    if (row >= ROWS || strcmp(first->name, names[row]) != 0)
        figure_fail("1-race.cl no longer reads x, y and total in that order");
    for (const kb_sim_access *a = first; a < first + THREADS; a++)
        r->read[row][a->thread] = row == ROW_TOTAL ? r->total : inputs[row][a->index];
    if (row == ROW_TOTAL)
        svg_step(line,
                 "All four read the total in one instruction, so all four get %d. Nobody "
                 "has written yet.",
                 r->total);
    else
        svg_step(line, "Each thread reads its own element of %s.", names[row]);
    draw_state(r, true);
    for (unsigned thread = 0; row == ROW_TOTAL && thread < THREADS; thread++)
        draw_arrow(thread, false);
}

static void replay_write(race *r, unsigned thread, unsigned line)
{
    r->total = sum_of(r, thread);
    svg_step(line, "Thread %u writes %d + %d × %d = %d. %s", thread, r->read[ROW_TOTAL][thread],
             r->read[ROW_X][thread], r->read[ROW_Y][thread], r->total,
             r->writes ? "It never saw the write before, and replaces it."
                       : "The warp stores in one instruction; here its lanes land in order.");
    r->writes++;
    draw_state(r, false);
    draw_arrow(thread, true);
}

static void draw_frame(void)
{
    static const char *const rows[] = {"read x[i]", "read y[i]", "read total", "wrote"};
    for (unsigned thread = 0; thread < THREADS; thread++) {
        svg_rect(middle_of(thread) - 37, 4, 74, 167, STYLE(.fill = PALE));
        svg_text(middle_of(thread), 18, COLUMN_NAME, "thread %u", thread);
    }
    for (unsigned row = 0; row <= ROWS; row++)
        svg_text(LEFT - 4, 49 + row * (CELL + 4), ROW_NAME, "%s", rows[row]);
    svg_text(LEFT + 2 * COLUMN - TOTAL_WIDTH / 2.0 - 8, TOTAL_TOP + 17, ROW_NAME,
             "total[0], in global memory");
}

void draw_race_steps(void)
{
    kb_text source = stepper_source("1-race.cl");
    kb_buffer *total = trace_buffer(sizeof(int), NULL);
    kb_launch_desc launch = {.groups = {1},
                             .threads = {THREADS},
                             .args = {kb_buf(trace_buffer(sizeof inputs[0], inputs[ROW_X])),
                                      kb_buf(trace_buffer(sizeof inputs[0], inputs[ROW_Y])),
                                      kb_buf(total), kb_int(THREADS)}};
    trace t = trace_launch(&(kb_program_desc){.path = "1-race.cl"}, "dot_product", &launch);
    race r = {0};
    int right = 0, simulated = 0;
    for (unsigned i = 0; i < THREADS; i++)
        right += inputs[ROW_X][i] * inputs[ROW_Y][i];

    svg_begin("race-steps", STEPPER_WIDTH, 274,
              "Four threads read one total, and then each overwrites it.");
    draw_frame();
    svg_steps("a race, as the simulator ran it", "1-race");
    svg_step(0,
             "Four threads of one warp take the dot product of 1, 2, 3, 4 and 5, 6, 7, 8. It "
             "should come to %d.",
             right);
    draw_state(&r, false);
    for (const kb_sim_access *a = t.accesses; a < t.accesses + t.count; a++)
        if (a->is_write)
            replay_write(&r, a->thread, line_from_end(&source, a->line));
        else if (a->thread == 0)
            replay_read(&r, a, line_from_end(&source, a->line));

    trace_require(kb_buffer_read(total, &simulated, sizeof simulated));
    if (simulated != r.total || t.status != KB_KERNEL_FAULT)
        figure_fail("the replayed race differs from the simulator's");
    svg_step(0,
             "The total is %d, not %d. One addition has survived, and the simulator reports a "
             "race.",
             r.total, right);
    draw_state(&r, false);
    svg_text(320, TOTAL_TOP + 17, STYLE(.fill = RED, .bold = true, .size = 15), "not %d", right);
    svg_end();
    kb_text_free(&source);
    free(t.accesses);
}
