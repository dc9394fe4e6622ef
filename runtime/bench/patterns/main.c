/* Usage: kb-bench-patterns CUDA_PEER PYTHON_PEER OUTPUT.json
 * Runs the contests that suit each of this machine's devices. */
#include <stdlib.h>

#include "base/base.h"
#include "bench/patterns/contest.h"
#include "core/core.h"

enum { GPU_LENGTH = 1 << 28, GPU_FACTORS = 1 << 26, CPU_LENGTH = 1 << 24, CPU_FACTORS = 1 << 22 };
enum { SHORTEST = 1 << 10, MOST_DEVICES = 32 };

typedef struct {
    const char *peer;
    problem problem;
} entry;

static const entry ON_A_GPU[] = {
    {"device copy", {"add", 1, GPU_LENGTH, 0, true}},
    {"device copy", {"elementwise", 1, GPU_LENGTH, 0, true}},
    {"CUB", {"sum", 1, GPU_LENGTH, 0, true}},
    {"cuBLAS", {"dot", 1, GPU_LENGTH, 0, true}},
    {"cuBLAS", {"transpose", 16384, 16384, 0, true}},
    {"CUB", {"scan", 1, GPU_LENGTH, 0, true}},
    {"cuBLAS", {"matmul", 4096, 4096, 4096, true}},
    {"pageable copy", {"upload", 1, GPU_LENGTH, 0, true}},
    {"cuBLAS", {"matmul", 4095, 4095, 4095}},
    {"cuBLAS", {"matmul", 1024, 1024, 1024}},
    {"cuBLAS", {"matmul", 262144, 64, 256}},
    {"cuBLAS", {"transpose", 16383, 16383}},
};
static const entry AT_EVERY_LENGTH[] = {
    {"device copy", {"add", 1}}, {"CUB", {"sum", 1}}, {"cuBLAS", {"dot", 1}}, {"CUB", {"scan", 1}}};
static const problem CPU_PRODUCTS[] = {
    {"matmul", 1024, 1024, 1024, true}, {"matmul", 1023, 1023, 1023}, {"matmul", 16384, 64, 256}};
static const entry THROUGH_OPENCL[] = {
    {"CLBlast", {"matmul", 1024, 1024, 1024, true}}, {"PyOpenCL", {"sum", 1, CPU_LENGTH, 0, true}},
    {"PyOpenCL", {"dot", 1, CPU_LENGTH, 0, true}},   {"PyOpenCL", {"scan", 1, CPU_LENGTH, 0, true}},
    {"host copy", {"add", 1, CPU_LENGTH, 0, true}},
};
static const entry AGAINST_GPU_STYLE[] = {
    {"our GPU kernel", {"add", 1, CPU_LENGTH}},
    {"our GPU kernel", {"sum", 1, CPU_LENGTH}},
    {"our GPU kernel", {"scan", 1, CPU_LENGTH}},
    {"our GPU kernel", {"matmul", 512, 512, 512}},
};

typedef struct {
    const char *cuda_peer, *python_peer;
    report report;
    const kb_device_info *info;
    shared_data data;
    runner *ours;
} session;

static void close_runner(runner *side)
{
    if (side)
        side->close(side);
}

/* A peer that is not installed is no failure. */
static kb_status record(session *s, const outcome *row, kb_status status)
{
    if (status == KB_OK)
        report_outcome(&s->report, s->info, row);
    if (status == KB_NOT_FOUND)
        printf("%-22s %-18s skipped: the peer does not run here\n", row->problem.work, row->peer);
    return status == KB_NOT_FOUND ? KB_OK : status;
}

static kb_status run_entries(session *s, runner *peer, const entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        outcome row = {entries[i].problem, entries[i].peer};
        KB_TRY(record(s, &row, contest(&s->data, s->ours, peer, &row)));
    }
    return KB_OK;
}

static kb_status run_on_a_gpu(session *s)
{
    runner *peer = NULL;
    KB_TRY(peer_open((const char *[]){s->cuda_peer, NULL}, NULL, &s->data, &peer));
    kb_status status = run_entries(s, peer, ON_A_GPU, KB_COUNT(ON_A_GPU));
    for (size_t i = 0; i < KB_COUNT(AT_EVERY_LENGTH); i++) {
        entry sized = AT_EVERY_LENGTH[i];
        for (size_t n = SHORTEST; n < GPU_LENGTH && status == KB_OK; n *= 4) {
            sized.problem.n = n;
            status = run_entries(s, peer, &sized, 1);
        }
    }
    close_runner(peer);
    return status;
}

static kb_status open_python(const session *s, const char *library, const char *setting,
                             runner **out)
{
    const char *argv[] = {"/usr/bin/python3", s->python_peer, library, NULL};
    return peer_open(argv, setting, &s->data, out);
}

