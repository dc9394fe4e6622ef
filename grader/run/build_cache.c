/* The key has the tools, their commands, and the user's text. An entry lists every header that was
 * read, with its hash, since only compiling can tell which those are. */
#include "run/build_cache.h"

#include <stdlib.h>
#include <string.h>

#include "core/core.h"

enum { MAX_HEADER = 64 << 20 };

void compiled_source_free(compiled_source *compiled)
{
    kb_text_free(&compiled->warnings);
    kb_text_free(&compiled->object);
    kb_text_free(&compiled->kernels);
}

static void add_command(kb_text *key, command_line line)
{
    for (size_t i = 0; i < line.count; i++)
        kb_text_append(key, line.words[i], strlen(line.words[i]) + 1);
    command_free(&line);
}

/* A header that appears in any of these folders may take the place of the one that was read. */
static bool add_own_headers(kb_text *key, const recipe *r, const char *source, const char *text)
{
    char *folder = kb_parent_dir(source);
    bool is_known = kb_cache_key_source(key, text, folder);
    free(folder);
    for (size_t i = 0; is_known && i + 1 < r->flags.count; i++)
        if (strcmp(r->flags.words[i], "-I") == 0)
            is_known = kb_cache_key_source(key, text, r->flags.words[i + 1]);
    return is_known;
}

static bool mentions_the_time(const kb_text *key)
{
    return memmem(key->data, key->length, "__TIME", strlen("__TIME")) ||
           memmem(key->data, key->length, "__DATE", strlen("__DATE"));
}

kb_text build_cache_key(const recipe *r, const char *source, const char *label)
{
    static const char *const variables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
    kb_text key = {0}, text = {0};
    kb_text_printf(&key, "run 1\n");
    kb_cache_key_stamp(&key, r->lower);
    kb_cache_key_stamp(&key, r->clang);
    for (size_t i = 0; i < KB_COUNT(variables); i++)
        kb_text_printf(&key, "%s\n", getenv(variables[i]) ? getenv(variables[i]) : "");
    add_command(&key, recipe_object(r, source, label, "object"));
    add_command(&key, recipe_kernels(r, source));
    if (kb_read_file(source, KB_MAX_SOURCE_SIZE, &text) != KB_OK ||
        !add_own_headers(&key, r, source, kb_text_string(&text)) || mentions_the_time(&key))
        kb_text_free(&key);
    kb_text_free(&text);
    return key;
}

/* Gives each path that follows a target, and a NUL. */
static kb_text paths_in(const char *rules)
{
    kb_text paths = {0}, word = {0};
    kb_map seen = {0};
    for (const char *at = rules; *at; at++) {
        bool is_escape =
            (at[0] == '\\' && at[1] && strchr(" #", at[1])) || kb_starts_with(at, "$$");
        if (is_escape || !(strchr(" \n", *at) || kb_starts_with(at, "\\\n"))) {
            kb_text_append(&word, at += is_escape, 1);
            continue;
        }
        uint64_t name = kb_hash(kb_text_string(&word), word.length);
        if (word.length > 0 && word.data[word.length - 1] != ':' && !kb_map_get(&seen, name))
            kb_text_append(&paths, word.data, word.length + 1);
        kb_map_put(&seen, name, true);
        kb_text_free(&word);
    }
    kb_text_free(&word);
    kb_map_free(&seen);
    return paths;
}

/* 0 if one cannot be read. */
static uint64_t hash_of_files(const kb_text *paths)
{
    uint64_t hash = 0;
    bool is_read = true;
    for (size_t at = 0; is_read && at < paths->length; at += strlen(paths->data + at) + 1) {
        kb_text text = {0};
        is_read = kb_read_file(paths->data + at, MAX_HEADER, &text) == KB_OK;
        hash = kb_scramble(hash ^ kb_hash(kb_text_string(&text), text.length));
        kb_text_free(&text);
    }
    return is_read ? hash : 0;
}

typedef struct {
    uint64_t hash;
    uint64_t sizes[4]; /* of the parts that follow: the paths, then those of compiled_source */
} entry_header;

bool build_cache_get(const kb_text *key, compiled_source *out)
{
    kb_text entry = {0}, paths = {0};
    kb_text *parts[] = {&paths, &out->warnings, &out->object, &out->kernels};
    entry_header header = {0};
    size_t at = sizeof header;
    if (key->length > 0 && kb_cache_get(key, &entry) && entry.length >= at)
        memcpy(&header, entry.data, sizeof header);
    for (size_t i = 0; header.hash && i < KB_COUNT(parts); i++) {
        size_t size = KB_MIN(header.sizes[i], entry.length - at);
        kb_text_append(parts[i], entry.data + at, size);
        at += size;
    }
    bool is_current = header.hash && header.hash == hash_of_files(&paths);
    if (!is_current)
        compiled_source_free(out);
    kb_text_free(&paths);
    kb_text_free(&entry);
    return is_current;
}

void build_cache_put(const kb_text *key, const char *rules, const compiled_source *compiled)
{
    kb_text entry = {0}, paths = paths_in(key->length > 0 ? rules : "");
    const kb_text *parts[] = {&paths, &compiled->warnings, &compiled->object, &compiled->kernels};
    entry_header header = {hash_of_files(&paths)};
    for (size_t i = 0; i < KB_COUNT(parts); i++)
        header.sizes[i] = parts[i]->length;
    kb_text_append(&entry, &header, sizeof header);
    for (size_t i = 0; i < KB_COUNT(parts); i++)
        kb_text_append(&entry, kb_text_string(parts[i]), parts[i]->length);
    if (header.hash)
        kb_cache_put(key, entry.data, entry.length);
    kb_text_free(&entry);
    kb_text_free(&paths);
}
