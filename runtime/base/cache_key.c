/* Finds what a source may include without preprocessing it. Naming too many files is harmless,
 * so comments and #if are ignored; any form that might hide a file gives up instead. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/cache.h"
#include "base/files.h"

enum { MAX_FILES = 256 };

typedef struct {
    kb_text *key;
    const char *include_dir;
    char *seen[MAX_FILES];
    size_t seen_count;
} search;

static bool add_text(search *state, const char *text, const char *own_dir);

static bool add_file(search *state, const char *dir, const char *name, int length)
{
    char *path = name[0] == '/' ? kb_format("%.*s", length, name)
                                : kb_format("%s/%.*s", dir ? dir : ".", length, name);
    bool known = false;
    for (size_t i = 0; i < state->seen_count && !known; i++)
        known = strcmp(state->seen[i], path) == 0;
    if (known || state->seen_count == MAX_FILES) {
        free(path);
        return known;
    }
    state->seen[state->seen_count++] = path;
    if (access(path, F_OK) != 0)
        return true;

    kb_text text = {0};
    char *own_dir = kb_parent_dir(path);
    kb_text_printf(state->key, "file %s\n", path);
    bool told = kb_read_file(path, KB_MAX_SOURCE_SIZE, &text) == KB_OK &&
                strlen(kb_text_string(&text)) == text.length &&
                add_text(state, kb_text_string(&text), own_dir);
    free(own_dir);
    kb_text_free(&text);
    return told;
}

static char *without_continuations(const char *text)
{
    char *joined = kb_alloc(strlen(text) + 1, 1);
    for (char *to = joined; *text;) {
        size_t blanks = *text == '\\' ? strspn(text + 1, " \t\r") : 0;
        if (*text == '\\' && text[1 + blanks] == '\n')
            text += blanks + 2;
        else
            *to++ = *text++;
    }
    return joined;
}

/* Whether `word` follows "#", its digraph or trigraph, or a comment that might follow one. */
static bool may_be_directive(const char *text, const char *word)
{
    while (word > text && strchr(" \t\f\v", word[-1]))
        word--;
    if (word > text && word[-1] == '#')
        return true;
    return word - text >= 2 && (kb_starts_with(word - 2, "*/") || kb_starts_with(word - 2, "%:") ||
                                kb_starts_with(word - 2, "?="));
}

static bool add_named_files(search *state, const char *text, const char *own_dir,
                            const char *directive)
{
    for (const char *at = strstr(text, directive); at; at = strstr(at + 1, directive)) {
        if (!may_be_directive(text, at))
            continue;
        const char *open = at + strlen(directive);
        open += strspn(open, " \t");
        if (*open != '"' && *open != '<')
            return false;
        int length = (int)strcspn(open + 1, *open == '"' ? "\"\n" : ">\n");
        if (!add_file(state, own_dir, open + 1, length) ||
            !add_file(state, state->include_dir, open + 1, length))
            return false;
    }
    return true;
}

static bool add_text(search *state, const char *text, const char *own_dir)
{
    kb_text_printf(state->key, "text %zu\n", strlen(text));
    kb_text_append(state->key, text, strlen(text));
    char *joined = without_continuations(text);
    bool told = !strstr(joined, "__has_include") && !strstr(joined, "?\?/") &&
                add_named_files(state, joined, own_dir, "include") &&
                add_named_files(state, joined, own_dir, "import") &&
                add_named_files(state, joined, own_dir, "embed");
    free(joined);
    return told;
}

bool kb_cache_key_source(kb_text *key, const char *source, const char *include_dir)
{
    search state = {.key = key, .include_dir = include_dir};
    bool told = add_text(&state, source, include_dir);
    for (size_t i = 0; i < state.seen_count; i++)
        free(state.seen[i]);
    return told;
}

void kb_cache_key_stamp(kb_text *key, const char *path)
{
    struct stat about = {0};
    stat(path, &about);
    kb_text_printf(key, "%s %lld %lld.%ld\n", path, (long long)about.st_size,
                   (long long)about.st_mtim.tv_sec, about.st_mtim.tv_nsec);
}
