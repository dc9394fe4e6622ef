/* The general loop over arithmetic, which also serves observers and follows garbage. */
#include "sim/exec/arithmetic.h"

SIM_ALSO_FOR("fma")
static void fused_multiply_add(const sim_warp *warp, const sim_instruction *in, sim_lanes *out)
{
    multiply_add(in->bits, sim_register(warp, in->a), sim_register(warp, in->b),
                 sim_register(warp, in->c), out);
}

SIM_INLINE uint32_t overflowed_lanes(const sim_warp *warp, const sim_instruction *in,
                                     const sim_lanes *result)
{
    const sim_lanes *x = sim_register(warp, in->a), *y = sim_register(warp, in->b);
    const sim_op op = in->op;
    const bool is_wide = in->bits == 64;
    uint32_t lanes = 0;
    for (unsigned l = 0; l < SIM_LANES; l++)
        lanes |= sim_lane_bit[l] & (0 - (sim_overflow_sign(op, is_wide, x, y, result, l) >> 31));
    return lanes;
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
        if (in->op == SIM_FMA)
            fused_multiply_add(warp, in, out);
        else
            sim_compute(warp, in, mask, sim_register(warp, in->a), sim_register(warp, in->b),
                        sim_register(warp, in->c), out);
        if (tags_nans && sim_may_make_nan(in->op))
            sim_tag_nans(warp, in, mask, out);
        if (out != dst)
            sim_merge(dst, out, in->flags & SIM_WIDE, mask);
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
        lanes |= sim_lane_bit[l] & (0 - (uint32_t)(sim_register(warp, row)->u32[l] != 0));
    return lanes;
}

SIM_ALSO_FOR("avx2")
void sim_take_moves(sim_warp *warp, const sim_edge *edge, uint32_t mask)
{
    const uint32_t *move = warp->launch->code->lists + edge->first_move;
    for (uint32_t i = 0; i < edge->move_count; i++, move += 3) {
        uint32_t to = move[0], from = move[1], spoilt = warp->garbage[from] & mask;
        sim_merge(sim_register(warp, to), sim_register(warp, from), move[2], mask);
        warp->garbage[to] = (warp->garbage[to] & ~mask) | spoilt;
        if (spoilt)
            sim_copy_origins(warp, to, from, spoilt);
    }
}
