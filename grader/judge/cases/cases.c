#include "judge/cases/cases.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"

/* Elements, in a case that is cheap enough to run only for what it may add. */
enum { SMALL_CASE = 1 << 16 };

typedef struct {
    const exercise_case *params;
    size_t weight;
    bool has_run;
    verdict outcome; /* this and the rest are known once it has run */
    bool needs_kernels;
    bool is_right; /* it passed, or only a hazard kept it from passing */
} planned_case;

static int by_running_order(const void *left, const void *right)
{
    const planned_case *a = left, *b = right;
    if (a->params->is_large != b->params->is_large)
        return a->params->is_large ? 1 : -1;
    if (a->params->hidden != b->params->hidden)
        return a->params->hidden ? 1 : -1;
    if (a->weight != b->weight)
        return a->weight < b->weight ? -1 : 1;
    return (a->params > b->params) - (a->params < b->params);
}

/* Visible cases come first, since only they can be shown; large ones come last. */
static planned_case *plan_cases(const job *j)
{
    const exercise *ex = j->exercise;
    planned_case *plan = kb_alloc(ex->case_count, sizeof *plan);
    for (size_t i = 0; i < ex->case_count; i++)
        plan[i] = (planned_case){&ex->cases[i], spec_case_weight(&j->build.spec, &ex->cases[i])};
    qsort(plan, ex->case_count, sizeof *plan, by_running_order);
    return plan;
}

const exercise_case *largest_visible_case(const job *j)
{
    planned_case *plan = plan_cases(j);
    size_t last = 0;
    while (last + 1 < j->exercise->case_count && !plan[last + 1].params->hidden &&
           !plan[last + 1].params->is_large)
        last++;
    const exercise_case *largest = plan[last].params;
    free(plan);
    return largest;
}

void list_groups(job *j)
{
    const exercise *ex = j->exercise;
    for (size_t i = 0; i < ex->case_count; i++)
        job_group(j, ex->cases[i].group, ex->cases[i].hidden)->total++;
    if (ex->speed_points > 0 && !j->request->skip_speed)
        job_group(j, ex->full.group, false)->total++;
}

static bool is_about_the_answer(verdict value)
{
    return value == VERDICT_WRONG || value == VERDICT_UNSAFE;
}

static bool is_worth_running(job *j, const planned_case *next)
{
    const decision *so_far = &j->decision;
    bool is_large = next->params->is_large;
    if (is_large && j->request->skip_large)
        return false;
    if (so_far->verdict == VERDICT_PASS)
        return true;
    if (is_large && !j->request->for_partial_credit)
        return false;
    if (!is_about_the_answer(so_far->verdict))
        return false;
    if (so_far->clarity < CAUSE_PATTERN && !next->params->hidden && next->weight <= SMALL_CASE)
        return true;
    return !j->request->stop_early &&
           job_group(j, next->params->group, true)->status != GROUP_FAILED;
}

static void record(job *j, trial *t, const exercise_case *params)
{
    result_group *group = job_group(j, params->group, true);
    verdict outcome = t->decision.verdict;
    if (outcome == VERDICT_PASS && ++group->passed == group->total)
        group->status = GROUP_PASSED;
    if (outcome != VERDICT_PASS && outcome != VERDICT_NOT_CHECKED &&
        outcome != VERDICT_COMPILE_ERROR)
        group->status = GROUP_FAILED;
    if (outcome == VERDICT_PASS && t->deduction > j->deduction) {
        j->deduction = t->deduction;
        decision_free(&j->deduction_reason);
        decide(&j->deduction_reason, VERDICT_PASS, KB_FINDING_RULE, "%s", t->deduction_reason);
        decision_name_case(&j->deduction_reason, params);
    }
    bool explains_better = is_about_the_answer(outcome) && !params->hidden &&
                           j->decision.clarity < CAUSE_PATTERN &&
                           t->decision.clarity >= CAUSE_PATTERN;
    bool leaves_credit_unknown = outcome == VERDICT_NOT_CHECKED && j->request->for_partial_credit;
    if (outcome != VERDICT_PASS &&
        (j->decision.verdict == VERDICT_PASS || explains_better || leaves_credit_unknown))
        job_adopt(j, t, params);
}

