/* The seed of the inputs that a submission is graded on. */
#ifndef GRADER_COURSE_SEED_H
#define GRADER_COURSE_SEED_H

#include "kb.h"

/* One that cannot be guessed. It is below 2^53, so that any reader of JSON keeps every digit. */
uint64_t grading_seed_draw(void);

/* Reads the seed in a file. If there is no file, draws one and stores it, for its owner's eyes
 * alone; of several processes that do so at once, all get the same. */
kb_status grading_seed_from_file(const char *path, uint64_t *out);

#endif
