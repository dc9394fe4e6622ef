/* What each key does. */
#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/base.h"
#include "cli/watch/desk.h"
#include "cli/watch/keys.h"
#include "cli/watch/terminal.h"
#include "study/study.h"

enum { SIDEWAYS_STEP = 20, FAR = 1 << 24 };

static void remember(desk *d, progress news)
{
    if (progress_record(&d->book->space, d->exercise->name, news) != KB_OK)
        d->notice = kb_say("%s", kb_last_error());
}

/* The first press brings back those already seen, so that looking again spoils nothing. */
static void show_hint(desk *d)
{
    progress *state = desk_state(d, d->exercise);
    int count = hints_count(d->exercise);
    if (state->hints < count && (d->view == VIEW_HINTS || state->hints == 0))
        remember(d, (progress){.hints = ++state->hints});
    desk_show(d, VIEW_HINTS);
    d->top = FAR;
}

static void show_solution(desk *d, bool is_confirmed)
{
    const progress *state = desk_state(d, d->exercise);
    if (is_confirmed || state->solved || solution_absence(d->exercise)) {
        desk_show(d, VIEW_SOLUTION);
        return;
    }
    d->confirming = 'v';
    d->notice = kb_say("You have not passed this yet. Press v again to see the solution anyway.");
}

static const char *kernel_extension(const desk *d)
{
    return exercise_extension((kb_language)d->languages);
}

static void reset(desk *d, bool is_confirmed)
{
    if (!is_confirmed) {
        d->confirming = 'x';
        d->notice = kb_say("Press x again to put the starter back. A copy of your work is kept.");
        return;
    }
    const char *extensions[] = {kernel_extension(d), "c"};
    kb_text copies = {0};
    kb_status status = KB_OK;
    for (size_t i = 0; i < KB_COUNT(extensions) && status == KB_OK; i++) {
        char *kept = NULL;
        status = workspace_reset(&d->book->space, d->exercise, extensions[i], &kept);
        if (kept)
            kb_text_printf(&copies, "%s%s", copies.length ? " and " : "", basename(kept));
        free(kept);
    }
    d->notice = status != KB_OK ? kb_say("%s", kb_last_error())
                : copies.length ? kb_say("Reset. Your work is beside it, in %s.", copies.data)
                                : kb_say("Nothing to reset: this is the starter.");
    kb_text_free(&copies);
    desk_go_to(d, d->exercise);
}

/* The variables may hold arguments, as in "code --wait". */
static void open_editor(desk *d)
{
    static const char script[] =
        "editor=${VISUAL:-${EDITOR:-$(command -v editor || command -v nano || command -v vi)}};"
        "[ -n \"$editor\" ] && eval \"$editor\" '\"$@\"'";
    const exercise *ex = d->exercise;
    char *kernel = workspace_file(&d->book->space, ex, kernel_extension(d));
    char *host = workspace_file(&d->book->space, ex, "c");
    char *argv[] = {"sh",
                    "-c",
                    (char *)script,
                    "sh",
                    ex->edits & EDIT_KERNEL ? kernel : host,
                    ex->edits == (EDIT_KERNEL | EDIT_HOST) ? host : NULL,
                    NULL};
    terminal_leave();
    pid_t editor;
    int status = -1;
    if (posix_spawnp(&editor, "sh", NULL, NULL, argv, environ) == 0)
        while (waitpid(editor, &status, 0) < 0 && errno == EINTR)
            continue;
    terminal_enter();
    if (status != 0)
        d->notice = kb_say("The editor failed. Set EDITOR to yours, or open the file yourself.");
    free(host);
    free(kernel);
}

static void move_cursor(desk *d, long steps)
{
    const catalogue *all = &d->book->all;
    long direction = steps < 0 ? -1 : 1;
    for (long i = d->cursor - all->exercises + direction; steps && i >= 0 && i < (long)all->count;
         i += direction) {
        if (tally_includes(&all->exercises[i], d->states[i], d->track)) {
            d->cursor = &all->exercises[i];
            steps -= direction;
        }
    }
    d->has_new_page = true;
}

/* How many lines the key moves by; 0 if it is not such a key. */
static long lines_for(const desk *d, int key)
{
    long page = KB_MAX((long)d->page_rows - 2, 1);
    switch (key) {
    case KEY_UP:
    case 'k':
        return -1;
    case KEY_DOWN:
    case 'j':
        return 1;
    case KEY_PAGE_UP:
        return -page;
    case KEY_PAGE_DOWN:
    case ' ':
        return page;
    case KEY_HOME:
        return -FAR;
    case KEY_END:
        return FAR;
    }
    return 0;
}

static void scroll(desk *d, int key)
{
    long lines = lines_for(d, key);
    if (key == KEY_LEFT || key == KEY_RIGHT)
        d->left =
            key == KEY_RIGHT ? d->left + SIDEWAYS_STEP : d->left - KB_MIN(d->left, SIDEWAYS_STEP);
    else if (d->view == VIEW_LIST)
        move_cursor(d, lines);
    else
        d->top = (size_t)KB_MAX((long)d->top + lines, 0);
}

static void show_usual_view(desk *d)
{
    bool has_report = d->checked.state != WORKER_NONE || d->checking.state != WORKER_NONE;
    desk_show(d, has_report ? VIEW_REPORT : VIEW_TASK);
}

static void press_enter(desk *d)
{
    if (d->view == VIEW_LIST)
        desk_go_to(d, d->cursor);
    else if (d->view == VIEW_REPORT && d->checked.outcome.earned.solved)
        desk_go_on(d);
    else
        scroll(d, KEY_DOWN);
}

/* From another view it brings the last report back; on the report it checks again. */
static void press_check(desk *d)
{
    if (d->view == VIEW_REPORT || (!d->checked.state && !d->checking.state))
        desk_start_check(d);
    else
        desk_show(d, VIEW_REPORT);
}

void desk_press(desk *d, int key)
{
    bool is_confirmed = key == d->confirming;
    d->confirming = 0;
    d->notice = (kb_phrase){0};
    switch (key) {
    case 'h':
        show_hint(d);
        break;
    case 't':
        desk_show(d, VIEW_TASK);
        break;
    case 'r':
        desk_show(d, VIEW_READING);
        break;
    case 'c':
        press_check(d);
        break;
    case 'p':
        desk_start_profile(d);
        break;
    case 'v':
        show_solution(d, is_confirmed);
        break;
    case 'l':
        d->cursor = d->exercise;
        desk_show(d, VIEW_LIST);
        break;
    case 's':
    case 'n':
        desk_go_on(d);
        break;
    case 'b':
        desk_go_back(d);
        break;
    case 'e':
        open_editor(d);
        break;
    case 'x':
        reset(d, is_confirmed);
        break;
    case '?':
        desk_show(d, VIEW_KEYS);
        break;
    case '\n':
        press_enter(d);
        break;
    case KEY_ESCAPE:
        show_usual_view(d);
        break;
    case CONTROL('L'):
        terminal_enter();
        break;
    case CONTROL('Z'):
        terminal_suspend();
        break;
    case 'q':
    case CONTROL('C'):
    case CONTROL('D'):
        d->is_finished = true;
        break;
    default:
        scroll(d, key);
    }
}
