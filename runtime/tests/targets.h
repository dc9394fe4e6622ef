/* Every back end in each of its languages, for tests that must pass on all of them. */
#ifndef KB_TESTS_TARGETS_H
#define KB_TESTS_TARGETS_H

#include <pthread.h>

#include "backends/remote/remote.h"
#include "tests/harness.h"

/* A server on a thread of its own. Fill in .desc, but for its socket. */
typedef struct {
    kb_server_desc desc;
    kb_server_log log;
    kb_status status;
    int client_socket;
    pthread_t thread;
} test_server;

void test_server_start(test_server *server);

/* Hangs up, and waits for the server. The log is then the caller's to free. */
void test_server_stop(test_server *server);

/* Opens target `index` until the test ends. NULL, with the test skipped, if the machine lacks it.
 */
kb_device *target_open(int index);

/* Adds one test case for each target, named like "opencl" or "remote-sim-cu". In the tests, `_i` is
 * the target's index. */
void targets_add(Suite *suite, const TTest *const *tests, size_t count, bool with_remote);

/* Likewise for the simulator's targets alone, remote ones included. */
void targets_add_simulated(Suite *suite, const TTest *const *tests, size_t count);

#define OPEN_TARGET(dev)                                                                           \
    kb_device *dev = target_open(_i); /* NOLINT(bugprone-macro-parentheses) */                     \
    if (!(dev))                                                                                    \
    return

/* A new buffer that holds a copy of `host`, or garbage if that is NULL. */
kb_buffer *test_buffer(kb_device *dev, const void *host, size_t size);

void expect_status(kb_status status, kb_status expected, const char *words, const char *file,
                   int line);

#define EXPECT_OK(call) expect_status(call, KB_OK, "", __FILE__, __LINE__)

/* kb_last_error() must hold `words`. */
#define EXPECT_FAILURE(call, status, words) expect_status(call, status, words, __FILE__, __LINE__)

#endif
