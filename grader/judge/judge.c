/* The stages of a check, in order, and the score. */
#include "judge/judge.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judge/build/build.h"
#include "judge/cases/cases.h"
#include "judge/score/score.h"

/* Elements in a case that --size still runs under all the checks. */
enum { LARGEST_WHOLE_CASE = 1 << 23 };

static bool names_backend(const char *id, const char *backend)
{
    size_t length = strlen(backend);
    return strncmp(id, backend, length) == 0 && (id[length] == '\0' || id[length] == ':');
}

kb_status judge_check_device(const char *device)
{
    if (!device || strcmp(device, "sim") == 0 || names_backend(device, "opencl") ||
        names_backend(device, "cuda"))
        return KB_OK;
    return kb_fail(KB_INVALID, "unknown device \"%s\"; choose sim, opencl[:...] or cuda[:...]",
                   device);
}

static kb_status check_request(const judge_request *request, const char *device)
{
    const exercise *ex = request->exercise;
    const char *extension = exercise_extension(request->language);
    if (!(ex->languages & request->language))
        return kb_fail(KB_INVALID, "%s has no .%s version", ex->name, extension);
    KB_TRY(judge_check_device(device));
    if (strcmp(device, "sim") == 0)
        return KB_OK;
    if (ex->has_kernel && names_backend(device, "cuda") != (request->language == KB_CUDA))
        return kb_fail(KB_INVALID, "device %s cannot run a .%s file; use sim or %s", device,
                       extension, request->language == KB_CUDA ? "cuda" : "opencl");
    return KB_OK;
}

static bool wants_real_device(const job *j)
{
    return strcmp(j->result->device, "sim") != 0 && !j->exercise->sim_only;
}

static bool has_what_it_needs(const exercise *ex, decision *d)
{
    if (!ex->missing_packages)
        return true;
    decide_not_checked(d, "%s needs packages that this machine lacks", ex->name);
    return advise(d, "On Debian or Ubuntu: sudo apt-get install %s", ex->missing_packages);
}

static bool prepare(job *j)
{
    const judge_request *request = j->request;
    if (request->guesses)
        guess_add_all(&j->result->guesses, request->guesses);
    if (request->absence)
        return decide(&j->decision, VERDICT_MISSING, KB_FINDING_MISSING, "%s", request->absence);
    if (!submission_read(j->exercise, request->language, request->kernel_path, request->host_path,
                         &j->learner, &j->decision) ||
        !has_what_it_needs(j->exercise, &j->decision) ||
        !build_dir_open(j->exercise, &j->build, &j->decision) ||
        !build_dir_build_host(&j->build, &j->learner, j->result, &j->decision))
        return false;
    if (j->learner.host_ignored)
        job_note(j, "this exercise always uses its own %s, so yours was not run",
                 j->learner.host.name);
    if (j->learner.own_host && !j->learner.sanitized)
        job_note(j, "the host code ran without memory checks: this compiler has no ASan");
    if (j->exercise->sim_only && strcmp(j->result->device, "sim") != 0)
        job_note(j, "this exercise runs only on the simulator");
    if (!j->exercise->solution_dir)
        job_note(j, "visible cases only: the solutions folder is not here");
    return true;
}

/* Without the simulator a real device can still judge outputs. */
static bool open_sim(job *j)
{
    if (session_open(&j->build, &j->learner, "sim", &j->sim, &j->decision)) {
        j->result->compiler = kb_strdup(j->sim.hello.compiler);
        return true;
    }
    bool is_absent = j->sim.hello.status == KB_NO_DEVICE;
    session_close(&j->sim);
    if (!is_absent || !wants_real_device(j))
        return false;
    job_note(j, "outputs alone: the simulator is not installed, so races, bounds and unset values "
                "were not checked");
    decision_free(&j->decision);
    return true;
}

static bool open_real(job *j)
{
    if (!session_open(&j->build, &j->learner, j->result->device, &j->real, &j->decision))
        return false;
    j->result->device_name = kb_strdup(j->real.hello.info.name);
    return true;
}

