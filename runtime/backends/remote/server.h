/* Serves one untrusted client of the `remote` back end on a real device.
 *
 * Every request goes through kb.h again, so a client can do only what a valid program could. Both
 * ends use send() and recv() on a connected stream socket, and neither closes it. A kernel's
 * printf goes to the server's standard output. */
#ifndef KB_BACKENDS_REMOTE_SERVER_H
#define KB_BACKENDS_REMOTE_SERVER_H

#include "kb.h"
#include "kb_call_log.h"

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

#endif
