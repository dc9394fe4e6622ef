/* Prints results. It decides nothing: all that it shows is in a judge_result or a grade_sheet.
 *
 * For a learner, report_text() writes one result and report_sheet_text() a whole submission's.
 * For a program, report_json() gives the same. For a grading platform, find its format with
 * sheet_format_named() and call its `write`; platforms/ has one file for each. */
#ifndef GRADER_REPORT_REPORT_H
#define GRADER_REPORT_REPORT_H

#include <jansson.h>

#include "result/result.h"
#include "term/term.h"

/* ---- What a learner reads ---- */

/* `paths` ends with NULL, and may be NULL. A finding's file is shown as the path with that base
 * name, so that an editor can jump to it. */
void report_text(printer *out, const judge_result *result, const char *const *paths);
void report_finding(printer *out, const kb_finding *finding, text_style style,
                    const char *const *paths);

/* One "label   text" line of the summary; `label` may be "". */
void report_row(printer *out, const char *label, const char *text);
enum { REPORT_ROW_INDENT = 9 };

text_style verdict_style(verdict value);

/* "OpenCL" or "CUDA". */
const char *report_language(kb_language language);

/* A result with the names of its files. */
void report_graded(printer *out, const graded_exercise *graded, bool with_seed);

/* All that a student may read: each exercise's report, then the scores. */
void report_sheet_text(printer *out, const grade_sheet *sheet);

/* These give malloc'd, safe text that a student may read. Past `limit` bytes it is cut. */
char *feedback_on_exercise(const graded_exercise *graded, size_t limit);
char *feedback_on_scores(const grade_sheet *sheet, size_t limit);

/* Lateness, refused files, missing protections and what staff must look at; perhaps "". */
char *feedback_on_submission(const grade_sheet *sheet, size_t limit);

/* One line: "unsafe: race at sum.cu:9: ...". */
char *feedback_in_brief(const graded_exercise *graded);

/* A page that runs no script and fetches nothing, up to the middle of its <style>: light and dark
 * colours as --background, --text, --dim, --panel, --rule, --blue, --red and --waste. */
extern const char HTML_HEAD[];

/* `before` and `after` are markup, and `text` is made safe for an element or an attribute. */
void html_between(kb_text *out, const char *before, const char *text, const char *after);

/* ---- JSON ---- */

enum { REPORT_JSON_FORMAT = 1 };

/* `check --json`'s object, and more. It holds the seed, so it is for staff. */
json_t *graded_exercise_json(const graded_exercise *graded);

/* Gives back all that went in, but for text, which stays as kb_safe_text() spelled it.
 * KB_INVALID if it is damaged, or from a later release. Free the result either way. */
kb_status graded_exercise_from_json(const json_t *object, graded_exercise *out);

json_t *protections_json(unsigned protections);
json_t *report_finding_json(const kb_finding *finding);
json_t *report_json(const judge_result *result);

/* A string made safe; null for NULL. */
json_t *report_json_string(const char *text);

/* Likewise, and frees the text. */
json_t *report_json_take(char *text);

/* An integer where the value is whole, so that 10 points are not printed as 10.0. */
json_t *report_json_number(double value);

/* ["cl", "cu"] or part of it. */
json_t *report_json_languages(unsigned languages);

/* Prints the value and a newline, and releases it. */
void report_json_print(FILE *file, json_t *value);

/* ---- The formats of `grade --format` ---- */

typedef struct {
    const char *name;
    /* Fails only if a file that the platform names cannot be written. */
    kb_status (*write)(FILE *file, const grade_sheet *sheet);
    bool blank_by_status; /* the platform learns of `not-checked` only from a failed exit */
} sheet_format;

extern const sheet_format text_format, gradescope_format;

/* NULL if there is none, and kb_last_error() then lists them. */
const sheet_format *sheet_format_named(const char *name);

#endif
