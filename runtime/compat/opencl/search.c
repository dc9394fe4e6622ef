/* Lists the files in which a kernel's source may have been written, the likeliest first. */
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/base.h"
#include "compat/opencl/programs.h"

enum { MAX_FILES = 256, MAX_ENTRIES = 4096, MAX_DEPTH = 2, MAX_CALLERS = 3 };

typedef struct {
    icd_candidates found;
    size_t entries_read;
} search;

static bool may_hold_kernels(const char *path)
{
    static const char *const endings[] = {".cl",  ".ocl", ".clh", ".opencl", ".c",   ".cc",
                                          ".cpp", ".cxx", ".h",   ".hpp",    ".inc", ".py"};
    for (size_t i = 0; i < KB_COUNT(endings); i++)
        if (kb_ends_with(path, endings[i]))
            return true;
    return false;
}

static void add_file(search *s, const char *path)
{
    icd_candidates *found = &s->found;
    bool is_new = found->count < MAX_FILES && may_hold_kernels(path);
    for (size_t i = 0; is_new && i < found->count; i++)
        is_new = strcmp(found->paths[i], path) != 0;
    if (is_new)
        *KB_PUSH(found->paths, found->count) = kb_strdup(path);
}

/* Adds the files that lie exactly `depth` folders down. */
static void add_folder(search *s, const char *folder, unsigned depth)
{
    DIR *listing = opendir(folder);
    for (struct dirent *entry;
         listing && s->entries_read++ < MAX_ENTRIES && (entry = readdir(listing));) {
        if (entry->d_name[0] == '.')
            continue;
        char *path = strcmp(folder, ".") == 0 ? kb_strdup(entry->d_name)
                                              : kb_format("%s/%s", folder, entry->d_name);
        if (depth > 0 && (entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN))
            add_folder(s, path, depth - 1);
        else if (depth == 0)
            add_file(s, path);
        free(path);
    }
    if (listing)
        closedir(listing);
}

/* A script, or a kernel file that the program is told to load. */
static void add_arguments(search *s)
{
    FILE *arguments = fopen("/proc/self/cmdline", "re");
    char *word = NULL;
    size_t capacity = 0;
    while (arguments && getdelim(&word, &capacity, '\0', arguments) > 0)
        add_file(s, word);
    free(word);
    if (arguments)
        fclose(arguments);
}

icd_candidates icd_find_candidates(icd_site *site)
{
    search s = {0};
    for (size_t i = 0; i < MAX_CALLERS && icd_file_on_stack(site, i); i++)
        add_file(&s, icd_file_on_stack(site, i));
    add_arguments(&s);
    s.found.named_count = s.found.count;

    char *folders[] = {kb_strdup("."), s.found.count ? kb_parent_dir(s.found.paths[0]) : NULL,
                       kb_program_dir()};
    for (unsigned depth = 0; depth <= MAX_DEPTH; depth++)
        for (size_t i = 0; i < KB_COUNT(folders); i++)
            if (folders[i] &&
                (i == 0 || (strcmp(folders[i], ".") != 0 && strcmp(folders[i], "/usr/bin") != 0)))
                add_folder(&s, folders[i], depth);
    for (size_t i = 0; i < KB_COUNT(folders); i++)
        free(folders[i]);
    return s.found;
}

void icd_free_candidates(icd_candidates *candidates)
{
    for (size_t i = 0; i < candidates->count; i++)
        free(candidates->paths[i]);
    free(candidates->paths);
}
