// expect: fail
// Works out a thread's bytes in 32 bits, which wraps for a huge depth.
// rule: the task: for any depth, return KB_UNSUPPORTED if no warp fits.
#include "kb.h"

kb_status launch_to_fit(kb_device *dev, kb_kernel *kernel, kb_buffer *out, int n, int depth)
{
    const kb_device_info *info = kb_device_describe(dev);

    size_t threads = info->max_group_threads;
    if (threads > info->max_threads[0])
        threads = info->max_threads[0];
    size_t room = info->local_memory / ((unsigned)depth * 4u);
    if (threads > room)
        threads = room;
    threads -= threads % info->warp_size;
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
