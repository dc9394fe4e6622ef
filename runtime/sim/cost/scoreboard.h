/* A scoreboard notes when each register's value is ready. From that follows how long one group
 * would take with a compute unit to itself.
 *
 * A GPU's compiler reorders freely between two branches, so within such a stretch an instruction
 * starts as soon as its operands are ready. A warp issues in order, so it leaves the stretch only
 * when all of it has started. Times are in cycles from the group's start. */
#ifndef KB_SIM_COST_SCOREBOARD_H
#define KB_SIM_COST_SCOREBOARD_H

#include "sim/cost/price.h"

/* Registers bound how many loads a thread can have under way. */
enum { COST_LOADS_IN_FLIGHT = 16 };

typedef struct {
    double *ready;        /* by register: when its value arrives */
    double stretch;       /* when this stretch of code began */
    double issued;        /* slots since then */
    double horizon;       /* the latest start so far */
    double start;         /* of the current instruction */
    double last_store[2]; /* to global and to local memory: a load that may overlap cannot pass */
    double arrivals[COST_LOADS_IN_FLIGHT];
    double delivered; /* when the last load arrives */
    unsigned loads;
    unsigned guarded_loads; /* predicated ones, in this stretch */
    unsigned rounds;        /* of an unrolled loop, in this stretch */
    bool has_left;
    double drained; /* when its last store has been taken */
} cost_warp_clock;

typedef struct {
    const sim_code *code;
    const kb_gpu *gpu;
    unsigned warp_count;
    cost_warp_clock *warps;
    double phase;       /* when the last barrier opened */
    double phase_slots; /* what all warps have issued since */
    double phase_pipe;  /* cycles of the L1 pipe since */
} cost_scoreboard;

void cost_scoreboard_init(cost_scoreboard *scoreboard, const sim_code *code, const kb_gpu *gpu,
                          unsigned warp_count);
void cost_scoreboard_free(cost_scoreboard *scoreboard);
void cost_scoreboard_begin_group(cost_scoreboard *scoreboard);

/* Starts an instruction, and gives the cycles that the warp waited for it. */
double cost_scoreboard_issue(cost_scoreboard *scoreboard, unsigned warp, const sim_instruction *in,
                             const cost_price *price);

/* Holds the current instruction back until `time`; likewise gives the wait. */
double cost_scoreboard_delay(cost_warp_clock *clock, double time);

/* When the warp can start another load from global memory. */
double cost_scoreboard_room_for_load(cost_warp_clock *clock, bool is_guarded);

/* The current load or atomic delivers at `time`. */
void cost_scoreboard_deliver(cost_scoreboard *scoreboard, unsigned warp, const sim_instruction *in,
                             double time);

/* The warp goes on no earlier than `time`. */
void cost_scoreboard_block(cost_scoreboard *scoreboard, unsigned warp, double time);

void cost_scoreboard_edge(cost_scoreboard *scoreboard, unsigned warp, const sim_edge *edge);
void cost_scoreboard_barrier(cost_scoreboard *scoreboard);

/* When the warps are through, summed over them. */
double cost_scoreboard_warp_cycles(const cost_scoreboard *scoreboard);

/* When every warp is through. */
double cost_scoreboard_now(const cost_scoreboard *scoreboard);

#endif
