/* The state of one check, which its stages share. */
#include <string.h>

#include "base/base.h"
#include "judge/cases/cases.h"

/* Any case may take the floor, which the simulator reaches in under a second. Only a kernel that
 * passes it makes the judge count the solution's work. */
enum {
    INSTRUCTION_FLOOR = 30000000,
    SOLUTIONS_WORK_ALLOWED = 2000,
    WORK_PER_ELEMENT_ALLOWED = 4000
};

/* Ruling out a hang: the instructions that a sample may take, and the optimised code in all. The
 * code as written may then take a few floors, and this many times as much as that did. */
enum { SAMPLE_WORK = 10000000, MOST_OPTIMISED_WORK = 300000000, UNOPTIMISED_FACTOR = 16 };
enum { PRINTF_LIMIT = 1 << 20, SHOWN_OUTPUT = 1 << 16, REAL_DEVICE_SECONDS = 20 };

void job_free(job *j)
{
    session_close(&j->solution_sim);
    session_close(&j->real);
    session_close(&j->sim);
    submission_free(&j->solution);
    submission_free(&j->learner);
    build_dir_close(&j->build);
    decision_free(&j->deduction_reason);
    decision_free(&j->decision);
}

void job_note(job *j, const char *format, ...)
{
    char **note = KB_PUSH(j->result->notes, j->result->note_count);
    *note = KB_FORMAT_ARGUMENTS(format);
}

result_group *job_group(job *j, const char *name, bool hidden)
{
    judge_result *result = j->result;
    for (size_t i = 0; i < result->group_count; i++)
        if (strcmp(result->groups[i].name, name) == 0) {
            result->groups[i].hidden &= hidden;
            return &result->groups[i];
        }
    result_group *group = KB_PUSH(result->groups, result->group_count);
    *group = (result_group){.name = kb_strdup(name), .hidden = hidden};
    return group;
}

trial_options job_trial_options(const job *j)
{
    const judge_request *request = j->request;
    trial_options options = {
        .seed = request->seed,
        .run = {.sim = {.output_limit = PRINTF_LIMIT, .one_thread = request->one_thread},
                .skip_launches = request->skip_launches,
                .wall_seconds = REAL_DEVICE_SECONDS},
    };
    memcpy(options.run.sim.thread, request->thread, sizeof request->thread);
    return options;
}

void job_announce(job *j, judge_stage stage, const char *text)
{
    if (j->request->on_stage && j->announced != text)
        j->request->on_stage(j->request->context, stage, text);
    j->announced = text;
}

void job_cache_key(const job *j, const submission *s, const char *purpose, kb_text *key)
{
    const char *kernel = s->kernel.text ? s->kernel.text : "",
               *host = s->host.text ? s->host.text : "";
    build_dir_cache_key(&j->build, purpose, key);
    kb_text_printf(key, "%s\n%llx\n%s\n%zu %s\n%zu %s\n", j->sim.hello.compiler,
                   (unsigned long long)j->sim.hello.model_fingerprint, s->kernel.name,
                   strlen(kernel), kernel, strlen(host), host);
}

void job_adopt(job *j, trial *t, const exercise_case *params)
{
    decision_move(&j->decision, &t->decision);
    judge_result *result = j->result;
    const kb_text *output = &t->run.output;
    size_t limit = result->partial ? PRINTF_LIMIT : SHOWN_OUTPUT;
    bool is_shown = !params->hidden && output->length > 0;
    free(result->output);
    result->output = is_shown ? kb_format("%.*s", (int)limit, output->data) : NULL;
    result->output_truncated = is_shown && output->length > limit;
}

bool job_has_solution(const job *j)
{
    const exercise *ex = j->exercise;
    const char *extension =
        ex->edits & EDIT_KERNEL ? exercise_extension(j->request->language) : "c";
    char *path = exercise_solution(ex, extension);
    bool found = path != NULL;
    free(path);
    return found;
}

bool job_blame_solution(decision *d)
{
    decision cause = {0};
    decision_move(&cause, d);
    decide_not_checked(d, "the exercise's solution cannot be run: %s", cause.findings[0].message);
    decision_free(&cause);
    return false;
}

bool job_read_solution(job *j, decision *d)
{
    if (j->solution.exercise)
        return true;
    char *kernel = exercise_solution(j->exercise, exercise_extension(j->request->language));
    char *host = exercise_solution(j->exercise, "c");
    bool read = submission_read(j->exercise, j->request->language, kernel, host, &j->solution, d);
    j->solution.own_host = false;
    if (!read)
        submission_free(&j->solution);
    free(host);
    free(kernel);
    return read || job_blame_solution(d);
}

