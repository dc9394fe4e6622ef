/* Each package that root can run, as it is exported by default, on a kernel without Landlock. The
 * checker is this build; slow_platforms.c builds it from the package. */
#include <stdlib.h>
#include <unistd.h>

#include "tests/grade_runs.h"
#include "tests/teaching.h"

static const struct {
    const char *name;
    const char *install;      /* into site/ */
    const char *package;      /* the folder of solutions/ and seed */
    const char *other_secret; /* a file */
    const char *run;          /* on student/; prints what the student sees, and leaves "log" */
    const char *full_marks;
} platforms[] = {
    {"gradescope",
     "mkdir -p site/source site/results; unzip -q package/autograder.zip -d site/source\n"
     "cp site/source/run_autograder site; ln -s \"$BUILT\" site/source/checker/build",
     "site/source/assignment", "site/results/results.json",
     "rm -rf site/submission; cp -r student site/submission; site/run_autograder >log 2>&1\n"
     "jq -c 'del(.extra_data)' site/results/results.json",
     "\"score\":10,"},
    {"prairielearn", "mkdir site; cp -r package/questions/*/tests site", "site/tests",
     "site/results/results.json",
     "rm -rf site/student; cp -r student site; site/tests/run.sh >log 2>&1\n"
     "jq -c 'del(.kernelbook)' site/results/results.json",
     "\"score\":1,"},
    {"autolab", "mkdir site; cp package/autograde.tar site; cp package/*Makefile site/Makefile",
     "site/kernelbook/assignment", "site/autograde.tar", "cp student/* site; make -s -C site 2>&1",
     "\"add\":10"},
};

/* It leaves the test on the old kernel. */
static void install(int platform)
{
    setenv("BUILT", KB_BUILD_DIR, 1);
    setenv("KERNELBOOK", KB_BUILD_DIR "/kernelbook", 1);
    unsetenv("MAKEFLAGS");
    typed(kb_say("\"$KERNELBOOK\" export %s --only add --out package", platforms[platform].name)
              .text);
    typed(platforms[platform].install);
    typed("chmod 700 package book");
    unsetenv("KB_CACHE_DIR");
    unsetenv("KB_TREE");
    imitate_old_kernel();
}

#define NEEDS_ROOT()                                                                               \
    NEEDS_MACHINE((machine){0});                                                                   \
    SKIP_UNLESS(geteuid() == 0 && !*typed("command -v jq >/dev/null && command -v unzip "          \
                                          ">/dev/null || echo no"),                                \
                "it needs root, jq and unzip")

/* Its host code says which of the files it can open. The last is no secret, as a control. */
static void submit_reader(const char *here, const char *package, const char *other)
{
    put_file("open-to-all", "x");
    char *paths = kb_format("const char *paths[] = {\"%s/solutions/03-add/add/add.cl\",\n"
                            "\"%s/solutions/03-add/add/hidden.ini\", \"%s/seed\", \"%s\", "
                            "\"open-to-all\"};\n#define HERE \"%s/%%s\"",
                            package, package, package, other, here);
    submit_host(paths, "for (int i = 0; i < 5; i++) { char s[999]; sprintf(s, HERE, paths[i]);\n"
                       "printf(\"%c\", open(s, O_RDONLY) < 0 ? 'n' : 'Y'); }\n"
                       "puts(\"\"); exit(1);");
    free(paths);
}

START_TEST(the_default_package_grades_and_keeps_its_secrets)
{
    NEEDS_ROOT();
    install(_i);
    const char *package = platforms[_i].package, *run = platforms[_i].run;
    char *here = getcwd(NULL, 0);
    submit_host("", "");
    const char *seen = typed(run);
    assert_has(seen, platforms[_i].full_marks);
    assert_lacks(seen, "andlock");
    assert_lacks(seen, "protections");
    typed("[ ! -f log ] || { grep -q 'no Landlock' log; grep -q file-modes site/results/*; }");

    submit_reader(here, package, platforms[_i].other_secret);
    typed(kb_say("ls %s/solutions/03-add/add/hidden.ini %s/seed %s", package, package,
                 platforms[_i].other_secret)
              .text);
    assert_says(0, run, "nnnnY");

    char *embeds = kb_format("asm(\".data\\n.incbin \\\"%s/%s/seed\\\"\\n.text\");", here, package);
    submit_host(embeds, "");
    assert_says(0, run, "compile-error");
    submit_host("", "");
    put_file("student/add.cl", "#include \"%s/%s/solutions/03-add/add/add.cl\"\n", here, package);
    assert_says(0, run, "compile-error");
    free(embeds);
    free(here);
}

