#include "judge/diagnose/faults.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judge/build/compiler_log.h"
#include "patterns/patterns.h"

static verdict verdict_of(kb_finding_kind kind)
{
    switch (kind) {
    case KB_FINDING_UNSUPPORTED:
        return VERDICT_NOT_CHECKED;
    case KB_FINDING_TIMEOUT:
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

static bool rule_sim_finding(const submission *s, const kb_finding *found, decision *r)
{
    const char *field = found->place_count > 0 ? kb_pattern_field(found->places[0].file) : NULL;
    decide_from_facts(r, verdict_of(found->kind), found, s);
    if (!field)
        return false;
    kb_finding *finding = decision_latest(r);
    char *plain = finding->message;
    finding->message = kb_format("in .%s, %s", field, plain);
    free(plain);
    finding_add_place(finding, &s->host, 0, 0, NULL);
    const char *advice = advice_for_expression(found->kind);
    return advice && advise(r, "%s", advice);
}

static bool rule_kernel_file(const submission *s, kb_finding_kind kind, const char *message,
                             decision *r)
{
    decide(r, VERDICT_COMPILE_ERROR, kind, "%s", message);
    finding_add_place(decision_latest(r), &s->kernel, 0, 0, NULL);
    return advise(r,
                  "The kernel must fit the launch that the task describes, with the starter's name "
                  "and parameters.");
}

static bool blame_failed_line(const submission *s, const run_record *run, decision *r)
{
    const kb_site *site = &run->served.failed_at;
    unsigned line = submission_file(s, site->file) == &s->host ? site->line : 0;
    finding_add_place(decision_latest(r), &s->host, line, 0, NULL);
    return false;
}

bool rule_failed_call(const session *s, const run_record *run, decision *r)
{
    const submission *files = s->submission;
    const char *message = kb_text_string(&run->failure);
    kb_status status = run->served.failure;
    kb_call_kind call = run->served.failed_in;
    bool is_the_hosts_word = call == KB_CALL_REFUSED || call == KB_CALL_SOURCE_CHANGED;
    if (status == KB_BUILD_FAILED && is_the_hosts_word) { /* on one of a pattern's expressions */
        decide(r, VERDICT_COMPILE_ERROR, KB_FINDING_COMPILE, "%s", message);
        return blame_failed_line(files, run, r);
    }
    if (status == KB_BUILD_FAILED)
        return rule_compile_errors(files, files->kernel.text ? &files->kernel : &files->host,
                                   message, r);
    if (status == KB_NOT_FOUND && call == KB_CALL_KERNEL_FIND)
        return rule_kernel_file(files, KB_FINDING_MISSING_KERNEL, message, r);
    if (status == KB_INVALID && !files->own_host)
        return rule_kernel_file(files, KB_FINDING_SIGNATURE, message, r);
    if (status == KB_KERNEL_FAULT)
        return decide(r, VERDICT_CRASH, KB_FINDING_CRASH, "%s", message);
    if (status == KB_TIMEOUT)
        return decide(r, VERDICT_TIMEOUT, KB_FINDING_TIMEOUT, "%s", message);
    if (!files->own_host || (status >= KB_UNSUPPORTED && !is_the_hosts_word))
        return decide_not_checked(r, "%s", message);
    decide(r, VERDICT_WRONG, KB_FINDING_RUNTIME_ERROR, "%s", message);
    return blame_failed_line(files, run, r);
}

static bool rule_failed_serving(const session *s, const run_record *run, decision *r)
{
    const char *message = kb_text_string(&run->failure);
    if (s->submission->own_host && run->served.status == KB_TIMEOUT)
        return decide(r, VERDICT_TIMEOUT, KB_FINDING_TIMEOUT,
                      "the host code made over %d runtime calls", WIRE_MAX_CALLS);
    if (s->submission->own_host && run->served.status == KB_INVALID)
        return decide(r, VERDICT_CRASH, KB_FINDING_CRASH, "the host code corrupted its runtime: %s",
                      message);
    if (!s->is_sim && run->served.status == KB_KERNEL_FAULT)
        return decide(r, VERDICT_CRASH, KB_FINDING_CRASH, "%s", message);
    return decide_not_checked(r, "%s", message);
}

bool run_is_sound(const session *s, const spec_case *c, run_record *run, decision *r)
{
    const wire_served *served = &run->served;
    if (run->compat_found_fault) {
        decision_move(r, &run->host_fault);
        return false;
    }
    if (served->report.finding_count > 0)
        return rule_sim_finding(s->submission, &served->report.findings[0], r);
    if (served->status != KB_OK)
        return rule_failed_serving(s, run, r);
    if (served->failure >= KB_KERNEL_FAULT || served->failed_in == KB_CALL_SOURCE_CHANGED)
        return rule_failed_call(s, run, r);
    if (run->host_fault.verdict != VERDICT_PASS) {
        /* A host that ignores a failed build often crashes on the null handle. */
        if (served->failure == KB_BUILD_FAILED)
            return rule_failed_call(s, run, r);
        decision_move(r, &run->host_fault);
        return false;
    }
    /* Both are the host process's own word, which must not buy a `not-checked`. */
    bool gave_up = !run->reply.was_called && served->failure == KB_OK;
    bool walked_out = !served->log.said_goodbye && !s->builds->exercise->is_program;
    if (s->submission->own_host && (gave_up || walked_out))
        return decide(r, VERDICT_CRASH, KB_FINDING_CRASH, "the host code corrupted its runtime");
    const prototype *function = &s->builds->function;
    bool must_succeed = function->returns == RETURNS_STATUS && !c->expects_return;
    if (run->reply.was_called && (!must_succeed || run->reply.number == KB_OK))
        return true;
    if (served->failure != KB_OK)
        return rule_failed_call(s, run, r);
    if (!run->reply.was_called)
        return decide_not_checked(r, "%s", run->reply.last_error);
    double number = run->reply.number;
    bool is_status = number > 0 && number <= KB_HAZARD;
    decide(r, VERDICT_WRONG, KB_FINDING_RUNTIME_ERROR, "%s() returned %s instead of KB_OK%s%s",
           function->function.name, is_status ? kb_status_name((kb_status)number) : "garbage",
           *run->reply.last_error ? ": " : "", run->reply.last_error);
    finding_add_place(decision_latest(r), &s->submission->host, 0, 0, NULL);
    return false;
}
