/* A whole `kernelbook check` of a newly edited kernel, against `nvcc -c` on the same file.
 * The kernels are every right CUDA answer to the six core exercises, the slow ones included. */
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "bench/bench.h"

const char *const bench_core_exercises[BENCH_CORE_EXERCISES] = {
    "add", "sum-blocks", "transpose", "matmul-tiled", "scan-block", "histogram"};

typedef struct {
    bench *run;
    char *program, *file, *object;
    unsigned edits;
    double *ratios;
    size_t count, peak_memory;
} check_bench;

/* Moves every line down, so that nothing compiled from an earlier copy can be used again. */
static kb_status write_new_edit(check_bench *state, const char *source)
{
    kb_text text = {0};
    for (unsigned i = 0; i <= state->edits; i++)
        kb_text_printf(&text, "/* edit %u */\n", i);
    state->edits++;
    kb_status status = kb_read_file(source, KB_MAX_SOURCE_SIZE, &text);
    if (status == KB_OK)
        status = kb_write_file(state->file, text.data, text.length);
    kb_text_free(&text);
    return status;
}

static kb_status measure_kernel(check_bench *state, const exercise *ex, const char *source)
{
    const char *ours[] = {state->program, "check", ex->name, state->file, "--device=sim", NULL};
    const char *peer[] = {"nvcc", "-c", state->file, "-o", state->object, NULL};
    char name[128];
    snprintf(name, sizeof name, "check-%s@%s", ex->name, basename(source));
    if (!strchr(source + strlen(ex->solution_dir) + 1, '/'))
        *strchr(name, '@') = '\0';
    bench_row row = {.name = name, .device = "sim", .peer = "nvcc -c"};

    /* The first check of an exercise also measures its reference, which a learner pays once. */
    double unused;
    KB_TRY(write_new_edit(state, source));
    KB_TRY(bench_time(ours, &unused, &row.peak_memory));
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        KB_TRY(write_new_edit(state, source));
        KB_TRY(bench_time(ours, &row.seconds[round], NULL));
        KB_TRY(bench_time(peer, &row.peer_seconds[round], NULL));
    }
    *KB_PUSH(state->ratios, state->count) = bench_record(state->run, &row);
    state->peak_memory = KB_MAX(state->peak_memory, row.peak_memory);
    return KB_OK;
}

static kb_status measure_exercise(check_bench *state, const char *name)
{
    const exercise *ex = catalogue_find(&state->run->all, name);
    char *solution = ex ? exercise_solution(ex, "cu") : NULL;
    if (!solution)
        return kb_fail(KB_NOT_FOUND, "%s has no solution in CUDA", name);
    kb_status status = measure_kernel(state, ex, solution);
    free(solution);

    char *pattern = kb_format("%s/others/*.cu", ex->solution_dir);
    glob_t others = {0};
    glob(pattern, 0, NULL, &others);
    for (size_t i = 0; status == KB_OK && i < others.gl_pathc; i++)
        status = measure_kernel(state, ex, others.gl_pathv[i]);
    globfree(&others);
    free(pattern);
    return status;
}

kb_status bench_check(bench *run)
{
    double unused;
    if (bench_time((const char *[]){"nvcc", "--version", NULL}, &unused, NULL) != KB_OK) {
        printf("\nnvcc is not installed, so `check` was not compared with it.\n");
        return KB_OK;
    }
    char *build = kb_program_dir();
    check_bench state = {.run = run,
                         .program = kb_format("%s/kernelbook", build),
                         .file = kb_format("%s/edited.cu", run->scratch),
                         .object = kb_format("%s/edited.o", run->scratch)};
    bench_print_heading("A whole check of a newly edited kernel, against nvcc -c");
    kb_status status = KB_OK;
    for (size_t i = 0; status == KB_OK && i < BENCH_CORE_EXERCISES; i++)
        status = measure_exercise(&state, bench_core_exercises[i]);
    if (status == KB_OK) {
        double median = bench_median(state.ratios, state.count);
        printf("median %.2f (target: at least 1), worst %.2f (at least 0.33), "
               "peak %.0f MB (under 300)\n",
               median, state.ratios[0], (double)state.peak_memory / 1e6);
    }
    free(state.ratios);
    free(state.object);
    free(state.file);
    free(state.program);
    free(build);
    return status;
}