/* Runs a case again with every launch skipped: if the answer is still right, no kernel made it. */
static bool host_does_the_work(job *j, session *s, const exercise_case *params)
{
    trial_options options = job_trial_options(j);
    options.run.skip_launches = true;
    options.seed++; /* a real device hands out memory that still holds the last answer */
    trial t;
    job_run_trial(j, s, params, options, &t);
    bool is_right = t.decision.verdict == VERDICT_PASS;
    if (t.decision.verdict == VERDICT_NOT_CHECKED)
        job_adopt(j, &t, params);
    trial_free(&t);
    if (is_right) {
        result_group *group = job_group(j, params->group, true);
        group->status = GROUP_FAILED;
        group->passed = j->request->credits_cases ? 0 : group->passed - 1;
        group->right_but_unsafe = 0;
    }
    return is_right;
}

static void check_kernels_did_the_work(job *j, session *s, const exercise_case *params)
{
    if (!host_does_the_work(j, s, params))
        return;
    decide(&j->decision, VERDICT_WRONG, KB_FINDING_HOST_WORK,
           "the answer is right even when no kernel runs, so the host did the work");
    advise(&j->decision, "Compute it in a kernel; the host only moves data and launches.");
    point_at(&j->decision, &j->learner.host, 0);
}

/* A group earns credit only if kernels did the work in the largest of its cases that count. */
static void check_groups_for_credit(job *j, session *s, const planned_case *plan)
{
    for (size_t g = 0; g < j->result->group_count; g++) {
        const result_group *group = &j->result->groups[g];
        const exercise_case *largest = NULL;
        for (size_t i = 0; i < j->exercise->case_count; i++)
            if (plan[i].needs_kernels && plan[i].is_right &&
                strcmp(plan[i].params->group, group->name) == 0)
                largest = plan[i].params;
        if (largest && (group->status == GROUP_PASSED || j->request->credits_cases))
            host_does_the_work(j, s, largest);
    }
}

static void run_case(job *j, session *s, const exercise_case *params, trial *out)
{
    trial_options options = job_trial_options(j);
    options.review = true;
    if (!params->is_large) {
        job_run_trial(j, s, params, options, out);
        return;
    }
    if (j->decision.verdict == VERDICT_PASS)
        job_announce(j, JUDGE_CONFIRMING, "the small cases pass; running the large ones");
    run_large_case(j, s, params, (large_case_plan){options.seed}, out);
    out->needs_kernels = false; /* the host is tried without them on a smaller one */
}

static void note_outcome(planned_case *planned, const trial *t)
{
    planned->has_run = true;
    planned->outcome = t->decision.verdict;
    planned->needs_kernels = t->needs_kernels;
    planned->is_right = t->decision.verdict == VERDICT_PASS;
}

/* Our own trouble matters only where points depend on the case. */
static void heed_trouble(job *j, trial *t, const exercise_case *params)
{
    if (t->decision.verdict == VERDICT_NOT_CHECKED && j->request->credits_cases)
        job_adopt(j, t, params);
}

static void run_left_out_case(job *j, session *s, planned_case *planned)
{
    result_group *group = job_group(j, planned->params->group, true);
    trial t;
    run_case(j, s, planned->params, &t);
    note_outcome(planned, &t);
    group->passed += planned->is_right;
    if (group->passed == group->total)
        group->status = GROUP_PASSED;
    else if (!planned->is_right && planned->outcome != VERDICT_NOT_CHECKED)
        group->status = GROUP_FAILED;
    heed_trouble(j, &t, planned->params);
    trial_free(&t);
}

static void run_despite_hazards(job *j, session *s, planned_case *planned)
{
    trial_options options = job_trial_options(j);
    options.review = options.overlooks_hazards = true;
    trial t;
    job_run_trial(j, s, planned->params, options, &t);
    planned->is_right = t.decision.verdict == VERDICT_PASS;
    job_group(j, planned->params->group, true)->right_but_unsafe += planned->is_right;
    heed_trouble(j, &t, planned->params);
    trial_free(&t);
}

/* After the verdict, so that it changes neither that nor the credit for groups. Where no points
 * depend on the counts, it goes only as far as the answer may be a near miss. */