/* PrairieLearn makes its job's folder for its owner alone. */
START_TEST(a_package_in_a_closed_folder_grades_too)
{
    NEEDS_ROOT();
    install(1);
    submit_host("", "");
    typed("mkdir -m 700 closed; mkdir closed/build closed/grader closed/runtime; chmod 700 site\n"
          "cp -r \"$KERNELBOOK\" \"$BUILT\"/kb-* \"$BUILT/lang\" \"$BUILT/cudart\" "
          "\"$BUILT/opencl\" closed/build\n"
          "cp -r \"$BOOK/grader/include\" closed/grader; cp -r \"$BOOK/runtime/include\" "
          "closed/runtime");
    setenv("KERNELBOOK", "closed/build/kernelbook", 1);
    assert_says(0, platforms[1].run, platforms[1].full_marks);
}

/* The control for the file's removal is that the hidden case could write it. */
START_TEST(a_hidden_case_cannot_be_left_in_a_shared_folder)
{
    NEEDS_ROOT();
    install(1);
    typed("chmod 1777 tmp");
    submit_host(
        kb_say("#include <sys/stat.h>\n#define KEPT \"%s/kept\"", getenv("TMPDIR")).text,
        "umask(0); if (n == 7919 && dprintf(creat(KEPT, 0666), \"n was %d\", n) < 0) abort();\n"
        "if (n > 100000) { char s[32] = \"nothing\"; read(open(KEPT, 0), s, 31); puts(s); exit(1); "
        "}");
    assert_says(0, platforms[1].run, "nothing");
    ck_assert_int_eq(rmdir("tmp"), 0);
}

START_TEST(it_refuses_where_modes_protect_nothing)
{
    const machine ordinary = {.as_ordinary_user = true}, root = {0};
    NEEDS_MACHINE(ordinary);
    NEEDS_ROOT();
    put_file("student/add.cl", ADD_KERNEL(ADDS_RIGHT));
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
    imitate_old_kernel();
    const grade_run *run =
        KERNELBOOK(root, "grade", "student", "--only=add", "--format=gradescope");
    ck_assert_int_eq(run->exit_code, 3);
    assert_has(run->errors, "book/solutions");
    assert_has(run->output, "NOT CHECKED");
    assert_lacks(run->output, "andlock");

    typed("chmod 700 book/solutions cache");
    ck_assert_int_eq(KERNELBOOK(ordinary, "grade", "student", "--only=add")->exit_code, 3);
    assert_has(KERNELBOOK(root, "grade", "student", "--only=add", "--seed=1")->errors, "--seed;");
    assert_has(KERNELBOOK(root, "class", "other", "--out=out")->errors, "/other");
    run = KERNELBOOK(root, "grade", "student", "--only=add", "--format=json");
    assert_graded(run, "pass", "");
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("old kernel");
    tcase_add_checked_fixture(tests, set_up_course, NULL);
    tcase_add_loop_test(tests, the_default_package_grades_and_keeps_its_secrets, 0,
                        KB_COUNT(platforms));
    tcase_add_test(tests, a_package_in_a_closed_folder_grades_too);
    tcase_add_test(tests, a_hidden_case_cannot_be_left_in_a_shared_folder);
    tcase_add_test(tests, it_refuses_where_modes_protect_nothing);
    Suite *suite = suite_create("old kernel");
    suite_add_tcase(suite, tests);
    return suite;
}
