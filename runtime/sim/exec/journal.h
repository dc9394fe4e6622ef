/* A group that runs ahead, on another core, leaves the buffers as they are. It notes its accesses
 * to those that the launch stores to, and they are made when its turn comes. */
#ifndef KB_SIM_EXEC_JOURNAL_H
#define KB_SIM_EXEC_JOURNAL_H

#include "sim/exec/spread.h"

/* Start from {0}, and set `limit`. */
typedef struct sim_journal {
    char *bytes;
    size_t size, capacity, limit;
    size_t group; /* where the running group's part begins */
} sim_journal;

void sim_journal_begin_group(sim_journal *journal);
void sim_journal_end_group(sim_journal *journal, const sim_group *group, uint64_t instructions);

/* Notes an access, and returns where the lanes' bytes go, side by side: what a store stores, or an
 * atomic's operands. What a load finds is put there. NULL if the group cannot run ahead. */
char *sim_journal_add(const sim_touch *touch, const sim_spread *spread);

/* Makes the accesses of the group at *place, as `stand_in`, and moves *place on. It changes nothing
 * and is false if a load now finds other bytes, or if the group would pass the launch's limit. */
bool sim_journal_commit(sim_journal *journal, size_t *place, sim_launch *launch,
                        sim_group *stand_in);

#endif
