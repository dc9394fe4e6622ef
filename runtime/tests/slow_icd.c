/* The OpenCL driver under other people's code: the C++ bindings and PyOpenCL. And PoCL on the quick
 * suite's scenarios, which shows that they expect what OpenCL says. */
#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/base.h"
#include "tests/icd_scenarios.h"

#define POCL "/etc/OpenCL/vendors/pocl.icd"

static void expect_run(const char *program, const char *argument, const char *output,
                       const char *mark)
{
    kb_process_result result = run_to_success(program, argument);
    ck_assert_str_eq(kb_text_string(&result.output), output);
    if (mark)
        expect_mark(mark, kb_text_string(&result.errors));
    else
        ck_assert_str_eq(kb_text_string(&result.errors), "");
    kb_process_result_free(&result);
}

START_TEST(pocl_passes_the_scenarios)
{
    SKIP_UNLESS(access(POCL, R_OK) == 0, "PoCL is not installed");
    choose_driver(POCL, false);
    each_scenario(_i ? "features" : "refusals", NULL);
}

START_TEST(runs_the_cpp_bindings)
{
    NEEDS_SIMULATOR;
    SKIP_UNLESS(access("/usr/include/CL/opencl.hpp", R_OK) == 0, "opencl.hpp is not installed");
    kb_phrase program = kb_say("%s/bindings", getenv("TMPDIR"));
    const char *argv[] = {"g++",        "-g", ICD_FOLDER "bindings.cpp", "-l:libOpenCL.so.1", "-o",
                          program.text, NULL};
    kb_process_result built = {0};
    ck_assert_int_eq(kb_process_run(&(kb_process_desc){.argv = argv}, &built), KB_OK);
    ck_assert_msg(built.exit_code == 0, "%.2000s", kb_text_string(&built.errors));
    kb_process_result_free(&built);
    choose_driver(KB_BUILD_DIR "/libkb-icd.so", false);
    expect_run(program.text, NULL, "5559680\n", NULL);
    expect_run(program.text, "fault", "5559680\n-30\n", "cpp");
}

/* The second run of each takes its programs from PyOpenCL's cache of binaries. */
START_TEST(runs_pyopencl)
{
    NEEDS_SIMULATOR;
    SKIP_UNLESS(access("/usr/lib/python3/dist-packages/pyopencl", R_OK) == 0,
                "python3-pyopencl is not installed");
    choose_driver(KB_BUILD_DIR "/libkb-icd.so", false);
    setenv("XDG_CACHE_HOME", getenv("TMPDIR"), 1);
    for (int run = 0; run < 4; run++) {
        bool has_fault = run >= 2;
        setenv("SHIFT", has_fault ? "1" : "0", 1);
        expect_run("/usr/bin/python3", ICD_FOLDER "pyopencl_trial.py",
                   has_fault ? "platform kernelbook\nadd False\n"
                             : "platform kernelbook\nadd True\narrays True\nelementwise True\n"
                               "reduction True True\n",
                   has_fault ? "python" : NULL);
    }
    glob_t binaries = {0};
    ck_assert_int_eq(
        glob(kb_say("%s/pyopencl/*/*/binary", getenv("TMPDIR")).text, 0, NULL, &binaries), 0);
    globfree(&binaries);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("icd");
    TCase *pocl = tcase_create("pocl"), *peers = tcase_create("peers");
    tcase_add_loop_test(pocl, pocl_passes_the_scenarios, 0, 2);
    tcase_add_test(peers, runs_the_cpp_bindings);
    tcase_add_test(peers, runs_pyopencl);
    tcase_set_timeout(pocl, 600);
    suite_add_tcase(suite, pocl);
    suite_add_tcase(suite, peers);
    return suite;
}
