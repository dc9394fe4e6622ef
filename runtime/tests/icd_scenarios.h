/* Runs the host programs in icd/ on an OpenCL driver, through the loader. */
#ifndef KB_TESTS_ICD_SCENARIOS_H
#define KB_TESTS_ICD_SCENARIOS_H

#include "base/base.h"
#include "tests/harness.h"

#define ICD_FOLDER "runtime/tests/icd/"
#define NEEDS_SIMULATOR SKIP_UNLESS(KB_CLANG[0], "the simulator needs clang and LLVM")

void choose_driver(const char *driver, bool finds_leaks);

/* `argument` may be NULL. */
kb_process_result run_to_success(const char *program, const char *argument);

/* `review`, unless NULL, sees each scenario's standard error. */
void each_scenario(const char *name, void (*review)(const char *scenario, const char *said));

/* The first report must be at the scenario's mark, and one there must be of the mark's kind. */
void expect_mark(const char *scenario, const char *said);

#endif
