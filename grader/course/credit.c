#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "course/course_file.h"
#include "course/rules.h"

#define PER_CASE "per case"

kb_status share_parse(const char *text, double *out)
{
    char *end;
    double percent = strtod(text, &end);
    bool has_sign = strcmp(end + strspn(end, " "), "%") == 0;
    if (end == text || !(percent >= 0 && percent <= 100) || !(has_sign || (percent == 0 && !*end)))
        return kb_fail(KB_INVALID, "expected a share from 0%% to 100%%, not \"%s\"",
                       text + strspn(text, " "));
    *out = percent / 100;
    return KB_OK;
}

static group_credit *find(const assigned_exercise *assigned, const char *group)
{
    for (size_t i = 0; i < assigned->credit_count; i++)
        if (strcmp(assigned->credits[i].group, group) == 0)
            return &assigned->credits[i];
    return NULL;
}

double assigned_group_share(const assigned_exercise *assigned, const char *group)
{
    const group_credit *credit = find(assigned, group);
    return credit ? credit->share : 0;
}

static void add_group(assigned_exercise *assigned, const char *group)
{
    if (find(assigned, group))
        return;
    group_credit *credit = KB_PUSH(assigned->credits, assigned->credit_count);
    snprintf(credit->group, sizeof credit->group, "%s", group);
}

static kb_status refuse_group(const assigned_exercise *assigned, const char *group)
{
    kb_text known = {0};
    for (size_t i = 0; i < assigned->credit_count; i++)
        kb_text_printf(&known, "%s\"%s\"", i ? ", " : "", assigned->credits[i].group);
    kb_fail(KB_INVALID, "%s has no group of cases \"%s\"; it has %s", assigned->exercise->name,
            group, kb_text_string(&known));
    kb_text_free(&known);
    return KB_INVALID;
}

/* A group's name may hold commas and colons, so it ends at the last colon before a share. */
static kb_status read_named_share(const char **at, assigned_exercise *assigned)
{
    *at += strspn(*at, ", ");
    const char *colon = memrchr(*at, ':', strcspn(*at, "%"));
    size_t length = colon ? (size_t)(colon - *at) : strlen(*at);
    char *group = kb_format("%.*s", (int)length, *at);
    *at += length + (colon != NULL);
    char *share = list_next(at, ",");
    group_credit *credit = find(assigned, group);
    kb_status status =
        credit ? share_parse(share ? share : "", &credit->share) : refuse_group(assigned, group);
    free(share);
    free(group);
    *at += strspn(*at, ", ");
    return status;
}

static kb_status read_named_shares(const char *text, assigned_exercise *assigned)
{
    while (*text)
        KB_TRY(read_named_share(&text, assigned));
    double sum = 0;
    for (size_t i = 0; i < assigned->credit_count; i++)
        sum += assigned->credits[i].share;
    if (sum > 1 + 1e-9)
        return kb_fail(KB_INVALID, "the shares add up to %.4g%%, which is over 100%%", sum * 100);
    return KB_OK;
}

/* The full size is one. */
static size_t cases_in(const exercise *ex, const char *group)
{
    size_t count = ex->speed_points > 0 && (!group || strcmp(group, ex->full.group) == 0);
    for (size_t i = 0; i < ex->case_count; i++)
        count += !group || strcmp(ex->cases[i].group, group) == 0;
    return count;
}

static kb_status read_shares(const char *text, assigned_exercise *assigned)
{
    const exercise *ex = assigned->exercise;
    for (size_t i = 0; i < ex->case_count; i++)
        add_group(assigned, ex->cases[i].group);
    if (ex->speed_points > 0)
        add_group(assigned, ex->full.group);
    if (strchr(text, ':'))
        return read_named_shares(text, assigned);
    double all = 1;
    if (*text && strcmp(text, "yes") != 0 && share_parse(text, &all) != KB_OK)
        return kb_fail(KB_INVALID,
                       "expected no, yes, a share like 50%%, or groups like \"%s: 20%%\", and then "
                       "perhaps \"per case\"; not \"%s\"",
                       ex->cases[0].group, text);
    for (size_t i = 0; i < assigned->credit_count; i++) {
        group_credit *credit = &assigned->credits[i];
        credit->share = assigned->credits_cases
                            ? all * (double)cases_in(ex, credit->group) / (double)cases_in(ex, NULL)
                            : all / (double)assigned->credit_count;
    }
    return KB_OK;
}

kb_status credit_parse(const char *text, assigned_exercise *assigned)
{
    if (strcmp(text, "no") == 0)
        return KB_OK;
    assigned->credits_cases = kb_ends_with(text, PER_CASE);
    size_t length = strlen(text) - (assigned->credits_cases ? strlen(PER_CASE) : 0);
    while (length > 0 && strchr(", ", text[length - 1]))
        length--;
    char *shares = kb_format("%.*s", (int)length, text);
    kb_status status = read_shares(shares, assigned);
    free(shares);
    return status;
}
