/* One submission on one device: its device process, and the host processes that use it.
 * Call session_open(), then session_run() for each case, and read its outputs before the next. */
#ifndef GRADER_JUDGE_EXECUTE_SESSION_H
#define GRADER_JUDGE_EXECUTE_SESSION_H

#include "confine/confine.h"
#include "judge/build/build.h"
#include "judge/execute/wire.h"

typedef struct {
    confine_child *process;
    int socket;
} session_child;

typedef struct {
    bool is_open; /* from session_open() to session_close() */
    build_dir *build;
    const submission *submission;
    char *device_id;
    bool is_sim;
    wire_hello hello;
    char *warnings; /* the kernel compiler's, once there has been a launch */
    bool saw_hidden_case;

    char *device_dir, *host_dir;
    session_child device, host;
    int host_end; /* of the socket between the two */
} session;

/* Close it either way. If the device is not there, hello.status says so. */
bool session_open(build_dir *build, const submission *s, const char *device_id, session *out,
                  decision *d);

/* Accepts one that is zeroed. */
void session_close(session *s);

/* The next run gets new processes and folders, so that nothing of a hidden case reaches it. */
bool session_forget(session *s, decision *d);

typedef struct {
    kb_sim_options sim;
    bool skip_launches, time_launches, wants_timeline;
    double wall_seconds; /* on a real device */
    size_t memory;       /* bytes for the device process; 0 for its usual limit */
} run_options;

/* What came of one call of the host function. */
typedef struct {
    wire_served served; /* its log and costs belong to this record */
    kb_text failure;    /* the message for served.failure or served.status */
    wire_return reply;
    decision host_fault;     /* why there is no reply */
    bool compat_found_fault; /* in a whole program: host_fault is then the likeliest cause */
    bool outgrew_memory;     /* that of the options; the run was given up, and nothing decided */
    kb_text output;
} run_record;

/* Runs a case; the host's arrays come back in c->arrays[].got. False if the device process did not
 * answer. The next run starts afresh whatever has died. Free the record either way. */
bool session_run(session *s, spec_case *c, const run_options *options, run_record *out,
                 decision *d);
/* The last step of a run: what the device process says of it. False if that is cut short. */
bool session_receive_served(session *s, run_record *record);
void run_record_free(run_record *record);

/* A write, a flush, or a buffer created from host memory; a read or an invalidation. */
bool call_is_upload(const kb_call *call);
bool call_is_download(const kb_call *call);

typedef struct {
    size_t offset, size; /* bytes */
    unsigned char *bytes;
} buffer_piece;

typedef struct {
    size_t count;
    buffer_piece *items;
} buffer_pieces;

/* Each adds to `out` from a lent buffer, as the last run left it. */
bool session_read(session *s, const case_array *array, size_t offset, size_t size,
                  buffer_pieces *out, decision *d);
bool session_read_written(session *s, const case_array *array, buffer_pieces *out, decision *d);

/* Like session_read(), into `bytes`. It only uses the socket, so a forked process may call it. */
bool session_try_read(const session *s, const case_array *array, size_t offset, size_t size,
                      void *bytes);
void buffer_pieces_free(buffer_pieces *pieces);

#endif
