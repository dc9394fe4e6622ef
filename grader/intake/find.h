/* Finds an exercise's files in a tree that may hold anything. docs/submissions.md has the rules. */
#ifndef GRADER_INTAKE_FIND_H
#define GRADER_INTAKE_FIND_H

#include "intake/names.h"
#include "intake/tree.h"
#include "result/result.h"

typedef struct {
    const tree_file *file; /* in the tree; NULL if there is none, or a problem */
    bool is_starter;       /* unedited, however it was saved */
    bool is_tie;
    char *problem; /* a sentence that names a tie, or the entry that was refused; else NULL */
} found_file;

typedef struct {
    found_file kernels[3]; /* by kb_language; only those that the exercise has */
    found_file host;
    guess_list guesses; /* add them to the result's, with guess_add_all() */
} found_files;

/* `all` should be the whole catalogue, so that other exercises' files are known as theirs. Names
 * that match less closely than `loosest` are not used; for a submission it is MATCH_WORDS. */
found_files find_exercise_files(const file_tree *tree, const catalogue *all, const exercise *ex,
                                name_match loosest);
void found_files_free(found_files *found);

#endif
