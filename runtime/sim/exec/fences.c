/* Release and acquire: a fence and then an atomic order a thread's earlier accesses before those of
 * any thread that reads that atomic's result and then fences. From one group to another, both
 * fences and both atomics must reach the whole device.
 *
 * Vector clocks over every thread of a launch would be far too large. Instead each fence adds a
 * node to a graph, knowledge is a node, and pooling two pieces of knowledge adds a node that
 * points to both. An access is known if a fence after it can be reached. */
#include <stdlib.h>
#include <string.h>

#include "sim/exec/machine.h"

enum { MAX_NODES = 1 << 22, REMEMBERED_POOLS = 1024 };
enum { NEAR = KB_SCOPE_GROUP, FAR = KB_SCOPE_DEVICE };

struct sim_node {
    uint32_t parents[2];
    uint32_t clock;
    uint32_t search; /* the last that reached it */
    /* A fence's own: */
    uint32_t previous; /* of its group */
    uint32_t barrier[2], whole_sync;
    uint32_t heard; /* 1 + its row of those; 0 if its warp's last sync was whole */
    uint16_t thread;
    bool reaches_device;
};

static uint32_t add_node(sim_warp *warp, struct sim_node node)
{
    sim_launch_order *order = &warp->launch->order;
    if (order->node_count == 0) { /* node 0 is no knowledge at all */
        *KB_PUSH(order->nodes, order->node_count) = (struct sim_node){0};
        order->pooled = kb_alloc(REMEMBERED_POOLS, sizeof *order->pooled);
    }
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
    sim_launch_order *order = &warp->launch->order;
    if (plainly_holds(order, a, b))
        return a;
    if (plainly_holds(order, b, a))
        return b;
    uint32_t *lately = order->pooled[kb_mix(a, b) % REMEMBERED_POOLS];
    if (memcmp(lately, (uint32_t[]){a, b}, 2 * sizeof a) != 0)
        memcpy(lately, (uint32_t[]){a, b, add_node(warp, (struct sim_node){.parents = {a, b}})},
               sizeof *order->pooled);
    return lately[2];
}

static uint32_t copy_heard(sim_warp *warp, unsigned lane)
{
    sim_launch_order *order = &warp->launch->order;
    const uint32_t *row = warp->order.synced[lane];
    if (order->heard_count == 0 ||
        memcmp(order->heard[order->heard_count - 1], row, sizeof *order->heard) != 0) {
        order->heard = kb_grow(order->heard, order->heard_count, sizeof *order->heard);
        memcpy(order->heard[order->heard_count++], row, sizeof *order->heard);
    }
    return (uint32_t)order->heard_count;
}

void sim_order_fence(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    sim_launch_order *order = &warp->launch->order;
    const sim_group_order *group = &warp->group->order;
    unsigned reach = in->mode == KB_SCOPE_GROUP ? NEAR : FAR;
    order->clock++;
    SIM_EACH_LANE (lane, mask) {
        sim_knowledge *mine = &warp->order.threads[lane].knowledge;
        sim_hold *hold = &warp->order.threads[lane].hold;
        for (unsigned scope = NEAR; scope <= reach; scope++) {
            mine->known = pool(warp, mine->known, mine->seen[scope]);
            if (hold->fenced[scope] == 0)
                hold->fenced[scope] = order->clock;
        }
        struct sim_node fence = {
            .parents = {mine->known, mine->released[NEAR]},
            .previous = (uint32_t)kb_map_get(&order->last_release, group->serial),
            .barrier = {group->barrier[0], group->barrier[1]},
            .whole_sync = warp->order.whole_sync,
            .heard = warp->order.last_sync > warp->order.whole_sync ? copy_heard(warp, lane) : 0,
            .thread = (uint16_t)(warp->index * SIM_LANES + lane),
            .reaches_device = reach == FAR,
        };
        mine->released[NEAR] = mine->released[reach] = add_node(warp, fence);
        kb_map_put(&order->last_release, group->serial, mine->released[NEAR]);
    }
}

static void keep_released_hold(sim_launch_order *order, sim_thread_order *mine)
{
    sim_hold *hold = &mine->hold;
    uint64_t number = kb_map_get(&order->hold_of_lock, (uintptr_t)hold->address);
    if (number == 0) {
        *KB_PUSH(order->holds, order->hold_count) = *hold;
        kb_map_put(&order->hold_of_lock, (uintptr_t)hold->address, order->hold_count);
    } else {
        mine->predecessor = order->holds[number - 1].taken;
        order->holds[number - 1] = *hold;
    }
    hold->address = NULL;
}

