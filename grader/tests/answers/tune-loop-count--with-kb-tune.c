// expect: pass
// Lets kb_tune do the search.
#include "kb.h"

static kb_status fit(void *context, const kb_tile_plan *plan, kb_launch_desc *launch)
{
    (void)context;
    launch->groups[0] = plan->loops;
    return KB_OK;
}

static bool is_right(void *context, const void *output)
{
    const int *table = output;
    for (int i = *(int *)context; i--;)
        if (table[i] - 1 != 3 * i)
            return false;
    return true;
}

kb_status tune_loop_count(kb_device *dev, kb_buffer *table, int n, int *best)
{
    kb_tuning tuning;
    KB_TRY(kb_tune(dev,
                   (&(kb_tune_desc){
                       .program = {.path = "tune-loop-count"},
                       .kernel = "fill_table",
                       .launch = {.threads = {32}, .args = {kb_buf(table)}},
                       .total = n,
                       .prepare = fit,
                       .output = table,
                       .check = is_right,
                       .context = &n,
                   }),
                   &tuning));
    *best = (int)tuning.count;
    return KB_OK;
}
