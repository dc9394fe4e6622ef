/* The files being judged. The compilers see them under the exercise's own names, and findings
 * under the names that the learner gave. */
#ifndef GRADER_JUDGE_BUILD_SUBMISSION_H
#define GRADER_JUDGE_BUILD_SUBMISSION_H

#include "exercise/exercise.h"
#include "result/result.h"

typedef struct {
    char *name;  /* "add.cl" */
    char *shown; /* "try.cl" */
    char *text;  /* decoded; NULL if the exercise has no such file */
    guess_list guesses;
} source_file;

typedef struct {
    const exercise *exercise;
    kb_language language;
    source_file kernel, host;
    bool own_host;      /* the host code is the learner's, and is not trusted */
    bool host_ignored;  /* the learner changed a host file that the exercise keeps fixed */
    char *host_program; /* once it is built */
    bool sanitized;
} submission;

/* A NULL path means the starter's. Free it either way. */
bool submission_read(const exercise *ex, kb_language language, const char *kernel_path,
                     const char *host_path, submission *out, decision *r);
void submission_free(submission *s);

/* The file that a compiler or the simulator means by `path`; NULL if it is not the learner's. */
const source_file *submission_file(const submission *s, const char *path);

/* Adds a place, with the text of its line. `label` may be NULL. */
void finding_add_place(kb_finding *finding, const source_file *file, unsigned line, unsigned column,
                       const char *label);

/* Like decide(), for a finding from the runtime: words it, and keeps its places that are in the
 * learner's files. */
bool decide_from_facts(decision *r, verdict value, const kb_finding *found, const submission *s);

/* Puts the learner's own file names into a finding's message and advice. */
void finding_rename_files(kb_finding *finding, const submission *s);

#endif
