// expect: fail
// Passes the seed as a float, which changes seeds past 2^24.
// rule: the task: right for any seed from 0 up.
#include "kb.h"

kb_status monte_carlo_pi(kb_device *dev, int darts, int seed, double *pi)
{

    kb_reduce_desc desc = {
        .preamble = "KB_FUNCTION int hit(int seed, long dart) {"
                    " float x = kb_random_float(seed, 2 * dart);"
                    " float y = kb_random_float(seed, 2 * dart + 1);"
                    " return x * x + y * y < 1.0f; }",
        .parameters = "float seed",
        .map = "hit((int)seed, i)",
        .type = KB_INT,
        .reduce = "a + b",
        .neutral = "0",
        .count = darts,
        .args = {kb_float(seed)},
    };
    int hits = 0;
    KB_TRY(kb_reduce(dev, &desc, &hits));
    *pi = 4.0 * hits / darts;
    return KB_OK;
}
