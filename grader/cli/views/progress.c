/* Hints seen, and progress in figures and pictures. */
#include <stdlib.h>

#include "cli/views/views.h"

void hints_write(printer *out, const exercise *ex, int last, unsigned languages)
{
    int count = hints_count(ex);
    for (int number = 1; number <= last && number <= count; number++) {
        if (number > 1)
            printer_newline(out);
        printer_write(out, STYLE_BOLD, "%s, hint %d of %d", ex->name, number, count);
        printer_newline(out);
        char *hint = exercise_in_words(ex, exercise_hint(ex, number), languages);
        markdown_write(out, hint ? hint : "", languages);
        free(hint);
    }
}

/* Neither empty nor full before it really is. */
void tally_write_bar(printer *out, tally sum, size_t width)
{
    size_t filled = sum.solved ? KB_MAX(width * sum.solved / sum.count, 1) : 0;
    for (size_t i = 0; i < width; i++)
        printer_write(out, i < filled ? STYLE_GOOD : STYLE_DIM, "%s",
                      i < filled ? glyph("■", "#") : glyph("·", "."));
}

kb_phrase tally_speed(progress_speed speed)
{
    if (speed.source == SPEED_NONE)
        return (kb_phrase){0};
    double ratio = speed.microseconds / speed.reference_microseconds;
    return kb_say("%s %s, %.*fx the reference's", time_text(speed.microseconds).text,
                  speed.source == SPEED_MODEL ? "modelled" : "measured", ratio < 10 ? 2 : 0, ratio);
}
