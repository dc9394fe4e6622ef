/* Who gets a grade, for which work, and in which row of the gradebook. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/grade/grade.h"
#include "term/term.h"

typedef struct {
    roster *roster;
    const gradebook *book; /* or NULL */
    notices *notes;
    people *out;
} gathering;

static bool is_key_taken(const char *key, const void *context)
{
    const gathering *g = context;
    for (size_t i = 0; i < g->out->count; i++)
        if (strcasecmp(g->out->items[i].key, key) == 0)
            return true;
    return false;
}

/* Takes over `who`. */
static size_t add_person(const gathering *g, identity who, size_t submission_index, size_t row)
{
    char *key = identity_file_name(&who, is_key_taken, g);
    *KB_PUSH(g->out->items, g->out->count) = (person){who, key, submission_index, NO_INDEX, row};
    return g->out->count - 1;
}

static void person_free(person *p)
{
    identity_free(&p->who);
    free(p->key);
    free(p->changes);
}

static size_t the_row(const gathering *g, const identity *who, const found_rows *found)
{
    if (found->count == 1 && found->is_by_name)
        notices_add(g->notes, NOTICE_GUESS, who, "matched by name to the gradebook's \"%s\"",
                    g->book->rows[found->rows[0]].name);
    if (found->count == 1)
        return found->rows[0];
    if (found->count == 0)
        notices_add(g->notes, NOTICE_GRADEBOOK, who, "has no row, so their score is not in it");
    else
        notices_add(g->notes, NOTICE_GRADEBOOK, who,
                    "could be on line %u or %u, so neither was filled",
                    table_line(&g->book->table, found->rows[0]),
                    table_line(&g->book->table, found->rows[1]));
    return NO_INDEX;
}

