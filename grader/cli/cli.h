/* What the commands share. A command is one file in commands/ that defines one cli_command, and is
 * listed in main.c. It reads its flags, calls the layers below, and prints; views/ has the text
 * that several of them print. */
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

    /* What it does: `run` comes first, and must pass; then at most one of the others, with the book
     * open. The exercise is the one that the first argument names, else the one that the learner
     * is on. The files are the later arguments, else the workspace's. */
    exit_code (*run)(const cli_options *options);
    exit_code (*with_book)(study_book *book, const cli_options *options);
    exit_code (*with_exercise)(study_book *book, const cli_options *options, const exercise *ex);
    exit_code (*with_files)(const study_book *book, const cli_options *options,
                            const chosen_files *files);
} cli_command;

exit_code cli_run(const cli_command *command, const cli_options *options);

extern const cli_command check_command, class_command, devices_command, doctor_command,
    export_command, grade_command, handout_command, hint_command, init_command, lab_command,
    list_command, new_command, profile_command, progress_command, reset_command,
    run_program_command, solution_command, start_command, submit_command, track_command,
    verify_command, watch_command;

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

/* The rest explain any failure themselves. */
exit_code cli_find_exercise(const catalogue *all, const char *name, const exercise **out);

/* Makes the workspace, with all that belongs in it, if there is none. */
exit_code cli_need_workspace(study_book *book);

/* Makes the progress file again if it was damaged or lost, and says so. */
void cli_rebuild_progress(study_book *book);

/* Keeps the track, and says which it is. For 0 it first asks, if cli_can_ask(). */
exit_code cli_choose_track(study_book *book, unsigned track);
bool cli_can_ask(void);

exit_code verdict_exit_code(verdict value);

#endif
