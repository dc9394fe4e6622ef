#include "course/rules.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"

enum { MOST_POINTS = 100000 };

typedef struct {
    const course_file *file;
    const course_section *assignment, *exercise; /* either may be NULL */
} scope;

/* Parses a value if it is set, and blames a failure on its line. */
#define READ(s, value, call)                                                                       \
    KB_TRY((value).text ? course_file_blame((s).file, (value).line, call) : KB_OK)

static course_value own(const course_section *section, course_key key)
{
    return section ? section->values[key] : (course_value){0};
}

static course_value inherited(scope s, course_key key)
{
    if (own(s.exercise, key).text)
        return own(s.exercise, key);
    if (own(s.assignment, key).text)
        return own(s.assignment, key);
    return own(s.file->sections, key);
}

static scope scope_of(scope s, const exercise *ex)
{
    s.exercise =
        s.assignment ? course_file_section(s.file, s.assignment->assignment, ex->name) : NULL;
    return s;
}

static double to_hundredths(double points)
{
    return round(points * 100) / 100;
}

const char *visibility_name(visibility value)
{
    static const char *const names[] = {"visible", "after_due_date", "after_published", "hidden"};
    return names[value];
}

static kb_status parse_visibility(const char *text, visibility *out)
{
    for (*out = 0; *out < VISIBILITY_COUNT; ++*out)
        if (strcmp(text, visibility_name(*out)) == 0)
            return KB_OK;
    return kb_fail(KB_INVALID,
                   "expected visible, after_due_date, after_published or hidden, not \"%s\"", text);
}

static kb_status parse_points(const char *text, double *out)
{
    char *end;
    *out = to_hundredths(strtod(text, &end));
    if (*end || !(*out >= 0 && *out <= MOST_POINTS))
        return kb_fail(KB_INVALID, "expected points from 0 to %d, like 10 or 2.5, not \"%s\"",
                       MOST_POINTS, text);
    return KB_OK;
}

static kb_status parse_languages(const char *text, unsigned *out)
{
    *out = 0;
    const char *at = text;
    bool is_known = true;
    for (char *word; (word = list_next(&at, ", ")); free(word)) {
        unsigned named = strcmp(word, "both") == 0 ? KB_OPENCL | KB_CUDA : language_named(word);
        is_known &= named != 0;
        *out |= named;
    }
    return is_known && *out ? KB_OK
                            : kb_fail(KB_INVALID, "expected cl, cu or both, not \"%s\"", text);
}

static kb_status parse_limit(const char *text, long *out)
{
    KB_TRY(duration_parse(text, out));
    return *out > 0 ? KB_OK : kb_fail(KB_INVALID, "to accept no late work, write late = zero");
}

static kb_status read_terms(scope s, assignment *a)
{
    course_value shown = inherited(s, KEY_VISIBILITY), deadline = own(s.assignment, KEY_DEADLINE),
                 late = inherited(s, KEY_LATE), grace = inherited(s, KEY_GRACE),
                 limit = inherited(s, KEY_LATE_LIMIT);
    READ(s, shown, parse_visibility(shown.text, &a->shown));
    READ(s, deadline,
         deadline_parse(deadline.text, inherited(s, KEY_TIME_ZONE).text, &a->deadline));
    a->has_deadline = deadline.text != NULL;
    READ(s, late, late_rule_parse(late.text, &a->late));
    READ(s, grace, duration_parse(grace.text, &a->late.grace));
    READ(s, limit, parse_limit(limit.text, &a->late.limit));
    course_value own_late = own(s.assignment, KEY_LATE);
    if (!a->has_deadline)
        READ(s, own_late, kb_fail(KB_INVALID, "%s has a late rule but no deadline", a->name));
    return KB_OK;
}

/* A chapter's exercise that lacks the course's language is left out; one that is named may not. */
static kb_status add_exercise(scope s, selected item, assignment *a)
{
    const exercise *ex = item.exercise;
    course_value languages = inherited(s, KEY_LANGUAGES), points = own(s.exercise, KEY_POINTS),
                 credit = inherited(s, KEY_PARTIAL_CREDIT);
    unsigned wanted = ex->languages;
    READ(s, languages, parse_languages(languages.text, &wanted));
    if (!(wanted & ex->languages) && item.by_name)
        READ(s, languages,
             kb_fail(KB_INVALID, "%s exists only in %s", ex->name,
                     exercise_extension((kb_language)ex->languages)));
    if (!(wanted & ex->languages))
        return KB_OK;
    assigned_exercise *assigned = KB_PUSH(a->exercises, a->count);
    *assigned = (assigned_exercise){ex, ex->points, .languages = wanted & ex->languages};
    READ(s, points, parse_points(points.text, &assigned->points));
    READ(s, credit, credit_parse(credit.text, assigned));
    course_value unsafe = inherited(s, KEY_UNSAFE_CREDIT);
    READ(s, unsafe, share_parse(unsafe.text, &assigned->unsafe_share));
    bool gives_none = credit.text && assigned->credit_count == 0;
    if (assigned->unsafe_share > 0 && !assigned->credits_cases && !gives_none)
        READ(s, unsafe,
             kb_fail(KB_INVALID,
                     "unsafe_credit is a share of a case's credit, so %s needs a line "
                     "like partial_credit = per case",
                     ex->name));
    return KB_OK;
}

