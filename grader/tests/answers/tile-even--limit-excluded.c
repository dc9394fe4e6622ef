// expect: fail
// The upward search stops one short of the limit.
// rule: the task: the tile is the largest that divides n and has at most 1,024 elements.
#include "kb.h"

enum { MAX_TILE = 1024, GROUP = 128 };

kb_status tile_even(kb_device *dev, kb_buffer *x, kb_buffer *y, int n)
{
    int tile = 1;
    for (int t = 2; t < MAX_TILE; t++)
        if (n % t == 0)
            tile = t;

    kb_tile_plan plan;
    kb_program_desc desc = {.path = "tile-even", .keep = true};
    KB_TRY(kb_tile_even(n, tile, &plan));
    KB_TRY(kb_tile_define(&plan, NULL, &desc));

    kb_program *program;
    kb_kernel *kernel;
    KB_TRY(kb_program_build(dev, &desc, &program));
    KB_TRY(kb_program_kernel(program, "tile_even", &kernel));
    kb_launch_desc launch = {
        .groups = {plan.loops},
        .threads = {GROUP},
        .args = {kb_buf(x), kb_buf(y)},
    };
    return kb_launch(kernel, &launch);
}
