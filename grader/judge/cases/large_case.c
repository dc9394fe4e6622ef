/* A case that is too large for the simulator's checks, and so runs whole without them.
 *
 * It is simply run, if it looks affordable. If not, or if it takes far longer than it looked, the
 * same case is run at sizes that double. Their counts of instructions tell a slow kernel, which is
 * then checked as far as it fits, from one that hangs. A case that needs too much memory is halved
 * until it fits. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judge/cases/cases.h"

/* Warp instructions of optimised code. Compiled, a billion take a second or two of one core. */
#define FULL_SIZE_WORK 2.5e9
#define LARGE_CASE_WORK 6e8

/* A run is given a few times its forecast, but no less than these, in all and for any one group.
 * If that is not enough it is taken to hang. One that has been made with a limit from an earlier
 * forecast is not made again, unless it fell short of the least margin. */
#define LEAST_LIMIT 2e8
#define LEAST_GROUP_LIMIT 3e7
enum { FORECAST_MARGIN = 3, LEAST_MARGIN = 2 };

/* For the simulator and its compiler. An output of 2^26 words fits, but not a second such array. */
enum { MEMORY_BYTES = 420000000 };

/* A failure is run again under all the checks, if it has no more elements and instructions. */
enum { CHECKABLE_WEIGHT = 1 << 22, CHECKABLE_WORK = 10000000 };

enum { MOST_SIZES = 32 };

/* In warp instructions. */
typedef struct {
    double all, longest_group;
} work;

typedef struct {
    job *job;
    session *session;
    trial_options options;
    double allowed;       /* instructions, for the case itself or for all the smaller sizes */
    const char *obstacle; /* to the case itself: the start of a note */
    size_t count;
    exercise_case sizes[MOST_SIZES]; /* a small case, and then rising, up to the case itself */
    double weights[MOST_SIZES];
    work done[MOST_SIZES];
} series;

#define TOO_SLOW "this answer is too slow to simulate at"
#define TOO_MUCH_MEMORY "this answer needs too much memory to simulate at"
#define BEYOND_THE_SPEC "the expected values are too many to compute for"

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

static work work_of(const trial *t)
{
    const kb_sim_report *report = &t->run.served.report;
    return (work){(double)report->instructions, (double)report->longest_group};
}

static work limit_for(work forecast, double margin)
{
    return (work){fmax(margin * forecast.all, LEAST_LIMIT),
                  fmax(margin * forecast.longest_group, LEAST_GROUP_LIMIT)};
}

static void run_size(series *s, size_t i, work limit, trial *out)
{
    trial_options options = s->options;
    options.run.sim.instruction_limit = (uint64_t)limit.all;
    options.run.sim.group_limit = (uint64_t)limit.longest_group;
    options.run.memory = MEMORY_BYTES;
    trial_run(s->session, &s->sizes[i], &options, out);
    confirm_failure(s->session, &s->sizes[i], &options, out);
    s->done[i] = work_of(out);
    if (out->is_too_large)
        s->obstacle = out->run.outgrew_memory ? TOO_MUCH_MEMORY : BEYOND_THE_SPEC;
}

/* As if the work grew with the square of the elements. */
static double generous_growth(const series *s, size_t from, size_t to)
{
    return pow(fmax(s->weights[to] / s->weights[from], 2), 2);
}

/* Along the power law through the two sizes before it, but no lower than in proportion. The small
 * case may have another shape, so it is no point on that curve. */
static work forecast_of(const series *s, size_t i)
{
    if (i == 0)
        return (work){0, LEAST_LIMIT};
    const work *last = &s->done[i - 1];
    double generous = generous_growth(s, i - 1, i), growth = generous;
    if (i >= 3) {
        double power =
            log(last->all / s->done[i - 2].all) / log(s->weights[i - 1] / s->weights[i - 2]);
        growth = pow(s->weights[i] / s->weights[i - 1], fmin(fmax(power, 1), 3));
    }
    return (work){last->all * growth, last->longest_group * fmax(growth, generous)};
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
        run_size(s, i, (work){CHECKABLE_WORK}, &smaller);
        bool fails = is_failure(&smaller), passes = smaller.decision.verdict == VERDICT_PASS;
        trial_free(&smaller);
        if (fails && try_with_checks(s, i, COVER_WHOLE, t))
            return;
        if (!passes)
            break;
    }
    try_with_checks(s, failed, COVER_SAMPLE, t);
}

static void explain_hang(const series *s, size_t i, work forecast, trial *t)
{
    bool is_one_group = t->run.served.report.passed_group_limit;
    if (!s->sizes[i].hidden)
        advise(
            &t->decision,
            "The smaller sizes end, and by them %s%s should need no more than about %.3g million "
            "warp instructions here. Look for a loop whose counter overflows or stops growing "
            "when it is large.",
            is_one_group ? "one " : "the launch",
            is_one_group ? kb_words(s->session->submission->language)->group : "",
            (is_one_group ? forecast.longest_group : forecast.all) / 1e6);
}

