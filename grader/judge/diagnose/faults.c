/* Whose fault it is when a run goes wrong, before any output is looked at. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judge/build/build.h"
#include "judge/diagnose/checks.h"
#include "patterns/patterns.h"

static verdict verdict_of(kb_finding_kind kind)
{
    switch (kind) {
    case KB_FINDING_UNSUPPORTED:
        return VERDICT_NOT_CHECKED;
    case KB_FINDING_TIMEOUT:
    case KB_FINDING_DEADLOCK:
        return VERDICT_TIMEOUT;
    case KB_FINDING_TRAP:
    case KB_FINDING_OUTPUT_LIMIT:
        return VERDICT_CRASH;
    default:
        return VERDICT_UNSAFE;
    }
}

/* The simulator's advice is about guards and barriers, which an expression does not control. */
static const char *advice_for_expression(kb_finding_kind kind)
{
    if (kind == KB_FINDING_OUT_OF_BOUNDS)
        return "The expression runs for every i below .count. Check that .count is in elements, "
               "not bytes, and that each index fits its array, at the first and last i too.";
    if (kind == KB_FINDING_RACE)
        return "The expression runs for every i at once, in no order. An element that one i writes "
               "must not be read or written by another.";
    return NULL;
}

static bool decide_sim_finding(const submission *s, const kb_finding *found, decision *d)
{
    const char *field = found->place_count > 0 ? kb_pattern_field(found->places[0].file) : NULL;
    decide_from_facts(d, verdict_of(found->kind), found, s);
    if (!field)
        return false;
    kb_finding *finding = decision_latest(d);
    char *plain = finding->message;
    finding->message = kb_format("in .%s, %s", field, plain);
    free(plain);
    finding_add_place(finding, &s->host, 0, 0, NULL);
    const char *advice = advice_for_expression(found->kind);
    return advice && advise(d, "%s", advice);
}

static bool decide_kernel_file(const submission *s, kb_finding_kind kind, const char *message,
                               decision *d)
{
    decide(d, VERDICT_COMPILE_ERROR, kind, "%s", message);
    point_at(d, &s->kernel, 0);
    return advise(d,
                  "The kernel must fit the launch that the task describes, with the starter's name "
                  "and parameters.");
}

static bool blame_failed_line(const submission *s, const run_record *run, decision *d)
{
    const kb_site *site = &run->served.failed_at;
    unsigned line = submission_file(s, site->file) == &s->host ? site->line : 0;
    return point_at(d, &s->host, line);
}

bool decide_failed_call(const session *s, const run_record *run, decision *d)
{
    const submission *files = s->submission;
    const char *message = kb_text_string(&run->failure);
    kb_status status = run->served.failure;
    kb_call_kind call = run->served.failed_in;
    bool is_the_hosts_word = call == KB_CALL_REFUSED || call == KB_CALL_SOURCE_CHANGED;
    if (status == KB_BUILD_FAILED && is_the_hosts_word) { /* on one of a pattern's expressions */
        decide(d, VERDICT_COMPILE_ERROR, KB_FINDING_COMPILE, "%s", message);
        return blame_failed_line(files, run, d);
    }
    if (status == KB_BUILD_FAILED)
        return decide_compile_errors(files, files->kernel.text ? &files->kernel : &files->host,
                                     message, d);
    if (status == KB_NOT_FOUND && call == KB_CALL_KERNEL_FIND)
        return decide_kernel_file(files, KB_FINDING_MISSING_KERNEL, message, d);
    if (status == KB_INVALID && !files->own_host)
        return decide_kernel_file(files, KB_FINDING_SIGNATURE, message, d);
    if (status == KB_KERNEL_FAULT)
        return decide(d, VERDICT_CRASH, KB_FINDING_CRASH, "%s", message);
    if (status == KB_TIMEOUT)
        return decide(d, VERDICT_TIMEOUT, KB_FINDING_TIMEOUT, "%s", message);
    if (!files->own_host || (status >= KB_UNSUPPORTED && !is_the_hosts_word))
        return decide_not_checked(d, "%s", message);
    decide(d, VERDICT_WRONG, KB_FINDING_RUNTIME_ERROR, "%s", message);
    return blame_failed_line(files, run, d);
}

static bool decide_failed_serving(const session *s, const run_record *run, decision *d)
{
    const char *message = kb_text_string(&run->failure);
    if (s->submission->own_host && run->served.status == KB_TIMEOUT)
        return decide(d, VERDICT_TIMEOUT, KB_FINDING_TIMEOUT,
                      "the host code made over %d runtime calls", WIRE_MAX_CALLS);
    if (s->submission->own_host && run->served.status == KB_INVALID)
        return decide(d, VERDICT_CRASH, KB_FINDING_CRASH, "the host code corrupted its runtime: %s",
                      message);
    if (!s->is_sim && run->served.status == KB_KERNEL_FAULT)
        return decide(d, VERDICT_CRASH, KB_FINDING_CRASH, "%s", message);
    return decide_not_checked(d, "%s", message);
}

bool run_is_sound(const session *s, const spec_case *c, run_record *run, decision *d)
{
    const wire_served *served = &run->served;
    if (run->compat_found_fault) {
        decision_move(d, &run->host_fault);
        return false;
    }
    if (served->report.finding_count > 0)
        return decide_sim_finding(s->submission, &served->report.findings[0], d);
    if (served->status != KB_OK)
        return decide_failed_serving(s, run, d);
    if (served->failure >= KB_KERNEL_FAULT || served->failed_in == KB_CALL_SOURCE_CHANGED)
        return decide_failed_call(s, run, d);
    if (run->host_fault.verdict != VERDICT_PASS) {
        /* A host that ignores a failed build often crashes on the null handle. */
        if (served->failure == KB_BUILD_FAILED)
            return decide_failed_call(s, run, d);
        decision_move(d, &run->host_fault);
        return false;
    }
    /* Both are the host process's own word, which must not buy a `not-checked`. */
    bool gave_up = !run->reply.was_called && served->failure == KB_OK;
    bool walked_out = !served->log.said_goodbye && !s->build->exercise->is_program;
    if (s->submission->own_host && (gave_up || walked_out))
        return decide(d, VERDICT_CRASH, KB_FINDING_CRASH, "the host code corrupted its runtime");
    const prototype *function = &s->build->function;
    bool must_succeed = function->returns == RETURNS_STATUS && !c->expects_return;
    if (run->reply.was_called && (!must_succeed || run->reply.number == KB_OK))
        return true;
    if (served->failure != KB_OK)
        return decide_failed_call(s, run, d);
    if (!run->reply.was_called || (!s->submission->own_host && run->reply.number == KB_NO_MEMORY))
        return decide_not_checked(d, "%s", run->reply.last_error);
    double number = run->reply.number;
    bool is_status = number > 0 && number <= KB_HAZARD;
    decide(d, VERDICT_WRONG, KB_FINDING_RUNTIME_ERROR, "%s() returned %s instead of KB_OK%s%s",
           function->function.name, is_status ? kb_status_name((kb_status)number) : "garbage",
           *run->reply.last_error ? ": " : "", run->reply.last_error);
    return point_at(d, &s->submission->host, 0);
}
