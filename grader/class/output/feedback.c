/* What each student gets back: a text file, and the same in a zip named as the platform wants. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/output/output.h"
#include "report/report.h"

enum { LONGEST_REPORT = 64 << 10 };

static void append_score(kb_text *out, int width, const char *label, double score, double most)
{
    kb_text_printf(out, "%-*s %6s/%-5s", width, label, isnan(score) ? "-" : points_text(score).text,
                   points_text(most).text);
}

static void append_reason(kb_text *out, const char *how, const change *c)
{
    kb_text_printf(out, " %s%s%s", how, *c->note ? ": " : "", c->note);
}

/* A line that adds to the total, or takes from it. */
static void append_change(kb_text *out, int width, const char *label, double points)
{
    kb_phrase amount = kb_say("%s%s", points > 0 ? "+" : "", points_text(points + 0.0).text);
    kb_text_printf(out, "%-*s %6s      ", width, label, isnan(points) ? "-" : amount.text);
}

static void append_extras(kb_text *out, int width, const student_grade *g)
{
    for (size_t i = 0; i < g->person->change_count; i++) {
        const change *c = g->person->changes[i];
        if (c->kind != CHANGE_BONUS && c->kind != CHANGE_PENALTY)
            continue;
        append_change(out, width, c->kind == CHANGE_BONUS ? "bonus" : "penalty",
                      extra_points(g, c));
        append_reason(out,
                      kb_say("%s%s%s", c->is_percent ? c->value : "", c->is_percent ? ", " : "",
                             c->is_for_everyone ? "for the whole class" : "from the teacher")
                          .text,
                      c);
        kb_text_printf(out, "\n");
    }
}

static void append_scores(const class_grades *grades, const student_grade *g, kb_text *out)
{
    const mark_table *marks = grades->marks;
    int width = (int)strlen(person_change(g->person, CHANGE_PENALTY, NULL) ? "penalty" : "total");
    for (size_t e = 0; e < marks_width(marks); e++)
        width = KB_MAX(width, (int)strlen(marks_name(marks, e)));
    for (size_t e = 0; e < marks_width(marks); e++) {
        append_score(out, width, marks_name(marks, e), g->scores[e].points,
                     marks_maximum(marks, e));
        if (g->scores[e].override)
            append_reason(out, e < marks->count ? "set by the teacher" : "marked by hand",
                          g->scores[e].override);
        else
            kb_text_printf(out, " %s", g->scores[e].outcome);
        kb_text_printf(out, "\n");
    }
    if (g->lateness) {
        append_change(out, width, "late", isnan(g->earned) ? NAN : -g->deduction);
        kb_text_printf(out, " %s\n", g->lateness);
    }
    append_extras(out, width, g);
    const change *total = g->total.override;
    append_score(out, width, "total", g->total.points, grades->marks->max_total);
    if (total)
        append_reason(out, "set by the teacher", total);
    else if (isnan(g->total.points))
        kb_text_printf(out, " not a zero: the course staff have yet to look at what has no score");
    while (out->data[out->length - 1] == ' ')
        out->length--;
    kb_text_printf(out, "\n");
}

static void append_remarks(const person *p, const survey *s, kb_text *out)
{
    for (size_t i = 0; i < p->change_count; i++) {
        const change *c = p->changes[i];
        if (c->kind == CHANGE_COMMENT)
            kb_text_printf(out, "\nFrom the teacher: %s%s%s\n", c->value, *c->note ? ", " : "",
                           c->note);
        if (c->kind == CHANGE_EXTENSION)
            kb_text_printf(out, "\nExtension: %s\n", c->value);
    }
    if (p->submission != NO_INDEX && *s->refusals[p->submission])
        kb_text_printf(out, "\n%s\n", s->refusals[p->submission]);
}

static void append_reports(const class_grades *grades, const store *results,
                           const student_work *work, kb_text *out)
{
    for (size_t e = 0; e < grades->marks->count; e++) {
        uint64_t unused;
        graded_exercise graded;
        if (store_get(results, work->key, grades->marks->columns[e].assigned->exercise->name,
                      &unused, &graded)) {
            char *report = feedback_on_exercise(&graded, LONGEST_REPORT);
            kb_text_printf(out, "\n%s\n\n%s", "----------------------------------------", report);
            free(report);
        }
        graded_exercise_free(&graded);
    }
}

