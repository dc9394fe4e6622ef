/* What an exercise needs from the machine beyond the checker itself: its [needs] section. */
#ifndef GRADER_EXERCISE_NEEDS_H
#define GRADER_EXERCISE_NEEDS_H

#include "exercise/definition.h"

/* Records the package, and that it is missing unless some file matches the shell pattern. */
kb_status needs_look_for(exercise *ex, const char *package, const char *pattern);

#endif
