#include "tests/shortages.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <pthread.h>
#include <seccomp.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/harness.h"

enum { MOST_CALLS = 16, MOST_REPEATS = 3, REMEMBERED = 4093, LARGE_MAPPING = 128 << 10 };

static const char *const CALLS[SHORTAGE_KINDS][MOST_CALLS] = {
    [SHORT_OF_DISK] = {"execve", "openat", "write", "writev", "pwrite64", "fallocate", "ftruncate",
                       "mkdir", "mkdirat", "link", "linkat", "rename", "renameat"},
    [SHORT_OF_DESCRIPTORS] = {"execve", "openat", "pipe2", "socket", "socketpair", "memfd_create",
                              "landlock_create_ruleset"},
    [SHORT_OF_MEMORY] = {"execve", "mmap"},
    [SHORT_OF_PROCESSES] = {"execve", "clone", "clone3", "fork", "vfork"},
    [KILLED_FROM_OUTSIDE] = {"execve", "write", "sendto", "exit_group"},
};

typedef struct {
    shortage wanted;
    const char *const *argv;
    sem_t has_listener;
    int listener, status;
    pid_t root; /* from its execve() on */
    atomic_bool has_ended;
    struct {
        uint64_t call;
        unsigned times;
    } seen[REMEMBERED];
} injection;

bool can_cause_shortages(void)
{
    return seccomp_api_get() >= 6;
}

static int listen_to(const char *const *calls)
{
    struct sock_filter code[2 * MOST_CALLS + 2] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0)};
    unsigned short length = 1;
    for (; *calls; calls++) {
        uint32_t number = (uint32_t)seccomp_syscall_resolve_name(*calls);
        code[length++] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1);
        code[length++] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF);
    }
    code[length++] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                        &(struct sock_fprog){length, code});
}

static bool redirect(int stream, const char *path)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    return fd >= 0 && dup2(fd, stream) == stream;
}

/* A filter binds only the thread that installs it, and what that thread starts. */
static void *start_filtered(void *argument)
{
    injection *in = argument;
    in->listener = listen_to(CALLS[in->wanted.kind]);
    sem_post(&in->has_listener);
    pid_t pid = (pid_t)syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0); /* fork() would hold libc's locks */
    if (pid == 0) {
        if (redirect(STDOUT_FILENO, "stdout") && redirect(STDERR_FILENO, "stderr"))
            execv(in->argv[0], (char *const *)in->argv);
        _exit(EXIT_FAILURE);
    }
    in->status = kb_process_wait(pid);
    in->has_ended = true;
    return NULL;
}

static kb_phrase text_at(const struct seccomp_notif *call, int argument)
{
    kb_phrase text = {""};
    struct iovec ours = {text.text, sizeof text.text - 1};
    struct iovec theirs = {(void *)call->data.args[argument], ours.iov_len}; /* NOLINT */
    process_vm_readv((pid_t)call->pid, &ours, 1, &theirs, 1, 0);
    return text;
}

static kb_phrase link_of(const struct seccomp_notif *call, const char *name)
{
    kb_phrase target = {""};
    (void)!readlink(kb_say("/proc/%u/%s", call->pid, name).text, target.text,
                    sizeof target.text - 1);
    return target;
}

static bool is_the_systems(const char *path)
{
    static const char *const folders[] = {"/usr",  "/lib", "/bin", "/etc",   "/opt",
                                          "/proc", "/sys", "/dev", "/memfd:"};
    for (size_t i = 0; i < KB_COUNT(folders); i++)
        if (kb_starts_with(path, folders[i]))
            return true;
    return false;
}

static bool needs_disk(const injection *in, const struct seccomp_notif *call, const char *name,
                       kb_phrase *path)
{
    if (kb_starts_with(name, "rename")) /* onto a name that is there, it needs no space */
        return !in->wanted.lasts;
    if (kb_starts_with(name, "link"))
        return true;
    if (kb_starts_with(name, "mkdir")) {
        *path = text_at(call, kb_ends_with(name, "at"));
        return *path->text != '/' || access(path->text, F_OK) != 0;
    }
    if (strcmp(name, "openat") == 0) {
        *path = text_at(call, 1);
        return (call->data.args[2] & O_CREAT) && !is_the_systems(path->text);
    }
    *path = link_of(call, kb_say("fd/%d", (int)call->data.args[0]).text);
    return *path->text == '/' && !is_the_systems(path->text) &&
           !kb_ends_with(path->text, "/stdout") && !kb_ends_with(path->text, "/stderr");
}

