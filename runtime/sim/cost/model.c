#include "sim/cost/model.h"

#include <math.h>

#include "base/base.h"
#include "sim/ir/bytecode.h"

/* How a unit hands out its resources. */
enum { REGISTER_STEP = 8, LOCAL_STEP = 128, LOCAL_RESERVED = 1024, SCHEDULERS = 4 };

static double round_up(double value, double step)
{
    return ceil(value / step) * step;
}

static double warps_in_group(const kb_occupancy *occupancy)
{
    return ceil((double)occupancy->group_threads / SIM_LANES);
}

void kb_cost_occupancy(const kb_gpu *gpu, kb_occupancy *occupancy)
{
    double warps = warps_in_group(occupancy);
    double warp_registers = round_up(KB_MAX(occupancy->registers, 1), REGISTER_STEP) * SIM_LANES;
    const double fit[] = {
        [KB_LIMIT_WARPS] = gpu->warps_per_unit / warps,
        [KB_LIMIT_GROUPS] = gpu->groups_per_unit,
        [KB_LIMIT_REGISTERS] =
            floor(gpu->registers_per_unit / SCHEDULERS / warp_registers) * SCHEDULERS / warps,
        [KB_LIMIT_LOCAL_MEMORY] = gpu->local_bytes_per_unit /
                                  (round_up(occupancy->local_memory, LOCAL_STEP) + LOCAL_RESERVED),
    };
    occupancy->limit = KB_LIMIT_WARPS;
    for (unsigned limit = 0; limit < KB_COUNT(fit); limit++)
        if (floor(fit[limit]) < floor(fit[occupancy->limit]))
            occupancy->limit = limit;
    occupancy->groups_per_unit = (unsigned)fmin(fmax(1, fit[occupancy->limit]), 1024);
    occupancy->most_groups =
        (unsigned)fmin(fmax(1, fmin(fit[KB_LIMIT_GROUPS], fit[KB_LIMIT_LOCAL_MEMORY])), 1024);
    occupancy->share = fmin(1, occupancy->groups_per_unit * warps / gpu->warps_per_unit);
}

double cost_resident_groups(const kb_gpu *gpu, const kb_occupancy *occupancy, double groups)
{
    double each = ceil(groups / gpu->units);
    return KB_MIN(occupancy->groups_per_unit, each);
}

double cost_l1_capacity(const kb_gpu *gpu, const kb_occupancy *occupancy)
{
    double local = (double)occupancy->groups_per_unit * (occupancy->local_memory + LOCAL_RESERVED);
    return KB_MAX(gpu->l1_bytes - local, gpu->l1_bytes / 16);
}

static double l2_nanoseconds(const kb_gpu *gpu, const kb_cost_counts *counts)
{
    double whole_sectors = counts->l2_write_sectors - counts->l2_partial_sectors;
    double writes = fmax(counts->l2_write_lines * gpu->l2_write_line_ns,
                         whole_sectors * gpu->l2_write_sector_ns +
                             counts->l2_partial_sectors * gpu->l2_partial_sector_ns);
    /* Read requests share the link to L2 with writes and atomics; data has its own link back.
     */
    double out = counts->l2_read_lines * gpu->l2_read_line_ns + writes +
                 counts->l2_atomic_passes * gpu->atomic_pass_ns;
    return fmax(out, counts->l2_read_sectors * gpu->l2_read_sector_ns);
}

double cost_busy_microseconds(const kb_gpu *gpu, const kb_cost_counts *counts, kb_bound bound)
{
    if (bound == KB_BOUND_L2)
        return l2_nanoseconds(gpu, counts) / 1e3;
    double cycles = counts->l1_cycles;
    if (bound == KB_BOUND_ISSUE)
        cycles = fmax(fmax(counts->instructions * gpu->issue_cycles,
                           counts->integer_operations * gpu->integer_cycles),
                      fmax(counts->special_operations * gpu->special_cycles,
                           counts->double_operations * gpu->double_cycles));
    if (bound == KB_BOUND_ISSUE)
        cycles = fmax(cycles, counts->barriers * gpu->barrier_cycles);
    return cycles / gpu->units / gpu->clock_mhz;
}

static double dram_microseconds(const kb_gpu *gpu, const kb_cost_totals *totals)
{
    /* Turning the bus round costs time, so as many bytes as go both ways move at the copy rate. */
    double both = fmin(totals->dram_read_bytes, totals->dram_write_bytes);
    double nanoseconds = 2 * both / gpu->dram_copy_gbs +
                         (totals->dram_read_bytes - both) / gpu->dram_read_gbs +
                         (totals->dram_write_bytes - both) / gpu->dram_write_gbs;
    return fmax(nanoseconds, totals->dram_bursts * gpu->dram_burst_ns) / 1e3;
}

