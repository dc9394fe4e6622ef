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

typedef struct {
    const char *name; /* NULL if none fits */
    cause_clarity clarity;
    const char *seen, *advice; /* for kb_in_words_of() */
} mismatch_pattern;

/* For an array->got that has a wrong element. Returns false. */
bool decide_mismatch(case_array *array, const kb_call *launch, kb_language language, decision *d);

/* "c[3] is 1, but should be 2"; malloc'd. */
char *mismatch_describe_element(case_array *array, size_t index, const void *got);

mismatch_pattern mismatch_find_pattern(const mismatch *m);

#endif
