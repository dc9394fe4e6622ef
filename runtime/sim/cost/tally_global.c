/* Global memory: what stays in L1, what goes through L2, and what a group needs from DRAM. */
#include <math.h>
#include <string.h>

#include "base/base.h"
#include "sim/cost/model.h"
#include "sim/cost/tally.h"

/* Writing over a word reads its sector, changes it and writes it back. */
enum { REWRITE_PASSES = 2 };
enum { PAGE_LINES = COST_PAGE / KB_COST_LINE, LINE_EFFORT = 2 };

static void describe_array(const sim_access *access, cost_array *array)
{
    *array = (cost_array){.object = access->object,
                          .size = (double)access->object_size,
                          .may_alias = !access->is_restrict,
                          .own = {1, 1, 1},
                          .miss_share = 1};
}

/* Past the limit, the last entry stands for all the rest. */
static cost_array *find_array(cost_launch *launch, const sim_access *access)
{
    size_t i = 0;
    while (i < launch->array_count && launch->arrays[i].object != access->object)
        i++;
    if (i == COST_MAX_ARRAYS)
        return &launch->arrays[i - 1];
    if (i == launch->array_count)
        describe_array(access, &launch->arrays[launch->array_count++]);
    return &launch->arrays[i];
}

/* Counts the data that the group touches for the first time, by which neighbours touch it too. A
 * shared sector or line is fetched once, so the group is charged only for the words that it uses.
 */
static void note_sharing(cost_array *array, const cost_line_state *state, cost_need need,
                         uint32_t before, uint32_t words)
{
    const uint32_t *theirs = state->neighbour_words;
    unsigned size = (need == COST_LINES ? KB_COST_LINE : KB_COST_SECTOR) / KB_COST_WORD;
    for (unsigned first = 0; first < KB_COST_LINE / KB_COST_WORD; first += size) {
        uint32_t piece = (uint32_t)(((uint64_t)1 << size) - 1) << first,
                 fresh = words & ~before & piece;
        if (!((theirs[0] | theirs[1]) & piece)) {
            array->shared[need][0] += fresh && !(before & piece);
            continue;
        }
        for (unsigned who = 0; who < 4; who++) {
            uint32_t kind = (who & 1 ? theirs[0] : ~theirs[0]) & (who & 2 ? theirs[1] : ~theirs[1]);
            array->shared[need][who] += (double)cost_count_bits(fresh & kind) / size;
        }
    }
}

/* `before` has the words that the group had needed already. */
static void add_need(cost_tally *tally, cost_array *array, const cost_line_state *state,
                     cost_need need, uint32_t before, uint32_t words)
{
    unsigned fresh = cost_count_bits(cost_sectors_touched(words) & ~cost_sectors_touched(before));
    array->needs[need] += tally->weight * (need == COST_LINES ? !before : fresh);
    if (tally->is_probe)
        note_sharing(array, state, need, before, words);
}

static cost_line_state *touch(cost_tally *tally, const cost_line *line)
{
    cost_line_state *state = cost_line_table_find(&tally->lines, line->number);
    if (state->visit != tally->visit) {
        state->visit = tally->visit;
        state->read_words = state->written_words = state->cached_sectors = 0;
        tally->group_lines++;
        tally->lines_touched++;
        cost_line_state *page = cost_line_table_find(&tally->pages, line->number / PAGE_LINES);
        tally->pages_touched += page->visit == 0;
        page->visit = tally->visit;
    }
    return state;
}

void cost_tally_neighbour(cost_tally *tally, const sim_access *access)
{
    if (access->space != SIM_GLOBAL)
        return;
    bool along_y = tally->probed - tally->group >= tally->launch->plan->groups[0];
    cost_lines lines;
    cost_request_lines(access, &lines);
    tally->effort += LINE_EFFORT * lines.count;
    for (unsigned i = 0; i < lines.count; i++)
        touch(tally, &lines.lines[i])->neighbour_words[along_y] |= lines.lines[i].words;
}

