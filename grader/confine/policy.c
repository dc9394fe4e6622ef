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
    {"file-modes", "nothing stands in for Landlock."},
};

const char *confine_protection_name(unsigned bit)
{
    return protections[__builtin_ctz(bit)].name;
}

const char *confine_protection_advice(unsigned bit)
{
    return protections[__builtin_ctz(bit)].advice;
}

/* Free the result either way. */
static kb_status run_probe(const char *const *argv, const char *const *readable,
                           confine_result *run)
{
    *run = (confine_result){0};
    char *scratch = NULL;
    KB_TRY(kb_make_temp_dir(&scratch));
    confine_desc desc = {.argv = argv, .scratch = scratch, .readable = readable, .may_spawn = true};
    kb_status status = confine_run(&desc, run);
    kb_remove_tree(scratch);
    free(scratch);
    return status;
}

unsigned confine_become_strict(const char *const *tools)
{
    is_strict = true;
    guaranteed = 0;
    confine_result run;
    if (run_probe((const char *[]){"/bin/sh", "-c", ":", NULL}, tools, &run) == KB_OK)
        guaranteed = run.isolation;
    confine_result_free(&run);
    return guaranteed;
}

bool confine_could_rely_on_modes(void)
{
    return geteuid() == 0 && guaranteed == (CONFINE_ALL & ~CONFINE_LANDLOCK);
}

/* The kernel is asked, since access lists and some file systems overrule a mode. */
kb_status confine_rely_on_modes(const char *const *secrets)
{
    static const char script[] = "for path; do\n"
                                 "if [ -r \"$path\" ] || [ -w \"$path\" ] || [ -x \"$path\" ]; "
                                 "then printf '\\n  %s' \"$path\"; fi\n"
                                 "done";
    size_t count = 0;
    while (secrets[count])
        count++;
    const char *const start[] = {"/bin/sh", "-c", script, "sh"};
    const char **argv = kb_alloc(KB_COUNT(start) + count + 1, sizeof *argv);
    memcpy(argv, start, sizeof start);
    memcpy(argv + KB_COUNT(start), secrets, count * sizeof *argv);
    confine_result run;
    kb_status status = run_probe(argv, NULL, &run);
    if (status == KB_OK && run.exit_code != 0)
        status = kb_fail(KB_UNSUPPORTED, "the modes could not be tested");
    else if (status == KB_OK && run.output.length > 0)
        status = kb_fail(KB_UNSUPPORTED,
                         "these are open to other users; close them with chmod go-rwx:%s",
                         run.output.data);
    if (status == KB_OK)
        guaranteed |= CONFINE_FILE_MODES;
    confine_result_free(&run);
    free(argv);
    return status;
}

unsigned confine_lacking(unsigned held)
{
    return CONFINE_ALL & ~held & ~(held & CONFINE_FILE_MODES ? CONFINE_LANDLOCK : 0U);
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
