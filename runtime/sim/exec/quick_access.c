/* Accesses whose lanes all lie properly in one object, and that move no garbage, or a flood of it.
 */
#include "sim/exec/journal.h"
#include "sim/exec/quick.h"
#include "sim/exec/target.h"

/* Places are 32 bits wide, so in a larger object they count from this far below the first lane. */
enum { REACH = 1 << 30 };

/* Inlined for each size, so that every copy is a single move. */
#define FOR_SIZE(function, size, ...)                                                              \
    ((size) == 4   ? function(4, __VA_ARGS__)                                                      \
     : (size) == 8 ? function(8, __VA_ARGS__)                                                      \
     : (size) == 1 ? function(1, __VA_ARGS__)                                                      \
                   : function(2, __VA_ARGS__))

typedef struct {
    sim_spread spread;
    sim_touch touch;
    sim_object *object;
    char *bytes; /* at the spread's base, as are the marks */
    uint8_t *marks;
} access;

static void prepare_for_words(const sim_warp *warp, sim_route *route, uint64_t pointer,
                              const sim_instruction *in)
{
    const sim_object *object = route->object;
    bool fits = sim_is(in, SIM_MOVABLE) && in->bits == 32 && in->count == 1 && in->align <= 4 &&
                !(in->flags & SIM_VOLATILE) && object->variable.space != SIM_PRIVATE &&
                !warp->launch->survey.has_async_copies && route->index_count <= 2 &&
                !route->indices[0].is_wide && !route->indices[1].is_wide;
    route->offset = (route->index_count ? pointer : 0) + (uint64_t)in->imm - object->pointer;
    fits &= route->index_count == 0 || route->offset < REACH;
    route->end = fits ? KB_MIN(object->variable.size, (uint64_t)3 * REACH) : 0;
    route->value = fits ? warp->launch->code->lists[in->list] : 0;
    route->is_local = !object->memory;
    route->local_base = route->is_local ? (uint32_t)object->base : 0;
}

/* Each instruction mostly keeps to one object, so its route remembers that. */
static bool find_object(const sim_warp *warp, sim_route *route, uint64_t pointer,
                        const sim_instruction *in, sim_verb verb, unsigned size)
{
    sim_launch *launch = warp->launch;
    sim_object *object = &launch->objects[sim_object_of(launch, pointer)];
    if (object->variable.element_size == 0 || object->variable.align - 1 < in->align - 1U ||
        (verb != SIM_READS && object->is_read_only) ||
        (verb != SIM_WRITES && object->is_write_only) || size > SIM_MOST_LANE_BYTES ||
        object->variable.size < size)
        return false;
    route->object = object;
    route->number = (uint32_t)(object - launch->objects);
    prepare_for_words(warp, route, pointer, in);
    return true;
}

SIM_INLINE void find_shape(sim_unit unit, sim_spread *s, unsigned half, unsigned size, uint32_t end)
{
    sim_outline *o = &s->outline;
    const uint32_t *places = s->places + (size_t)half * SIM_HALF;
    uint32_t lanes = sim_half_of(o->mask, half), others;
    o->shapes[half] = SIM_NO_LANES;
    if (!lanes)
        return;
    unsigned first = (unsigned)__builtin_ctz(lanes);
    uint32_t low = places[first], high = low, start = low - first * size;

    SIM_FIND_LANES(others, unit, SIM_HALF, places[l] != start + l * size);
    if (!(others & lanes) && (uint64_t)start + (uint64_t)SIM_HALF * size <= end) {
        o->shapes[half] = SIM_CONSECUTIVE;
        o->starts[half] = start;
        high = start + (31 - (unsigned)__builtin_clz(lanes)) * size;
    } else {
        SIM_FIND_LANES(others, unit, SIM_HALF, places[l] != low);
        o->shapes[half] = others & lanes ? SIM_SCATTERED : SIM_BROADCAST;
        o->starts[half] = low;
        if (others & lanes)
            SIM_FOR_LANES (l, SIM_HALF) {
                low = KB_MIN(low, places[l] | ~sim_lane_fill(lanes, l));
                high = KB_MAX(high, places[l] & sim_lane_fill(lanes, l));
            }
    }
    o->low = KB_MIN(o->low, low);
    o->high = KB_MAX(o->high, high + size);
}

