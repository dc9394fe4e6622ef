// expect: fail
// Uses groups of 256 x 1, though some devices allow only 64 along x.
// rule: the task: the device accepts the launch.
#include "kb.h"

kb_status paint_image(kb_kernel *kernel, kb_buffer *image, int width, int height)
{

    kb_launch_desc launch = {
        .groups = {kb_groups_for(width, 256), height},
        .threads = {256, 1},
        .args = {kb_buf(image), kb_int(width), kb_int(height)},
    };
    return kb_launch(kernel, &launch);
}
