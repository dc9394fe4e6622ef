/* The parts of the cost model that need no kernel: samples, request shapes, GPU files, time. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "sim/cost/meter.h"
#include "sim/cost/model.h"
#include "sim/cost/request.h"
#include "sim/cost/sample.h"
#include "tests/harness.h"

enum { TRIALS = 500 };

static double weight_of_all(const cost_sample *sample, uint64_t total)
{
    double sum = 0;
    for (size_t i = 0; i < sample->count; i++) {
        ck_assert_uint_lt(sample->groups[i], total);
        ck_assert(i == 0 || sample->groups[i] > sample->groups[i - 1]);
        sum += sample->weights[i];
    }
    return sum;
}

START_TEST(a_sample_stands_for_every_group_once)
{
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        size_t grid[3] = {1 + kb_mix(seed, 0) % 3000, 1, 1};
        for (uint64_t axis = 1; axis <= seed % 3; axis++)
            grid[axis] = 1 + kb_mix(seed, axis) % 40;
        uint64_t total = grid[0] * grid[1] * grid[2];
        cost_sample sample;
        cost_choose_sample(grid, 1U << kb_mix(seed, 3) % 8, &sample);
        ck_assert_double_eq_tol(weight_of_all(&sample, total), (double)total, 1e-6);
        ck_assert(sample.groups[0] == 0 && sample.weights[0] == 1);
        ck_assert(sample.groups[sample.count - 1] == total - 1);
        ck_assert(sample.weights[sample.count - 1] == 1);

        cost_weigh_busy_groups(&sample,
                               (cost_busy_groups){1 + total / 10, 1 + total / 20, total / 9});
        ck_assert_double_eq_tol(weight_of_all(&sample, total), (double)total, 1e-6);
    }
}
END_TEST

START_TEST(a_sample_gives_every_eighth_its_share)
{
    static const size_t grids[][3] = {{262144, 1, 1}, {1000, 1, 1}, {128, 128, 1}, {256, 64, 1}};
    const size_t *grid = grids[_i];
    double total = (double)(grid[0] * grid[1]);
    for (unsigned spread = 8; spread <= 32; spread *= 2) {
        cost_sample sample;
        cost_choose_sample(grid, spread, &sample);
        double in_order[8] = {0}, across[8] = {0}, by_remainder[8] = {0};
        for (size_t i = 0; i < sample.count; i++) {
            uint64_t group = sample.groups[i];
            in_order[(int)(8 * (double)group / total)] += sample.weights[i];
            across[8 * (group % grid[0]) / grid[0]] += sample.weights[i];
            by_remainder[group % 8] += sample.weights[i];
        }
        for (int eighth = 0; eighth < 8; eighth++) {
            ck_assert_double_eq_tol(in_order[eighth], total / 8, 2);
            ck_assert_double_eq_tol(across[eighth], total / 8, 2);
            ck_assert_double_eq_tol(by_remainder[eighth], total / 8, 2);
        }
    }
}
END_TEST

START_TEST(request_shapes_match_a_plain_count)
{
    enum { WORDS = 4096 };
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        int64_t offsets[SIM_LANES];
        sim_access access = {.mask = (uint32_t)kb_mix(seed, 99) | 1, .size = 4, .offsets = offsets};
        unsigned on_word[WORDS] = {0}, in_bank[COST_BANKS] = {0}, words = 0, depth = 0, deepest = 0;
        bool in_line[WORDS / 32] = {0};
        unsigned line_count = 0;
        for (unsigned lane = 0; lane < SIM_LANES; lane++) {
            uint64_t word = kb_mix(seed, lane) % (WORDS >> seed % 12);
            offsets[lane] = (int64_t)word * 4;
            if (!(access.mask >> lane & 1))
                continue;
            words += on_word[word] == 0;
            in_bank[word % COST_BANKS] += on_word[word]++ == 0;
            line_count += !in_line[word / 32];
            in_line[word / 32] = true;
            depth = KB_MAX(depth, in_bank[word % COST_BANKS]);
            deepest = KB_MAX(deepest, on_word[word]);
        }
        cost_lines lines;
        cost_collisions met;
        cost_request_lines(&access, &lines);
        cost_request_collisions(&access, &lines, &met);
        ck_assert_uint_eq(lines.count, line_count);
        ck_assert_uint_eq(cost_request_banks(&access).passes, depth);
        ck_assert_uint_eq(met.addresses, words);
        ck_assert_uint_eq(met.deepest, deepest);
    }
}
END_TEST

/* Cycles for each of these were measured on an H100. */
START_TEST(wide_local_loads_take_the_measured_passes)
{
    static const struct {
        unsigned size, lanes_together, period, stride, passes;
    } cases[] = {{8, 1, 32, 8, 2},   {8, 2, 32, 8, 1},    {8, 1, 2, 8, 1},   {8, 1, 16, 64, 16},
                 {16, 1, 32, 16, 4}, {16, 32, 32, 16, 2}, {16, 1, 4, 16, 4}, {16, 1, 16, 64, 16}};
    for (size_t i = 0; i < KB_COUNT(cases); i++) {
        int64_t offsets[SIM_LANES];
        for (unsigned lane = 0; lane < SIM_LANES; lane++)
            offsets[lane] = lane % cases[i].period / cases[i].lanes_together * cases[i].stride;
        sim_access access = {.mask = UINT32_MAX, .size = cases[i].size, .offsets = offsets};
        ck_assert_uint_eq(cost_request_banks(&access).passes, cases[i].passes);
    }
}
END_TEST

