// expect: fail
// The host launches once for each gridful, but the kernel already strides over everything.
// rule: the task: the result is right for every size that it allows.
#include "kb.h"

static kb_status add_two(const kb_device_info *info, kb_kernel *kernel, const kb_array *x)
{

    if (x->count == 0)
        return KB_OK;
    size_t groups = kb_groups_for(x->count, 256);
    if (groups > info->max_groups[0])
        groups = info->max_groups[0];
    kb_launch_desc launch = {
        .groups = {groups},
        .threads = {256},
        .args = {kb_buf(x->buffer), kb_long(x->count)},
    };
    for (size_t done = 0; done < x->count; done += info->max_groups[0] * 256)
        KB_TRY(kb_launch(kernel, &launch));
    return KB_OK;
}

/* The checker starts here, and dresses its buffer as an array. */
kb_status add_two_to_buffer(kb_kernel *kernel, kb_buffer *x, size_t n)
{
    kb_array array;
    KB_TRY(kb_array_view(x, KB_FLOAT, KB_SHAPE(n), &array));
    return add_two(kb_device_describe(kb_buffer_device(x)), kernel, &array);
}
