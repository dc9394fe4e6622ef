/* A race is two unordered accesses to one byte, at least one a write, and not both atomic.
 *
 * For each word and each kind of access, the history keeps two that are not ordered with each
 * other, as far apart as possible. With barriers alone, a later access that is ordered after both
 * is ordered after all the rest. Fences and partial warp syncs can order it after any few of them,
 * so a kernel with those keeps the rest too, in a list. */
#include <stdlib.h>
#include <string.h>

#include "sim/exec/machine.h"

enum { CHUNK_BITS = 8, CHUNK = 1 << CHUNK_BITS, WORD_BITS = 2, WORD = 4, SLOTS = 2 };
enum { MAX_EXTRAS = 1 << 22, TIDIED_EXTRAS = 8 };

/* Compare-and-swap is a kind apart from other atomics, since it may meet a plain read: its loop
 * starts with one, and survives its being stale. */
enum { READS, WRITES, UPDATES, SWAPS, LOADS, GROUP_UPDATES, GROUP_SWAPS, KINDS };
enum {
    GROUP_ATOMICS = 1 << GROUP_UPDATES | 1 << GROUP_SWAPS,
    ATOMICS = 1 << UPDATES | 1 << SWAPS | 1 << LOADS | GROUP_ATOMICS,
};

static const unsigned rivals_of[KINDS] = {
    [READS] = 1 << WRITES | 1 << UPDATES | 1 << GROUP_UPDATES,
    [WRITES] = 1 << WRITES | 1 << READS | ATOMICS,
    [UPDATES] = 1 << WRITES | 1 << READS | GROUP_ATOMICS,
    [SWAPS] = 1 << WRITES | GROUP_ATOMICS,
    [LOADS] = 1 << WRITES | GROUP_ATOMICS,
    [GROUP_UPDATES] = 1 << WRITES | 1 << READS | ATOMICS,
    [GROUP_SWAPS] = 1 << WRITES | ATOMICS,
};

/* A cell is a word until something touches part of one, and a byte from then on. */
struct sim_chunk {
    unsigned cell_bits;
    unsigned kinds;                  /* a bit for each that has stamps */
    sim_stamp *stamps[KINDS][SLOTS]; /* each made when first needed */
    uint32_t *lists[KINDS];          /* likewise; 1 + the index of the newest extra */
};

/* Some lanes of one warp. The stamp's thread is its lane 0. */
struct sim_extra {
    sim_stamp stamp;
    uint32_t lanes, next;
};

/* One warp's access, with all that stays the same from lane to lane. */
typedef struct {
    const sim_touch *touch;
    sim_warp *warp;
    sim_history *history;
    uint64_t base;
    bool is_global;
    uint32_t barrier;
    uint32_t clock, group;
    uint16_t site;
    unsigned kind;
    bool has_fences;
} probe;

void sim_history_free(sim_history *history)
{
    for (size_t i = 0; i < history->chunk_count; i++) {
        struct sim_chunk *chunk = history->chunks[i];
        SIM_EACH_LANE (kind, chunk ? chunk->kinds : 0) {
            free(chunk->stamps[kind][0]);
            free(chunk->stamps[kind][1]);
            free(chunk->lists[kind]);
        }
        free(chunk);
    }
    free((void *)history->chunks);
    free(history->extras);
    *history = (sim_history){0};
}

static uint32_t add_extra(sim_history *history, struct sim_extra extra)
{
    uint32_t number = history->free_extra;
    if (number) {
        history->free_extra = history->extras[number - 1].next;
        history->extras[number - 1] = extra;
        return number;
    }
    *KB_PUSH(history->extras, history->extra_count) = extra;
    return (uint32_t)history->extra_count;
}

static uint32_t copy_list(sim_history *history, uint32_t number)
{
    uint32_t copy = 0;
    for (; number; number = history->extras[number - 1].next) {
        struct sim_extra extra = history->extras[number - 1];
        extra.next = copy;
        copy = add_extra(history, extra);
    }
    return copy;
}

static void split_into_bytes(sim_history *history, struct sim_chunk *chunk)
{
    for (size_t k = 0; k < (size_t)KINDS * SLOTS; k++) {
        sim_stamp **stamps = &chunk->stamps[k / SLOTS][k % SLOTS], *words = *stamps;
        if (!words)
            continue;
        *stamps = kb_alloc(CHUNK, sizeof *words);
        for (size_t i = 0; i < CHUNK; i++)
            (*stamps)[i] = words[i >> WORD_BITS];
        free(words);
    }
    for (size_t kind = 0; kind < KINDS; kind++) {
        uint32_t *words = chunk->lists[kind];
        if (!words)
            continue;
        chunk->lists[kind] = kb_alloc(CHUNK, sizeof *words);
        for (size_t i = 0; i < CHUNK; i++)
            chunk->lists[kind][i] = copy_list(history, words[i >> WORD_BITS]);
        free(words);
    }
    chunk->cell_bits = 0;
}

