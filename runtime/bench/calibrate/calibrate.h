/* The micro-benchmarks behind a GPU's constants. */
#ifndef KB_BENCH_CALIBRATE_CALIBRATE_H
#define KB_BENCH_CALIBRATE_CALIBRATE_H

#include "kb.h"
#include "sim/sim.h"

typedef struct {
    kb_device *device;
    kb_buffer *data; /* zeros: `words` of them, and a few more */
    unsigned words;
    kb_status status; /* the first failure; every later measurement then gives 1 */
    kb_gpu gpu;
} calibration;

typedef struct {
    const char *file, *define, *kernel;
    size_t groups, threads;
    int rounds;
    unsigned a, b;
} benchmark;

/* The median microseconds of a launch. It also prints the figure on standard error. */
double calibrate_time(calibration *c, benchmark bench);

/* The microseconds that `rounds` more rounds add, free of what a launch itself costs. */
double calibrate_slope(calibration *c, benchmark bench);

/* Groups of 256 threads that fill the GPU once. */
size_t calibrate_full_gpu(const calibration *c);

/* In this order: each needs the constants of the ones before. */
void calibrate_unit(calibration *c);
void calibrate_memory(calibration *c);
void calibrate_transfers(calibration *c);

#endif
