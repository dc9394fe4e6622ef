/* Runs a kernel's code over a grid. */
#ifndef KB_SIM_EXEC_LAUNCH_H
#define KB_SIM_EXEC_LAUNCH_H

#include "sim/exec/machine.h"

/* What a kernel's pointers and global variables stand for. */
typedef struct {
    void *context;
    sim_memory *(*of_variable)(void *context, const sim_code *code, const sim_variable *variable);
    const kb_buffer *buffers; /* all of the device's; each one's impl is a sim_memory */
} sim_bindings;

/* objects.c. Set the launch's code, plan, options, language and limits first. It is false if
 * there is no memory. */
bool sim_launch_bind(sim_launch *launch, const sim_bindings *bindings);

/* stores.c: sets each object's `can_race`. */
void sim_find_racing_objects(sim_launch *launch);

/* The bytes of local memory that the code declares, with the padding between its variables. */
size_t sim_static_local_size(const sim_code *code);

/* Also undoes a trial's stores. */
void sim_launch_free(sim_launch *launch);

/* Only what a copy of a launch has of its own. */
void sim_launch_free_state(sim_launch *launch);

/* ahead.c: runs groups on all the cores, from that place in the order of starting, for as long as
 * nothing unusual happens. Each is expected to take `group_work` instructions. Returns how many it
 * ran, which is 0 if they are not worth a thread. */
uint64_t sim_run_ahead(sim_launch *launch, uint64_t first, uint64_t count, uint64_t group_work);

/* schedule.c: what follows a group's turn. */
void sim_end_turn(sim_launch *launch);

/* Each runs until it is done or launch->stop is set. */
void sim_run_all(sim_launch *launch);
void sim_run_listed(sim_launch *launch, const uint64_t *groups, size_t count);

/* A GPU starts groups roughly in order, and runs them in none. So this many at a time, from a
 * multiple of it, are shuffled. Returns how many there were. */
enum { SIM_SHUFFLED_GROUPS = 64 };
size_t sim_shuffle_groups(const sim_launch *launch, uint64_t first, uint64_t *order);

/* Returns the share of the groups that it ran. */
double sim_run_sample(sim_launch *launch, double *least_instructions);

#endif
