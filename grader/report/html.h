/* What the self-contained pages share. */
#ifndef GRADER_REPORT_HTML_H
#define GRADER_REPORT_HTML_H

#include "base/base.h"

/* A page that runs no script and fetches nothing, up to the middle of its <style>: light and dark
 * colours as --paper, --ink, --dim, --panel, --rule, --blue, --red and --waste. */
extern const char HTML_HEAD[];

/* `before` and `after` are markup, and `text` is made safe for an element or an attribute. */
void html_between(kb_text *out, const char *before, const char *text, const char *after);

#endif
