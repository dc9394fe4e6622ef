/* While a function runs, bytes that are written and that a restrict parameter reaches must not be
 * reached through another parameter. For a kernel, that is the whole launch. Nothing is remembered
 * unless two of the parameters point into one object. */
#include <stdio.h>

#include "sim/exec/target.h"

enum { WHOLE_LAUNCH = 1, WORD = 4, MAX_REACHED = 1 << 19 };

typedef struct {
    const sim_instruction *in; /* NULL for none */
    sim_actor who;
} reach;

/* Two readers through different parameters are enough to meet any writer. */
struct sim_reached {
    reach writer, readers[2];
};

/* Two windows on one buffer are different objects with the same memory. */
static uintptr_t identity(const sim_launch *launch, uint32_t object)
{
    const sim_object *o = &launch->objects[object];
    return o->memory ? (uintptr_t)o->memory : object;
}

static bool share_an_object(const sim_warp *warp, const sim_instruction *in, unsigned lane)
{
    const uint32_t *rows = warp->launch->code->lists + in->list;
    uintptr_t seen[UINT8_MAX];
    for (size_t i = 0; i < in->count; i++) {
        sim_place at = sim_place_of(warp->launch, sim_register(warp, rows[i])->u64[lane]);
        seen[i] = identity(warp->launch, at.object);
        for (size_t k = 0; k < i && at.object; k++)
            if (seen[k] == seen[i])
                return true;
    }
    return false;
}

void sim_begin_restrict(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    sim_rules *rules = &warp->launch->rules;
    bool is_kernel = in->mode, shares = is_kernel && share_an_object(warp, in, 0);
    warp->garbage[in->dst] &= ~mask;
    SIM_EACH_LANE (lane, mask) {
        uint64_t scope = 0;
        if (is_kernel ? shares : share_an_object(warp, in, lane)) {
            rules->last_scope = KB_MAX(rules->last_scope, WHOLE_LAUNCH) + 1;
            scope = is_kernel ? WHOLE_LAUNCH : rules->last_scope;
        }
        sim_set_lane(warp, in->dst, true, lane, scope);
    }
}

static struct sim_reached *reached_at(sim_rules *rules, uint64_t key)
{
    uint64_t index = kb_map_get(&rules->reached_index, key);
    if (index)
        return &rules->reached[index - 1];
    if (rules->reached_count == MAX_REACHED) {
        kb_map_free(&rules->reached_index);
        rules->reached_index = (kb_map){0};
        rules->reached_count = 0;
    }
    struct sim_reached *made = KB_PUSH(rules->reached, rules->reached_count);
    *made = (struct sim_reached){0};
    kb_map_put(&rules->reached_index, key, rules->reached_count);
    return made;
}

static bool is_another_parameter(reach a, reach b)
{
    return a.in && a.in->mode / 2 != b.in->mode / 2;
}

/* Adds `now`, and gives the access that it conflicts with, if any. */
static const reach *add_reach(struct sim_reached *at, reach now)
{
    if (is_another_parameter(at->writer, now))
        return &at->writer;
    if (now.who.verb == SIM_READS) {
        at->readers[is_another_parameter(at->readers[0], now)] = now;
        return NULL;
    }
    at->writer = now;
    for (size_t i = 0; i < KB_COUNT(at->readers); i++)
        if (is_another_parameter(at->readers[i], now))
            return &at->readers[i];
    return NULL;
}

static void raise_alias(sim_warp *warp, unsigned lane, reach now, reach earlier, sim_place at)
{
    const sim_variable *names = warp->launch->code->variables;
    sim_fault *fault = sim_break_rule(warp, KB_CAUSE_RESTRICT_ALIASED, now.in, 1U << lane);
    if (!fault)
        return;
    fault->who = now.who;
    fault->other = earlier.who;
    fault->object = at.object;
    fault->offset = (int64_t)at.offset;
    fault->as.rule.has_other = true;
    snprintf(fault->as.rule.subject, SIM_NAME_SIZE, "%s", names[now.in->imm].name);
    snprintf(fault->as.rule.other, SIM_NAME_SIZE, "%s", names[earlier.in->imm].name);
}

void sim_check_restrict(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    sim_launch *launch = warp->launch;
    const uint64_t *scopes = sim_register(warp, in->b)->u64;
    SIM_EACH_LANE (lane, mask & ~warp->garbage[in->a]) {
        if (scopes[lane] == 0)
            continue;
        sim_place at = sim_place_of(launch, sim_register(warp, in->a)->u64[lane]);
        const sim_object *object = &launch->objects[at.object];
        uint64_t size = sim_register(warp, in->c)->u64[lane];
        if (at.offset > object->variable.size || size > object->variable.size - at.offset)
            continue;
        reach now = {in, sim_actor_at(warp, in, lane)};
        now.who.verb = in->mode % 2 ? SIM_WRITES : SIM_READS;
        for (uint64_t done = 0; done < size; done += size % WORD ? 1 : WORD) {
            uint64_t key[] = {scopes[lane], identity(launch, at.object),
                              object->start + at.offset + done};
            const reach *earlier =
                add_reach(reached_at(&launch->rules, kb_hash(key, sizeof key)), now);
            if (earlier)
                raise_alias(warp, lane, now, *earlier, at);
        }
    }
}
