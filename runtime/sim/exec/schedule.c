/* Which groups run, and in what order. One runs at a time, to its end, unless it waits for another:
 * then it stays resident while later ones start, as it would on a GPU. Some also pause just after
 * an atomic exchange, since others would otherwise only ever see the last value that they publish.
 */
#include <stdlib.h>

#include "sim/exec/launch.h"

enum {
    USUAL_GROUP_WARPS = 8, /* as many groups may wait at once as the GPU holds of this size */
    MAX_RESIDENT_MIB = 160,
    STALLED_ROUNDS = 64,
    STALLED_INSTRUCTIONS = 1 << 26, /* of polling, during which no group stores or ends */
    MIXED_PAUSES = 12,
    EARLY_PAUSES = 160, /* more than a look-back's usual window */
    SAMPLE_GROUPS = 256,
    SAMPLE_AT_LEAST = 4,
    SAMPLE_INSTRUCTIONS = 1500000,
    SAMPLE_PIECES = 8192,
};

typedef struct {
    sim_launch *launch;
    sim_group **slots;
    size_t slot_count;
    uint64_t started;
} schedule;

/* The first few groups pause after their first or second exchange, or never. A long run of groups
 * then all pause after their first. */
static unsigned exchanges_before_pause(const schedule *s)
{
    if (!s->launch->is_checked || s->launch->is_sample)
        return 0;
    return s->started < MIXED_PAUSES ? s->started % 3 : s->started < MIXED_PAUSES + EARLY_PAUSES;
}

static void end_pauses(const schedule *s)
{
    for (size_t i = 0; i < s->slot_count; i++)
        s->slots[i]->is_paused = false;
}

static void give_turn(const schedule *s, sim_group *group)
{
    sim_launch *launch = s->launch;
    const sim_observer *observer = launch->observer;
    if (observer && observer->group_begin)
        observer->group_begin(observer->context, group->index);
    (launch->run_group ? launch->run_group : sim_group_run)(launch, group);
    if (observer && observer->group_end)
        observer->group_end(observer->context);
    if (launch->faults.ends_with_group && launch->stop == SIM_RUNNING)
        launch->stop = SIM_STOP_FAULT;
    if (group->is_running && !group->is_paused) /* it may be waiting for a paused one */
        end_pauses(s);
}

/* Gives each waiting group a turn, and returns how many still wait. */
static size_t run_waiting_groups(schedule *s)
{
    size_t waiting = 0;
    for (size_t i = 0; i < s->slot_count && s->launch->stop == SIM_RUNNING; i++) {
        if (s->slots[i]->is_running && !s->slots[i]->is_paused)
            give_turn(s, s->slots[i]);
        waiting += s->slots[i]->is_running;
    }
    return waiting;
}

/* Runs waiting groups until at most `capacity` are left. */
static void drain(schedule *s, size_t capacity)
{
    sim_launch *launch = s->launch;
    uint64_t idle_since = launch->instructions;
    for (size_t idle = 0, waited = 0;;) {
        uint64_t changes = launch->changes;
        size_t waiting = run_waiting_groups(s);
        if (waiting <= capacity || launch->stop != SIM_RUNNING)
            return;
        end_pauses(s);
        idle = changes == launch->changes ? idle + 1 : 0;
        if (idle == 0 || waiting != waited)
            idle_since = launch->instructions;
        waited = waiting;
        if (launch->instructions - idle_since > STALLED_INSTRUCTIONS)
            launch->instruction_limit = KB_MIN(launch->instruction_limit, launch->instructions);
        if (launch->is_sample && idle == STALLED_ROUNDS)
            launch->stop = SIM_STOP_INCOMPLETE;
    }
}

static sim_group *idle_slot(const schedule *s)
{
    for (size_t i = 0; i < s->slot_count; i++)
        if (!s->slots[i]->is_running)
            return s->slots[i];
    return NULL;
}

