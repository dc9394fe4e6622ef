/* The commonest access of all, inlined into the inner loop: a whole warp moves one word each, and
 * each half of it has consecutive words, or the same one. Three lanes give the addresses, so the
 * access need not wait for the test of the others. */
#ifndef KB_SIM_EXEC_QUICK_WORDS_H
#define KB_SIM_EXEC_QUICK_WORDS_H

#include "sim/exec/journal.h"
#include "sim/exec/quick.h"
#include "sim/ranges.h"

enum { SIM_WORD = 4, SIM_HALF_BYTES = SIM_HALF * SIM_WORD };

typedef struct {
    uint64_t starts[2]; /* in the object */
    uint32_t step;      /* 1 from each word to the next, or 0 */
} sim_words;

/* Adds one index to the starts, and to `errors` wherever a lane is out of step. */
SIM_INLINE bool sim_add_regular_index(const sim_warp *warp, const sim_route *route, unsigned i,
                                      uint32_t step, sim_words *w, uint32_t *restrict errors)
{
    const uint32_t *index = sim_register(warp, route->indices[i].row)->u32;
    const uint32_t first = index[0], second = index[SIM_HALF], steps = 0 - step;
    SIM_FOR_LANES (l, SIM_HALF)
        errors[l] |=
            (index[l] - (l & steps) - first) | (index[SIM_HALF + l] - (l & steps) - second);
    w->starts[0] += (uint64_t)first * route->indices[i].scale;
    w->starts[1] += (uint64_t)second * route->indices[i].scale;
    return (uint64_t)KB_MAX(first, second) + ((SIM_HALF - 1) & steps) <= route->indices[i].last;
}

SIM_INLINE bool sim_find_words(sim_unit unit, const sim_warp *warp, const sim_route *route,
                               sim_words *w)
{
    _Alignas(64) uint32_t errors[SIM_HALF] = {0};
    if (route->index_count == 0) {
        const uint64_t *pointers = sim_register(warp, route->pointer)->u64;
        const uint64_t first = pointers[0], second = pointers[SIM_HALF];
        w->step = pointers[1] != first;
        const uint64_t steps = 0 - (uint64_t)w->step;
        SIM_FOR_LANES (l, SIM_HALF) {
            uint64_t error = (pointers[l] - ((uint64_t)l * SIM_WORD & steps) - first) |
                             (pointers[SIM_HALF + l] - ((uint64_t)l * SIM_WORD & steps) - second);
            errors[l] = (uint32_t)(error | error >> 32);
        }
        w->starts[0] = first + route->offset;
        w->starts[1] = second + route->offset;
    } else {
        const unsigned inner = route->index_count - 1;
        const uint32_t *index = sim_register(warp, route->indices[inner].row)->u32;
        *w = (sim_words){{route->offset, route->offset},
                         index[1] != index[0] && route->indices[inner].scale == SIM_WORD};
        if (!sim_add_regular_index(warp, route, inner, w->step, w, errors) ||
            (inner > 0 && !sim_add_regular_index(warp, route, 0, 0, w, errors)))
            return false;
    }
    uint64_t highest = KB_MAX(w->starts[0], w->starts[1]);
    return highest < route->end && highest + (w->step ? SIM_HALF_BYTES : SIM_WORD) <= route->end &&
           (w->starts[0] | w->starts[1]) % SIM_WORD == 0 && sim_are_zero(unit, errors);
}

SIM_INLINE bool sim_are_words_defined(sim_unit unit, const uint8_t *marks, const sim_words *w)
{
    const sim_loose_word *first = (const sim_loose_word *)(marks + w->starts[0]),
                         *second = (const sim_loose_word *)(marks + w->starts[1]);
    if (w->step == 0)
        return *first == SIM_DEFINED_WORD && *second == SIM_DEFINED_WORD;
    _Alignas(64) uint32_t doubts[SIM_HALF];
    SIM_FOR_LANES (l, SIM_HALF)
        doubts[l] = (first[l] ^ SIM_DEFINED_WORD) | (second[l] ^ SIM_DEFINED_WORD);
    return sim_are_zero(unit, doubts);
}

