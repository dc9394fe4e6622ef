// expect: pass
// Leaves the last row's padding at home.
#include "kb.h"

kb_status square_explicit(kb_device *dev, kb_kernel *kernel, float *x, int rows, int cols,
                          int pitch)
{

    size_t size = ((size_t)(rows - 1) * pitch + cols) * sizeof(float);
    kb_buffer *buffer;
    KB_TRY(kb_buffer_create(dev, &(kb_buffer_desc){.size = size}, &buffer));
    size_t down = kb_groups_for(rows, 8);
    kb_launch_desc launch = {
        .groups = {kb_groups_for(cols, 32), down < 65535 ? down : 65535},
        .threads = {32, 8},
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
