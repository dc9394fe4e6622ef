/* The kernel's two sandboxes. Each is prepared in the parent and entered in the child, which
 * still shares the parent's memory and so may only make system calls. */
#ifndef KB_CONFINE_ISOLATION_H
#define KB_CONFINE_ISOLATION_H

#include <linux/filter.h>

#include "confine/child.h"

/* A Landlock ruleset for running `program`; -1 where the kernel has none. */
int landlock_prepare(const confine_desc *desc, const char *program);
bool landlock_enter(int ruleset, const confine_desc *desc);

/* What the compilers need outside the system's folders, up to a NULL; may be NULL. */
const char *const *compilers_files(void);

/* Whether a ruleset also stops signals to processes outside it. */
bool landlock_stops_signals(void);

typedef struct {
    struct sock_filter code[512];
    unsigned short length; /* 0 if it could not be built */
} syscall_program;

typedef struct {
    syscall_program refused, allowed; /* the second only under the strict policy */
    bool is_strict;
} syscall_filter;

void syscall_filter_prepare(const confine_desc *desc, bool stop_signals, syscall_filter *out);
bool syscall_filter_enter(syscall_filter *filter);

#endif
