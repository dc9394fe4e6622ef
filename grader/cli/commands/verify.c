#include <string.h>

#include "cli/cli.h"
#include "judge/judge.h"
#include "report/report.h"

typedef struct {
    printer out;
    size_t counts[VERIFY_SKIPPED + 1];
} verify_log;

static void log_step(void *context, const verify_step *step)
{
    static const char *const words[] = {
        [VERIFY_OK] = "ok", [VERIFY_FAILED] = "FAILED", [VERIFY_SKIPPED] = "skipped"};
    static const text_style styles[] = {
        [VERIFY_OK] = STYLE_GOOD, [VERIFY_FAILED] = STYLE_BAD, [VERIFY_SKIPPED] = STYLE_WARN};
    verify_log *log = context;
    log->counts[step->outcome]++;
    printer_write(&log->out, styles[step->outcome], "%-*s", REPORT_ROW_INDENT,
                  words[step->outcome]);
    printer_write(&log->out, STYLE_PLAIN, "%s: %s", step->exercise->name, step->claim);
    printer_newline(&log->out);
    if (step->detail[0])
        report_row(&log->out, "", step->detail);
    fflush(log->out.file);
}

static exit_code verify_exercises(const catalogue *all, const cli_options *options)
{
    const exercise *ex;
    for (int i = 0; i < options->argument_count; i++)
        if (catalogue_refuse_broken(all, options->arguments[i]) != KB_OK)
            return cli_fail(EXIT_FAULT, "%s", kb_last_error());
    if (options->argument_count == 0 && catalogue_refuse_broken(all, NULL) != KB_OK)
        return cli_fail(EXIT_FAULT, "%s", kb_last_error());
    for (int i = 0; i < options->argument_count; i++)
        if (cli_find_exercise(all, options->arguments[i], &ex) != EXIT_PASS)
            return EXIT_USAGE;

    verify_log log = {.out = printer_for(stdout)};
    bool sim_only = options->device && strcmp(options->device, "sim") == 0;
    verify_options how = {.device = sim_only ? NULL : options->device,
                          .sim_only = sim_only,
                          .on_step = log_step,
                          .context = &log};
    for (int i = 0; i < options->argument_count; i++)
        judge_verify(catalogue_find(all, options->arguments[i]), &how);
    for (size_t i = 0; options->argument_count == 0 && i < all->count; i++)
        judge_verify(&all->exercises[i], &how);

    printf("\nverify: %zu ok, %zu not ok, %zu not run\n", log.counts[VERIFY_OK],
           log.counts[VERIFY_FAILED], log.counts[VERIFY_SKIPPED]);
    if (log.counts[VERIFY_FAILED])
        return EXIT_FAULT;
    return log.counts[VERIFY_OK] ? EXIT_PASS : EXIT_NOT_CHECKED;
}

static exit_code run_verify(const cli_options *options)
{
    catalogue all = {0};
    exit_code code = cli_load_catalogue(&all) == KB_OK
                         ? verify_exercises(&all, options)
                         : cli_fail(EXIT_FAULT, "%s", kb_last_error());
    catalogue_free(&all);
    return code;
}

const cli_command verify_command = {
    .name = "verify",
    .arguments = "[NAME...]",
    .summary = "Proves that exercises are sound; for those who write them",
    .details = "The starter and an empty kernel must fail, the solution must earn full marks,\n"
               "and each mistake must get its finding. Solutions must also pass on a real\n"
               "device: opencl unless --device names another, and none with --device sim.\n\n"
               "Examples:\n"
               "  kernelbook verify\n"
               "  kernelbook verify add transpose --device sim\n\n"
               "Exit status: 0 sound, 1 a claim failed, 2 bad usage, 3 nothing could be run.\n",
    .options = OPTION_DEVICE | OPTION_COURSE,
    .most_arguments = -1,
    .run = run_verify,
};