/* These two return the lanes whose places would not fit. */
SIM_INLINE uint32_t add_indices(sim_unit unit, const sim_warp *warp, const sim_route *route,
                                uint32_t offset, uint32_t *restrict places)
{
    _Alignas(64) uint32_t sums[SIM_LANES], excess[SIM_LANES];
    for (unsigned l = 0; l < SIM_LANES; l++) {
        sums[l] = offset;
        excess[l] = 0;
    }
    for (unsigned i = 0; i < route->index_count; i++) {
        const sim_lanes *index = sim_register(warp, route->indices[i].row);
        const uint32_t scale = route->indices[i].scale, last = route->indices[i].last;
        if (route->indices[i].is_wide)
            for (unsigned l = 0; l < SIM_LANES; l++) {
                uint32_t low = (uint32_t)index->u64[l], high = (uint32_t)(index->u64[l] >> 32);
                sums[l] += low * scale;
                excess[l] |= low | (last - low) | high | (0 - high);
            }
        else
            for (unsigned l = 0; l < SIM_LANES; l++) {
                sums[l] += index->u32[l] * scale;
                excess[l] |= index->u32[l] | (last - index->u32[l]);
            }
    }
    for (unsigned l = 0; l < SIM_LANES; l++)
        places[l] = sums[l];
    return sim_signs(unit, excess) | sim_signs(unit, excess + SIM_HALF) << SIM_HALF;
}

SIM_INLINE uint32_t subtract_start(sim_unit unit, const uint64_t *pointers, uint64_t start,
                                   uint32_t *restrict places)
{
    _Alignas(64) uint32_t excess[SIM_LANES];
    for (unsigned l = 0; l < SIM_LANES; l++) {
        uint32_t high = (uint32_t)((pointers[l] - start) >> 32);
        places[l] = (uint32_t)(pointers[l] - start);
        excess[l] = high | (0 - high);
    }
    return sim_signs(unit, excess) | sim_signs(unit, excess + SIM_HALF) << SIM_HALF;
}

SIM_INLINE bool find_shapes(sim_unit unit, access *a, unsigned size, unsigned align, uint32_t end)
{
    sim_spread *s = &a->spread;
    bool is_private = a->object->variable.space == SIM_PRIVATE;
    uint32_t *places = s->places, strays;
    SIM_FIND_LANES(strays, unit, SIM_LANES,
                   ((places[l] & (align - 1)) != 0) | (places[l] > end - size));
    if (strays & s->outline.mask)
        return false;
    if (is_private) {
        for (unsigned l = 0; l < SIM_LANES; l++)
            places[l] += l * end;
        s->outline.shapes[0] = s->outline.shapes[1] = SIM_SCATTERED;
        return true;
    }
    find_shape(unit, s, 0, size, end);
    find_shape(unit, s, 1, size, end);
    return true;
}

/* Finds where the lanes lie, and declines if any would fault. Set `touch`, but for its object. */
SIM_INLINE bool locate(sim_unit unit, access *a, sim_route *route, uint64_t extra, uint32_t mask,
                       unsigned element_size, unsigned count)
{
    sim_warp *warp = a->touch.warp;
    const sim_instruction *in = a->touch.instruction;
    const uint64_t *pointers = sim_register(warp, route->pointer)->u64;
    const unsigned size = element_size * count;
    uint64_t first = pointers[__builtin_ctz(mask)];
    if (first - route->object->pointer >= route->object->variable.size &&
        !find_object(warp, route, first, in, a->touch.verb, size))
        return false;
    const sim_object *object = a->object = route->object;
    uint64_t offset = first + extra - object->pointer;
    a->touch.object = route->number;
    if (offset >= object->variable.size || warp->launch->rules.copy_count)
        return false;

    uint64_t base = offset < REACH ? 0 : offset / REACH * REACH - REACH;
    uint32_t end = (uint32_t)KB_MIN(object->variable.size - base, (uint64_t)3 * REACH);
    uint32_t strays =
        route->index_count && offset < REACH
            ? add_indices(unit, warp, route, (uint32_t)offset, a->spread.places)
        : route->index_count
            ? UINT32_MAX
            : subtract_start(unit, pointers, object->pointer + base - extra, a->spread.places);
    a->spread.outline = (sim_outline){.base = base,
                                      .mask = mask,
                                      .low = UINT32_MAX,
                                      .size = (uint8_t)element_size,
                                      .count = (uint8_t)count};
    if ((strays & mask) || !find_shapes(unit, a, size, in->align, end))
        return false;

    if (object->memory) {
        a->bytes = object->memory->bytes + object->start + base;
        /* The next warp is likely to want what follows. */
        __builtin_prefetch(a->bytes + a->spread.outline.high);
        __builtin_prefetch(a->bytes + a->spread.outline.high + 64);
        a->marks = NULL;
        return sim_is_plain_buffer(object, a->touch.verb) ||
               sim_prepare_spread(&a->touch, &a->spread, &a->marks);
    }
    bool is_local = object->variable.space == SIM_LOCAL;
    a->bytes = (is_local ? warp->group->local_bytes : warp->private_bytes) + object->base;
    a->marks = (is_local ? warp->group->local_marks : warp->private_marks) + object->base;
    return true;
}