static kb_text feedback_for(const class_grades *grades, const store *results, const survey *s,
                            const student_grade *g)
{
    kb_text head = {0}, text = {0};
    char *label = identity_label(&g->person->who);
    if (grades->course->chosen.name)
        kb_text_printf(&head, "%s: ", grades->course->chosen.title);
    kb_text_printf(&head, "%seedback for %s\n\n", head.length ? "f" : "F", label);
    append_scores(grades, g, &head);
    append_remarks(g->person, s, &head);
    char *safe = kb_safe_text(head.data);
    kb_text_printf(&text, "%s", safe);
    if (g->person->submission != NO_INDEX)
        append_reports(grades, results, &grades->roster->submissions[g->person->submission], &text);
    free(safe);
    free(label);
    kb_text_free(&head);
    return text;
}

/* Canvas finds the student by the ids in the name, but shows the file under the name of the upload
 * with that id. So the answer to a zip must be a zip, or it would not open. */
static void add_for_canvas(draft *zip, const char *prefix, const char *upload_name,
                           const kb_text *text)
{
    const char *dot = strrchr(upload_name, '.');
    if (dot && strcasecmp(dot, ".zip") == 0) {
        draft inner = draft_open();
        draft_write(&inner, ".", "feedback.txt", text);
        draft_pack(zip, ".", kb_say("%sfeedback.zip", prefix).text, &inner);
    } else {
        draft_write(zip, ".", kb_say("%sfeedback.txt", prefix).text, text);
    }
}

static void add_to_zip(draft *zip, const roster *students, size_t index, const kb_text *text)
{
    const student_work *work = &students->submissions[index];
    entry_name parsed = {0};
    bool has_entry = work->entry && strlen(work->entry) < NAME_MAX - sizeof "feedback.txt";
    bool is_moodle = has_entry && entry_name_of_moodle(work->entry, &parsed);
    bool is_canvas = has_entry && !is_moodle && students->platform == PLATFORM_CANVAS &&
                     entry_name_of_canvas(work->entry, &parsed);
    kb_phrase prefix = is_moodle || is_canvas
                           ? kb_say("%.*s", (int)(parsed.file - work->entry), work->entry)
                           : kb_say("%s", work->key);
    if (is_canvas)
        add_for_canvas(zip, prefix.text, parsed.file, text);
    else
        draft_write(
            zip, ".",
            kb_say("%s%sfeedback.txt", prefix.text, is_moodle && *parsed.file ? "" : "/").text,
            text);
    identity_free(&parsed.who);
}

static bool is_sender(const person *p, const student_work *work)
{
    return !strcmp(p->who.name, work->members->name) && !strcmp(p->who.id, work->members->id);
}

/* A platform knows only who sent the work; for a Moodle team, that is none of its members. */
static size_t *choose_recipients(const roster *students, const people *everyone)
{
    size_t *recipients = kb_alloc(students->count, sizeof *recipients);
    for (size_t i = 0; i < everyone->count; i++) {
        const person *p = &everyone->items[i];
        if (p->submission != NO_INDEX &&
            (!recipients[p->submission] || is_sender(p, &students->submissions[p->submission])))
            recipients[p->submission] = i + 1;
    }
    return recipients;
}

void feedback_write(const class_grades *grades, const store *results, const survey *s, draft *out)
{
    size_t *recipients = choose_recipients(grades->roster, grades->people);
    draft zip = draft_open();
    for (size_t i = 0; i < grades->count; i++) {
        const person *p = grades->students[i].person;
        kb_text text = feedback_for(grades, results, s, &grades->students[i]);
        draft_write(out, "feedback", kb_say("%s.txt", p->key).text, &text);
        if (p->submission != NO_INDEX && recipients[p->submission] == i + 1)
            add_to_zip(&zip, grades->roster, p->submission, &text);
        if (p->unused_submission != NO_INDEX && !recipients[p->unused_submission])
            add_to_zip(&zip, grades->roster, p->unused_submission, &text);
        kb_text_free(&text);
    }
    draft_pack(out, ".", "feedback.zip", &zip);
    free(recipients);
}
