/* What each student gets back: a text file, and the same in a zip named as the platform wants. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/run.h"
#include "intake/intake.h"
#include "report/report.h"

enum { LONGEST_REPORT = 64 << 10 };

static void append_score(kb_text *out, int width, const char *label, double score, double most)
{
    kb_text_printf(out, "%-*s %6s/%-5s", width, label, isnan(score) ? "-" : points_text(score).text,
                   points_text(most).text);
}

static void append_override(kb_text *out, const change *override)
{
    kb_text_printf(out, " set by the teacher%s%s", *override->note ? ": " : "", override->note);
}

static void append_scores(const class_run *run, const person *p, kb_text *out)
{
    int width = (int)strlen("total");
    for (size_t e = 0; e < run->column_count; e++)
        width = KB_MAX(width, (int)strlen(run->columns[e].assigned->exercise->name));
    for (size_t e = 0; e < run->column_count; e++) {
        const assigned_exercise *assigned = run->columns[e].assigned;
        const change *override = person_change(run, p, CHANGE_SCORE, assigned->exercise);
        append_score(out, width, assigned->exercise->name, p->scores[e], assigned->points);
        if (override)
            append_override(out, override);
        else
            kb_text_printf(out, " %s", person_outcome(run, p, e));
        kb_text_printf(out, "\n");
    }
    if (p->lateness)
        kb_text_printf(out, "%-*s %6s       %s\n", width, "late",
                       p->deduction > 0 ? points_text(-p->deduction).text : "0", p->lateness);
    const change *total = person_change(run, p, CHANGE_TOTAL, NULL);
    append_score(out, width, "total", p->total, run->max_total);
    if (total)
        append_override(out, total);
    else if (isnan(p->total))
        kb_text_printf(out, " not a zero: the course staff have yet to look at what has no score");
    while (out->data[out->length - 1] == ' ')
        out->length--;
    kb_text_printf(out, "\n");
}

static void append_remarks(const class_run *run, const person *p, kb_text *out)
{
    for (size_t i = 0; i < p->change_count; i++) {
        const change *c = p->changes[i];
        if (c->kind == CHANGE_COMMENT)
            kb_text_printf(out, "\nFrom the teacher: %s%s%s\n", c->value, *c->note ? ", " : "",
                           c->note);
        if (c->kind == CHANGE_EXTENSION)
            kb_text_printf(out, "\nExtension: %s\n", c->value);
    }
    kb_text refusals = {0};
    if (p->submission != NO_INDEX)
        survey_refusals(run, &run->roster.submissions[p->submission], &refusals);
    if (refusals.length)
        kb_text_printf(out, "\n%s\n", refusals.data);
    kb_text_free(&refusals);
}

static void append_reports(const class_run *run, const student_work *work, kb_text *out)
{
    for (size_t e = 0; e < run->column_count; e++) {
        uint64_t unused;
        graded_exercise graded;
        if (store_get(&run->store, work->key, run->columns[e].assigned->exercise->name, &unused,
                      &graded)) {
            char *report = feedback_on_exercise(&graded, LONGEST_REPORT);
            kb_text_printf(out, "\n%s\n\n%s", "----------------------------------------", report);
            free(report);
        }
        graded_exercise_free(&graded);
    }
}

static kb_text feedback_for(const class_run *run, const person *p)
{
    kb_text head = {0}, text = {0};
    char *label = identity_label(&p->who);
    if (run->course->chosen.name)
        kb_text_printf(&head, "%s: ", run->course->chosen.title);
    kb_text_printf(&head, "%seedback for %s\n\n", head.length ? "f" : "F", label);
    append_scores(run, p, &head);
    append_remarks(run, p, &head);
    char *safe = kb_safe_text(head.data);
    kb_text_printf(&text, "%s", safe);
    if (p->submission != NO_INDEX)
        append_reports(run, &run->roster.submissions[p->submission], &text);
    free(safe);
    free(label);
    kb_text_free(&head);
    return text;
}

static kb_status write_under(const char *folder, const char *name, const kb_text *text)
{
    char *path = kb_format("%s/%s", folder, name), *parent = kb_parent_dir(path);
    kb_status status = kb_make_dirs(parent);
    if (status == KB_OK)
        status = kb_write_file(path, text->data, text->length);
    free(parent);
    free(path);
    return status;
}

/* Canvas finds the student by the ids in the name, but shows the file under the name of the upload
 * with that id. So the answer to a zip must be a zip, or it would not open. */
