/* Where the lanes of one access lie in their object. */
#ifndef KB_SIM_EXEC_SPREAD_H
#define KB_SIM_EXEC_SPREAD_H

#include "sim/exec/vectors.h"

enum { SIM_MOST_LANE_BYTES = 64 };

/* Of 16 lanes. Even the idle lanes of a consecutive half lie inside the object. */
typedef enum { SIM_NO_LANES, SIM_CONSECUTIVE, SIM_BROADCAST, SIM_SCATTERED } sim_shape;

typedef struct {
    uint64_t base; /* in the object; all else counts from here */
    uint32_t mask;
    uint32_t low, high; /* the first byte, and the one after the last */
    uint32_t starts[2]; /* of each half that is not scattered: its first lane's place */
    uint8_t shapes[2];
    uint8_t size, count; /* each lane has `count` elements of `size` bytes */
} sim_outline;

typedef uint32_t __attribute__((may_alias, aligned(1))) sim_loose_word;
#define SIM_DEFINED_WORD (SIM_DEFINED * 0x01010101U)

typedef struct {
    _Alignas(64) uint32_t places[SIM_LANES]; /* they may be left out unless a half is scattered */
    sim_outline outline;
} sim_spread;

SIM_INLINE uint32_t sim_half_of(uint32_t mask, unsigned half)
{
    return mask >> (half * SIM_HALF) & SIM_WHOLE_HALF;
}

SIM_INLINE bool sim_is_scattered(const sim_outline *o)
{
    return o->shapes[0] == SIM_SCATTERED || o->shapes[1] == SIM_SCATTERED;
}

SIM_INLINE uint32_t sim_place_in(const sim_outline *o, const uint32_t *places, unsigned lane)
{
    unsigned half = lane / SIM_HALF;
    unsigned step = o->shapes[half] == SIM_CONSECUTIVE ? (unsigned)o->size * o->count : 0;
    return o->shapes[half] == SIM_SCATTERED ? places[lane]
                                            : o->starts[half] + lane % SIM_HALF * step;
}

/* Those that lie between the lowest lane and the highest, of an object at `base` in local memory.
 */
SIM_INLINE uint64_t sim_zones_of(const sim_launch *launch, uint64_t base, const sim_outline *o)
{
    return ((uint64_t)2 << ((base + o->base + o->high - 1) >> launch->zone_bits)) -
           ((uint64_t)1 << ((base + o->base + o->low) >> launch->zone_bits));
}

/* An access to local memory that has not been stamped. */
struct sim_postponed {
    sim_touch touch;
    sim_outline outline;
    uint32_t clock;
};

/* There must be room. */
SIM_INLINE void sim_postpone(const sim_touch *touch, sim_outline outline, const uint32_t *places,
                             uint64_t zones)
{
    sim_interval *now = &touch->warp->group->interval;
    struct sim_postponed *access = &now->postponed[now->count++];
    access->touch = *touch;
    access->outline = outline;
    access->clock = touch->warp->launch->order.clock;
    now->postponed_zones |= zones;
    if (places && sim_is_scattered(&outline))
        memcpy(now->places[now->scattered_count++], places, sizeof *now->places);
}

/* The commonest case of sim_note_spread(): a read of local memory that nothing has changed since
 * the barrier. False if it is not that. */
SIM_INLINE bool sim_postpone_read(const sim_touch *touch, uint64_t base, sim_outline outline,
                                  const uint32_t *places)
{
    sim_interval *now = &touch->warp->group->interval;
    uint64_t zones = sim_zones_of(touch->warp->launch, base, &outline);
    if (now->count == now->capacity ||
        ((now->zones[SIM_PLAIN_WRITES] | now->zones[SIM_ATOMIC_UPDATES]) & zones))
        return false;
    now->kinds |= 1U << SIM_PLAIN_READS;
    now->zones[SIM_PLAIN_READS] |= zones;
    sim_postpone(touch, outline, places, zones);
    return true;
}

/* Whether an access to it can do without sim_prepare_spread(). */
SIM_INLINE bool sim_is_plain_buffer(const sim_object *object, sim_verb verb)
{
    const sim_memory *memory = object->memory;
    return !memory->generated && !memory->marks && !memory->is_partial &&
           (verb == SIM_READS || object->can_race);
}

/* Whether its accesses go into a journal: see journal.h. */
SIM_INLINE bool sim_is_journaled(const sim_launch *launch, const sim_object *object)
{
    return launch->journal && object->memory && object->can_race;
}

/* target.c: makes a buffer's bytes valid, and gives its marks at the spread's base. False if the
 * access needs the general code. */
bool sim_prepare_spread(const sim_touch *touch, const sim_spread *spread, uint8_t **marks);

/* It follows an access to anything but private memory. */
void sim_note_spread(const sim_touch *touch, const sim_spread *spread, uint32_t unchanged);

/* stamping.c: sim_race_check() for all of each lane's elements. */
void sim_race_check_spread(const sim_touch *touch, const sim_spread *spread, uint32_t unchanged);

#endif
