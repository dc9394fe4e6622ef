/* A race is two unordered accesses to one byte, at least one a write, and not both atomic.
 *
 * For each word and each kind of access, the history keeps two that are not ordered with each
 * other, as far apart as possible: the next access may be ordered after one, but seldom after both.
 */
#include <stdlib.h>

#include "sim/exec/machine.h"

enum { CHUNK_BITS = 8, CHUNK = 1 << CHUNK_BITS, WORD_BITS = 2, WORD = 4, SLOTS = 2 };

/* Compare-and-swap has a history apart from other atomics', since it may meet a plain read: its
 * loop starts with one, and survives its being stale. */
enum { SWAPS = SIM_UPDATES + 1, VERBS };

/* A cell is a word until something touches part of one, and a byte from then on. */
struct sim_chunk {
    unsigned cell_bits;
    unsigned verbs;                  /* a bit for each that has stamps */
    sim_stamp *stamps[VERBS][SLOTS]; /* each made when first needed */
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
    bool has_fences;
} probe;

void sim_history_free(sim_history *history)
{
    for (size_t i = 0; i < history->chunk_count; i++) {
        for (size_t k = 0; history->chunks[i] && k < (size_t)VERBS * SLOTS; k++)
            free(history->chunks[i]->stamps[k / SLOTS][k % SLOTS]);
        free(history->chunks[i]);
    }
    free((void *)history->chunks);
    *history = (sim_history){0};
}

static void split_into_bytes(struct sim_chunk *chunk)
{
    for (size_t k = 0; k < (size_t)VERBS * SLOTS; k++) {
        sim_stamp **stamps = &chunk->stamps[k / SLOTS][k % SLOTS], *words = *stamps;
        if (!words)
            continue;
        *stamps = kb_alloc(CHUNK, sizeof *words);
        for (size_t i = 0; i < CHUNK; i++)
            (*stamps)[i] = words[i >> WORD_BITS];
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
        split_into_bytes(*chunk);
    return *chunk;
}

static bool is_ordered_in_warp_or_by_fences(const probe *p, unsigned thread,
                                            const sim_stamp *earlier)
{
    const sim_warp_order *order = &p->warp->order;
    unsigned lane = thread % SIM_LANES;
    if (earlier->group == p->group && earlier->thread / SIM_LANES == p->warp->index &&
        (earlier->clock < order->whole_sync ||
         earlier->clock < order->synced[lane][earlier->thread % SIM_LANES]))
        return true;
    return p->has_fences && sim_ordered_by_fences(p->touch, lane, earlier, p->is_global);
}

SIM_INLINE bool is_ordered(const probe *p, unsigned thread, const sim_stamp *earlier)
{
    bool is_near = !p->is_global || earlier->group == p->group;
    if (is_near ? earlier->clock < p->barrier || earlier->thread == thread : earlier->clock == 0)
        return true;
    return (p->has_fences || p->warp->order.last_sync > earlier->clock) &&
           is_ordered_in_warp_or_by_fences(p, thread, earlier);
}

static void raise_race(const probe *p, unsigned thread, const sim_stamp *earlier, unsigned verb,
                       uint64_t address)
{
    sim_launch *launch = p->warp->launch;
    const sim_group_order *group = &p->warp->group->order;
    sim_actor who = sim_actor_at(p->warp, p->touch->instruction, thread % SIM_LANES);
    who.verb = p->touch->verb;
    sim_fault *fault = sim_raise(launch, KB_FINDING_RACE, who);
    if (!fault)
        return;
    fault->other = (sim_actor){launch->order.group_indices[earlier->group], earlier->thread,
                               earlier->site, verb == SWAPS ? SIM_UPDATES : (sim_verb)verb};
    fault->object = p->touch->object;
    fault->offset = (int64_t)(address - p->base);
    fault->as.race.barrier_pc = group->barrier_pc;
    fault->as.race.only_flag_is_wrong =
        earlier->group == group->serial && earlier->clock < group->any_barrier;
}

SIM_INLINE int distance(const sim_stamp *from, uint32_t group, unsigned thread)
{
    return from->group != group ? 2 : from->thread / SIM_LANES != thread / SIM_LANES;
}

SIM_INLINE void remember(const probe *p, unsigned thread, struct sim_chunk *chunk, size_t cell,
                         unsigned verb)
{
    sim_stamp **slots = chunk->stamps[verb];
    int slot = slots[0] && !is_ordered(p, thread, &slots[0][cell]);
    if (!slots[slot]) {
        slots[slot] = kb_alloc(CHUNK >> chunk->cell_bits, sizeof(sim_stamp));
        chunk->verbs |= 1U << verb;
    }
    const sim_stamp *first = &slots[0][cell];
    sim_stamp *kept = &slots[slot][cell];
    if (slot == 0 || is_ordered(p, thread, kept) ||
        distance(first, p->group, thread) >= distance(first, kept->group, kept->thread))
        *kept = (sim_stamp){p->clock, p->group, (uint16_t)thread, p->site};
}

SIM_INLINE void check_cell(const probe *p, unsigned thread, struct sim_chunk *chunk,
                           uint64_t address, unsigned verb, unsigned rivals)
{
    size_t cell = address % CHUNK >> chunk->cell_bits;
    SIM_EACH_LANE (rival, rivals & chunk->verbs) {
        sim_stamp *const *slots = chunk->stamps[rival];
        if (!is_ordered(p, thread, &slots[0][cell]))
            raise_race(p, thread, &slots[0][cell], rival, address);
        else if (slots[1] && !is_ordered(p, thread, &slots[1][cell]))
            raise_race(p, thread, &slots[1][cell], rival, address);
    }
    remember(p, thread, chunk, cell, verb);
}

static void check_bytes(const probe *p, unsigned thread, uint64_t address, unsigned size,
                        unsigned verb, unsigned rivals)
{
    for (uint64_t end = address + size; address < end;) {
        struct sim_chunk *chunk = prepare_chunk(p, address, (unsigned)(end - address));
        check_cell(p, thread, chunk, address, verb, rivals);
        address += 1U << chunk->cell_bits;
    }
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
        .has_fences = warp->launch->order.node_count > 0,
    };
}

