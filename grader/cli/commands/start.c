#include <stdlib.h>

#include "cli/cli.h"
#include "cli/doctor/doctor.h"

static exit_code start(study_book *book, const cli_options *options)
{
    if (workspace_furnish(book, NULL) != KB_OK)
        return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    bool has_track = track_read(&book->space) || language_named(getenv("KB_LANG"));
    if (options->language || (!has_track && cli_can_ask())) {
        exit_code code = cli_choose_track(book, options->language);
        if (code != EXIT_PASS)
            return code;
        putchar('\n');
    }
    cli_rebuild_progress(book);
    const exercise *ex = progress_next_unsolved(book, NULL);
    char *name = ex ? ex->name : NULL;
    cli_options check = {.seed = options->seed, .arguments = &name, .argument_count = ex != NULL};

    /* A fault in the exercise is what a learner starts from. */
    exit_code code = cli_run(&check_command, &check);
    if (code != EXIT_NOT_CHECKED)
        warn_if_programs_fail(&book->all);
    return code == EXIT_FAULT ? EXIT_PASS : code;
}

const cli_command start_command = {
    .name = "start",
    .arguments = "",
    .summary = "Asks once for a language, and checks the first unsolved exercise",
    .details = "It asks only on a terminal, and succeeds whatever the verdict.\n\n"
               "Examples:\n"
               "  kernelbook start\n"
               "  kernelbook start --lang cu    chooses CUDA without asking\n",
    .options = OPTION_LANG,
    .with_book = start,
};
