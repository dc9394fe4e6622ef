/* Arithmetic that is done only for the active lanes: it can fault, or it calls the C library. */
#include <math.h>
#include <string.h>

#include "sim/exec/machine.h"
#include "sim/ir/math_functions.h"

/* Every lane is below 2^31 and no divisor is 0, so doubles are exact, signed or not. */
SIM_ALSO_FOR("avx2")
static bool divide_small_numbers(const sim_lanes *x, const sim_lanes *y, bool wants_quotient,
                                 sim_lanes *restrict out)
{
    uint32_t signs = 0;
    for (unsigned l = 0; l < SIM_LANES; l++)
        signs |= x->u32[l] | y->u32[l] | (y->u32[l] - 1);
    if (signs >> 31)
        return false;
    for (unsigned l = 0; l < SIM_LANES; l++) {
        int32_t quotient = (int32_t)((double)x->i32[l] / (double)y->i32[l]);
        out->i32[l] = wants_quotient ? quotient : x->i32[l] - quotient * y->i32[l];
    }
    return true;
}

static void divide(sim_warp *warp, const sim_instruction *in, uint32_t mask, sim_lanes *out)
{
    const sim_lanes *x = sim_register(warp, in->a), *y = sim_register(warp, in->b);
    bool is_wide = in->bits == 64, is_signed = in->op == SIM_SDIV || in->op == SIM_SREM;
    bool wants_quotient = in->op == SIM_UDIV || in->op == SIM_SDIV;
    uint32_t by_zero = 0;

    if (!is_wide && divide_small_numbers(x, y, wants_quotient, out))
        return;
    SIM_EACH_LANE (l, mask) {
        uint64_t a = is_wide ? x->u64[l] : is_signed ? (uint64_t)x->i32[l] : x->u32[l];
        uint64_t b = is_wide ? y->u64[l] : is_signed ? (uint64_t)y->i32[l] : y->u32[l];
        uint64_t quotient = 0;
        if (b == 0)
            by_zero |= 1U << l;
        else if ((a | b) <= UINT32_MAX)
            quotient = (uint32_t)a / (uint32_t)b;
        else if (!is_signed)
            quotient = a / b;
        else /* the most negative number over -1 would trap */
            quotient = b == UINT64_MAX ? 0 - a : (uint64_t)((int64_t)a / (int64_t)b);
        uint64_t result = wants_quotient ? quotient : a - quotient * b;
        if (is_wide)
            out->u64[l] = result;
        else
            out->u32[l] = (uint32_t)result;
    }
    if (by_zero && warp->launch->is_checked) {
        by_zero &= ~sim_use_value(warp, in, in->b, by_zero, KB_AS_DIVISOR);
        sim_raise_in_lanes(warp, KB_FINDING_DIVISION_BY_ZERO, in, by_zero);
    }
}

uint32_t sim_id_of(const sim_warp *warp, unsigned what, uint32_t dimension, unsigned lane)
{
    const kb_launch_plan *plan = warp->launch->plan;
    switch (what) {
    case KB_ID_THREAD:
        return dimension < 3 ? warp->thread_id[dimension][lane] : 0;
    case KB_ID_GROUP:
        return dimension < 3 ? warp->group->id[dimension] : 0;
    case KB_ID_THREADS:
        return dimension < 3 ? (uint32_t)plan->threads[dimension] : 1;
    case KB_ID_GROUPS:
        return dimension < 3 ? (uint32_t)plan->groups[dimension] : 1;
    case KB_ID_OFFSET:
        return dimension < 3 ? (uint32_t)plan->extras.global_offset[dimension] : 0;
    case KB_ID_OFFSET_THREAD:
        return dimension < 3 ? (uint32_t)plan->extras.global_offset[dimension] +
                                   warp->thread_id[dimension][lane]
                             : 0;
    case KB_ID_DIMENSIONS:
        return plan->dimensions;
    default:
        return lane;
    }
}

static void identify(const sim_warp *warp, const sim_instruction *in, uint32_t mask, sim_lanes *out)
{
    const uint32_t *dimensions = sim_register(warp, in->a)->u32;
    uint32_t differences = 0;
    for (unsigned l = 0; l < SIM_LANES; l++)
        differences |= dimensions[l] ^ dimensions[0];

    if (differences || in->mode == KB_ID_LANE) {
        SIM_EACH_LANE (l, mask)
            out->u32[l] = sim_id_of(warp, in->mode, dimensions[l], l);
    } else if (in->mode == KB_ID_THREAD && dimensions[0] < 3) {
        memcpy(out->u32, warp->thread_id[dimensions[0]], sizeof out->u32);
    } else if (in->mode == KB_ID_OFFSET_THREAD && dimensions[0] < 3) {
        const uint32_t *ids = warp->thread_id[dimensions[0]];
        uint32_t offset = sim_id_of(warp, KB_ID_OFFSET, dimensions[0], 0);
        for (unsigned l = 0; l < SIM_LANES; l++)
            out->u32[l] = ids[l] + offset;
    } else {
        uint32_t value =
            in->mode == KB_ID_ACTIVE_MASK ? mask : sim_id_of(warp, in->mode, dimensions[0], 0);
        for (unsigned l = 0; l < SIM_LANES; l++)
            out->u32[l] = value;
    }
}

