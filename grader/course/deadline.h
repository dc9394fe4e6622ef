/* Moments with time zones, and what being late costs. */
#ifndef GRADER_COURSE_DEADLINE_H
#define GRADER_COURSE_DEADLINE_H

#include <time.h>

#include "base/base.h"
#include "kb.h"

/* Reads "2026-03-02 23:59", with T for the space, seconds and their fraction if wanted, and then
 * Z, UTC, an offset such as +01:00, or a zone such as Europe/Oslo. `zone`, which may be NULL,
 * applies if the text has none. Not for use from several threads. */
kb_status moment_parse(const char *text, const char *zone, time_t *out);

/* Likewise, but gives the last second of the minute, or of the day if there is only a date. */
kb_status deadline_parse(const char *text, const char *zone, time_t *out);

/* "2026-03-02 23:59:59 +01:00", which both of those read back. A NULL zone means UTC. */
kb_phrase moment_describe(time_t moment, const char *zone);

kb_status time_zone_check(const char *zone);

/* Reads "15 minutes", "2 hours", "1 day 12 hours" or "1 week" as seconds. */
kb_status duration_parse(const char *text, long *seconds);

/* "1 day 3 hours". */
kb_phrase duration_describe(long seconds);

/* All zeros means that late work costs nothing. */
typedef struct {
    double share;  /* of the score earned, lost for each period begun */
    double points; /* likewise, in points */
    long period;   /* seconds; 0 if the cost is paid once */
    long grace;    /* work no later than this is on time */
    long limit;    /* work later than this earns nothing; 0 for no limit */
} late_rule;

/* Sets the cost from "10% per day", "2 points per 6 hours", "50%", "free" or "zero". */
kb_status late_rule_parse(const char *text, late_rule *rule);

/* The cost alone, as late_rule_parse() reads it. */
kb_phrase late_rule_describe(const late_rule *rule);

typedef struct {
    long seconds;     /* past the deadline; 0 if it is on time, or within the grace */
    double deduction; /* points, rounded down to a hundredth; at most the score */
    kb_phrase reason; /* "1 day 3 hours late, at a cost of 10% per day"; else "" */
} late_penalty;

/* For an extension, pass the student's own deadline. */
late_penalty late_penalty_for(const late_rule *rule, time_t deadline, time_t submitted,
                              double score);

#endif
