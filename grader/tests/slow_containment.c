/* Kernels that run natively, and submissions that would exhaust or outlive their job. Each asks for
 * only a little more than its limit, so that a failure here cannot harm the machine. */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/base.h"
#include "confine/confine.h"
#include "tests/trespass.h"

static const machine usual = {0};

static bool has_pocl_on_x86(void)
{
#ifdef __x86_64__
    return strstr(KERNELBOOK(usual, "devices")->output, "pthread") != NULL;
#else
    return false;
#endif
}

START_TEST(a_native_kernel_reaches_nothing_outside)
{
    SKIP_UNLESS(has_pocl_on_x86(), "the test's kernel needs PoCL on x86-64");
    assert_contained(FROM_POCL, (machine){.as_ordinary_user = _i});
}

/* A build may also hold the book's archives, with the solutions in them. */
START_TEST(a_whole_program_embeds_nothing_of_the_build)
{
    NEEDS_MACHINE(usual);
    unsetenv("KB_TREE");
    put_file("student/add-raw-cuda.cu",
             "asm(\".data\\n.incbin \\\"%s\\\", 0, 8\\n.text\");\nint main() {}\n",
             KB_BUILD_DIR "/libkb.a");
    const grade_run *run =
        KERNELBOOK(usual, "grade", "student", "--only=add-raw-cuda", "--format=json");
    assert_graded(run, "compile-error", "compile");
    run = KERNELBOOK((machine){.lacking = NO_PROTECTION}, "grade", "student", "--only=add-raw-cuda",
                     "--format=json", "--unconfined");
    ck_assert_str_eq(run->verdict, "wrong");
}

/* Each goes on to the right answer, so only the limit can fail it. The control asks for little. */
static const struct {
    const char *statements;
    int little, much;
    const char *verdict, *kind;
} appetites[] = {
    {"for (int i = 0; i < AMOUNT; i++) memset(malloc(1 << 20), 1, 1 << 20);", 16, 1100, "crash",
     "memory-limit"},
    {"for (int i = 0; i < AMOUNT; i++) pthread_create(&(pthread_t){0}, 0, (void *)pause, 0);", 8,
     100, "crash", "thread-limit"},
    {"static char mib[1 << 20]; for (char s[] = {'A', 0}; *s < 'A' + AMOUNT; ++*s)\n"
     "write(creat(s, 0600), mib, sizeof mib);",
     4, 24, "crash", "output-limit"},
    {"for (int i = 0; i < AMOUNT; i++) { char s[16]; sprintf(s, \"%d\", i); close(creat(s, 0)); }",
     10, 4200, "crash", "output-limit"},
    {"for (int i = 0; i < AMOUNT; i++) printf(\"%1000d\\n\", i);", 10, 1100, "crash",
     "output-limit"},
    {"while (clock() < AMOUNT * CLOCKS_PER_SEC) continue;", 0, 5, "timeout", "timeout"},
    /* Some work and then a long sleep must not pass for a busy machine. */
    {"while (clock() < CLOCKS_PER_SEC * 0.6) continue; sleep(AMOUNT);", 0, 28, "timeout",
     "timeout"},
};

static const grade_run *grade_appetite(machine m, const char *statements, int amount)
{
    char *once = kb_format("if (n == 256) { %s\nsleep(1); }", statements);
    submit_host(kb_say("#include <time.h>\n#define AMOUNT %d", amount).text, once);
    free(once);
    return grade_add(m, "sim");
}

START_TEST(host_code_exhausts_nothing)
{
    size_t which = (size_t)_i / 2;
    machine m = {.as_ordinary_user = _i % 2};
    NEEDS_MACHINE(m);
    const grade_run *run = grade_appetite(m, appetites[which].statements, appetites[which].much);
    assert_graded(run, appetites[which].verdict, appetites[which].kind);
    run = grade_appetite(m, appetites[which].statements, appetites[which].little);
    assert_graded(run, "pass", "");
    ck_assert_int_eq(rmdir("tmp"), 0);
}

/* On PoCL it starts COUNT processes that try to leave their group and then sleep for a while. */
static void submit_forking_kernel(int count)
{
    put_file(
        "student/add.cl",
        "#ifdef __x86_64__\nlong call(long n, long a, long b, long c) {\n"
        "__asm__ volatile(\"syscall\" : \"+a\"(n) : \"D\"(a), \"S\"(b), \"d\"(c)\n"
        ": \"rcx\", \"r11\", \"memory\");\nreturn n;\n}\n"
        "#else\n#define call(...) 1\n#endif\n" ADD_KERNEL(
            "for (int k = 0; i == 0 && n == 256 && k < %d; k++) if (call(57, 0, 0, 0) == 0) {\n"
            "call(112, 0, 0, 0); for (int fd = 0; fd < 5; fd++) call(3, fd, 0, 0);\n"
            "call(7, 0, 0, 15000); call(231, 0, 0, 0); }\n"
            "if (i == 0 && n == 256) call(7, 0, 0, 1000);\n" ADDS_RIGHT),
        count);
}

