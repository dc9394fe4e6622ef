/* The constants of the caches, of device memory and of copies. */
#include <stdlib.h>

#include "base/base.h"
#include "bench/calibrate/calibrate.h"
#include "bench/timing.h"

enum { STEPS = 8, LANES = 32, LINE_WORDS = 32, SECTOR_WORDS = 8, MEGABYTE_WORDS = 1 << 18 };
enum { IN_L1 = 1 << 12, IN_L2 = 2 * MEGABYTE_WORDS };

typedef struct {
    const char *define;
    unsigned stride;
} pattern;

static const pattern WHOLE_LINE = {"RUN=32", LINE_WORDS};
static const pattern SECTOR_OF_FOUR_LINES = {"RUN=8", LINE_WORDS};
static const pattern WORD_OF_32_SECTORS = {"RUN=1", SECTOR_WORDS};
static const pattern WORD_OF_32_LINES = {"RUN=1", LINE_WORDS + 1};

/* Nanoseconds of the whole GPU for one warp's request. */
static double request_ns(calibration *c, const char *kernel, pattern shape, unsigned words,
                         int rounds)
{
    size_t groups = calibrate_full_gpu(c);
    benchmark bench = {"memory.cu", shape.define, kernel, groups, 256, rounds, words, shape.stride};
    return calibrate_slope(c, bench) * 1e3 / ((double)groups * 8 * rounds * STEPS);
}

static double chase_cycles(calibration *c, unsigned words, unsigned stride)
{
    enum { ROUNDS = 1024 };
    benchmark bench = {"memory.cu", WHOLE_LINE.define, "chase", 1, 1, ROUNDS, words, stride};
    double microseconds = calibrate_slope(c, bench);
    if (c->status == KB_OK)
        c->status = kb_buffer_zero(c->data);
    /* A step also adds, masks and forms an address. */
    return microseconds * c->gpu.clock_mhz / ROUNDS / STEPS - 3 * c->gpu.alu_latency;
}

static double stream_gbs(calibration *c, const char *kernel, unsigned words_for_each_thread)
{
    size_t groups = c->words / words_for_each_thread / 256;
    benchmark bench = {"memory.cu", WHOLE_LINE.define, kernel, groups, 256, 0, c->words, 0};
    return 4.0 * c->words / 1e3 / (calibrate_time(c, bench) - c->gpu.launch_us);
}

/* Grows the region until random reads have slowed a quarter of the way to their rate in DRAM. */
static double l2_capacity(calibration *c)
{
    double near = request_ns(c, "read_l2", SECTOR_OF_FOUR_LINES, IN_L2, 16);
    double far = request_ns(c, "read_l2", SECTOR_OF_FOUR_LINES, c->words, 16);
    unsigned words = IN_L2;
    while (words < c->words / 2 && request_ns(c, "read_l2", SECTOR_OF_FOUR_LINES, words / 4 * 5,
                                              16) < near + (far - near) / 4)
        words = words / 4 * 5;
    return 4.0 * words;
}

