/* A peer is a program of its own, so that only the benchmark needs its libraries. It is started
 * with the shared memory's descriptor and its counts of inputs and of results, and answers each
 * line with a number:
 *
 *   prepare WORK M N K A B    A and B are where the operands start; 0
 *   run                       does the work twice; the seconds that the second took
 *   store                     puts the result after the inputs; 0
 */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/base.h"
#include "bench/patterns/contest.h"

enum { MOST_ARGUMENTS = 8, LINE = 256 };

typedef struct {
    runner runner;
    const shared_data *data;
    pid_t pid;
    FILE *socket;
} peer;

/* Between its turns it is stopped, or its idle threads would spin on our cores. */
static kb_status ask(const peer *self, const char *request, double *answer)
{
    char line[LINE];
    kill(self->pid, SIGCONT);
    if (!kb_send(fileno(self->socket), request, strlen(request)) ||
        !fgets(line, sizeof line, self->socket))
        return kb_fail(KB_NOT_FOUND, "the peer ended without an answer");
    kill(self->pid, SIGSTOP);
    waitpid(self->pid, NULL, WUNTRACED);
    if (answer)
        *answer = strtod(line, NULL);
    return KB_OK;
}

static kb_status prepare(runner *base, const problem *p)
{
    const peer *self = (peer *)base;
    char line[LINE];
    snprintf(line, sizeof line, "prepare %s %zu %zu %zu %zu %zu\n", p->work, p->m, p->n, p->k,
             operand_offset(self->data, p, 0), operand_offset(self->data, p, 1));
    return ask(self, line, NULL);
}

static kb_status run(runner *base, double *seconds)
{
    return ask((peer *)base, "run\n", seconds);
}

static kb_status store(runner *base)
{
    return ask((peer *)base, "store\n", NULL);
}

static void close_peer(runner *base)
{
    peer *self = (peer *)base;
    kill(self->pid, SIGKILL);
    kb_process_wait(self->pid);
    fclose(self->socket);
    free(self);
}

static void set_variable(const void *setting)
{
    if (setting)
        putenv((char *)setting);
}

kb_status peer_open(const char *const *argv, const char *setting, const shared_data *data,
                    runner **out)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return kb_fail(KB_DEVICE_ERROR, "cannot make a socket: %s", strerror(errno));
    kb_phrase numbers[] = {kb_say("%d", data->fd), kb_say("%zu", input_count(data)),
                           kb_say("%zu", data->length)};
    const char *all[MOST_ARGUMENTS] = {0};
    size_t count = 0;
    for (; argv[count]; count++)
        all[count] = argv[count];
    for (size_t i = 0; i < KB_COUNT(numbers); i++)
        all[count + i] = numbers[i].text;
    kb_start_desc desc = {all, NULL, {ends[1], ends[1]}, SIGKILL, set_variable, setting};
    pid_t pid;
    kb_status status = kb_process_start(&desc, &pid);
    close(ends[1]);
    if (status != KB_OK) {
        close(ends[0]);
        return status;
    }
    peer *self = kb_alloc(1, sizeof *self);
    *self = (peer){{prepare, run, store, close_peer}, data, pid, fdopen(ends[0], "r")};
    *out = &self->runner;
    return KB_OK;
}
