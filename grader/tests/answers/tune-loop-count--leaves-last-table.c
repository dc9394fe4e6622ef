// expect: fail
// Leaves the last candidate's table, which may be a wrong one.
// rule: the task: the right table is left in table.
#include <stdio.h>
#include <stdlib.h>

#include "kb.h"

static kb_status attempt(kb_device *dev, kb_buffer *table, int n, int count, double *us)
{
    kb_tile_plan plan;
    kb_program_desc desc = {.path = "tune-loop-count", .keep = true};
    KB_TRY(kb_tile_with_tail(n, kb_groups_for(n, count), &plan));
    KB_TRY(kb_tile_define(&plan, NULL, &desc));
    kb_program *program;
    kb_kernel *kernel;
    KB_TRY(kb_program_build(dev, &desc, &program));
    KB_TRY(kb_program_kernel(program, "fill_table", &kernel));
    KB_TRY(kb_buffer_zero(table));
    kb_event *event;
    kb_launch_desc launch = {
        .groups = {plan.loops},
        .threads = {32},
        .args = {kb_buf(table)},
        .event = &event,
    };
    KB_TRY(kb_launch(kernel, &launch));
    kb_status status = kb_event_microseconds(event, us);
    kb_event_destroy(event);
    return status;
}

static bool is_right(kb_buffer *table, int n)
{
    int *got = malloc(n * sizeof *got);
    bool right = got && kb_buffer_read(table, got, n * sizeof *got) == KB_OK;
    for (int i = 0; right && i < n; i++)
        right = got[i] == 3 * i + 1;
    free(got);
    return right;
}

kb_status tune_loop_count(kb_device *dev, kb_buffer *table, int n, int *best)
{
    static const int counts[] = {16, 32, 8, 64, 1, 128};
    double least = 1e30, us;
    *best = 0;
    for (int c = 0; c < 6; c++) {
        KB_TRY(attempt(dev, table, n, counts[c], &us));
        if (is_right(table, n) && us < least) {
            least = us;
            *best = counts[c];
        }
    }
    return *best ? KB_OK : KB_INVALID;
}
