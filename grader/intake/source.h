/* Source code, however it was saved or pasted, as the text that a compiler should see. */
#ifndef GRADER_INTAKE_SOURCE_H
#define GRADER_INTAKE_SOURCE_H

#include "kb.h"
#include "result/result.h"

/* Gives malloc'd UTF-8 in which every line keeps its number and ends in \n, odd spaces are plain
 * ones, and invisible marks are gone. `name` is for messages, and `guesses` may be NULL.
 * KB_INVALID, and NULL, if it is over KB_MAX_SOURCE_SIZE or is not text; the message says what it
 * is instead. */
kb_status source_decode(const char *name, const char *bytes, size_t size, guess_list *guesses,
                        char **out);

/* Likewise for a file; KB_NOT_FOUND if it cannot be read. */
kb_status source_read(const char *path, guess_list *guesses, char **out);

/* Whether both can be read and hold the same code, however each was saved. */
bool source_files_match(const char *path, const char *other);

#endif
