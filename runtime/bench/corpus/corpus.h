/* Kernels, from naive to tuned, whose real times judge the cost model. */
#ifndef KB_BENCH_CORPUS_CORPUS_H
#define KB_BENCH_CORPUS_CORPUS_H

#include "base/base.h"
#include "kb.h"
#include "sim/sim.h"

typedef struct {
    size_t count;
    kb_fill fill;
} corpus_array;

typedef struct {
    const char *name; /* "tree.cu" is the kernel `tree` of the CUDA file; "@..." may follow */
    size_t threads[2], groups[2]; /* zeros for the problem's own */
} corpus_variant;

enum { CORPUS_MAX_VARIANTS = 32 };

typedef struct corpus_problem corpus_problem;

/* Every kernel of a problem takes its inputs, its output and its sizes, in that order. */
struct corpus_problem {
    const char *name;
    const char *file; /* in kernels/, without the extension; NULL if it is the name */
    corpus_array inputs[2];
    kb_element element; /* of the output */
    size_t outputs;
    bool starts_at_zero;
    int sizes[3];
    size_t threads[2], groups[2];
    /* Adds the magnitudes of the terms to `scale`, which sets the tolerance for floats. */
    double (*expect)(const corpus_problem *problem, size_t index, double *scale);
    corpus_variant variants[CORPUS_MAX_VARIANTS];
    corpus_variant later[CORPUS_MAX_VARIANTS];
    corpus_variant blind[CORPUS_MAX_VARIANTS]; /* in kernels/blind/ */
};

extern const corpus_problem corpus_problems[];
extern const size_t corpus_problem_count;

typedef enum { CORPUS_FIT, CORPUS_HELD_OUT, CORPUS_LATER, CORPUS_BLIND, CORPUS_SETS } corpus_set;

typedef struct {
    const corpus_problem *problem;
    const corpus_variant *variant;
    char name[96]; /* "add/plain.cu" */
    kb_language language;
    corpus_set set;
} corpus_kernel;

/* All of them, problem by problem; malloc'd. */
corpus_kernel *corpus_list(size_t *count);

/* Keeps one problem's buffers and the last program on a device between kernels. Start from
 * {device}. */
typedef struct {
    kb_device *device;
    const corpus_problem *problem;
    kb_buffer *inputs[2], *output;
    kb_program *program;
    char program_path[128];
} corpus_bench;

/* The median of several runs on a real device, after checking the results. */
kb_status corpus_time(corpus_bench *bench, const corpus_kernel *kernel, double *microseconds);

/* One sampled run on `sim`. The cost lasts until the next, and is NULL if the sample was too long
 * to run. */
kb_status corpus_model(corpus_bench *bench, const corpus_kernel *kernel,
                       const kb_launch_cost **out);

#endif
