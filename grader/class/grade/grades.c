/* From stored scores to grades: overrides and lateness come on top, afresh in every run. */
#include <math.h>
#include <stdlib.h>

#include "base/base.h"
#include "class/gradebook/row_finder.h"
#include "class/run.h"

static bool lateness_costs(const late_rule *rule)
{
    return rule->share > 0 || rule->points > 0 || rule->limit > 0;
}

static bool find_time(const class_run *run, const person *p, time_t *out)
{
    const change *told = person_change(run, p, CHANGE_SUBMITTED, NULL);
    const student_work *work = &run->roster.submissions[p->submission];
    *out = told ? told->time : work->time;
    return told || work->has_time ||
           (p->row != NO_INDEX &&
            row_submission_time(&run->book, p->row, run->course->time_zone, out));
}

/* Canvas says that work is late, but not by how much. That is enough only for a flat cost. */
static void weigh_late_mark(class_run *run, person *p, bool has_extension, double sum)
{
    const late_rule *rule = &run->course->chosen.late;
    if (!run->course->chosen.has_deadline || !lateness_costs(rule)) {
        notices_add(&run->notes, NOTICE_LATE, &p->who,
                    "marked late; there is no late rule, so nothing was deducted");
    } else if (has_extension || rule->period || rule->grace || rule->limit) {
        notices_add(&run->notes, NOTICE_LATE_UNKNOWN, &p->who, "marked late, but with no time%s",
                    has_extension ? " to hold against their extension" : "");
    } else {
        p->deduction = late_penalty_for(rule, 0, 1, sum).deduction;
        p->lateness = kb_format("marked late, at a cost of %s", late_rule_describe(rule).text);
    }
}

/* False if the time is needed and nothing tells it. */
static bool weigh_lateness(class_run *run, person *p, double sum)
{
    const assignment *a = &run->course->chosen;
    const change *extension = person_change(run, p, CHANGE_EXTENSION, NULL);
    time_t submitted;
    if (extension && extension->is_waived)
        return true;
    if (a->has_deadline && find_time(run, p, &submitted)) {
        late_penalty penalty =
            late_penalty_for(&a->late, extension ? extension->time : a->deadline, submitted, sum);
        p->deduction = penalty.deduction;
        if (penalty.seconds > 0)
            p->lateness = kb_format("handed in at %s, %s",
                                    moment_describe(submitted, run->course->time_zone).text,
                                    penalty.reason.text);
        return true;
    }
    if (run->roster.submissions[p->submission].is_marked_late)
        weigh_late_mark(run, p, extension != NULL, sum);
    return !a->has_deadline || !lateness_costs(&a->late) || run->roster.platform == PLATFORM_CANVAS;
}

static double score_of(const class_run *run, const person *p, const assigned_exercise *assigned)
{
    const change *override = person_change(run, p, CHANGE_SCORE, assigned->exercise);
    if (override || p->submission == NO_INDEX)
        return override ? override->points : 0;
    const mark *m = mark_of(run, p->submission, assigned);
    return m->is_graded && m->verdict != VERDICT_NOT_CHECKED ? m->score : NAN;
}

void grades_work_out(class_run *run)
{
    size_t untimed = 0;
    for (person *p = run->people; p < run->people + run->person_count; p++) {
        double sum = 0;
        p->scores = kb_alloc(run->column_count, sizeof *p->scores);
        for (size_t e = 0; e < run->column_count; e++)
            sum += p->scores[e] = score_of(run, p, run->columns[e].assigned);
        const change *total = person_change(run, p, CHANGE_TOTAL, NULL);
        if (!total && p->submission != NO_INDEX)
            untimed += !weigh_lateness(run, p, isnan(sum) ? 0 : sum);
        p->total = total ? total->points : sum - p->deduction;
        if (p->lateness)
            notices_add(&run->notes, NOTICE_LATE, &p->who, "%s: minus %s", p->lateness,
                        points_text(p->deduction).text);
    }
    if (untimed)
        notices_add(&run->notes, NOTICE_LATE_UNKNOWN, NULL,
                    "nothing says when %zu student%s handed in", untimed, untimed == 1 ? "" : "s");
}

bool person_is_finished(const class_run *run, const person *p)
{
    for (size_t e = 0; p->submission != NO_INDEX && e < run->column_count; e++)
        if (!mark_of(run, p->submission, run->columns[e].assigned)->is_current)
            return false;
    return true;
}

const char *person_outcome(const class_run *run, const person *p, size_t column_index)
{
    if (p->submission == NO_INDEX)
        return verdict_name(VERDICT_MISSING);
    const mark *m = mark_of(run, p->submission, run->columns[column_index].assigned);
    return m->is_graded ? verdict_name(m->verdict) : "not graded";
}

static void append_points(kb_text *out, double points)
{
    kb_text_printf(out, ",%s", isnan(points) ? "" : points_text(points).text);
}

void grades_csv(const class_run *run, bool only_finished, kb_text *out)
{
    kb_text_printf(out, "student,id,");
    for (size_t e = 0; e < run->column_count; e++) {
        csv_append_text(out, run->columns[e].assigned->exercise->name);
        kb_text_printf(out, ",");
    }
    kb_text_printf(out, "total\n");
    for (const person *p = run->people; p < run->people + run->person_count; p++) {
        if (only_finished && !person_is_finished(run, p))
            continue;
        csv_append_text(out, p->who.name);
        kb_text_printf(out, ",");
        csv_append_text(out, p->who.id);
        for (size_t e = 0; e < run->column_count; e++)
            append_points(out, p->scores[e]);
        append_points(out, p->total);
        kb_text_printf(out, "\n");
    }
}

static int by_value(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

spread spread_of(const class_run *run)
{
    spread s = {0};
    double *totals = kb_alloc(run->person_count + 1, sizeof *totals), sum = 0;
    for (size_t i = 0; i < run->person_count; i++)
        if (!isnan(run->people[i].total))
            sum += totals[s.count++] = run->people[i].total;
    qsort(totals, s.count, sizeof *totals, by_value);
    if (s.count > 0)
        s = (spread){s.count, sum / (double)s.count,
                     (totals[(s.count - 1) / 2] + totals[s.count / 2]) / 2, totals[0],
                     totals[s.count - 1]};
    free(totals);
    return s;
}