SIM_INLINE bool is_defined_run(const uint8_t *marks, unsigned size)
{
    uint32_t doubts = 0;
    for (unsigned i = 0; i < size / 4; i++)
        doubts |= ((const sim_loose_word *)marks)[i] ^ SIM_DEFINED_WORD;
    for (unsigned i = size / 4 * 4; i < size; i++)
        doubts |= marks[i] ^ SIM_DEFINED;
    return doubts == 0;
}

/* Whether the `size` bytes of all lanes are. */
SIM_INLINE bool is_defined(unsigned size, sim_unit unit, const access *a)
{
    const sim_outline *o = &a->spread.outline;
    for (unsigned half = 0; a->marks && half < 2; half++) {
        uint32_t lanes = sim_half_of(o->mask, half), doubts = 0;
        const uint8_t *marks = a->marks + (o->shapes[half] ? o->starts[half] : 0);
        if (o->shapes[half] == SIM_CONSECUTIVE && size == 4) {
            SIM_FIND_LANES(doubts, unit, SIM_HALF,
                           ((const sim_loose_word *)marks)[l] != SIM_DEFINED_WORD);
        } else if (o->shapes[half] == SIM_CONSECUTIVE && lanes == SIM_WHOLE_HALF) {
            doubts = is_defined_run(marks, SIM_HALF * size) ? 0 : lanes;
        } else if (o->shapes[half] == SIM_BROADCAST) {
            doubts = is_defined_run(marks, size) ? 0 : lanes;
        } else {
            const uint32_t *places = a->spread.places + (size_t)half * SIM_HALF;
            bool are_all = true;
            for (unsigned l = 0; lanes == SIM_WHOLE_HALF && l < SIM_HALF; l++)
                are_all &= is_defined_run(a->marks + places[l], size);
            SIM_EACH_LANE (l, lanes == SIM_WHOLE_HALF ? 0 : lanes)
                are_all &= is_defined_run(a->marks + places[l], size);
            doubts = are_all ? 0 : lanes;
        }
        if (doubts & lanes)
            return false;
    }
    return true;
}

/* Where the access is journaled, makes it go to its entry. */
SIM_INLINE bool divert(access *a)
{
    if (!sim_is_journaled(a->touch.warp->launch, a->object))
        return true;
    sim_outline *o = &a->spread.outline;
    const uint32_t size = (uint32_t)o->size * o->count;
    a->bytes = sim_journal_add(&a->touch, &a->spread);
    a->marks = NULL;
    for (unsigned l = 0; l < SIM_LANES; l++)
        a->spread.places[l] = l * size;
    o->shapes[0] = o->shapes[1] = SIM_CONSECUTIVE;
    o->starts[0] = 0;
    o->starts[1] = SIM_HALF * size;
    return a->bytes != NULL;
}

SIM_INLINE void finish(const access *a, uint32_t unchanged)
{
    const sim_object *object = a->object;
    if (sim_is_journaled(a->touch.warp->launch, object))
        return;
    if (object->variable.space == SIM_PRIVATE)
        a->touch.warp->launch->private_changes +=
            a->touch.verb == SIM_WRITES && unchanged != a->spread.outline.mask;
    else if (a->touch.verb != SIM_READS || object->memory ||
             !sim_postpone_read(&a->touch, object->base, a->spread.outline, a->spread.places))
        sim_note_spread(&a->touch, &a->spread, unchanged);
}

