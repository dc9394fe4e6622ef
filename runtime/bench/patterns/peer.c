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
#include <sys/prctl.h>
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
    if (send(fileno(self->socket), request, strlen(request), MSG_NOSIGNAL) < 0 ||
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
    waitpid(self->pid, NULL, 0);
    fclose(self->socket);
    free(self);
}

static void become(const char *const *argv, const char *setting, const shared_data *data, int talk)
{
    char *all[MOST_ARGUMENTS] = {0};
    size_t count = 0;
    for (; argv[count]; count++)
        all[count] = (char *)argv[count];
    all[count++] = kb_format("%d", data->fd);
    all[count++] = kb_format("%zu", input_count(data));
    all[count] = kb_format("%zu", data->length);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (setting)
        putenv((char *)setting);
    if (dup2(talk, STDIN_FILENO) >= 0 && dup2(talk, STDOUT_FILENO) >= 0)
        execv(argv[0], all);
    _exit(EXIT_FAILURE);
}

kb_status peer_open(const char *const *argv, const char *setting, const shared_data *data,
                    runner **out)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return kb_fail(KB_DEVICE_ERROR, "cannot make a socket: %s", strerror(errno));
    pid_t pid = fork();
    if (pid == 0)
        become(argv, setting, data, ends[1]);
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return kb_fail(KB_DEVICE_ERROR, "cannot start %s: %s", argv[0], strerror(errno));
    }
    peer *self = kb_alloc(1, sizeof *self);
    *self = (peer){{prepare, run, store, close_peer}, data, pid, fdopen(ends[0], "r")};
    *out = &self->runner;
    return KB_OK;
}