static void note_smaller_size(job *j, const exercise_case *params, const exercise_case *size,
                              const char *obstacle)
{
    char *text = exercise_case_describe(size);
    bool is_full = strcmp(params->group, j->exercise->full.group) == 0;
    job_note(j, "%s %s, so it was checked whole at %s instead", obstacle,
             is_full ? "the full size" : "one large size", text);
    if (is_full || !j->result->checked_size) {
        free(j->result->checked_size);
        j->result->checked_size = text;
    } else {
        free(text);
    }
}

/* Whether the first try at the last size has already gone too far for that forecast. */
static bool take_as_hang(const series *s, trial *first_try, work forecast, trial *out)
{
    work reached = work_of(first_try), limit = limit_for(forecast, LEAST_MARGIN);
    if (!first_try->overran || (first_try->run.served.report.passed_group_limit
                                    ? reached.longest_group < limit.longest_group
                                    : reached.all < limit.all))
        return false;
    *out = *first_try;
    *first_try = (trial){0};
    explain_hang(s, s->count - 1, forecast, out);
    return true;
}

/* Returns how many sizes passed. Unless one failed, `out` is left as a pass. */
static size_t climb(series *s, double estimate, trial *first_try, trial *out)
{
    size_t last = s->count - 1;
    double spent = 0;
    for (size_t i = 0; i <= last; i++) {
        work forecast = forecast_of(s, i), at_last = {INFINITY, INFINITY};
        if (i == last) {
            forecast.all = fmax(forecast.all, estimate);
            at_last = forecast;
        } else if (i >= 2) {
            at_last.longest_group = s->done[i - 1].longest_group * generous_growth(s, i - 1, last);
        }
        if (take_as_hang(s, first_try, at_last, out))
            return i;
        if (forecast.all + (i == last ? 0 : spent) > s->allowed) {
            s->obstacle = TOO_SLOW;
            return i;
        }
        run_size(s, i, limit_for(forecast, FORECAST_MARGIN), out);
        if (out->is_too_large || (out->overran && i == 0)) {
            trial_free(out);
            return i;
        }
        if (out->overran)
            explain_hang(s, i, forecast, out);
        if (out->decision.verdict != VERDICT_PASS) {
            look_for_cause(s, i, out);
            return i;
        }
        if (i < last)
            trial_free(out);
        spent += s->done[i].all;
    }
    return s->count;
}

/* Likewise. Sizes that prove too large are dropped from the series. */
static size_t try_then_climb(series *s, double estimate, bool is_certain, trial *out)
{
    size_t last = s->count - 1;
    bool looks_affordable = estimate <= s->allowed;
    trial first_try = {0};
    if (!looks_affordable && !is_certain)
        estimate = 0;
    if (looks_affordable || !is_certain) {
        run_size(s, last, limit_for((work){estimate}, FORECAST_MARGIN), &first_try);
        if (first_try.is_too_large) {
            trial_free(&first_try);
            estimate *= s->weights[last - 1] / s->weights[last];
            return --s->count > 1 ? try_then_climb(s, estimate, false, out) : 0;
        }
        if (!first_try.overran) {
            *out = first_try;
            look_for_cause(s, last, out);
            return last + (out->decision.verdict == VERDICT_PASS);
        }
    }
    job_announce(s->job, JUDGE_TAKING_LONG,
                 "a large size takes long, so smaller ones are being tried");
    size_t passed = climb(s, estimate, &first_try, out);
    trial_free(&first_try);
    return passed;
}

/* Scattered accesses cost the host far more than an instruction, and so use up the allowance. */
static bool run_series(series *s, const exercise_case *params, large_case_plan plan, trial *out)
{
    double estimate = 0, scattering = 0;
    for (size_t i = 0; i < plan.launch_count; i++) {
        const kb_cost_counts *counts = &plan.launches[i].counts;
        estimate += counts->instructions + counts->global_atomics + counts->local_atomics;
        scattering += counts->load_sectors / 4 + counts->store_sectors;
    }
    s->allowed = params->is_large ? LARGE_CASE_WORK : FULL_SIZE_WORK;
    s->allowed /= estimate > 0 ? 1 + scattering / estimate : 1;
    list_sizes(s, params);
    size_t all = s->count, passed = try_then_climb(s, estimate, plan.is_certain, out);
    if (passed == all || out->decision.verdict != VERDICT_PASS)
        return true;
    note_smaller_size(s->job, params,
                      passed > 1 ? &s->sizes[passed - 1] : largest_visible_case(s->job),
                      s->obstacle);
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
    series all = {.job = j, .session = s, .options = job_trial_options(j), .obstacle = TOO_SLOW};
    all.options.coverage = COVER_LARGE;
    all.options.seed = plan.seed;
    *out = (trial){0};
    if (!s->is_sim) {
        trial_run(s, params, &all.options, out);
        if (out->is_too_large)
            note_smaller_size(j, params, largest_visible_case(j), BEYOND_THE_SPEC);
        return !out->is_too_large;
    }
    kb_text key = {0}, cached = {0};
    write_key(j, params, plan.seed, &key);
    bool is_whole = !j->result->partial && kb_cache_get(&key, &cached);
    if (!is_whole) {
        is_whole = run_series(&all, params, plan, out);
        if (is_whole && out->decision.verdict == VERDICT_PASS)
            kb_cache_put(&key, "pass", strlen("pass"));
    }
    kb_text_free(&cached);
    kb_text_free(&key);
    return is_whole;
}
