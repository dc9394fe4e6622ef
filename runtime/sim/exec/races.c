/* A race is two unordered accesses to one byte, at least one a write, and not both atomic.
 *
 * For each word and each kind of access, the history keeps two that are not ordered with each
 * other, as far apart as possible. With barriers alone, a later access that is ordered after both
 * is ordered after all the rest. Fences and partial warp syncs can order it after any few of them,
 * so a kernel with those keeps the rest too, in a list. */
#include <stdlib.h>
#include <string.h>

#include "sim/exec/races.h"

enum { MAX_EXTRAS = 1 << 22, TIDIED_EXTRAS = 8 };

enum {
    READS = 1 << SIM_PLAIN_READS,
    WRITES = 1 << SIM_PLAIN_WRITES,
    UPDATES = 1 << SIM_ATOMIC_UPDATES | 1 << SIM_GROUP_UPDATES,
    GROUP_ATOMICS = 1 << SIM_GROUP_UPDATES | 1 << SIM_GROUP_SWAPS,
    ATOMICS = UPDATES | 1 << SIM_SWAPS | 1 << SIM_ATOMIC_LOADS | GROUP_ATOMICS,
};

const unsigned sim_rivals_of[SIM_ACCESS_KINDS] = {
    [SIM_PLAIN_READS] = WRITES | UPDATES,
    [SIM_PLAIN_WRITES] = WRITES | READS | ATOMICS,
    [SIM_ATOMIC_UPDATES] = WRITES | READS | GROUP_ATOMICS,
    [SIM_SWAPS] = WRITES | GROUP_ATOMICS,
    [SIM_ATOMIC_LOADS] = WRITES | GROUP_ATOMICS,
    [SIM_GROUP_UPDATES] = WRITES | READS | ATOMICS,
    [SIM_GROUP_SWAPS] = WRITES | ATOMICS,
};

/* Stands for any group that had its last turn before this one started. */
#define EARLIER_GROUP UINT32_MAX

/* Only fences, and findings, need to tell the earlier groups apart. */
SIM_INLINE sim_stamp stamp_at(const sim_probe *p, const struct sim_chunk *chunk,
                              const uint32_t *slot, size_t cell)
{
    const sim_launch *launch = p->warp->launch;
    const sim_group_order *own = &p->warp->group->order;
    uint32_t clock = slot[cell], maker = slot[sim_cell_count(chunk) + cell];
    uint32_t group = clock >= own->turn ? p->group
                     : clock >= own->start || (clock && p->is_global && launch->survey.has_fences)
                         ? sim_group_at(&launch->order, clock)
                         : EARLIER_GROUP;
    return (sim_stamp){clock, group, (uint16_t)maker, (uint16_t)(maker >> 16)};
}

static sim_pair pair_of(const sim_probe *p, unsigned thread, const sim_stamp *earlier,
                        unsigned kind)
{
    return (sim_pair){
        p->touch,    thread % SIM_LANES, earlier, kind == SIM_PLAIN_WRITES, UPDATES >> kind & 1,
        p->is_global};
}

static bool is_ordered_in_warp_or_by_fences(const sim_probe *p, unsigned thread,
                                            const sim_stamp *earlier, unsigned kind)
{
    const sim_warp_order *order = &p->warp->order;
    unsigned lane = thread % SIM_LANES;
    if (earlier->group == p->group && earlier->thread / SIM_LANES == p->warp->index &&
        earlier->clock < order->last_sync &&
        (earlier->clock < order->whole_sync ||
         earlier->clock < order->synced[lane][earlier->thread % SIM_LANES]))
        return true;
    sim_pair pair = pair_of(p, thread, earlier, kind);
    return p->has_fences && sim_ordered_by_fences(&pair);
}

SIM_INLINE bool is_near(const sim_probe *p, const sim_stamp *earlier)
{
    return !p->is_global || earlier->group == p->group;
}

SIM_INLINE bool is_ordered(const sim_probe *p, unsigned thread, const sim_stamp *earlier,
                           unsigned kind)
{
    if (is_near(p, earlier) ? earlier->clock < p->barrier || earlier->thread == thread
                            : earlier->clock == 0)
        return true;
    return (p->has_fences || p->warp->order.last_sync > earlier->clock) &&
           is_ordered_in_warp_or_by_fences(p, thread, earlier, kind);
}

