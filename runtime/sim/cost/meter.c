/* A launch is costed in two runs. The first, the probe, takes one group with its neighbours, and
 * learns how long a group is and how much of its data they share. The second takes a sample of
 * groups, spread evenly and as large as the budget allows, and counts. */
#include "sim/cost/meter.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/base.h"
#include "sim/cost/model.h"
#include "sim/cost/tally.h"

enum {
    EFFORT_BUDGET = 1 << 20,      /* what the sample should take, in simulated instructions */
    INSTRUCTION_LIMIT = 12 << 20, /* a sampled run that passes this is given up */
    BALANCED_SPREAD = 8,          /* the smallest sample with a group in every eighth of the grid */
    FIRST_TRY = 1 << 15,          /* instructions that show how fast a long group takes up memory */
    PAGE_LIMIT = 1 << 15,         /* that a sampled run may touch */
    PAGE_EFFORT = 200,
    PROBE_LINES = 1 << 13,
    FAR_NEIGHBOUR = 256,
    MAX_REGISTERS = 255,
};

#define WHOLE_INSTRUCTION_LIMIT ((uint64_t)1 << 32)

typedef struct {
    uint64_t effort, lines; /* for one group, on average */
    uint64_t work;          /* the instructions of the last */
} group_size;

static group_size mean_size(const cost_tally *tally, size_t groups)
{
    return (group_size){(tally->effort + PAGE_EFFORT * tally->pages_touched) / groups + 1,
                        tally->lines_touched / groups + 1, tally->group_work};
}

/* Prices the code, and gives a thread's registers: never so many that a group would not fit. */
static unsigned price_kernel(cost_launch *launch, unsigned threads)
{
    const sim_code *code = &launch->kernel->costed;
    cost_flow *flow = cost_trace_flow(code);
    launch->prices = cost_price_code(code, flow, launch->gpu);
    unsigned wanted = cost_count_registers(code, flow, launch->prices);
    free(flow);
    unsigned groups = KB_MAX(launch->kernel->info.min_groups, 1);
    double most = fmin(launch->gpu->registers_per_unit / threads / groups, MAX_REGISTERS);
    return (unsigned)fmin(wanted, most);
}

static void describe_launch(cost_launch *launch)
{
    const kb_launch_plan *plan = launch->plan;
    const sim_code *code = &launch->kernel->costed;
    size_t threads = plan->threads[0] * plan->threads[1] * plan->threads[2];
    size_t local = plan->dynamic_shared;
    for (size_t i = 0; i < code->params_count; i++)
        if (plan->args[i].kind == KB_ARG_LOCAL)
            local += plan->args[i].size;
    for (size_t i = 0; i < code->variables_count; i++) {
        const sim_variable *variable = &code->variables[i];
        if (variable->space == SIM_LOCAL && !variable->is_dynamic)
            local += variable->size;
        if (variable->space == SIM_PRIVATE)
            launch->private_bytes += (double)variable->size;
    }
    launch->warps = (unsigned)kb_groups_for(threads, SIM_LANES);
    launch->groups = (double)plan->groups[0] * (double)plan->groups[1] * (double)plan->groups[2];
    launch->occupancy = (kb_occupancy){.group_threads = (unsigned)threads,
                                       .registers = price_kernel(launch, (unsigned)threads),
                                       .local_memory = (unsigned)local};
    kb_cost_occupancy(launch->gpu, &launch->occupancy);
    launch->resident = fmin(launch->groups, launch->gpu->units * launch->occupancy.groups_per_unit);
}

uint64_t cost_resident_limit(const sim_kernel *kernel, const kb_launch_plan *plan)
{
    cost_launch launch = {.kernel = kernel, .plan = plan, .gpu = kb_sim_gpu()};
    if ((double)plan->groups[0] * (double)plan->groups[1] * (double)plan->groups[2] <=
        launch.gpu->units)
        return 0;
    describe_launch(&launch);
    free(launch.prices);
    return (uint64_t)launch.resident;
}

unsigned cost_kernel_registers(const sim_kernel *kernel, unsigned threads)
{
    cost_launch launch = {.kernel = kernel, .gpu = kb_sim_gpu()};
    unsigned registers = price_kernel(&launch, threads);
    free(launch.prices);
    return registers;
}

