
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "course/rules.h"
#include "term/term.h"

typedef struct {
    const course_section *section;
    selection listed;
    assignment rules;
    char *mistake; /* or NULL */
} entry;

typedef struct {
    size_t count;
    entry *entries;
} term;

static kb_status refuse_section(const course_section *section)
{
    return section->mistake ? kb_fail(KB_INVALID, "%s", section->mistake) : KB_OK;
}

static kb_status read_assignment(const course_file *file, const catalogue *all, entry *e)
{
    course_value list = e->section->values[KEY_EXERCISES];
    kb_status status =
        list.text
            ? course_file_blame(file, list.line, selection_parse(all, list.text, &e->listed))
            : course_file_blame(file, e->section->line,
                                kb_fail(KB_INVALID, "%s needs a line like exercises = add, 05",
                                        e->section->assignment));
    KB_TRY(refuse_section(e->section));
    KB_TRY(status);
    for (size_t i = 1; i < file->count; i++)
        if (strcmp(file->sections[i].assignment, e->section->assignment) == 0)
            KB_TRY(refuse_section(&file->sections[i]));
    return rules_resolve(file, e->section, &e->listed, &e->rules);
}

/* Ends the last error with the names that there are. */
static kb_status list_assignments(const term *t)
{
    kb_text names = {0};
    for (size_t i = 0; i < t->count; i++)
        kb_text_printf(&names, "%s%s", i ? ", " : "", t->entries[i].section->assignment);
    kb_fail(KB_INVALID, "%s; the course has %s", kb_last_error(), t->count ? names.data : "none");
    kb_text_free(&names);
    return KB_INVALID;
}

/* Explains it if there is none. */
static entry *find_assignment(const term *t, const char *name)
{
    nearest guess = {.typed = name};
    for (size_t i = 0; i < t->count; i++) {
        if (strcmp(t->entries[i].section->assignment, name) == 0)
            return &t->entries[i];
        nearest_offer(&guess, t->entries[i].section->assignment);
    }
    kb_fail(KB_INVALID, "no assignment is named \"%s\"", name);
    if (guess.best)
        kb_fail(KB_INVALID, "%s; did you mean \"%s\"?", kb_last_error(), guess.best);
    else
        list_assignments(t);
    return NULL;
}

static kb_status require_exercise(const assignment *a, const char *name)
{
    nearest guess = {.typed = name};
    for (size_t i = 0; i < a->count; i++) {
        if (strcmp(a->exercises[i].exercise->name, name) == 0)
            return KB_OK;
        nearest_offer(&guess, a->exercises[i].exercise->name);
    }
    if (guess.best)
        return kb_fail(KB_INVALID, "%s has no exercise \"%s\"; did you mean \"%s\"?", a->name, name,
                       guess.best);
    return kb_fail(KB_INVALID, "%s has no exercise \"%s\"", a->name, name);
}

static kb_status read_term(const course_file *file, const catalogue *all, term *out)
{
    for (size_t i = 1; i < file->count; i++) {
        if (file->sections[i].exercise)
            continue;
        entry *e = KB_PUSH(out->entries, out->count);
        e->section = &file->sections[i];
        if (read_assignment(file, all, e) != KB_OK)
            e->mistake = kb_strdup(kb_last_error());
    }
    for (size_t i = 1; i < file->count; i++) {
        const course_section *section = &file->sections[i];
        if (!section->exercise)
            continue;
        entry *e = find_assignment(out, section->assignment);
        if (!e)
            return course_file_blame(file, section->line, KB_INVALID);
        if (!e->mistake &&
            course_file_blame(file, section->line,
                              require_exercise(&e->rules, section->exercise)) != KB_OK)
            e->mistake = kb_strdup(kb_last_error());
    }
    return KB_OK;
}

static size_t count_shared(const assignment *a, const selection *only)
{
    size_t count = 0;
    for (size_t i = 0; i < a->count; i++)
        count += selection_find(only, a->exercises[i].exercise) != NULL;
    return count;
}

