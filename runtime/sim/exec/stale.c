/* A plain read may race with compare-and-swap, because a retry loop survives a stale guess. But
 * the interpreter's guesses would always be fresh, and a swap with no retry would never lose. So
 * the first such read gets the value from before the swap, as it could on a GPU. */
#include "sim/exec/target.h"

struct sim_swap {
    uint64_t before, after;
    sim_stamp stamp;
    unsigned size; /* 0 once some thread has seen `after` */
};

static struct sim_swap *swap_at(const sim_launch_order *order, const void *address)
{
    uint64_t number = kb_map_get(&order->swap_of_address, (uintptr_t)address);
    return number ? &order->swaps[number - 1] : NULL;
}

void sim_note_swap(const sim_touch *touch, unsigned lane, const void *address, uint64_t before,
                   uint64_t after)
{
    sim_warp *warp = touch->warp;
    sim_launch_order *order = &warp->launch->order;
    struct sim_swap *swap = swap_at(order, address);
    bool swapped = touch->instruction->mode == KB_ATOMIC_CAS && before != after;
    if (!swap && swapped) {
        swap = KB_PUSH(order->swaps, order->swap_count);
        kb_map_put(&order->swap_of_address, (uintptr_t)address, order->swap_count);
    }
    if (swap)
        *swap = (struct sim_swap){
            .before = before,
            .after = after,
            .stamp = {order->clock, warp->group->order.serial, warp->index * SIM_LANES + lane, 0},
            .size = swapped ? touch->instruction->bits / 8U : 0,
        };
}

void sim_read_stale(const sim_touch *touch, unsigned lane, const void *address, uint32_t row)
{
    struct sim_swap *swap = swap_at(&touch->warp->launch->order, address);
    unsigned size = touch->instruction->bits / 8U;
    if (!swap || swap->size != size)
        return;
    swap->size = 0;
    if (sim_lane_value(touch->warp, row, size == 8, lane) == swap->after &&
        !sim_is_ordered(touch, lane, &swap->stamp))
        sim_set_lane(touch->warp, row, size == 8, lane, swap->before);
}
