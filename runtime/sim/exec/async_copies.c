/* OpenCL's asynchronous copies. The threads move their shares at once, but on a GPU the copy may
 * happen at any time up to the wait. So until then none of them may touch its destination, or
 * write its source. */
#include <string.h>

#include "sim/exec/target.h"

/* The sources of SIM_ASYNC_START, as in primitives.h. A wait has only the first. */
enum { EVENT, TO, FROM, COUNT, SIZE, TO_STRIDE, FROM_STRIDE, ARGUMENTS };

struct sim_async_copy {
    const sim_warp *warp;
    uint32_t lanes; /* that have not waited for it */
    sim_actor who;
    uint64_t arguments[ARGUMENTS];
    sim_place to, from;
    bool is_counted; /* by check_all_took_part() */
};

static void read_arguments(const sim_warp *warp, const sim_instruction *in, unsigned lane,
                           uint64_t out[ARGUMENTS])
{
    const uint32_t *rows = warp->launch->code->lists + in->list;
    for (size_t i = 0; i < ARGUMENTS; i++)
        out[i] = i < in->count ? sim_register(warp, rows[i])->u64[lane] : 0;
}

static bool is_same_copy(const uint64_t *a, const uint64_t *b)
{
    return memcmp(a + TO, b + TO, (ARGUMENTS - TO) * sizeof *a) == 0;
}

static void start(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    sim_rules *rules = &warp->launch->rules;
    unsigned first = (unsigned)__builtin_ctz(mask);
    struct sim_async_copy copy = {warp, mask, sim_actor_at(warp, in, first)};
    read_arguments(warp, in, first, copy.arguments);
    sim_use_value(warp, in, warp->launch->code->lists[in->list + EVENT], mask, KB_AS_BRANCH);
    copy.to = sim_place_of(warp->launch, copy.arguments[TO]);
    copy.from = sim_place_of(warp->launch, copy.arguments[FROM]);
    if (copy.arguments[EVENT] == 0)
        copy.arguments[EVENT] = ++rules->last_event;
    *KB_PUSH(rules->copies, rules->copy_count) = copy;

    uint32_t differing = 0;
    SIM_EACH_LANE (lane, mask) {
        uint64_t own[ARGUMENTS];
        read_arguments(warp, in, lane, own);
        differing |= (uint32_t)!is_same_copy(own, copy.arguments) << lane;
        sim_set_lane(warp, in->dst, true, lane, copy.arguments[EVENT]);
    }
    warp->garbage[in->dst] &= ~mask;
    sim_break_rule(warp, KB_CAUSE_ASYNC_ARGUMENTS_DIFFER, in, differing);
}

static void raise_unfinished(sim_warp *warp, const sim_instruction *in, uint32_t lanes,
                             const struct sim_async_copy *copy)
{
    sim_fault *fault = sim_break_rule(warp, KB_CAUSE_ASYNC_NEVER_AWAITED, in, lanes);
    if (fault) {
        fault->who.site = copy->who.site;
        fault->object = copy->to.object;
    }
}

/* A wait follows a barrier, so by then every thread must have started the same copy. */
static void check_all_took_part(sim_warp *warp, const sim_instruction *in,
                                const struct sim_async_copy *copy)
{
    sim_rules *rules = &warp->launch->rules;
    unsigned threads = 0;
    for (struct sim_async_copy *c = rules->copies; c < rules->copies + rules->copy_count; c++)
        if (c->warp->group == warp->group && is_same_copy(c->arguments, copy->arguments)) {
            threads += (unsigned)__builtin_popcount(c->lanes);
            c->is_counted = true;
        }
    if (threads >= warp->launch->thread_count)
        return;
    sim_fault *fault = sim_break_rule(warp, KB_CAUSE_ASYNC_NOT_BY_ALL, in, copy->lanes);
    if (fault) {
        fault->who.site = copy->who.site;
        fault->as.rule.index = threads;
        fault->as.rule.limit = warp->launch->thread_count;
    }
}

/* A wait ends the copies of its event. The kernel's end should find none. */
static void finish(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    sim_rules *rules = &warp->launch->rules;
    uint64_t arguments[ARGUMENTS];
    read_arguments(warp, in, (unsigned)__builtin_ctz(mask), arguments);
    for (size_t i = 0; i < rules->copy_count && in->mode == SIM_ASYNC_WAIT; i++)
        if (rules->copies[i].warp == warp && !rules->copies[i].is_counted)
            check_all_took_part(warp, in, &rules->copies[i]);
    size_t kept = 0;
    for (size_t i = 0; i < rules->copy_count; i++) {
        struct sim_async_copy copy = rules->copies[i];
        if (copy.warp == warp && in->mode == SIM_ASYNC_END)
            raise_unfinished(warp, in, copy.lanes & mask, &copy);
        if (copy.warp == warp &&
            (in->mode == SIM_ASYNC_END || copy.arguments[EVENT] == arguments[EVENT]))
            copy.lanes &= ~mask;
        if (copy.lanes)
            rules->copies[kept++] = copy;
    }
    rules->copy_count = kept;
}

void sim_track_async(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    (in->mode == SIM_ASYNC_START ? start : finish)(warp, in, mask);
}

/* Whether one lane's access meets any element on that side of the copy. */
static bool meets(const sim_target *target, unsigned lane, const struct sim_async_copy *copy,
                  bool is_destination)
{
    sim_place side = is_destination ? copy->to : copy->from;
    uint64_t size = copy->arguments[SIZE];
    uint64_t step = KB_MAX(size * copy->arguments[is_destination ? TO_STRIDE : FROM_STRIDE], 1);
    uint64_t first = (uint64_t)target->offsets[lane], last = first + target->size - 1;
    if (side.object != target->touch.object || last < side.offset || !copy->arguments[COUNT])
        return false;
    uint64_t element = KB_MIN((last - side.offset) / step, copy->arguments[COUNT] - 1);
    return first < side.offset + element * step + size;
}

void sim_check_async(const sim_target *target)
{
    const sim_touch *touch = &target->touch;
    const sim_rules *rules = &touch->warp->launch->rules;
    for (size_t i = 0; i < rules->copy_count; i++) {
        const struct sim_async_copy *copy = &rules->copies[i];
        SIM_EACH_LANE (lane, copy->warp == touch->warp ? target->mask & copy->lanes : 0) {
            bool is_destination = meets(target, lane, copy, true);
            if (!is_destination && (touch->verb == SIM_READS || !meets(target, lane, copy, false)))
                continue;
            sim_fault *fault = sim_break_rule(touch->warp, KB_CAUSE_ASYNC_UNDER_WAY,
                                              touch->instruction, 1U << lane);
            if (!fault)
                continue;
            fault->who.verb = touch->verb;
            fault->other = copy->who;
            fault->other.verb = is_destination ? SIM_WRITES : SIM_READS;
            fault->object = touch->object;
            fault->offset = target->offsets[lane];
            fault->as.rule.has_other = true;
        }
    }
}
