/* Unchecked launches as machine code. The interpreter is the reference for each vector unit that
 * this processor has. */
#include <sched.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/base.h"
#include "sim/ir/math_functions.h"
#include "sim/native/runtime.h"
#include "tests/address_generator.h"
#include "tests/kernel_generator.h"
#include "tests/probe.h"
#include "tests/targets.h"

#define KERNELS "runtime/tests/native/kernels.cu"
#define NEEDS_LLVM() SKIP_UNLESS(kb_sim_compiler(), "clang and LLVM are not installed")

enum { OUTPUTS = 1 << 16, WORDS = 512, GROUPS = 300, THREADS = 64, N = 20, LIMIT = 3000000 };

typedef struct {
    kb_program_desc program;
    const char *kernel;
    size_t groups, threads[2];
    bool is_probe; /* its parameters are those of tests/probe.h */
    size_t dynamic_local;
    int n;
    kb_sim_options options;
} example;

typedef struct {
    kb_status status;
    char error[1000];
    uint64_t instructions;
    uint64_t outputs[OUTPUTS];
} outcome;

static kb_status launch(kb_device *dev, const example *e, outcome *out)
{
    static uint64_t inputs[ADDRESS_INPUT_BYTES / sizeof(uint64_t)];
    static const int zeros[WORDS];
    for (size_t i = 0; i < KB_COUNT(inputs); i++)
        inputs[i] = kb_mix(1, i);
    kb_program *program = NULL;
    kb_kernel *kernel = NULL;
    kb_buffer *in = NULL, *results = test_buffer(dev, out->outputs, sizeof out->outputs);
    EXPECT_OK(kb_program_build(dev, &e->program, &program));
    EXPECT_OK(kb_program_kernel(program, e->kernel ? e->kernel : "probe", &kernel));
    EXPECT_OK(kb_buffer_create(dev,
                               &(kb_buffer_desc){.size = sizeof inputs,
                                                 .flags = KB_COPY_HOST | KB_READ_ONLY,
                                                 .host = inputs},
                               &in));
    kb_launch_desc desc = {.groups = {e->groups},
                           .threads = {e->threads[0], e->threads[1]},
                           .args = {kb_buf(in), kb_buf(results)}};
    if (!e->is_probe) {
        desc.args[2] = kb_buf(test_buffer(dev, zeros, sizeof zeros));
        desc.args[3] = kb_int(e->n);
    } else if (e->dynamic_local) {
        desc.args[2] = kb_local(e->dynamic_local);
    }
    KB_TRY(kb_launch(kernel, &desc));
    return kb_buffer_read(results, out->outputs, sizeof out->outputs);
}

/* An empty `engine` leaves the choice to the simulator. Gives a malloc'd outcome. */
static outcome *run(const example *e, const char *engine)
{
    outcome *out = kb_alloc(1, sizeof *out);
    kb_sim_options options = e->options;
    kb_device *dev = NULL;
    options.unchecked = true;
    setenv("KB_SIM_ENGINE", engine, 1);
    EXPECT_OK(kb_device_open("sim", &dev));
    kb_sim_reset(dev, &options);
    out->status = launch(dev, e, out);
    if (out->status != KB_OK)
        snprintf(out->error, sizeof out->error, "%s", kb_last_error());
    out->instructions = kb_sim_last_report(dev)->instructions;
    kb_device_close(dev);
    return out;
}

static void expect_same(const outcome *got, const outcome *expected, const char *what,
                        const char *engine)
{
    ck_assert_msg(got->status == expected->status && strcmp(got->error, expected->error) == 0,
                  "%s with %s: \"%s\", not \"%s\"", what, engine, got->error, expected->error);
    for (size_t i = 0; got->status == KB_OK && i < OUTPUTS; i++)
        if (got->outputs[i] != expected->outputs[i])
            ck_abort_msg("%s with %s: output %zu is %llx, not %llx", what, engine, i,
                         (unsigned long long)got->outputs[i],
                         (unsigned long long)expected->outputs[i]);
}

