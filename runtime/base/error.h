/* The message behind kb_last_error(). */
#ifndef KB_BASE_ERROR_H
#define KB_BASE_ERROR_H

#include "kb.h"

/* Records the message and returns `status`. The arguments may include kb_last_error(). */
kb_status kb_fail(kb_status status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Calls `observer` after each kb_fail() on this thread; NULL stops that. */
void kb_observe_failures(void (*observer)(kb_status status));

#endif
