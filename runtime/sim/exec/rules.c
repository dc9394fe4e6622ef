/* Subscripts and assumptions, and the way to the other rules. */
#include <stdlib.h>

#include "sim/exec/target.h"

sim_fault *sim_break_rule(sim_warp *warp, kb_cause cause, const sim_instruction *in, uint32_t lanes)
{
    if (lanes == 0)
        return NULL;
    sim_fault *fault = sim_raise_in_lanes(warp, kb_cause_kind(cause), in, lanes);
    if (fault)
        fault->cause = cause;
    return fault;
}

SIM_ALSO_FOR("avx2")
static bool is_any_beyond(const sim_lanes *indices, unsigned bits, uint64_t last)
{
    uint32_t beyond = 0;
    for (unsigned l = 0; bits == 32 && l < SIM_LANES; l++)
        beyond |= indices->u32[l] > (uint32_t)last;
    for (unsigned l = 0; bits == 64 && l < SIM_LANES; l++)
        beyond |= indices->u64[l] > last;
    return beyond;
}

/* A pointer that is garbage, or outside its whole object, is left for the access to report. */
static void check_subscript(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    const sim_lanes *indices = sim_register(warp, in->b);
    uint64_t last = (uint64_t)in->imm - 1 + in->mode;
    if (!is_any_beyond(indices, in->bits, last))
        return;
    SIM_EACH_LANE (lane, mask & ~warp->garbage[in->a]) {
        int64_t index = in->bits == 64           ? indices->i64[lane]
                        : in->flags & SIM_SIGNED ? (int64_t)indices->i32[lane]
                                                 : indices->u32[lane];
        if ((uint64_t)index <= last)
            continue;
        sim_place at = sim_place_of(warp->launch, sim_register(warp, in->a)->u64[lane]);
        if (at.offset >= warp->launch->objects[at.object].variable.size)
            continue;
        sim_fault *fault = sim_break_rule(warp, KB_CAUSE_OUTSIDE_INNER_ARRAY, in, 1U << lane);
        if (fault) {
            fault->object = at.object;
            fault->offset = (int64_t)at.offset;
            fault->as.rule.index = index;
            fault->as.rule.limit = (uint64_t)in->imm;
        }
    }
}

static void check_requirement(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    static const kb_cause causes[] = {
        [SIM_ASSUMED] = KB_CAUSE_FALSE_ASSUMPTION,
        [SIM_ASSUMED_ALIGNED] = KB_CAUSE_FALSE_ALIGNMENT,
        [SIM_CONSTANT_IS_DEFINED] = KB_CAUSE_UNDEFINED_CONSTANT,
        [SIM_RESULT_OUTLIVES_CALL] = KB_CAUSE_PRIVATE_RETURNED,
        [SIM_ATOMIC_IS_SHARED] = KB_CAUSE_PRIVATE_ATOMIC,
    };
    mask &= ~sim_use_value(warp, in, in->a, mask, KB_AS_BRANCH);
    sim_break_rule(warp, causes[in->mode % KB_COUNT(causes)], in,
                   mask & ~sim_true_lanes(warp, in->a));
}

void sim_check_rule(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    switch (in->op) {
    case SIM_SUBSCRIPT:
        check_subscript(warp, in, mask);
        break;
    case SIM_REACH:
        if (warp->launch->rules.last_scope)
            sim_check_restrict(warp, in, mask);
        break;
    case SIM_RESTRICT:
        sim_begin_restrict(warp, in, mask);
        break;
    case SIM_ASYNC:
        sim_track_async(warp, in, mask);
        break;
    default:
        check_requirement(warp, in, mask);
    }
}

void sim_rules_free(sim_rules *rules)
{
    free(rules->copies);
    free(rules->reached);
    kb_map_free(&rules->reached_index);
}