/* The widest vector unit for an even turn, and for odd ones each in turn. */
static const char *engine_for(int turn)
{
#ifdef __x86_64__
    if (turn % 2 == 1)
        return turn % 4 == 1 && __builtin_cpu_supports("avx2") ? "avx2" : "sse2";
#endif
    (void)turn;
    return "native";
}

/* Gives the interpreter's malloc'd outcome. */
static outcome *compare(const example *e, const char *what, const char *engine, bool counts_alike)
{
    outcome *expected = run(e, "interpreter"), *got = run(e, engine);
    expect_same(got, expected, what, engine);
    if (counts_alike)
        ck_assert_uint_eq(got->instructions, expected->instructions);
    free(got);
    return expected;
}

static void compare_clean(const example *e, const char *what, const char *engine, bool counts_alike)
{
    outcome *expected = compare(e, what, engine, counts_alike);
    ck_assert_msg(expected->status == KB_OK, "%s: %s", what, expected->error);
    free(expected);
}

static example probe_example(kb_program_desc program)
{
    return (example){program, .groups = PROBE_GROUPS, .threads = {PROBE_GROUP_THREADS},
                     .is_probe = true};
}

static example from_file(const char *kernel)
{
    return (example){{.path = KERNELS}, kernel, GROUPS, {THREADS}, .n = N};
}

/* A longer search: KB_TEST_SEED=1000 make test-native */
static uint64_t seed_for(int turn)
{
    const char *first = getenv("KB_TEST_SEED");
    return (first ? strtoull(first, NULL, 10) : 0) + (uint64_t)turn;
}

START_TEST(generated_arithmetic_agrees)
{
    NEEDS_LLVM();
    bool is_cuda = _i % 3 == 0;
    char *kernel = generate_kernel(seed_for(_i), is_cuda),
         *source = probe_source("generated.h", kernel);
    example e =
        probe_example((kb_program_desc){.source = source, .path = is_cuda ? "k.cu" : "k.cl"});
    compare_clean(&e, "the kernel", engine_for(_i + 1), false);
    free(source);
    free(kernel);
}
END_TEST

START_TEST(generated_addresses_agree)
{
    NEEDS_LLVM();
    static const size_t shapes[][2] = {{256, 1}, {16, 16}, {32, 4}, {8, 8},
                                       {100, 1}, {48, 2},  {5, 7}};
    const size_t *threads = shapes[seed_for(_i) % KB_COUNT(shapes)];
    char *source = generate_address_kernel(seed_for(_i));
    example e = {{.source = source, .path = "k.cl"}, NULL, 3, {threads[0], threads[1]}, .n = N};
    compare_clean(&e, "the kernel", engine_for(_i), false);
    free(source);
}
END_TEST

/* Any bits at all, an everyday number, a whole one, or an edge. */
static float math_operand(uint64_t random)
{
    static const float edges[] = {0,       -0.0F,     1,        -1,     INFINITY, -INFINITY,
                                  NAN,     0x1p-149F, 0x1p-25F, 65504,  65520,    88.72284F,
                                  -103.9F, -150,      127.99F,  M_PI_2, 0x1p16F};
    uint32_t bits = (uint32_t)(random >> 32);
    float any = 0, everyday = ldexpf((float)(int32_t)bits, -22 - (int)(random >> 8 & 15));
    memcpy(&any, &bits, sizeof any);
    return (float[]){any, everyday, fabsf(everyday), (float)(bits >> 16),
                     edges[bits % KB_COUNT(edges)]}[random % 5];
}

START_TEST(quick_math_has_the_c_librarys_bits)
{
    uint64_t draws = seed_for(0) << 32;
    unsigned quick_functions = 0;
    for (int function = 0; function < KB_MATH_COUNT; function++) {
        float x[SIM_LANES], y[SIM_LANES], got[SIM_LANES];
        for (int warp = 0; warp < 3000; warp++) {
            for (int l = 0; l < SIM_LANES; l++) {
                x[l] = math_operand(kb_mix(1, draws++));
                y[l] = warp % 2 ? math_operand(kb_mix(2, draws)) : (float)(warp % 3);
            }
            if (!native_math(function, x, y, UINT32_MAX, got))
                break;
            quick_functions += warp == 0;
            for (int l = 0; l < SIM_LANES; l++) {
                float expected = (float)kb_sim_math(function, x[l], y[l]);
                if (memcmp((char *)&got[l], (char *)&expected, sizeof expected) != 0)
                    ck_abort_msg("function %d of %a and %a is %a, not %a", function, x[l], y[l],
                                 got[l], expected);
            }
        }
    }
    ck_assert_uint_gt(quick_functions, 0);
}
END_TEST