static kb_status stage_for_canvas(const class_run *run, const char *folder, const char *prefix,
                                  const char *upload_name, const kb_text *text)
{
    const char *dot = strrchr(upload_name, '.');
    bool is_zip = dot && strcasecmp(dot, ".zip") == 0;
    char *name = kb_format("%sfeedback.%s", prefix, is_zip ? "zip" : "txt");
    char *inner = kb_format("%s/inner", run->staging), *path = kb_format("%s/%s", folder, name);
    kb_status status = write_under(is_zip ? inner : folder, is_zip ? "feedback.txt" : name, text);
    if (status == KB_OK && is_zip)
        status = pack_folder(inner, NULL, path);
    free(path);
    free(inner);
    free(name);
    return status;
}

static kb_status stage_for_upload(const class_run *run, const char *folder,
                                  const student_work *work, const kb_text *text)
{
    entry_name parsed = {0};
    bool has_entry = work->entry && strlen(work->entry) < NAME_MAX - sizeof "feedback.txt";
    bool is_moodle = has_entry && entry_name_of_moodle(work->entry, &parsed);
    bool is_canvas = has_entry && !is_moodle && run->roster.platform == PLATFORM_CANVAS &&
                     entry_name_of_canvas(work->entry, &parsed);
    char *prefix = is_moodle || is_canvas
                       ? kb_format("%.*s", (int)(parsed.file - work->entry), work->entry)
                       : kb_strdup(work->key);
    char *name = kb_format("%s%sfeedback.txt", prefix, is_moodle && *parsed.file ? "" : "/");
    kb_status status = is_canvas ? stage_for_canvas(run, folder, prefix, parsed.file, text)
                                 : write_under(folder, name, text);
    free(name);
    free(prefix);
    identity_free(&parsed.who);
    return status;
}

static bool is_sender(const person *p, const student_work *work)
{
    return !strcmp(p->who.name, work->members->name) && !strcmp(p->who.id, work->members->id);
}

/* A platform knows only who sent the work; for a Moodle team, that is none of its members. */
static size_t *choose_recipients(const class_run *run)
{
    size_t *recipients = kb_alloc(run->roster.count, sizeof *recipients);
    for (size_t i = 0; i < run->person_count; i++) {
        const person *p = &run->people[i];
        if (p->submission != NO_INDEX &&
            (!recipients[p->submission] || is_sender(p, &run->roster.submissions[p->submission])))
            recipients[p->submission] = i + 1;
    }
    return recipients;
}

static kb_status write_all(const class_run *run, const char *folder, publisher *out)
{
    size_t *recipients = choose_recipients(run);
    kb_status status = kb_make_dirs(folder);
    for (size_t i = 0; status == KB_OK && i < run->person_count; i++) {
        const person *p = &run->people[i];
        kb_text text = feedback_for(run, p);
        char *name = kb_format("feedback/%s.txt", p->key);
        status = publish(out, name, &text);
        if (status == KB_OK && p->submission != NO_INDEX && recipients[p->submission] == i + 1)
            status = stage_for_upload(run, folder, &run->roster.submissions[p->submission], &text);
        if (status == KB_OK && p->unused_submission != NO_INDEX &&
            !recipients[p->unused_submission])
            status = stage_for_upload(run, folder, &run->roster.submissions[p->unused_submission],
                                      &text);
        free(name);
        kb_text_free(&text);
    }
    free(recipients);
    return status;
}

kb_status feedback_publish(const class_run *run, publisher *out)
{
    char *folder = kb_format("%s/upload", run->staging), *zip = kb_format("%s.zip", folder);
    kb_status status = write_all(run, folder, out);
    if (status == KB_OK)
        status = pack_folder(folder, NULL, zip);
    if (status == KB_OK)
        status = publish_copy(out, "feedback.zip", zip);
    free(zip);
    free(folder);
    return status;
}
