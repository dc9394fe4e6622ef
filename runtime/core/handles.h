/* Knows which handles are alive, so that a stale one gets a message instead of a crash. */
#ifndef KB_CORE_HANDLES_H
#define KB_CORE_HANDLES_H

#include "core/backend.h"

typedef enum {
    KB_HANDLE_DEVICE,
    KB_HANDLE_QUEUE,
    KB_HANDLE_EVENT,
    KB_HANDLE_BUFFER,
    KB_HANDLE_PROGRAM,
    KB_HANDLE_KERNEL,
} kb_handle_type;

/* Fails unless the handle is alive. `where` starts the message. */
kb_status kb_handle_check(kb_handle_type type, const void *object, const char *where);

/* Fails if `out`, where a call returns its result, is NULL. */
kb_status kb_check_out(const void *out, const char *where);

#define KB_LINK(head, object) ((object)->next = (head), (head) = (object))

#define KB_UNLINK(head, object)                                                                    \
    do {                                                                                           \
        __typeof__(head) *link = &(head);                                                          \
        while (*link != (object))                                                                  \
            link = &(*link)->next;                                                                 \
        *link = (object)->next;                                                                    \
    } while (0)

#endif