static void start_group(schedule *s, uint64_t index)
{
    size_t fitting = ((size_t)MAX_RESIDENT_MIB << 20) / sim_group_size(s->launch);
    double held = kb_sim_gpu()->units * kb_sim_gpu()->warps_per_unit / USUAL_GROUP_WARPS;
    size_t most = (size_t)KB_MAX(KB_MIN((double)fitting, held), 1);
    /* Looking again only when the count doubles keeps a wait for the whole grid cheap. */
    if (!idle_slot(s) && (s->slot_count == most || (s->slot_count & (s->slot_count - 1)) == 0))
        drain(s, most - 1);
    if (s->launch->stop != SIM_RUNNING)
        return;

    sim_group *group = idle_slot(s);
    if (!group) {
        group = sim_group_create(s->launch);
        s->slots = kb_grow((void *)s->slots, s->slot_count, sizeof(sim_group *));
        s->slots[s->slot_count++] = group;
    }
    sim_group_start(s->launch, group, index);
    group->exchanges_before_pause = exchanges_before_pause(s);
    s->started++;
    give_turn(s, group);
}

static void finish(schedule *s)
{
    drain(s, 0);
    if (s->launch->stop == SIM_RUNNING)
        sim_check_outputs(s->launch);
    for (size_t i = 0; i < s->slot_count; i++)
        sim_group_destroy(s->launch, s->slots[i]);
    free((void *)s->slots);
}

static uint64_t group_total(const sim_launch *launch)
{
    const size_t *groups = launch->plan->groups;
    return (uint64_t)groups[0] * groups[1] * groups[2];
}

size_t sim_shuffle_groups(const sim_launch *launch, uint64_t first, uint64_t *order)
{
    size_t count = KB_MIN(SIM_SHUFFLED_GROUPS, group_total(launch) - first);
    for (size_t i = 0; i < count; i++) {
        size_t place = kb_mix(launch->options->order_seed, first + i) % (i + 1);
        order[i] = place < i ? order[place] : 0;
        order[place] = first + i;
    }
    return count;
}

void sim_run_all(sim_launch *launch)
{
    schedule s = {.launch = launch};
    uint64_t order[SIM_SHUFFLED_GROUPS];
    for (uint64_t first = 0; first < group_total(launch) && launch->stop == SIM_RUNNING;
         first += SIM_SHUFFLED_GROUPS)
        for (size_t i = 0, count = sim_shuffle_groups(launch, first, order); i < count; i++)
            start_group(&s, order[i]);
    finish(&s);
}

void sim_run_listed(sim_launch *launch, const uint64_t *groups, size_t count)
{
    schedule s = {.launch = launch};
    launch->is_sample = count < group_total(launch);
    for (size_t i = 0; i < count && launch->stop == SIM_RUNNING; i++)
        start_group(&s, groups[i]);
    finish(&s);
}

/* The grid's ends and corners, where indices are largest and guards matter, then steps of the
 * golden ratio, which are evenly spread wherever they stop. */
static uint64_t sampled_group(const sim_launch *launch, size_t i)
{
    uint64_t total = group_total(launch), row = launch->plan->groups[0];
    const uint64_t edges[] = {0, total - 1, row - 1, total - row, 1, row};
    if (i < KB_COUNT(edges))
        return edges[i] % total;
    if (total <= SAMPLE_GROUPS)
        return (i - KB_COUNT(edges)) % total;
    uint64_t fraction = (i * 0x9E3779B97F4A7C15ULL) >> 11;
    return (uint64_t)((double)fraction * 0x1p-53 * (double)(total - 1));
}

double sim_run_sample(sim_launch *launch, double *least_instructions)
{
    uint64_t lightest = UINT64_MAX;
    schedule s = {.launch = launch};
    kb_map started = {0};
    size_t wanted = KB_MIN(group_total(launch), SAMPLE_GROUPS);

    for (size_t i = 0; started.count < wanted && launch->stop == SIM_RUNNING; i++) {
        uint64_t group = sampled_group(launch, i);
        bool is_spent =
            launch->instructions > SAMPLE_INSTRUCTIONS || launch->touched_pieces > SAMPLE_PIECES;
        if (is_spent && started.count >= SAMPLE_AT_LEAST)
            break;
        if (kb_map_get(&started, group))
            continue;
        kb_map_put(&started, group, 1);
        uint64_t before = launch->instructions;
        start_group(&s, group);
        if (group + 1 < group_total(launch)) /* the last may have next to no elements */
            lightest = KB_MIN(lightest, launch->instructions - before);
    }
    finish(&s);
    if (launch->stop == SIM_RUNNING)
        *least_instructions += (double)lightest * (double)(group_total(launch) - 1);
    double share = (double)started.count / (double)group_total(launch);
    kb_map_free(&started);
    return share;
}
