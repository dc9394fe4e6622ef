/* Says how an output is wrong: draws it as a map, and names its pattern. */
#ifndef GRADER_JUDGE_DIAGNOSE_MISMATCH_H
#define GRADER_JUDGE_DIAGNOSE_MISMATCH_H

#include "judge/spec/spec_case.h"
#include "result/result.h"

typedef struct {
    case_array *array;
    const kb_call *launch; /* may be NULL */
    size_t rows, cols;
    char *states; /* KB_CELL_RIGHT and so on, for each element */
    size_t right, wrong, unwritten;
} mismatch;

/* Whether the values are shown, and around which of the inputs that the element comes from. */
typedef enum { VALUES_AT_FIRST_READ, VALUES_AT_LAST_READ, VALUES_NOT_NEEDED } mismatch_values;

typedef struct {
    const char *name; /* NULL if none fits */
    cause_clarity clarity;
    kb_phrase seen;     /* these two for kb_in_words_of() */
    const char *advice; /* without numbers, since a hidden case keeps it */
    mismatch_values values;
} mismatch_pattern;

/* How the spec works out one element. Free `terms`. */
typedef struct {
    const spec_case *owner;
    spec_value expected;
    size_t term_count;
    double *terms;
    struct {
        bool happened;
        size_t first, last;
    } reads[SPEC_MAX_ARRAYS];
} element_trace;

/* For an array->got that has a wrong element. Returns false. */
bool decide_mismatch(case_array *array, const kb_call *launch, kb_language language, decision *d);

/* "c[3] is 1, but should be 2"; malloc'd. */
char *mismatch_describe_element(case_array *array, size_t index, const void *got);

mismatch_pattern mismatch_find_pattern(const mismatch *m);

/* The patterns of sums that lack or repeat terms. */
mismatch_pattern mismatch_find_terms(const mismatch *m);

element_trace mismatch_trace(case_array *array, size_t index);

/* For a finding's `values`; malloc'd. */
char *mismatch_show_values(const mismatch *m, size_t index, mismatch_values where);

#endif
