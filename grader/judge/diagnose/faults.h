/* Whose fault it is when a run goes wrong, before any output is looked at. */
#ifndef GRADER_JUDGE_DIAGNOSE_FAULTS_H
#define GRADER_JUDGE_DIAGNOSE_FAULTS_H

#include "judge/execute/session.h"

/* For a run in which a call failed. Returns false. */
bool rule_failed_call(const session *s, const run_record *run, decision *r);

/* Whether the kernels ran cleanly and the host function returned as it should. */
bool run_is_sound(const session *s, const spec_case *c, run_record *run, decision *r);

#endif
