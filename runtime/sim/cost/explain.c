/* The bottleneck in one sentence: what it is, where, and what to try next. */
#include <math.h>
#include <stddef.h>

#include "diagnostic/diagnostic.h"
#include "sim/cost/model.h"
#include "sim/ir/bytecode.h"

const char *kb_bound_name(kb_bound bound)
{
    static const char *const names[KB_BOUNDS] = {"launch", "issue",   "l1",     "l2",
                                                 "dram",   "atomics", "latency"};
    return bound < KB_BOUNDS ? names[bound] : "unknown";
}

typedef double (*measure)(const kb_cost_counts *counts);

#define MEASURE(name, value)                                                                       \
    static double name(const kb_cost_counts *c)                                                    \
    {                                                                                              \
        return value;                                                                              \
    }
MEASURE(wasted_sectors, c->load_sectors + c->store_sectors - c->needed_sectors)
MEASURE(idle_lanes, (c->instructions * SIM_LANES) - c->lane_instructions)
MEASURE(instructions, c->instructions)
MEASURE(special_operations, c->special_operations)
MEASURE(double_operations, c->double_operations)
MEASURE(bank_conflicts, c->bank_conflicts)
MEASURE(global_atomics, c->global_atomics)
MEASURE(local_atomics, c->local_atomics)
MEASURE(lock_turns, c->lock_turns)
MEASURE(private_requests, c->private_requests)
MEASURE(local_requests, c->local_requests)
MEASURE(load_requests, c->load_requests)
MEASURE(store_requests, c->store_requests)
MEASURE(barriers, c->barriers)
MEASURE(wait_cycles, c->wait_cycles)
#undef MEASURE

typedef struct {
    const kb_launch_cost *cost;
    const kb_cost_counts *all;
    const kb_gpu *gpu;
    const kb_vocabulary *words;
    kb_bound bound; /* the one to explain */
    kb_text *out;
} explanation;

/* The line with the most of something; an empty one if no line is known. */
static const kb_line_cost *worst(const explanation *e, measure of)
{
    static const kb_line_cost none;
    const kb_line_cost *found = &none;
    for (unsigned i = 0; i < e->cost->line_count && i < KB_COST_LINES; i++)
        if (of(&e->cost->lines[i].counts) > of(&found->counts))
            found = &e->cost->lines[i];
    return found;
}

static double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

static double active_lanes(const kb_cost_counts *counts)
{
    return ratio(counts->lane_instructions, counts->instructions);
}

/* Each of the following appends its sentence, and returns true, only if its cause is present. */

static bool blame_scatter(const explanation *e)
{
    const kb_line_cost *line = worst(e, wasted_sectors);
    const kb_cost_counts *c = &line->counts;
    if (wasted_sectors(c) <= 0.5 * e->all->needed_sectors)
        return false;
    double per_load = ratio(c->load_sectors, c->load_requests);
    double per_store = ratio(c->store_sectors, c->store_requests);
    kb_text_printf(e->out,
                   "Scattered %s set the pace: on line %u a warp touches %.0f sectors a request "
                   "where %.0f would hold the data, so give neighbouring threads neighbouring "
                   "addresses, through a tile in %s memory if need be.",
                   per_store > per_load ? "writes" : "reads", line->line, fmax(per_load, per_store),
                   fmax(1, ratio(c->needed_sectors, c->load_requests + c->store_requests)),
                   e->words->shared);
    return true;
}

static bool blame_banks(const explanation *e)
{
    if (e->all->bank_conflicts * e->gpu->local_pass_cycles <= 0.25 * e->all->l1_cycles)
        return false;
    const kb_line_cost *line = worst(e, bank_conflicts);
    unsigned width = e->cost->widest_local_access;
    kb_phrase padding = width > KB_COST_WORD
                            ? kb_say("%u bytes, which keeps its wide accesses aligned,", width)
                            : kb_say("one element");
    kb_text_printf(e->out,
                   "Bank conflicts set the pace: on line %u %s memory takes %.1f passes a "
                   "request, so pad each row by %s or let neighbouring threads use "
                   "neighbouring words.",
                   line->line, e->words->shared,
                   1 + ratio(line->counts.bank_conflicts, line->counts.local_requests),
                   padding.text);
    return true;
}

