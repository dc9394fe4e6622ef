/* What the judge says to its two children, and they to it. All three are of one build.
 *
 * Each child has the judge on descriptor 3 and the other child on descriptor 4. */
#ifndef GRADER_JUDGE_EXECUTE_WIRE_H
#define GRADER_JUDGE_EXECUTE_WIRE_H

#include "backends/remote/remote.h"
#include "base/base.h"
#include "core/core.h"
#include "judge/build/build.h"
#include "judge/spec/spec_case.h"
#include "sim/sim.h"

enum { WIRE_JUDGE_FD = 3, WIRE_PEER_FD = 4 };
enum { WIRE_MAX_CALLS = 20000, WIRE_MAX_TEXT = 1 << 20, WIRE_MESSAGE = 1024 };

/* Each is false once the other end has gone. */
bool wire_send_text(int socket, const char *text);
bool wire_receive_text(int socket, kb_text *text);

/* ---- The device process ---- */

/* Sent once, unasked. */
typedef struct {
    kb_status status;
    char message[WIRE_MESSAGE];
    kb_device_info info;
    char compiler[128], modelled_gpu[128]; /* on `sim` */
    uint64_t model_fingerprint;
} wire_hello;

typedef struct {
    char label[64];
    size_t size;
    unsigned flags;
    kb_fill fill;
    bool is_explicit; /* its bytes follow the request instead */
} wire_buffer;

typedef enum {
    WIRE_SERVE,        /* lend fresh buffers, serve the host once, and send a wire_served */
    WIRE_READ,         /* send one piece of a lent buffer, then an empty piece */
    WIRE_READ_WRITTEN, /* likewise every piece that has been written */
} wire_command;

typedef struct {
    wire_command command;
    size_t index, offset, size; /* what to read */

    kb_sim_options options;
    bool skip_launches, time_launches;
    bool is_integrated, wants_timeline; /* on `sim` */
    size_t buffer_count;
    wire_buffer buffers[SPEC_MAX_ARRAYS];
    size_t device_count;
    kb_device_info devices[SPEC_MAX_DEVICES];
} wire_request;

/* Followed by two texts, the compiler's warnings and the failure's message; then the calls, and
 * then the costs. The pointers in it mean nothing. */
typedef struct {
    kb_status status;       /* of the serving itself */
    kb_status failure;      /* the gravest among the calls; KB_OK if none failed */
    kb_call_kind failed_in; /* that call */
    kb_site failed_at;
    kb_server_log log;
    kb_sim_report report;
    bool saw_atomics[SPEC_MAX_ARRAYS];
    double measured_microseconds;
    double timeline_microseconds; /* 0 if it was not wanted, or could not be modelled */
    kb_picture timeline;
} wire_served;

/* Followed by its bytes. The empty piece is followed by a message if it carries a failure. */
typedef struct {
    kb_status status;
    size_t offset, size;
} wire_piece;

/* ---- The host process ---- */

typedef struct {
    param_passing passing;
    char kernel[64];
    size_t lent_index;
    size_t size; /* of memory, whose bytes follow the call, and the return too */
    double number;
} wire_argument;

typedef struct {
    char program[128];
    size_t count;
    wire_argument arguments[PROTOTYPE_MAX_PARAMS];
} wire_call;

typedef struct {
    bool was_called; /* false if an argument could not be made */
    double number;
    _Alignas(max_align_t) unsigned char bytes[PROTOTYPE_MAX_RETURN];
    char last_error[WIRE_MESSAGE];
} wire_return;

#endif
