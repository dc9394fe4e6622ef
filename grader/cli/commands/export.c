#include "cli/cli.h"
#include "cli/views/delivery.h"

static kb_status write_package(const course *c, const export_platform *p,
                               const cli_options *options)
{
    kb_phrase usual = kb_say("%s-%s", assignment_label(&c->chosen), p->name);
    const char *destination = options->out ? options->out : usual.text;
    delivery_report report;
    kb_status status =
        package_write(p, c, destination, options->given & OPTION_UNCONFINED, &report);
    KB_TRY(announce_delivery(status, destination, &c->chosen, &report));
    printer out = printer_for(stdout);
    printer_line(&out, STYLE_PLAIN, "%s", p->next);
    if (p->is_secret)
        printer_line(&out, STYLE_WARN,
                     "It holds the solutions and the hidden cases: keep it from students.");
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
