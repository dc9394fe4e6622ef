#include "run/run.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "cli/cli.h"
#include "profile/profile.h"

static kb_status write_reports(const cli_options *options, const run_result *result, exit_code code)
{
    const kb_record *record = &result->record;
    kb_finding *findings = run_worded_findings(record);
    char *json = run_json(result, findings, (int)code);
    kb_text page = {0};
    kb_status status =
        options->json_file ? kb_write_file(options->json_file, json, strlen(json)) : KB_OK;
    if (options->html && status == KB_OK) {
        profile_record_html(&page, options->arguments[0], record, findings);
        status = kb_write_file(options->html, page.data, page.length);
    }
    for (size_t i = 0; i < record->finding_count; i++)
        kb_finding_free(&findings[i]);
    kb_text_free(&page);
    free(findings);
    free(json);
    return status;
}

static exit_code sum_up(const cli_options *options, const run_request *request,
                        const run_result *result)
{
    size_t findings = result->record.fault_count;
    if (options->given & OPTION_PROFILE) {
        printer out = printer_for(stderr);
        profile_print_record(&out, &result->record);
    }
    if (findings > 0)
        return cli_fail(EXIT_FAULT, "%zu finding%s", findings, findings == 1 ? "" : "s");
    if (result->record.not_checked_count > 0)
        return cli_fail(EXIT_NOT_CHECKED, "part of the program could not be run or checked");
    if (result->signal && result->signal != SIGPIPE)
        cli_fail(EXIT_FAULT, "the program was ended by a signal: %s", strsignal(result->signal));
    else if (!result->record.was_opened && request->path == request->argv[0])
        cli_fail(EXIT_PASS, "%s never used the simulator", request->argv[0]);
    return (exit_code)result->status;
}

static exit_code start(const cli_options *options, const run_request *request, run_result *result)
{
    /* The program's own temporary files must outlive our scratch folder, which TMPDIR names. */
    char *scratch = kb_parent_dir(request->folder), *usual = kb_parent_dir(scratch);
    setenv("TMPDIR", usual, 1);
    free(usual);
    free(scratch);

    kb_status status = run_program(request, result);
    return status == KB_OK ? sum_up(options, request, result)
                           : cli_fail(status == KB_NOT_FOUND ? EXIT_USAGE : EXIT_NOT_CHECKED, "%s",
                                      kb_last_error());
}

static exit_code list_sources(const cli_options *options, command_line *sources)
{
    for (int i = 0; i < options->argument_count - options->passed_count; i++) {
        const char *path = options->arguments[i];
        if (source_kind_of(path) == SOURCE_NONE)
            return cli_fail(EXIT_USAGE,
                            "\"%s\" is not a .cu, .cpp or .c file. A program that is already "
                            "built, and any program's arguments, come after --",
                            path);
        if (access(path, R_OK) != 0)
            return cli_fail(EXIT_USAGE, "cannot read %s: %s", path, strerror(errno));
        command_add(sources, path);
    }
    return EXIT_PASS;
}

static exit_code build(const cli_options *options, const command_line *sources,
                       const run_request *request, kb_record *record)
{
    recipe r;
    exit_code code = EXIT_PASS;
    if (recipe_open(request->tools, &r) != KB_OK)
        code = cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    r.sanitize = !request->no_checks;
    r.optimise = true;
    for (int i = 0; i < options->compiler_flag_count; i++) {
        command_add(&r.flags, kb_say("-%c", options->compiler_flags[i].letter).text);
        command_add(&r.flags, options->compiler_flags[i].value);
    }
    if (code == EXIT_PASS) {
        build_outcome outcome =
            run_build(&r, command_argv(sources), request->folder, request->path, record);
        code = outcome == BUILD_DONE     ? EXIT_PASS
               : outcome == BUILD_FAULTY ? EXIT_FAULT
                                         : EXIT_NOT_CHECKED;
    }
    recipe_close(&r);
    return code;
}

