/* Fuzz targets for what a learner's process can say: to the device process, and to the judge. */
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "backends/remote/protocol.h"
#include "base/base.h"
#include "judge/execute/session.h"
#include "patterns/patterns.h"
#include "tests/fuzz_targets.h"

enum { MOST_PAYLOAD = 1 << 12, MOST_MEMORY = 1 << 20 };

static const char KERNEL[] = "struct pair { int x, y; };\n"
                             "__kernel void k(__global int *a, __local int *b, struct pair p) {\n"
                             "    b[get_local_id(0)] = p.x; a[get_global_id(0) % 4] = b[0]; }\n";

typedef struct {
    const unsigned char *at, *end;
} input;

static uint64_t next_byte(input *in)
{
    return in->at < in->end ? *in->at++ : 0;
}

/* One byte for a small number, two for one near a power of two, and nine for any. */
static uint64_t next_number(input *in)
{
    uint64_t first = next_byte(in), value = 0;
    if (first < 0xF0)
        return first % 0x30;
    if (first < 0xFF) {
        uint64_t shift = next_byte(in) % 65;
        return (shift < 64 ? 1ULL << shift : 0) + first - 0xF7;
    }
    for (int i = 0; i < 8; i++)
        value = value << 8 | next_byte(in);
    return value;
}

/* A few words of a struct, so that a short input can reach any field of a long one. */
static void overwrite_words(input *in, void *bytes, size_t size)
{
    for (uint64_t count = next_byte(in) % 8; count > 0 && size >= sizeof(uint64_t); count--) {
        uint64_t place = next_byte(in);
        place = (place << 8 | next_byte(in)) % (size / sizeof(uint32_t) - 1);
        uint64_t value = next_number(in);
        memcpy((char *)bytes + place * sizeof(uint32_t), &value, sizeof value);
    }
}

