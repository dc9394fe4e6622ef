#include "judge/spec.h"

enum { WRITTEN_AT_ONCE = 4 }; /* the given kernel is right only if this divides its tile */

static const size_t COUNTS[] = {16, 32, 8, 64, 1, 128};
enum { CANDIDATES = sizeof COUNTS / sizeof *COUNTS };

static size_t n;

static spec_value entry(size_t i)
{
    return spec_exactly(3.0 * (double)i + 1);
}

void spec_setup(spec_case *c)
{
    n = spec_size(c, "n");
    spec_output(c, "table", KB_I32, n, .expect = entry);
    spec_bytes(c, "best", &(int){0}, sizeof(int));
}

static bool is_right(size_t count)
{
    return kb_groups_for(n, count) % WRITTEN_AT_ONCE == 0;
}

static bool tried_in_order(const spec_run *run)
{
    size_t tried = 0;
    for (size_t i = 0; i < run->launches; i++) {
        const kb_call *launch = spec_call(run, KB_CALL_LAUNCH, i);
        tried += tried < CANDIDATES && !launch->from_source && launch->groups[0] == COUNTS[tried];
    }
    return tried == CANDIDATES;
}

typedef struct {
    double least, most; /* of the times that the host was told; least > most if there are none */
} range;

static range times_of(const spec_run *run, size_t count)
{
    range times = {INFINITY, 0};
    for (size_t i = 0; i < run->launches; i++) {
        const kb_call *launch = spec_call(run, KB_CALL_LAUNCH, i), *time;
        for (size_t t = 0;
             launch->groups[0] == count && (time = spec_call(run, KB_CALL_EVENT_TIME, t)); t++)
            if (time->object == launch->event)
                times = (range){fmin(times.least, time->microseconds),
                                fmax(times.most, time->microseconds)};
    }
    return times;
}

void spec_review(spec_case *c, const spec_run *run)
{
    int best = *(const int *)spec_result(c, "best");
    spec_require(c, tried_in_order(run),
                 "launch the given kernel with 16, 32, 8, 64, 1 and 128 {group}s, in that order");
    range winner = times_of(run, (size_t)best);
    spec_require(c, winner.least <= winner.most,
                 "*best is %d, which is not a loop count that was timed with an event", best);
    spec_require(c, best <= 0 || is_right((size_t)best),
                 "*best is %d, but with that count the kernel leaves part of the table unwritten; "
                 "spoil the table before each candidate, and check all of it afterwards",
                 best);
    /* A real device's times vary, so any fair summary of them is accepted. */
    for (size_t i = 0; i < CANDIDATES; i++) {
        range other = times_of(run, COUNTS[i]);
        if (!is_right(COUNTS[i]))
            continue;
        spec_require(c, other.least <= other.most, "%zu loops were never timed", COUNTS[i]);
        spec_require(c, winner.least <= other.most,
                     "*best is %d, which took %.2f us; %zu loops are right too, and took %.2f us",
                     best, winner.least, COUNTS[i], other.most);
    }
}
