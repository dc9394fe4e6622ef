/* How the simulator gets a launch's cost. */
#ifndef KB_SIM_COST_METER_H
#define KB_SIM_COST_METER_H

#include "core/core.h"
#include "sim/exec/observer.h"
#include "sim/sim.h"

typedef enum {
    SIM_TRIAL_DONE,
    SIM_TRIAL_TOO_LONG, /* it passed the instruction limit */
    SIM_TRIAL_STUCK,    /* a group waits for one that did not run, or the code faulted */
} sim_trial_outcome;

/* Runs some groups of the optimised code, in the order given, and then undoes their stores. */
typedef struct {
    void *context;
    sim_trial_outcome (*run)(void *context, const uint64_t *groups, size_t group_count,
                             uint64_t instruction_limit, const sim_observer *observer);
} sim_trial;

/* Chooses the groups (all of them if `whole`), counts and models. False if no cost could be had. */
bool cost_measure_launch(const sim_kernel *kernel, const kb_launch_plan *plan, bool whole,
                         const sim_trial *trial, kb_launch_cost *out);

/* The groups of this launch that the GPU holds at once; 0 if it plainly holds them all. */
uint64_t cost_resident_limit(const sim_kernel *kernel, const kb_launch_plan *plan);
unsigned cost_kernel_registers(const sim_kernel *kernel, unsigned threads);

#endif
