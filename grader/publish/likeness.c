#include "publish/likeness.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"

/* Shorter lines, such as a barrier or `return KB_OK;`, are everywhere. */
enum { SHORTEST_LINE = 9, LONGEST_LINE = 400 };

static int by_value(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static bool holds(const line_set *set, uint64_t hash)
{
    return set->count && bsearch(&hash, set->hashes, set->count, sizeof hash, by_value);
}

/* Without spacing, quoting, a comment after it, or the star of one around it. */
static void add_line(line_set *set, const char *at, const char *end)
{
    char bare[LONGEST_LINE];
    size_t length = 0;
    for (; at < end && length < sizeof bare && strncmp(at, "/*", 2) != 0; at++) {
        if (strncmp(at, "\\n", 2) == 0)
            at++;
        else if (!isspace((unsigned char)*at) && *at != '"' && (length > 0 || *at != '*'))
            bare[length++] = *at;
    }
    if (length >= SHORTEST_LINE)
        *KB_PUSH(set->hashes, set->count) = kb_hash(bare, length);
}

static line_set read_lines(const char *path, bool with_comments)
{
    line_set set = {0};
    kb_text text = {0};
    if (path)
        kb_read_file(path, KB_MAX_SOURCE_SIZE, &text);
    for (const char *at = kb_text_string(&text), *end; *at; at = end + (*end != '\0')) {
        end = strchrnul(at, '\n');
        if (with_comments || strncmp(at + strspn(at, " "), "* ", 2) != 0)
            add_line(&set, at, end);
    }
    kb_text_free(&text);
    if (set.count > 0)
        qsort(set.hashes, set.count, sizeof *set.hashes, by_value);
    return set;
}

line_set lines_of_file(const char *path)
{
    return read_lines(path, true);
}

line_set lines_kept_secret(const exercise *ex, const char *path)
{
    const char *dot = strrchr(path, '.');
    char *starter = dot ? exercise_starter(ex, dot + 1) : NULL;
    line_set given = read_lines(starter, false), all = read_lines(path, false), secret = {0};
    for (size_t i = 0; i < all.count; i++)
        if (!holds(&given, all.hashes[i]) && !holds(&secret, all.hashes[i]))
            *KB_PUSH(secret.hashes, secret.count) = all.hashes[i];
    free(all.hashes);
    free(given.hashes);
    free(starter);
    return secret;
}

/* Three quarters of its lines, and more than one. */
bool lines_give_away(const line_set *file, const line_set *secret)
{
    size_t found = 0;
    for (size_t i = 0; i < secret->count; i++)
        found += holds(file, secret->hashes[i]);
    return found >= 2 && 4 * found >= 3 * secret->count;
}
