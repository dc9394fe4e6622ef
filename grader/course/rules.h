/* Works out an assignment from a course file's sections. A key that an exercise's section lacks
 * comes from its assignment's, then from [course], then from the exercise itself. */
#ifndef GRADER_COURSE_RULES_H
#define GRADER_COURSE_RULES_H

#include "course/assignments.h"
#include "course/course_file.h"
#include "course/selection.h"

/* `section` is the assignment's, or NULL for exercises outside any. `file` may have no sections.
 * Free the assignment either way. */
kb_status rules_resolve(const course_file *file, const course_section *section,
                        const selection *exercises, assignment *out);
void assignment_free(assignment *a);

#endif
