/* Decides which of a learner's files are judged, and in which languages, and judges them. */
#ifndef GRADER_STUDY_CHOSEN_FILES_H
#define GRADER_STUDY_CHOSEN_FILES_H

#include "intake/intake.h"
#include "judge/judge.h"
#include "study/workspace.h"

/* Fixed, so that a finding reads the same on every run until the kernel changes. */
enum { DEFAULT_SEED = 1 };

typedef struct {
    judge_request asked;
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

/* Takes the source files, folders and archives at `paths`; with none, the workspace's files, which
 * it tops up. `asked` is the request without its files. There a language of 0 leaves that to the
 * files, and a NULL device means KB_DEVICE's. KB_INVALID is a usage error. Free `out` either way.
 */
kb_status files_choose(study_book *book, judge_request asked, char *const *paths, size_t path_count,
                       chosen_files *out);
void files_free(chosen_files *files);

/* Judges the files and, if they are the workspace's, records a pass. The result names them as the
 * learner would find them. These fail only on a usage error; free what they give either way. */
kb_status files_check(const study_book *book, const chosen_files *files, graded_exercise *out);
kb_status files_profile(const chosen_files *files, graded_exercise *out, judge_costs *costs);

/* If the progress file was damaged or lost, makes it again by checking every edited exercise.
 * `announce` is called before each check, with the number done so far. */
kb_status progress_rebuild(study_book *book, void (*announce)(const study_book *book,
                                                              const exercise *ex, size_t done));

#endif