static void note_checks(job *j, const session *s, bool with_rules)
{
    if (j->decision.verdict == VERDICT_COMPILE_ERROR || j->decision.verdict == VERDICT_NOT_CHECKED)
        return;
    j->result->checks |=
        CHECK_OUTPUTS | (s->is_sim ? CHECK_SAFETY : CHECK_DEVICE) |
        (j->learner.sanitized ? CHECK_HOST_MEMORY : 0) |
        (with_rules && (j->build.spec.review || j->learner.own_host) ? CHECK_RULES : 0);
}

static void give_costs(const job *j, const exercise_case *size, modelled_time *time,
                       judge_costs *costs)
{
    if (costs && j->decision.verdict == VERDICT_PASS) {
        costs->size = exercise_case_describe(size);
        costs->extrapolated = time->extrapolated;
        costs->launch_count = time->launch_count;
        costs->launches = time->launches;
    } else {
        free(time->launches);
    }
}

/* False, with no trial, if the case is too large or too long for that. */
static bool run_with_all_checks(job *j, session *s, const exercise_case *params,
                                trial_options options, trial *out)
{
    size_t weight = spec_case_weight(&j->build.spec, params);
    if (weight > LARGEST_WHOLE_CASE)
        return false;
    if (weight <= spec_case_weight(&j->build.spec, largest_visible_case(j))) {
        job_run_trial(j, s, params, options, out);
        return true;
    }
    run_brief_trial(s, params, options, out);
    if (!out->overran)
        return true;
    trial_free(out);
    return false;
}

/* Of a large one, `sim` checks and costs a sample first. */
static void run_one_case(job *j, session *s, const exercise_case *params, judge_costs *costs)
{
    trial_options options = job_trial_options(j);
    options.review = (s->is_sim || !j->sim.is_open) && !params->is_large;
    options.run.sim.costing = costs ? KB_SIM_COST_SAMPLE : KB_SIM_COST_FOR_EVENTS;
    trial t = {0};
    bool is_large = !run_with_all_checks(j, s, params, options, &t);
    options.review &= !is_large;
    if (is_large && s->is_sim) {
        options.coverage = COVER_SAMPLE;
        options.run.sim.costing = KB_SIM_COST_SAMPLE;
        run_brief_trial(s, params, options, &t);
    }
    bool has_costs = !t.run.served.report.sample_failed;
    modelled_time time = modelled_time_of(s, &t.run);
    if (t.decision.verdict == VERDICT_PASS && costs && !has_costs)
        decide_not_checked(&t.decision, "this size is too large to profile; choose a smaller one");
    if (t.decision.verdict == VERDICT_PASS && is_large) {
        trial_free(&t);
        large_case_plan plan = {options.seed, time.launches, time.launch_count, has_costs};
        run_large_case(j, s, params, plan, &t);
        if (s->is_sim)
            job_note(j,
                     "this size is large, so only a sample of the %ss was checked for races and "
                     "unset values",
                     kb_words(s->submission->language)->group);
    }
    if (t.decision.verdict != VERDICT_PASS && !s->is_sim && j->sim.is_open)
        weigh_disagreement(s, &t.decision);
    if (t.decision.verdict != VERDICT_PASS || j->result->partial)
        job_adopt(j, &t, params);
    give_costs(j, params, &time, costs);
    trial_free(&t);
    note_checks(j, s, options.review);
}

static void mark_group(const job *j, result_group *group)
{
    verdict outcome = j->decision.verdict;
    group->passed = outcome == VERDICT_PASS;
    if (outcome != VERDICT_NOT_CHECKED && outcome != VERDICT_COMPILE_ERROR)
        group->status = outcome == VERDICT_PASS ? GROUP_PASSED : GROUP_FAILED;
}

/* Whether the failure is the size's: the spec or the exercise's own launch cannot take it. */
static bool size_is_to_blame(job *j, const exercise_case *params)
{
    if (!j->request->size || !j->sim.is_open || j->decision.verdict == VERDICT_PASS)
        return false;
    spec_case *c = spec_case_create(&j->build.spec, params, 0);
    bool is_misused = c->misuse != NULL;
    if (is_misused)
        kb_fail(KB_INVALID, "%s", c->misuse);
    spec_case_free(c);
    if (is_misused || j->decision.findings[0].kind != KB_FINDING_SIGNATURE)
        return is_misused;
    trial usual;
    job_run_trial(j, &j->sim, &j->exercise->cases[0], job_trial_options(j), &usual);
    bool launches = usual.decision.verdict != VERDICT_COMPILE_ERROR;
    trial_free(&usual);
    kb_fail(KB_INVALID, "%s", j->decision.findings[0].message);
    return launches;
}

