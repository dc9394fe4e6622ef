#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "cli/cli.h"
#include "cli/reference.h"
#include "term/term.h"

static const cli_command *const commands[] = {
    &start_command,       &watch_command,  &check_command, &hint_command,     &profile_command,
    &solution_command,    &reset_command,  &lab_command,   &progress_command, &list_command,
    &run_program_command, &submit_command, &track_command, &init_command,     &devices_command,
    &doctor_command,      &grade_command,  &class_command, &new_command,      &verify_command,
    &handout_command,     &export_command,
};

/* The heading that comes before a command; NULL if none does. */
static const char *heading_before(const cli_command *command)
{
    return command == &start_command   ? "Studying"
           : command == &track_command ? "Setting up"
           : command == &grade_command ? "Teaching"
                                       : NULL;
}

static void print_overview(FILE *file)
{
    enum { SUMMARY_COLUMN = 12 };
    fputs("kernelbook checks OpenCL and CUDA kernels: what is wrong, on which line, and how\n"
          "fast they would run on a GPU. It does not need one.\n\n"
          "Usage: kernelbook COMMAND [ARGUMENT...]\n",
          file);
    printer out = printer_for(file);
    for (size_t i = 0; i < KB_COUNT(commands); i++) {
        if (heading_before(commands[i])) {
            printer_newline(&out);
            printer_write(&out, STYLE_BOLD, "%s:", heading_before(commands[i]));
            printer_newline(&out);
        }
        printer_write(&out, STYLE_GUIDE, "  %s", commands[i]->name);
        printer_prose(&out, STYLE_PLAIN, SUMMARY_COLUMN, commands[i]->summary);
        printer_newline(&out);
    }
    fputs("\nExamples:\n"
          "  kernelbook watch              takes you through the exercises\n"
          "  kernelbook check add try.cu   any file, as an answer to \"add\"\n"
          "  kernelbook check --help       a command's flags and examples\n"
          "  kernelbook --version\n",
          file);
}

static exit_code print_help(const cli_command *command)
{
    printf("Usage: kernelbook %s%s%s [FLAG...]\n\n%s.\n\n", command->name,
           command->arguments[0] ? " " : "", command->arguments, command->summary);
    options_print_help(stdout, command->options);
    printf("\n%s", command->details);
    return EXIT_PASS;
}

/* Explains it if there is none. */
static const cli_command *find_command(const char *name)
{
    nearest guess = {.typed = name};
    for (size_t i = 0; i < KB_COUNT(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
        nearest_offer(&guess, commands[i]->name);
    }
    if (guess.best)
        cli_fail(EXIT_USAGE, "no command is named \"%s\"; did you mean \"%s\"?", name, guess.best);
    else
        cli_fail(EXIT_USAGE, "no command is named \"%s\"; `kernelbook --help` lists them", name);
    return NULL;
}

static exit_code run_command(const cli_command *command, int argc, char **argv)
{
    cli_options options;
    if (options_parse(argc, argv, command->options, &options) != KB_OK)
        return cli_fail(EXIT_USAGE, "%s", kb_last_error());
    if (options.given & OPTION_HELP)
        return print_help(command);
    if (command->most_arguments >= 0 && options.argument_count > command->most_arguments)
        return cli_fail(EXIT_USAGE, "%s did not expect \"%s\"; see `kernelbook %s --help`",
                        command->name, options.arguments[command->most_arguments], command->name);
    const char *language = getenv("KB_LANG");
    if (language && language[0] && !language_named(language))
        return cli_fail(EXIT_USAGE, "KB_LANG must be cl or cu, not \"%s\"", language);
    if (options.course)
        setenv("KB_COURSE", options.course, 1);
    scratch_begin();
    exit_code code = cli_run(command, &options);
    scratch_end();
    return code == EXIT_USAGE && kb_shortages.count > 0 ? EXIT_NOT_CHECKED : code;
}

static exit_code dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    const char *word = argv[1];
    if (strcmp(word, "--version") == 0 || strcmp(word, "version") == 0) {
        puts("kernelbook " KERNELBOOK_VERSION);
        return EXIT_PASS;
    }
    if (strcmp(word, "--man") == 0 || strcmp(word, "--completion") == 0) {
        (strcmp(word, "--man") == 0 ? print_man_page : print_completion)(commands,
                                                                         KB_COUNT(commands));
        return EXIT_PASS;
    }
    bool wants_help = !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help");
    if (wants_help && argc == 2) {
        print_overview(stdout);
        return EXIT_PASS;
    }
    const cli_command *command = find_command(wants_help ? argv[2] : word);
    if (!command)
        return EXIT_USAGE;
    return wants_help ? print_help(command) : run_command(command, argc - 1, argv + 1);
}

/* Past `ulimit -f` a write then fails, as on a full disk. Unlike SIG_IGN, exec undoes this. */
static void carry_on(int number)
{
    (void)number;
}

int main(int argc, char **argv)
{
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = carry_on, .sa_flags = SA_RESTART}, NULL);
    exit_code code = dispatch(argc, argv);
    /* A script must not take half a result for a whole one. */
    if (fflush(stdout) != 0 || ferror(stdout))
        code = cli_fail(EXIT_NOT_CHECKED, "cannot write the output: %s", strerror(errno));
    return (int)code;
}
