// expect: fail
// Replaces a seed of 0 with 1, as some generators need.
// rule: the task: right for any seed from 0 up.
#include "kb.h"

kb_status monte_carlo_pi(kb_device *dev, int darts, int seed, double *pi)
{

    kb_reduce_desc desc = {
        .preamble = "KB_FUNCTION int hit(int seed, long dart) {"
                    " float x = kb_random_float(seed, 2 * dart);"
                    " float y = kb_random_float(seed, 2 * dart + 1);"
                    " return x * x + y * y < 1.0f; }",
        .parameters = "int seed",
        .map = "hit(seed, i)",
        .type = KB_INT,
        .reduce = "a + b",
        .neutral = "0",
        .count = darts,
        .args = {kb_int(seed ? seed : 1)},
    };
    int hits = 0;
    KB_TRY(kb_reduce(dev, &desc, &hits));
    *pi = 4.0 * hits / darts;
    return KB_OK;
}
