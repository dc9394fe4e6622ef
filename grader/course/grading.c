
#include <stdlib.h>
#include <time.h>

#include "base/base.h"
#include "confine/confine.h"
#include "course/rules.h"
#include "judge/judge.h"
#include "report/report.h"
#include "result/result.h"

enum { MOST_REFUSALS_NAMED = 10 };

/* What grading one exercise works from. */
typedef struct {
    const assigned_exercise *assigned;
    const grading_options *options;
    answer files;
} task;

/* Takes the decision's findings. */
static judge_result unjudged(const task *t, kb_language language, decision *r)
{
    const exercise *ex = t->assigned->exercise;
    return (judge_result){
        .exercise = kb_strdup(ex->name),
        .language = language,
        .host_only = !ex->has_kernel,
        .device = kb_strdup(t->options->device ? t->options->device : "sim"),
        .seed = t->options->seed,
        .verdict = r->verdict,
        .finding_count = r->count,
        .findings = r->findings,
    };
}

/* A real device runs one language; the simulator alone judges an answer in the other. */
static const char *device_for(const task *t, kb_language language)
{
    const char *device = t->options->device;
    const char *other = language == KB_CUDA ? "opencl" : "cuda";
    bool fits = !device || !t->assigned->exercise->has_kernel || !kb_starts_with(device, other);
    return fits ? device : NULL;
}

static judge_result judge_language(const task *t, kb_language language)
{
    const tree_file *kernel = t->files.kernels[language], *host = t->files.host;
    judge_request request = {
        .exercise = t->assigned->exercise,
        .language = language,
        .kernel_path = kernel ? kernel->path : NULL,
        .host_path = host ? host->path : NULL,
        .device = device_for(t, language),
        .seed = t->options->seed,
        .for_partial_credit = t->assigned->credit_count > 0,
        .counts_cases = t->assigned->credits_cases || t->options->counts_cases,
        .credits_cases = t->assigned->credits_cases,
    };
    judge_result result;
    if (judge_check(&request, &result) != KB_OK) {
        decision r = {0};
        decide_not_checked(&r, "%s", kb_last_error());
        result = unjudged(t, language, &r);
    }
    if (request.device != t->options->device)
        result_note(&result, "%s cannot run %s, so only the simulator did", t->options->device,
                    report_language(language));
    if (t->files.is_starter)
        result_note(&result, "this is the starter, unedited");
    award_points(t->assigned, t->files.is_starter, &result);
    return result;
}

static bool might_earn_more(const judge_result *unknown, const judge_result *known)
{
    return unknown->verdict == VERDICT_NOT_CHECKED && known->verdict == VERDICT_PASS &&
           known->score < known->max_score;
}

static judge_result judge_better_language(const task *t)
{
    judge_result best = judge_language(t, KB_OPENCL), other = judge_language(t, KB_CUDA);
    bool takes_other = result_is_better(&other, &best);
    if (might_earn_more(takes_other ? &best : &other, takes_other ? &other : &best))
        takes_other = !takes_other;
    if (takes_other) {
        judge_result worse = best;
        best = other;
        other = worse;
    }
    result_note(&best, "both languages were graded, and the better counts; %s: %s (%.4g/%.4g)",
                report_language(other.language), verdict_name(other.verdict), other.score,
                other.max_score);
    judge_result_free(&other);
    return best;
}

static judge_result explain_absence(const task *t, kb_status status)
{
    decision r = {0};
    if (status != KB_OK && status != KB_INVALID)
        decide_not_checked(&r, "%s", t->files.problem);
    else
        decide(&r, VERDICT_MISSING, t->files.is_tie ? KB_FINDING_TIE : KB_FINDING_MISSING, "%s",
               t->files.problem);
    judge_result result = unjudged(t, t->files.languages & KB_OPENCL ? KB_OPENCL : KB_CUDA, &r);
    award_points(t->assigned, true, &result);
    return result;
}

static char *name_of(const tree_file *file)
{
    return file ? kb_strdup(file->name) : NULL;
}

void grade_exercise(const course *c, const assigned_exercise *assigned, const hand_in *work,
                    const grading_options *options, graded_exercise *out)
{
    unsigned shortages = kb_shortages.count;
    task t = {assigned, options, answer_find(work, &c->all, assigned)};
    *out = (graded_exercise){.protections = confine_guaranteed()};
    if (kb_shortages.count != shortages) { /* the wrong file may have been taken */
        free(t.files.problem);
        t.files.problem = kb_strdup(kb_shortages.latest.text);
        out->result = explain_absence(&t, KB_NO_MEMORY);
    } else if (t.files.problem) {
        out->result = explain_absence(&t, work->status);
    } else {
        out->result = t.files.languages == (KB_OPENCL | KB_CUDA)
                          ? judge_better_language(&t)
                          : judge_language(&t, (kb_language)t.files.languages);
        out->kernel_file = name_of(t.files.kernels[out->result.language]);
        out->host_file = name_of(t.files.host);
    }
    guess_add_all(&out->result.guesses, &t.files.guesses);
    answer_free(&t.files);
}

grade_sheet grade_sheet_for(const course *c, const hand_in *work, const grading_options *options)
{
    grade_sheet sheet = {.title = kb_strdup(c->chosen.title),
                         .visibility = visibility_name(c->chosen.shown),
                         .seed = options->seed};
    const file_tree *tree = &work->tree;
    for (size_t i = 0; i < KB_MIN(tree->refusal_count, MOST_REFUSALS_NAMED); i++)
        *KB_PUSH(sheet.notes, sheet.note_count) =
            kb_format("\"%s\" was refused: %s", tree->refusals[i].name, tree->refusals[i].why);
    if (tree->refusal_count > MOST_REFUSALS_NAMED)
        *KB_PUSH(sheet.notes, sheet.note_count) =
            kb_format("%zu more files were refused", tree->refusal_count - MOST_REFUSALS_NAMED);
    return sheet;
}

void grade_submission(const course *c, const hand_in *work, const grading_options *options,
                      grade_sheet *out)
{
    time_t start = time(NULL);
    *out = grade_sheet_for(c, work, options);
    for (size_t i = 0; i < c->chosen.count; i++)
        grade_exercise(c, &c->chosen.exercises[i], work, options,
                       KB_PUSH(out->exercises, out->count));
    out->seconds = difftime(time(NULL), start);
}
