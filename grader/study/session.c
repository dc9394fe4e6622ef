#include "study/session.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "study/saves.h"
#include "study/worker.h"

const progress *study_progress(const study_session *s, const exercise *ex)
{
    return &s->states[ex - s->book->all.exercises];
}

static void read_progress(study_session *s)
{
    free(s->states);
    s->states = progress_read_all(&s->book->space, &s->book->all);
}

static void notice_failure(study_session *s, kb_status status)
{
    if (status != KB_OK)
        s->notice = kb_say("%s", kb_last_error());
}

void study_check(study_session *s)
{
    worker_clear(&s->profile);
    worker_start(&s->checking, s);
}

void study_profile(study_session *s)
{
    if (s->profile.state == WORKER_NONE)
        worker_start(&s->profile, s);
}

void study_cancel(study_session *s)
{
    worker_clear(&s->checking);
    if (s->profile.state == WORKER_RUNNING)
        worker_clear(&s->profile);
}

static void leave(study_session *s)
{
    worker_clear(&s->checking);
    worker_clear(&s->checked);
    worker_clear(&s->profile);
    reading_free(&s->reading);
}

/* A starter is checked only when asked, since a right but slow one would count as solved. */
static void arrive(study_session *s, const exercise *ex)
{
    workspace *space = &s->book->space;
    leave(s);
    notice_failure(s, workspace_top_up(space, ex));
    notice_failure(s, progress_set_bookmark(space, ex->name));
    read_progress(s);
    s->exercise = ex;
    s->passed = NULL;
    s->track = track_followed(space);
    s->languages = track_for_exercise(space, ex);
    s->reading = reading_for(ex);
    saves_follow(s->saves, ex);
    if (workspace_is_edited(space, ex, exercise_extension((kb_language)s->languages)) ||
        workspace_is_edited(space, ex, "c"))
        study_check(s);
}

void study_go_to(study_session *s, const exercise *ex)
{
    if (s->history_count == STUDY_HISTORY)
        memmove((void *)s->history, (void *)(s->history + 1), --s->history_count * sizeof(void *));
    if (ex != s->exercise)
        s->history[s->history_count++] = s->exercise;
    arrive(s, ex);
}

static const exercise *next_unsolved(const study_session *s)
{
    const catalogue *all = &s->book->all;
    const exercise *after = s->exercise + 1 < all->exercises + all->count ? s->exercise + 1 : NULL;
    const exercise *next = progress_next_unsolved(s->book, after);
    return next == s->exercise ? NULL : next;
}

bool study_go_on(study_session *s)
{
    const exercise *next = next_unsolved(s);
    if (next)
        study_go_to(s, next);
    else
        s->notice = kb_say("No other exercise is left to solve.");
    return next != NULL;
}

bool study_go_back(study_session *s)
{
    const exercise *back = s->history_count > 0 ? s->history[--s->history_count] : NULL;
    for (const exercise *ex = s->exercise; !back && ex > s->book->all.exercises;)
        if ((--ex)->languages & s->track)
            back = ex;
    if (back)
        arrive(s, back);
    else
        s->notice = kb_say("This is the first exercise.");
    return back != NULL;
}

void study_take_hint(study_session *s)
{
    progress *state = &s->states[s->exercise - s->book->all.exercises];
    if (state->hints < hints_count(s->exercise))
        notice_failure(s, progress_record(&s->book->space, s->exercise->name,
                                          (progress){.hints = ++state->hints}));
}

void study_reset(study_session *s)
{
    const char *extensions[] = {exercise_extension((kb_language)s->languages), "c"};
    kb_text copies = {0};
    kb_status status = KB_OK;
    for (size_t i = 0; i < KB_COUNT(extensions) && status == KB_OK; i++) {
        char *kept = NULL;
        status = workspace_reset(&s->book->space, s->exercise, extensions[i], &kept);
        if (kept)
            kb_text_printf(&copies, "%s%s", copies.length ? " and " : "", basename(kept));
        free(kept);
    }
    s->notice = copies.length ? kb_say("Reset. Your work is beside it, in %s.", copies.data)
                              : kb_say("Nothing to reset: this is the starter.");
    notice_failure(s, status);
    kb_text_free(&copies);
    arrive(s, s->exercise);
}

/* Saving another exercise's file opens that one, unless it was only a starter being renewed. */
static study_event look_for_save(study_session *s)
{
    save saved = saves_poll(s->saves);
    if (!saved.exercise ||
        (saved.exercise != s->exercise && !workspace_has_edits(&s->book->space, saved.exercise)))
        return STUDY_NO_NEWS;
    s->notice = (kb_phrase){0};
    s->passed = NULL;
    if (saved.exercise != s->exercise)
        study_go_to(s, saved.exercise);
    if (saved.language & s->exercise->languages)
        s->languages = saved.language;
    study_check(s);
    return STUDY_SAVED;
}

/* It moves on when full marks are new. Otherwise there is speed to win, or the learner has come
 * back to try something. */
static study_event finish_check(study_session *s)
{
    worker_finish(&s->checking);
    worker_clear(&s->checked);
    s->checked = s->checking;
    s->checking = (study_worker){0};

    const exercise *ex = s->exercise;
    const judge_result *result = &s->checked.graded.result;
    progress before = *study_progress(s, ex);
    read_progress(s);
    bool is_perfect = result->verdict == VERDICT_PASS && result->score >= result->max_score;
    bool is_new = !before.solved || result->score > before.best_score;
    if (!is_perfect || !is_new || !next_unsolved(s))
        return STUDY_CHECKED;
    s->passed_warnings = result->warning_count;
    study_go_on(s);
    s->passed = ex;
    return STUDY_MOVED_ON;
}

study_event study_update(study_session *s)
{
    if (worker_has_ended(&s->checking))
        return finish_check(s);
    if (worker_has_ended(&s->profile)) {
        worker_finish(&s->profile);
        return STUDY_PROFILED;
    }
    uint64_t ticks;
    if (read(s->timer, &ticks, sizeof ticks) != sizeof ticks)
        return STUDY_NO_NEWS;
    s->checking.ticks += (unsigned)ticks;
    s->profile.ticks += (unsigned)ticks;
    return worker_has_advanced(&s->checking) ? STUDY_ADVANCED : look_for_save(s);
}

kb_status study_open(study_session *s, study_book *book, judge_request asked)
{
    *s = (study_session){.descriptor = epoll_create1(EPOLL_CLOEXEC),
                         .timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK),
                         .book = book,
                         .asked = asked};
    struct timespec tick = {.tv_nsec = 1000000000 / STUDY_TICKS_A_SECOND};
    if (timerfd_settime(s->timer, 0, &(struct itimerspec){tick, tick}, NULL) != 0 ||
        epoll_ctl(s->descriptor, EPOLL_CTL_ADD, s->timer, &(struct epoll_event){EPOLLIN}) != 0) {
        kb_status status = kb_fail(KB_NO_MEMORY, "cannot watch for saves: %s", strerror(errno));
        study_close(s);
        return status;
    }
    s->saves = saves_create(book);
    arrive(s, asked.exercise);
    return KB_OK;
}

void study_close(study_session *s)
{
    leave(s);
    saves_free(s->saves);
    free(s->states);
    close(s->timer);
    close(s->descriptor);
}
