/* Unpacks one archive. Only plain files and folders are ever created, in a folder that starts
 * empty, so there is no link that a later entry could be written through. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "intake/gather.h"
#include "intake/intake.h"
#include "intake/libarchive.h"

enum { CHUNK = 1 << 16, HEAD = 512, MOST_FILTERS = 3 /* none, and compressed twice */ };

typedef struct {
    file_tree *tree;
    struct archive *archive;
    const char *prefix, *folder;
} unpacking;

static const struct {
    size_t offset;
    const char *bytes;
} SIGNATURES[] = {
    {0, "Rar!\x1A"}, {0, "PK\3\4"},    {0, "PK\5\6"},           {0, "7z\xBC\xAF"}, {0, "\x1F\x8B"},
    {0, "BZh"},      {0, "\xFD\x37z"}, {0, "\x28\xB5\x2F\xFD"}, {257, "ustar"},
};
enum { RAR_SIGNATURE = 0, NO_SIGNATURE = -1 };

static int signature_of(int fd)
{
    char head[HEAD] = {0};
    (void)!pread(fd, head, sizeof head, 0);
    for (size_t i = 0; i < KB_COUNT(SIGNATURES); i++)
        if (!memcmp(head + SIGNATURES[i].offset, SIGNATURES[i].bytes, strlen(SIGNATURES[i].bytes)))
            return (int)i;
    return NO_SIGNATURE;
}

bool starts_like_archive(const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0) {
        kb_note_errno(path);
        return false;
    }
    bool found = signature_of(fd) != NO_SIGNATURE;
    close(fd);
    return found;
}

static kb_phrase limit_passed(const char *of_what, uint64_t bytes)
{
    return kb_say("it passes the limit of %.6g MiB %s", (double)bytes / (1 << 20), of_what);
}

static kb_status spend(file_tree *tree, uint64_t bytes)
{
    if (bytes > tree->limits.total_bytes - tree->bytes_unpacked)
        return kb_fail(KB_INVALID, "%s",
                       limit_passed("once unpacked", tree->limits.total_bytes).text);
    tree->bytes_unpacked += bytes;
    return KB_OK;
}

