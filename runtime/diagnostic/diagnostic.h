/* What went wrong in a program, as data, and the words for it.
 *
 * Text for a learner takes its nouns from kb_words(), so that it is in the kernel's language. */
#ifndef KB_DIAGNOSTIC_DIAGNOSTIC_H
#define KB_DIAGNOSTIC_DIAGNOSTIC_H

#include "diagnostic/compiler_log.h"
#include "diagnostic/vocabulary.h"

#endif
