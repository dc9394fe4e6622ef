/* Single launches of exercises' OpenCL solutions, each made by a kb-launcher. Only the launch is
 * timed, not start-up or clang, and the two sides' outputs must agree. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "bench/bench.h"
#include "bench/launcher/workloads.h"

enum { GROWTH = 10 };

typedef struct {
    const char *rows, *title, *peer;
    const char *mode, *peer_mode; /* the launcher's */
    bool is_against_baseline;
    workload_size size;
    double target;
} comparison;

typedef struct {
    double first_seconds, seconds;
    size_t peak_memory;
    uint64_t checksum;
} launch_report;

kb_status bench_opencl_solution(const bench *run, const char *exercise_name, char **path)
{
    const exercise *ex = catalogue_find(&run->all, exercise_name);
    *path = ex ? exercise_solution(ex, "cl") : NULL;
    return *path ? KB_OK : kb_fail(KB_NOT_FOUND, "%s has no solution in OpenCL", exercise_name);
}

/* A NULL launcher means ours. KB_NO_DEVICE if that mode's driver is not installed. */
static kb_status launch(const bench *run, const char *launcher, const char *mode,
                        const workload *work, size_t side, int times, launch_report *out)
{
    char *path = NULL;
    KB_TRY(bench_opencl_solution(run, work->exercise, &path));
    char *ours = kb_format("%s/kb-launcher", run->build);
    kb_phrase sizes[] = {kb_say("%zu", side), kb_say("%d", times)};
    const char *argv[] = {
        launcher ? launcher : ours, mode, work->exercise, path, sizes[0].text, sizes[1].text, NULL};
    kb_process_result result = {0};
    kb_status status = kb_process_run(&(kb_process_desc){.argv = argv}, &result);
    if (status == KB_OK && result.exit_code != 0)
        status =
            kb_fail(result.exit_code == KB_NO_DEVICE ? KB_NO_DEVICE : KB_DEVICE_ERROR,
                    "%s %s %s: %s", argv[0], mode, work->exercise, kb_text_string(&result.errors));
    char *rest = NULL;
    out->first_seconds = strtod(kb_text_string(&result.output), &rest);
    out->seconds = strtod(rest, &rest);
    out->peak_memory = strtoull(rest, &rest, 10);
    out->checksum = strtoull(rest, NULL, 10);
    kb_process_result_free(&result);
    free(ours);
    free(path);
    return status;
}

static bool is_unset(const comparison *c)
{
    return strcmp(c->mode, "unset") == 0;
}

/* Gives the ratio, and that of the first launches. */
static kb_status compare_one(bench *run, const comparison *c, const workload *work, double *ratio,
                             double *first_ratio)
{
    kb_phrase name = kb_say("%s-%s", c->rows, work->exercise);
    bench_row row = {.name = name.text, .device = "sim", .peer = c->peer, .rounds = run->rounds};
    const char *peer = c->is_against_baseline ? getenv("BASELINE_LAUNCHER") : NULL;
    double firsts[BENCH_MOST_ROUNDS];
    for (size_t round = 0; round < row.rounds; round++) {
        launch_report ours = {0}, theirs = {0};
        KB_TRY(launch(run, peer, c->peer_mode, work, work->sides[c->size], 1, &theirs));
        KB_TRY(launch(run, NULL, c->mode, work, work->sides[c->size], 1, &ours));
        if (!is_unset(c) && ours.checksum != theirs.checksum)
            return kb_fail(KB_INVALID, "sim and %s disagree on %s", c->peer, work->exercise);
        row.seconds[round] = ours.seconds;
        row.peer_seconds[round] = theirs.seconds;
        firsts[round] = theirs.first_seconds / ours.first_seconds;
    }
    *ratio = bench_record(run, &row);
    *first_ratio = bench_median(firsts, row.rounds);
    return KB_OK;
}

