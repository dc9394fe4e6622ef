/* The way into the history. It spares races.c two kinds of work, and leaves the same stamps.
 *
 * Most accesses to local memory meet nothing that they could race with before the next barrier,
 * which makes them irrelevant. So they are only listed, and stamped if a rival does come near.
 * And 16 consecutive lanes that are plainly ordered after their rivals are stamped at once. */
#include <stdlib.h>

#include "sim/exec/races.h"
#include "sim/exec/spread.h"

enum { MOST_POSTPONED = 1 << 14, FIRST_CAPACITY = 64, THREAD_BITS = 0xFFFF };

/* What makes a stamp plainly earlier than a lane's access. */
typedef struct {
    uint32_t turn; /* later stamps are this group's */
    uint32_t barrier, whole_sync;
    uint32_t thread; /* of the first of 16 cells, which each belong to one lane or a few */
    unsigned lane_shift;
} horizon;

SIM_INLINE uint32_t unordered_cells(sim_unit unit, horizon h, const uint32_t *clocks,
                                    const uint32_t *makers)
{
    uint32_t cells;
    SIM_FIND_LANES(
        cells, unit, SIM_HALF,
        (clocks[l] != 0) &
            ((clocks[l] < h.turn) | ((clocks[l] >= h.barrier) &
                                     ((makers[l] & THREAD_BITS) != h.thread + (l >> h.lane_shift)) &
                                     ((((makers[l] ^ h.thread) & THREAD_BITS) >= SIM_LANES) |
                                      (clocks[l] >= h.whole_sync)))));
    return cells;
}

SIM_INLINE void put_stamps(const sim_probe *p, horizon h, uint32_t cells, uint32_t *restrict clocks,
                           uint32_t *restrict makers)
{
    uint32_t maker = sim_maker(p->site, h.thread), clock = p->clock;
    SIM_FOR_LANES (l, SIM_HALF) {
        uint32_t fill = sim_lane_fill(cells, l);
        clocks[l] ^= (clocks[l] ^ clock) & fill;
        makers[l] ^= (makers[l] ^ (maker + (l >> h.lane_shift))) & fill;
    }
}

/* Where both slots hold unordered stamps, the cells in which the second is farther from the first
 * than the new one would be. */
SIM_INLINE uint32_t farther_cells(sim_unit unit, horizon h, const uint32_t *first,
                                  const uint32_t *second, size_t stride)
{
    const uint32_t *first_makers = first + stride, *second_makers = second + stride;
    uint32_t cells;
    SIM_FIND_LANES(cells, unit, SIM_HALF,
                   (first[l] >= h.turn) &
                       ((second[l] < h.turn) |
                        ((((first_makers[l] ^ second_makers[l]) & THREAD_BITS) >= SIM_LANES) &
                         (((first_makers[l] ^ h.thread) & THREAD_BITS) < SIM_LANES))));
    return cells;
}

/* Returns false, having changed nothing, unless it is plain what races.c would do. */
SIM_INLINE bool stamp_cells(sim_unit unit, const sim_probe *p, horizon h, struct sim_chunk *chunk,
                            size_t cell, uint32_t cells)
{
    const sim_launch *launch = p->warp->launch;
    const sim_group_order *group = &p->warp->group->order;
    size_t stride = sim_cell_count(chunk);
    SIM_EACH_LANE (rival, p->rivals & chunk->kinds) {
        if (chunk->lists[rival])
            return false;
        for (unsigned slot = 0; slot < SIM_SLOTS && chunk->slots[rival][slot]; slot++) {
            const uint32_t *clocks = chunk->slots[rival][slot] + cell;
            if (unordered_cells(unit, h, clocks, clocks + stride) & cells)
                return false;
        }
    }
    uint32_t *const *slots = chunk->slots[p->kind];
    uint32_t *first = (slots[0] ? slots[0] : sim_add_slot(chunk, p->kind, 0)) + cell;
    uint32_t shared =
        p->rivals >> p->kind & 1 ? 0 : unordered_cells(unit, h, first, first + stride) & cells;
    if (shared) {
        if (launch->survey.has_fences || launch->survey.has_warp_syncs ||
            group->turn != group->start)
            return false;
        uint32_t *second = (slots[1] ? slots[1] : sim_add_slot(chunk, p->kind, 1)) + cell;
        uint32_t kept = unordered_cells(unit, h, second, second + stride) &
                        farther_cells(unit, h, first, second, stride);
        put_stamps(p, h, shared & ~kept, second, second + stride);
    }
    put_stamps(p, h, cells & ~shared, first, first + stride);
    return true;
}

/* Returns the lanes of that half, which is consecutive, that are still to be checked. */
SIM_INLINE uint32_t stamp_half(sim_unit unit, const sim_probe *p, const sim_outline *o,
                               unsigned half)
{
    unsigned size = (unsigned)o->size * o->count;
    uint32_t lanes = sim_half_of(o->mask, half);
    uint64_t address = p->base + o->base + o->starts[half];
    if (address % SIM_CHUNK + SIM_HALF * size > SIM_CHUNK || (size & (size - 1)))
        return lanes;
    struct sim_chunk *chunk = sim_chunk_for(p->warp->launch, p->history, address, o->size);
    size_t cell = address % SIM_CHUNK >> chunk->cell_bits;
    horizon h = {p->is_global ? p->warp->group->order.turn : 0, p->barrier,
                 p->warp->order.whole_sync, p->warp->index * SIM_LANES + half * SIM_HALF};
    if (size >> chunk->cell_bits == 1)
        return stamp_cells(unit, p, h, chunk, cell, lanes) ? 0 : lanes;
    if (lanes != SIM_WHOLE_HALF || size >> chunk->cell_bits > SIM_HALF)
        return lanes;
    h.lane_shift = (unsigned)__builtin_ctz(size) - chunk->cell_bits;
    for (unsigned each = SIM_HALF >> h.lane_shift;
         lanes && stamp_cells(unit, p, h, chunk, cell, SIM_WHOLE_HALF); cell += SIM_HALF) {
        lanes = lanes << each & SIM_WHOLE_HALF;
        h.thread += each;
    }
    return lanes;
}

