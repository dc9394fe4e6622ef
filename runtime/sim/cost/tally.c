#include "sim/cost/tally.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"

/* An access keeps the simulator as busy as this many instructions. */
enum { ACCESS_EFFORT = 4 };

static const sim_code *code_of(const cost_tally *tally)
{
    return &tally->launch->kernel->costed;
}

void cost_tally_init(cost_tally *tally, cost_launch *launch, uint64_t expected_lines)
{
    const sim_code *code = &launch->kernel->costed;
    *tally = (cost_tally){
        .launch = launch,
        .least_work = UINT64_MAX,
        .runs = kb_alloc(code->instructions_count, sizeof(double)),
        .lanes = kb_alloc(code->instructions_count, sizeof(double)),
        .sites = kb_alloc(code->sites_count + 1, sizeof(kb_cost_counts)),
        .pictures = kb_alloc(code->sites_count + 1, sizeof(kb_access_picture)),
    };
    cost_scoreboard_init(&tally->scoreboard, code, launch->gpu, launch->warps);
    cost_line_table_init(&tally->lines, expected_lines);
    cost_line_table_init(&tally->queues, 0);
    cost_line_table_init(&tally->pages, expected_lines / 4);
    for (size_t i = 0; i < launch->array_count; i++) {
        cost_array *array = &launch->arrays[i];
        memset(array->needs, 0, sizeof array->needs);
        memset(array->shared, 0, sizeof array->shared);
        array->unfilled_sectors = 0;
    }
}

void cost_tally_free(cost_tally *tally)
{
    kb_map_free(&tally->writers);
    cost_line_table_free(&tally->pages);
    cost_line_table_free(&tally->queues);
    cost_line_table_free(&tally->lines);
    cost_scoreboard_free(&tally->scoreboard);
    free(tally->pictures);
    free(tally->sites);
    free(tally->lanes);
    free(tally->runs);
}

static void on_group_begin(void *context, uint64_t group)
{
    cost_tally *tally = context;
    tally->group = group;
    tally->weight = !tally->is_probe || group == tally->probed;
    for (size_t i = 0; tally->sample && i < tally->sample->count; i++)
        if (tally->sample->groups[i] == group)
            tally->weight = tally->sample->weights[i];
    tally->visit++;
    tally->group_lines = tally->hottest_passes = 0;
    tally->group_work = 0;
    memset(tally->progress, 0, sizeof tally->progress);
    memset(tally->stored, 0, sizeof tally->stored);
    memset(tally->printed, 0, sizeof tally->printed);
    tally->first_phase = ++tally->phase;
    memset(tally->locks, 0, sizeof tally->locks);
    tally->mutex = (cost_mutex){0};
    cost_scoreboard_begin_group(&tally->scoreboard);
}

static void on_group_end(void *context)
{
    cost_tally *tally = context;
    double cycles = cost_scoreboard_now(&tally->scoreboard) + tally->launch->gpu->group_latency;
    tally->totals.group_cycles += tally->weight * cycles;
    tally->totals.warp_cycles +=
        tally->weight * (cost_scoreboard_warp_cycles(&tally->scoreboard) +
                         tally->launch->warps * tally->launch->gpu->group_latency);
    tally->totals.idle_groups =
        tally->group_lines > 0 ? 0 : tally->totals.idle_groups + tally->weight;
    tally->totals.longest_group_cycles = KB_MAX(tally->totals.longest_group_cycles, cycles);
    tally->least_work = KB_MIN(tally->least_work, tally->group_work);
    tally->most_work = KB_MAX(tally->most_work, tally->group_work);
    tally->queued_passes += tally->weight * tally->hottest_passes;
    if (tally->weight * tally->group_lines > tally->busiest_lines) {
        tally->busiest_lines = tally->weight * tally->group_lines;
        tally->busiest_group = tally->group;
    }
}

void cost_tally_use_pipe(cost_tally *tally, const sim_instruction *in, double cycles)
{
    tally->sites[in->site].l1_cycles += tally->weight * cycles;
    tally->scoreboard.phase_pipe += cycles;
}

static void on_instruction(void *context, unsigned warp, const sim_instruction *in, uint32_t mask)
{
    cost_tally *tally = context;
    const kb_gpu *gpu = tally->launch->gpu;
    size_t pc = (size_t)(in - code_of(tally)->instructions);
    tally->effort++;
    tally->group_work++;
    if (tally->weight == 0) /* a neighbour: only its addresses matter */
        return;
    tally->runs[pc] += tally->weight;
    tally->lanes[pc] += tally->weight * cost_count_bits(mask);
    double wait = cost_scoreboard_issue(&tally->scoreboard, warp, in, &tally->launch->prices[pc]);
    tally->sites[in->site].wait_cycles += tally->weight * wait;
    if (sim_class_of(in) == SIM_CLASS_ARITHMETIC)
        return;
    tally->branch[warp] = in->op == SIM_BRANCH ? in : NULL;
    tally->branch_mask[warp] = mask;
    if (in->op == SIM_WARP && in->mode != KB_WARP_SYNC && in->mode != KB_WARP_BALLOT) {
        tally->sites[in->site].shuffles += tally->weight;
        cost_tally_use_pipe(tally, in, gpu->shuffle_cycles);
    }
    if (in->op == SIM_PRINTF)
        cost_tally_print(tally, warp, in, mask);
    if (in->op == SIM_FENCE && in->mode == KB_SCOPE_DEVICE)
        cost_scoreboard_block(&tally->scoreboard, warp,
                              tally->scoreboard.warps[warp].horizon + 2 * gpu->l2_latency);
}

