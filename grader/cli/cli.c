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
    return cli_conclude(course_open(&choice, out));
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

/* Also chooses the exercise, unless `ex` is NULL. Close the book either way. */
static exit_code open_book(const cli_options *options, study_book *book, const exercise **ex)
{
    *book = (study_book){0};
    if (cli_load_catalogue(&book->all) != KB_OK ||
        workspace_open(book->all.tree, &book->space) != KB_OK)
        return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    if (book->all.count == 0)
        return cli_fail(EXIT_NOT_CHECKED, "%s/exercises holds no exercises", book->all.tree);
    book->space.language = options->language;
    if (ex && options->argument_count > 0)
        return cli_find_exercise(&book->all, options->arguments[0], ex);
    if (ex) {
        cli_rebuild_progress(book);
        *ex = progress_current_or_last(book);
    }
    return EXIT_PASS;
}

static exit_code close_book(study_book *book, exit_code code)
{
    workspace_close(&book->space);
    catalogue_free(&book->all);
    return code;
}

exit_code cli_with_book(const cli_options *options,
                        exit_code (*action)(study_book *book, const cli_options *options))
{
    study_book book;
    exit_code code = open_book(options, &book, NULL);
    return close_book(&book, code == EXIT_PASS ? action(&book, options) : code);
}

exit_code cli_with_exercise(const cli_options *options,
                            exit_code (*action)(study_book *book, const cli_options *options,
                                                const exercise *ex))
{
    study_book book;
    const exercise *ex = NULL;
    exit_code code = open_book(options, &book, &ex);
    if (code == EXIT_PASS)
        code = cli_need_workspace(&book);
    return close_book(&book, code == EXIT_PASS ? action(&book, options, ex) : code);
}

exit_code cli_with_files(const cli_options *options,
                         exit_code (*action)(const study_book *book, const cli_options *options,
                                             const chosen_files *files))
{
    study_book book;
    judge_request asked = {
        .language = options->language,
        .device = options->device,
        .seed = options->seed,
        .case_name = options->case_name,
        .size = options->size,
        .one_thread = options->given & OPTION_THREAD,
        .thread = {options->thread[0], options->thread[1], options->thread[2]},
    };
    chosen_files files = {0};
    size_t path_count = (size_t)KB_MAX(options->argument_count - 1, 0);
    exit_code code = open_book(options, &book, &asked.exercise);
    /* One who names no exercise is following the book, which may have gained some. */
    if (code == EXIT_PASS && options->argument_count == 0 && book.space.exists &&
        workspace_furnish(&book, NULL) != KB_OK)
        code = cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    if (code == EXIT_PASS)
        code = cli_conclude(files_choose(&book, asked, options->arguments + 1, path_count, &files));
    if (code == EXIT_PASS)
        code = action(&book, options, &files);
    files_free(&files);
    return close_book(&book, code);
}