static struct sim_chunk *prepare_chunk(const probe *p, uint64_t address, unsigned size)
{
    struct sim_chunk **chunk = &p->history->chunks[address >> CHUNK_BITS];
    if (!*chunk) {
        *chunk = kb_alloc(1, sizeof **chunk);
        (*chunk)->cell_bits = WORD_BITS;
        p->warp->launch->touched_pieces++;
    }
    if ((address | size) % WORD != 0 && (*chunk)->cell_bits)
        split_into_bytes(p->history, *chunk);
    return *chunk;
}

static sim_pair pair_of(const probe *p, unsigned thread, const sim_stamp *earlier, unsigned kind)
{
    return (sim_pair){p->touch, thread % SIM_LANES, earlier, kind == WRITES, p->is_global};
}

static bool is_ordered_in_warp_or_by_fences(const probe *p, unsigned thread,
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

SIM_INLINE bool is_near(const probe *p, const sim_stamp *earlier)
{
    return !p->is_global || earlier->group == p->group;
}

SIM_INLINE bool is_ordered(const probe *p, unsigned thread, const sim_stamp *earlier, unsigned kind)
{
    if (is_near(p, earlier) ? earlier->clock < p->barrier || earlier->thread == thread
                            : earlier->clock == 0)
        return true;
    return (p->has_fences || p->warp->order.last_sync > earlier->clock) &&
           is_ordered_in_warp_or_by_fences(p, thread, earlier, kind);
}

static sim_verb verb_of(unsigned kind)
{
    return kind == WRITES ? SIM_WRITES : kind == READS || kind == LOADS ? SIM_READS : SIM_UPDATES;
}

static bool are_both_atomic(const probe *p, unsigned kind)
{
    return (ATOMICS >> p->kind & ATOMICS >> kind) & 1;
}

static void raise_race(const probe *p, unsigned thread, const sim_stamp *earlier, unsigned kind,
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
    fault->other = (sim_actor){launch->order.group_indices[earlier->group], earlier->thread,
                               earlier->site, verb_of(kind)};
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
static void tidy_list(const probe *p, uint32_t *link, const sim_stamp *newer)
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

static void add_to_list(const probe *p, struct sim_chunk *chunk, size_t cell, sim_stamp stamp)
{
    sim_history *history = p->history;
    if (!chunk->lists[p->kind])
        chunk->lists[p->kind] = kb_alloc(CHUNK >> chunk->cell_bits, sizeof(uint32_t));
    uint32_t *head = &chunk->lists[p->kind][cell], lane = 1U << stamp.thread % SIM_LANES;
    tidy_list(p, head, &stamp);
    stamp.thread -= stamp.thread % SIM_LANES;
    struct sim_extra *newest = *head ? &history->extras[*head - 1] : NULL;
    if (newest && memcmp(&newest->stamp, &stamp, sizeof stamp) == 0)
        newest->lanes |= lane;
    else if (history->free_extra || history->extra_count < MAX_EXTRAS)
        *head = add_extra(history, (struct sim_extra){stamp, lane, *head});
}

/* A write that follows them all stands for them from then on. */
static void check_list(const probe *p, unsigned thread, uint32_t *head, unsigned kind,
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
    if (p->kind == WRITES) {
        *link = history->free_extra;
        history->free_extra = *head;
        *head = 0;
    }
}

SIM_INLINE void remember(const probe *p, unsigned thread, struct sim_chunk *chunk, size_t cell)
{
    sim_stamp **slots = chunk->stamps[p->kind];
    sim_stamp now = {p->clock, p->group, (uint16_t)thread, p->site};
    int slot = slots[0] && !is_ordered(p, thread, &slots[0][cell], p->kind);
    if (!slots[slot]) {
        slots[slot] = kb_alloc(CHUNK >> chunk->cell_bits, sizeof(sim_stamp));
        chunk->kinds |= 1U << p->kind;
    }
    const sim_stamp *first = &slots[0][cell];
    sim_stamp *kept = &slots[slot][cell];
    if (slot == 0 || is_ordered(p, thread, kept, p->kind)) {
        *kept = now;
        return;
    }
    int new_distance = distance(first, p->group, thread),
        old_distance = distance(first, kept->group, kept->thread);
    const sim_survey *survey = &p->warp->launch->survey;
    if (survey->has_fences || (survey->has_warp_syncs && new_distance + old_distance == 0))
        add_to_list(p, chunk, cell, new_distance >= old_distance ? *kept : now);
    if (new_distance >= old_distance)
        *kept = now;
}

SIM_INLINE void check_cell(const probe *p, unsigned thread, struct sim_chunk *chunk,
                           uint64_t address, unsigned rivals)
{
    size_t cell = address % CHUNK >> chunk->cell_bits;
    SIM_EACH_LANE (rival, rivals & chunk->kinds) {
        sim_stamp *const *slots = chunk->stamps[rival];
        for (unsigned slot = 0; slot < SLOTS && slots[slot]; slot++)
            if (!is_ordered(p, thread, &slots[slot][cell], rival))
                raise_race(p, thread, &slots[slot][cell], rival, address);
        if (chunk->lists[rival] && !p->warp->launch->faults.is_ending)
            check_list(p, thread, &chunk->lists[rival][cell], rival, address);
    }
    remember(p, thread, chunk, cell);
}

static void check_bytes(const probe *p, unsigned thread, uint64_t address, unsigned size,
                        unsigned rivals)
{
    for (uint64_t end = address + size; address < end;) {
        struct sim_chunk *chunk = prepare_chunk(p, address, (unsigned)(end - address));
        check_cell(p, thread, chunk, address, rivals);
        address += 1U << chunk->cell_bits;
    }
}

static unsigned kind_of(const sim_touch *touch, bool is_global)
{
    const sim_instruction *in = touch->instruction;
    bool is_narrow = is_global && (in->flags & SIM_IN_GROUP);
    if (touch->verb != SIM_UPDATES)
        return touch->verb == SIM_READS ? READS : WRITES;
    if (in->mode == KB_ATOMIC_LOAD)
        return LOADS;
    if (in->mode == KB_ATOMIC_CAS)
        return is_narrow ? GROUP_SWAPS : SWAPS;
    return is_narrow ? GROUP_UPDATES : UPDATES;
}

static probe begin(const sim_touch *touch)
{
    sim_warp *warp = touch->warp;
    sim_object *object = &warp->launch->objects[touch->object];
    bool is_global = object->variable.space == SIM_GLOBAL;
    sim_history *history = is_global ? &object->history : &warp->group->local_history;
    if (!history->chunks) {
        size_t size = is_global ? object->variable.size : warp->launch->local_size;
        history->chunk_count = size / CHUNK + 1;
        history->chunks = kb_alloc(history->chunk_count, sizeof(struct sim_chunk *));
    }
    return (probe){
        .touch = touch,
        .warp = warp,
        .history = history,
        .base = is_global ? 0 : object->base,
        .is_global = is_global,
        .barrier = warp->group->order.barrier[is_global],
        .clock = warp->launch->order.clock,
        .group = warp->group->order.serial,
        .site = touch->instruction->site,
        .kind = kind_of(touch, is_global),
        .has_fences = warp->launch->order.node_count > 0,
    };
}

void sim_race_check(const sim_touch *touch, uint32_t mask, const int64_t *offsets, size_t extra,
                    unsigned size, uint32_t unchanged)
{
    const probe p = begin(touch);
    const sim_survey *survey = &p.warp->launch->survey;
    bool keeps_two = p.kind != WRITES && !survey->has_fences && !survey->has_warp_syncs;
    uint64_t last = UINT64_MAX, before_last = UINT64_MAX;

    SIM_EACH_LANE (lane, mask) {
        uint64_t address = p.base + (uint64_t)offsets[lane] + extra;
        /* A third reader of one place could not change what the history keeps. */
        if (keeps_two && address == last && last == before_last)
            continue;
        before_last = last;
        last = address;

        unsigned thread = p.warp->index * SIM_LANES + lane;
        unsigned rivals = rivals_of[p.kind] & ~((unchanged >> lane & 1) << WRITES);
        struct sim_chunk *chunk = p.history->chunks[address >> CHUNK_BITS];
        if (size == WORD && address % WORD == 0 && chunk && chunk->cell_bits == WORD_BITS)
            check_cell(&p, thread, chunk, address, rivals);
        else
            check_bytes(&p, thread, address, size, rivals);
    }
}
