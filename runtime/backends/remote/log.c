/* Questions about a server's call log. */
#include <stdlib.h>
#include <string.h>

#include "backends/remote/remote.h"

void kb_server_log_free(kb_server_log *log)
{
    for (size_t i = 0; i < log->call_count; i++)
        free(log->calls[i].message);
    free(log->calls);
    *log = (kb_server_log){0};
}

const kb_call *kb_server_first_failure(const kb_server_log *log)
{
    for (size_t i = 0; i < log->call_count; i++)
        if (log->calls[i].status != KB_OK)
            return &log->calls[i];
    return NULL;
}

size_t kb_server_count(const kb_server_log *log, kb_call_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < log->call_count; i++)
        count += log->calls[i].kind == kind && log->calls[i].status == KB_OK;
    return count;
}

size_t kb_server_pattern_launches(const kb_server_log *log, const char *pattern)
{
    size_t count = 0;
    for (size_t i = 0; i < log->call_count; i++) {
        const kb_call *call = &log->calls[i];
        count += call->kind == KB_CALL_LAUNCH && call->status == KB_OK && call->pattern[0] &&
                 (!pattern || strcmp(call->pattern, pattern) == 0);
    }
    return count;
}
