/* What syscalls.c and allowed_calls.c share. */
#ifndef KB_CONFINE_SYSCALL_RULES_H
#define KB_CONFINE_SYSCALL_RULES_H

#include <seccomp.h>

#include "base/base.h"
#include "confine/child.h"

/* `names` ends with NULL. Those that this machine lacks are skipped. */
void syscall_rules_add(scmp_filter_ctx rules, uint32_t action, const char *const *names);

/* NULL if they cannot be built. */
scmp_filter_ctx allowed_calls(const confine_desc *desc);

#endif
