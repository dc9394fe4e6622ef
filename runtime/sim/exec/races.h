/* What races.c, which checks lane by lane, shares with stamping.c, which avoids that. */
#ifndef KB_SIM_EXEC_RACES_H
#define KB_SIM_EXEC_RACES_H

#include "sim/exec/chunks.h"

/* One warp's access, with all that stays the same from lane to lane. */
typedef struct {
    const sim_touch *touch;
    sim_warp *warp;
    sim_history *history;
    uint64_t base; /* the object's place in the history */
    bool is_global, has_fences;
    uint32_t barrier;
    uint32_t clock, group;
    uint16_t site;
    unsigned kind;
    unsigned rivals; /* the kinds that it could race with */
} sim_probe;

extern const unsigned sim_rivals_of[SIM_ACCESS_KINDS];

SIM_INLINE unsigned sim_kind_of(const sim_touch *touch, bool is_global)
{
    const sim_instruction *in = touch->instruction;
    bool is_narrow = is_global && (in->flags & SIM_IN_GROUP);
    if (touch->verb != SIM_UPDATES)
        return touch->verb == SIM_READS ? SIM_PLAIN_READS : SIM_PLAIN_WRITES;
    if (in->mode == KB_ATOMIC_LOAD)
        return SIM_ATOMIC_LOADS;
    if (in->mode == KB_ATOMIC_CAS)
        return is_narrow ? SIM_GROUP_SWAPS : SIM_SWAPS;
    return is_narrow ? SIM_GROUP_UPDATES : SIM_ATOMIC_UPDATES;
}

SIM_INLINE sim_probe sim_probe_of(const sim_touch *touch)
{
    sim_warp *warp = touch->warp;
    sim_object *object = &warp->launch->objects[touch->object];
    bool is_global = object->variable.space == SIM_GLOBAL;
    sim_history *history = is_global ? &object->history : &warp->group->local_history;
    unsigned kind = sim_kind_of(touch, is_global);
    if (!history->chunks)
        sim_history_create(history, is_global ? object->variable.size : warp->launch->local_size,
                           is_global);
    return (sim_probe){
        .touch = touch,
        .warp = warp,
        .history = history,
        .base = is_global ? 0 : object->base,
        .is_global = is_global,
        .has_fences = warp->launch->order.node_count > 0,
        .barrier = warp->group->order.barrier[is_global],
        .clock = warp->launch->order.clock,
        .group = warp->group->order.serial,
        .site = touch->instruction->site,
        .kind = kind,
        .rivals = sim_rivals_of[kind],
    };
}

/* Checks each lane's `size` bytes at offsets[lane] + extra, and adds them to the history. */
void sim_check_lanes(const sim_probe *probe, uint32_t mask, const int64_t *offsets, size_t extra,
                     unsigned size, uint32_t unchanged);

#endif
