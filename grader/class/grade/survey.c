/* A first look into every submission, with no grading: what it answers, and whether that has
 * changed. Archives are untrusted, so this too happens in child processes. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/grade/fingerprint.h"
#include "class/grade/grade.h"
#include "class/grade/pool.h"
#include "study/study.h"

enum { FILES_OF_AN_ANSWER = 3 }; /* the host's, and a kernel file in each language */

/* What a child finds out about one answer. */
typedef struct {
    surveyed_answer answer;
    likeness copy;
    uint64_t signatures[FILES_OF_AN_ANSWER]; /* 0 where there is nothing telling */
} child_report;

typedef struct {
    const assigned_exercise *assigned;
    uint64_t fingerprint;
    shipped_files *shipped;
    child_report *seen; /* by submission; shared with the children */
} candidate;

typedef struct {
    const grading_plan *plan;
    candidate *candidates; /* by exercise of the assignment */
    draft *outputs, refusals;
    kb_phrase *shortage; /* shared: one that a child met */
    size_t failures;
} surveying;

/* Gives the decoded text, or NULL. */
static char *copy_source(draft *outputs, const char *path, const char *folder, const exercise *ex,
                         const char *extension)
{
    char *text = NULL;
    if (path && source_read(path, NULL, &text) == KB_OK)
        draft_print(outputs, folder, kb_say("%s.%s", ex->name, extension).text, text);
    return text;
}

static void look_at_answer(const surveying *s, size_t index, const hand_in *files,
                           const candidate *c)
{
    const exercise *ex = c->assigned->exercise;
    answer found = answer_find(files, &s->plan->course->all, c->assigned);
    child_report *seen = &c->seen[index];
    seen->answer.has_work = !found.is_starter || found.is_tie;
    seen->answer.has_trouble =
        files->failure || (found.problem && strstr(found.problem, "refused"));
    const tree_file *parts[FILES_OF_AN_ANSWER] = {found.host, found.kernels[KB_OPENCL],
                                                  found.kernels[KB_CUDA]};
    char *folder = kb_format("sources/%s/%s", ex->name, s->plan->roster->submissions[index].key);
    for (unsigned part = 0; part < KB_COUNT(parts) && !found.is_starter; part++) {
        if (!parts[part] || (part > 0 && !(found.languages & part)))
            continue;
        char *text = copy_source(s->outputs, parts[part]->path, folder, ex,
                                 part ? exercise_extension((kb_language)part) : "c");
        if (text) {
            likeness_weigh(c->shipped, text, &seen->copy);
            seen->signatures[part] = likeness_signature(c->shipped, text);
        }
        free(text);
    }
    seen->answer.fingerprint = fingerprint_of_answer(c->fingerprint, &found);
    free(folder);
    answer_free(&found);
}

static void look_at_submission(size_t index, void *context)
{
    surveying *s = context;
    const grading_plan *plan = s->plan;
    const student_work *work = &plan->roster->submissions[index];
    unsigned shortages = kb_shortages.count;
    scratch_begin();
    hand_in files = student_work_open(work, plan->roster->folder);
    for (size_t e = 0; e < plan->course->chosen.count; e++)
        look_at_answer(s, index, &files, &s->candidates[e]);
    grade_sheet sheet = grade_sheet_for(plan->course, &files, &plan->options);
    kb_text lines = {0};
    for (size_t i = 0; i < sheet.note_count; i++)
        kb_text_printf(&lines, "%s%s", i ? "\n" : "", sheet.notes[i]);
    if (lines.length)
        draft_write(&s->refusals, ".", work->key, &lines);
    kb_text_free(&lines);
    grade_sheet_free(&sheet);
    hand_in_free(&files);
    scratch_end();
    if (kb_shortages.count != shortages)
        *s->shortage = kb_shortages.latest;
}

static kb_status count_failure(size_t index, const char *failure, void *context)
{
    (void)index;
    surveying *s = context;
    s->failures += failure != NULL;
    return *s->shortage->text ? kb_fail(KB_NO_MEMORY, "%s", s->shortage->text) : KB_OK;
}

/* A child that dies twice was brought down by its submission, which stops no other. */
static kb_status look_at_all(surveying *s)
{
    pool_desc pool = {s->plan->roster->count, s->plan->jobs, look_at_submission, count_failure, s};
    s->shortage = pool_share(sizeof *s->shortage);
    kb_status status = pool_run(&pool);
    if (status == KB_OK && s->failures > 0)
        status = pool_run(&pool);
    pool_unshare(s->shortage, sizeof *s->shortage);
    return status;
}

static void copy_starters(draft *outputs, const exercise *ex)
{
    static const char *const extensions[] = {"c", "cl", "cu"};
    for (size_t i = 0; i < KB_COUNT(extensions); i++) {
        char *path = exercise_starter(ex, extensions[i]);
        free(copy_source(outputs, path, kb_say("sources/_starters/%s", ex->name).text, ex,
                         extensions[i]));
        free(path);
    }
}

