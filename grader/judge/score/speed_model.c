/* The full size on `sim`. Its time comes from a sample of the groups, or else from two smaller
 * sizes; whether it is right, from a whole run. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judge/score/score.h"
#include "sim/sim.h"

enum { SAMPLE_INSTRUCTIONS = 40000000 };

double transfer_microseconds(const kb_server_log *log)
{
    double total = 0;
    for (size_t i = 0; i < log->call_count; i++) {
        const kb_call *call = &log->calls[i];
        if (call->status != KB_OK)
            continue;
        if (call_is_upload(call))
            total += kb_cost_transfer(KB_COST_TO_DEVICE, call->size, false);
        else if (call_is_download(call))
            total += kb_cost_transfer(KB_COST_TO_HOST, call->size, false);
        else if (call->kind == KB_CALL_COPY)
            total += kb_cost_transfer(KB_COST_ON_DEVICE, call->size, false);
        else if (call->kind == KB_CALL_ZERO)
            total += kb_cost_transfer(KB_COST_ZERO, call->size, false);
    }
    return total;
}

static void add_up(modelled_time *time)
{
    time->microseconds = time->transfer_microseconds;
    for (size_t i = 0; i < time->launch_count; i++)
        time->microseconds += time->launches[i].microseconds;
}

modelled_time modelled_time_of(const session *s, run_record *run)
{
    kb_sim_report *report = &run->served.report;
    for (size_t i = 0; i < report->cost_count; i++)
        for (size_t f = 0; f < KB_COST_FILES; f++) {
            char *path = report->costs[i].files[f];
            const source_file *file = submission_file(s->submission, path);
            if (file)
                snprintf(path, sizeof report->costs[i].files[f], "%s", file->shown);
        }
    modelled_time time = {
        .transfer_microseconds = transfer_microseconds(&run->served.log),
        .launch_count = report->cost_count,
        .launches = report->costs,
    };
    report->costs = NULL;
    add_up(&time);
    return time;
}

static double along_power_law(double small, double medium, const double sizes[3])
{
    if (small <= 0 || medium <= small)
        return medium;
    return medium * pow(sizes[2] / sizes[1], log(medium / small) / log(sizes[1] / sizes[0]));
}

static void weigh_sizes(const job *j, double sizes[3])
{
    const exercise *ex = j->exercise;
    sizes[0] = (double)spec_case_weight(&j->build.spec, &ex->smaller[0]);
    sizes[1] = (double)spec_case_weight(&j->build.spec, &ex->smaller[1]);
    sizes[2] = (double)spec_case_weight(&j->build.spec, &ex->full);
}

/* Carries `medium` on to the full size. */
static void extrapolate(const job *j, const modelled_time *small, modelled_time *medium)
{
    double sizes[3];
    weigh_sizes(j, sizes);
    for (size_t i = 0; i < KB_MIN(small->launch_count, medium->launch_count); i++) {
        const kb_launch_cost measured = medium->launches[i];
        kb_cost_extrapolate((kb_cost_point){&small->launches[i], sizes[0]},
                            (kb_cost_point){&measured, sizes[1]}, sizes[2], &medium->launches[i]);
    }
    medium->transfer_microseconds =
        along_power_law(small->transfer_microseconds, medium->transfer_microseconds, sizes);
    medium->extrapolated = true;
    add_up(medium);
    /* A host that launches more often as the size grows will go on doing so. */
    double launches =
        along_power_law((double)small->launch_count, (double)medium->launch_count, sizes);
    for (size_t i = small->launch_count; i < medium->launch_count; i++)
        medium->microseconds += medium->launches[i].microseconds *
                                (launches - (double)medium->launch_count) /
                                (double)(medium->launch_count - small->launch_count);
}

static trial_options speed_options(const job *j, trial_coverage coverage)
{
    trial_options options = job_trial_options(j);
    options.seed = SPEED_SEED;
    options.coverage = coverage;
    return options;
}

/* Frees the trial, and keeps its findings if it has any. */
static bool passed(job *j, trial *t, const exercise_case *params)
{
    bool is_pass = t->decision.verdict == VERDICT_PASS;
    if (!is_pass)
        job_adopt(j, t, params);
    trial_free(t);
    return is_pass;
}

static bool model_from_smaller_sizes(job *j, session *s, modelled_time *out)
{
    trial_options options = speed_options(j, COVER_WHOLE);
    options.run.sim.costing = KB_SIM_COST_WHOLE;
    modelled_time times[2] = {0};
    bool sound = true;
    for (size_t i = 0; sound && i < KB_COUNT(times); i++) {
        trial t;
        job_run_trial(j, s, &j->exercise->smaller[i], options, &t);
        size_t launches = kb_server_count(&t.run.served.log, KB_CALL_LAUNCH);
        times[i] = modelled_time_of(s, &t.run);
        if (t.decision.verdict == VERDICT_PASS && times[i].launch_count != launches)
            decide_not_checked(&t.decision, "the simulator could not count this kernel's costs");
        sound = passed(j, &t, &j->exercise->smaller[i]);
    }
    if (sound)
        extrapolate(j, &times[0], &times[1]);
    *out = times[1];
    free(times[0].launches);
    return sound;
}

/* Overlap cannot be sampled or extrapolated, so the full size runs whole. */
static bool model_timeline(job *j, session *s, modelled_time *out)
{
    trial_options options = speed_options(j, COVER_WHOLE);
    options.review = options.run.wants_timeline = true;
    trial t;
    job_run_trial(j, s, &j->exercise->full, options, &t);
    *out = modelled_time_of(s, &t.run);
    out->microseconds = t.run.served.timeline_microseconds;
    out->timeline = t.run.served.timeline;
    if (t.decision.verdict == VERDICT_PASS && out->microseconds == 0)
        decide_not_checked(&t.decision, "the simulator could not model this run's timeline");
    return passed(j, &t, &j->exercise->full);
}

bool model_full_size(job *j, session *s, modelled_time *out)
{
    if (j->exercise->has_timeline)
        return model_timeline(j, s, out);
    trial_options options = speed_options(j, COVER_SAMPLE);
    options.run.sim.costing = KB_SIM_COST_SAMPLE;
    options.run.sim.instruction_limit = SAMPLE_INSTRUCTIONS;
    trial t;
    trial_run(s, &j->exercise->full, &options, &t);
    bool is_usable =
        !t.did_too_little && !t.run.served.report.sample_failed &&
        t.run.served.report.cost_count == kb_server_count(&t.run.served.log, KB_CALL_LAUNCH);
    *out = is_usable ? modelled_time_of(s, &t.run) : (modelled_time){0};
    return passed(j, &t, &j->exercise->full) && (is_usable || model_from_smaller_sizes(j, s, out));
}

bool run_full_size_whole(job *j, const modelled_time *time)
{
    const exercise_case *full = &j->exercise->full;
    j->full_size_ran_whole = j->exercise->has_timeline;
    if (j->full_size_ran_whole)
        return true;
    if (j->request->skip_large) {
        job_note(j, "only a sample of the full size was run");
        return true;
    }
    trial t;
    large_case_plan plan = {SPEED_SEED, time->launches, time->launch_count,
                            .is_certain = !time->extrapolated};
    j->full_size_ran_whole = run_large_case(j, &j->sim, full, plan, &t);
    return passed(j, &t, full);
}