/* An unrolled loop also has to work out, and then run, the rounds that are left over. */
static void leave_unrolled_loop(cost_tally *tally, unsigned warp, kb_cost_counts *site)
{
    enum { SLOTS = 16, BRANCHES = 4 };
    site->instructions += tally->weight * SLOTS;
    site->lane_instructions += tally->weight * SLOTS * cost_count_bits(tally->branch_mask[warp]);
    cost_scoreboard_block(&tally->scoreboard, warp,
                          tally->scoreboard.warps[warp].horizon +
                              BRANCHES * tally->launch->gpu->branch_latency);
}

static void on_edge(void *context, unsigned warp, const sim_edge *edge, uint32_t mask)
{
    cost_tally *tally = context;
    if (tally->weight == 0)
        return;
    cost_scoreboard_edge(&tally->scoreboard, warp, edge);
    const sim_instruction *branch = tally->branch[warp];
    if (!branch)
        return;
    tally->branch[warp] = NULL;
    kb_cost_counts *site = &tally->sites[branch->site];
    site->branches += tally->weight;
    if (mask != tally->branch_mask[warp])
        site->divergent_branches += tally->weight;
    else if (edge->target > branch - code_of(tally)->instructions &&
             tally->launch->prices[branch - code_of(tally)->instructions].unrolled > 1)
        leave_unrolled_loop(tally, warp, site);
}

static void on_barrier_passed(void *context)
{
    cost_tally *tally = context;
    tally->phase++;
    uint32_t furthest = 0;
    for (unsigned w = 0; w < tally->launch->warps; w++)
        furthest = KB_MAX(furthest, tally->progress[w]);
    for (unsigned w = 0; w < tally->launch->warps; w++)
        tally->progress[w] = furthest;
    cost_scoreboard_barrier(&tally->scoreboard);
}

void cost_tally_delay(cost_tally *tally, const sim_access *access, double time)
{
    double wait = cost_scoreboard_delay(&tally->scoreboard.warps[access->warp], time);
    cost_tally_site(tally, access)->wait_cycles += tally->weight * wait;
}

double cost_tally_contend(cost_tally *tally, const sim_access *access, double cycles)
{
    uint64_t address = access->base + (uint64_t)access->offsets[__builtin_ctz(access->mask)];
    cost_warp_clock *clock = &tally->scoreboard.warps[access->warp];
    cost_lock *lock = &tally->locks[address / KB_COST_WORD % COST_LOCKS];
    if (lock->address != address || lock->free_at <= tally->scoreboard.phase)
        *lock = (cost_lock){.address = address, .warp = access->warp};
    if (lock->warp != access->warp) {
        lock->warp = access->warp;
        lock->rivals = lock->free_at > clock->start ? lock->rivals + 1 : 0;
        cost_tally_delay(tally, access, lock->free_at);
    }
    lock->free_at = clock->start + cycles;
    return 1 + KB_MIN(lock->rivals, tally->launch->warps - 1);
}

/* An unrolled loop does its leftover rounds first. After those, lanes that started on neighbouring
 * words and share one end point are on the same word, in fours. */
unsigned cost_tally_lanes_in_step(const cost_tally *tally, const sim_access *access)
{
    enum { UNROLLED_STEPS = 4 };
    uint32_t branch = cost_tally_price(tally, access)->walks_in;
    unsigned lane = (unsigned)__builtin_ctz(access->mask);
    bool are_level =
        branch && tally->sites[code_of(tally)->instructions[branch].site].divergent_branches > 0 &&
        (access->mask >> lane & 2) &&
        access->offsets[lane + 1] - access->offsets[lane] == KB_COST_WORD;
    return are_level ? KB_MIN(cost_count_bits(access->mask), UNROLLED_STEPS) : 1;
}

static void keep_picture(cost_tally *tally, const sim_access *access, unsigned cost)
{
    kb_access_picture *picture = &tally->pictures[access->instruction->site];
    if (cost < picture->cost ||
        (cost == picture->cost && cost_count_bits(access->mask) <= cost_count_bits(picture->mask)))
        return;
    *picture = (kb_access_picture){.is_local = access->space == SIM_LOCAL,
                                   .is_write = access->is_write,
                                   .is_atomic = access->instruction->op == SIM_ATOMIC,
                                   .size = access->size,
                                   .cost = cost,
                                   .mask = access->mask,
                                   .base = access->base};
    snprintf(picture->name, sizeof picture->name, "%s", access->name ? access->name : "");
    for (unsigned lane = 0; lane < SIM_LANES; lane++)
        picture->offsets[lane] = access->mask >> lane & 1 ? access->offsets[lane] : 0;
}

