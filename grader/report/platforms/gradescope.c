/* Gradescope's results.json. Students never see `extra_data`. */
#include "base/base.h"
#include "report/platforms/platforms.h"

enum { LONGEST_OUTPUT = 32 << 10 };

static json_t *test_of(const graded_exercise *graded, size_t number, const char *visibility)
{
    const judge_result *result = &graded->result;
    bool is_blank = result->verdict == VERDICT_NOT_CHECKED;
    char *name = kb_format("%s%s", result->exercise, is_blank ? " (NOT CHECKED: for staff)" : "");
    json_t *test = json_pack(
        "{s:o, s:s, s:s, s:s, s:[s], s:s, s:o}", "name", report_json_take(name), "number",
        kb_say("%zu", number).text, "status", result->verdict == VERDICT_PASS ? "passed" : "failed",
        "visibility", visibility, "tags", verdict_name(result->verdict), "output_format", "text",
        "output", report_json_take(feedback_on_exercise(graded, LONGEST_OUTPUT)));
    if (!is_blank) {
        json_object_set_new(test, "score", report_json_number(result->score));
        json_object_set_new(test, "max_score", report_json_number(result->max_score));
    }
    return test;
}

static json_t *leaderboard_of(const grade_sheet *sheet)
{
    json_t *entries = json_array();
    for (size_t i = 0; i < sheet->count; i++) {
        const judge_result *result = &sheet->exercises[i].result;
        if (result->speed.source == SPEED_NONE)
            continue;
        char *name = kb_format("%s (%s microseconds)", result->exercise,
                               result->speed.source == SPEED_MODEL ? "modelled" : "measured");
        json_array_append_new(entries,
                              json_pack("{s:o, s:o, s:s}", "name", report_json_take(name), "value",
                                        report_json_number(sheet_time(result)), "order", "asc"));
    }
    return entries;
}

static kb_status write_gradescope(FILE *file, const grade_sheet *sheet)
{
    json_t *tests = json_array();
    for (size_t i = 0; i < sheet->count; i++)
        json_array_append_new(tests, test_of(&sheet->exercises[i], i + 1, sheet->visibility));
    /* The default format of `output` renders HTML. It names no score, in case it is not hidden. */
    report_json_print(
        file,
        json_pack("{s:o, s:o, s:o, s:s, s:s, s:s, s:s, s:s, s:o, s:o, s:o}", "score",
                  report_json_number(sheet_score(sheet)), "execution_time",
                  report_json_number(sheet->seconds), "output",
                  report_json_take(feedback_on_submission(sheet, LONGEST_OUTPUT)), "output_format",
                  "text", "test_output_format", "text", "test_name_format", "text", "visibility",
                  sheet->visibility, "stdout_visibility", "hidden", "extra_data",
                  sheet_record_json(sheet), "tests", tests, "leaderboard", leaderboard_of(sheet)));
    return KB_OK;
}

const sheet_format gradescope_format = {"gradescope", write_gradescope};
