/* The solution's modelled time, against which speed is scored. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judge/score/score.h"

static void solution_key(const job *j, kb_text *key)
{
    const exercise *ex = j->exercise;
    job_cache_key(j, &j->solution, "solution's time", key);
    const exercise_case *sizes[] = {&ex->full, &ex->smaller[0], &ex->smaller[1]};
    for (size_t i = 0; i < KB_COUNT(sizes); i++) {
        char *text = exercise_case_describe(sizes[i]);
        kb_text_printf(key, "%s\n", text);
        free(text);
    }
}

static bool model_solution(job *j, double *microseconds)
{
    if (!job_read_solution(j, &j->decision))
        return false;
    kb_text key = {0}, cached = {0};
    solution_key(j, &key);
    modelled_time time = {0};
    session *s = NULL;
    if (kb_cache_get(&key, &cached) && cached.length == sizeof time.microseconds)
        memcpy(&time.microseconds, cached.data, cached.length);
    else if ((s = job_solution_sim(j, &j->decision)) && model_full_size(j, s, &time))
        kb_cache_put(&key, &time.microseconds, sizeof time.microseconds);
    else if (s)
        job_blame_solution(&j->decision);
    *microseconds = time.microseconds;
    free(time.launches);
    kb_text_free(&cached);
    kb_text_free(&key);
    return j->decision.verdict == VERDICT_PASS;
}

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
    bool is_ready = !job_has_solution(&j) || (build_dir_open(ex, &j.build, &j.decision) &&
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
