#include "study/hints.h"

#include <stdlib.h>

#include "term/term.h"

int hints_count(const exercise *ex)
{
    int count = 0;
    for (char *hint; count < EXERCISE_HINTS && (hint = exercise_hint(ex, count + 1)); count++)
        free(hint);
    return count;
}

void hints_write(printer *out, const exercise *ex, int last, unsigned languages)
{
    int count = hints_count(ex);
    for (int number = 1; number <= last && number <= count; number++) {
        if (number > 1)
            printer_newline(out);
        printer_write(out, STYLE_BOLD, "%s, hint %d of %d", ex->name, number, count);
        printer_newline(out);
        char *hint = exercise_hint(ex, number);
        markdown_write(out, hint ? hint : "", languages);
        free(hint);
    }
}
