/* The full size: whether a kernel is still right there, how long it takes, and the points. */
#ifndef GRADER_JUDGE_SCORE_SCORE_H
#define GRADER_JUDGE_SCORE_SCORE_H

#include "judge/cases/cases.h"

/* Speed never depends on --seed, so one kernel has one score. */
enum { SPEED_SEED = 2024 };

typedef struct {
    double microseconds; /* the launches' and the transfers' */
    double transfer_microseconds;
    kb_picture timeline; /* "" unless the exercise is scored by one */
    bool extrapolated;
    size_t launch_count;
    kb_launch_cost *launches; /* malloc'd */
} modelled_time;

/* Takes the costs out of a run, under the file names that the learner gave. */
modelled_time modelled_time_of(const session *s, run_record *run);

/* Transfers go through the judge's sockets, so their time is always the model's. */
double transfer_microseconds(const kb_server_log *log);

/* Checks a sample of the full size on `sim`, and models it. On a failure the job has the decision.
 */
bool model_full_size(job *j, session *s, modelled_time *out);

/* Then runs all of it, or of the largest size that the time allows. Likewise. */
bool run_full_size_whole(job *j, const modelled_time *time);

/* The solution's modelled time, else the one that a handout stores. False if there is neither, or
 * if the solution fails; the job then has the decision. */
bool find_reference_time(job *j, double *microseconds);

/* Times both on the job's real device. Leaves the result as it was if that takes too long. */
bool measure_speed(job *j);

/* Fills in the result's scores, once the cases and the full size have passed. */
void score_pass(job *j);

#endif
