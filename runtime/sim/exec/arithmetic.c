/* The hot loop: arithmetic on all 32 lanes at once, in loops that the C compiler vectorises. Idle
 * lanes are computed too, since that is faster than skipping them. */
#include <math.h>
#include <string.h>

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

static const uint32_t lane_bit[SIM_LANES] = {
#define FOUR(l) 1U << (l), 2U << (l), 4U << (l), 8U << (l)
    FOUR(0), FOUR(4), FOUR(8), FOUR(12), FOUR(16), FOUR(20), FOUR(24), FOUR(28)};

SIM_INLINE void compare(const sim_instruction *in, const sim_lanes *x, const sim_lanes *y,
                        sim_lanes *restrict out)
{
    /* An unordered pair is none of the three, so such a test is the opposite of another. */
    uint32_t flip = in->op == SIM_FCMP && (in->mode & SIM_UNORDERED);
    unsigned relation = flip ? ~(unsigned)in->mode : in->mode;
    uint32_t if_less = !!(relation & SIM_LESS), if_equal = !!(relation & SIM_EQUAL),
             if_greater = !!(relation & SIM_GREATER);

    if (in->op == SIM_FCMP && in->bits == 32)
        COMPARE(f32) ^ flip;
    else if (in->op == SIM_FCMP)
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

SIM_ALSO_FOR("fma")
static void multiply_add(unsigned bits, const sim_lanes *x, const sim_lanes *y, const sim_lanes *z,
                         sim_lanes *restrict out)
{
    if (bits == 32)
        LANES(f32, fmaf(x->f32[l], y->f32[l], z->f32[l]));
    else
        LANES(f64, fma(x->f64[l], y->f64[l], z->f64[l]));
}

/* As on NVIDIA's GPUs, a shift by the width or more shifts everything out. */
SIM_INLINE void shift(const sim_instruction *in, const sim_lanes *x, const sim_lanes *y,
                      sim_lanes *restrict out)
{
    if (in->op == SIM_SHL) {
        INTEGERS(b[l] < 8 * sizeof *a ? a[l] << (b[l] & (8 * sizeof *a - 1)) : 0)
    } else if (in->op == SIM_LSHR) {
        INTEGERS(b[l] < 8 * sizeof *a ? a[l] >> (b[l] & (8 * sizeof *a - 1)) : 0)
    } else if (in->bits == 32) {
        LANES(i32, x->i32[l] >> KB_MIN(y->u32[l], 31));
    } else {
        LANES(i64, x->i64[l] >> KB_MIN(y->u64[l], 63));
    }
}

SIM_INLINE void compute(sim_warp *warp, const sim_instruction *in, uint32_t mask,
                        sim_lanes *restrict out)
{
    const sim_lanes *x = sim_register(warp, in->a), *y = sim_register(warp, in->b),
                    *z = sim_register(warp, in->c);
    switch (in->op) {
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
        shift(in, x, y, out);
        break;
    case SIM_ICMP:
    case SIM_FCMP:
        compare(in, x, y, out);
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

SIM_INLINE uint32_t overflowed_lanes(const sim_warp *warp, const sim_instruction *in,
                                     const sim_lanes *result)
{
    const uint32_t *a = sim_register(warp, in->a)->u32, *b = sim_register(warp, in->b)->u32;
    uint32_t lanes = 0;
    if (in->op == SIM_MUL) {
        /* Exact enough: a product that wrapped is off by a multiple of 2^32. */
        for (unsigned l = 0; l < SIM_LANES; l++) {
            float product = (float)(int32_t)a[l] * (float)(int32_t)b[l];
            lanes |= lane_bit[l] & (0 - (uint32_t)(fabsf(product - (float)result->i32[l]) > 1e9F));
        }
        return lanes;
    }
    if (in->op != SIM_ADD && in->op != SIM_SUB) { /* a shift */
        for (unsigned l = 0; in->bits == 32 && l < SIM_LANES; l++)
            lanes |= lane_bit[l] & (0 - (uint32_t)(b[l] >= 32));
        for (unsigned l = 0; in->bits == 64 && l < SIM_LANES; l++)
            lanes |= lane_bit[l] & (0 - (uint32_t)(sim_register(warp, in->b)->u64[l] >= 64));
        return lanes;
    }
    uint32_t flip = in->op == SIM_ADD ? UINT32_MAX : 0;
    for (unsigned l = 0; l < SIM_LANES; l++)
        lanes |= lane_bit[l] & (0 - (((a[l] ^ b[l] ^ flip) & (a[l] ^ result->u32[l])) >> 31));
    return lanes;
}

SIM_INLINE void merge(sim_lanes *restrict out, const sim_lanes *from, bool is_wide, uint32_t mask)
{
    if (is_wide)
        LANES(u64, out->u64[l] ^
                       ((out->u64[l] ^ from->u64[l]) & (0 - (uint64_t) !!(mask & lane_bit[l]))));
    else
        LANES(u32, out->u32[l] ^
                       ((out->u32[l] ^ from->u32[l]) & (0 - (uint32_t) !!(mask & lane_bit[l]))));
}

SIM_ALSO_FOR("avx2")
const sim_instruction *sim_run_arithmetic(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    uint32_t *garbage = warp->garbage;
    bool is_checked = warp->launch->is_checked;
    bool tags_nans = is_checked && warp->launch->options->goes_on;
    unsigned merging = mask == warp->live ? 0 : SIM_MERGE;
    bool always_merges = warp->parked != 0;
    _Alignas(64) sim_lanes aside;

    for (; sim_class_of(in) == SIM_CLASS_ARITHMETIC; in++) {
        sim_lanes *dst = sim_register(warp, in->dst),
                  *out = (in->flags & merging) || always_merges ? &aside : dst;
        if (!is_checked)
            sim_observe(warp, in, mask);
        compute(warp, in, mask, out);
        if (tags_nans && sim_may_make_nan(in))
            sim_tag_nans(warp, in, mask, out);
        if (out != dst)
            merge(dst, out, in->flags & SIM_WIDE, mask);
        if (!is_checked)
            continue;

        garbage[in->dst] &= ~mask;
        if (((garbage[in->a] | garbage[in->b] | garbage[in->c]) & mask) || in->op == SIM_UNSET)
            sim_spread_garbage(warp, in, mask);
        uint32_t overflowed = in->flags & SIM_NO_WRAP ? overflowed_lanes(warp, in, out) & mask : 0;
        if (overflowed)
            sim_mark_overflow(warp, in, overflowed);
    }
    return in;
}

SIM_ALSO_FOR("avx2")
uint32_t sim_true_lanes(const sim_warp *warp, uint32_t row)
{
    uint32_t lanes = 0;
    for (unsigned l = 0; l < SIM_LANES; l++)
        lanes |= lane_bit[l] & (0 - (uint32_t)(sim_register(warp, row)->u32[l] != 0));
    return lanes;
}

SIM_ALSO_FOR("avx2")
void sim_take_moves(sim_warp *warp, const sim_edge *edge, uint32_t mask)
{
    const uint32_t *move = warp->launch->code->lists + edge->first_move;
    for (uint32_t i = 0; i < edge->move_count; i++, move += 3) {
        uint32_t to = move[0], from = move[1], spoilt = warp->garbage[from] & mask;
        merge(sim_register(warp, to), sim_register(warp, from), move[2], mask);
        warp->garbage[to] = (warp->garbage[to] & ~mask) | spoilt;
        SIM_EACH_LANE (lane, spoilt)
            warp->origins[to][lane] = warp->origins[from][lane];
    }
}
