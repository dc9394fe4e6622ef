// expect: pass
// Grows its list until every device fits.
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

    size_t room = 0, count = 1;
    kb_device_info *all = NULL;
    while (count > room) {
        room = 2 * count;
        free(all);
        all = malloc(room * sizeof *all);
        if (!all)
            return -1;
        count = kb_device_list(all, room);
    }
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
