/* Results, in each output format. */
#ifndef GRADER_REPORT_REPORT_H
#define GRADER_REPORT_REPORT_H

#include "report/formats.h"
#include "report/html.h"
#include "report/result_formats.h"
#include "report/sheet.h"

#endif
