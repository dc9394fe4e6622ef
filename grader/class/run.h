/* What the stages of class_grade() share, and the stages in their order. */
#ifndef GRADER_CLASS_RUN_H
#define GRADER_CLASS_RUN_H

#include "class/class.h"
#include "class/grade/adjustments.h"
#include "class/grade/store.h"
#include "class/gradebook/gradebook.h"
#include "class/likeness.h"
#include "class/publisher.h"

/* One submission's answer to one exercise. */
typedef struct {
    /* The survey's children write these. */
    uint64_t fingerprint; /* of all that the result depends on; 0 if the survey failed */
    bool has_work;        /* there is an edited file */
    bool has_trouble;     /* a file that might be the answer was refused */
    likeness copy;

    /* From the stored result. */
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
    size_t fault_count;
    fault *faults; /* the commonest first */
    char *gpu;     /* that its times are for; or NULL */
} column;

typedef struct {
    identity who;
    char *key;                /* names their feedback */
    size_t submission;        /* or NO_INDEX */
    size_t unused_submission; /* their own, where a partner's counts instead; or NO_INDEX */
    size_t row;               /* of the gradebook; or NO_INDEX */
    size_t change_count;
    const change **changes;

    double *scores;          /* by column; NAN where blank */
    double deduction, total; /* likewise */
    char *lateness;          /* or NULL */
} person;

typedef struct {
    const course *course;
    const class_options *options;
    printer messages;
    notices notes;
    roster roster;
    gradebook book; /* if options->gradebook */
    adjustments adjustments;
    size_t person_count;
    person *people;
    size_t alone; /* the submission of options->student; or NO_INDEX */

    uint64_t seed;
    store store;
    char *staging;          /* where the survey leaves sources/ and notes/ */
    shipped_files *shipped; /* by exercise of the assignment */
    mark *marks;            /* by submission, then likewise */
    size_t column_count;
    column *columns;
    double max_total;
    unsigned missing_protections; /* CONFINE_ bits, in any result */
    size_t checks_run, checks_kept;
} class_run;

mark *mark_of(const class_run *run, size_t submission_index, const assigned_exercise *assigned);
unsigned jobs_of(const class_run *run);

/* people.c: from the roster, the gradebook and the adjustments. */
kb_status people_gather(class_run *run);
void person_free(person *p);

/* The last that applies, or NULL. Those about time apply to all who share the work. */
const change *person_change(const class_run *run, const person *p, change_kind kind,
                            const exercise *ex);

/* survey.c: looks into every submission, and chooses the columns. */
kb_status survey_submissions(class_run *run);

/* What was refused in a submission, a line each. */
void survey_refusals(const class_run *run, const student_work *work, kb_text *out);

/* checks.c: grades what is this run's to grade and has no current result. */
kb_status checks_run(class_run *run);

/* marks.c: reads the stored results, and notes what they show. */
void marks_collect(class_run *run);

/* grades.c: scores with overrides and lateness. */
void grades_work_out(class_run *run);
bool person_is_finished(const class_run *run, const person *p);

/* The verdict's name in a column, or "not graded". */
const char *person_outcome(const class_run *run, const person *p, size_t column_index);
void grades_csv(const class_run *run, bool only_finished, kb_text *out);

/* filling.c */
void gradebook_fill(class_run *run);

/* feedback.c: feedback/ and feedback.zip. */
kb_status feedback_publish(const class_run *run, publisher *out);

/* overview.c, and its charts.c. */
void overview_html(const class_run *run, kb_text *out);
void chart_spread(const class_run *run, kb_text *out);
void chart_exercise(const class_run *run, const column *col, kb_text *out);

/* summary.c */
void summary_print(const class_run *run, printer *out);

/* Of the totals that are not blank. */
typedef struct {
    size_t count;
    double mean, median, lowest, highest;
} spread;

spread spread_of(const class_run *run);

#endif
