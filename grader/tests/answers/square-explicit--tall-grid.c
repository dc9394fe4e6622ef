// expect: fail
// Launches a group for each row along y, where only 65,535 are allowed.
// rule: the task: the result is right for every size that it allows.
#include "kb.h"

kb_status square_explicit(kb_device *dev, kb_kernel *kernel, float *x, int rows, int cols,
                          int pitch)
{

    size_t size = (size_t)rows * pitch * sizeof(float);
    kb_buffer *buffer;
    KB_TRY(kb_buffer_create(dev, &(kb_buffer_desc){.size = size}, &buffer));
    kb_launch_desc launch = {
        .groups = {kb_groups_for(cols, 64), rows},
        .threads = {64, 1},
        .args = {kb_buf(buffer), kb_int(rows), kb_int(cols), kb_int(pitch)},
    };
    kb_status status = kb_buffer_write(buffer, x, size);
    if (status == KB_OK)
        status = kb_launch(kernel, &launch);
    if (status == KB_OK)
        status = kb_buffer_read(buffer, x, size);
    kb_buffer_destroy(buffer);
    return status;
}
