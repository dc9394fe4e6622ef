/* The constants of a compute unit, and of starting work on it. */
#include <math.h>

#include "bench/calibrate/calibrate.h"

enum { STEPS = 64, LANES = 32, MANY_GROUPS = 1 << 18 };

static benchmark unit(const char *kernel, size_t groups, size_t threads, int rounds, unsigned a)
{
    return (benchmark){
        "unit.cu", groups > 1 ? "CHAINS=4" : "CHAINS=1", kernel, groups, threads, rounds, a, 0};
}

/* Cycles for a step of one group, alone on the GPU. */
static double latency(calibration *c, const char *kernel, size_t threads, unsigned a)
{
    enum { ROUNDS = 128 };
    return calibrate_slope(c, unit(kernel, 1, threads, ROUNDS, a)) * c->gpu.clock_mhz / ROUNDS /
           STEPS;
}

/* Cycles of a full unit for one warp's step. */
static double throughput(calibration *c, const char *kernel, int rounds, unsigned a)
{
    double microseconds = calibrate_slope(c, unit(kernel, calibrate_full_gpu(c), 256, rounds, a));
    return microseconds * c->gpu.clock_mhz / rounds / STEPS / c->gpu.warps_per_unit;
}

static void calibrate_clock(calibration *c)
{
    enum { WARM_UP_CYCLES = 50 << 20, CYCLES = 2 << 20 };
    size_t groups = calibrate_full_gpu(c);
    calibrate_time(c, unit("spin", groups, 256, WARM_UP_CYCLES, 0));
    c->gpu.clock_mhz = round(CYCLES / calibrate_slope(c, unit("spin", groups, 256, CYCLES, 0)));
}

static void calibrate_launches(calibration *c)
{
    kb_gpu *gpu = &c->gpu;
    gpu->launch_us = calibrate_time(c, unit("nothing", 1, LANES, 0, 0));
    double small = calibrate_time(c, unit("nothing", MANY_GROUPS, LANES, 0, 0)) - gpu->launch_us;
    double large = calibrate_time(c, unit("nothing", MANY_GROUPS, 1024, 0, 0)) - gpu->launch_us;
    gpu->group_ns = small * 1e3 / MANY_GROUPS;
    gpu->warp_ns = large * 1e3 / MANY_GROUPS / (1024.0 / LANES);

    /* Groups that each last a known time: the rest of a wave is the change-over. */
    enum { LIFE = 3000, WAVES = 200 };
    double waves = calibrate_time(c, unit("spin", WAVES * calibrate_full_gpu(c), 256, LIFE, 0));
    gpu->group_latency = (waves - gpu->launch_us) * gpu->clock_mhz / WAVES - LIFE;
}

void calibrate_unit(calibration *c)
{
    kb_gpu *gpu = &c->gpu;
    calibrate_clock(c);
    calibrate_launches(c);

    gpu->issue_cycles = throughput(c, "multiply_add", 256, 0);
    gpu->integer_cycles = throughput(c, "rotate", 256, 1);
    gpu->special_cycles = throughput(c, "power_of_two", 64, 0);
    gpu->double_cycles = throughput(c, "multiply_add_double", 64, 0);
    gpu->shuffle_cycles = throughput(c, "shuffle", 64, 1);
    gpu->barrier_cycles = throughput(c, "barrier", 64, 0);
    gpu->local_pass_cycles = throughput(c, "local_load", 16, 8) / 8;
    gpu->local_atomic_cycles = throughput(c, "local_atomic", 16, 8) / 8;
    gpu->local_retry_cycles = throughput(c, "local_float_atomic", 1, 0) / LANES;

    gpu->alu_latency = latency(c, "multiply_add", LANES, 0);
    gpu->special_latency = latency(c, "power_of_two", LANES, 0);
    gpu->double_latency = latency(c, "multiply_add_double", LANES, 0);
    gpu->branch_latency = latency(c, "branch", LANES, 1) - 2 * gpu->alu_latency;
    gpu->shuffle_latency = latency(c, "shuffle", LANES, 1);
    double two_warps = latency(c, "barrier", 2 * LANES, 0);
    gpu->barrier_warp_latency = (latency(c, "barrier", 16 * LANES, 0) - two_warps) / 14;
    gpu->barrier_latency = two_warps - gpu->barrier_warp_latency;
    gpu->local_latency = latency(c, "local_load", LANES, 1);
    gpu->pass_latency = (latency(c, "local_load", LANES, LANES) - gpu->local_latency) / (LANES - 1);
    gpu->local_retry_latency = latency(c, "local_float_atomic", LANES, 0) / LANES;
}
