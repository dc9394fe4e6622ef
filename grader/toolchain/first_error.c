#include "toolchain/first_error.h"

#include <stdio.h>
#include <string.h>

#include "diagnostic/diagnostic.h"

static void describe(const kb_log_entry *error, kb_finding *out)
{
    const char *lack = kb_after(error->message, KB_UNSUPPORTED_MARK);
    /* Its header may be installed, but we never link its library. */
    if (error->kind == KB_LOG_LINK_ERROR && strstr(error->message, "reference to `omp_"))
        lack = "the simulator does not support OpenMP";
    *out = (kb_finding){.kind = lack ? KB_FINDING_NOT_CHECKED : KB_FINDING_COMPILE,
                        .cause = KB_CAUSE_QUOTED,
                        .facts.quoted = kb_quote("%s", lack ? lack : error->message)};
    kb_finding_add_line(out, error->line ? error->file : NULL, error->line);
}

bool first_error_in(const char *text, kb_finding *out)
{
    kb_log log = kb_log_parse(text);
    const kb_log_entry *error = kb_log_first(&log, KB_LOG_ERROR | KB_LOG_LINK_ERROR);
    bool found = error && (error->line > 0 || error->kind == KB_LOG_LINK_ERROR);
    if (found)
        describe(error, out);
    kb_log_free(&log);
    return found;
}
