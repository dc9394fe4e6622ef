/* A verdict with its reason, as one step of the judge hands it to the next. */
#ifndef GRADER_RESULT_DECISION_H
#define GRADER_RESULT_DECISION_H

#include "result/judge_result.h"

/* How well a finding names its cause. A larger case that shows it better is preferred. */
typedef enum { CAUSE_UNKNOWN, CAUSE_GUESSED, CAUSE_PATTERN, CAUSE_CERTAIN } cause_clarity;

/* Start from {0}, a pass. */
typedef struct {
    verdict verdict;
    cause_clarity clarity;
    size_t count; /* only a compiler gives more than one */
    kb_finding *findings;
} decision;

/* Adds a finding of the grader's own, and sets the verdict. Returns false, so that a step can
 * `return decide(...)`. */
bool decide(decision *d, verdict value, kb_finding_kind kind, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* The same for our own trouble. */
#define decide_not_checked(d, ...)                                                                 \
    decide(d, VERDICT_NOT_CHECKED, KB_FINDING_NOT_CHECKED, __VA_ARGS__)

/* The same for the latest of kb_shortages. */
bool decide_shortage(decision *d);

/* Adds advice to the latest finding. Returns false. */
bool advise(decision *d, const char *format, ...) __attribute__((format(printf, 2, 3)));

kb_finding *decision_latest(decision *d);

/* Frees `to`, and leaves `from` a pass. */
void decision_move(decision *to, decision *from);
void decision_free(decision *d);

#endif
