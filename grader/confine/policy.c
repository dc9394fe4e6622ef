#include "confine/policy.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"

static bool is_strict;
static unsigned guaranteed;
static char **concealed;
static size_t concealed_count;

static const struct {
    const char *name, *advice;
} protections[] = {
    {"landlock", "student code can read every file that its user can, solutions included. It "
                 "takes Linux 5.13 with landlock in /sys/kernel/security/lsm, and a container "
                 "that lets its calls through, as Docker does from version 23."},
    {"seccomp", "student code can use the network and signal other processes. It takes a kernel "
                "with seccomp filters."},
    {"limits", "student code can use up the machine's memory and processes. It takes a mounted "
               "/proc that lists each process's children."},
    {"unprivileged", "student code keeps some of root's rights. Grade as an ordinary user, or as "
                     "a root that can change its user id, with kernelbook and TMPDIR in folders "
                     "that anyone can enter."},
};

const char *confine_protection_name(unsigned bit)
{
    return protections[__builtin_ctz(bit)].name;
}

const char *confine_protection_advice(unsigned bit)
{
    return protections[__builtin_ctz(bit)].advice;
}

unsigned confine_become_strict(const char *const *tools)
{
    is_strict = true;
    guaranteed = 0;
    char *scratch = NULL;
    confine_result run = {0};
    if (kb_make_temp_dir(&scratch) == KB_OK) {
        confine_desc desc = {.argv = (const char *[]){"/bin/sh", "-c", ":", NULL},
                             .scratch = scratch,
                             .readable = tools,
                             .may_spawn = true};
        if (confine_run(&desc, &run) == KB_OK)
            guaranteed = run.isolation;
    }
    confine_result_free(&run);
    kb_remove_tree(scratch);
    free(scratch);
    return guaranteed;
}

bool confine_is_strict(void)
{
    return is_strict;
}

unsigned confine_guaranteed(void)
{
    return guaranteed;
}

static size_t or_else(size_t value, size_t fallback)
{
    return value ? value : fallback;
}

confine_limits confine_limits_for(const confine_desc *desc)
{
    enum { MIB = 1 << 20, TASKS = 64, TASKS_PER_CORE = 4 };
    confine_limits limits = desc->limits;
    limits.output = or_else(limits.output, MIB);
    if (!is_strict)
        return limits;
    size_t cores = (size_t)sysconf(_SC_NPROCESSORS_ONLN); /* drivers start threads for each */
    limits.memory = or_else(limits.memory, (size_t)1024 * MIB);
    limits.file_size = or_else(limits.file_size, (size_t)256 * MIB);
    limits.disk = or_else(limits.disk, KB_MAX(2 * limits.file_size, (size_t)16 * MIB));
    limits.tasks = or_else(limits.tasks, TASKS + TASKS_PER_CORE * cores);
    return limits;
}

void confine_conceal(const char *path)
{
    char *real = path ? realpath(path, NULL) : NULL;
    if (!real)
        return;
    for (size_t i = 0; i < concealed_count; i++)
        if (strcmp(concealed[i], real) == 0) {
            free(real);
            return;
        }
    concealed = kb_resize(concealed, concealed_count + 2, sizeof *concealed);
    concealed[concealed_count++] = real;
    concealed[concealed_count] = NULL;
}

const char *const *confine_concealed(void)
{
    return (const char *const *)concealed;
}
