/* A result, for people and for programs. */
#ifndef GRADER_REPORT_RESULT_FORMATS_H
#define GRADER_REPORT_RESULT_FORMATS_H

#include <jansson.h>

#include "result/result.h"
#include "term/term.h"

enum { REPORT_JSON_FORMAT = 1 };

/* `paths` ends with NULL, and may be NULL. A finding's file is shown as the path with that base
 * name, so that an editor can jump to it. */
void report_text(printer *out, const judge_result *result, const char *const *paths);
void report_text_without_seed(printer *out, const judge_result *result, const char *const *paths);
void report_finding(printer *out, const result_finding *finding, text_style style,
                    const char *const *paths);

/* One "label   text" line of the summary; `label` may be "". */
void report_row(printer *out, const char *label, const char *text);
enum { REPORT_ROW_INDENT = 9 };

text_style verdict_style(verdict value);

/* "OpenCL" or "CUDA". */
const char *report_language(kb_language language);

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

#endif
