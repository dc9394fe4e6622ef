/* What had to be guessed in order to read a learner's files: one sentence each, for the report. */
#ifndef GRADER_RESULT_GUESSES_H
#define GRADER_RESULT_GUESSES_H

#include <stddef.h>

/* Start from {0}. The sentences hold names that the learner chose, so print them as safe text. */
typedef struct {
    size_t count;
    char **items;
} guess_list;

/* A sentence that is there already is not added again. */
void guess_add(guess_list *list, const char *format, ...) __attribute__((format(printf, 2, 3)));
void guess_add_all(guess_list *list, const guess_list *more);
void guess_list_free(guess_list *list);

#endif
