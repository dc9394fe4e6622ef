#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/grade/grade.h"
#include "confine/confine.h"
#include "judge/judge.h"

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

static void count_faults(column *col, const surveyed_answer *seen, const judge_result *result)
{
    const kb_finding *cause = result->findings;
    if (result->verdict == VERDICT_NOT_CHECKED || result->verdict == VERDICT_MISSING)
        return;
    if (!seen->has_work)
        count_fault(col, "starter", "handed in unedited");
    else if (result->finding_count > 0)
        count_fault(col,
                    cause->pattern ? kb_say("%s: %s", kb_finding_name(cause), cause->pattern).text
                                   : kb_finding_name(cause),
                    cause->message);
    if (result->speed.bottleneck)
        count_fault(col, "slow", result->speed.bottleneck);
}

/* What the notices on one submission are gathered in, so that each thing is said once. */
typedef struct {
    const grading_plan *plan;
    const people *everyone;
    notices *notes;
    size_t index; /* of the submission */
    const identity *who;
    guess_list guesses, troubles;
    kb_text zeros; /* the exercises that score 0 for those troubles */
    size_t unfinished, outdated, answers;
    size_t counted; /* results that no adjustment replaces */
    bool has_trouble;
    unsigned missing_protections;
} review;

/* Whether the teacher has given everyone who shares the work a score in place of this one. */
static bool is_overridden(const review *r, const exercise *ex)
{
    for (const person *p = r->everyone->items; p < r->everyone->items + r->everyone->count; p++)
        if (p->submission == r->index && !person_change(p, CHANGE_SCORE, ex->name) &&
            !person_change(p, CHANGE_TOTAL, NULL))
            return false;
    return true;
}

static void note_near_miss(const judge_result *result, const exercise *ex, review *r)
{
    size_t right = 0, unsafe = 0;
    for (const result_group *g = result->groups; g != result->groups + result->group_count; g++) {
        bool is_of_cases = false; /* and not the full size, or a run on a device */
        for (size_t i = 0; i < ex->case_count; i++)
            is_of_cases |= strcmp(ex->cases[i].group, g->name) == 0;
        right += is_of_cases ? g->passed + g->right_but_unsafe : 0;
        unsafe += g->right_but_unsafe;
    }
    const kb_finding *cause = result->findings;
    if (cause->kind == KB_FINDING_HOST_WORK || !judge_is_near_miss(right, ex->case_count))
        return;
    kb_phrase place = {""};
    if (cause->place_count > 0 && cause->places->line > 0)
        place = kb_say(" on line %u", cause->places->line);
    notices_add(r->notes, NOTICE_NEAR_MISS, r->who,
                "%s scores %s of %s: right in %zu of %zu cases%s; %s%s (%s)", ex->name,
                points_text(result->score).text, points_text(result->max_score).text, right,
                ex->case_count, unsafe ? kb_say(", %zu of them unsafe", unsafe).text : "",
                kb_finding_name(cause), place.text,
                cause->case_text ? cause->case_text : "in no one case");
}

static void review_result(const surveyed_answer *seen, const exercise *ex,
                          const judge_result *result, review *r)
{
    const kb_finding *cause = result->finding_count ? result->findings : NULL;
    r->counted++;
    if (cause && seen->has_work && result->verdict != VERDICT_PASS &&
        result->verdict != VERDICT_NOT_CHECKED)
        note_near_miss(result, ex, r);
    if (cause && result->verdict == VERDICT_NOT_CHECKED)
        notices_add(r->notes, NOTICE_NOT_CHECKED, r->who, "%s: %s", result->exercise,
                    cause->message);
    /* That a file is simply not there needs no one's judgement. */
    if (cause && result->verdict == VERDICT_MISSING && (seen->has_work || seen->has_trouble)) {
        guess_add(&r->troubles, "%s", cause->message);
        kb_text_printf(&r->zeros, "%s%s", r->zeros.length ? ", " : "", result->exercise);
    }
}

