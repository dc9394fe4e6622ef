/* `make bench`: how long a learner waits, against the tools that they would otherwise use. */
#ifndef GRADER_BENCH_BENCH_H
#define GRADER_BENCH_BENCH_H

#include <jansson.h>

#include "exercise/exercise.h"

enum { BENCH_USUAL_ROUNDS = 3, BENCH_MOST_ROUNDS = 9, BENCH_CORE_EXERCISES = 6 };

#define BENCH_BASELINE "commit bdc148a" /* as in bench.mk */

extern const char *const bench_core_exercises[BENCH_CORE_EXERCISES];

typedef struct {
    const char *name, *device, *peer;
    double seconds[BENCH_MOST_ROUNDS], peer_seconds[BENCH_MOST_ROUNDS];
    size_t rounds;                   /* how many of those are set */
    size_t peak_memory, peer_memory; /* bytes; 0 if not measured */
} bench_row;

typedef struct {
    catalogue all;
    char *scratch;
    char *build, *program; /* the build folder, and kernelbook in it */
    size_t rounds;
    unsigned edits; /* files written so far, so that each can differ */
    json_t *rows;
} bench;

/* Prints the row's medians and keeps them for the JSON file. Returns the peer's time over ours. */
double bench_record(bench *run, bench_row *row);
void bench_print_heading(const char *title);

/* Prints the median and the worst of the ratios beside their targets, of which 0 means none. */
void bench_summarise(const char *what, double *ratios, size_t count, double median_target,
                     double worst_target);

/* False if KERNEL names another exercise. */
bool bench_wants(const char *exercise_name);

/* Gives a malloc'd path. */
kb_status bench_opencl_solution(const bench *run, const char *exercise_name, char **path);

/* Sorts the values. */
double bench_median(double *values, size_t count);

/* Runs a program to its end, and gives its wall time. KB_NOT_FOUND if it is not installed, and
 * KB_KERNEL_FAULT if it exits with 1. Asking for `peak_memory` slows it, so the time then means
 * nothing. */
kb_status bench_time(const char *const *argv, double *seconds, size_t *peak_memory);

/* Likewise, but looks at the memory only so often, which leaves a long run's time as it is. */
kb_status bench_time_sampling(const char *const *argv, unsigned microseconds, double *seconds,
                              size_t *peak_memory);

/* Each says so, and returns KB_OK, where its peer is not installed. */
kb_status bench_passing_check(bench *run);
kb_status bench_failing_check(bench *run);
kb_status bench_oclgrind(bench *run);
kb_status bench_checked(bench *run);
kb_status bench_unchecked(bench *run);
kb_status bench_pocl(bench *run);
kb_status bench_unset(bench *run);
kb_status bench_growth(bench *run);
kb_status bench_run_memory(bench *run);
kb_status bench_class(bench *run);

#endif