SIM_INLINE void load_lane(unsigned size, const char *from, sim_lanes *out, unsigned lane)
{
    uint64_t value = 0;
    memcpy(&value, from, size);
    if (size == 8)
        out->u64[lane] = value;
    else
        out->u32[lane] = (uint32_t)value;
}

SIM_INLINE void load_element(unsigned size, const access *a, size_t extra, unsigned count,
                             sim_lanes *restrict out)
{
    const sim_outline *o = &a->spread.outline;
    const char *bytes = a->bytes + extra;
    for (unsigned half = 0; half < 2; half++) {
        uint32_t lanes = sim_half_of(o->mask, half);
        const unsigned first = half * SIM_HALF;
        const uint32_t *places = a->spread.places + first;
        if (lanes == SIM_WHOLE_HALF && o->shapes[half] == SIM_CONSECUTIVE && count == 1) {
            const char *from = bytes + o->starts[half];
            SIM_FOR_LANES (l, SIM_HALF)
                if (size == 4)
                    out->u32[first + l] = ((const sim_loose_word *)from)[l];
                else
                    load_lane(size, from + (size_t)l * size, out, first + l);
        } else if (lanes == SIM_WHOLE_HALF && o->shapes[half] == SIM_BROADCAST) {
            uint64_t value = 0;
            memcpy(&value, bytes + o->starts[half], size);
            SIM_FOR_LANES (l, SIM_HALF)
                if (size == 8)
                    out->u64[first + l] = value;
                else
                    out->u32[first + l] = (uint32_t)value;
        } else if (lanes == SIM_WHOLE_HALF) {
            for (unsigned l = 0; l < SIM_HALF; l++)
                load_lane(size, bytes + places[l], out, first + l);
        } else {
            SIM_EACH_LANE (l, lanes)
                load_lane(size, bytes + places[l], out, first + l);
        }
    }
}

/* In a flood of garbage, the first lane that has some stands for the rest. */
static sim_spot first_spot(const access *a, uint32_t lanes)
{
    const sim_outline *o = &a->spread.outline;
    unsigned lane = (unsigned)__builtin_ctz(lanes);
    uint32_t place = a->spread.places[lane];
    sim_spot spot = {sim_actor_at(a->touch.warp, a->touch.instruction, lane), a->touch.object,
                     (int64_t)((o->base + place) % a->object->variable.size), a->marks + place,
                     o->size};
    spot.who.verb = a->touch.verb;
    return spot;
}

SIM_INLINE void load_flood(unsigned size, const access *a, uint32_t row)
{
    uint32_t lanes = 0;
    SIM_EACH_LANE (l, a->spread.outline.mask)
        lanes |= (uint32_t)!is_defined_run(a->marks + a->spread.places[l], size) << l;
    sim_spot spot = first_spot(a, lanes);
    sim_spoil_lanes(a->touch.warp, row, lanes, sim_read_garbage(a->touch.warp->launch, &spot));
}

SIM_INLINE void store_flood(unsigned size, const access *a, uint32_t row, uint32_t lanes)
{
    const sim_warp *warp = a->touch.warp;
    SIM_EACH_LANE (l, lanes)
        memset(a->marks + a->spread.places[l], SIM_GARBAGE, size);
    sim_spot spot = first_spot(a, lanes);
    sim_write_garbage(warp->launch, &spot, warp->origins[row][__builtin_ctz(lanes)]);
}

SIM_INLINE bool load_elements(unsigned size, sim_unit unit, access *a, sim_route *route,
                              uint32_t mask, unsigned count)
{
    sim_warp *warp = a->touch.warp;
    const sim_instruction *in = a->touch.instruction;
    const uint32_t *rows = warp->launch->code->lists + in->list;
    if (!locate(unit, a, route, (uint64_t)in->imm, mask, size, count))
        return false;
    bool has_garbage = !is_defined(size * count, unit, a);
    if ((has_garbage && (count > 1 || !warp->launch->faults.is_flooded)) || !divert(a))
        return false;
    for (size_t i = 0; i < count; i++) {
        load_element(size, a, i * size, count, sim_register(warp, rows[i]));
        warp->garbage[rows[i]] &= ~mask;
    }
    if (has_garbage)
        load_flood(size, a, rows[0]);
    finish(a, 0);
    warp->polls += (in->flags & SIM_VOLATILE) != 0;
    return true;
}

