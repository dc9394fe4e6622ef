// expect: fail
// Builds the kernel again for every batch.
// rule: the task: the kernel is built once for each shape that is used.
#include <stdio.h>

#include "kb.h"

enum { GROUP = 64 };

typedef struct {
    kb_buffer *a, *b, *c;
    int n, k;
} product;

/* The kernel lives as long as the device. */
static kb_status build(kb_device *dev, size_t rows, kb_kernel **kernel)
{
    char define[32];
    snprintf(define, sizeof define, "ROWS=%zu", rows);
    kb_program_desc desc = {.path = "matmul-batched-rows", .defines = {define}};
    kb_program *program;
    KB_TRY(kb_program_build(dev, &desc, &program));
    return kb_program_kernel(program, "multiply_rows", kernel);
}

static kb_status launch(kb_kernel *kernel, const product *p, size_t first)
{
    kb_launch_desc desc = {
        .groups = {kb_groups_for(p->n, GROUP)},
        .threads = {GROUP},
        .args = {kb_buf(p->a), kb_buf(p->b), kb_buf(p->c), kb_int((int)first), kb_int(p->n),
                 kb_int(p->k)},
    };
    return kb_launch(kernel, &desc);
}

kb_status matmul_batched_rows(kb_device *dev, kb_buffer *a, kb_buffer *b, kb_buffer *c, int m,
                              int n, int k, int batch)
{
    product p = {a, b, c, n, k};
    kb_kernel *kernel = NULL;

    for (int first = 0; first < m; first += batch) {
        KB_TRY(build(dev, m - first < batch ? m - first : batch, &kernel));
        KB_TRY(launch(kernel, &p, first));
    }
    return KB_OK;
}
