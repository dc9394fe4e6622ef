/* What a file's name says it is, after browsers, editors and course platforms have changed it. */
#ifndef GRADER_INTAKE_NAMES_H
#define GRADER_INTAKE_NAMES_H

#include "exercise/exercise.h"

/* From the closest to the loosest. */
typedef enum {
    MATCH_EXACT,    /* sum-blocks.cu */
    MATCH_CASE,     /* Sum-Blocks.CU */
    MATCH_SUFFIXES, /* sum_blocks (1).cu.txt, sum-blocks-2.cu */
    MATCH_WORDS,    /* lab2-sum-blocks-final.cu, sum-blocks.cu.docx */
    MATCH_NONE,
} name_match;

/* "c", "cl" or "cu", as for Add.CU or "add.cl (1).txt"; NULL if it is not named as source. */
const char *name_extension(const char *path);

/* How closely the last part of `path` names the exercise, whatever its extension. It is
 * MATCH_NONE if another exercise of `all` fits as well or better: add-two.cu is never `add`. */
name_match name_matches(const catalogue *all, const exercise *ex, const char *path);

#endif
