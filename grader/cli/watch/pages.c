/* The text of each view, whole; the screen shows as much of it as fits. */
#include <stdlib.h>
#include <string.h>

#include "cli/views/views.h"
#include "cli/watch/watch.h"
#include "profile/profile.h"
#include "report/report.h"

enum { NAME_COLUMN = 4, SCORE_COLUMN = 25, TITLE_COLUMN = 35 };

static void write_finished_chapter(printer *out, const study_session *s)
{
    const exercise *ex = s->passed;
    tally chapter = tally_up(&s->book->all, s->states, s->track, ex->chapter);
    if (chapter.solved < chapter.count)
        return;
    reading part = reading_for(ex);
    printer_line(out, STYLE_GOOD, "That completes \"%s\", with %.5g/%.5g points.",
                 part.chapter_title, chapter.score, chapter.max_score);
    reading_free(&part);
    if (saved_at(kb_say("%s/chapters/%s/lab.c", ex->tree, ex->chapter).text) > 0) {
        int digits = (int)strcspn(ex->chapter, "-");
        char *command = study_command("lab", NULL);
        printer_line(out, STYLE_PLAIN, "It has a lab to play with, too: %s %s%.*s", command,
                     getenv("KB_FROM_MAKE") ? "CH=" : "", digits, ex->chapter);
        free(command);
    }
}

static void write_congratulation(printer *out, const study_session *s)
{
    const progress *state = study_progress(s, s->passed);
    kb_phrase speed = tally_speed(state->best_speed);
    printer_line(out, STYLE_GOOD, "%s %s passed with %.4g points%s%s.", glyph("✓", "*"),
                 s->passed->name, state->best_score, *speed.text ? ": " : "", speed.text);
    write_finished_chapter(out, s);
    if (s->passed_warnings)
        printer_line(out, STYLE_WARN, "There was a warning; press b to go back and read it.");
    else
        printer_line(out, STYLE_DIM, "%s",
                     s->passed->solution_dir
                         ? "Press b to go back to it, then v to compare with ours."
                         : "Press b to go back to it.");
    printer_newline(out);
}

/* The task's last words are on how to check it, which here is done by saving. */
static void write_task(printer *out, const study_session *s)
{
    if (s->passed)
        write_congratulation(out, s);
    char *task = exercise_in_words(s->exercise, exercise_task(s->exercise), s->languages);
    char *how = task ? strstr(task, "\nCheck it with `make check") : NULL;
    if (how && !strstr(how, "\n\n#"))
        *how = '\0';
    markdown_write(out, task ? task : "", s->languages);
    free(task);
    printer_newline(out);
    printer_line(out, STYLE_DIM, "Edit it in another window, or press e. Every save is checked.");
}

static void write_what_next(printer *out, const study_session *s)
{
    const judge_result *result = &s->checked.graded.result;
    if (!progress_next_unsolved(s->book, NULL))
        printer_line(out, STYLE_GOOD,
                     "You have solved every exercise that this machine can check. "
                     "Press l to see where points are left to win.");
    else if (result->score >= result->max_score)
        printer_line(out, STYLE_GOOD, "Full marks. Press Enter to go on.");
    else if (result->speed.source != SPEED_NONE)
        printer_line(out, STYLE_WARN,
                     "Solved, with points left to win. Press p for the profile, or "
                     "Enter to go on.");
    else
        printer_line(out, STYLE_WARN,
                     "Solved, with points left to win. Press Enter to go on anyway.");
    printer_newline(out);
}

static void write_failure(printer *out, const study_worker *worker)
{
    printer_line(out, STYLE_WARN, "This could not be checked, which does not count against you.");
    printer_newline(out);
    printer_line(out, STYLE_PLAIN, "%s", worker->failure);
    printer_line(out, STYLE_DIM, "Press c to check again.");
}

static void write_report(printer *out, const study_session *s)
{
    const study_stage *stage = &s->checking.stage;
    if (*stage->doing.text) {
        printer_line(out, stage->has_passed_small_cases ? STYLE_GOOD : STYLE_WARN, "So far: %s.",
                     stage->doing.text);
    } else if (s->checked.failure) {
        write_failure(out, &s->checked);
    } else if (s->checked.state == WORKER_DONE) {
        if (s->checked.graded.result.verdict == VERDICT_PASS)
            write_what_next(out, s);
        report_graded(out, &s->checked.graded, true);
    }
}

static void write_profile(printer *out, const study_worker *worker)
{
    if (worker->state != WORKER_DONE)
        return;
    if (worker->failure)
        write_failure(out, worker);
    else if (worker->graded.result.verdict != VERDICT_PASS)
        printer_line(out, STYLE_PLAIN,
                     "Only a kernel that passes can be profiled. Press c to see "
                     "what is wrong with this one.");
    else if (worker->costs.launch_count == 0)
        printer_line(out, STYLE_PLAIN,
                     "This passes, but has no launch whose cost can be modelled.");
    else
        profile_print(out, &worker->graded.result, &worker->costs);
}