static void count_cases(job *j, session *s, planned_case *plan)
{
    bool is_credited = j->request->credits_cases;
    size_t count = j->exercise->case_count, wrong = 0;
    for (planned_case *next = plan; next < plan + count; next++) {
        verdict so_far = j->decision.verdict;
        if (!is_about_the_answer(so_far) && !(is_credited && so_far == VERDICT_CRASH))
            return;
        if (!is_credited && (!judge_is_near_miss(count - wrong, count) || next->params->is_large ||
                             job_group(j, next->params->group, true)->status == GROUP_NOT_RUN))
            return;
        if (!next->has_run && !(next->params->is_large && j->request->skip_large))
            run_left_out_case(j, s, next);
        if (next->outcome == VERDICT_TIMEOUT)
            return;
        if (next->outcome == VERDICT_UNSAFE && s->is_sim && !next->params->is_large)
            run_despite_hazards(j, s, next);
        wrong += !next->is_right;
    }
}

bool judge_is_near_miss(size_t right_cases, size_t all_cases)
{
    return 3 * right_cases >= 2 * all_cases;
}

bool judge_cases(job *j, session *s)
{
    planned_case *plan = plan_cases(j);
    const planned_case *needs_kernels = NULL;
    for (size_t i = 0; i < j->exercise->case_count; i++) {
        if (!is_worth_running(j, &plan[i]))
            continue;
        trial t;
        run_case(j, s, plan[i].params, &t);
        note_outcome(&plan[i], &t);
        if (t.needs_kernels && (!needs_kernels || plan[i].weight > needs_kernels->weight))
            needs_kernels = &plan[i];
        bool is_hopeless = t.decision.verdict == VERDICT_TIMEOUT;
        bool was_cut_short = is_hopeless && j->decision.verdict != VERDICT_PASS;
        if (!was_cut_short)
            record(j, &t, plan[i].params);
        trial_free(&t);
        if (is_hopeless)
            break;
    }
    if (j->request->counts_cases)
        count_cases(j, s, plan);
    if (j->decision.verdict == VERDICT_PASS && j->learner.own_host && needs_kernels)
        check_kernels_did_the_work(j, s, needs_kernels->params);
    if (j->decision.verdict != VERDICT_PASS && j->learner.own_host &&
        j->request->for_partial_credit)
        check_groups_for_credit(j, s, plan);
    free(plan);
    return j->decision.verdict == VERDICT_PASS;
}

void weigh_disagreement(const session *s, decision *d)
{
    /* A GPU's word counts against a kernel, but not a clock's or a CPU driver's; nor that of a
     * run-time compiler, which refuses host code and headers that nvcc takes. */
    bool is_from_running = d->verdict != VERDICT_TIMEOUT && d->verdict != VERDICT_COMPILE_ERROR;
    if (d->verdict == VERDICT_NOT_CHECKED ||
        (s->hello.info.type == KB_DEVICE_GPU && is_from_running))
        return;
    decision theirs = {0};
    decision_move(&theirs, d);
    decide_not_checked(d, "the simulator finds nothing wrong, but %s disagrees (%s): %s",
                       s->hello.info.name, verdict_name(theirs.verdict),
                       theirs.findings[0].message);
    advise(d, "Drivers have faults and limits of their own. Check without --device for a score.");
    decision_free(&theirs);
}

bool confirm_cases(job *j, session *s)
{
    planned_case *plan = plan_cases(j);
    char *name = kb_format("on %s", s->device_id);
    result_group *group = job_group(j, name, false);
    while (group->total < j->exercise->case_count && !plan[group->total].params->is_large)
        group->total++;
    trial_options options = job_trial_options(j);
    for (size_t i = 0; i < group->total && j->decision.verdict == VERDICT_PASS; i++) {
        trial t;
        trial_run(s, plan[i].params, &options, &t);
        if (t.decision.verdict == VERDICT_PASS) {
            group->passed++;
        } else {
            weigh_disagreement(s, &t.decision);
            job_adopt(j, &t, plan[i].params);
        }
        trial_free(&t);
    }
    group->status = group->passed == group->total ? GROUP_PASSED : GROUP_FAILED;
    free(name);
    free(plan);
    return j->decision.verdict == VERDICT_PASS;
}
