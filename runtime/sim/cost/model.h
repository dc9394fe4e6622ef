/* From counts to time. */
#ifndef KB_SIM_COST_MODEL_H
#define KB_SIM_COST_MODEL_H

#include "sim/sim.h"

/* How many groups share a busy unit in a launch of `groups`. */
double cost_resident_groups(const kb_gpu *gpu, const kb_occupancy *occupancy, double groups);

/* Bytes of L1 that the resident groups' local memory leaves. */
double cost_l1_capacity(const kb_gpu *gpu, const kb_occupancy *occupancy);

/* What these counts alone would take of one resource: KB_BOUND_ISSUE, KB_BOUND_L1 or KB_BOUND_L2.
 */
double cost_busy_microseconds(const kb_gpu *gpu, const kb_cost_counts *counts, kb_bound bound);

/* Fills in the bounds, the bottleneck and the time from the counts, totals and occupancy. */
void cost_model_time(const kb_gpu *gpu, kb_launch_cost *cost);

void cost_add_counts(kb_cost_counts *sum, const kb_cost_counts *more);

#endif
