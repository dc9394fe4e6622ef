/* The catalogue of exercises. */
#ifndef GRADER_EXERCISE_EXERCISE_H
#define GRADER_EXERCISE_EXERCISE_H

#include "exercise/catalogue.h"
#include "exercise/definition.h"
#include "exercise/settings.h"

#endif
