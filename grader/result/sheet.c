#include "result/sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void graded_exercise_free(graded_exercise *graded)
{
    judge_result_free(&graded->result);
    free(graded->kernel_file);
    free(graded->host_file);
    *graded = (graded_exercise){0};
}

void grade_sheet_free(grade_sheet *sheet)
{
    for (size_t i = 0; i < sheet->count; i++)
        graded_exercise_free(&sheet->exercises[i]);
    for (size_t i = 0; i < sheet->note_count; i++)
        free(sheet->notes[i]);
    free(sheet->exercises);
    free(sheet->notes);
    free(sheet->title);
    free(sheet->folder);
    free(sheet->late_reason);
    *sheet = (grade_sheet){0};
}

/* Sums of hundredths are not exact in binary. */
static double to_hundredths(double points)
{
    return round(points * 100) / 100;
}

double sheet_score(const grade_sheet *sheet)
{
    double sum = -sheet->late_deduction;
    for (size_t i = 0; i < sheet->count; i++)
        sum += sheet->exercises[i].result.score;
    return sum > 0 ? to_hundredths(sum) : 0;
}

double sheet_max_score(const grade_sheet *sheet)
{
    double sum = 0;
    for (size_t i = 0; i < sheet->count; i++)
        sum += sheet->exercises[i].result.max_score;
    return to_hundredths(sum);
}

size_t sheet_count_verdict(const grade_sheet *sheet, verdict value)
{
    size_t count = 0;
    for (size_t i = 0; i < sheet->count; i++)
        count += sheet->exercises[i].result.verdict == value;
    return count;
}

unsigned sheet_protections(const grade_sheet *sheet)
{
    unsigned held = ~0U;
    for (size_t i = 0; i < sheet->count; i++)
        held &= sheet->exercises[i].protections;
    return held;
}

double sheet_score_after_lateness(const grade_sheet *sheet, const judge_result *result)
{
    if (sheet->late_deduction <= 0)
        return result->score;
    double left = sheet_score(sheet);
    return to_hundredths(result->score * left / (left + sheet->late_deduction));
}

double sheet_time(const judge_result *result)
{
    return to_hundredths(result->speed.microseconds);
}

const char *graded_path(const graded_exercise *graded, const kb_finding_place *place)
{
    const char *const paths[] = {graded->kernel_file, graded->host_file};
    for (size_t i = 0; i < 2; i++)
        if (paths[i] && strcmp(basename(paths[i]), place->file) == 0)
            return paths[i];
    return place->file;
}