bool sim_is_ordered(const sim_touch *touch, unsigned lane, const sim_stamp *earlier)
{
    const probe p = begin(touch);
    return is_ordered(&p, touch->warp->index * SIM_LANES + lane, earlier);
}

void sim_race_check(const sim_touch *touch, uint32_t mask, const int64_t *offsets, size_t extra,
                    unsigned size, uint32_t unchanged)
{
    static const unsigned rivals_of[VERBS] = {
        [SIM_READS] = 1 << SIM_WRITES | 1 << SIM_UPDATES,
        [SIM_WRITES] = 1 << SIM_WRITES | 1 << SIM_READS | 1 << SIM_UPDATES | 1 << SWAPS,
        [SIM_UPDATES] = 1 << SIM_WRITES | 1 << SIM_READS,
        [SWAPS] = 1 << SIM_WRITES,
    };
    const probe p = begin(touch);
    bool swaps = touch->verb == SIM_UPDATES && touch->instruction->mode == KB_ATOMIC_CAS;
    unsigned verb = swaps ? SWAPS : touch->verb;
    uint64_t last = UINT64_MAX, before_last = UINT64_MAX;

    SIM_EACH_LANE (lane, mask) {
        uint64_t address = p.base + (uint64_t)offsets[lane] + extra;
        /* A third reader of one place could not change what the history keeps. */
        if (verb != SIM_WRITES && address == last && last == before_last)
            continue;
        before_last = last;
        last = address;

        unsigned thread = p.warp->index * SIM_LANES + lane;
        unsigned rivals = rivals_of[verb] & ~((unchanged >> lane & 1) << SIM_WRITES);
        struct sim_chunk *chunk = p.history->chunks[address >> CHUNK_BITS];
        if (size == WORD && address % WORD == 0 && chunk && chunk->cell_bits == WORD_BITS)
            check_cell(&p, thread, chunk, address, verb, rivals);
        else
            check_bytes(&p, thread, address, size, verb, rivals);
    }
}
