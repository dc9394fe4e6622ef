#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/run.h"
#include "confine/confine.h"

static void count_fault(column *col, const char *kind, const char *example)
{
    size_t at = 0;
    while (at < col->fault_count && strcmp(col->faults[at].kind, kind) != 0)
        at++;
    if (at == col->fault_count)
        *KB_PUSH(col->faults, col->fault_count) =
            (fault){kb_strdup(kind), kb_format("%.*s", (int)strcspn(example, "\n"), example)};
    col->faults[at].count++;
    for (; at > 0 && col->faults[at].count > col->faults[at - 1].count; at--) {
        fault commoner = col->faults[at];
        col->faults[at] = col->faults[at - 1];
        col->faults[at - 1] = commoner;
    }
}

static void count_faults(column *col, const mark *m, const judge_result *result)
{
    const result_finding *cause = result->findings;
    if (result->verdict == VERDICT_NOT_CHECKED || result->verdict == VERDICT_MISSING)
        return;
    if (!m->has_work)
        count_fault(col, "starter", "handed in unedited");
    else if (result->finding_count > 0)
        count_fault(
            col, cause->pattern ? kb_say("%s: %s", cause->kind, cause->pattern).text : cause->kind,
            cause->message);
    if (result->speed.bottleneck)
        count_fault(col, "slow", result->speed.bottleneck);
}

/* What the notices on one submission are gathered in, so that each thing is said once. */
typedef struct {
    const identity *who;
    guess_list guesses, troubles;
    size_t unfinished, outdated, answers;
    bool has_trouble;
} review;

/* Whether the teacher has given everyone who shares the work a score in place of this one. */
static bool is_overridden(const class_run *run, size_t submission_index, const exercise *ex)
{
    for (const person *p = run->people; p < run->people + run->person_count; p++)
        if (p->submission == submission_index && !person_change(run, p, CHANGE_SCORE, ex) &&
            !person_change(run, p, CHANGE_TOTAL, NULL))
            return false;
    return true;
}

static void review_result(class_run *run, const mark *m, const judge_result *result, review *r)
{
    const result_finding *cause = result->finding_count ? result->findings : NULL;
    guess_add_all(&r->guesses, &result->guesses);
    if (cause && result->verdict == VERDICT_NOT_CHECKED)
        notices_add(&run->notes, NOTICE_NOT_CHECKED, r->who, "%s: %s", result->exercise,
                    cause->message);
    /* That a file is simply not there needs no one's judgement. */
    else if (cause && result->verdict == VERDICT_MISSING && (m->has_work || m->has_trouble))
        guess_add(&r->troubles, "%s", cause->message);
}

static void read_mark(class_run *run, size_t submission_index, column *col, review *r)
{
    mark *m = mark_of(run, submission_index, col->assigned);
    uint64_t fingerprint;
    graded_exercise graded;
    const judge_result *result = &graded.result;
    m->is_graded = store_get(&run->store, run->roster.submissions[submission_index].key,
                             col->assigned->exercise->name, &fingerprint, &graded);
    m->is_current = m->is_graded && fingerprint == m->fingerprint;
    r->unfinished += !m->is_graded;
    r->outdated += m->is_graded && !m->is_current;
    r->answers += m->has_work;
    r->has_trouble |= m->has_trouble;
    if (m->is_graded) {
        m->verdict = result->verdict;
        m->score = result->score;
        count_faults(col, m, result);
        if (m->verdict != VERDICT_NOT_CHECKED ||
            !is_overridden(run, submission_index, col->assigned->exercise))
            review_result(run, m, result, r);
        if (m->verdict != VERDICT_NOT_CHECKED)
            run->missing_protections |= CONFINE_ALL & ~graded.protections;
    }
    if (m->is_graded && result->speed.source != SPEED_NONE) {
        m->microseconds = result->speed.microseconds;
        m->reference_microseconds = result->speed.reference_microseconds;
        m->is_measured = result->speed.source == SPEED_MEASURED;
        if (!col->gpu && result->speed.gpu)
            col->gpu = kb_strdup(result->speed.gpu);
    }
    graded_exercise_free(&graded);
}

static void note_copy(class_run *run, const mark *m, const column *col, const identity *who)
{
    const likeness *copy = &m->copy;
    if (!copy->code_percent && !copy->has_comments)
        return;
    const shipped_files *shipped = &run->shipped[col->assigned - run->course->chosen.exercises];
    notices_add(&run->notes, NOTICE_COPY, who, "%s has %s%s%s of the shipped solution %s",
                col->assigned->exercise->name, copy->has_comments ? "comments" : "",
                copy->has_comments && copy->code_percent ? " and " : "",
                copy->code_percent ? kb_say("%u%% of the code", copy->code_percent).text : "",
                shipped->files[copy->file].name);
}

static void note_review(class_run *run, const student_work *work, const review *r)
{
    notices *notes = &run->notes;
    if (r->unfinished)
        notices_add(notes, NOTICE_NOT_GRADED, r->who, "%zu of %zu exercises have no result yet",
                    r->unfinished, run->column_count);
    if (r->outdated)
        notices_add(notes, NOTICE_NOT_GRADED, r->who,
                    "keeps %zu earlier score%s, though the files or the rules have changed",
                    r->outdated, r->outdated == 1 ? "" : "s");
    for (size_t i = 0; i < r->troubles.count; i++)
        notices_add(notes, NOTICE_FILES, r->who, "%s", r->troubles.items[i]);
    if (r->answers == 0 && r->troubles.count == 0 && !r->has_trouble)
        notices_add(notes, NOTICE_FILES, r->who, "no answer to any exercise was found");
    for (size_t i = 0; i < r->guesses.count; i++)
        notices_add(notes, NOTICE_GUESS, r->who, "%s", r->guesses.items[i]);
    kb_text refusals = {0};
    survey_refusals(run, work, &refusals);
    bool is_said = r->troubles.count > 0 && !strcmp(*r->troubles.items, kb_text_string(&refusals));
    if (refusals.length && !is_said)
        notices_add(notes, NOTICE_DOWNLOAD, r->who, "%s", refusals.data);
    kb_text_free(&refusals);
}

void marks_collect(class_run *run)
{
    size_t stored = 0;
    for (size_t i = 0; i < run->roster.count; i++) {
        review r = {.who = run->roster.submissions[i].members};
        for (column *col = run->columns; col < run->columns + run->column_count; col++) {
            read_mark(run, i, col, &r);
            note_copy(run, mark_of(run, i, col->assigned), col, r.who);
        }
        note_review(run, &run->roster.submissions[i], &r);
        stored += r.unfinished < run->column_count;
        guess_list_free(&r.guesses);
        guess_list_free(&r.troubles);
    }
    for (unsigned bit = 1; bit & CONFINE_ALL; bit <<= 1)
        if (run->missing_protections & bit)
            notices_add(&run->notes, NOTICE_UNCONFINED, NULL, "without \"%s\", %s",
                        confine_protection_name(bit), confine_protection_advice(bit));
    size_t all = store_count_keys(&run->store);
    if (all > stored && run->notes.by_topic[NOTICE_NOT_GRADED] == 0)
        notices_add(&run->notes, NOTICE_DOWNLOAD, NULL,
                    "%zu submission%s graded earlier %s not in this download, and so not in the "
                    "grades; results/ still has the results",
                    all - stored, all - stored == 1 ? "" : "s", all - stored == 1 ? "is" : "are");
}
