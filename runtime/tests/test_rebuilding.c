/* What make rebuilds when LLVM changes. The real makefiles run, with tools that only write down
 * which file they were asked for. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "tests/harness.h"

/* $1 is the LLVM's folder, and $2 its version. */
static const char script[] =
    "set -e; unset MAKEFLAGS MAKELEVEL; llvm=$TMPDIR/$1 build=$TMPDIR/build\n"
    "mkdir -p $llvm/llvm-c; touch $llvm/llvm-c/Core.h; : >$TMPDIR/made\n"
    "cat >$llvm/llvm-config <<END\n"
    "#!/bin/sh\n"
    "if [ \\$1 = --version ]; then echo $2; else echo $llvm; fi\n"
    "END\n"
    "cat >$llvm/clang <<'END'\n"
    "#!/bin/sh\n"
    "until [ $1 = -o ] || [ $1 = qcs ]; do shift; done\n"
    "echo >$2; echo $2 >>$TMPDIR/made\n"
    "END\n"
    "chmod +x $llvm/llvm-config $llvm/clang\n"
    "make QUIET=1 BUILD=$build CC=$llvm/clang AR=$llvm/clang LLVM_CONFIG=$llvm/llvm-config \\\n"
    "    $build/kb-lower $build/examples/add $build/san/runtime/tests/harness.o\n"
    "cat $TMPDIR/made\n";

/* The malloc'd list of what was made, with whatever make itself printed. */
static char *build_with(const char *llvm, const char *version)
{
    const char *argv[] = {"sh", "-c", script, "sh", llvm, version, NULL};
    kb_process_result run = {0};
    ck_assert_int_eq(kb_process_run(&(kb_process_desc){.argv = argv}, &run), KB_OK);
    ck_assert_msg(run.exit_code == 0, "%.2000s", kb_text_string(&run.errors));
    char *made = kb_text_take(&run.output);
    kb_process_result_free(&run);
    return made;
}

START_TEST(a_change_of_llvm_rebuilds_what_depends_on_it)
{
    static const char *const dependents[] = {"/kb-lower\n", "/llvm/compile.o\n", "/opencl.bc\n",
                                             "/opencl4.bc\n", "/harness.o\n"};
    static const struct {
        const char *llvm, *version;
        bool is_change;
    } steps[] = {
        {"one", "14.0.6", false}, {"other", "14.0.6", true},
        {"one", "14.0.6", true}, /* back again */
        {"one", "22.1.0", true}, /* upgraded in place */
        {"one", "22.1.0", false},
    };
    char *first = build_with("one", "14.0.6");
    ck_assert_msg(!strstr(first, "rm "), "make deleted what it had built");
    free(first);
    for (size_t i = 0; i < KB_COUNT(steps); i++) {
        char *made = build_with(steps[i].llvm, steps[i].version);
        for (size_t k = 0; k < KB_COUNT(dependents); k++)
            ck_assert_msg((strstr(made, dependents[k]) != NULL) == steps[i].is_change,
                          "step %zu, %s%.2000s", i, dependents[k], made);
        ck_assert_msg(!strstr(made, "libkb.a"), "step %zu rebuilt the library", i);
        free(made);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("rebuilding");
    TCase *tests = tcase_create("rebuilding");
    tcase_add_test(tests, a_change_of_llvm_rebuilds_what_depends_on_it);
    suite_add_tcase(suite, tests);
    return suite;
}
