/* Builds a handout, and runs each package in a copy of its platform's folder layout. The checker's
 * source is the same in all of them, which is tested, so it is built only once. */
#include <errno.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/base.h"
#include "confine/confine.h"
#include "tests/teaching.h"

#define NEEDS_TOOLS()                                                                              \
    SKIP_UNLESS(*KB_CLANG && !*typed("for tool in dpkg unzip jq; do command -v $tool >/dev/null "  \
                                     "|| echo $tool; done"),                                       \
                "it needs the simulator, dpkg, unzip and jq")

/* The student has `add` right, `double-it` unsafe, and no `hello`: 6 of 20 points. */
static const char COURSE[] =
    "kernelbook new double-it\n"
    "cat >course.ini <<END\n[course]\nformat = 1\n[assignment: lab]\ntitle = It's <\\$1> \"lab\"\n"
    "exercises = hello add double-it\npoints = 20\ndeadline = 2027-02-05 UTC\nlate = 25% per day\n"
    "[exercise: lab/add]\npoints = 6\nEND\n"
    "kernelbook handout lab.zip; unzip -q lab.zip; cd lab; unset KB_TREE\n"
    "CFLAGS=-O1 make start </dev/null\n"
    "cp \"$BOOK/solutions/03-add/add/add.cu\" work/03-add/add\n"
    "cp ../solutions/own/double-it/mistakes/no-guard.cl work/own/double-it/double-it.cl\n"
    "make submit";

/* build_in DIR gives a copy of the checker's source the handout's build. */
#define BUILD_IN                                                                                   \
    "unset KB_TREE; build_in() {\n"                                                                \
    "diff -r lab/runtime \"$1/runtime\"; diff -r -x handout.mk lab/grader \"$1/grader\"\n"         \
    "cmp lab/grader/handout.mk \"$1/Makefile\" || cmp lab/grader/handout.mk "                      \
    "\"$1/grader/handout.mk\"\n"                                                                   \
    "cp -R lab/build \"$1\"; find \"$1\" -exec touch -r lab.zip {} +; }\n"

static void set_up(void)
{
    enter_teacher_folder(KB_BUILD_DIR "/kernelbook");
    if (*KB_CLANG && !*typed("command -v unzip >/dev/null || echo no"))
        typed(COURSE);
}

static double number_from(const char *script)
{
    const char *said = typed(script);
    char *end;
    double number = strtod(said, &end);
    ck_assert_msg(end != said, "no number in: %.2000s", said);
    return number;
}

START_TEST(a_handout_builds_checks_and_submits)
{
    NEEDS_TOOLS();
    ck_assert_str_eq(typed("unzip -Z1 lab/submission.zip"), "add.cu\ndouble-it.cl\n");
    assert_says(0, "unset KB_TREE; make -C lab check EX=add", "modelled");
    assert_says(0, "unset KB_TREE; cd lab; build/kernelbook check add --json", "\"score\": 6");
    assert_says(2, "unset KB_TREE; make -C lab check EX=double-it", "out-of-bounds");
}

START_TEST(gradescope)
{
    NEEDS_TOOLS();
    typed("kernelbook export gradescope\n" BUILD_IN "mkdir -p gs/source gs/submission gs/results\n"
          "unzip -q lab-gradescope/autograder.zip -d gs/source; build_in gs/source/checker\n"
          "cp gs/source/run_autograder gs; bash gs/source/setup.sh\n"
          "unzip -q lab/submission.zip -d gs/submission");
#define HANDED_IN(time)                                                                            \
    "echo '{\"created_at\": \"" time "\"}' >gs/submission_metadata.json; cd gs\n"                  \
    "env -i PATH=/usr/bin:/bin ./run_autograder >results/stdout 2>&1\n"                            \
    "jq '.score // ([.tests[].score] | add)' results/results.json"
    ck_assert(number_from(HANDED_IN("2027-02-05T15:59:59.5-08:00")) == 6);
    ck_assert(number_from(HANDED_IN("2027-02-05T16:00:01.5-08:00")) == 4.5);
    typed("jq -e '[.tests[].max_score] | add == 20' gs/results/results.json\n"
          "! grep -F \"$(cat lab-gradescope/seed)\" gs/results/stdout");
}

START_TEST(prairielearn)
{
    NEEDS_TOOLS();
    typed(
        "kernelbook export prairielearn\n" BUILD_IN
        "cp -R lab-prairielearn/image/checker pl-image\n"
        "build_in pl-image; sh pl-image/setup.sh; question=lab-prairielearn/questions/lab\n"
        "unzip -l $question/clientFilesQuestion/handout.zip lab/Makefile\n"
        "mkdir -p grade/student; cp -R $question/tests grade; cp lab/submission.zip grade/student\n"
        "KERNELBOOK=$PWD/pl-image/build/kernelbook \".$(jq -r .externalGradingOptions.entrypoint "
        "$question/info.json)\"");
    ck_assert(number_from("jq .score grade/results/results.json") == 0.3);
}

