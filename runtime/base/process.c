#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/error.h"

/* The child's three streams, then the pipe on which it says why exec failed. */
enum { INPUT, OUTPUT, ERRORS, EXEC_FAILURE, PIPES };

static void close_fd(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static bool open_pipes(int ours[PIPES], int theirs[PIPES])
{
    for (int i = 0; i < PIPES; i++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            return false;
        ours[i] = ends[i == INPUT];
        /* Kept clear of 0 to 2, which are free if our own streams are closed. */
        theirs[i] = fcntl(ends[i != INPUT], F_DUPFD_CLOEXEC, PIPES);
        close(ends[i != INPUT]);
        if (theirs[i] < 0)
            return false;
    }
    return fcntl(ours[INPUT], F_SETFL, O_NONBLOCK) == 0;
}

static void lower_limit(int resource, rlim_t soft, rlim_t hard)
{
    struct rlimit limit;
    if (soft == 0 || getrlimit(resource, &limit) != 0)
        return;
    limit.rlim_cur = KB_MIN(limit.rlim_cur, soft);
    limit.rlim_max = KB_MIN(limit.rlim_max, hard);
    setrlimit(resource, &limit);
}

static _Noreturn void become(const kb_process_desc *desc, const int fds[PIPES])
{
    for (int i = INPUT; i <= ERRORS; i++)
        dup2(fds[i], i);
    lower_limit(RLIMIT_CPU, desc->cpu_seconds, (rlim_t)desc->cpu_seconds + 1);
    lower_limit(RLIMIT_DATA, desc->memory_limit, desc->memory_limit);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    execvp(desc->argv[0], (char *const *)desc->argv);
    int cause = errno;
    _exit(write(fds[EXEC_FAILURE], &cause, sizeof cause) < 0 ? 126 : 127);
}

/* A write that fails, where the reader has gone, instead of raising SIGPIPE. */
static ssize_t write_quietly(int fd, const void *bytes, size_t size)
{
    sigset_t pipe_signal;
    sigset_t before;
    sigemptyset(&pipe_signal);
    sigaddset(&pipe_signal, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &pipe_signal, &before);
    ssize_t put = write(fd, bytes, size);
    int cause = errno;
    sigtimedwait(&pipe_signal, NULL, &(struct timespec){0, 0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return put;
}

static void feed(int *fd, const kb_process_desc *desc, size_t *sent)
{
    ssize_t put = write_quietly(*fd, (const char *)desc->input + *sent, desc->input_size - *sent);
    if (put > 0)
        *sent += (size_t)put;
    if (*sent == desc->input_size || (put < 0 && errno != EAGAIN && errno != EINTR))
        close_fd(fd);
}

static void drain(int *fd, size_t limit, kb_text *kept)
{
    char chunk[1 << 15];
    ssize_t got = read(*fd, chunk, sizeof chunk);
    if (got > 0)
        kb_text_append(kept, chunk,
                       limit ? KB_MIN((size_t)got, limit - kept->length) : (size_t)got);
    else if (got == 0 || errno != EINTR)
        close_fd(fd);
}

static void exchange(const kb_process_desc *desc, int fds[PIPES], kb_process_result *result)
{
    size_t sent = 0;
    if (desc->input_size == 0)
        close_fd(&fds[INPUT]);
    while (fds[INPUT] >= 0 || fds[OUTPUT] >= 0 || fds[ERRORS] >= 0) {
        struct pollfd polls[] = {
            {fds[INPUT], POLLOUT, 0}, {fds[OUTPUT], POLLIN, 0}, {fds[ERRORS], POLLIN, 0}};
        if (poll(polls, KB_COUNT(polls), -1) < 0 && errno != EINTR)
            return;
        if (polls[INPUT].revents)
            feed(&fds[INPUT], desc, &sent);
        if (polls[OUTPUT].revents)
            drain(&fds[OUTPUT], desc->output_limit, &result->output);
        if (polls[ERRORS].revents)
            drain(&fds[ERRORS], desc->output_limit, &result->errors);
    }
}

static void reap(pid_t child, kb_process_result *result)
{
    int status = 0;
    pid_t ended = 0;
    do
        ended = waitpid(child, &status, 0);
    while (ended < 0 && errno == EINTR);
    if (ended == child && WIFEXITED(status))
        result->exit_code = WEXITSTATUS(status);
    else if (ended == child)
        result->signal = WTERMSIG(status);
}

kb_status kb_process_run(const kb_process_desc *desc, kb_process_result *result)
{
    *result = (kb_process_result){.exit_code = -1};
    int ours[PIPES] = {-1, -1, -1, -1};
    int theirs[PIPES] = {-1, -1, -1, -1};
    pid_t child = open_pipes(ours, theirs) ? fork() : -1;
    if (child == 0)
        become(desc, theirs);
    int cause = child < 0 ? errno : 0;
    for (int i = 0; i < PIPES; i++)
        close_fd(&theirs[i]);

    if (child > 0) {
        exchange(desc, ours, result);
        if (read(ours[EXEC_FAILURE], &cause, sizeof cause) != sizeof cause)
            cause = 0;
    }
    for (int i = 0; i < PIPES; i++)
        close_fd(&ours[i]);
    if (child > 0)
        reap(child, result);
    if (cause != 0)
        return kb_fail(KB_NOT_FOUND, "cannot run %s: %s", desc->argv[0], strerror(cause));
    return KB_OK;
}

void kb_process_result_free(kb_process_result *result)
{
    kb_text_free(&result->output);
    kb_text_free(&result->errors);
}
