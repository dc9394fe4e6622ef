// expect: fail
// The third dimension is allowed to limit a flat square.
// rule: the task: square_side is the largest s for which s x s threads are allowed.
#include "kb.h"

typedef struct {
    size_t buffer_floats; /* the most floats that fit in one buffer */
    size_t group_warps;   /* warps in the largest group; a partly filled one counts */
    size_t square_side;   /* the largest s for which a group of s x s threads is allowed */
    size_t tile_side;     /* the largest t for which t x t floats fit in local memory */
} limits;

limits device_limits(kb_device *dev)
{
    const kb_device_info *info = kb_device_describe(dev);
    size_t side = 0, tile = 0;
    while ((side + 1) * (side + 1) <= info->max_group_threads && side < info->max_threads[0] &&
           side < info->max_threads[1] && side < info->max_threads[2])
        side++;
    for (size_t left = info->local_memory / sizeof(float), odd = 1; left >= odd; odd += 2) {
        left -= odd;
        tile++;
    }
    return (limits){info->max_buffer_size / sizeof(float),
                    kb_groups_for(info->max_group_threads, info->warp_size), side, tile};
}