static bool blame_local_atomics(const explanation *e)
{
    const kb_line_cost *line = worst(e, local_atomics);
    if (line->counts.l1_cycles <= 0.5 * e->all->l1_cycles)
        return false;
    kb_text_printf(e->out,
                   "Atomics in %s memory set the pace: on line %u threads that meet on an "
                   "address or a bank take turns, so combine values in registers or in a tree "
                   "first.",
                   e->words->shared, line->line);
    return true;
}

static bool blame_lock(const explanation *e)
{
    if (e->bound != KB_BOUND_ATOMICS || e->all->lock_turns == 0)
        return false;
    kb_text_printf(e->out,
                   "A lock sets the pace: until line %u releases it, every other %s spins, so "
                   "update the results with atomics instead.",
                   worst(e, lock_turns)->line, e->words->group);
    return true;
}

static bool blame_rewrites(const explanation *e)
{
    if (e->bound != KB_BOUND_ATOMICS || e->all->global_atomics >= e->all->store_requests)
        return false;
    kb_text_printf(e->out,
                   "Repeated writes set the pace: line %u stores to the same place in global "
                   "memory again and again, so build the result in a register and store it once.",
                   worst(e, store_requests)->line);
    return true;
}

static bool blame_global_atomics(const explanation *e)
{
    double atomic_us = e->all->l2_atomic_passes * e->gpu->atomic_pass_ns / 1e3;
    if (e->bound != KB_BOUND_ATOMICS && atomic_us <= 0.5 * e->cost->bound_microseconds[e->bound])
        return false;
    if (e->all->local_atomics > 2 * e->all->global_atomics) {
        kb_text_printf(
            e->out,
            "Merging the %ss' results sets the pace: the atomics on line %u queue for the same "
            "memory, so let neighbouring threads send neighbouring results, each once.",
            e->words->group, worst(e, global_atomics)->line);
        return true;
    }
    kb_text_printf(e->out,
                   "Global atomics set the pace: those on line %u queue for the same memory, so "
                   "combine them within the %s, in %s memory, and send each result once.",
                   worst(e, global_atomics)->line, e->words->group, e->words->shared);
    return true;
}

static bool blame_private(const explanation *e)
{
    if (e->all->private_requests <= e->all->load_requests + e->all->local_requests)
        return false;
    kb_text_printf(e->out,
                   "A private array sets the pace: line %u indexes it at run time, which moves it "
                   "from registers to memory, so index it only with constants or share one array "
                   "in %s memory.",
                   worst(e, private_requests)->line, e->words->shared);
    return true;
}

static bool blame_serial(const explanation *e)
{
    const kb_line_cost *line = worst(e, wait_cycles);
    if (line->line == 0 || active_lanes(&line->counts) > 4 || active_lanes(e->all) > 20)
        return false;
    kb_text_printf(e->out,
                   "Serial work sets the pace: line %u runs on %.0f of a warp's 32 threads while "
                   "the rest of the %s waits, so share that work among all the threads.",
                   line->line, fmax(1, active_lanes(&line->counts)), e->words->group);
    return true;
}

static bool blame_divergence(const explanation *e)
{
    const kb_line_cost *line = worst(e, idle_lanes);
    if (active_lanes(e->all) > 20 || e->all->divergent_branches <= 0.25 * e->all->branches)
        return false;
    kb_text_printf(e->out,
                   "Divergence sets the pace: on line %u only %.0f of a warp's 32 threads work on "
                   "average, so give the work to neighbouring threads and let whole warps rest.",
                   line->line, fmax(1, active_lanes(&line->counts)));
    return true;
}

static bool blame_few_groups(const explanation *e)
{
    const kb_cost_totals *totals = &e->cost->totals;
    double busy_groups = ratio(totals->group_cycles, totals->longest_group_cycles);
    if (busy_groups >= e->gpu->units)
        return false;
    kb_text_printf(e->out,
                   "Too few %ss have work: about %.0f, for %.0f %ss that each hold "
                   "%u, so spread the work over more %ss.",
                   e->words->group, fmax(1, busy_groups), e->gpu->units, e->words->unit,
                   e->cost->occupancy.groups_per_unit, e->words->group);
    return true;
}

