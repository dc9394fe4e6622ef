/* Which system calls a child may not make. They fail rather than kill, because libraries probe. */
#include <errno.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <linux/sockios.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "confine/isolation.h"
#include "confine/policy.h"
#include "confine/syscall_rules.h"

/* Stands for the child's id, which is not known until it runs. No real id is this large. */
#define OWN_PID 0x7E57AB1EU
#define REFUSE SCMP_ACT_ERRNO(EPERM)

/* clang-format off */
static const char *const always_refused[] = {
    /* Reaching into other processes. */
    "ptrace", "process_vm_readv", "process_vm_writev", "pidfd_getfd", "pidfd_send_signal",
    /* Leaving the process group, which is how descendants are killed. */
    "setsid", "setpgid", "unshare", "setns",
    /* Ways around this filter, or around the first versions of Landlock. */
    "io_uring_setup", "open_by_handle_at", "truncate",
    /* Things that outlive the child. */
    "msgget", "add_key", "keyctl", "mq_open",
    "bpf", "perf_event_open", "userfaultfd", NULL};

/* Landlock does not guard a file's metadata. A linker needs these; a lone program does not. */
static const char *const refused_to_lone_programs[] = {
    "fork", "vfork", "chmod", "fchmod", "fchmodat", "fchmodat2", "chown", "fchown", "lchown",
    "fchownat", "utime", "utimes", "futimesat", "utimensat", "setxattr", "lsetxattr", "fsetxattr",
    "removexattr", "lremovexattr", "fremovexattr", NULL};

static const char *const signal_calls[] = {
    "kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", NULL};
/* clang-format on */

void syscall_rules_add(scmp_filter_ctx rules, uint32_t action, const char *const *names)
{
    for (; *names; names++)
        seccomp_rule_add(rules, action, seccomp_syscall_resolve_name(*names), 0);
}

static void refuse_all(scmp_filter_ctx rules, const char *const *names)
{
    syscall_rules_add(rules, REFUSE, names);
}

static void refuse_opening(scmp_filter_ctx rules, scmp_datum_t mask, scmp_datum_t flags)
{
    seccomp_rule_add(rules, REFUSE, SCMP_SYS(open), 1, SCMP_A1(SCMP_CMP_MASKED_EQ, mask, flags));
    seccomp_rule_add(rules, REFUSE, SCMP_SYS(openat), 1, SCMP_A2(SCMP_CMP_MASKED_EQ, mask, flags));
}

/* The kernel ignores the upper half of a command. */
static void refuse_command(scmp_filter_ctx rules, int call, scmp_datum_t command)
{
    seccomp_rule_add(rules, REFUSE, call, 1, SCMP_A1(SCMP_CMP_MASKED_EQ, UINT32_MAX, command));
}

static void refuse_bypasses(scmp_filter_ctx rules)
{
    /* Before its version 3, Landlock lets a reader empty a file. */
    refuse_opening(rules, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDONLY);
    refuse_opening(rules, O_TRUNC | O_ACCMODE, O_TRUNC | O_ACCMODE);
    refuse_opening(rules, O_TMPFILE, O_TMPFILE);
    /* A descriptor's owner gets signals from it. */
    refuse_command(rules, SCMP_SYS(fcntl), F_SETOWN);
    refuse_command(rules, SCMP_SYS(fcntl), F_SETOWN_EX);
    refuse_command(rules, SCMP_SYS(ioctl), FIOSETOWN);
    refuse_command(rules, SCMP_SYS(ioctl), SIOCSPGRP);
}

/* So that a SIGKILL which the watcher did not send is known to have come from outside. */
static void refuse_sigkill(scmp_filter_ctx rules)
{
    static const int by_second[] = {SCMP_SYS(kill), SCMP_SYS(tkill), SCMP_SYS(rt_sigqueueinfo)};
    for (size_t i = 0; i < KB_COUNT(by_second); i++)
        refuse_command(rules, by_second[i], SIGKILL);
    seccomp_rule_add(rules, REFUSE, SCMP_SYS(tgkill), 1,
                     SCMP_A2(SCMP_CMP_MASKED_EQ, UINT32_MAX, SIGKILL));
}

static scmp_filter_ctx refused_calls(const confine_desc *desc, bool stop_signals)
{
    scmp_filter_ctx rules = seccomp_init(SCMP_ACT_ALLOW);
    if (!rules)
        return NULL;
    refuse_all(rules, always_refused);
    refuse_bypasses(rules);
    seccomp_rule_add(rules, REFUSE, SCMP_SYS(prlimit64), 1, SCMP_A0(SCMP_CMP_NE, 0));

    if (desc->use_drivers) {
        seccomp_rule_add(rules, REFUSE, SCMP_SYS(socket), 1, SCMP_A0(SCMP_CMP_NE, AF_UNIX));
    } else {
        static const char *const driver_calls[] = {"socket", "connect", "shmget", "semget", NULL};
        refuse_all(rules, driver_calls);
    }
    if (!desc->may_spawn) {
        refuse_all(rules, refused_to_lone_programs);
        refuse_sigkill(rules);
        /* A filter cannot see clone3's flags; told that it is missing, libc uses clone. */
        seccomp_rule_add(rules, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
        seccomp_rule_add(rules, REFUSE, SCMP_SYS(clone), 1,
                         SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, 0));
    }
    for (const char *const *name = signal_calls; stop_signals && *name; name++)
        seccomp_rule_add(rules, REFUSE, seccomp_syscall_resolve_name(*name), 1,
                         SCMP_A0(SCMP_CMP_NE, OWN_PID));
    return rules;
}

/* Releases the rules, which may be NULL. */
static void build(scmp_filter_ctx rules, syscall_program *out)
{
    int file = rules ? memfd_create("filter", MFD_CLOEXEC) : -1;
    if (rules && file < 0)
        kb_note_errno("seccomp");
    if (file >= 0 && seccomp_export_bpf(rules, file) == 0) {
        ssize_t size = pread(file, out->code, sizeof out->code, 0);
        if (size > 0 && (size_t)size < sizeof out->code)
            out->length = (unsigned short)((size_t)size / sizeof out->code[0]);
    }
    if (file >= 0)
        close(file);
    if (rules)
        seccomp_release(rules);
}

void syscall_filter_prepare(const confine_desc *desc, bool stop_signals, syscall_filter *out)
{
    /* Building a filter takes longer than starting a child. */
    static syscall_filter built[2][2][2];
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

    syscall_filter *filter = &built[desc->may_spawn][desc->use_drivers][stop_signals];
    pthread_mutex_lock(&lock);
    filter->is_strict = confine_is_strict();
    if (filter->refused.length == 0)
        build(refused_calls(desc, stop_signals), &filter->refused);
    if (filter->is_strict && filter->allowed.length == 0)
        build(allowed_calls(desc), &filter->allowed);
    *out = *filter;
    pthread_mutex_unlock(&lock);
}

static bool enter(syscall_program *program)
{
    for (size_t i = 0; i < program->length; i++)
        if (program->code[i].k == OWN_PID)
            program->code[i].k = (uint32_t)getpid();
    struct sock_fprog filter = {.len = program->length, .filter = program->code};
    return program->length > 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

bool syscall_filter_enter(syscall_filter *filter)
{
    return enter(&filter->refused) && (!filter->is_strict || enter(&filter->allowed));
}
