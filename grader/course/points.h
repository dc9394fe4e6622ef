/* The one place where a course's rules turn a result into points. */
#ifndef GRADER_COURSE_POINTS_H
#define GRADER_COURSE_POINTS_H

#include "course/assignments.h"
#include "report/report.h"

/* Replaces the exercise's own points with the assignment's. A starter earns no partial credit. */
void award_points(const assigned_exercise *assigned, bool is_starter, judge_result *result);

/* Sets the sheet's deduction, from the sum of its exercises. */
void deduct_for_lateness(const late_rule *rule, time_t deadline, time_t submitted,
                         grade_sheet *sheet);

#endif
