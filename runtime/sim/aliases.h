/* All of a CUDA kernel's extern __shared__ arrays start at one address. That is harmless if they
 * take turns or keep apart, so a trial of one group looks for a value that is really lost. */
#ifndef KB_SIM_ALIASES_H
#define KB_SIM_ALIASES_H

#include "sim/cost/meter.h"

/* Gives a warning if the group reads, through one name, what it has overwritten through another. */
bool sim_find_aliases(const sim_code *code, const kb_launch_plan *plan, const sim_trial *trial,
                      kb_finding *out);

#endif
