/* `kernelbook class` on a large class, whose files all differ. The whole class runs once, on two
 * cores. What it is compared with runs on a tenth of it: every ten students hand in the same mix of
 * right answers, so a tenth does the same work for each check. */
#include <glob.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "bench/bench.h"

enum { MIX = 10, DEFAULT_STUDENTS = 500, MOST_STUDENTS = 20000, SAMPLE_MICROSECONDS = 20000 };

typedef struct {
    bench *run;
    char *program, *only;
    glob_t answers[BENCH_CORE_EXERCISES];
    unsigned files_made, classes_made;
    cpu_set_t cores[2]; /* one, and two */
} class_bench;

typedef struct {
    double per_check; /* seconds */
    size_t peak_memory;
} timing;

static kb_status find_answers(class_bench *state)
{
    kb_text only = {0};
    for (size_t e = 0; e < BENCH_CORE_EXERCISES; e++) {
        const exercise *ex = catalogue_find(&state->run->all, bench_core_exercises[e]);
        char *pattern = kb_format("%s/{.,others}/*.c[lu]", ex ? ex->solution_dir : "");
        glob(pattern, GLOB_BRACE, NULL, &state->answers[e]);
        free(pattern);
        kb_text_printf(&only, "%s%s", e ? "," : "--only=", bench_core_exercises[e]);
    }
    state->only = kb_text_take(&only);
    for (size_t e = 0; e < BENCH_CORE_EXERCISES; e++)
        if (state->answers[e].gl_pathc == 0)
            return kb_fail(KB_NOT_FOUND, "%s has no solutions", bench_core_exercises[e]);
    return KB_OK;
}

/* No two files have the same text, or the same lines, so nothing compiled can be used again. */
static kb_status write_answer(class_bench *state, const char *folder, unsigned student, size_t e,
                              char **path)
{
    const char *source = state->answers[e].gl_pathv[student % MIX % state->answers[e].gl_pathc];
    unsigned serial = state->files_made++;
    kb_text text = {0};
    kb_text_printf(&text, "#line %u\n", serial + 1);
    *path = kb_format("%s/%s%s", folder, bench_core_exercises[e], strrchr(source, '.'));
    kb_status status = kb_read_file(source, KB_MAX_SOURCE_SIZE, &text);
    if (status == KB_OK)
        status = kb_make_dirs(folder);
    if (status == KB_OK)
        status = kb_write_file(*path, text.data, text.length);
    kb_text_free(&text);
    return status;
}

static kb_status write_class(class_bench *state, const char *folder, unsigned students)
{
    for (unsigned i = 0; i < students * BENCH_CORE_EXERCISES; i++) {
        unsigned student = i / BENCH_CORE_EXERCISES;
        char *own = kb_format("%s/student-%05u", folder, student), *path;
        kb_status status = write_answer(state, own, student, i % BENCH_CORE_EXERCISES, &path);
        free(path);
        free(own);
        KB_TRY(status);
    }
    return KB_OK;
}

/* Right answers earn points, so a blank or a zero means that the time is not that of grading. */
static kb_status check_grades(const char *out, unsigned students)
{
    char *path = kb_format("%s/grades.csv", out);
    kb_text grades = {0};
    kb_read_file(path, SIZE_MAX, &grades);
    const char *text = kb_text_string(&grades);
    unsigned lines = 0;
    for (const char *c = text; *c; c++)
        lines += *c == '\n';
    bool is_sound = lines == students + 1 && !strstr(text, ",,") && !strstr(text, ",\n") &&
                    !strstr(text, ",0,");
    kb_text_free(&grades);
    free(path);
    return is_sound ? KB_OK : kb_fail(KB_INVALID, "class did not pass every right answer");
}

static kb_status time_class(class_bench *state, unsigned students, int cores, timing *out)
{
    char *folder = kb_format("%s/class-%u", state->run->scratch, state->classes_made++);
    char *graded = kb_format("%s-graded", folder);
    const char *argv[] = {state->program, "class", folder, "--out", graded, state->only, NULL};
    *out = (timing){0};
    sched_setaffinity(0, sizeof *state->cores, &state->cores[cores - 1]);
    kb_status status = write_class(state, folder, students);
    if (status == KB_OK)
        status = bench_time_sampling(argv, SAMPLE_MICROSECONDS, &out->per_check, &out->peak_memory);
    if (status == KB_OK)
        status = check_grades(graded, students);
    out->per_check /= students * BENCH_CORE_EXERCISES;
    free(graded);
    free(folder);
    return status;
}

