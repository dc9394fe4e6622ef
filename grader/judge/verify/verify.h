/* Proves that an exercise is sound: the starter and a kernel that does nothing fail, the solution
 * earns full marks, other right answers pass, and each mistake gets its finding. */
#ifndef GRADER_JUDGE_VERIFY_VERIFY_H
#define GRADER_JUDGE_VERIFY_VERIFY_H

#include "exercise/exercise.h"

typedef enum { VERIFY_OK, VERIFY_FAILED, VERIFY_SKIPPED } verify_outcome;

typedef struct {
    const exercise *exercise;
    const char *claim; /* "mistakes/no-guard.cl is unsafe" */
    verify_outcome outcome;
    const char *detail; /* why it failed or was skipped; else "" */
} verify_step;

typedef struct {
    const char *device; /* the real device on which solutions must pass too; NULL for "opencl" */
    bool sim_only;      /* use no real device */
    void (*on_step)(void *context, const verify_step *step);
    void *context;
} verify_options;

/* Returns how many steps failed. */
size_t judge_verify(const exercise *ex, const verify_options *options);

#endif
