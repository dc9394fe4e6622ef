/* What exercise.ini and course.ini both ask of a line, beyond inih's own rules. */
#include <string.h>

#include "exercise/exercise.h"

size_t ini_value_length(const char *value, ini_hashes hashes)
{
    size_t length = 0;
    for (const char *at = value; *at; at++) {
        bool is_hash = *at == '#' && hashes != HASH_IS_TEXT &&
                       (hashes == HASH_STARTS_COMMENT || strchr(" \t", at[1]));
        if ((*at == ';' || is_hash) && at > value && strchr(" \t", at[-1]))
            break;
        if (!strchr(" \t", *at))
            length = (size_t)(at - value) + 1;
    }
    return length;
}
