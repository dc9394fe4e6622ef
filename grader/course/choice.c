
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "course/rules.h"
#include "term/term.h"

typedef struct {
    size_t count;
    assignment *assignments;
} term;

static kb_status read_assignment(const course_file *file, const course_section *section,
                                 const catalogue *all, assignment *out)
{
    course_value list = section->values[KEY_EXERCISES];
    if (!list.text)
        return course_file_blame(
            file, section->line,
            kb_fail(KB_INVALID, "%s needs a line like exercises = add, 05", section->assignment));
    selection listed;
    kb_status status = course_file_blame(file, list.line, selection_parse(all, list.text, &listed));
    if (status == KB_OK)
        status = rules_resolve(file, section, &listed, out);
    free(listed.items);
    return status;
}

/* Ends the last error with the names that there are. */
static kb_status list_assignments(const term *t)
{
    kb_text names = {0};
    for (size_t i = 0; i < t->count; i++)
        kb_text_printf(&names, "%s%s", i ? ", " : "", t->assignments[i].name);
    kb_fail(KB_INVALID, "%s; the course has %s", kb_last_error(), t->count ? names.data : "none");
    kb_text_free(&names);
    return KB_INVALID;
}

/* Explains it if there is none. */
static assignment *find_assignment(const term *t, const char *name)
{
    nearest guess = {.typed = name};
    for (size_t i = 0; i < t->count; i++) {
        if (strcmp(t->assignments[i].name, name) == 0)
            return &t->assignments[i];
        nearest_offer(&guess, t->assignments[i].name);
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
    for (size_t i = 1; i < file->count; i++)
        if (!file->sections[i].exercise)
            KB_TRY(read_assignment(file, &file->sections[i], all,
                                   KB_PUSH(out->assignments, out->count)));
    for (size_t i = 1; i < file->count; i++) {
        const course_section *section = &file->sections[i];
        if (!section->exercise)
            continue;
        const assignment *a = find_assignment(out, section->assignment);
        KB_TRY(course_file_blame(file, section->line,
                                 a ? require_exercise(a, section->exercise) : KB_INVALID));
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

/* Gives NULL where no assignment has any of the exercises. */
static kb_status pick(const term *t, const char *name, const selection *only, assignment **out)
{
    if (name) {
        *out = find_assignment(t, name);
        return *out ? KB_OK : KB_INVALID;
    }
    for (size_t i = 0; i < t->count; i++) {
        if (count_shared(&t->assignments[i], only) == 0)
            continue;
        if (*out) {
            kb_fail(KB_INVALID, "choose an assignment with --assignment NAME");
            return list_assignments(t);
        }
        *out = &t->assignments[i];
    }
    return KB_OK;
}

kb_status choose_assignment(const course_file *file, const catalogue *all,
                            const course_choice *choice, assignment *out)
{
    if (choice->assignment && file->count == 0)
        return kb_fail(KB_INVALID,
                       "--assignment needs a course file, and there is no " COURSE_FILE_NAME
                       " here or above; name one with --course");
    term t = {0};
    selection only = {0};
    assignment *picked = NULL;
    kb_status status = read_term(file, all, &t);
    if (status == KB_OK)
        status = selection_parse(all, choice->only, &only);
    if (status == KB_OK)
        status = pick(&t, choice->assignment, &only, &picked);
    if (status == KB_OK && picked) {
        *out = *picked;
        *picked = (assignment){0};
        status = narrow(out, &only);
    } else if (status == KB_OK) {
        status = rules_resolve(file, NULL, &only, out);
    }
    for (size_t i = 0; i < t.count; i++)
        assignment_free(&t.assignments[i]);
    free(t.assignments);
    free(only.items);
    return status;
}
