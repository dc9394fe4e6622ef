/* Finds a format by its name. */
#include <string.h>

#include "report/platforms/platforms.h"

static const sheet_format *const formats[] = {
    &text_format,   &json_format,        &gradescope_format, &prairielearn_format, &autolab_format,
    &github_format, &classroom50_format, &junit_format,      &tap_format,
};

const sheet_format *sheet_format_named(const char *name)
{
    for (size_t i = 0; i < KB_COUNT(formats); i++)
        if (strcasecmp(formats[i]->name, name) == 0)
            return formats[i];
    kb_text names = {0};
    for (size_t i = 0; i < KB_COUNT(formats); i++)
        kb_text_printf(&names, "%s%s",
                       i == 0                      ? ""
                       : i + 1 < KB_COUNT(formats) ? ", "
                                                   : " or ",
                       formats[i]->name);
    kb_fail(KB_INVALID, "--format takes %s, not \"%s\"", names.data, name);
    kb_text_free(&names);
    return NULL;
}
