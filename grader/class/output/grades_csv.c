#include <math.h>

#include "class/output/output.h"

static void append_points(kb_text *out, double points)
{
    kb_text_printf(out, ",%s", isnan(points) ? "" : points_text(points).text);
}

void grades_csv_write(const class_grades *grades, bool only_finished, draft *out)
{
    kb_text csv = {0};
    kb_text_printf(&csv, "student,id,");
    for (size_t e = 0; e < marks_width(grades->marks); e++) {
        csv_append_text(&csv, marks_name(grades->marks, e));
        kb_text_printf(&csv, ",");
    }
    kb_text_printf(&csv, "total\n");
    for (const student_grade *g = grades->students; g < grades->students + grades->count; g++) {
        if (only_finished && !g->is_finished)
            continue;
        csv_append_text(&csv, g->person->who.name);
        kb_text_printf(&csv, ",");
        csv_append_text(&csv, g->person->who.id);
        for (size_t e = 0; e < marks_width(grades->marks); e++)
            append_points(&csv, g->scores[e].points);
        append_points(&csv, g->total.points);
        kb_text_printf(&csv, "\n");
    }
    draft_write(out, ".", "grades.csv", &csv);
    kb_text_free(&csv);
}
