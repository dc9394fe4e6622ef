/* What a child does between vfork() and exec. */
#include "confine/plan.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/base.h"
#include "confine/policy.h"

static void lower_limit(int resource, rlim_t soft, rlim_t hard)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return;
    limit.rlim_max = KB_MIN(hard, limit.rlim_max);
    limit.rlim_cur = KB_MIN(soft, limit.rlim_max);
    setrlimit(resource, &limit);
}

static void apply_limits(const spawn_plan *plan)
{
    const confine_limits *limits = &plan->process->limits;
    lower_limit(RLIMIT_CORE, 0, 0);
    if (limits->cpu_seconds)
        lower_limit(RLIMIT_CPU, limits->cpu_seconds, (rlim_t)limits->cpu_seconds + 1);
    if (limits->file_size)
        lower_limit(RLIMIT_FSIZE, limits->file_size, limits->file_size);
    if (plan->most_tasks)
        lower_limit(RLIMIT_NPROC, plan->most_tasks, plan->most_tasks);
    if (confine_is_strict()) {
        rlim_t files = plan->desc->use_drivers ? 1024 : 128;
        lower_limit(RLIMIT_NOFILE, files, files);
    }
}

/* Whichever end the kernel closes first, the other sends its owner a signal. A child can shed its
 * parent-death signal, and its own children have none; this needs nothing of either. */
static void tie_lifeline(const int ends[2])
{
    for (int i = 0; i < 2; i++) {
        fcntl(ends[i], F_SETOWN, -getpid());
        fcntl(ends[i], F_SETSIG, SIGKILL);
        fcntl(ends[i], F_SETFL, O_ASYNC);
    }
}

/* If the container's memory runs out before our limit is reached, the judge must survive. */
static void be_killed_first(void)
{
    int fd = open("/proc/self/oom_score_adj", O_WRONLY);
    if (fd >= 0) {
        (void)!write(fd, "1000", 4);
        close(fd);
    }
}

static bool arrange_descriptors(const spawn_plan *plan, int *ruleset)
{
    /* Move them all out of the way first, so that none is overwritten before its turn. */
    int moved[MAX_CHILD_FDS];
    for (int i = 0; i < plan->fd_count; i++)
        if ((moved[i] = fcntl(plan->fds[i], F_DUPFD_CLOEXEC, MAX_CHILD_FDS)) < 0)
            return false;
    *ruleset = fcntl(plan->ruleset, F_DUPFD_CLOEXEC, MAX_CHILD_FDS);
    for (int i = 0; i < plan->fd_count; i++)
        if (dup2(moved[i], i) < 0)
            return false;

    enum { CLOSE_RANGE = 436, ON_EXEC = 1 << 2, USUAL_FD_LIMIT = 1024 };
    if (syscall(CLOSE_RANGE, plan->fd_count, ~0U, ON_EXEC) != 0)
        for (int fd = plan->fd_count; fd < USUAL_FD_LIMIT; fd++)
            fcntl(fd, F_SETFD, FD_CLOEXEC);
    return true;
}

static void reset_signals(void)
{
    for (int number = 1; number < SIGRTMIN; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static void isolate(spawn_plan *plan, int ruleset)
{
    if (landlock_enter(ruleset, plan->desc))
        plan->isolation |= CONFINE_LANDLOCK;
    apply_limits(plan);
    if (syscall_filter_enter(&plan->filter))
        plan->isolation |= CONFINE_SECCOMP;
    plan->lacking = confine_guaranteed() & CONFINE_ALL & ~plan->isolation;
}

void plan_become_child(spawn_plan *plan)
{
    setsid();
    tie_lifeline(plan->process->lifeline);
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* so that orphans stay where the watcher counts them */
    if (confine_is_strict())
        be_killed_first();
    int ruleset;
    if (chdir(plan->process->scratch) != 0 || !arrange_descriptors(plan, &ruleset))
        return;
    int program = open(plan->program, O_PATH | O_CLOEXEC);
    if (identity_enter(&plan->process->who))
        plan->isolation |= CONFINE_UNPRIVILEGED;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    isolate(plan, ruleset);
    if (getppid() != plan->parent || plan->lacking)
        return;
    reset_signals();
    char *const *argv = (char *const *)plan->desc->argv;
    execve(plan->program, argv, plan->env);
    if (errno == EACCES) /* its new user may not get to it by name */
        syscall(SYS_execveat, program, "", argv, plan->env, AT_EMPTY_PATH);
}
