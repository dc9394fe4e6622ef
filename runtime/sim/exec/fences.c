/* Release and acquire: a fence and then an atomic order a thread's earlier accesses before those of
 * any thread that reads that atomic's result and then fences.
 *
 * Vector clocks over every thread of a launch would be far too large. Instead each fence adds a
 * node to a graph, knowledge is a node, and pooling two pieces of knowledge adds a node that
 * points to both. An access is known if a fence after it can be reached. */
#include <stdlib.h>

#include "sim/exec/machine.h"

enum { MAX_NODES = 1 << 22 };

struct sim_node {
    uint32_t parents[2];
    uint32_t clock;
    uint32_t search; /* the last that reached it */
    /* A fence's own: */
    uint32_t previous; /* of its group */
    uint32_t barrier[2], whole_sync;
    uint16_t thread;
    bool reaches_device;
};

static uint32_t add_node(sim_warp *warp, struct sim_node node)
{
    sim_launch_order *order = &warp->launch->order;
    if (order->node_count == 0) /* node 0 is no knowledge at all */
        *KB_PUSH(order->nodes, order->node_count) = (struct sim_node){0};
    if (order->node_count >= MAX_NODES)
        sim_raise_unsupported(warp->launch, (sim_actor){.group = warp->group->index},
                              "a launch with millions of fences");
    node.clock = order->clock;
    *KB_PUSH(order->nodes, order->node_count) = node;
    return (uint32_t)order->node_count - 1;
}

static bool plainly_holds(const sim_launch_order *order, uint32_t node, uint32_t other)
{
    return other == 0 || other == node || order->nodes[node].parents[0] == other ||
           order->nodes[node].parents[1] == other;
}

static uint32_t pool(sim_warp *warp, uint32_t a, uint32_t b)
{
    if (plainly_holds(&warp->launch->order, a, b))
        return a;
    if (plainly_holds(&warp->launch->order, b, a))
        return b;
    return add_node(warp, (struct sim_node){.parents = {a, b}});
}

void sim_order_fence(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    sim_launch_order *order = &warp->launch->order;
    const sim_group_order *group = &warp->group->order;
    order->clock++;
    SIM_EACH_LANE (lane, mask) {
        sim_knowledge *mine = &warp->order.knowledge[lane];
        if (mine->seen)
            mine->known = pool(warp, mine->known, mine->seen);
        struct sim_node fence = {
            .parents = {mine->known, mine->released},
            .previous = (uint32_t)kb_map_get(&order->last_release, group->serial),
            .barrier = {group->barrier[0], group->barrier[1]},
            .whole_sync = warp->order.whole_sync,
            .thread = (uint16_t)(warp->index * SIM_LANES + lane),
            .reaches_device = in->mode == KB_SCOPE_DEVICE,
        };
        mine->released = add_node(warp, fence);
        kb_map_put(&order->last_release, group->serial, mine->released);
    }
}

void sim_order_atomic(sim_warp *warp, unsigned lane, const void *address, bool changed_it)
{
    sim_launch_order *order = &warp->launch->order;
    if (order->node_count == 0)
        return;
    sim_knowledge *mine = &warp->order.knowledge[lane];
    uint32_t published = (uint32_t)kb_map_get(&order->published, (uintptr_t)address);
    mine->seen = pool(warp, mine->seen, published);
    if (changed_it && mine->released)
        kb_map_put(&order->published, (uintptr_t)address, pool(warp, published, mine->released));
}

void sim_share_knowledge(sim_warp *warps, unsigned warp_count, uint32_t mask)
{
    sim_knowledge all = {0}, last = {0};
    if (warps->launch->order.node_count == 0)
        return;
    for (unsigned w = 0; w < warp_count; w++)
        SIM_EACH_LANE (lane, mask & warps[w].lanes) {
            sim_knowledge mine = warps[w].order.knowledge[lane];
            if (mine.released != last.released)
                all.released = pool(warps, all.released, mine.released);
            if (mine.seen != last.seen)
                all.seen = pool(warps, all.seen, mine.seen);
            if (mine.known != last.known)
                all.known = pool(warps, all.known, mine.known);
            last = mine;
        }
    for (unsigned w = 0; w < warp_count; w++)
        SIM_EACH_LANE (lane, mask & warps[w].lanes)
            warps[w].order.knowledge[lane] = all;
}

/* Marks what `root` reaches among the nodes made after `floor`. Each further question about one
 * root looks twice as far back, so that the thousands that usually follow are free. */
static void search_from(sim_launch_order *order, uint32_t root, uint32_t floor)
{
    if (root == order->search_root && floor >= order->search_floor)
        return;
    order->search_floor =
        root == order->search_root ? floor - KB_MIN(floor, order->clock - floor) : floor;
    order->search_root = root;
    order->search++;

    uint32_t *pending = NULL;
    size_t count = 0;
    *KB_PUSH(pending, count) = root;
    for (size_t next = 0; next < count; next++) {
        struct sim_node *node = &order->nodes[pending[next]];
        if (node->clock <= order->search_floor || node->search == order->search)
            continue;
        node->search = order->search;
        *KB_PUSH(pending, count) = node->parents[0];
        *KB_PUSH(pending, count) = node->parents[1];
    }
    free(pending);
}

static bool came_before(const sim_stamp *access, const struct sim_node *fence, bool is_global)
{
    return access->thread == fence->thread || access->clock < fence->barrier[is_global] ||
           (access->thread / SIM_LANES == fence->thread / SIM_LANES &&
            access->clock < fence->whole_sync);
}

bool sim_ordered_by_fences(const sim_touch *touch, unsigned lane, const sim_stamp *earlier,
                           bool is_global)
{
    sim_launch_order *order = &touch->warp->launch->order;
    const sim_knowledge *mine = &touch->warp->order.knowledge[lane];
    /* A volatile access bypasses the cache that the second fence is there to empty. NVIDIA's own
     * example of a last-group sum relies on that. */
    uint32_t root = touch->instruction->flags & SIM_VOLATILE ? mine->seen : mine->known;
    if (root == 0)
        return false;

    bool is_near = earlier->group == touch->warp->group->order.serial;
    search_from(order, root, earlier->clock);
    for (const struct sim_node *fence =
             &order->nodes[kb_map_get(&order->last_release, earlier->group)];
         fence->clock > earlier->clock; fence = &order->nodes[fence->previous])
        if (fence->search == order->search && (is_near || fence->reaches_device) &&
            came_before(earlier, fence, is_global))
            return true;
    return false;
}
