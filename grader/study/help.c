/* Hints and solutions; reading.c finds the reading. */
#include "study/help.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"

int hints_count(const exercise *ex)
{
    int count = 0;
    for (char *hint; count < EXERCISE_HINTS && (hint = exercise_hint(ex, count + 1)); count++)
        free(hint);
    return count;
}

const char *solution_absence(const exercise *ex)
{
    if (ex->solution_dir)
        return NULL;
    return "This copy of the book comes without solutions, as a course's handout does. The hints "
           "are all here, and your teacher can show you the rest.";
}

/* Frees the path, which may be NULL. */
static char *text_of(char *path)
{
    kb_text text = {0};
    if (path && kb_read_file(path, KB_MAX_SOURCE_SIZE, &text) != KB_OK)
        kb_text_printf(&text, "(%s)", kb_last_error());
    free(path);
    return kb_text_take(&text);
}

char *solution_reference(const exercise *ex, const char *extension)
{
    char *path = exercise_solution(ex, extension);
    return text_of(path ? path : exercise_starter(ex, extension));
}

char *solution_own(const workspace *space, const exercise *ex, const char *extension)
{
    char *own = text_of(workspace_file(space, ex, extension));
    char *starter = text_of(exercise_starter(ex, extension));
    const char *end = kb_starts_with(starter, "/*") ? strstr(starter, "*/\n") : NULL;
    size_t size = end ? (size_t)(end - starter) + strlen("*/\n") : 0;
    if (strncmp(own, starter, size) == 0)
        memmove(own, own + size, strlen(own + size) + 1);
    free(starter);
    return own;
}
