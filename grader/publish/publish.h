/* Writes the folders that a teacher passes on: handouts, platforms' packages and new exercises.
 * handout_write(), package_write() and scaffold_exercise() each do one whole job. They, and a
 * class's outputs, gather their files in a draft first:
 *
 *     draft d = draft_open();
 *     draft_print(&d, ".", "README.md", text);
 *     draft_deliver(&d, &(delivery){"lab1", "handout"}, &report);
 *     kb_status status = draft_close(&d);
 *
 * A ledger in the folder records what was delivered, so no edit that is made there is ever lost. */
#ifndef GRADER_PUBLISH_PUBLISH_H
#define GRADER_PUBLISH_PUBLISH_H

#include "course/course.h"

/* A private folder in which files are gathered before any of them reaches its destination. After
 * a failure every call does nothing, so only the outcome needs testing. Paths are relative to it.
 */
typedef struct {
    char *dir;
    kb_status status; /* of the first failure */
    char *error;
    unsigned shortages; /* when it was opened; a later one is a failure too */
} draft;

draft draft_open(void);

/* Removes the folder. Gives the first failure, and restores its message. */
kb_status draft_close(draft *s);

/* Records the status if it is the first failure. True while there has been none. */
bool draft_try(draft *s, kb_status status);

/* Makes the folders too. A file that starts with #! is executable. */
void draft_write(draft *s, const char *folder, const char *name, const kb_text *contents);
void draft_print(draft *s, const char *folder, const char *name, const char *text);
void draft_copy(draft *s, const char *folder, const char *name, const char *source);

/* Packs another draft into one .zip or .tar file of this, and closes it. */
void draft_pack(draft *s, const char *folder, const char *name, draft *contents);

/* NULL if it cannot be read, or is not JSON. */
json_t *read_json(const char *path);

typedef struct {
    size_t count;
    char **names; /* relative to the folder, in order */
} file_list;

void file_list_free(file_list *list);

typedef struct {
    const char *folder;
    const char *kind;    /* "handout": it heads the ledger */
    const char *ledger;  /* its path in the folder; NULL for ".issued" */
    bool renames_edited; /* to NAME.edited-1; else an edited file stays, and is not renewed */
} delivery;

typedef struct {
    bool is_update;
    size_t written, removed;
    file_list edited; /* those that stayed, or the new names of those that were renamed */
} delivery_report;

/* Makes the folder hold the draft's files, and removes those of the last delivery that the draft
 * lacks, unless they were edited. A failure goes to the draft. Free the report's list either way.
 */
void draft_deliver(draft *s, const delivery *to, delivery_report *out);

/* Whether a handout's file differs from its ledger. False if there is no ledger. */
bool delivered_file_is_edited(const char *folder, const char *name);

/* A student's copy: the checker's source, and an assignment's exercises with their visible cases.
 * `destination` is a folder or a .zip. Free the report's list either way. */
kb_status handout_write(const course *c, const char *destination, delivery_report *out);

/* A malloc'd sentence if other exercises' starters hold most of this one's solution; else NULL. */
char *handout_giveaway(const assignment *a, const assigned_exercise *assigned);

/* What packages and files are named after. */
const char *assignment_label(const assignment *a);

typedef struct package package;

typedef struct {
    const char *name;
    bool is_secret;   /* its package holds solutions, hidden cases and the seed */
    const char *next; /* what the teacher does with it */
    void (*fill)(draft *s, const package *pack);
} export_platform;

/* NULL, with the reason, if there is none of that name. */
const export_platform *export_platform_named(const char *name);

/* A package with which the platform grades. An earlier one in `destination` keeps its seed, so
 * that a regrade gives the same scores. Free the report's list either way. */
kb_status package_write(const export_platform *p, const course *c, const char *destination,
                        bool unconfined, delivery_report *out);

/* A teacher's own exercise is TREE/exercises/own/NAME and TREE/solutions/own/NAME. */
#define OWN_CHAPTER "own"

/* KB_INVALID if a new exercise cannot have this name. */
kb_status scaffold_check_name(const catalogue *all, const char *name);

/* A copy of `original` under the new name, or of the built-in example if that is NULL. It
 * overwrites nothing. */
kb_status scaffold_exercise(const char *tree, const char *name, const exercise *original);

/* Writes a course file to begin with, in the current folder. */
kb_status scaffold_course_file(void);

/* An exercise's solutions and other right answers, to hold a student's source against. */
typedef struct shipped_files shipped_files;

shipped_files *shipped_files_read(const exercise *ex);
void shipped_files_free(shipped_files *shipped);

/* It comes from reading text, so it must never touch a score. */
typedef struct {
    const char *file;      /* "others/naive.cu"; it belongs to the shipped_files */
    unsigned code_percent; /* of that file's code, whatever the names; 0 if it is not telling */
    bool has_comments;     /* words from its comments */
} likeness;

/* Raises `best` to the source's likeness, if that is worth a teacher's look. */
void likeness_weigh(const shipped_files *shipped, const char *source, likeness *best);

/* Equal for sources that are the same but for names, comments and layout. A short one may be the
 * only natural answer, so its own comments must match too, and without any it gives 0. */
uint64_t likeness_signature(const shipped_files *shipped, const char *source);

#endif
