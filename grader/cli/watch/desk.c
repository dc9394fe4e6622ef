#include "cli/watch/desk.h"

#include <stdlib.h>
#include <string.h>

#include "study/study.h"

progress *desk_state(const desk *d, const exercise *ex)
{
    return &d->states[ex - d->book->all.exercises];
}

void desk_show(desk *d, desk_view view)
{
    d->view = view;
    d->top = d->left = 0;
    d->has_new_page = true;
}

static kb_language sole_language(const desk *d)
{
    return d->languages == TRACK_BOTH ? 0 : (kb_language)d->languages;
}

void desk_start_check(desk *d)
{
    worker_stop(&d->profile);
    worker_start(&d->checking, TASK_CHECK, d->options, d->exercise, sole_language(d));
    desk_show(d, VIEW_REPORT);
}

void desk_start_profile(desk *d)
{
    if (d->profile.state == WORKER_NONE)
        worker_start(&d->profile, TASK_PROFILE, d->options, d->exercise, sole_language(d));
    desk_show(d, VIEW_PROFILE);
}

static void stop_work(desk *d)
{
    worker_stop(&d->checking);
    worker_stop(&d->checked);
    worker_stop(&d->profile);
}

static void read_progress(desk *d)
{
    free(d->states);
    d->states = progress_read_all(&d->book->space, &d->book->all);
}

/* A starter is checked only when asked, since a right but slow one would count as solved. */
static void arrive(desk *d, const exercise *ex)
{
    workspace *space = &d->book->space;
    stop_work(d);
    if (workspace_top_up(space, ex) != KB_OK || progress_set_bookmark(space, ex->name) != KB_OK)
        d->notice = kb_say("%s", kb_last_error());
    read_progress(d);
    d->exercise = ex;
    d->passed = NULL;
    d->track = cli_track(d->book, d->options);
    d->languages = cli_languages_in_use(d->book, d->options, ex);
    reading_free(&d->reading);
    d->reading = reading_for(ex);
    saves_follow(&d->saves, ex);
    if (workspace_is_edited(space, ex, exercise_extension(sole_language(d))) ||
        workspace_is_edited(space, ex, "c"))
        desk_start_check(d);
    else
        desk_show(d, VIEW_TASK);
}

void desk_go_to(desk *d, const exercise *ex)
{
    if (d->history_count == DESK_HISTORY)
        memmove((void *)d->history, (void *)(d->history + 1), --d->history_count * sizeof(void *));
    if (ex != d->exercise)
        d->history[d->history_count++] = d->exercise;
    arrive(d, ex);
}

static const exercise *next_unsolved(const desk *d)
{
    const catalogue *all = &d->book->all;
    const exercise *after = d->exercise + 1 < all->exercises + all->count ? d->exercise + 1 : NULL;
    const exercise *next = progress_next_unsolved(&d->book->space, all, d->track, after);
    return next == d->exercise ? NULL : next;
}

void desk_go_on(desk *d)
{
    const exercise *next = next_unsolved(d);
    if (next)
        desk_go_to(d, next);
    else
        d->notice = kb_say("No other exercise is left to solve. Press l to choose any of them.");
}

void desk_go_back(desk *d)
{
    if (d->history_count > 0) {
        arrive(d, d->history[--d->history_count]);
        return;
    }
    for (const exercise *ex = d->exercise; ex > d->book->all.exercises;) {
        if ((--ex)->languages & d->track) {
            arrive(d, ex);
            return;
        }
    }
    d->notice = kb_say("This is the first exercise.");
}

void desk_open(desk *d, cli_book *book, const cli_options *options, const exercise *first)
{
    *d = (desk){.book = book, .options = options};
    d->saves = saves_create(&book->space, &book->all);
    arrive(d, first);
}

void desk_close(desk *d)
{
    stop_work(d);
    reading_free(&d->reading);
    saves_free(&d->saves);
    free(d->states);
}

/* Saving another exercise's file opens that one, unless it was only a starter being renewed. */
void desk_tick(desk *d)
{
    d->checking.ticks++;
    d->profile.ticks++;
    save saved = saves_poll(&d->saves);
    if (!saved.exercise)
        return;
    if (saved.exercise != d->exercise && !workspace_has_edits(&d->book->space, saved.exercise))
        return;
    d->notice = (kb_phrase){0};
    d->confirming = 0;
    d->passed = NULL;
    if (saved.exercise != d->exercise)
        desk_go_to(d, saved.exercise);
    if (saved.language & d->exercise->languages)
        d->languages = saved.language;
    desk_start_check(d);
}

/* It moves on when full marks are new. Otherwise there is speed to win, or the learner has come
 * back to try something. */
void desk_finish_check(desk *d)
{
    worker_finish(&d->checking);
    worker_stop(&d->checked);
    d->checked = d->checking;
    d->checking = (worker){0};
    d->has_new_page = true;

    const exercise *ex = d->exercise;
    worker_outcome outcome = d->checked.outcome;
    progress before = *desk_state(d, ex);
    read_progress(d);
    bool is_perfect = outcome.earned.solved && outcome.earned.best_score >= outcome.max_score;
    bool is_new = !before.solved || outcome.earned.best_score > before.best_score;
    if (!is_perfect || !is_new || !next_unsolved(d))
        return;
    desk_go_on(d);
    d->passed = ex;
    d->passed_warnings = outcome.warning_count;
    desk_show(d, VIEW_TASK);
}