SIM_INLINE void sim_read_words(sim_unit unit, const char *bytes, const sim_words *w,
                               uint32_t *restrict out)
{
    const sim_loose_word *first = (const sim_loose_word *)(bytes + w->starts[0]),
                         *second = (const sim_loose_word *)(bytes + w->starts[1]);
    if (w->step) {
        sim_copy_half(unit, out, first);
        sim_copy_half(unit, out + SIM_HALF, second);
        return;
    }
    const uint32_t low = *first, high = *second;
    SIM_FOR_LANES (l, SIM_HALF) {
        out[l] = low;
        out[SIM_HALF + l] = high;
    }
}

SIM_INLINE sim_outline sim_outline_of(const sim_words *w)
{
    const uint32_t first = (uint32_t)w->starts[0], second = (uint32_t)w->starts[1];
    const uint8_t shape = w->step ? SIM_CONSECUTIVE : SIM_BROADCAST;
    return (sim_outline){
        .mask = UINT32_MAX,
        .low = KB_MIN(first, second),
        .high = KB_MAX(first, second) + (w->step ? SIM_HALF_BYTES : SIM_WORD),
        .starts = {first, second},
        .shapes = {shape, shape},
        .size = SIM_WORD,
        .count = 1,
    };
}

/* A buffer's bytes and marks, or false if the access needs more than this. A journaled one gets
 * those of its entry. */
SIM_INLINE bool sim_open_words(sim_unit unit, const sim_touch *touch, sim_route *route,
                               sim_words *w, char **bytes, uint8_t **marks)
{
    const sim_object *object = route->object;
    sim_spread spread;
    spread.outline = sim_outline_of(w);
    *bytes = object->memory->bytes + object->start;
    *marks = NULL;
    if (!sim_is_plain_buffer(object, touch->verb) && !sim_prepare_spread(touch, &spread, marks))
        return false;
    if (sim_is_journaled(touch->warp->launch, object)) {
        if (touch->verb == SIM_READS && *marks && !sim_are_words_defined(unit, *marks, w))
            return false;
        *bytes = sim_journal_add(touch, &spread);
        *marks = NULL;
        *w = (sim_words){{0, SIM_HALF_BYTES}, 1};
        return *bytes != NULL;
    }
    /* The next access from here is likely to be as far on again. */
    uintptr_t next = (uintptr_t)*bytes + w->starts[0] - route->last_start;
    route->last_start = w->starts[0];
    // NOLINTBEGIN(performance-no-int-to-ptr): it may lie anywhere
    __builtin_prefetch((const char *)(next + w->starts[0]));
    __builtin_prefetch((const char *)(next + w->starts[1]));
    __builtin_prefetch((const char *)(next + w->starts[1] + SIM_HALF_BYTES));
    // NOLINTEND(performance-no-int-to-ptr)
    return true;
}

/* Whether a read adds nothing to what the launch is known to have read of its buffer. */
SIM_INLINE bool sim_is_covered(const sim_object *object, sim_outline outline)
{
    const sim_ranges *read = object->memory->touched; /* SIM_READS is the first */
    return !read || (read->count > 0 && read->items[0].start <= object->start + outline.low &&
                     object->start + outline.high <= read->items[0].end);
}

SIM_INLINE void sim_end_words(const sim_touch *touch, const sim_object *object, const sim_words *w,
                              uint32_t unchanged)
{
    sim_spread spread;
    spread.outline = sim_outline_of(w);
    if (!sim_is_journaled(touch->warp->launch, object))
        sim_note_spread(touch, &spread, unchanged);
}

/* In a flood of garbage, the first lane that has some stands for the rest. */
SIM_INLINE sim_spot sim_first_spot(const sim_touch *touch, uint32_t lanes, uint8_t *marks,
                                   const sim_words *w)
{
    unsigned lane = (unsigned)__builtin_ctz(lanes);
    uint64_t offset = w->starts[lane / SIM_HALF] + (uint64_t)(lane % SIM_HALF) * w->step * SIM_WORD;
    sim_spot spot = {sim_actor_at(touch->warp, touch->instruction, lane), touch->object,
                     (int64_t)offset, marks + offset, SIM_WORD};
    spot.who.verb = touch->verb;
    return spot;
}

