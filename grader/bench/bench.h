/* `make bench`: how long a learner waits, against the tools that they would otherwise use. */
#ifndef GRADER_BENCH_BENCH_H
#define GRADER_BENCH_BENCH_H

#include <jansson.h>

#include "exercise/exercise.h"

enum { BENCH_ROUNDS = 5, BENCH_CORE_EXERCISES = 6 };

extern const char *const bench_core_exercises[BENCH_CORE_EXERCISES];

typedef struct {
    const char *name, *device, *peer;
    double seconds[BENCH_ROUNDS], peer_seconds[BENCH_ROUNDS];
    size_t peak_memory; /* ours, in bytes; 0 if it was not measured */
} bench_row;

typedef struct {
    catalogue all;
    char *scratch;
    json_t *rows;
} bench;

/* Prints the row's medians and keeps them for the JSON file. Returns the peer's time over ours. */
double bench_record(bench *run, bench_row *row);
void bench_print_heading(const char *title);

/* Sorts the values. */
double bench_median(double *values, size_t count);

/* Runs a program to its end, and gives its wall time. KB_NOT_FOUND if it is
 * not installed. Asking for `peak_memory` slows it, so the time then means nothing. */
kb_status bench_time(const char *const *argv, double *seconds, size_t *peak_memory);

/* Likewise, but looks at the memory only so often, which leaves a long run's time as it is. */
kb_status bench_time_sampling(const char *const *argv, unsigned microseconds, double *seconds,
                              size_t *peak_memory);

/* Each says so, and returns KB_OK, where its peer is not installed. */
kb_status bench_check(bench *run);
kb_status bench_simulation(bench *run);
kb_status bench_class(bench *run);

/* The child process of bench_simulation(): prints the seconds and a checksum of one launch. */
kb_status bench_launch(const char *device, const char *exercise_name, const char *path);

#endif
