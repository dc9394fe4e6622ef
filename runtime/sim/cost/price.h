/* What each bytecode instruction stands for on a GPU, worked out once before a launch runs. */
#ifndef KB_SIM_COST_PRICE_H
#define KB_SIM_COST_PRICE_H

#include "sim/cost/flow.h"
#include "sim/sim.h"

typedef struct {
    float slots;                     /* machine instructions; a fraction if several share one */
    float integer, special, doubles; /* how many of them go to those units */
    float flops;                     /* for each lane */
    float latency;                   /* cycles; memory adds its own */

    /* A short conditional is predicated: a warp issues all of it whenever it reaches the branch. */
    uint32_t issued_with; /* that branch's pc; else the instruction's own */
    float issues;         /* the slots that are issued with this one */

    uint8_t unrolled;     /* a jump or branch is really taken once in this many times; 0: never */
    uint8_t merged_bytes; /* of the wider access that this one is a part of; else 0 */
    bool passes_stores;   /* a local load that no store before it can affect unforeseeably */
    uint32_t walks_in; /* of an atomic that steps from word to word: its unrolled loop's branch */
    bool adds_one;     /* an atomic increment, which the hardware counts for a whole warp */
} cost_price;

/* price.c: one instruction, taken alone. */
cost_price cost_list_price(const sim_instruction *in, const cost_flow *flow, const kb_gpu *gpu);

/* savings.c: every instruction, after what a GPU's compiler would save; malloc'd. */
cost_price *cost_price_code(const sim_code *code, const cost_flow *flow, const kb_gpu *gpu);

/* pressure.c: the registers that a thread would need, if it could have as many as it liked. */
unsigned cost_count_registers(const sim_code *code, const cost_flow *flow,
                              const cost_price *prices);

#endif
