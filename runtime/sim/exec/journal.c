#include "sim/exec/journal.h"

/* Clocks count from the group's start. */
typedef struct {
    uint64_t index, instructions;
    uint32_t clocks;
    size_t end;
} group_head;

/* The places follow if it is scattered, and then the bytes. */
typedef struct {
    const sim_instruction *instruction;
    sim_outline outline;
    uint32_t object, unchanged;
    uint32_t clock, barrier, any_barrier, barrier_pc, whole_sync;
    uint32_t earlier; /* how far back the one before it lies; 0 for the first */
    uint8_t warp, verb;
} entry;

enum {
    PLACES_SIZE = SIM_LANES * sizeof(uint32_t),
    FIRST_CAPACITY = 1 << 16,
    WORD = 4,
    ENTRIES_AHEAD = 8
};

static size_t lane_size(const sim_outline *o)
{
    return (size_t)o->size * o->count;
}

static size_t size_of(const sim_outline *o)
{
    return sizeof(entry) + (sim_is_scattered(o) ? PLACES_SIZE : 0) + SIM_LANES * lane_size(o);
}

static uint32_t *places_of(entry *e)
{
    return (uint32_t *)(e + 1);
}

static char *bytes_of(entry *e)
{
    return (char *)(e + 1) + (sim_is_scattered(&e->outline) ? PLACES_SIZE : 0);
}

static entry *next_of(entry *e)
{
    return (entry *)((char *)e + size_of(&e->outline));
}

static void *append(sim_journal *journal, size_t size)
{
    if (journal->size + size > journal->capacity) {
        journal->capacity = KB_MAX(2 * journal->capacity, FIRST_CAPACITY);
        journal->bytes = kb_resize(journal->bytes, journal->capacity, 1);
    }
    journal->size += size;
    return journal->bytes + journal->size - size;
}

void sim_journal_begin_group(sim_journal *journal)
{
    journal->group = journal->size;
    append(journal, sizeof(group_head));
}

void sim_journal_end_group(sim_journal *journal, const sim_group *group, uint64_t instructions)
{
    *(group_head *)(journal->bytes + journal->group) =
        (group_head){group->index, instructions,
                     group->warps->launch->order.clock - group->order.start, journal->size};
}

/* Each run of lanes that lie side by side: `size` bytes, at `place` in the object and at `own` in
 * the entry. */
#define EACH_RUN(e, place, own, size)                                                              \
    for (uint32_t rest = (e)->outline.mask, place, own, size;                                      \
         rest && (rest = take_run(e, rest, &(place), &(own), &(size)), true);)

SIM_INLINE uint32_t take_run(entry *e, uint32_t lanes, uint32_t *place, uint32_t *own,
                             uint32_t *size)
{
    const sim_outline *o = &e->outline;
    unsigned lane = (unsigned)__builtin_ctz(lanes), half = lane / SIM_HALF;
    bool is_whole =
        o->shapes[half] == SIM_CONSECUTIVE && sim_half_of(lanes, half) == SIM_WHOLE_HALF;
    *place = sim_place_in(o, places_of(e), lane);
    *own = lane * (uint32_t)lane_size(o);
    *size = (is_whole ? SIM_HALF : 1) * (uint32_t)lane_size(o);
    return lanes & ~((is_whole ? (uint32_t)SIM_WHOLE_HALF : 1U) << lane);
}

static char *memory_of(const sim_launch *launch, const entry *e)
{
    const sim_object *object = &launch->objects[e->object];
    return object->memory->bytes + object->start + e->outline.base;
}

char *sim_journal_add(const sim_touch *touch, const sim_spread *spread)
{
    const sim_warp *warp = touch->warp;
    const sim_group_order *group = &warp->group->order;
    sim_journal *journal = warp->launch->journal;
    if (journal->size > journal->limit ||
        warp->order.last_sync > KB_MAX(warp->order.whole_sync, group->start))
        return NULL;
    warp->launch->changes += touch->verb != SIM_READS; /* it may be one */
    entry *e = append(journal, size_of(&spread->outline));
    *e = (entry){
        .instruction = touch->instruction,
        .outline = spread->outline,
        .object = touch->object,
        .clock = warp->launch->order.clock - group->start,
        .barrier = group->barrier[1] - group->start,
        .any_barrier = group->any_barrier - group->start,
        .barrier_pc = group->barrier_pc,
        .whole_sync = KB_MAX(warp->order.whole_sync, group->start) - group->start,
        .warp = (uint8_t)warp->index,
        .verb = (uint8_t)touch->verb,
    };
    if (sim_is_scattered(&spread->outline))
        memcpy(places_of(e), spread->places, PLACES_SIZE);
    if (touch->verb == SIM_READS)
        EACH_RUN (e, place, own, size)
            memcpy(bytes_of(e) + own, memory_of(warp->launch, e) + place, size);
    return bytes_of(e);
}

/* Returns the words that were equal; or, for odd sizes, whether all the bytes were. */
SIM_INLINE uint32_t exchange(char *restrict a, char *restrict b, size_t size)
{
    uint32_t same = 0;
    if (size == (size_t)SIM_HALF * WORD) {
        sim_loose_word *x = (sim_loose_word *)a, *y = (sim_loose_word *)b;
        for (unsigned l = 0; l < SIM_HALF; l++) {
            uint32_t word = x[l];
            same |= sim_lane_bit[l] & (0 - (uint32_t)(word == y[l]));
            x[l] = y[l];
            y[l] = word;
        }
        return same;
    }
    char bytes[SIM_MOST_LANE_BYTES];
    memcpy(bytes, a, size);
    memcpy(a, b, size);
    memcpy(b, bytes, size);
    return memcmp(a, b, size) == 0;
}

