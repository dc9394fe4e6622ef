/* Shuffles, votes and __syncwarp. As on GPUs since Volta, each waits until every lane in its mask
 * has reached an operation of the same kind and mask, on any line, or has returned. */
#include <string.h>

#include "sim/exec/quick.h"

enum { WIDTH_SHIFT = 8 };

/* The lanes that carry one operation out together. */
typedef struct {
    sim_warp *warp;
    uint32_t mask;
    const sim_instruction *at[SIM_LANES];
    uint32_t values[SIM_LANES], origins[SIM_LANES];
} meeting;

static const sim_instruction *instruction_of(const sim_warp *warp, const sim_path *path)
{
    return &warp->launch->code->instructions[path->pc];
}

SIM_INLINE unsigned source_lane(unsigned mode, unsigned lane, uint32_t control)
{
    unsigned selector = control & (SIM_LANES - 1), width = control >> WIDTH_SHIFT;
    if (width == 0 || width > SIM_LANES)
        width = SIM_LANES;
    unsigned first = lane & ~(width - 1), last = first + width - 1;

    if (mode == KB_WARP_SHUFFLE)
        return first + (selector & (width - 1));
    if (mode == KB_WARP_SHUFFLE_UP)
        return lane - first >= selector ? lane - selector : lane;
    unsigned source = mode == KB_WARP_SHUFFLE_DOWN ? lane + selector : lane ^ selector;
    return source <= last && source < SIM_LANES ? source : lane;
}

static void shuffle(const meeting *m, unsigned lane, uint32_t partners)
{
    sim_warp *warp = m->warp;
    const sim_instruction *in = m->at[lane];
    unsigned source = source_lane(in->mode, lane, sim_register(warp, in->c)->u32[lane]) % SIM_LANES;
    bool took_part = partners >> source & 1;
    uint32_t origin = took_part ? m->origins[source] : 0;

    if (!took_part && warp->launch->is_checked)
        origin = sim_add_origin(warp->launch, (sim_origin){.kind = SIM_FROM_SHUFFLE,
                                                           .who = sim_actor_at(warp, in, lane),
                                                           .offset = source});
    if (warp->garbage[in->c] >> lane & 1 && sim_unset_origin(warp, in->c, lane))
        origin = sim_unset_origin(warp, in->c, lane);
    sim_register(warp, in->dst)->u32[lane] = took_part ? m->values[source] : KB_POISON;
    if (origin)
        sim_set_garbage(warp, in->dst, lane, origin);
}

static void vote(const meeting *m, unsigned lane, uint32_t partners)
{
    const sim_instruction *in = m->at[lane];
    unsigned operation = sim_register(m->warp, in->c)->u32[lane] & 0xFF;
    uint32_t result = 0, origin = 0;
    bool is_first = true;

    SIM_EACH_LANE (other, partners) {
        uint32_t value = m->values[other];
        if (in->mode == KB_WARP_BALLOT)
            result |= (uint32_t)(value != 0) << other;
        else if (in->mode == KB_WARP_MATCH)
            result |= (uint32_t)(value == m->values[lane]) << other;
        else
            result = is_first ? value : (uint32_t)sim_combine(operation, 32, result, value, 0);
        origin = origin ? origin : m->origins[other];
        is_first = false;
    }
    sim_register(m->warp, in->dst)->u32[lane] = result;
    sim_set_garbage(m->warp, in->dst, lane, origin);
}

static uint32_t named_lanes(const sim_warp *warp, const sim_instruction *in, unsigned lane)
{
    return sim_register(warp, in->a)->u32[lane];
}

static void carry_out(meeting *m)
{
    sim_warp *warp = m->warp;
    uint32_t synced = 0;
    SIM_EACH_LANE (lane, m->mask) {
        uint32_t row = m->at[lane]->b;
        m->values[lane] = sim_register(warp, row)->u32[lane];
        m->origins[lane] = warp->garbage[row] ? sim_unset_origin(warp, row, lane) : 0;
    }
    SIM_EACH_LANE (lane, m->mask) {
        const sim_instruction *in = m->at[lane];
        uint32_t partners = (named_lanes(warp, in, lane) | 1U << lane) & m->mask;
        warp->garbage[in->dst] &= ~(1U << lane);
        if (in->mode >= KB_WARP_BALLOT) {
            vote(m, lane, partners);
        } else if (in->mode != KB_WARP_SYNC) {
            shuffle(m, lane, partners);
        } else if (warp->launch->is_checked && !(synced >> lane & 1)) {
            sim_order_warp_sync(warp, partners);
            synced |= partners;
        }
    }
}

/* Narrows the meeting to the lanes whose partners are all in it, and all name the same lanes. */
static void keep_complete_lanes(meeting *m)
{
    uint32_t live = m->warp->live, complete = 0;
    for (uint32_t rest = m->mask; rest;) {
        unsigned first = (unsigned)__builtin_ctz(rest);
        uint32_t named = named_lanes(m->warp, m->at[first], first) & live, alike = 0;
        SIM_EACH_LANE (lane, rest)
            alike |= (uint32_t)((named_lanes(m->warp, m->at[lane], lane) & live) == named) << lane;
        complete |= named & ~alike ? 0 : alike;
        rest &= ~alike;
    }
    m->mask = complete;
}

