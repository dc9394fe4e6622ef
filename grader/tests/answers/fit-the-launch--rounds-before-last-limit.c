// expect: fail
// The limit along x is applied after the rounding to warps.
// rule: the task: the group is a whole number of warps.
#include "kb.h"

kb_status launch_to_fit(kb_device *dev, kb_kernel *kernel, kb_buffer *out, int n, int depth)
{
    const kb_device_info *info = kb_device_describe(dev);
    size_t each = depth * sizeof(int), threads = info->local_memory / each;
    if (threads > info->max_group_threads)
        threads = info->max_group_threads;
    threads -= threads % info->warp_size;
    if (threads > info->max_threads[0])
        threads = info->max_threads[0];
    if (!threads)
        return KB_UNSUPPORTED;
    size_t all = kb_groups_for(n, threads);
    for (size_t done = 0; done < all;) {
        size_t groups = all - done;
        if (groups > info->max_groups[0])
            groups = info->max_groups[0];
        kb_launch_desc launch = {
            .groups = {groups},
            .threads = {threads},
            .args = {kb_buf(out), kb_int(done * threads), kb_int(n), kb_int(depth),
                     kb_local(threads * each)},
        };
        KB_TRY(kb_launch(kernel, &launch));
        done += groups;
    }
    return KB_OK;
}
