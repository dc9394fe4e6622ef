/* Which groups run, and in what order. One runs at a time, to its end, unless it waits for another:
 * then it stays resident while later ones start, as many as the GPU would hold.
 *
 * The first groups are also paused where that is most awkward: between a thread's atomics on one
 * word, and just after an exchange, since others would otherwise only ever see the last value that
 * it publishes. Paused groups then take turns, a step each. */
#include <stdlib.h>

#include "sim/exec/launch.h"

enum {
    MAX_RESIDENT_MIB = 384,
    MAX_PAUSED_MIB = 160,
    STALLED_ROUNDS = 16,
    STALLED_INSTRUCTIONS = 1 << 26, /* of polling, during which no group stores or ends */
    MIXED_PAUSES = 12,
    EARLY_PAUSES = 160, /* more than a look-back's usual window */
    CALM_ONE_IN = 4,    /* of those, some run straight through the others' updates */
    PATIENCE = 4,       /* times as many groups run in turn, before each new try at running ahead */
    SAMPLE_GROUPS = 256,
    SAMPLE_AT_LEAST = 4,
    SAMPLE_INSTRUCTIONS = 1500000,
    SAMPLE_PIECES = 8192,
};

typedef struct {
    sim_launch *launch;
    sim_group **slots;
    size_t slot_count;
    uint64_t started, rounds;
    bool has_pauses;
} schedule;

static uint64_t group_total(const sim_launch *launch)
{
    const size_t *groups = launch->plan->groups;
    return (uint64_t)groups[0] * groups[1] * groups[2];
}

/* The first few groups pause after their first or second exchange, or never. A long run of groups
 * then all pause after their first. */
static void plan_pauses(const schedule *s, sim_group *group)
{
    const sim_launch *launch = s->launch;
    bool pauses = launch->is_checked && !launch->is_sample && launch->survey.uses_atomics &&
                  s->started < MIXED_PAUSES + EARLY_PAUSES &&
                  s->slot_count * sim_group_size(launch) <= (size_t)MAX_PAUSED_MIB << 20;
    bool is_early = s->started < MIXED_PAUSES;
    group->exchanges_before_pause = !pauses ? 0 : is_early ? s->started % 3 : 1;
    group->is_hostile =
        pauses && (is_early || kb_mix(launch->options->order_seed, s->started) % CALM_ONE_IN != 0);
}

static void end_pauses(schedule *s)
{
    if (!s->has_pauses)
        return;
    for (size_t i = 0; i < s->slot_count; i++)
        s->slots[i]->is_paused = false;
    s->rounds = 0; /* those that started earlier get to see what the paused ones have done */
    s->has_pauses = false;
}

void sim_end_turn(sim_launch *launch)
{
    const sim_observer *observer = launch->observer;
    if (observer && observer->group_end)
        observer->group_end(observer->context);
    if (launch->faults.ends_with_group && launch->stop == SIM_RUNNING)
        launch->stop = SIM_STOP_FAULT;
}

static void give_turn(schedule *s, sim_group *group)
{
    sim_launch *launch = s->launch;
    const sim_observer *observer = launch->observer;
    if (observer && observer->group_begin)
        observer->group_begin(observer->context, group->index);
    (launch->run_group ? launch->run_group : sim_group_run)(launch, group);
    sim_end_turn(launch);
    s->has_pauses |= group->is_paused;
    if (group->is_running && !group->is_paused) /* it may be waiting for a paused one */
        end_pauses(s);
}

static int by_start(const void *left, const void *right)
{
    const sim_group *a = *(sim_group *const *)left, *b = *(sim_group *const *)right;
    return (a->place > b->place) - (a->place < b->place);
}

static int by_index(const void *left, const void *right)
{
    const sim_group *a = *(sim_group *const *)left, *b = *(sim_group *const *)right;
    return (a->index > b->index) - (a->index < b->index);
}

/* Gives each waiting group a turn, and returns how many still wait. A chain of waits follows
 * either tickets or the groups' numbers, and one round in its own order ends it. */
static size_t run_waiting_groups(schedule *s)
{
    size_t waiting = 0;
    if (s->slot_count > 1)
        qsort((void *)s->slots, s->slot_count, sizeof(sim_group *),
              s->rounds++ % 2 ? by_index : by_start);
    for (size_t i = 0; i < s->slot_count && s->launch->stop == SIM_RUNNING; i++) {
        if (s->slots[i]->is_running && !s->slots[i]->is_paused)
            give_turn(s, s->slots[i]);
        waiting += s->slots[i]->is_running;
    }
    return waiting;
}

