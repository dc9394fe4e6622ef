/* Moments and time zones. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "course/rules.h"

enum { MINUTE = 60, HOUR = 3600, LARGEST_OFFSET = 14 * HOUR };

static bool read_digits(const char **at, int count, int *out)
{
    int value = 0;
    for (int i = 0; i < count; i++) {
        if (!isdigit((unsigned char)(*at)[i]))
            return false;
        value = value * 10 + ((*at)[i] - '0');
    }
    *at += count;
    *out = value;
    return true;
}

static bool skip(const char **at, char mark)
{
    bool is_there = **at == mark;
    *at += is_there;
    return is_there;
}

/* Z, UTC, +01, -0800, +05:30 or UTC+1. */
static bool read_offset(const char *text, long *offset)
{
    *offset = 0;
    if (strncasecmp(text, "UTC", 3) == 0 || strncasecmp(text, "GMT", 3) == 0)
        text += 3;
    else if (!*text)
        return false;
    if (!*text || strcasecmp(text, "Z") == 0)
        return true;
    long sign = skip(&text, '+') ? 1 : skip(&text, '-') ? -1 : 0;
    int hours = 0, minutes = 0;
    if (!sign || !(read_digits(&text, 2, &hours) || read_digits(&text, 1, &hours)))
        return false;
    if ((skip(&text, ':') || *text) && !read_digits(&text, 2, &minutes))
        return false;
    *offset = sign * ((long)hours * HOUR + (long)minutes * MINUTE);
    return !*text && minutes < 60 && labs(*offset) <= LARGEST_OFFSET;
}

kb_status time_zone_check(const char *zone)
{
    long offset;
    if (read_offset(zone, &offset))
        return KB_OK;
    /* An abbreviation such as EST or IST is ambiguous, or ignores summer time. */
    if (!strchr(zone, '/') || !isalpha((unsigned char)*zone) || strchr(zone, '.'))
        return kb_fail(KB_INVALID,
                       "\"%s\" is not a time zone; write one like America/New_York, UTC or +01:00",
                       zone);
    const char *folder = getenv("TZDIR") ? getenv("TZDIR") : "/usr/share/zoneinfo";
    char *path = kb_format("%s/%s", folder, zone), magic[4] = "";
    FILE *file = fopen(path, "re");
    if (!file)
        kb_note_errno(path);
    free(path);
    bool is_zone = file && fread(magic, sizeof magic, 1, file) && !memcmp(magic, "TZif", 4);
    if (file)
        fclose(file);
    if (is_zone)
        return KB_OK;
    if (access(folder, F_OK) != 0)
        return kb_fail(KB_INVALID,
                       "the time zone %s needs the package tzdata; install it, or write an "
                       "offset such as +01:00",
                       zone);
    return kb_fail(KB_INVALID, "there is no time zone \"%s\"; %s holds them all", zone, folder);
}

/* Seconds ahead of UTC at that moment. The C library takes a zone only through TZ. */
static long offset_at(time_t moment, const char *zone)
{
    long offset = 0;
    if (!zone || read_offset(zone, &offset))
        return offset;
    char *before = getenv("TZ") ? kb_strdup(getenv("TZ")) : NULL;
    setenv("TZ", zone, 1);
    tzset();
    struct tm local = {0};
    localtime_r(&moment, &local);
    if (before)
        setenv("TZ", before, 1);
    else
        unsetenv("TZ");
    tzset();
    free(before);
    return local.tm_gmtoff;
}

/* Where the clocks go back and show a time twice, this is the later. */
static bool from_clock(time_t clock, const char *zone, time_t *out)
{
    for (long hours = 24; hours >= -24; hours -= 48) {
        long offset = offset_at(clock + hours * HOUR, zone);
        *out = clock - offset;
        if (offset_at(*out, zone) == offset)
            return true;
    }
    return false;
}

static kb_status parse(const char *text, const char *zone, struct tm written, time_t *out)
{
    kb_phrase own_zone;
    KB_TRY(written_time_parse(text, &written, &own_zone));
    struct tm real = written;
    time_t clock = timegm(&real);
    if (real.tm_mon != written.tm_mon || real.tm_mday != written.tm_mday ||
        real.tm_hour != written.tm_hour || real.tm_min != written.tm_min)
        return kb_fail(KB_INVALID, "there is no such date or time as \"%s\"", text);
    zone = *own_zone.text ? own_zone.text : zone;
    if (!zone)
        return kb_fail(KB_INVALID,
                       "\"%s\" has no time zone; add one such as Europe/Oslo or +01:00, or set "
                       "time_zone under [course]",
                       text);
    KB_TRY(time_zone_check(zone));
    if (!from_clock(clock, zone, out))
        return kb_fail(KB_INVALID, "the clocks in %s skip \"%s\"", zone, text);
    return KB_OK;
}

kb_status moment_parse(const char *text, const char *zone, time_t *out)
{
    return parse(text, zone, (struct tm){0}, out);
}

kb_status deadline_parse(const char *text, const char *zone, time_t *out)
{
    return parse(text, zone, (struct tm){.tm_hour = 23, .tm_min = 59, .tm_sec = 59}, out);
}

kb_phrase moment_describe(time_t moment, const char *zone)
{
    long offset = offset_at(moment, zone);
    time_t clock = moment + offset;
    struct tm t = {0};
    gmtime_r(&clock, &t);
    return kb_say("%04d-%02d-%02d %02d:%02d:%02d %c%02ld:%02ld", t.tm_year + 1900, t.tm_mon + 1,
                  t.tm_mday, t.tm_hour, t.tm_min, t.tm_sec, offset < 0 ? '-' : '+',
                  labs(offset) / HOUR, labs(offset) % HOUR / MINUTE);
}
