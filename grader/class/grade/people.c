/* Who gets a grade, for which work, and in which row of the gradebook. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/gradebook/row_finder.h"
#include "class/run.h"
#include "term/term.h"

static bool is_key_taken(const char *key, const void *context)
{
    const class_run *run = context;
    for (size_t i = 0; i < run->person_count; i++)
        if (strcasecmp(run->people[i].key, key) == 0)
            return true;
    return false;
}

/* Takes over `who`. */
static size_t add_person(class_run *run, identity who, size_t submission_index, size_t row)
{
    char *key = identity_file_name(&who, is_key_taken, run);
    *KB_PUSH(run->people, run->person_count) = (person){who, key, submission_index, NO_INDEX, row};
    return run->person_count - 1;
}

void person_free(person *p)
{
    identity_free(&p->who);
    free(p->key);
    free(p->changes);
    free(p->scores);
    free(p->lateness);
}

static size_t the_row(class_run *run, const identity *who, const found_rows *found)
{
    if (found->count == 1 && found->is_by_name)
        notices_add(&run->notes, NOTICE_GUESS, who, "matched by name to the gradebook's \"%s\"",
                    run->book.rows[found->rows[0]].name);
    if (found->count == 1)
        return found->rows[0];
    if (found->count == 0)
        notices_add(&run->notes, NOTICE_GRADEBOOK, who, "has no row, so their score is not in it");
    else
        notices_add(&run->notes, NOTICE_GRADEBOOK, who,
                    "could be on line %u or %u, so neither was filled",
                    table_line(&run->book.table, found->rows[0]),
                    table_line(&run->book.table, found->rows[1]));
    return NO_INDEX;
}

static void add_member(class_run *run, size_t submission_index, const identity *who)
{
    found_rows found = {0};
    if (run->options->gradebook)
        found = rows_of_student(&run->book, run->roster.platform, who);
    if (found.is_team && found.count > 0) {
        for (size_t i = 0; i < found.count; i++)
            add_person(run, row_identity(&run->book, found.rows[i]), submission_index,
                       found.rows[i]);
    } else {
        add_person(run, identity_of(who->name, who->id, who->email), submission_index,
                   run->options->gradebook ? the_row(run, who, &found) : NO_INDEX);
    }
    free(found.rows);
}

static bool is_called(const person *p, const char *label, bool by_name)
{
    if (!by_name)
        return is_same_id(p->who.id, label) || is_same_id(p->who.email, label) ||
               strcmp(p->key, label) == 0;
    char *name = fold_name(p->who.name), *wanted = fold_name(label);
    bool is_same = *name && strcmp(name, wanted) == 0;
    free(wanted);
    free(name);
    return is_same;
}

static size_t person_in_row(class_run *run, size_t row)
{
    for (size_t i = 0; i < run->person_count; i++)
        if (run->people[i].row == row)
            return i;
    return add_person(run, row_identity(&run->book, row), NO_INDEX, row);
}

/* KB_NOT_FOUND if no one has that label. One who is only in the gradebook becomes a person. */
static kb_status find_person(class_run *run, const char *label, size_t *out)
{
    size_t count = 0;
    for (int by_name = 0; by_name < 2 && count == 0; by_name++)
        for (size_t i = 0; i < run->person_count; i++)
            if (is_called(&run->people[i], label, by_name) && count++ == 0)
                *out = i;
    if (count == 0 && run->options->gradebook) {
        found_rows found = rows_labelled(&run->book, label);
        if ((count = found.count) == 1)
            *out = person_in_row(run, found.rows[0]);
        free(found.rows);
    }
    if (count > 1)
        return kb_fail(KB_INVALID, "%zu students are called \"%s\"; give the id", count, label);
    if (count == 1)
        return KB_OK;
    nearest guess = {.typed = label};
    for (size_t i = 0; i < run->person_count && !is_all_digits(label); i++)
        nearest_offer(&guess, run->people[i].who.name);
    return kb_fail(KB_NOT_FOUND, "no student in the download%s is called \"%s\"%s",
                   run->options->gradebook ? " or the gradebook" : "", label,
                   guess.best ? kb_say("; did you mean \"%s\"?", guess.best).text : "");
}

/* Without a gradebook, nothing lists those who handed in nothing themselves. */
static kb_status find_or_add_person(class_run *run, const char *label, size_t *out)
{
    kb_status status = find_person(run, label, out);
    if (status != KB_NOT_FOUND || run->options->gradebook)
        return status;
    *out = add_person(run, identity_of(label, label, ""), NO_INDEX, NO_INDEX);
    notices_add(&run->notes, NOTICE_DOWNLOAD, &run->people[*out].who,
                "is named in %s, but is not in the download", ADJUSTMENTS_FILE);
    return KB_OK;
}

