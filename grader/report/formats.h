/* The formats in which a sheet is printed; docs/grading.md describes each. */
#ifndef GRADER_REPORT_FORMATS_H
#define GRADER_REPORT_FORMATS_H

#include "report/sheet.h"
#include "term/term.h"

typedef struct {
    const char *name;
    /* Fails only if a file that the platform names cannot be written. */
    kb_status (*write)(FILE *file, const grade_sheet *sheet);
    bool blank_by_status; /* the platform learns of `not-checked` only from a failed exit */
} sheet_format;

extern const sheet_format text_format, json_format, gradescope_format, prairielearn_format,
    autolab_format, github_format, classroom50_format, junit_format, tap_format;

/* NULL if there is none, and kb_last_error() then lists them. */
const sheet_format *sheet_format_named(const char *name);

/* All that a student may read: each exercise's report, then the scores. */
void report_sheet_text(printer *out, const grade_sheet *sheet);

/* The rest give malloc'd, safe text that a student may read. Past `limit` bytes it is cut. */
char *feedback_on_exercise(const graded_exercise *graded, size_t limit);
char *feedback_on_scores(const grade_sheet *sheet, size_t limit);

/* Lateness, refused files, missing protections and what staff must look at; perhaps "". */
char *feedback_on_submission(const grade_sheet *sheet, size_t limit);

/* One line: "unsafe: race at sum.cu:9: ...". */
char *feedback_in_brief(const graded_exercise *graded);

#endif
