/* Memory that a compute unit serves itself: local, constant and private. */
#include <math.h>

#include "base/base.h"
#include "sim/cost/model.h"
#include "sim/cost/tally.h"

/* The instructions in a round of the loop that adds a float: load, add, swap, compare, branch. */
enum { RETRY_SLOTS = 5 };

/* Orders a local access after the stores before it, and gives when it is done. */
static double time_local(cost_tally *tally, const sim_access *access, double passes)
{
    const kb_gpu *gpu = tally->launch->gpu;
    cost_warp_clock *clock = &tally->scoreboard.warps[access->warp];
    if (!cost_tally_price(tally, access)->passes_stores)
        cost_tally_delay(tally, access, clock->last_store[1]);
    double done = clock->start + gpu->local_latency + (passes - 1) * gpu->pass_latency;
    if (access->is_write) {
        clock->last_store[1] = KB_MAX(clock->last_store[1], clock->start);
        clock->drained = KB_MAX(clock->drained, done - gpu->local_latency);
    }
    return done;
}

/* Only 32-bit integers have atomics of their own in local memory. */
static bool needs_retry_loop(const sim_access *access)
{
    unsigned operation = access->instruction->mode;
    return operation == KB_ATOMIC_FADD || operation >= KB_ATOMIC_HALF_ADD ||
           (access->size > KB_COST_WORD && operation < KB_ATOMIC_EXCHANGE);
}

/* Lanes that crowd onto a few addresses will meet the other warps there too. */
static bool is_contended(const sim_access *access, const cost_collisions *met)
{
    return met->addresses == 1 || 2 * met->addresses <= cost_count_bits(access->mask);
}

static void tally_retry_loop(cost_tally *tally, const sim_access *access,
                             const cost_collisions *met)
{
    const kb_gpu *gpu = tally->launch->gpu;
    kb_cost_counts *site = cost_tally_site(tally, access);
    double cycles = met->bank_depth * gpu->local_retry_latency;
    double rounds = met->bank_depth;
    if (is_contended(access, met))
        cost_tally_contend(tally, access, cycles);
    cost_tally_use_pipe(tally, access->instruction, rounds * gpu->local_retry_cycles);
    site->instructions += tally->weight * rounds * RETRY_SLOTS;
    site->wait_cycles += tally->weight * cycles;
    cost_scoreboard_block(&tally->scoreboard, access->warp,
                          tally->scoreboard.warps[access->warp].start + cycles);
}

static unsigned tally_local_atomic(cost_tally *tally, const sim_access *access)
{
    const cost_launch *launch = tally->launch;
    const sim_instruction *in = access->instruction;
    kb_cost_counts *site = cost_tally_site(tally, access);
    cost_lines lines;
    cost_collisions met;
    cost_request_lines(access, &lines);
    cost_request_collisions(access, &lines, &met);
    unsigned lanes = cost_count_bits(access->mask), passes = met.bank_depth;
    site->local_atomics += tally->weight * lanes;
    site->atomic_collisions += tally->weight * (lanes - met.addresses);
    if (needs_retry_loop(access)) {
        tally_retry_loop(tally, access, &met);
        return passes;
    }
    /* The compiler combines a warp's operands first when all go to one address. */
    bool combined = met.addresses == 1 && in->mode <= KB_ATOMIC_UMAX;
    if (combined || cost_tally_price(tally, access)->adds_one)
        passes = cost_bank_depth(&lines);
    if (!cost_tally_price(tally, access)->adds_one)
        passes = KB_MAX(passes, cost_tally_lanes_in_step(tally, access));
    double attempts = 1;
    if (in->mode == KB_ATOMIC_CAS && is_contended(access, &met))
        attempts = cost_tally_contend(tally, access, launch->gpu->local_retry_latency);
    double cycles = passes * launch->gpu->local_atomic_cycles * cost_atomic_operands(in);
    cost_tally_use_pipe(tally, in, attempts * cycles);
    cost_scoreboard_deliver(&tally->scoreboard, access->warp, in,
                            time_local(tally, access, passes));
    return passes;
}

