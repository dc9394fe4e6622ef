#include <stdlib.h>

#include "base/base.h"
#include "cli/cli.h"
#include "cli/views/views.h"

static exit_code give_hint(study_book *book, const cli_options *options, const exercise *ex)
{
    (void)options;
    int count = hints_count(ex), seen = progress_read(&book->space, ex->name).hints;
    int shown = KB_MIN(seen + 1, count);
    if (count == 0) {
        printf("%s has no hints.\n", ex->name);
        return EXIT_PASS;
    }
    printer out = printer_for(stdout);
    hints_write(&out, ex, shown, track_for_exercise(&book->space, ex));
    printer_newline(&out);
    char *command = study_command(shown < count ? "hint" : "solution", ex);
    if (shown < count)
        printer_write(&out, STYLE_DIM, "For the next one: %s", command);
    else if (ex->solution_dir)
        printer_write(&out, STYLE_DIM, "That is the last one. If you are still stuck: %s", command);
    else
        printer_write(&out, STYLE_DIM, "That is the last one.");
    printer_newline(&out);
    free(command);

    if (workspace_top_up(&book->space, ex) != KB_OK ||
        progress_record(&book->space, ex->name, (progress){.hints = shown}) != KB_OK)
        return cli_fail(EXIT_NOT_CHECKED, "cannot remember this hint: %s", kb_last_error());
    return EXIT_PASS;
}

const cli_command hint_command = {
    .name = "hint",
    .arguments = "[NAME]",
    .summary = "Shows the next of an exercise's three hints",
    .details = "The hints that you have seen come first. They cost no points.\n"
               "Without NAME it takes the exercise that you are on.\n\n"
               "Example:\n"
               "  kernelbook hint add\n",
    .options = OPTION_LANG,
    .most_arguments = 1,
    .with_exercise = give_hint,
};
