/* The reference solution, beside the learner's own. */
#ifndef GRADER_STUDY_SOLUTION_H
#define GRADER_STUDY_SOLUTION_H

#include "study/workspace.h"
#include "term/term.h"

/* NULL if this copy has the solution; else what to tell the learner. */
const char *solution_absence(const exercise *ex);

/* Every file that the exercise asks for, in two columns. Where `columns` is too narrow for that,
 * one comes above the other; 0 means no limit. */
void solution_write(printer *out, const workspace *space, const exercise *ex, kb_language language,
                    size_t columns);

#endif
