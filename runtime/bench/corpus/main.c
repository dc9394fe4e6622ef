/* kb-corpus: times the corpus on a GPU, or compares the model with such times. Run it from the
 * repository's root. A times file has lines of a kernel's name and its microseconds. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "bench/corpus/corpus.h"
#include "bench/timing.h"

static const char USAGE[] =
    "usage: kb-corpus time [FILTER]\n"
    "       kb-corpus compare TIMES [FILTER]\n"
    "FILTER is fit, held-out, later or blind, or else a part of a kernel's name.\n";
static const char TIMES_HEADER[] = "# kernelbook corpus times, format 1\n";
static const char *const SET_NAMES[CORPUS_SETS] = {"fit", "held-out", "later", "blind"};

/* Two kernels count as a pair if the GPU puts them this far apart. */
static const double APART = 1.25;
enum { MAX_TIMES_SIZE = 1 << 20 };

typedef struct {
    const corpus_kernel *kernel;
    double measured, modelled;
} comparison;

static size_t apply_filter(corpus_kernel *kernels, size_t count, const char *filter)
{
    int set = -1;
    for (int i = 0; i < CORPUS_SETS; i++)
        if (strcmp(filter, SET_NAMES[i]) == 0)
            set = i;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (set >= 0 ? (int)kernels[i].set == set : strstr(kernels[i].name, filter) != NULL)
            kernels[kept++] = kernels[i];
    return kept;
}

static bool complain(const char *subject)
{
    fprintf(stderr, "kb-corpus: %s: %s\n", subject, kb_last_error());
    return false;
}

static bool time_language(const corpus_kernel *kernels, size_t count, kb_language language)
{
    const char *id = language == KB_CUDA ? "cuda" : "opencl";
    corpus_bench bench = {0};
    bool all_timed = true;
    for (const corpus_kernel *kernel = kernels; kernel < kernels + count; kernel++) {
        if (kernel->language != language)
            continue;
        if (!bench.device) {
            if (kb_device_open(id, &bench.device) != KB_OK)
                return complain(id);
            const kb_device_info *info = kb_device_describe(bench.device);
            printf("# %s, through %s\n", info->name, info->version);
        }
        double microseconds;
        if (corpus_time(&bench, kernel, &microseconds) == KB_OK)
            printf("%s %.1f\n", kernel->name, microseconds);
        else
            all_timed = complain(kernel->name);
        fflush(stdout);
    }
    kb_device_close(bench.device);
    return all_timed;
}

static kb_status find_time(const char *times, const char *name, double *out)
{
    char *key = kb_format("\n%s ", name);
    const char *found = strstr(times, key);
    *out = found ? strtod(found + strlen(key), NULL) : 0;
    free(key);
    return *out > 0 ? KB_OK : kb_fail(KB_NOT_FOUND, "the times file has no time for it");
}

static void summarise(const comparison *rows, size_t count, corpus_set set)
{
    double *errors = kb_alloc(count + 1, sizeof *errors);
    size_t kernels = 0, pairs = 0, ordered = 0;
    for (const comparison *a = rows; a < rows + count; a++) {
        if (a->kernel->set != set)
            continue;
        errors[kernels++] = fmax(a->modelled / a->measured, a->measured / a->modelled);
        for (const comparison *b = rows; b < rows + count; b++) {
            if (b->kernel->set != set || b->kernel->problem != a->kernel->problem ||
                b->measured < APART * a->measured)
                continue;
            pairs++;
            ordered += b->modelled > a->modelled;
        }
    }
    if (kernels > 0) {
        double median = bench_median(errors, kernels);
        printf("%s: %zu kernels; %zu of %zu pairs in order; median error %.3f; worst error %.3f\n",
               SET_NAMES[set], kernels, ordered, pairs, median, errors[kernels - 1]);
    }
    free(errors);
}

static kb_status compare_one(corpus_bench *bench, const char *times, comparison *row)
{
    const kb_launch_cost *cost;
    KB_TRY(find_time(times, row->kernel->name, &row->measured));
    KB_TRY(corpus_model(bench, row->kernel, &cost));
    row->modelled = cost ? cost->microseconds : 0;
    if (!cost) {
        printf("%-38s left out: its sample was too long to run\n", row->kernel->name);
        return KB_OK;
    }
    printf("%-38s %-8s %9.1f %9.1f %5.2f", row->kernel->name, SET_NAMES[row->kernel->set],
           row->measured, row->modelled, row->modelled / row->measured);
    for (int bound = 0; bound < KB_BOUNDS; bound++)
        printf(" %7.0f", cost->bound_microseconds[bound]);
    printf("\n");
    return KB_OK;
}

static bool compare(const corpus_kernel *kernels, size_t count, const char *times)
{
    corpus_bench bench = {0};
    if (kb_device_open("sim", &bench.device) != KB_OK)
        return complain("sim");
    printf("%-38s %-8s %9s %9s %5s", "microseconds", "set", "measured", "modelled", "ratio");
    for (int bound = 0; bound < KB_BOUNDS; bound++)
        printf(" %7s", kb_bound_name(bound));
    printf("\n");

    comparison *rows = kb_alloc(count, sizeof *rows);
    size_t done = 0;
    bool all_ran = true;
    for (size_t i = 0; i < count; i++) {
        rows[done].kernel = &kernels[i];
        if (compare_one(&bench, times, &rows[done]) != KB_OK)
            all_ran = complain(kernels[i].name);
        else if (rows[done].modelled > 0)
            done++;
    }
    for (int set = 0; set < CORPUS_SETS; set++)
        summarise(rows, done, set);
    free(rows);
    kb_device_close(bench.device);
    return all_ran;
}

static bool compare_with_file(const corpus_kernel *kernels, size_t count, const char *path)
{
    kb_text times = {0};
    kb_status status = kb_read_file(path, MAX_TIMES_SIZE, &times);
    if (status == KB_OK && !kb_starts_with(kb_text_string(&times), TIMES_HEADER))
        status = kb_fail(KB_INVALID, "not a file that `kb-corpus time` wrote");
    bool done = status == KB_OK ? compare(kernels, count, times.data) : complain(path);
    kb_text_free(&times);
    return done;
}

int main(int argc, char **argv)
{
    bool timing = argc >= 2 && strcmp(argv[1], "time") == 0;
    int filter_at = timing ? 2 : 3;
    if (argc < filter_at || argc > filter_at + 1 || (!timing && strcmp(argv[1], "compare") != 0)) {
        fputs(USAGE, stderr);
        return 2;
    }
    size_t count;
    corpus_kernel *kernels = corpus_list(&count);
    count = apply_filter(kernels, count, argc > filter_at ? argv[filter_at] : "");
    bool done = count > 0;
    if (!done) {
        fprintf(stderr, "kb-corpus: no kernel matches the filter\n");
    } else if (timing) {
        fputs(TIMES_HEADER, stdout);
        done = time_language(kernels, count, KB_CUDA);
        done = time_language(kernels, count, KB_OPENCL) && done;
    } else {
        done = compare_with_file(kernels, count, argv[2]);
    }
    free(kernels);
    return done ? 0 : 1;
}
