/* When a submission came in, and when it was due. */
#ifndef GRADER_COURSE_HAND_IN_TIME_H
#define GRADER_COURSE_HAND_IN_TIME_H

#include "course/assignments.h"

typedef struct {
    bool is_known; /* both are */
    time_t submitted, deadline;
} hand_in_time;

/* From Gradescope's submission_metadata.json. The course's deadline comes before Gradescope's, but
 * a student's extension there moves either. */
kb_status hand_in_time_from_metadata(const char *path, const assignment *chosen, hand_in_time *out);

#endif
