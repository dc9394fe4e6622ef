/* Gradescope's submission_metadata.yml: who made each submission, and when. */
#ifndef GRADER_CLASS_GRADESCOPE_EXPORT_H
#define GRADER_CLASS_GRADESCOPE_EXPORT_H

#include "class/import/roster.h"

/* Gives members and times to the submissions, which are named after their folders until then. */
void gradescope_read_metadata(roster *r, notices *notes);

#endif