static void count_instruction(cost_tally *tally, const sim_access *access)
{
    kb_cost_counts *site = cost_tally_site(tally, access);
    site->instructions += tally->weight;
    site->lane_instructions += tally->weight * cost_count_bits(access->mask);
}

static void count_access(cost_tally *tally, const sim_access *access)
{
    const sim_instruction *in = access->instruction;
    tally->effort += ACCESS_EFFORT;
    if (in->op == SIM_COPY || in->op == SIM_SET)
        count_instruction(tally, access);
    if (tally->weight == 0)
        cost_tally_neighbour(tally, access);
    else if (access->space == SIM_PRIVATE)
        cost_tally_private(tally, access);
    else if (access->space == SIM_CONSTANT)
        cost_tally_constant(tally, access);
    else if (access->space == SIM_LOCAL)
        keep_picture(tally, access, cost_tally_local(tally, access));
    else
        keep_picture(tally, access, cost_tally_global(tally, access));
}

/* Of the parts of a merged access, one is counted as the whole, and the others cost nothing. */
static void count_merged(cost_tally *tally, const sim_access *access, const cost_price *price)
{
    cost_warp_clock *clock = &tally->scoreboard.warps[access->warp];
    if (price->slots == 0) {
        if (!access->is_write)
            cost_scoreboard_deliver(&tally->scoreboard, access->warp, access->instruction,
                                    clock->delivered);
        return;
    }
    int64_t offsets[SIM_LANES];
    for (unsigned lane = 0; lane < SIM_LANES; lane++)
        offsets[lane] = access->offsets[lane] & -(int64_t)price->merged_bytes;
    sim_access whole = *access;
    whole.offsets = offsets;
    whole.size = price->merged_bytes;
    count_access(tally, &whole);
}

/* No instruction moves more than 16 bytes, or more than its address is known to be aligned to. */
static unsigned piece_size(const sim_access *access)
{
    enum { WIDEST = 16 };
    const sim_instruction *in = access->instruction;
    if (in->op != SIM_LOAD && in->op != SIM_STORE)
        return access->size;
    return KB_MIN(KB_MAX(in->align, in->bits / 8U), WIDEST);
}

static void count_pieces(cost_tally *tally, const sim_access *access, unsigned size)
{
    int64_t offsets[SIM_LANES];
    sim_access piece = *access;
    piece.offsets = offsets;
    for (unsigned done = 0; done < access->size; done += size) {
        for (unsigned lane = 0; lane < SIM_LANES; lane++)
            offsets[lane] = access->offsets[lane] + done;
        piece.size = KB_MIN(size, access->size - done);
        if (done > 0)
            count_instruction(tally, access);
        count_access(tally, &piece);
    }
}

static void on_access(void *context, const sim_access *access)
{
    cost_tally *tally = context;
    const cost_price *price = cost_tally_price(tally, access);
    if (!access->mask || (access->instruction->flags & SIM_FREE))
        return;
    if (price->merged_bytes && tally->weight > 0)
        count_merged(tally, access, price);
    else if (piece_size(access) < access->size)
        count_pieces(tally, access, piece_size(access));
    else
        count_access(tally, access);
}

sim_observer cost_tally_observer(cost_tally *tally)
{
    return (sim_observer){.context = tally,
                          .group_begin = on_group_begin,
                          .group_end = on_group_end,
                          .instruction = on_instruction,
                          .access = on_access,
                          .edge = on_edge,
                          .barrier_passed = on_barrier_passed};
}

void cost_tally_finish(cost_tally *tally)
{
    const sim_code *code = code_of(tally);
    for (size_t pc = 0; pc < code->instructions_count; pc++) {
        const cost_price *price = &tally->launch->prices[pc];
        kb_cost_counts *site = &tally->sites[code->instructions[pc].site];
        double runs = tally->runs[price->issued_with];
        site->instructions += runs * price->slots;
        site->lane_instructions += tally->lanes[pc] * price->slots;
        site->integer_operations += runs * price->integer;
        site->special_operations += runs * price->special;
        site->double_operations += runs * price->doubles;
        site->flops += tally->lanes[pc] * price->flops;
        if (tally->lanes[pc] < 2 * tally->runs[pc])
            site->lone_flops += tally->lanes[pc] * price->flops;
        /* An access that no lane wants still takes its turn in the pipe. */
        if (sim_is(&code->instructions[pc], SIM_ACCESSES))
            site->l1_cycles +=
                (runs - tally->runs[pc]) * price->slots * tally->launch->gpu->local_pass_cycles;
        if (code->instructions[pc].op == SIM_BARRIER)
            site->barriers += runs;
    }
}