START_TEST(one_endless_answer_leaves_time_for_the_rest)
{
    NEEDS_TOOLS();
    typed("kernelbook export prairielearn --out endless; mkdir hung\n"
          "cp solutions/own/double-it/double-it.cl hung\n"
          "sed 's/^{/{ for (volatile int i = 0; n > 1000000 \\&\\& !i;);/' "
          "\"$BOOK/solutions/03-add/add/add.cl\" >hung/add.cl\n"
          "KERNELBOOK=kernelbook sh endless/questions/lab/tests/grade.sh hung "
          "--format json >hung.json\n"
          "jq -e '[.exercises[].verdict] == [\"missing\", \"timeout\", \"pass\"]' hung.json");
}

START_TEST(autolab)
{
    NEEDS_TOOLS();
    typed("kernelbook export autolab\n" BUILD_IN "cp -R lab-autolab/image/checker al-image\n"
          "build_in al-image; sh al-image/setup.sh; mkdir job\n"
          "cp lab-autolab/autograde.tar lab/submission.zip job\n"
          "cp lab-autolab/autograde-Makefile job/Makefile; cd job\n"
          "KERNELBOOK=$PWD/../al-image/build/kernelbook make >../al-output 2>&1");
    typed("tail -n 1 al-output | jq -e '.scores == {hello: 0, add: 6, \"double-it\": 0}'\n"
          "grep -F '| `add` | 6 |' lab-autolab/README.md");
}

/* Runs the workflow's own steps, but for the one that installs. */
START_TEST(github)
{
    NEEDS_TOOLS();
    typed("kernelbook export github\n" BUILD_IN "build_in lab-github; cp -R lab/work lab-github\n"
          "cd lab-github; sed -n '/name: Check/,/name: Pass/s/^          //p' "
          ".github/workflows/kernelbook.yml >../check-step\n"
          "sed -n '$s/^ *run: //p' .github/workflows/kernelbook.yml >../last-step");
#define WORKFLOW                                                                                   \
    "unset KB_TREE; cd lab-github; export GITHUB_OUTPUT=../output "                                \
    "GITHUB_STEP_SUMMARY=../summary\n"                                                             \
    "rm -f ../output; make QUIET=1; bash -e ../check-step\n"                                       \
    "RESULT=$(sed -n 's/^result=//p' ../output) bash -e ../last-step"
    assert_says(1, WORKFLOW, "::error file=work/own/double-it/double-it.cl,line=6");
    typed("cp solutions/own/double-it/double-it.cl lab-github/work/own/double-it\n"
          "cp \"$BOOK/solutions/01-hello-kernel/hello/hello.cl\" "
          "lab-github/work/01-*/hello\n" WORKFLOW);
}

/* As Docker's default profile does. */
static void forbid_namespaces(void)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(unshare), 0);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(mount), 0);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1,
                     SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER));
    if (seccomp_load(filter) != 0)
        _exit(EXIT_FAILURE);
}

/* The heaviest chapter, in both languages and with nothing cached. */
START_TEST(a_chapter_fits_gradescopes_defaults)
{
    enum { HALF_A_CORE_FOR_TEN_MINUTES = 300, MEGABYTES = 768, SAMPLE_MICROSECONDS = 10000 };
    NEEDS_TOOLS();
    setenv("CHAPTER", "06", 0);
    typed("printf '[course]\\nformat = 1\\n' >plain.ini\n"
          "kernelbook export gradescope --course plain.ini --only $CHAPTER\n" BUILD_IN
          "mkdir -p big/source big/submission; unzip -q kernelbook-gradescope/*.zip -d big/source\n"
          "build_in big/source/checker; cp big/source/run_autograder big\n"
          "find big/source/assignment/solutions -name '*.c*' -exec cp {} big/submission \\;");
    pid_t pid = fork();
    if (pid == 0) {
        forbid_namespaces();
        execl("big/run_autograder", "run_autograder", NULL);
        _exit(EXIT_FAILURE);
    }
    size_t peak = 0;
    int status = 0;
    struct rusage used = {0};
    for (; wait4(pid, &status, WNOHANG, &used) == 0; usleep(SAMPLE_MICROSECONDS)) {
        size_t now = usage_of_tree(pid, 0).memory;
        peak = KB_MAX(peak, now);
    }
    long seconds = used.ru_utime.tv_sec + used.ru_stime.tv_sec + 1;
    printf("chapter %s on Gradescope: %ld CPU seconds, %zu MB at the peak\n", getenv("CHAPTER"),
           seconds, peak / 1000000);
    fflush(stdout);
    ck_assert_int_eq(status, 0);
    typed("jq -e '[.tests[] | .score == .max_score] | all' big/results/results.json");
    ck_assert(seconds < HALF_A_CORE_FOR_TEN_MINUTES && peak > 0 && peak / 1000000 < MEGABYTES);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("platforms");
    TCase *tests = tcase_create("platforms");
    tcase_set_timeout(tests, 1800);
    tcase_add_unchecked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, a_handout_builds_checks_and_submits);
    tcase_add_test(tests, gradescope);
    tcase_add_test(tests, prairielearn);
    tcase_add_test(tests, one_endless_answer_leaves_time_for_the_rest);
    tcase_add_test(tests, autolab);
    tcase_add_test(tests, github);
    tcase_add_test(tests, a_chapter_fits_gradescopes_defaults);
    suite_add_tcase(suite, tests);
    return suite;
}