static exit_code build_and_start(const cli_options *options, run_request request,
                                 run_result *result)
{
    command_line sources = {0}, argv = {0};
    char *program = kb_format("%s/program", request.folder);
    request.path = program;
    exit_code code = list_sources(options, &sources);
    if (code == EXIT_PASS)
        code = build(options, &sources, &request, &result->record);
    if (code == EXIT_PASS) {
        command_add(&argv, options->arguments[0]);
        *strrchr(argv.words[0], '.') = '\0';
        for (int i = (int)sources.count; i < options->argument_count; i++)
            command_add(&argv, options->arguments[i]);
        request.argv = command_argv(&argv);
        code = start(options, &request, result);
    }
    command_free(&argv);
    command_free(&sources);
    free(program);
    return code;
}

/* `run --json main.cu kernels.cu` is an easy slip, and would replace the first. */
static bool is_source(const char *path)
{
    static const char *const others[] = {".cl", ".h", ".hpp", ".cuh", ".py"};
    for (size_t i = 0; path && i < KB_COUNT(others); i++)
        if (kb_ends_with(path, others[i]))
            return true;
    return path && source_kind_of(path) != SOURCE_NONE;
}

static exit_code run_run(const cli_options *options)
{
    bool is_built = options->argument_count == options->passed_count;
    if (options->argument_count == 0)
        return cli_fail(EXIT_USAGE, "say what to run: `kernelbook run FILE.cu`, or `kernelbook run "
                                    "-- PROGRAM`");
    if (is_built && options->compiler_flag_count > 0)
        return cli_fail(EXIT_USAGE, "-I and -D are for source files, and none was given before --");
    for (int i = 0; i < options->allowed_count; i++)
        if (kb_compat_parse_allowance(options->allowed[i], &(kb_sim_allowance){0}) != KB_OK)
            return cli_fail(EXIT_USAGE, "--allow: %s", kb_last_error());
    if (options->run_thread && kb_compat_parse_thread(options->run_thread, (size_t[2]){0}) != KB_OK)
        return cli_fail(EXIT_USAGE, "--thread: %s", kb_last_error());
    if (is_source(options->json_file) || is_source(options->html))
        return cli_fail(EXIT_USAGE,
                        "--json and --html name a file to write, but \"%s\" is a source file",
                        is_source(options->html) ? options->html : options->json_file);
    char *folder = NULL;
    if (kb_make_temp_dir(&folder) != KB_OK)
        return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    char *tools = kb_tools_dir();
    run_request request = {
        .path = options->arguments[0],
        .argv = (const char *const *)options->arguments,
        .tools = tools,
        .folder = folder,
        .profile = (options->given & OPTION_PROFILE) || options->html || options->json_file,
        .thread = options->run_thread,
        .no_checks = options->given & OPTION_NO_CHECKS,
        .allowed = options->allowed,
        .allowed_count = (size_t)options->allowed_count,
    };
    run_result result = {0};
    exit_code code =
        is_built ? start(options, &request, &result) : build_and_start(options, request, &result);
    result.record.not_checked_count += code == EXIT_NOT_CHECKED && !result.has_run;
    if ((options->json_file || options->html) && (code != EXIT_USAGE || result.has_run) &&
        write_reports(options, &result, code) != KB_OK)
        code = cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    kb_record_free(&result.record);
    free(tools);
    free(folder);
    return code;
}

const cli_command run_program_command = {
    .name = "run",
    .arguments = "FILE.cu... [-- ARG...] | -- PROGRAM [ARG...]",
    .summary = "Runs an ordinary CUDA or OpenCL program on the simulator, with its checks",
    .details = "It builds .cu, .cpp and .c files itself, with no CUDA Toolkit. Any other program\n"
               "finds the simulator as its only OpenCL platform. It exits with 1 after a finding,\n"
               "3 if something could not be checked, and otherwise as the program did.\n\n"
               "Examples:\n"
               "  kernelbook run saxpy.cu\n"
               "  kernelbook run --profile -DTILE=32 -Iinclude main.cu kernels.cu -- 1024\n"
               "  kernelbook run --allow race:12 hogwild.cu\n"
               "  kernelbook run -- python3 add.py\n",
    .options = OPTION_PROFILE | OPTION_NO_CHECKS | OPTION_ALLOW | OPTION_COMPILER | OPTION_HTML |
               OPTION_OF_RUN,
    .most_arguments = -1,
    .run = run_run,
};
