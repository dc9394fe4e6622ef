#include "toolchain/first_error.h"

#include <stdio.h>
#include <string.h>

#include "diagnostic/diagnostic.h"

static void describe(const kb_log *log, const kb_log_entry *error, kb_finding *out)
{
    /* A header that we lack is the business of the line that includes it. */
    bool is_header = error > log->entries && error[-1].kind == KB_LOG_INCLUDE &&
                     strstr(error->message, KB_UNSUPPORTED_MARK);
    const kb_log_entry *at = is_header ? error - 1 : error;
    kb_phrase lack;
    bool is_ours = kb_log_is_unsupported(error, KB_PROGRAM_SOURCE, &lack);
    *out = (kb_finding){.kind = is_ours ? KB_FINDING_NOT_CHECKED : KB_FINDING_COMPILE,
                        .cause = KB_CAUSE_QUOTED,
                        .facts.quoted = kb_quote("%s", is_ours ? lack.text : error->message)};
    kb_finding_add_line(out, at->line ? at->file : NULL, at->line);
}

bool first_error_in(const char *text, kb_finding *out)
{
    kb_log log = kb_log_parse(text);
    const kb_log_entry *error = kb_log_first(&log, KB_LOG_ERROR | KB_LOG_LINK_ERROR);
    bool found = error && (error->line > 0 || error->kind == KB_LOG_LINK_ERROR);
    if (found)
        describe(&log, error, out);
    kb_log_free(&log);
    return found;
}
