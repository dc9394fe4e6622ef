/* Records the first fault of each kind, and decides how much longer the run goes on. */
#include <stdio.h>
#include <stdlib.h>

#include "sim/exec/machine.h"

/* The run goes on a little, to count the threads and to find a cause that shows later: a missing
 * barrier first looks like an uninitialised read, and only then like a race. */
enum { INSTRUCTIONS_AFTER_A_FAULT = 2000000 };

sim_actor sim_actor_at(const sim_warp *warp, const sim_instruction *in, unsigned lane)
{
    return (sim_actor){.group = warp->group->index,
                       .thread = (uint16_t)(warp->index * SIM_LANES + lane),
                       .site = in->site};
}

static bool ends_the_run(kb_finding_kind kind)
{
    return kind == KB_FINDING_UNSUPPORTED || kind == KB_FINDING_BARRIER_DIVERGENCE ||
           kind >= KB_FINDING_TRAP;
}

sim_fault *sim_raise(sim_launch *launch, kb_finding_kind kind, sim_actor who)
{
    sim_faults *faults = &launch->faults;
    sim_fault *fault = &faults->of_kind[kind];
    bool is_first = fault->rank == 0;

    if (is_first) {
        fault->rank = ++faults->count;
        fault->who = who;
        faults->ends_with_group |= kind != KB_FINDING_UNINITIALIZED;
        launch->instruction_limit =
            KB_MIN(launch->instruction_limit, launch->instructions + INSTRUCTIONS_AFTER_A_FAULT);
    }
    if (who.group == fault->who.group && who.site == fault->who.site)
        fault->threads[who.thread / SIM_LANES] |= 1U << who.thread % SIM_LANES;
    if (launch->stop == SIM_RUNNING && (ends_the_run(kind) || !launch->is_checked))
        launch->stop = SIM_STOP_FAULT;
    return is_first ? fault : NULL;
}

sim_fault *sim_raise_in_lanes(sim_warp *warp, kb_finding_kind kind, const sim_instruction *in,
                              uint32_t lanes)
{
    sim_fault *first = NULL;
    SIM_EACH_LANE (lane, lanes) {
        sim_fault *fault = sim_raise(warp->launch, kind, sim_actor_at(warp, in, lane));
        first = first ? first : fault;
    }
    return first;
}

void sim_raise_unsupported(sim_launch *launch, sim_actor who, const char *what)
{
    sim_fault *fault = sim_raise(launch, KB_FINDING_UNSUPPORTED, who);
    if (fault)
        snprintf(fault->as.text, sizeof fault->as.text, "%s", what);
}

void sim_faults_free(sim_faults *faults)
{
    free(faults->origins);
    free(faults->suspects);
    kb_map_free(&faults->origin_at_site);
    kb_map_free(&faults->origin_of_mark);
}
