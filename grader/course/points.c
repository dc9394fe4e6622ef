#include <math.h>
#include <stdlib.h>

#include "base/base.h"
#include "course/rules.h"
#include "judge/judge.h"
#include "result/result.h"

/* A smaller maximum would lose the student those points in a gradebook. */
static void withdraw_pass(judge_result *result)
{
    decision r = {0};
    decide_not_checked(&r, "the answer is right, but its speed counts and cannot be scored here");
    for (size_t i = 0; i < result->finding_count; i++)
        kb_finding_free(&result->findings[i]);
    free(result->findings);
    result->verdict = r.verdict;
    result->findings = r.findings;
    result->finding_count = r.count;
}

/* Down to a hundredth, so that a lost mark always shows. */
static double points_for(double share, double most)
{
    return share >= 1 ? most : floor(share * most * 100 + 1e-6) / 100;
}

/* Of the group's share. */
static double earned_in(const assigned_exercise *assigned, const result_group *group)
{
    if (!assigned->credits_cases || group->total == 0)
        return group->status == GROUP_PASSED;
    return ((double)group->passed + assigned->unsafe_share * (double)group->right_but_unsafe) /
           (double)group->total;
}

static double partial_credit(const assigned_exercise *assigned, const judge_result *result)
{
    double share = 0;
    for (size_t i = 0; i < result->group_count; i++)
        share += earned_in(assigned, &result->groups[i]) *
                 assigned_group_share(assigned, result->groups[i].name);
    return share;
}

static void explain_credit(const assigned_exercise *assigned, judge_result *result)
{
    size_t passed = 0, unsafe = 0;
    for (size_t i = 0; i < result->group_count; i++) {
        passed += result->groups[i].passed;
        unsafe += result->groups[i].right_but_unsafe;
    }
    kb_phrase what = kb_say("the groups of cases that passed");
    if (assigned->credits_cases)
        what = kb_say("the cases that passed (%zu)", passed);
    if (assigned->unsafe_share > 0 && unsafe > 0)
        what = kb_say("%s, and at %.4g%% those that are right but unsafe (%zu),", what.text,
                      100 * assigned->unsafe_share, unsafe);
    result_note(result, "partial credit: %s earn %.4g points", what.text, result->score);
}

void award_points(const assigned_exercise *assigned, bool is_starter, judge_result *result)
{
    result_speed *speed = &result->speed;
    if (result->verdict == VERDICT_PASS && assigned->speed_points > 0 &&
        speed->source == SPEED_NONE)
        withdraw_pass(result);
    double correctness = 0, quickness = 0;
    if (result->verdict == VERDICT_PASS) {
        double own_max = result->correctness_max;
        correctness = own_max > 0 ? result->correctness_score / own_max : 1;
        quickness = judge_speed_share(speed->microseconds, speed->reference_microseconds);
    } else if (result->verdict != VERDICT_NOT_CHECKED && !is_starter) {
        correctness = partial_credit(assigned, result);
    }
    result->max_score = assigned->points;
    result->speed_max = assigned->speed_points;
    result->correctness_max = assigned->points - assigned->speed_points;
    result->speed_score = points_for(quickness, result->speed_max);
    result->correctness_score = points_for(correctness, result->correctness_max);
    result->score = round((result->correctness_score + result->speed_score) * 1e6) / 1e6;
    if (result->verdict != VERDICT_PASS && result->score > 0)
        explain_credit(assigned, result);
}

void deduct_for_lateness(const late_rule *rule, time_t deadline, time_t submitted,
                         grade_sheet *sheet)
{
    sheet->late_deduction = 0;
    late_penalty penalty = late_penalty_for(rule, deadline, submitted, sheet_score(sheet));
    free(sheet->late_reason);
    sheet->late_seconds = penalty.seconds;
    sheet->late_deduction = penalty.deduction;
    sheet->late_reason = penalty.seconds > 0 ? kb_strdup(penalty.reason.text) : NULL;
}
