#include <ctype.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "intake/intake.h"
#include "intake/libarchive.h"

enum { MAX_PATH_SIZE = 2048 };

/* libarchive composes what it converts from UTF-8. Without it, the name stays as it is. */
static char *compose(const char *name)
{
    locale_t previous;
    bool has_accent = strpbrk(name, "\xCC\xCD\xE1\xE3"); /* Latin marks, Hangul jamo, kana marks */
    if (!has_accent || libarchive_begin(&previous) != KB_OK)
        return kb_strdup(name);
    struct archive_entry *entry = libarchive.entry_new();
    const char *composed = libarchive.entry_update_pathname_utf8(entry, name)
                               ? libarchive.entry_pathname(entry)
                               : NULL;
    char *copy = kb_strdup(composed && is_utf8(composed, strlen(composed)) ? composed : name);
    libarchive.entry_free(entry);
    libarchive_end(previous);
    return copy;
}

char *path_to_utf8(const char *name)
{
    kb_text text = {0};
    encoding_to_utf8((text_form){ENCODING_CP437}, name, strlen(name), &text);
    char *composed = compose(kb_text_string(&text));
    kb_text_free(&text);
    return composed;
}

static bool is_absolute(const char *path)
{
    return path[0] == '/' || (isalpha((unsigned char)path[0]) && kb_starts_with(path + 1, ":/"));
}

const char *path_tidy(char *path, unsigned most_depth)
{
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
    if (is_absolute(path))
        return "its path is absolute";
    const char *why = NULL;
    char *end = path;
    unsigned depth = 0;
    for (const char *part = path; *part; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        if (length == 2 && kb_starts_with(part, ".."))
            why = "its path leaves the folder";
        else if (!why && length > NAME_MAX)
            why = "its name is too long";
        if (length != 1 || *part != '.') {
            if (depth++ > 0)
                *end++ = '/';
            end = (char *)memmove(end, part, length) + length;
        }
        part += length;
    }
    *end = '\0';
    if (!why && depth > most_depth)
        return "it lies too many folders deep";
    return !why && end - path > MAX_PATH_SIZE ? "its path is too long" : why;
}

static bool is_known_litter(const char *part, size_t length)
{
    static const char *const litter[] = {"__MACOSX",     "Thumbs.db",   "desktop.ini",
                                         "node_modules", ".",           "..",
                                         "._*",          ".~*",         ".DS_Store",
                                         ".git*",        ".hg",         ".svn",
                                         ".vs*",         ".idea",       ".cache",
                                         ".clang*",      ".kernelbook", ".ipynb_checkpoints",
                                         ".history",     ".venv",       ".Trash*",
                                         ".Spotlight-*", ".fseventsd",  ".snapshot*",
                                         ".nfs*",        ".keep",       ".TemporaryItems"};
    kb_phrase name = kb_say("%.*s", (int)length, part);
    for (size_t i = 0; i < KB_COUNT(litter); i++)
        if (fnmatch(litter[i], name.text, FNM_CASEFOLD) == 0)
            return true;
    return false;
}

static bool has_litter(const char *path, bool is_any_hidden_name)
{
    for (const char *part = path; *part; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        if ((is_any_hidden_name && *part == '.') || is_known_litter(part, length))
            return true;
        part += length;
    }
    return false;
}

bool path_is_litter(const char *path)
{
    return has_litter(path, true);
}

bool path_is_known_litter(const char *path)
{
    return has_litter(path, false);
}

bool path_names_archive(const char *path)
{
    static const char *const endings[] = {".zip", ".tar", ".tgz", ".gz",  ".tbz2", ".bz2",
                                          ".txz", ".xz",  ".zst", ".rar", ".7z"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < KB_COUNT(endings); i++)
        if (strcasecmp(dot, endings[i]) == 0)
            return true;
    return false;
}
