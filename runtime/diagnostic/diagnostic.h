/* What went wrong in a program, as data, and the words for it.
 *
 * Whoever sees a mistake fills in a kb_finding: its cause, its places and its facts. That record
 * crosses sockets and files as it is, and a reader passes it through kb_finding_accept(). Only
 * whoever shows it calls kb_finding_word(), which writes its sentences in the words of the kernel's
 * language and of the API that the program called. Decide by the facts: never search a sentence.
 *
 * A new cause or warning is one entry in causes.h. A new fact is a field of kb_facts, a phrase in
 * phrases.c and, if it is text or an enum, a line in kb_finding_accept().
 *
 * Other text for a learner takes its nouns from kb_words(). */
#ifndef KB_DIAGNOSTIC_DIAGNOSTIC_H
#define KB_DIAGNOSTIC_DIAGNOSTIC_H

#include "diagnostic/compiler_log.h"
#include "diagnostic/finding.h"
#include "diagnostic/vocabulary.h"

#endif