static unsigned unfilled(const cost_line_state *state)
{
    return cost_count_bits(cost_sectors_touched(state->written_words) &
                           ~cost_sectors_filled(state->written_words) &
                           ~cost_sectors_touched(state->read_words));
}

static void note_read(cost_tally *tally, cost_array *array, cost_line_state *state, uint32_t words)
{
    uint32_t held = state->read_words | state->written_words;
    if (!(words & ~held))
        return;
    add_need(tally, array, state, COST_LINES, held, words);
    add_need(tally, array, state, COST_READ_SECTORS, held, words);
    state->read_words |= words;
}

static void note_write(cost_tally *tally, cost_array *array, cost_line_state *state, uint32_t words)
{
    add_need(tally, array, state, COST_LINES, state->read_words | state->written_words, words);
    add_need(tally, array, state, COST_WRITTEN_SECTORS, state->written_words, words);
    array->unfilled_sectors -= tally->weight * unfilled(state);
    state->written_words |= words;
    array->unfilled_sectors += tally->weight * unfilled(state);
}

static double miss_latency(const kb_gpu *gpu, const cost_array *array)
{
    return gpu->l2_latency + array->miss_share * (gpu->dram_latency - gpu->l2_latency);
}

/* The simulator runs warps one after another, but a GPU runs them side by side. So a line is
 * still in L1 if the warps that want it are about equally far through their own reads. */
static bool still_cached(const cost_tally *tally, const cost_line_state *state, unsigned warp)
{
    const cost_launch *launch = tally->launch;
    double capacity = cost_l1_capacity(launch->gpu, &launch->occupancy) / KB_COST_LINE /
                      cost_resident_groups(launch->gpu, &launch->occupancy, launch->groups);
    double apart = fabs((double)tally->progress[warp] - state->progress);
    bool is_arriving = tally->scoreboard.warps[warp].start < state->arrival;
    return tally->group_lines <= capacity || apart * launch->warps <= 2 * capacity ||
           (is_arriving && apart <= SIM_LANES * COST_LOADS_IN_FLIGHT);
}

/* When a group reads a sector again, the resident groups' traffic since the first time may have
 * evicted it from L2. */
static void return_to_l2(cost_tally *tally, const sim_access *access, const cost_array *array,
                         const cost_line_state *state, unsigned sectors)
{
    const cost_launch *launch = tally->launch;
    double apart = fabs((double)tally->progress[access->warp] - state->progress);
    double since =
        fmin(apart * launch->warps, launch->group_lines) * launch->resident * KB_COST_LINE;
    if (since <= launch->gpu->l2_bytes || array->size <= launch->gpu->l2_bytes)
        return;
    double lost =
        tally->weight * (1 - launch->gpu->l2_bytes / since) * fmin(1, array->own[COST_LINES]);
    double bytes = lost * cost_count_bits(sectors) * KB_COST_SECTOR;
    tally->totals.dram_read_bytes += bytes;
    tally->totals.dram_write_bytes += access->is_write ? bytes : 0;
    tally->totals.dram_bursts += access->is_write ? 2 * lost : lost;
}

