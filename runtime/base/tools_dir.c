/* The only file that knows an absolute path. `make install` compiles it again for libkb. */
#include "base/tools_dir.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/files.h"

#ifndef KB_TOOLS_DIR
#define KB_TOOLS_DIR "/usr/local/lib/kernelbook/build"
#endif

/* Frees the folder unless the tools are in it. */
static char *if_it_has_tools(char *folder)
{
    char *device = kb_format("%s/kb-device", folder), *lower = kb_format("%s/kb-lower", folder);
    if (access(device, X_OK) != 0 && access(lower, X_OK) != 0) {
        free(folder);
        folder = NULL;
    }
    free(lower);
    free(device);
    return folder;
}

/* Our OpenCL driver is a shared library, loaded by programs that lie anywhere. */
static char *beside_this_library(void)
{
    static const char inside;
    Dl_info about;
    bool is_known = dladdr(&inside, &about) && about.dli_fname[0] == '/';
    return is_known ? if_it_has_tools(kb_parent_dir(about.dli_fname)) : NULL;
}

static char *beside_command_in_path(void)
{
    const char *path = getenv("PATH");
    char *folders = kb_strdup(path ? path : ""), *rest = folders, *found = NULL;
    for (const char *folder; !found && (folder = strsep(&rest, ":"));) {
        char *link = kb_format("%s/kernelbook", folder), *command = realpath(link, NULL);
        found = command ? if_it_has_tools(kb_parent_dir(command)) : NULL;
        free(command);
        free(link);
    }
    free(folders);
    return found;
}

char *kb_tools_dir(void)
{
    char *found = if_it_has_tools(kb_program_dir());
    if (!found)
        found = beside_this_library();
    if (!found)
        found = if_it_has_tools(kb_strdup(KB_TOOLS_DIR));
    if (!found)
        found = beside_command_in_path();
    return found ? found : kb_strdup(KB_TOOLS_DIR);
}
