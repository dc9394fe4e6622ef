/* What travels between the `remote` back end and its server. Both are built from one libkb for one
 * machine, so structs go as they are; the server trusts no field of a request.
 *
 *   client: kb_request, then its payload
 *   server: kb_reply, its payload, then a kb_completion and its bytes for each finished transfer */
#ifndef KB_BACKENDS_REMOTE_PROTOCOL_H
#define KB_BACKENDS_REMOTE_PROTOCOL_H

#include "backends/remote/remote.h"
#include "core/core.h"
#include "diagnostic/diagnostic.h"

enum {
    KB_PROTOCOL = 0x6B620006, /* changes with any struct here */
    KB_REQUEST_GOODBYE = KB_CALL_KINDS,
    KB_MAX_NOTE = 1024,                            /* bytes of a message from the client */
    KB_MAX_SMALL_PAYLOAD = 2 * KB_MAX_SOURCE_SIZE, /* anything but a buffer's contents */
};

enum {
    KB_WANTS_EVENT = 1 << 0,
    KB_BLOCKING = 1 << 1,
    KB_EXCHANGE = 1 << 3, /* a blocking copy is kb_buffer_exchange()'s */
    KB_LOADED = 1 << 2,   /* kb_kernel_load()'s program */
};

/* Payloads. Create, write, flush and store: the contents. Build: the name, the source ("" for a
 * path) and the defines, each ending in NUL. Find, bind and the notes: text. Fill: the
 * pattern. Launch: a kb_wire_launch,
 * then the bytes of each kb_bytes() argument. */
typedef struct {
    uint32_t protocol;
    uint32_t kind;    /* a kb_call_kind, or KB_REQUEST_GOODBYE */
    uint32_t options; /* from above */
    uint32_t number;  /* a buffer's flags, a program's language, a lent index or a note's status */
    kb_object_id device, object, source, queue;
    uint64_t size, offset, source_offset;
    uint64_t payload_size;
    char name[64];          /* a device's id or a buffer's label */
    uint32_t memory, usage; /* a new buffer's */
    kb_site site;
} kb_request;

typedef struct {
    uint64_t groups[3], threads[3];
    struct {
        uint64_t kind, size;
        uint64_t value; /* a number's bits, or a buffer's id */
    } args[KB_MAX_ARGS];
    kb_launch_extras extras;
} kb_wire_launch;

/* Payloads. Any failure: its message. List and open: kb_device_info. Borrow: kb_wire_buffer.
 * Blocking read and invalidate: the bytes. Build: the log, a NUL and the kernels' names.
 * Find: kb_wire_kernel. Pending: kb_pending. */
typedef struct {
    uint32_t status;
    uint32_t has_finding; /* it follows the payload */
    uint32_t language;    /* of a device or a program */
    kb_object_id object, event;
    uint32_t transfer; /* names an asynchronous write or read in a later kb_completion */
    uint32_t completion_count;
    double microseconds;
    uint64_t payload_size;
} kb_reply;

typedef struct {
    uint64_t transfer;
    uint64_t size; /* 0 for a write */
} kb_completion;

typedef struct {
    uint64_t size, flags;
    char label[64];
} kb_wire_buffer;

typedef struct {
    uint64_t param_count, local_memory, max_group_threads, required_threads[3];
    kb_param params[KB_MAX_ARGS];
} kb_wire_kernel;

#endif
