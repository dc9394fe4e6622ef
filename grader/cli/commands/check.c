#include <unistd.h>

#include "cli/cli.h"
#include "cli/views/views.h"
#include "report/report.h"

/* A log hears only of what takes long. */
static void show_stage(void *context, judge_stage stage, const char *text)
{
    const exercise *ex = context;
    kb_meter_spin("checking %s: %s", ex->name, text);
    if (stage == JUDGE_TAKING_LONG && !isatty(STDERR_FILENO))
        fprintf(stderr, "checking %s: %s\n", ex->name, text);
}

static exit_code check_files(const study_book *book, const cli_options *options,
                             const chosen_files *files)
{
    graded_exercise graded;
    chosen_files watched = *files;
    if (!(options->given & OPTION_JSON)) {
        kb_meter_spin("checking %s", files->asked.exercise->name);
        watched.asked.on_stage = show_stage;
        watched.asked.context = (void *)files->asked.exercise;
    }
    kb_status status = files_check(book, &watched, &graded);
    kb_meter_end();
    exit_code code = verdict_exit_code(graded.result.verdict);
    printer out = printer_for(stdout);
    if (status != KB_OK) {
        code = cli_fail(EXIT_USAGE, "%s", kb_last_error());
    } else if (options->given & OPTION_JSON) {
        report_json_print(stdout, report_json(&graded.result));
    } else {
        report_graded(&out, &graded, true);
        write_next_steps(&out, book, options, files, &graded.result);
    }
    graded_exercise_free(&graded);
    return code;
}

const cli_command check_command = {
    .name = "check",
    .arguments = "[NAME [FILE...]]",
    .summary = "Checks an exercise, explains any fault, and scores it",
    .details = "Without NAME it takes the exercise that you are on, and without FILE your\n"
               "files in the workspace. A FILE stands in for the file with its extension;\n"
               "it may also be a folder or an archive that holds the exercise's files.\n\n"
               "Examples:\n"
               "  kernelbook check add\n"
               "  kernelbook check add try.cu --json\n"
               "  kernelbook check add --size 300 --thread 299   what one thread prints\n"
               "  kernelbook check transpose --device cuda       also run and time it on a GPU\n\n"
               "Exit status: 0 pass, 1 the submission is at fault, 2 bad usage, 3 not checked.\n",
    .options = OPTION_LANG | OPTION_DEVICE | OPTION_SEED | OPTION_CASE | OPTION_SIZE |
               OPTION_THREAD | OPTION_JSON | OPTION_COURSE,
    .most_arguments = -1,
    .with_files = check_files,
};
