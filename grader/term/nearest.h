/* Guesses which name a mistyped one meant. Set .typed, then offer every candidate. */
#ifndef GRADER_TERM_NEAREST_H
#define GRADER_TERM_NEAREST_H

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *best; /* NULL while nothing is close */
    size_t distance;
} nearest;

void nearest_offer(nearest *guess, const char *candidate);

#endif
