/* What handouts, packages and new exercises are made of. Each part goes under a draft's `folder`.
 */
#ifndef GRADER_PUBLISH_PARTS_H
#define GRADER_PUBLISH_PARTS_H

#include "publish/publish.h"

enum { DRAFT_LARGEST_FILE = 64 << 20 };

/* Copies a file of grader/publish/templates. `fields` holds pairs of a placeholder and its text,
 * then NULL; or is NULL. */
void draft_template(draft *s, const char *folder, const char *name, const char *template,
                    const char *const *fields);

/* draft_write(), for any path. */
kb_status write_with_mode(const char *path, const kb_text *contents);

/* The regular files under a folder, at any depth. It passes over each file or folder whose own
 * name `skips`, which may be NULL. Free the list either way. */
kb_status file_list_read(const char *folder, bool (*skips)(const char *name), file_list *out);

/* Hidden files, and what editors leave behind. */
bool is_litter(const char *name);

/* The malloc'd path of one of kernelbook's own source files or folders; NULL, with the reason, if
 * this installation lacks it. */
char *own_source(const char *name);

void text_replace(kb_text *text, const char *old, const char *new);

/* KB_INVALID unless the folder is absent, empty but for hidden files, or holds this `kind` already.
 * So a handout never lands among solutions, nor a package among students' files. */
kb_status delivery_check(const char *destination, const char *kind);

/* Adds the ledger to a draft that is packed rather than delivered. */
void draft_add_ledger(draft *s, const char *kind);

/* The source of the command, without the tests, benchmarks and examples, which hold answers.
 * `makefile` names the file that builds it. */
void copy_checker(draft *s, const char *folder, const char *makefile);

/* The exercise's own folder. Files that it borrows from elsewhere move in with it. */
void copy_exercise(draft *s, const char *folder, const exercise *ex);

/* Its folder under solutions/; the mistakes and other answers only if they are asked for. */
void copy_solution(draft *s, const char *folder, const exercise *ex, bool with_test_answers);

/* A course file that holds this one assignment and depends on nothing else, not even tzdata. */
void copy_assignment(draft *s, const char *folder, const assignment *a, const char *time_zone);

/* The Debian packages that the exercises need beyond the checker's own, each after a space. */
char *extra_packages(const assignment *a);

/* `submitting` is the README's paragraph on how to hand the work in; NULL for `make submit`. */
void draft_handout(draft *s, const char *folder, const course *c, const char *submitting);

struct package {
    const course *course;
    kb_phrase seed;  /* the text of its file */
    bool unconfined; /* it grades even where a protection is missing */
};

/* What the platforms share. The first is the checker, with a setup.sh that builds it; the second is
 * what only staff may see, with a grade.sh that uses it. */
void draft_checker(draft *s, const char *folder, const assignment *a);
void draft_secrets(draft *s, const char *folder, const package *pack, bool with_deadline);

void fill_prairielearn(draft *s, const package *pack);

typedef struct {
    size_t count;
    uint64_t *hashes; /* malloc'd, and sorted */
} hash_set;

/* Its lines, however they are spaced, commented or quoted. Empty if the file cannot be read. */
hash_set lines_of_file(const char *path);

/* The lines of a file under solutions/ that the exercise's starter does not give anyway. */
hash_set lines_kept_secret(const exercise *ex, const char *path);

/* Whether the file holds three quarters of the secret lines, and more than one. */
bool lines_give_away(const hash_set *file, const hash_set *secret);

#endif