static void release_lanes(sim_warp *warp, uint32_t mask)
{
    for (unsigned i = warp->path_count; i-- > 0;) {
        sim_path *path = &warp->paths[i];
        sim_path released = {path->pc + 1, path->mask & mask, SIM_READY};
        if (released.mask == path->mask) {
            *path = released;
        } else if (released.mask) {
            path->mask &= ~mask;
            warp->paths[warp->path_count++] = released;
        }
    }
}

static bool finish_kind(sim_warp *warp, unsigned mode)
{
    meeting m;
    m.warp = warp;
    m.mask = 0;
    for (unsigned i = 0; i < warp->path_count; i++) {
        const sim_path *path = &warp->paths[i];
        if (path->state != SIM_AT_WARP_OP || instruction_of(warp, path)->mode != mode)
            continue;
        m.mask |= path->mask;
        SIM_EACH_LANE (lane, path->mask)
            m.at[lane] = instruction_of(warp, path);
    }
    keep_complete_lanes(&m);
    carry_out(&m);
    release_lanes(warp, m.mask);
    return m.mask != 0;
}

bool sim_finish_warp_ops(sim_warp *warp)
{
    for (unsigned i = 0; i < warp->path_count; i++)
        if (warp->paths[i].state == SIM_AT_WARP_OP &&
            finish_kind(warp, instruction_of(warp, &warp->paths[i])->mode))
            return true;
    return false;
}

SIM_ALSO_FOR("avx2")
bool sim_shuffle_quickly(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    const uint32_t *named = sim_register(warp, in->a)->u32,
                   *values = sim_register(warp, in->b)->u32,
                   *controls = sim_register(warp, in->c)->u32, *garbage = warp->garbage;
    const uint32_t control = controls[0], width = control >> WIDTH_SHIFT, mode = in->mode;
    uint32_t oddities = ~mask | garbage[in->a] | garbage[in->b] | garbage[in->c];
    for (unsigned l = 0; l < SIM_LANES; l++)
        oddities |= ~named[l] | (controls[l] ^ control);
    if (oddities || mode >= KB_WARP_BALLOT || mode == KB_WARP_SYNC || width - 1 >= SIM_LANES ||
        (width & (width - 1)))
        return false;
    uint32_t results[SIM_LANES];
    for (unsigned l = 0; l < SIM_LANES; l++)
        results[l] = values[source_lane(mode, l, control)];
    memcpy(sim_register(warp, in->dst), results, sizeof results);
    warp->garbage[in->dst] = 0;
    return true;
}

/* Raises a fault for those lanes, and shows the first one's operand in that row. */
static sim_fault *raise_misuse(sim_warp *warp, const sim_instruction *in, uint32_t lanes,
                               kb_cause how, uint32_t row)
{
    sim_fault *fault = sim_raise_in_lanes(warp, KB_FINDING_BARRIER_DIVERGENCE, in, lanes);
    if (fault) {
        fault->as.split.how = how;
        fault->as.split.mask = sim_register(warp, row)->u32[__builtin_ctz(lanes)];
    }
    return fault;
}

static void check_masks_agree(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    const uint32_t *named = sim_register(warp, in->a)->u32;
    SIM_EACH_LANE (lane, mask)
        SIM_EACH_LANE (other, named[lane] & mask) {
            if (((named[lane] ^ named[other]) & warp->live) == 0)
                continue;
            sim_fault *fault = raise_misuse(warp, in, 1U << lane, KB_CAUSE_MASKS_DIFFER, in->a);
            if (fault) {
                fault->other = sim_actor_at(warp, in, other);
                fault->as.split.other_mask = named[other];
            }
            return;
        }
}

void sim_check_warp_op(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    const uint32_t *named = sim_register(warp, in->a)->u32,
                   *control = sim_register(warp, in->c)->u32;
    uint32_t left_out = 0, odd_widths = 0, differences = 0, first = named[__builtin_ctz(mask)];
    mask &= ~sim_use_value(warp, in, in->a, mask, KB_AS_LANE);
    SIM_EACH_LANE (lane, mask) {
        uint32_t width = control[lane] >> WIDTH_SHIFT;
        left_out |= ~named[lane] & 1U << lane;
        odd_widths |= (uint32_t)(width - 1 >= SIM_LANES || (width & (width - 1))) << lane;
        differences |= named[lane] ^ first;
    }
    raise_misuse(warp, in, left_out, KB_CAUSE_NOT_IN_MASK, in->a);
    sim_fault *fault =
        raise_misuse(warp, in, odd_widths & ~warp->garbage[in->c], KB_CAUSE_ODD_WIDTH, in->c);
    if (fault)
        fault->as.split.mask >>= WIDTH_SHIFT;
    if (differences)
        check_masks_agree(warp, in, mask);
}
