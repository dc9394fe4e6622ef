/* Reads exercise.ini, and the hidden.ini beside a solution. */
#ifndef GRADER_EXERCISE_SETTINGS_H
#define GRADER_EXERCISE_SETTINGS_H

#include "exercise/definition.h"

/* A hidden file may only add cases. */
kb_status settings_read(const char *path, bool hidden, exercise *ex);

/* Sets each "name=number" of a list, split by spaces or commas. */
kb_status case_parse_params(const char *text, exercise_case *c);
kb_status case_set_param(exercise_case *c, const char *name, double value);

#endif
