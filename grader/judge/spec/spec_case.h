/* The judge's side of spec.h. spec_case_create() calls the spec for one case, and
 * case_array_initial() and case_array_expected() then give each array's data and right values. */
#ifndef GRADER_JUDGE_SPEC_SPEC_CASE_H
#define GRADER_JUDGE_SPEC_SPEC_CASE_H

#include "exercise/exercise.h"
#include "judge/spec.h"

enum { SPEC_MAX_ARRAYS = 12, SPEC_MAX_DEVICES = 72 };

typedef struct {
    void (*setup)(spec_case *c);
    void (*review)(spec_case *c, const spec_run *run); /* may be NULL */
} spec_functions;

typedef struct {
    spec_array array;
    const spec_case *owner;
    size_t size;        /* bytes */
    void *explicit;     /* its initial bytes, where the fill does not give them */
    double *all;        /* from .expect_all, on first use */
    unsigned char *got; /* its bytes after the run, once fetched */
    bool is_lent;       /* as a device buffer; else it is host memory */
    size_t lent_index;
} case_array;

struct spec_case {
    exercise_case params;
    kb_language language; /* for the words of a rule */
    uint64_t seed, draws;
    bool shapes_only; /* set up only to be measured, so no contents are made */
    char *misuse;     /* the first */

    size_t array_count;
    case_array arrays[SPEC_MAX_ARRAYS];
    bool expects_return;
    spec_value returns;
    size_t line_count;
    char **lines;
    size_t device_count;
    kb_device_info devices[SPEC_MAX_DEVICES];
    bool wants_counts, allows_host_work, is_integrated;

    const struct review_context *review; /* while spec_review() runs */

    char *broken_rule; /* the first */
    bool leaked;       /* that rule was about leaks */
    double deduction;
    char *deduction_reason;
};

spec_case *spec_case_create(const spec_functions *spec, const exercise_case *params, uint64_t seed);
void spec_case_free(spec_case *c);

/* How large a case is: the elements of all its arrays, and the lines that it prints. */
size_t spec_case_weight(const spec_functions *spec, const exercise_case *params);

/* Whether its outputs can be held, and all their expected values computed, within a check's means.
 */
bool spec_case_is_affordable(spec_case *c);

void spec_case_misuse(spec_case *c, const char *format, ...) SPEC_PRINTF(2);

/* A rule's sentence, in the kernel's language and without a hidden case's data; malloc'd. */
char *spec_case_word_rule(const spec_case *c, const char *format, va_list args)
    __attribute__((format(printf, 2, 0)));

/* NULL if there is none. */
case_array *spec_case_array(spec_case *c, const char *name);

/* All the initial bytes, malloc'd. */
void *case_array_initial(const case_array *array);

bool case_array_is_checked(const case_array *array);
spec_value case_array_expected(case_array *array, size_t index);

void element_store(kb_element type, void *bytes, size_t index, double value);

#endif