SIM_INLINE bool load(sim_unit unit, sim_warp *warp, const sim_decoded *step, uint32_t mask)
{
    const sim_instruction *in = step->last;
    sim_route *route = &warp->launch->routes[step->route];
    access a;
    a.touch = (sim_touch){warp, in, .verb = SIM_READS};
    if (in->count == 1 && in->bits == 32)
        return load_elements(4, unit, &a, route, mask, 1);
    return FOR_SIZE(load_elements, in->bits / 8U, unit, &a, route, mask, in->count);
}

/* Returns the lanes that stored what was there. */
SIM_INLINE uint32_t store_element(unsigned size, sim_unit unit, const access *a, size_t extra,
                                  unsigned count, const sim_lanes *from)
{
    const sim_outline *o = &a->spread.outline;
    char *bytes = a->bytes + extra;
    uint8_t *marks = a->marks;
    uint32_t unchanged = 0;
    for (unsigned half = 0; half < 2; half++) {
        uint32_t lanes = sim_half_of(o->mask, half), same = 0;
        const unsigned first = half * SIM_HALF;
        if (lanes == SIM_WHOLE_HALF && o->shapes[half] == SIM_CONSECUTIVE && size == 4 &&
            count == 1) {
            sim_loose_word *words = (sim_loose_word *)(bytes + o->starts[half]);
            SIM_FIND_LANES(same, unit, SIM_HALF, words[l] == from->u32[first + l]);
            memcpy(words, from->u32 + first, (size_t)SIM_HALF * size);
            if (marks)
                memset(marks + o->starts[half], SIM_DEFINED, (size_t)SIM_HALF * size);
            lanes = 0;
        }
        SIM_EACH_LANE (l, lanes) {
            size_t place = a->spread.places[first + l];
            uint64_t value = size == 8 ? from->u64[first + l] : from->u32[first + l];
            same |= (uint32_t)(memcmp(bytes + place, &value, size) == 0) << l;
            memcpy(bytes + place, &value, size);
            if (marks)
                memset(marks + extra + place, SIM_DEFINED, size);
        }
        unchanged |= same << first;
    }
    return unchanged;
}

SIM_INLINE bool store_elements(unsigned size, sim_unit unit, access *a, sim_route *route,
                               uint32_t mask, unsigned count)
{
    sim_warp *warp = a->touch.warp;
    const sim_instruction *in = a->touch.instruction;
    const uint32_t *rows = warp->launch->code->lists + in->list;
    const sim_faults *faults = &warp->launch->faults;
    uint32_t spoilt = 0;
    for (size_t i = 0; i < count; i++)
        spoilt |= warp->garbage[rows[i]] & mask;
    if ((spoilt && (count > 1 || !faults->is_flooded)) ||
        !locate(unit, a, route, (uint64_t)in->imm, mask, size, count) || (spoilt && !a->marks) ||
        !divert(a))
        return false;
    uint32_t unchanged = mask;
    for (size_t i = 0; i < count; i++)
        unchanged &= store_element(size, unit, a, i * size, count, sim_register(warp, rows[i]));
    if (spoilt)
        store_flood(size, a, rows[0], spoilt);
    finish(a, unchanged);
    return true;
}

SIM_INLINE bool store(sim_unit unit, sim_warp *warp, const sim_decoded *step, uint32_t mask)
{
    const sim_instruction *in = step->last;
    sim_route *route = &warp->launch->routes[step->route];
    access a;
    a.touch = (sim_touch){warp, in, .verb = SIM_WRITES};
    if (in->count == 1 && in->bits == 32)
        return store_elements(4, unit, &a, route, mask, 1);
    return FOR_SIZE(store_elements, in->bits / 8U, unit, &a, route, mask, in->count);
}

/* Returns the bits that changed. */
SIM_INLINE uint32_t update_lanes(unsigned operation, const access *a, const uint32_t *operands,
                                 uint32_t *results)
{
    char *bytes = a->bytes;
    uint32_t differences = 0;
    SIM_EACH_LANE (l, a->spread.outline.mask) {
        sim_loose_word *word = (sim_loose_word *)(bytes + a->spread.places[l]);
        uint32_t old = *word,
                 value = operation == KB_ATOMIC_ADD
                             ? old + operands[l]
                             : (uint32_t)sim_combine(operation, 32, old, operands[l], 0);
        *word = value;
        results[l] = old;
        differences |= old ^ value;
    }
    return differences;
}

