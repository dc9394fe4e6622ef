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
    setenv("KB_TREE", "bin", 1); /* with no exercises, it spends no time on checks */
    setenv("OURS", KB_CLANG, 1);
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

/* As Spack has it: a program in one private folder, which needs a library from another. It adds
 * $FLAGS to the real clang's, and like that reads a file of its own. */
static void install_private_clang(const char *flags)
{
    setenv("FLAGS", flags, 1);
    typed("mkdir -p llvm/bin llvm/lib zlib/lib; touch llvm/lib/resource;"
          "echo 'int needed;' | cc -shared -fPIC -xc - -o zlib/lib/libneeded.so;"
          "cc \"$BOOK/grader/tests/doctor/private_clang.c\" -o llvm/bin/clang -Lzlib/lib -lneeded"
          "  -Wl,-rpath,\"$PWD/zlib/lib\" -DREAL=\"\\\"$OURS\\\"\" -DFLAG=\"\\\"$FLAGS\\\"\""
          "  -DRESOURCE=\"\\\"$PWD/llvm/lib/resource\\\"\"");
}

#define WITH_PRIVATE_CLANG "export KB_TREE=\"$BOOK\" KB_CLANG=\"$PWD/llvm/bin/clang\";"

/* Like Ubuntu with a newer gcc and no g++: clang takes that folder, and finds no C++ headers. */
static void install_clang_that_picks_a_bare_gcc(void)
{
    typed(
        "gcc=$(dirname \"$(cc -print-libgcc-file-name)\"); bare=llvm/lib/gcc/$(cc -dumpmachine)/99;"
        "mkdir -p $bare; cp \"$gcc\"/crt*.o $bare");
    install_private_clang(kb_say("--gcc-toolchain=%s/llvm", typed("printf %s \"$PWD\"")).text);
    assert_says(1, "echo '#include <cmath>' | llvm/bin/clang -xc++ -E -", "'cmath' file not found");
}

START_TEST(a_private_clang_that_picks_a_gcc_without_its_library_checks_all)
{
    NEEDS_SIMULATOR();
    install_clang_that_picks_a_bare_gcc();
    assert_says(0, WITH_PRIVATE_CLANG "kernelbook doctor", "checked 5 kinds");
    assert_says(0,
                WITH_PRIVATE_CLANG "kernelbook grade --only add-raw-cuda --unconfined "
                                   "\"$BOOK/solutions/03-add/add-raw-cuda/add-raw-cuda.cu\"",
                "pass");
}

START_TEST(no_cxx_library_is_named_and_blamed_on_no_one)
{
    NEEDS_SIMULATOR();
    install_private_clang("-nostdinc++");
    assert_diagnosis(1, WITH_PRIVATE_CLANG "kernelbook doctor", "needs the C++ library", "g++");
    assert_says(0, WITH_PRIVATE_CLANG "kernelbook start --lang cu", "cannot check a whole CUDA");
    assert_says(3, WITH_PRIVATE_CLANG "kernelbook check add-raw-cuda", "install g++");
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
    tcase_add_test(tests, a_private_clang_that_picks_a_gcc_without_its_library_checks_all);
    tcase_add_test(tests, no_cxx_library_is_named_and_blamed_on_no_one);
    Suite *suite = suite_create("doctor");
    suite_add_tcase(suite, tests);
    return suite;
}