static kb_status compare(bench *run, const comparison *c)
{
    const char *baseline = getenv("BASELINE_LAUNCHER");
    double ratios[WORKLOADS], firsts[WORKLOADS];
    size_t count = 0;
    bench_print_heading(c->title);
    if (c->is_against_baseline && !(baseline && *baseline)) {
        printf("Left out: git's history here lacks that commit.\n");
        return KB_OK;
    }
    for (const workload *work = workloads; work < workloads + WORKLOADS; work++) {
        /* A histogram uses its input as an index, so unset input is a fault. */
        if (!work->sides[c->size] || !bench_wants(work->exercise) ||
            (is_unset(c) && work->outputs == OUTPUT_PER_THREAD_OF_A_GROUP))
            continue;
        kb_status status = compare_one(run, c, work, &ratios[count], &firsts[count]);
        if (status == KB_NO_DEVICE && !c->is_against_baseline) {
            printf("Left out: %s is not installed.\n", c->peer);
            return KB_OK;
        }
        KB_TRY(status);
        count++;
    }
    bench_summarise("ratio", ratios, count, c->target, 0);
    if (c->size == SIZE_UNCHECKED && c->is_against_baseline)
        bench_summarise("first launches, which also compile", firsts, count, 0, 0);
    return KB_OK;
}

kb_status bench_oclgrind(bench *run)
{
    return compare(run, &(comparison){"simulate", "A checked launch, against Oclgrind's checks",
                                      "oclgrind --data-races --uninitialized", "checked",
                                      "oclgrind", false, SIZE_FOR_OCLGRIND, 30});
}

kb_status bench_checked(bench *run)
{
    return compare(run, &(comparison){"checked", "A checked launch, against " BENCH_BASELINE,
                                      BENCH_BASELINE, "checked", "checked", true, SIZE_CHECKED, 8});
}

kb_status bench_unchecked(bench *run)
{
    return compare(run, &(comparison){"unchecked", "An unchecked launch, against " BENCH_BASELINE,
                                      BENCH_BASELINE, "unchecked", "unchecked", true,
                                      SIZE_UNCHECKED, 15});
}

kb_status bench_pocl(bench *run)
{
    return compare(run, &(comparison){"pocl", "An unchecked launch, against PoCL", "PoCL",
                                      "unchecked", "pocl", false, SIZE_UNCHECKED, 2});
}

kb_status bench_unset(bench *run)
{
    return compare(run, &(comparison){"unset", "A checked launch on unset inputs, against set ones",
                                      "set inputs", "unset", "checked", false, SIZE_CHECKED, 1});
}

static kb_status grow_one(bench *run, const char *mode, const workload *work, size_t side,
                          double *ratio, double *memory_ratio)
{
    kb_phrase name = kb_say("growth-%s-%s", mode, work->exercise);
    bench_row row = {.name = name.text,
                     .device = "sim",
                     .peer = "ten launches of a tenth",
                     .rounds = run->rounds};
    for (size_t round = 0; round < row.rounds; round++) {
        launch_report small = {0}, large = {0};
        KB_TRY(launch(run, NULL, mode, work, side, 1, &small));
        KB_TRY(launch(run, NULL, mode, work, side, GROWTH, &large));
        row.seconds[round] = large.seconds;
        row.peer_seconds[round] = GROWTH * small.seconds;
        row.peak_memory = large.peak_memory;
        row.peer_memory = GROWTH * small.peak_memory;
    }
    *ratio = bench_record(run, &row);
    *memory_ratio = (double)row.peer_memory / (double)row.peak_memory;
    return KB_OK;
}

static kb_status grow(bench *run, const char *mode, workload_size size)
{
    double ratios[WORKLOADS], memory_ratios[WORKLOADS];
    size_t count = 0;
    bench_print_heading(kb_say("Ten times the work, %s, against ten times the cost", mode).text);
    for (const workload *work = workloads; work < workloads + WORKLOADS; work++) {
        if (!bench_wants(work->exercise))
            continue;
        KB_TRY(grow_one(run, mode, work, work->sides[size], &ratios[count], &memory_ratios[count]));
        count++;
    }
    bench_summarise("time", ratios, count, 1, 0);
    bench_summarise("memory", memory_ratios, count, 1, 0);
    return KB_OK;
}

kb_status bench_growth(bench *run)
{
    KB_TRY(grow(run, "checked", SIZE_CHECKED));
    return grow(run, "unchecked", SIZE_UNCHECKED);
}
