#include "class/import/download.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"

enum { MOST_WRAPPERS = 4 };

typedef struct {
    struct stat ignored;
    const catalogue *all;
    file_tree *archives;
} search;

static int by_name(const void *a, const void *b)
{
    return strcmp(((const download_entry *)a)->name, ((const download_entry *)b)->name);
}

static platform platform_of(const download *d)
{
    size_t votes[PLATFORM_GRADESCOPE + 1] = {0};
    for (const download_entry *entry = d->entries; entry != d->entries + d->count; entry++) {
        entry_name parsed = {0};
        if (entry_name_of_moodle(entry->name, &parsed))
            votes[PLATFORM_MOODLE]++;
        else if (entry_is_of_gradescope(entry->name) || !strcmp(entry->name, GRADESCOPE_METADATA))
            votes[PLATFORM_GRADESCOPE]++;
        else if (entry->type != ENTRY_FOLDER && entry_name_of_canvas(entry->name, &parsed))
            votes[PLATFORM_CANVAS]++;
        else
            votes[PLATFORM_FOLDERS] += entry->type <= ENTRY_ARCHIVE && *entry->name != '.';
        identity_free(&parsed.who);
    }
    platform best = PLATFORM_FOLDERS;
    for (platform other = PLATFORM_CANVAS; other <= PLATFORM_GRADESCOPE; other++)
        if (votes[other] > 0 && votes[other] >= votes[best])
            best = other;
    return best;
}

static kb_status list(const search *s, const char *folder, download *out)
{
    *out = (download){.folder = kb_strdup(folder)};
    DIR *listing = opendir(folder);
    if (!listing)
        return kb_fail_errno(KB_INVALID, "cannot read %s", folder);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        struct stat info = {0};
        fstatat(dirfd(listing), entry->d_name, &info, AT_SYMLINK_NOFOLLOW);
        if (path_is_known_litter(entry->d_name) ||
            (info.st_ino == s->ignored.st_ino && info.st_dev == s->ignored.st_dev))
            continue;
        entry_type type = S_ISDIR(info.st_mode)               ? ENTRY_FOLDER
                          : !S_ISREG(info.st_mode)            ? ENTRY_SPECIAL
                          : path_names_archive(entry->d_name) ? ENTRY_ARCHIVE
                                                              : ENTRY_FILE;
        *KB_PUSH(out->entries, out->count) =
            (download_entry){kb_strdup(entry->d_name), path_to_utf8(entry->d_name), type};
    }
    closedir(listing);
    if (out->count > 0)
        qsort(out->entries, out->count, sizeof *out->entries, by_name);
    out->platform = platform_of(out);
    return KB_OK;
}

static bool is_part_of_a_workspace(const catalogue *all, const char *name)
{
    for (size_t i = 0; i < all->count; i++)
        if (!strcasecmp(name, all->exercises[i].name) || !strcmp(name, all->exercises[i].chapter))
            return true;
    return !strcmp(name, "work") || !strcmp(name, "exercises");
}

typedef struct {
    size_t students, own_parts; /* entries that could be students; those that one student has */
    const download_entry *last_student;
} census;

static census take_census(const search *s, const download *d)
{
    census found = {0};
    for (const download_entry *entry = d->entries; entry != d->entries + d->count; entry++) {
        if (*entry->name == '.') /* it may be a tool's, so it says nothing of the layout */
            continue;
        if (entry->type <= ENTRY_ARCHIVE && !is_part_of_a_workspace(s->all, entry->name)) {
            found.students++;
            found.last_student = entry;
        } else {
            found.own_parts += entry->type <= ENTRY_ARCHIVE || name_extension(entry->name);
        }
    }
    return found;
}

/* Only the refusals and the unpacked folder are of use here, and a class has many files. */
static kb_status unpack(const search *s, const char *path, download *out)
{
    *out = (download){0};
    file_tree *tree = s->archives;
    kb_status status = file_tree_add(tree, path, NULL);
    for (; tree->file_count > 0; tree->file_count--) {
        free(tree->files[tree->file_count - 1].name);
        free(tree->files[tree->file_count - 1].path);
    }
    free(tree->files);
    tree->files = NULL;
    KB_TRY(status == KB_NOT_FOUND ? KB_INVALID : status);
    if (!tree->root)
        return kb_fail(KB_INVALID, "%s is neither a folder nor an archive", path);
    return list(s, tree->root, out);
}

static void strip_from_refusals(file_tree *tree, const char *wrapper)
{
    size_t length = strlen(wrapper);
    for (size_t i = 0; i < tree->refusal_count; i++) {
        char *name = tree->refusals[i].name;
        if (strncmp(name, wrapper, length) == 0 && name[length] == '/')
            memmove(name, name + length + 1, strlen(name + length));
    }
}

/* A lone folder or archive is a wrapper if a class lies inside, and else a class of one. Gives
 * whether `d`, which is then the innermost, surely holds a class. `name` is what it is called. */
static bool enter_wrappers(const search *s, const char *name, download *d, int depth)
{
    census found = take_census(s, d);
    if (d->platform != PLATFORM_FOLDERS || found.students != 1 || depth == MOST_WRAPPERS)
        return d->platform != PLATFORM_FOLDERS || (found.students > 1 && found.own_parts == 0);
    const download_entry *lone = found.last_student;
    char *path = kb_format("%s/%s", d->folder, lone->on_disk);
    download inner;
    kb_status status = lone->type == ENTRY_FOLDER ? list(s, path, &inner) : unpack(s, path, &inner);
    free(path);
    size_t length = strlen(lone->name);
    bool is_named_so = strncasecmp(lone->name, "submissions", 11) == 0 ||
                       (strncmp(name, lone->name, length) == 0 && name[length] == '.');
    bool is_class = status == KB_OK && found.own_parts == 0 &&
                    (enter_wrappers(s, lone->name, &inner, depth + 1) ||
                     (is_named_so && take_census(s, &inner).students > 0));
    if (is_class) {
        strip_from_refusals(s->archives, lone->name);
        download outer = *d;
        *d = inner;
        inner = outer;
    }
    download_free(&inner);
    return is_class;
}

kb_status download_open(const char *path, const char *ignored, const catalogue *all,
                        file_tree *archives, download *out)
{
    *archives = (file_tree){.limits = DOWNLOAD_LIMITS};
    search s = {.all = all, .archives = archives};
    if (ignored)
        stat(ignored, &s.ignored);
    struct stat info;
    bool is_folder = stat(path, &info) == 0 && S_ISDIR(info.st_mode);
    kb_status status = is_folder ? list(&s, path, out) : unpack(&s, path, out);
    if (status == KB_OK && !enter_wrappers(&s, basename(path), out, 0) &&
        take_census(&s, out).students == 0)
        status = kb_fail(KB_INVALID,
                         "%s is not a download from Canvas, Moodle or Gradescope, and has no "
                         "folder or archive for each student. `kernelbook grade` takes one "
                         "student's work",
                         path);
    return status;
}

void download_free(download *d)
{
    for (size_t i = 0; i < d->count; i++) {
        free(d->entries[i].on_disk);
        free(d->entries[i].name);
    }
    free(d->entries);
    free(d->folder);
}
