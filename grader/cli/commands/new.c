#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "cli/cli.h"
#include "publish/publish.h"

/* Beside the course file, else in the checkout that the teacher is in, else here; malloc'd. */
static char *choose_home(const course *c, bool *needs_course_file)
{
    char *here = realpath(".", NULL);
    size_t length = strlen(c->all.tree);
    bool is_in_book = here && strncmp(here, c->all.tree, length) == 0 && strchr("/", here[length]);
    free(here);
    *needs_course_file = !c->path && !is_in_book;
    if (c->path)
        return kb_parent_dir(c->path);
    return is_in_book ? path_from_here(c->all.tree) : kb_strdup(".");
}

static void explain(const char *home, const char *name, const exercise *original)
{
    char *prefix = strcmp(home, ".") == 0 ? kb_strdup("") : kb_format("%s/", home);
    printf("Wrote %sexercises/" OWN_CHAPTER
           "/%s/, which students get: the task, starters and cases.\n"
           "Wrote %ssolutions/" OWN_CHAPTER
           "/%s/, which they do not: solutions, hidden cases, mistakes.\n\n",
           prefix, name, prefix, name);
    if (original)
        printf("It is a copy of %s, so the same answers pass. Change what it asks for.\n",
               original->name);
    else
        printf("It scales an array. Change it into your task.\n");
    printf("Start with README.md, spec.c and the solution, then run: kernelbook verify %s\n", name);
    free(prefix);
}

static exit_code make_exercise(const course *c, const char *name, const exercise *original)
{
    bool needs_course_file;
    char *home = choose_home(c, &needs_course_file);
    kb_status status = scaffold_check_name(&c->all, name);
    if (status == KB_OK)
        status = scaffold_exercise(home, name, original);
    if (status == KB_OK && needs_course_file && (status = scaffold_course_file()) == KB_OK)
        puts("Wrote " COURSE_FILE_NAME
             ", so commands run in or below this folder find your exercises.");
    if (status == KB_OK)
        explain(home, name, original);
    free(home);
    return cli_conclude(status);
}

static exit_code run_new(const cli_options *options)
{
    if (options->argument_count == 0 && !options->from)
        return cli_fail(EXIT_USAGE, "new needs a name, as in `kernelbook new row-sums`");
    course c;
    const exercise *original = NULL;
    exit_code code = cli_conclude(course_open_catalogue(&(course_choice){options->course}, &c));
    if (code == EXIT_PASS && options->from)
        code = cli_find_exercise(&c.all, options->from, &original);
    if (code == EXIT_PASS)
        code = make_exercise(&c,
                             options->argument_count ? options->arguments[0]
                                                     : kb_say("%s-variant", options->from).text,
                             original);
    course_close(&c);
    return code;
}

const cli_command new_command = {
    .name = "new",
    .arguments = "NAME",
    .summary = "Starts an exercise of your own, or a private variant of another",
    .details = "It writes exercises/own/NAME and solutions/own/NAME beside the course file. If\n"
               "there is none, it starts one here; inside the checkout it needs none. The new\n"
               "exercise passes `verify` as it stands.\n\n"
               "Examples:\n"
               "  kernelbook new row-sums\n"
               "  kernelbook new max-blocks --from sum-blocks\n"
               "  kernelbook new --from transpose              named transpose-variant\n",
    .options = OPTION_FROM | OPTION_COURSE,
    .most_arguments = 1,
    .run = run_new,
};
