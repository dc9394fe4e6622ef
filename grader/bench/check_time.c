/* A whole `kernelbook check` of a newly edited CUDA kernel, against `nvcc -c` on the same file. */
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "bench/bench.h"
#include "bench/launcher/workloads.h"

const char *const bench_core_exercises[BENCH_CORE_EXERCISES] = {
    "add", "sum-blocks", "transpose", "matmul-tiled", "scan-block", "histogram"};

typedef struct {
    bench *run;
    bool fails;
    char *file, *object, *headers;
    double *ratios;
    size_t count, peak_memory;
} check_bench;

/* Moves every line down, so that nothing compiled from an earlier copy can be used again. */
static kb_status write_new_edit(const check_bench *state, const char *source)
{
    kb_text text = {0};
    kb_text_printf(&text, "#line %u\n", ++state->run->edits);
    kb_status status = kb_read_file(source, KB_MAX_SOURCE_SIZE, &text);
    if (status == KB_OK)
        status = kb_write_file(state->file, text.data, text.length);
    kb_text_free(&text);
    return status;
}

static kb_status check(const check_bench *state, const exercise *ex, const char *source,
                       double *seconds, size_t *peak_memory)
{
    const char *argv[] = {state->run->program, "check",        ex->name,
                          state->file,         "--device=sim", NULL};
    KB_TRY(write_new_edit(state, source));
    kb_status status = bench_time(argv, seconds, peak_memory);
    if (status == (state->fails ? KB_KERNEL_FAULT : KB_OK))
        return KB_OK;
    return kb_fail(KB_INVALID, "%s does not %s its check", source, state->fails ? "fail" : "pass");
}

static kb_status measure_kernel(check_bench *state, const exercise *ex, const char *source)
{
    const char *peer[] = {"nvcc", "-c", state->headers, state->file, "-o", state->object, NULL};
    bool is_solution = !strchr(source + strlen(ex->solution_dir) + 1, '/');
    kb_phrase name = kb_say("%s-%s%s%s", state->fails ? "failing" : "check", ex->name,
                            is_solution ? "" : "@", is_solution ? "" : basename(source));
    bench_row row = {.name = name.text,
                     .device = "sim",
                     .peer = "nvcc -c",
                     .rounds = is_solution || state->fails ? state->run->rounds : 1};

    /* The first check of an exercise also measures its reference, which a learner pays once. */
    KB_TRY(check(state, ex, source, row.seconds, &row.peak_memory));
    for (size_t round = 0; round < row.rounds; round++) {
        KB_TRY(check(state, ex, source, &row.seconds[round], NULL));
        KB_TRY(bench_time(peer, &row.peer_seconds[round], NULL));
    }
    *KB_PUSH(state->ratios, state->count) = bench_record(state->run, &row);
    state->peak_memory = KB_MAX(state->peak_memory, row.peak_memory);
    return KB_OK;
}

static bool is_core(const exercise *ex)
{
    for (size_t i = 0; i < BENCH_CORE_EXERCISES; i++)
        if (strcmp(bench_core_exercises[i], ex->name) == 0)
            return true;
    return false;
}

/* Some typical mistakes only lose marks for speed. */
static bool is_marked_as_failing(const char *path)
{
    kb_text text = {0};
    bool fails = kb_read_file(path, KB_MAX_SOURCE_SIZE, &text) == KB_OK &&
                 !strstr(kb_text_string(&text), "Expect: pass");
    kb_text_free(&text);
    return fails;
}

/* The first mistake that fails; or the solution and, for a core exercise, each other right answer,
 * slow ones included. */
static kb_status measure_exercise(check_bench *state, const exercise *ex)
{
    const char *folders = state->fails ? "/mistakes" : is_core(ex) ? "{,/others}" : "";
    char *pattern = kb_format("%s%s/*.cu", ex->solution_dir, folders);
    glob_t files = {0};
    kb_status status = KB_OK;
    glob(pattern, GLOB_BRACE, NULL, &files);
    for (size_t i = 0, before = state->count; status == KB_OK && i < files.gl_pathc; i++)
        if (!state->fails || (state->count == before && is_marked_as_failing(files.gl_pathv[i])))
            status = measure_kernel(state, ex, files.gl_pathv[i]);
    globfree(&files);
    free(pattern);
    return status;
}

static kb_status measure_all(bench *run, bool fails)
{
    double unused = 0;
    bench_print_heading(fails ? "A failing check of a newly edited kernel, against nvcc -c"
                              : "A passing check of a newly edited kernel, against nvcc -c");
    if (bench_time((const char *[]){"nvcc", "--version", NULL}, &unused, NULL) != KB_OK) {
        printf("Left out: nvcc is not installed.\n");
        return KB_OK;
    }
    check_bench state = {.run = run,
                         .fails = fails,
                         .file = kb_format("%s/edited.cu", run->scratch),
                         .object = kb_format("%s/edited.o", run->scratch),
                         .headers = kb_format("-I%s/runtime/include", run->all.tree)};
    kb_status status = KB_OK;
    for (size_t i = 0; status == KB_OK && i < WORKLOADS; i++) {
        const exercise *ex = catalogue_find(&run->all, workloads[i].exercise);
        if (!ex || !ex->solution_dir)
            status = kb_fail(KB_NOT_FOUND, "%s has no solution", workloads[i].exercise);
        else if (ex->edits == EDIT_KERNEL && bench_wants(ex->name))
            status = measure_exercise(&state, ex);
    }
    if (status == KB_OK) {
        bench_summarise("ratio", state.ratios, state.count, fails ? 1 : 1.0 / 3, fails ? 0 : 0.1);
        printf("peak %.0f MB (target: under 450)%s\n", (double)state.peak_memory / 1e6,
               state.peak_memory >= 450000000 ? ": MISSED" : "");
    }
    free(state.ratios);
    free(state.headers);
    free(state.object);
    free(state.file);
    return status;
}

kb_status bench_passing_check(bench *run)
{
    return measure_all(run, false);
}

kb_status bench_failing_check(bench *run)
{
    return measure_all(run, true);
}
