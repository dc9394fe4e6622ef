#include "profile/profile.h"

#include <string.h>

#include "base/base.h"
#include "cli/cli.h"
#include "report/report.h"
#include "term/term.h"

static exit_code write_page(printer *out, const char *path, const judge_result *result,
                            const judge_costs *costs)
{
    kb_text page = {0};
    profile_html(&page, result, costs);
    kb_status status = kb_write_file(path, kb_text_string(&page), page.length);
    kb_text_free(&page);
    if (status != KB_OK)
        return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    printer_newline(out);
    printer_write(out, STYLE_PLAIN, "Wrote %s", path);
    printer_newline(out);
    return EXIT_PASS;
}

static exit_code show(const cli_options *options, const graded_exercise *graded,
                      const judge_costs *costs)
{
    const judge_result *result = &graded->result;
    printer out = printer_for(stdout);
    if (result->verdict != VERDICT_PASS) {
        report_graded(&out, graded, true);
        report_row(&out, "note", "Only a kernel that passes can be profiled.");
        return verdict_exit_code(result->verdict);
    }
    if (costs->launch_count == 0)
        return cli_fail(EXIT_NOT_CHECKED, "%s passes, but has no launch whose cost can be modelled",
                        result->exercise);
    profile_print(&out, result, costs);
    for (size_t i = 0; i < result->guesses.count; i++)
        report_row(&out, "guess", result->guesses.items[i]);
    return options->html ? write_page(&out, options->html, result, costs) : EXIT_PASS;
}

static exit_code profile_files(const study_book *book, const cli_options *options,
                               const chosen_files *files)
{
    (void)book;
    graded_exercise graded;
    judge_costs costs;
    kb_meter_spin("profiling %s", files->asked.exercise->name);
    kb_status status = files_profile(files, &graded, &costs);
    kb_meter_end();
    exit_code code = status == KB_OK ? show(options, &graded, &costs)
                                     : cli_fail(EXIT_USAGE, "%s", kb_last_error());
    judge_costs_free(&costs);
    graded_exercise_free(&graded);
    return code;
}

static exit_code vet_page_name(const cli_options *options)
{
    /* `profile add --html add.cu` is an easy slip, and would replace the kernel. */
    const char *dot = options->html ? strrchr(options->html, '.') : NULL;
    if (dot && (language_named(dot + 1) || strcmp(dot, ".c") == 0))
        return cli_fail(EXIT_USAGE, "--html names the page to write, but \"%s\" is a source file",
                        options->html);
    return EXIT_PASS;
}

const cli_command profile_command = {
    .name = "profile",
    .arguments = "[NAME [FILE...]]",
    .summary = "Shows what each line of a right kernel would cost on a GPU",
    .details = "It takes its files as `check` does. Every time that it shows is modelled.\n\n"
               "Examples:\n"
               "  kernelbook profile transpose\n"
               "  kernelbook profile transpose try.cu --html try.html\n",
    .options = OPTION_LANG | OPTION_SEED | OPTION_CASE | OPTION_SIZE | OPTION_HTML,
    .most_arguments = -1,
    .run = vet_page_name,
    .with_files = profile_files,
};
