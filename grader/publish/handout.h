/* A student's copy: the checker's source, and an assignment's exercises with their visible cases.
 */
#ifndef GRADER_PUBLISH_HANDOUT_H
#define GRADER_PUBLISH_HANDOUT_H

#include "course/course.h"
#include "publish/stage.h"

/* `submitting` is the README's paragraph on how to hand the work in; NULL for `make submit`. */
void stage_handout(stage *s, const char *folder, const course *c, const char *submitting);

/* A malloc'd sentence if other exercises' starters hold most of this one's solution; else NULL. */
char *handout_giveaway(const assignment *a, const assigned_exercise *assigned);

#endif
