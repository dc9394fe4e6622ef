/* chapters/lab.sh does the work; this tells it where everything is. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "cli/cli.h"

static exit_code start_lab(study_book *book, const cli_options *options)
{
    if (cli_need_workspace(book) != EXIT_PASS)
        return EXIT_NOT_CHECKED;
    setenv("KB_WORKSPACE", book->space.dir, 1);
    setenv("CH", options->argument_count ? options->arguments[0] : "", 1);
    if (options->device)
        setenv("KB_DEVICE", options->device, 1);
    if (options->language)
        setenv("KB_LANG", exercise_extension(options->language), 1);

    char *tools = kb_tools_dir(), *library = kb_format("%s/libkb.a", tools);
    char *script = kb_format("%s/chapters/lab.sh", book->all.tree);
    if (access(script, R_OK) == 0) {
        scratch_end();
        execlp("sh", "sh", script, library, (char *)NULL);
    }
    exit_code code = cli_fail(EXIT_NOT_CHECKED, "cannot run %s: %s", script, strerror(errno));
    free(script);
    free(library);
    free(tools);
    return code;
}

const cli_command lab_command = {
    .name = "lab",
    .arguments = "CHAPTER",
    .summary = "Builds and runs your own copy of a chapter's lab",
    .details = "The copy is in the workspace, in CHAPTER/lab/, and you are meant to change it.\n\n"
               "Examples:\n"
               "  kernelbook lab 01\n"
               "  kernelbook lab 06 --device opencl\n",
    .options = OPTION_LANG | OPTION_DEVICE,
    .most_arguments = 1,
    .with_book = start_lab,
};
