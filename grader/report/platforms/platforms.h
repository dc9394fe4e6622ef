/* What the platforms' formats share; docs/grading.md describes each. */
#ifndef GRADER_REPORT_PLATFORMS_PLATFORMS_H
#define GRADER_REPORT_PLATFORMS_PLATFORMS_H

#include "report/report.h"

extern const sheet_format json_format, prairielearn_format, autolab_format, github_format,
    classroom50_format, junit_format, tap_format;

/* For staff: the seed, the protections, lateness, and what was not checked. */
json_t *sheet_record_json(const grade_sheet *sheet);

/* Appends the step's summary and the reporter's result to the files that GITHUB_STEP_SUMMARY and
 * GITHUB_OUTPUT name, where those are set. */
kb_status github_write_files(const grade_sheet *sheet);

#endif
