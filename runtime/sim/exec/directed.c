/* Arithmetic that rounds towards zero, up or down, on the host's own floating-point unit. */
#include <fenv.h>
#include <math.h>

#include "sim/exec/machine.h"
#include "sim/ir/rounding.h"

/* Volatile, so that the compiler keeps the arithmetic between the changes of direction. */
// NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type
#define DEFINE_OPERATE(name, type, fused, root)                                                    \
    static void name(int64_t operation, type x, type y, type z, volatile type *out)                \
    {                                                                                              \
        volatile type a = x, b = y, c = z;                                                         \
        *out = operation == KB_DIRECTED_ADD        ? a + b                                         \
               : operation == KB_DIRECTED_MULTIPLY ? a * b                                         \
               : operation == KB_DIRECTED_FMA      ? fused(a, b, c)                                \
               : operation == KB_DIRECTED_DIVIDE   ? a / b                                         \
               : operation == KB_DIRECTED_SQRT     ? root(a)                                       \
                                                   : (float)a;                                         \
    }
// NOLINTEND(bugprone-macro-parentheses)
DEFINE_OPERATE(operate32, float, fmaf, sqrtf)
DEFINE_OPERATE(operate64, double, fma, sqrt)

void sim_compute_directed(sim_warp *warp, const sim_instruction *in, uint32_t mask, sim_lanes *out)
{
    const sim_lanes *a = sim_register(warp, in->a), *b = sim_register(warp, in->b),
                    *c = sim_register(warp, in->c);
    int before = fegetround();
    fesetround(in->mode == KB_ROUND_UP        ? FE_UPWARD
               : in->mode == KB_ROUND_DOWN    ? FE_DOWNWARD
               : in->mode == KB_ROUND_TO_ZERO ? FE_TOWARDZERO
                                              : FE_TONEAREST);
    SIM_EACH_LANE (l, mask)
        if (in->bits == 32)
            operate32(in->imm, a->f32[l], b->f32[l], c->f32[l], &out->f32[l]);
        else
            operate64(in->imm, a->f64[l], b->f64[l], c->f64[l], &out->f64[l]);
    fesetround(before);
}
