#include "confine/strays.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/base.h"
#include "confine/usage.h"

enum { MOST_STRAYS = 256, BLOCK_SIZE = 512 };

static const char *const SHARED_FOLDERS[] = {"/tmp",     "/var/tmp",    "/var/crash",
                                             "/dev/shm", "/dev/mqueue", "/run/lock"};

typedef struct {
    size_t count, bytes;
    char **paths;
} stray_list;

static void list_in(const char *folder, const identity *who, stray_list *out)
{
    struct stat info;
    DIR *listing = stat(folder, &info) == 0 && (info.st_mode & S_IWOTH) ? opendir(folder) : NULL;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (fstatat(dirfd(listing), entry->d_name, &info, AT_SYMLINK_NOFOLLOW) != 0 ||
            info.st_uid != who->user || info.st_ctime < who->since)
            continue;
        *KB_PUSH(out->paths, out->count) = kb_format("%s/%s", folder, entry->d_name);
        out->bytes += (size_t)info.st_blocks * BLOCK_SIZE;
    }
    if (listing)
        closedir(listing);
}

static bool is_listed(const char *folder)
{
    for (size_t i = 0; i < KB_COUNT(SHARED_FOLDERS); i++)
        if (strcmp(folder, SHARED_FOLDERS[i]) == 0)
            return true;
    return false;
}

/* In the system's shared folders, and in those above the scratch folder, as TMPDIR is. */
static stray_list list_strays(const identity *who, const char *scratch)
{
    stray_list found = {0};
    if (!who->user || who->has_landlock)
        return found;
    for (size_t i = 0; i < KB_COUNT(SHARED_FOLDERS); i++)
        list_in(SHARED_FOLDERS[i], who, &found);
    char *folder = kb_strdup(scratch);
    for (char *slash; (slash = strrchr(folder, '/')) && slash > folder;) {
        *slash = '\0';
        if (!is_listed(folder))
            list_in(folder, who, &found);
    }
    free(folder);
    return found;
}

bool strays_exceed(const identity *who, const char *scratch, size_t bytes)
{
    stray_list found = list_strays(who, scratch);
    bool exceeds = found.count > MOST_STRAYS || found.bytes > bytes;
    for (size_t i = 0; i < found.count; i++) {
        struct stat info;
        exceeds = exceeds || (lstat(found.paths[i], &info) == 0 && S_ISDIR(info.st_mode) &&
                              folder_exceeds(found.paths[i], bytes));
        free(found.paths[i]);
    }
    free(found.paths);
    return exceeds;
}

void strays_remove(const identity *who, const char *scratch)
{
    stray_list found = list_strays(who, scratch);
    for (size_t i = 0; i < found.count; i++) {
        kb_remove_tree(found.paths[i]);
        free(found.paths[i]);
    }
    free(found.paths);
}
