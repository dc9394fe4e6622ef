/* Child processes under limits. */
#ifndef GRADER_CONFINE_CONFINE_H
#define GRADER_CONFINE_CONFINE_H

#include "confine/child.h"
#include "confine/policy.h"
#include "confine/usage.h"

#endif
