/* What the book offers for one exercise: the reading, the hints and the solution. */
#ifndef GRADER_STUDY_HELP_H
#define GRADER_STUDY_HELP_H

#include "study/workspace.h"

/* The part of a chapter that prepares for an exercise. It runs from the first heading after the
 * previous exercise's link to the end of the section that first links to this one. */
typedef struct {
    char *chapter_title; /* "3. Add"; the folder's name if the chapter has no text */
    char *path;          /* NULL if it has none, like the rest */
    unsigned line;
    char *first_section, *last_section;
    char *text;
} reading;

reading reading_for(const exercise *ex);
void reading_free(reading *part);

int hints_count(const exercise *ex);

/* NULL if this copy has the solution; else what to tell the learner. */
const char *solution_absence(const exercise *ex);

/* The malloc'd texts to compare, of NAME.EXTENSION: the reference, and the learner's own without
 * the comment that repeats the task. A file that cannot be read gives the reason, in brackets. */
char *solution_reference(const exercise *ex, const char *extension);
char *solution_own(const workspace *space, const exercise *ex, const char *extension);

#endif