SIM_INLINE bool update(sim_unit unit, sim_warp *warp, const sim_decoded *step, uint32_t mask)
{
    const sim_instruction *in = step->last;
    access a;
    a.touch = (sim_touch){warp, in, .verb = SIM_UPDATES};
    if (!locate(unit, &a, &warp->launch->routes[step->route], (uint64_t)in->imm, mask, 4, 1) ||
        !is_defined(4, unit, &a) || !divert(&a))
        return false;
    finish(&a, 0);
    const uint32_t *operands = sim_register(warp, in->b)->u32;
    uint32_t *results = sim_register(warp, in->dst)->u32, differences = 0;
    if (sim_is_journaled(warp->launch, a.object))
        memcpy(a.bytes, operands, SIM_LANES * sizeof *operands);
    else if (in->mode == KB_ATOMIC_ADD)
        differences = update_lanes(KB_ATOMIC_ADD, &a, operands, results);
    else
        differences = update_lanes(in->mode, &a, operands, results);
    if (a.object->memory)
        a.object->memory->saw_atomics = true;
    warp->launch->changes += differences != 0;
    warp->launch->instructions += (unsigned)__builtin_popcount(mask) - 1;
    return true;
}

SIM_INLINE uint32_t copy_lanes(unsigned size, const access *to, const access *from)
{
    uint32_t unchanged = 0;
    SIM_EACH_LANE (l, to->spread.outline.mask) {
        char *place = to->bytes + to->spread.places[l];
        const char *source = from->bytes + from->spread.places[l];
        unchanged |= (uint32_t)(memcmp(place, source, size) == 0) << l;
        memcpy(place, source, size);
        if (to->marks)
            memset(to->marks + to->spread.places[l], SIM_DEFINED, size);
    }
    return unchanged;
}

SIM_INLINE bool copy_bytes(unsigned size, sim_unit unit, sim_warp *warp, const sim_decoded *step,
                           uint32_t mask)
{
    const sim_instruction *in = step->last;
    sim_route *routes = &warp->launch->routes[step->route];
    access from, to;
    from.touch = (sim_touch){warp, in, .verb = SIM_READS};
    to.touch = (sim_touch){warp, in, .verb = SIM_WRITES};
    if (!locate(unit, &from, routes + 1, 0, mask, size, 1) || !is_defined(size, unit, &from) ||
        !locate(unit, &to, routes, (uint64_t)in->imm, mask, size, 1) || to.object == from.object ||
        (to.object->memory && to.object->memory == from.object->memory) ||
        (to.object->variable.is_dynamic && from.object->variable.is_dynamic) || !divert(&from))
        return false;
    /* A second entry may move the first. */
    char bytes[SIM_LANES * 16];
    if (sim_is_journaled(warp->launch, from.object))
        from.bytes = memcpy(bytes, from.bytes, (size_t)SIM_LANES * size);
    if (!divert(&to))
        return false;
    finish(&from, 0);
    finish(&to, copy_lanes(size, &to, &from));
    warp->launch->instructions++;
    return true;
}

SIM_INLINE bool copy(sim_unit unit, sim_warp *warp, const sim_decoded *step, uint32_t mask)
{
    unsigned size = step->last->align;
    if (warp->launch->instructions > warp->launch->instruction_limit)
        return false;
    return size == 16  ? copy_bytes(16, unit, warp, step, mask)
           : size == 8 ? copy_bytes(8, unit, warp, step, mask)
                       : size == 4 && copy_bytes(4, unit, warp, step, mask);
}

#define DEFINE_ACCESS(name, body)                                                                  \
    SIM_FOR_EACH_UNIT(warp->launch, bool, name,                                                    \
                      (sim_warp * warp, const sim_decoded *step, uint32_t mask), body,             \
                      (warp, step, mask))

DEFINE_ACCESS(sim_load_quickly, load)
DEFINE_ACCESS(sim_store_quickly, store)
DEFINE_ACCESS(sim_update_quickly, update)
DEFINE_ACCESS(sim_copy_quickly, copy)