static kb_status check_one_case(job *j, const exercise_case *params, judge_costs *costs)
{
    const spec_functions *spec = &j->build.spec;
    const exercise *ex = j->exercise;
    size_t largest =
        ex->speed_points > 0 ? 2 * spec_case_weight(spec, &ex->full) : LARGEST_WHOLE_CASE;
    for (size_t i = 0; i < ex->case_count; i++)
        if (ex->cases[i].is_large)
            largest = KB_MAX(largest, 2 * spec_case_weight(spec, &ex->cases[i]));
    if (spec_case_weight(spec, params) > largest)
        return kb_fail(KB_INVALID, "that size is too large: a case holds at most %zu elements",
                       largest);
    if (j->sim.is_open)
        run_one_case(j, &j->sim, params, costs);
    if (size_is_to_blame(j, params))
        return kb_fail(KB_INVALID, "--size %s: %s", j->request->size, kb_last_error());
    if (j->decision.verdict == VERDICT_PASS && wants_real_device(j) && open_real(j))
        run_one_case(j, &j->real, params, NULL);
    result_group *group = job_group(j, params->group, false);
    group->total = 1;
    mark_group(j, group);
    return KB_OK;
}

static char *explain_slowest(const modelled_time *time)
{
    if (*time->timeline.text)
        return kb_format("The modelled timeline; look for rows that wait for each other:\n%s",
                         time->timeline.text);
    const kb_launch_cost *slowest = NULL;
    for (size_t i = 0; i < time->launch_count; i++)
        if (!slowest || time->launches[i].microseconds > slowest->microseconds)
            slowest = &time->launches[i];
    if (!slowest || time->transfer_microseconds > time->microseconds / 2)
        return kb_strdup("Most of the time goes on copies; keep the data on the device.");
    kb_text sentence = {0};
    kb_cost_explain(slowest, &sentence);
    return kb_text_take(&sentence);
}

/* It has not passed unless all of it ran. */
static void mark_full_size(job *j)
{
    if (j->decision.verdict == VERDICT_PASS && !j->full_size_ran_whole)
        return;
    mark_group(j, job_group(j, j->exercise->full.group, false));
    if (j->decision.verdict != VERDICT_NOT_CHECKED)
        j->result->checks |= CHECK_FULL_SIZE;
}

static bool check_full_size(job *j, judge_costs *costs)
{
    result_speed *speed = &j->result->speed;
    modelled_time time = {0};
    job_announce(j, JUDGE_CONFIRMING, "the small cases pass; running the full size");
    bool sound = model_full_size(j, &j->sim, &time) && run_full_size_whole(j, &time);
    mark_full_size(j);
    if (sound && find_reference_time(j, &speed->reference_microseconds)) {
        speed->source = SPEED_MODEL;
        speed->microseconds = time.microseconds;
        speed->extrapolated = time.extrapolated;
        speed->gpu = kb_strdup(j->sim.hello.modelled_gpu);
        speed->bottleneck = explain_slowest(&time);
    }
    if (costs)
        costs->reference_microseconds = speed->reference_microseconds;
    give_costs(j, &j->exercise->full, &time, costs);
    return j->decision.verdict == VERDICT_PASS;
}

static void time_on_gpu(job *j)
{
    measure_speed(j);
    mark_full_size(j);
}

