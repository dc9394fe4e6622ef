/* handout and export. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "cli/cli.h"
#include "intake/intake.h"
#include "publish/publish.h"
#include "term/term.h"

static void say(text_style style, char *sentence)
{
    printer out = printer_for(stdout);
    printer_prose(&out, style, 0, sentence);
    printer_newline(&out);
    free(sentence);
}

static void describe(const char *destination, const assignment *a, const delivery_report *report)
{
    say(STYLE_PLAIN,
        kb_format("%s %s: %zu exercise%s, %.10g points.", report->is_update ? "Updated" : "Wrote",
                  destination, a->count, a->count == 1 ? "" : "s", a->points));
    for (size_t i = 0; i < a->count; i++) {
        char *giveaway = handout_giveaway(a, &a->exercises[i]);
        if (giveaway)
            say(STYLE_WARN, giveaway);
    }
    if (report->is_update)
        say(STYLE_PLAIN,
            kb_format("Files renewed: %zu. Removed: %zu.", report->written, report->removed));
    for (size_t i = 0; i < report->edited.count; i++)
        say(STYLE_WARN, kb_format("Kept %s, which was edited there. To renew it, delete it and run "
                                  "this again.",
                                  report->edited.names[i]));
}

/* Frees the report. */
static kb_status announce(kb_status status, const char *destination, const assignment *a,
                          delivery_report *report)
{
    if (status == KB_OK)
        describe(destination, a, report);
    file_list_free(&report->edited);
    return status;
}

static exit_code run_handout(const cli_options *options)
{
    if (options->argument_count == 0)
        return cli_fail(EXIT_USAGE, "handout needs a folder, as in `kernelbook handout lab1`");
    course c;
    exit_code code = cli_course_open(options, NULL, &c);
    if (code == EXIT_PASS) {
        delivery_report report;
        kb_status status = handout_write(&c, options->arguments[0], &report);
        code = cli_conclude(announce(status, options->arguments[0], &c.chosen, &report));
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

static kb_status write_package(const course *c, const export_platform *p,
                               const cli_options *options)
{
    kb_phrase usual = kb_say("%s-%s", assignment_label(&c->chosen), p->name);
    const char *destination = options->out ? options->out : usual.text;
    delivery_report report;
    kb_status status =
        package_write(p, c, destination, options->given & OPTION_UNCONFINED, &report);
    KB_TRY(announce(status, destination, &c->chosen, &report));
    say(STYLE_PLAIN, kb_strdup(p->next));
    if (p->is_secret)
        say(STYLE_WARN,
            kb_strdup("It holds the solutions and the hidden cases: keep it from students."));
    return KB_OK;
}

static exit_code run_export(const cli_options *options)
{
    if (options->argument_count == 0)
        return cli_fail(EXIT_USAGE,
                        "export needs a platform: gradescope, prairielearn, autolab or github");
    const export_platform *p = export_platform_named(options->arguments[0]);
    if (!p)
        return cli_conclude(KB_INVALID);
    course c;
    exit_code code = cli_course_open(options, NULL, &c);
    if (code == EXIT_PASS)
        code = cli_conclude(write_package(&c, p, options));
    course_close(&c);
    return code;
}

const cli_command export_command = {
    .name = "export",
    .arguments = "PLATFORM",
    .summary = "Writes a package with which a course platform grades",
    .details = "PLATFORM is gradescope, prairielearn, autolab or github. The package goes into\n"
               "ASSIGNMENT-PLATFORM/ unless --out names a folder. Written again, it keeps its\n"
               "seed and your edits. GitHub's holds no solutions or hidden cases.\n\n"
               "Examples:\n"
               "  kernelbook export gradescope --only 05\n"
               "  kernelbook export github --assignment lab2 --out ~/lab2-template\n",
    .options = OPTIONS_OF_COURSE | OPTION_OUT | OPTION_UNCONFINED,
    .most_arguments = 1,
    .run = run_export,
};