static void take_if_used(const surveying *s, const candidate *c, bool keep_unused, notices *notes,
                         survey *out)
{
    size_t answers = 0, count = out->submission_count;
    for (size_t i = 0; i < count; i++)
        answers += c->seen[i].answer.has_work;
    if (answers == 0 && !keep_unused)
        return;
    surveyed_exercise *taken = KB_PUSH(out->exercises, out->count);
    *taken = (surveyed_exercise){c->assigned, kb_alloc(count, sizeof *taken->answers)};
    for (size_t i = 0; i < count; i++)
        taken->answers[i] = c->seen[i].answer;
    copy_starters(s->outputs, c->assigned->exercise);
    if (!keep_unused && 2 * answers < count)
        notices_add(notes, NOTICE_DOWNLOAD, NULL,
                    "only %zu of %zu handed in %s, and the rest get 0 for it; --only names "
                    "the exercises that count",
                    answers, count, c->assigned->exercise->name);
}

static void list_sender(const roster *students, size_t index, kb_text *list)
{
    char *label = identity_label(students->submissions[index].members);
    kb_text_printf(list, "%s%s", list->length ? "; " : "", label);
    free(label);
}

/* A submission that a partner's has replaced counts for no one, and is left out. */
static void note_same_answers(const roster *students, const people *everyone, const candidate *c,
                              notices *notes)
{
    for (unsigned part = 0; part < FILES_OF_AN_ANSWER; part++) {
        uint64_t *left = kb_alloc(students->count, sizeof *left);
        for (const person *p = everyone->items; p != everyone->items + everyone->count; p++)
            if (p->submission != NO_INDEX)
                left[p->submission] = c->seen[p->submission].signatures[part];
        for (size_t first = 0; first < students->count; first++) {
            uint64_t signature = left[first];
            kb_text list = {0};
            size_t count = 0;
            for (size_t i = first; signature && i < students->count; i++) {
                if (left[i] != signature)
                    continue;
                list_sender(students, i, &list);
                left[i] = 0;
                count++;
            }
            if (count > 1)
                notices_add(notes, NOTICE_SAME, NULL, "the same %s.%s, names and layout aside: %s",
                            c->assigned->exercise->name,
                            part ? exercise_extension((kb_language)part) : "c", list.data);
            kb_text_free(&list);
        }
        free(left);
    }
}

/* Notes its copies, and gives its refusals. */
static char *read_reports(const surveying *s, size_t index, notices *notes)
{
    const student_work *work = &s->plan->roster->submissions[index];
    for (size_t e = 0; e < s->plan->course->chosen.count; e++) {
        const likeness *copy = &s->candidates[e].seen[index].copy;
        if (copy->file)
            notices_add(
                notes, NOTICE_COPY, work->members, "%s has %s%s%s of the shipped solution %s",
                s->candidates[e].assigned->exercise->name, copy->has_comments ? "comments" : "",
                copy->has_comments && copy->code_percent ? " and " : "",
                copy->code_percent ? kb_say("%u%% of the code", copy->code_percent).text : "",
                copy->file);
    }
    kb_text refusals = {0};
    char *path = kb_format("%s/%s", s->refusals.dir, work->key);
    kb_read_file(path, KB_MAX_SOURCE_SIZE, &refusals);
    free(path);
    return kb_text_take(&refusals);
}

kb_status survey_submissions(const grading_plan *plan, const people *everyone, bool keep_unused,
                             draft *outputs, notices *notes, survey *out)
{
    const assignment *a = &plan->course->chosen;
    size_t count = plan->roster->count;
    *out = (survey){.submission_count = count, .refusals = kb_alloc(count, sizeof(char *))};
    surveying s = {plan, kb_alloc(a->count, sizeof *s.candidates), outputs, draft_open()};
    uint64_t grader = fingerprint_of_grader(plan->options.seed, plan->options.device);
    for (size_t e = 0; e < a->count; e++)
        s.candidates[e] = (candidate){
            &a->exercises[e], fingerprint_of_exercise(grader, &a->exercises[e]),
            shipped_files_read(a->exercises[e].exercise), pool_share(count * sizeof(child_report))};
    if (draft_try(&s.refusals, outputs->status))
        draft_try(&s.refusals, look_at_all(&s));
    for (size_t i = 0; i < count && s.refusals.status == KB_OK; i++)
        out->refusals[i] = read_reports(&s, i, notes);
    for (candidate *c = s.candidates; c < s.candidates + a->count; c++) {
        take_if_used(&s, c, keep_unused, notes, out);
        note_same_answers(plan->roster, everyone, c, notes);
        shipped_files_free(c->shipped);
        pool_unshare(c->seen, count * sizeof(child_report));
    }
    free(s.candidates);
    KB_TRY(draft_close(&s.refusals));
    if (out->count == 0)
        return kb_fail(KB_INVALID,
                       "none of the %zu submissions has an answer to any exercise; to grade them "
                       "anyway, name the exercises with --only",
                       count);
    return KB_OK;
}

void survey_free(survey *s)
{
    for (size_t i = 0; i < s->count; i++)
        free(s->exercises[i].answers);
    for (size_t i = 0; i < s->submission_count; i++)
        free(s->refusals[i]);
    free(s->exercises);
    free(s->refusals);
}
