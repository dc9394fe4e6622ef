// expect: fail
// Takes the length from x's buffer, which may hold more than n.
// rule: the task: the dot product is of the first n floats.
#include "kb.h"

enum { GROUP = 256 };

kb_status dot(kb_device *dev, kb_buffer *x, kb_buffer *y, kb_buffer *result, int n)
{
    kb_kernel *dot_partials, *sum_partials;
    KB_TRY(kb_kernel_load(dev, "dot", "dot_partials", &dot_partials));
    KB_TRY(kb_kernel_load(dev, "dot", "sum_partials", &sum_partials));

    if (n > 0)
        n = (int)(kb_buffer_size(x) / sizeof(float));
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
    kb_buffer_destroy(partial);
    return status;
}
