/* Starts and ends a session's processes, each with no more than it needs. */
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/base.h"
#include "judge/execute/internal.h"

enum { DEVICE_START_SECONDS = 120, SIM_CPU_SECONDS = 600, TRUSTED_HOST_CPU_SECONDS = 60 };

static bool make_socket_pair(int pair[2], decision *d)
{
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) == 0)
        return true;
    kb_fail_errno(KB_NO_MEMORY, "cannot make a socket");
    return decide_not_checked(d, "%s", kb_last_error());
}

/* The last resort against a host that neither speaks nor listens. */
static void limit_silence(int socket)
{
    struct timeval limit = {.tv_sec = HOST_SILENT_SECONDS};
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
}

static bool start_child(confine_desc *desc, int peer, session_child *child, decision *d)
{
    int pair[2];
    if (!make_socket_pair(pair, d))
        return false;
    desc->fds[WIRE_JUDGE_FD - CONFINE_FIRST_FD] = pair[1];
    desc->fds[WIRE_PEER_FD - CONFINE_FIRST_FD] = peer;
    desc->fd_count = 2;
    kb_status status = confine_start(desc, &child->process);
    close(pair[1]);
    child->socket = pair[0];
    if (status == KB_OK)
        return true;
    close(pair[0]);
    return decide_not_checked(d, "%s", kb_last_error());
}

void stop_child(session_child *child, confine_result *end)
{
    if (!child->process)
        return;
    confine_stop(child->process, end);
    close(child->socket);
    *child = (session_child){0};
}

/* The folder of a file that a variable names, or else `fallback`; malloc'd. */
static char *folder_of(const char *variable, const char *fallback)
{
    const char *path = getenv(variable);
    const char *slash = path ? strrchr(path, '/') : NULL;
    return slash && slash > path ? kb_format("%.*s", (int)(slash - path), path)
                                 : kb_strdup(fallback);
}

/* A platform's package lowers it, so that one exercise cannot use up the time for all. What is cut
 * short that way is `not-checked`. */
static unsigned sim_cpu_seconds(void)
{
    const char *chosen = getenv("KB_SIM_SECONDS");
    unsigned long seconds = chosen ? strtoul(chosen, NULL, 10) : 0;
    return seconds > 0 && seconds < SIM_CPU_SECONDS ? (unsigned)seconds : SIM_CPU_SECONDS;
}

static bool spawn_device(session *s, int peer, decision *d)
{
    const build_dir *build = s->build;
    char *program = kb_format("%s/kb-device", build->tools);
    char *lower_dir = folder_of("KB_LOWER", build->tools);
    char *lower = kb_format("%s/kb-lower", lower_dir), *lang = kb_format("%s/lang", lower_dir);
    /* Not their whole folder: a build holds the book and its archives, solutions and all. */
    char *cudart = kb_format("%s/cudart", lower_dir);
    const char *const sim_files[] = {lower,
                                     lang,
                                     cudart,
                                     getenv("KB_LOWER") ? getenv("KB_LOWER") : lower,
                                     getenv("KB_GPU_MODEL"),
                                     NULL};
    char *solutions = kb_format("%s/solutions", build->exercise->tree);
    char *cache = kb_format("KB_CACHE_DIR=%s/cache", s->device_dir);
    confine_desc desc = {
        .argv = (const char *[]){program, s->device_id, s->submission->kernel.name, NULL},
        .scratch = s->device_dir,
        .env = (const char *[]){cache, "KB_LOWER", "KB_CLANG", "KB_GPU_MODEL", NULL},
        .readable = s->is_sim ? sim_files : NULL,
        .hidden = (const char *[]){solutions, NULL},
        .may_spawn = true,
        .use_drivers = !s->is_sim,
        .limits = {.cpu_seconds = s->is_sim ? sim_cpu_seconds() : 0,
                   .wall_seconds = DEVICE_START_SECONDS,
                   .memory = (size_t)(s->is_sim ? 2 : 8) << 30,
                   .file_size = s->is_sim ? 256 << 20 : 0,
                   .output = 32 << 20},
    };
    bool started = start_child(&desc, peer, &s->device, d);
    free(cache);
    free(solutions);
    free(cudart);
    free(lang);
    free(lower);
    free(lower_dir);
    free(program);
    return started;
}

bool start_device(session *s, decision *d)
{
    int pair[2];
    if (!make_socket_pair(pair, d))
        return false;
    if (s->host_end > 0)
        close(s->host_end);
    s->host_end = pair[0];
    limit_silence(pair[1]);
    bool started = spawn_device(s, pair[1], d);
    close(pair[1]);
    if (!started)
        return false;
    if (!kb_receive(s->device.socket, &s->hello, sizeof s->hello)) {
        decide_device_lost(s, d);
        d->verdict = VERDICT_NOT_CHECKED;
        return false;
    }
    confine_set_deadline(s->device.process, 0);
    return s->hello.status == KB_OK || decide_not_checked(d, "%s", s->hello.message);
}

