/* The user's choices: the findings that are meant, and the thread that may print. */
#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "compat/common/common.h"

kb_status kb_compat_parse_allowance(const char *text, kb_sim_allowance *out)
{
    kb_phrase name = kb_say("%.*s", (int)strcspn(text, ":"), text);
    kb_finding named = {0};
    kb_finding_set_name(&named, name.text);
    *out = (kb_sim_allowance){named.kind};
    kb_finding_free(&named);
    if (out->kind == KB_FINDING_CUSTOM)
        return kb_fail(KB_INVALID,
                       "\"%s\" is no kind of finding; write it as the finding does, "
                       "such as race or race:12",
                       name.text);
    if (out->kind == KB_FINDING_NOT_CHECKED || out->kind == KB_FINDING_UNSUPPORTED ||
        out->kind == KB_FINDING_COMPILE)
        return kb_fail(KB_INVALID, "%s means that something could not run, so it cannot be allowed",
                       name.text);
    const char *number = strchr(text, ':');
    if (!number++)
        return KB_OK;
    char *rest = NULL;
    unsigned long line = strtoul(number, &rest, 10);
    if (!isdigit((unsigned char)*number) || *rest || line == 0 || line > UINT_MAX)
        return kb_fail(KB_INVALID, "\"%s\" is no line number; write %s or %s:12", number, name.text,
                       name.text);
    out->line = (unsigned)line;
    return KB_OK;
}

const kb_sim_allowance *kb_compat_allowances(size_t *count)
{
    static kb_sim_allowance *allowed;
    static size_t allowed_count;
    const char *text = allowed || !kb_compat_is_local() ? NULL : getenv(KB_COMPAT_ALLOW);
    while (text && *(text += strspn(text, " "))) {
        kb_sim_allowance next;
        int length = (int)strcspn(text, " ");
        if (kb_compat_parse_allowance(kb_say("%.*s", length, text).text, &next) == KB_OK)
            *KB_PUSH(allowed, allowed_count) = next;
        text += length;
    }
    *count = allowed_count;
    return allowed;
}

bool kb_compat_allows(const kb_finding *finding)
{
    size_t count = 0;
    const kb_sim_allowance *allowed = kb_compat_allowances(&count);
    for (size_t i = 0; i < count; i++)
        if (allowed[i].kind == finding->kind &&
            (allowed[i].line == 0 || allowed[i].line == finding->places[0].line ||
             allowed[i].line == finding->places[1].line))
            return true;
    return false;
}

kb_status kb_compat_parse_thread(const char *text, size_t out[2])
{
    const char *next = text;
    for (int i = 0; i < 2; i++) {
        char *rest = NULL;
        out[i] = strtoull(next, &rest, 10);
        if (!isdigit((unsigned char)*next) || *rest != (i == 0 ? ',' : '\0'))
            return kb_fail(KB_INVALID,
                           "\"%s\" is not two numbers, a block and a thread in it, such as 2,31",
                           text);
        next = rest + 1;
    }
    size_t limit = (size_t)kb_sim_gpu()->threads_per_group;
    return out[1] < limit
               ? KB_OK
               : kb_fail(KB_INVALID, "a block's threads run from 0 to at most %zu", limit - 1);
}