/* A loop that waits for the clock is not endless, although its registers may repeat. */
static void read_clock(sim_warp *warp, sim_lanes *out)
{
    enum { CYCLES_PER_INSTRUCTION = 4, INSTRUCTIONS_PER_READING = 8 };
    warp->age += INSTRUCTIONS_PER_READING;
    warp->launch->private_changes++;
    for (unsigned l = 0; l < SIM_LANES; l++)
        out->u64[l] = warp->age * CYCLES_PER_INSTRUCTION;
}

double kb_sim_math(int64_t function, double a, double b)
{
    switch (function) {
#define CASE(name, value)                                                                          \
    case KB_MATH_##name:                                                                           \
        return (value);
        KB_MATH_FUNCTIONS(CASE)
#undef CASE
    default:
        return NAN;
    }
}

static double real(const sim_lanes *from, unsigned bits, unsigned lane)
{
    return bits == 32 ? from->f32[lane] : from->f64[lane];
}

static double real_result(const sim_instruction *in, const sim_lanes *x, const sim_lanes *y,
                          unsigned l)
{
    if (in->op == SIM_FRESIZE)
        return real(x, in->mode, l);
    double a = real(x, in->bits, l), b = real(y, in->bits, l);
    if (in->op == SIM_MATH)
        return kb_sim_math(in->imm, a, b);
    /* Unlike the C library's, a GPU's minimum ignores every kind of NaN. */
    return isnan(b) || (in->op == SIM_FMIN ? a < b : a > b) ? a : b;
}

/* Straight from the integer, since going by way of a double could round twice. */
static void to_float(const sim_instruction *in, const sim_lanes *x, unsigned l, sim_lanes *out)
{
    bool is_unsigned_64 = in->mode == 64 && !(in->flags & SIM_SIGNED);
    int64_t value = in->mode == 64           ? x->i64[l]
                    : in->flags & SIM_SIGNED ? (int64_t)x->i32[l]
                                             : x->u32[l];
    if (in->bits == 32)
        out->f32[l] = is_unsigned_64 ? (float)x->u64[l] : (float)value;
    else
        out->f64[l] = is_unsigned_64 ? (double)x->u64[l] : (double)value;
}

static uint64_t to_integer(const sim_instruction *in, double value)
{
    bool is_signed = in->flags & SIM_SIGNED;
    uint64_t highest = UINT64_MAX >> (64 - in->imm + is_signed);
    double end = (double)((highest >> 1) + 1) * 2;
    if (isnan(value) || (!is_signed && value < 0))
        return 0;
    if (value >= end)
        return highest;
    if (value <= -end)
        return ~highest;
    return is_signed ? (uint64_t)(int64_t)value : (uint64_t)value;
}

static uint64_t reverse_bits(uint64_t value, unsigned bits)
{
    uint64_t reversed = 0;
    for (unsigned i = 0; i < bits; i++)
        reversed = reversed << 1 | (value >> i & 1);
    return reversed;
}

static uint64_t integer_result(const sim_instruction *in, const sim_lanes *x, unsigned l)
{
    if (in->op == SIM_TO_INT)
        return to_integer(in, real(x, in->mode, l));
    if (in->op == SIM_UNSET)
        return ((uint64_t)KB_POISON << 32 | KB_POISON) & (UINT64_MAX >> (64 - in->mode));
    uint64_t value = in->bits == 64 ? x->u64[l] : x->u32[l];
    if (in->op == SIM_POPCOUNT)
        return (uint64_t)__builtin_popcountll(value);
    if (in->op == SIM_CLZ)
        return value ? (uint64_t)__builtin_clzll(value) - (64U - in->bits) : in->bits;
    return reverse_bits(value, in->bits);
}

void sim_compute_by_lane(sim_warp *warp, const sim_instruction *in, uint32_t mask, sim_lanes *out)
{
    const sim_lanes *x = sim_register(warp, in->a), *y = sim_register(warp, in->b);
    switch (in->op) {
    case SIM_UDIV:
    case SIM_SDIV:
    case SIM_UREM:
    case SIM_SREM:
        divide(warp, in, mask, out);
        break;
    case SIM_ID:
        identify(warp, in, mask, out);
        break;
    case SIM_CLOCK:
        read_clock(warp, out);
        break;
    case SIM_DIRECTED:
        sim_compute_directed(warp, in, mask, out);
        break;
    case SIM_TO_FLOAT:
        SIM_EACH_LANE (l, mask)
            to_float(in, x, l, out);
        break;
    case SIM_FMIN:
    case SIM_FMAX:
    case SIM_MATH:
    case SIM_FRESIZE:
        SIM_EACH_LANE (l, mask)
            if (in->bits == 32)
                out->f32[l] = (float)real_result(in, x, y, l);
            else
                out->f64[l] = real_result(in, x, y, l);
        break;
    default:
        SIM_EACH_LANE (l, mask)
            if (in->bits == 64)
                out->u64[l] = integer_result(in, x, l);
            else
                out->u32[l] = (uint32_t)integer_result(in, x, l);
    }
}
