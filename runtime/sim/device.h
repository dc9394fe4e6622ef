/* The simulated device's own state. */
#ifndef KB_SIM_DEVICE_H
#define KB_SIM_DEVICE_H

#include "core/core.h"
#include "sim/native/native.h"
#include "sim/queues/queues.h"
#include "sim/sim.h"

typedef struct {
    kb_sim_options options;
    kb_sim_report report;
    size_t printed;             /* bytes since the last reset */
    sim_schedule schedule;      /* outlives a reset */
    sim_native_cache native;    /* likewise */
    struct sim_repeat *repeats; /* likewise; the newest first */
} sim_device;

/* backend.c: for a finding or a warning that does not fail its command. */
void sim_report_add(sim_device *device, const kb_finding *finding);

/* launch.c: costs and checks one launch. *microseconds is negative if it was not costed. */
kb_status sim_launch_kernel(kb_kernel *kernel, const kb_launch_plan *plan, bool is_timed,
                            double *microseconds);

/* The cost alone, of a launch that is known to end; false if it cannot be modelled. */
bool sim_cost_kernel(kb_kernel *kernel, const kb_launch_plan *plan, kb_launch_cost *out);

/* Runs the code as written, so that it rounds as in a checked run, but without the checks. */
kb_status sim_rerun_kernel(kb_kernel *kernel, const kb_launch_plan *plan);

/* queues/repeats.c: sim_launch_kernel(), or less. The command's buffers must be watched. */
kb_status sim_launch_or_repeat(kb_kernel *kernel, const kb_launch_plan *plan, sim_command *command,
                               bool is_timed, double *microseconds);
void sim_forget_launches(sim_device *device, const void *program);

#endif