static kb_status narrow(assignment *a, const selection *only)
{
    for (size_t i = 0; i < only->count; i++)
        if (only->items[i].by_name)
            KB_TRY(require_exercise(a, only->items[i].exercise->name));
    if (count_shared(a, only) == 0)
        return kb_fail(KB_INVALID, "--only leaves none of the exercises of %s", a->name);
    size_t kept = 0;
    for (size_t i = 0; i < a->count; i++) {
        if (selection_find(only, a->exercises[i].exercise)) {
            a->exercises[kept++] = a->exercises[i];
        } else {
            a->points = round((a->points - a->exercises[i].points) * 100) / 100;
            free(a->exercises[i].credits);
        }
    }
    a->is_narrowed = kept < a->count;
    a->count = kept;
    return KB_OK;
}

static bool may_be_meant(const entry *e, const course_choice *choice, const selection *only)
{
    if (!e->mistake)
        return count_shared(&e->rules, only) > 0;
    for (size_t i = 0; i < e->listed.count; i++)
        if (selection_find(only, e->listed.items[i].exercise))
            return true;
    return !choice->only || !e->section->values[KEY_EXERCISES].text;
}

/* Gives NULL where no assignment has any of the exercises. */
static kb_status pick(const term *t, const course_choice *choice, const selection *only,
                      entry **out)
{
    if (choice->assignment && !(*out = find_assignment(t, choice->assignment)))
        return KB_INVALID;
    for (size_t i = 0; i < t->count && !choice->assignment; i++) {
        if (!may_be_meant(&t->entries[i], choice, only))
            continue;
        if (*out) {
            kb_fail(KB_INVALID, "choose an assignment with --assignment NAME");
            return list_assignments(t);
        }
        *out = &t->entries[i];
    }
    return *out && (*out)->mistake ? kb_fail(KB_INVALID, "%s", (*out)->mistake) : KB_OK;
}

static void note_other_mistakes(const term *t, course *c)
{
    for (size_t i = 0; i < c->all.broken_count; i++)
        guess_add(&c->other_mistakes, "%s", c->all.broken[i].mistake);
    size_t of_exercises = c->other_mistakes.count;
    for (const entry *e = t->entries; e != t->entries + t->count; e++) {
        bool is_new = e->mistake != NULL;
        for (size_t i = 0; i < of_exercises && is_new; i++)
            is_new = !kb_ends_with(e->mistake, c->other_mistakes.items[i]);
        if (is_new)
            guess_add(&c->other_mistakes, "%s", e->mistake);
    }
}

static kb_status choose_from(const course_file *file, const term *t, const course_choice *choice,
                             const selection *only, course *c)
{
    entry *picked = NULL;
    KB_TRY(pick(t, choice, only, &picked));
    note_other_mistakes(t, c);
    if (!picked) {
        if (!choice->only) /* then every exercise counts */
            KB_TRY(catalogue_refuse_broken(&c->all, NULL));
        return rules_resolve(file, NULL, only, &c->chosen);
    }
    c->chosen = picked->rules;
    picked->rules = (assignment){0};
    return narrow(&c->chosen, only);
}

kb_status choose_assignment(const course_file *file, const course_choice *choice, course *c)
{
    if (choice->assignment && file->count == 0)
        return kb_fail(KB_INVALID,
                       "--assignment needs a course file, and there is no " COURSE_FILE_NAME
                       " here or above; name one with --course");
    term t = {0};
    selection only = {0};
    kb_status status = read_term(file, &c->all, &t);
    if (status == KB_OK)
        status = selection_parse(&c->all, choice->only, &only);
    if (status == KB_OK)
        status = choose_from(file, &t, choice, &only, c);
    for (size_t i = 0; i < t.count; i++) {
        assignment_free(&t.entries[i].rules);
        free(t.entries[i].listed.items);
        free(t.entries[i].mistake);
    }
    free(t.entries);
    free(only.items);
    return status;
}
