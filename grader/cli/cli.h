/* What the commands share. A command is one file that defines one cli_command. */
#ifndef GRADER_CLI_CLI_H
#define GRADER_CLI_CLI_H

#include "cli/options.h"
#include "course/course.h"
#include "study/study.h"

#define KERNELBOOK_VERSION "0.1.0"

typedef enum {
    EXIT_PASS = 0,
    EXIT_FAULT = 1, /* the submission's */
    EXIT_USAGE = 2,
    EXIT_NOT_CHECKED = 3, /* ours or the machine's */
} exit_code;

typedef struct {
    const char *name;
    const char *arguments; /* "[NAME [FILE...]]" */
    const char *summary;
    const char *details; /* the rest of its --help, with examples */
    unsigned options;    /* the OPTION_ bits that it takes */
    int most_arguments;  /* -1 for any number */
    exit_code (*run)(const cli_options *options);
} cli_command;

extern const cli_command check_command, devices_command, hint_command, list_command,
    profile_command, verify_command;

extern const cli_command doctor_command, init_command, lab_command, progress_command, reset_command,
    solution_command, start_command, track_command, watch_command;

extern const cli_command class_command, grade_command;

extern const cli_command export_command, handout_command, new_command, submit_command;

extern const cli_command run_program_command;

/* Prints "kernelbook: message" to standard error, and returns the code. */
exit_code cli_fail(exit_code code, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Explains a failure: KB_INVALID is a usage error, and any other is the machine's. */
exit_code cli_conclude(kb_status status);

enum { OPTIONS_OF_COURSE = OPTION_COURSE | OPTION_ASSIGNMENT | OPTION_ONLY };

/* The exercises and rules that those flags choose. `untrusted` is the path of the students' files,
 * or NULL. Explains any failure; close the course either way. */
exit_code cli_course_open(const cli_options *options, const char *untrusted, course *out);

/* The book's exercises and the teacher's own. */
kb_status cli_load_catalogue(catalogue *out);

/* The exercises, and the learner's copy of them. */
typedef struct {
    catalogue all;
    workspace space;
} cli_book;

/* These explain any failure themselves. Close the book either way. */
exit_code cli_book_open(cli_book *book);
void cli_book_close(cli_book *book);
exit_code cli_find_exercise(const catalogue *all, const char *name, const exercise **out);

/* The exercise that the first argument names; without one the unsolved one that the learner is
 * on, else the last. */
exit_code cli_choose_exercise(const cli_book *book, const cli_options *options,
                              const exercise **out);

/* Makes the workspace, with all that belongs in it, if there is none. */
exit_code cli_need_workspace(cli_book *book);

/* These open the book, act, and close it. The second also chooses the exercise, and makes sure of
 * the workspace. */
exit_code cli_with_book(const cli_options *options,
                        exit_code (*action)(cli_book *book, const cli_options *options));
exit_code cli_with_exercise(const cli_options *options,
                            exit_code (*action)(cli_book *book, const cli_options *options,
                                                const exercise *ex));

/* The languages that the learner follows: --lang, else KB_LANG, else their track, else both. */
unsigned cli_track(const cli_book *book, const cli_options *options);

/* Those in which they are doing one exercise: an edited kernel comes before all but --lang. */
unsigned cli_languages_in_use(const cli_book *book, const cli_options *options, const exercise *ex);

#endif
