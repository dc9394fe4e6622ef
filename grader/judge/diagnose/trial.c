#include "judge/diagnose/trial.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "confine/confine.h"
#include "judge/build/build.h"
#include "judge/diagnose/checks.h"

static bool fetch(session *s, case_array *array, decision *d)
{
    if (!array->is_lent)
        return true;
    buffer_pieces pieces = {0};
    bool fetched = session_read(s, array, 0, array->size, &pieces, d);
    if (fetched && pieces.count > 0) {
        array->got = pieces.items[0].bytes;
        pieces.items[0].bytes = NULL;
    } else if (fetched) {
        array->got = kb_alloc(1, 1);
    }
    buffer_pieces_free(&pieces);
    return fetched;
}

static bool host_stores_to(const case_array *array, const kb_server_log *log)
{
    kb_object_id borrowed = 0;
    for (const kb_call *call = log->calls; call < log->calls + log->call_count; call++) {
        bool stores = call_is_upload(call) || call->kind == KB_CALL_COPY ||
                      call->kind == KB_CALL_ZERO || call->kind == KB_CALL_FILL;
        if (call->kind == KB_CALL_BUFFER_BORROW && call->index == array->lent_index)
            borrowed = call->object;
        else if (stores && call->object == borrowed)
            return true;
    }
    return false;
}

/* A large input is only fetched if a call has stored to it. */
static bool inputs_are_intact(session *s, spec_case *c, const run_record *run, bool is_large,
                              decision *d)
{
    /* The simulator has already caught any kernel that stores to an input. */
    if (s->is_sim && !s->submission->own_host)
        return true;
    for (size_t i = 0; i < c->array_count; i++) {
        case_array *array = &c->arrays[i];
        bool is_in_doubt = !is_large || !array->is_lent || host_stores_to(array, &run->served.log);
        if (array->array.desc.role == SPEC_INPUT && is_in_doubt &&
            !(fetch(s, array, d) && compare_input(array, d)))
            return false;
    }
    return true;
}

static bool return_is_right(const prototype *function, const spec_case *c, double got, decision *d)
{
    if (!c->expects_return || value_is_right(function->return_element, got, &c->returns))
        return true;
    char *wanted = value_describe(function->return_element, &c->returns);
    if (function->returns == RETURNS_STATUS && got >= KB_OK && got <= KB_HAZARD)
        decide(d, VERDICT_WRONG, KB_FINDING_MISMATCH, "%s() returned %s, but should return %s",
               function->function.name, kb_status_name((kb_status)got),
               kb_status_name((kb_status)c->returns.value));
    else
        decide(d, VERDICT_WRONG, KB_FINDING_MISMATCH, "%s() returned %.16g, but should return %s",
               function->function.name, got, wanted);
    free(wanted);
    return false;
}

static bool outputs_are_right(session *s, spec_case *c, const run_record *run, bool in_pieces,
                              decision *d)
{
    const spec_run calls = {.log = &run->served.log};
    size_t launches = kb_server_count(calls.log, KB_CALL_LAUNCH);
    const kb_call *last_launch = spec_call(&calls, KB_CALL_LAUNCH, launches - 1);
    for (size_t i = 0; i < c->array_count; i++) {
        case_array *array = &c->arrays[i];
        if (array->array.desc.role == SPEC_INPUT)
            continue;
        bool is_checked = case_array_is_checked(array) && array->size > 0;
        if (in_pieces && array->is_lent) {
            if (is_checked && !compare_in_pieces(s, array, c->seed, d))
                return false;
        } else if (!fetch(s, array, d) ||
                   (is_checked &&
                    !compare_output(array, last_launch, s->submission->language, d))) {
            return false;
        }
    }
    return return_is_right(&s->build->function, c, run->reply.number, d) &&
           (c->line_count == 0 || compare_printed(c, kb_text_string(&run->output), d));
}

static bool answers_on_host(const spec_case *c)
{
    for (size_t i = 0; i < c->array_count; i++)
        if (case_array_is_checked(&c->arrays[i]))
            return !c->arrays[i].is_lent;
    return c->expects_return;
}

/* A call whose failure went unheeded says more than the wrong output that followed. */
static void blame_the_calls(const session *s, const spec_case *c, const run_record *run,
                            decision *d)
{
    if (run->served.failure != KB_OK) {
        decision_free(d);
        decide_failed_call(s, run, d);
    } else if (run->served.log.unwaited_copies > 0) {
        advise(d, "An asynchronous copy was never waited for, so its bytes had not arrived.");
    } else if (!s->submission->own_host || !s->build->exercise->has_kernel) {
        return;
    } else if (kb_server_count(&run->served.log, KB_CALL_LAUNCH) == 0) {
        advise(d, "No kernel was launched.");
    } else if (kb_server_count(&run->served.log, KB_CALL_READ) == 0 && answers_on_host(c)) {
        advise(d, "A kernel ran, but nothing was read back. Its results are still on the device.");
    }
}

