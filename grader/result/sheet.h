/* All that grading has to say about one submission. Every format is printed from this alone.
 * Strings are malloc'd, and may hold bytes that the student chose. */
#ifndef GRADER_RESULT_SHEET_H
#define GRADER_RESULT_SHEET_H

#include "result/judge_result.h"

typedef struct {
    judge_result result;           /* its points are the assignment's */
    char *kernel_file, *host_file; /* within the submission; NULL where the starter's was used */
    unsigned protections;          /* the CONFINE_ bits that held for every process */
} graded_exercise;

typedef struct {
    char *title;
    char *folder;           /* what leads from here to the submission's files: "work/"; else NULL */
    const char *visibility; /* a constant, as Gradescope spells it */
    uint64_t seed;
    bool seed_is_spent; /* it was drawn for this run alone, so the student may see it */
    bool is_rehearsal;  /* the student's own check: staff, seed and protections play no part */
    double seconds;     /* that grading took */
    size_t count;
    graded_exercise *exercises;
    size_t note_count; /* on the submission as a whole */
    char **notes;
    long late_seconds;
    double late_deduction; /* points */
    char *late_reason;     /* NULL if it is on time */
} grade_sheet;

void graded_exercise_free(graded_exercise *graded);
void grade_sheet_free(grade_sheet *sheet);

/* After lateness. What was not checked adds nothing to the score, but does to the maximum. */
double sheet_score(const grade_sheet *sheet);
double sheet_max_score(const grade_sheet *sheet);
size_t sheet_count_verdict(const grade_sheet *sheet, verdict value);

/* Those that held for every exercise. */
unsigned sheet_protections(const grade_sheet *sheet);

/* For a platform that only adds exercises up: each bears its share of the deduction. */
double sheet_score_after_lateness(const grade_sheet *sheet, const judge_result *result);

/* Microseconds, for a leaderboard. */
double sheet_time(const judge_result *result);

/* The file that a place is in, as a path within the submission. */
const char *graded_path(const graded_exercise *graded, const kb_finding_place *place);

#endif
