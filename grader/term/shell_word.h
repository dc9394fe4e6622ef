/* For commands that are written out to be pasted or run. */
#ifndef GRADER_TERM_SHELL_WORD_H
#define GRADER_TERM_SHELL_WORD_H

#include "base/base.h"

/* Appends a word as a shell would need it, after a space unless it is the first. */
void append_shell_word(kb_text *text, const char *word);

#endif
