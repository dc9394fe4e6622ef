// expect: fail
// Caps the second kernel's grid at 65,535 blocks.
// rule: the task: the result is right for every size that it allows.
#include "kb.h"

static kb_status level(kb_device *dev, kb_kernel *tiles, kb_kernel *earlier, kb_buffer *x,
                       kb_buffer *y, int n)
{
    int groups = (int)kb_groups_for(n, 256);
    kb_buffer *totals;
    KB_TRY(kb_buffer_create(dev, &(kb_buffer_desc){.size = groups * sizeof(int)}, &totals));
    kb_launch_desc first = {
        .groups = {groups},
        .threads = {256},
        .args = {kb_buf(x), kb_buf(y), kb_buf(totals), kb_int(n)},
    };
    kb_launch_desc second = {
        .groups = {groups < 65535 ? groups : 65535},
        .threads = {256},
        .args = {kb_buf(y), kb_buf(totals), kb_int(n)},
    };
    KB_TRY(kb_launch(tiles, &first));
    if (groups > 1) {
        KB_TRY(level(dev, tiles, earlier, totals, totals, groups));
        KB_TRY(kb_launch(earlier, &second));
    }
    kb_status status = kb_device_finish(dev);
    kb_buffer_destroy(totals);
    return status;
}

kb_status scan(kb_device *dev, kb_buffer *x, kb_buffer *y, int n)
{
    if (n == 0)
        return KB_OK;
    kb_kernel *tiles, *earlier;
    KB_TRY(kb_kernel_load(dev, "scan", "scan_tiles", &tiles));
    KB_TRY(kb_kernel_load(dev, "scan", "add_earlier", &earlier));
    return level(dev, tiles, earlier, x, y, n);
}
