/* Serves one untrusted client of the `remote` back end on a real device.
 *
 * Every request goes through kb.h again, so a client can do only what a valid program could. Both
 * ends use send() and recv() on a connected stream socket, and neither closes it. A kernel's
 * printf goes to the server's standard output. */
#ifndef KB_BACKENDS_REMOTE_SERVER_H
#define KB_BACKENDS_REMOTE_SERVER_H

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

/* Zero means default; every hook is optional, and fails by returning kb_fail(). */
typedef struct {
    int socket;
    kb_device *device;    /* required; it does all the work */
    kb_language language; /* the client's kb_device_language(); default: the device's */

    /* What the client lists and opens; default: .device alone. Calls are validated against the
     * limits of the one that it opened, then run on .device. The first is its default. */
    const kb_device_info *devices;
    size_t device_count;

    /* For kb_remote_borrow(). They stay the caller's, even if the client destroys them. */
    kb_buffer *const *lent;
    size_t lent_count;

    size_t max_memory;  /* bytes in its buffers, and again in unfinished copies; 1 GiB */
    size_t max_calls;   /* 100,000 */
    size_t max_objects; /* alive at one time; 4,096 */
    size_t max_builds;  /* 256 */

    void *context;
    /* Says what a client's path stands for, by setting program->path, and .source if it likes;
     * they must outlive the call. The server never opens `path`. Default: KB_NOT_FOUND. */
    kb_status (*resolve)(void *context, const char *path, kb_program_desc *program);
    /* May refuse a call that creates, copies, builds or launches, before anything is done: one
     * with a .pattern or .from_source, say. */
    kb_status (*admit)(void *context, const kb_call *call);
    /* Stands in for kb_launch(), which it must call. desc->event is set if the client wants one. */
    kb_status (*launch)(void *context, kb_kernel *kernel, const kb_launch_desc *desc);
    /* Sees the call->size bytes of each read as they go to the client. */
    void (*on_read)(void *context, const kb_call *call, const void *bytes);
} kb_server_desc;

/* Serves until the client says goodbye or hangs up, which both give KB_OK. KB_INVALID means that
 * it broke the protocol, and KB_TIMEOUT that it passed .max_calls. Then it waits for the device
 * and frees all that the client made. It may be called again on the same socket after a goodbye.
 * Free the log either way. */
kb_status kb_server_run(const kb_server_desc *desc, kb_server_log *log);
void kb_server_log_free(kb_server_log *log);

/* The first call that failed, or NULL. */
const kb_call *kb_server_first_failure(const kb_server_log *log);

/* How many calls of this kind succeeded. */
size_t kb_server_count(const kb_server_log *log, kb_call_kind kind);

/* How many launches ran this pattern; docs/patterns.md has the names. NULL counts them all. */
size_t kb_server_pattern_launches(const kb_server_log *log, const char *pattern);

#endif
