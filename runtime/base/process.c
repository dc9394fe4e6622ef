#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/error.h"
#include "base/files.h"
#include "base/shortage.h"

enum { INPUT, OUTPUT, ERRORS, STREAMS };

static pid_t fork_without_handlers(int orphan_signal)
{
    sigset_t all, usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    pid_t parent = getpid(), child = fork();
    for (int number = 1; child == 0 && number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0 &&
            (action.sa_handler != SIG_IGN || number == orphan_signal))
            signal(number, SIG_DFL);
    }
    if (child == 0 && orphan_signal) {
        prctl(PR_SET_PDEATHSIG, orphan_signal);
        if (getppid() != parent) /* it ended before we asked */
            _exit(1);
    }
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return child;
}

pid_t kb_fork(int orphan_signal)
{
    fflush(NULL);
    return fork_without_handlers(orphan_signal);
}

int kb_process_wait(pid_t child)
{
    int status = -1;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

static void close_fd(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

/* The child's end is kept clear of 0 to 2, which are free if our own streams are closed. */
static bool open_pipe(bool child_reads, int *ours, int *theirs)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    *ours = ends[child_reads];
    *theirs = fcntl(ends[!child_reads], F_DUPFD_CLOEXEC, STREAMS);
    close(ends[!child_reads]);
    return *theirs >= 0;
}

/* If exec fails, the child writes errno to `failure`; if it works, that closes the pipe. */
static _Noreturn void become(const kb_start_desc *desc, int failure)
{
    for (int i = 0; i < STREAMS; i++)
        if (desc->streams[i])
            dup2(desc->streams[i], i);
    if (desc->prepare)
        desc->prepare(desc->context);
    execvp(desc->path ? desc->path : desc->argv[0], (char *const *)desc->argv);
    int cause = errno;
    _exit(write(failure, &cause, sizeof cause) < 0 ? 126 : 127);
}

static kb_status cannot_run(const char *name, int cause)
{
    errno = cause;
    return kb_fail_errno(KB_NOT_FOUND, "cannot run %s", name);
}

kb_status kb_process_start(const kb_start_desc *desc, pid_t *child)
{
    int ours = -1, theirs = -1;
    *child = open_pipe(false, &ours, &theirs) ? fork_without_handlers(desc->orphan_signal) : -1;
    if (*child == 0)
        become(desc, theirs);
    int cause = *child < 0 ? errno : 0;
    close_fd(&theirs);
    while (*child > 0 && read(ours, &cause, sizeof cause) < 0 && errno == EINTR)
        continue;
    close_fd(&ours);
    if (cause == 0)
        return KB_OK;
    kb_process_wait(*child);
    *child = -1;
    return cannot_run(desc->argv[0], cause);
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

static void set_limits(const void *context)
{
    const kb_process_desc *desc = context;
    lower_limit(RLIMIT_CPU, desc->cpu_seconds, (rlim_t)desc->cpu_seconds + 1);
    lower_limit(RLIMIT_DATA, desc->memory_limit, desc->memory_limit);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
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

static void exchange(const kb_process_desc *desc, int fds[STREAMS], kb_process_result *result)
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

kb_status kb_process_run(const kb_process_desc *desc, kb_process_result *result)
{
    *result = (kb_process_result){0};
    kb_start_desc start = {
        .argv = desc->argv, .streams = {-1, -1, -1}, .prepare = set_limits, .context = desc};
    int ours[STREAMS] = {-1, -1, -1};
    bool is_open = true;
    for (int i = 0; i < STREAMS && is_open; i++)
        is_open = open_pipe(i == INPUT, &ours[i], &start.streams[i]);
    pid_t child = -1;
    kb_status status = is_open && fcntl(ours[INPUT], F_SETFL, O_NONBLOCK) == 0
                           ? kb_process_start(&start, &child)
                           : cannot_run(desc->argv[0], errno);
    for (int i = 0; i < STREAMS; i++)
        close_fd(&start.streams[i]);
    if (status == KB_OK)
        exchange(desc, ours, result);
    for (int i = 0; i < STREAMS; i++)
        close_fd(&ours[i]);
    int end = kb_process_wait(child);
    result->exit_code = WIFEXITED(end) ? WEXITSTATUS(end) : -1;
    result->signal = WIFSIGNALED(end) ? WTERMSIG(end) : 0;
    if (result->signal == SIGKILL && !desc->cpu_seconds)
        kb_note_shortage("%s was killed from outside, perhaps for want of memory", desc->argv[0]);
    return status;
}

void kb_process_result_free(kb_process_result *result)
{
    kb_text_free(&result->output);
    kb_text_free(&result->errors);
}

double kb_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

unsigned kb_core_count(void)
{
    cpu_set_t allowed;
    long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    kb_text limit = {0};
    const char *quota_file = "/sys/fs/cgroup/cpu.max";
    if (access(quota_file, R_OK) == 0 && kb_read_file(quota_file, 1 << 16, &limit) == KB_OK) {
        char *rest;
        long quota = strtol(kb_text_string(&limit), &rest, 10), period = strtol(rest, NULL, 10);
        if (quota > 0 && period > 0)
            cores = KB_MIN(cores, (quota + period - 1) / period);
    }
    kb_text_free(&limit);
    return (unsigned)KB_MAX(cores, 1);
}
