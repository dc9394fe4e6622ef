/* Decides which files a command judges, and in which languages. */
#ifndef GRADER_CLI_CHOSEN_FILES_H
#define GRADER_CLI_CHOSEN_FILES_H

#include "cli/cli.h"
#include "intake/intake.h"
#include "judge/judge.h"
#include "term/term.h"

typedef struct {
    const exercise *exercise;
    const char *device;    /* NULL for the default */
    unsigned languages;    /* to be judged; the better result counts */
    char *kernel_paths[3]; /* by kb_language; NULL for the starter's */
    char *host_path;       /* likewise */
    bool is_in_workspace;  /* so its result is the learner's progress */
    bool is_unedited;      /* nothing but the workspace's starters */
    char *absence;         /* why there is nothing to judge, such as a tie; else NULL */
    guess_list guesses;
    size_t tree_count;
    file_tree *trees; /* the folders and archives that were given */
} chosen_files;

typedef exit_code files_action(const cli_book *book, const cli_options *options,
                               const chosen_files *files);

/* Acts on NAME and FILE..., or else on the workspace, which it tops up. Explains any failure. */
exit_code with_chosen_files(const cli_options *options, files_action *action);

/* The request for one of its languages. It points into both arguments. */
judge_request request_for(const chosen_files *files, const cli_options *options,
                          kb_language language);

/* The one of its languages whose kernel file was saved last. */
kb_language latest_language(const chosen_files *files);

/* "lab.zip/add.cu" for a file that was unpacked; else the path itself. */
const char *shown_path(const chosen_files *files, const char *path);

/* The text report, with the files named as the learner would find them. */
void report_on_files(printer *out, const chosen_files *files, const judge_result *result);

exit_code verdict_exit_code(verdict value);

#endif
