#include "cli/watch/pages.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "cli/next_steps.h"
#include "study/study.h"
#include "term/term.h"

enum { NAME_COLUMN = 4, SCORE_COLUMN = 25, TITLE_COLUMN = 35 };

static void write_line(printer *out, text_style style, const char *text)
{
    printer_prose(out, style, 0, text);
    printer_newline(out);
}

static void write_finished_chapter(printer *out, const desk *d)
{
    const exercise *ex = d->passed;
    tally chapter = tally_up(&d->book->all, d->states, d->track, ex->chapter);
    if (chapter.solved < chapter.count)
        return;
    reading part = reading_for(ex);
    write_line(out, STYLE_GOOD,
               kb_say("That completes \"%s\", with %.5g/%.5g points.", part.chapter_title,
                      chapter.score, chapter.max_score)
                   .text);
    reading_free(&part);
    if (saved_at(kb_say("%s/chapters/%s/lab.c", ex->tree, ex->chapter).text) > 0) {
        int digits = (int)strcspn(ex->chapter, "-");
        char *command = study_command("lab", NULL);
        write_line(out, STYLE_PLAIN,
                   kb_say("It has a lab to play with, too: %s %s%.*s", command,
                          getenv("KB_FROM_MAKE") ? "CH=" : "", digits, ex->chapter)
                       .text);
        free(command);
    }
}

static void write_congratulation(printer *out, const desk *d)
{
    const progress *state = desk_state(d, d->passed);
    kb_phrase speed = tally_speed(state->best_speed);
    write_line(out, STYLE_GOOD,
               kb_say("%s %s passed with %.4g points%s%s.", glyph("✓", "*"), d->passed->name,
                      state->best_score, *speed.text ? ": " : "", speed.text)
                   .text);
    write_finished_chapter(out, d);
    if (d->passed_warnings)
        write_line(out, STYLE_WARN, "There was a warning; press b to go back and read it.");
    else
        write_line(out, STYLE_DIM,
                   d->passed->solution_dir
                       ? "Press b to go back to it, then v to compare with ours."
                       : "Press b to go back to it.");
    printer_newline(out);
}

/* The task's last words are on how to check it, which here is done by saving. */
static void write_task(printer *out, const desk *d)
{
    if (d->passed)
        write_congratulation(out, d);
    char *task = exercise_task(d->exercise);
    char *how = task ? strstr(task, "\nCheck it with `make check") : NULL;
    if (how && !strstr(how, "\n\n#"))
        *how = '\0';
    markdown_write(out, task ? task : "", d->languages);
    free(task);
    printer_newline(out);
    write_line(out, STYLE_DIM, "Edit it in another window, or press e. Every save is checked.");
}

static void write_what_next(printer *out, const desk *d)
{
    const worker_outcome *outcome = &d->checked.outcome;
    if (!progress_next_unsolved(&d->book->space, &d->book->all, d->track, NULL))
        write_line(out, STYLE_GOOD,
                   "You have solved every exercise that this machine can check. "
                   "Press l to see where points are left to win.");
    else if (outcome->earned.best_score >= outcome->max_score)
        write_line(out, STYLE_GOOD, "Full marks. Press Enter to go on.");
    else if (outcome->earned.best_speed.source != SPEED_NONE)
        write_line(out, STYLE_WARN,
                   "Solved, with points left to win. Press p for the profile, or "
                   "Enter to go on.");
    else
        write_line(out, STYLE_WARN,
                   "Solved, with points left to win. Press Enter to go on anyway.");
    printer_newline(out);
}

static void write_report(printer *out, const desk *d)
{
    if (d->checked.state != WORKER_DONE)
        return;
    if (d->checked.outcome.earned.solved)
        write_what_next(out, d);
    worker_write(&d->checked, out);
}

static void write_hints(printer *out, const desk *d)
{
    int seen = desk_state(d, d->exercise)->hints, count = hints_count(d->exercise);
    hints_write(out, d->exercise, seen, d->languages);
    printer_newline(out);
    write_line(out, STYLE_DIM,
               count == 0     ? "This exercise has no hints."
               : seen < count ? "Press h again for the next one. Hints cost no points."
               : d->exercise->solution_dir
                   ? "That is the last one. Still stuck? v shows the solution."
                   : "That is the last one.");
}

static void write_reading(printer *out, const desk *d)
{
    if (!d->reading.path) {
        write_line(out, STYLE_PLAIN, "This exercise has no chapter here. Press t for its task.");
        return;
    }
    write_line(out, STYLE_DIM, kb_say("%s:%u", d->reading.path, d->reading.line).text);
    printer_newline(out);
    markdown_write(out, d->reading.text, d->languages);
}

static void write_solution(printer *out, const desk *d, size_t columns)
{
    if (solution_absence(d->exercise))
        write_line(out, STYLE_PLAIN, solution_absence(d->exercise));
    else
        solution_write(out, &d->book->space, d->exercise,
                       d->languages == KB_CUDA ? KB_CUDA : KB_OPENCL, columns);
}

static void write_entry(printer *out, const desk *d, const exercise *ex)
{
    const progress *state = desk_state(d, ex);
    printer_write(out, STYLE_PLAIN, "%s ", ex == d->cursor ? PAGE_CURSOR : " ");
    printer_write(out, STYLE_GOOD, "%s", state->solved ? glyph("✓", "*") : "");
    printer_move_to(out, NAME_COLUMN);
    printer_write(out, ex == d->cursor ? STYLE_GUIDE : STYLE_PLAIN, "%s ", ex->name);
    printer_move_to(out, SCORE_COLUMN);
    if (state->solved)
        printer_write(out, state->best_score < ex->points ? STYLE_WARN : STYLE_GOOD, "%4.4g/%.4g ",
                      state->best_score, ex->points);
    else if (ex->minutes)
        printer_write(out, STYLE_DIM, "%3d min ", ex->minutes);
    printer_move_to(out, TITLE_COLUMN);
    printer_write(out, STYLE_PLAIN, "%s", ex->title);
    printer_write(out, STYLE_DIM, "%s", ex->is_core ? "" : " (optional)");
    printer_newline(out);
}

static void write_list(printer *out, const desk *d)
{
    const catalogue *all = &d->book->all;
    const char *chapter = "";
    for (const exercise *ex = all->exercises; ex < all->exercises + all->count; ex++) {
        if (!tally_includes(ex, *desk_state(d, ex), d->track) && ex != d->exercise)
            continue;
        if (strcmp(chapter, ex->chapter) != 0) {
            reading part = reading_for(ex);
            write_line(out, STYLE_BOLD, part.chapter_title);
            reading_free(&part);
        }
        chapter = ex->chapter;
        write_entry(out, d, ex);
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
    write_line(out, STYLE_DIM, kb_say("To change between CUDA and OpenCL: %s", command).text);
    free(command);
}

void page_write(printer *out, const desk *d, size_t columns)
{
    switch (d->view) {
    case VIEW_TASK:
        write_task(out, d);
        break;
    case VIEW_REPORT:
        write_report(out, d);
        break;
    case VIEW_HINTS:
        write_hints(out, d);
        break;
    case VIEW_READING:
        write_reading(out, d);
        break;
    case VIEW_PROFILE:
        if (d->profile.state == WORKER_DONE)
            worker_write(&d->profile, out);
        break;
    case VIEW_SOLUTION:
        write_solution(out, d, columns);
        break;
    case VIEW_LIST:
        write_list(out, d);
        break;
    case VIEW_KEYS:
        write_keys(out);
        break;
    }
}
