/* One checked launch on `sim`, against the same launch under Oclgrind with its race and
 * uninitialised-value checks on. Both run this program's host code and the exercise's OpenCL
 * solution. Only the launch is timed, not start-up or compiling, and the outputs must agree. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "bench/bench.h"

#define PEER "oclgrind --data-races --uninitialized"

typedef struct {
    const char *exercise, *kernel;
    size_t groups[2], threads[2];
    kb_element element; /* of the inputs */
    size_t input_count, input_elements, output_elements;
    int sizes[3];
} workload;

/* Each keeps Oclgrind busy for about a second. */
static const workload workloads[] = {
    {"add", "add", {512}, {256}, KB_F32, 2, 1 << 17, 1 << 17, {1 << 17}},
    {"sum-blocks", "sum_blocks", {128}, {256}, KB_F32, 1, 1 << 15, 128, {1 << 15}},
    {"transpose", "transpose", {8, 8}, {32, 8}, KB_F32, 1, 1 << 16, 1 << 16, {256, 256}},
    {"matmul-tiled", "matmul_tiled", {4, 4}, {16, 16}, KB_F32, 2, 4096, 4096, {64, 64, 64}},
    {"scan-block", "scan_block", {64}, {256}, KB_I32, 1, 1 << 14, 1 << 14, {1 << 14}},
    {"histogram", "histogram", {32}, {256}, KB_U8, 1, 1 << 17, 256, {1 << 17}},
};

/* Small whole numbers add exactly in any order. */
static kb_status make_buffer(kb_device *dev, kb_element element, size_t count, uint64_t seed,
                             kb_arg *arg)
{
    size_t size = count * kb_element_size(element);
    void *bytes = kb_alloc(size, 1);
    kb_fill fill = {KB_FILL_INTEGERS, element, 0, element == KB_U8 ? 255 : 9, seed};
    if (seed)
        kb_fill_bytes(&fill, 0, size, bytes);
    kb_buffer *buffer;
    kb_status status = kb_buffer_create(
        dev, &(kb_buffer_desc){.size = size, .flags = KB_COPY_HOST, .host = bytes}, &buffer);
    free(bytes);
    *arg = kb_buf(buffer);
    return status;
}

static kb_status checksum(kb_buffer *buffer, size_t count, uint64_t *sum)
{
    uint32_t *words = kb_alloc(count, sizeof *words);
    kb_status status = kb_buffer_read(buffer, words, count * sizeof *words);
    for (size_t i = 0; i < count; i++)
        *sum = kb_mix(*sum, words[i]);
    free(words);
    return status;
}

static kb_status launch(kb_device *dev, const workload *work, const char *path)
{
    kb_kernel *kernel;
    KB_TRY(kb_kernel_load(dev, path, work->kernel, &kernel));
    kb_launch_desc desc = {.groups = {work->groups[0], work->groups[1]},
                           .threads = {work->threads[0], work->threads[1]}};
    for (size_t i = 0; i < work->input_count; i++)
        KB_TRY(make_buffer(dev, work->element, work->input_elements, i + 1, &desc.args[i]));
    kb_arg *output = &desc.args[work->input_count];
    KB_TRY(make_buffer(dev, KB_U32, work->output_elements, 0, output));
    for (size_t i = 0; i < KB_COUNT(work->sizes) && work->sizes[i]; i++)
        output[1 + i] = kb_int(work->sizes[i]);
    KB_TRY(kb_device_finish(dev));

    double start = kb_now();
    KB_TRY(kb_launch(kernel, &desc));
    KB_TRY(kb_device_finish(dev));
    double seconds = kb_now() - start;

    uint64_t sum = 0;
    KB_TRY(checksum(output->as.buffer, work->output_elements, &sum));
    printf("%.9f %llu\n", seconds, (unsigned long long)sum);
    return KB_OK;
}