static void check_rest(const sim_probe *p, const sim_outline *o, const uint32_t *places,
                       uint32_t lanes, uint32_t unchanged)
{
    int64_t offsets[SIM_LANES];
    SIM_EACH_LANE (lane, lanes)
        offsets[lane] = sim_place_in(o, places, lane);
    for (size_t i = 0; i < o->count; i++)
        sim_check_lanes(p, lanes, offsets, o->base + i * o->size, o->size, unchanged);
}

SIM_INLINE bool stamp_with(sim_unit unit, const sim_probe *p, const sim_outline *o,
                           const uint32_t *places, uint32_t unchanged)
{
    uint32_t rest = o->mask;
    for (unsigned half = 0; half < 2 && (half == 0 || (rest & SIM_WHOLE_HALF) == 0); half++)
        if (o->shapes[half] == SIM_CONSECUTIVE)
            rest ^= (sim_half_of(rest, half) ^ stamp_half(unit, p, o, half)) << (half * SIM_HALF);
    if (rest)
        check_rest(p, o, places, rest, unchanged);
    return true;
}

static bool stamp(const sim_probe *p, const sim_outline *o, const uint32_t *places,
                  uint32_t unchanged);
SIM_FOR_EACH_UNIT(p->warp->launch, bool, stamp,
                  (const sim_probe *p, const sim_outline *o, const uint32_t *places,
                   uint32_t unchanged),
                  stamp_with, (p, o, places, unchanged))

void sim_stamp_postponed(sim_group *group)
{
    sim_interval *now = &group->interval;
    for (size_t i = 0, scattered = 0; i < now->count; i++) {
        const struct sim_postponed *access = &now->postponed[i];
        sim_probe p = sim_probe_of(&access->touch);
        p.clock = access->clock;
        p.rivals = 0;
        stamp(&p, &access->outline, now->places[scattered], 0);
        scattered += sim_is_scattered(&access->outline);
    }
    now->count = now->scattered_count = now->postponed_zones = 0;
}

void sim_start_interval(sim_group *group)
{
    sim_interval *now = &group->interval;
    memset(now->zones, 0, sizeof now->zones);
    now->count = now->scattered_count = now->postponed_zones = now->kinds = 0;
}

static void make_room(sim_group *group)
{
    sim_interval *now = &group->interval;
    if (now->capacity == MOST_POSTPONED) {
        sim_stamp_postponed(group);
        return;
    }
    now->capacity = KB_MAX(2 * now->capacity, FIRST_CAPACITY);
    now->postponed = kb_resize(now->postponed, now->capacity, sizeof *now->postponed);
    now->places = kb_resize(now->places, now->capacity + 1, sizeof *now->places);
}

static void check_local(const sim_touch *touch, const sim_spread *spread, uint32_t unchanged)
{
    const sim_launch *launch = touch->warp->launch;
    sim_group *group = touch->warp->group;
    sim_interval *now = &group->interval;
    uint64_t zones = sim_zones_of(launch, launch->objects[touch->object].base, &spread->outline);
    unsigned kind = sim_kind_of(touch, false), rivals = 0;
    now->kinds |= 1U << kind;
    now->zones[kind] |= zones;
    SIM_EACH_LANE (rival, sim_rivals_of[kind] & now->kinds)
        rivals |= (unsigned)((now->zones[rival] & zones) != 0) << rival;

    if (rivals || launch->survey.has_fences || launch->survey.may_wait) {
        if (now->postponed_zones & zones)
            sim_stamp_postponed(group);
        sim_probe p = sim_probe_of(touch);
        p.rivals = rivals;
        stamp(&p, &spread->outline, spread->places, unchanged);
        return;
    }
    if (now->count == now->capacity)
        make_room(group);
    sim_postpone(touch, spread->outline, spread->places, zones);
}

void sim_race_check_spread(const sim_touch *touch, const sim_spread *spread, uint32_t unchanged)
{
    if (touch->warp->launch->objects[touch->object].variable.space == SIM_LOCAL) {
        check_local(touch, spread, unchanged);
        return;
    }
    sim_probe p = sim_probe_of(touch);
    stamp(&p, &spread->outline, spread->places, unchanged);
}

/* The reference, for the tests of all the above, stamps every lane as it comes. */
void sim_race_check(const sim_touch *touch, uint32_t mask, const int64_t *offsets, size_t extra,
                    unsigned size, uint32_t unchanged)
{
    const sim_launch *launch = touch->warp->launch;
    if (!launch->is_quick || launch->objects[touch->object].variable.space != SIM_LOCAL) {
        sim_probe p = sim_probe_of(touch);
        sim_check_lanes(&p, mask, offsets, extra, size, unchanged);
        return;
    }
    sim_spread spread;
    sim_outline *o = &spread.outline;
    *o = (sim_outline){.base = extra,
                       .mask = mask,
                       .low = UINT32_MAX,
                       .shapes = {SIM_SCATTERED, SIM_SCATTERED},
                       .size = (uint8_t)size,
                       .count = 1};
    SIM_EACH_LANE (lane, mask) {
        spread.places[lane] = (uint32_t)offsets[lane];
        o->low = KB_MIN(o->low, spread.places[lane]);
        o->high = KB_MAX(o->high, spread.places[lane] + size);
    }
    check_local(touch, &spread, unchanged);
}
