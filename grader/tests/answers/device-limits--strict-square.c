// expect: fail
// Misses the side whose square fits exactly, when it comes to local memory.
// rule: the task: all four answers are right on every device.
#include "kb.h"

typedef struct {
    size_t buffer_floats; /* the most floats that fit in one buffer */
    size_t group_warps;   /* warps in the largest group; a partly filled one counts */
    size_t square_side;   /* the largest s for which a group of s x s threads is allowed */
    size_t tile_side;     /* the largest t for which t x t floats fit in local memory */
} limits;

static size_t side_of(size_t area)
{
    size_t side = 0;
    while ((side + 1) * (side + 1) <= area)
        side++;
    return side;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

limits device_limits(kb_device *dev)
{
    const kb_device_info *info = kb_device_describe(dev);

    limits answer;
    answer.buffer_floats = info->max_buffer_size / sizeof(float);
    answer.group_warps = kb_groups_for(info->max_group_threads, info->warp_size);
    answer.square_side =
        least(side_of(info->max_group_threads), least(info->max_threads[0], info->max_threads[1]));
    answer.tile_side = side_of((info->local_memory - 1) / sizeof(float));
    return answer;
}
