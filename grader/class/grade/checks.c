/* The queue of checks: one child process grades one exercise of one submission, and stores it. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "class/grade/pool.h"
#include "class/run.h"
#include "course/course.h"
#include "result/result.h"

typedef struct {
    unsigned submission, column;
} check;

typedef struct {
    class_run *run;
    size_t count;
    check *checks;
    kb_phrase *trouble; /* shared: why a child could not store its result */
    size_t finished;
} queue;

static const assigned_exercise *exercise_of(const class_run *run, check c)
{
    return run->columns[c.column].assigned;
}

/* What was not checked is always tried again, since the machine may have been mended. */
static bool is_due(const class_run *run, check c)
{
    if (run->alone != NO_INDEX)
        return true;
    const assigned_exercise *assigned = exercise_of(run, c);
    uint64_t stored;
    graded_exercise graded;
    bool is_done = store_get(&run->store, run->roster.submissions[c.submission].key,
                             assigned->exercise->name, &stored, &graded) &&
                   stored && stored == mark_of(run, c.submission, assigned)->fingerprint &&
                   graded.result.verdict != VERDICT_NOT_CHECKED;
    graded_exercise_free(&graded);
    return !is_done;
}

static bool is_ours(const class_run *run, size_t submission_index)
{
    const class_options *options = run->options;
    if (run->alone != NO_INDEX)
        return submission_index == run->alone;
    return options->shards == 0 || submission_index % options->shards == options->shard;
}

static kb_status keep(const class_run *run, check c, const graded_exercise *graded)
{
    return store_put(&run->store, run->roster.submissions[c.submission].key,
                     mark_of(run, c.submission, exercise_of(run, c))->fingerprint, graded);
}

/* A scheduler that ends a job signals its processes one by one. If it reached the compiler or the
 * student's program first, its signal must get here before that is stored as the student's fault.
 */
static void wait_out_a_shutdown(verdict outcome)
{
    if (outcome == VERDICT_COMPILE_ERROR || outcome == VERDICT_CRASH || outcome == VERDICT_TIMEOUT)
        usleep(100 * 1000);
}

static void grade_one(const queue *q, check c)
{
    const class_run *run = q->run;
    hand_in files =
        student_work_open(&run->roster.submissions[c.submission], run->roster.source.folder);
    graded_exercise graded;
    grade_exercise(run->course, exercise_of(run, c), &files,
                   &(grading_options){run->seed, run->options->device}, &graded);
    wait_out_a_shutdown(graded.result.verdict);
    if (keep(run, c, &graded) != KB_OK)
        *q->trouble = kb_say("%s", kb_last_error());
    graded_exercise_free(&graded);
    hand_in_free(&files);
}

static void work(size_t task, void *context)
{
    const queue *q = context;
    const class_run *run = q->run;
    check c = q->checks[task];
    run->options->begin_child();
    store_lock(&run->store, kb_say("%s/%s", exercise_of(run, c)->exercise->name,
                                   run->roster.submissions[c.submission].key)
                                .text);
    if (is_due(run, c)) /* another run may have got here first */
        grade_one(q, c);
    run->options->end_child();
}

static kb_status keep_failure(const class_run *run, check c, const char *failure)
{
    const assigned_exercise *assigned = exercise_of(run, c);
    decision r = {0};
    decide_not_checked(&r, "the process that was grading this ended early: %s", failure);
    graded_exercise graded = {{.exercise = kb_strdup(assigned->exercise->name),
                               .language = assigned->languages & KB_OPENCL ? KB_OPENCL : KB_CUDA,
                               .device = kb_strdup("sim"),
                               .seed = run->seed,
                               .verdict = r.verdict,
                               .max_score = assigned->points,
                               .finding_count = r.count,
                               .findings = r.findings}};
    kb_status status = keep(run, c, &graded);
    graded_exercise_free(&graded);
    return status;
}

static kb_status done(size_t task, const char *failure, void *context)
{
    queue *q = context;
    if (*q->trouble->text)
        return kb_fail(KB_NOT_FOUND, "%s", q->trouble->text);
    kb_meter_show(++q->finished, q->count);
    check c = q->checks[task];
    return failure && is_due(q->run, c) ? keep_failure(q->run, c, failure) : KB_OK;
}

kb_status checks_run(class_run *run)
{
    queue q = {.run = run, .trouble = pool_share(sizeof *q.trouble)};
    for (unsigned i = 0; i < run->roster.count; i++)
        for (unsigned e = 0; e < run->column_count && is_ours(run, i); e++) {
            if (is_due(run, (check){i, e}))
                *KB_PUSH(q.checks, q.count) = (check){i, e};
            else
                run->checks_kept++;
        }
    run->checks_run = q.count;
    unsigned jobs = (unsigned)KB_MIN(jobs_of(run), q.count);
    if (q.count > 0)
        fprintf(stderr, "%zu check%s to run, %u at a time%s.\n", q.count, q.count == 1 ? "" : "s",
                jobs, run->checks_kept ? kb_say("; %zu already done", run->checks_kept).text : "");
    kb_meter_begin("grading");
    kb_status status = pool_run(&(pool_desc){q.count, jobs, work, done, &q});
    kb_meter_end();
    pool_unshare(q.trouble, sizeof *q.trouble);
    free(q.checks);
    return status;
}
