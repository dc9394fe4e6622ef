/* A course file as it is written: sections of known keys, each with its line. */
#ifndef GRADER_COURSE_COURSE_FILE_H
#define GRADER_COURSE_COURSE_FILE_H

#include "kb.h"

typedef enum {
    KEY_FORMAT,
    KEY_TITLE,
    KEY_TIME_ZONE,
    KEY_FOLDERS,
    KEY_EXERCISES,
    KEY_BY_HAND,
    KEY_POINTS,
    KEY_LANGUAGES,
    KEY_SPEED_WEIGHT,
    KEY_PARTIAL_CREDIT,
    KEY_UNSAFE_CREDIT,
    KEY_DEADLINE,
    KEY_LATE,
    KEY_GRACE,
    KEY_LATE_LIMIT,
    KEY_VISIBILITY,
    KEY_COLUMN,
    KEY_COUNT,
} course_key;

typedef struct {
    char *text; /* NULL if the key is not set */
    int line;
} course_value;

typedef struct {
    char *assignment; /* NULL in [course] */
    char *exercise;   /* only in [exercise: ASSIGNMENT/NAME] */
    int line;
    course_value values[KEY_COUNT];
    char *mistake; /* the first in its lines; only one in [course] makes the reading fail */
} course_section;

typedef struct {
    char *path;
    size_t count;
    course_section *sections; /* the first is [course] */
} course_file;

/* Free it either way. */
kb_status course_file_read(const char *path, course_file *out);
void course_file_free(course_file *file);

/* NULL if there is no such section. `exercise` is NULL for the assignment's own. */
const course_section *course_file_section(const course_file *file, const char *assignment,
                                          const char *exercise);

/* Puts "FILE:LINE: " before the last error, unless the status is KB_OK. */
kb_status course_file_blame(const course_file *file, int line, kb_status status);

#endif
