// expect: fail
// Adds a group instead of rounding up, so whole groups lie outside an even image.
// rule: the task: no group lies wholly outside the image.
#include "kb.h"

kb_status paint_image(kb_kernel *kernel, kb_buffer *image, int width, int height)
{

    kb_launch_desc launch = {
        .groups = {kb_groups_for(width, 16), height / 16 + 1},
        .threads = {16, 16},
        .args = {kb_buf(image), kb_int(width), kb_int(height)},
    };
    return kb_launch(kernel, &launch);
}
