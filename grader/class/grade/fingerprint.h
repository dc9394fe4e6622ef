/* A hash of all that a result depends on, built up in three steps. It holds contents and never
 * paths or times, so that it is the same on every machine, and for every copy of a download. */
#ifndef GRADER_CLASS_FINGERPRINT_H
#define GRADER_CLASS_FINGERPRINT_H

#include "course/course.h"

uint64_t fingerprint_of_grader(uint64_t seed, const char *device);
uint64_t fingerprint_of_exercise(uint64_t grader, const assigned_exercise *assigned);

/* Never 0. */
uint64_t fingerprint_of_answer(uint64_t exercise_fingerprint, const answer *found);

#endif
