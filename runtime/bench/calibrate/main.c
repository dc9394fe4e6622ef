/* kb-calibrate: measures an NVIDIA GPU and writes the file that KB_GPU_MODEL can name. Run it from
 * the repository's root. */
#include <stdio.h>
#include <stdlib.h>

#include "base/base.h"
#include "bench/calibrate/calibrate.h"
#include "bench/timing.h"

enum { MAX_WORDS = 1 << 28, SPARE_WORDS = 1 << 12, KB = 1024 };

/* What the driver interface does not tell: NVIDIA's published limits for each compute capability.
 * A GPU takes the last row that is not newer than it. */
static const struct {
    unsigned capability, warps, groups, local_kb, l1_kb;
} limits[] = {
    {70, 64, 32, 96, 128},  {75, 32, 16, 64, 96},    {80, 64, 32, 164, 192},
    {86, 48, 16, 100, 128}, {87, 48, 16, 164, 192},  {89, 48, 24, 100, 128},
    {90, 64, 32, 228, 256}, {110, 48, 24, 228, 256}, {120, 48, 24, 100, 128},
};

/* The one constant that no micro-benchmark gives: it was chosen on the corpus's fit half. */
static const double OVERLAP = 3;

static kb_status run(calibration *c, const benchmark *bench, double *microseconds)
{
    char *path = kb_format("runtime/bench/calibrate/%s", bench->file);
    kb_program *program;
    kb_status status = kb_program_build(
        c->device, &(kb_program_desc){.path = path, .defines = {bench->define}}, &program);
    free(path);
    kb_kernel *kernel;
    if (status == KB_OK)
        status = kb_program_kernel(program, bench->kernel, &kernel);
    kb_launch_desc launch = {
        .groups = {bench->groups},
        .threads = {bench->threads},
        .args = {kb_buf(c->data), kb_int(bench->rounds), kb_uint(bench->a), kb_uint(bench->b)}};
    if (status == KB_OK)
        status = bench_time_launch(kernel, &launch, microseconds);
    kb_program_destroy(program);
    return status;
}

double calibrate_time(calibration *c, benchmark bench)
{
    double microseconds = 1;
    if (c->status == KB_OK && (c->status = run(c, &bench, &microseconds)) == KB_OK)
        fprintf(stderr, "%-20s %-9s %7zu x %-4zu rounds %-7d %9u %-6u %10.2f us\n", bench.kernel,
                bench.define, bench.groups, bench.threads, bench.rounds, bench.a, bench.b,
                microseconds);
    return microseconds;
}

double calibrate_slope(calibration *c, benchmark bench)
{
    double once = calibrate_time(c, bench);
    bench.rounds *= 2;
    return calibrate_time(c, bench) - once;
}

size_t calibrate_full_gpu(const calibration *c)
{
    return (size_t)(c->gpu.units * c->gpu.warps_per_unit / 8);
}

static kb_status describe(calibration *c)
{
    const kb_device_info *info = kb_device_describe(c->device);
    unsigned capability = 10 * info->capability_major + info->capability_minor;
    if (capability < limits[0].capability)
        return kb_fail(KB_UNSUPPORTED, "%s is too old: the model needs compute capability 7.0",
                       info->name);
    snprintf(c->gpu.name, sizeof c->gpu.name, "%s", info->name);
    c->gpu.capability = capability;
    c->gpu.threads_per_group = (double)info->max_group_threads;
    c->gpu.constant_bytes = (double)info->constant_memory;
    c->gpu.units = info->compute_units;
    c->gpu.registers_per_unit = 64 * KB;
    c->gpu.overlap = OVERLAP;
    for (size_t i = 0; i < KB_COUNT(limits) && limits[i].capability <= capability; i++) {
        c->gpu.warps_per_unit = limits[i].warps;
        c->gpu.groups_per_unit = limits[i].groups;
        c->gpu.local_bytes_per_unit = limits[i].local_kb * KB;
        c->gpu.l1_bytes = limits[i].l1_kb * KB;
    }
    for (c->words = MAX_WORDS; c->words > info->global_memory / 8;)
        c->words /= 2;
    return KB_OK;
}

static kb_status measure(calibration *c)
{
    KB_TRY(kb_device_open("cuda", &c->device));
    KB_TRY(describe(c));
    kb_buffer_desc desc = {.size = ((size_t)c->words + SPARE_WORDS) * sizeof(unsigned)};
    KB_TRY(kb_buffer_create(c->device, &desc, &c->data));
    KB_TRY(kb_buffer_zero(c->data));
    calibrate_unit(c);
    calibrate_memory(c);
    calibrate_transfers(c);
    return c->status;
}

static kb_status save(const calibration *c, const char *path)
{
    kb_text text = {0};
    kb_text_printf(&text, "# Written by `make calibrate`, with %s.\n",
                   kb_device_describe(c->device)->version);
    kb_gpu_write(&c->gpu, &text);
    /* A GPU that was busy with other work can give a constant that is not positive. */
    kb_gpu check;
    kb_status status = kb_gpu_parse(text.data, "the measurements", &check);
    if (status == KB_OK)
        status = kb_write_file(path, text.data, text.length);
    else
        fputs(text.data, stderr);
    kb_text_free(&text);
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 2 || argv[1][0] == '-') {
        fputs("usage: kb-calibrate FILE\n", stderr);
        return 2;
    }
    calibration c = {0};
    kb_status status = measure(&c);
    if (status == KB_OK)
        status = save(&c, argv[1]);
    if (status == KB_OK)
        printf("Wrote %s. To model the %s, set KB_GPU_MODEL to its path.\n", argv[1], c.gpu.name);
    else
        fprintf(stderr, "kb-calibrate: %s\n", kb_last_error());
    kb_device_close(c.device);
    return status == KB_OK ? 0 : 1;
}
