/* The book's Markdown on a terminal: headings, paragraphs, lists, tables and fenced code. Whatever
 * else it meets is shown as text. */
#ifndef GRADER_TERM_MARKDOWN_H
#define GRADER_TERM_MARKDOWN_H

#include "term/printer.h"

/* With only one of the two `languages`, it leaves out what is written for the other, wherever the
 * two stand side by side: `opencl` and `cuda` listings, and paragraphs that begin "In OpenCL," and
 * "In CUDA,". */
void markdown_write(printer *out, const char *text, unsigned languages);

#endif
