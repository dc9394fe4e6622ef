/* From stored scores to grades: overrides and lateness come on top, afresh in every run. */
#include <math.h>
#include <stdlib.h>

#include "base/base.h"
#include "class/grade/grade.h"

static bool lateness_costs(const assignment *a)
{
    return a->has_deadline && (a->late.share > 0 || a->late.points > 0 || a->late.limit > 0);
}

/* A change of time, or a mark given by hand, applies to all who share the work. */
static const change *shared_change(const people *everyone, size_t submission, change_kind kind,
                                   const char *scored)
{
    const change *last = NULL;
    for (const person *p = everyone->items; p < everyone->items + everyone->count; p++) {
        const change *c = p->submission == submission ? person_change(p, kind, scored) : NULL;
        if (c && change_outranks(c, last))
            last = c;
    }
    return last;
}

static bool find_time(const class_grades *grades, const gradebook *book, const person *p,
                      time_t *out)
{
    const change *told = shared_change(grades->people, p->submission, CHANGE_SUBMITTED, NULL);
    const student_work *work = &grades->roster->submissions[p->submission];
    *out = told ? told->time : work->time;
    return told || work->has_time ||
           (p->row != NO_INDEX &&
            row_submission_time(book, p->row, grades->course->time_zone, out));
}

/* The class's never shortens a student's own, nor the other way round. */
static const change *find_extension(const people *everyone, size_t submission)
{
    const change *own = shared_change(everyone, submission, CHANGE_EXTENSION, NULL);
    const change *general = everyone->general_extension;
    if (!own || !general || own->is_waived)
        return own;
    return general->is_waived || general->time > own->time ? general : own;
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
    const change *extension = find_extension(grades->people, g->person->submission);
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
        const change *override = person_change(p, CHANGE_SCORE, marks_name(marks, e));
        double earned = m->is_graded && m->verdict != VERDICT_NOT_CHECKED ? m->score : NAN;
        g->scores[e] = (score){override ? override->points : earned,
                               m->is_graded ? verdict_name(m->verdict) : "not graded", override};
        g->is_finished &= m->is_current;
        sum += g->scores[e].points;
    }
    return sum;
}

/* Gives their sum. */
static double take_hand_marks(const class_grades *grades, student_grade *g, notices *notes)
{
    const person *p = g->person;
    kb_text missing = {0};
    double sum = 0;
    for (size_t i = grades->marks->count; i < marks_width(grades->marks); i++) {
        const char *name = marks_name(grades->marks, i);
        const change *given = person_change(p, CHANGE_SCORE, name);
        if ((!given || given->is_for_everyone) && p->submission != NO_INDEX)
            given = shared_change(grades->people, p->submission, CHANGE_SCORE, name);
        g->scores[i] = (score){given ? given->points : NAN, "not marked", given};
        sum += g->scores[i].points;
        if (!given)
            kb_text_printf(&missing, "%s%s", missing.length ? ", " : "", name);
    }
    if (missing.length > 0 && !person_change(p, CHANGE_TOTAL, NULL))
        notices_add(notes, NOTICE_NOT_MARKED, &p->who, "%s", missing.data);
    kb_text_free(&missing);
    return sum;
}

double extra_points(const student_grade *g, const change *c)
{
    double points = c->is_percent ? round(c->points * g->before_extras) / 100 : c->points;
    return c->kind == CHANGE_BONUS ? points : c->kind == CHANGE_PENALTY ? -points : 0;
}

static double with_extras(const student_grade *g)
{
    double total = g->before_extras;
    for (size_t i = 0; i < g->person->change_count; i++)
        total += extra_points(g, g->person->changes[i]);
    return total < 0 ? 0 : total;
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
        *g = (student_grade){p, kb_alloc(marks_width(marks), sizeof(score)), .is_finished = true};
        double sum = g->earned = take_scores(marks, g) + take_hand_marks(&grades, g, notes);
        const change *total = person_change(p, CHANGE_TOTAL, NULL);
        if (!total && p->submission != NO_INDEX)
            untimed += !weigh_lateness(&grades, book, g, isnan(sum) ? 0 : sum, notes);
        g->before_extras = total ? total->points : sum - g->deduction;
        g->total = (score){with_extras(g), .override = total};
        grades.finished += g->is_finished;
        if (g->lateness)
            notices_add(notes, NOTICE_LATE, &p->who, "%s%s", g->lateness,
                        isnan(sum) ? ""
                                   : kb_say(": minus %s", points_text(g->deduction).text).text);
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
