/* Each usual failure is brought about, and doctor must name it and its fix. */
#include <stdlib.h>
#include <string.h>

#include "backends/cuda/cuda.h"
#include "tests/teaching.h"

/* Not the sanitized one, whose leak check objects to the drivers. */
static void set_up(void)
{
    enter_teacher_folder(KB_BUILD_DIR "/kernelbook");
    typed("mkdir no-drivers bin");
    setenv("OCL_ICD_VENDORS", "no-drivers", 1);
}

static bool has_pocl(void)
{
    return *typed("cp /etc/OpenCL/vendors/pocl.icd . 2>/dev/null && echo yes || true");
}

static void assert_diagnosis(int status, const char *script, const char *cause, const char *fix)
{
    const char *said = typed_with_status(status, script);
    assert_contains(said, cause);
    const char *next = strstr(strstr(said, cause), " fix ");
    ck_assert_msg(next && strstr(next, fix), "no fix \"%s\" in:\n%s", fix, said);
}

START_TEST(a_sound_machine_runs_a_kernel_on_each_back_end)
{
    NEEDS_SIMULATOR();
    SKIP_UNLESS(has_pocl(), "PoCL is not installed");
    const char *said = typed("OCL_ICD_VENDORS=. kernelbook doctor");
    assert_contains(said, "ran an OpenCL and a CUDA kernel");
    assert_contains(said, "ran a kernel on opencl:0:0");
}

START_TEST(no_icd_file)
{
    NEEDS_SIMULATOR();
    SKIP_UNLESS(has_pocl(), "PoCL is not installed");
    assert_diagnosis(0, "kernelbook doctor", "no ICD file in no-drivers", "pocl-opencl-icd");
    assert_diagnosis(1, "echo libgone.so >no-drivers/gone.icd; kernelbook doctor",
                     "gone.icd names a driver that does not load", "remove the file");
}

/* A file in the way stops even root. */
START_TEST(an_unwritable_pocl_cache)
{
    SKIP_UNLESS(has_pocl(), "PoCL is not installed");
    setenv("OCL_ICD_VENDORS", ".", 1);
    setenv("POCL_CACHE_DIR", "pocl.icd/cache", 1);
    ck_assert_msg(!strstr(typed("kernelbook devices || true"), "opencl:"), "PoCL works anyway");
    assert_diagnosis(1, "kernelbook doctor", "PoCL cannot write to its cache", "POCL_CACHE_DIR");
}

START_TEST(a_driver_that_crashes)
{
    SKIP_UNLESS(has_pocl(), "PoCL is not installed");
    typed("echo '__attribute__((constructor)) void f(void) { __builtin_trap(); }' |"
          "cc -shared -fPIC -xc - -o bad.so; echo \"$PWD/bad.so\" >no-drivers/bad.icd");
    assert_diagnosis(1, "ulimit -c 0; kernelbook doctor", "it crashed", "\ncuda ");
}

#define NAME_OF(result, name, ...) " cu" #name

START_TEST(a_driver_older_than_the_toolkit)
{
    setenv("NAMES",
           KB_CUDA_FUNCTIONS(NAME_OF) " nvrtcGetErrorString nvrtcCreateProgram nvrtcCompileProgram "
                                      "nvrtcGetProgramLogSize nvrtcGetProgramLog nvrtcGetPTXSize "
                                      "nvrtcGetPTX nvrtcGetCUBINSize nvrtcGetCUBIN "
                                      "nvrtcDestroyProgram",
           1);
    typed("for f in $NAMES; do echo \"__attribute__((weak)) int $f(void) { return 0; }\"; done"
          ">rest.c; mkdir lib64; cd lib64;"
          "cc -shared -fPIC ../rest.c \"$BOOK/grader/tests/doctor/old_driver.c\" -o libcuda.so.1;"
          "cp libcuda.so.1 libnvrtc.so");
    const char *script = "CUDA_HOME=. LD_LIBRARY_PATH=lib64 kernelbook doctor";
    assert_says(1, script, "(222) while loading a program");
    assert_diagnosis(1, script, "the driver (CUDA 11.8) is older than the toolkit (CUDA 12.4)",
                     "update the NVIDIA driver");
}

/* Links bin/clang to a real clang of another version. PoCL brings one on Debian 12. */
static bool link_other_clang(void)
{
    setenv("OURS", KB_CLANG, 1);
    return *typed("for clang in /usr/lib/llvm-*/bin/clang; do"
                  "  if [ -x $clang ] && [ $($clang -dumpversion) != $(\"$OURS\" -dumpversion) ];"
                  "  then ln -sf $clang bin/clang; echo found; fi;"
                  "done");
}

START_TEST(clang_and_llvm_that_do_not_match)
{
    NEEDS_SIMULATOR();
    assert_diagnosis(1, "KB_CLANG=/gone/clang kernelbook doctor", "does not run", "unset KB_CLANG");
    SKIP_UNLESS(link_other_clang(), "there is only one version of clang here");
    assert_diagnosis(1, "KB_CLANG=$PWD/bin/clang kernelbook doctor", "clang and LLVM do not match",
                     "set KB_CLANG to a clang");

    /* With such a pair the build leaves kb-lower out. */
    assert_diagnosis(1,
                     "ln -s \"${OURS%/*}/llvm-config\" bin;"
                     "PATH=$PWD/bin:$PATH KB_LOWER=not-built kernelbook doctor",
                     "do not match", "apt-get install clang-");
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("doctor");
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, a_sound_machine_runs_a_kernel_on_each_back_end);
    tcase_add_test(tests, no_icd_file);
    tcase_add_test(tests, an_unwritable_pocl_cache);
    tcase_add_test(tests, a_driver_that_crashes);
    tcase_add_test(tests, a_driver_older_than_the_toolkit);
    tcase_add_test(tests, clang_and_llvm_that_do_not_match);
    Suite *suite = suite_create("doctor");
    suite_add_tcase(suite, tests);
    return suite;
}
