/* A term's assignments, and which exercises a command works on under which rules. The file's
 * format is in docs/course-file.md. Without a course file, each exercise has its own rules. */
#ifndef GRADER_COURSE_ASSIGNMENTS_H
#define GRADER_COURSE_ASSIGNMENTS_H

#include "course/deadline.h"
#include "exercise/exercise.h"

#define COURSE_FILE_NAME "course.ini"

/* Builds a handout, and so tells a handout from the book. */
#define HANDOUT_MAKEFILE "grader/handout.mk"

enum { COURSE_FORMAT = 1 };

/* When a platform shows students their results. */
typedef enum {
    SHOWN_AT_ONCE,
    SHOWN_AFTER_DUE_DATE,
    SHOWN_AFTER_PUBLISHED,
    SHOWN_NEVER,
    VISIBILITY_COUNT,
} visibility;

/* "visible", "after_due_date", "after_published" or "hidden", as Gradescope spells them. */
const char *visibility_name(visibility value);

typedef struct {
    char group[48];
    double share; /* of the points for correctness; an exercise's shares add up to at most 1 */
} group_credit;

typedef struct {
    const exercise *exercise;
    double points;       /* in all */
    double speed_points; /* of those; 0 if speed does not count */
    unsigned languages;  /* that are accepted: some or all of the exercise's */
    size_t credit_count; /* 0 unless there is partial credit */
    group_credit *credits;
} assigned_exercise;

/* The share of the points for correctness that passing this group of cases earns an answer which
 * does not pass as a whole. */
double assigned_group_share(const assigned_exercise *assigned, const char *group);

typedef struct {
    char *name;       /* "lab1"; NULL if these exercises are not an assignment of a course file */
    char *title;      /* never NULL */
    char *column;     /* the gradebook's title for the total; NULL if the file names none */
    bool is_narrowed; /* --only left some of its exercises out, so `points` is not the column's */
    visibility shown;
    bool has_deadline;
    time_t deadline; /* the last second that is on time */
    late_rule late;
    double points; /* the exercises' sum */
    size_t count;  /* at least 1 */
    assigned_exercise *exercises;
} assignment;

typedef struct {
    char *path;      /* of the course file; NULL if there is none */
    char *title;     /* or NULL */
    char *time_zone; /* for times that name none; or NULL */
    catalogue all;   /* the book's exercises, then the teacher's own */
    assignment chosen;
} course;

/* Every field may be NULL. */
typedef struct {
    const char *file;       /* --course; else KB_COURSE, else course.ini here or above */
    const char *assignment; /* --assignment; else the only one, or the one that holds `only` */
    const char *only;       /* --only: exercises and chapters, split by commas */
    const char *untrusted;  /* students' files: a course file that is found in there is refused */
} course_choice;

/* KB_INVALID is a mistake in the choice or in a file, named with its line; any other failure is the
 * installation's. Close the course either way. */
kb_status course_open(const course_choice *choice, course *out);
void course_close(course *c);

/* Like course_open(), but reads no assignment and leaves `chosen` empty. */
kb_status course_open_catalogue(const course_choice *choice, course *out);

#endif
