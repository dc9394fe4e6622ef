/* The server's log, hooks and limits. test_backends.c shows that it computes like any device. */
#include <stdlib.h>
#include <string.h>

#include "backends/remote/protocol.h"
#include "backends/remote/remote.h"
#include "base/base.h"
#include "patterns/patterns.h"
#include "tests/targets.h"

static kb_device *real;
static kb_device *dev;
static test_server server;

static kb_status resolve(void *context, const char *path, kb_program_desc *program)
{
    (void)context;
    if (strcmp(path, "mine.cu") != 0)
        return kb_fail(KB_NOT_FOUND, "%s is not the submission", path);
    program->path = "runtime/tests/backends/kernels.cu";
    return KB_OK;
}

static void set_up(void)
{
    EXPECT_OK(kb_device_open("sim", &real));
    server = (test_server){.desc = {.device = real, .language = KB_CUDA, .resolve = resolve}};
}

static void tear_down(void)
{
    kb_server_log_free(&server.log);
    kb_device_close(real);
}

static void begin(void)
{
    test_server_start(&server);
    kb_remote_attach(server.client_socket);
    EXPECT_OK(kb_device_open(NULL, &dev));
}

static const kb_server_log *end(void)
{
    kb_remote_detach();
    test_server_stop(&server);
    return &server.log;
}

static const kb_call *first(kb_call_kind kind)
{
    for (size_t i = 0; i < server.log.call_count; i++)
        if (server.log.calls[i].kind == kind)
            return &server.log.calls[i];
    ck_abort_msg("the log has no %s", kb_call_name(kind));
}

static kb_status launch_twice(void *context, kb_kernel *kernel, const kb_launch_desc *desc)
{
    (void)context;
    KB_TRY(kb_launch(kernel, desc));
    return kb_launch(kernel, desc);
}

static void keep_read(void *context, const kb_call *call, const void *bytes)
{
    memcpy(context, bytes, call->size);
}

START_TEST(lends_buffers_and_logs_a_launch)
{
    int values[4] = {1, 2, 3, 4};
    int seen[4] = {0};
    kb_buffer *lent = test_buffer(real, values, sizeof values);
    server.desc.lent = &lent;
    server.desc.lent_count = 1;
    server.desc.launch = launch_twice;
    server.desc.on_read = keep_read;
    server.desc.context = seen;
    begin();
    kb_buffer *borrowed = NULL;
    kb_kernel *kernel = NULL;
    EXPECT_FAILURE(kb_kernel_load(dev, "runtime/examples/add", "add", &kernel), KB_NOT_FOUND,
                   "not the submission");
    EXPECT_OK(kb_kernel_load(dev, "mine", "increment", &kernel));
    EXPECT_OK(kb_remote_borrow(dev, 0, &borrowed));
    EXPECT_OK(kb_launch(
        kernel, &(kb_launch_desc){.groups = {2}, .threads = {2}, .args = {kb_buf(borrowed)}}));
    EXPECT_OK(kb_buffer_read(borrowed, values, sizeof values));
    kb_buffer_destroy(borrowed);
    EXPECT_FAILURE(kb_remote_borrow(dev, 1, &borrowed), KB_NOT_FOUND, "no buffer 1");
    kb_device_close(dev);
    const kb_server_log *log = end();

    ck_assert(values[3] == 6 && seen[3] == 6 && kb_buffer_size(lent) == sizeof values);
    const kb_call *launch = first(KB_CALL_LAUNCH);
    ck_assert_str_eq(launch->name, "increment");
    ck_assert(launch->groups[0] == 2 && launch->threads[1] == 1 && !launch->from_source);
    ck_assert_uint_eq(launch->buffers[0], first(KB_CALL_BUFFER_BORROW)->object);
    ck_assert(first(KB_CALL_READ)->blocking && first(KB_CALL_READ)->size == sizeof values);
    ck_assert_ptr_eq(kb_server_first_failure(log), first(KB_CALL_PROGRAM_BUILD));
    ck_assert_uint_eq(kb_server_count(log, KB_CALL_PROGRAM_BUILD), 1);
    ck_assert(log->said_goodbye && !log->alive.devices && !log->alive.programs &&
              !log->alive.buffers);
}
END_TEST