/* OpenBLAS falls back to a slow kernel on a CPU that is newer than it, so try its fast ones too. */
static kb_status race_openblas(session *s, const problem *p)
{
    const char *settings[3] = {NULL};
    size_t count = 1;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        settings[count++] = "OPENBLAS_CORETYPE=Haswell";
    if (__builtin_cpu_supports("avx512vl"))
        settings[count++] = "OPENBLAS_CORETYPE=SkylakeX";
#endif
    outcome best = {*p, "OpenBLAS"};
    kb_status status = KB_OK;
    for (size_t i = 0; i < count && status == KB_OK; i++) {
        runner *peer = NULL;
        outcome row = {*p, best.peer};
        KB_TRY(open_python(s, "openblas", settings[i], &peer));
        status = contest(&s->data, s->ours, peer, &row);
        close_runner(peer);
        if (i == 0 || row.theirs.median < best.theirs.median)
            best = row;
    }
    return record(s, &best, status);
}

/* The same CPU again, disguised so that the patterns give it the kernels for a GPU. */
static kb_status race_gpu_style(session *s)
{
    kb_device *disguised = NULL;
    runner *peer = NULL;
    KB_TRY(kb_device_open(s->info->id, &disguised));
    disguised->info.type = KB_DEVICE_GPU;
    kb_status status = ours_open(disguised, &s->data, &peer);
    if (status == KB_OK)
        status = run_entries(s, peer, AGAINST_GPU_STYLE, KB_COUNT(AGAINST_GPU_STYLE));
    close_runner(peer);
    kb_device_close(disguised);
    return status;
}

static kb_status run_on_a_cpu(session *s)
{
    for (size_t i = 0; i < KB_COUNT(CPU_PRODUCTS); i++)
        KB_TRY(race_openblas(s, &CPU_PRODUCTS[i]));
    for (size_t i = 0; i < KB_COUNT(THROUGH_OPENCL); i++) {
        runner *peer = NULL;
        KB_TRY(open_python(s, "opencl", NULL, &peer));
        kb_status status = run_entries(s, peer, &THROUGH_OPENCL[i], 1);
        close_runner(peer);
        KB_TRY(status);
    }
    return race_gpu_style(s);
}

static kb_status time_launches(session *s, kb_device *dev)
{
    runner *ours = NULL, *raw = NULL;
    outcome row = {{"launch", .is_headline = true}, "raw API"};
    kb_status status = launcher_open(dev, false, &ours);
    if (status == KB_OK)
        status = launcher_open(dev, true, &raw);
    if (status == KB_OK)
        status = contest(&s->data, ours, raw, &row);
    close_runner(ours);
    close_runner(raw);
    return record(s, &row, status);
}

static kb_status run_device(session *s, const kb_device_info *info)
{
    bool is_gpu = info->type == KB_DEVICE_GPU;
    size_t length = is_gpu ? GPU_LENGTH : CPU_LENGTH;
    if (s->data.length < length)
        KB_TRY(data_create(length, is_gpu ? GPU_FACTORS : CPU_FACTORS, &s->data));
    kb_device *dev = NULL;
    KB_TRY(kb_device_open(info->id, &dev));
    s->info = info;
    report_device(info);
    kb_status status = ours_open(dev, &s->data, &s->ours);
    if (status == KB_OK)
        status = time_launches(s, dev);
    if (status == KB_OK)
        status = is_gpu ? run_on_a_gpu(s) : run_on_a_cpu(s);
    close_runner(s->ours);
    kb_device_close(dev);
    return status;
}

/* The peers take the first device of their kind, so we do too. */
static kb_status run_all(session *s)
{
    static kb_device_info infos[MOST_DEVICES];
    size_t count = kb_device_list(infos, MOST_DEVICES);
    bool has_run[3] = {false};
    for (size_t i = 0; i < KB_MIN(count, MOST_DEVICES); i++) {
        const kb_device_info *info = &infos[i];
        bool is_cpu = info->type == KB_DEVICE_CPU;
        bool is_nvidia = info->type == KB_DEVICE_GPU && info->capability_major > 0;
        bool *seen = &has_run[is_cpu ? 0 : info->languages == KB_CUDA ? 1 : 2];
        if ((is_cpu || is_nvidia) && !*seen) {
            *seen = true;
            KB_TRY(run_device(s, info));
        }
    }
    if (!has_run[1])
        printf("\nThe rows for an NVIDIA GPU were skipped: this machine has none.\n");
    return KB_OK;
}

int main(int argc, char **argv)
{
    FILE *json = argc == 4 ? fopen(argv[3], "we") : NULL;
    if (!json) {
        fprintf(stderr, "usage: kb-bench-patterns CUDA_PEER PYTHON_PEER OUTPUT.json\n");
        return EXIT_FAILURE;
    }
    session s = {argv[1], argv[2], {json}};
    fputs("[", json);
    kb_status status = run_all(&s);
    fputs("\n]\n", json);
    if (status != KB_OK)
        fprintf(stderr, "kb-bench-patterns: %s\n", kb_last_error());
    return fclose(json) == 0 && status == KB_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
