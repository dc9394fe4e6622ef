/* Decides whether a launch is worth compiling, and for which vector unit. */
#include <string.h>

#include "sim/native/runtime.h"

/* Compiling takes about as long as interpreting this many instructions, and this many more for
 * each one in the code. A trial is long enough for the interpreter to prove a loop endless. */
enum { COMPILER_START = 400000, COMPILER_EACH = 12000, LONGEST_TRIAL = 3500000 };
enum { TRIAL_START = 200 }; /* likewise in instructions */

/* The narrower the vectors, the more code there is to generate. */
static const double compiler_effort[NATIVE_TARGETS] = {
    [NATIVE_SSE2] = 4, [NATIVE_AVX2] = 1.5, [NATIVE_AVX512] = 1, [NATIVE_NEON] = 3};

static const char *const target_names[NATIVE_TARGETS] = {[NATIVE_SSE2] = "sse2",
                                                         [NATIVE_AVX2] = "avx2",
                                                         [NATIVE_AVX512] = "avx512",
                                                         [NATIVE_NEON] = "neon"};

static bool host_runs(native_target target)
{
#if defined(__x86_64__)
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    bool has_avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512cd");
    return target == NATIVE_SSE2 || (target == NATIVE_AVX2 && has_avx2) ||
           (target == NATIVE_AVX512 && has_avx2 && has_avx512);
#elif defined(__aarch64__)
    return target == NATIVE_NEON;
#else
    (void)target;
    return false;
#endif
}

/* The widest that the host has and that `engine` allows; else NATIVE_TARGETS. */
static native_target choose_target(const char *engine)
{
    for (unsigned t = NATIVE_TARGETS; t-- > 0;)
        if (host_runs(t) &&
            (!engine || strcmp(engine, "native") == 0 || strcmp(engine, target_names[t]) == 0))
            return t;
    return NATIVE_TARGETS;
}

static uint64_t group_count(const sim_launch *launch)
{
    return (uint64_t)launch->plan->groups[0] * launch->plan->groups[1] * launch->plan->groups[2];
}

/* Interprets a few groups, and undoes their stores. */
static bool is_worth_compiling(const sim_launch *launch, const sim_bindings *bindings,
                               native_target target, native_image *image)
{
    uint64_t total = group_count(launch), groups[] = {0, total - 1, total / 2};
    size_t count = KB_MIN(total, KB_COUNT(groups));
    sim_launch trial = {
        .code = launch->code,
        .plan = launch->plan,
        .options = launch->options,
        .language = launch->language,
        .is_trial = true,
        .instruction_limit = KB_MIN(launch->instruction_limit, LONGEST_TRIAL),
    };
    if (sim_launch_bind(&trial, bindings))
        sim_run_listed(&trial, groups, count);
    bool is_endless = trial.faults.of_kind[KB_FINDING_TIMEOUT].as.timeout.is_endless;
    bool is_long = trial.instructions > LONGEST_TRIAL;
    image->group_work = (double)trial.instructions / (double)KB_MAX(count, 1);
    image->interpreted += image->group_work * (double)(total + count) + TRIAL_START;
    sim_launch_free(&trial);
    double price = COMPILER_START + COMPILER_EACH * compiler_effort[target] *
                                        (double)launch->code->instructions_count;
    return !is_endless && (is_long || image->interpreted > price);
}

/* One thread runs them, in the interpreter's order and with its limit on resident groups. */
static void run_in_turn(sim_launch *launch, const native_image *image)
{
    native_worker worker = {.image = image, .launch = launch};
    launch->run_group = native_group_run;
    launch->engine = &worker;
    sim_run_all(launch);
    native_groups_free(&worker);
}

kb_status sim_native_run(sim_native_cache *cache, sim_launch *launch, const sim_bindings *bindings,
                         bool *has_run)
{
    const char *engine = getenv("KB_SIM_ENGINE");
    engine = engine && *engine ? engine : NULL;
    native_target target = choose_target(engine);
    *has_run = false;
    if (launch->is_checked || launch->stop != SIM_RUNNING || launch->options->on_access ||
        launch->survey.reads_clock || (engine && strcmp(engine, "interpreter") == 0))
        return KB_OK;
    if (target == NATIVE_TARGETS)
        return !engine ? KB_OK
                       : kb_fail(KB_INVALID,
                                 "KB_SIM_ENGINE must be interpreter, native, or a vector unit "
                                 "that this processor has: sse2, avx2, avx512 or neon");

    native_image *image = native_image_of(cache, launch, target);
    if (!image->entry && !engine &&
        (image->is_refused || !is_worth_compiling(launch, bindings, target, image)))
        return KB_OK;
    if (!image->entry && !native_image_load(image, launch->options->caches_machine_code))
        return engine ? KB_UNSUPPORTED : KB_OK;

    native_sharing sharing = native_sharing_of(launch);
    if (image->group_work == 0)
        image->group_work = LONGEST_TRIAL;
    if (sharing == NATIVE_COMMUNICATING)
        run_in_turn(launch, image);
    else
        native_run_team(launch, image, sharing);
    image->group_work = (double)launch->instructions / (double)group_count(launch);
    *has_run = true;
    return KB_OK;
}
