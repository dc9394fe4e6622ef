/* What each key does. */
#include <stdlib.h>

#include "cli/watch/terminal.h"
#include "cli/watch/watch.h"

enum { SIDEWAYS_STEP = 20, FAR = 1 << 24 };

void watch_show(watch *w, watch_view view)
{
    w->view = view;
    w->top = w->left = 0;
    w->has_new_page = true;
}

static bool has_report(const watch *w)
{
    return w->session.checked.state != WORKER_NONE || w->session.checking.state != WORKER_NONE;
}

void watch_show_usual_view(watch *w)
{
    watch_show(w, has_report(w) ? VIEW_REPORT : VIEW_TASK);
}

/* The first press brings back those already seen, so that looking again spoils nothing. */
static void show_hint(watch *w)
{
    if (w->view == VIEW_HINTS || study_progress(&w->session, w->session.exercise)->hints == 0)
        study_take_hint(&w->session);
    watch_show(w, VIEW_HINTS);
    w->top = FAR;
}

static void show_solution(watch *w, bool is_confirmed)
{
    study_session *s = &w->session;
    if (is_confirmed || study_progress(s, s->exercise)->solved || solution_absence(s->exercise)) {
        watch_show(w, VIEW_SOLUTION);
        return;
    }
    w->confirming = 'v';
    s->notice = kb_say("You have not passed this yet. Press v again to see the solution anyway.");
}

static void reset(watch *w, bool is_confirmed)
{
    if (is_confirmed) {
        study_reset(&w->session);
        watch_show_usual_view(w);
        return;
    }
    w->confirming = 'x';
    w->session.notice =
        kb_say("Press x again to put the starter back. A copy of your work is kept.");
}

static void go_on(watch *w)
{
    if (study_go_on(&w->session))
        watch_show_usual_view(w);
    else
        w->session.notice = kb_say("%s Press l to choose any of them.", w->session.notice.text);
}

/* The variables may hold arguments, as in "code --wait". */
static void open_editor(watch *w)
{
    static const char script[] =
        "editor=${VISUAL:-${EDITOR:-$(command -v editor || command -v nano || command -v vi)}};"
        "[ -n \"$editor\" ] && eval \"$editor\" '\"$@\"'";
    const exercise *ex = w->session.exercise;
    char *kernel = workspace_file(&w->session.book->space, ex,
                                  exercise_extension((kb_language)w->session.languages));
    char *host = workspace_file(&w->session.book->space, ex, "c");
    const char *first = ex->edits & EDIT_KERNEL ? kernel : host;
    const char *second = ex->edits == (EDIT_KERNEL | EDIT_HOST) ? host : NULL;
    kb_start_desc shell = {.argv = (const char *[]){"sh", "-c", script, "sh", first, second, NULL}};
    terminal_leave();
    pid_t editor;
    int status = kb_process_start(&shell, &editor) == KB_OK ? kb_process_wait(editor) : -1;
    terminal_enter();
    if (status != 0)
        w->session.notice =
            kb_say("The editor failed. Set EDITOR to yours, or open the file yourself.");
    free(host);
    free(kernel);
}

static void move_cursor(watch *w, long steps)
{
    const catalogue *all = &w->session.book->all;
    long direction = steps < 0 ? -1 : 1;
    for (long i = w->cursor - all->exercises + direction; steps && i >= 0 && i < (long)all->count;
         i += direction) {
        if (tally_includes(&all->exercises[i], w->session.states[i], w->session.track)) {
            w->cursor = &all->exercises[i];
            steps -= direction;
        }
    }
    w->has_new_page = true;
}

/* How many lines the key moves by; 0 if it is not such a key. */
static long lines_for(const watch *w, int key)
{
    long page = KB_MAX((long)w->page_rows - 2, 1);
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

static void scroll(watch *w, int key)
{
    long lines = lines_for(w, key);
    if (key == KEY_LEFT || key == KEY_RIGHT)
        w->left =
            key == KEY_RIGHT ? w->left + SIDEWAYS_STEP : w->left - KB_MIN(w->left, SIDEWAYS_STEP);
    else if (w->view == VIEW_LIST)
        move_cursor(w, lines);
    else
        w->top = (size_t)KB_MAX((long)w->top + lines, 0);
}

static void press_enter(watch *w)
{
    const study_worker *last = &w->session.checked;
    if (w->view == VIEW_LIST) {
        study_go_to(&w->session, w->cursor);
        watch_show_usual_view(w);
    } else if (w->view == VIEW_REPORT && last->state == WORKER_DONE &&
               last->graded.result.verdict == VERDICT_PASS) {
        go_on(w);
    } else {
        scroll(w, KEY_DOWN);
    }
}

/* From another view it brings the last report back; on the report it checks again. */
static void press_check(watch *w)
{
    if (w->view == VIEW_REPORT || !has_report(w))
        study_check(&w->session);
    watch_show(w, VIEW_REPORT);
}

void watch_press(watch *w, int key)
{
    bool is_confirmed = key == w->confirming;
    w->confirming = 0;
    w->session.notice = (kb_phrase){0};
    switch (key) {
    case 'h':
        show_hint(w);
        break;
    case 't':
        watch_show(w, VIEW_TASK);
        break;
    case 'r':
        watch_show(w, VIEW_READING);
        break;
    case 'c':
        press_check(w);
        break;
    case 'p':
        study_profile(&w->session);
        watch_show(w, VIEW_PROFILE);
        break;
    case 'v':
        show_solution(w, is_confirmed);
        break;
    case 'l':
        w->cursor = w->session.exercise;
        watch_show(w, VIEW_LIST);
        break;
    case 's':
    case 'n':
        go_on(w);
        break;
    case 'b':
        if (study_go_back(&w->session))
            watch_show_usual_view(w);
        break;
    case 'e':
        open_editor(w);
        break;
    case 'x':
        reset(w, is_confirmed);
        break;
    case '?':
        watch_show(w, VIEW_KEYS);
        break;
    case '\n':
        press_enter(w);
        break;
    case KEY_ESCAPE:
        watch_show_usual_view(w);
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
        w->is_finished = true;
        break;
    default:
        scroll(w, key);
    }
}
