/* `kernelbook run` compiles a source again exactly when it must. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/base.h"
#include "tests/running.h"

static kb_phrase in_folder(const char *name)
{
    return kb_say("%s/a b/%s", getenv("TMPDIR"), name);
}

static void put(const char *name, const char *text)
{
    ck_assert_int_eq(kb_write_file(in_folder(name).text, text, strlen(text)), KB_OK);
}

static void assert_run(const char *define, const char *output, bool compiles)
{
    struct stat log;
    put("log", "");
    ran result = RUN("-I", in_folder("include").text, define, in_folder("main.cu").text);
    assert_status(result, 0);
    ck_assert_str_eq(result.output, output);
    assert_contains(result.errors, "said each time");
    ck_assert_int_eq(stat(in_folder("log").text, &log), 0);
    ck_assert_int_eq(log.st_size > 0, compiles);
}

START_TEST(only_a_change_is_compiled)
{
    NEEDS_SIMULATOR();
    ck_assert_int_eq(kb_make_dirs(in_folder("include").text), KB_OK);
    ck_assert_int_eq(kb_make_dirs(in_folder("system").text), KB_OK);
    put("clang", "#!/bin/sh\necho >>\"${0%/*}/log\"\nexec " KB_CLANG " \"$@\"\n");
    ck_assert_int_eq(chmod(in_folder("clang").text, S_IRWXU), 0);
    setenv("KB_CLANG", in_folder("clang").text, 1);
    setenv("CPATH", in_folder("system").text, 1);
    put("include/near.h", "#define NEAR 1\n");
    put("system/far.h", "#define FAR 2\n");
    put("main.cu", "#include \"near.h\"\n"
                   "#ifdef __CUDA_ARCH__\n#include <far.h>\n#else\n#define FAR 0\n#endif\n"
                   "#warning said each time\n"
                   "__global__ void k() { printf(\"%d%d%d\", NEAR, FAR, GIVEN); }\n"
                   "int main() { k<<<1, 1>>>(); return cudaDeviceSynchronize(); }\n");
    assert_run("-DGIVEN=3", "123", true);
    assert_run("-DGIVEN=3", "123", false);
    put("system/far.h", "#define FAR 4\n"); /* only the kernels' compiler reads it */
    assert_run("-DGIVEN=3", "143", true);
    assert_run("-DGIVEN=5", "145", true);
    put("near.h", "#define NEAR 6\n"); /* it takes the other's place */
    assert_run("-DGIVEN=5", "645", true);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("run_cache");
    TCase *tests = tcase_create("run_cache");
    tcase_add_test(tests, only_a_change_is_compiled);
    suite_add_tcase(suite, tests);
    return suite;
}
