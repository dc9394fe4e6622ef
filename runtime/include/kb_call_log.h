/* The record of every runtime call that a host program made on a served device. An exercise's
 * spec reads it to judge how an answer was reached. */
#ifndef KB_CALL_LOG_H
#define KB_CALL_LOG_H

#include "kb.h"

typedef enum {
    KB_CALL_DEVICE_LIST,
    KB_CALL_DEVICE_OPEN,
    KB_CALL_DEVICE_CLOSE,
    KB_CALL_QUEUE_CREATE,
    KB_CALL_QUEUE_FINISH, /* kb_device_finish() makes one for each queue */
    KB_CALL_QUEUE_DESTROY,
    KB_CALL_EVENT_WAIT,
    KB_CALL_EVENT_TIME,
    KB_CALL_EVENT_DESTROY,
    KB_CALL_BUFFER_CREATE,
    KB_CALL_BUFFER_BORROW,
    KB_CALL_BUFFER_DESTROY,
    KB_CALL_WRITE,
    KB_CALL_READ,
    KB_CALL_COPY,
    KB_CALL_ZERO,
    KB_CALL_PROGRAM_BUILD,
    KB_CALL_PROGRAM_DESTROY,
    KB_CALL_KERNEL_FIND,
    KB_CALL_LAUNCH,
    KB_CALL_QUEUE_WAIT, /* .queue waits for the event in .object */
    KB_CALL_QUEUE_MARK,
    KB_CALL_FLUSH,
    KB_CALL_INVALIDATE,
    KB_CALL_STORE, /* the host has stored somewhere in these mapped bytes, without a flush so far */
    KB_CALL_PLACE,
    KB_CALL_BIND,
    KB_CALL_FILL,
    KB_CALL_EVENT_END,
    KB_CALL_PENDING,
    /* The client's own word, good for explaining a failure but not for proving success: */
    KB_CALL_REFUSED,        /* its copy of the runtime refused a call; see .message */
    KB_CALL_SOURCE_CHANGED, /* an asynchronous write's source changed before it was waited for */
    KB_CALL_KINDS,
} kb_call_kind;

/* "kb_launch", "kb_buffer_write" and so on. */
const char *kb_call_name(kb_call_kind kind);

/* An object is numbered from 1, in order of creation, whatever its type. 0 means none; as a
 * queue, it means the device's own. */
typedef uint32_t kb_object_id;

/* One request. What does not apply is zero. The strings are the client's: escape them. */
typedef struct {
    kb_call_kind kind;
    kb_status status;
    char *message; /* why it failed; else NULL */
    char file[64]; /* the host's, without its folders, and the call's line; 0 if unknown */
    unsigned line;
    char name[64]; /* the device's id, buffer's label, program's path or kernel's name */
    /* The runtime pattern that a program, kernel, launch or buffer belongs to; else "". */
    char pattern[24];
    kb_object_id object; /* what it made, acted on or destroyed; for a launch, the kernel */
    kb_object_id source; /* a copy's source, or a kernel's or launch's program */
    kb_object_id queue, event;
    size_t index;               /* into .devices for an open, or into .lent for a borrow */
    size_t size, offset;        /* bytes */
    unsigned flags;             /* a new buffer's */
    unsigned usage, properties; /* likewise, or a borrowed one's */
    bool blocking;              /* a write or read */
    bool from_source;           /* a program, kernel or launch: the client gave text, not a path */
    size_t groups[3], threads[3];      /* a launch's; an unused dimension is 1 */
    size_t local_memory;               /* a launch's kb_local() bytes */
    kb_object_id buffers[KB_MAX_ARGS]; /* a launch's, by parameter */
    double microseconds;               /* what KB_CALL_EVENT_TIME answered */
} kb_call;

/* What the client made and never destroyed, though closing its device may have freed it. */
typedef struct {
    size_t devices, queues, events, buffers, programs;
    size_t buffer_bytes;
    char first_buffer[64]; /* its label */
} kb_leftovers;

typedef struct {
    size_t call_count;
    kb_call *calls;
    kb_leftovers alive;     /* when the session ended */
    size_t unwaited_copies; /* asynchronous copies left for a close or the goodbye to finish */
    size_t peak_bytes;      /* in the client's own buffers at one time */
    bool said_goodbye;      /* false if the client vanished instead */
} kb_server_log;

/* The first call that failed, or NULL. */
const kb_call *kb_server_first_failure(const kb_server_log *log);

/* How many calls of this kind succeeded. */
size_t kb_server_count(const kb_server_log *log, kb_call_kind kind);

/* How many launches ran this pattern; docs/patterns.md has the names. NULL counts them all. */
size_t kb_server_pattern_launches(const kb_server_log *log, const char *pattern);

#endif
