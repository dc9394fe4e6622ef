#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "intake/gather.h"
#include "intake/intake.h"

char *tree_join(const char *prefix, const char *name)
{
    return kb_format("%s%s%s", prefix, *prefix ? "/" : "", name);
}

kb_status tree_count_entry(file_tree *tree)
{
    if (++tree->entries_seen <= tree->limits.entries)
        return KB_OK;
    return kb_fail(KB_INVALID, "it passes the limit of %zu files and folders",
                   tree->limits.entries);
}

const char *tree_why_special(mode_t mode)
{
    if (S_ISLNK(mode))
        return "it is a link";
    return S_ISFIFO(mode) ? "it is a FIFO" : "it is a device or a socket";
}

void tree_keep(file_tree *tree, const char *name, const char *path, uint64_t size, time_t modified)
{
    *KB_PUSH(tree->files, tree->file_count) =
        (tree_file){kb_strdup(name), kb_strdup(path), size, modified};
}

void file_tree_refuse(file_tree *tree, const char *name, const char *why)
{
    *KB_PUSH(tree->refusals, tree->refusal_count) = (tree_refusal){kb_strdup(name), kb_strdup(why)};
}

kb_status tree_new_folder(file_tree *tree, char **out)
{
    *out = NULL;
    if (!tree->scratch && kb_make_temp_dir(&tree->scratch) != KB_OK)
        return KB_DEVICE_ERROR;
    *out = kb_format("%s/%zu", tree->scratch, tree->folders_made++);
    return kb_make_dirs(*out) == KB_OK ? KB_OK : KB_DEVICE_ERROR;
}

static void refuse_unreadable(file_tree *tree, const char *name, const char *path)
{
    kb_note_errno(path);
    file_tree_refuse(tree, name, kb_say("it cannot be read: %s", strerror(errno)).text);
}

static kb_status walk(file_tree *tree, const char *folder, const char *prefix, unsigned depth);

static kb_status add_entry(file_tree *tree, const char *path, const char *name, unsigned depth)
{
    struct stat info;
    KB_TRY(tree_count_entry(tree));
    if (depth > tree->limits.depth)
        file_tree_refuse(tree, name, "it lies too many folders deep");
    else if (lstat(path, &info) != 0)
        refuse_unreadable(tree, name, path);
    else if (S_ISDIR(info.st_mode))
        return walk(tree, path, name, depth + 1);
    else if (S_ISREG(info.st_mode))
        tree_keep(tree, name, path, (uint64_t)info.st_size, info.st_mtime);
    else
        file_tree_refuse(tree, name, tree_why_special(info.st_mode));
    return KB_OK;
}

static kb_status walk(file_tree *tree, const char *folder, const char *prefix, unsigned depth)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        refuse_unreadable(tree, prefix, folder);
        return KB_OK;
    }
    kb_status status = KB_OK;
    for (const struct dirent *entry; status == KB_OK && (entry = readdir(listing));) {
        if (path_is_litter(entry->d_name))
            continue;
        char *own_name = path_to_utf8(entry->d_name);
        /* Some tools unpack a zip from Windows into files with backslashes in their names. */
        for (char *at = own_name; (at = strchr(at, '\\'));)
            *at = '/';
        char *path = tree_join(folder, entry->d_name), *name = tree_join(prefix, own_name);
        status = add_entry(tree, path, name, depth);
        free(name);
        free(path);
        free(own_name);
    }
    closedir(listing);
    return status;
}

static int by_name(const void *left, const void *right)
{
    const tree_file *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->path, b->path);
}

static void sort_from(file_tree *tree, size_t first)
{
    if (tree->file_count > first)
        qsort(tree->files + first, tree->file_count - first, sizeof *tree->files, by_name);
}

static kb_status unpack_inner(file_tree *tree, tree_file archive, unsigned level)
{
    char *folder = NULL;
    kb_status status = level > tree->limits.nesting
                           ? kb_fail(KB_INVALID, "it passes the limit of %u archives in archives",
                                     tree->limits.nesting)
                           : tree_new_folder(tree, &folder);
    if (status == KB_OK)
        status = unpack_archive(tree, archive.path, archive.name, folder);
    free(folder);
    if (status != KB_INVALID && status != KB_NOT_FOUND)
        return status;
    file_tree_refuse(tree, archive.name, kb_last_error());
    return KB_OK;
}