static const char *const language_tests[] = {
    "control.cl", "aggregates.cl", "vectors.cl",   "memory.cl",       "control.cu", "classes.cu",
    "memory.cu",  "math.cu",       "warps.cu",     "groups.cu",       "half.cu",    "algorithms.cu",
    "calls.cu",   "ptx.cu",        "libraries.cu", "whole_program.cu"};

START_TEST(the_language_tests_agree)
{
    NEEDS_LLVM();
    enum { FAILED_LINE, FINISHED_THREADS };
    const char *name = language_tests[_i];
    kb_phrase path = kb_say(PROBE_FOLDER "%s", name);
    example e = probe_example((kb_program_desc){.path = path.text});
    e.dynamic_local = kb_starts_with(name, "memory.") ? 512 : 0;
    outcome *expected = compare(&e, name, engine_for((int)seed_for(_i)), false);
    ck_assert_msg(expected->status == KB_OK, "%s", expected->error);
    ck_assert_uint_eq(expected->outputs[FAILED_LINE], 0);
    ck_assert_uint_eq(expected->outputs[FINISHED_THREADS], PROBE_THREADS);
    free(expected);
}
END_TEST

/* Lanes that pause apart stay apart in machine code, and polling takes as long as it takes. */
static const struct {
    const char *kernel;
    bool counts_alike;
} clean[] = {
    {"float_sum", true},
    {"tickets", true},
    {"sum_that_is_read_back", true},
    {"private_array", true},
    {"vectors", true},
    {"copies_and_fills", true},
    {"conversions", true},
    {"talks", true},
    {"returns_before_a_barrier", false},
    {"shuffles_on_two_lines", false},
    {"spin_lock", false},
    {"barrier_of_the_grid", false},
    {"wait_for_the_next_warp", false},
};

START_TEST(threads_and_groups_cooperate_alike)
{
    NEEDS_LLVM();
    example e = from_file(clean[_i].kernel);
    e.groups = clean[_i].counts_alike ? GROUPS : 20;
    compare_clean(&e, e.kernel, "native", clean[_i].counts_alike);
    compare_clean(&e, e.kernel, engine_for(2 * _i + 1), clean[_i].counts_alike);
}
END_TEST

static const struct {
    const char *kernel, *kind;
    size_t groups;
} faulty[] = {
    {"reads_past_the_end", "out-of-bounds", 116},
    {"unsigned_index_wraps", "out-of-bounds", 1},
    {"leaves_shared_memory", "out-of-bounds", 92},
    {"leaves_a_private_array", "out-of-bounds", 1},
    {"scatters_outside", "out-of-bounds", GROUPS},
    {"copies_past_the_end", "out-of-bounds", 1},
    {"divides_its_way_past_the_end", "out-of-bounds", 8},
    {"writes_its_input", "input-modified", 1},
    {"forges_a_pointer", "out-of-bounds", 1},
    {"fails_an_assertion", "trap", 141},
    {"shuffles_with_lanes_at_a_barrier", "barrier-divergence", 1},
};

START_TEST(a_fault_gets_the_interpreters_finding)
{
    NEEDS_LLVM();
    example e = from_file(faulty[_i].kernel);
    e.groups = faulty[_i].groups;
    outcome *expected = compare(&e, e.kernel, engine_for((int)seed_for(_i)), false);
    ck_assert_msg(strstr(expected->error, faulty[_i].kind), "%s: %s", e.kernel, expected->error);
    free(expected);
}
END_TEST

