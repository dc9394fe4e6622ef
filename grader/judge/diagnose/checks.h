/* The checks that trial.c makes of one run. Each gives false if it fails, and adds the finding. */
#ifndef GRADER_JUDGE_DIAGNOSE_CHECKS_H
#define GRADER_JUDGE_DIAGNOSE_CHECKS_H

#include "judge/diagnose/trial.h"

/* ---- Faults, before any output is looked at ---- */

/* For a run in which a call failed. Returns false. */
bool decide_failed_call(const session *s, const run_record *run, decision *d);

/* Whether the kernels ran cleanly and the host function returned as it should. */
bool run_is_sound(const session *s, const spec_case *c, run_record *run, decision *d);

/* ---- Outputs against what the spec expects ---- */

/* How far a result of this type may lie from the expected value. */
double value_tolerance(kb_element type, const spec_value *expected);

/* A NaN is never right. */
bool value_is_right(kb_element type, double got, const spec_value *expected);

/* "3.25", or "3.25 (within 1e-06)"; malloc'd. */
char *value_describe(kb_element type, const spec_value *expected);

/* "c[7]" or "c[2][5]"; malloc'd. */
char *element_name(const spec_array_desc *desc, size_t index);

/* Checks all of array->got. `launch` helps to name a mismatch's pattern, and may be NULL. */
bool compare_output(case_array *array, const kb_call *launch, kb_language language, decision *d);

#define NO_ELEMENT SIZE_MAX

/* The index of the first wrong one among these elements, whose bytes are at `got`. */
size_t find_wrong_element(case_array *array, size_t first, size_t count, const void *got);

/* Checks all of a lent buffer, without holding it. */
bool compare_in_pieces(session *s, case_array *array, uint64_t seed, decision *d);

/* Checks one element, whose bytes are at `got`, of an array too large to be drawn. */
bool compare_element(case_array *array, size_t index, const void *got, decision *d);

/* Checks that array->got is still what it started as. */
bool compare_input(const case_array *array, decision *d);

/* Checks the lines of spec_prints(), in any order. */
bool compare_printed(const spec_case *c, const char *output, decision *d);

/* ---- Parts of outputs: these can fail an answer, but never show it right ---- */

/* After some groups ran on `sim`: checks what they wrote. */
bool check_sample(session *s, spec_case *c, const run_record *run, bool *did_too_little,
                  decision *d);

/* After a timed run on a real device: checks both ends of each output, and seeded spots between. */
bool check_spots(session *s, spec_case *c, decision *d);

/* ---- The exercise's own rules ---- */

/* What spec_fault() and a failed helper have to say goes to `d`; the other rules stay in `c`. */
void call_spec_review(build_dir *build, const source_file *host, spec_case *c, const spec_run *run,
                      decision *d);

#endif
