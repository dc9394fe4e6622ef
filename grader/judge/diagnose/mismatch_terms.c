/* Follows how the spec works out an element, and finds which of a sum's terms a wrong value lacks
 * or repeats. */
#include <stdlib.h>

#include "base/base.h"
#include "judge/diagnose/checks.h"
#include "judge/diagnose/mismatch.h"

enum { MOST_TERMS = 1 << 20, MOST_SUMS = 24, MOST_GUESSES = 16, FEWEST_TERMS = 3 };

/* An explanation is given only if arbitrary values would fit one less often than this. */
#define SMALL_CHANCE 0.005

const spec_listener *spec_listening;
static element_trace *tracing;

static void hear_term(double term)
{
    if (tracing->term_count < MOST_TERMS)
        *KB_PUSH(tracing->terms, tracing->term_count) = term;
}

static void hear_read(const spec_array *array, size_t index)
{
    for (size_t i = 0; i < tracing->owner->array_count; i++) {
        if (array != &tracing->owner->arrays[i].array)
            continue;
        if (!tracing->reads[i].happened)
            tracing->reads[i].first = index;
        tracing->reads[i].happened = true;
        tracing->reads[i].last = index;
    }
}

element_trace mismatch_trace(case_array *array, size_t index)
{
    element_trace trace = {.owner = array->owner};
    if (!array->array.desc.expect)
        return trace;
    tracing = &trace;
    spec_listening = &(spec_listener){hear_term, hear_read};
    trace.expected = case_array_expected(array, index);
    spec_listening = NULL;
    tracing = NULL;
    return trace;
}

typedef struct {
    size_t count;
    double *before; /* the sum of the terms before each, and last the sum of all */
    double got, tolerance;
    double typical; /* a term's size */
} wrong_sum;

/* False unless the element is just the sum of the terms that were heard. */
static bool follow_sum(const mismatch *m, size_t index, wrong_sum *sum)
{
    kb_element type = m->array->array.desc.type;
    element_trace trace = mismatch_trace(m->array, index);
    *sum = (wrong_sum){.count = trace.term_count,
                       .before = kb_alloc(trace.term_count + 1, sizeof(double)),
                       .got = kb_element_load(type, m->array->got, index),
                       .tolerance = value_tolerance(type, &trace.expected),
                       .typical = trace.expected.magnitude / fmax(1, (double)trace.term_count)};
    for (size_t i = 0; i < sum->count; i++)
        sum->before[i + 1] = sum->before[i] + trace.terms[i];
    free(trace.terms);
    return sum->count > 0 && sum->count == trace.expected.terms &&
           sum->before[sum->count] == trace.expected.value;
}

/* The chance that an arbitrary value lies as near to one of some marks that are `step` apart.
 * A sum with no tolerance is of whole numbers. */
static double chance_of_fit(double tolerance, double step)
{
    return fmin(1, (tolerance > 0 ? 2 * tolerance : 1) / fabs(step));
}

/* Each is the chance of so good a fit, or negative if the sum does not fit. */
static double fits_part(const wrong_sum *sum, size_t from, size_t to)
{
    bool fits = from < to && to <= sum->count &&
                fabs(sum->before[to] - sum->before[from] - sum->got) <= sum->tolerance;
    return fits ? chance_of_fit(sum->tolerance, sum->typical) : -1;
}

static double lacks_last(const wrong_sum *sum, size_t count)
{
    return count < sum->count ? fits_part(sum, 0, sum->count - count) : -1;
}

static double lacks_first(const wrong_sum *sum, size_t count)
{
    return fits_part(sum, count, sum->count);
}

static double stops_after(const wrong_sum *sum, size_t count)
{
    return fits_part(sum, 0, count);
}

static double repeats_last(const wrong_sum *sum, size_t times)
{
    double all = sum->before[sum->count], last = all - sum->before[sum->count - 1];
    double extra = (double)(times - 1) * last;
    double tolerance = sum->tolerance * (1 + fabs(extra) / (sum->typical * (double)sum->count));
    tolerance *= fmax(1, log2((double)times) / 2); /* more additions round more often */
    return fabs(all + extra - sum->got) <= tolerance ? chance_of_fit(tolerance, last) : -1;
}