static void check_all_cases(job *j, judge_costs *costs)
{
    bool scores_speed = j->exercise->speed_points > 0 && !j->request->skip_speed;
    if (j->sim.is_open) {
        bool sound = judge_cases(j, &j->sim);
        note_checks(j, &j->sim, true);
        if (!sound || (scores_speed && !check_full_size(j, costs)))
            return;
        if (costs && !scores_speed)
            run_one_case(j, &j->sim, largest_visible_case(j), costs);
    }
    if (!wants_real_device(j) || !open_real(j))
        return;
    bool sound = j->sim.is_open ? confirm_cases(j, &j->real) : judge_cases(j, &j->real);
    note_checks(j, &j->real, !j->sim.is_open);
    if (sound && scores_speed && j->real.hello.info.type == KB_DEVICE_GPU && job_has_solution(j) &&
        !j->exercise->has_timeline)
        time_on_gpu(j);
}

/* Whatever was concluded may have followed from it. */
static void blame_shortage(job *j)
{
    decision_free(&j->decision);
    decide_shortage(&j->decision);
    j->result->checks = 0;
    for (size_t i = 0; i < j->result->group_count; i++) {
        j->result->groups[i].status = GROUP_NOT_RUN;
        j->result->groups[i].passed = j->result->groups[i].right_but_unsafe = 0;
    }
}

static void conclude(job *j)
{
    judge_result *result = j->result;
    result->verdict = j->decision.verdict;
    if (result->verdict == VERDICT_PASS && !result->partial)
        score_pass(j);
    if (result->verdict != VERDICT_PASS) {
        result->speed.source = SPEED_NONE;
        free(result->checked_size);
        result->checked_size = NULL;
    }
    if (result->speed.source == SPEED_NONE || result->speed_score == result->speed_max) {
        free(result->speed.bottleneck);
        result->speed.bottleneck = NULL;
    }
    decision *shown = result->verdict == VERDICT_PASS ? &j->deduction_reason : &j->decision;
    result->findings = shown->findings;
    result->finding_count = shown->count;
    *shown = (decision){0};
    for (size_t i = 0; i < result->finding_count; i++)
        finding_rename_files(&result->findings[i], &j->learner);
    guess_add_all(&result->guesses, &j->learner.kernel.guesses);
    guess_add_all(&result->guesses, &j->learner.host.guesses);
    const char *warnings = j->sim.is_open ? j->sim.warnings : j->real.warnings;
    add_compiler_warnings(&j->learner, warnings ? warnings : "", result);
}

static kb_status judge(const judge_request *request, const char *device, judge_result *out,
                       judge_costs *costs)
{
    const exercise *ex = request->exercise;
    bool partial = request->case_name || request->size;
    exercise_case chosen;
    *out = (judge_result){0};
    KB_TRY(check_request(request, device));
    KB_TRY(choose_case(request, &chosen));
    *out = (judge_result){
        .exercise = kb_strdup(ex->name),
        .reword = ex->reword && request->language == KB_CUDA,
        .language = request->language,
        .host_only = !ex->has_kernel,
        .device = kb_strdup(device),
        .seed = request->seed,
        .partial = partial,
        .max_score = ex->points,
        .correctness_max = ex->points - ex->speed_points,
        .speed_max = ex->speed_points,
    };
    job j = {.request = request, .exercise = ex, .result = out};
    unsigned shortages = kb_shortages.count;
    kb_status status = KB_OK;
    if (!partial)
        list_groups(&j);
    if (prepare(&j) && open_sim(&j)) {
        if (partial)
            status = check_one_case(&j, &chosen, costs);
        else
            check_all_cases(&j, costs);
    }
    if (kb_shortages.count != shortages)
        blame_shortage(&j);
    conclude(&j);
    if (costs && j.learner.kernel.text) {
        costs->file = kb_strdup(j.learner.kernel.shown);
        costs->source = kb_strdup(j.learner.kernel.text);
    }
    job_free(&j);
    if (status != KB_OK)
        judge_result_free(out);
    return status;
}

kb_status judge_check(const judge_request *request, judge_result *out)
{
    return judge(request, request->device ? request->device : "sim", out, NULL);
}

kb_status judge_profile(const judge_request *request, judge_result *result, judge_costs *out)
{
    *out = (judge_costs){0};
    kb_status status = judge(request, "sim", result, out);
    if (status != KB_OK)
        judge_costs_free(out);
    return status;
}

void judge_costs_free(judge_costs *costs)
{
    free(costs->file);
    free(costs->source);
    free(costs->size);
    free(costs->launches);
    *costs = (judge_costs){0};
}
