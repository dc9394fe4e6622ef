/* Arithmetic on all 32 lanes at once, in loops that the C compiler vectorises. Idle lanes are
 * computed too, since that is faster than skipping them. */
#ifndef KB_SIM_EXEC_ARITHMETIC_H
#define KB_SIM_EXEC_ARITHMETIC_H

#include <math.h>

#include "sim/exec/nans.h"

#define LANES(field, value)                                                                        \
    for (unsigned l = 0; l < SIM_LANES; l++)                                                       \
    out->field[l] = (value)

/* The same expression in a, b and c for both widths. */
#define BOTH(narrow, wide, type32, type64, value)                                                  \
    if (in->bits == 32) {                                                                          \
        const type32 *a = x->narrow, *b = y->narrow;                                               \
        (void)b;                                                                                   \
        LANES(narrow, value);                                                                      \
    } else {                                                                                       \
        const type64 *a = x->wide, *b = y->wide;                                                   \
        (void)b;                                                                                   \
        LANES(wide, value);                                                                        \
    }
#define INTEGERS(value) BOTH(u32, u64, uint32_t, uint64_t, value)
#define FLOATS(value) BOTH(f32, f64, float, double, value)

#define COMPARE(field)                                                                             \
    LANES(u32, ((x->field[l] < y->field[l]) & if_less) |                                           \
                   ((x->field[l] == y->field[l]) & if_equal) |                                     \
                   ((x->field[l] > y->field[l]) & if_greater))

SIM_INLINE void compare(sim_op op, const sim_instruction *in, const sim_lanes *x,
                        const sim_lanes *y, sim_lanes *restrict out)
{
    /* An unordered pair is none of the three, so such a test is the opposite of another. */
    uint32_t flip = op == SIM_FCMP && (in->mode & SIM_UNORDERED);
    unsigned relation = flip ? ~(unsigned)in->mode : in->mode;
    uint32_t if_less = !!(relation & SIM_LESS), if_equal = !!(relation & SIM_EQUAL),
             if_greater = !!(relation & SIM_GREATER);

    if (op == SIM_FCMP && in->bits == 32)
        COMPARE(f32) ^ flip;
    else if (op == SIM_FCMP)
        COMPARE(f64) ^ flip;
    else if (in->bits == 32 && (in->flags & SIM_SIGNED))
        COMPARE(i32);
    else if (in->bits == 32)
        COMPARE(u32);
    else if (in->flags & SIM_SIGNED)
        COMPARE(i64);
    else
        COMPARE(u64);
}

SIM_INLINE void resize(const sim_instruction *in, const sim_lanes *x, sim_lanes *restrict out)
{
    uint64_t kept = in->bits == 64 ? UINT64_MAX : ((uint64_t)1 << in->bits) - 1;
    uint64_t sign = in->flags & SIM_SIGNED ? (uint64_t)1 << (in->mode - 1) : 0;
    if (in->mode <= 32 && in->bits <= 32)
        LANES(u32, ((x->u32[l] ^ (uint32_t)sign) - (uint32_t)sign) & (uint32_t)kept);
    else if (in->mode <= 32)
        LANES(u64, ((x->u32[l] ^ sign) - sign) & kept);
    else if (in->bits <= 32)
        LANES(u32, (uint32_t)x->u64[l] & (uint32_t)kept);
    else
        LANES(u64, ((x->u64[l] ^ sign) - sign) & kept);
}

SIM_INLINE void add_index(const sim_instruction *in, const sim_lanes *x, const sim_lanes *y,
                          sim_lanes *restrict out)
{
    uint64_t scale = (uint64_t)in->imm;
    unsigned shift = (unsigned)__builtin_ctzll(scale | (uint64_t)1 << 63);
    if (scale == (uint64_t)1 << shift && in->mode == 32)
        LANES(u64, x->u64[l] + ((uint64_t)(int64_t)y->i32[l] << shift));
    else if (scale == (uint64_t)1 << shift)
        LANES(u64, x->u64[l] + (y->u64[l] << shift));
    else if (in->mode == 32)
        LANES(u64, x->u64[l] + (uint64_t)(int64_t)y->i32[l] * scale);
    else
        LANES(u64, x->u64[l] + y->u64[l] * scale);
}

SIM_INLINE void multiply_add(unsigned bits, const sim_lanes *x, const sim_lanes *y,
                             const sim_lanes *z, sim_lanes *restrict out)
{
    if (bits == 32)
        LANES(f32, fmaf(x->f32[l], y->f32[l], z->f32[l]));
    else
        LANES(f64, fma(x->f64[l], y->f64[l], z->f64[l]));
}

