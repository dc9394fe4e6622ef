// expect: fail
// Posts the sum and its flag as two words, with no fence between them.
// rule: CUDA programming guide, Memory Fence Functions: unordered accesses are undefined.
#include "kb.h"

enum { GROUP = 256 };

kb_status scan_open(kb_device *dev, kb_buffer *x, kb_buffer *y, int n)
{
    kb_kernel *kernel;
    KB_TRY(kb_kernel_load(dev, "scan-open", "scan_open", &kernel));

    size_t groups = kb_groups_for(n, GROUP);
    kb_buffer *state;
    KB_TRY(kb_buffer_create(dev, &(kb_buffer_desc){.size = (groups + 1) * 8}, &state));
    KB_TRY(kb_buffer_zero(state));
    kb_launch_desc launch = {
        .groups = {groups},
        .threads = {GROUP},
        .args = {kb_buf(x), kb_buf(y), kb_buf(state), kb_int(n)},
    };
    kb_status status = kb_launch(kernel, &launch);
    if (status == KB_OK)
        status = kb_device_finish(dev);
    kb_buffer_destroy(state);
    return status;
}
