/* PrairieLearn's results.json. It shows students only the fields that it knows. */
#include "report/platforms/platforms.h"

/* Past 1 MiB the job fails, and JSON's escapes can double safe text. */
enum { ALL_OUTPUT = 384 << 10, LONGEST_MESSAGE = 16 << 10 };

/* This gives no score, and spends no attempt; so it must not give away the other results. */
static json_t *not_gradable(const grade_sheet *sheet)
{
    json_t *reasons = json_array();
    for (size_t i = 0; i < sheet->count; i++)
        if (sheet->exercises[i].result.verdict == VERDICT_NOT_CHECKED)
            json_array_append_new(reasons,
                                  report_json_take(feedback_in_brief(&sheet->exercises[i])));
    return json_pack("{s:b, s:o}", "gradable", false, "format_errors", reasons);
}

static json_t *test_of(const graded_exercise *graded, size_t limit)
{
    const judge_result *result = &graded->result;
    return json_pack("{s:o, s:o, s:o, s:s, s:o}", "name", report_json_string(result->exercise),
                     "points", report_json_number(result->score), "max_points",
                     report_json_number(result->max_score), "message",
                     verdict_name(result->verdict), "output",
                     report_json_take(feedback_on_exercise(graded, limit)));
}

static json_t *scored(const grade_sheet *sheet)
{
    json_t *tests = json_array();
    for (size_t i = 0; i < sheet->count; i++)
        json_array_append_new(tests, test_of(&sheet->exercises[i], ALL_OUTPUT / sheet->count));
    double most = sheet_max_score(sheet);
    double passed = (double)sheet_count_verdict(sheet, VERDICT_PASS) / (double)sheet->count;
    return json_pack("{s:b, s:o, s:o}", "gradable", true, "score",
                     report_json_number(most > 0 ? sheet_score(sheet) / most : passed), "tests",
                     tests);
}

static kb_status write_prairielearn(FILE *file, const grade_sheet *sheet)
{
    bool has_blank = sheet_count_verdict(sheet, VERDICT_NOT_CHECKED) > 0;
    json_t *object = has_blank ? not_gradable(sheet) : scored(sheet);
    json_object_set_new(object, "output",
                        report_json_take(feedback_on_submission(sheet, LONGEST_MESSAGE)));
    json_object_set_new(object, "kernelbook", sheet_record_json(sheet));
    report_json_print(file, object);
    return KB_OK;
}

const sheet_format prairielearn_format = {"prairielearn", write_prairielearn};