bool job_open_solution(job *j, const char *device_id, session *out, decision *d)
{
    if (!job_read_solution(j, d))
        return false;
    if ((j->solution.host_program || build_dir_build_host(&j->build, &j->solution, NULL, d)) &&
        session_open(&j->build, &j->solution, device_id, out, d))
        return true;
    session_close(out);
    return job_blame_solution(d);
}

session *job_solution_sim(job *j, decision *d)
{
    bool is_open = j->solution_sim.is_open || job_open_solution(j, "sim", &j->solution_sim, d);
    return is_open ? &j->solution_sim : NULL;
}

static uint64_t instruction_allowance(job *j, const exercise_case *params, trial_options options,
                                      decision *d)
{
    if (!job_has_solution(j))
        return WORK_PER_ELEMENT_ALLOWED * (uint64_t)spec_case_weight(&j->build.spec, params);
    session *solution = job_solution_sim(j, d);
    if (!solution)
        return 0;
    trial t;
    options.run.sim = (kb_sim_options){0};
    options.review = false;
    trial_run(solution, params, &options, &t);
    uint64_t allowance = SOLUTIONS_WORK_ALLOWED * t.run.served.report.instructions;
    if (t.decision.verdict != VERDICT_PASS) {
        decision_move(d, &t.decision);
        job_blame_solution(d);
    }
    trial_free(&t);
    return allowance;
}

/* Reaching a large limit takes long, and a sample of the groups may show that it is certain. */
static bool foretells_timeout(session *s, const exercise_case *params, trial_options options,
                              decision *d)
{
    double allowance = (double)options.run.sim.instruction_limit;
    options.coverage = COVER_SAMPLE;
    options.run.sim.instruction_limit = SAMPLE_WORK;
    options.review = false;
    options.run.sim.costing = KB_SIM_COST_FOR_EVENTS;
    trial t;
    trial_run(s, params, &options, &t);
    double least = t.run.served.report.least_instructions;
    trial_free(&t);
    if (least <= allowance)
        return false;
    kb_finding *timeout = &d->findings[0];
    free(timeout->message);
    free(timeout->advice);
    kb_language language = s->submission->language;
    timeout->message = kb_format("the %ss end, but do far too much: about %.0f million warp "
                                 "instructions in all, where %.0f million are allowed",
                                 kb_words(language)->group, least / 1e6, allowance / 1e6);
    timeout->advice = kb_in_words_of(
        language,
        "Check that each {group} does only its own share. A loop over the data starts at the "
        "thread's place in the grid, not in its {group}, and steps by the size of the grid.");
    return true;
}

/* Unchecked code reaches a limit many times sooner. Gives the instructions that the checked code
 * may take, or 0 if this does not end either; `out` then says how. */
static uint64_t rule_out_hang(session *s, const exercise_case *params, trial_options options,
                              trial *out)
{
    uint64_t allowance = options.run.sim.instruction_limit;
    options.coverage = COVER_LARGE;
    options.run.wants_timeline = false;
    options.run.sim.costing = KB_SIM_COST_FOR_EVENTS;
    options.run.sim.instruction_limit = KB_MIN(allowance, MOST_OPTIMISED_WORK);
    trial_free(out);
    trial_run(s, params, &options, out);
    if (out->decision.verdict == VERDICT_TIMEOUT)
        return 0;
    uint64_t needed =
        UNOPTIMISED_FACTOR * out->run.served.report.instructions + 4ULL * INSTRUCTION_FLOOR;
    return out->is_too_large ? allowance : KB_MIN(allowance, needed);
}

void run_brief_trial(session *s, const exercise_case *params, trial_options options, trial *out)
{
    options.run.sim.instruction_limit = INSTRUCTION_FLOOR;
    trial_run(s, params, &options, out);
    confirm_failure(s, params, &options, out);
}

void job_run_trial(job *j, session *s, const exercise_case *params, trial_options options,
                   trial *out)
{
    uint64_t *limit = &options.run.sim.instruction_limit;
    run_brief_trial(s, params, options, out);
    /* The allowance can take long to spend, which a submission that has failed is not worth. */
    if (!out->overran || j->decision.verdict != VERDICT_PASS)
        return;
    job_announce(j, JUDGE_TAKING_LONG, "a case takes long; finding out whether it ever ends");
    decision trouble = {0};
    *limit = instruction_allowance(j, params, options, &trouble);
    if (trouble.verdict != VERDICT_PASS) {
        decision_move(&out->decision, &trouble);
    } else if (*limit > INSTRUCTION_FLOOR &&
               !foretells_timeout(s, params, options, &out->decision) &&
               (*limit = rule_out_hang(s, params, options, out)) > 0) {
        job_announce(j, JUDGE_TAKING_LONG,
                     "that case ends, slowly; running it under all the checks");
        trial_free(out);
        trial_run(s, params, &options, out);
    }
}