static sim_verb verb_of(unsigned kind)
{
    return kind == SIM_PLAIN_WRITES                              ? SIM_WRITES
           : kind == SIM_PLAIN_READS || kind == SIM_ATOMIC_LOADS ? SIM_READS
                                                                 : SIM_UPDATES;
}

static bool are_both_atomic(const sim_probe *p, unsigned kind)
{
    return (ATOMICS >> p->kind & ATOMICS >> kind) & 1;
}

static void raise_race(const sim_probe *p, unsigned thread, const sim_stamp *earlier, unsigned kind,
                       uint64_t address)
{
    sim_launch *launch = p->warp->launch;
    const sim_group_order *group = &p->warp->group->order;
    if (are_both_atomic(p, kind) && is_near(p, earlier))
        return;
    sim_actor who = sim_actor_at(p->warp, p->touch->instruction, thread % SIM_LANES);
    who.verb = verb_of(p->kind);
    sim_fault *fault = sim_raise(launch, KB_FINDING_RACE, who);
    if (!fault)
        return;
    sim_pair pair = pair_of(p, thread, earlier, kind);
    uint32_t serial = sim_group_at(&launch->order, earlier->clock);
    fault->other = (sim_actor){launch->order.group_indices[serial], earlier->thread, earlier->site,
                               verb_of(kind)};
    fault->object = p->touch->object;
    fault->offset = (int64_t)(address - p->base);
    fault->as.race.how =
        are_both_atomic(p, kind) ? KB_CAUSE_NARROW_ATOMIC : sim_missing_fence(&pair);
    fault->as.race.barrier_pc = group->barrier_pc;
    fault->as.race.follows_atomic = group->has_used_atomic;
    fault->as.race.only_flag_is_wrong =
        earlier->group == group->serial && earlier->clock < group->any_barrier;
}

SIM_INLINE int distance(const sim_stamp *from, uint32_t group, unsigned thread)
{
    return from->group != group ? 2 : from->thread / SIM_LANES != thread / SIM_LANES;
}

/* Drops, from the head of the list, what this stamp or the last barrier has made needless. */
static void tidy_list(const sim_probe *p, uint32_t *link, const sim_stamp *newer)
{
    sim_history *history = p->history;
    for (unsigned i = 0; *link && i < TIDIED_EXTRAS; i++) {
        uint32_t number = *link;
        struct sim_extra *extra = &history->extras[number - 1];
        if (distance(&extra->stamp, newer->group, newer->thread) == 0 &&
            extra->stamp.clock <= newer->clock)
            extra->lanes &= ~(1U << newer->thread % SIM_LANES);
        if (extra->lanes && !(is_near(p, &extra->stamp) && extra->stamp.clock < p->barrier)) {
            link = &extra->next;
            continue;
        }
        *link = extra->next;
        extra->next = history->free_extra;
        history->free_extra = number;
    }
}

static void add_to_list(const sim_probe *p, struct sim_chunk *chunk, size_t cell, sim_stamp stamp)
{
    sim_history *history = p->history;
    if (!chunk->lists[p->kind])
        chunk->lists[p->kind] = kb_alloc(sim_cell_count(chunk), sizeof(uint32_t));
    uint32_t *head = &chunk->lists[p->kind][cell], lane = 1U << stamp.thread % SIM_LANES;
    tidy_list(p, head, &stamp);
    stamp.thread -= stamp.thread % SIM_LANES;
    struct sim_extra *newest = *head ? &history->extras[*head - 1] : NULL;
    if (newest && memcmp(&newest->stamp, &stamp, sizeof stamp) == 0)
        newest->lanes |= lane;
    else if (history->free_extra || history->extra_count < MAX_EXTRAS)
        *head = sim_add_extra(history, (struct sim_extra){stamp, lane, *head});
}

