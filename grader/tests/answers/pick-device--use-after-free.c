// expect: fail
// Returns through a pointer into the list after freeing it.
// rule: C11 7.22.3.3: freed memory must not be used.
#include <stdlib.h>

#include "kb.h"

static bool is_better(const kb_device_info *a, const kb_device_info *b)
{
    bool a_gpu = a->type == KB_DEVICE_GPU, b_gpu = b->type == KB_DEVICE_GPU;
    if (a_gpu != b_gpu)
        return a_gpu;
    return (uint64_t)a->compute_units * a->clock_mhz > (uint64_t)b->compute_units * b->clock_mhz;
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
    const kb_device_info *chosen = best < 0 ? NULL : &all[best];
    free(all);
    return chosen && chosen->max_buffer_size >= buffer_bytes ? best : -1;
}