unsigned cost_tally_local(cost_tally *tally, const sim_access *access)
{
    const sim_instruction *in = access->instruction;
    if (in->op == SIM_ATOMIC && in->mode != KB_ATOMIC_LOAD)
        return tally_local_atomic(tally, access);
    const cost_price *price = cost_tally_price(tally, access);
    cost_bank_use use = cost_request_banks(access);
    double share = price->merged_bytes ? price->slots : 1;
    kb_cost_counts *site = cost_tally_site(tally, access);
    site->local_requests += tally->weight * share;
    site->bank_conflicts += tally->weight * share * (use.passes - use.fewest);
    cost_tally_use_pipe(tally, in, share * use.passes * tally->launch->gpu->local_pass_cycles);
    double done = time_local(tally, access, use.passes);
    if (!access->is_write)
        cost_scoreboard_deliver(&tally->scoreboard, access->warp, in, done);
    return use.passes;
}

static unsigned distinct_addresses(const sim_access *access)
{
    cost_lines lines;
    cost_request_lines(access, &lines);
    unsigned words = 0;
    for (unsigned i = 0; i < lines.count; i++)
        words += cost_count_bits(lines.lines[i].words);
    return KB_MAX(1, words / ((access->size + KB_COST_WORD - 1) / KB_COST_WORD));
}

/* The constant cache serves one address at a time, beside the L1 pipe. */
void cost_tally_constant(cost_tally *tally, const sim_access *access)
{
    const kb_gpu *gpu = tally->launch->gpu;
    double further = (distinct_addresses(access) - 1) * gpu->pass_latency;
    cost_tally_use_pipe(tally, access->instruction, further);
    cost_scoreboard_deliver(&tally->scoreboard, access->warp, access->instruction,
                            tally->scoreboard.warps[access->warp].start + gpu->local_latency +
                                further);
}

/* Private arrays are interleaved so that one word of every lane fills a line. They are cached
 * like global memory, and all resident threads' arrays compete for the room. */
void cost_tally_private(cost_tally *tally, const sim_access *access)
{
    const cost_launch *launch = tally->launch;
    const kb_gpu *gpu = launch->gpu;
    const kb_occupancy *occupancy = &launch->occupancy;
    double resident = launch->private_bytes * occupancy->group_threads * occupancy->groups_per_unit;
    double past_l1 = fmax(0, 1 - cost_l1_capacity(gpu, occupancy) / fmax(resident, 1));
    double past_l2 = fmax(0, 1 - gpu->l2_bytes / fmax(resident * gpu->units, 1));
    unsigned words = (access->size + KB_COST_WORD - 1) / KB_COST_WORD;
    double lines = distinct_addresses(access) * words;
    double sectors = fmax(lines, words * cost_count_bits(access->mask) / 8.0);

    kb_cost_counts *site = cost_tally_site(tally, access);
    site->private_requests += tally->weight;
    cost_tally_use_pipe(tally, access->instruction,
                        fmax(words * gpu->local_pass_cycles, lines * gpu->l1_line_cycles));
    double missed = tally->weight * past_l1,
           far_bytes = missed * past_l2 * sectors * KB_COST_SECTOR;
    cost_warp_clock *clock = &tally->scoreboard.warps[access->warp];
    if (access->is_write) {
        site->l2_write_lines += missed * lines;
        site->l2_write_sectors += missed * sectors;
        tally->totals.dram_write_bytes += far_bytes;
        clock->last_store[0] = KB_MAX(clock->last_store[0], clock->start);
        return;
    }
    site->l2_read_lines += missed * lines;
    site->l2_read_sectors += missed * sectors;
    tally->totals.dram_read_bytes += far_bytes;
    cost_tally_delay(tally, access, clock->last_store[0]);
    double miss_latency = gpu->l2_latency + past_l2 * (gpu->dram_latency - gpu->l2_latency);
    double latency = gpu->l1_latency + past_l1 * (miss_latency - gpu->l1_latency);
    cost_scoreboard_deliver(&tally->scoreboard, access->warp, access->instruction,
                            clock->start + latency + (lines - 1) * gpu->pass_latency);
}
