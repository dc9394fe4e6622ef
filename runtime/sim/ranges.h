/* Sets of byte ranges: what a command touches of a buffer. */
#ifndef KB_SIM_RANGES_H
#define KB_SIM_RANGES_H

#include "sim/sim.h"

/* Start from {0}. */
typedef struct sim_ranges {
    size_t count;
    kb_sim_range *items;
    size_t tidy_count; /* what the last tidying left */
    bool is_coarse;    /* one range that covers all, which is quicker to keep */
} sim_ranges;

void sim_ranges_add(sim_ranges *ranges, size_t start, size_t end);

/* Sorts and merges them, as the two functions below need. */
void sim_ranges_tidy(sim_ranges *ranges);
size_t sim_ranges_bytes(const sim_ranges *ranges);

/* Finds the first range that lies in both. */
bool sim_ranges_meet(const sim_ranges *a, const sim_ranges *b, kb_sim_range *out);

#endif
