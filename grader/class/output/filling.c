/* Puts the grades into the gradebook's cells. A cell that gets no score stays as it is, since a
 * platform would take a blank for the removal of a grade. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/output/output.h"

typedef struct {
    gradebook *book;
    const class_grades *grades;
    fill_options options;
    notices *notes;
    size_t *claims; /* by row: how many students have it */

    /* The column being filled. */
    const char *title;
    size_t cell;
    size_t column; /* of the marks; NO_INDEX for the total */
    double points; /* the most that can be earned */
} filling;

static double points_for(const filling *f, const student_grade *g)
{
    if (f->column == NO_INDEX)
        return g->total.points;
    /* With no column for the total, each exercise bears its share of the deduction. */
    double kept = g->deduction > 0 ? 1 - g->deduction / g->earned : 1;
    return g->scores[f->column].points * kept;
}

static void fill_cell(filling *f, const student_grade *g)
{
    gradebook *book = f->book;
    notices *notes = f->notes;
    const char *old = table_text(&book->table, g->person->row, f->cell);
    double points = points_for(f, g), maximum = gradebook_maximum(book, g->person->row, f->cell),
           before;
    if (f->options.scale && maximum > 0 && f->points > 0)
        points *= maximum / f->points;
    bool had_number = table_number(&book->table, g->person->row, f->cell, &before);
    if (isnan(points)) {
        if (had_number)
            notices_add(notes, NOTICE_GRADEBOOK, &g->person->who,
                        "has no score for \"%s\", and keeps %s", f->title, old);
    } else if (strcasecmp(old, "EX") == 0 || strcasecmp(old, "N/A") == 0) {
        notices_add(notes, NOTICE_GRADEBOOK, &g->person->who,
                    "keeps %s in \"%s\"; their score would be %s", old, f->title,
                    points_text(points).text);
    } else if (!had_number || fabs(before - points) >= 0.005) {
        if (*old && strcmp(old, "-") != 0)
            notices_add(notes, NOTICE_GRADEBOOK, &g->person->who, "\"%s\" goes from %s to %s",
                        f->title, old, points_text(points).text);
        table_set_number(&book->table, g->person->row, f->cell, points);
    }
}

static void compare_maximum(const filling *f)
{
    size_t row = f->book->header;
    while (row + 1 < f->book->table.count && !f->book->rows[row].is_student)
        row++;
    double maximum = gradebook_maximum(f->book, row, f->cell);
    if (f->options.scale && maximum == 0)
        notices_add(f->notes, NOTICE_GRADEBOOK, NULL,
                    "\"%s\" has no maximum in this file, so its scores were not scaled", f->title);
    if (!f->options.scale && maximum > 0 && fabs(maximum - f->points) >= 0.005)
        notices_add(f->notes, NOTICE_GRADEBOOK, NULL,
                    "\"%s\" is out of %s, but the scores are out of %s%s; --scale converts them",
                    f->title, points_text(maximum).text, points_text(f->points).text,
                    f->book->is_worksheet && maximum < f->points
                        ? ", and Moodle skips any above its maximum"
                        : "");
}

static bool begin_column(filling *f, const gradebook_target *target)
{
    f->title = table_text(&f->book->table, f->book->header, target->column);
    f->cell = target->column;
    f->column = NO_INDEX;
    f->points = f->grades->marks->max_total;
    for (size_t e = 0; e < marks_width(f->grades->marks); e++) {
        if (marks_name(f->grades->marks, e) == target->scored) {
            f->column = e;
            f->points = marks_maximum(f->grades->marks, e);
        }
    }
    return !target->scored || f->column != NO_INDEX;
}

static void fill_column(filling *f)
{
    gradebook *book = f->book;
    compare_maximum(f);
    for (const student_grade *g = f->grades->students; g < f->grades->students + f->grades->count;
         g++)
        if (g->person->row != NO_INDEX && f->claims[g->person->row] == 1)
            fill_cell(f, g);
    for (size_t row = 0; f->options.zero_absent && row < book->table.count; row++) {
        const char *old = table_text(&book->table, row, f->cell);
        if (book->rows[row].is_student && !f->grades->people->is_awaited[row] &&
            f->claims[row] == 0 && (!*old || strcmp(old, "-") == 0))
            table_set_number(&book->table, row, f->cell, 0);
    }
}

static void note_rows(const filling *f)
{
    const gradebook *book = f->book;
    for (const student_grade *g = f->grades->students; g < f->grades->students + f->grades->count;
         g++) {
        if (g->person->row != NO_INDEX && f->claims[g->person->row] > 1)
            notices_add(f->notes, NOTICE_GRADEBOOK, &g->person->who,
                        "is one of %zu submissions for line %u, so it was not filled",
                        f->claims[g->person->row], table_line(&book->table, g->person->row));
        if (book->targets[0].scored &&
            (g->total.override || fabs(g->total.points - g->before_extras) >= 0.005))
            notices_add(f->notes, NOTICE_GRADEBOOK, &g->person->who,
                        "has %s, but the columns are for single exercises",
                        g->total.override ? "an overridden total" : "a bonus or a penalty");
    }
    for (size_t row = 0; row < book->table.count; row++) {
        if (!book->rows[row].is_student || f->claims[row] > 0)
            continue;
        identity who = row_identity(book, row);
        notices_add(f->notes, NOTICE_ABSENT, &who, "%s",
                    f->grades->people->is_awaited[row] ? "has an extension, and no submission yet"
                    : f->options.zero_absent           ? "no submission; empty cells were given 0"
                                                       : "no submission");
        identity_free(&who);
    }
}

static void note_columns(const filling *f)
{
    const gradebook *book = f->book;
    for (size_t e = 0; book->targets[0].scored && e < marks_width(f->grades->marks); e++) {
        bool has_cell = false;
        for (size_t i = 0; i < book->target_count; i++)
            has_cell |= book->targets[i].scored == marks_name(f->grades->marks, e);
        if (!has_cell)
            notices_add(f->notes, NOTICE_GRADEBOOK, NULL, "no column is titled %s",
                        marks_name(f->grades->marks, e));
    }
    const table *t = &book->table;
    if (t->separator == ',' && t->form.encoding == ENCODING_UTF8 && !t->decimal_comma)
        return;
    notices_add(f->notes, book->is_worksheet ? NOTICE_GRADEBOOK : NOTICE_GUESS, NULL,
                "the gradebook was read and written as %s, with %s and decimal %s%s",
                encoding_name(t->form.encoding),
                t->separator == ','   ? "commas"
                : t->separator == ';' ? "semicolons"
                                      : "tabs",
                t->decimal_comma ? "commas" : "points",
                book->is_worksheet ? "; tell Moodle so when you upload it" : "");
}

void gradebook_fill(gradebook *book, const class_grades *grades, fill_options options,
                    notices *notes, draft *out)
{
    filling f = {book, grades, options, notes, kb_alloc(book->table.count, sizeof *f.claims)};
    for (size_t i = 0; i < grades->count; i++)
        if (grades->students[i].person->row != NO_INDEX)
            f.claims[grades->students[i].person->row]++;
    note_columns(&f);
    for (size_t i = 0; i < book->target_count; i++)
        if (begin_column(&f, &book->targets[i]))
            fill_column(&f);
    note_rows(&f);
    kb_text filled = {0};
    table_save(&book->table, &filled);
    draft_write(out, ".", "gradebook.csv", &filled);
    kb_text_free(&filled);
    free(f.claims);
}
