#include "core/site.h"

#include <string.h>

#include "base/base.h"
#include "kb.h"

static _Thread_local const char *current_file;
static _Thread_local unsigned current_line;

void kb_site_enter(const char *file, unsigned line)
{
    current_file = file;
    current_line = line;
}

kb_status kb_site_leave(kb_status status)
{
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