void cost_model_time(const kb_gpu *gpu, kb_launch_cost *cost)
{
    const kb_cost_totals *totals = &cost->totals;
    double *bounds = cost->bound_microseconds;
    double groups = fmax(totals->groups, 1);
    /* The unit with the most groups finishes last. */
    double imbalance = ceil(groups / gpu->units) * gpu->units / groups;
    double warps = warps_in_group(&cost->occupancy);
    double latency = fmax(totals->warp_cycles / (warps * cost->occupancy.groups_per_unit),
                          totals->group_cycles / cost->occupancy.most_groups);
    latency = fmax(latency / gpu->units, totals->longest_group_cycles);
    /* Groups start in order, so idle ones at the end overlap only with the last busy ones. */
    double group_us = fmax(gpu->group_ns, warps * gpu->warp_ns) / 1e3;
    double idle = fmin(totals->idle_groups, groups - 1);
    double tail = fmax(0, idle * group_us - totals->longest_group_cycles / gpu->clock_mhz);

    bounds[KB_BOUND_LAUNCH] = (groups - idle) * group_us;
    bounds[KB_BOUND_ISSUE] = imbalance * cost_busy_microseconds(gpu, &cost->counts, KB_BOUND_ISSUE);
    bounds[KB_BOUND_L1] = imbalance * cost_busy_microseconds(gpu, &cost->counts, KB_BOUND_L1);
    bounds[KB_BOUND_L2] = cost_busy_microseconds(gpu, &cost->counts, KB_BOUND_L2);
    bounds[KB_BOUND_DRAM] = dram_microseconds(gpu, totals);
    bounds[KB_BOUND_ATOMICS] = totals->hot_atomic_passes * gpu->hot_atomic_pass_ns / 1e3;
    bounds[KB_BOUND_LATENCY] = latency / gpu->clock_mhz;

    /* Resources overlap, but not perfectly: two that are nearly as busy queue behind each other. */
    cost->bottleneck = KB_BOUND_LAUNCH;
    for (unsigned bound = 0; bound < KB_BOUNDS; bound++)
        if (bounds[bound] > bounds[cost->bottleneck])
            cost->bottleneck = bound;
    double largest = bounds[cost->bottleneck], sum = 0;
    for (unsigned bound = 0; bound < KB_BOUNDS; bound++)
        sum += pow(bounds[bound] / largest, gpu->overlap);
    cost->microseconds = gpu->launch_us + tail + largest * pow(sum, 1 / gpu->overlap);

    bounds[KB_BOUND_LAUNCH] += gpu->launch_us + tail;
    if (bounds[KB_BOUND_LAUNCH] > largest)
        cost->bottleneck = KB_BOUND_LAUNCH;
}

void cost_add_counts(kb_cost_counts *sum, const kb_cost_counts *more)
{
#define ADD(name) sum->name += more->name;
    KB_COST_COUNTS(ADD)
#undef ADD
}

/* Never shrinks, and never grows faster than a cube: small runs are noisy. */
static double extrapolate(double smaller, double larger, double step, double reach)
{
    double power = smaller > 0 && larger > 0 && step > 1 ? log(larger / smaller) / log(step) : 1;
    return larger * pow(reach, fmin(fmax(power, 0), 3));
}

static void extrapolate_counts(const kb_cost_counts *smaller, kb_cost_counts *counts, double step,
                               double reach)
{
#define CARRY(name) counts->name = extrapolate(smaller->name, counts->name, step, reach);
    KB_COST_COUNTS(CARRY)
#undef CARRY
}

void kb_cost_extrapolate(kb_cost_point smaller, kb_cost_point larger, double size,
                         kb_launch_cost *out)
{
    double step = larger.size / smaller.size, reach = size / larger.size;
    const kb_launch_cost *first = smaller.cost;
    kb_launch_cost cost = *larger.cost;
    extrapolate_counts(&first->counts, &cost.counts, step, reach);
#define CARRY(name)                                                                                \
    cost.totals.name = extrapolate(first->totals.name, cost.totals.name, step, reach);
    KB_COST_TOTALS(CARRY)
#undef CARRY
    cost.totals.groups = round(cost.totals.groups);
    for (kb_line_cost *line = cost.lines; line < cost.lines + cost.line_count; line++) {
        kb_cost_counts before = {0};
        for (unsigned i = 0; i < first->line_count; i++)
            if (first->lines[i].file == line->file && first->lines[i].line == line->line)
                before = first->lines[i].counts;
        extrapolate_counts(&before, &line->counts, step, reach);
    }
    cost.extrapolated = true;
    cost_model_time(kb_sim_gpu(), &cost);
    *out = cost;
}

double kb_cost_transfer(kb_cost_direction direction, size_t size, bool pinned)
{
    const kb_gpu *gpu = kb_sim_gpu();
    double kilobytes = (double)size / 1e3;
    switch (direction) {
    case KB_COST_TO_DEVICE:
        return gpu->transfer_us + kilobytes / (pinned ? gpu->pinned_upload_gbs : gpu->upload_gbs);
    case KB_COST_TO_HOST:
        return gpu->transfer_us +
               kilobytes / (pinned ? gpu->pinned_download_gbs : gpu->download_gbs);
    case KB_COST_ON_DEVICE:
        return gpu->device_copy_us + 2 * kilobytes / gpu->dram_copy_gbs;
    default:
        return gpu->device_copy_us + kilobytes / gpu->dram_write_gbs;
    }
}
