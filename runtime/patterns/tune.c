/* The search over loop counts. A candidate is timed only once its result has been found right. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "patterns/tune_cache.h"

/* A real device's first run is a warm-up. The later ones stop once they have taken this long. */
enum { TIMED_RUNS = 5, ENOUGH_MICROSECONDS = 50000, POISON = 0xFF };

typedef struct {
    kb_device *dev;
    const kb_tune_desc *desc;
    kb_tuning *tuning;
    void *copy;        /* of the output */
    kb_status refusal; /* the first refused candidate's, with its message */
    char *refusal_message;
} search;

typedef struct {
    kb_tile_plan plan;
    kb_program *program;
    kb_kernel *kernel;
} candidate;

static kb_status check_desc(const kb_device *dev, const kb_tune_desc *desc)
{
    if (!desc || !desc->kernel)
        return kb_fail(KB_INVALID, "kb_tune: give the kernel's name in .kernel");
    if (!desc->check || !desc->output)
        return kb_fail(KB_INVALID, "kb_tune: it needs .output and .check, since the fastest "
                                   "candidate is often one that skips some of the work");
    if (!dev || kb_buffer_device(desc->output) != dev)
        return kb_fail(KB_INVALID, "kb_tune: .output must be a live buffer on the open device "
                                   "that is being tuned");
    if (desc->total == 0)
        return kb_fail(KB_INVALID, "kb_tune: .total is 0; say how many elements the loop covers");
    if (desc->launch.event)
        return kb_fail(KB_INVALID, "kb_tune: leave .launch.event out; the tuner makes its own");
    return KB_OK;
}

/* KB_TUNE_TIMED if nothing speaks against trying it. */
static kb_tune_outcome screen(const kb_tune_desc *desc, const kb_tuning *tuning, size_t tile)
{
    if (desc->max_tile && tile > desc->max_tile)
        return KB_TUNE_TOO_LARGE;
    if (desc->even && desc->total % tile != 0)
        return KB_TUNE_UNEVEN;
    for (size_t i = 0; i < tuning->point_count; i++)
        if (tuning->points[i].tile == tile)
            return KB_TUNE_REPEATED;
    return KB_TUNE_TIMED;
}

static kb_status list_points(const kb_tune_desc *desc, kb_tuning *tuning)
{
    static const size_t advised[KB_MAX_TUNE_COUNTS] = {KB_ADVISED_COUNTS};
    const size_t *counts = desc->counts[0] ? desc->counts : advised;
    size_t multiple = desc->multiple ? desc->multiple : 1;
    tuning->point_count = 0;
    for (size_t i = 0; i < KB_MAX_TUNE_COUNTS && counts[i]; i++) {
        kb_tile_plan plan;
        KB_TRY(kb_tile_by_count(desc->total, counts[i], &plan));
        size_t tile = kb_groups_for(plan.tile, multiple) * multiple;
        KB_TRY(kb_tile_with_tail(desc->total, tile, &plan));
        tuning->points[i] = (kb_tune_point){counts[i], tile, screen(desc, tuning, tile), 0};
        tuning->point_count++;
    }
    return KB_OK;
}

/* Destroy c->program either way. */
static kb_status build(const search *s, size_t tile, candidate *c)
{
    kb_program_desc program = s->desc->program;
    program.keep = false; /* a kept one would outlive an edit to its file */
    *c = (candidate){0};
    KB_TRY(kb_tile_with_tail(s->desc->total, tile, &c->plan));
    KB_TRY(kb_tile_define(&c->plan, s->desc->prefix, &program));
    KB_TRY(kb_program_build(s->dev, &program, &c->program));
    return kb_program_kernel(c->program, s->desc->kernel, &c->kernel);
}

static kb_status run(const search *s, const candidate *c, double *microseconds)
{
    kb_launch_desc launch = s->desc->launch;
    if (s->desc->prepare)
        KB_TRY(s->desc->prepare(s->desc->context, &c->plan, &launch));
    KB_TRY(kb_device_finish(s->dev)); /* the launch may be for another queue */
    kb_event *event = NULL;
    launch.event = &event;
    kb_status status = kb_launch(c->kernel, &launch);
    if (status == KB_OK)
        status = kb_event_microseconds(event, microseconds);
    kb_event_destroy(event);
    return status;
}

/* The poison keeps the last candidate's answer from passing for this one's. */
static kb_status run_checked(const search *s, const candidate *c, double *microseconds,
                             bool *is_right)
{
    kb_buffer *output = s->desc->output;
    size_t size = kb_buffer_size(output);
    KB_TRY(kb_buffer_write(output, memset(s->copy, POISON, size), size));
    KB_TRY(run(s, c, microseconds));
    KB_TRY(kb_buffer_read(output, s->copy, size));
    *is_right = s->desc->check(s->desc->context, s->copy);
    return KB_OK;
}

