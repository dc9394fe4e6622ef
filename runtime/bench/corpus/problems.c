/* The problems, their right answers, and the kernels that solve each. The first six have the
 * launches and full sizes of the core exercises. */
#include <math.h>

#include "base/base.h"
#include "bench/corpus/corpus.h"

enum { BIG = 1 << 26, MEDIUM = 1 << 24, SMALL = 1 << 22, SIDE = 8192, MATRIX = 2048 };

#define REALS(count, seed)                                                                         \
    {                                                                                              \
        count,                                                                                     \
        {                                                                                          \
            KB_FILL_UNIFORM, KB_F32, -1, 1, seed                                                   \
        }                                                                                          \
    }
#define FRACTIONS(count, seed)                                                                     \
    {                                                                                              \
        count,                                                                                     \
        {                                                                                          \
            KB_FILL_UNIFORM, KB_F32, 0.5, 0.95, seed                                               \
        }                                                                                          \
    }
#define INTEGERS(count, element, low, high)                                                        \
    {                                                                                              \
        count,                                                                                     \
        {                                                                                          \
            KB_FILL_INTEGERS, element, low, high, 3                                                \
        }                                                                                          \
    }

static double input(const corpus_problem *problem, int array, size_t index)
{
    return kb_fill_value(&problem->inputs[array].fill, index);
}

static double term(double value, double *scale)
{
    *scale += fabs(value);
    return value;
}

static double sum_range(const corpus_problem *problem, size_t first, size_t end, double *scale)
{
    double sum = 0;
    for (size_t i = first; i < end; i++)
        sum += term(input(problem, 0, i), scale);
    return sum;
}

static double expect_add(const corpus_problem *problem, size_t index, double *scale)
{
    return term(input(problem, 0, index), scale) + term(input(problem, 1, index), scale);
}

static double expect_sum_blocks(const corpus_problem *problem, size_t index, double *scale)
{
    return sum_range(problem, index * 256, index * 256 + 256, scale);
}

static double expect_transpose(const corpus_problem *problem, size_t index, double *scale)
{
    return term(input(problem, 0, index % SIDE * SIDE + index / SIDE), scale);
}

static double expect_matmul(const corpus_problem *problem, size_t index, double *scale)
{
    size_t row = index / MATRIX, col = index % MATRIX;
    double sum = 0;
    for (size_t i = 0; i < MATRIX; i++)
        sum +=
            term(input(problem, 0, row * MATRIX + i) * input(problem, 1, i * MATRIX + col), scale);
    return sum;
}

static double expect_scan_block(const corpus_problem *problem, size_t index, double *scale)
{
    return sum_range(problem, index / 256 * 256, index + 1, scale);
}

static double expect_histogram(const corpus_problem *problem, size_t index, double *scale)
{
    static double counts[256];
    if (counts[index] == 0)
        for (size_t i = 0; i < problem->inputs[0].count; i++)
            counts[(int)input(problem, 0, i)]++;
    return term(counts[index], scale);
}

static double expect_dot(const corpus_problem *problem, size_t index, double *scale)
{
    double sum = 0;
    for (size_t i = index; i < problem->inputs[0].count; i++)
        sum += input(problem, 0, i) * input(problem, 1, i);
    /* Millions of additions to one float drift further than the usual tolerance. */
    *scale = 100 * sqrt((double)problem->inputs[0].count);
    return sum;
}

static double expect_stencil(const corpus_problem *problem, size_t index, double *scale)
{
    long row = (long)index / SIDE, col = (long)index % SIDE;
    double sum = 0;
    for (long y = row - 2; y <= row + 2; y++)
        for (long x = col - 2; x <= col + 2; x++) {
            long at = KB_MIN(KB_MAX(y, 0), SIDE - 1) * SIDE + KB_MIN(KB_MAX(x, 0), SIDE - 1);
            sum += term(input(problem, 0, (size_t)at), scale);
        }
    return sum;
}

static double expect_matvec(const corpus_problem *problem, size_t index, double *scale)
{
    double sum = 0;
    for (size_t i = 0; i < SIDE; i++)
        sum += term(input(problem, 0, index * SIDE + i) * input(problem, 1, i), scale);
    return sum;
}

static double expect_series(const corpus_problem *problem, size_t index, double *scale)
{
    double sum = 0;
    for (int k = 1; k <= problem->sizes[1]; k++)
        sum += term(pow(input(problem, 0, index), k) / k, scale);
    return sum;
}

