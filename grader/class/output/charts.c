/* The overview's pictures: the spread of totals, and each exercise's verdicts, faults and speed. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/output/output.h"
#include "report/report.h"

enum { BINS = 10, FAULTS_SHOWN = 5, FASTEST_SHOWN = 5 };

/* Full marks get a bar of their own. */
void chart_spread(const class_grades *grades, kb_text *out)
{
    size_t bins[BINS + 1] = {0}, most = 1;
    for (const student_grade *g = grades->students; g < grades->students + grades->count; g++) {
        if (isnan(g->total.points))
            continue;
        double share =
            grades->marks->max_total > 0 ? g->total.points / grades->marks->max_total : 1;
        size_t count = ++bins[(size_t)fmin(fmax(share, 0) * BINS + 1e-9, BINS)];
        most = KB_MAX(most, count);
    }
    kb_text_printf(out, "<figure><div class=\"spread\">\n");
    for (int bin = 0; bin <= BINS; bin++)
        kb_text_printf(
            out, "<div><b>%.0zu</b><i style=\"height: %.2frem\"></i><span>%s%s</span></div>\n",
            bins[bin], 8.0 * (double)bins[bin] / (double)most,
            points_text(grades->marks->max_total * bin / BINS).text, bin < BINS ? "+" : "");
    kb_text_printf(out, "</div><figcaption>Students by total, in points.</figcaption></figure>\n");
}

typedef enum { KIND_PASS, KIND_FAULT, KIND_MISSING, KIND_BLANK, KINDS } outcome_kind;

static void write_verdicts(const roster *students, const column *col, kb_text *out)
{
    static const char *const classes[KINDS] = {"pass", "fault", "missing", "blank"};
    size_t by_verdict[VERDICT_COUNT] = {0}, by_kind[KINDS] = {0};
    double sum = 0;
    for (size_t i = 0; i < students->count; i++) {
        const mark *m = &col->marks[i];
        verdict v = m->is_graded ? m->verdict : VERDICT_NOT_CHECKED;
        by_verdict[v]++;
        by_kind[v == VERDICT_PASS          ? KIND_PASS
                : v == VERDICT_MISSING     ? KIND_MISSING
                : v == VERDICT_NOT_CHECKED ? KIND_BLANK
                                           : KIND_FAULT]++;
        sum += v == VERDICT_NOT_CHECKED ? 0 : m->score;
    }
    kb_text_printf(out, "<div class=\"verdicts\">");
    for (int kind = 0; kind < KINDS; kind++)
        if (by_kind[kind])
            kb_text_printf(out, "<i class=\"%s\" style=\"flex: %zu\"></i>", classes[kind],
                           by_kind[kind]);
    kb_text_printf(out, "</div>\n<p class=\"note\">");
    const char *gap = "";
    for (verdict v = 0; v < VERDICT_COUNT; v++)
        if (by_verdict[v]) {
            kb_text_printf(out, "%s%zu %s", gap, by_verdict[v], verdict_name(v));
            gap = ", ";
        }
    size_t scored = students->count - by_kind[KIND_BLANK];
    if (scored)
        kb_text_printf(out, ". Mean %s of %s, before adjustments",
                       points_text(sum / (double)scored).text,
                       points_text(col->assigned->points).text);
    kb_text_printf(out, ".</p>\n");
}

static void write_faults(const column *col, kb_text *out)
{
    kb_text_printf(out, "<div><h4>Commonest faults</h4>\n%s",
                   col->fault_count ? "<table>\n" : "<p class=\"note\">None.</p>\n");
    for (const fault *f = col->faults; f != col->faults + KB_MIN(col->fault_count, FAULTS_SHOWN);
         f++) {
        kb_text_printf(out, "<tr><td class=\"number\">%zu</td>", f->count);
        html_between(out, "<td><b>", f->kind, "</b>");
        html_between(out, "<div class=\"note\">Example: ", f->example, "</div></td></tr>\n");
    }
    kb_text_printf(out, "%s</div>\n", col->fault_count ? "</table>" : "");
}

typedef struct {
    const mark *mark;
    const student_work *work;
} runner;

static int by_time(const void *left, const void *right)
{
    const runner *a = left, *b = right;
    if (a->mark->is_measured != b->mark->is_measured)
        return b->mark->is_measured - a->mark->is_measured;
    if (a->mark->microseconds != b->mark->microseconds)
        return a->mark->microseconds < b->mark->microseconds ? -1 : 1;
    return (a->work > b->work) - (a->work < b->work);
}

/* Times that print alike share a place. */
static void write_runners(const runner *runners, size_t from, size_t to, kb_text *out)
{
    kb_text_printf(out, "<table class=\"ranking\">\n");
    size_t place = 0;
    for (size_t i = 0; i < to; i++) {
        const mark *m = runners[i].mark;
        kb_phrase time = time_text(m->microseconds);
        if (i > 0 && strcmp(time.text, time_text(runners[i - 1].mark->microseconds).text) != 0)
            place = i;
        if (i < from)
            continue;
        kb_text_printf(out, "<tr><td class=\"number\">%zu</td>", place + 1);
        html_between(out, "<td>", runners[i].work->members->name, "</td>");
        kb_text_printf(out, "<td class=\"number\">%s %s</td><td class=\"number\">%.2f×</td></tr>\n",
                       time.text, m->is_measured ? "measured" : "modelled",
                       m->microseconds / m->reference_microseconds);
    }
    kb_text_printf(out, "</table>\n");
}

static void write_ranking(const roster *students, const column *col, kb_text *out)
{
    runner *runners = kb_alloc(students->count, sizeof *runners);
    size_t count = 0;
    for (size_t i = 0; i < students->count; i++)
        if (col->marks[i].reference_microseconds > 0)
            runners[count++] = (runner){&col->marks[i], &students->submissions[i]};
    qsort(runners, count, sizeof *runners, by_time);
    if (count > 0) {
        kb_text_printf(out, "<div><h4>Speed ranking (%s)</h4>\n",
                       runners->mark->is_measured ? "measured" : "modelled");
        write_runners(runners, 0, KB_MIN(count, FASTEST_SHOWN), out);
        if (count > FASTEST_SHOWN) {
            kb_text_printf(out, "<details><summary>%zu more</summary>\n", count - FASTEST_SHOWN);
            write_runners(runners, FASTEST_SHOWN, count, out);
            kb_text_printf(out, "</details>\n");
        }
        html_between(out, "<p class=\"note\">At the full size, for ", col->gpu ? col->gpu : "a GPU",
                     ", and as a multiple of the reference's time.</p></div>\n");
    }
    free(runners);
}

void chart_exercise(const roster *students, const column *col, kb_text *out)
{
    html_between(out, "<section><h3>", col->assigned->exercise->name, "</h3>\n");
    write_verdicts(students, col, out);
    kb_text_printf(out, "<div class=\"pair\">\n");
    write_faults(col, out);
    write_ranking(students, col, out);
    kb_text_printf(out, "</div></section>\n");
}