static kb_status measure(const search *s, const candidate *c, kb_tune_point *point)
{
    bool is_right = false;
    double best = 0, spent = 0;
    KB_TRY(run_checked(s, c, &best, &is_right));
    int runs = is_right && !s->tuning->modelled ? TIMED_RUNS : 0;
    for (int i = 0; i < runs && spent < ENOUGH_MICROSECONDS; i++) {
        double microseconds = 0;
        KB_TRY(run(s, c, &microseconds));
        best = KB_MIN(best, microseconds);
        spent += microseconds;
    }
    point->outcome = is_right ? KB_TUNE_TIMED : KB_TUNE_WRONG;
    point->microseconds = is_right ? best : 0;
    return KB_OK;
}

static kb_status blame(kb_status status, const kb_tune_point *point)
{
    return kb_fail(status, "kb_tune: with %zu loops and a tile of %zu: %s", point->count,
                   point->tile, kb_last_error());
}

static kb_status try_point(search *s, kb_tune_point *point)
{
    candidate c;
    kb_status status = build(s, point->tile, &c);
    if (status == KB_OK)
        status = measure(s, &c, point);
    if (status != KB_OK)
        blame(status, point);
    /* A tile that outgrows local memory shows as any of these, depending on the driver. */
    if (status == KB_BUILD_FAILED || status == KB_INVALID || status == KB_NO_MEMORY) {
        if (!s->refusal_message) {
            s->refusal = status;
            s->refusal_message = kb_strdup(kb_last_error());
        }
        point->outcome = KB_TUNE_REFUSED;
        status = KB_OK;
    }
    kb_program_destroy(c.program);
    return status;
}

static const kb_tune_point *fastest(const kb_tuning *tuning)
{
    const kb_tune_point *best = NULL;
    for (size_t i = 0; i < tuning->point_count; i++) {
        const kb_tune_point *point = &tuning->points[i];
        if (point->outcome == KB_TUNE_TIMED && (!best || point->microseconds < best->microseconds))
            best = point;
    }
    return best;
}

/* Runs the winner once more, which leaves its result in the output. */
static kb_status crown(const search *s, const kb_tune_point *winner)
{
    candidate c;
    bool is_right = false;
    double microseconds = 0;
    kb_status status = build(s, winner->tile, &c);
    if (status == KB_OK)
        status = run_checked(s, &c, &microseconds, &is_right);
    if (status == KB_OK && !is_right)
        status = kb_fail(KB_INVALID, "the result was right once, and then wrong; look for a race, "
                                     "or for an input that .prepare should restore");
    if (status != KB_OK) {
        blame(status, winner);
        kb_program_destroy(c.program);
        return status;
    }
    s->tuning->count = winner->count;
    s->tuning->microseconds = winner->microseconds;
    s->tuning->plan = c.plan;
    s->tuning->kernel = c.kernel;
    return KB_OK;
}

static kb_status explain_no_winner(const search *s)
{
    char *curve = kb_tuning_curve(s->tuning);
    kb_status status = kb_fail(s->refusal_message ? s->refusal : KB_INVALID,
                               "kb_tune: no candidate ran and gave the right result:\n%s%s", curve,
                               s->refusal_message ? s->refusal_message : "");
    free(curve);
    return status;
}

static kb_status search_afresh(search *s)
{
    kb_tuning *tuning = s->tuning;
    KB_TRY(list_points(s->desc, tuning));
    for (size_t i = 0; i < tuning->point_count; i++)
        if (tuning->points[i].outcome == KB_TUNE_TIMED)
            KB_TRY(try_point(s, &tuning->points[i]));
    const kb_tune_point *winner = fastest(tuning);
    return winner ? crown(s, winner) : explain_no_winner(s);
}

static kb_status recall_or_search(search *s)
{
    kb_tuning *tuning = s->tuning;
    KB_TRY(list_points(s->desc, tuning));
    kb_text key = {0};
    bool may_cache = kb_tune_key(s->dev, s->desc, &key);
    bool is_known = may_cache && !s->desc->retune && kb_tune_recall(&key, tuning);
    const kb_tune_point *winner = is_known ? fastest(tuning) : NULL;
    tuning->from_cache = winner && crown(s, winner) == KB_OK;
    kb_status status = tuning->from_cache ? KB_OK : search_afresh(s);
    if (status == KB_OK && may_cache && !tuning->from_cache)
        kb_tune_remember(&key, tuning);
    kb_text_free(&key);
    return status;
}

kb_status kb_tune(kb_device *dev, const kb_tune_desc *desc, kb_tuning *out)
{
    if (!out)
        return kb_fail(KB_INVALID, "kb_tune: the result is NULL; pass the address of a kb_tuning");
    *out = (kb_tuning){0};
    KB_TRY(check_desc(dev, desc));
    out->modelled = kb_device_describe(dev)->type == KB_DEVICE_SIMULATOR;

    search s = {dev, desc, out, malloc(kb_buffer_size(desc->output)), KB_OK, NULL};
    if (!s.copy)
        return kb_fail(KB_NO_MEMORY, "kb_tune: the host has no memory for a copy of .output");
    kb_status status = recall_or_search(&s);
    free(s.refusal_message);
    free(s.copy);
    return status;
}
