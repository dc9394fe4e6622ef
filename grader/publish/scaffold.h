/* Starts a teacher's own exercise, as TREE/exercises/own/NAME and TREE/solutions/own/NAME. */
#ifndef GRADER_PUBLISH_SCAFFOLD_H
#define GRADER_PUBLISH_SCAFFOLD_H

#include "exercise/exercise.h"

#define OWN_CHAPTER "own"

/* KB_INVALID if a new exercise cannot have this name. */
kb_status scaffold_check_name(const catalogue *all, const char *name);

/* A copy of `original` under the new name, or of the built-in example if that is NULL. It
 * overwrites nothing. */
kb_status scaffold_exercise(const char *tree, const char *name, const exercise *original);

#endif
