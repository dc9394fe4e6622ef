#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/base.h"
#include "cli/cli.h"
#include "cli/views/views.h"

static void write_choice(printer *out, const char *purpose, const char *command, const exercise *ex)
{
    char *line = study_command(command, ex);
    printer_write(out, STYLE_PLAIN, "  %-30s", purpose);
    printer_write(out, STYLE_GUIDE, "%s", line);
    printer_newline(out);
    free(line);
}

static exit_code ask_again(printer *out, const workspace *space, const exercise *ex, progress state)
{
    if (progress_record(space, ex->name, (progress){.asked_for_solution = true}) != KB_OK)
        return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    printer_line(out, STYLE_PLAIN,
                 "You have not passed %s yet, and a solution teaches the most once "
                 "you have one of your own.",
                 ex->name);
    if (state.hints < hints_count(ex))
        write_choice(out, "for the next hint", "hint", ex);
    write_choice(out, "to see it anyway, ask again", "solution", ex);
    return EXIT_PASS;
}

static exit_code show_solution(study_book *book, const cli_options *options, const exercise *ex)
{
    (void)options;
    printer out = printer_for(stdout);
    if (solution_absence(ex)) {
        printer_line(&out, STYLE_PLAIN, "%s", solution_absence(ex));
        write_choice(&out, "for the next hint", "hint", ex);
        return EXIT_PASS;
    }
    if (workspace_top_up(&book->space, ex) != KB_OK)
        return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    cli_rebuild_progress(book);
    progress state = progress_read(&book->space, ex->name);
    if (!state.solved && !state.asked_for_solution)
        return ask_again(&out, &book->space, ex, state);

    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    solution_write(&out, &book->space, ex, track_for_exercise(&book->space, ex), size.ws_col);
    return EXIT_PASS;
}

const cli_command solution_command = {
    .name = "solution",
    .arguments = "[NAME]",
    .summary = "Shows the reference solution beside your own",
    .details = "Until you have passed the exercise, you have to ask twice. In a narrow\n"
               "terminal the reference comes below yours.\n\n"
               "Examples:\n"
               "  kernelbook solution add\n"
               "  kernelbook solution add --lang cl\n",
    .options = OPTION_LANG,
    .most_arguments = 1,
    .with_exercise = show_solution,
};