static void write_hints(printer *out, const study_session *s)
{
    int seen = study_progress(s, s->exercise)->hints, count = hints_count(s->exercise);
    hints_write(out, s->exercise, seen, s->languages);
    printer_newline(out);
    printer_line(out, STYLE_DIM, "%s",
                 count == 0     ? "This exercise has no hints."
                 : seen < count ? "Press h again for the next one. Hints cost no points."
                 : s->exercise->solution_dir
                     ? "That is the last one. Still stuck? v shows the solution."
                     : "That is the last one.");
}

static void write_reading(printer *out, const study_session *s)
{
    if (!s->reading.path) {
        printer_line(out, STYLE_PLAIN, "This exercise has no chapter here. Press t for its task.");
        return;
    }
    printer_line(out, STYLE_DIM, "%s:%u", s->reading.path, s->reading.line);
    printer_newline(out);
    markdown_write(out, s->reading.text, s->languages);
}

static void write_solution(printer *out, const study_session *s, size_t columns)
{
    if (solution_absence(s->exercise))
        printer_line(out, STYLE_PLAIN, "%s", solution_absence(s->exercise));
    else
        solution_write(out, &s->book->space, s->exercise, s->languages, columns);
}

static void write_entry(printer *out, const study_session *s, const exercise *ex, bool is_chosen)
{
    const progress *state = study_progress(s, ex);
    printer_write(out, STYLE_PLAIN, "%s ", is_chosen ? PAGE_CURSOR : " ");
    printer_write(out, STYLE_GOOD, "%s", state->solved ? glyph("✓", "*") : "");
    printer_move_to(out, NAME_COLUMN);
    printer_write(out, is_chosen ? STYLE_GUIDE : STYLE_PLAIN, "%s ", ex->name);
    printer_move_to(out, SCORE_COLUMN);
    if (state->solved)
        printer_write(out, state->best_score < ex->points ? STYLE_WARN : STYLE_GOOD, "%4.4g/%.4g ",
                      state->best_score, ex->points);
    else if (ex->minutes)
        printer_write(out, STYLE_DIM, "%3d min ", ex->minutes);
    printer_move_to(out, TITLE_COLUMN);
    printer_write(out, STYLE_PLAIN, "%s", exercise_title(ex, s->track).text);
    printer_write(out, STYLE_DIM, "%s", ex->is_core ? "" : " (optional)");
    printer_newline(out);
}

static void write_list(printer *out, const study_session *s, const exercise *cursor)
{
    const catalogue *all = &s->book->all;
    const char *chapter = "";
    for (const exercise *ex = all->exercises; ex < all->exercises + all->count; ex++) {
        if (!tally_includes(ex, *study_progress(s, ex), s->track) && ex != s->exercise)
            continue;
        if (strcmp(chapter, ex->chapter) != 0) {
            reading part = reading_for(ex);
            printer_line(out, STYLE_BOLD, "%s", part.chapter_title);
            reading_free(&part);
        }
        chapter = ex->chapter;
        write_entry(out, s, ex, ex == cursor);
    }
}

static void write_keys(printer *out)
{
    markdown_write(out,
                   "| Key | Does |\n"
                   "| `t` | shows the task |\n"
                   "| `r` | shows the part of the chapter that leads up to it |\n"
                   "| `e` | opens the file in your editor (`$EDITOR`) |\n"
                   "| `c` | shows the check, or checks again; saving does so too |\n"
                   "| `h` | shows a hint; press it again for the next |\n"
                   "| `p` | shows what each line of a right kernel would cost |\n"
                   "| `v` | compares yours with the solution; before a pass, press it twice |\n"
                   "| `x` `x` | puts the starter back, and keeps a copy of your work |\n"
                   "| `l` | lists the exercises, to choose one |\n"
                   "| `s` or `n` | skips to the next one that is unsolved |\n"
                   "| `b` | goes back to the one before |\n"
                   "| arrows | scroll, as do Space, PgUp, PgDn, `j` and `k` |\n"
                   "| Esc | returns to the check, or the task |\n"
                   "| `q` | quits; you will come back to the same exercise |\n",
                   0);
    char *command = study_command("track", NULL);
    printer_newline(out);
    printer_line(out, STYLE_DIM, "To change between CUDA and OpenCL: %s", command);
    free(command);
}

void page_write(printer *out, const watch *w, size_t columns)
{
    const study_session *s = &w->session;
    switch (w->view) {
    case VIEW_TASK:
        write_task(out, s);
        break;
    case VIEW_REPORT:
        write_report(out, s);
        break;
    case VIEW_HINTS:
        write_hints(out, s);
        break;
    case VIEW_READING:
        write_reading(out, s);
        break;
    case VIEW_PROFILE:
        write_profile(out, &s->profile);
        break;
    case VIEW_SOLUTION:
        write_solution(out, s, columns);
        break;
    case VIEW_LIST:
        write_list(out, s, w->cursor);
        break;
    case VIEW_KEYS:
        write_keys(out);
        break;
    }
}
