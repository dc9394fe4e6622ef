/* The lengths of the longer sequences below were read from NVIDIA's machine code for sm_90. */
#include "sim/cost/price.h"

#include "sim/frontend/lang/math_functions.h"

static cost_price plain(float slots)
{
    return (cost_price){.slots = slots};
}

static cost_price logic(float slots)
{
    return (cost_price){.slots = slots, .integer = slots};
}

static cost_price price_division(const sim_instruction *in, const sim_constant *b)
{
    float scale = in->bits == 64 ? 2 : 1;
    bool is_remainder = in->op == SIM_UREM || in->op == SIM_SREM;
    if (b)
        return (cost_price){.slots = (3 + is_remainder) * scale, .integer = 2 * scale};
    bool is_signed = in->op == SIM_SDIV || in->op == SIM_SREM;
    return (cost_price){.slots = (is_signed ? 23 : 17) + (in->bits == 64 ? 5 : 0),
                        .integer = is_signed ? 11 : 6,
                        .special = 3};
}

static cost_price price_math(const sim_instruction *in)
{
    typedef struct {
        float slots, special, doubles; /* the last are added in double precision */
    } length;
    static const length lengths[KB_MATH_COUNT] = {
        [KB_MATH_SQRT] = {9, 1, 8},
        [KB_MATH_FLOOR] = {1, 1, 0},
        [KB_MATH_CEIL] = {1, 1, 0},
        [KB_MATH_TRUNC] = {1, 1, 0},
        [KB_MATH_RINT] = {1, 1, 0},
        [KB_MATH_ROUND] = {3, 1, 1},
        [KB_MATH_FMOD] = {30, 2, 20},
        [KB_MATH_COPYSIGN] = {1},
        [KB_MATH_EXP] = {8, 1, 15},
        [KB_MATH_EXP2] = {4, 1, 15},
        [KB_MATH_LOG] = {23, 0, 28},
        [KB_MATH_LOG2] = {24, 0, 30},
        [KB_MATH_LOG10] = {24, 0, 30},
        [KB_MATH_POW] = {60, 3, 90},
        [KB_MATH_SIN] = {26, 1, 16},
        [KB_MATH_COS] = {27, 1, 16},
        [KB_MATH_TANH] = {14, 2, 30},
        [KB_MATH_RSQRT] = {4, 1, 6},
        [KB_MATH_TO_HALF] = {1},
        [KB_MATH_FROM_HALF] = {1},
        [KB_MATH_FAST_RECIPROCAL] = {3, 1},
        [KB_MATH_FAST_SQRT] = {3, 1},
        [KB_MATH_FAST_EXP2] = {3, 1},
        [KB_MATH_FAST_LOG2] = {3, 1},
        [KB_MATH_FAST_SIN] = {2, 1},
        [KB_MATH_FAST_COS] = {2, 1},
    };
    length typical = {30, 1, 30}, of = lengths[in->imm].slots > 0 ? lengths[in->imm] : typical;
    float doubles = in->bits == 64 ? of.doubles : 0;
    return (cost_price){
        .slots = of.slots + doubles, .special = of.special, .doubles = doubles, .flops = 1};
}

static cost_price price_float(const sim_instruction *in, float flops)
{
    return (cost_price){.slots = 1, .doubles = in->bits == 64, .flops = flops};
}

static cost_price price_conversion(const sim_instruction *in)
{
    bool is_narrow_integer = in->op == SIM_TO_FLOAT && in->bits == 32 && in->mode <= 32;
    return is_narrow_integer ? logic(1) : (cost_price){.slots = 1, .special = 1};
}

/* `b` is the second operand if that is a constant, else NULL. */
static cost_price price_instruction(const sim_instruction *in, const sim_constant *b)
{
    float words = in->bits == 64 ? 2 : 1;
    switch (in->op) {
    case SIM_MOVE:
    case SIM_FNEG: /* these two are modifiers of an operand */
    case SIM_FABS:
    case SIM_UNSET:
    case SIM_READ:
    case SIM_FORGET:
    case SIM_COPY: /* these two are paid for access by access */
    case SIM_SET:
        return plain(0);
    case SIM_ADD:
    case SIM_SUB:
        return (cost_price){.slots = words, .integer = words / 2};
    case SIM_MUL:
        return plain(words);
    case SIM_AND:
    case SIM_OR:
    case SIM_XOR:
        return logic(words);
    case SIM_SHL:
        return (cost_price){.slots = words, .integer = words / 2};
    case SIM_LSHR:
    case SIM_ASHR:
    case SIM_ICMP:
    case SIM_SELECT:
    case SIM_FMIN:
    case SIM_FMAX:
    case SIM_FCMP:
        return logic(words);
    case SIM_UDIV:
    case SIM_SDIV:
    case SIM_UREM:
    case SIM_SREM:
        return price_division(in, b);
    case SIM_POPCOUNT:
    case SIM_CLZ:
    case SIM_REVERSE:
        return (cost_price){.slots = words, .special = words};
    case SIM_FADD:
    case SIM_FSUB:
    case SIM_FMUL:
        return price_float(in, 1);
    case SIM_FMA:
        return price_float(in, 2);
    case SIM_FDIV:
        return (cost_price){
            .slots = 12 + 8 * (words - 1), .special = 1, .doubles = 8 * (words - 1), .flops = 1};
    case SIM_MATH:
        return price_math(in);
    case SIM_RESIZE:
        return logic(in->mode == 1);
    case SIM_TO_FLOAT:
    case SIM_TO_INT:
    case SIM_FRESIZE:
        return price_conversion(in);
    case SIM_ID: /* the launch's sizes are constants that any instruction can read */
        return plain(in->mode != KB_ID_THREADS && in->mode != KB_ID_GROUPS);
    default:
        return plain(1);
    }
}

/* A 64-bit value is two registers, so picking one of them costs nothing. */
static bool only_moves_halves(const sim_instruction *in, const sim_constant *b)
{
    if (in->bits != 64 || !b)
        return false;
    bool is_shift = in->op == SIM_SHL || in->op == SIM_LSHR || in->op == SIM_ASHR;
    return is_shift ? b->value == 32 : in->op == SIM_AND && b->value == UINT32_MAX;
}

static float latency_of(const sim_instruction *in, const cost_price *price, const cost_gpu *gpu)
{
    if (in->op == SIM_WARP && in->mode != KB_WARP_SYNC && in->mode != KB_WARP_BALLOT)
        return gpu->shuffle_latency;
    if (in->op == SIM_ID)
        return price->slots * gpu->special_latency;
    /* A long sequence has some parallelism of its own. */
    float ordinary = price->slots - price->special - price->doubles;
    if (ordinary > 1)
        ordinary = 1 + (ordinary - 1) * 0.6F;
    return ordinary * gpu->alu_latency + price->special * gpu->special_latency +
           price->doubles * gpu->double_latency;
}

cost_price cost_list_price(const sim_instruction *in, const cost_flow *flow, const cost_gpu *gpu)
{
    const sim_constant *b = flow->constant_b;
    /* A comparison can take in another condition as it goes. */
    bool joins_truths = flow->result.is_truth && in->op != SIM_ICMP && in->op != SIM_FCMP;
    bool is_free = (in->flags & SIM_FREE) || joins_truths || only_moves_halves(in, b);
    cost_price price = is_free ? plain(0) : price_instruction(in, b);
    price.latency = latency_of(in, &price, gpu);
    price.unrolled = cost_edge_count(in) > 0 && !is_free;
    price.adds_one = in->op == SIM_ATOMIC && in->mode == KB_ATOMIC_ADD && b && b->value == 1;
    return price;
}
