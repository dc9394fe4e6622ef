/* Lengths of time, and the late rule's arithmetic. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "course/rules.h"

enum { LONGEST = 1000 * 86400, MOST_POINTS = 100000 };

static const struct {
    const char *name;
    long seconds;
} units[] = {{"week", 604800}, {"day", 86400}, {"hour", 3600}, {"minute", 60}, {"second", 1}};

/* Steps over a word, its plural s and the spaces after it. */
static bool skip_word(const char **at, const char *word)
{
    size_t length = strlen(word);
    if (strncasecmp(*at, word, length) != 0)
        return false;
    length += (*at)[length] == 's';
    if (isalpha((unsigned char)(*at)[length]))
        return false;
    *at += length + strspn(*at + length, " ");
    return true;
}

static bool read_amount(const char **at, double *out)
{
    if (!isdigit((unsigned char)**at))
        return false;
    char *end;
    *out = strtod(*at, &end);
    *at = end + strspn(end, " ");
    return true;
}

kb_status duration_parse(const char *text, long *seconds)
{
    double sum = 0;
    const char *at = text;
    do {
        double count = 1;
        read_amount(&at, &count);
        size_t unit = 0;
        while (unit < KB_COUNT(units) && !skip_word(&at, units[unit].name))
            unit++;
        if (unit == KB_COUNT(units))
            return kb_fail(KB_INVALID, "expected a length like 15 minutes or 2 days, not \"%s\"",
                           text);
        sum += count * (double)units[unit].seconds;
    } while (*at);
    if (!(sum <= LONGEST))
        return kb_fail(KB_INVALID, "\"%s\" is over 1000 days", text);
    *seconds = lround(sum);
    return KB_OK;
}

static kb_phrase in_units(long seconds, int most)
{
    kb_phrase said = {""};
    for (size_t i = 1; i < KB_COUNT(units) && most > 0; i++) {
        long count = seconds / units[i].seconds;
        seconds %= units[i].seconds;
        if (count == 0)
            continue;
        said = kb_say("%s%s%ld %s%s", said.text, *said.text ? " " : "", count, units[i].name,
                      count == 1 ? "" : "s");
        most--;
    }
    return *said.text ? said : kb_say("0 seconds");
}

kb_phrase duration_describe(long seconds)
{
    return in_units(seconds, KB_COUNT(units));
}

kb_status late_rule_parse(const char *text, late_rule *rule)
{
    rule->share = strcmp(text, "zero") == 0;
    rule->points = 0;
    rule->period = 0;
    if (rule->share > 0 || strcmp(text, "free") == 0)
        return KB_OK;
    const char *at = text;
    double amount = 0;
    bool is_read = read_amount(&at, &amount);
    if (is_read && *at == '%' && amount <= 100) {
        rule->share = amount / 100;
        at += 1 + strspn(at + 1, " ");
    } else if (is_read && amount <= MOST_POINTS && skip_word(&at, "point")) {
        rule->points = amount;
    } else {
        is_read = false;
    }
    if (is_read && !*at)
        return KB_OK;
    if (is_read && (skip_word(&at, "per") || skip_word(&at, "a")) &&
        duration_parse(at, &rule->period) == KB_OK && rule->period > 0)
        return KB_OK;
    return kb_fail(KB_INVALID,
                   "expected a cost like 10%% per day, 2 points per hour, 50%%, free or zero, "
                   "not \"%s\"",
                   text);
}

kb_phrase late_rule_describe(const late_rule *rule)
{
    if (rule->share == 0 && rule->points == 0)
        return kb_say("free");
    kb_phrase cost = rule->share > 0
                         ? kb_say("%.10g%%", rule->share * 100)
                         : kb_say("%.10g point%s", rule->points, rule->points == 1 ? "" : "s");
    if (rule->period == 0)
        return cost;
    kb_phrase period = duration_describe(rule->period);
    bool is_one_unit = kb_starts_with(period.text, "1 ") && !strchr(period.text + 2, ' ');
    return kb_say("%s per %s", cost.text, period.text + (is_one_unit ? 2 : 0));
}

late_penalty late_penalty_for(const late_rule *rule, time_t deadline, time_t submitted,
                              double score)
{
    long seconds = submitted - deadline;
    if (seconds <= rule->grace)
        return (late_penalty){0};
    kb_phrase how_late = in_units(seconds, 2);
    if (rule->limit > 0 && seconds > rule->limit)
        return (late_penalty){seconds, score,
                              kb_say("%s late, past the limit of %s", how_late.text,
                                     duration_describe(rule->limit).text)};
    long periods = rule->period > 0 ? (seconds + rule->period - 1) / rule->period : 1;
    double cost = (double)periods * (rule->share * score + rule->points);
    /* The millionth keeps 0.29 × 100 from rounding down to 28. */
    double deduction = cost >= score ? score : floor(cost * 100 + 1e-6) / 100;
    if (rule->share == 0 && rule->points == 0)
        return (late_penalty){seconds, 0, kb_say("%s late, at no cost", how_late.text)};
    return (late_penalty){
        seconds, deduction,
        kb_say("%s late, at a cost of %s", how_late.text, late_rule_describe(rule).text)};
}
