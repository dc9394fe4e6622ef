/* From a roster to grades, in five steps. Each only reads what the earlier ones made.
 *
 *     people_gather()       who gets a grade, and for which submission
 *     survey_submissions()  what each submission answers, and so which exercises count
 *     checks_run()          grades what has no current result, into the store
 *     marks_collect()       reads every stored result, other shards' too
 *     grades_work_out()     applies marks by hand, overrides and lateness, afresh in every run */
#ifndef GRADER_CLASS_GRADE_GRADE_H
#define GRADER_CLASS_GRADE_GRADE_H

#include "class/gradebook/gradebook.h"
#include "publish/publish.h"

/* A teacher's extensions, pairs and overrides. The file is only ever read, so they survive any
 * regrade. docs/class.md has the format. */
#define ADJUSTMENTS_FILE "adjustments.csv"

typedef enum {
    CHANGE_PARTNER,
    CHANGE_FILES,
    CHANGE_EXTENSION,
    CHANGE_SUBMITTED,
    CHANGE_TOTAL,
    CHANGE_COMMENT,
    CHANGE_BONUS,
    CHANGE_PENALTY,
    CHANGE_SCORE, /* named by its exercise, or its part that is marked by hand */
} change_kind;

typedef struct {
    unsigned line;
    char *student, *name, *value, *note;
    change_kind kind;
    bool is_for_everyone;
    const char *scored; /* the exercise's or the part's own spelling of its name; else NULL */
    double points;
    bool is_percent; /* of the score; a bonus or a penalty may be */
    time_t time;     /* of the submission, or the new deadline */
    bool is_waived;  /* an extension without end */
    char *path;      /* of the files; absolute */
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

typedef struct {
    identity who;
    char *key;                /* names their feedback */
    size_t submission;        /* in the roster; or NO_INDEX */
    size_t unused_submission; /* their own, where a partner's counts instead; or NO_INDEX */
    size_t row;               /* of the gradebook; or NO_INDEX */
    size_t change_count;
    const change **changes;
} person;

typedef struct {
    size_t count;
    person *items;
    size_t chosen;    /* the submission of the student that was asked for; or NO_INDEX */
    bool *is_awaited; /* by row of the gradebook: they have an extension, but no work yet */
    const change *general_extension; /* the whole class's; or NULL */
} people;

/* `book` and `student` may be NULL. An adjustment that gives files changes the roster. Free the
 * people either way. */
kb_status people_gather(roster *students, const gradebook *book, const adjustments *changes,
                        const char *student, notices *notes, people *out);
void people_free(people *everyone);

/* A student's own comes before the whole class's, and then the later line. `other` may be NULL. */
bool change_outranks(const change *c, const change *other);

/* The last of their own that applies, else the whole class's, or NULL. `scored` is a change's. */
const change *person_change(const person *p, change_kind kind, const char *scored);

/* The results: one file for each submission and exercise, replaced atomically, so that a kill loses
 * only the checks that were running. Several runs may share it. */
typedef struct {
    char *folder;
    int locks; /* a file */
} store;

/* Under `out`, which it creates. Close it either way. */
kb_status store_open(const char *out, store *s);
store store_for_reading(const char *out); /* it creates nothing */
void store_close(store *s);

kb_status store_put(const store *s, const char *key, uint64_t fingerprint,
                    const graded_exercise *graded);

/* False if there is none, or it is damaged. Free `out` either way. */
bool store_get(const store *s, const char *key, const char *exercise_name, uint64_t *fingerprint,
               graded_exercise *out);

/* Waits until no other process holds that name, and holds it until this one ends. */
void store_lock(const store *s, const char *name);

/* How many submissions have results. */
size_t store_count_keys(const store *s);

/* What is graded, and how. */
typedef struct {
    const course *course;
    const roster *roster;
    const store *store;
    grading_options options;
    unsigned jobs;
} grading_plan;

typedef struct {
    uint64_t fingerprint; /* of all that the result depends on; 0 if the survey failed */
    bool has_work;        /* there is an edited file */
    bool has_trouble;     /* a file that might be the answer was refused */
} surveyed_answer;

typedef struct {
    const assigned_exercise *assigned;
    surveyed_answer *answers; /* by submission */
} surveyed_exercise;

typedef struct {
    size_t count, submission_count;
    surveyed_exercise *exercises; /* those that count */
    char **refusals;              /* by submission: what was refused in it, a line each */
} survey;

/* With `keep_unused`, an exercise counts even if no one answered it. Clean copies of the answers go
 * into the draft's sources/. Free the survey either way. */
kb_status survey_submissions(const grading_plan *plan, const people *everyone, bool keep_unused,
                             draft *outputs, notices *notes, survey *out);
void survey_free(survey *s);

/* KB_INVALID if an adjustment is over the maximum, which the survey may have settled. */
kb_status adjustments_check(const adjustments *all, const assignment *a, const survey *s,
                            notices *notes);

/* The submissions that one run grades. */
typedef struct {
    size_t only;            /* just this one, and afresh; or NO_INDEX */
    unsigned shard, shards; /* else every shards'th, from `shard`; 0 shards for all */
} check_scope;

typedef struct {
    size_t run, kept;
} check_counts;

kb_status checks_run(const grading_plan *plan, const survey *s, check_scope scope,
                     check_counts *out);

/* One submission's stored result for one exercise. */
typedef struct {
    bool is_graded, is_current;
    verdict verdict;
    double score;
    double microseconds, reference_microseconds; /* 0 unless speed was scored */
    bool is_measured;
} mark;

typedef struct {
    char *kind;    /* "race", or "mismatch: missed-tail" */
    char *example; /* one student's message */
    size_t count;
} fault;

/* An exercise that counts. */
typedef struct {
    const assigned_exercise *assigned;
    mark *marks; /* by submission */
    size_t fault_count;
    fault *faults; /* the commonest first */
    char *gpu;     /* that its times are for; or NULL */
} column;

typedef struct {
    size_t count;
    column *columns;
    size_t part_count;
    const hand_part *parts;
    double max_total;
} mark_table;

/* A student has a score for each column, and then for each part that is marked by hand. */
size_t marks_width(const mark_table *marks);
const char *marks_name(const mark_table *marks, size_t index);
double marks_maximum(const mark_table *marks, size_t index);

mark_table marks_collect(const grading_plan *plan, const survey *s, const people *everyone,
                         notices *notes);
void mark_table_free(mark_table *marks);

typedef struct {
    double points;          /* NAN where blank */
    const char *outcome;    /* the verdict's name, "not graded" or "not marked"; NULL for a total */
    const change *override; /* or NULL */
} score;

typedef struct {
    const person *person;
    score *scores, total; /* marks_width() of the first */
    double earned;        /* their sum */
    double deduction;     /* for lateness */
    double before_extras; /* the total without any bonus or penalty */
    char *lateness;       /* or NULL */
    bool is_finished;     /* every result is current */
} student_grade;

/* Of the totals that are not blank. */
typedef struct {
    size_t count;
    double mean, median, lowest, highest;
} spread;

/* It points to what it was worked out from. */
typedef struct {
    const course *course;
    const roster *roster;
    const people *people;
    const mark_table *marks;
    size_t count, finished;
    student_grade *students;
    spread totals;
} class_grades;

/* `book` may be NULL; it can tell when work came in. */
class_grades grades_work_out(const grading_plan *plan, const mark_table *marks,
                             const people *everyone, const gradebook *book, notices *notes);
void class_grades_free(class_grades *grades);

/* What a change adds to the student's total: 0 unless it is a bonus or a penalty. */
double extra_points(const student_grade *g, const change *c);

#endif
