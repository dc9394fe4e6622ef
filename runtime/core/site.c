#include "core/site.h"

#include <string.h>

#include "base/base.h"
#include "kb.h"

static _Thread_local const char *current_file;
static _Thread_local unsigned current_line;
static _Thread_local kb_site failed_site;
static _Thread_local uint64_t failure_hash;

void kb_site_enter(const char *file, unsigned line)
{
    current_file = file;
    current_line = line;
}

static uint64_t last_error_hash(void)
{
    return kb_hash(kb_last_error(), strlen(kb_last_error()));
}

kb_status kb_site_leave(kb_status status)
{
    if (status != KB_OK && current_file) { /* else a call inside this one has told it */
        failed_site = kb_current_site();
        failure_hash = last_error_hash();
    }
    current_file = NULL;
    return status;
}

kb_site kb_current_site(void)
{
    kb_site site = {0};
    if (current_file) {
        const char *name = basename(current_file);
        memcpy(site.file, name, strnlen(name, sizeof site.file - 1));
        site.line = current_line;
    }
    return site;
}

kb_site kb_last_error_site(void)
{
    return failure_hash == last_error_hash() ? failed_site : (kb_site){0};
}
