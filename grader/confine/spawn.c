#include "confine/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include "base/base.h"
#include "confine/plan.h"
#include "confine/policy.h"
#include "confine/strays.h"
#include "confine/usage.h"

static const char *search_path(void)
{
    const char *path = getenv("PATH");
    return path ? path : "/usr/local/bin:/usr/bin:/bin";
}

/* Absolute, as the child starts in another folder. Links stay, since compilers read their name. */
static char *absolute_path(const char *path)
{
    char *cwd = path[0] == '/' ? NULL : getcwd(NULL, 0);
    char *result = cwd ? kb_format("%s/%s", cwd, path) : kb_strdup(path);
    free(cwd);
    return result;
}

static char *find_program(const char *name)
{
    if (strchr(name, '/'))
        return absolute_path(name);
    char *folders = kb_strdup(search_path()), *rest = folders, *found = NULL;
    for (const char *folder; !found && (folder = strsep(&rest, ":"));) {
        char *path = kb_format("%s/%s", folder, name);
        struct stat info;
        if (stat(path, &info) == 0 && S_ISREG(info.st_mode) && access(path, X_OK) == 0)
            found = absolute_path(path);
        free(path);
    }
    free(folders);
    return found;
}

/* Takes the malloc'd "NAME=VALUE", which replaces an earlier value. */
static void set_variable(spawn_plan *plan, char *setting)
{
    size_t prefix = strcspn(setting, "=") + 1;
    for (size_t i = 0; i < plan->env_count; i++) {
        if (strncmp(plan->env[i], setting, prefix) == 0) {
            free(plan->env[i]);
            plan->env[i] = setting;
            return;
        }
    }
    *KB_PUSH(plan->env, plan->env_count) = setting;
}

static void add_variable(spawn_plan *plan, const char *setting)
{
    if (strchr(setting, '='))
        set_variable(plan, kb_strdup(setting));
    else if (getenv(setting))
        set_variable(plan, kb_format("%s=%s", setting, getenv(setting)));
}

static bool is_driver_variable(const char *setting)
{
    static const char *const prefixes[] = {"CUDA_", "NVIDIA_", "OCL_ICD_", "OPENCL_", "POCL_",
                                           "ROCR_", "HSA_",    "RUSTICL_", "ZE_",     "GPU_"};
    for (size_t i = 0; i < KB_COUNT(prefixes); i++)
        if (kb_starts_with(setting, prefixes[i]))
            return true;
    return false;
}

static void plan_environment(spawn_plan *plan)
{
    const confine_desc *desc = plan->desc;
    set_variable(plan, kb_format("PATH=%s", search_path()));
    set_variable(plan, kb_format("HOME=%s", plan->process->scratch));
    set_variable(plan, kb_format("TMPDIR=%s", plan->process->scratch));
    add_variable(plan, "LC_ALL=C");
    add_variable(plan, "LD_LIBRARY_PATH");
    if (desc->use_drivers) {
        for (char **setting = environ; *setting; setting++)
            if (is_driver_variable(*setting))
                add_variable(plan, *setting);
        set_variable(plan, kb_format("POCL_CACHE_DIR=%s/pocl", plan->process->scratch));
        set_variable(plan, kb_format("CUDA_CACHE_PATH=%s/cuda", plan->process->scratch));
    }
    for (const char *const *setting = desc->env; setting && *setting; setting++)
        add_variable(plan, *setting);
    *KB_PUSH(plan->env, plan->env_count) = NULL;
}

/* Not kb_process_start(): vfork() costs the same however much memory the caller holds, and lets the
 * child report in the plan which protections it got, after it has lost the right to do much else.
 */
static pid_t start_child(spawn_plan *plan)
{
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    pid_t pid = vfork();
    if (pid == 0) {
        plan_become_child(plan);
        plan->error = errno ? errno : ESRCH;
        _exit(127);
    }
    if (pid < 0)
        plan->error = errno;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    if (pid > 0 && plan->error)
        kb_process_wait(pid);
    return pid;
}

