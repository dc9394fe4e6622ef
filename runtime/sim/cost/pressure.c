/* Estimates a thread's registers from the values that are alive at once. */
#include <stdlib.h>

#include "base/base.h"
#include "sim/cost/price.h"

enum {
    SPARE = 10,          /* for addresses and for loads under way */
    FULL_OCCUPANCY = 32, /* the most that lets every warp be resident */
    REDUCIBLE = 48       /* up to here the compiler recomputes values to get down to that */
};

static unsigned width_of(const sim_code *code, const sim_instruction *in, const cost_flow *flow,
                         const cost_price *price)
{
    if (in->op == SIM_LOAD)
        return in->count * (in->bits == 64 ? 2U : 1U);
    /* Conditions have registers of their own, and a local address is 32 bits wide. */
    if (!in->dst || price->slots == 0 || sim_is(in, SIM_COMPARES))
        return 0;
    return (in->flags & SIM_WIDE) && !cost_local_array(code, &flow->result) ? 2 : 1;
}

/* A value that is used in a loop which it was made before lives to that loop's end. */
static uint32_t end_of_use(const cost_flow *flow, uint32_t made, uint32_t used)
{
    uint32_t head = flow[used].loop;
    return head != COST_NOWHERE && head > made ? flow[head].loop_end - 1 : used;
}

/* What a back edge carries is alive all round its loop, either as the old value or the new. */
static void add_carried_values(const sim_code *code, uint32_t pc, int *change)
{
    for (unsigned e = 0; e < sim_edge_count(&code->instructions[pc]); e++) {
        const sim_edge *edge = &code->edges[code->instructions[pc].list + e];
        for (uint32_t i = 0; edge->target <= pc && i < edge->move_count; i++) {
            int width = 1 + (int)code->lists[edge->first_move + 3 * i + 2];
            change[edge->target] += width;
            change[pc] -= width;
        }
    }
}

unsigned cost_count_registers(const sim_code *code, const cost_flow *flow, const cost_price *prices)
{
    size_t count = code->instructions_count;
    uint32_t *last = kb_alloc(count + 1, sizeof *last);
    int *change = kb_alloc(count + 1, sizeof *change);
    for (uint32_t pc = 0; pc < count; pc++) {
        for (int i = 0; i < 3; i++) {
            uint32_t source = flow[pc].sources[i];
            if (source != COST_NOWHERE)
                last[source] = KB_MAX(last[source], end_of_use(flow, source, pc));
        }
        add_carried_values(code, pc, change);
    }
    int live = 0, peak = 0;
    for (uint32_t pc = 0; pc < count; pc++) {
        const sim_instruction *user = &code->instructions[flow[pc].last_use];
        uint32_t end = user->op == SIM_STORE ? KB_MAX(last[pc], flow[pc].last_use) : last[pc];
        int width =
            end > pc ? (int)width_of(code, &code->instructions[pc], &flow[pc], &prices[pc]) : 0;
        change[end] -= width;
        live += change[pc] + width;
        peak = KB_MAX(peak, live);
    }
    free(change);
    free(last);
    unsigned wanted = (unsigned)peak + SPARE;
    return wanted <= REDUCIBLE ? KB_MIN(wanted, FULL_OCCUPANCY) : wanted;
}
