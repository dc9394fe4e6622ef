/* Puts the grades into the gradebook's cells. A cell that gets no score stays as it is, since a
 * platform would take a blank for the removal of a grade. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/gradebook/row_finder.h"
#include "class/run.h"

/* One column being filled. */
typedef struct {
    class_run *run;
    const char *title;
    size_t cell;
    size_t column; /* of the run's; NO_INDEX for the total */
    double points; /* the most that can be earned */
} filling;

static double points_for(const filling *f, const person *p)
{
    if (f->column == NO_INDEX)
        return p->total;
    /* With no column for the total, each exercise bears its share of the deduction. */
    double kept = p->deduction > 0 ? p->total / (p->total + p->deduction) : 1;
    return p->scores[f->column] * kept;
}

static void fill_cell(filling *f, const person *p)
{
    gradebook *book = &f->run->book;
    notices *notes = &f->run->notes;
    const char *old = table_text(&book->table, p->row, f->cell);
    double points = points_for(f, p), maximum = gradebook_maximum(book, p->row, f->cell), before;
    if (f->run->options->scale && maximum > 0 && f->points > 0)
        points *= maximum / f->points;
    bool had_number = table_number(&book->table, p->row, f->cell, &before);
    if (isnan(points)) {
        if (had_number)
            notices_add(notes, NOTICE_GRADEBOOK, &p->who, "has no score for \"%s\", and keeps %s",
                        f->title, old);
    } else if (strcasecmp(old, "EX") == 0 || strcasecmp(old, "N/A") == 0) {
        notices_add(notes, NOTICE_GRADEBOOK, &p->who, "keeps %s in \"%s\"; their score would be %s",
                    old, f->title, points_text(points).text);
    } else if (!had_number || fabs(before - points) >= 0.005) {
        if (*old && strcmp(old, "-") != 0)
            notices_add(notes, NOTICE_GRADEBOOK, &p->who, "\"%s\" goes from %s to %s", f->title,
                        old, points_text(points).text);
        table_set_number(&book->table, p->row, f->cell, points);
    }
}

static void compare_maximum(const filling *f)
{
    class_run *run = f->run;
    size_t row = run->book.header;
    while (row + 1 < run->book.table.count && !run->book.rows[row].is_student)
        row++;
    double maximum = gradebook_maximum(&run->book, row, f->cell);
    if (run->options->scale && maximum == 0)
        notices_add(&run->notes, NOTICE_GRADEBOOK, NULL,
                    "\"%s\" has no maximum in this file, so its scores were not scaled", f->title);
    if (!run->options->scale && maximum > 0 && fabs(maximum - f->points) >= 0.005)
        notices_add(&run->notes, NOTICE_GRADEBOOK, NULL,
                    "\"%s\" is out of %s, but the scores are out of %s%s; --scale converts them",
                    f->title, points_text(maximum).text, points_text(f->points).text,
                    run->book.is_worksheet && maximum < f->points
                        ? ", and Moodle skips any above its maximum"
                        : "");
}

static bool begin_column(class_run *run, const gradebook_target *target, filling *f)
{
    *f = (filling){run, table_text(&run->book.table, run->book.header, target->column),
                   target->column, NO_INDEX, run->max_total};
    for (size_t e = 0; e < run->column_count; e++) {
        if (run->columns[e].assigned == target->exercise) {
            f->column = e;
            f->points = target->exercise->points;
        }
    }
    return !target->exercise || f->column != NO_INDEX;
}

static void fill_column(filling *f, const size_t *claims)
{
    class_run *run = f->run;
    gradebook *book = &run->book;
    compare_maximum(f);
    for (const person *p = run->people; p < run->people + run->person_count; p++)
        if (p->row != NO_INDEX && claims[p->row] == 1)
            fill_cell(f, p);
    for (size_t row = 0; run->options->zero_absent && row < book->table.count; row++) {
        const char *old = table_text(&book->table, row, f->cell);
        if (book->rows[row].is_student && !book->rows[row].is_awaited && claims[row] == 0 &&
            (!*old || strcmp(old, "-") == 0))
            table_set_number(&book->table, row, f->cell, 0);
    }
}

static void note_rows(class_run *run, const size_t *claims)
{
    const gradebook *book = &run->book;
    for (const person *p = run->people; p < run->people + run->person_count; p++) {
        if (p->row != NO_INDEX && claims[p->row] > 1)
            notices_add(&run->notes, NOTICE_GRADEBOOK, &p->who,
                        "is one of %zu submissions for line %u, so it was not filled",
                        claims[p->row], table_line(&book->table, p->row));
        if (book->targets[0].exercise && person_change(run, p, CHANGE_TOTAL, NULL))
            notices_add(&run->notes, NOTICE_GRADEBOOK, &p->who,
                        "has an overridden total, but the columns are for single exercises");
    }
    for (size_t row = 0; row < book->table.count; row++) {
        if (!book->rows[row].is_student || claims[row] > 0)
            continue;
        identity who = row_identity(book, row);
        notices_add(&run->notes, NOTICE_ABSENT, &who, "%s",
                    book->rows[row].is_awaited  ? "has an extension, and no submission yet"
                    : run->options->zero_absent ? "no submission; empty cells were given 0"
                                                : "no submission");
        identity_free(&who);
    }
}

static void note_columns(class_run *run)
{
    const gradebook *book = &run->book;
    for (size_t e = 0; book->targets[0].exercise && e < run->column_count; e++) {
        bool has_cell = false;
        for (size_t i = 0; i < book->target_count; i++)
            has_cell |= book->targets[i].exercise == run->columns[e].assigned;
        if (!has_cell)
            notices_add(&run->notes, NOTICE_GRADEBOOK, NULL, "no column is titled %s",
                        run->columns[e].assigned->exercise->name);
    }
    const table *t = &book->table;
    if (t->separator == ',' && t->form.encoding == ENCODING_UTF8 && !t->decimal_comma)
        return;
    notices_add(&run->notes, book->is_worksheet ? NOTICE_GRADEBOOK : NOTICE_GUESS, NULL,
                "the gradebook was read and written as %s, with %s and decimal %s%s",
                encoding_name(t->form.encoding),
                t->separator == ','   ? "commas"
                : t->separator == ';' ? "semicolons"
                                      : "tabs",
                t->decimal_comma ? "commas" : "points",
                book->is_worksheet ? "; tell Moodle so when you upload it" : "");
}

void gradebook_fill(class_run *run)
{
    size_t *claims = kb_alloc(run->book.table.count, sizeof *claims);
    for (size_t i = 0; i < run->person_count; i++)
        if (run->people[i].row != NO_INDEX)
            claims[run->people[i].row]++;
    note_columns(run);
    for (size_t i = 0; i < run->book.target_count; i++) {
        filling f;
        if (begin_column(run, &run->book.targets[i], &f))
            fill_column(&f, claims);
    }
    note_rows(run, claims);
    free(claims);
}
