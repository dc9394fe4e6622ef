/* Runs a group's warps in turn, and lets them through a barrier once all its threads are there. */
#include "sim/exec/machine.h"

/* Rounds of polling, with nothing changed, before a group is taken to be waiting for another. */
enum { IDLE_ROUNDS = 4 };

/* Where some thread of the group is waiting. */
typedef struct {
    sim_warp *warp;
    const sim_path *path;
} waiter;

static const sim_instruction *instruction_of(waiter at)
{
    return &at.warp->launch->code->instructions[at.path->pc];
}

/* The first path in that state, at any pc but `except`. */
static waiter find_waiter(const sim_launch *launch, sim_group *group, sim_path_state state,
                          uint32_t except)
{
    for (unsigned w = 0; w < launch->warp_count; w++)
        for (unsigned i = 0; i < group->warps[w].path_count; i++) {
            const sim_path *path = &group->warps[w].paths[i];
            if (path->state == state && path->pc != except)
                return (waiter){&group->warps[w], path};
        }
    return (waiter){0};
}

/* Raised for every thread that waits where `at` does. */
static sim_fault *raise_divergence(sim_launch *launch, sim_group *group, waiter at, kb_cause how)
{
    for (unsigned w = 0; w < launch->warp_count; w++)
        for (unsigned i = 0; i < group->warps[w].path_count; i++)
            if (group->warps[w].paths[i].pc == at.path->pc)
                sim_raise_in_lanes(&group->warps[w], KB_FINDING_BARRIER_DIVERGENCE,
                                   instruction_of(at), group->warps[w].paths[i].mask);
    sim_fault *fault = &launch->faults.of_kind[KB_FINDING_BARRIER_DIVERGENCE];
    fault->as.split.how = how;
    return fault;
}

static sim_actor first_actor(waiter at)
{
    return sim_actor_at(at.warp, instruction_of(at), (unsigned)__builtin_ctz(at.path->mask));
}

static void raise_missing_lanes(sim_launch *launch, sim_group *group, waiter at)
{
    const sim_instruction *in = instruction_of(at);
    uint32_t named = sim_register(at.warp, in->a)->u32[__builtin_ctz(at.path->mask)];
    sim_fault *fault = raise_divergence(launch, group, at, KB_CAUSE_LANES_MISSING);
    fault->as.split.mask = named;
    fault->other = fault->who;
    for (unsigned i = 0; i < at.warp->path_count; i++) {
        sim_path missing = at.warp->paths[i];
        const sim_instruction *other = instruction_of((waiter){at.warp, &missing});
        const uint32_t *masks = sim_register(at.warp, other->a)->u32;
        bool is_alike = other->op == SIM_WARP && other->mode == in->mode;
        uint32_t arrived = 0; /* on this line or another */
        SIM_EACH_LANE (lane, is_alike ? missing.mask : 0)
            arrived |= (uint32_t)(masks[lane] == named) << lane;
        missing.mask &= named & ~arrived;
        if (missing.mask == 0)
            continue;
        fault->other = first_actor((waiter){at.warp, &missing});
        fault->as.split.other_mask = masks[__builtin_ctz(missing.mask)];
        fault->as.split.how = is_alike ? KB_CAUSE_MASKS_DIFFER : KB_CAUSE_LANES_MISSING;
    }
}

static void check_all_arrived(sim_launch *launch, sim_group *group, waiter at)
{
    waiter other = find_waiter(launch, group, SIM_AT_BARRIER, at.path->pc);
    if (other.warp) {
        raise_divergence(launch, group, at, KB_CAUSE_BARRIERS_DIFFER)->other = first_actor(other);
        return;
    }
    /* In CUDA a thread that has exited counts as having arrived. */
    for (unsigned w = 0; launch->language != KB_CUDA && w < launch->warp_count; w++) {
        const sim_warp *warp = &group->warps[w];
        if (warp->live == warp->lanes)
            continue;
        unsigned lane = (unsigned)__builtin_ctz(warp->lanes & ~warp->live);
        raise_divergence(launch, group, at, KB_CAUSE_BARRIER_SKIPPED)->other =
            sim_actor_at(warp, instruction_of(at), lane);
        return;
    }
}

