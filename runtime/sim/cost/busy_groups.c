/* Some kernels leave all their work to a few groups, which an even sample would miss. This counts
 * them, by running single groups and seeing which run far longer than usual. */
#include "sim/cost/sample.h"

enum {
    FAR_MORE = 4,
    LONGEST_TRY = 1 << 15, /* instructions */
    WIDEST_ROW = 1024,     /* that is searched group by group */
    FEW = 8, /* if one group in this many is busy, the even sample finds them unaided */
};

typedef struct {
    const sim_trial *trial;
    uint64_t total, limit;
} search;

static bool is_busy(const search *s, uint64_t group)
{
    return s->trial->run(s->trial->context, &group, 1, s->limit, &(sim_observer){0}) ==
           SIM_TRIAL_TOO_LONG;
}

static uint64_t from_end(const search *s, bool is_last, uint64_t distance)
{
    return is_last ? s->total - 1 - distance : distance;
}

/* Counts the consecutive busy groups at one end of the grid, by bisection. */
static uint64_t count_at_end(const search *s, bool is_last)
{
    uint64_t busy = 0, idle = 1;
    if (!is_busy(s, from_end(s, is_last, 0)))
        return 1;
    for (; idle < s->total && is_busy(s, from_end(s, is_last, idle)); idle *= 2)
        busy = idle;
    if (idle >= s->total)
        return 1;
    while (idle - busy > 1) {
        uint64_t between = busy + (idle - busy) / 2;
        *(is_busy(s, from_end(s, is_last, between)) ? &busy : &idle) = between;
    }
    return idle * FEW < s->total ? idle : 1;
}

/* Busy groups may fill the first columns, or a diagonal. Counts those in the middle row, and
 * assumes as many in every row after the first. */
static uint64_t count_scattered(const search *s, uint64_t columns)
{
    uint64_t rows = s->total / columns, found = 0;
    if (rows < FEW || columns > WIDEST_ROW || !is_busy(s, 0))
        return 0;
    for (uint64_t x = 0; x < columns && found * FEW < columns; x++)
        found += is_busy(s, rows / 2 * columns + x);
    return found * FEW < columns ? found * (rows - 1) : 0;
}

cost_busy_groups cost_find_busy_groups(const size_t grid[3], const sim_trial *trial,
                                       uint64_t usual_work)
{
    search s = {trial, (uint64_t)grid[0] * grid[1] * grid[2], FAR_MORE * usual_work};
    if (s.limit > LONGEST_TRY)
        return (cost_busy_groups){.leading = 1, .trailing = 1};
    return (cost_busy_groups){.leading = count_at_end(&s, false),
                              .trailing = count_at_end(&s, true),
                              .scattered = count_scattered(&s, grid[0])};
}