static bool blame_occupancy(const explanation *e)
{
    const kb_occupancy *occupancy = &e->cost->occupancy;
    if (occupancy->share > 0.5)
        return false;
    kb_text_printf(
        e->out, "Waiting sets the pace: only %.0f%% of a %s's warps are resident to hide it, so ",
        100 * occupancy->share, e->words->unit);
    if (occupancy->limit == KB_LIMIT_LOCAL_MEMORY)
        kb_text_printf(e->out, "use less %s memory in each %s.", e->words->shared, e->words->group);
    else if (occupancy->limit == KB_LIMIT_REGISTERS)
        kb_text_printf(e->out, "keep fewer values in each thread.");
    else
        kb_text_printf(e->out, "use larger %ss.", e->words->group);
    return true;
}

static double barriers_passed(const explanation *e)
{
    double warps = ceil((double)e->cost->occupancy.group_threads / SIM_LANES);
    return ratio(e->all->barriers, e->cost->totals.groups * warps);
}

static void describe_barriers(const explanation *e)
{
    kb_text_printf(
        e->out,
        "Barriers set the pace: each %s passes %.0f (most on line %u) with little work between "
        "them, so do more in each round, or combine values in registers or with shuffles first.",
        e->words->group, barriers_passed(e), worst(e, barriers)->line);
}

static bool blame_barriers(const explanation *e)
{
    double busiest = fmax(e->all->instructions * e->gpu->issue_cycles, e->all->l1_cycles);
    if (e->all->barriers * e->gpu->barrier_cycles <= 0.6 * busiest || barriers_passed(e) < 4)
        return false;
    describe_barriers(e);
    return true;
}

static void explain_latency(const explanation *e)
{
    if (blame_few_groups(e) || blame_local_atomics(e) || blame_serial(e) || blame_occupancy(e) ||
        blame_banks(e) || blame_scatter(e) || blame_divergence(e))
        return;
    double rounds = barriers_passed(e) * e->cost->totals.groups;
    if (barriers_passed(e) >= 4 && e->cost->totals.group_cycles < rounds * e->gpu->dram_latency)
        describe_barriers(e);
    else
        kb_text_printf(e->out,
                       "Waiting sets the pace: threads stall longest on line %u, for results that "
                       "come one after another, so start several independent loads before using "
                       "the first.",
                       worst(e, wait_cycles)->line);
}

static void explain_issue(const explanation *e)
{
    if (blame_few_groups(e) || blame_local_atomics(e) || blame_barriers(e) || blame_serial(e) ||
        blame_divergence(e))
        return;
    double issuing = e->all->instructions * e->gpu->issue_cycles;
    double special = e->all->special_operations * e->gpu->special_cycles;
    if (e->all->double_operations * e->gpu->double_cycles > issuing ||
        (special > issuing && 2 * e->all->double_operations >= e->all->special_operations))
        kb_text_printf(e->out,
                       "Double precision sets the pace, most of it on line %u, so use float where "
                       "it is enough, and write constants as 1.0f.",
                       worst(e, double_operations)->line);
    else if (special > issuing)
        kb_text_printf(e->out,
                       "Divisions, conversions and math functions set the pace, most of them on "
                       "line %u, so hoist them out of loops or replace them with shifts and "
                       "multiplications.",
                       worst(e, special_operations)->line);
    else
        kb_text_printf(
            e->out,
            "Instructions set the pace: line %u issues %.0f%% of them, so look there "
            "for work that is repeated, or that could be done once outside a loop.",
            worst(e, instructions)->line,
            100 * ratio(worst(e, instructions)->counts.instructions, e->all->instructions));
}

