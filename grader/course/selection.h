/* Lists of exercises and chapters, as --only and a course file give them. */
#ifndef GRADER_COURSE_SELECTION_H
#define GRADER_COURSE_SELECTION_H

#include "exercise/exercise.h"

typedef struct {
    const exercise *exercise;
    bool by_name; /* else only by its chapter */
} selected;

typedef struct {
    size_t count;
    selected *items; /* malloc'd; in the list's order, each once */
} selection;

/* A chapter is 5, 05 or 05-dot. A NULL list selects everything. Free the items either way. */
kb_status selection_parse(const catalogue *all, const char *list, selection *out);

/* NULL if it is not there. */
selected *selection_find(const selection *s, const exercise *ex);

#endif
