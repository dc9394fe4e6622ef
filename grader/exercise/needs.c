#include "exercise/needs.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"

static void append(char **list, const char *package)
{
    char *before = *list;
    *list = before ? kb_format("%s %s", before, package) : kb_strdup(package);
    free(before);
}

kb_status needs_look_for(exercise *ex, const char *package, const char *pattern)
{
    /* The name ends up in a command that the learner is told to run. */
    if (*package == '-' || package[strspn(package, "abcdefghijklmnopqrstuvwxyz0123456789+-.")])
        return kb_fail(KB_INVALID, "\"%s\" is not the name of a package", package);
    if (*pattern != '/')
        return kb_fail(KB_INVALID, "expected the full path of a file of %s, not \"%s\"", package,
                       pattern);
    glob_t found = {0};
    bool is_there = glob(pattern, GLOB_BRACE | GLOB_NOSORT, NULL, &found) == 0;
    globfree(&found);
    append(&ex->packages, package);
    if (!is_there)
        append(&ex->missing_packages, package);
    return KB_OK;
}
