/* The on-disk cache: KB_CACHE_DIR, else kernelbook/ in XDG_CACHE_HOME or ~/.cache.
 * KB_CACHE_DIR=off disables it. A cache that is damaged or unwritable only misses. */
#ifndef KB_BASE_CACHE_H
#define KB_BASE_CACHE_H

#include <stdbool.h>

#include "base/text.h"

/* The least recently used entries go once the cache passes about this many bytes. */
enum { KB_CACHE_LIMIT = 256 << 20, KB_CACHE_ENTRY_LIMIT = 12 << 20 };

/* Malloc'd; NULL if there is no cache. */
char *kb_cache_folder(void);

/* `key` holds everything that the entry depends on, in full: it is compared, not just hashed. */
bool kb_cache_get(const kb_text *key, kb_text *value);
void kb_cache_put(const kb_text *key, const void *value, size_t size);

/* Adds a tool's file to a key, by its path, size and time. */
void kb_cache_key_stamp(kb_text *key, const char *path);

/* Adds a source to a key, with every file that it may #include from `include_dir` (or NULL).
 * False if those cannot be told, and the result must not be cached. */
bool kb_cache_key_source(kb_text *key, const char *source, const char *include_dir);

#endif
