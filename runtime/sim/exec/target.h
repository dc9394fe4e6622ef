/* From a warp's pointers to the host's memory, with the checks that every access needs. */
#ifndef KB_SIM_EXEC_TARGET_H
#define KB_SIM_EXEC_TARGET_H

#include <string.h>

#include "sim/exec/machine.h"

/* Fill in the first four fields, then call sim_next_target() until it returns false. */
typedef struct sim_target {
    sim_touch touch;  /* but for the object */
    uint32_t pointer; /* the register */
    int64_t extra;    /* added to it */
    unsigned size;
    uint32_t pending; /* lanes not yet dealt with */

    /* The next lanes that point into one object, and may do so. */
    uint32_t mask;
    int64_t offsets[SIM_LANES];
    char *bytes;
    uint8_t *marks;     /* NULL where nothing is tracked, or all is defined */
    size_t lane_stride; /* private variables have a copy for each lane */
    bool can_race;
    bool needs_undo;
} sim_target;

SIM_INLINE void sim_aim(sim_target *target, sim_warp *warp, const sim_instruction *in,
                        sim_verb verb, unsigned size, uint32_t mask)
{
    target->touch = (sim_touch){.warp = warp, .instruction = in, .verb = verb};
    target->pointer = in->a;
    target->extra = in->imm;
    target->size = size;
    target->pending = mask;
}

/* Lanes that fault are left out. */
bool sim_next_target(sim_target *target);

SIM_INLINE size_t sim_position(const sim_target *target, unsigned lane)
{
    return (size_t)target->offsets[lane] + lane * target->lane_stride;
}

sim_spot sim_spot_of(const sim_target *target, unsigned lane, size_t extra, unsigned size);

void sim_log_undo(sim_launch *launch, sim_undo undo);

SIM_INLINE void sim_check_races(const sim_target *target, size_t extra, unsigned size,
                                uint32_t unchanged)
{
    if (target->can_race)
        sim_race_check(&target->touch, target->mask, target->offsets, extra, size, unchanged);
}

/* Follows sim_put() for each of the target's lanes. */
SIM_INLINE void sim_end_store(const sim_target *target, size_t extra, unsigned size,
                              uint32_t unchanged)
{
    sim_launch *launch = target->touch.warp->launch;
    *(target->lane_stride ? &launch->private_changes : &launch->changes) +=
        unchanged != target->mask;
    sim_check_races(target, extra, size, unchanged);
}

/* Stores one lane's element of up to 8 bytes, whose origin is 0 unless it is garbage. Returns the
 * lane's bit if that was there already. */
SIM_INLINE uint32_t sim_put(const sim_target *target, unsigned lane, size_t extra, unsigned size,
                            uint64_t value, uint32_t origin)
{
    size_t position = sim_position(target, lane) + extra;
    char *address = target->bytes + position;
    uint64_t old = 0;
    memcpy(&old, address, size);
    memcpy(address, &value, size);
    bool is_same = (old ^ value) << (64 - 8 * size) == 0;

    if (target->needs_undo && !is_same)
        sim_log_undo(target->touch.warp->launch, (sim_undo){address, old, size});
    if (origin) {
        sim_spot spot = sim_spot_of(target, lane, extra, size);
        sim_write_garbage(target->touch.warp->launch, &spot, origin);
    } else if (target->marks) {
        memset(target->marks + position, SIM_DEFINED, size);
    }
    return (uint32_t)is_same << lane;
}

/* The origin of one lane's element of up to 8 bytes, or 0 if it is defined. */
SIM_INLINE uint32_t sim_origin_at(const sim_target *target, unsigned lane, size_t extra,
                                  unsigned size)
{
    static const uint64_t defined = SIM_DEFINED * 0x0101010101010101ULL;
    if (!target->marks ||
        memcmp(target->marks + sim_position(target, lane) + extra, &defined, size) == 0)
        return 0;
    sim_spot spot = sim_spot_of(target, lane, extra, size);
    return sim_read_garbage(target->touch.warp->launch, &spot);
}

typedef struct {
    uint32_t object; /* 0 for a wild pointer */
    uint64_t offset; /* it may be outside the object */
} sim_place;

sim_place sim_place_of(const sim_launch *launch, uint64_t pointer);

/* What one lane's pointer points to, and how many bytes follow; NULL if it is not valid. */
const char *sim_peek(sim_warp *warp, unsigned lane, uint64_t pointer, size_t *size);

#endif
