/* The parts that handouts, packages and variants are made of. Each goes under a stage's `folder`.
 */
#ifndef GRADER_PUBLISH_COPIES_H
#define GRADER_PUBLISH_COPIES_H

#include "course/course.h"
#include "publish/stage.h"

/* The source of the command, without the tests, benchmarks and examples, which hold answers.
 * `makefile` names the file that builds it. */
void copy_checker(stage *s, const char *folder, const char *makefile);

/* The exercise's own folder. Files that it borrows from elsewhere move in with it. */
void copy_exercise(stage *s, const char *folder, const exercise *ex);

/* Its folder under solutions/; the mistakes and other answers only if they are asked for. */
void copy_solution(stage *s, const char *folder, const exercise *ex, bool with_test_answers);

/* A course file that holds this one assignment and depends on nothing else, not even tzdata. */
void copy_assignment(stage *s, const char *folder, const assignment *a, const char *time_zone);

/* The Debian packages that the exercises need beyond the checker's own, each after a space. */
char *extra_packages(const assignment *a);

/* What packages and files are named after. */
const char *assignment_label(const assignment *a);

#endif
