#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/views/views.h"

enum { TITLE_WIDTH = 32, BAR_WIDTH = 12, INDENT = 3, NAME_WIDTH = 21 };

static void write_tally(printer *out, const char *title, tally sum)
{
    printer_write(out, sum.solved ? STYLE_BOLD : STYLE_PLAIN, "%s ", title);
    printer_move_to(out, TITLE_WIDTH);
    tally_write_bar(out, sum, BAR_WIDTH);
    printer_write(out, sum.solved ? STYLE_PLAIN : STYLE_DIM, " %2zu/%-2zu solved %6.5g/%.5g points",
                  sum.solved, sum.count, sum.score, sum.max_score);
    printer_newline(out);
}

static bool has_more_to_tell(const exercise *ex, progress state)
{
    return state.best_score < ex->points || state.best_speed.source != SPEED_NONE;
}

static void write_solved(printer *out, const exercise *ex, progress state)
{
    printer_move_to(out, INDENT);
    printer_write(out, STYLE_PLAIN, "%-*s ", NAME_WIDTH, ex->name);
    printer_write(out, state.best_score < ex->points ? STYLE_WARN : STYLE_GOOD, "%4.4g/%.4g",
                  state.best_score, ex->points);
    if (state.best_speed.source != SPEED_NONE)
        printer_write(out, STYLE_PLAIN, "  best %s", tally_speed(state.best_speed).text);
    printer_newline(out);
}

/* Those with full marks and no speed share a line. */
static void write_chapter(printer *out, const catalogue *all, const progress *states, size_t first)
{
    kb_text names = {0};
    const char *chapter = all->exercises[first].chapter;
    for (size_t i = first; i < all->count && !strcmp(all->exercises[i].chapter, chapter); i++) {
        const exercise *ex = &all->exercises[i];
        if (states[i].solved && has_more_to_tell(ex, states[i]))
            write_solved(out, ex, states[i]);
        else if (states[i].solved)
            kb_text_printf(&names, "%s%s", names.length ? ", " : "", ex->name);
    }
    if (names.length) {
        printer_prose(out, STYLE_PLAIN, INDENT, names.data);
        printer_newline(out);
    }
    kb_text_free(&names);
}

static void write_next(printer *out, const exercise *next)
{
    char *command = study_command("watch", NULL);
    if (next) {
        printer_write(out, STYLE_PLAIN, "Next is %s: ", next->name);
        printer_write(out, STYLE_GUIDE, "%s", command);
    } else {
        printer_write(out, STYLE_GOOD,
                      "You have solved every exercise that this machine can check.");
    }
    printer_newline(out);
    free(command);
}

static exit_code write_progress(study_book *book, const cli_options *options)
{
    (void)options;
    cli_rebuild_progress(book);
    unsigned track = track_followed(&book->space);
    const catalogue *all = &book->all;
    progress *states = progress_read_all(&book->space, all);
    printer out = printer_for(stdout);
    for (size_t i = 0; i < all->count; i++) {
        const exercise *ex = &all->exercises[i];
        if (i == 0 || strcmp(ex->chapter, ex[-1].chapter) != 0) {
            reading part = reading_for(ex);
            write_tally(&out, part.chapter_title, tally_up(all, states, track, ex->chapter));
            reading_free(&part);
            write_chapter(&out, all, states, i);
        }
    }
    printer_newline(&out);
    kb_phrase title =
        kb_say(track == TRACK_BOTH ? "In all" : "In all, on the %s track", track_name(track));
    write_tally(&out, title.text, tally_up(all, states, track, NULL));
    write_next(&out, progress_current(book));
    free(states);
    return EXIT_PASS;
}

const cli_command progress_command = {
    .name = "progress",
    .arguments = "",
    .summary = "Shows each chapter's solved exercises, points and best speeds",
    .details = "If the record is damaged or lost, it is made again by checking your work.\n"
               "For a script, use `kernelbook list --json`.\n\n"
               "Example:\n"
               "  kernelbook progress\n",
    .with_book = write_progress,
};