/* Returns whether the step may have taken a lock. */
static bool follow_hold(const sim_step *step)
{
    sim_warp *warp = step->touch->warp;
    sim_launch_order *order = &warp->launch->order;
    const sim_instruction *in = step->touch->instruction;
    sim_hold *hold = &warp->order.threads[step->lane].hold;
    if (step->before == step->after)
        return false;
    if (hold->address == step->address && step->after == hold->free_value) {
        keep_released_hold(order, &warp->order.threads[step->lane]);
        return false;
    }
    if (!sim_is_swap(in) && in->mode != KB_ATOMIC_OR)
        return false;
    *hold = (sim_hold){
        .address = step->address,
        .free_value = step->before,
        .taken = {++order->clock, warp->group->order.serial,
                  (uint16_t)(warp->index * SIM_LANES + step->lane), in->site},
    };
    return true;
}

void sim_order_atomic(const sim_step *step)
{
    sim_warp *warp = step->touch->warp;
    sim_launch_order *order = &warp->launch->order;
    sim_knowledge *mine = &warp->order.threads[step->lane].knowledge;
    sim_group_order *group = &warp->group->order;
    group->first_atomic = group->first_atomic ? group->first_atomic : step->address;
    group->has_heard |= step->address != group->first_atomic;
    bool takes_lock = follow_hold(step);
    unsigned reach = step->touch->instruction->flags & SIM_IN_GROUP ? NEAR : FAR;
    const uint64_t keys[SIM_SCOPES] = {
        [NEAR] = kb_mix((uintptr_t)step->address, warp->group->order.serial),
        [FAR] = (uintptr_t)step->address};

    for (unsigned scope = NEAR; order->node_count > 0 && scope <= reach; scope++) {
        uint32_t published = (uint32_t)kb_map_get(&order->published[scope], keys[scope]);
        mine->seen[scope] = pool(warp, mine->seen[scope], published);
        if (!takes_lock)
            mine->awaited[scope] = pool(warp, mine->awaited[scope], published);
        if (step->before != step->after && mine->released[scope])
            kb_map_put(&order->published[scope], keys[scope],
                       pool(warp, published, mine->released[scope]));
    }
}

static void pool_into(sim_warp *warp, sim_knowledge *all, const sim_knowledge *more)
{
    all->known = pool(warp, all->known, more->known);
    for (unsigned scope = NEAR; scope <= FAR; scope++) {
        all->released[scope] = pool(warp, all->released[scope], more->released[scope]);
        all->seen[scope] = pool(warp, all->seen[scope], more->seen[scope]);
        all->awaited[scope] = pool(warp, all->awaited[scope], more->awaited[scope]);
    }
}

