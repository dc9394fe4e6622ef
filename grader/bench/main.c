#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/base.h"
#include "bench/bench.h"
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
    return status == 0 ? KB_OK : kb_fail(KB_INVALID, "%s %s failed", argv[0], argv[1]);
}

void bench_print_heading(const char *title)
{
    printf("\n%s\n%-44s %9s %9s %9s %8s\n", title, "", "ours, ms", "peer, ms", "peer/ours",
           "peak MB");
}

double bench_record(bench *run, bench_row *row)
{
    double ours = bench_median(row->seconds, BENCH_ROUNDS);
    double peer = bench_median(row->peer_seconds, BENCH_ROUNDS);
    json_t *object =
        json_pack("{s:s, s:s, s:s, s:f, s:f, s:f}", "name", row->name, "device", row->device,
                  "peer", row->peer, "ratio", peer / ours, "seconds", ours, "peer_seconds", peer);
    printf("%-44s %9.1f %9.1f %9.2f", row->name, ours * 1e3, peer * 1e3, peer / ours);
    if (row->peak_memory) {
        printf(" %8.0f", (double)row->peak_memory / 1e6);
        json_object_set_new(object, "peak_bytes", json_integer((json_int_t)row->peak_memory));
    }
    printf("\n");
    fflush(stdout);
    json_array_append_new(run->rows, object);
    return peer / ours;
}

/* ROWS names one table, or is empty for all. */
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

static kb_status run_chosen(bench *run)
{
    static const struct {
        const char *name;
        kb_status (*run)(bench *);
    } tables[] = {{"patterns", take_pattern_rows},
                  {"check", bench_check},
                  {"simulate", bench_simulation},
                  {"class", bench_class}};
    const char *chosen = getenv("ROWS");
    bool is_known = false;
    for (size_t i = 0; i < KB_COUNT(tables); i++) {
        if (chosen && *chosen && strcmp(chosen, tables[i].name) != 0)
            continue;
        is_known = true;
        KB_TRY(tables[i].run(run));
    }
    return is_known ? KB_OK : kb_fail(KB_INVALID, "no rows are named \"%s\"", chosen);
}

static kb_status run_all(bench *run, const char *output)
{
    KB_TRY(catalogue_load(NULL, &run->all));
    KB_TRY(kb_make_temp_dir(&run->scratch));
    char *cache = kb_format("%s/cache", run->scratch);
    setenv("KB_CACHE_DIR", cache, 1);
    free(cache);

    printf("Medians of %d rounds, ours and the peer in turn, on %ld CPUs.\n", BENCH_ROUNDS,
           sysconf(_SC_NPROCESSORS_ONLN));
    KB_TRY(run_chosen(run));
    if (json_dump_file(run->rows, output, JSON_INDENT(2) | JSON_REAL_PRECISION(4)) != 0)
        return kb_fail(KB_INVALID, "cannot write %s: %s", output, strerror(errno));
    printf("\nWrote %s\n", output);
    return KB_OK;
}

int main(int argc, char **argv)
{
    bench run = {.rows = json_array()};
    kb_status status;
    if (argc == 5 && strcmp(argv[1], "--launch") == 0)
        status = bench_launch(argv[2], argv[3], argv[4]);
    else if (argc == 2)
        status = run_all(&run, argv[1]);
    else
        status = kb_fail(KB_INVALID, "usage: kb-bench OUTPUT.json");
    if (status != KB_OK)
        fprintf(stderr, "kb-bench: %s\n", kb_last_error());

    if (run.scratch)
        kb_remove_tree(run.scratch);
    free(run.scratch);
    catalogue_free(&run.all);
    json_decref(run.rows);
    return status == KB_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