static void tally_load(cost_tally *tally, const sim_access *access, const cost_lines *lines,
                       cost_array *array)
{
    const kb_gpu *gpu = tally->launch->gpu;
    const sim_instruction *in = access->instruction;
    kb_cost_counts *site = cost_tally_site(tally, access);
    cost_warp_clock *clock = &tally->scoreboard.warps[access->warp];
    bool is_guarded = cost_tally_price(tally, access)->issued_with !=
                      in - tally->launch->kernel->costed.instructions;
    double room_at = cost_scoreboard_room_for_load(clock, is_guarded);
    cost_tally_delay(tally, access, KB_MAX(room_at, array->may_alias ? clock->last_store[0] : 0));

    bool skips_l1 = in->op == SIM_ATOMIC || (in->flags & SIM_VOLATILE);
    double arrival = clock->start + gpu->l1_latency;
    for (unsigned i = 0; i < lines->count; i++) {
        cost_line_state *state = touch(tally, &lines->lines[i]);
        if (skips_l1 || !still_cached(tally, state, access->warp))
            state->cached_sectors = 0;
        unsigned missing = cost_sectors_touched(lines->lines[i].words) & ~state->cached_sectors;
        if (missing && (skips_l1 || !array->stays_in_l1)) {
            site->l2_read_lines += tally->weight;
            site->l2_read_sectors += tally->weight * cost_count_bits(missing);
            bool in_l2 =
                !(missing & ~cost_sectors_touched(state->read_words | state->written_words));
            state->arrival = clock->start + (in_l2 ? gpu->l2_latency : miss_latency(gpu, array));
            state->cached_sectors |= missing;
            if (in_l2)
                return_to_l2(tally, access, array, state, missing);
        }
        note_read(tally, array, state, lines->lines[i].words);
        state->progress = tally->progress[access->warp];
        /* Whichever warp really comes first fetches the line, so none waits longer than a miss. */
        arrival = KB_MAX(arrival, KB_MIN(state->arrival, clock->start + miss_latency(gpu, array)));
    }
    tally->progress[access->warp] += lines->count;
    arrival += (lines->count - 1) * gpu->pass_latency;
    clock->arrivals[clock->loads++ % COST_LOADS_IN_FLIGHT] = arrival;
    cost_scoreboard_deliver(&tally->scoreboard, access->warp, in, arrival);
}

/* How many groups that run together use one piece of an array, if they divide it up evenly. */
static double sharers(const cost_launch *launch, const cost_array *array, double bytes)
{
    return fmin(fmax(bytes * launch->groups / array->size, 1), launch->resident);
}

/* A slice of L2 does one pass at a time. Within a kilobyte, two slices serve four lines each.
 * `chain` is the time, in passes, for which updates of one address also wait for each other. */
static void queue_at_slice(cost_tally *tally, const cost_array *array, uint64_t line, double passes,
                           double chain)
{
    enum { SAME_SLICE = 5, SLICE_BYTES = 4 * KB_COST_LINE };
    cost_line_state *slice = cost_line_table_find(&tally->queues, line & ~(uint64_t)SAME_SLICE);
    if (slice->visit != tally->visit) {
        slice->visit = tally->visit;
        slice->queue.group_passes = 0;
        slice->queue.groups++;
    }
    slice->queue.group_passes += (float)fmax(passes * sharers(tally->launch, array, SLICE_BYTES),
                                             chain * sharers(tally->launch, array, KB_COST_WORD));
    slice->queue.launch_passes += (float)(tally->weight * fmax(passes, chain));
    tally->hottest_passes = KB_MAX(tally->hottest_passes, slice->queue.group_passes);
    /* If several of the sampled groups use a line, all groups are taken to. */
    if (slice->queue.groups > 2)
        tally->totals.hot_atomic_passes =
            KB_MAX(tally->totals.hot_atomic_passes, slice->queue.launch_passes);
}

/* L1 holds the last few lines that were stored to, and merges stores that follow at once. Other
 * warps' stores come in between one warp's, so those find less room. */
static bool joins_last_store(const cost_line_state *state, const sim_access *access,
                             const cost_lines *lines, double now)
{
    enum { MERGE_CYCLES = 20, LINES = 12, LINES_FOR_ONE_WARP = 4 };
    unsigned capacity = state->storing_warp == access->warp ? LINES_FOR_ONE_WARP : LINES;
    return state->written_words && fabs(now - state->stored_at) <= MERGE_CYCLES &&
           lines->count <= capacity;
}