static unsigned line_of_loop(const char *kernel)
{
    kb_text source = {0};
    unsigned line = 1;
    EXPECT_OK(kb_read_file(KERNELS, 1 << 20, &source));
    for (const char *c = strstr(strstr(source.data, kernel), "the loop"); c > source.data; c--)
        line += *c == '\n';
    kb_text_free(&source);
    return line;
}

static const char *const hanging[] = {"counts_for_ever", "waits_for_ever", "halves_for_ever"};

START_TEST(a_hang_ends_at_the_limit_and_names_its_loop)
{
    NEEDS_LLVM();
    example e = from_file(hanging[_i]);
    e.options.instruction_limit = LIMIT;
    outcome *got = run(&e, "native");
    ck_assert_int_eq(got->status, KB_TIMEOUT);
    ck_assert_msg(strstr(got->error, kb_say(":%u: ", line_of_loop(e.kernel)).text), "%s",
                  got->error);
    ck_assert_uint_lt(got->instructions, 2 * LIMIT);
    free(got);
}
END_TEST

START_TEST(an_endless_loop_is_still_proved_where_there_is_no_limit)
{
    NEEDS_LLVM();
    example e = from_file("halves_for_ever");
    e.options.instruction_limit = INT64_MAX;
    outcome *got = run(&e, "");
    ck_assert_int_eq(got->status, KB_TIMEOUT);
    free(got);
}
END_TEST

START_TEST(the_limit_is_exact)
{
    NEEDS_LLVM();
    example e = from_file("works_hard");
    outcome *whole = run(&e, "interpreter");
    e.options.instruction_limit = whole->instructions - (unsigned)_i;
    outcome *got = run(&e, "native");
    ck_assert_int_eq(got->status, _i ? KB_TIMEOUT : KB_OK);
    free(got);
    free(whole);
}
END_TEST

static const char *const order_shows[] = {"float_sum", "tickets", "reads_past_the_end",
                                          "fails_an_assertion"};

START_TEST(one_core_gives_what_all_give)
{
    NEEDS_LLVM();
    SKIP_UNLESS(kb_core_count() > 1, "needs two cores");
    example e = from_file(order_shows[_i]);
    outcome *on_all = run(&e, "native");
    cpu_set_t all, one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    ck_assert_int_eq(sched_getaffinity(0, sizeof all, &all), 0);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    outcome *on_one = run(&e, "native");
    sched_setaffinity(0, sizeof all, &all);
    expect_same(on_one, on_all, e.kernel, "one core");
    ck_assert_uint_eq(on_one->instructions, on_all->instructions);
    free(on_all);
    free(on_one);
}
END_TEST

/* Puts a script in kb-lower's place, which keeps the last request for machine code. Gives that
 * file. */
static kb_phrase record_requests(const char *folder, const char *then)
{
    kb_phrase script = kb_say("%s/kb-lower", folder), requests = kb_say("%s/requests", folder);
    char *text = kb_format("#!/bin/sh\nlower='" KB_BUILD_DIR "/kb-lower'\n"
                           "[ \"$1\" = --native ] || exec \"$lower\" \"$@\"\ncat >'%s'\n%s <'%s'\n",
                           requests.text, then, requests.text);
    EXPECT_OK(kb_write_file(script.text, text, strlen(text)));
    EXPECT_OK(kb_write_file(requests.text, "", 0));
    ck_assert_int_eq(chmod(script.text, 0700), 0);
    setenv("KB_LOWER", script.text, 1);
    free(text);
    return requests;
}

static bool compiles(const example *e, const char *requests)
{
    struct stat file = {0};
    EXPECT_OK(kb_write_file(requests, "", 0));
    compare_clean(e, e->kernel, "", true);
    return stat(requests, &file) == 0 && file.st_size > 0;
}

START_TEST(only_large_launches_compile_and_only_trusting_ones_use_the_disk)
{
    NEEDS_LLVM();
    char *folder = NULL;
    EXPECT_OK(kb_make_temp_dir(&folder));
    kb_phrase requests = record_requests(folder, _i ? "false" : "\"$lower\" --native");
    example e = from_file("works_hard");
    ck_assert(!compiles(&e, requests.text));
    e.n = 700;
    e.options.caches_machine_code = true;
    ck_assert(compiles(&e, requests.text));
    ck_assert(compiles(&e, requests.text) ==
              (_i == 1)); /* where the compiler fails, nothing is kept */
    e.options.caches_machine_code = false;
    ck_assert(compiles(&e, requests.text));
    kb_remove_tree(folder);
    free(folder);
}
END_TEST

