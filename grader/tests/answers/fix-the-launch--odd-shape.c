// expect: pass
// Uses groups of 37 x 5.
#include "kb.h"

kb_status paint_image(kb_kernel *kernel, kb_buffer *image, int width, int height)
{

    kb_launch_desc launch = {
        .groups = {(width - 1) / 37 + 1, (height - 1) / 5 + 1},
        .threads = {37, 5},
        .args = {kb_buf(image), kb_int(width), kb_int(height)},
    };
    return kb_launch(kernel, &launch);
}
