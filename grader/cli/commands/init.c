#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "cli/cli.h"
#include "report/report.h"
#include "term/term.h"

/* There the book's own files would pass for the learner's. */
static bool is_part_of_the_book(const char *dir, const char *tree)
{
    static const char *const parts[] = {"exercises", "solutions", "chapters"};
    char *real = realpath(dir, NULL);
    bool found = false;
    for (size_t i = 0; real && i < KB_COUNT(parts); i++) {
        char *part = kb_format("%s/%s", tree, parts[i]);
        found |= strcmp(real, part) == 0;
        free(part);
    }
    free(real);
    return found;
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void write_next_step(printer *out, const char *dir)
{
    kb_text line = {0};
    append_shell_word(&line, "cd");
    append_shell_word(&line, dir);
    kb_text_printf(&line, " &&");
    /* After the cd, a relative path would no longer lead to this program. */
    const char *program = program_invocation_name;
    char *whole = program[0] != '/' && strchr(program, '/') ? realpath(program, NULL) : NULL;
    append_shell_word(&line, whole ? whole : program);
    printer_write(out, STYLE_BOLD, "%-*s", REPORT_ROW_INDENT, "next");
    printer_write(out, STYLE_GUIDE, "%s start", line.data);
    printer_newline(out);
    free(whole);
    kb_text_free(&line);
}

static void write_outcome(const workspace *space, bool is_new, const furnishing *done)
{
    printer out = printer_for(stdout);
    printer_write(&out, STYLE_GOOD, "%-*s", REPORT_ROW_INDENT, is_new ? "made" : "updated");
    printer_write(&out, STYLE_PLAIN, "%s, with %zu new exercise%s", space->dir, done->added,
                  plural(done->added));
    printer_newline(&out);
    if (done->edited)
        report_row(
            &out, "kept",
            kb_say("your work on %zu exercise%s, untouched", done->edited, plural(done->edited))
                .text);
    for (size_t i = 0; i < done->own_count; i++)
        report_row(&out, "kept",
                   kb_say("your own %s; to get the book's, move yours away and run "
                          "this again",
                          done->own[i])
                       .text);
    if (is_new)
        write_next_step(&out, space->dir);
}

static kb_status make_workspace(study_book *book, const cli_options *options)
{
    KB_TRY(workspace_open_at(options->arguments[0], &book->space));
    book->space.language = options->language;
    bool is_new = !book->space.exists;
    furnishing done;
    KB_TRY(workspace_furnish(book, &done));
    if (options->language)
        KB_TRY(track_write(&book->space, options->language));
    write_outcome(&book->space, is_new, &done);
    return KB_OK;
}

static exit_code run_init(const cli_options *options)
{
    if (options->argument_count == 0 || !options->arguments[0][0])
        return cli_fail(EXIT_USAGE, "init needs a folder, as in `kernelbook init my-kernels`");
    const char *dir = options->arguments[0];
    study_book book = {0};
    exit_code code = EXIT_PASS;
    if (cli_load_catalogue(&book.all) != KB_OK)
        code = cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    else if (is_part_of_the_book(dir, book.all.tree))
        code = cli_fail(EXIT_USAGE, "%s holds the book's own files; choose another folder", dir);
    else if (make_workspace(&book, options) != KB_OK)
        code = cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    workspace_close(&book.space);
    catalogue_free(&book.all);
    return code;
}

const cli_command init_command = {
    .name = "init",
    .arguments = "DIR",
    .summary = "Makes a workspace, or adds new exercises to one",
    .details = "DIR gets a copy of every exercise, settings with which clangd understands .cl\n"
               "and .cu files, and a Makefile with the book's commands. Commands run inside it\n"
               "use it. Run it again after an update: it never touches a file that you edited.\n\n"
               "Examples:\n"
               "  kernelbook init ~/kernels\n"
               "  kernelbook init . --lang cu    here, on the CUDA track\n",
    .options = OPTION_LANG,
    .most_arguments = 1,
    .run = run_init,
};
