#include "cli/cli.h"
#include "cli/views/delivery.h"

static exit_code run_handout(const cli_options *options)
{
    if (options->argument_count == 0)
        return cli_fail(EXIT_USAGE, "handout needs a folder, as in `kernelbook handout lab1`");
    course c;
    exit_code code = cli_course_open(options, NULL, &c);
    if (code == EXIT_PASS) {
        delivery_report report;
        kb_status status = handout_write(&c, options->arguments[0], &report);
        code = cli_conclude(announce_delivery(status, options->arguments[0], &c.chosen, &report));
    }
    if (code == EXIT_PASS)
        puts("Students begin with its README.md, and `make start`.");
    course_close(&c);
    return code;
}

const cli_command handout_command = {
    .name = "handout",
    .arguments = "DIR",
    .summary = "Writes a student's copy, with no solutions or hidden cases",
    .details = "It holds the checker's source, the exercises with their visible cases, and each\n"
               "solution's modelled time. Written again, it keeps every file that was edited.\n"
               "If DIR ends in .zip, it is written as one file.\n\n"
               "Examples:\n"
               "  kernelbook handout lab1 --only add,05\n"
               "  kernelbook handout lab2.zip --assignment lab2\n",
    .options = OPTIONS_OF_COURSE,
    .most_arguments = 1,
    .run = run_handout,
};
