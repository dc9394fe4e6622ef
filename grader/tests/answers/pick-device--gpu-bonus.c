// expect: fail
// Gives GPUs a bonus of ten times, which a large CPU can beat.
// rule: the task: any GPU beats anything that is not a GPU.
#include <stdlib.h>

#include "kb.h"

static bool is_better(const kb_device_info *a, const kb_device_info *b)
{
    bool a_gpu = a->type == KB_DEVICE_GPU, b_gpu = b->type == KB_DEVICE_GPU;
    return (a_gpu ? 10.0 : 1.0) * a->compute_units * a->clock_mhz >
           (b_gpu ? 10.0 : 1.0) * b->compute_units * b->clock_mhz;
}

int pick_device(size_t buffer_bytes, bool needs_double)
{

    size_t count = kb_device_list(NULL, 0);
    kb_device_info *all = calloc(count + 1, sizeof *all);
    if (!all)
        return -1;
    kb_device_list(all, count);
    int best = -1;
    for (size_t i = 0; i < count; i++) {
        if (all[i].max_buffer_size < buffer_bytes || (needs_double && !all[i].has_double))
            continue;
        if (best < 0 || is_better(&all[i], &all[best]))
            best = (int)i;
    }
    free(all);
    return best;
}
