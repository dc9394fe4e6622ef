/* A course's rules, and grading one student's submission by them. docs/course-file.md has the
 * file's format; without a course file, each exercise has its own rules.
 *
 *     course_open(&choice, &c);                     c.chosen is the assignment
 *     grading_confine(&c, &request);                once, before any fork
 *     hand_in work = {0};
 *     hand_in_add(&work, "lab.zip", NULL);
 *     grade_submission(&c, &work, &options, &sheet);
 *
 * Whatever the submission or the machine does, there is a result. */
#ifndef GRADER_COURSE_COURSE_H
#define GRADER_COURSE_COURSE_H

#include <time.h>

#include "intake/intake.h"
#include "report/report.h"

/* Times, and what being late costs. */

/* Reads a date and a time as people and spreadsheets write them, unless the date is ambiguous. Then
 * may come Z, UTC, an offset such as +01:00, or a zone such as Europe/Oslo. `zone`, which may be
 * NULL, applies if the text has none. Not for use from several threads. */
kb_status moment_parse(const char *text, const char *zone, time_t *out);

/* Likewise, but gives the last second of the minute, or of the day if there is only a date. */
kb_status deadline_parse(const char *text, const char *zone, time_t *out);

/* "2026-03-02 23:59:59 +01:00", which both of those read back. A NULL zone means UTC. */
kb_phrase moment_describe(time_t moment, const char *zone);

/* Reads "15 minutes", "2 hours", "1 day 12 hours" or "1 week" as seconds. */
kb_status duration_parse(const char *text, long *seconds);

/* "1 day 3 hours". */
kb_phrase duration_describe(long seconds);

/* All zeros means that late work costs nothing. */
typedef struct {
    double share;  /* of the score earned, lost for each period begun */
    double points; /* likewise, in points */
    long period;   /* seconds; 0 if the cost is paid once */
    long grace;    /* work no later than this is on time */
    long limit;    /* work later than this earns nothing; 0 for no limit */
} late_rule;

/* The cost alone, as a course file writes it. */
kb_phrase late_rule_describe(const late_rule *rule);

typedef struct {
    long seconds;     /* past the deadline; 0 if it is on time, or within the grace */
    double deduction; /* points, rounded down to a hundredth; at most the score */
    kb_phrase reason; /* "1 day 3 hours late, at a cost of 10% per day"; else "" */
} late_penalty;

/* For an extension, pass the student's own deadline. */
late_penalty late_penalty_for(const late_rule *rule, time_t deadline, time_t submitted,
                              double score);

/* Assignments. */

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
    bool credits_cases;  /* a group's share is split among its cases */
    double unsafe_share; /* of a case's credit, if its outputs are right but it is unsafe */
} assigned_exercise;

/* Such as a report. Only a class's grades have these. */
typedef struct {
    char name[48];
    double points;
} hand_part;

typedef struct {
    char *name;       /* "lab1"; NULL if these exercises are not an assignment of a course file */
    char *title;      /* never NULL */
    char *column;     /* the gradebook's title for the total; NULL if the file names none */
    bool is_narrowed; /* --only left some of its exercises out, so `points` is not the column's */
    visibility shown;
    bool has_deadline;
    time_t deadline; /* the last second that is on time */
    late_rule late;
    double points;       /* the exercises' sum */
    double whole_points; /* with the parts marked by hand, and whatever --only left out */
    size_t count;        /* at least 1 */
    assigned_exercise *exercises;
    size_t part_count;
    hand_part *parts;
} assignment;

typedef struct {
    char *path;      /* of the course file; NULL if there is none */
    char *title;     /* or NULL */
    char *time_zone; /* for times that name none; or NULL */
    catalogue all;   /* the book's exercises, then the teacher's own */
    assignment chosen;
    guess_list other_mistakes; /* in assignments and exercises that are not used now */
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

/* The next malloc'd item of a list, without the spaces around it; NULL after the last. */
char *list_next(const char **at, const char *separators);

/* What a student handed in. Only the files that answer an exercise are ever used: not their copy
 * of the tests, nor a header of their own. */

/* Start from {0}. */
typedef struct {
    file_tree tree;   /* its refusals are worth reporting */
    kb_status status; /* of the first addition that failed; KB_INVALID is the student's fault */
    char *failure;
} hand_in;

/* Like file_tree_add(). A failure is kept, and becomes the verdict of every exercise. */
void hand_in_add(hand_in *work, const char *path, const char *name);
void hand_in_free(hand_in *work);

typedef struct {
    unsigned languages;          /* to be judged; both if both were written */
    const tree_file *kernels[3]; /* by kb_language; NULL for the starter's */
    const tree_file *host;       /* likewise */
    bool is_starter;             /* nothing was edited */
    char *problem;               /* why there is nothing to judge; else NULL */
    bool is_tie;
    guess_list guesses;
} answer;

/* `all` is the whole catalogue. The files belong to `work`. */
answer answer_find(const hand_in *work, const catalogue *all, const assigned_exercise *assigned);
void answer_free(answer *found);

typedef struct {
    bool is_known; /* both are */
    time_t submitted, deadline;
} hand_in_time;

/* From Gradescope's submission_metadata.json. The course's deadline comes before Gradescope's, but
 * a student's extension there moves either. */
kb_status hand_in_time_from_metadata(const char *path, const assignment *chosen, hand_in_time *out);

/* Grading. */

/* One that cannot be guessed. It is below 2^53, so that any reader of JSON keeps every digit. */
uint64_t grading_seed_draw(void);

/* Reads the seed in a file. If there is no file, draws one and stores it, for its owner's eyes
 * alone; of several processes that do so at once, all get the same. */
kb_status grading_seed_from_file(const char *path, uint64_t *out);

typedef struct {
    uint64_t seed;
    const char *device; /* NULL for "sim" */
    bool counts_cases;  /* of a failing answer, even where no points depend on that */
} grading_options;

typedef struct {
    bool unconfined;
    const char *secrets[4]; /* besides the course's: the seed, classmates' work; any may be NULL */
    bool shows_seed;        /* among this process's arguments */
} confinement_request;

/* Makes this process's confinement strict, and conceals the secrets, the course's solutions and the
 * cache. Unless `unconfined`, it fails with KB_UNSUPPORTED where a protection is missing, and the
 * message, which is for staff, says what that risks and what to do. */
kb_status grading_confine(const course *c, const confinement_request *request);

/* What staff should know of how it went; NULL if nothing. */
const char *grading_confinement_note(void);

/* The result has the assignment's points, before lateness. */
void grade_exercise(const course *c, const assigned_exercise *assigned, const hand_in *work,
                    const grading_options *options, graded_exercise *out);

/* Every exercise of c->chosen. Lateness is left to deduct_for_lateness(). */
void grade_submission(const course *c, const hand_in *work, const grading_options *options,
                      grade_sheet *out);

/* A sheet with its title, seed and notes on refused files, and no exercises yet. */
grade_sheet grade_sheet_for(const course *c, const hand_in *work, const grading_options *options);

/* Sets the sheet's deduction, from the sum of its exercises. */
void deduct_for_lateness(const late_rule *rule, time_t deadline, time_t submitted,
                         grade_sheet *sheet);

#endif
