/* The lengths of the longer sequences below were read from NVIDIA's machine code for sm_90. */
#include "sim/cost/price.h"

#include "sim/ir/math_functions.h"

static sim_price price_math(const sim_instruction *in)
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
        [KB_MATH_TO_BFLOAT16] = {1},
        [KB_MATH_ODD_SUM] = {1},
        [KB_MATH_FAST_RECIPROCAL] = {3, 1},
        [KB_MATH_FAST_SQRT] = {3, 1},
        [KB_MATH_FAST_EXP2] = {3, 1},
        [KB_MATH_FAST_LOG2] = {3, 1},
        [KB_MATH_FAST_SIN] = {2, 1},
        [KB_MATH_FAST_COS] = {2, 1},
    };
    length of = lengths[in->imm];
    if (of.slots == 0)
        return sim_opcodes[SIM_MATH].prices[in->bits == 64];
    float doubles = in->bits == 64 ? of.doubles : 0;
    return (sim_price){
        .slots = of.slots + doubles, .special = of.special, .doubles = doubles, .flops = 1};
}

/* The table's price, unless the operands allow better. `b` is the second if that is a constant. */
static sim_price price_instruction(const sim_instruction *in, const sim_constant *b)
{
    float words = in->bits == 64 ? 2 : 1;
    bool is_remainder = in->op == SIM_UREM || in->op == SIM_SREM;
    if (in->op == SIM_MATH)
        return price_math(in);
    if (in->op == SIM_DIRECTED && in->imm == KB_DIRECTED_FMA)
        return sim_opcodes[SIM_FMA].prices[in->bits == 64];
    if (in->op == SIM_DIRECTED && (in->imm == KB_DIRECTED_DIVIDE || in->imm == KB_DIRECTED_SQRT))
        return sim_opcodes[SIM_FDIV].prices[in->bits == 64];
    if (sim_is(in, SIM_DIVIDES) && b) /* it becomes a product and shifts */
        return (sim_price){.slots = (3 + is_remainder) * words, .integer = 2 * words};
    if ((in->op == SIM_RESIZE && in->mode == 1) ||
        (in->op == SIM_TO_FLOAT && in->bits == 32 && in->mode <= 32))
        return (sim_price){.slots = 1, .integer = 1};
    /* The launch's sizes are constants that any instruction can read. */
    if (in->op == SIM_ID && (in->mode == KB_ID_THREADS || in->mode == KB_ID_GROUPS))
        return (sim_price){0};
    return sim_opcodes[in->op].prices[in->bits == 64];
}

/* A 64-bit value is two registers, so picking one of them costs nothing. */
static bool only_moves_halves(const sim_instruction *in, const sim_constant *b)
{
    if (in->bits != 64 || !b)
        return false;
    bool is_shift = in->op == SIM_SHL || in->op == SIM_LSHR || in->op == SIM_ASHR;
    return is_shift ? b->value == 32 : in->op == SIM_AND && b->value == UINT32_MAX;
}

static float latency_of(const sim_instruction *in, const cost_price *price, const kb_gpu *gpu)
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

cost_price cost_list_price(const sim_instruction *in, const cost_flow *flow, const kb_gpu *gpu)
{
    const sim_constant *b = flow->constant_b;
    /* A comparison can take in another condition as it goes. */
    bool joins_truths = flow->result.is_truth && !sim_is(in, SIM_COMPARES);
    bool is_free = (in->flags & SIM_FREE) || joins_truths || only_moves_halves(in, b);
    sim_price of = is_free ? (sim_price){0} : price_instruction(in, b);
    cost_price price = {.slots = of.slots,
                        .integer = of.integer,
                        .special = of.special,
                        .doubles = of.doubles,
                        .flops = of.flops};
    price.latency = latency_of(in, &price, gpu);
    price.unrolled = sim_edge_count(in) > 0 && !is_free;
    price.adds_one = in->op == SIM_ATOMIC && in->mode == KB_ATOMIC_ADD && b && b->value == 1;
    return price;
}
