#include "cli/cli.h"

#include <stdlib.h>

#include "term/term.h"

exit_code cli_fail(exit_code code, const char *format, ...)
{
    char *message = KB_FORMAT_ARGUMENTS(format);
    kb_meter_end();
    fflush(stdout);
    printer errors = printer_for(stderr);
    printer_write(&errors, code == EXIT_PASS ? STYLE_WARN : STYLE_BAD, "kernelbook: ");
    printer_prose(&errors, STYLE_PLAIN, errors.column, message);
    printer_newline(&errors);
    free(message);
    return code;
}

exit_code cli_conclude(kb_status status)
{
    if (status == KB_OK)
        return EXIT_PASS;
    return cli_fail(status == KB_INVALID ? EXIT_USAGE : EXIT_NOT_CHECKED, "%s", kb_last_error());
}

exit_code cli_course_open(const cli_options *options, const char *untrusted, course *out)
{
    course_choice choice = {options->course, options->assignment, options->only, untrusted};
    unsigned shortages = kb_shortages.count;
    exit_code code = cli_conclude(kb_unless_short(shortages, course_open(&choice, out)));
    for (size_t i = 0; code == EXIT_PASS && i < out->other_mistakes.count; i++)
        cli_fail(EXIT_PASS, "not needed now, but %s", out->other_mistakes.items[i]);
    return code;
}

kb_status cli_load_catalogue(catalogue *out)
{
    course c;
    kb_status status = course_open_catalogue(&(course_choice){0}, &c);
    *out = c.all;
    c.all = (catalogue){0};
    course_close(&c);
    return status;
}

exit_code cli_find_exercise(const catalogue *all, const char *name, const exercise **out)
{
    *out = catalogue_find(all, name);
    if (*out)
        return EXIT_PASS;
    if (catalogue_refuse_broken(all, name) != KB_OK)
        return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    nearest guess = {.typed = name};
    for (size_t i = 0; i < all->count; i++)
        nearest_offer(&guess, all->exercises[i].name);
    if (guess.best)
        return cli_fail(EXIT_USAGE, "no exercise is named \"%s\"; did you mean \"%s\"?", name,
                        guess.best);
    return cli_fail(EXIT_USAGE, "no exercise is named \"%s\"; `kernelbook list` shows them all",
                    name);
}

exit_code verdict_exit_code(verdict value)
{
    if (value == VERDICT_PASS)
        return EXIT_PASS;
    return value == VERDICT_NOT_CHECKED ? EXIT_NOT_CHECKED : EXIT_FAULT;
}

exit_code cli_need_workspace(study_book *book)
{
    if (book->space.exists || workspace_furnish(book, NULL) == KB_OK)
        return EXIT_PASS;
    return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
}

static void announce_recheck(const study_book *book, const exercise *ex, size_t done)
{
    if (done == 0)
        cli_fail(EXIT_PASS, "the record of your progress was damaged or lost, so your work is "
                            "being checked again");
    kb_meter_spin("checking %s, exercise %td of %zu", ex->name, ex - book->all.exercises + 1,
                  book->all.count);
}

void cli_rebuild_progress(study_book *book)
{
    if (progress_rebuild(book, announce_recheck) != KB_OK)
        cli_fail(EXIT_PASS, "your progress was not saved: %s", kb_last_error());
    kb_meter_end();
}

static exit_code run_with_files(const cli_command *command, study_book *book,
                                const cli_options *options, const exercise *ex)
{
    /* One who names no exercise is following the book, which may have gained some. */
    if (options->argument_count == 0 && book->space.exists &&
        workspace_furnish(book, NULL) != KB_OK)
        return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    judge_request asked = {
        .exercise = ex,
        .language = options->language,
        .device = options->device,
        .seed = options->seed,
        .case_name = options->case_name,
        .size = options->size,
        .one_thread = options->given & OPTION_THREAD,
        .thread = {options->thread[0], options->thread[1], options->thread[2]},
    };
    chosen_files files;
    size_t path_count = (size_t)KB_MAX(options->argument_count - 1, 0);
    exit_code code =
        cli_conclude(files_choose(book, asked, options->arguments + 1, path_count, &files));
    if (code == EXIT_PASS)
        code = command->with_files(book, options, &files);
    files_free(&files);
    return code;
}

static exit_code run_with_book(const cli_command *command, study_book *book,
                               const cli_options *options)
{
    unsigned shortages = kb_shortages.count;
    if (cli_load_catalogue(&book->all) != KB_OK ||
        kb_unless_short(shortages, workspace_open(book->all.tree, &book->space)) != KB_OK)
        return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    if (book->all.count == 0 && catalogue_refuse_broken(&book->all, NULL) != KB_OK)
        return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    if (book->all.count == 0)
        return cli_fail(EXIT_NOT_CHECKED, "%s/exercises holds no exercises", book->all.tree);
    book->space.language = options->language;
    for (size_t i = 0; options->argument_count == 0 && i < book->all.broken_count; i++)
        cli_fail(EXIT_PASS, "%s is left out: %s", book->all.broken[i].name,
                 book->all.broken[i].mistake);
    if (command->with_book)
        return command->with_book(book, options);

    const exercise *ex;
    exit_code code = EXIT_PASS;
    if (options->argument_count == 0) {
        cli_rebuild_progress(book);
        ex = progress_current_or_last(book);
    } else if ((code = cli_find_exercise(&book->all, options->arguments[0], &ex)) != EXIT_PASS) {
        return code;
    }
    if (command->with_files)
        return run_with_files(command, book, options, ex);
    code = cli_need_workspace(book);
    return code == EXIT_PASS ? command->with_exercise(book, options, ex) : code;
}

exit_code cli_run(const cli_command *command, const cli_options *options)
{
    exit_code code = command->run ? command->run(options) : EXIT_PASS;
    study_book book = {0};
    if (code == EXIT_PASS && (command->with_book || command->with_exercise || command->with_files))
        code = run_with_book(command, &book, options);
    workspace_close(&book.space);
    catalogue_free(&book.all);
    return code;
}
