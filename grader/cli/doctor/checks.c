/* Real checks, one of each kind. Their compilers and programs are confined, and so can fail where
 * the same ones work by themselves. */
#include <stdlib.h>

#include "cli/doctor/doctor.h"
#include "judge/judge.h"

static const struct {
    const char *what;
    kb_language language;
    bool is_program;
    unsigned edits;
} kinds[] = {
    {"an OpenCL kernel", KB_OPENCL, false, EDIT_KERNEL},
    {"a CUDA kernel", KB_CUDA, false, EDIT_KERNEL},
    {"host code", KB_OPENCL, false, EDIT_HOST},
    {"a whole OpenCL program", KB_OPENCL, true, 0},
    {"a whole CUDA program", KB_CUDA, true, 0},
};

static const exercise *first_of_kind(const catalogue *all, size_t kind)
{
    for (const exercise *ex = all->exercises; ex < all->exercises + all->count; ex++)
        if ((ex->languages & kinds[kind].language) && ex->is_program == kinds[kind].is_program &&
            (ex->is_program || ex->edits == kinds[kind].edits) && !ex->missing_packages)
            return ex;
    return NULL;
}

/* A handout has no solutions, but its starters too must build and run. */
static bool try_check(checkup *c, const exercise *ex, size_t kind)
{
    kb_meter_spin("checking %s", kinds[kind].what);
    char *kernel = exercise_solution(ex, exercise_extension(kinds[kind].language));
    char *host = exercise_solution(ex, "c");
    judge_request request = {.exercise = ex,
                             .language = kinds[kind].language,
                             .kernel_path = kernel,
                             .host_path = host,
                             .case_name = ex->cases[0].name};
    judge_result result;
    kb_status status = judge_check(&request, &result);
    bool is_broken = result.verdict == VERDICT_NOT_CHECKED ||
                     result.verdict == VERDICT_COMPILE_ERROR || result.verdict == VERDICT_CRASH;
    bool works = status == KB_OK && (kernel || host ? result.verdict == VERDICT_PASS : !is_broken);
    if (!works) {
        checkup_say(c, HEALTH_FAILED, "cannot check %s: %s", kinds[kind].what,
                    result.finding_count ? result.findings[0].message : kb_last_error());
        checkup_fix(c, "install the system's own compilers (sudo apt-get install g++ clang "
                       "llvm-dev), unset KB_CLANG, and run make clean && make start");
    }
    judge_result_free(&result);
    free(host);
    free(kernel);
    return works;
}

/* Gives how many kinds worked. */
static size_t try_checks(checkup *c, const catalogue *all, bool programs_only)
{
    size_t count = 0;
    for (size_t kind = 0; kind < KB_COUNT(kinds); kind++) {
        const exercise *ex = first_of_kind(all, kind);
        if (!ex || (programs_only && !kinds[kind].is_program))
            continue;
        if (!try_check(c, ex, kind))
            break;
        count++;
    }
    kb_meter_end();
    return count;
}

void examine_checks(checkup *c)
{
    catalogue all = {0};
    setenv("KB_CACHE_DIR", "off", 1);
    size_t count = catalogue_load(NULL, &all) == KB_OK ? try_checks(c, &all, false) : 0;
    if (c->worst != HEALTH_FAILED && count == 0)
        checkup_say(c, HEALTH_ABSENT, "there are no exercises here to try a check on");
    else if (c->worst != HEALTH_FAILED)
        checkup_say(c, HEALTH_OK, "checked %zu kinds of answer, as check does", count);
    catalogue_free(&all);
}

void warn_if_programs_fail(const catalogue *all)
{
    try_checks(&(checkup){.out = printer_for(stdout), .part = "check"}, all, true);
}