/* Groups may want more of an array than it holds. The excess is served by L2 if the array fits. */
static double fetched(const kb_gpu *gpu, double wanted, double unit, double array_size)
{
    double held = ceil(array_size / unit);
    if (wanted <= held)
        return wanted;
    return held + (wanted - held) * fmax(0, 1 - gpu->l2_bytes / array_size);
}

/* What a group shares with the one before it along x is fetched once for the whole row. What it
 * shares along y is fetched once for the column if a row's data fits in L2, and else once for the
 * rows that run together. */
static void learn_sharing(cost_launch *launch)
{
    double columns = (double)launch->plan->groups[0], rows = launch->groups / columns;
    double row_bytes = 0;
    for (size_t i = 0; i < launch->array_count; i++)
        for (int need = COST_READ_SECTORS; need <= COST_WRITTEN_SECTORS; need++) {
            const double *shared = launch->arrays[i].shared[need];
            row_bytes +=
                KB_COST_SECTOR * (columns * (shared[0] + shared[2]) + shared[1] + shared[3]);
        }
    double kept = fmin(1, launch->gpu->l2_bytes / fmax(row_bytes, 1));
    double along_y = kept / rows + (1 - kept) * fmin(1, columns / launch->resident);

    for (cost_array *array = launch->arrays; array < launch->arrays + launch->array_count;
         array++) {
        for (int need = 0; need < COST_NEEDS; need++) {
            const double *shared = array->shared[need];
            double own =
                shared[0] + shared[1] / columns + (shared[2] + shared[3] / columns) * along_y;
            array->own[need] = array->needs[need] > 0 ? own / array->needs[need] : 1;
        }
        double wanted = array->needs[COST_READ_SECTORS] * launch->groups;
        array->stays_in_l1 = array->needs[COST_WRITTEN_SECTORS] == 0 &&
                             array->size <= cost_l1_capacity(launch->gpu, &launch->occupancy) / 2 &&
                             wanted * KB_COST_SECTOR >= 4 * array->size * launch->gpu->units;
        if (wanted > 0)
            array->miss_share = fetched(launch->gpu, wanted * array->own[COST_READ_SECTORS],
                                        KB_COST_SECTOR, array->size) /
                                wanted;
    }
}

/* Warps that leave early make room for further groups. */
static void learn_residency(cost_launch *launch, const cost_tally *tally)
{
    const kb_occupancy *occupancy = &launch->occupancy;
    double busy_warps = tally->totals.warp_cycles / tally->totals.group_cycles;
    double groups =
        fmin(occupancy->groups_per_unit * launch->warps / busy_warps, occupancy->most_groups);
    launch->resident = fmin(launch->groups, groups * launch->gpu->units);
    launch->group_lines = tally->group_lines;
}

/* Runs `group` after the one before it along y, and those 1, 2, 4... up to `reach` before along x.
 * If that passes `limit`, it sets the highest limit that memory allows. */
static sim_trial_outcome probe_once(cost_launch *launch, const sim_trial *trial, uint64_t group,
                                    uint64_t reach, uint64_t *limit, group_size *size)
{
    uint64_t columns = launch->plan->groups[0], order[CHAR_BIT * sizeof reach + 2];
    size_t count = 0;
    if (group >= columns)
        order[count++] = group - columns;
    for (uint64_t distance = reach; distance > 0; distance /= 2)
        if (distance <= group % columns)
            order[count++] = group - distance;
    order[count++] = group;

    cost_tally tally;
    cost_tally_init(&tally, launch, PROBE_LINES);
    tally.is_probe = true;
    tally.probed = group;
    sim_observer observer = cost_tally_observer(&tally);
    sim_trial_outcome outcome = trial->run(trial->context, order, count, *limit, &observer);
    if (outcome == SIM_TRIAL_TOO_LONG)
        *limit = KB_MIN(*limit * PAGE_LIMIT / (tally.pages_touched + 1), INSTRUCTION_LIMIT / 2);
    if (outcome == SIM_TRIAL_DONE) {
        learn_residency(launch, &tally);
        learn_sharing(launch);
    }
    *size = mean_size(&tally, count);
    cost_tally_free(&tally);
    return outcome;
}

