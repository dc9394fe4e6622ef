/* Which groups of a launch to run, and how many others each one stands for. */
#ifndef KB_SIM_COST_SAMPLE_H
#define KB_SIM_COST_SAMPLE_H

#include "sim/cost/meter.h"

enum { COST_MAX_SPREAD = 128 };

typedef struct {
    size_t count;
    uint64_t groups[COST_MAX_SPREAD + 2]; /* rising */
    double weights[COST_MAX_SPREAD + 2];  /* they sum to the launch's groups */
} cost_sample;

/* Chooses the first and last groups, with a weight of 1, and `spread` others that are spread evenly
 * over the grid: a power of two up to COST_MAX_SPREAD. From 8 on, each eighth of the grid along any
 * dimension gets an eighth of them, and so does each remainder of a group's number modulo 8. */
void cost_choose_sample(const size_t grid[3], unsigned spread, cost_sample *out);

/* The few groups that do far more work than the rest, if a launch has such. */
typedef struct {
    uint64_t leading, trailing; /* at each end of the grid; at least 1 */
    uint64_t scattered;         /* further ones like the first, a few in each row of the grid */
} cost_busy_groups;

/* busy_groups.c. `usual_work` is the instructions of a group from the middle of the grid. */
cost_busy_groups cost_find_busy_groups(const size_t grid[3], const sim_trial *trial,
                                       uint64_t usual_work);

/* Gives the first and last groups the weight of the busy ones, and the others that of the rest. */
void cost_weigh_busy_groups(cost_sample *sample, cost_busy_groups busy);

#endif
