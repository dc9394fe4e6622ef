#include <stdlib.h>

#include "base/base.h"
#include "cli/cli.h"
#include "report/report.h"

static void write_path(printer *out, const char *label, const char *path)
{
    printer_write(out, STYLE_BOLD, "%-*s", REPORT_ROW_INDENT, label);
    printer_write(out, STYLE_PLAIN, "%s", path);
    printer_newline(out);
}

static exit_code reset_exercise(study_book *book, const cli_options *options, const exercise *ex)
{
    static const char *const extensions[] = {"cl", "cu", "c"};
    printer out = printer_for(stdout);
    size_t replaced = 0;
    for (size_t i = 0; i < KB_COUNT(extensions); i++) {
        kb_language language = language_named(extensions[i]);
        if (language && options->language && language != options->language)
            continue;
        char *kept = NULL;
        kb_status status = workspace_reset(&book->space, ex, extensions[i], &kept);
        if (kept) {
            char *path = workspace_file(&book->space, ex, extensions[i]);
            write_path(&out, "reset", path);
            write_path(&out, "kept", kept);
            free(path);
            replaced++;
        }
        free(kept);
        if (status != KB_OK)
            return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    }
    if (replaced == 0)
        printf("Nothing to reset: %s is as it was handed out.\n", ex->name);
    return EXIT_PASS;
}

static exit_code need_name(const cli_options *options)
{
    if (options->argument_count > 0)
        return EXIT_PASS;
    return cli_fail(EXIT_USAGE, "name the exercise to reset, as in `%s`",
                    getenv("KB_FROM_MAKE") ? "make reset EX=add" : "kernelbook reset add");
}

const cli_command reset_command = {
    .name = "reset",
    .arguments = "NAME",
    .summary = "Puts an exercise's starter back, and keeps a copy of your work",
    .details = "Each file that you had edited is kept beside it, as add.cu.kept-1, then\n"
               "add.cu.kept-2 and so on. Your best score stays.\n\n"
               "Examples:\n"
               "  kernelbook reset add\n"
               "  kernelbook reset add --lang cu    leaves add.cl as it is\n",
    .options = OPTION_LANG,
    .most_arguments = 1,
    .run = need_name,
    .with_exercise = reset_exercise,
};
