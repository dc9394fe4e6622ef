/* The solution's modelled time, against which speed is scored. */
#ifndef GRADER_JUDGE_SCORE_REFERENCE_H
#define GRADER_JUDGE_SCORE_REFERENCE_H

#include "judge/job.h"

/* From the solution, else as a handout stores it. False if there is neither, or if the solution
 * fails; the job then has the decision. */
bool find_reference_time(job *j, double *microseconds);

/* The time to store in a handout. KB_UNSUPPORTED, with the cause, if it cannot be had. */
kb_status judge_reference_time(const exercise *ex, kb_language language, double *microseconds);

#endif
