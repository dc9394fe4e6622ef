/* The launches that the simulator is timed on: exercises' OpenCL solutions. */
#ifndef GRADER_BENCH_LAUNCHER_WORKLOADS_H
#define GRADER_BENCH_LAUNCHER_WORKLOADS_H

#include "sim/sim.h"

/* A problem has `rank` int arguments: a length, rows and columns, or a product's m, n and k. */
typedef struct {
    const char *exercise, *kernel;
    unsigned rank, input_count;
    kb_element element; /* of the inputs */
    size_t threads[2];
    size_t share[2]; /* a group's part of each side */
    enum { OUTPUT_PER_ELEMENT, OUTPUT_PER_GROUP, OUTPUT_PER_THREAD_OF_A_GROUP } outputs;
    size_t sides[3]; /* by workload_size; 0 leaves it out */
} workload;

typedef enum { SIZE_FOR_OCLGRIND, SIZE_CHECKED, SIZE_UNCHECKED } workload_size;

/* clang-format off */
static const workload workloads[] = {
    {"add",              "add",              1, 2, KB_F32, {256},    {256},    .sides = {1 << 17, 1 << 20, 1 << 22}},
    {"add-stride",       "add_stride",       1, 2, KB_F32, {256},    {8192},   .sides = {0, 1 << 20, 1 << 22}},
    {"square-coalesced", "square_coalesced", 2, 1, KB_F32, {32, 8},  {256, 8}, .sides = {0, 1024, 2048}},
    {"matmul-naive",     "matmul_naive",     3, 2, KB_F32, {16, 16}, {16, 16}, .sides = {0, 192, 384}},
    {"sum-blocks",       "sum_blocks",       1, 1, KB_F32, {256},    {256},    OUTPUT_PER_GROUP, {1 << 15, 1 << 20, 1 << 22}},
    {"dot",              "dot_partials",     1, 2, KB_F32, {256},    {4096},   OUTPUT_PER_GROUP, {0, 1 << 21, 1 << 23}},
    {"transpose",        "transpose",        2, 1, KB_F32, {32, 8},  {32, 32}, .sides = {256, 1024, 2048}},
    {"matmul-tiled",     "matmul_tiled",     3, 2, KB_F32, {16, 16}, {16, 16}, .sides = {64, 192, 512}},
    {"matmul-registers", "matmul_registers", 3, 2, KB_F32, {16, 16}, {64, 64}, .sides = {0, 256, 512}},
    {"scan-block",       "scan_block",       1, 1, KB_I32, {256},    {256},    .sides = {1 << 14, 1 << 19, 1 << 22}},
    {"histogram",        "histogram",        1, 1, KB_U8,  {256},    {4096},   OUTPUT_PER_THREAD_OF_A_GROUP, {1 << 17, 1 << 21, 1 << 24}},
    {"stencil",          "stencil",          2, 1, KB_F32, {32, 8},  {32, 8},  .sides = {0, 512, 2048}},
};
/* clang-format on */

enum { WORKLOADS = sizeof workloads / sizeof workloads[0] };

/* In each input, where the first side is `times` as long as the others. */
static inline size_t workload_elements(const workload *work, size_t side, size_t times)
{
    return side * times * (work->rank == 1 ? 1 : side);
}

static inline size_t workload_outputs(const workload *work, size_t elements)
{
    return work->outputs == OUTPUT_PER_ELEMENT ? elements
           : work->outputs == OUTPUT_PER_GROUP ? elements / work->share[0]
                                               : work->threads[0];
}

#endif
