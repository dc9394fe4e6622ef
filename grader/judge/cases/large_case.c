/* A case that is too large for the simulator's checks, and so runs whole without them.
 *
 * It is simply run, if it looks affordable. If not, or if it takes far longer than it looked, the
 * same case is run at sizes that double. Their counts of instructions tell a slow kernel, which is
 * then checked as far as it fits, from one that hangs. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judge/cases/cases.h"

/* Warp instructions of optimised code. Compiled, a billion take a few seconds of one core. */
#define FULL_SIZE_WORK 2.5e9
#define LARGE_CASE_WORK 6e8
#define LEAST_LIMIT 2e8

/* A run is given this many times its forecast, and is taken to hang if that is not enough. It is
 * not made again for a later forecast that it has already passed twice over. */
enum { FORECAST_MARGIN = 3, LEAST_MARGIN = 2 };

/* A failure is run again under all the checks, if it has no more elements and instructions. */
enum { CHECKABLE_WEIGHT = 1 << 22, CHECKABLE_WORK = 10000000 };

enum { MOST_SIZES = 32 };

typedef struct {
    job *job;
    session *session;
    trial_options options;
    double allowed;      /* instructions, for the case itself or for all the smaller sizes */
    bool is_beyond_spec; /* the climb ended where the expected values cost too much */
    size_t count;
    exercise_case sizes[MOST_SIZES]; /* a small case, and then rising, up to the case itself */
    double weights[MOST_SIZES], work[MOST_SIZES];
} series;

/* The largest of the same kind that is small enough for all the checks. */
static const exercise_case *small_sibling(const job *j, const exercise_case *params)
{
    const exercise *ex = j->exercise;
    const exercise_case *best = NULL;
    if (strcmp(params->group, ex->full.group) == 0)
        return &ex->smaller[0];
    for (const exercise_case *c = ex->cases; c < ex->cases + ex->case_count; c++)
        if (!c->is_large && c->hidden <= params->hidden && strcmp(c->group, params->group) == 0 &&
            (!best || spec_case_weight(&j->build.spec, c) > spec_case_weight(&j->build.spec, best)))
            best = c;
    return best ? best : largest_visible_case(j);
}

static void list_sizes(series *s, const exercise_case *params)
{
    exercise_case size = *params;
    s->sizes[s->count++] = *small_sibling(s->job, params);
    do {
        memmove(s->sizes + 2, s->sizes + 1, (s->count++ - 1) * sizeof size);
        s->sizes[1] = size;
    } while (s->count < MOST_SIZES && exercise_case_halve(&size, &s->sizes[0]));
    for (size_t i = 0; i < s->count; i++)
        s->weights[i] = (double)spec_case_weight(&s->job->build.spec, &s->sizes[i]);
}

static uint64_t limit_for(double forecast)
{
    return (uint64_t)fmax(FORECAST_MARGIN * forecast, LEAST_LIMIT);
}

static void run_size(series *s, size_t i, uint64_t limit, trial *out)
{
    s->options.run.sim.instruction_limit = limit;
    trial_run(s->session, &s->sizes[i], &s->options, out);
    confirm_failure(s->session, &s->sizes[i], &s->options, out);
    s->work[i] = (double)out->run.served.report.instructions;
}

/* Along the power law through the two sizes before it, but no lower than in proportion. The small
 * case may have another shape, so it is no point on that curve: the next has under twice its sizes.
 */
static double forecast_of(const series *s, size_t i)
{
    if (i == 0)
        return 0;
    double growth = s->weights[i] / s->weights[i - 1];
    if (i < 3)
        return s->work[i - 1] * fmax(growth * growth, 4);
    double power =
        log(s->work[i - 1] / s->work[i - 2]) / log(s->weights[i - 1] / s->weights[i - 2]);
    return s->work[i - 1] * pow(growth, fmin(fmax(power, 1), 3));
}

static bool is_failure(const trial *t)
{
    return t->decision.verdict == VERDICT_WRONG || t->decision.verdict == VERDICT_UNSAFE;
}

/* Takes the place of *t, if it fails too. */
static bool try_with_checks(const series *s, size_t i, trial_coverage coverage, trial *t)
{
    trial_options options = s->options;
    options.coverage = coverage;
    options.run.sim.instruction_limit = (uint64_t)FORECAST_MARGIN * CHECKABLE_WORK;
    trial checked;
    trial_run(s->session, &s->sizes[i], &options, &checked);
    bool says_more = is_failure(&checked) &&
                     (coverage == COVER_WHOLE || checked.decision.verdict == VERDICT_UNSAFE);
    trial_free(says_more ? t : &checked);
    if (says_more)
        *t = checked;
    return says_more;
}

/* A wrong value has no line. The checks may find its cause, in the smallest size that fails or else
 * in a sample, and a small output can be drawn. */
static void look_for_cause(series *s, size_t failed, trial *t)
{
    if (t->decision.verdict != VERDICT_WRONG)
        return;
    for (size_t i = 1; i <= failed && s->weights[i] <= CHECKABLE_WEIGHT; i++) {
        trial smaller;
        run_size(s, i, CHECKABLE_WORK, &smaller);
        bool fails = is_failure(&smaller), passes = smaller.decision.verdict == VERDICT_PASS;
        trial_free(&smaller);
        if (fails && try_with_checks(s, i, COVER_WHOLE, t))
            return;
        if (!passes)
            break;
    }
    try_with_checks(s, failed, COVER_SAMPLE, t);
}