static void add_member(const gathering *g, size_t submission_index, const identity *who)
{
    found_rows found = {0};
    if (g->book)
        found = rows_of_student(g->book, g->roster->platform, who);
    if (found.is_team && found.count > 0) {
        for (size_t i = 0; i < found.count; i++)
            add_person(g, row_identity(g->book, found.rows[i]), submission_index, found.rows[i]);
    } else {
        add_person(g, identity_of(who->name, who->id, who->email), submission_index,
                   g->book ? the_row(g, who, &found) : NO_INDEX);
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

static size_t person_in_row(const gathering *g, size_t row)
{
    for (size_t i = 0; i < g->out->count; i++)
        if (g->out->items[i].row == row)
            return i;
    return add_person(g, row_identity(g->book, row), NO_INDEX, row);
}

/* KB_NOT_FOUND if no one has that label. One who is only in the gradebook becomes a person. */
static kb_status find_person(const gathering *g, const char *label, size_t *out)
{
    size_t count = 0;
    for (int by_name = 0; by_name < 2 && count == 0; by_name++)
        for (size_t i = 0; i < g->out->count; i++)
            if (is_called(&g->out->items[i], label, by_name) && count++ == 0)
                *out = i;
    if (count == 0 && g->book) {
        found_rows found = rows_labelled(g->book, label);
        if ((count = found.count) == 1)
            *out = person_in_row(g, found.rows[0]);
        free(found.rows);
    }
    if (count > 1)
        return kb_fail(KB_INVALID, "%zu students are called \"%s\"; give the id", count, label);
    if (count == 1)
        return KB_OK;
    nearest guess = {.typed = label};
    for (size_t i = 0; i < g->out->count && !is_all_digits(label); i++)
        nearest_offer(&guess, g->out->items[i].who.name);
    return kb_fail(KB_NOT_FOUND, "no student in the download%s is called \"%s\"%s",
                   g->book ? " or the gradebook" : "", label,
                   guess.best ? kb_say("; did you mean \"%s\"?", guess.best).text : "");
}

/* Without a gradebook, nothing lists those who handed in nothing themselves. */
static kb_status find_or_add_person(const gathering *g, const char *label, size_t *out)
{
    kb_status status = find_person(g, label, out);
    if (status != KB_NOT_FOUND || g->book)
        return status;
    *out = add_person(g, identity_of(label, label, ""), NO_INDEX, NO_INDEX);
    notices_add(g->notes, NOTICE_DOWNLOAD, &g->out->items[*out].who,
                "is named in %s, but is not in the download", ADJUSTMENTS_FILE);
    return KB_OK;
}

static void replace_files(const gathering *g, person *p, const change *c)
{
    roster *r = g->roster;
    if (p->submission == NO_INDEX) {
        p->submission = r->count;
        roster_add(r, identity_of(p->who.name, p->who.id, p->who.email));
        roster_choose_key(r, p->submission);
    }
    student_work_replace_files(&r->submissions[p->submission], c->path);
}

static kb_status pair_up(const gathering *g, size_t first, const change *c)
{
    size_t second;
    KB_TRY(find_or_add_person(g, c->value, &second));
    person *a = &g->out->items[first], *b = &g->out->items[second];
    if (a->submission == NO_INDEX)
        a->submission = b->submission;
    if (a->submission == NO_INDEX)
        return kb_fail(KB_INVALID, "neither %s nor %s is in the download", c->student, c->value);
    if (b->submission != NO_INDEX && b->submission != a->submission) {
        b->unused_submission = b->submission;
        notices_add(g->notes, NOTICE_DOWNLOAD, &b->who,
                    "handed in work too, but gets the grade of their partner %s", a->who.name);
    }
    b->submission = a->submission;
    return KB_OK;
}

static void note_change(const gathering *g, const identity *who, const change *c)
{
    notices_add(g->notes, NOTICE_ADJUSTED, who, "%s%s: %s%s%s%s", who ? "" : "everyone: ", c->name,
                c->value, *c->note ? " (" : "", c->note, *c->note ? ")" : "");
}

static void give_change(person *p, const change *c)
{
    p->changes = kb_grow(p->changes, p->change_count, sizeof(void *));
    p->changes[p->change_count++] = c;
}

static kb_status apply(const gathering *g, const change *c)
{
    if (c->is_for_everyone)
        return KB_OK;
    size_t index;
    bool may_be_absent =
        c->kind == CHANGE_EXTENSION || c->kind == CHANGE_FILES || c->kind == CHANGE_PARTNER;
    KB_TRY(may_be_absent ? find_or_add_person(g, c->student, &index)
                         : find_person(g, c->student, &index));
    person *p = &g->out->items[index];
    give_change(p, c);
    note_change(g, &p->who, c);
    if (c->kind == CHANGE_FILES)
        replace_files(g, p, c);
    return c->kind == CHANGE_PARTNER ? pair_up(g, index, c) : KB_OK;
}

/* Files first and then pairs, since the other rows may name those whom these bring in. */
static kb_status apply_adjustments(const gathering *g, const adjustments *all)
{
    for (int pass = 0; pass < 3; pass++)
        for (const change *c = all->changes; c != all->changes + all->count; c++)
            if (pass == (c->kind == CHANGE_FILES     ? 0
                         : c->kind == CHANGE_PARTNER ? 1
                                                     : 2) &&
                apply(g, c) != KB_OK)
                return kb_fail(KB_INVALID, "%s:%u: %s", all->path, c->line, kb_last_error());
    return KB_OK;
}

/* An extension may be given before there is any work, and must not turn into a zero. */
static void drop_those_with_nothing(people *everyone)
{
    size_t kept = 0;
    for (person *p = everyone->items; p < everyone->items + everyone->count; p++) {
        bool has_score = p->submission != NO_INDEX;
        for (size_t i = 0; i < p->change_count; i++)
            has_score |= p->changes[i]->kind == CHANGE_TOTAL ||
                         p->changes[i]->kind == CHANGE_SCORE || p->changes[i]->kind == CHANGE_BONUS;
        if (has_score) {
            everyone->items[kept++] = *p;
        } else {
            if (p->row != NO_INDEX && person_change(p, CHANGE_EXTENSION, NULL))
                everyone->is_awaited[p->row] = true;
            person_free(p);
        }
    }
    everyone->count = kept;
}

/* It reaches those who get a grade, and gives none to those who handed in nothing. */
static void apply_to_everyone(const gathering *g, const adjustments *all)
{
    for (const change *c = all->changes; c != all->changes + all->count; c++) {
        if (!c->is_for_everyone)
            continue;
        note_change(g, NULL, c);
        for (size_t i = 0; i < g->out->count; i++)
            give_change(&g->out->items[i], c);
        if (c->kind == CHANGE_EXTENSION)
            g->out->general_extension = c;
    }
}

static void set_name(identity *who, const char *name)
{
    free(who->name);
    who->name = kb_strdup(name);
}

/* Canvas and plain folders give only a file's name. The keys stay, since they name stored results.
 */
static void take_gradebook_names(const gathering *g)
{
    platform source = g->roster->platform;
    if (!g->book || !g->book->has_names ||
        (source != PLATFORM_CANVAS && source != PLATFORM_FOLDERS))
        return;
    for (person *p = g->out->items; p < g->out->items + g->out->count; p++) {
        const char *name = p->row == NO_INDEX ? "" : g->book->rows[p->row].name;
        size_t own = p->unused_submission != NO_INDEX ? p->unused_submission : p->submission;
        identity *sender = own == NO_INDEX ? NULL : g->roster->submissions[own].members;
        if (!*name || !sender || strcmp(sender->name, p->who.name) != 0 ||
            strcmp(sender->id, p->who.id) != 0)
            continue;
        set_name(&p->who, name);
        notices_rename(g->notes, sender, &p->who);
        set_name(sender, name);
    }
}

static kb_status choose_student(const gathering *g, const char *label)
{
    size_t index;
    if (find_person(g, label, &index) != KB_OK)
        return KB_INVALID;
    g->out->chosen = g->out->items[index].submission;
    if (g->out->chosen == NO_INDEX)
        return kb_fail(KB_INVALID, "the download has nothing from \"%s\"", label);
    return KB_OK;
}

kb_status people_gather(roster *students, const gradebook *book, const adjustments *changes,
                        const char *student, notices *notes, people *out)
{
    *out = (people){.chosen = NO_INDEX,
                    .is_awaited = book ? kb_alloc(book->table.count, sizeof(bool)) : NULL};
    const gathering g = {students, book, notes, out};
    for (size_t i = 0; i < students->count; i++)
        for (size_t member = 0; member < students->submissions[i].member_count; member++)
            add_member(&g, i, &students->submissions[i].members[member]);
    KB_TRY(apply_adjustments(&g, changes));
    if (student)
        KB_TRY(choose_student(&g, student));
    drop_those_with_nothing(out);
    apply_to_everyone(&g, changes);
    take_gradebook_names(&g);
    return KB_OK;
}

void people_free(people *everyone)
{
    for (size_t i = 0; i < everyone->count; i++)
        person_free(&everyone->items[i]);
    free(everyone->items);
    free(everyone->is_awaited);
}

bool change_outranks(const change *c, const change *other)
{
    if (!other || c->is_for_everyone != other->is_for_everyone)
        return !other || other->is_for_everyone;
    return c->line > other->line;
}

const change *person_change(const person *p, change_kind kind, const char *scored)
{
    const change *best = NULL;
    for (size_t i = 0; i < p->change_count; i++) {
        const change *c = p->changes[i];
        if (c->kind == kind && c->scored == scored && change_outranks(c, best))
            best = c;
    }
    return best;
}
