/* What `handout` and `export` say of the folder that they wrote. */
#ifndef GRADER_CLI_VIEWS_DELIVERY_H
#define GRADER_CLI_VIEWS_DELIVERY_H

#include "publish/publish.h"

/* Says nothing unless `status` is KB_OK, and returns it. Frees the report. */
kb_status announce_delivery(kb_status status, const char *destination, const assignment *a,
                            delivery_report *report);

#endif