static void tally_store(cost_tally *tally, const sim_access *access, const cost_lines *lines,
                        cost_array *array)
{
    kb_cost_counts *site = cost_tally_site(tally, access);
    cost_warp_clock *clock = &tally->scoreboard.warps[access->warp];
    for (unsigned i = 0; i < lines->count; i++) {
        uint32_t words = lines->lines[i].words;
        cost_line_state *state = touch(tally, &lines->lines[i]);
        unsigned sectors = cost_sectors_touched(words);
        if (joins_last_store(state, access, lines, clock->start)) {
            sectors &= ~cost_sectors_touched(state->written_words);
        } else {
            site->l2_write_lines += tally->weight;
            state->stored_at = (float)clock->start;
            if (words & state->written_words)
                queue_at_slice(tally, array, lines->lines[i].number, REWRITE_PASSES, 0);
            if (sectors & cost_sectors_touched(state->written_words))
                return_to_l2(tally, access, array, state, sectors);
        }
        state->storing_warp = (uint8_t)access->warp;
        state->progress = tally->progress[access->warp];
        site->l2_write_sectors += tally->weight * cost_count_bits(sectors);
        site->l2_partial_sectors +=
            tally->weight * cost_count_bits(sectors & ~cost_sectors_filled(words));
        note_write(tally, array, state, words);
    }
    tally->progress[access->warp] += lines->count;
    clock->last_store[0] = KB_MAX(clock->last_store[0], clock->start);
}

static bool is_contended(const cost_tally *tally, cost_array *array, const cost_line_state *state,
                         uint32_t words)
{
    if (tally->is_probe && (words & (state->neighbour_words[0] | state->neighbour_words[1])))
        array->is_contended = true;
    return array->is_contended;
}

/* Of the resident groups that swap one word, one wins each round and the others go round again.
 * So on average a group waits for half of them. */
static double rival_swaps(const cost_tally *tally, const cost_line_state *state, uint32_t words)
{
    bool is_retry = !(words & ~state->written_words);
    return is_retry ? 0 : tally->launch->resident / 2;
}

/* Recognises a lock: a swap, some other access, and then an exchange of the swapped word. Other
 * groups stall meanwhile, and the release queues behind their spinning. Gives that cost, in passes.
 */
static double turn_at_lock(cost_tally *tally, const sim_access *access, double passes)
{
    enum { SPIN_COST = 2 }; /* against a plain atomic, whichever of the two a spinner uses */
    const kb_gpu *gpu = tally->launch->gpu;
    cost_mutex *mutex = &tally->mutex;
    uint64_t address = access->base + access->offsets[__builtin_ctz(access->mask)];
    double now = tally->scoreboard.warps[access->warp].start;
    if (mutex->address != address || mutex->accesses < 2 ||
        access->instruction->mode != KB_ATOMIC_EXCHANGE) {
        *mutex = (cost_mutex){address, now};
        return 0;
    }
    mutex->address = 0;
    cost_tally_site(tally, access)->lock_turns += tally->weight;
    double held_ns = fmax(now - mutex->since, 0) / gpu->clock_mhz * 1e3;
    return held_ns / gpu->hot_atomic_pass_ns + SPIN_COST * passes * tally->launch->resident;
}

