/* From a course file's sections to an assignment's rules. A key that an exercise's section lacks
 * comes from its assignment's, then from [course], then from the exercise itself. */
#ifndef GRADER_COURSE_RULES_H
#define GRADER_COURSE_RULES_H

#include "course/course.h"
#include "course/course_file.h"

typedef struct {
    const exercise *exercise;
    bool by_name; /* else only by its chapter */
} selected;

/* Exercises and chapters, as --only and a course file list them. */
typedef struct {
    size_t count;
    selected *items; /* malloc'd; in the list's order, each once */
} selection;

/* A chapter is 5, 05 or 05-dot. A NULL list selects everything. After a mistake the items are
 * those of the other words; free them either way. */
kb_status selection_parse(const catalogue *all, const char *list, selection *out);

/* NULL if it is not there. */
selected *selection_find(const selection *s, const exercise *ex);

/* `section` is the assignment's, or NULL for exercises outside any. `file` may have no sections.
 * Free the assignment either way. */
kb_status rules_resolve(const course_file *file, const course_section *section,
                        const selection *exercises, assignment *out);
void assignment_free(assignment *a);

/* Sets c->chosen to the one that --assignment and --only mean. It checks every assignment, so that
 * a mistake in a later one shows now, among c->other_mistakes. `file` may have no sections. */
kb_status choose_assignment(const course_file *file, const course_choice *choice, course *c);

/* Sets the fields that the text has, and gives whatever follows them as the zone. */
kb_status written_time_parse(const char *text, struct tm *t, kb_phrase *zone);

kb_status time_zone_check(const char *zone);

/* Sets the cost from "10% per day", "2 points per 6 hours", "50%", "free" or "zero". */
kb_status late_rule_parse(const char *text, late_rule *rule);

/* Reads "25%" as 0.25. */
kb_status share_parse(const char *text, double *out);

/* Sets the credits from "no", "yes", "50%" or "one group: 20%, large: 30%", and then perhaps
 * "per case". */
kb_status credit_parse(const char *text, assigned_exercise *assigned);

/* The share of the points for correctness that passing this group of cases earns an answer which
 * does not pass as a whole. */
double assigned_group_share(const assigned_exercise *assigned, const char *group);

/* Replaces the exercise's own points with the assignment's. A starter earns no partial credit. */
void award_points(const assigned_exercise *assigned, bool is_starter, judge_result *result);

#endif
