#include "sim/cost/sample.h"

#include "base/base.h"

enum { PERIOD = 8, SEED = 0x6b62 };

static unsigned reverse_bits(unsigned value, unsigned limit)
{
    unsigned reversed = 0;
    for (unsigned bit = 1; bit < limit; bit *= 2)
        reversed = reversed * 2 + !!(value & bit);
    return reversed;
}

/* A position in one of `strata` equal parts of an extent. Successive strata take successive
 * remainders, so that work in every second, fourth or eighth group is neither missed nor doubled.
 */
static uint64_t position(uint64_t extent, unsigned stratum, unsigned strata)
{
    uint64_t start = extent * stratum / strata, width = extent * (stratum + 1) / strata - start;
    if (width <= 1)
        return start;
    if (width < PERIOD)
        return start + stratum * width / PERIOD % width;
    uint64_t from = start + kb_mix(SEED, stratum) % (width / PERIOD) * PERIOD;
    uint64_t remainder = (stratum + stratum / PERIOD + 1) % PERIOD;
    return from + (remainder + PERIOD - from % PERIOD) % PERIOD;
}

static void insert(cost_sample *sample, uint64_t group, double weight)
{
    size_t at = 0;
    while (at < sample->count && sample->groups[at] < group)
        at++;
    if (at == sample->count || sample->groups[at] != group) {
        for (size_t i = sample->count++; i > at; i--) {
            sample->groups[i] = sample->groups[i - 1];
            sample->weights[i] = sample->weights[i - 1];
        }
        sample->groups[at] = group;
        sample->weights[at] = 0;
    }
    sample->weights[at] += weight;
}

void cost_choose_sample(const size_t grid[3], unsigned spread, cost_sample *out)
{
    uint64_t total = (uint64_t)grid[0] * grid[1] * grid[2];
    out->count = 0;
    if (total <= spread + 2) {
        for (uint64_t group = 0; group < total; group++)
            insert(out, group, 1);
        return;
    }
    insert(out, 0, 1);
    insert(out, total - 1, 1);
    for (unsigned i = 0; i < spread; i++) {
        uint64_t x = position(grid[0], i, spread);
        uint64_t y = position(grid[1], reverse_bits(i, spread) ^ spread / 2, spread);
        uint64_t z = position(grid[2], (i * 5 + 3) % spread, spread);
        uint64_t group = x + grid[0] * (y + grid[1] * z);
        insert(out, KB_MIN(KB_MAX(group, 1), total - 2), (double)(total - 2) / spread);
    }
}

void cost_weigh_busy_groups(cost_sample *sample, cost_busy_groups busy)
{
    size_t last = sample->count - 1, first = 1, end = last;
    uint64_t total = sample->groups[last] + 1;
    while (first < end && sample->groups[first] < busy.leading)
        first++;
    while (first < end && sample->groups[end - 1] >= total - busy.trailing)
        end--;
    if (first >= end || total == sample->count)
        return;
    double spread = 0;
    for (size_t i = first; i < end; i++)
        spread += sample->weights[i];
    double rest = (double)(total - busy.leading - busy.scattered - busy.trailing);
    sample->weights[0] = (double)(busy.leading + busy.scattered);
    sample->count = 1;
    for (size_t i = first; i < end; i++) {
        sample->groups[sample->count] = sample->groups[i];
        sample->weights[sample->count++] = sample->weights[i] * rest / spread;
    }
    sample->groups[sample->count] = total - 1;
    sample->weights[sample->count++] = (double)busy.trailing;
}