typedef double explanation(const wrong_sum *sum, size_t count);

static bool explains_all(explanation *fits, size_t count, const wrong_sum *sums, size_t sum_count)
{
    double chance = 1;
    for (size_t i = 0; i < sum_count; i++) {
        double own = fits(&sums[i], count);
        if (own < 0)
            return false;
        chance *= own;
    }
    return chance < SMALL_CHANCE;
}

/* The count with which it explains every sum, or 0. */
static size_t count_that_fits(explanation *fits, const wrong_sum *sums, size_t sum_count)
{
    size_t guesses = 0;
    for (size_t count = 1; count < sums->count && guesses < MOST_GUESSES; count++) {
        guesses += fits(sums, count) >= 0;
        if (sums->count >= FEWEST_TERMS && explains_all(fits, count, sums, sum_count))
            return count;
    }
    return 0;
}

/* 0 unless every sum has its last term that many times. Twice one of two terms is any slip. */
static size_t times_repeated(const wrong_sum *sums, size_t sum_count)
{
    double all = sums->before[sums->count];
    double times = 1 + round((sums->got - all) / (all - sums->before[sums->count - 1]));
    bool is_plausible = times >= (sums->count < FEWEST_TERMS ? 3 : 2) && times <= 1024;
    return is_plausible && explains_all(repeats_last, (size_t)times, sums, sum_count)
               ? (size_t)times
               : 0;
}

static mismatch_pattern explain(const wrong_sum *sums, size_t sum_count)
{
    mismatch_pattern found = {
        .name = "missing-terms",
        .clarity = CAUSE_PATTERN,
        .advice = "Check where the loop over the terms ends: if it takes them in tiles or rounds, "
                  "round their number up, not down. Then check that no partial sum is overwritten.",
        .values = VALUES_AT_LAST_READ};
    size_t count = count_that_fits(lacks_last, sums, sum_count), all = sums->count;
    if (count == 1) {
        found.seen = kb_say("the last of the sum's %zu terms is missing", all);
    } else if (count > 0) {
        found.seen = kb_say("the last %zu of the sum's %zu terms are missing", count, all);
    } else if ((count = count_that_fits(stops_after, sums, sum_count)) > 0) {
        found.seen = kb_say("the sums stop after their first %zu terms", count);
    } else if ((count = count_that_fits(lacks_first, sums, sum_count)) > 0) {
        found.seen = count == 1
                         ? kb_say("the first of the sum's %zu terms is missing", all)
                         : kb_say("the first %zu of the sum's %zu terms are missing", count, all);
        found.advice = "Check where the loop over the terms starts, and that a later round adds "
                       "to the sum and does not replace it.";
        found.values = VALUES_AT_FIRST_READ;
    } else if ((count = times_repeated(sums, sum_count)) > 0) {
        found.name = "repeated-term";
        found.seen =
            kb_say("the sum's %s term was added %zu times", all > 1 ? "last" : "only", count);
        found.advice = "A thread or a step that has no element of its own must add 0, and not a "
                       "copy of another's.";
    } else {
        return (mismatch_pattern){0};
    }
    return found;
}

mismatch_pattern mismatch_find_terms(const mismatch *m)
{
    wrong_sum sums[MOST_SUMS];
    size_t count = 0, seen = 0, every = kb_groups_for(KB_MAX(m->wrong, 1), MOST_SUMS);
    bool are_sums = m->unwritten == 0;
    for (size_t i = 0; are_sums && i < m->rows * m->cols; i++)
        if (m->states[i] == KB_CELL_WRONG && seen++ % every == 0)
            are_sums = follow_sum(m, i, &sums[count++]);
    mismatch_pattern found = are_sums && count > 0 ? explain(sums, count) : (mismatch_pattern){0};
    for (size_t i = 0; i < count; i++)
        free(sums[i].before);
    return found;
}