static kb_status add_part(const char *text, assignment *a)
{
    const char *at = text;
    char *name = list_next(&at, ":"), *points = list_next(&at, ":");
    hand_part part = {0};
    kb_status status = KB_OK;
    if (!points || *at || strlen(name) >= sizeof part.name)
        status = kb_fail(KB_INVALID, "expected short names and points, like report: 10, not \"%s\"",
                         text);
    else
        status = parse_points(points, &part.points);
    snprintf(part.name, sizeof part.name, "%s", name ? name : "");
    free(points);
    free(name);
    KB_TRY(status);
    for (size_t i = 0; i < a->count + a->part_count; i++)
        if (strcasecmp(part.name, i < a->count ? a->exercises[i].exercise->name
                                               : a->parts[i - a->count].name) == 0)
            return kb_fail(KB_INVALID, "%s already has a part named \"%s\"", a->name, part.name);
    *KB_PUSH(a->parts, a->part_count) = part;
    return KB_OK;
}

static kb_status parse_parts(const char *text, assignment *a)
{
    kb_status status = KB_OK;
    for (char *item; status == KB_OK && (item = list_next(&text, ",")); free(item))
        status = add_part(item, a);
    return status;
}

static double points_by_hand(const assignment *a)
{
    double sum = 0;
    for (size_t i = 0; i < a->part_count; i++)
        sum += a->parts[i].points;
    return sum;
}

static bool has_own_points(scope s, const assigned_exercise *assigned)
{
    return own(scope_of(s, assigned->exercise).exercise, KEY_POINTS).text != NULL;
}

/* Exercises without points of their own share what is left, in proportion. Rounding the running
 * sum makes the hundredths add up. */
static kb_status scale_points(scope s, const char *text, assignment *a)
{
    double total, fixed = points_by_hand(a), weight = 0, weight_so_far = 0, given = 0;
    KB_TRY(parse_points(text, &total));
    for (size_t i = 0; i < a->count; i++)
        *(has_own_points(s, &a->exercises[i]) ? &fixed : &weight) += a->exercises[i].points;
    double left = to_hundredths(total - fixed);
    if (left < 0 || (left > 0 && weight == 0))
        return kb_fail(KB_INVALID,
                       "%s is worth %.10g points, but its exercises' own%s add up to %.10g",
                       a->name, total, a->part_count ? " and the parts marked by hand" : "", fixed);
    for (size_t i = 0; i < a->count && weight > 0; i++) {
        assigned_exercise *assigned = &a->exercises[i];
        if (has_own_points(s, assigned))
            continue;
        weight_so_far += assigned->points;
        assigned->points = to_hundredths(to_hundredths(left * weight_so_far / weight) - given);
        given += assigned->points;
    }
    return KB_OK;
}

static kb_status weigh_speed(scope s, assigned_exercise *assigned)
{
    const exercise *ex = assigned->exercise;
    bool is_timed = ex->speed_points > 0;
    double share = is_timed ? ex->speed_points / ex->points : 0;
    course_value weight = inherited(s, KEY_SPEED_WEIGHT),
                 own_weight = own(s.exercise, KEY_SPEED_WEIGHT);
    READ(s, weight, share_parse(weight.text, &share));
    if (!is_timed && share > 0)
        READ(s, own_weight, kb_fail(KB_INVALID, "%s is not scored for speed", ex->name));
    assigned->speed_points = is_timed ? to_hundredths(share * assigned->points) : 0;
    return KB_OK;
}

static void name_assignment(scope s, assignment *a)
{
    const char *name = s.assignment ? s.assignment->assignment : NULL;
    const char *title =
        s.assignment ? own(s.assignment, KEY_TITLE).text : inherited(s, KEY_TITLE).text;
    const char *column = own(s.assignment, KEY_COLUMN).text;
    a->name = name ? kb_strdup(name) : NULL;
    a->title = kb_strdup(title ? title : name ? name : "kernelbook");
    a->column = column ? kb_strdup(column) : NULL;
}

kb_status rules_resolve(const course_file *file, const course_section *section,
                        const selection *exercises, assignment *out)
{
    *out = (assignment){0};
    scope s = {file, section};
    name_assignment(s, out);
    KB_TRY(read_terms(s, out));
    for (size_t i = 0; i < exercises->count; i++)
        KB_TRY(add_exercise(scope_of(s, exercises->items[i].exercise), exercises->items[i], out));
    course_value languages = inherited(s, KEY_LANGUAGES), points = own(section, KEY_POINTS);
    if (out->count == 0)
        return course_file_blame(
            file, languages.line,
            kb_fail(KB_INVALID, "none of the exercises exists in this language"));
    course_value by_hand = own(section, KEY_BY_HAND);
    READ(s, by_hand, parse_parts(by_hand.text, out));
    READ(s, points, scale_points(s, points.text, out));
    for (size_t i = 0; i < out->count; i++) {
        KB_TRY(weigh_speed(scope_of(s, out->exercises[i].exercise), &out->exercises[i]));
        out->points = to_hundredths(out->points + out->exercises[i].points);
    }
    out->whole_points = to_hundredths(out->points + points_by_hand(out));
    return KB_OK;
}

void assignment_free(assignment *a)
{
    for (size_t i = 0; i < a->count; i++)
        free(a->exercises[i].credits);
    free(a->exercises);
    free(a->parts);
    free(a->name);
    free(a->title);
    free(a->column);
    *a = (assignment){0};
}
