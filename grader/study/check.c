/* Judges a learner's files, and records what they earn. */
#include <stdlib.h>

#include "base/base.h"
#include "sim/sim.h"
#include "study/given_files.h"
#include "study/progress.h"

static judge_request request_for(const chosen_files *files, kb_language language)
{
    judge_request request = files->asked;
    request.language = language;
    request.kernel_path = files->kernel_paths[language];
    request.host_path = files->host_path;
    request.absence = files->absence;
    request.guesses = &files->guesses;
    return request;
}

static kb_language saved_last(const chosen_files *files)
{
    if (files->languages != TRACK_BOTH)
        return (kb_language)files->languages;
    return saved_at(files->kernel_paths[KB_CUDA]) > saved_at(files->kernel_paths[KB_OPENCL])
               ? KB_CUDA
               : KB_OPENCL;
}

static void name_files(const chosen_files *files, graded_exercise *out)
{
    const char *kernel = shown_path(files, files->kernel_paths[out->result.language]);
    out->kernel_file = kernel ? kb_strdup(kernel) : NULL;
    out->host_file = files->host_path ? kb_strdup(shown_path(files, files->host_path)) : NULL;
}

/* On a tie the learner sees the file that they are working on. So too when running one case. */
static kb_status judge_best(const chosen_files *files, judge_result *best)
{
    kb_language latest = saved_last(files);
    judge_request request = request_for(files, latest);
    KB_TRY(judge_check(&request, best));
    if (files->languages == latest || best->partial)
        return KB_OK;

    judge_result other = {0};
    request = request_for(files, (kb_language)(files->languages & ~latest));
    KB_TRY(judge_check(&request, &other));
    if (result_is_better(&other, best)) {
        judge_result worse = *best;
        *best = other;
        other = worse;
    }
    result_note(best,
                "Both languages were checked, and the better counts. %s: %s "
                "(%.4g/%.4g points); --lang %s shows it.",
                track_name(other.language), verdict_name(other.verdict), other.score,
                other.max_score, exercise_extension(other.language));
    judge_result_free(&other);
    return KB_OK;
}

kb_status files_check(const study_book *book, const chosen_files *files, graded_exercise *out)
{
    *out = (graded_exercise){0};
    judge_result *result = &out->result;
    KB_TRY(judge_best(files, result));
    name_files(files, out);
    if (files->is_unedited)
        result_note(result, "This is the %s starter, which you have not edited yet.",
                    result->host_only ? "C" : track_name(result->language));
    const result_speed *speed = &result->speed;
    progress news = {
        .solved = result->verdict == VERDICT_PASS && !result->partial,
        .best_score = result->score,
        .best_speed = {speed->source, speed->microseconds, speed->reference_microseconds},
    };
    if (files->is_in_workspace && news.solved &&
        progress_record(&book->space, files->asked.exercise->name, news) != KB_OK)
        result_note(result, "Your progress was not saved: %s", kb_last_error());
    return KB_OK;
}

kb_status files_profile(const chosen_files *files, graded_exercise *out, judge_costs *costs)
{
    *out = (graded_exercise){0};
    *costs = (judge_costs){0};
    judge_request request = request_for(files, saved_last(files));
    request.device = NULL;
    KB_TRY(judge_profile(&request, &out->result, costs));
    name_files(files, out);
    return KB_OK;
}

kb_status progress_rebuild(study_book *book, void (*announce)(const study_book *book,
                                                              const exercise *ex, size_t done))
{
    /* With no simulator nothing would pass, so that waits until there is one. */
    if (!progress_needs_rebuilding(&book->space) || !kb_sim_compiler())
        return KB_OK;
    unsigned shortages = kb_shortages.count;
    size_t done = 0;
    for (size_t i = 0; i < book->all.count; i++) {
        judge_request asked = {
            .exercise = &book->all.exercises[i], .device = "sim", .seed = DEFAULT_SEED};
        if (!workspace_has_edits(&book->space, asked.exercise))
            continue;
        announce(book, asked.exercise, done++);
        chosen_files files;
        graded_exercise graded = {0};
        if (files_choose(book, asked, NULL, 0, &files) == KB_OK)
            files_check(book, &files, &graded);
        graded_exercise_free(&graded);
        files_free(&files);
    }
    KB_TRY(kb_unless_short(shortages, KB_OK));
    return progress_declare_whole(&book->space);
}