SIM_INLINE void sim_load_flood(sim_unit unit, const sim_touch *touch, uint32_t row, uint8_t *marks,
                               const sim_words *w)
{
    _Alignas(64) uint32_t words[SIM_LANES];
    uint32_t lanes;
    sim_read_words(unit, (const char *)marks, w, words);
    SIM_FIND_LANES(lanes, unit, SIM_LANES, words[l] != SIM_DEFINED_WORD);
    sim_spot spot = sim_first_spot(touch, lanes, marks, w);
    sim_spoil_lanes(touch->warp, row, lanes, sim_read_garbage(touch->warp->launch, &spot));
}

SIM_INLINE void sim_store_flood(const sim_touch *touch, uint32_t row, uint8_t *marks,
                                const sim_words *w)
{
    const sim_warp *warp = touch->warp;
    const uint32_t lanes = warp->garbage[row];
    for (unsigned half = 0; half < 2; half++) {
        sim_loose_word *words = (sim_loose_word *)(marks + w->starts[half]);
        SIM_FOR_LANES (l, SIM_HALF)
            words[l] = SIM_DEFINED_WORD + (sim_lane_fill(sim_half_of(lanes, half), l) &
                                           (SIM_GARBAGE - SIM_DEFINED) * 0x01010101U);
    }
    sim_spot spot = sim_first_spot(touch, lanes, marks, w);
    sim_write_garbage(warp->launch, &spot, warp->origins[row][__builtin_ctz(lanes)]);
}

SIM_INLINE bool sim_load_words(sim_unit unit, sim_warp *warp, const sim_decoded *step,
                               sim_route *route)
{
    const sim_object *object = route->object;
    const sim_touch touch = {warp, step->last, route->number, SIM_READS};
    char *bytes = warp->group->local_bytes + route->local_base;
    uint8_t *marks = warp->group->local_marks + route->local_base;
    sim_words w;
    if (!sim_find_words(unit, warp, route, &w) ||
        (!route->is_local && !sim_open_words(unit, &touch, route, &w, &bytes, &marks)))
        return false;
    bool is_defined = !marks || sim_are_words_defined(unit, marks, &w);
    if (!is_defined && !warp->launch->faults.is_flooded)
        return false;
    sim_read_words(unit, bytes, &w, sim_register(warp, route->value)->u32);
    warp->garbage[route->value] = 0;
    if (!is_defined)
        sim_load_flood(unit, &touch, route->value, marks, &w);
    if (route->is_local ? sim_postpone_read(&touch, route->local_base, sim_outline_of(&w), NULL)
                        : !object->can_race && sim_is_covered(object, sim_outline_of(&w)))
        return true;
    sim_end_words(&touch, object, &w, 0);
    return true;
}

SIM_INLINE bool sim_store_words(sim_unit unit, sim_warp *warp, const sim_decoded *step,
                                sim_route *route)
{
    const sim_touch touch = {warp, step->last, route->number, SIM_WRITES};
    const uint32_t *values = sim_register(warp, route->value)->u32;
    char *bytes = warp->group->local_bytes + route->local_base;
    uint8_t *marks = warp->group->local_marks + route->local_base;
    uint32_t unchanged = 0;
    sim_words w;
    const uint32_t spoilt = warp->garbage[route->value];
    const sim_faults *faults = &warp->launch->faults;
    if ((spoilt && !faults->is_flooded) || !sim_find_words(unit, warp, route, &w) || !w.step ||
        (!route->is_local && !sim_open_words(unit, &touch, route, &w, &bytes, &marks)) ||
        (spoilt && !marks))
        return false;
    for (unsigned half = 0; half < 2; half++, values += SIM_HALF) {
        sim_loose_word *words = (sim_loose_word *)(bytes + w.starts[half]);
        uint32_t same;
        SIM_FIND_LANES(same, unit, SIM_HALF, words[l] == values[l]);
        unchanged |= same << (half * SIM_HALF);
        sim_copy_half(unit, words, values);
        if (marks)
            memset(marks + w.starts[half], SIM_DEFINED, SIM_HALF_BYTES);
    }
    if (spoilt)
        sim_store_flood(&touch, route->value, marks, &w);
    sim_end_words(&touch, route->object, &w, unchanged);
    return true;
}

#endif
