#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "report/platforms/platforms.h"

/* Past 1 MiB the upload fails, and escapes can make text six times as long. */
enum { ALL_FEEDBACK = 128 << 10, LONGEST_SCORES = 16 << 10 };

/* Markdown is not read from a line that starts with <pre> until </pre>. Frees the text. */
static void write_verbatim(FILE *file, char *text)
{
    fputs("<pre>\n", file);
    kb_safe_markup_write(file, text);
    fputs("</pre>\n\n", file);
    free(text);
}

static void write_summary(FILE *file, const grade_sheet *sheet)
{
    fputs("<h2>", file);
    kb_safe_markup_write(file, sheet->title);
    fputs("</h2>\n\n", file);
    write_verbatim(file, feedback_on_scores(sheet, LONGEST_SCORES));
    for (size_t i = 0; i < sheet->count; i++) {
        const judge_result *result = &sheet->exercises[i].result;
        bool is_open = result->verdict != VERDICT_MISSING && result->score < result->max_score;
        fprintf(file, "<details%s><summary>", is_open ? " open" : "");
        kb_safe_markup_write(file, result->exercise);
        fprintf(file, ": %s</summary>\n\n", verdict_name(result->verdict));
        write_verbatim(file,
                       feedback_on_exercise(&sheet->exercises[i], ALL_FEEDBACK / sheet->count));
        fputs("</details>\n\n", file);
    }
}

/* The reporter prints these where commands are obeyed, so none of it is the student's text. */
static json_t *reporter_test(const grade_sheet *sheet, const judge_result *result)
{
    bool is_blank = result->verdict == VERDICT_NOT_CHECKED;
    const kb_finding *cause = result->finding_count ? result->findings : NULL;
    const char *status = is_blank ? "error" : result->verdict == VERDICT_PASS ? "pass" : "fail";
    const char *message = is_blank ? "NOT CHECKED: this is not a zero; the course staff must look"
                                   : verdict_name(result->verdict);
    return json_pack("{s:o, s:s, s:o, s:s, s:s, s:s, s:i, s:i}", "name",
                     report_json_string(result->exercise), "status", status, "score",
                     report_json_number(sheet_score_after_lateness(sheet, result)), "message",
                     message, "test_code", "", "filename", "", "line_no",
                     cause && cause->place_count ? (int)cause->places->line : 0, "duration", 0);
}

static void write_base64(FILE *file, const unsigned char *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        unsigned group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            fputc(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', file);
    }
}

static void write_reporter_result(FILE *file, const grade_sheet *sheet)
{
    json_t *tests = json_array();
    for (size_t i = 0; i < sheet->count; i++)
        json_array_append_new(tests, reporter_test(sheet, &sheet->exercises[i].result));
    const char *status = sheet_count_verdict(sheet, VERDICT_NOT_CHECKED) > 0       ? "error"
                         : sheet_count_verdict(sheet, VERDICT_PASS) < sheet->count ? "fail"
                                                                                   : "pass";
    json_t *result = json_pack("{s:i, s:s, s:o, s:o}", "version", 1, "status", status, "max_score",
                               report_json_number(sheet_max_score(sheet)), "tests", tests);
    char *text = json_dumps(result, JSON_COMPACT | JSON_REAL_PRECISION(9));
    fputs("result=", file);
    write_base64(file, (const unsigned char *)text, strlen(text));
    fputc('\n', file);
    free(text);
    json_decref(result);
}

static kb_status append(const char *variable, void (*write)(FILE *, const grade_sheet *),
                        const grade_sheet *sheet)
{
    const char *path = getenv(variable);
    if (!path || !*path)
        return KB_OK;
    FILE *file = fopen(path, "ae");
    if (file)
        write(file, sheet);
    if (!file || fclose(file) != 0)
        return kb_fail(KB_NOT_FOUND, "cannot write %s (%s): %s", path, variable, strerror(errno));
    return KB_OK;
}

kb_status github_write_files(const grade_sheet *sheet)
{
    KB_TRY(append("GITHUB_OUTPUT", write_reporter_result, sheet));
    return append("GITHUB_STEP_SUMMARY", write_summary, sheet);
}