static bool open_pipes(spawn_plan *plan)
{
    spawned_process *process = plan->process;
    if ((plan->fds[0] = open("/dev/null", O_RDONLY | O_CLOEXEC)) < 0)
        return false;
    for (int i = 0; i < 2; i++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            return false;
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        process->streams[i] = ends[0];
        plan->fds[1 + i] = ends[1];
    }
    return pipe2(process->lifeline, O_CLOEXEC) == 0;
}

static void close_all(const int *fds, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (fds[i] >= 0)
            close(fds[i]);
}

static void plan_free(spawn_plan *plan)
{
    close_all(plan->fds, CONFINE_FIRST_FD);
    close_all(&plan->ruleset, 1);
    for (size_t i = 0; i < plan->env_count; i++)
        free(plan->env[i]);
    free(plan->env);
    free(plan->program);
}

void spawned_process_free(spawned_process *process)
{
    close_all(process->streams, 2);
    close_all(process->lifeline, 2);
    strays_remove(&process->who, process->scratch);
    identity_release(&process->who, process->scratch);
    free(process->scratch);
}

/* The kernel's limit stops a burst between two of the watcher's looks. It counts all of a user's
 * tasks, so a shared user is also allowed all that the machine runs now, and some to spare. */
static size_t most_tasks(const spawned_process *process)
{
    enum { SPARE_TASKS = 1024 };
    struct sysinfo machine;
    if (process->who.user || !process->limits.tasks)
        return 2 * process->limits.tasks;
    return sysinfo(&machine) == 0 ? machine.procs + process->limits.tasks + SPARE_TASKS : 0;
}

static void plan_isolation(spawn_plan *plan)
{
    const confine_desc *desc = plan->desc;
    spawned_process *process = plan->process;
    plan->ruleset = landlock_prepare(desc, plan->program);
    syscall_filter_prepare(desc, plan->ruleset < 0 || !landlock_stops_signals(), &plan->filter);
    process->who = identity_prepare(desc, plan->program, process->scratch, plan->ruleset >= 0);
    plan->most_tasks = most_tasks(process);
    plan->isolation = usage_is_known() ? CONFINE_LIMITS : 0;
}

static kb_status explain_failure(const spawn_plan *plan)
{
    const confine_desc *desc = plan->desc;
    if (plan->lacking)
        return kb_fail(KB_NOT_FOUND,
                       "%s was not started, since it would lack the protection \"%s\"",
                       desc->argv[0], confine_protection_name(plan->lacking));
    errno = plan->error;
    return kb_fail_errno(KB_NOT_FOUND, "cannot run %s in %s", desc->argv[0], desc->scratch);
}

kb_status confine_spawn(const confine_desc *desc, spawned_process *out)
{
    if (!desc->argv || !desc->argv[0] || !desc->scratch || desc->fd_count > CONFINE_MAX_FDS)
        return kb_fail(KB_INVALID, "a child needs .argv, .scratch and at most %d descriptors",
                       CONFINE_MAX_FDS);
    spawn_plan plan = {.desc = desc, .process = out, .fds = {-1, -1, -1}, .parent = getpid()};
    plan.program = find_program(desc->argv[0]);
    if (!plan.program)
        return kb_fail(KB_NOT_FOUND, "cannot run %s: it is not in PATH", desc->argv[0]);
    *out = (spawned_process){.streams = {-1, -1},
                             .lifeline = {-1, -1},
                             .limits = confine_limits_for(desc),
                             .scratch = absolute_path(desc->scratch)};
    plan_environment(&plan);
    memcpy(plan.fds + CONFINE_FIRST_FD, desc->fds, desc->fd_count * sizeof(int));
    plan.fd_count = CONFINE_FIRST_FD + (int)desc->fd_count;
    plan_isolation(&plan);
    if (open_pipes(&plan))
        out->pid = start_child(&plan);
    else
        plan.error = errno;
    out->isolation = plan.isolation;

    kb_status status = plan.error ? explain_failure(&plan) : KB_OK;
    plan_free(&plan);
    if (status != KB_OK)
        spawned_process_free(out);
    return status;
}