static void replace_files(class_run *run, person *p, const change *c)
{
    roster *r = &run->roster;
    if (p->submission == NO_INDEX) {
        p->submission = r->count;
        roster_add(r, identity_of(p->who.name, p->who.id, p->who.email));
        roster_choose_key(r, p->submission);
    }
    student_work_replace_files(&r->submissions[p->submission], c->path);
}

static kb_status pair_up(class_run *run, size_t first, const change *c)
{
    size_t second;
    KB_TRY(find_or_add_person(run, c->value, &second));
    person *a = &run->people[first], *b = &run->people[second];
    if (a->submission == NO_INDEX)
        a->submission = b->submission;
    if (a->submission == NO_INDEX)
        return kb_fail(KB_INVALID, "neither %s nor %s is in the download", c->student, c->value);
    if (b->submission != NO_INDEX && b->submission != a->submission) {
        b->unused_submission = b->submission;
        notices_add(&run->notes, NOTICE_DOWNLOAD, &b->who,
                    "handed in work too, but gets the grade of their partner %s", a->who.name);
    }
    b->submission = a->submission;
    return KB_OK;
}

static kb_status apply(class_run *run, const change *c)
{
    size_t index;
    bool may_be_absent =
        c->kind == CHANGE_EXTENSION || c->kind == CHANGE_FILES || c->kind == CHANGE_PARTNER;
    KB_TRY(may_be_absent ? find_or_add_person(run, c->student, &index)
                         : find_person(run, c->student, &index));
    person *p = &run->people[index];
    p->changes = kb_grow(p->changes, p->change_count, sizeof(void *));
    p->changes[p->change_count++] = c;
    notices_add(&run->notes, NOTICE_ADJUSTED, &p->who, "%s: %s%s%s%s", c->name, c->value,
                *c->note ? " (" : "", c->note, *c->note ? ")" : "");
    if (c->kind == CHANGE_FILES)
        replace_files(run, p, c);
    return c->kind == CHANGE_PARTNER ? pair_up(run, index, c) : KB_OK;
}

/* Files first and then pairs, since the other rows may name those whom these bring in. */
static kb_status apply_adjustments(class_run *run)
{
    const adjustments *all = &run->adjustments;
    for (int pass = 0; pass < 3; pass++)
        for (const change *c = all->changes; c != all->changes + all->count; c++)
            if (pass == (c->kind == CHANGE_FILES     ? 0
                         : c->kind == CHANGE_PARTNER ? 1
                                                     : 2) &&
                apply(run, c) != KB_OK)
                return kb_fail(KB_INVALID, "%s:%u: %s", all->path, c->line, kb_last_error());
    return KB_OK;
}

/* An extension may be given before there is any work, and must not turn into a zero. */
static void drop_those_with_nothing(class_run *run)
{
    size_t kept = 0;
    for (person *p = run->people; p < run->people + run->person_count; p++) {
        bool has_score = p->submission != NO_INDEX;
        for (size_t i = 0; i < p->change_count; i++)
            has_score |= p->changes[i]->kind == CHANGE_TOTAL || p->changes[i]->kind == CHANGE_SCORE;
        if (has_score) {
            run->people[kept++] = *p;
        } else {
            if (p->row != NO_INDEX && person_change(run, p, CHANGE_EXTENSION, NULL))
                run->book.rows[p->row].is_awaited = true;
            person_free(p);
        }
    }
    run->person_count = kept;
}

static kb_status choose_student(class_run *run, const char *label)
{
    size_t index;
    if (find_person(run, label, &index) != KB_OK)
        return kb_fail(KB_INVALID, "--student: %s", kb_last_error());
    run->alone = run->people[index].submission;
    if (run->alone == NO_INDEX)
        return kb_fail(KB_INVALID, "--student: the download has nothing from \"%s\"", label);
    return KB_OK;
}

kb_status people_gather(class_run *run)
{
    if (run->options->gradebook)
        rows_learn_keys(&run->book, &run->roster);
    for (size_t i = 0; i < run->roster.count; i++)
        for (size_t member = 0; member < run->roster.submissions[i].member_count; member++)
            add_member(run, i, &run->roster.submissions[i].members[member]);
    KB_TRY(apply_adjustments(run));
    if (run->options->student)
        KB_TRY(choose_student(run, run->options->student));
    drop_those_with_nothing(run);
    return KB_OK;
}

const change *person_change(const class_run *run, const person *p, change_kind kind,
                            const exercise *ex)
{
    bool is_shared =
        (kind == CHANGE_EXTENSION || kind == CHANGE_SUBMITTED) && p->submission != NO_INDEX;
    const person *first = is_shared ? run->people : p;
    const change *last = NULL;
    for (const person *other = first; other < first + (is_shared ? run->person_count : 1); other++)
        for (size_t i = 0; other->submission == p->submission && i < other->change_count; i++) {
            const change *c = other->changes[i];
            if (c->kind == kind && c->exercise == ex && (!last || c->line > last->line))
                last = c;
        }
    return last;
}
