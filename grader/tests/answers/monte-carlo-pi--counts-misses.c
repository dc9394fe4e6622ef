// expect: pass
// Counts the misses, in 64 bits.
#include "kb.h"

kb_status monte_carlo_pi(kb_device *dev, int darts, int seed, double *pi)
{

    kb_reduce_desc desc = {
        .preamble = "KB_FUNCTION int hit(int seed, long dart) {"
                    " float x = kb_random_float(seed, 2 * dart);"
                    " float y = kb_random_float(seed, 2 * dart + 1);"
                    " return x * x + y * y < 1.0f; }",
        .parameters = "int seed",
        .map = "!hit(seed, i)",
        .type = KB_LONG,
        .reduce = "a + b",
        .neutral = "0",
        .count = darts,
        .args = {kb_int(seed)},
    };
    int64_t misses = 0;
    KB_TRY(kb_reduce(dev, &desc, &misses));
    *pi = 4.0 * (double)(darts - misses) / darts;
    return KB_OK;
}