/* Now that the result is known to be wrong, an update that was in doubt is its likely cause. */
static void add_lost_update(const session *s, const kb_finding *doubt, decision *d)
{
    kb_finding cause = *doubt;
    cause.is_warning = false;
    if (cause.kind)
        decide_from_facts(d, d->verdict, &cause, s->submission);
}

static void count_traffic(spec_run *run)
{
    for (size_t i = 0; i < run->log->call_count; i++) {
        const kb_call *call = &run->log->calls[i];
        if (call->status != KB_OK)
            continue;
        run->launches += call->kind == KB_CALL_LAUNCH;
        if (call_is_upload(call)) {
            run->uploads++;
            run->uploaded_bytes += call->size;
        } else if (call_is_download(call)) {
            run->downloads++;
            run->downloaded_bytes += call->size;
        }
    }
}

static bool function_is_given_a_device(const prototype *function)
{
    for (size_t i = 0; i < function->count; i++)
        if (function->params[i].passing != PASS_MEMORY &&
            function->params[i].passing != PASS_NUMBER)
            return true;
    return false;
}

static void review(const session *s, spec_case *c, trial *t)
{
    const kb_sim_report *report = &t->run.served.report;
    kb_server_log log = t->run.served.log;
    if (log.alive.devices > 0 && function_is_given_a_device(&s->build->function))
        log.alive.devices--;
    spec_run run = {
        .log = &log,
        .costs = report->costs,
        .output = kb_text_string(&t->run.output),
        .returned = t->run.reply.number,
        .returned_bytes = t->run.reply.bytes,
    };
    count_traffic(&run);
    run.has_counts = c->wants_counts && s->is_sim && report->cost_count == run.launches;
    for (size_t i = 0; run.has_counts && i < report->cost_count; i++) {
#define ADD_COUNT(name) run.counts.name += report->costs[i].counts.name;
        KB_COST_COUNTS(ADD_COUNT)
#undef ADD_COUNT
    }
    call_spec_review(s->build, &s->submission->host, c, &run, &t->decision);
    if (c->misuse)
        decide_not_checked(&t->decision, "the exercise's spec.c is faulty: %s", c->misuse);
    else if (c->broken_rule && t->decision.verdict == VERDICT_PASS)
        decide(&t->decision, VERDICT_WRONG, c->leaked ? KB_FINDING_LEAK : KB_FINDING_RULE, "%s",
               c->broken_rule);
    t->deduction = c->deduction;
    t->deduction_reason = c->deduction_reason;
    c->deduction_reason = NULL;
}

static bool needs_kernels(const exercise *ex, const spec_case *c)
{
    bool has_answer = c->expects_return || c->line_count > 0;
    for (size_t i = 0; i < c->array_count; i++)
        has_answer |= case_array_is_checked(&c->arrays[i]) && c->arrays[i].size > 0;
    bool only_queries_devices = c->device_count > 0 && !ex->has_kernel;
    return has_answer && !only_queries_devices && !c->allows_host_work;
}

static bool leaves_an_output_to_review(const spec_case *c)
{
    for (size_t i = 0; i < c->array_count; i++)
        if (c->arrays[i].array.desc.role != SPEC_INPUT && !case_array_is_checked(&c->arrays[i]))
            return true;
    return false;
}

static void judge_run(session *s, spec_case *c, const trial_options *options, trial *t)
{
    const kb_sim_report *report = &t->run.served.report;
    decision *d = &t->decision;
    bool is_large = options->coverage == COVER_LARGE;
    bool reviews =
        s->build->spec.review && (is_large ? leaves_an_output_to_review(c) : options->review);
    if (report->sample_failed && report->finding_count == 0)
        return;
    if (options->overlooks_hazards && t->run.served.failure < KB_KERNEL_FAULT)
        t->run.served.report.finding_count = 0;
    if (!run_is_sound(s, c, &t->run, d))
        return;
    if (options->coverage == COVER_SAMPLE) {
        check_sample(s, c, &t->run, &t->did_too_little, d);
    } else if (options->coverage == COVER_SPOTS) {
        check_spots(s, c, d);
    } else if (inputs_are_intact(s, c, &t->run, is_large, d) &&
               outputs_are_right(s, c, &t->run, is_large && !reviews, d)) {
        if (reviews)
            review(s, c, t);
    } else if (d->verdict == VERDICT_WRONG) {
        blame_the_calls(s, c, &t->run, d);
        add_lost_update(s, &report->doubt, d);
    }
}

static bool runs_native_code(const session *s)
{
    return s->submission->own_host || !s->is_sim;
}