/* For __syncthreads_count and its kin. */
static uint32_t count_votes(sim_launch *launch, sim_group *group, uint32_t *origin)
{
    uint32_t votes = 0;
    for (unsigned w = 0; w < launch->warp_count; w++)
        for (unsigned i = 0; i < group->warps[w].path_count; i++) {
            waiter at = {&group->warps[w], &group->warps[w].paths[i]};
            uint32_t row = instruction_of(at)->b;
            if (row == 0)
                continue;
            votes += (uint32_t)__builtin_popcount(sim_true_lanes(at.warp, row) & at.path->mask);
            SIM_EACH_LANE (lane, at.path->mask & at.warp->garbage[row])
                *origin = *origin ? *origin : sim_unset_origin(at.warp, row, lane);
        }
    return votes;
}

static void pass_barrier(sim_launch *launch, sim_group *group, waiter first)
{
    const sim_instruction *barrier = instruction_of(first);
    uint32_t fences = sim_register(first.warp, barrier->a)->u32[__builtin_ctz(first.path->mask)];
    uint32_t origin = 0, votes = count_votes(launch, group, &origin);

    uint64_t age = 0;
    for (unsigned w = 0; w < launch->warp_count; w++)
        age = KB_MAX(age, group->warps[w].age);
    if (launch->is_checked)
        sim_order_barrier(launch, group, first.path->pc, fences);
    if (launch->observer && launch->observer->barrier_passed)
        launch->observer->barrier_passed(launch->observer->context);
    for (unsigned w = 0; w < launch->warp_count; w++)
        for (unsigned i = 0; i < group->warps[w].path_count; i++) {
            sim_warp *warp = &group->warps[w];
            sim_path *path = &warp->paths[i];
            const sim_instruction *in = instruction_of((waiter){warp, path});
            /* With no predicate the count is always 0, as the register has been all along. */
            SIM_EACH_LANE (lane, in->b ? path->mask : 0) {
                sim_register(warp, in->dst)->u32[lane] = votes;
                sim_set_garbage(warp, in->dst, lane, origin);
            }
            warp->age = age;
            path->pc++;
            path->state = SIM_READY;
        }
}

static bool wake_sleepers(const sim_launch *launch, sim_group *group)
{
    bool any = false;
    for (unsigned w = 0; w < launch->warp_count; w++)
        for (unsigned i = 0; i < group->warps[w].path_count; i++)
            if (group->warps[w].paths[i].state == SIM_ASLEEP) {
                group->warps[w].paths[i].state = SIM_READY;
                any = true;
            }
    return any;
}

/* No lane can run: all have returned, or are waiting for one another. */
static void settle(sim_launch *launch, sim_group *group)
{
    waiter stuck = find_waiter(launch, group, SIM_AT_WARP_OP, UINT32_MAX);
    waiter first = find_waiter(launch, group, SIM_AT_BARRIER, UINT32_MAX);
    if (stuck.warp) {
        raise_missing_lanes(launch, group, stuck);
    } else if (!first.warp) {
        group->is_running = false;
    } else {
        if (launch->is_checked) /* the optimiser may copy a barrier */
            check_all_arrived(launch, group, first);
        pass_barrier(launch, group, first);
    }
}

void sim_group_run(sim_launch *launch, sim_group *group)
{
    sim_watch_start(launch);
    if (launch->is_checked)
        sim_order_resume_group(launch, group);
    /* Warps reach an atomic in no promised order. */
    bool is_reversed = launch->options->any_start_order && group->is_hostile && group->place % 2;
    for (unsigned idle = 0; group->is_running && idle < IDLE_ROUNDS;) {
        uint64_t changes = launch->changes;
        for (unsigned w = 0; w < launch->warp_count && !group->is_paused; w++)
            sim_run_warp(&group->warps[is_reversed ? launch->warp_count - 1 - w : w]);
        if (launch->stop != SIM_RUNNING || group->is_paused)
            return;
        if (wake_sleepers(launch, group))
            idle = changes == launch->changes ? idle + 1 : 0;
        else
            settle(launch, group);
    }
}