void calibrate_memory(calibration *c)
{
    kb_gpu *gpu = &c->gpu;
    double unit_cycles_in_ns = gpu->units * gpu->clock_mhz / 1e3;
    gpu->l1_latency = chase_cycles(c, IN_L1, LINE_WORDS);
    gpu->l2_latency = chase_cycles(c, IN_L2, 3 * LINE_WORDS);
    gpu->dram_latency = chase_cycles(c, c->words, 33 * LINE_WORDS);

    gpu->l1_line_cycles =
        request_ns(c, "read_l1", WORD_OF_32_LINES, IN_L1, 16) / LANES * unit_cycles_in_ns;
    gpu->l2_read_sector_ns = request_ns(c, "read_l2", WORD_OF_32_SECTORS, IN_L2, 16) / LANES;
    gpu->l2_read_line_ns = request_ns(c, "read_l2", WORD_OF_32_LINES, IN_L2, 16) / LANES;
    gpu->l2_write_sector_ns = request_ns(c, "write", WHOLE_LINE, IN_L2, 64) / 4;
    gpu->l2_write_line_ns = request_ns(c, "write", WORD_OF_32_LINES, IN_L2, 16) / LANES;
    gpu->l2_partial_sector_ns = request_ns(c, "write", WORD_OF_32_SECTORS, IN_L2, 16) / LANES;
    gpu->atomic_pass_ns = request_ns(c, "atomic", WORD_OF_32_SECTORS, IN_L2, 16) / LANES;
    gpu->hot_atomic_pass_ns =
        request_ns(c, "hot_atomic", WORD_OF_32_SECTORS, LINE_WORDS, 1) / LANES;
    gpu->hot_float_add_ns = request_ns(c, "hot_atomic", WORD_OF_32_SECTORS, 1, 1) / LANES;

    gpu->l2_bytes = l2_capacity(c);
    gpu->dram_burst_ns = request_ns(c, "gather", WHOLE_LINE, c->words, 4) / LANES;
    gpu->dram_read_gbs = stream_gbs(c, "stream_read", 16);
    gpu->dram_write_gbs = stream_gbs(c, "stream_write", 16);
    gpu->dram_copy_gbs = stream_gbs(c, "stream_copy", 8);
}

/* One end of a copy is c->data. The other is `buffer`, or else `host`. */
typedef struct {
    kb_buffer *buffer;
    void *host;
    bool inward;
    size_t size;
} copy;

static kb_status copy_once(calibration *c, copy what, double *microseconds)
{
    kb_event *event;
    kb_copy_desc desc = {.size = what.size, .event = &event};
    if (what.buffer)
        KB_TRY(what.inward ? kb_buffer_copy(c->data, what.buffer, &desc)
                           : kb_buffer_copy(what.buffer, c->data, &desc));
    else
        KB_TRY(what.inward ? kb_buffer_write_async(c->data, what.host, &desc)
                           : kb_buffer_read_async(c->data, what.host, &desc));
    return bench_take_event(event, microseconds);
}

static double copy_microseconds(calibration *c, copy what)
{
    double times[BENCH_RUNS];
    for (int run = 0; run < BENCH_RUNS && c->status == KB_OK; run++)
        c->status = copy_once(c, what, &times[run]);
    return c->status == KB_OK ? bench_median(times, BENCH_RUNS) : 1;
}

static double copy_gbs(calibration *c, copy what)
{
    return (double)what.size / 1e3 / (copy_microseconds(c, what) - c->gpu.transfer_us);
}

void calibrate_transfers(calibration *c)
{
    enum { TINY = 4, LARGE = 64 << 20 };
    kb_gpu *gpu = &c->gpu;
    kb_buffer *pinned = NULL, *on_device = NULL;
    if (c->status == KB_OK)
        c->status = kb_buffer_create(
            c->device, &(kb_buffer_desc){.size = LARGE, .flags = KB_ALLOC_HOST}, &pinned);
    if (c->status == KB_OK)
        c->status = kb_buffer_create(c->device, &(kb_buffer_desc){.size = TINY}, &on_device);
    void *host = kb_alloc(LARGE, 1);

    gpu->transfer_us = copy_microseconds(c, (copy){NULL, host, true, TINY});
    gpu->device_copy_us = copy_microseconds(c, (copy){on_device, NULL, false, TINY});
    gpu->download_gbs = copy_gbs(c, (copy){NULL, host, false, LARGE});
    gpu->upload_gbs = copy_gbs(c, (copy){NULL, host, true, LARGE});
    gpu->pinned_download_gbs = copy_gbs(c, (copy){pinned, NULL, false, LARGE});
    gpu->pinned_upload_gbs = copy_gbs(c, (copy){pinned, NULL, true, LARGE});
    free(host);
    kb_buffer_destroy(on_device);
    kb_buffer_destroy(pinned);
}
