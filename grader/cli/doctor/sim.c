/* The simulator, whose compiler needs a clang and an LLVM of one version. */
#include "sim/sim.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "cli/doctor/doctor.h"

enum { OLDEST_LLVM = 14, NEWEST_LLVM = 30 };

/* What the program prints for one flag, malloc'd; "" if it does not run. */
static char *output_of(const char *program, const char *flag)
{
    kb_process_result run = {0};
    kb_process_run(&(kb_process_desc){.argv = (const char *[]){program, flag, NULL}}, &run);
    char *output = kb_strdup(run.exit_code == 0 ? kb_text_string(&run.output) : "");
    kb_process_result_free(&run);
    return output;
}

/* The major version in "clang 14.0.6", "Debian clang version 14.0.6-12" or "14.0.6"; else 0. */
static int version_of(const char *program)
{
    char *output = output_of(program, "--version");
    int major = (int)strtol(output + strcspn(output, "0123456789"), NULL, 10);
    free(output);
    return major;
}

/* The default one, else the newest. */
static int installed_version(const char *name)
{
    int major = version_of(name);
    for (int number = NEWEST_LLVM; !major && number > 0; number--)
        major = version_of(kb_say("%s-%d", name, number).text);
    return major;
}

/* Why the build may have left kb-lower out. */
static void explain_absence(checkup *c)
{
    kb_phrase cause = kb_say("%s", kb_last_error());
    int clang = installed_version("clang"), llvm = installed_version("llvm-config");
    if (!clang || !llvm) {
        checkup_say(c, HEALTH_FAILED, "the simulator was not built, and %s is not installed",
                    clang ? "LLVM" : "clang");
        checkup_fix(c, "sudo apt-get install clang llvm-dev, then run make");
    } else if (KB_MAX(clang, llvm) < OLDEST_LLVM) {
        checkup_say(c, HEALTH_FAILED, "clang %d and LLVM %d are too old", clang, llvm);
        checkup_fix(c, "sudo apt-get install clang-%d llvm-%d-dev (or later), then run make",
                    OLDEST_LLVM, OLDEST_LLVM);
    } else if (clang != llvm) {
        checkup_say(c, HEALTH_FAILED,
                    "the simulator was not built: clang %d and LLVM %d do not match", clang, llvm);
        checkup_fix(c, "sudo apt-get install clang-%d llvm-%d-dev, then run make",
                    KB_MAX(clang, llvm), KB_MAX(clang, llvm));
    } else {
        checkup_say(c, HEALTH_FAILED, "%s", cause.text);
        checkup_fix(c, "sudo apt-get install llvm-%d-dev, then run make", llvm);
    }
}

/* An upgrade can replace or remove the clang that kb-lower was built to use. */
static bool clang_matches(checkup *c, const char *lower)
{
    char *path = output_of(lower, "--clang");
    int llvm = version_of(lower), clang = version_of(path);
    if (!clang)
        checkup_say(c, HEALTH_FAILED, "the simulator's clang, %s, does not run", path);
    else if (clang != llvm)
        checkup_say(c, HEALTH_FAILED,
                    "clang and LLVM do not match: %s is clang %d, but the simulator was built "
                    "with LLVM %d",
                    path, clang, llvm);
    if (clang != llvm)
        checkup_fix(c,
                    "%s, or set KB_CLANG to a clang %d; or build kernelbook again with "
                    "make clean && make start",
                    variable_value("KB_CLANG") ? "unset KB_CLANG"
                                               : kb_say("sudo apt-get install clang-%d", llvm).text,
                    llvm);
    free(path);
    return clang == llvm;
}

void examine_sim(checkup *c)
{
    const char *compiler = kb_sim_compiler();
    if (!compiler) {
        explain_absence(c);
        return;
    }
    char *lower = kb_sim_find_lower();
    bool matches = clang_matches(c, lower);
    free(lower);
    if (!matches)
        return;
    if (try_kernel("sim", KB_OPENCL) == KB_OK && try_kernel("sim", KB_CUDA) == KB_OK) {
        checkup_say(c, HEALTH_OK, "ran an OpenCL and a CUDA kernel (%s)", compiler);
    } else {
        checkup_say(c, HEALTH_FAILED, "%s", kb_last_error());
        checkup_fix(c, "build kernelbook again: make clean && make start");
    }
}