static uint64_t hash_waiting_groups(const schedule *s)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < s->slot_count; i++)
        sum += s->slots[i]->is_running ? sim_hash_group(s->launch, s->slots[i]) : 0;
    return sum;
}

static void raise_stall(const schedule *s, size_t waiting, bool is_proved)
{
    sim_launch *launch = s->launch;
    const sim_group *first = NULL;
    for (size_t i = s->slot_count; i-- > 0;)
        first = s->slots[i]->is_running ? s->slots[i] : first;
    bool others_are_shut_out = s->started < group_total(launch);
    if (first && others_are_shut_out && waiting != launch->resident_limit) {
        sim_raise_unsupported(launch, first->sleeper, "this many large groups that wait at once");
    } else if (first && !launch->faults.is_ending) {
        sim_fault *fault = sim_raise(launch, KB_FINDING_TIMEOUT, first->sleeper);
        fault->as.timeout.is_endless = true;
        fault->as.timeout.wait = others_are_shut_out ? KB_CAUSE_TOO_MANY_WAIT
                                 : is_proved         ? KB_CAUSE_ENDLESS_WAIT
                                                     : KB_CAUSE_LONG_WAIT;
    }
    launch->stop = SIM_STOP_FAULT;
}

/* Runs waiting groups until at most `capacity` are left. If memory stays as it is, and all come
 * round to a state that they were in, then they will wait for ever. */
static void drain(schedule *s, size_t capacity)
{
    sim_launch *launch = s->launch;
    uint64_t idle_since = launch->instructions, saved_hash = 0;
    for (size_t idle = 0, waited = 0;;) {
        uint64_t changes = launch->changes;
        bool had_pauses = s->has_pauses;
        size_t waiting = run_waiting_groups(s);
        if (waiting <= capacity || launch->stop != SIM_RUNNING)
            return;
        idle = changes == launch->changes && waiting == waited && !had_pauses && !s->has_pauses
                   ? idle + 1
                   : 0;
        end_pauses(s);
        waited = waiting;
        if (idle == 0) {
            idle_since = launch->instructions;
            continue;
        }
        uint64_t hash = hash_waiting_groups(s);
        bool repeats = idle > 1 && hash == saved_hash;
        if (launch->is_sample && (repeats || idle == STALLED_ROUNDS))
            launch->stop = SIM_STOP_INCOMPLETE;
        else if (repeats || launch->instructions - idle_since > STALLED_INSTRUCTIONS)
            raise_stall(s, waiting, repeats);
        if ((idle & (idle - 1)) == 0)
            saved_hash = hash;
    }
}

static sim_group *idle_slot(const schedule *s)
{
    for (size_t i = s->slot_count; i-- > 0;)
        if (!s->slots[i]->is_running)
            return s->slots[i];
    return NULL;
}

static size_t most_resident(const sim_launch *launch)
{
    size_t fitting = ((size_t)MAX_RESIDENT_MIB << 20) / sim_group_size(launch);
    return KB_MAX(launch->resident_limit ? KB_MIN(fitting, launch->resident_limit) : fitting, 1);
}

static void start_group(schedule *s, uint64_t index)
{
    size_t most = most_resident(s->launch);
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
    plan_pauses(s, group);
    group->place = s->started++;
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
    uint64_t order[SIM_SHUFFLED_GROUPS], last = group_total(launch) - 1;
    /* Where not all fit, a group that waits for the one numbered before it can be shut out. */
    bool is_reversed = launch->options->any_start_order && launch->survey.may_wait &&
                       launch->resident_limit > 0 && last >= launch->resident_limit;
    uint64_t shuffled = UINT64_MAX, in_turn = 1;
    for (; s.started <= last && launch->stop == SIM_RUNNING; in_turn *= PATIENCE) {
        uint64_t before = launch->instructions, end = KB_MIN(s.started + in_turn, last + 1);
        while (s.started < end && launch->stop == SIM_RUNNING) {
            size_t place = s.started % SIM_SHUFFLED_GROUPS;
            if (shuffled != s.started - place)
                sim_shuffle_groups(launch, shuffled = s.started - place, order);
            start_group(&s, is_reversed ? last - order[place] : order[place]);
        }
        s.started += sim_run_ahead(launch, s.started, last + 1 - s.started,
                                   (launch->instructions - before) / in_turn + 1);
    }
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