static double expect_scramble(const corpus_problem *problem, size_t index, double *scale)
{
    uint32_t value = (uint32_t)input(problem, 0, index);
    for (size_t k = 0; k < (index % 4 + 1) * (size_t)problem->sizes[1]; k++)
        value = (value ^ value >> (11 + index % 4)) * 2654435761U;
    return term(value, scale);
}

static double expect_gather(const corpus_problem *problem, size_t index, double *scale)
{
    return term(input(problem, 1, (size_t)input(problem, 0, index)), scale);
}

const corpus_problem corpus_problems[] = {
    {.name = "add",
     .inputs = {REALS(BIG, 1), REALS(BIG, 2)},
     .element = KB_F32,
     .outputs = BIG,
     .sizes = {BIG},
     .threads = {256},
     .groups = {BIG / 256},
     .expect = expect_add,
     .variants = {{.name = "plain.cu"},
                  {.name = "grid_stride.cu"},
                  {.name = "vector.cu"},
                  {.name = "staged.cu"},
                  {.name = "swapped.cu"},
                  {.name = "one_thread.cu"},
                  {.name = "chunks_of_8.cu"},
                  {.name = "chunks_of_32.cu"},
                  {.name = "two_steps.cu"},
                  {.name = "with_atomics.cu"},
                  {.name = "shuffled_lanes.cu"},
                  {.name = "one_warp.cu"},
                  {.name = "plain.cl"},
                  {.name = "pairs.cl"},
                  {.name = "every_eighth_group.cl"},
                  {.name = "searching.cl"}},
     .later = {{.name = "backwards.cu"},
               {.name = "chunks_of_4.cu"},
               {.name = "chunks_of_16.cu"},
               {.name = "few_groups.cu"},
               {.name = "interleaved_halves.cu"},
               {.name = "whole_slice_each.cu"},
               {.name = "vectors.cl"},
               {.name = "by_columns.cl"}},
     .blind = {{.name = "wide_modulo.cu"},
               {.name = "volatile_steps.cu"},
               {.name = "exchange_then_add.cu"},
               {.name = "last_groups.cu"},
               {.name = "private_batches.cu"},
               {.name = "pairs_of_floats.cu"},
               {.name = "search_for_own.cu"},
               {.name = "group_copies.cl"},
               {.name = "sixteen_wide.cl"},
               {.name = "permuted_lanes.cl"}}},
    {.name = "sum_blocks",
     .inputs = {REALS(BIG, 1)},
     .element = KB_F32,
     .outputs = BIG / 256,
     .sizes = {BIG},
     .threads = {256},
     .groups = {BIG / 256},
     .expect = expect_sum_blocks,
     .variants = {{.name = "tree.cu"},
                  {.name = "tree_by_size.cu"},
                  {.name = "modulo.cu"},
                  {.name = "strided.cu"},
                  {.name = "shuffles.cu"},
                  {.name = "tree_then_shuffles.cu"},
                  {.name = "serial_local.cu"},
                  {.name = "serial_global.cu"},
                  {.name = "local_atomic.cu"},
                  {.name = "shuffles_then_atomic.cu"},
                  {.name = "global_atomic.cu"},
                  {.name = "everyone_sums.cu"},
                  {.name = "two_levels.cu"},
                  {.name = "one_warp.cu"},
                  {.name = "taking_turns.cu"},
                  {.name = "sum_in_output.cu"},
                  {.name = "tree.cl"},
                  {.name = "masked.cl"},
                  {.name = "serial_in_place.cl"},
                  {.name = "compare_and_swap.cl"}},
     .later = {{.name = "in_double.cu"},
               {.name = "two_barriers.cu"},
               {.name = "warp_synchronous.cu"},
               {.name = "atomic_each_warp.cu"},
               {.name = "eight_counters.cu"},
               {.name = "compensated.cu"},
               {.name = "lane_leaders.cu"},
               {.name = "modulo.cl"},
               {.name = "serial_local.cl"},
               {.name = "serial_global.cl"}},
     .blind = {{.name = "local_swap_loop.cu"},
               {.name = "thread_for_each_group.cu"},
               {.name = "warp_for_each_group.cu"},
               {.name = "everyone_sums_doubles.cu"},
               {.name = "private_tree.cu"},
               {.name = "broadcast_each_lane.cu"},
               {.name = "powers_by_pow.cu"},
               {.name = "global_swap_loop.cl"},
               {.name = "dots_of_four.cl"},
               {.name = "running_output.cl"}}},
    {.name = "transpose",
     .inputs = {REALS(BIG, 1)},
     .element = KB_F32,
     .outputs = BIG,
     .sizes = {SIDE, SIDE},
     .threads = {32, 8},
     .groups = {SIDE / 32, SIDE / 32},
     .expect = expect_transpose,
     .variants = {{.name = "scattered_writes.cu"},
                  {.name = "scattered_reads.cu"},
                  {.name = "padded.cu"},
                  {.name = "unpadded.cu"},
                  {.name = "padded_by_two.cu"},
                  {.name = "swizzled.cu"},
                  {.name = "conflicts_on_store.cu"},
                  {.name = "idle_tile.cu"},
                  {.name = "four_in_a_row.cu"},
                  {.name = "one_warp.cu"},
                  {.name = "one_thread.cu"},
                  {.name = "flat_by_output.cu"},
                  {.name = "flat_by_input.cu"},
                  {.name = "patches.cu"},
                  {.name = "unpadded.cl"},
                  {.name = "padded.cl"},
                  {.name = "scattered_reads.cl"},
                  {.name = "scattered_writes.cl"}},
     .later = {{.name = "strips.cu"},
               {.name = "padded_by_four.cu"},
               {.name = "both_scattered.cu"},
               {.name = "column_walk.cu"},
               {.name = "diagonals.cu"},
               {.name = "two_by_two.cu"},
               {.name = "flat_tile.cl"},
               {.name = "grid_stride.cl"}},
     .blind = {{.name = "cycle_formula.cu"},
               {.name = "thread_for_each_row.cu"},
               {.name = "four_by_four_vectors.cu"},
               {.name = "rotating_shuffles.cu"},
               {.name = "swap_in_tile.cu"},
               {.name = "by_exchanges.cu"},
               {.name = "diagonal_groups_work.cu"},
               {.name = "leader_moves_tile.cl"},
               {.name = "skewed_volatile_tile.cl"},
               {.name = "gather_by_division.cl"}}},
    {.name = "matmul",
     .inputs = {REALS(SMALL, 1), REALS(SMALL, 2)},
     .element = KB_F32,
     .outputs = SMALL,
     .sizes = {MATRIX, MATRIX, MATRIX},
     .threads = {16, 16},
     .groups = {MATRIX / 16, MATRIX / 16},
     .expect = expect_matmul,
     .variants = {{.name = "naive.cu"},
                  {.name = "naive_swapped.cu"},
                  {.name = "tiled.cu"},
                  {.name = "tiled_padded.cu"},
                  {.name = "tiled_swapped.cu"},
                  {.name = "tiled_b_transposed.cu"},
                  {.name = "tiled_double.cu"},
                  {.name = "sum_in_output.cu"},
                  {.name = "barrier_each_step.cu"},
                  {.name = "not_unrolled.cu"},
                  {.name = "only_a_tiled.cu"},
                  {.name = "deep_tiles.cu"},
                  {.name = "quarter_of_groups.cu"},
                  {.name = "with_atomics.cu"},
                  {.name = "tiled.cl"},
                  {.name = "tiled_with_bound.cl"},
                  {.name = "naive_swapped.cl"},
                  {.name = "naive.cl"}},
     .later = {{.name = "double_buffered.cu"},
               {.name = "sum_in_local.cu"},
               {.name = "one_row_loads.cu"},
               {.name = "naive_double.cu"},
               {.name = "scattered_tile_loads.cu"},
               {.name = "a_by_shuffles.cu"},
               {.name = "flat_tiles.cl"},
               {.name = "sum_in_output.cl"}},
     .blind = {{.name = "staggered_start.cu"},
               {.name = "vectors_along_a.cu"},
               {.name = "volatile_tiles.cu"},
               {.name = "warp_for_each_output.cu"},
               {.name = "every_fourth_group.cu"},
               {.name = "thread_for_each_strip.cu"},
               {.name = "private_copies.cl"},
               {.name = "dots_in_tiles.cl"},
               {.name = "flat_walking_pointers.cl"},
               {.name = "tiles_of_four.cl"}}},
    {.name = "scan_block",
     .inputs = {INTEGERS(BIG, KB_I32, -900, 1000)},
     .element = KB_I32,
     .outputs = BIG,
     .sizes = {BIG},
     .threads = {256},
     .groups = {BIG / 256},
     .expect = expect_scan_block,
     .variants = {{.name = "two_barriers.cu"},
                  {.name = "double_buffer.cu"},
                  {.name = "blelloch.cu"},
                  {.name = "blelloch_padded.cu"},
                  {.name = "brent_kung.cu"},
                  {.name = "shuffles.cu"},
                  {.name = "shuffles_then_loop.cu"},
                  {.name = "serial_local.cu"},
                  {.name = "serial_global.cu"},
                  {.name = "quadratic_local.cu"},
                  {.name = "quadratic_global.cu"},
                  {.name = "in_global.cu"},
                  {.name = "taking_turns.cu"},
                  {.name = "rows_of_16.cu"},
                  {.name = "sklansky.cl"},
                  {.name = "two_barriers.cl"},
                  {.name = "backwards.cl"},
                  {.name = "serial_local.cl"}},
     .later = {{.name = "swapped_pointers.cu"},
               {.name = "compact_sweeps.cu"},
               {.name = "one_warp.cu"},
               {.name = "masked_full_loop.cu"},
               {.name = "from_last_output.cu"},
               {.name = "by_atomics.cu"},
               {.name = "quadratic_global.cl"},
               {.name = "copy_back.cl"}},
     .blind = {{.name = "ballots_of_bits.cu"},
               {.name = "eight_in_registers.cu"},
               {.name = "scatter_to_outputs.cu"},
               {.name = "fenwick_tree.cu"},
               {.name = "table_of_levels.cu"},
               {.name = "lane_by_lane.cu"},
               {.name = "thread_for_each_group.cu"},
               {.name = "vectors_then_totals.cl"},
               {.name = "adding_into_output.cl"},
               {.name = "private_whole_group.cl"}}},
    {.name = "histogram",
     .inputs = {INTEGERS(BIG, KB_U8, 0, 255)},
     .element = KB_U32,
     .outputs = 256,
     .starts_at_zero = true,
     .sizes = {BIG},
     .threads = {256},
     .groups = {BIG / 4096},
     .expect = expect_histogram,
     .variants = {{.name = "global_atomics.cu"},
                  {.name = "global_chunks.cu"},
                  {.name = "local_slices.cu"},
                  {.name = "local_grid_stride.cu"},
                  {.name = "local_chunks.cu"},
                  {.name = "local_vectors.cu"},
                  {.name = "one_for_each_warp.cu"},
                  {.name = "serial_merge.cu"},
                  {.name = "thread_for_each_bin.cu"},
                  {.name = "serial_count.cu"},
                  {.name = "private_counts.cu"},
                  {.name = "float_counts.cu"},
                  {.name = "merge_each_round.cu"},
                  {.name = "few_groups.cu"},
                  {.name = "local_grid_stride.cl"},
                  {.name = "local_slices.cl"},
                  {.name = "staged_search.cl"},
                  {.name = "global_atomics.cl"}},
     .later = {{.name = "four_bytes.cu"},
               {.name = "compare_and_swap.cu"},
               {.name = "each_warp_merges.cu"},
               {.name = "lock_by_exchange.cu"},
               {.name = "lock_by_swap.cu"},
               {.name = "lock_held_long.cu"},
               {.name = "one_thread_global.cu"},
               {.name = "strided_merge.cu"},
               {.name = "one_warp.cu"},
               {.name = "serial_clear_and_merge.cl"},
               {.name = "thread_for_each_bin.cl"}},
     .blind = {{.name = "matched_lanes.cu"},
               {.name = "merge_by_swapping.cu"},
               {.name = "packed_halves.cu"},
               {.name = "sorted_runs.cu"},
               {.name = "counting_barriers.cu"},
               {.name = "column_for_each_lane.cu"},
               {.name = "local_swap_loops.cl"},
               {.name = "group_for_each_bin.cl"},
               {.name = "compare_sixteen.cl"},
               {.name = "merge_one_by_one.cl"}}},
    {.name = "dot",
     .inputs = {REALS(MEDIUM, 1), REALS(MEDIUM, 2)},
     .element = KB_F32,
     .outputs = 1,
     .starts_at_zero = true,
     .sizes = {MEDIUM},
     .threads = {256},
     .groups = {MEDIUM / 256},
     .expect = expect_dot,
     .variants = {{.name = "atomic_each.cu"},
                  {.name = "atomic_each_warp.cu"},
                  {.name = "tree.cu"},
                  {"grid_stride.cu", {256}, {1024}},
                  {"grid_stride.cu@32-groups", {256}, {32}},
                  {"chunks.cu", {256}, {1024}}},
     .later = {{.name = "local_atomics.cu"}, {.name = "serial_groups.cu"}}},
    {.name = "stencil",
     .inputs = {REALS(BIG, 1)},
     .element = KB_F32,
     .outputs = BIG,
     .sizes = {SIDE},
     .threads = {16, 16},
     .groups = {SIDE / 16, SIDE / 16},
     .expect = expect_stencil,
     .variants = {{.name = "direct.cu"},
                  {.name = "swapped.cu"},
                  {.name = "tiled.cu"},
                  {"sliding.cu", {128, 1}, {SIDE / 128, SIDE / 16}},
                  {"direct.cu@32x32", {32, 32}, {SIDE / 32, SIDE / 32}},
                  {"direct.cu@4x4", {4, 4}, {SIDE / 4, SIDE / 4}}},
     .later = {{.name = "sum_in_output.cu"}, {.name = "separable.cu"}}},
    {.name = "matvec",
     .inputs = {REALS(BIG, 1), REALS(SIDE, 2)},
     .element = KB_F32,
     .outputs = SIDE,
     .starts_at_zero = true,
     .sizes = {SIDE},
     .threads = {256},
     .groups = {SIDE},
     .expect = expect_matvec,
     .variants = {{"thread_for_each_row.cu", {64}, {SIDE / 64}},
                  {"warp_for_each_row.cu", {256}, {SIDE / 8}},
                  {.name = "group_for_each_row.cu"},
                  {"atomic_each.cu", {256}, {BIG / 256}}},
     .later = {{.name = "chunks_of_a_row.cu"}, {.name = "one_thread.cu"}}},
    {.name = "matmul_registers",
     .inputs = {REALS(SMALL, 1), REALS(SMALL, 2)},
     .element = KB_F32,
     .outputs = SMALL,
     .sizes = {MATRIX, MATRIX, MATRIX},
     .threads = {16, 16},
     .groups = {MATRIX / 64, MATRIX / 64},
     .expect = expect_matmul,
     .variants = {{"side_2.cu", {16, 16}, {MATRIX / 32, MATRIX / 32}},
                  {.name = "side_4.cu"},
                  {"side_8.cu", {16, 16}, {MATRIX / 128, MATRIX / 128}},
                  {.name = "side_4_untiled.cu"}}},
    {.name = "series",
     .inputs = {FRACTIONS(SMALL, 1)},
     .element = KB_F32,
     .outputs = SMALL,
     .sizes = {SMALL, 64},
     .threads = {256},
     .groups = {SMALL / 256},
     .expect = expect_series,
     .variants = {{.name = "dividing.cu"},
                  {.name = "with_pow.cu"},
                  {.name = "with_exp.cu"},
                  {.name = "in_double.cu"},
                  {.name = "fast_division.cu"},
                  {.name = "table.cu"}},
     .later = {{.name = "powers_afresh.cu"}, {.name = "by_squaring.cu"}}},
    {.name = "scramble",
     .inputs = {INTEGERS(SMALL, KB_I32, 1, 1e9)},
     .element = KB_U32,
     .outputs = SMALL,
     .sizes = {SMALL, 32},
     .threads = {256},
     .groups = {SMALL / 256},
     .expect = expect_scramble,
     .variants = {{.name = "four_branches.cu"},
                  {.name = "sorted_branches.cu"},
                  {.name = "one_loop.cu"},
                  {.name = "one_lane.cu"}}},
    {.name = "gather_l1",
     .file = "gather",
     .inputs = {INTEGERS(MEDIUM, KB_I32, 0, 4096 - 1), REALS(4096, 2)},
     .element = KB_F32,
     .outputs = MEDIUM,
     .sizes = {MEDIUM},
     .threads = {256},
     .groups = {MEDIUM / 256},
     .expect = expect_gather,
     .variants = {{.name = "plain.cu"}, {"four_each.cu", {256}, {MEDIUM / 1024}}}},
    {.name = "gather_l2",
     .file = "gather",
     .inputs = {INTEGERS(MEDIUM, KB_I32, 0, (1 << 20) - 1), REALS(1 << 20, 2)},
     .element = KB_F32,
     .outputs = MEDIUM,
     .sizes = {MEDIUM},
     .threads = {256},
     .groups = {MEDIUM / 256},
     .expect = expect_gather,
     .variants = {{"four_each.cu", {256}, {MEDIUM / 1024}}, {.name = "plain.cu"}}},
    {.name = "gather_dram",
     .file = "gather",
     .inputs = {INTEGERS(MEDIUM, KB_I32, 0, BIG - 1), REALS(BIG, 2)},
     .element = KB_F32,
     .outputs = MEDIUM,
     .sizes = {MEDIUM},
     .threads = {256},
     .groups = {MEDIUM / 256},
     .expect = expect_gather,
     .variants = {{.name = "plain.cu"}, {"four_each.cu", {256}, {MEDIUM / 1024}}}},
};

const size_t corpus_problem_count = KB_COUNT(corpus_problems);