/* Whether the groups together seem to want more of a large array than it holds. */
static bool sharing_is_unexplained(const cost_launch *launch)
{
    for (const cost_array *array = launch->arrays; array < launch->arrays + launch->array_count;
         array++)
        for (int need = COST_READ_SECTORS; need <= COST_WRITTEN_SECTORS; need++)
            if (array->size > launch->gpu->l2_bytes &&
                KB_COST_SECTOR * array->needs[need] * array->own[need] * launch->groups >
                    1.5 * array->size)
                return true;
    return false;
}

static bool buffers_fit(const cost_launch *launch)
{
    size_t bytes = 0;
    for (size_t i = 0; i < launch->kernel->costed.params_count; i++)
        if (launch->plan->args[i].kind == KB_ARG_BUFFER && launch->plan->args[i].as.buffer)
            bytes += launch->plan->args[i].as.buffer->size;
    bytes += launch->plan->placed_bytes;
    return bytes <= (size_t)PAGE_LIMIT * COST_PAGE;
}

static sim_trial_outcome probe(cost_launch *launch, const sim_trial *trial, uint64_t group,
                               group_size *size)
{
    uint64_t limit = buffers_fit(launch) ? INSTRUCTION_LIMIT / 2 : FIRST_TRY, tried;
    sim_trial_outcome outcome;
    do {
        tried = limit;
        outcome = probe_once(launch, trial, group, 1, &limit, size);
    } while (outcome == SIM_TRIAL_TOO_LONG && limit >= 2 * tried);
    if (outcome != SIM_TRIAL_DONE || size->effort > EFFORT_BUDGET / 4 ||
        !sharing_is_unexplained(launch))
        return outcome;
    limit = INSTRUCTION_LIMIT / 2;
    return probe_once(launch, trial, group, FAR_NEIGHBOUR, &limit, size);
}

/* A group near the middle. It avoids the diagonal and round numbers, which are often untypical. */
static uint64_t middle_group(const size_t grid[3])
{
    uint64_t group = 0;
    for (int axis = 2; axis >= 0; axis--)
        group = group * grid[axis] +
                KB_MIN(grid[axis] / 2 + grid[axis] / 16 + 1 + 2 * (size_t)axis, grid[axis] - 1);
    return group;
}

static void add_dram_traffic(const cost_launch *launch, kb_cost_totals *totals)
{
    const kb_gpu *gpu = launch->gpu;
    for (size_t i = 0; i < launch->array_count; i++) {
        const cost_array *array = &launch->arrays[i];
        double own[COST_NEEDS];
        for (int need = 0; need < COST_NEEDS; need++)
            own[need] = array->needs[need] * array->own[need];
        double read =
            own[COST_READ_SECTORS] + array->unfilled_sectors * array->own[COST_WRITTEN_SECTORS];
        totals->dram_read_bytes += KB_COST_SECTOR * fetched(gpu, read, KB_COST_SECTOR, array->size);
        totals->dram_write_bytes +=
            KB_COST_SECTOR * fetched(gpu, own[COST_WRITTEN_SECTORS], KB_COST_SECTOR, array->size);
        totals->dram_bursts += fetched(gpu, own[COST_LINES], KB_COST_LINE, array->size);
    }
}

static void conclude(cost_tally *tally, size_t groups_run, kb_launch_cost *out)
{
    const cost_launch *launch = tally->launch;
    cost_tally_finish(tally);
    *out = (kb_launch_cost){.occupancy = launch->occupancy,
                            .totals = tally->totals,
                            .sampled_groups = (unsigned)groups_run};
    snprintf(out->kernel, sizeof out->kernel, "%s", launch->kernel->info.name);
    out->totals.groups = launch->groups;
    out->totals.hot_atomic_passes =
        fmax(out->totals.hot_atomic_passes, tally->queued_passes / launch->resident);
    add_dram_traffic(launch, &out->totals);
    cost_gather_lines(tally, out);
    cost_model_time(launch->gpu, out);
}

