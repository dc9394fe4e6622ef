// expect: pass
// Writes the sizes in hexadecimal and in brackets.
#include <stdio.h>

#include "kb.h"

enum { SIDE = 16 };

kb_status matmul_const(kb_device *dev, kb_buffer *a, kb_buffer *b, kb_buffer *c, int m, int n,
                       int k)
{

    char dm[24], dn[24], dk[24];
    snprintf(dm, sizeof dm, "M=(0x%x)", m);
    snprintf(dn, sizeof dn, "N=(0x%x)", n);
    snprintf(dk, sizeof dk, "K=(0x%x)", k);
    kb_program_desc desc = {.path = "matmul-const", .defines = {dm, dn, dk}};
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
