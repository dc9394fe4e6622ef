/* The peak memory of a checked `kernelbook run`, against what the program's own buffers allow. */
#include <stdlib.h>

#include "base/base.h"
#include "bench/bench.h"
#include "bench/launcher/workloads.h"

enum { ADD_ELEMENTS = 1 << 26, ADD_ARRAYS = 6, TIMES = 16, SAMPLE_MICROSECONDS = 5000 };

/* Returns the ratio. */
static double record(bench *run, const char *kernel, size_t peak, size_t buffers)
{
    kb_phrase name = kb_say("memory-%s", kernel);
    double allowed = 1.3 * (double)buffers + 150e6, ratio = allowed / (double)peak;
    printf("%-44s %9.0f %9.0f %9.2f %8.0f\n", name.text, (double)buffers / 1e6, allowed / 1e6,
           ratio, (double)peak / 1e6);
    fflush(stdout);
    json_array_append_new(run->rows,
                          json_pack("{s:s, s:s, s:s, s:f, s:I, s:I}", "name", name.text, "device",
                                    "sim", "peer", "1.3 times its buffers, and 150 MB", "ratio",
                                    ratio, "peak_bytes", (json_int_t)peak, "peer_peak_bytes",
                                    (json_int_t)allowed));
    return ratio;
}

static kb_status run_cuda_add(bench *run, double *ratio)
{
    char *source = kb_format("%s/grader/bench/add.cu", run->all.tree);
    kb_phrase count = kb_say("%d", ADD_ELEMENTS);
    const char *argv[] = {run->program, "run", source, "--", count.text, NULL};
    double unused = 0;
    size_t peak = 0;
    kb_status status = bench_time_sampling(argv, SAMPLE_MICROSECONDS, &unused, &peak);
    if (status == KB_OK)
        *ratio = record(run, "add.cu", peak, sizeof(float) * ADD_ELEMENTS * ADD_ARRAYS);
    free(source);
    return status;
}

/* The launcher has a host copy of one buffer at a time. */
static size_t buffer_bytes(const workload *work)
{
    size_t elements = workload_elements(work, work->sides[SIZE_CHECKED], TIMES);
    size_t input = elements * kb_element_size(work->element);
    size_t output = workload_outputs(work, elements) * sizeof(uint32_t);
    return work->input_count * input + output + KB_MAX(input, output);
}

static kb_status run_launcher(bench *run, const workload *work, double *ratio)
{
    char *path = NULL;
    KB_TRY(bench_opencl_solution(run, work->exercise, &path));
    char *launcher = kb_format("%s/kb-launcher", run->build);
    kb_phrase side = kb_say("%zu", work->sides[SIZE_CHECKED]), times = kb_say("%d", TIMES);
    const char *argv[] = {run->program,   "run", "--",      launcher,   "opencl",
                          work->exercise, path,  side.text, times.text, NULL};
    double unused = 0;
    size_t peak = 0;
    kb_status status = bench_time_sampling(argv, SAMPLE_MICROSECONDS, &unused, &peak);
    if (status == KB_OK)
        *ratio = record(run, work->exercise, peak, buffer_bytes(work));
    free(launcher);
    free(path);
    return status;
}

kb_status bench_run_memory(bench *run)
{
    double ratios[WORKLOADS + 1];
    size_t count = 0;
    printf("\nThe peak memory of a checked run, against 1.3 times its buffers and 150 MB\n"
           "%-44s %9s %9s %9s %8s\n",
           "", "buffers", "allowed", "over peak", "peak MB");
    for (const workload *work = workloads; work < workloads + WORKLOADS; work++)
        if (bench_wants(work->exercise))
            KB_TRY(run_launcher(run, work, &ratios[count++]));
    if (bench_wants("add"))
        KB_TRY(run_cuda_add(run, &ratios[count++]));
    bench_summarise("ratio", ratios, count, 1, 1);
    return KB_OK;
}
