#include "cli/cli.h"

#include <stdarg.h>
#include <stdlib.h>

#include "cli/check.h"
#include "study/study.h"
#include "term/term.h"

exit_code cli_fail(exit_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message;
    int size = vasprintf(&message, format, arguments);
    va_end(arguments);

    kb_meter_end();
    fflush(stdout);
    printer errors = printer_for(stderr);
    printer_write(&errors, code == EXIT_PASS ? STYLE_WARN : STYLE_BAD, "kernelbook: ");
    printer_prose(&errors, STYLE_PLAIN, errors.column, size < 0 ? format : message);
    printer_newline(&errors);
    if (size >= 0)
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

exit_code cli_book_open(cli_book *book)
{
    *book = (cli_book){0};
    if (cli_load_catalogue(&book->all) != KB_OK ||
        workspace_open(book->all.tree, &book->space) != KB_OK)
        return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    if (book->all.count == 0)
        return cli_fail(EXIT_NOT_CHECKED, "%s/exercises holds no exercises", book->all.tree);
    return EXIT_PASS;
}

void cli_book_close(cli_book *book)
{
    workspace_close(&book->space);
    catalogue_free(&book->all);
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

unsigned cli_track(const cli_book *book, const cli_options *options)
{
    unsigned track = options->language ? options->language : language_named(getenv("KB_LANG"));
    track = track ? track : track_read(&book->space);
    return track ? track : TRACK_BOTH;
}

unsigned cli_languages_in_use(const cli_book *book, const cli_options *options, const exercise *ex)
{
    if (options->language & ex->languages)
        return options->language;
    return track_for_exercise(&book->space, ex, cli_track(book, options));
}

exit_code cli_choose_exercise(const cli_book *book, const cli_options *options,
                              const exercise **out)
{
    if (options->argument_count > 0)
        return cli_find_exercise(&book->all, options->arguments[0], out);
    rebuild_progress(book);
    unsigned track = cli_track(book, options);
    *out = progress_current(&book->space, &book->all, track);
    for (size_t i = book->all.count; !*out && i > 0; i--) {
        const exercise *last = &book->all.exercises[i - 1];
        if (i == 1 || ((last->languages & track) && !last->missing_packages))
            *out = last;
    }
    return EXIT_PASS;
}

exit_code cli_need_workspace(cli_book *book)
{
    if (book->space.exists || workspace_furnish(&book->space, &book->all, NULL) == KB_OK)
        return EXIT_PASS;
    return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
}

exit_code cli_with_book(const cli_options *options,
                        exit_code (*action)(cli_book *book, const cli_options *options))
{
    cli_book book;
    exit_code code = cli_book_open(&book);
    if (code == EXIT_PASS)
        code = action(&book, options);
    cli_book_close(&book);
    return code;
}

exit_code cli_with_exercise(const cli_options *options,
                            exit_code (*action)(cli_book *book, const cli_options *options,
                                                const exercise *ex))
{
    cli_book book;
    const exercise *ex = NULL;
    exit_code code = cli_book_open(&book);
    if (code == EXIT_PASS)
        code = cli_choose_exercise(&book, options, &ex);
    if (code == EXIT_PASS)
        code = cli_need_workspace(&book);
    if (code == EXIT_PASS)
        code = action(&book, options, ex);
    cli_book_close(&book);
    return code;
}
