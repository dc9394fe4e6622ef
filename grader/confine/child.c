/* The thread that watches a child, and the result of its run. */
#include "confine/child.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/base.h"
#include "confine/spawn.h"
#include "confine/strays.h"
#include "confine/usage.h"

enum { TICK_MILLISECONDS = 10, LONGEST_TICK_MILLISECONDS = 100 };

/* The child is reaped only after the watcher has ended, so its id is never someone else's. */
struct confine_child {
    spawned_process process;
    pid_t partner; /* 0 for none */
    pthread_t watcher;
    double start, finish, cpu_seconds, runnable_seconds, idle_seconds;
    LIST_ENTRY(confine_child) link;

    pthread_mutex_t lock; /* guards the rest */
    double deadline;      /* 0 for none */
    kb_text streams[2];
    bool stream_ended[2];
    size_t output_size, peak_memory;
    size_t lowered_memory;  /* 0 for none */
    confine_end killed_for; /* CONFINE_EXITED until it is killed */
};

static LIST_HEAD(, confine_child) living = LIST_HEAD_INITIALIZER(living);
static pthread_mutex_t living_lock = PTHREAD_MUTEX_INITIALIZER;

static void kill_for(confine_child *child, confine_end reason)
{
    if (child->killed_for == CONFINE_EXITED)
        child->killed_for = reason;
    kill(-child->process.pid, SIGKILL);
}

static void drain_stream(confine_child *child, int stream)
{
    while (!child->stream_ended[stream]) {
        char bytes[16384];
        ssize_t size = read(child->process.streams[stream], bytes, sizeof bytes);
        if (size < 0)
            return;
        size_t kept = KB_MIN((size_t)size, child->process.limits.output - child->output_size);
        if (kept > 0)
            kb_text_append(&child->streams[stream], bytes, kept);
        child->output_size += kept;
        if (kept < (size_t)size)
            kill_for(child, CONFINE_FLOOD);
        child->stream_ended[stream] = size == 0 || kept < (size_t)size;
    }
}

static void drain(confine_child *child)
{
    drain_stream(child, 0);
    drain_stream(child, 1);
}

/* CONFINE_EXITED if it is within them all. */
static confine_end limit_passed(const confine_child *child, const process_usage *usage)
{
    const confine_limits *limits = &child->process.limits;
    if (limits->tasks && usage->tasks > limits->tasks)
        return CONFINE_CROWD;
    if (limits->memory && usage->memory > limits->memory)
        return CONFINE_MEMORY;
    if (limits->cpu_seconds && usage->cpu_seconds > limits->cpu_seconds)
        return CONFINE_TIMEOUT;
    if (limits->idle_seconds > 0 && child->idle_seconds > limits->idle_seconds)
        return CONFINE_IDLE;
    if (limits->disk && (folder_exceeds(child->process.scratch, limits->disk) ||
                         strays_exceed(&child->process.who, child->process.scratch, limits->disk)))
        return CONFINE_FLOOD;
    return CONFINE_EXITED;
}

static void enforce_limits(confine_child *child, double elapsed)
{
    size_t most_tasks = child->process.limits.tasks;
    process_usage usage = usage_of_tree(child->process.pid, most_tasks);
    /* A long gap, as after a suspend, must not count against the child. */
    if (usage.is_runnable)
        child->runnable_seconds += elapsed;
    else if (usage.tasks > 0 && !(child->partner && usage_of_tree(child->partner, 0).is_runnable))
        child->idle_seconds += KB_MIN(elapsed, LONGEST_TICK_MILLISECONDS / 1e3);
    child->cpu_seconds = KB_MAX(child->cpu_seconds, usage.cpu_seconds);
    confine_end end = limit_passed(child, &usage);

    pthread_mutex_lock(&child->lock);
    child->peak_memory = KB_MAX(child->peak_memory, usage.memory);
    if (end != CONFINE_EXITED)
        kill_for(child, end);
    if (child->lowered_memory && usage.memory > child->lowered_memory)
        kill_for(child, CONFINE_MEMORY);
    if (child->deadline > 0 && kb_now() > child->deadline)
        kill_for(child, CONFINE_TIMEOUT);
    pthread_mutex_unlock(&child->lock);
}