/* A level at a time, so that what lies deep cannot use up the limits before what lies near. */
static kb_status unpack_inner_archives(file_tree *tree, size_t first)
{
    for (unsigned level = 1; tree->limits.nesting > 0 && first < tree->file_count; level++) {
        sort_from(tree, first);
        for (size_t end = tree->file_count; first < end; first++)
            if (path_names_archive(tree->files[first].name))
                KB_TRY(unpack_inner(tree, tree->files[first], level));
    }
    return KB_OK;
}

/* Findings take a file's name from its path, so a file that goes by another name is copied. */
static kb_status add_file(file_tree *tree, const char *path, const char *name,
                          const struct stat *info)
{
    KB_TRY(tree_count_entry(tree));
    char *copy = NULL, *folder = NULL;
    kb_text bytes = {0};
    kb_status status = KB_OK;
    if (strcmp(basename(path), basename(name)) != 0 && name_extension(name) &&
        kb_read_file(path, KB_MAX_SOURCE_SIZE, &bytes) == KB_OK &&
        (status = tree_new_folder(tree, &folder)) == KB_OK)
        copy = tree_join(folder, basename(name));
    bool is_copied = copy && kb_write_file(copy, kb_text_string(&bytes), bytes.length) == KB_OK;
    if (!path_is_litter(basename(name)))
        tree_keep(tree, name, is_copied ? copy : path, (uint64_t)info->st_size, info->st_mtime);
    kb_text_free(&bytes);
    free(folder);
    free(copy);
    return status;
}

/* Word's files are zips too, and a source file's name gets a better message from the decoder. */
bool file_is_archive(const char *path, const char *name)
{
    return path_names_archive(name) || (!name_extension(name) && starts_like_archive(path));
}

static kb_status gather(file_tree *tree, const char *path, const char *name,
                        const struct stat *info)
{
    const char *own_name = name ? name : basename(path), *prefix = name ? name : "";
    if (S_ISDIR(info->st_mode)) {
        free(tree->root);
        tree->root = kb_strdup(path);
        return walk(tree, path, prefix, 1);
    }
    if (!S_ISREG(info->st_mode))
        return kb_fail(KB_INVALID, "%s", tree_why_special(info->st_mode));
    if (!file_is_archive(path, own_name))
        return add_file(tree, path, own_name, info);
    free(tree->root);
    KB_TRY(tree_new_folder(tree, &tree->root));
    return unpack_archive(tree, path, prefix, tree->root);
}

static int refusals_by_name(const void *left, const void *right)
{
    return strcmp(((const tree_refusal *)left)->name, ((const tree_refusal *)right)->name);
}

kb_status file_tree_add(file_tree *tree, const char *path, const char *name)
{
    struct stat info;
    if (stat(path, &info) != 0 || access(path, R_OK) != 0)
        return kb_fail_errno(KB_NOT_FOUND, "cannot read %s", path);
    size_t first = tree->file_count;
    unsigned shortages = kb_shortages.count;
    kb_status status = gather(tree, path, name, &info);
    if (status == KB_INVALID)
        kb_fail(status, "%s was refused: %s", name ? name : path, kb_last_error());
    if (status == KB_OK)
        status = unpack_inner_archives(tree, first);
    sort_from(tree, 0);
    if (tree->refusal_count > 0)
        qsort(tree->refusals, tree->refusal_count, sizeof *tree->refusals, refusals_by_name);
    return kb_unless_short(shortages, status);
}

void file_tree_free(file_tree *tree)
{
    for (size_t i = 0; i < tree->file_count; i++) {
        free(tree->files[i].name);
        free(tree->files[i].path);
    }
    for (size_t i = 0; i < tree->refusal_count; i++) {
        free(tree->refusals[i].name);
        free(tree->refusals[i].why);
    }
    kb_remove_tree(tree->scratch);
    free(tree->scratch);
    free(tree->root);
    free(tree->refusals);
    free(tree->files);
    *tree = (file_tree){.limits = tree->limits};
}
