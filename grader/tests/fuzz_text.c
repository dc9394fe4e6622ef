/* Fuzz targets for what a file holds, and for what it is called. */
#include <limits.h>
#include <string.h>

#include "base/base.h"
#include "intake/intake.h"
#include "tests/fuzz_targets.h"

static unsigned count_of(const char *bytes, size_t size, char wanted)
{
    unsigned count = 0;
    for (size_t i = 0; i < size; i++)
        count += bytes[i] == wanted;
    return count;
}

static void check_lookalikes(const char *text, unsigned lines)
{
    const char *start = text;
    for (unsigned line = 1; line <= KB_MIN(lines, 8); line++, start = strchrnul(start, '\n') + 1) {
        lookalike found;
        if (lookalike_on_line(text, line, &found))
            MUST(found.column <= strcspn(start, "\n") && start[found.column - 1] & 0x80);
    }
}

void fuzz_source(const char *bytes, size_t size)
{
    guess_list guesses = {0};
    char *text = NULL, *again = NULL;
    if (source_decode("f.cu", bytes, size, &guesses, &text) != KB_OK) {
        MUST(!text && guesses.count == 0);
        return;
    }
    size_t length = strlen(text);
    unsigned breaks = count_of(text, length, '\n');
    MUST(is_utf8(text, length) && !strchr(text, '\r'));
    if (!memchr(bytes, '\0', size) && !memchr(bytes, '\r', size) && size > 0 &&
        (unsigned char)bytes[0] < 0xFE) {
        MUST(breaks == count_of(bytes, size, '\n'));
        bool is_unchanged = size >= length && memcmp(bytes + size - length, text, length) == 0;
        MUST(guesses.count > 0 || is_unchanged);
    }
    /* The judge compares decoded files with each other, so decoding must have an end. */
    if (source_decode("f.cu", text, length, NULL, &again) == KB_OK)
        MUST(strcmp(text, again) == 0);
    check_lookalikes(text, breaks + 1);
    guess_list_free(&guesses);
    free(again);
    free(text);
}

static void check_tidy(const char *path, unsigned most_depth)
{
    char *framed = kb_format("/%s/", path);
    MUST(!*path || (!strstr(framed, "//") && !strstr(framed, "/./") && !strstr(framed, "/../")));
    MUST(!strchr(path, '\\') && count_of(path, strlen(path), '/') < most_depth);
    MUST(strlen(basename(path)) <= NAME_MAX && is_utf8(path, strlen(path)));
    free(framed);
}

void fuzz_names(const char *bytes, size_t size)
{
    static exercise exercises[] = {{"add"}, {"add-two"}, {"add-2"}, {"grid-2d"}, {"dot"}};
    const catalogue all = {.count = KB_COUNT(exercises), .exercises = exercises};
    char *raw = strndup(bytes, size), *path = path_to_utf8(raw);
    MUST(is_utf8(path, strlen(path)));
    if (!path_tidy(path, 4))
        check_tidy(path, 4);
    size_t owners = 0;
    for (size_t i = 0; i < all.count; i++) {
        name_match match = name_matches(&all, &exercises[i], path);
        owners += match != MATCH_NONE;
        MUST(match > MATCH_CASE || name_extension(path));
    }
    MUST(owners <= 1);
    MUST(path[0] != '.' || path_is_litter(path));
    MUST(!path_names_archive(path) || !name_extension(path));
    free(path);
    free(raw);
}
