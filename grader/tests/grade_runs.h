/* Runs `kernelbook grade` in a small course of the test's own. That is the working folder:
 *
 *     book/       the tree: a quicker `add`, whose hidden case has n = 7919, and `square`
 *     cache/ tmp/
 *     student/    the submission
 *     other/      another student's */
#ifndef GRADER_TESTS_GRADE_RUNS_H
#define GRADER_TESTS_GRADE_RUNS_H

#include <jansson.h>
#include <string.h>

#include "confine/confine.h"
#include "tests/judging.h"

#define ADD_KERNEL(body)                                                                           \
    "__kernel void add(__global const float *a, __global const float *b, __global float *c,\n"     \
    "                  int n) { int i = get_global_id(0);\n" body "\n}\n"
#define ADDS_RIGHT "if (i < n) c[i] = a[i] + b[i];"

typedef struct {
    bool as_ordinary_user; /* even if the test is root */
    unsigned lacking;      /* the machine seems to have none of these CONFINE_ protections */
} machine;

enum { NO_PROTECTION = CONFINE_LANDLOCK | CONFINE_SECCOMP | CONFINE_UNPRIVILEGED };

typedef struct {
    int exit_code;
    const char *output, *errors;
    json_t *json;                         /* NULL unless the output is JSON */
    json_t *exercise;                     /* the first in it */
    const char *verdict, *kind, *printed; /* of that; "" where there is none */
} grade_run;

/* A fixture. */
void set_up_course(void);

/* Makes the folders on the way. */
void put_file(const char *path, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A right add.cl, and an add.c that runs `statements` before it launches. */
void submit_host(const char *definitions, const char *statements);

/* Why the test cannot run on such a machine here; NULL if it can. */
const char *cannot_be(machine m);
#define NEEDS_MACHINE(m) SKIP_UNLESS(!cannot_be(m), cannot_be(m))

/* Makes this process and all that it starts see Linux 4.14 in a container: every later system call,
 * prctl() option and seccomp() operation fails, as do namespaces and mounts. */
void imitate_old_kernel(void);

/* Starts kernelbook; its output goes to files. `arguments` ends with NULL. */
pid_t start_kernelbook(machine m, const char *const *arguments);

/* The result lives until the next call. */
const grade_run *finish_kernelbook(pid_t pid);
#define KERNELBOOK(m, ...)                                                                         \
    finish_kernelbook(start_kernelbook(m, (const char *[]){__VA_ARGS__, NULL}))

/* Grades student/ for `add`, as JSON; --unconfined if the machine lacks a protection. */
const grade_run *grade_add(machine m, const char *device);

double number_in(const json_t *object, const char *key);

#define assert_graded(run, expected_verdict, expected_kind)                                        \
    ck_assert_msg(!strcmp((run)->verdict, expected_verdict) &&                                     \
                      !strcmp((run)->kind, expected_kind),                                         \
                  "not %s, %s:\n%.1200s%.1000s", expected_verdict, expected_kind, (run)->output,   \
                  (run)->errors)
#define assert_has(text, part) ck_assert_msg(strstr(text, part), "no %s in:\n%.3500s", part, text)
#define assert_lacks(text, part) ck_assert_msg(!strstr(text, part), "%s in:\n%.3500s", part, text)

#endif
