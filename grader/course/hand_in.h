/* What a student handed in, and which of its files answer an exercise. Nothing else of it is ever
 * used: not their copy of the tests, nor a header of their own. */
#ifndef GRADER_COURSE_HAND_IN_H
#define GRADER_COURSE_HAND_IN_H

#include "course/assignments.h"
#include "intake/intake.h"

/* Start from {0}. */
typedef struct {
    file_tree tree;   /* its refusals are worth reporting */
    kb_status status; /* of the first addition that failed; KB_INVALID is the student's fault */
    char *failure;
} hand_in;

/* Like file_tree_add(). A failure is kept, and becomes the verdict of every exercise. */
void hand_in_add(hand_in *work, const char *path, const char *name);
void hand_in_free(hand_in *work);

typedef struct {
    unsigned languages;          /* to be judged; both if both were written */
    const tree_file *kernels[3]; /* by kb_language; NULL for the starter's */
    const tree_file *host;       /* likewise */
    bool is_starter;             /* nothing was edited */
    char *problem;               /* why there is nothing to judge; else NULL */
    bool is_tie;
    guess_list guesses;
} answer;

/* `all` is the whole catalogue. The files belong to `work`. */
answer answer_find(const hand_in *work, const catalogue *all, const assigned_exercise *assigned);
void answer_free(answer *found);

#endif
