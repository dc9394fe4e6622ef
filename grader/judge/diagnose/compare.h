/* Compares what came back with what the spec expects. */
#ifndef GRADER_JUDGE_DIAGNOSE_COMPARE_H
#define GRADER_JUDGE_DIAGNOSE_COMPARE_H

#include "judge/spec/spec_case.h"
#include "result/result.h"

/* How far a result of this type may lie from the expected value. */
double value_tolerance(kb_element type, const spec_value *expected);

/* A NaN is never right. */
bool value_is_right(kb_element type, double got, const spec_value *expected);

/* "3.25", or "3.25 (within 1e-06)"; malloc'd. */
char *value_describe(kb_element type, const spec_value *expected);

/* "c[7]" or "c[2][5]"; malloc'd. */
char *element_name(const spec_array_desc *desc, size_t index);

/* Checks all of array->got. `launch` helps to name a mismatch's pattern, and may be NULL. */
bool compare_output(case_array *array, const kb_call *launch, kb_language language, decision *r);

/* Checks one element, whose bytes are at `got`, of an array too large to be checked whole. */
bool compare_element(case_array *array, size_t index, const void *got, decision *r);

/* Checks that array->got is still what it started as. */
bool compare_input(const case_array *array, decision *r);

/* Checks the lines of spec_prints(), in any order. */
bool compare_printed(const spec_case *c, const char *output, decision *r);

#endif
