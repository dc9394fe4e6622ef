/* Classroom 50's result.json, whose scores are whole numbers. */
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "base/base.h"
#include "report/platforms/platforms.h"

static json_t *describe_run(void)
{
    static const char *const fields[][2] = {
        {"classroom", "CLASSROOM"}, {"assignment", "ASSIGNMENT"}, {"submission", "SUBMISSION_TAG"},
        {"commit", "COMMIT_URL"},   {"release", "RELEASE_URL"},   {"review", "REVIEW_URL"},
    };
    json_t *object = json_pack("{s:s}", "schema", "classroom50/result/v1");
    for (size_t i = 0; i < KB_COUNT(fields); i++) {
        const char *value = getenv(fields[i][1]);
        json_object_set_new(object, fields[i][0], report_json_string(value ? value : ""));
    }
    char moment[32];
    time_t now = time(NULL);
    strftime(moment, sizeof moment, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &(struct tm){0}));
    json_object_set_new(object, "datetime", json_string(moment));
    return object;
}

static kb_status write_classroom50(FILE *file, const grade_sheet *sheet)
{
    json_t *object = describe_run(), *tests = json_array();
    json_int_t total = 0, most = 0;
    for (size_t i = 0; i < sheet->count; i++) {
        const judge_result *result = &sheet->exercises[i].result;
        json_int_t score = llround(sheet_score_after_lateness(sheet, result));
        json_int_t max_score = llround(result->max_score);
        char *name = kb_format("%s%s", result->exercise,
                               result->verdict == VERDICT_NOT_CHECKED ? " (NOT CHECKED)" : "");
        json_array_append_new(tests,
                              json_pack("{s:o, s:b, s:I, s:I}", "test-name", report_json_take(name),
                                        "passed", result->verdict == VERDICT_PASS, "score", score,
                                        "max-score", max_score));
        total += score;
        most += max_score;
    }
    json_object_set_new(object, "score", json_integer(total));
    json_object_set_new(object, "max-score", json_integer(most));
    json_object_set_new(object, "tests", tests);
    report_json_print(file, object);
    return KB_OK;
}

const sheet_format classroom50_format = {"classroom50", write_classroom50, .blank_by_status = true};
