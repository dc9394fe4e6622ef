/* What the self-contained pages share. */
#include <stdlib.h>

#include "report/report.h"

const char HTML_HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
    "'unsafe-inline'\">\n"
    "<style>\n"
    ":root { color-scheme: light dark; --background: #fff; --text: #1c2128; --dim: #59636e;\n"
    "  --panel: #eef1f4; --rule: #d1d9e0; --blue: #1f62c4; --red: #b8321f; --waste: #f6cf9c; }\n"
    "@media (prefers-color-scheme: dark) {\n"
    "  :root { --background: #14171c; --text: #e4e8ed; --dim: #9ba6b2; --panel: #242a32;\n"
    "    --rule: #3a434e; --blue: #7db3ff; --red: #ff9484; --waste: #7a5220; } }\n"
    "body { background: var(--background); color: var(--text); font: 16px/1.5 system-ui, "
    "sans-serif;\n"
    "  max-width: 70rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere; }\n";

void html_between(kb_text *out, const char *before, const char *text, const char *after)
{
    char *markup = kb_safe_markup(text);
    kb_text_printf(out, "%s%s%s", before, markup, after);
    free(markup);
}