/* Native code could store a hidden case, and print it in a later one that is shown. */
static bool keep_secrets(session *s, const exercise_case *params, decision *d)
{
    if (s->saw_hidden_case && !params->hidden && runs_native_code(s) && confine_is_strict())
        return session_forget(s, d);
    s->saw_hidden_case |= params->hidden;
    return true;
}

/* It can also put one into a source that does not compile, or a call that cannot be served. */
static void withhold_trouble(const session *s, decision *d)
{
    verdict value = d->verdict;
    if (value != VERDICT_COMPILE_ERROR && value != VERDICT_NOT_CHECKED)
        return;
    if (!runs_native_code(s) && d->findings[0].kind != KB_FINDING_UNSUPPORTED)
        return;
    decision plain = {0};
    decide(&plain, value, d->findings[0].kind, "a hidden case %s (%s); its data is not shown",
           value == VERDICT_NOT_CHECKED ? "could not be run" : "failed",
           kb_finding_name(d->findings));
    if (value == VERDICT_NOT_CHECKED)
        advise(&plain, "The course staff can see why with `kernelbook check`.");
    decision_move(d, &plain);
}

void trial_run(session *s, const exercise_case *params, const trial_options *options, trial *out)
{
    *out = (trial){0};
    spec_case *c = spec_case_create(&s->build->spec, params, options->seed);
    c->language = s->submission->language;
    run_options run = options->run;
    run.sim.sample = options->coverage == COVER_SAMPLE;
    run.sim.unchecked = options->coverage == COVER_LARGE;
    run.sim.goes_on = run.sim.skips_strays = options->overlooks_hazards;
    run.sim.order_seed = options->seed;
    run.sim.any_start_order = true;
    if (c->wants_counts && options->review && options->coverage == COVER_WHOLE)
        run.sim.costing = KB_SIM_COST_WHOLE;
    out->needs_kernels = needs_kernels(s->build->exercise, c);
    out->is_too_large =
        options->coverage == COVER_LARGE && !c->misuse && !spec_case_is_affordable(c);
    if (!out->is_too_large && keep_secrets(s, params, &out->decision) &&
        session_run(s, c, &run, &out->run, &out->decision))
        judge_run(s, c, options, out);
    const kb_sim_report *report = &out->run.served.report;
    out->is_too_large |= out->run.outgrew_memory;
    out->overran =
        s->is_sim && out->run.served.failure == KB_TIMEOUT &&
        (report->instructions >= run.sim.instruction_limit || report->passed_group_limit);
    if (params->hidden && confine_is_strict())
        withhold_trouble(s, &out->decision);
    decision_name_case(&out->decision, params);
    spec_case_free(c);
}

void trial_free(trial *t)
{
    decision_free(&t->decision);
    run_record_free(&t->run);
    free(t->deduction_reason);
    *t = (trial){0};
}

/* A spec's own sentence for a hidden case names its rule, and already lacks the data. */
static bool is_worded_by_spec(const kb_finding *finding)
{
    return finding->cause == KB_CAUSE_QUOTED &&
           (finding->kind == KB_FINDING_RULE || finding->kind == KB_FINDING_LEAK) &&
           !finding->facts.quoted.text[0];
}

static void withhold_data(kb_finding *finding)
{
    kb_finding plain = {
        .message = is_worded_by_spec(finding)
                       ? kb_strdup(finding->message)
                       : kb_format("a hidden case failed (%s); its data is not shown",
                                   kb_finding_name(finding)),
        .advice = finding->pattern ? kb_strdup(finding->advice)
                                   : kb_strdup("Try other sizes with --size, and read the task "
                                               "again for what the inputs may be."),
        .pattern = finding->pattern ? kb_strdup(finding->pattern) : NULL,
        .case_text = kb_strdup("a hidden case"),
    };
    kb_finding_set_name(&plain, kb_finding_name(finding));
    for (size_t i = 0; i < finding->place_count; i++) {
        kb_finding_place *place = &finding->places[i];
        /* With #line, a place outside the file could spell out a number. */
        kb_finding_add_line(&plain, place->file, place->source ? place->line : 0);
        if (place->source && place->column <= strlen(place->source))
            plain.places[i].column = place->column;
        plain.places[i].source = place->source;
        place->source = NULL;
    }
    kb_finding_free(finding);
    *finding = plain;
}

void decision_name_case(decision *d, const exercise_case *params)
{
    if (d->verdict == VERDICT_COMPILE_ERROR || d->verdict == VERDICT_NOT_CHECKED)
        return;
    for (size_t i = 0; i < d->count; i++) {
        if (params->hidden) {
            withhold_data(&d->findings[i]);
            continue;
        }
        d->findings[i].case_name = *params->name ? kb_strdup(params->name) : NULL;
        d->findings[i].case_text = exercise_case_describe(params);
    }
}
