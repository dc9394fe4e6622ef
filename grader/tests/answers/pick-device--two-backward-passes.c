// expect: pass
// Walks backwards with >=, first over the GPUs and then over the rest.
#include <stdlib.h>

#include "kb.h"

int pick_device(size_t buffer_bytes, bool needs_double)
{
    size_t count = kb_device_list(NULL, 0);
    kb_device_info *all = calloc(count + 1, sizeof *all);
    if (!all)
        return -1;
    kb_device_list(all, count);
    int best = -1;
    for (int gpu = 1; gpu >= 0 && best < 0; gpu--) {
        uint64_t top = 0;
        for (size_t i = count; i-- > 0;) {
            const kb_device_info *d = all + i;
            if ((d->type == KB_DEVICE_GPU) != gpu || d->max_buffer_size < buffer_bytes ||
                needs_double > d->has_double)
                continue;
            uint64_t speed = (uint64_t)d->compute_units * d->clock_mhz;
            if (speed >= top) {
                top = speed;
                best = (int)i;
            }
        }
    }
    free(all);
    return best;
}
