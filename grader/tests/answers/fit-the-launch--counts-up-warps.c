// expect: pass
// Grows the group a warp at a time.
#include "kb.h"

kb_status launch_to_fit(kb_device *dev, kb_kernel *kernel, kb_buffer *out, int n, int depth)
{
    const kb_device_info *info = kb_device_describe(dev);

    size_t threads = 0;
    for (size_t t = info->warp_size; t <= info->max_group_threads && t <= info->max_threads[0] &&
                                     t * depth * sizeof(int) <= info->local_memory;
         t += info->warp_size)
        threads = t;
    if (threads == 0)
        return KB_UNSUPPORTED;

    for (size_t first = 0; first < (size_t)n; first += info->max_groups[0] * threads) {
        size_t groups = kb_groups_for(n - first, threads);
        if (groups > info->max_groups[0])
            groups = info->max_groups[0];
        kb_launch_desc launch = {
            .groups = {groups},
            .threads = {threads},
            .args = {kb_buf(out), kb_int((int)first), kb_int(n), kb_int(depth),
                     kb_local(threads * depth * sizeof(int))},
        };
        KB_TRY(kb_launch(kernel, &launch));
    }
    return KB_OK;
}