static confine_limits host_limits(const session *s, size_t file_size)
{
    confine_limits limits = {.cpu_seconds = TRUSTED_HOST_CPU_SECONDS,
                             .memory = (size_t)HOST_MEMORY_MIB << 20,
                             .file_size = file_size};
    if (s->submission->own_host) {
        limits.cpu_seconds = HOST_CPU_SECONDS;
        limits.tasks = HOST_THREADS;
        limits.disk = KB_MAX((size_t)HOST_DISK_MIB << 20, 2 * file_size);
        /* A real device's process also sleeps while it works. */
        limits.idle_seconds = s->is_sim ? HOST_IDLE_SECONDS : DEVICE_START_SECONDS;
    }
    return limits;
}

static bool try_host(session *s, const host_start *how, decision *d)
{
    confine_desc desc = {.argv = how->argv,
                         .env = how->env,
                         .readable = (const char *[]){getenv("KB_GPU_MODEL"), NULL},
                         .scratch = how->folder,
                         .limits = host_limits(s, how->file_size),
                         .partner = s->device.process};
    if (!start_child(&desc, s->host_end, &s->host, d))
        return false;
    limit_silence(s->host.socket);
    char ready = 0;
    if (kb_receive(s->host.socket, &ready, sizeof ready))
        return true;
    confine_result end = {0};
    stop_child(&s->host, &end);
    decide_not_checked(d, "the host program does not start: %.500s", kb_text_string(&end.errors));
    confine_result_free(&end);
    return false;
}

bool start_host(session *s, decision *d)
{
    const char *argv[] = {s->submission->host_program, NULL};
    return start_host_as(s, &(host_start){argv, NULL, s->host_dir, 1 << 20}, d);
}

/* A learner's code can run before ours does. It is to blame if it fails both before and after an
 * empty host program has run here. */
bool start_host_as(session *s, const host_start *how, decision *d)
{
    if (try_host(s, how, d))
        return true;
    if (!s->submission->own_host || !build_dir_runs_hosts(s->build, s->submission))
        return false;
    decision_free(d);
    if (try_host(s, how, d))
        return true;
    decision_free(d);
    decide(d, VERDICT_CRASH, KB_FINDING_CRASH, "the host program fails as it starts");
    point_at(d, &s->submission->host, 0);
    return advise(d, "Look for constructors, and for very large static arrays.");
}

/* No kernel takes the simulator that far, but a host's buffers, builds and launches can. */
static bool host_overworked_sim(const session *s, confine_end end, double cpu_seconds)
{
    return s->is_sim && s->submission->own_host &&
           (end == CONFINE_MEMORY || end == CONFINE_FLOOD ||
            (end == CONFINE_TIMEOUT && cpu_seconds >= SIM_CPU_SECONDS));
}

bool host_speaks_first(const session *s)
{
    struct pollfd sockets[] = {{s->host.socket, POLLIN, 0}, {s->device.socket, POLLIN, 0}};
    while (poll(sockets, KB_COUNT(sockets), -1) < 0 && errno == EINTR)
        continue;
    return poll(sockets, 1, 0) > 0;
}

/* Its socket closes a moment before its exit status is known. */
void await_host_end(session *s, confine_result *end)
{
    struct pollfd hung_up = {s->host.socket, POLLIN, 0};
    if (host_speaks_first(s) && poll(&hung_up, 1, 0) > 0 && (hung_up.revents & POLLHUP)) {
        confine_set_deadline(s->host.process, HOST_SILENT_SECONDS);
        confine_wait(s->host.process, end);
        close(s->host.socket);
        s->host = (session_child){0};
    } else {
        stop_child(&s->host, end);
    }
    shutdown(s->host_end, SHUT_RDWR);
}

bool decide_device_lost(session *s, decision *d)
{
    confine_result end = {0};
    stop_child(&s->host, NULL);
    confine_set_deadline(s->device.process, 1);
    confine_wait(s->device.process, &end);
    close(s->device.socket);
    s->device = (session_child){0};
    const char *errors = kb_text_string(&end.errors);
    const char *how = end.end == CONFINE_TIMEOUT    ? "ran out of time"
                      : end.end == CONFINE_MEMORY   ? "ran out of memory"
                      : end.end == CONFINE_FLOOD    ? "printed too much"
                      : end.end == CONFINE_CROWD    ? "started too many processes"
                      : end.end == CONFINE_SIGNALED ? strsignal(end.signal)
                                                    : "stopped";
    if (host_overworked_sim(s, end.end, end.cpu_seconds))
        decide(d, end.end == CONFINE_TIMEOUT ? VERDICT_TIMEOUT : VERDICT_CRASH,
               KB_FINDING_DEVICE_LIMIT, "the host code asked so much of the device that it %s",
               how);
    else if (s->is_sim || end.end == CONFINE_EXITED)
        decide_not_checked(d, "the process that runs %s failed (%s)%s%.500s", s->device_id, how,
                           *errors ? ": " : "", errors);
    else if (end.end == CONFINE_TIMEOUT)
        decide(d, VERDICT_TIMEOUT, KB_FINDING_TIMEOUT, "the kernel did not finish in time on %s",
               s->hello.info.name);
    else
        decide(d, VERDICT_CRASH,
               end.end == CONFINE_FLOOD ? KB_FINDING_OUTPUT_LIMIT : KB_FINDING_CRASH,
               "the kernel brought down its process on %s (%s)", s->hello.info.name, how);
    confine_result_free(&end);
    return false;
}
