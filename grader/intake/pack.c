#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/base.h"
#include "intake/intake.h"
#include "intake/libarchive.h"

static la_ssize_t append(struct archive *archive, void *out, const void *bytes, size_t size)
{
    (void)archive;
    kb_text_append(out, bytes, size);
    return (la_ssize_t)size;
}

static kb_status pack_file(struct archive *archive, const char *path, const char *name,
                           const struct stat *info)
{
    kb_text contents = {0};
    kb_status status = kb_read_file(path, (size_t)info->st_size, &contents);
    struct archive_entry *entry = libarchive.entry_new();
    libarchive.entry_set_pathname(entry, name);
    libarchive.entry_set_mode(entry, S_IFREG | (info->st_mode & S_IXUSR ? 0755 : 0644));
    libarchive.entry_set_size(entry, (la_int64_t)contents.length);
    libarchive.entry_set_mtime(entry, info->st_mtime, 0);
    if (status == KB_OK &&
        (libarchive.write_header(archive, entry) < ARCHIVE_WARN ||
         (contents.length && libarchive.write_data(archive, contents.data, contents.length) < 0)))
        status = kb_fail(KB_INVALID, "cannot pack %s: %s", path, libarchive_error(archive));
    libarchive.entry_free(entry);
    kb_text_free(&contents);
    return status;
}

static kb_status pack_path(struct archive *archive, const char *path, const char *name)
{
    struct stat info;
    if (stat(path, &info) != 0)
        return kb_fail_errno(KB_NOT_FOUND, "cannot read %s", path);
    if (name && !S_ISDIR(info.st_mode))
        return pack_file(archive, path, name, &info);
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0)
        return kb_fail_errno(KB_NOT_FOUND, "cannot read %s", path);
    kb_status status = KB_OK;
    for (int i = 0; i < count; i++) {
        const char *child = entries[i]->d_name;
        char *child_path = kb_format("%s/%s", path, child);
        char *child_name = name ? kb_format("%s/%s", name, child) : kb_strdup(child);
        if (status == KB_OK && strcmp(child, ".") != 0 && strcmp(child, "..") != 0)
            status = pack_path(archive, child_path, child_name);
        free(child_name);
        free(child_path);
        free(entries[i]);
    }
    free(entries);
    return status;
}

static kb_status pack_into(struct archive *archive, const char *folder, const char *top,
                           const char *archive_path, kb_text *packed)
{
    if (libarchive.write_set_format_filter_by_ext(archive, archive_path) == ARCHIVE_OK &&
        libarchive.write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
        libarchive.write_open(archive, packed, NULL, append, NULL) == ARCHIVE_OK) {
        KB_TRY(pack_path(archive, folder, top));
        if (libarchive.write_close(archive) == ARCHIVE_OK)
            return kb_write_file(archive_path, kb_text_string(packed), packed->length);
    }
    return kb_fail(KB_INVALID, "cannot write %s: %s", archive_path, libarchive_error(archive));
}

kb_status pack_folder(const char *folder, const char *top, const char *archive_path)
{
    locale_t previous;
    KB_TRY(libarchive_begin(&previous));
    kb_text packed = {0};
    struct archive *archive = libarchive.write_new();
    kb_status status = pack_into(archive, folder, top, archive_path, &packed);
    libarchive.write_free(archive);
    kb_text_free(&packed);
    libarchive_end(previous);
    return status;
}
