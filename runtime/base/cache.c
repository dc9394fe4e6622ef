/* An entry is one file: a header, the whole key, then the value. The key's hash picks one of
 * SHARDS folders, and each is pruned alone, so a store never lists the whole cache. */
#include "base/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/files.h"
#include "base/shortage.h"
#include "kb_fill.h"

enum { SHARDS = 16, SHARD_LIMIT = KB_CACHE_LIMIT / SHARDS, SHARD_FILES = 512, NAME_LENGTH = 16 };

#define FORMAT "kbcache1"

typedef struct {
    char format[8];
    uint64_t key_size, value_size, value_hash;
} entry_header;

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

char *kb_cache_folder(void)
{
    const char *base = setting("KB_CACHE_DIR");
    const char *below = "";
    if (base && strcmp(base, "off") == 0)
        return NULL;
    if (!base) {
        base = setting("XDG_CACHE_HOME");
        below = base ? "/kernelbook" : "/.cache/kernelbook";
        base = base ? base : setting("HOME");
    }
    return base ? kb_format("%s%s", base, below) : NULL;
}

/* NULL if there is no cache; and after a shortage, which may have left a file out of the key. */
static char *entry_path(const kb_text *key)
{
    char *folder = kb_shortages.count == 0 ? kb_cache_folder() : NULL;
    uint64_t hash = kb_hash(key->data, key->length);
    char *path =
        folder ? kb_format("%s/v1/%x/%016" PRIx64, folder, (unsigned)(hash % SHARDS), hash) : NULL;
    free(folder);
    return path;
}

static bool unpack(const kb_text *entry, const kb_text *key, kb_text *value)
{
    entry_header header;
    if (entry->length < sizeof header + key->length)
        return false;
    memcpy(&header, entry->data, sizeof header);
    const char *stored = entry->data + sizeof header + key->length;
    size_t size = entry->length - sizeof header - key->length;
    if (memcmp(header.format, FORMAT, sizeof header.format) != 0 ||
        header.key_size != key->length || header.value_size != size ||
        memcmp(entry->data + sizeof header, kb_text_string(key), key->length) != 0 ||
        header.value_hash != kb_hash(stored, size))
        return false;
    kb_text_append(value, stored, size);
    return true;
}

bool kb_cache_get(const kb_text *key, kb_text *value)
{
    char *path = entry_path(key);
    kb_shortage_log before = kb_shortages;
    kb_text entry = {0};
    bool found = path && access(path, R_OK) == 0 && /* a miss leaves kb_last_error() alone */
                 kb_read_file(path, KB_CACHE_ENTRY_LIMIT, &entry) == KB_OK &&
                 unpack(&entry, key, value);
    if (found)
        utimensat(AT_FDCWD, path, NULL, 0);
    kb_text_free(&entry);
    free(path);
    kb_shortages = before; /* a miss harms nothing */
    return found;
}

typedef struct {
    char *name;
    size_t size;
    double used;
} stored_file;

static int newest_first(const void *left, const void *right)
{
    const stored_file *a = left;
    const stored_file *b = right;
    return (a->used < b->used) - (a->used > b->used);
}

/* Makes space for `incoming` bytes. Only files named like entries are ever removed. */
static void prune(const char *shard, size_t incoming)
{
    DIR *folder = opendir(shard);
    if (!folder)
        return;
    stored_file *files = NULL;
    size_t count = 0;
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        struct stat info;
        if (strspn(entry->d_name, "0123456789abcdef") != NAME_LENGTH ||
            fstatat(dirfd(folder), entry->d_name, &info, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        double used = (double)info.st_mtim.tv_sec + 1e-9 * (double)info.st_mtim.tv_nsec;
        *KB_PUSH(files, count) =
            (stored_file){kb_strdup(entry->d_name), (size_t)info.st_size, used};
    }
    if (count > 0)
        qsort(files, count, sizeof *files, newest_first);
    size_t total = incoming;
    for (size_t i = 0; i < count; i++) {
        total += files[i].size;
        if (total > SHARD_LIMIT || i + 1 >= SHARD_FILES)
            unlinkat(dirfd(folder), files[i].name, 0);
        free(files[i].name);
    }
    free(files);
    closedir(folder);
}

void kb_cache_put(const kb_text *key, const void *value, size_t size)
{
    size_t total = sizeof(entry_header) + key->length + size;
    char *path = total <= KB_CACHE_ENTRY_LIMIT ? entry_path(key) : NULL;
    if (!path)
        return;
    kb_shortage_log before = kb_shortages;
    char *shard = kb_parent_dir(path);
    if (kb_make_dirs(shard) == KB_OK) {
        entry_header header = {"", key->length, size, kb_hash(value, size)};
        memcpy(header.format, FORMAT, sizeof header.format);
        kb_text entry = {0};
        kb_text_append(&entry, &header, sizeof header);
        kb_text_append(&entry, key->data, key->length);
        kb_text_append(&entry, value, size);
        prune(shard, total);
        kb_write_file(path, entry.data, entry.length);
        kb_text_free(&entry);
    }
    free(shard);
    free(path);
    kb_shortages = before;
}
