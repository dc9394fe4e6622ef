/* Which assignment --assignment and --only mean. */
#ifndef GRADER_COURSE_CHOICE_H
#define GRADER_COURSE_CHOICE_H

#include "course/assignments.h"
#include "course/course_file.h"

/* Checks every assignment, so that a mistake in a later one shows now. `file` may have no sections.
 * Free the assignment either way. */
kb_status choose_assignment(const course_file *file, const catalogue *all,
                            const course_choice *choice, assignment *out);

#endif
