/* Autolab shows students all of the output, and reads the scores from its last line. */
#include <stdlib.h>

#include "report/platforms/platforms.h"

/* Autolab quotes any word before a colon, even inside a string. */
static void write_name(FILE *file, const char *name)
{
    json_t *string = report_json_string(name);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    for (const char *at = quoted; *at; at++)
        if (*at == ':')
            fputs("\\u003a", file);
        else
            fputc(*at, file);
    free(quoted);
    json_decref(string);
}

/* A problem that is not checked stays in, as null: Autolab turns no scores at all into zeros. */
static void write_scores(FILE *file, const grade_sheet *sheet)
{
    for (size_t i = 0; i < sheet->count; i++) {
        const judge_result *result = &sheet->exercises[i].result;
        fputs(i ? "," : "", file);
        write_name(file, result->exercise);
        if (result->verdict == VERDICT_NOT_CHECKED)
            fputs(":null", file);
        else
            fprintf(file, ":%.9g", sheet_score_after_lateness(sheet, result));
    }
}

/* The total, then a time for each exercise in which speed counts. */
static void write_scoreboard(FILE *file, const grade_sheet *sheet)
{
    fprintf(file, "%.9g", sheet_score(sheet));
    for (size_t i = 0; i < sheet->count; i++) {
        const judge_result *result = &sheet->exercises[i].result;
        if (result->speed_max > 0 && result->speed.source != SPEED_NONE)
            fprintf(file, ",%.9g", sheet_time(result));
        else if (result->speed_max > 0)
            fputs(",\"-\"", file);
    }
}

static kb_status write_autolab(FILE *file, const grade_sheet *sheet)
{
    report_sheet_text(&(printer){.file = file}, sheet);
    fputs("{\"scores\":{", file);
    write_scores(file, sheet);
    fputs("},\"scoreboard\":[", file);
    write_scoreboard(file, sheet);
    fputs("]}\n", file);
    return KB_OK;
}

const sheet_format autolab_format = {"autolab", write_autolab};