static void tally_atomic(cost_tally *tally, const sim_access *access, const cost_lines *lines,
                         cost_array *array)
{
    const kb_gpu *gpu = tally->launch->gpu;
    const sim_instruction *in = access->instruction;
    kb_cost_counts *site = cost_tally_site(tally, access);
    cost_collisions met;
    cost_request_collisions(access, lines, &met);
    unsigned lanes = cost_count_bits(access->mask);
    site->global_atomics += tally->weight * lanes;
    site->atomic_collisions += tally->weight * (lanes - met.addresses);

    /* The compiler combines a warp's integer operands first when all go to one address. */
    if (met.addresses == 1 && in->mode <= KB_ATOMIC_UMAX)
        met.line_passes[0] = 1;
    /* Floats that go to one address also wait for each other's sums. */
    double chain = 0, attempts = 1, all_passes = 0;
    if (in->mode == KB_ATOMIC_FADD && lines->count == 1)
        chain = met.deepest * gpu->hot_float_add_ns / gpu->hot_atomic_pass_ns;
    if (met.addresses == 1 && in->mode == KB_ATOMIC_CAS)
        attempts = cost_tally_contend(tally, access, gpu->l2_latency);
    attempts *= cost_atomic_operands(in) * cost_tally_lanes_in_step(tally, access);
    for (unsigned i = 0; i < lines->count; i++) {
        cost_line_state *state = touch(tally, &lines->lines[i]);
        bool swaps = in->mode == KB_ATOMIC_CAS || in->mode == KB_ATOMIC_EXCHANGE;
        if (swaps && is_contended(tally, array, state, lines->lines[i].words)) {
            chain = lines->count == 1 ? turn_at_lock(tally, access, met.line_passes[0]) : 0;
            if (in->mode == KB_ATOMIC_CAS)
                chain += rival_swaps(tally, state, lines->lines[i].words);
        }
        note_read(tally, array, state, lines->lines[i].words);
        note_write(tally, array, state, lines->lines[i].words);
        queue_at_slice(tally, array, lines->lines[i].number, attempts * met.line_passes[i], chain);
        state->cached_sectors = 0;
        all_passes += attempts * met.line_passes[i];
    }
    site->l2_atomic_passes += tally->weight * all_passes;
    cost_tally_use_pipe(tally, in, met.bank_depth * gpu->local_pass_cycles);
    cost_warp_clock *clock = &tally->scoreboard.warps[access->warp];
    clock->last_store[0] = KB_MAX(clock->last_store[0], clock->start);
    cost_scoreboard_deliver(&tally->scoreboard, access->warp, in,
                            clock->start + gpu->l2_latency + (all_passes - 1) * gpu->pass_latency);
}

/* L1 has the same banks as local memory, and looks up only a few lines in a cycle. */
static double l1_cycles(const kb_gpu *gpu, const sim_access *access, const cost_lines *lines)
{
    unsigned passes = KB_MAX(cost_bank_depth(lines), access->size / KB_COST_WORD);
    return KB_MAX(passes * gpu->local_pass_cycles, lines->count * gpu->l1_line_cycles);
}

unsigned cost_tally_global(cost_tally *tally, const sim_access *access)
{
    const kb_gpu *gpu = tally->launch->gpu;
    const sim_instruction *in = access->instruction;
    cost_array *array = find_array(tally->launch, access);
    tally->mutex.accesses++;
    cost_tally_threads(tally, access);
    cost_lines lines;
    cost_request_lines(access, &lines);
    tally->effort += LINE_EFFORT * lines.count;
    unsigned sectors = 0, words = 0;
    for (unsigned i = 0; i < lines.count; i++) {
        sectors += cost_count_bits(cost_sectors_touched(lines.lines[i].words));
        words += cost_count_bits(lines.lines[i].words);
    }
    if (in->op == SIM_ATOMIC && in->mode != KB_ATOMIC_LOAD) {
        tally_atomic(tally, access, &lines, array);
        return sectors;
    }

    kb_cost_counts *site = cost_tally_site(tally, access);
    unsigned bytes = KB_MIN(words * KB_COST_WORD, cost_count_bits(access->mask) * access->size);
    unsigned needed = (bytes + KB_COST_SECTOR - 1) / KB_COST_SECTOR;
    site->needed_sectors += tally->weight * needed;
    cost_tally_use_pipe(tally, in, l1_cycles(gpu, access, &lines));
    if (access->is_write && in->op != SIM_ATOMIC) {
        site->store_requests += tally->weight;
        site->store_sectors += tally->weight * sectors;

        tally_store(tally, access, &lines, array);
    } else {
        site->load_requests += tally->weight;
        site->load_sectors += tally->weight * sectors;
        site->load_bytes += tally->weight * bytes;
        site->lane_loads += tally->weight * cost_count_bits(access->mask);

        tally_load(tally, access, &lines, array);
    }
    return sectors;
}
