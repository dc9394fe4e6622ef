/* Grades a whole class into a folder: open the course, call grading_confine(), and then
 * class_grade(). docs/class.md describes what goes in and what comes out.
 *
 *     import/      a download, sorted into each student's work
 *     gradebook/   the teacher's CSV file, and whose row is which
 *     grade/       checks in child processes, their stored results, and the grades
 *     output/      the files for the teacher and the students
 *
 * class.c passes what each part makes to the next. */
#ifndef GRADER_CLASS_CLASS_H
#define GRADER_CLASS_CLASS_H

#include "course/course.h"

enum { CLASS_MAX_JOBS = 1024 };

typedef struct {
    const char *download, *out; /* required; the other strings may be NULL */
    const char *gradebook;
    const char *column;    /* of the gradebook, for the total */
    const char *student;   /* grade only them, and afresh */
    const char *replay;    /* grade no one, but show this student's checks */
    const char *case_name; /* for that, only this case */
    const char *device;
    bool scale;       /* to each gradebook column's maximum */
    bool zero_absent; /* 0 for those in the gradebook who handed in nothing */
    bool keep_unused; /* exercises that no one handed in still count */
    bool has_seed;    /* else the folder's own is used */
    uint64_t seed;
    unsigned jobs;          /* up to CLASS_MAX_JOBS; 0 for every core */
    unsigned shard, shards; /* grade only every shards'th submission, from `shard`; 0 for all */
} class_options;

/* Progress goes to standard error, and a summary to standard output.
 * KB_INVALID is a mistake in the options or in the teacher's files. */
kb_status class_grade(const course *c, const class_options *options);

#endif