static kb_status time_single_checks(class_bench *state, unsigned students, double *per_check)
{
    *per_check = 0;
    for (unsigned i = 0; i < students * BENCH_CORE_EXERCISES; i++) {
        size_t e = i % BENCH_CORE_EXERCISES;
        char *path;
        double seconds = 0;
        kb_status status =
            write_answer(state, state->run->scratch, i / BENCH_CORE_EXERCISES, e, &path);
        const char *argv[] = {state->program, "check", bench_core_exercises[e], path, NULL};
        if (status == KB_OK)
            status = bench_time(argv, &seconds, NULL);
        free(path);
        KB_TRY(status);
        *per_check += seconds / (students * BENCH_CORE_EXERCISES);
    }
    return KB_OK;
}

static double record(bench *run, const char *name, const char *peer, timing ours, double peer_time)
{
    bench_row row = {name, "sim", peer, {ours.per_check}, {peer_time}, 1, ours.peak_memory};
    return bench_record(run, &row);
}

static kb_status compare(class_bench *state, unsigned students)
{
    unsigned few = KB_MIN(students, (students + MIX * 10 - 1) / (MIX * 10) * MIX);
    timing warm, whole, small, alone;
    double single;
    KB_TRY(find_answers(state));
    /* A first run builds each exercise's spec and models its references, once for good. */
    KB_TRY(time_class(state, 2, 2, &warm));
    KB_TRY(time_single_checks(state, KB_MIN(students, MIX), &single));
    KB_TRY(time_class(state, few, 1, &alone));
    KB_TRY(time_class(state, few, 2, &small));
    whole = small;
    if (students > few)
        KB_TRY(time_class(state, students, 2, &whole));

    kb_phrase size = students == DEFAULT_STUDENTS ? (kb_phrase){""} : kb_say("@%u", students);
    bench_print_heading(
        kb_say("Each check of a class of %u, on 2 cores; one round", students).text);
    double gain = record(state->run, kb_say("class%s", size.text).text, "one check", whole, single);
    double scaling = record(state->run, kb_say("class-cores%s", size.text).text,
                            kb_say("class of %u on 1 core", few).text, whole, alone.per_check);
    double memory = (double)small.peak_memory / (double)whole.peak_memory;
    json_array_append_new(state->run->rows,
                          json_pack("{s:s, s:s, s:s, s:f, s:I, s:I}", "name",
                                    kb_say("class-memory%s", size.text).text, "device", "sim",
                                    "peer", kb_say("class of %u", few).text, "ratio", memory,
                                    "peak_bytes", (json_int_t)whole.peak_memory, "peer_peak_bytes",
                                    (json_int_t)small.peak_memory));
    printf("against one check %.2f (target: at least 1), against 1 core %.2f (at least 1.8),\n"
           "peak %.1f MB against %.1f MB for %u students: %.3f (at least 1)\n",
           gain, scaling, (double)whole.peak_memory / 1e6, (double)small.peak_memory / 1e6, few,
           memory);
    return KB_OK;
}

static int choose_cores(const cpu_set_t *allowed, cpu_set_t cores[2])
{
    int found = 0;
    for (int cpu = 0; cpu < CPU_SETSIZE && found < 2; cpu++) {
        if (!CPU_ISSET(cpu, allowed))
            continue;
        CPU_SET(cpu, &cores[1]);
        if (found++ == 0)
            CPU_SET(cpu, &cores[0]);
    }
    return found;
}

kb_status bench_class(bench *run)
{
    const char *size = getenv("STUDENTS");
    unsigned long students = size && *size ? strtoul(size, NULL, 10) : DEFAULT_STUDENTS;
    if (students == 0 || (students > MIX && students % MIX != 0) || students > MOST_STUDENTS)
        return kb_fail(KB_INVALID, "STUDENTS must be under %d, or a multiple of it up to %d", MIX,
                       MOST_STUDENTS);
    class_bench state = {.run = run};
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 ||
        choose_cores(&allowed, state.cores) < 2) {
        printf("\nThere is only one core, so `class` was not timed.\n");
        return KB_OK;
    }
    char *build = kb_program_dir();
    state.program = kb_format("%s/kernelbook", build);
    kb_status status = compare(&state, (unsigned)students);
    sched_setaffinity(0, sizeof allowed, &allowed);
    for (size_t e = 0; e < BENCH_CORE_EXERCISES; e++)
        globfree(&state.answers[e]);
    free(state.only);
    free(state.program);
    free(build);
    return status;
}
