#include "study/tally.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "term/term.h"

bool tally_includes(const exercise *ex, progress state, unsigned track)
{
    return (ex->languages & track) || state.solved;
}

tally tally_up(const catalogue *all, const progress *states, unsigned track, const char *chapter)
{
    tally sum = {0};
    for (size_t i = 0; i < all->count; i++) {
        const exercise *ex = &all->exercises[i];
        if (!tally_includes(ex, states[i], track) || (chapter && strcmp(ex->chapter, chapter) != 0))
            continue;
        sum.count++;
        sum.solved += states[i].solved;
        sum.score += states[i].best_score;
        sum.max_score += ex->points;
    }
    return sum;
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
