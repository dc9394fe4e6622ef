/* Percentages, and partial credit by group of cases. */
#ifndef GRADER_COURSE_CREDIT_H
#define GRADER_COURSE_CREDIT_H

#include "course/assignments.h"

/* Reads "25%" as 0.25. */
kb_status share_parse(const char *text, double *out);

/* Sets the credits from "no", "yes", "50%" or "one group: 20%, large: 30%". */
kb_status credit_parse(const char *text, assigned_exercise *assigned);

#endif
