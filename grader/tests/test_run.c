/* `kernelbook run`. A build takes a second or two, so most programs are in slow_run.c. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "tests/running.h"
#include "toolchain/toolchain.h"

static const char *const quick_programs[] = {PROGRAMS "/cuda/error_codes.cu",
                                             PROGRAMS "/cuda/unified_memory.cu"};

START_TEST(prints_what_an_h100_prints)
{
    NEEDS_SIMULATOR();
    assert_prints_as_on_h100(quick_programs[_i]);
}
END_TEST

START_TEST(finds_the_host_reading_too_early)
{
    NEEDS_SIMULATOR();
    assert_marked_findings(PROGRAMS "/cuda/unified_memory.cu", true);
}
END_TEST

START_TEST(builds_several_files_and_passes_on_arguments_and_status)
{
    NEEDS_SIMULATOR();
    char *headers = kb_parent_dir(file_holding("scale.h", "#define SCALE (FACTOR + 1)\n"));
    const char *kernels = file_holding("my kernels.cu", "#include \"scale.h\"\n"
                                                        "__global__ void scale(int *x)\n"
                                                        "{ x[threadIdx.x] *= SCALE; }\n"
                                                        "extern \"C\" void launch(int *x)\n"
                                                        "{ scale<<<1, 1>>>(x); }\n");
    const char *host = file_holding(
        "main.c", "#include <cuda_runtime.h>\n#include <stdlib.h>\nvoid launch(int *x);\n"
                  "int main(int argc, char **argv) {\n"
                  "  int x = -atoi(argv[1]), *d;\n"
                  "  cudaMalloc((void **)&d, sizeof x);\n"
                  "  cudaMemcpy(d, &x, sizeof x, cudaMemcpyHostToDevice);\n"
                  "  launch(d); launch(d); cudaDeviceSynchronize();\n"
                  "  cudaMemcpy(&x, d, sizeof x, cudaMemcpyDeviceToHost);\n"
                  "  return x;\n}\n");
    ran result = RUN(host, "-I", headers, kernels, "-DFACTOR=2", "--profile", "--", "-5");
    assert_status(result, 45);
    assert_contains(result.errors, "main.c:6: warning: leak: d (4 bytes)");
    assert_contains(result.errors, "in 2 launches, modelled for");
    assert_contains(result.errors, "3 | { x[threadIdx.x] *= SCALE; }");
    ck_assert_str_eq(result.output, "");
    free(headers);
}
END_TEST

START_TEST(an_assertion_is_a_trap_whatever_it_says)
{
    NEEDS_SIMULATOR();
    ran result = RUN(file_holding(
        "says.cu",
        "#include <assert.h>\n"
        "__global__ void k(int v) { assert(v && \"bad {value} at address p\"); }\n"
        "int main() { k<<<1, 1>>>(0); puts(cudaGetErrorName(cudaDeviceSynchronize())); }\n"));
    assert_contains(result.errors, "says.cu:2: trap: thread 0 of block 0 fails the assertion");
    assert_contains(result.errors, "fails the assertion v && \"bad {value} at address p\"");
    ck_assert_str_eq(result.output, "cudaErrorAssert\n");
}
END_TEST

START_TEST(runs_a_built_program_with_its_own_status)
{
    assert_status(RUN("--", "sh", "-c", "exit 42"), 42);
    assert_status(RUN("--", "sh", "-c", "kill -TERM $$"), 143);
    ck_assert_str_eq(RUN("--no-checks", "--", "echo", "--profile", "--").output, "--profile --\n");
}
END_TEST

START_TEST(explains_misuse)
{
    static const struct {
        const char *words[4], *says;
    } misuses[] = {
        {{NULL}, "say what to run"},
        {{"absent.cu"}, "cannot read absent.cu"},
        {{"Makefile"}, "come after --"},
        {{"--", "./absent"}, "cannot run ./absent"},
        {{"-DX", "--", "true"}, "are for source files"},
        {{"a.cu", "-I"}, "-I needs a value"},
    };
    for (size_t i = 0; i < KB_COUNT(misuses); i++) {
        ran result = run_with(misuses[i].words);
        assert_status(result, 2);
        assert_contains(result.errors, misuses[i].says);
    }
}
END_TEST

static const struct {
    const char *log, *kind, *message;
    unsigned line;
} logs[] = {
    {"a.cu:3:5: error: use of undeclared identifier 'cudaMaloc'\n", "compile", "'cudaMaloc'", 3},
    {"a.cu:1:10: fatal error: 'mine.h' file not found\n", "compile", "mine.h", 1},
    {"a.cu:7: error: KB_UNSUPPORTED: the simulator does not support cuInit\n", "not-checked",
     "support cuInit", 7},
    {"./a.cu:9: undefined reference to `omp_get_wtime'\n", "not-checked", "OpenMP", 9},
    {"ld: 0.o: in function `main':\n./a.cu:8: undefined reference to `f()'\n"
     "collect2: error: ld returned 1 exit status\n",
     "compile", "undefined reference to `f()'", 8},
};

START_TEST(tells_a_slip_from_what_is_unsupported)
{
    kb_finding note;
    ck_assert(first_error_in(logs[_i].log, &note));
    kb_finding_word(&note);
    ck_assert_str_eq(kb_finding_name(&note), logs[_i].kind);
    assert_contains(note.message, logs[_i].message);
    ck_assert_uint_eq(note.places[0].line, logs[_i].line);
    kb_finding_free(&note);
    ck_assert(!first_error_in("clang: error: unable to execute command\n", &note));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("run");
    TCase *tests = tcase_create("run");
    tcase_add_loop_test(tests, prints_what_an_h100_prints, 0, KB_COUNT(quick_programs));
    tcase_add_test(tests, finds_the_host_reading_too_early);
    tcase_add_test(tests, builds_several_files_and_passes_on_arguments_and_status);
    tcase_add_test(tests, an_assertion_is_a_trap_whatever_it_says);
    tcase_add_test(tests, runs_a_built_program_with_its_own_status);
    tcase_add_test(tests, explains_misuse);
    tcase_add_loop_test(tests, tells_a_slip_from_what_is_unsupported, 0, KB_COUNT(logs));
    suite_add_tcase(suite, tests);
    return suite;
}