START_TEST(counts_and_frees_leftovers)
{
    begin();
    kb_buffer *buffer = NULL;
    kb_queue *queue = NULL;
    kb_event *event = NULL;
    int value = 0;
    kb_buffer_destroy(test_buffer(dev, NULL, 100));
    EXPECT_OK(
        kb_buffer_create(dev, &(kb_buffer_desc){8, KB_COPY_HOST, "1234567", "lost"}, &buffer));
    EXPECT_OK(kb_queue_create(dev, &queue));
    EXPECT_OK(kb_buffer_read_async(buffer, &value, &(kb_copy_desc){4, 0, 0, queue, &event}));
    EXPECT_FAILURE(kb_buffer_read(buffer, &value, 9), KB_INVALID, "reading 9 bytes");
    if (_i)
        kb_device_close(dev);
    const kb_server_log *log = end();

    ck_assert(log->alive.devices == !_i && log->alive.queues == 1 && log->alive.events == 1);
    ck_assert(log->alive.buffers == 1 && log->alive.buffer_bytes == 8 && log->peak_bytes == 100);
    ck_assert_str_eq(log->alive.first_buffer, "lost");
    ck_assert(log->unwaited_copies == 1 && (value != 0) == _i);
    ck_assert_ptr_nonnull(strstr(first(KB_CALL_REFUSED)->message, "reading 9 bytes"));
    ck_assert(!real->buffers && !real->events);
}
END_TEST

START_TEST(asynchronous_copies_happen_at_the_wait)
{
    begin();
    int source = 7;
    int early = 0;
    int late = 0;
    kb_event *event = NULL;
    kb_buffer *buffer = test_buffer(dev, NULL, sizeof source);
    kb_copy_desc copy = {.size = sizeof source};
    EXPECT_OK(kb_buffer_write_async(buffer, &source, &copy));
    EXPECT_OK(kb_buffer_read_async(buffer, &early, &(kb_copy_desc){.size = 4, .event = &event}));
    EXPECT_OK(kb_buffer_read_async(buffer, &late, &copy));
    ck_assert_int_eq(early, 0);
    EXPECT_OK(kb_event_wait(event));
    ck_assert(early == 7 && late == 0);

    source = 8;
    EXPECT_OK(kb_buffer_write_async(buffer, &source, &copy));
    source = 9;
    EXPECT_FAILURE(kb_device_finish(dev), KB_INVALID, "changed before the copy was waited for");
    ck_assert_int_eq(late, 7);
    ck_assert_int_eq(kb_server_first_failure(end())->kind, KB_CALL_SOURCE_CHANGED);
}
END_TEST

START_TEST(serves_made_up_devices)
{
    kb_device_info infos[2] = {real->info, real->info};
    strcpy(infos[0].id, "opencl:0:0");
    strcpy(infos[1].id, "opencl:1:0");
    infos[1].type = KB_DEVICE_GPU;
    infos[1].max_group_threads = 64;
    server.desc.devices = infos;
    server.desc.device_count = 2;
    begin();
    kb_device_info listed[3];
    ck_assert_uint_eq(kb_device_list(listed, 3), 2);
    ck_assert_str_eq(listed[1].id, "opencl:1:0");
    kb_device *gpu = NULL;
    kb_kernel *kernel = NULL;
    EXPECT_FAILURE(kb_device_open("sim", &gpu), KB_NO_DEVICE, "opencl:1:0");
    EXPECT_OK(kb_device_open("opencl", &gpu));
    EXPECT_OK(kb_kernel_load(gpu, "mine", "locate", &kernel));
    kb_launch_desc launch = {
        .groups = {1}, .threads = {65}, .args = {kb_buf(test_buffer(gpu, NULL, 512))}};
    gpu->info.max_group_threads = 1024; /* the server must not rely on the client's check */
    EXPECT_FAILURE(kb_launch(kernel, &launch), KB_INVALID, "allows 64");
    end();
    ck_assert(first(KB_CALL_LAUNCH)->status == KB_INVALID && real->info.max_group_threads == 1024);
}
END_TEST