void sim_share_knowledge(sim_warp *warps, unsigned warp_count, uint32_t mask)
{
    sim_knowledge all = {0}, last = {0};
    if (warps->launch->order.node_count == 0)
        return;
    for (unsigned w = 0; w < warp_count; w++)
        SIM_EACH_LANE (lane, mask & warps[w].lanes) {
            const sim_knowledge *mine = &warps[w].order.threads[lane].knowledge;
            if (memcmp(mine, &last, sizeof last) != 0)
                pool_into(warps, &all, mine);
            last = *mine;
        }
    for (unsigned w = 0; w < warp_count; w++)
        SIM_EACH_LANE (lane, mask & warps[w].lanes)
            warps[w].order.threads[lane].knowledge = all;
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

static bool came_before(const sim_pair *pair, const struct sim_node *fence)
{
    const sim_launch_order *order = &pair->touch->warp->launch->order;
    const sim_stamp *access = pair->earlier;
    if (access->thread == fence->thread || access->clock < fence->barrier[pair->is_global])
        return true;
    return access->thread / SIM_LANES == fence->thread / SIM_LANES &&
           (access->clock < fence->whole_sync ||
            (fence->heard &&
             access->clock < order->heard[fence->heard - 1][access->thread % SIM_LANES]));
}

/* The latest fence after the earlier access that `root` reaches, or that anything does if it is 0.
 */
static const struct sim_node *releasing_fence(const sim_pair *pair, uint32_t root)
{
    sim_launch_order *order = &pair->touch->warp->launch->order;
    const sim_stamp *earlier = pair->earlier;
    if (root)
        search_from(order, root, earlier->clock);
    for (const struct sim_node *fence =
             &order->nodes[kb_map_get(&order->last_release, earlier->group)];
         fence->clock > earlier->clock; fence = &order->nodes[fence->previous])
        if ((!root || fence->search == order->search) && came_before(pair, fence))
            return fence;
    return NULL;
}

static bool is_known(const sim_pair *pair, const uint32_t unfenced[SIM_SCOPES])
{
    sim_warp *warp = pair->touch->warp;
    uint32_t root = warp->order.threads[pair->lane].knowledge.known;
    if (unfenced)
        root = pool(warp, root, pool(warp, unfenced[NEAR], unfenced[FAR]));
    return root && releasing_fence(pair, root);
}

static unsigned scope_between(const sim_pair *pair)
{
    return pair->earlier->group == pair->touch->warp->group->order.serial ? NEAR : FAR;
}

/* A lock's first holder has nobody to race with, but might as well have come second. */
static const sim_hold *unfenced_hold(const sim_pair *pair)
{
    const sim_warp *warp = pair->touch->warp;
    const sim_launch_order *order = &warp->launch->order;
    const sim_stamp *earlier = pair->earlier;
    uint64_t number =
        kb_map_get(&order->hold_of_lock, (uintptr_t)warp->order.threads[pair->lane].hold.address);
    if (number == 0 || !pair->earlier_writes)
        return NULL;
    const sim_hold *hold = &order->holds[number - 1];
    bool is_unfenced =
        hold->taken.group == earlier->group && hold->taken.thread == earlier->thread &&
        earlier->clock >= hold->taken.clock && earlier->clock < hold->fenced[scope_between(pair)];
    return is_unfenced ? hold : NULL;
}

/* Likewise, a lock orders nothing that follows its release, unless what the holders did under it
 * has told one of them which came first. */
static bool follows_by_chance(const sim_pair *pair)
{
    const sim_warp *warp = pair->touch->warp;
    const sim_thread_order *mine = &warp->order.threads[pair->lane];
    return !warp->group->order.has_heard && !mine->hold.address && mine->predecessor.clock &&
           mine->predecessor.group == pair->earlier->group &&
           mine->predecessor.thread == pair->earlier->thread;
}

/* A volatile access, like an atomic, bypasses the cache that the second fence is there to empty.
 * NVIDIA's own example of a last-group sum relies on that. But nothing else keeps a store from
 * moving up, out of a lock. */
bool sim_ordered_by_fences(const sim_pair *pair)
{
    const sim_touch *touch = pair->touch;
    const sim_knowledge *mine = &touch->warp->order.threads[pair->lane].knowledge;
    bool bypasses = touch->verb == SIM_UPDATES || (touch->instruction->flags & SIM_VOLATILE);
    const uint32_t *unfenced = !bypasses                   ? NULL
                               : touch->verb == SIM_WRITES ? mine->awaited
                                                           : mine->seen;
    if (!is_known(pair, unfenced) || unfenced_hold(pair) || follows_by_chance(pair))
        return false;
    bool *has_heard = &touch->warp->group->order.has_heard;
    *has_heard |= pair->earlier_writes != (touch->verb == SIM_WRITES) ||
                  (pair->earlier_updates && touch->verb == SIM_READS);
    /* Until then, one holder's read cannot stand for another's. */
    return *has_heard || touch->verb != SIM_READS;
}

kb_cause sim_missing_fence(const sim_pair *pair)
{
    const sim_warp *warp = pair->touch->warp;
    if (!warp->order.threads)
        return KB_CAUSE_RACE;
    const sim_thread_order *mine = &warp->order.threads[pair->lane];
    if (warp->launch->order.node_count > 0) {
        const sim_hold *first = unfenced_hold(pair);
        if (first)
            return KB_CAUSE_FIRST_HOLDER_UNFENCED;
        if (follows_by_chance(pair) && is_known(pair, NULL))
            return KB_CAUSE_OUTSIDE_LOCK;
        if (is_known(pair, mine->knowledge.seen))
            return KB_CAUSE_NO_ACQUIRE;
        const struct sim_node *fence = releasing_fence(pair, 0);
        if (fence && !fence->reaches_device && scope_between(pair) == FAR)
            return KB_CAUSE_NARROW_FENCE;
        if (fence)
            return KB_CAUSE_RACE;
    }
    bool holds_lock = kb_map_get(&warp->launch->order.hold_of_lock, (uintptr_t)mine->hold.address);
    return holds_lock ? KB_CAUSE_LOCK_UNFENCED : KB_CAUSE_RACE;
}