kb_status bench_launch(const char *device, const char *exercise_name, const char *path)
{
    const workload *work = NULL;
    for (size_t i = 0; i < KB_COUNT(workloads); i++)
        if (strcmp(workloads[i].exercise, exercise_name) == 0)
            work = &workloads[i];
    if (!work)
        return kb_fail(KB_INVALID, "no workload is named %s", exercise_name);
    kb_device *dev;
    KB_TRY(kb_device_open(device, &dev));
    const char *name = kb_device_describe(dev)->name;
    kb_status status = strcmp(device, "sim") == 0 || strstr(name, "Oclgrind")
                           ? launch(dev, work, path)
                           : kb_fail(KB_NO_DEVICE, "%s is %s, not Oclgrind", device, name);
    kb_device_close(dev);
    return status;
}

static kb_status time_launch(const char *device, const workload *work, const char *path,
                             double *seconds, uint64_t *sum)
{
    const char *argv[] = {"/proc/self/exe", "--launch", device, work->exercise, path, NULL};
    kb_process_result result = {0};
    kb_status status = kb_process_run(&(kb_process_desc){.argv = argv}, &result);
    if (status == KB_OK && result.exit_code != 0)
        status = kb_fail(KB_DEVICE_ERROR, "%s on %s: %s", work->exercise, device,
                         kb_text_string(&result.errors));
    char *rest;
    *seconds = strtod(kb_text_string(&result.output), &rest);
    *sum = strtoull(rest, NULL, 10);
    kb_process_result_free(&result);
    return status;
}

static kb_status measure(bench *run, const workload *work, const char *path, double *ratio)
{
    char name[64];
    snprintf(name, sizeof name, "simulate-%s", work->exercise);
    bench_row row = {.name = name, .device = "sim", .peer = PEER};
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        uint64_t ours, theirs;
        KB_TRY(time_launch("sim", work, path, &row.seconds[round], &ours));
        KB_TRY(time_launch("opencl", work, path, &row.peer_seconds[round], &theirs));
        if (ours != theirs)
            return kb_fail(KB_INVALID, "sim and Oclgrind disagree on %s", work->exercise);
    }
    *ratio = bench_record(run, &row);
    return KB_OK;
}

/* The runtime opens the ICD loader itself, which the `oclgrind` wrapper's preloading cannot reach.
 * So load Oclgrind as the only driver, with the variables that the wrapper's two flags set. */
static bool use_oclgrind(void)
{
    static const char *const drivers[] = {"/usr/lib/oclgrind/liboclgrind-rt-icd.so",
                                          "/usr/lib64/liboclgrind-rt-icd.so",
                                          "/usr/local/lib/liboclgrind-rt-icd.so"};
    for (size_t i = 0; i < KB_COUNT(drivers); i++) {
        if (access(drivers[i], R_OK) == 0) {
            setenv("OCL_ICD_VENDORS", drivers[i], 1);
            setenv("OCLGRIND_DATA_RACES", "1", 1);
            setenv("OCLGRIND_UNINITIALIZED", "1", 1);
            return true;
        }
    }
    return false;
}

kb_status bench_simulation(bench *run)
{
    if (!use_oclgrind()) {
        printf("\nOclgrind is not installed, so the simulator was not compared with it.\n");
        return KB_OK;
    }
    bench_print_heading("One checked launch, against " PEER);
    double ratios[KB_COUNT(workloads)];
    for (size_t i = 0; i < KB_COUNT(workloads); i++) {
        const exercise *ex = catalogue_find(&run->all, workloads[i].exercise);
        char *path = ex ? exercise_solution(ex, "cl") : NULL;
        if (!path)
            return kb_fail(KB_NOT_FOUND, "%s has no solution in OpenCL", workloads[i].exercise);
        kb_status status = measure(run, &workloads[i], path, &ratios[i]);
        free(path);
        KB_TRY(status);
    }
    double median = bench_median(ratios, KB_COUNT(ratios));
    printf("median %.0f, worst %.0f (target: at least 30)\n", median, ratios[0]);
    return KB_OK;
}
