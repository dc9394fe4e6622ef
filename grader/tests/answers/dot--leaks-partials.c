// expect: fail
// Never destroys the buffer of partial sums when there is only one.
// rule: the task: everything that is created is destroyed.
#include "kb.h"

enum { GROUP = 256 };

kb_status dot(kb_device *dev, kb_buffer *x, kb_buffer *y, kb_buffer *result, int n)
{
    kb_kernel *dot_partials, *sum_partials;
    KB_TRY(kb_kernel_load(dev, "dot", "dot_partials", &dot_partials));
    KB_TRY(kb_kernel_load(dev, "dot", "sum_partials", &sum_partials));

    int groups = n / GROUP + 1;
    if (groups > 512)
        groups = 512;
    kb_buffer *partial;
    KB_TRY(kb_buffer_create(dev, &(kb_buffer_desc){.size = groups * sizeof(float)}, &partial));
    kb_launch_desc first = {
        .groups = {groups},
        .threads = {GROUP},
        .args = {kb_buf(x), kb_buf(y), kb_buf(partial), kb_int(n)},
    };
    kb_launch_desc second = {
        .groups = {1},
        .threads = {GROUP},
        .args = {kb_buf(partial), kb_buf(result), kb_int(groups)},
    };
    kb_status status = kb_launch(dot_partials, &first);
    if (status == KB_OK)
        status = kb_launch(sum_partials, &second);
    if (status == KB_OK)
        status = kb_device_finish(dev);
    if (groups > 1)
        kb_buffer_destroy(partial);
    return status;
}
