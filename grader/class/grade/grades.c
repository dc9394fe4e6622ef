/* From stored scores to grades: overrides and lateness come on top, afresh in every run. */
#include <math.h>
#include <stdlib.h>

#include "base/base.h"
#include "class/grade/grade.h"

static bool lateness_costs(const assignment *a)
{
    return a->has_deadline && (a->late.share > 0 || a->late.points > 0 || a->late.limit > 0);
}

/* A change of time applies to all who share the work. */
static const change *shared_change(const people *everyone, size_t submission, change_kind kind)
{
    const change *last = NULL;
    for (const person *p = everyone->items; p < everyone->items + everyone->count; p++) {
        const change *c = p->submission == submission ? person_change(p, kind, NULL) : NULL;
        if (c && (!last || c->line > last->line))
            last = c;
    }
    return last;
}

static bool find_time(const class_grades *grades, const gradebook *book, const person *p,
                      time_t *out)
{
    const change *told = shared_change(grades->people, p->submission, CHANGE_SUBMITTED);
    const student_work *work = &grades->roster->submissions[p->submission];
    *out = told ? told->time : work->time;
    return told || work->has_time ||
           (p->row != NO_INDEX &&
            row_submission_time(book, p->row, grades->course->time_zone, out));
}

/* Canvas says that work is late, but not by how much. That is enough only for a flat cost. */
static void weigh_late_mark(const assignment *a, bool has_extension, student_grade *g, double sum,
                            notices *notes)
{
    const late_rule *rule = &a->late;
    if (!lateness_costs(a)) {
        notices_add(notes, NOTICE_LATE, &g->person->who,
                    "marked late; there is no late rule, so nothing was deducted");
    } else if (has_extension || rule->period || rule->grace || rule->limit) {
        notices_add(notes, NOTICE_LATE_UNKNOWN, &g->person->who, "marked late, but with no time%s",
                    has_extension ? " to hold against their extension" : "");
    } else {
        g->deduction = late_penalty_for(rule, 0, 1, sum).deduction;
        g->lateness = kb_format("marked late, at a cost of %s", late_rule_describe(rule).text);
    }
}

/* False if the time is needed and nothing tells it. */
static bool weigh_lateness(const class_grades *grades, const gradebook *book, student_grade *g,
                           double sum, notices *notes)
{
    const assignment *a = &grades->course->chosen;
    const change *extension =
        shared_change(grades->people, g->person->submission, CHANGE_EXTENSION);
    time_t submitted;
    if (extension && extension->is_waived)
        return true;
    if (a->has_deadline && find_time(grades, book, g->person, &submitted)) {
        late_penalty penalty =
            late_penalty_for(&a->late, extension ? extension->time : a->deadline, submitted, sum);
        g->deduction = penalty.deduction;
        if (penalty.seconds > 0)
            g->lateness = kb_format("handed in at %s, %s",
                                    moment_describe(submitted, grades->course->time_zone).text,
                                    penalty.reason.text);
        return true;
    }
    if (grades->roster->submissions[g->person->submission].is_marked_late)
        weigh_late_mark(a, extension != NULL, g, sum, notes);
    return !lateness_costs(a) || grades->roster->platform == PLATFORM_CANVAS;
}

/* Gives their sum. */
static double take_scores(const mark_table *marks, student_grade *g)
{
    static const mark absent = {true, true, VERDICT_MISSING};
    const person *p = g->person;
    double sum = 0;
    for (size_t e = 0; e < marks->count; e++) {
        const column *col = &marks->columns[e];
        const mark *m = p->submission == NO_INDEX ? &absent : &col->marks[p->submission];
        const change *override = person_change(p, CHANGE_SCORE, col->assigned->exercise);
        double earned = m->is_graded && m->verdict != VERDICT_NOT_CHECKED ? m->score : NAN;
        g->scores[e] = (score){override ? override->points : earned,
                               m->is_graded ? verdict_name(m->verdict) : "not graded", override};
        g->is_finished &= m->is_current;
        sum += g->scores[e].points;
    }
    return sum;
}

static int by_value(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static spread spread_of(const class_grades *grades)
{
    spread s = {0};
    double *totals = kb_alloc(grades->count + 1, sizeof *totals), sum = 0;
    for (size_t i = 0; i < grades->count; i++)
        if (!isnan(grades->students[i].total.points))
            sum += totals[s.count++] = grades->students[i].total.points;
    qsort(totals, s.count, sizeof *totals, by_value);
    if (s.count > 0)
        s = (spread){s.count, sum / (double)s.count,
                     (totals[(s.count - 1) / 2] + totals[s.count / 2]) / 2, totals[0],
                     totals[s.count - 1]};
    free(totals);
    return s;
}

class_grades grades_work_out(const grading_plan *plan, const mark_table *marks,
                             const people *everyone, const gradebook *book, notices *notes)
{
    class_grades grades = {plan->course, plan->roster, everyone, marks};
    size_t untimed = 0;
    for (const person *p = everyone->items; p < everyone->items + everyone->count; p++) {
        student_grade *g = KB_PUSH(grades.students, grades.count);
        *g = (student_grade){p, kb_alloc(marks->count, sizeof(score)), .is_finished = true};
        double sum = take_scores(marks, g);
        const change *total = person_change(p, CHANGE_TOTAL, NULL);
        if (!total && p->submission != NO_INDEX)
            untimed += !weigh_lateness(&grades, book, g, isnan(sum) ? 0 : sum, notes);
        g->total = (score){total ? total->points : sum - g->deduction, .override = total};
        grades.finished += g->is_finished;
        if (g->lateness)
            notices_add(notes, NOTICE_LATE, &p->who, "%s: minus %s", g->lateness,
                        points_text(g->deduction).text);
    }
    if (untimed)
        notices_add(notes, NOTICE_LATE_UNKNOWN, NULL, "nothing says when %zu student%s handed in",
                    untimed, untimed == 1 ? "" : "s");
    grades.totals = spread_of(&grades);
    return grades;
}

void class_grades_free(class_grades *grades)
{
    for (size_t i = 0; i < grades->count; i++) {
        free(grades->students[i].scores);
        free(grades->students[i].lateness);
    }
    free(grades->students);
}