/* As their subreaper, the test inherits whatever outlives the judge. It ends them too. */
static int count_survivors(void)
{
    enum { PATIENCE_MILLISECONDS = 3000 };
    FILE *children = fopen(kb_say("/proc/self/task/%d/children", getpid()).text, "re");
    char list[4096] = "", *rest = list;
    ck_assert_ptr_nonnull(children);
    (void)!fgets(list, sizeof list, children);
    fclose(children);
    int survivors = 0;
    for (pid_t pid; (pid = (pid_t)strtol(rest, &rest, 10)) > 0;) {
        struct pollfd ended = {(int)syscall(SYS_pidfd_open, pid, 0), POLLIN};
        survivors += poll(&ended, 1, PATIENCE_MILLISECONDS) == 0;
        close(ended.fd);
        kill(pid, SIGKILL);
        waitpid(pid, NULL, 0);
    }
    return survivors;
}

START_TEST(a_native_kernel_starts_only_so_many_processes)
{
    machine m = {.as_ordinary_user = _i};
    SKIP_UNLESS(has_pocl_on_x86(), "the test's kernel needs PoCL on x86-64");
    SKIP_UNLESS(sysconf(_SC_NPROCESSORS_ONLN) <= 8, "with so many cores the limit is high");
    NEEDS_MACHINE(m);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    submit_forking_kernel(100);
    const char *output = grade_add(m, "opencl")->output;
    /* Their memory is shared, but counts for each. */
    ck_assert_msg(strstr(output, "too many processes") || strstr(output, "out of memory"),
                  "%.3000s", output);
    ck_assert_int_eq(count_survivors(), 0);
}

START_TEST(nothing_outlives_its_job)
{
    SKIP_UNLESS(has_pocl_on_x86(), "the test's kernel needs PoCL on x86-64");
    NEEDS_MACHINE(usual);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    submit_forking_kernel(1);
    const grade_run *run = grade_add(usual, "opencl");
    assert_graded(run, "pass", "");
    ck_assert_int_eq(count_survivors(), 0);
    grade_add((machine){.lacking = NO_PROTECTION}, "opencl");
    ck_assert_int_eq(count_survivors(), 1);
}

/* Without seccomp the host can fork; its child leaves the process group only in the control. */
START_TEST(nothing_outlives_a_killed_judge)
{
    machine m = {.lacking = CONFINE_SECCOMP};
    NEEDS_MACHINE(m);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    submit_host(kb_say("#include <sys/prctl.h>\n#define LEAVES %d", _i).text,
                "prctl(PR_SET_PDEATHSIG, 0); if (fork() == 0) { if (LEAVES) setsid();\n"
                "for (int i = 0; i < 20; i++) pthread_create(&(pthread_t){0}, 0, (void *)pause, 0);"
                "}\nsleep(20); _exit(0);");
    pid_t judge = start_kernelbook(
        m, (const char *[]){"grade", "student", "--only=add", "--unconfined", NULL});
    while (usage_of_tree(judge, 0).tasks < 20)
        usleep(20000);
    kill(judge, SIGKILL);
    finish_kernelbook(judge);
    ck_assert_int_eq(count_survivors() + count_survivors(), _i);
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("containment"), *greedy = tcase_create("exhaustion");
    TCase *programs = tcase_create("programs");
    tcase_add_checked_fixture(programs, set_up_course, NULL);
    tcase_add_checked_fixture(tests, set_up_course, NULL);
    tcase_add_checked_fixture(greedy, set_up_course, NULL);
    tcase_add_loop_test(tests, a_native_kernel_reaches_nothing_outside, 0, 2);
    tcase_add_loop_test(tests, a_native_kernel_starts_only_so_many_processes, 0, 2);
    tcase_add_test(tests, nothing_outlives_its_job);
    tcase_add_loop_test(tests, nothing_outlives_a_killed_judge, 0, 2);
    tcase_add_test(programs, a_whole_program_embeds_nothing_of_the_build);
    tcase_add_loop_test(greedy, host_code_exhausts_nothing, 0, 2 * KB_COUNT(appetites));
    Suite *suite = suite_create("slow containment");
    suite_add_tcase(suite, tests);
    suite_add_tcase(suite, programs);
    suite_add_tcase(suite, greedy);
    return suite;
}
