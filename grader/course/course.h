/* A course's rules. */
#ifndef GRADER_COURSE_COURSE_H
#define GRADER_COURSE_COURSE_H

#include "course/assignments.h"
#include "course/course_file.h"
#include "course/deadline.h"
#include "course/grading.h"
#include "course/hand_in.h"
#include "course/hand_in_time.h"
#include "course/seed.h"

#endif
