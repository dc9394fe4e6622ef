/* What the vendors' APIs need of the runtime beyond kb.h. */
#ifndef KB_CORE_EXTRAS_H
#define KB_CORE_EXTRAS_H

#include "core/site.h"
#include "kb.h"

/* The part of a buffer that a kernel sees as the whole of it. */
typedef struct {
    size_t offset, size; /* bytes; a size of 0 means no window */
    unsigned flags;      /* KB_READ_ONLY or KB_WRITE_ONLY, on top of the buffer's own */
} kb_window;

/* For kb_launch_desc.extras; plain data. With it, kb_buf(NULL) passes a null pointer. */
typedef struct kb_launch_extras {
    size_t global_offset[3];        /* OpenCL adds it to get_global_id() */
    kb_window windows[KB_MAX_ARGS]; /* by parameter */
} kb_launch_extras;

/* Gives an event that ends when all that the queue holds so far has. It takes no time. */
kb_status kb_queue_mark(kb_queue *queue, kb_event **event);

/* ---- The rest needs `sim`, or `remote` on it; any other device gives KB_UNSUPPORTED ---- */

/* No address is this high, so none can be taken for one of the simulator's own pointers. */
#define KB_ADDRESS_LIMIT ((uint64_t)1 << 48)

/* Gives the buffer an address, by which every later kernel on its device can reach it: as an
 * argument, inside a struct, or from memory. A stray access up to `margin` bytes from it is blamed
 * on it. The caller keeps buffers apart. */
kb_status kb_buffer_place(kb_buffer *buffer, uint64_t address, uint64_t margin);

/* An argument for a pointer parameter: 0, or anywhere in or near a placed buffer. */
#define KB_ARG_ADDRESS ((kb_arg_kind)(KB_ARG_INOUT + 1))
kb_arg kb_address(uint64_t address);

/* Makes the buffer the home of the program's variable with that mangled name, and gives it the
 * variable's initial value. It must be of the variable's size, and outlive the launches. */
kb_status kb_program_bind(kb_program *program, const char *symbol, kb_buffer *buffer);

/* Copies the first `size` bytes of a buffer, from or to the host. It is no command, and
 * waits for none: it stands for memory that the two sides share. */
kb_status kb_buffer_exchange(kb_buffer *buffer, void *host, size_t size, bool is_upload);

/* What the commands that the host has not waited for do to a buffer; plain data. */
typedef struct {
    struct {
        uint64_t start, end;
    } read, written; /* the smallest ranges that cover it all */
    char user[80];   /* "the copy", `kernel "add"`; "" if none races with the host's access */
    kb_site site;
    uint32_t user_writes;
} kb_pending;

/* The user is one that the host's load, or store, of that byte would race with. */
kb_status kb_buffer_pending(kb_buffer *buffer, size_t offset, bool is_store, kb_pending *out);

/* kb_program_build() takes a file whose name ends like this for the output of kb-lower. */
#define KB_LOWERED_EXTENSION ".lowered"

enum { KB_MAX_PATTERN = 128 };

/* Queues the filling of desc->size bytes at desc->offset with copies of a pattern. */
kb_status kb_buffer_fill(kb_buffer *buffer, const void *pattern, size_t pattern_size,
                         const kb_copy_desc *desc);

/* When the command ends on the modelled timeline, in microseconds since the device was opened. It
 * does not wait. A launch takes time there only if it was given an event. */
kb_status kb_event_end(kb_event *event, double *out);

#endif
