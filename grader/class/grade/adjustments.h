/* adjustments.csv: a teacher's extensions, pairs and overrides. It is only ever read, so they
 * survive any regrade. docs/class.md has the format. */
#ifndef GRADER_CLASS_ADJUSTMENTS_H
#define GRADER_CLASS_ADJUSTMENTS_H

#include "course/course.h"

#define ADJUSTMENTS_FILE "adjustments.csv"

typedef enum {
    CHANGE_PARTNER,
    CHANGE_FILES,
    CHANGE_EXTENSION,
    CHANGE_SUBMITTED,
    CHANGE_TOTAL,
    CHANGE_COMMENT,
    CHANGE_SCORE, /* named by its exercise */
} change_kind;

typedef struct {
    unsigned line;
    char *student, *name, *value, *note;
    change_kind kind;
    const exercise *exercise;
    double points;
    time_t time;    /* of the submission, or the new deadline */
    bool is_waived; /* an extension without end */
    char *path;     /* of the files; absolute */
} change;

typedef struct {
    char *path;
    size_t count;
    change *changes;
} adjustments;

/* There need be no file. KB_INVALID names the line of a mistake. Free them either way. */
kb_status adjustments_read(const char *folder, const course *c, adjustments *out);
void adjustments_free(adjustments *all);

/* Writes one that explains itself, unless there is one. */
void adjustments_offer(const adjustments *all);

#endif
