/* Times two runners in turn, and checks what they computed. */
#include "bench/patterns/contest.h"

#include <string.h>

#include "base/base.h"
#include "bench/timing.h"

enum { MOST_ROUNDS = 41, LEAST_ROUNDS = 5 };
static const double ENOUGH_SECONDS = 1.5;

static timing summarise(double *seconds, size_t count)
{
    double median = bench_median(seconds, count);
    return (timing){median, (seconds[count * 3 / 4] - seconds[count / 4]) / median};
}

static kb_status check(const shared_data *data, runner *side, const problem *p, const char *whose)
{
    if (!side->store)
        return KB_OK;
    memset(data->result, 0xFF, result_count(p) * sizeof(float));
    KB_TRY(side->store(side));
    if (!result_is_right(data, p))
        return kb_fail(KB_INVALID, "%s result is wrong for %s, m = %zu, n = %zu, k = %zu", whose,
                       p->work, p->m, p->n, p->k);
    return KB_OK;
}

kb_status contest(const shared_data *data, runner *ours, runner *peer, outcome *out)
{
    /* Nothing moves bytes faster than a copy, so that is the peer of elementwise work. */
    problem theirs = out->problem;
    bool is_copy = strstr(out->peer, "copy") && !is_work(&theirs, "upload");
    theirs.work = is_copy ? "copy" : theirs.work;
    if (ours->prepare) {
        KB_TRY(ours->prepare(ours, &out->problem));
        KB_TRY(peer->prepare(peer, &theirs));
    }

    double times[2][MOST_ROUNDS], spent = 0;
    size_t rounds = 0;
    for (; rounds < MOST_ROUNDS && (rounds < LEAST_ROUNDS || spent < ENOUGH_SECONDS); rounds++) {
        KB_TRY(ours->run(ours, &times[0][rounds]));
        KB_TRY(peer->run(peer, &times[1][rounds]));
        spent += times[0][rounds] + times[1][rounds];
    }
    out->ours = summarise(times[0], rounds);
    out->theirs = summarise(times[1], rounds);
    out->theirs.median *= is_copy ? 3.0 / 2 : 1; /* it moves two arrays to our three */
    KB_TRY(check(data, ours, &out->problem, "our"));
    return check(data, peer, &theirs, "the peer's");
}
