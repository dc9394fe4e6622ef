#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "course/course.h"

uint64_t grading_seed_draw(void)
{
    uint64_t bits;
    if (getentropy(&bits, sizeof bits) != 0)
        abort();
    return bits >> 11;
}

/* Unlike rename(), link() leaves a file that has appeared meanwhile. */
static kb_status store_new_seed(const char *path)
{
    char *draft = kb_format("%s.XXXXXX", path);
    int fd = mkstemp(draft);
    bool stored = fd >= 0 && dprintf(fd, "%llu\n", (unsigned long long)grading_seed_draw()) > 0 &&
                  fsync(fd) == 0 &&
                  (link(draft, path) == 0 || errno == EEXIST || rename(draft, path) == 0);
    kb_status status =
        stored ? KB_OK : kb_fail_errno(KB_NOT_FOUND, "cannot store a seed in %s", path);
    if (fd >= 0) {
        close(fd);
        unlink(draft);
    }
    free(draft);
    return status;
}

kb_status grading_seed_from_file(const char *path, uint64_t *out)
{
    enum { LONGEST_FILE = 64 };
    if (access(path, F_OK) != 0)
        KB_TRY(store_new_seed(path));
    kb_text text = {0};
    kb_status status = text_file_read(path, LONGEST_FILE, &text);
    const char *digits = kb_text_string(&text);
    char *rest;
    errno = 0;
    *out = (uint64_t)strtoll(digits, &rest, 10);
    if (status == KB_OK && (!isdigit((unsigned char)*digits) || errno || rest[strspn(rest, " \n")]))
        status = kb_fail(KB_INVALID, "%s should hold a seed: one whole number below 2^63", path);
    kb_text_free(&text);
    return status;
}