static const char *const for_arm[] = {"shuffles_on_two_lines", "conversions", "vectors",
                                      "spin_lock"};

/* Nothing here can run it, but it must link, and hold Arm's returns and vector instructions. */
START_TEST(code_is_generated_for_arm)
{
    NEEDS_LLVM();
    char *folder = NULL;
    kb_text request = {0};
    EXPECT_OK(kb_make_temp_dir(&folder));
    kb_phrase requests = record_requests(folder, "false");
    example e = from_file(for_arm[_i]);
    free(run(&e, "native"));
    EXPECT_OK(kb_read_file(requests.text, 1 << 20, &request));
    memcpy(request.data + offsetof(native_request, target), &(uint32_t){NATIVE_NEON},
           sizeof(uint32_t));

    kb_process_result result = {0};
    const char *argv[] = {KB_BUILD_DIR "/kb-lower", "--native", NULL};
    EXPECT_OK(kb_process_run(&(kb_process_desc){argv, request.data, request.length}, &result));
    ck_assert_msg(result.exit_code == 0, "%s", kb_text_string(&result.errors));
    unsigned returns = 0, vector_stores = 0;
    for (size_t at = sizeof(native_header); at + 4 <= result.output.length; at += 4) {
        uint32_t word = 0;
        memcpy(&word, result.output.data + at, sizeof word);
        returns += word == 0xD65F03C0;
        vector_stores += (word & 0xFFC00000) == 0xAD000000; /* stp q, q */
    }
    ck_assert(returns > 0 && vector_stores > 0);
    kb_process_result_free(&result);
    kb_text_free(&request);
    kb_remove_tree(folder);
    free(folder);
}
END_TEST

START_TEST(an_unknown_engine_is_refused)
{
    NEEDS_LLVM();
    example e = from_file("tickets");
    outcome *got = run(&e, "mmx");
    ck_assert(got->status == KB_INVALID && strstr(got->error, "KB_SIM_ENGINE"));
    free(got);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("native");
    TCase *generated = tcase_create("generated");
    tcase_add_loop_test(generated, generated_arithmetic_agrees, 0, 4);
    tcase_add_test(generated, quick_math_has_the_c_librarys_bits);
    suite_add_tcase(suite, generated);

    TCase *addresses = tcase_create("addresses");
    tcase_add_loop_test(addresses, generated_addresses_agree, 0, 14);
    suite_add_tcase(suite, addresses);

    TCase *languages = tcase_create("languages");
    tcase_add_loop_test(languages, the_language_tests_agree, 0, KB_COUNT(language_tests));
    suite_add_tcase(suite, languages);

    TCase *running = tcase_create("running");
    tcase_add_loop_test(running, threads_and_groups_cooperate_alike, 0, KB_COUNT(clean));
    tcase_add_loop_test(running, a_fault_gets_the_interpreters_finding, 0, KB_COUNT(faulty));
    tcase_add_loop_test(running, a_hang_ends_at_the_limit_and_names_its_loop, 0, KB_COUNT(hanging));
    tcase_add_test(running, an_endless_loop_is_still_proved_where_there_is_no_limit);
    tcase_add_loop_test(running, the_limit_is_exact, 0, 2);
    tcase_add_loop_test(running, one_core_gives_what_all_give, 0, KB_COUNT(order_shows));
    suite_add_tcase(suite, running);

    TCase *compiling = tcase_create("compiling");
    tcase_add_loop_test(compiling, only_large_launches_compile_and_only_trusting_ones_use_the_disk,
                        0, 2);
    tcase_add_loop_test(compiling, code_is_generated_for_arm, 0, KB_COUNT(for_arm));
    tcase_add_test(compiling, an_unknown_engine_is_refused);
    suite_add_tcase(suite, compiling);
    return suite;
}
