// expect: fail
// Multiplies the hits by 4 in an int, which overflows for 700 million darts.
// rule: C99 6.5/5: signed overflow is undefined.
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
        .args = {kb_int(seed)},
    };
    int hits = 0;
    KB_TRY(kb_reduce(dev, &desc, &hits));
    *pi = (double)(4 * hits) / darts;
    return KB_OK;
}