/* A write that follows them all stands for them from then on. */
static void check_list(const sim_probe *p, unsigned thread, uint32_t *head, unsigned kind,
                       uint64_t address)
{
    sim_history *history = p->history;
    uint32_t *link = head;
    for (; *link; link = &history->extras[*link - 1].next) {
        const struct sim_extra *extra = &history->extras[*link - 1];
        if (are_both_atomic(p, kind) && is_near(p, &extra->stamp))
            continue;
        SIM_EACH_LANE (lane, extra->lanes) {
            sim_stamp earlier = extra->stamp;
            earlier.thread += lane;
            if (!is_ordered(p, thread, &earlier, kind))
                raise_race(p, thread, &earlier, kind, address);
        }
    }
    if (p->kind == SIM_PLAIN_WRITES) {
        *link = history->free_extra;
        history->free_extra = *head;
        *head = 0;
    }
}

SIM_INLINE void remember(const sim_probe *p, unsigned thread, struct sim_chunk *chunk, size_t cell)
{
    uint32_t *const *slots = chunk->slots[p->kind];
    uint32_t *slot = slots[0] ? slots[0] : sim_add_slot(chunk, p->kind, 0);
    sim_stamp first = stamp_at(p, chunk, slot, cell);
    if (!is_ordered(p, thread, &first, p->kind)) {
        slot = slots[1] ? slots[1] : sim_add_slot(chunk, p->kind, 1);
        sim_stamp kept = stamp_at(p, chunk, slot, cell);
        if (!is_ordered(p, thread, &kept, p->kind)) {
            const sim_survey *survey = &p->warp->launch->survey;
            sim_stamp now = {p->clock, p->group, (uint16_t)thread, p->site};
            int new_distance = distance(&first, p->group, thread),
                old_distance = distance(&first, kept.group, kept.thread);
            if (survey->has_fences || (survey->has_warp_syncs && new_distance + old_distance == 0))
                add_to_list(p, chunk, cell, new_distance >= old_distance ? kept : now);
            if (new_distance < old_distance)
                return;
        }
    }
    slot[cell] = p->clock;
    slot[sim_cell_count(chunk) + cell] = sim_maker(p->site, thread);
}

SIM_INLINE void check_cell(const sim_probe *p, unsigned thread, struct sim_chunk *chunk,
                           uint64_t address, unsigned rivals)
{
    size_t cell = address % SIM_CHUNK >> chunk->cell_bits;
    SIM_EACH_LANE (rival, rivals & chunk->kinds) {
        uint32_t *const *slots = chunk->slots[rival];
        for (unsigned slot = 0; slot < SIM_SLOTS && slots[slot]; slot++) {
            sim_stamp earlier = stamp_at(p, chunk, slots[slot], cell);
            if (!is_ordered(p, thread, &earlier, rival))
                raise_race(p, thread, &earlier, rival, address);
        }
        if (chunk->lists[rival] && !p->warp->launch->faults.is_ending)
            check_list(p, thread, &chunk->lists[rival][cell], rival, address);
    }
    remember(p, thread, chunk, cell);
}

void sim_check_lanes(const sim_probe *probe, uint32_t mask, const int64_t *offsets, size_t extra,
                     unsigned size, uint32_t unchanged)
{
    const sim_probe p = *probe;
    sim_launch *launch = p.warp->launch;
    bool keeps_two =
        p.kind != SIM_PLAIN_WRITES && !launch->survey.has_fences && !launch->survey.has_warp_syncs;
    uint64_t last = UINT64_MAX, before_last = UINT64_MAX;

    SIM_EACH_LANE (lane, mask) {
        uint64_t address = p.base + (uint64_t)offsets[lane] + extra;
        /* A third reader of one place could not change what the history keeps. */
        if (keeps_two && address == last && last == before_last)
            continue;
        before_last = last;
        last = address;

        unsigned thread = p.warp->index * SIM_LANES + lane;
        unsigned rivals = unchanged >> lane & 1 ? p.rivals & ~(unsigned)WRITES : p.rivals;
        for (uint64_t end = address + size; address < end;) {
            struct sim_chunk *chunk =
                sim_chunk_for(launch, p.history, address, (unsigned)(end - address));
            check_cell(&p, thread, chunk, address, rivals);
            address += 1U << chunk->cell_bits;
        }
    }
}
