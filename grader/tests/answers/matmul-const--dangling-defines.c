// expect: fail
// The defines point into arrays whose block has ended.
// rule: C11 6.2.4: an object must not be used after its lifetime.
#include <stdio.h>

#include "kb.h"

enum { SIDE = 16 };

kb_status matmul_const(kb_device *dev, kb_buffer *a, kb_buffer *b, kb_buffer *c, int m, int n,
                       int k)
{

    kb_program_desc desc = {.path = "matmul-const"};
    int sizes[] = {m, n, k};
    for (int i = 0; i < 3; i++) {
        char text[3][24];
        snprintf(text[i], sizeof text[i], "%c=%d", "MNK"[i], sizes[i]);
        desc.defines[i] = text[i];
    }
    kb_program *program;
    KB_TRY(kb_program_build(dev, &desc, &program));

    kb_launch_desc launch = {
        .groups = {kb_groups_for(n, SIDE), kb_groups_for(m, SIDE)},
        .threads = {SIDE, SIDE},
        .args = {kb_buf(a), kb_buf(b), kb_buf(c)},
    };
    kb_kernel *kernel;
    kb_status status = kb_program_kernel(program, "matmul_const", &kernel);
    if (status == KB_OK)
        status = kb_launch(kernel, &launch);
    if (status == KB_OK)
        status = kb_device_finish(dev);
    kb_program_destroy(program);
    return status;
}
