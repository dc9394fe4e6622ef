#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/base.h"
#include "bench/bench.h"
#include "bench/launcher/workloads.h"
#include "confine/confine.h"

static int compare_doubles(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double bench_median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

kb_status bench_time(const char *const *argv, double *seconds, size_t *peak_memory)
{
    return bench_time_sampling(argv, 500, seconds, peak_memory);
}

kb_status bench_time_sampling(const char *const *argv, unsigned microseconds, double *seconds,
                              size_t *peak_memory)
{
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    double start = kb_now();
    pid_t pid;
    kb_status started = kb_process_start(&(kb_start_desc){argv, .streams = {0, nowhere}}, &pid);
    close(nowhere);
    KB_TRY(started);

    int status = -1;
    while (waitpid(pid, &status, peak_memory ? WNOHANG : 0) == 0 && peak_memory) {
        size_t memory = usage_of_tree(pid, 0).memory;
        *peak_memory = KB_MAX(*peak_memory, memory);
        usleep(microseconds);
    }
    *seconds = kb_now() - start;
    kb_status failure =
        WIFEXITED(status) && WEXITSTATUS(status) == 1 ? KB_KERNEL_FAULT : KB_INVALID;
    return status == 0 ? KB_OK : kb_fail(failure, "%s %s failed", argv[0], argv[1]);
}

void bench_print_heading(const char *title)
{
    printf("\n%s\n%-44s %9s %9s %9s %8s\n", title, "", "ours, ms", "peer, ms", "peer/ours",
           "peak MB");
}

double bench_record(bench *run, bench_row *row)
{
    double ours = bench_median(row->seconds, row->rounds);
    double peer = bench_median(row->peer_seconds, row->rounds);
    json_t *object =
        json_pack("{s:s, s:s, s:s, s:f, s:f, s:f}", "name", row->name, "device", row->device,
                  "peer", row->peer, "ratio", peer / ours, "seconds", ours, "peer_seconds", peer);
    printf("%-44s %9.1f %9.1f %9.2f", row->name, ours * 1e3, peer * 1e3, peer / ours);
    if (row->peak_memory) {
        printf(" %8.0f", (double)row->peak_memory / 1e6);
        json_object_set_new(object, "peak_bytes", json_integer((json_int_t)row->peak_memory));
    }
    if (row->peer_memory) {
        printf(" of %.0f", (double)row->peer_memory / 1e6);
        json_object_set_new(object, "peer_peak_bytes", json_integer((json_int_t)row->peer_memory));
    }
    printf("\n");
    fflush(stdout);
    json_array_append_new(run->rows, object);
    return peer / ours;
}

static void print_against(const char *what, double ratio, double target)
{
    printf("%s %.2f", what, ratio);
    if (target > 0)
        printf(" (target: at least %.2g%s)", target, ratio < target ? ", MISSED" : "");
}

void bench_summarise(const char *what, double *ratios, size_t count, double median_target,
                     double worst_target)
{
    if (count == 0)
        return;
    print_against(kb_say("%s: median", what).text, bench_median(ratios, count), median_target);
    print_against(", worst", ratios[0], worst_target);
    printf("\n");
}

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool bench_wants(const char *exercise_name)
{
    const char *chosen = setting("KERNEL");
    return !chosen || strcmp(chosen, exercise_name) == 0;
}

/* `make bench` has already run these, since they must also run where we cannot be built. */
static kb_status take_pattern_rows(bench *run)
{
    const char *path = getenv("PATTERN_ROWS");
    json_error_t error;
    json_t *rows = path ? json_load_file(path, 0, &error) : json_array();
    if (!rows)
        return kb_fail(KB_INVALID, "cannot read %s: %s", path, error.text);
    json_array_extend(run->rows, rows);
    json_decref(rows);
    return KB_OK;
}

/* ROWS names one table, or is "engine" for those of the simulator's targets, or empty for all. */
static kb_status run_chosen(bench *run)
{
    static const struct {
        const char *name;
        kb_status (*run)(bench *);
        bool is_of_engine;
    } tables[] = {
        {"patterns", take_pattern_rows, false}, {"check", bench_passing_check, true},
        {"failing", bench_failing_check, true}, {"checked", bench_checked, true},
        {"unchecked", bench_unchecked, true},   {"pocl", bench_pocl, true},
        {"unset", bench_unset, true},           {"growth", bench_growth, true},
        {"memory", bench_run_memory, true},     {"simulate", bench_oclgrind, false},
        {"class", bench_class, false},
    };
    const char *chosen = setting("ROWS");
    bool is_known = false;
    for (size_t i = 0; i < KB_COUNT(tables); i++) {
        if (chosen && strcmp(chosen, tables[i].name) != 0 &&
            !(tables[i].is_of_engine && strcmp(chosen, "engine") == 0))
            continue;
        is_known = true;
        KB_TRY(tables[i].run(run));
    }
    return is_known ? KB_OK : kb_fail(KB_INVALID, "no rows are named \"%s\"", chosen);
}

static kb_status run_all(bench *run, const char *output)
{
    const char *rounds = setting("ROUNDS"), *kernel = setting("KERNEL");
    run->rounds = rounds ? strtoul(rounds, NULL, 10) : BENCH_USUAL_ROUNDS;
    if (run->rounds < 1 || run->rounds > BENCH_MOST_ROUNDS)
        return kb_fail(KB_INVALID, "ROUNDS must be from 1 to %d", BENCH_MOST_ROUNDS);
    bool is_known = false;
    for (size_t i = 0; i < WORKLOADS; i++)
        is_known |= bench_wants(workloads[i].exercise);
    if (!is_known)
        return kb_fail(KB_INVALID, "KERNEL is \"%s\", but no row has that exercise", kernel);
    KB_TRY(catalogue_load(NULL, &run->all));
    KB_TRY(kb_make_temp_dir(&run->scratch));
    char *cache = kb_format("%s/cache", run->scratch);
    setenv("KB_CACHE_DIR", cache, 1);
    free(cache);

    printf("Medians of %zu rounds, ours and the peer in turn, on %u cores.\n", run->rounds,
           kb_core_count());
    KB_TRY(run_chosen(run));
    if (json_dump_file(run->rows, output, JSON_INDENT(2) | JSON_REAL_PRECISION(4)) != 0)
        return kb_fail(KB_INVALID, "cannot write %s: %s", output, strerror(errno));
    printf("\nWrote %s\n", output);
    return KB_OK;
}

int main(int argc, char **argv)
{
    bench run = {.rows = json_array(), .build = kb_program_dir()};
    run.program = kb_format("%s/kernelbook", run.build);
    kb_status status =
        argc == 2 ? run_all(&run, argv[1]) : kb_fail(KB_INVALID, "usage: kb-bench OUTPUT.json");
    if (status != KB_OK)
        fprintf(stderr, "kb-bench: %s\n", kb_last_error());

    if (run.scratch)
        kb_remove_tree(run.scratch);
    free(run.scratch);
    free(run.program);
    free(run.build);
    catalogue_free(&run.all);
    json_decref(run.rows);
    return status == KB_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
