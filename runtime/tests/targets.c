#include "tests/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/base.h"
#include "patterns/patterns.h"
#include "sim/sim.h"

static const struct {
    const char *name, *device, *language;
    bool remote;
} targets[] = {
    {"sim-cl", "sim", "cl", false},          {"sim-cu", "sim", "cu", false},
    {"opencl", "opencl", "cl", false},       {"cuda", "cuda", "cu", false},
    {"remote-sim-cl", "sim", "cl", true},    {"remote-sim-cu", "sim", "cu", true},
    {"remote-opencl", "opencl", "cl", true}, {"remote-cuda", "cuda", "cu", true},
};

static kb_device *real_device;
static kb_device *remote_device;
static test_server target_server;

void expect_status(kb_status status, kb_status expected, const char *words, const char *file,
                   int line)
{
    ck_assert_msg(status == expected && strstr(kb_last_error(), words),
                  "%s:%d: expected %s \"%s\", got %s \"%.2000s\"", file, line,
                  kb_status_name(expected), words, kb_status_name(status), kb_last_error());
}

kb_buffer *test_buffer(kb_device *dev, const void *host, size_t size)
{
    kb_buffer *buffer = NULL;
    kb_buffer_desc desc = {.size = size, .flags = host ? KB_COPY_HOST : 0, .host = host};
    EXPECT_OK(kb_buffer_create(dev, &desc, &buffer));
    return buffer;
}

static void *serve(void *argument)
{
    test_server *server = argument;
    server->status = kb_server_run(&server->desc, &server->log);
    close(server->desc.socket);
    return NULL;
}

void test_server_start(test_server *server)
{
    int sockets[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets), 0);
    server->desc.socket = sockets[0];
    server->desc.pattern_of_source = kb_pattern_of_source;
    server->desc.pattern_of_label = kb_pattern_of_label;
    server->client_socket = sockets[1];
    ck_assert_int_eq(pthread_create(&server->thread, NULL, serve, server), 0);
}

void test_server_stop(test_server *server)
{
    close(server->client_socket);
    pthread_join(server->thread, NULL);
}

static kb_status resolve_as_given(void *context, const char *path, kb_program_desc *program)
{
    (void)context;
    program->path = path;
    return KB_OK;
}

kb_device *target_open(int index)
{
    char text[200];
    setenv("KB_LANG", targets[index].language, 1);
    kb_status status = kb_device_open(targets[index].device, &real_device);
    if (status == KB_OK && strcmp(targets[index].device, "sim") == 0 && !kb_sim_compiler())
        status = KB_NO_DEVICE;
    if (status == KB_NO_DEVICE) {
        snprintf(text, sizeof text, "%s: %s", targets[index].name, kb_last_error());
        test_skip(text);
        return NULL;
    }
    EXPECT_OK(status);
    if (!targets[index].remote)
        return real_device;

    target_server = (test_server){.desc = {.device = real_device, .resolve = resolve_as_given}};
    test_server_start(&target_server);
    snprintf(text, sizeof text, "remote:%d", target_server.client_socket);
    EXPECT_OK(kb_device_open(text, &remote_device));
    return remote_device;
}

/* Tests leave their objects to this, so the leak checker also tests that closing frees them. */
static void close_target(void)
{
    if (remote_device) {
        kb_device_close(remote_device);
        test_server_stop(&target_server);
        ck_assert_int_eq(target_server.status, KB_OK);
        ck_assert(target_server.log.said_goodbye);
        kb_server_log_free(&target_server.log);
    }
    kb_device_close(real_device);
    remote_device = real_device = NULL;
}

static void add_target(Suite *suite, const TTest *const *tests, size_t count, int target)
{
    TCase *tcase = tcase_create(targets[target].name);
    tcase_add_checked_fixture(tcase, NULL, close_target);
    for (size_t i = 0; i < count; i++)
        tcase_add_loop_test(tcase, tests[i], target, target + 1);
    suite_add_tcase(suite, tcase);
}

void targets_add(Suite *suite, const TTest *const *tests, size_t count, bool with_remote)
{
    for (int target = 0; target < (int)KB_COUNT(targets); target++)
        if (with_remote || !targets[target].remote)
            add_target(suite, tests, count, target);
}

void targets_add_simulated(Suite *suite, const TTest *const *tests, size_t count)
{
    for (int target = 0; target < (int)KB_COUNT(targets); target++)
        if (strcmp(targets[target].device, "sim") == 0)
            add_target(suite, tests, count, target);
}
