/* Grades one student's submission by an assignment's rules.
 *
 *     if (grading_confine(&course, unconfined) != KB_OK) ...     once, before any fork
 *     hand_in work = {0};
 *     hand_in_add(&work, "lab.zip", NULL);
 *     grade_submission(&course, &work, &options, &sheet);        or grade_exercise(), one by one
 *
 * Whatever the submission or the machine does, there is a result. */
#ifndef GRADER_COURSE_GRADING_H
#define GRADER_COURSE_GRADING_H

#include "course/hand_in.h"
#include "course/points.h"
#include "course/seed.h"

typedef struct {
    uint64_t seed;
    const char *device; /* NULL for "sim" */
} grading_options;

/* Makes this process's confinement strict, and conceals the course's solutions and the cache;
 * confine_conceal() adds the students' work. Unless `unconfined`, it fails with KB_UNSUPPORTED
 * where a protection is missing, and the message says what that risks and what to do. */
kb_status grading_confine(const course *c, bool unconfined);

/* The result has the assignment's points, before lateness. */
void grade_exercise(const course *c, const assigned_exercise *assigned, const hand_in *work,
                    const grading_options *options, graded_exercise *out);

/* Every exercise of c->chosen. Lateness is left to deduct_for_lateness(). */
void grade_submission(const course *c, const hand_in *work, const grading_options *options,
                      grade_sheet *out);

/* A sheet with its title, seed and notes on refused files, and no exercises yet. */
grade_sheet grade_sheet_for(const course *c, const hand_in *work, const grading_options *options);

#endif