static void explain_caches(const explanation *e)
{
    bool in_l1 = e->bound == KB_BOUND_L1;
    if (blame_lock(e) || blame_rewrites(e) || blame_global_atomics(e) || blame_private(e) ||
        blame_barriers(e) || (in_l1 && (blame_banks(e) || blame_local_atomics(e))) ||
        blame_scatter(e) || blame_serial(e))
        return;
    if (in_l1 && e->all->local_requests > e->all->load_requests)
        kb_text_printf(e->out,
                       "%s memory sets the pace, most of it on line %u, so keep values that are "
                       "used again in registers, or find a way that reads fewer.",
                       e->words->Shared, worst(e, local_requests)->line);
    else if (e->all->store_requests > 0.5 * e->all->load_requests && !in_l1)
        kb_text_printf(e->out,
                       "Writes to global memory set the pace, most of them on line %u, so build "
                       "each result in a register and store it once.",
                       worst(e, store_requests)->line);
    else if (e->all->load_requests > 0)
        kb_text_printf(e->out,
                       "Reads from the caches set the pace: line %u fetches the same data again "
                       "and again, so load it once into %s memory or registers and reuse it.",
                       worst(e, load_requests)->line, e->words->shared);
    else
        explain_issue(e);
}

static void explain_dram(const explanation *e)
{
    const kb_cost_totals *totals = &e->cost->totals;
    double bytes = totals->dram_read_bytes + totals->dram_write_bytes;
    if (blame_private(e) || blame_scatter(e))
        return;
    kb_text_printf(e->out,
                   "Memory bandwidth sets the pace: %.0f MB move at %.0f%% of the GPU's copy rate, "
                   "so only moving fewer bytes would gain much.",
                   bytes / 1e6,
                   fmin(100, 100 * bytes / 1e3 / e->cost->microseconds / e->gpu->dram_copy_gbs));
}

static void explain_launch(const explanation *e)
{
    if (e->cost->bound_microseconds[KB_BOUND_LAUNCH] < 2 * e->gpu->launch_us)
        kb_text_printf(e->out,
                       "Starting the kernel takes longer than its work, so give it a larger "
                       "problem or merge it with another launch.");
    else if (e->cost->totals.idle_groups > e->cost->totals.groups / 4)
        kb_text_printf(e->out,
                       "Starting idle %ss costs time: about %.0f%% of the %ss have nothing "
                       "to do, so spread the work over all of them, or launch fewer.",
                       e->words->group, 100 * e->cost->totals.idle_groups / e->cost->totals.groups,
                       e->words->group);
    else
        kb_text_printf(e->out,
                       "Starting %.0f %ss takes longer than their work, so only fewer %ss "
                       "that each do more would be faster.",
                       e->cost->totals.groups, e->words->group, e->words->group);
}

/* Little can be done about bandwidth, so a second bound that is nearly as large is explained. */
static kb_bound bound_to_explain(const explanation *e)
{
    const double *bounds = e->cost->bound_microseconds;
    if (e->cost->bottleneck != KB_BOUND_DRAM ||
        bounds[KB_BOUND_DRAM] > 0.75 * (e->cost->microseconds - e->gpu->launch_us))
        return e->cost->bottleneck;
    /* Nor about the time to start groups, unless they are idle. */
    kb_bound next =
        e->cost->totals.idle_groups > e->cost->totals.groups / 4 ? KB_BOUND_LAUNCH : KB_BOUND_ISSUE;
    for (kb_bound bound = KB_BOUND_ISSUE; bound < KB_BOUNDS; bound++)
        if (bound != KB_BOUND_DRAM && bounds[bound] > bounds[next])
            next = bound;
    return bounds[next] > 0.5 * bounds[KB_BOUND_DRAM] ? next : KB_BOUND_DRAM;
}

void kb_cost_explain(const kb_launch_cost *cost, kb_text *out)
{
    explanation e = {.cost = cost, .all = &cost->counts, .gpu = kb_sim_gpu(), .out = out};
    e.words = kb_words(cost->is_cuda ? KB_CUDA : KB_OPENCL);
    switch (e.bound = bound_to_explain(&e)) {
    case KB_BOUND_ISSUE:
        explain_issue(&e);
        break;
    case KB_BOUND_L1:
    case KB_BOUND_L2:
    case KB_BOUND_ATOMICS:
        explain_caches(&e);
        break;
    case KB_BOUND_DRAM:
        explain_dram(&e);
        break;
    case KB_BOUND_LATENCY:
        explain_latency(&e);
        break;
    default:
        explain_launch(&e);
    }
}
