#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/error.h"
#include "base/io.h"
#include "base/shortage.h"

static kb_status read_open_file(int fd, const char *path, size_t limit, kb_text *out)
{
    struct stat info;
    if (fstat(fd, &info) != 0 || !S_ISREG(info.st_mode))
        return kb_fail(KB_NOT_FOUND, "cannot read %s: it is not a regular file", path);

    /* The size is only a hint: the file may be growing. */
    size_t total = 0;
    while ((size_t)info.st_size <= limit && total <= limit) {
        char chunk[1 << 15];
        ssize_t got = read(fd, chunk, sizeof chunk);
        if (got == 0)
            return KB_OK;
        if (got < 0 && errno != EINTR)
            return kb_fail_errno(KB_NOT_FOUND, "cannot read %s", path);
        if (got > 0) {
            kb_text_append(out, chunk, (size_t)got);
            total += (size_t)got;
        }
    }
    return kb_fail(KB_INVALID, "%s is too large: it has %zu bytes, and the limit is %zu", path,
                   KB_MAX(total, (size_t)info.st_size), limit);
}

kb_status kb_read_file(const char *path, size_t limit, kb_text *out)
{
    /* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (fd < 0)
        return kb_fail_errno(KB_NOT_FOUND, "cannot read %s", path);
    size_t length = out->length;
    kb_status status = read_open_file(fd, path, limit, out);
    close(fd);
    if (status != KB_OK && out->data) {
        out->length = length;
        out->data[length] = '\0';
    }
    return status;
}

/* Unlike mkstemp(), this leaves the file's mode to the umask. */
static int create_beside(const char *path, char **name)
{
    static atomic_uint serial;
    for (;;) {
        *name = kb_format("%s.%ld-%u.tmp", path, (long)getpid(), serial++);
        int fd = open(*name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (fd >= 0 || errno != EEXIST)
            return fd;
        free(*name);
    }
}

/* The old file's new name is taken first, so that no other file is replaced, and so that the
 * renames need no more space. */
static bool swap_in(const char *temporary, const char *path, const char *old_as)
{
    if (!old_as)
        return rename(temporary, path) == 0;
    int claim = open(old_as, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (claim < 0)
        return false;
    close(claim);
    bool is_moved = rename(path, old_as) == 0;
    if (is_moved && rename(temporary, path) == 0)
        return true;
    int cause = errno;
    (void)!(is_moved ? rename(old_as, path) : unlink(old_as));
    errno = cause;
    return false;
}

kb_status kb_write_file(const char *path, const void *bytes, size_t size)
{
    return kb_replace_file(path, bytes, size, NULL);
}

kb_status kb_replace_file(const char *path, const void *bytes, size_t size, const char *old_as)
{
    char *temporary = NULL;
    int fd = create_beside(path, &temporary);
    bool written = fd >= 0 && kb_write_all(fd, bytes, size);
    written = fd >= 0 && close(fd) == 0 && written && swap_in(temporary, path, old_as);
    kb_status status = KB_OK;
    if (!written) {
        status = kb_fail_errno(KB_NOT_FOUND, "cannot write %s", path);
        if (fd >= 0)
            unlink(temporary);
    }
    free(temporary);
    return status;
}

static kb_status make_dir(const char *path)
{
    struct stat info;
    if (mkdir(path, 0777) == 0)
        return KB_OK;
    int cause = errno == EEXIST ? ENOTDIR : errno;
    if (stat(path, &info) == 0 && S_ISDIR(info.st_mode))
        return KB_OK;
    errno = cause;
    return kb_fail_errno(KB_NOT_FOUND, "cannot create the folder %s", path);
}

kb_status kb_make_dirs(const char *path)
{
    char *prefix = kb_strdup(path);
    kb_status status = KB_OK;
    for (char *at = prefix; *at && status == KB_OK; at++) {
        if (*at == '/' && at > prefix) {
            *at = '\0';
            status = make_dir(prefix);
            *at = '/';
        }
    }
    free(prefix);
    return status == KB_OK ? make_dir(path) : status;
}

kb_status kb_make_temp_dir(char **out)
{
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent)
        parent = "/tmp";
    *out = kb_format("%s/kernelbook-XXXXXX", parent);
    if (mkdtemp(*out))
        return KB_OK;
    kb_fail_errno(KB_NOT_FOUND, "cannot create a folder in %s", parent);
    kb_status status = kb_fail(KB_NOT_FOUND, "%s; set TMPDIR", kb_last_error());
    free(*out);
    *out = NULL;
    return status;
}

static void remove_at(int parent, const char *name, unsigned depth_left)
{
    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT || depth_left == 0)
        return;
    (void)!fchmodat(parent, name, 0700, AT_SYMLINK_NOFOLLOW);
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (folder) {
        for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
            if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
                remove_at(fd, entry->d_name, depth_left - 1);
        closedir(folder);
    } else if (fd >= 0) {
        close(fd);
    }
    unlinkat(parent, name, AT_REMOVEDIR);
}

void kb_remove_tree(const char *path)
{
    enum { MAX_DEPTH = 512 };
    if (path)
        remove_at(AT_FDCWD, path, MAX_DEPTH);
}

char *kb_parent_dir(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return kb_strdup(".");
    return kb_format("%.*s", slash == path ? 1 : (int)(slash - path), path);
}

char *kb_program_dir(void)
{
    char path[PATH_MAX] = "";
    if (readlink("/proc/self/exe", path, sizeof path - 1) > 0)
        return kb_parent_dir(path);
    /* A bare root may have no /proc. */
    return kb_parent_dir(realpath(program_invocation_name, path) ? path : program_invocation_name);
}
