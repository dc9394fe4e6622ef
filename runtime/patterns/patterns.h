/* The patterns: arrays, kernels made from expressions, tile plans, the tuner and the uploader.
 * Programs reach them through kb.h, and they are built on its calls alone, as a user's library
 * would be. Each generated kernel comes from a recipe (recipe.h) and a template in kernels/.
 *
 * This header is for the judge, which must recognise a pattern's programs and buffers. */
#ifndef KB_PATTERNS_PATTERNS_H
#define KB_PATTERNS_PATTERNS_H

#include "kb.h"

/* The name of the pattern that generates exactly this source, or "". */
const char *kb_pattern_of_source(const char *source, kb_language language);

/* "in", "out", "inout", "array" or "". A label is only its author's word. */
const char *kb_pattern_of_label(const char *label);

/* Generated source names each of the user's expressions as a file. Gives "map" for "<map>", and so
 * on; NULL for any other file. */
const char *kb_pattern_field(const char *file);

#endif
