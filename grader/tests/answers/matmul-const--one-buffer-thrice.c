// expect: fail
// A helper returns one static array, so all three defines are the last.
// rule: the task: the result is right for every size that it allows.
#include <stdio.h>

#include "kb.h"

enum { SIDE = 16 };

static const char *define(char name, int value)
{
    static char text[24];
    snprintf(text, sizeof text, "%c=%d", name, value);
    return text;
}

kb_status matmul_const(kb_device *dev, kb_buffer *a, kb_buffer *b, kb_buffer *c, int m, int n,
                       int k)
{

    kb_program_desc desc = {.path = "matmul-const",
                            .defines = {define('M', m), define('N', n), define('K', k)}};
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
