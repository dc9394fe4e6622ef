/* A date and a time of day, as people type them and spreadsheets save them. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "course/rules.h"

enum { FIRST_YEAR = 1970, LAST_YEAR = 2199, DAY = 86400 };

/* So that 15/02/27 is not also a day in 2015. */
enum { FIRST_SHORT_YEAR = 2020 };

/* A spreadsheet counts days, and these are its numbers for 1970, 2000 and 2100. */
enum { SERIAL_EPOCH = 25569, FIRST_SERIAL = 36526, LAST_SERIAL = 73051 };

/* With dots, the day always comes before the month. */
static const char *const DATE_FORMS[] = {
    "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d",     "%d.%m.%Y",  "%d. %m. %Y", "%d.%m.%y",  "%d/%m/%Y",
    "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y",     "%d/%m/%y",  "%m/%d/%y",   "%y/%m/%d",  "%d-%m-%y",
    "%m-%d-%y", "%y-%m-%d", "%d %b %Y",     "%d %b, %Y", "%d. %b %Y",  "%d %b %y",  "%d-%b-%Y",
    "%d-%b-%y", "%d/%b/%Y", "%d/%b/%y",     "%b %d, %Y", "%b %d %Y",   "%b %d, %y", "%b-%d-%Y",
    "%Y-%b-%d", "%Y %b %d", "%Y年%m月%d日",
};

/* Without a weekday, the ending of "5th", or the t and the dot of "Sept.". Malloc'd. */
static char *plainly(const char *text)
{
    const char *after_weekday = strptime(text, "%a", &(struct tm){0});
    text = after_weekday ? after_weekday + strspn(after_weekday, "., ") : text;
    kb_text plain = {0};
    for (const char *at = text; *at; at++) {
        kb_text_append(&plain, at, 1);
        kb_phrase next = kb_say(" %.2s ", at + 1);
        if (isdigit((unsigned char)*at) && strcasestr(" st nd rd th ", next.text))
            at += 2;
        bool ends_month = at >= text + 2 && strptime(at - 2, "%b", &(struct tm){0}) == at + 1;
        if (ends_month && at[1] == 't' && !isalpha((unsigned char)at[2]))
            at++;
        at += ends_month && at[1] == '.';
    }
    return kb_text_take(&plain);
}

/* Gives the rest of the text, or NULL. */
static const char *read_form(const char *text, const char *form, struct tm *date)
{
    *date = (struct tm){0};
    const char *rest = strptime(text, form, date);
    int year = date->tm_year + 1900, first = strstr(form, "%y") ? FIRST_SHORT_YEAR : FIRST_YEAR;
    bool is_whole = rest && !isdigit((unsigned char)*rest) && *rest != ':';
    return is_whole && year >= first && year <= LAST_YEAR ? rest : NULL;
}

static kb_phrase in_iso(const struct tm *date)
{
    return kb_say("%04d-%02d-%02d", date->tm_year + 1900, date->tm_mon + 1, date->tm_mday);
}

/* Leaves `rest` NULL if there is no date. */
static kb_status read_date(const char *text, struct tm *t, const char **rest)
{
    *rest = strspn(text, "0123456789") == 8 ? read_form(text, "%Y%m%d", &(struct tm){0}) : NULL;
    if (*rest)
        strptime(text, "%Y%m%d", t);
    for (size_t i = 0; i < KB_COUNT(DATE_FORMS); i++) {
        struct tm date;
        const char *after = read_form(text, DATE_FORMS[i], &date);
        if (!after)
            continue;
        if (*rest && strcmp(in_iso(&date).text, in_iso(t).text) != 0)
            return kb_fail(KB_INVALID,
                           "the date \"%.*s\" is ambiguous: it may be %s or %s. Write one of "
                           "those, or the month's name",
                           (int)(after - text), text, in_iso(t).text, in_iso(&date).text);
        t->tm_year = date.tm_year;
        t->tm_mon = date.tm_mon;
        t->tm_mday = date.tm_mday;
        *rest = after;
    }
    return KB_OK;
}

/* Gives the rest of the text, or NULL. */
static const char *read_time_of_day(const char *at, struct tm *t)
{
    static const char *const forms[] = {"%I:%M:%S %p", "%I:%M %p", "%I %p", "%H:%M:%S", "%H:%M"};
    at += *at == 'T' ? 1 : strspn(at, ", ");
    at += kb_starts_with(at, "at ") ? strlen("at ") : 0;
    if (!isdigit((unsigned char)*at))
        return at;
    for (size_t i = 0; i < KB_COUNT(forms); i++) {
        struct tm clock = {.tm_sec = t->tm_sec};
        const char *rest = strptime(at, forms[i], &clock);
        if (!rest || isdigit((unsigned char)*rest) ||
            (strstr(forms[i], "%p") && isalpha((unsigned char)*rest)))
            continue;
        t->tm_hour = clock.tm_hour;
        t->tm_min = clock.tm_min;
        t->tm_sec = clock.tm_sec;
        rest += *rest == '.' ? 1 + strspn(rest + 1, "0123456789") : 0;
        return rest + strspn(rest, " ");
    }
    return NULL;
}

/* What a date becomes in a cell that is formatted as a number: 46423.385. */
static bool read_serial(const char *text, struct tm *t)
{
    kb_phrase number = kb_say("%s", text);
    char *comma = strchr(number.text, ','), *rest;
    if (comma)
        *comma = '.';
    double days = strtod(number.text, &rest);
    if (*rest || !(days >= FIRST_SERIAL && days < LAST_SERIAL))
        return false;
    time_t clock = (time_t)llround((days - SERIAL_EPOCH) * DAY);
    if (days == floor(days))
        clock += (t->tm_hour * 60L + t->tm_min) * 60 + t->tm_sec;
    return gmtime_r(&clock, t) != NULL;
}

kb_status written_time_parse(const char *text, struct tm *t, kb_phrase *zone)
{
    *zone = (kb_phrase){""};
    if (read_serial(text, t))
        return KB_OK;
    char *plain = plainly(text);
    const char *rest;
    kb_status status = read_date(plain, t, &rest);
    if (status == KB_OK && rest && (rest = read_time_of_day(rest, t)))
        *zone = kb_say("%s", rest);
    else if (status == KB_OK)
        status = kb_fail(KB_INVALID,
                         "expected a time like 2026-03-02 23:59 or 2 Mar 2026 11:59 PM, not \"%s\"",
                         text);
    free(plain);
    return status;
}
