/* An exercise's hints, on a terminal. */
#ifndef GRADER_STUDY_HINTS_H
#define GRADER_STUDY_HINTS_H

#include "exercise/exercise.h"
#include "term/term.h"

int hints_count(const exercise *ex);

/* Writes hints 1 to `last`, as they read in the languages. */
void hints_write(printer *out, const exercise *ex, int last, unsigned languages);

#endif
