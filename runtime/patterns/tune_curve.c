/* A search's points as text. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "kb.h"

/* The fastest bar has a fixed length, so one very slow point cannot flatten the others. */
enum { FASTEST_BAR = 10, LONGEST_BAR = 30 };

static const char *const UNTIMED[] = {
    [KB_TUNE_WRONG] = "WRONG RESULT",
    [KB_TUNE_REFUSED] = "does not build or launch",
    [KB_TUNE_TOO_LARGE] = "skipped: the tile is too large",
    [KB_TUNE_UNEVEN] = "skipped: it has a tail",
    [KB_TUNE_REPEATED] = "skipped: same tile as another",
};

static int by_count(const void *left, const void *right)
{
    const kb_tune_point *a = left, *b = right;
    return (a->count > b->count) - (a->count < b->count);
}

static void add_time(kb_text *text, const kb_tune_point *point, const kb_tuning *tuning)
{
    double ratio = tuning->microseconds > 0 ? point->microseconds / tuning->microseconds : 1;
    double length = round(ratio * FASTEST_BAR);
    kb_text_printf(text, "%12.1f %8.2f  ", point->microseconds, ratio);
    for (int i = 0; i < LONGEST_BAR && i < length; i++)
        kb_text_append(text, "#", 1);
    kb_text_printf(text, "%s\n",
                   point->count == tuning->count ? " best"
                   : length > LONGEST_BAR        ? ">"
                                                 : "");
}

char *kb_tuning_curve(const kb_tuning *tuning)
{
    if (!tuning)
        return kb_strdup("");
    kb_tune_point points[KB_MAX_TUNE_COUNTS];
    size_t count = KB_MIN(tuning->point_count, KB_COUNT(points));
    memcpy(points, tuning->points, sizeof points);
    qsort(points, count, sizeof *points, by_count);

    kb_text text = {0};
    kb_text_printf(&text, "%6s %8s %12s %8s\n", "loops", "tile",
                   tuning->modelled ? "modelled us" : "measured us", "/ best");
    for (const kb_tune_point *point = points; point < points + count; point++) {
        kb_text_printf(&text, "%6zu %8zu ", point->count, point->tile);
        if (point->outcome == KB_TUNE_TIMED)
            add_time(&text, point, tuning);
        else
            kb_text_printf(&text, "%12s %8s  %s\n", "-", "-", UNTIMED[point->outcome]);
    }
    return kb_text_take(&text);
}
