/* Shows on standard error that a long run is getting somewhere. */
#ifndef KB_COMPAT_COMMON_PROGRESS_H
#define KB_COMPAT_COMMON_PROGRESS_H

#include "sim/exec/observer.h"

/* For kb_sim_options. */
extern const sim_observer kb_progress_observer;

/* Call it before each launch, and kb_meter_end() after. */
void kb_progress_begin(const char *kernel, uint64_t groups);

#endif
