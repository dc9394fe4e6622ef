/* The program's device, and what becomes of its launches and its failures. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backends/remote/remote.h"
#include "base/base.h"
#include "compat/common/common.h"
#include "compat/common/progress.h"
#include "core/core.h"
#include "sim/sim.h"

enum { OUTPUT_LIMIT = 64 << 20 };

static kb_device *device;

bool kb_compat_is_local(void)
{
    return !getenv(KB_COMPAT_SOCKET);
}

bool kb_compat_checks(void)
{
    return !getenv(KB_COMPAT_NO_CHECKS);
}

static void report_last_error(void)
{
    KB_COMPAT_REPORT((kb_compat_site){0}, KB_CAUSE_QUOTED,
                     .quoted = kb_quote("%s", kb_last_error()));
}

/* As on a GPU, a launch may take as long as it likes. */
static void empty_report(void)
{
    size_t allowed_count = 0;
    const kb_sim_allowance *allowed = kb_compat_allowances(&allowed_count);
    size_t thread[2] = {0};
    const char *chosen = getenv(KB_COMPAT_THREAD);
    bool has_thread = chosen && *chosen && kb_compat_parse_thread(chosen, thread) == KB_OK;
    kb_sim_reset(device, &(kb_sim_options){
                             .costing = getenv(KB_COMPAT_PROFILE) ? KB_SIM_COST_SAMPLE
                                                                  : KB_SIM_COST_FOR_EVENTS,
                             .instruction_limit = INT64_MAX,
                             .output_limit = OUTPUT_LIMIT,
                             .defers_garbage = true,
                             .thread = {thread[0], thread[1]},
                             .thread_in_group = has_thread,
                             .goes_on = true,
                             .checks_repeats_once = true,
                             .allowed = allowed,
                             .allowed_count = allowed_count,
                             .on_progress = kb_progress_tick,
                             .unchecked = !kb_compat_checks(),
                             .caches_machine_code = true,
                         });
}

kb_device *kb_compat_device(void)
{
    static bool has_tried;
    if (has_tried)
        return device;
    has_tried = true;
    const char *socket = getenv(KB_COMPAT_SOCKET);
    if (socket)
        kb_remote_attach((int)strtol(socket, NULL, 10));
    if (kb_device_open(socket ? NULL : "sim", &device) != KB_OK)
        report_last_error();
    else if (!socket)
        empty_report();
    kb_record_append(KB_ENTRY_OPENED, "", 0);
    return device;
}

const kb_device *kb_compat_open_simulator(void)
{
    return device && device->backend == &kb_sim_backend ? device : NULL;
}

static void record_cost(const kb_launch_cost *cost)
{
    static kb_compat_launches *slowest;
    static size_t count;
    kb_compat_launches launch = {.count = 1, .microseconds = cost->microseconds};
    memcpy(launch.kernel, cost->kernel, sizeof launch.kernel);
    size_t at = 0;
    while (at < count && strcmp(slowest[at].kernel, launch.kernel) != 0)
        at++;
    if (at == count)
        KB_PUSH(slowest, count)->microseconds = -1;
    if (launch.microseconds > slowest[at].microseconds) {
        slowest[at] = launch;
        kb_record_append(KB_ENTRY_COST, cost, sizeof *cost);
    }
    kb_record_append(KB_ENTRY_LAUNCH, &launch, sizeof launch);
}

kb_status kb_compat_launch(kb_kernel *kernel, const kb_launch_desc *desc)
{
    fflush(stdout); /* what the host has printed comes before what the kernel prints */
    if (!kb_compat_is_local())
        return kb_launch(kernel, desc);
    uint64_t groups = 1;
    for (int d = 0; d < 3; d++)
        groups *= KB_MAX(desc->groups[d], 1);
    empty_report();
    kb_progress_begin(kb_sim_kernel_name(kernel), groups);
    kb_status status = kb_launch(kernel, desc);
    kb_meter_end();
    const kb_sim_report *report = kb_sim_last_report(device);
    if (report->cost_count > 0 && getenv(KB_COMPAT_PROFILE))
        record_cost(&report->costs[0]);
    return status;
}

static bool stops_a_gpu(kb_finding_kind kind)
{
    return kind == KB_FINDING_OUT_OF_BOUNDS || kind == KB_FINDING_MISALIGNED ||
           kind == KB_FINDING_TRAP;
}

kb_cause kb_compat_settle(kb_status status, void (*complete)(kb_finding *finding))
{
    bool has_failed = status >= KB_KERNEL_FAULT || status == KB_NO_DEVICE;
    if (!kb_compat_is_local()) { /* the server tells the judge itself */
        if (status == KB_UNSUPPORTED)
            kb_compat_note_refusal();
        return has_failed && kb_last_finding()->kind ? kb_last_finding()->cause : KB_CAUSES;
    }
    const kb_sim_report *report = device ? kb_sim_last_report(device) : NULL;
    const kb_finding *gravest = NULL;
    for (size_t i = 0; report && i < report->finding_count; i++) {
        kb_finding finding = report->findings[i];
        if (!finding.is_warning &&
            (!gravest || (stops_a_gpu(finding.kind) && !stops_a_gpu(gravest->kind))))
            gravest = &report->findings[i];
        complete(&finding);
        if (finding.kind != KB_FINDING_NONE)
            kb_compat_tell_or_hold(&finding);
    }
    kb_cause cause = gravest ? gravest->cause : KB_CAUSES;
    if (has_failed && !gravest)
        report_last_error();
    if (report && report->finding_count > 0)
        empty_report();
    return cause;
}