START_TEST(keeps_to_its_limits)
{
    server.desc.max_memory = 1000;
    server.desc.max_objects = 4;
    server.desc.max_builds = 1;
    server.desc.max_calls = 30;
    begin();
    static const char bytes[2000];
    kb_kernel *kernel = NULL;
    kb_queue *queue = NULL;
    kb_buffer *buffer = test_buffer(dev, NULL, 600);
    kb_buffer *more = NULL;
    EXPECT_FAILURE(kb_buffer_create(dev, &(kb_buffer_desc){.size = 401}, &more), KB_NO_MEMORY,
                   "limit of 1000");
    EXPECT_FAILURE(kb_buffer_create(dev, &(kb_buffer_desc){2000, KB_COPY_HOST, bytes, NULL}, &more),
                   KB_NO_MEMORY, "limit of 1000");
    EXPECT_OK(kb_buffer_write_async(buffer, bytes, &(kb_copy_desc){.size = 600}));
    EXPECT_FAILURE(kb_buffer_write(buffer, bytes, 600), KB_NO_MEMORY, "unfinished copies");
    EXPECT_OK(kb_device_finish(dev));
    EXPECT_OK(kb_kernel_load(dev, "mine", "locate", &kernel));
    EXPECT_FAILURE(kb_kernel_load(dev, "mine", "locate", &kernel), KB_NO_MEMORY, "builds");
    EXPECT_OK(kb_queue_create(dev, &queue));
    EXPECT_FAILURE(kb_queue_create(dev, &queue), KB_NO_MEMORY, "which is the limit");
    for (int i = 0; i < 30; i++)
        kb_device_finish(dev);
    EXPECT_FAILURE(kb_device_finish(dev), KB_DEVICE_ERROR, "not answering");
    ck_assert(end()->call_count == 30 && server.status == KB_TIMEOUT);
}
END_TEST

static kb_status forbid_scans(void *context, const kb_call *call)
{
    (void)context;
    return strcmp(call->pattern, "scan") == 0 ? kb_fail(KB_INVALID, "write your own") : KB_OK;
}

START_TEST(knows_which_pattern_ran)
{
    server.desc.admit = forbid_scans;
    server.desc.language = _i ? KB_CUDA : KB_OPENCL;
    begin();
    int values[2] = {3, 4};
    double dot = 0;
    char *source = NULL;
    kb_array a;
    EXPECT_OK(kb_array_from_host(dev, KB_INT, KB_SHAPE(2), values, &a));
    EXPECT_OK(kb_scalar_op_array(10, '-', &a, &a));
    EXPECT_OK(kb_array_dot(&a, &a, &dot));
    kb_elementwise_desc twice = {.parameters = "int *x",
                                 .operation = "x[i] *=\n2",
                                 .preamble = "",
                                 .count = 2,
                                 .args = {kb_inout(values, sizeof values)},
                                 .source = &source};
    EXPECT_OK(kb_elementwise(dev, &twice));
    kb_scan_desc scan = {KB_INT, "0", "a + b", "", "1", ";", .count = 1};
    EXPECT_FAILURE(kb_scan(dev, &scan, NULL), KB_INVALID, "write your own");

    /* A copy with one of its own bytes changed is the client's kernel, whatever its comment says.
     */
    kb_program *program = NULL;
    kb_kernel *kernel = NULL;
    strstr(source, "i < n")[2] = '>';
    EXPECT_OK(kb_program_build(dev, &(kb_program_desc){.source = source, .keep = true}, &program));
    EXPECT_OK(kb_program_kernel(program, "kb_elementwise", &kernel));
    EXPECT_OK(
        kb_run(kernel, &(kb_launch_desc){{1}, {1}, {kb_inout(values, 8), kb_long(2)}, NULL, NULL}));
    free(source);
    kb_array_destroy(&a);
    const kb_server_log *log = end();

    ck_assert(dot == 49 + 36 && values[1] == 8 && !log->alive.buffers && !log->alive.programs);
    static const char *const names[] = {"arithmetic", "dot", "elementwise", "inout"};
    for (size_t i = 0; i < KB_COUNT(names); i++)
        ck_assert_msg(kb_server_pattern_launches(log, names[i]) == 1, "%s", names[i]);
    ck_assert_uint_eq(kb_server_pattern_launches(log, NULL), KB_COUNT(names));
    ck_assert_str_eq(kb_pattern_of_source("/* kernelbook pattern: dot int 256 */", KB_CUDA), "");
}
END_TEST

