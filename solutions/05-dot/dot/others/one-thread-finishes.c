/* A group for every 256 elements, and then one thread that adds up their sums. */
#include "kb.h"

enum { GROUP = 256 };

kb_status dot(kb_device *dev, kb_buffer *x, kb_buffer *y, kb_buffer *result, int n)
{
    kb_kernel *by_group, *finish;
    KB_TRY(kb_kernel_load(dev, "dot", "by_group", &by_group));
    KB_TRY(kb_kernel_load(dev, "dot", "finish", &finish));
    int groups = n / GROUP + 1;
    kb_buffer *partial;
    KB_TRY(kb_buffer_create(dev, &(kb_buffer_desc){.size = groups * sizeof(float)}, &partial));
    kb_launch_desc first = {
        .groups = {groups},
        .threads = {GROUP},
        .args = {kb_buf(x), kb_buf(y), kb_buf(partial), kb_int(n)},
    };
    kb_launch_desc second = {
        .groups = {1},
        .threads = {1},
        .args = {kb_buf(partial), kb_buf(result), kb_int(groups)},
    };
    kb_status status = kb_launch(by_group, &first);
    if (status == KB_OK)
        status = kb_launch(finish, &second);
    kb_buffer_destroy(partial);
    return status;
}
