#include "judge/score/reference.h"

#include "base/base.h"
#include "judge/score/speed.h"

bool find_reference_time(job *j, double *microseconds)
{
    if (job_has_solution(j))
        return model_solution(j, microseconds);
    *microseconds = j->exercise->stored_reference[j->request->language];
    return *microseconds > 0;
}

kb_status judge_reference_time(const exercise *ex, kb_language language, double *microseconds)
{
    judge_request request = {.exercise = ex, .language = language};
    judge_result result = {0};
    job j = {.request = &request, .exercise = ex, .result = &result};
    bool is_ready = !job_has_solution(&j) || (build_dir_open(ex, &j.builds, &j.decision) &&
                                              job_open_solution(&j, "sim", &j.sim, &j.decision));
    kb_status status = KB_OK;
    if (!is_ready || !find_reference_time(&j, microseconds))
        status = kb_fail(KB_UNSUPPORTED, "cannot model the time of the .%s solution of %s: %s",
                         exercise_extension(language), ex->name,
                         j.decision.count ? j.decision.findings[0].message : "it is not there");
    job_free(&j);
    judge_result_free(&result);
    return status;
}