static uint64_t pick(uint64_t *state, uint64_t choices)
{
    *state = kb_mix(*state, 0);
    return *state % choices;
}

/* Mostly small, so that ids and sizes are often valid. */
static uint64_t plausible(uint64_t *state)
{
    return pick(state, 16) ? pick(state, 8) : -pick(state, 3) << pick(state, 40);
}

static void send_random_request(uint64_t *state)
{
    static const uint64_t sizes[] = {
        0, 0, 4, 7, sizeof(kb_wire_launch), sizeof(kb_wire_launch) + 8};
    kb_request request = {KB_PROTOCOL,
                          pick(state, KB_CALL_KINDS),
                          pick(state, 8),
                          plausible(state),
                          pick(state, 8) ? 1 : plausible(state),
                          plausible(state),
                          plausible(state),
                          pick(state, 4) ? 0 : plausible(state),
                          plausible(state),
                          pick(state, 2) ? 0 : plausible(state),
                          plausible(state),
                          sizes[pick(state, KB_COUNT(sizes))],
                          "",
                          .memory = pick(state, 4),
                          .usage = pick(state, 2) ? 0 : pick(state, 9)};
    if (request.kind == KB_CALL_DEVICE_CLOSE && pick(state, 8))
        request.kind = KB_CALL_LAUNCH;
    uint64_t payload[sizeof(kb_wire_launch) / 8 + 1] = {0};
    for (size_t i = 0; i < 9; i++)
        payload[i] = plausible(state);
    memset(request.name, pick(state, 2) ? 'n' : 0, sizeof request.name);
    kb_send(server.client_socket, &request, sizeof request);
    kb_send(server.client_socket, payload, request.payload_size);
}

static void *discard_replies(void *unused)
{
    kb_receive(server.client_socket, NULL, SIZE_MAX);
    return unused;
}

START_TEST(survives_random_requests)
{
    server.desc.max_memory = 1 << 20;
    server.desc.max_builds = 2;
    begin();
    kb_kernel *kernel = NULL;
    test_buffer(dev, "1234567", 8);
    EXPECT_OK(kb_kernel_load(dev, "mine", "locate", &kernel));
    pthread_t reader;
    ck_assert_int_eq(pthread_create(&reader, NULL, discard_replies, NULL), 0);
    uint64_t state = (uint64_t)_i;
    for (int i = 0; i < 2000; i++)
        send_random_request(&state);
    kb_send(server.client_socket, &(kb_request){.protocol = 1}, sizeof(kb_request));
    pthread_join(reader, NULL);
    ck_assert_uint_eq(end()->call_count, 2004);
    ck_assert(server.status == KB_INVALID && !real->buffers && !real->programs && !real->events);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("remote");
    TCase *tcase = tcase_create("remote");
    tcase_add_checked_fixture(tcase, set_up, tear_down);
    tcase_add_test(tcase, lends_buffers_and_logs_a_launch);
    tcase_add_loop_test(tcase, counts_and_frees_leftovers, 0, 2);
    tcase_add_test(tcase, asynchronous_copies_happen_at_the_wait);
    tcase_add_test(tcase, serves_made_up_devices);
    tcase_add_test(tcase, keeps_to_its_limits);
    tcase_add_loop_test(tcase, knows_which_pattern_ran, 0, 2);
    tcase_add_loop_test(tcase, survives_random_requests, 0, 10);
    suite_add_tcase(suite, tcase);
    return suite;
}