static bool has_ended(pid_t pid)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

static void *watch(void *argument)
{
    confine_child *child = argument;
    pid_t pid = child->process.pid;
    /* Without pidfds, the child's end is noticed at the next tick instead. */
    struct pollfd events[3] = {{.fd = child->process.streams[0], .events = POLLIN},
                               {.fd = child->process.streams[1], .events = POLLIN},
                               {.fd = (int)syscall(SYS_pidfd_open, pid, 0), .events = POLLIN}};
    double last_tick = child->start;
    for (bool ended = false; !ended;) {
        poll(events, KB_COUNT(events), TICK_MILLISECONDS);
        ended = has_ended(pid);
        if (ended) {
            kill(-pid, SIGKILL); /* whatever it left running */
        } else if (kb_now() - last_tick >= TICK_MILLISECONDS / 1e3) {
            enforce_limits(child, kb_now() - last_tick);
            last_tick = kb_now();
        }
        pthread_mutex_lock(&child->lock);
        drain(child);
        for (int i = 0; i < 2; i++)
            if (child->stream_ended[i])
                events[i].fd = -1;
        pthread_mutex_unlock(&child->lock);
    }
    child->finish = kb_now();
    if (events[2].fd >= 0)
        close(events[2].fd);
    return NULL;
}

static void child_free(confine_child *child)
{
    spawned_process_free(&child->process);
    for (int i = 0; i < 2; i++)
        kb_text_free(&child->streams[i]);
    pthread_mutex_destroy(&child->lock);
    free(child);
}

static kb_status start_watched(const confine_desc *desc, confine_child **out)
{
    spawned_process process;
    KB_TRY(confine_spawn(desc, &process));

    confine_child *child = kb_alloc(1, sizeof *child);
    *child = (confine_child){.process = process, .start = kb_now()};
    child->partner = desc->partner ? desc->partner->process.pid : 0;
    pthread_mutex_init(&child->lock, NULL);
    confine_set_deadline(child, desc->limits.wall_seconds);

    int error = pthread_create(&child->watcher, NULL, watch, child);
    if (error) {
        kill(-process.pid, SIGKILL);
        kb_process_wait(process.pid);
        child_free(child);
        errno = error;
        return kb_fail_errno(KB_NO_MEMORY, "cannot watch %s", desc->argv[0]);
    }
    *out = child;
    return KB_OK;
}

kb_status confine_start(const confine_desc *desc, confine_child **out)
{
    *out = NULL;
    pthread_mutex_lock(&living_lock);
    kb_status status = start_watched(desc, out);
    if (*out)
        LIST_INSERT_HEAD(&living, *out, link);
    pthread_mutex_unlock(&living_lock);
    return status;
}

void confine_shut_down(void)
{
    pthread_mutex_lock(&living_lock);
    for (confine_child *child = LIST_FIRST(&living); child; child = LIST_NEXT(child, link))
        kill(-child->process.pid, SIGKILL);
}

void confine_set_deadline(confine_child *child, double seconds)
{
    pthread_mutex_lock(&child->lock);
    child->deadline = seconds > 0 ? kb_now() + seconds : 0;
    pthread_mutex_unlock(&child->lock);
}

bool confine_lower_memory(confine_child *child, size_t bytes)
{
    pthread_mutex_lock(&child->lock);
    bool has_kept_to_it = !child->lowered_memory || child->killed_for != CONFINE_MEMORY;
    child->lowered_memory = bytes;
    pthread_mutex_unlock(&child->lock);
    return has_kept_to_it;
}

