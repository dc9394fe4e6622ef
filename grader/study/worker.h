/* A check or a profile in a process of its own, so that the next save can stop it, and no fault in
 * it can end the session. */
#ifndef GRADER_STUDY_WORKER_H
#define GRADER_STUDY_WORKER_H

#include "study/session.h"

/* Works on the open exercise's files, and makes the session's descriptor readable at its end. */
void worker_start(study_worker *worker, const study_session *s);
bool worker_has_ended(const study_worker *worker);

/* Whether a running one has reached a new stage since the last call. */
bool worker_has_advanced(study_worker *worker);

/* Takes the outcome of one that has ended. */
void worker_finish(study_worker *worker);

/* Ends it if it is running, and forgets its outcome. */
void worker_clear(study_worker *worker);

#endif
