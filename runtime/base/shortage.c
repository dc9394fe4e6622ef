#include "base/shortage.h"

#include <errno.h>
#include <string.h>

#include "base/alloc.h"
#include "base/error.h"

_Thread_local kb_shortage_log kb_shortages;

static bool is_shortage(int cause)
{
    return cause == ENOSPC || cause == EDQUOT || cause == EFBIG || cause == EIO ||
           cause == EMFILE || cause == ENFILE || cause == ENOMEM || cause == ENOBUFS ||
           cause == EAGAIN;
}

void kb_note_shortage(const char *format, ...)
{
    int cause = errno;
    char *message = KB_FORMAT_ARGUMENTS(format);
    kb_shortages = (kb_shortage_log){kb_shortages.count + 1, kb_say("%s", message)};
    free(message);
    errno = cause;
}

void kb_note_errno(const char *path)
{
    if (is_shortage(errno))
        kb_note_shortage("cannot use %s: %s", path, strerror(errno));
}

kb_status kb_fail_errno(kb_status status, const char *format, ...)
{
    int cause = errno;
    char *message = KB_FORMAT_ARGUMENTS(format);
    if (is_shortage(cause))
        kb_note_shortage("%s: %s", message, strerror(cause));
    kb_fail(status, "%s: %s", message, strerror(cause));
    free(message);
    errno = cause;
    return status;
}

kb_status kb_unless_short(unsigned before, kb_status status)
{
    if (kb_shortages.count == before)
        return status;
    return kb_fail(KB_NO_MEMORY, "%s", kb_shortages.latest.text);
}
