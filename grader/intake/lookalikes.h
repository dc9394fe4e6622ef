/* The characters that a word processor, a PDF or an input method puts in place of C's own. */
#ifndef GRADER_INTAKE_LOOKALIKES_H
#define GRADER_INTAKE_LOOKALIKES_H

#include <stdbool.h>

#include "base/base.h"

typedef struct {
    unsigned column;   /* in bytes, from 1 */
    kb_phrase what;    /* a smart quote “ (U+201C) */
    kb_phrase instead; /* what to type */
} lookalike;

/* Finds the first on a line of decoded source, outside comments, strings and character literals.
 * It explains a compiler's error and never makes one, since the line may be under #if 0. */
bool lookalike_on_line(const char *source, unsigned line, lookalike *out);

#endif
