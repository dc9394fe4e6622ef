/* The nearest name, by edit distance. */
#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "term/term.h"

enum { LONGEST_NAME = 63, SHORTEST_PART = 3 };

static bool alike(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b) || (a == '_' && b == '-');
}

/* Insertions, deletions, replacements and swaps of neighbours each count as one edit. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size)
{
    unsigned char edits[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_size; i++) {
        for (size_t j = 0; j <= b_size; j++) {
            size_t least = i + j;
            if (i > 0 && j > 0) {
                least = KB_MIN(edits[i - 1][j], edits[i][j - 1]) + 1U;
                least = KB_MIN(least, edits[i - 1][j - 1] + (size_t)!alike(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                least = KB_MIN(least, edits[i - 2][j - 2] + 1U);
            edits[i][j] = (unsigned char)least;
        }
    }
    return edits[a_size][b_size];
}

void nearest_offer(nearest *guess, const char *candidate)
{
    size_t typed_size = strlen(guess->typed), size = strlen(candidate);
    if (typed_size > LONGEST_NAME || size > LONGEST_NAME)
        return;
    size_t distance = edit_distance(guess->typed, typed_size, candidate, size);
    bool overlaps = KB_MIN(typed_size, size) >= SHORTEST_PART &&
                    (strcasestr(candidate, guess->typed) || strcasestr(guess->typed, candidate));
    bool is_close = overlaps || distance <= KB_MAX(typed_size, size) / 3;
    if (is_close && (!guess->best || distance < guess->distance)) {
        guess->best = candidate;
        guess->distance = distance;
    }
}
