/* Starts and ends a session's processes, each with no more than it needs. */
#ifndef GRADER_JUDGE_EXECUTE_CHILDREN_H
#define GRADER_JUDGE_EXECUTE_CHILDREN_H

#include "judge/execute/session.h"

/* Also waits for its hello. */
bool start_device(session *s, decision *r);
bool start_host(session *s, decision *r);

typedef struct {
    const char *const *argv, *const *env;
    const char *folder;
    size_t file_size;
} host_start;

bool start_host_as(session *s, const host_start *how, decision *r);

/* Waits for either child. A sound host answers, or ends, before the device process does. */
bool host_speaks_first(const session *s);

/* Collects a host that has ended, or else stops it, and hangs up on the device process for it. */
void await_host_end(session *s, confine_result *end);

/* `end` may be NULL; otherwise free it. */
void stop_child(session_child *child, confine_result *end);

/* Stops both, and says why the device process no longer answers. Returns false. */
bool rule_device_lost(session *s, decision *r);

#endif
