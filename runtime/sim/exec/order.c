/* The order that barriers and __syncwarp put on the threads of a group. */
#include <stdlib.h>
#include <string.h>

#include "sim/exec/machine.h"

void sim_order_create_warp(sim_warp *warp)
{
    sim_launch *launch = warp->launch;
    if (launch->survey.has_warp_syncs)
        warp->order.synced = kb_alloc(SIM_LANES, sizeof *warp->order.synced);
    if (launch->survey.has_fences || launch->survey.uses_atomics)
        warp->order.threads = kb_alloc(SIM_LANES, sizeof *warp->order.threads);
    if (!launch->order.yields)
        launch->order.yields = kb_alloc(launch->code->instructions_count, sizeof(uint32_t));
}

void sim_order_destroy_warp(sim_warp *warp)
{
    free(warp->order.synced);
    free(warp->order.threads);
}

void sim_order_start_group(sim_launch *launch, sim_group *group)
{
    sim_launch_order *order = &launch->order;
    uint32_t now = ++order->clock;

    /* Its local memory was last used by a group that has ended, all before now. */
    group->order = (sim_group_order){.serial = (uint32_t)order->group_count,
                                     .start = now,
                                     .turn = now,
                                     .barrier = {now, now},
                                     .any_barrier = now};
    *KB_PUSH(order->group_indices, order->group_count) = group->index;
    *KB_PUSH(order->turns, order->turn_count) = (sim_turn){now, group->order.serial};
    sim_start_interval(group);
    for (unsigned w = 0; w < launch->warp_count && group->warps[w].order.threads; w++)
        memset(group->warps[w].order.threads, 0, SIM_LANES * sizeof(sim_thread_order));
}

void sim_order_resume_group(sim_launch *launch, sim_group *group)
{
    sim_launch_order *order = &launch->order;
    if (order->turns[order->turn_count - 1].group == group->order.serial)
        return;
    group->order.turn = ++order->clock;
    *KB_PUSH(order->turns, order->turn_count) = (sim_turn){order->clock, group->order.serial};
}

uint32_t sim_group_at(const sim_launch_order *order, uint32_t clock)
{
    size_t low = 0;
    for (size_t high = order->turn_count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(order->turns[middle].clock <= clock ? &low : &high) = middle;
    }
    return order->turns[low].group;
}

void sim_order_barrier(sim_launch *launch, sim_group *group, uint32_t pc, unsigned fences)
{
    uint32_t now = ++launch->order.clock;
    if (fences & KB_FENCE_LOCAL) {
        group->order.barrier[0] = now;
        sim_start_interval(group);
    }
    if (fences & KB_FENCE_GLOBAL)
        group->order.barrier[1] = now;
    group->order.any_barrier = now;
    group->order.barrier_pc = pc;
    sim_share_knowledge(group->warps, launch->warp_count, UINT32_MAX);
}

void sim_order_warp_sync(sim_warp *warp, uint32_t mask)
{
    if (mask != warp->lanes) /* it could make a stamp seem to follow one that it does not */
        sim_stamp_postponed(warp->group);
    uint32_t now = ++warp->launch->order.clock;
    warp->order.last_sync = now;
    sim_share_knowledge(warp, 1, mask);
    if (mask == warp->lanes) {
        warp->order.whole_sync = now;
        return;
    }

    uint32_t heard[SIM_LANES] = {0};
    SIM_EACH_LANE (lane, mask)
        for (unsigned from = 0; from < SIM_LANES; from++)
            heard[from] = KB_MAX(heard[from], warp->order.synced[lane][from]);
    SIM_EACH_LANE (lane, mask)
        heard[lane] = now;
    SIM_EACH_LANE (lane, mask)
        memcpy(warp->order.synced[lane], heard, sizeof heard);
}

void sim_order_free(sim_launch_order *order)
{
    free(order->group_indices);
    free(order->turns);
    free(order->nodes);
    free(order->pooled);
    free(order->heard);
    free(order->holds);
    free(order->yields);
    kb_map_free(&order->hold_of_lock);
    kb_map_free(&order->last_change);
    for (unsigned scope = 0; scope < SIM_SCOPES; scope++)
        kb_map_free(&order->published[scope]);
    kb_map_free(&order->last_release);
}
