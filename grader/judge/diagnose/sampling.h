/* Checks the outputs of a case that is too large to compare whole. */
#ifndef GRADER_JUDGE_DIAGNOSE_SAMPLING_H
#define GRADER_JUDGE_DIAGNOSE_SAMPLING_H

#include "judge/execute/session.h"

typedef struct {
    bool did_too_little; /* at its rate, the whole launch would not do the whole job */
    bool stopped_short;  /* it wrote nothing near the end of an output */
} sample_doubts;

/* After some groups ran on `sim`: checks what they wrote. */
bool check_sample(session *s, spec_case *c, const run_record *run, sample_doubts *doubts,
                  decision *r);

/* After all groups ran: checks both ends of each output, and seeded spots between. */
bool check_spots(session *s, spec_case *c, const run_record *run, decision *r);

#endif
