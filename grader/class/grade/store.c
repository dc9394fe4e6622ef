#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"
#include "class/grade/grade.h"

enum { STORE_FORMAT = 1 };

store store_for_reading(const char *out)
{
    return (store){.folder = kb_format("%s/results", out), .locks = -1};
}

kb_status store_open(const char *out, store *s)
{
    *s = store_for_reading(out);
    bool is_new = access(out, F_OK) != 0;
    KB_TRY(kb_make_dirs(s->folder));
    if (is_new)
        chmod(out, 0700); /* students may have accounts on this machine */
    char *path = kb_format("%s/.locks", s->folder);
    s->locks = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    free(path);
    if (s->locks < 0)
        return kb_fail_errno(KB_NOT_FOUND, "cannot write in %s", s->folder);
    return KB_OK;
}

void store_close(store *s)
{
    if (s->folder && s->locks >= 0)
        close(s->locks);
    free(s->folder);
}

static char *path_of(const store *s, const char *key, const char *exercise_name)
{
    return kb_format("%s/%s/%s.json", s->folder, key, exercise_name);
}

kb_status store_put(const store *s, const char *key, uint64_t fingerprint,
                    const graded_exercise *graded)
{
    json_t *record =
        json_pack("{s:i, s:s, s:o}", "format", STORE_FORMAT, "fingerprint",
                  kb_say("%016" PRIx64, fingerprint).text, "result", graded_exercise_json(graded));
    char *text = json_dumps(record, JSON_INDENT(1));
    char *path = path_of(s, key, graded->result.exercise), *folder = kb_parent_dir(path);
    kb_status status = kb_make_dirs(folder);
    if (status == KB_OK)
        status = kb_write_file(path, text, strlen(text));
    free(folder);
    free(path);
    free(text);
    json_decref(record);
    return status;
}

bool store_get(const store *s, const char *key, const char *exercise_name, uint64_t *fingerprint,
               graded_exercise *out)
{
    *out = (graded_exercise){0};
    char *path = path_of(s, key, exercise_name);
    json_t *record = read_json(path), *result;
    int format;
    const char *hex;
    bool is_sound = json_unpack(record, "{s:i, s:s, s:o}", "format", &format, "fingerprint", &hex,
                                "result", &result) == 0 &&
                    format == STORE_FORMAT && graded_exercise_from_json(result, out) == KB_OK;
    *fingerprint = is_sound ? strtoull(hex, NULL, 16) : 0;
    json_decref(record);
    free(path);
    return is_sound;
}

/* Each name has a byte of one file. Where a file system has no locks, work may be done twice. */
void store_lock(const store *s, const char *name)
{
    struct flock byte = {
        .l_type = F_WRLCK, .l_start = (off_t)(kb_hash(name, strlen(name)) >> 34), .l_len = 1};
    while (fcntl(s->locks, F_SETLKW, &byte) != 0 && errno == EINTR)
        continue;
}

size_t store_count_keys(const store *s)
{
    size_t count = 0;
    DIR *listing = opendir(s->folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        count += *entry->d_name != '.';
    if (listing)
        closedir(listing);
    return count;
}
