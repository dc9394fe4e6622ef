/* A first look into every submission, with no grading: what it answers, and whether that has
 * changed. Archives are untrusted, so this too happens in child processes. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/grade/fingerprint.h"
#include "class/grade/pool.h"
#include "class/run.h"
#include "course/course.h"
#include "intake/intake.h"

typedef struct {
    class_run *run;
    uint64_t *rules; /* fingerprints, by exercise */
} survey;

static void stage(const class_run *run, const char *name, const char *text)
{
    char *path = kb_format("%s/%s", run->staging, name), *folder = kb_parent_dir(path);
    if (kb_make_dirs(folder) == KB_OK)
        kb_write_file(path, text, strlen(text));
    free(folder);
    free(path);
}

/* Gives the decoded text, or NULL. */
static char *stage_source(const class_run *run, const char *path, const char *folder,
                          const exercise *ex, const char *extension)
{
    char *text = NULL;
    if (path && source_read(path, NULL, &text) == KB_OK) {
        char *name = kb_format("sources/%s/%s.%s", folder, ex->name, extension);
        stage(run, name, text);
        free(name);
    }
    return text;
}

static void look_at_answer(const survey *s, size_t submission_index, const hand_in *files, size_t e)
{
    const class_run *run = s->run;
    const assigned_exercise *assigned = &run->course->chosen.exercises[e];
    const exercise *ex = assigned->exercise;
    answer found = answer_find(files, &run->course->all, assigned);
    mark *m = mark_of(run, submission_index, assigned);
    m->has_work = !found.is_starter || found.is_tie;
    m->has_trouble = files->failure || (found.problem && strstr(found.problem, "refused"));
    const tree_file *parts[] = {found.host, found.kernels[KB_OPENCL], found.kernels[KB_CUDA]};
    char *folder = kb_format("%s/%s", ex->name, run->roster.submissions[submission_index].key);
    for (unsigned part = 0; part < KB_COUNT(parts) && !found.is_starter; part++) {
        if (!parts[part] || (part > 0 && !(found.languages & part)))
            continue;
        char *text = stage_source(run, parts[part]->path, folder, ex,
                                  part ? exercise_extension((kb_language)part) : "c");
        if (text)
            likeness_weigh(&run->shipped[e], text, &m->copy);
        free(text);
    }
    m->fingerprint = fingerprint_of_answer(s->rules[e], &found);
    free(folder);
    answer_free(&found);
}

static char *refusals_name(const student_work *work)
{
    return kb_format("refusals/%s", work->key);
}

static void stage_refusals(const class_run *run, const student_work *work, const hand_in *files)
{
    grade_sheet sheet = grade_sheet_for(run->course, files, &(grading_options){0});
    kb_text lines = {0};
    for (size_t i = 0; i < sheet.note_count; i++)
        kb_text_printf(&lines, "%s%s", i ? "\n" : "", sheet.notes[i]);
    char *name = refusals_name(work);
    if (lines.length)
        stage(run, name, lines.data);
    free(name);
    kb_text_free(&lines);
    grade_sheet_free(&sheet);
}

void survey_refusals(const class_run *run, const student_work *work, kb_text *out)
{
    char *name = refusals_name(work), *path = kb_format("%s/%s", run->staging, name);
    kb_read_file(path, KB_MAX_SOURCE_SIZE, out);
    free(path);
    free(name);
}

static void look_at_submission(size_t index, void *context)
{
    const survey *s = context;
    const class_run *run = s->run;
    run->options->begin_child();
    hand_in files = student_work_open(&run->roster.submissions[index], run->roster.source.folder);
    for (size_t e = 0; e < run->course->chosen.count; e++)
        look_at_answer(s, index, &files, e);
    stage_refusals(run, &run->roster.submissions[index], &files);
    hand_in_free(&files);
    run->options->end_child();
}

static void stage_starters(const class_run *run, const exercise *ex)
{
    static const char *const extensions[] = {"c", "cl", "cu"};
    char *folder = kb_format("_starters/%s", ex->name);
    for (size_t i = 0; i < KB_COUNT(extensions); i++) {
        char *path = exercise_starter(ex, extensions[i]);
        free(stage_source(run, path, folder, ex, extensions[i]));
        free(path);
    }
    free(folder);
}

static kb_status choose_columns(class_run *run)
{
    const assignment *a = &run->course->chosen;
    for (const assigned_exercise *e = a->exercises; e < a->exercises + a->count; e++) {
        size_t answers = 0;
        for (size_t i = 0; i < run->roster.count; i++)
            answers += mark_of(run, i, e)->has_work;
        if (answers == 0 && !run->options->keep_unused)
            continue;
        KB_PUSH(run->columns, run->column_count)->assigned = e;
        run->max_total += e->points;
        stage_starters(run, e->exercise);
        if (!run->options->keep_unused && 2 * answers < run->roster.count)
            notices_add(&run->notes, NOTICE_DOWNLOAD, NULL,
                        "only %zu of %zu handed in %s, and the rest get 0 for it; --only names "
                        "the exercises that count",
                        answers, run->roster.count, e->exercise->name);
    }
    if (run->column_count == 0)
        return kb_fail(KB_INVALID,
                       "none of the %zu submissions has an answer to any exercise; to grade them "
                       "anyway, name the exercises with --only",
                       run->roster.count);
    return KB_OK;
}

kb_status survey_submissions(class_run *run)
{
    const assignment *a = &run->course->chosen;
    KB_TRY(kb_make_temp_dir(&run->staging));
    run->marks = pool_share(run->roster.count * a->count * sizeof *run->marks);
    run->shipped = kb_alloc(a->count, sizeof *run->shipped);
    survey s = {run, kb_alloc(a->count, sizeof *s.rules)};
    uint64_t grader = fingerprint_of_grader(run->seed, run->options->device);
    for (size_t e = 0; e < a->count; e++) {
        run->shipped[e] = shipped_files_read(a->exercises[e].exercise);
        s.rules[e] = fingerprint_of_exercise(grader, &a->exercises[e]);
    }
    kb_status status = pool_run(&(pool_desc){.count = run->roster.count,
                                             .jobs = jobs_of(run),
                                             .work = look_at_submission,
                                             .context = &s});
    free(s.rules);
    KB_TRY(status);
    return choose_columns(run);
}