START_TEST(occupancy_names_its_limit)
{
    static const struct {
        unsigned threads, registers, local, groups;
        kb_occupancy_limit limit;
    } cases[] = {{256, 32, 0, 8, KB_LIMIT_WARPS},
                 {32, 32, 0, 32, KB_LIMIT_GROUPS},
                 {256, 33, 0, 6, KB_LIMIT_REGISTERS},
                 {256, 32, 48 << 10, 4, KB_LIMIT_LOCAL_MEMORY}};
    for (size_t i = 0; i < KB_COUNT(cases); i++) {
        kb_occupancy occupancy = {.group_threads = cases[i].threads,
                                  .registers = cases[i].registers,
                                  .local_memory = cases[i].local};
        kb_cost_occupancy(kb_sim_gpu(), &occupancy);
        ck_assert_uint_eq(occupancy.groups_per_unit, cases[i].groups);
        ck_assert_int_eq(occupancy.limit, cases[i].limit);
    }
}
END_TEST

/* Stands in for a kernel whose groups do nothing, except for one that never ends. */
static sim_trial_outcome run_with_endless_group(void *context, const uint64_t *groups, size_t count,
                                                uint64_t limit, const sim_observer *observer)
{
    ck_assert_uint_le(limit, 1 << 24);
    for (size_t i = 0; i < count; i++) {
        if (groups[i] == *(const uint64_t *)context)
            return SIM_TRIAL_TOO_LONG;
        if (observer->group_begin) {
            observer->group_begin(observer->context, groups[i]);
            observer->group_end(observer->context);
        }
    }
    return SIM_TRIAL_DONE;
}

START_TEST(a_group_that_is_too_long_leaves_no_cost)
{
    enum { GROUPS = 1000 };
    static const sim_kernel kernel;
    static kb_launch_cost cost;
    const kb_launch_plan plan = {.groups = {GROUPS, 1, 1}, .threads = {64, 1, 1}};
    uint64_t endless[] = {0, GROUPS - 1, GROUPS};
    for (size_t i = 0; i < KB_COUNT(endless); i++) {
        sim_trial trial = {&endless[i], run_with_endless_group};
        ck_assert(cost_measure_launch(&kernel, &plan, false, &trial, &cost) ==
                  (endless[i] >= GROUPS));
    }
    ck_assert_int_eq(cost.bottleneck, KB_BOUND_LAUNCH);
}
END_TEST

/* Like a matrix product of this side. */
static void cubic_cost(double side, kb_launch_cost *cost)
{
    *cost = (kb_launch_cost){.occupancy = {.group_threads = 256, .registers = 32},
                             .counts = {.instructions = side * side * side / 16, .barriers = 7},
                             .totals = {.groups = side * side / 256,
                                        .dram_read_bytes = 8 * side * side,
                                        .longest_group_cycles = side},
                             .line_count = 1};
    cost->lines[0].counts = cost->counts;
    kb_cost_occupancy(kb_sim_gpu(), &cost->occupancy);
    cost_model_time(kb_sim_gpu(), cost);
}

START_TEST(each_count_is_carried_along_its_own_power)
{
    static kb_launch_cost small, large, full, carried;
    cubic_cost(64, &small);
    cubic_cost(128, &large);
    cubic_cost(2048, &full);
    kb_cost_extrapolate((kb_cost_point){&small, 64}, (kb_cost_point){&large, 128}, 2048, &carried);
    ck_assert(carried.extrapolated);
    ck_assert_double_eq(carried.totals.groups, 16384);
    ck_assert_double_eq_tol(carried.counts.barriers, 7, 1e-9);
    ck_assert_double_eq_tol(carried.lines[0].counts.instructions, full.counts.instructions, 1);
    ck_assert_double_eq_tol(carried.microseconds, full.microseconds, 1e-6);
    ck_assert_int_eq(carried.bottleneck, KB_BOUND_ISSUE);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("cost parts");
    TCase *parts = tcase_create("parts");
    tcase_add_test(parts, a_sample_stands_for_every_group_once);
    tcase_add_loop_test(parts, a_sample_gives_every_eighth_its_share, 0, 4);
    tcase_add_test(parts, request_shapes_match_a_plain_count);
    tcase_add_test(parts, wide_local_loads_take_the_measured_passes);
    tcase_add_test(parts, occupancy_names_its_limit);
    tcase_add_test(parts, a_group_that_is_too_long_leaves_no_cost);
    tcase_add_test(parts, each_count_is_carried_along_its_own_power);
    suite_add_tcase(suite, parts);
    return suite;
}
