/* The queue of checks: one child process grades one exercise of one submission, and stores it. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "class/grade/grade.h"
#include "class/grade/pool.h"
#include "result/result.h"
#include "study/study.h"

typedef struct {
    const student_work *work;
    const assigned_exercise *assigned;
    uint64_t fingerprint;
} check;

typedef struct {
    const grading_plan *plan;
    bool is_afresh;
    size_t count;
    check *checks;
    kb_phrase *trouble; /* shared: why a child could not store its result */
    size_t finished;
} queue;

/* What was not checked is always tried again, since the machine may have been mended. */
static bool is_due(const queue *q, check c)
{
    if (q->is_afresh)
        return true;
    uint64_t stored;
    graded_exercise graded;
    bool is_done =
        store_get(q->plan->store, c.work->key, c.assigned->exercise->name, &stored, &graded) &&
        stored && stored == c.fingerprint && graded.result.verdict != VERDICT_NOT_CHECKED;
    graded_exercise_free(&graded);
    return !is_done;
}

static bool is_in_scope(check_scope scope, size_t index)
{
    if (scope.only != NO_INDEX)
        return index == scope.only;
    return scope.shards == 0 || index % scope.shards == scope.shard;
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
    hand_in files = student_work_open(c.work, q->plan->roster->folder);
    graded_exercise graded;
    grade_exercise(q->plan->course, c.assigned, &files, &q->plan->options, &graded);
    wait_out_a_shutdown(graded.result.verdict);
    if (store_put(q->plan->store, c.work->key, c.fingerprint, &graded) != KB_OK)
        *q->trouble = kb_say("%s", kb_last_error());
    graded_exercise_free(&graded);
    hand_in_free(&files);
}

static void work(size_t task, void *context)
{
    const queue *q = context;
    check c = q->checks[task];
    scratch_begin();
    store_lock(q->plan->store, kb_say("%s/%s", c.assigned->exercise->name, c.work->key).text);
    if (is_due(q, c)) /* another run may have got here first */
        grade_one(q, c);
    scratch_end();
}

static kb_status keep_failure(const grading_plan *plan, check c, const char *failure)
{
    const assigned_exercise *assigned = c.assigned;
    decision r = {0};
    decide_not_checked(&r, "the process that was grading this ended early: %s", failure);
    graded_exercise graded = {{.exercise = kb_strdup(assigned->exercise->name),
                               .language = assigned->languages & KB_OPENCL ? KB_OPENCL : KB_CUDA,
                               .device = kb_strdup("sim"),
                               .seed = plan->options.seed,
                               .verdict = r.verdict,
                               .max_score = assigned->points,
                               .finding_count = r.count,
                               .findings = r.findings}};
    kb_status status = store_put(plan->store, c.work->key, c.fingerprint, &graded);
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
    return failure && is_due(q, c) ? keep_failure(q->plan, c, failure) : KB_OK;
}

kb_status checks_run(const grading_plan *plan, const survey *s, check_scope scope,
                     check_counts *out)
{
    *out = (check_counts){0};
    queue q = {plan, scope.only != NO_INDEX, .trouble = pool_share(sizeof *q.trouble)};
    for (size_t i = 0; i < plan->roster->count; i++)
        for (size_t e = 0; e < s->count && is_in_scope(scope, i); e++) {
            check c = {&plan->roster->submissions[i], s->exercises[e].assigned,
                       s->exercises[e].answers[i].fingerprint};
            if (is_due(&q, c))
                *KB_PUSH(q.checks, q.count) = c;
            else
                out->kept++;
        }
    out->run = q.count;
    unsigned jobs = (unsigned)KB_MIN(plan->jobs, q.count);
    if (q.count > 0)
        fprintf(stderr, "%zu check%s to run, %u at a time%s.\n", q.count, q.count == 1 ? "" : "s",
                jobs, out->kept ? kb_say("; %zu already done", out->kept).text : "");
    kb_meter_begin("grading");
    kb_status status = pool_run(&(pool_desc){q.count, jobs, work, done, &q});
    kb_meter_end();
    pool_unshare(q.trouble, sizeof *q.trouble);
    free(q.checks);
    return status;
}
