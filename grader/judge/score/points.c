/* The points that a pass earns. */
#include "judge/score/score.h"

#define FULL_MARKS_WITHIN 1.2

double judge_speed_share(double microseconds, double reference_microseconds)
{
    double allowed = FULL_MARKS_WITHIN * reference_microseconds;
    return microseconds <= allowed ? 1 : allowed / microseconds;
}

/* Down, so that a lost mark always shows. */
static double in_hundredths(double points)
{
    return floor(points * 100 + 1e-6) / 100;
}

void score_pass(job *j)
{
    judge_result *result = j->result;
    result_speed *speed = &result->speed;
    result->correctness_score = in_hundredths(result->correctness_max * (1 - j->deduction));
    if (speed->source != SPEED_NONE) {
        double share = judge_speed_share(speed->microseconds, speed->reference_microseconds);
        result->speed_score = in_hundredths(result->speed_max * share);
        result->checks |= CHECK_SPEED;
        speed->size = exercise_case_describe(&j->exercise->full);
    } else if (result->speed_max > 0) {
        result->speed_max = 0;
        job_note(j, "speed was not scored: %s",
                 j->request->skip_speed ? "it was not asked for"
                 : job_has_solution(j)  ? "there is neither the simulator's model nor a GPU"
                                        : "there is no solution here to compare with");
    }
    result->score = in_hundredths(result->correctness_score + result->speed_score);
    result->max_score = result->correctness_max + result->speed_max;
}
