/* A door's device, and what becomes of its launches and its failures. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backends/remote/client.h"
#include "base/base.h"
#include "compat/common/progress.h"
#include "compat/common/record.h"
#include "core/core.h"
#include "sim/sim.h"

enum { OUTPUT_LIMIT = 64 << 20 };

static kb_device *device;
static void (*reword_finding)(kb_finding *finding);

bool kb_compat_is_local(void)
{
    return !getenv(KB_COMPAT_SOCKET);
}

bool kb_compat_checks(void)
{
    return !getenv(KB_COMPAT_NO_CHECKS);
}

void kb_compat_reword(void (*reword)(kb_finding *finding))
{
    reword_finding = reword;
}

/* As on a GPU, a launch may take as long as it likes. */
static void empty_report(void)
{
    kb_sim_reset(device, &(kb_sim_options){
                             .costing = getenv(KB_COMPAT_PROFILE) ? KB_SIM_COST_SAMPLE
                                                                  : KB_SIM_COST_FOR_EVENTS,
                             .instruction_limit = INT64_MAX,
                             .output_limit = OUTPUT_LIMIT,
                             .on_progress = kb_progress_tick,
                             .unchecked = !kb_compat_checks(),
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
        kb_compat_report(KB_COMPAT_NOT_CHECKED, (kb_compat_site){0}, "not-checked", NULL, "%s",
                         kb_last_error());
    else if (!socket)
        empty_report();
    kb_record_append(KB_ENTRY_OPENED, "", 0);
    return device;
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

static void tell_finding(kb_finding finding)
{
    bool is_ours = finding.kind == KB_FINDING_UNSUPPORTED;
    if (reword_finding)
        reword_finding(&finding);
    kb_compat_note note = {.level = is_ours ? KB_COMPAT_NOT_CHECKED : KB_COMPAT_FINDING,
                           .place_count = finding.place_count};
    snprintf(note.kind, sizeof note.kind, "%s",
             is_ours ? "not-checked" : kb_finding_name(finding.kind));
    memcpy(note.places, finding.places, sizeof note.places);
    memcpy(note.message, finding.message, sizeof note.message);
    memcpy(note.advice, finding.advice, sizeof note.advice);
    kb_compat_tell(&note);
}

/* A server keeps its findings for the judge, and tells its client only "FILE:LINE: KIND: ...". */
static kb_finding_kind kind_in_message(void)
{
    for (kb_finding_kind kind = 0; kind < KB_FINDING_KINDS; kind++)
        if (strstr(kb_last_error(), kb_say(" %s: ", kb_finding_name(kind)).text))
            return kind;
    return KB_FINDING_KINDS;
}

kb_finding_kind kb_compat_settle(kb_status status)
{
    if (status < KB_KERNEL_FAULT && status != KB_NO_DEVICE)
        return KB_FINDING_KINDS;
    if (!kb_compat_is_local())
        return kind_in_message();
    const kb_sim_report *report = device ? kb_sim_last_report(device) : NULL;
    if (!report || report->finding_count == 0) {
        kb_compat_report(KB_COMPAT_NOT_CHECKED, (kb_compat_site){0}, "not-checked", NULL, "%s",
                         kb_last_error());
        return KB_FINDING_KINDS;
    }
    kb_finding_kind first = report->findings[0].kind;
    for (size_t i = 0; i < report->finding_count; i++)
        tell_finding(report->findings[i]);
    empty_report();
    return first;
}
