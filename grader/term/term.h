/* Text on a terminal. */
#ifndef GRADER_TERM_TERM_H
#define GRADER_TERM_TERM_H

#include "term/busy.h"
#include "term/markdown.h"
#include "term/nearest.h"
#include "term/printer.h"
#include "term/shell_word.h"
#include "term/styled.h"

#endif