/* Makes the change, and keeps the old bytes in the entry. False for a load that has gone stale. */
SIM_ALSO_FOR("avx2")
static bool change_bytes(const sim_launch *launch, entry *e)
{
    char *memory = memory_of(launch, e), *bytes = bytes_of(e);
    const uint32_t each = (uint32_t)lane_size(&e->outline);
    EACH_RUN (e, place, own, size) {
        if (e->verb == SIM_READS && memcmp(memory + place, bytes + own, size) != 0)
            return false;
        for (uint32_t i = 0; e->verb == SIM_UPDATES && i < size; i += WORD) {
            sim_loose_word *operand = (sim_loose_word *)(bytes + own + i);
            *operand = (uint32_t)sim_combine(e->instruction->mode, 32,
                                             *(sim_loose_word *)(memory + place + i), *operand, 0);
        }
        if (e->verb == SIM_READS)
            continue;
        if (each == WORD && size > WORD)
            e->unchanged |= exchange(memory + place, bytes + own, (size_t)SIM_HALF * WORD)
                            << own / WORD;
        else if (each == WORD)
            e->unchanged |= exchange(memory + place, bytes + own, WORD) << own / WORD;
        else
            for (uint32_t i = 0; i < size; i += each)
                e->unchanged |= (exchange(memory + place + i, bytes + own + i, each) != 0)
                                << (own + i) / each;
    }
    return true;
}

/* The last lane first, as several may have changed one word. */
static void undo_change(const sim_launch *launch, entry *e)
{
    size_t size = lane_size(&e->outline);
    for (unsigned lane = SIM_LANES; e->verb != SIM_READS && lane-- > 0;)
        if (e->outline.mask >> lane & 1)
            memcpy(memory_of(launch, e) + sim_place_in(&e->outline, places_of(e), lane),
                   bytes_of(e) + lane * size, size);
}

static sim_touch open_entry(entry *e, sim_group *stand_in, sim_spread *spread, uint8_t **marks)
{
    sim_touch touch = {&stand_in->warps[e->warp], e->instruction, e->object, e->verb};
    spread->outline = e->outline;
    if (sim_is_scattered(&e->outline))
        memcpy(spread->places, places_of(e), PLACES_SIZE);
    *marks = NULL;
    if (!sim_is_plain_buffer(&touch.warp->launch->objects[e->object], touch.verb))
        sim_prepare_spread(&touch, spread, marks);
    return touch;
}

/* The bytes to be changed are seldom in the cache, so they are asked for some entries ahead. */
static entry *prefetch(const sim_launch *launch, entry *e, const entry *end)
{
    if (e >= end)
        return e;
    const char *memory = memory_of(launch, e);
    __builtin_prefetch(memory + e->outline.low, 1);
    __builtin_prefetch(memory + e->outline.high - 1, 1);
    return next_of(e);
}

static bool change_all(sim_launch *launch, sim_group *stand_in, entry *first, const entry *end)
{
    entry *ahead = first;
    for (unsigned i = 0; i < ENTRIES_AHEAD; i++)
        ahead = prefetch(launch, ahead, end);
    for (entry *e = first, *last = first; e < end; last = e, e = next_of(e)) {
        sim_spread spread;
        uint8_t *marks;
        if (launch->objects[e->object].memory->generated)
            open_entry(e, stand_in, &spread, &marks);
        ahead = prefetch(launch, ahead, end);
        e->earlier = (uint32_t)((char *)e - (char *)last);
        if (change_bytes(launch, e))
            continue;
        while (e->earlier) {
            e = (entry *)((char *)e - e->earlier);
            undo_change(launch, e);
        }
        return false;
    }
    return true;
}

static void note_entry(sim_launch *launch, sim_group *stand_in, entry *e)
{
    sim_group_order *group = &stand_in->order;
    sim_spread spread;
    uint8_t *marks;
    sim_touch touch = open_entry(e, stand_in, &spread, &marks);
    launch->order.clock = group->start + e->clock;
    group->barrier[1] = group->start + e->barrier;
    group->any_barrier = group->start + e->any_barrier;
    group->barrier_pc = e->barrier_pc;
    touch.warp->order.last_sync = touch.warp->order.whole_sync =
        e->whole_sync ? group->start + e->whole_sync : 0;
    if (marks && e->verb == SIM_WRITES)
        EACH_RUN (e, place, own, size)
            memset(marks + place, SIM_DEFINED, size);
    launch->objects[e->object].memory->saw_atomics |= e->verb == SIM_UPDATES;
    sim_note_spread(&touch, &spread, e->verb == SIM_WRITES ? e->unchanged : 0);
}

bool sim_journal_commit(sim_journal *journal, size_t *place, sim_launch *launch,
                        sim_group *stand_in)
{
    group_head *head = (group_head *)(journal->bytes + *place);
    entry *first = (entry *)(head + 1), *end = (entry *)(journal->bytes + head->end);
    if (launch->instructions + head->instructions > launch->instruction_limit ||
        !change_all(launch, stand_in, first, end))
        return false;
    stand_in->index = head->index;
    sim_order_start_group(launch, stand_in);
    for (entry *e = first; e < end; e = next_of(e))
        note_entry(launch, stand_in, e);
    launch->order.clock = stand_in->order.start + head->clocks;
    launch->instructions += head->instructions;
    *place = head->end;
    return true;
}
