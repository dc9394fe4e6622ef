/* The format for staff and their scripts: it holds everything, the seed too. */
#include "report/platforms/platforms.h"

json_t *sheet_record_json(const grade_sheet *sheet)
{
    json_t *unchecked = json_array();
    for (size_t i = 0; i < sheet->count; i++)
        if (sheet->exercises[i].result.verdict == VERDICT_NOT_CHECKED)
            json_array_append_new(unchecked,
                                  report_json_string(sheet->exercises[i].result.exercise));
    json_t *late = !sheet->late_reason
                       ? json_null()
                       : json_pack("{s:I, s:o, s:o}", "seconds", (json_int_t)sheet->late_seconds,
                                   "deduction", report_json_number(sheet->late_deduction), "reason",
                                   report_json_string(sheet->late_reason));
    return json_pack("{s:I, s:o, s:o, s:o}", "seed", (json_int_t)sheet->seed, "protections",
                     protections_json(sheet_protections(sheet)), "not_checked", unchecked, "late",
                     late);
}

static kb_status write_json(FILE *file, const grade_sheet *sheet)
{
    json_t *exercises = json_array(), *notes = json_array();
    for (size_t i = 0; i < sheet->count; i++)
        json_array_append_new(exercises, graded_exercise_json(&sheet->exercises[i]));
    for (size_t i = 0; i < sheet->note_count; i++)
        json_array_append_new(notes, report_json_string(sheet->notes[i]));
    json_t *object =
        json_pack("{s:i, s:o, s:o, s:o}", "format", REPORT_JSON_FORMAT, "title",
                  report_json_string(sheet->title), "score", report_json_number(sheet_score(sheet)),
                  "max_score", report_json_number(sheet_max_score(sheet)));
    json_object_update_new(object, sheet_record_json(sheet));
    json_object_set_new(object, "notes", notes);
    json_object_set_new(object, "exercises", exercises);
    report_json_print(file, object);
    return KB_OK;
}

const sheet_format json_format = {"json", write_json};
