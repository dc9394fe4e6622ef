/* Shows on standard error that a long run is getting somewhere. */
#ifndef KB_COMPAT_COMMON_PROGRESS_H
#define KB_COMPAT_COMMON_PROGRESS_H

#include "sim/sim.h"

/* For kb_sim_options. */
void kb_progress_tick(bool group_ended);

/* Call it before each launch, and kb_meter_end() after. */
void kb_progress_begin(const char *kernel, uint64_t groups);

#endif
