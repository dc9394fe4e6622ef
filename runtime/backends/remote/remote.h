/* The `remote` back end runs a program's kb.h calls in another process. The judge uses it to keep a
 * learner's host code away from the device and the expected results.
 *
 * Connect the two with a stream socket, which neither end closes. The trusted process calls
 * kb_server_run(). The other opens "remote:FD", or calls kb_remote_attach() to send every device
 * there. Each request goes through kb.h again, so a client can do only what a valid program could.
 * A kernel's printf goes to the server's standard output. */
#ifndef KB_BACKENDS_REMOTE_REMOTE_H
#define KB_BACKENDS_REMOTE_REMOTE_H

#include "kb.h"
#include "kb_call_log.h"

/* ---- The server ---- */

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

    size_t max_memory;       /* bytes in its buffers, and again in unfinished copies; 1 GiB */
    bool has_sparse_buffers; /* they cost only what is touched, so the device alone limits them */
    size_t max_calls;        /* 100,000 */
    size_t max_objects;      /* alive at one time; 4,096 */
    size_t max_builds;       /* 256 */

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
    /* Give a call's .pattern: those of patterns/patterns.h. Without them it is always "". */
    const char *(*pattern_of_source)(const char *source, kb_language language);
    const char *(*pattern_of_label)(const char *label);
} kb_server_desc;

/* Serves until the client says goodbye or hangs up, which both give KB_OK. KB_INVALID means that
 * it broke the protocol, and KB_TIMEOUT that it passed .max_calls. Then it waits for the device
 * and frees all that the client made. It may be called again on the same socket after a goodbye.
 * Free the log either way. */
kb_status kb_server_run(const kb_server_desc *desc, kb_server_log *log);
void kb_server_log_free(kb_server_log *log);

/* ---- The client ----
 * The bytes of an asynchronous read arrive only when it is waited for. An asynchronous write's
 * source is hashed when it is queued and when it is waited for; if it has changed, the wait fails
 * and the server's log says so. */

/* From now on kb_device_list() and kb_device_open() know only the server's devices, and the calls
 * that this process's runtime refuses are logged there too. kb_device_open(NULL) opens its first.
 */
void kb_remote_attach(int socket);

/* Says goodbye, which ends kb_server_run(), and frees any of its devices that are still open. */
void kb_remote_detach(void);

/* Gives a handle on the server's lent[index]. Destroying it is optional, and harms nothing. */
kb_status kb_remote_borrow(kb_device *dev, size_t index, kb_buffer **out);

#endif
