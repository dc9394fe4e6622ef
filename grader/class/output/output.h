/* What a teacher and the students get, once the grades are worked out. */
#ifndef GRADER_CLASS_OUTPUT_OUTPUT_H
#define GRADER_CLASS_OUTPUT_OUTPUT_H

#include "class/grade/grade.h"
#include "term/term.h"

/* Each writes into the draft of the --out folder. */
void grades_csv_write(const class_grades *grades, bool only_finished, draft *out);
void overview_write(const class_grades *grades, const notices *notes, draft *folder);

/* feedback/ and feedback.zip. */
void feedback_write(const class_grades *grades, const store *results, const survey *s, draft *out);

typedef struct {
    bool scale;       /* to each column's maximum */
    bool zero_absent; /* 0 for those who handed in nothing */
} fill_options;

/* Changes the gradebook's cells, and writes it as gradebook.csv. */
void gradebook_fill(gradebook *book, const class_grades *grades, fill_options options,
                    notices *notes, draft *out);

/* Prints a submission's checks, run again with their stored seeds, and the hidden cases that fail;
 * or only the case of that name. It stores nothing. */
kb_status replay_submission(const grading_plan *plan, size_t index, const char *case_name);

/* The overview's pictures. */
void chart_spread(const class_grades *grades, kb_text *out);
void chart_exercise(const roster *students, const column *col, kb_text *out);

/* `folder` is --out. */
void summary_print(const class_grades *grades, const notices *notes, check_counts checks,
                   const char *folder, bool has_gradebook, printer *out);

#endif
