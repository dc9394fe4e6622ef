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

/* The rest only spoil a result. garbage.c stops the launch if garbage becomes an address. */
static bool could_stop_a_gpu(kb_finding_kind kind)
{
    return ends_the_run(kind) || kind == KB_FINDING_OUT_OF_BOUNDS || kind == KB_FINDING_MISALIGNED;
}

static bool allows(const sim_launch *launch, kb_finding_kind kind, sim_actor who)
{
    const kb_sim_options *options = launch->options;
    for (size_t i = 0; i < options->allowed_count; i++) {
        unsigned line = options->allowed[i].line;
        if (options->allowed[i].kind == kind && !ends_the_run(kind) &&
            (line == 0 || line == launch->code->sites[who.site].line))
            return true;
    }
    return false;
}

bool sim_is_allowed(const sim_launch *launch, kb_finding_kind kind, const sim_fault *fault)
{
    bool has_origin = kind == KB_FINDING_UNINITIALIZED || kind == KB_FINDING_SIGNED_OVERFLOW ||
                      (kind == KB_FINDING_UNDEFINED_BEHAVIOR && !fault->cause);
    return allows(launch, kind, fault->who) ||
           (kind == KB_FINDING_RACE && allows(launch, kind, fault->other)) ||
           (has_origin && allows(launch, kind, fault->as.garbage.origin.who));
}

static void limit_the_run(sim_launch *launch)
{
    launch->faults.is_ending = true;
    launch->instruction_limit =
        KB_MIN(launch->instruction_limit, launch->instructions + INSTRUCTIONS_AFTER_A_FAULT);
}

void sim_end_soon(sim_launch *launch)
{
    limit_the_run(launch);
    launch->faults.ends_with_group = true;
}

sim_fault *sim_raise(sim_launch *launch, kb_finding_kind kind, sim_actor who)
{
    sim_faults *faults = &launch->faults;
    sim_fault *fault = &faults->of_kind[kind];
    /* One that is allowed gives way to the next, which may not be. */
    bool is_first =
        fault->rank == 0 || (launch->options->allowed_count && sim_is_allowed(launch, kind, fault));

    if (is_first) {
        *fault = (sim_fault){.rank = fault->rank ? fault->rank : ++faults->count, .who = who};
        bool stops = launch->options->skips_strays ? ends_the_run(kind) : could_stop_a_gpu(kind);
        if (launch->options->goes_on ? stops && !allows(launch, kind, who)
                                     : kind != KB_FINDING_UNINITIALIZED)
            sim_end_soon(launch);
        else if (!launch->options->goes_on)
            limit_the_run(launch);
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