/* The end from which the bytes can be read. Nothing ever waits: a full socket counts as closed. */
static int socket_holding(const kb_text *bytes, int *other_end)
{
    int ends[2];
    MUST(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    kb_send(ends[1], bytes->data, bytes->length);
    shutdown(ends[1], SHUT_WR);
    *other_end = ends[1];
    return ends[0];
}

static void add_request(kb_text *stream, kb_request request, const void *payload)
{
    request.protocol = KB_PROTOCOL;
    kb_text_append(stream, &request, sizeof request);
    kb_text_append(stream, payload, KB_MIN(request.payload_size, MOST_PAYLOAD));
}

/* Objects 1 to 4 are then a device, a buffer, a program and its kernel. */
static void add_opening(kb_text *stream)
{
    add_request(stream, (kb_request){.kind = KB_CALL_DEVICE_OPEN}, "");
    add_request(stream, (kb_request){.kind = KB_CALL_BUFFER_CREATE, .device = 1, .size = 32}, "");
    add_request(stream, (kb_request){.kind = KB_CALL_PROGRAM_BUILD, .device = 1, .payload_size = 3},
                "k\0");
    add_request(
        stream,
        (kb_request){.kind = KB_CALL_KERNEL_FIND, .device = 1, .source = 3, .payload_size = 1},
        "k");
}

static void add_fuzzed_request(kb_text *stream, input *in)
{
    static const kb_wire_launch launch = {
        {2}, {2}, {{KB_ARG_BUFFER, 0, 2}, {KB_ARG_LOCAL, 16}, {KB_ARG_BYTES, 8}}};
    char payload[MOST_PAYLOAD] = {0};
    kb_request request = {.kind = next_byte(in) % (KB_REQUEST_GOODBYE + 2), .device = 1};
    request.options = next_byte(in) % 8;
    request.object = next_number(in);
    request.size = next_number(in);
    request.payload_size = next_byte(in) % 2 ? request.size : 0;
    if (request.kind == KB_CALL_LAUNCH) {
        memcpy(payload, &launch, sizeof launch);
        request.payload_size = sizeof launch + 8;
    }
    overwrite_words(in, &request, sizeof request);
    overwrite_words(in, payload, KB_MIN(request.payload_size, sizeof payload));
    add_request(stream, request, payload);
}

static kb_status resolve(void *context, const char *path, kb_program_desc *program)
{
    (void)context;
    (void)path;
    *program = (kb_program_desc){.path = "k.cl", .source = KERNEL};
    return KB_OK;
}

/* Fuzzing clang is not our business. */
static kb_status admit(void *context, const kb_call *call)
{
    (void)context;
    return call->from_source ? kb_fail(KB_INVALID, "no source") : KB_OK;
}

void fuzz_remote(const char *bytes, size_t size)
{
    kb_text stream = {0};
    add_opening(&stream);
    input in = {(const unsigned char *)bytes, (const unsigned char *)bytes + size};
    while (in.at < in.end)
        add_fuzzed_request(&stream, &in);

    kb_buffer *lent = NULL;
    kb_server_desc desc = {.lent = &lent,
                           .pattern_of_source = kb_pattern_of_source,
                           .pattern_of_label = kb_pattern_of_label,
                           .lent_count = 1,
                           .max_memory = MOST_MEMORY,
                           .max_builds = 2,
                           .resolve = resolve,
                           .admit = admit};
    MUST(kb_device_open("sim", &desc.device) == KB_OK);
    MUST(kb_buffer_create(desc.device, &(kb_buffer_desc){.size = 16}, &lent) == KB_OK);
    kb_sim_reset(desc.device, &(kb_sim_options){.instruction_limit = 2000});
    int client;
    desc.socket = socket_holding(&stream, &client);
    kb_server_log log;
    kb_server_run(&desc, &log);

    MUST(log.call_count >= 4 && (log.calls[3].status == KB_OK || !*KB_CLANG));
    MUST(log.peak_bytes <= MOST_MEMORY);
    MUST(desc.device->buffers == lent && !desc.device->programs && !desc.device->events);
    kb_server_log_free(&log);
    kb_device_close(desc.device);
    close(desc.socket);
    close(client);
    kb_text_free(&stream);
}

#define IS_TERMINATED(text) (strnlen(text, sizeof(text)) < sizeof(text))

static void add_served(kb_text *stream, input *in)
{
    wire_served served;
    kb_call calls[2];
    int filler = (int)next_byte(in);
    memset(&served, filler, sizeof served);
    memset(calls, filler, sizeof calls);
    served.log.call_count = KB_COUNT(calls);
    overwrite_words(in, &served, sizeof served);
    overwrite_words(in, calls, sizeof calls);
    kb_text_append(stream, &served, sizeof served);
    for (int i = 0; i < 2; i++) {
        size_t length = next_number(in);
        kb_text_append(stream, &length, sizeof length);
        kb_text_printf(stream, "%*s", (int)KB_MIN(length, MOST_PAYLOAD), "");
    }
    kb_text_append(stream, calls, sizeof calls);
}

/* On a CPU device a kernel runs inside the device process, and can write what it likes. */
void fuzz_wire(const char *bytes, size_t size)
{
    kb_text stream = {0};
    add_served(&stream,
               &(input){(const unsigned char *)bytes, (const unsigned char *)bytes + size});
    int other_end;
    session s = {.device.socket = socket_holding(&stream, &other_end)};
    run_record record = {0};
    if (session_receive_served(&s, &record)) {
        const wire_served *served = &record.served;
        MUST(IS_TERMINATED(served->timeline.text) && IS_TERMINATED(served->log.alive.first_buffer));
        MUST(served->report.cost_count == 0 && (size_t)served->failed_in < KB_CALL_KINDS);
        volatile size_t flags = served->log.said_goodbye; /* UBSan checks each bool that is read */
        for (size_t i = 0; i < SPEC_MAX_ARRAYS; i++)
            flags += served->saw_atomics[i];
        for (size_t i = 0; i < served->log.call_count; i++) {
            const kb_call *call = &served->log.calls[i];
            MUST(IS_TERMINATED(call->name) && IS_TERMINATED(call->pattern) && !call->message);
            MUST((size_t)call->kind < KB_CALL_KINDS);
            flags += call->blocking + call->from_source;
        }
        (void)flags;
    }
    run_record_free(&record);
    free(s.warnings);
    close(s.device.socket);
    close(other_end);
    kb_text_free(&stream);
}