static void explain_hang(const exercise_case *size, double forecast, trial *t)
{
    if (!size->hidden)
        advise(&t->decision,
               "The smaller sizes end, and by them this one should take about %.3g million warp "
               "instructions. Look for a loop whose counter overflows or stops growing when it is "
               "large.",
               forecast / 1e6);
}

static void note_smaller_size(job *j, const exercise_case *params, const exercise_case *size,
                              bool is_our_limit)
{
    char *text = exercise_case_describe(size);
    bool is_full = strcmp(params->group, j->exercise->full.group) == 0;
    job_note(j, "%s %s, so it was checked whole at %s instead",
             is_our_limit ? "the exercise's reference is too large to compute for"
                          : "this answer is too slow to simulate at",
             is_full ? "the full size" : "one large size", text);
    if (is_full || !j->result->checked_size) {
        free(j->result->checked_size);
        j->result->checked_size = text;
    } else {
        free(text);
    }
}

/* Takes the place of a run of the case itself, if one has been made and has gone on long enough. */
static bool reuse_overrun(trial *first_try, double forecast, trial *out)
{
    double reached = (double)first_try->run.served.report.instructions;
    if (!first_try->overran || reached < fmax(LEAST_MARGIN * forecast, LEAST_LIMIT))
        return false;
    *out = *first_try;
    *first_try = (trial){0};
    return true;
}

/* Returns how many sizes passed. Unless one failed, `out` is left as a pass. */
static size_t climb(series *s, double estimate, trial *first_try, trial *out)
{
    double spent = 0;
    for (size_t i = 0; i < s->count; spent += s->work[i++]) {
        bool is_last = i + 1 == s->count;
        double forecast = fmax(forecast_of(s, i), is_last ? estimate : 0);
        if (forecast + (is_last ? 0 : spent) > s->allowed)
            return i;
        if (!is_last || !reuse_overrun(first_try, forecast, out))
            run_size(s, i, limit_for(forecast), out);
        if (out->is_too_large || (out->overran && i == 0)) {
            s->is_beyond_spec = out->is_too_large;
            trial_free(out);
            return i;
        }
        if (out->overran)
            explain_hang(&s->sizes[i], forecast, out);
        if (out->decision.verdict != VERDICT_PASS) {
            look_for_cause(s, i, out);
            return i;
        }
        if (!is_last)
            trial_free(out);
    }
    return s->count;
}

static bool run_or_climb(series *s, large_case_plan plan, trial *out)
{
    size_t last = s->count - 1;
    bool looks_affordable = plan.estimate <= s->allowed;
    trial first_try = {0};
    if (looks_affordable || !plan.is_certain) {
        run_size(s, last, limit_for(looks_affordable ? plan.estimate : 0), &first_try);
        if (!first_try.overran && !first_try.is_too_large) {
            *out = first_try;
            look_for_cause(s, last, out);
            return true;
        }
    }
    if (!first_try.is_too_large)
        job_announce(s->job, JUDGE_TAKING_LONG,
                     "a large size takes long, so smaller ones are being tried");
    size_t passed =
        climb(s, plan.is_certain || looks_affordable ? plan.estimate : 0, &first_try, out);
    trial_free(&first_try);
    if (passed == s->count || out->decision.verdict != VERDICT_PASS)
        return true;
    note_smaller_size(s->job, &s->sizes[last],
                      passed > 1 ? &s->sizes[passed - 1] : largest_visible_case(s->job),
                      s->is_beyond_spec);
    return false;
}

/* The simulator is deterministic, so an answer that has passed need not run again. */
static void write_key(const job *j, const exercise_case *params, uint64_t seed, kb_text *key)
{
    char *size = exercise_case_describe(params);
    job_cache_key(j, &j->learner, "passed whole", key);
    kb_text_printf(key, "%s\n%s\n%llu %d", params->name, size, (unsigned long long)seed,
                   j->request->skip_launches);
    free(size);
}

bool run_large_case(job *j, session *s, const exercise_case *params, large_case_plan plan,
                    trial *out)
{
    series all = {.job = j, .session = s, .options = job_trial_options(j)};
    all.allowed = params->is_large ? LARGE_CASE_WORK : FULL_SIZE_WORK;
    all.options.coverage = COVER_LARGE;
    all.options.seed = plan.seed;
    *out = (trial){0};
    if (!s->is_sim) {
        trial_run(s, params, &all.options, out);
        if (out->is_too_large)
            note_smaller_size(j, params, largest_visible_case(j), true);
        return !out->is_too_large;
    }
    kb_text key = {0}, cached = {0};
    write_key(j, params, plan.seed, &key);
    bool is_whole = !j->result->partial && kb_cache_get(&key, &cached);
    if (!is_whole) {
        list_sizes(&all, params);
        is_whole = run_or_climb(&all, plan, out);
        if (is_whole && out->decision.verdict == VERDICT_PASS)
            kb_cache_put(&key, "pass", strlen("pass"));
    }
    kb_text_free(&cached);
    kb_text_free(&key);
    return is_whole;
}