/* Only a zip's entry can be passed over without unpacking it, so others still count. */
static kb_status pass_over(const unpacking *u, struct archive_entry *entry)
{
    bool is_zip = (libarchive.format(u->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
    if (is_zip && libarchive.filter_count(u->archive) == 1)
        return KB_OK;
    return spend(u->tree, (uint64_t)libarchive.entry_size(entry));
}

static void note_shortage(struct archive *archive)
{
    errno = libarchive.errno_of(archive);
    kb_note_errno("an archive");
}

static FILE *create_below(const char *folder, const char *relative, char **path)
{
    *path = tree_join(folder, relative);
    char *parent = kb_parent_dir(*path);
    FILE *file = kb_make_dirs(parent) == KB_OK ? fopen(*path, "wxe") : NULL;
    free(parent);
    return file;
}

/* An archive may hold one name twice, or as both a file and a folder. Each is kept. */
static kb_status create_file(const unpacking *u, const char *relative, char **path, FILE **file)
{
    if ((*file = create_below(u->folder, relative, path)))
        return KB_OK;
    char *spare = NULL;
    if (tree_new_folder(u->tree, &spare) == KB_OK) {
        free(*path);
        *file = create_below(spare, basename(relative), path);
    }
    free(spare);
    return *file ? KB_OK : kb_fail_errno(KB_DEVICE_ERROR, "cannot write %s", *path);
}

/* The sizes that an archive declares may be lies, so what comes out is counted. Sets `why` if
 * this entry alone is at fault. */
static kb_status copy_data(const unpacking *u, FILE *file, uint64_t *size, kb_phrase *why)
{
    char chunk[CHUNK];
    la_ssize_t got;
    while ((got = libarchive.read_data(u->archive, chunk, sizeof chunk)) > 0) {
        KB_TRY(spend(u->tree, (uint64_t)got));
        *size += (uint64_t)got;
        if (*size > u->tree->limits.file_bytes)
            *why = limit_passed("for one file", u->tree->limits.file_bytes);
        else if (fwrite(chunk, 1, (size_t)got, file) != (size_t)got)
            break;
    }
    if (got < 0) {
        note_shortage(u->archive);
        *why = kb_say("it cannot be unpacked: %s", libarchive_error(u->archive));
    }
    if (ferror(file) || fflush(file) != 0)
        return kb_fail_errno(KB_DEVICE_ERROR, "cannot unpack into %s", u->folder);
    return KB_OK;
}

static kb_status extract(const unpacking *u, struct archive_entry *entry, const char *relative,
                         const char *name)
{
    char *path = NULL;
    FILE *file = NULL;
    uint64_t size = 0;
    kb_phrase why = {""};
    kb_status status = create_file(u, relative, &path, &file);
    if (status == KB_OK) {
        status = copy_data(u, file, &size, &why);
        struct timespec saved = {.tv_sec = libarchive.entry_mtime(entry)};
        futimens(fileno(file), (struct timespec[]){saved, saved});
        if (fclose(file) != 0)
            status = kb_fail_errno(KB_DEVICE_ERROR, "cannot write %s", path);
        if (status != KB_OK || *why.text)
            unlink(path);
    }
    if (status == KB_OK && *why.text)
        file_tree_refuse(u->tree, name, why.text);
    else if (status == KB_OK)
        tree_keep(u->tree, name, path, size, libarchive.entry_mtime(entry));
    free(path);
    return status;
}

static kb_phrase why_refused(const unpacking *u, struct archive_entry *entry)
{
    mode_t type = libarchive.entry_filetype(entry);
    if (libarchive.entry_hardlink(entry))
        return kb_say("%s", tree_why_special(S_IFLNK));
    if (!S_ISREG(type))
        return kb_say("%s", tree_why_special(type));
    if (libarchive.entry_is_encrypted(entry))
        return kb_say("it is locked with a password");
    if ((uint64_t)libarchive.entry_size(entry) > u->tree->limits.file_bytes)
        return limit_passed("for one file", u->tree->limits.file_bytes);
    return (kb_phrase){""};
}

/* In a download, an empty folder is still a student. */
static void keep_folder(const unpacking *u, const char *relative)
{
    char *path = tree_join(u->folder, relative);
    kb_make_dirs(path);
    free(path);
}

static kb_status unpack_entry(const unpacking *u, struct archive_entry *entry)
{
    KB_TRY(tree_count_entry(u->tree));
    const char *raw = libarchive.entry_pathname(entry);
    char *relative = path_to_utf8(raw ? raw : "(unreadable name)");
    bool is_folder = S_ISDIR(libarchive.entry_filetype(entry)) ||
                     (*relative && strchr("/\\", relative[strlen(relative) - 1]));
    const char *bad_path = path_tidy(relative, u->tree->limits.depth);
    if (!raw)
        bad_path = "its name is not in the encoding that the archive declares";
    char *name = tree_join(u->prefix, relative);
    bool is_wanted = !is_folder && (bad_path || (*relative && !path_is_litter(relative)));
    kb_phrase why = bad_path ? kb_say("%s", bad_path) : why_refused(u, entry);
    if (is_wanted && *why.text)
        file_tree_refuse(u->tree, name, why.text);
    /* In a class's download, a student's own name may start with a dot. */
    bool is_download = u->tree->limits.nesting == 0;
    is_wanted |= is_download && !is_folder && *relative && !path_is_known_litter(relative);
    if (is_folder && !bad_path && is_download)
        keep_folder(u, relative);
    kb_status status =
        is_wanted && !*why.text ? extract(u, entry, relative, name) : pass_over(u, entry);
    free(name);
    free(relative);
    return status;
}

static kb_status unpack_entries(const unpacking *u, int fd)
{
    struct archive *archive = u->archive;
    libarchive.read_support_format_zip(archive);
    libarchive.read_support_format_tar(archive);
    libarchive.read_support_format_7zip(archive);
    libarchive.read_support_filter_gzip(archive);
    libarchive.read_support_filter_bzip2(archive);
    libarchive.read_support_filter_xz(archive);
    libarchive.read_support_filter_zstd(archive);
    if (libarchive.read_open_fd(archive, fd, CHUNK) != ARCHIVE_OK)
        return kb_fail(KB_INVALID, "it is not a zip, tar or 7z archive, or it is damaged");
    if (libarchive.filter_count(archive) > MOST_FILTERS)
        return kb_fail(KB_INVALID, "it is compressed over and over");
    for (;;) {
        struct archive_entry *entry;
        int outcome = libarchive.read_next_header(archive, &entry);
        if (outcome == ARCHIVE_EOF)
            return KB_OK;
        if (outcome != ARCHIVE_OK && outcome != ARCHIVE_WARN)
            return kb_fail(KB_INVALID, "it is damaged or cut short: %s", libarchive_error(archive));
        KB_TRY(unpack_entry(u, entry));
    }
}

static kb_status unpack_open_file(unpacking *u, int fd)
{
    struct stat info;
    if (fstat(fd, &info) == 0 && (uint64_t)info.st_size > u->tree->limits.total_bytes)
        return kb_fail(KB_INVALID, "%s",
                       limit_passed("for an archive", u->tree->limits.total_bytes).text);
    if (signature_of(fd) == RAR_SIGNATURE)
        return kb_fail(KB_INVALID, "it is a RAR archive; use zip, tar or 7z");
    locale_t previous;
    KB_TRY(libarchive_begin(&previous));
    u->archive = libarchive.read_new();
    kb_status status = unpack_entries(u, fd);
    note_shortage(u->archive);
    libarchive.read_free(u->archive);
    libarchive_end(previous);
    return status;
}

kb_status unpack_archive(file_tree *tree, const char *path, const char *prefix, const char *folder)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return kb_fail_errno(KB_NOT_FOUND, "it cannot be read");
    kb_status status = unpack_open_file(&(unpacking){tree, NULL, prefix, folder}, fd);
    close(fd);
    return status;
}
