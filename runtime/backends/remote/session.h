/* The server's state for one client. */
#ifndef KB_BACKENDS_REMOTE_SESSION_H
#define KB_BACKENDS_REMOTE_SESSION_H

#include "backends/remote/protocol.h"
#include "core/core.h"

/* Something that the client has a handle on. */
typedef struct {
    kb_handle_type type;
    bool alive;
    bool exempt;         /* borrowed or loaded: not the client's to destroy, so never a leftover */
    kb_object_id device; /* the open device that it was made on */
    size_t call;         /* the index in the log of the call that made it */
    void *handle;
} kb_served;

/* An asynchronous write or read, whose bytes stay here until the client has waited for it. */
typedef struct {
    size_t call;
    kb_object_id device;
    bool done;
    void *bytes;
} kb_staged;

typedef struct {
    kb_server_desc desc; /* with the defaults filled in */
    kb_server_log *log;
    kb_served *objects;
    size_t object_count, alive_count, build_count;
    kb_staged *staged;
    size_t staged_count;
    size_t buffer_bytes, staged_bytes;

    /* The request being served. */
    kb_request request;
    char *payload; /* has a NUL after it; a handler may take it */
    kb_call *call;
    kb_reply reply;
    void *answer; /* the reply's malloc'd payload */
} kb_session;

/* Finds an object of the request's device. */
kb_status kb_session_find(const kb_session *session, kb_object_id id, kb_handle_type type,
                          void **handle);

/* The call that made an object. */
const kb_call *kb_session_origin(const kb_session *session, kb_object_id id);

/* Gives the client a handle, made by the current call. */
kb_object_id kb_session_add(kb_session *session, kb_handle_type type, void *handle, bool exempt);
void kb_session_destroy(kb_session *session, kb_object_id id);

/* Waits, counts what is left on an open device (0: on all of them), and frees it. */
void kb_session_close(kb_session *session, kb_object_id device);

/* Marks as done the transfers that a queue of the request's device had by call `last`, and
 * those that it had been made to wait for. */
void kb_session_complete(kb_session *session, kb_object_id queue, size_t last);

/* Checks the limit on objects, then asks the `admit` hook. */
kb_status kb_session_admit(const kb_session *session);

/* Resolves the request's queue and wish for an event. kb_session_end_command() must follow KB_OK.
 */
typedef struct {
    kb_queue *queue;
    kb_event *event;
    kb_event **wanted;
} kb_served_command;
kb_status kb_session_begin_command(kb_session *session, kb_served_command *command);
kb_status kb_session_end_command(kb_session *session, const kb_served_command *command,
                                 kb_status status);

/* Copies the bytes into the reply. */
void kb_session_answer(kb_session *session, const void *bytes, size_t size);

/* One for each kind of request. */
typedef kb_status kb_serve(kb_session *session);
kb_serve kb_serve_list, kb_serve_open, kb_serve_close, kb_serve_queue, kb_serve_finish,
    kb_serve_wait, kb_serve_queue_wait, kb_serve_mark, kb_serve_destroy, kb_serve_note;
kb_serve kb_serve_buffer, kb_serve_borrow, kb_serve_transfer, kb_serve_copy, kb_serve_zero,
    kb_serve_map;
kb_serve kb_serve_build, kb_serve_find, kb_serve_launch;
kb_serve kb_serve_place, kb_serve_bind, kb_serve_fill, kb_serve_event_end, kb_serve_pending;

#endif
