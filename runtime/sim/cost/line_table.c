#include "sim/cost/line_table.h"

#include <stdlib.h>

#include "base/base.h"

enum { MIN_SLOTS = 1 << 10, MAX_SLOTS = 1 << 17, PROBES = 8 };

void cost_line_table_init(cost_line_table *table, uint64_t lines)
{
    uint32_t slots = MIN_SLOTS;
    while (slots < MAX_SLOTS && slots / 4 < lines)
        slots *= 2;
    *table = (cost_line_table){.slots = kb_alloc(slots, sizeof *table->slots), .mask = slots - 1};
}

void cost_line_table_free(cost_line_table *table)
{
    free(table->slots);
}

cost_line_state *cost_line_table_find(cost_line_table *table, uint64_t number)
{
    uint32_t home = (uint32_t)(number * 0x9E3779B97F4A7C15U >> 40);
    cost_line_state *oldest = NULL;
    for (uint32_t probe = 0; probe < PROBES; probe++) {
        cost_line_state *slot = &table->slots[(home + probe) & table->mask];
        if (slot->number == number + 1)
            return slot;
        if (!oldest || slot->visit < oldest->visit ||
            (slot->visit == oldest->visit && slot->progress < oldest->progress))
            oldest = slot;
        if (slot->number == 0)
            break;
    }
    *oldest = (cost_line_state){.number = number + 1};
    return oldest;
}
