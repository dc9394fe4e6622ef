#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "cli/cli.h"
#include "report/report.h"

static void list_json(const study_book *book)
{
    json_t *list = json_array();
    for (size_t i = 0; i < book->all.count; i++) {
        const exercise *ex = &book->all.exercises[i];
        progress state = progress_read(&book->space, ex->name);
        json_array_append_new(
            list,
            json_pack("{s:o, s:o, s:o, s:o, s:b, s:o, s:o, s:b, s:i}", "name",
                      report_json_string(ex->name), "chapter", report_json_string(ex->chapter),
                      "languages", report_json_languages(ex->languages), "max_score",
                      report_json_number(ex->points), "solved", state.solved, "best_score",
                      report_json_number(state.best_score), "title", report_json_string(ex->title),
                      "core", ex->is_core, "minutes", ex->minutes));
    }
    report_json_print(stdout, list);
}

static void write_exercise(printer *out, const exercise *ex, progress state, unsigned track,
                           int name_width)
{
    static const char *const languages[] = {"", "cl", "cu", "cl cu"};
    printer_write(out, STYLE_GOOD, "  %-7s", state.solved ? "solved" : "");
    printer_write(out, STYLE_PLAIN, "%-*s  ", name_width, ex->name);
    if (state.solved)
        printer_write(out, STYLE_PLAIN, "%4.4g/%-3.4g", state.best_score, ex->points);
    else
        printer_write(out, STYLE_DIM, "%4s/%-3.4g", "-", ex->points);
    printer_write(out, STYLE_DIM, " %-5s  ", languages[ex->languages]);
    printer_prose(out, STYLE_PLAIN, out->column, exercise_title(ex, track).text);
    printer_write(out, STYLE_DIM, "%s", ex->is_core ? "" : " (optional)");
    printer_newline(out);
}

static void list_text(const study_book *book)
{
    const catalogue *all = &book->all;
    size_t name_width = 0;
    for (size_t i = 0; i < all->count; i++)
        name_width = KB_MAX(name_width, strlen(all->exercises[i].name));

    printer out = printer_for(stdout);
    unsigned track = track_followed(&book->space);
    progress *states = progress_read_all(&book->space, all);
    for (size_t i = 0; i < all->count; i++) {
        const exercise *ex = &all->exercises[i];
        if (i == 0 || strcmp(ex->chapter, ex[-1].chapter) != 0) {
            printer_write(&out, STYLE_BOLD, "%s", ex->chapter);
            printer_newline(&out);
        }
        write_exercise(&out, ex, states[i], track, (int)name_width);
    }
    tally sum = tally_up(all, states, TRACK_BOTH, NULL);
    printf("\n%zu of %zu solved, %.5g/%.5g points\n", sum.solved, sum.count, sum.score,
           sum.max_score);
    free(states);
}

static exit_code list_exercises(study_book *book, const cli_options *options)
{
    cli_rebuild_progress(book);
    (options->given & OPTION_JSON ? list_json : list_text)(book);
    return EXIT_PASS;
}

const cli_command list_command = {
    .name = "list",
    .arguments = "",
    .summary = "Lists the exercises in order, with your best scores",
    .details = "An exercise is solved once your files in the workspace have passed `check`.\n\n"
               "Example:\n"
               "  kernelbook list --json\n",
    .options = OPTION_JSON | OPTION_COURSE,
    .with_book = list_exercises,
};