static bool is_of_kind(const injection *in, const struct seccomp_notif *call, const char *name,
                       kb_phrase *path)
{
    if (in->wanted.kind == KILLED_FROM_OUTSIDE)
        return access(kb_say("/proc/%d/task/%u", in->root, call->pid).text, F_OK) != 0;
    if (strcmp(name, "execve") == 0)
        return false;
    if (in->wanted.kind == SHORT_OF_DISK)
        return needs_disk(in, call, name, path);
    if (in->wanted.kind == SHORT_OF_MEMORY)
        return (call->data.args[3] & MAP_ANONYMOUS) && call->data.args[1] >= LARGE_MAPPING;
    if (strcmp(name, "openat") != 0)
        return true;
    *path = text_at(call, 1);
    return !is_the_systems(path->text);
}

static const char *name_of(const injection *in, int number)
{
    const char *const *name = CALLS[in->wanted.kind];
    while (seccomp_syscall_resolve_name(*name) != number)
        name++;
    return *name;
}

/* A compiler writes one file in hundreds of pieces, and all but the first few fail alike. */
static bool is_repeat(injection *in, const struct seccomp_notif *call, const char *path)
{
    uint64_t hash =
        kb_mix(kb_hash(path, strlen(path)), (uint64_t)call->pid << 32 | (unsigned)call->data.nr);
    if (in->seen[hash % REMEMBERED].call != hash)
        in->seen[hash % REMEMBERED].times = 0;
    in->seen[hash % REMEMBERED].call = hash;
    return ++in->seen[hash % REMEMBERED].times > MOST_REPEATS &&
           (*path || in->wanted.kind == KILLED_FROM_OUTSIDE);
}

static void answer(injection *in, const struct seccomp_notif *call, short_run *run)
{
    const shortage *wanted = &in->wanted;
    const int causes[SHORTAGE_KINDS] = {(wanted->first + wanted->lasts) % 2 ? ENOSPC : EDQUOT,
                                        EMFILE, ENOMEM, EAGAIN, EINTR};
    const char *name = name_of(in, call->data.nr);
    bool is_the_tests = access(kb_say("/proc/self/task/%u", call->pid).text, F_OK) == 0;
    kb_phrase path = {""};
    bool counts = in->root && !is_the_tests && is_of_kind(in, call, name, &path);
    if (!in->root && strcmp(name, "execve") == 0)
        in->root = (pid_t)call->pid;
    bool is_new = counts && !is_repeat(in, call, path.text);
    run->calls += is_new;
    bool is_first = is_new && run->calls == wanted->first;
    bool fails =
        is_first || (counts && wanted->lasts && wanted->first && run->calls >= wanted->first);
    if (is_first)
        run->struck = kb_say("%s in %s %s", name, basename(link_of(call, "exe").text), path.text);
    if (fails && wanted->kind == KILLED_FROM_OUTSIDE &&
        ioctl(in->listener, SECCOMP_IOCTL_NOTIF_ID_VALID, &call->id) == 0)
        kill((pid_t)call->pid, SIGKILL);
    struct seccomp_notif_resp reply = {.id = call->id,
                                       .error = fails ? -causes[wanted->kind] : 0,
                                       .flags = fails ? 0 : SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    ioctl(in->listener, SECCOMP_IOCTL_NOTIF_SEND, &reply);
}

short_run run_short_of(shortage wanted, const char *const *argv)
{
    injection in = {wanted, argv};
    short_run run = {0};
    pthread_t starter;
    sem_init(&in.has_listener, 0, 0);
    ck_assert_int_eq(pthread_create(&starter, NULL, start_filtered, &in), 0);
    sem_wait(&in.has_listener);
    ck_assert_int_ge(in.listener, 0);
    while (!in.has_ended || pthread_tryjoin_np(starter, NULL) != 0) {
        struct pollfd waiting = {in.listener, POLLIN, 0};
        struct seccomp_notif call = {0};
        if (poll(&waiting, 1, 10) > 0 && (waiting.revents & POLLIN) &&
            ioctl(in.listener, SECCOMP_IOCTL_NOTIF_RECV, &call) == 0)
            answer(&in, &call, &run);
    }
    close(in.listener);
    run.exit_code = WIFEXITED(in.status) ? WEXITSTATUS(in.status) : -1;
    return run;
}
