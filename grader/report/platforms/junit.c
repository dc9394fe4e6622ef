/* JUnit XML, as GitLab and Jenkins read it: one case for each exercise. */
#include <stdlib.h>

#include "base/base.h"
#include "report/platforms/platforms.h"

enum { LONGEST_OUTPUT = 64 << 10 };

static void write_attribute(FILE *file, const char *name, const char *value)
{
    fprintf(file, " %s=\"", name);
    kb_safe_markup_write(file, value);
    fputc('"', file);
}

/* Frees both texts; `message` may be NULL. */
static void write_element(FILE *file, const char *name, char *message, char *body)
{
    fprintf(file, "<%s", name);
    if (message)
        write_attribute(file, "message", message);
    fputc('>', file);
    kb_safe_markup_write(file, body);
    fprintf(file, "</%s>\n", name);
    free(message);
    free(body);
}

static void write_case(FILE *file, const grade_sheet *sheet, const graded_exercise *graded)
{
    const judge_result *result = &graded->result;
    const char *path = graded->kernel_file ? graded->kernel_file : graded->host_file;
    fputs("<testcase", file);
    write_attribute(file, "classname", sheet->title);
    write_attribute(file, "name", result->exercise);
    if (path)
        write_attribute(file, "file", path);
    fprintf(file, ">\n<properties><property name=\"verdict\" value=\"%s\"/>",
            verdict_name(result->verdict));
    if (result->verdict != VERDICT_NOT_CHECKED)
        fprintf(file, "<property name=\"score\" value=\"%g\"/>", result->score);
    fprintf(file, "<property name=\"max_score\" value=\"%g\"/></properties>\n", result->max_score);
    char *feedback = feedback_on_exercise(graded, LONGEST_OUTPUT);
    if (result->verdict == VERDICT_PASS)
        write_element(file, "system-out", NULL, feedback);
    else
        write_element(file, result->verdict == VERDICT_NOT_CHECKED ? "skipped" : "failure",
                      feedback_in_brief(graded), feedback);
    fputs("</testcase>\n", file);
}

static kb_status write_junit(FILE *file, const grade_sheet *sheet)
{
    size_t skipped = sheet_count_verdict(sheet, VERDICT_NOT_CHECKED);
    size_t failed = sheet->count - skipped - sheet_count_verdict(sheet, VERDICT_PASS);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite", file);
    write_attribute(file, "name", sheet->title);
    fprintf(file, " tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\" time=\"%.3f\">\n",
            sheet->count, failed, skipped, sheet->seconds);
    for (size_t i = 0; i < sheet->count; i++)
        write_case(file, sheet, &sheet->exercises[i]);
    write_element(file, "system-out", NULL, feedback_on_scores(sheet, LONGEST_OUTPUT));
    fputs("</testsuite>\n</testsuites>\n", file);
    return KB_OK;
}

const sheet_format junit_format = {"junit", write_junit};