/* As on NVIDIA's GPUs, a shift by the width or more shifts everything out. */
SIM_INLINE void shift(sim_op op, const sim_instruction *in, const sim_lanes *x, const sim_lanes *y,
                      sim_lanes *restrict out)
{
    if (op == SIM_SHL) {
        INTEGERS(b[l] < 8 * sizeof *a ? a[l] << (b[l] & (8 * sizeof *a - 1)) : 0)
    } else if (op == SIM_LSHR) {
        INTEGERS(b[l] < 8 * sizeof *a ? a[l] >> (b[l] & (8 * sizeof *a - 1)) : 0)
    } else if (in->bits == 32) {
        LANES(i32, x->i32[l] >> KB_MIN(y->u32[l], 31));
    } else {
        LANES(i64, x->i64[l] >> KB_MIN(y->u64[l], 63));
    }
}

SIM_INLINE void sim_compute(sim_warp *warp, const sim_instruction *in, uint32_t mask,
                            const sim_lanes *x, const sim_lanes *y, const sim_lanes *z,
                            sim_lanes *restrict out)
{
    const sim_op op = in->op;
    switch (op) {
    case SIM_MOVE:
    case SIM_READ:
        INTEGERS(a[l]) break;
    case SIM_ADD:
        INTEGERS(a[l] + b[l]) break;
    case SIM_SUB:
        INTEGERS(a[l] - b[l]) break;
    case SIM_MUL:
        INTEGERS(a[l] * b[l]) break;
    case SIM_AND:
        INTEGERS(a[l] & b[l]) break;
    case SIM_OR:
        INTEGERS(a[l] | b[l]) break;
    case SIM_XOR:
        INTEGERS(a[l] ^ b[l]) break;
    case SIM_FADD:
        FLOATS(a[l] + b[l]) break;
    case SIM_FSUB:
        FLOATS(a[l] - b[l]) break;
    case SIM_FMUL:
        FLOATS(a[l] * b[l]) break;
    case SIM_FDIV:
        FLOATS(a[l] / b[l]) break;
    case SIM_FNEG:
        FLOATS(-a[l]) break;
    case SIM_FABS:
        INTEGERS(a[l] << 1 >> 1) break;
    case SIM_FMA:
        multiply_add(in->bits, x, y, z, out);
        break;
    case SIM_SHL:
    case SIM_LSHR:
    case SIM_ASHR:
        shift(op, in, x, y, out);
        break;
    case SIM_ICMP:
    case SIM_FCMP:
        compare(op, in, x, y, out);
        break;
    case SIM_SELECT:
        if (in->bits == 32)
            LANES(u32, z->u32[l] ^ ((y->u32[l] ^ z->u32[l]) & (0 - x->u32[l])));
        else
            LANES(u64, z->u64[l] ^ ((y->u64[l] ^ z->u64[l]) & (0 - (uint64_t)x->u32[l])));
        break;
    case SIM_RESIZE:
        resize(in, x, out);
        break;
    case SIM_INDEX:
        add_index(in, x, y, out);
        break;
    default:
        sim_compute_by_lane(warp, in, mask, out);
    }
}

/* The top bit is set if that lane of an instruction with SIM_NO_WRAP has overflowed. */
SIM_INLINE uint32_t sim_overflow_sign(sim_op op, bool is_wide, const sim_lanes *x,
                                      const sim_lanes *y, const sim_lanes *result, unsigned l)
{
    /* Exact enough: a product that wrapped is off by a multiple of 2^32. */
    if (op == SIM_MUL)
        return 0 - (uint32_t)(fabsf((float)x->i32[l] * (float)y->i32[l] - (float)result->i32[l]) >
                              1e9F);
    if (op != SIM_ADD && op != SIM_SUB)
        return 0 - (uint32_t)(is_wide ? y->u64[l] >= 64 : y->u32[l] >= 32);
    uint32_t flip = op == SIM_ADD ? UINT32_MAX : 0;
    return (x->u32[l] ^ y->u32[l] ^ flip) & (x->u32[l] ^ result->u32[l]);
}

SIM_INLINE void sim_merge(sim_lanes *restrict out, const sim_lanes *from, bool is_wide,
                          uint32_t mask)
{
    if (is_wide)
        LANES(u64, out->u64[l] ^ ((out->u64[l] ^ from->u64[l]) &
                                  (0 - (uint64_t) !!(mask & sim_lane_bit[l]))));
    else
        LANES(u32, out->u32[l] ^ ((out->u32[l] ^ from->u32[l]) &
                                  (0 - (uint32_t) !!(mask & sim_lane_bit[l]))));
}

SIM_INLINE void sim_copy_origins(sim_warp *warp, uint32_t to, uint32_t from, uint32_t lanes)
{
    uint32_t origins[SIM_LANES], *out = warp->origins[to];
    for (unsigned l = 0; l < SIM_LANES; l++)
        origins[l] = warp->origins[from][l];
    for (unsigned l = 0; l < SIM_LANES; l++)
        out[l] ^= (out[l] ^ origins[l]) & (0 - (uint32_t) !!(lanes & sim_lane_bit[l]));
}

#endif
