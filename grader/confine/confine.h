/* Runs programs that cannot be trusted: a student's code, and the compilers that read it.
 *
 * Fill in a confine_desc and call confine_run(), or confine_start() and then confine_wait()
 * (child.h). A command that grades calls confine_become_strict() first (policy.h). usage.h measures
 * a running child. docs/threat-model.md says what is kept out, and what is not. */
#ifndef GRADER_CONFINE_CONFINE_H
#define GRADER_CONFINE_CONFINE_H

#include "confine/child.h"
#include "confine/headroom.h"
#include "confine/policy.h"
#include "confine/usage.h"

#endif