static void read_mark(const surveyed_answer *seen, column *col, review *r)
{
    mark *m = &col->marks[r->index];
    uint64_t fingerprint;
    graded_exercise graded;
    const judge_result *result = &graded.result;
    m->is_graded = store_get(r->plan->store, r->plan->roster->submissions[r->index].key,
                             col->assigned->exercise->name, &fingerprint, &graded);
    m->is_current = m->is_graded && fingerprint == seen->fingerprint;
    r->unfinished += !m->is_graded;
    r->outdated += m->is_graded && !m->is_current;
    r->answers += seen->has_work;
    r->has_trouble |= seen->has_trouble;
    if (m->is_graded) {
        m->verdict = result->verdict;
        m->score = result->score;
        count_faults(col, seen, result);
        guess_add_all(&r->guesses, &result->guesses);
        if (!is_overridden(r, col->assigned->exercise))
            review_result(seen, col->assigned->exercise, result, r);
        if (m->verdict != VERDICT_NOT_CHECKED)
            r->missing_protections |= confine_lacking(graded.protections);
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

static void note_review(const review *r, size_t columns, const char *refusals)
{
    notices *notes = r->notes;
    if (r->unfinished)
        notices_add(notes, NOTICE_NOT_GRADED, r->who, "%zu of %zu exercises have no result yet",
                    r->unfinished, columns);
    if (r->outdated)
        notices_add(notes, NOTICE_NOT_GRADED, r->who,
                    "keeps %zu earlier score%s, though the files or the rules have changed",
                    r->outdated, r->outdated == 1 ? "" : "s");
    for (size_t i = 0; i < r->troubles.count; i++)
        notices_add(notes, NOTICE_FILES, r->who, "%s%s", r->troubles.items[i],
                    i + 1 < r->troubles.count ? "" : kb_say(" (0 for %s)", r->zeros.data).text);
    if (r->counted > 0 && r->answers == 0 && r->troubles.count == 0 && !r->has_trouble)
        notices_add(notes, NOTICE_FILES, r->who, "no answer to any exercise was found");
    for (size_t i = 0; i < r->guesses.count; i++)
        notices_add(notes, NOTICE_GUESS, r->who, "%s", r->guesses.items[i]);
    if (*refusals && !(r->troubles.count > 0 && strcmp(*r->troubles.items, refusals) == 0))
        notices_add(notes, NOTICE_DOWNLOAD, r->who, "%s", refusals);
}

mark_table marks_collect(const grading_plan *plan, const survey *s, const people *everyone,
                         notices *notes)
{
    mark_table marks = {s->count, kb_alloc(s->count, sizeof *marks.columns)};
    for (size_t e = 0; e < s->count; e++) {
        marks.columns[e] =
            (column){s->exercises[e].assigned, kb_alloc(plan->roster->count, sizeof(mark))};
        marks.max_total += s->exercises[e].assigned->points;
    }
    const assignment *a = &plan->course->chosen;
    if (!a->is_narrowed && a->part_count > 0) {
        marks.parts = a->parts;
        marks.part_count = a->part_count;
        marks.max_total = a->whole_points;
    }
    size_t stored = 0;
    unsigned missing_protections = 0;
    for (size_t i = 0; i < plan->roster->count; i++) {
        review r = {plan, everyone, notes, i, plan->roster->submissions[i].members};
        for (size_t e = 0; e < s->count; e++)
            read_mark(&s->exercises[e].answers[i], &marks.columns[e], &r);
        note_review(&r, s->count, s->refusals[i]);
        stored += r.unfinished < s->count;
        missing_protections |= r.missing_protections;
        guess_list_free(&r.guesses);
        guess_list_free(&r.troubles);
        kb_text_free(&r.zeros);
    }
    for (unsigned bit = 1; bit & CONFINE_ALL; bit <<= 1)
        if (missing_protections & bit)
            notices_add(notes, NOTICE_UNCONFINED, NULL, "without \"%s\", %s",
                        confine_protection_name(bit), confine_protection_advice(bit));
    size_t all = store_count_keys(plan->store);
    if (all > stored && notes->by_topic[NOTICE_NOT_GRADED] == 0)
        notices_add(notes, NOTICE_DOWNLOAD, NULL,
                    "%zu submission%s graded earlier %s not in this download, and so not in the "
                    "grades; results/ still has the results",
                    all - stored, all - stored == 1 ? "" : "s", all - stored == 1 ? "is" : "are");
    return marks;
}

size_t marks_width(const mark_table *marks)
{
    return marks->count + marks->part_count;
}

const char *marks_name(const mark_table *marks, size_t index)
{
    return index < marks->count ? marks->columns[index].assigned->exercise->name
                                : marks->parts[index - marks->count].name;
}

double marks_maximum(const mark_table *marks, size_t index)
{
    return index < marks->count ? marks->columns[index].assigned->points
                                : marks->parts[index - marks->count].points;
}

void mark_table_free(mark_table *marks)
{
    for (column *col = marks->columns; col < marks->columns + marks->count; col++) {
        for (size_t i = 0; i < col->fault_count; i++) {
            free(col->faults[i].kind);
            free(col->faults[i].example);
        }
        free(col->faults);
        free(col->marks);
        free(col->gpu);
    }
    free(marks->columns);
}