void confine_take_output(confine_child *child, kb_text *output, kb_text *errors)
{
    kb_text *targets[2] = {output, errors};
    pthread_mutex_lock(&child->lock);
    drain(child);
    for (int i = 0; i < 2; i++) {
        if (targets[i] && child->streams[i].length > 0)
            kb_text_append(targets[i], child->streams[i].data, child->streams[i].length);
        kb_text_free(&child->streams[i]);
    }
    pthread_mutex_unlock(&child->lock);
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static confine_end classify(const confine_child *child, const confine_result *result)
{
    if (child->killed_for == CONFINE_FLOOD || result->signal == SIGXFSZ)
        return CONFINE_FLOOD;
    if (result->signal == SIGKILL && child->killed_for != CONFINE_EXITED)
        return child->killed_for;
    unsigned cpu_limit = child->process.limits.cpu_seconds;
    bool out_of_cpu = cpu_limit && result->cpu_seconds >= cpu_limit;
    if (result->signal == SIGXCPU || (result->signal == SIGKILL && out_of_cpu))
        return CONFINE_TIMEOUT;
    return result->signal ? CONFINE_SIGNALED : CONFINE_EXITED;
}

static bool inherited_lower_limit(int resource, rlim_t promised)
{
    struct rlimit ours;
    return getrlimit(resource, &ours) == 0 && ours.rlim_cur < promised;
}

/* Some ends are none of the child's doing. */
static void note_outside_cause(const confine_limits *limits, const confine_result *result)
{
    bool was_starved = result->end == CONFINE_TIMEOUT && limits->wall_seconds > 0 &&
                       result->cpu_seconds < limits->cpu_seconds / 2.0 &&
                       result->runnable_seconds > limits->wall_seconds / 2 &&
                       result->wall_seconds > limits->wall_seconds;
    if (result->end == CONFINE_SIGNALED && result->signal == SIGKILL)
        kb_note_shortage("a process was killed from outside, perhaps for want of memory");
    else if (result->signal == SIGXFSZ && inherited_lower_limit(RLIMIT_FSIZE, limits->file_size))
        kb_note_shortage("the limit on a file's size (ulimit -f) is too low");
    else if (result->signal == SIGXCPU && inherited_lower_limit(RLIMIT_CPU, limits->cpu_seconds))
        kb_note_shortage("the limit on CPU time (ulimit -t) is too low");
    else if (was_starved)
        kb_note_shortage("this machine is too busy to run a process in time");
}

void confine_wait(confine_child *child, confine_result *result)
{
    pthread_join(child->watcher, NULL);
    pthread_mutex_lock(&living_lock);
    LIST_REMOVE(child, link);
    pthread_mutex_unlock(&living_lock);

    int status = 0;
    struct rusage usage = {0};
    while (wait4(child->process.pid, &status, 0, &usage) < 0 && errno == EINTR)
        continue;
    if (result) {
        *result = (confine_result){
            .exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
            .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
            .cpu_seconds =
                KB_MAX(seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime), child->cpu_seconds),
            .wall_seconds = child->finish - child->start,
            .runnable_seconds = child->runnable_seconds,
            .peak_memory = child->peak_memory,
            .isolation = child->process.isolation,
        };
        confine_take_output(child, &result->output, &result->errors);
        result->end = classify(child, result);
        note_outside_cause(&child->process.limits, result);
    }
    child_free(child);
}

void confine_stop(confine_child *child, confine_result *result)
{
    if (!child) {
        if (result)
            *result = (confine_result){.end = CONFINE_STOPPED, .exit_code = -1};
        return;
    }
    pthread_mutex_lock(&child->lock);
    kill_for(child, CONFINE_STOPPED);
    pthread_mutex_unlock(&child->lock);
    confine_wait(child, result);
}

kb_status confine_run(const confine_desc *desc, confine_result *result)
{
    *result = (confine_result){.exit_code = -1};
    confine_child *child;
    KB_TRY(confine_start(desc, &child));
    confine_wait(child, result);
    return KB_OK;
}

void confine_result_free(confine_result *result)
{
    kb_text_free(&result->output);
    kb_text_free(&result->errors);
}
