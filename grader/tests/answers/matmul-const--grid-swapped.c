// expect: fail
// Counts the groups across from m, and those down from n.
// rule: the task: the result is right for every size that it allows.
#include <stdio.h>

#include "kb.h"

enum { SIDE = 16 };

kb_status matmul_const(kb_device *dev, kb_buffer *a, kb_buffer *b, kb_buffer *c, int m, int n,
                       int k)
{

    char dm[24], dn[24], dk[24];
    snprintf(dm, sizeof dm, "M=%d", m);
    snprintf(dn, sizeof dn, "N=%d", n);
    snprintf(dk, sizeof dk, "K=%d", k);
    kb_program_desc desc = {.path = "matmul-const", .defines = {dm, dn, dk}};
    kb_program *program;
    KB_TRY(kb_program_build(dev, &desc, &program));

    kb_launch_desc launch = {
        .groups = {kb_groups_for(m, SIDE), kb_groups_for(n, SIDE)},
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