static bool measure_whole(cost_launch *launch, const sim_trial *trial, group_size size,
                          kb_launch_cost *out)
{
    size_t count = launch->groups < (double)WHOLE_INSTRUCTION_LIMIT ? (size_t)launch->groups : 0;
    uint64_t *groups = count ? malloc(count * sizeof *groups) : NULL;
    if (!groups)
        return false;
    for (size_t i = 0; i < count; i++)
        groups[i] = i;
    cost_tally tally;
    cost_tally_init(&tally, launch, size.lines * count);
    sim_observer observer = cost_tally_observer(&tally);
    bool done = trial->run(trial->context, groups, count, WHOLE_INSTRUCTION_LIMIT, &observer) ==
                SIM_TRIAL_DONE;
    if (done)
        conclude(&tally, count, out);
    cost_tally_free(&tally);
    free(groups);
    return done;
}

/* Gives 1 if groups are too long for a balanced sample. That is enough if they prove alike. */
static unsigned affordable_spread(group_size size)
{
    unsigned spread = COST_MAX_SPREAD;
    while (spread >= BALANCED_SPREAD && spread * size.effort > EFFORT_BUDGET)
        spread /= 2;
    return spread < BALANCED_SPREAD ? 1 : spread;
}

typedef struct {
    bool is_done;
    group_size size;
    uint64_t busiest;               /* the group that stands for the most traffic */
    uint64_t least_work, most_work; /* instructions of one group */
} survey;

static survey measure_spread(cost_launch *launch, const sim_trial *trial, unsigned spread,
                             group_size expected, kb_launch_cost *out)
{
    cost_sample sample;
    cost_choose_sample(launch->plan->groups, spread, &sample);
    cost_weigh_busy_groups(&sample, launch->busy);
    cost_tally tally;
    cost_tally_init(&tally, launch, KB_MAX(expected.lines * sample.count, PROBE_LINES));
    tally.sample = &sample;
    sim_observer observer = cost_tally_observer(&tally);
    survey found = {.is_done = trial->run(trial->context, sample.groups, sample.count,
                                          INSTRUCTION_LIMIT, &observer) == SIM_TRIAL_DONE};
    if (found.is_done)
        conclude(&tally, sample.count, out);
    found.size = mean_size(&tally, sample.count);
    found.busiest = tally.busiest_group;
    found.least_work = tally.least_work;
    found.most_work = tally.most_work;
    cost_tally_free(&tally);
    return found;
}

static bool measure_sample(cost_launch *launch, const sim_trial *trial, group_size probed,
                           kb_launch_cost *out)
{
    launch->busy = cost_find_busy_groups(launch->plan->groups, trial, probed.work);
    /* If the probed group was idle, the others' length is unknown, so start with few. */
    unsigned spread = launch->group_lines > 0 ? affordable_spread(probed) : BALANCED_SPREAD;
    survey first = measure_spread(launch, trial, spread, probed, out);
    if (!first.is_done)
        return spread > BALANCED_SPREAD &&
               measure_spread(launch, trial, BALANCED_SPREAD, probed, out).is_done;

    bool probe_misled = first.size.lines > 2 * probed.lines || launch->group_lines == 0;
    bool are_alike = first.most_work <= 1.1 * (double)KB_MIN(first.least_work, probed.work) &&
                     probed.work <= 1.1 * (double)first.least_work;
    if (!probe_misled && (spread >= BALANCED_SPREAD || are_alike))
        return true;
    if (probe_misled)
        probe(launch, trial, first.busiest, &probed);
    /* Should this fail, the first estimate stands. */
    measure_spread(launch, trial, KB_MAX(affordable_spread(first.size), BALANCED_SPREAD),
                   first.size, out);
    return true;
}

bool cost_measure_launch(const sim_kernel *kernel, const kb_launch_plan *plan, bool whole,
                         const sim_trial *trial, kb_launch_cost *out)
{
    cost_launch launch = {.kernel = kernel, .plan = plan, .gpu = kb_sim_gpu()};
    describe_launch(&launch);
    group_size size;
    bool probed = probe(&launch, trial, middle_group(plan->groups), &size) == SIM_TRIAL_DONE;
    bool measured = whole ? measure_whole(&launch, trial, size, out)
                          : probed && measure_sample(&launch, trial, size, out);
    free(launch.prices);
    return measured;
}
