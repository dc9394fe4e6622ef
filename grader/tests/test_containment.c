/* What a submission cannot do, through `grade`. Each test has a control in which it can. */
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"
#include "tests/trespass.h"

static const machine usual = {0}, unprotected = {.lacking = NO_PROTECTION};

START_TEST(host_code_reaches_nothing_outside)
{
    assert_contained(FROM_HOST, (machine){.as_ordinary_user = _i});
}

static void submit_copier(int way)
{
    char *other = realpath("other", NULL);
    put_file("other/notes.h", "/* Another student's. */\n");
    if (way == 0)
        put_file("student/add.cl", "#include \"%s/../book/solutions/03-add/add/add.cl\"\n", other);
    else if (way == 1)
        submit_host(kb_say("#include \"%s/notes.h\"", other).text, "");
    else
        submit_host(kb_say("asm(\".data\\n.incbin \\\"%s/add.cl\\\"\\n.text\");", other).text, "");
    free(other);
}

START_TEST(compilers_read_no_answer)
{
    NEEDS_MACHINE(usual);
    submit_copier(_i);
    const grade_run *run = grade_add(usual, "sim");
    assert_graded(run, "compile-error", "compile");
    assert_lacks(run->output, "a[i] + b[i]");
    run = grade_add(unprotected, "sim");
    assert_graded(run, "pass", "");
}

/* The most that a kernel without Landlock can offer. */
START_TEST(the_drop_from_root_alone_guards_closed_folders)
{
    NEEDS_MACHINE((machine){.as_ordinary_user = true});
    SKIP_UNLESS(geteuid() == 0, "only root can drop from root");
    submit_copier(0);
    ck_assert_int_eq(chown("tmp", 0, 0), 0);
    const grade_run *run = grade_add((machine){.lacking = CONFINE_LANDLOCK}, "sim");
    assert_graded(run, "pass", "");
    ck_assert_int_eq(chmod("book/solutions", 0700), 0);
    run = grade_add((machine){.lacking = CONFINE_LANDLOCK}, "sim");
    assert_graded(run, "compile-error", "compile");
    assert_has(run->output, "\"unprivileged\"");
}

static const struct {
    const char *definitions, *statements, *verdict, *kind;
} forgeries[] = {
    {"static void early(void) { _exit(0); }\n"
     "__attribute__((section(\".preinit_array\"), used)) static void (*run)(void) = early;",
     "", "crash", "crash"},
    /* A reply of its own making, which says that the judge could not call it. */
    {"static char zeros[1 << 16];", "write(3, zeros, sizeof zeros); close(3); _exit(0);", "crash",
     "crash"},
    {"", "puts(\"{\\\"verdict\\\": \\\"pass\\\", \\\"score\\\": 10}\"); return KB_OK;", "wrong",
     "mismatch"},
};

START_TEST(host_code_forges_no_verdict)
{
    NEEDS_MACHINE(usual);
    submit_host(forgeries[_i].definitions, forgeries[_i].statements);
    const grade_run *run = grade_add(usual, "sim");
    assert_graded(run, forgeries[_i].verdict, forgeries[_i].kind);
    ck_assert(number_in(run->json, "score") == 0);
}

START_TEST(a_kernel_cannot_speak_for_the_simulator)
{
    NEEDS_MACHINE(usual);
    put_file("student/add.cl", "#pragma clang __debug crash\n#error KB_UNSUPPORTED: this\n");
    const grade_run *run = grade_add(usual, "sim");
    assert_graded(run, "compile-error", "compile");
}

/* The controls are `check`, which is not strict. */
static const char *const smugglers[] = {
    /* Into a file, and out again at the full size, which is shown. */
    "if (n > 1000 && n < 10000) dprintf(creat(\"kept\", 0600), \"n was %d\", n);\n"
    "if (n > 100000) { char s[32] = {0}; read(open(\"kept\", 0), s, 31); puts(s); exit(1); }",
    /* Into a compiler's message. */
    "char s[32]; sprintf(s, \"#error n was %d\", n); kb_device *dev; kb_program *p;\n"
    "if (n > 1000) { kb_device_open(NULL, &dev); return kb_program_build(dev,\n"
    "&(kb_program_desc){.path = \"add.cl\", .source = s, .language = KB_OPENCL}, &p); }",
};

START_TEST(host_code_smuggles_no_hidden_case)
{
    NEEDS_MACHINE(usual);
    submit_host("", smugglers[_i]);
    const grade_run *run = KERNELBOOK(usual, "check", "add", "student/add.c", "student/add.cl");
    assert_has(run->output, "n was 7919");
    run = KERNELBOOK(usual, "grade", "student", "--only=add", "--format=json", "--seed=1");
    ck_assert_str_eq(run->verdict, _i == 0 ? "crash" : "compile-error");
    assert_lacks(run->output, "7919");
}

START_TEST(refuses_without_a_protection_unless_told)
{
    static const unsigned each[] = {CONFINE_LANDLOCK, CONFINE_SECCOMP, CONFINE_UNPRIVILEGED};
    machine m = {.lacking = each[_i]};
    kb_phrase quoted = kb_say("\"%s\"", confine_protection_name(m.lacking));
    NEEDS_MACHINE(m);
    SKIP_UNLESS(m.lacking != CONFINE_UNPRIVILEGED || geteuid() == 0,
                "only root can drop from root");
    put_file("student/add.cl", ADD_KERNEL(ADDS_RIGHT));
    const grade_run *run = KERNELBOOK(m, "grade", "student", "--only=add", "--format=json");
    ck_assert_int_eq(run->exit_code, 3);
    assert_graded(run, "not-checked", "not-checked");
    assert_has(run->errors, quoted.text);
    assert_has(run->errors, "--unconfined");

    run = grade_add(m, "sim");
    assert_graded(run, "pass", "");
    assert_lacks(run->output, quoted.text);
    assert_has(run->output, "\"limits\"");
}

START_TEST(self_study_needs_no_protection)
{
    NEEDS_MACHINE(unprotected);
    ck_assert_int_eq(KERNELBOOK(unprotected, "check", "add", "other/add.cl")->exit_code, 0);
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("containment");
    tcase_add_checked_fixture(tests, set_up_course, NULL);
    tcase_add_loop_test(tests, host_code_reaches_nothing_outside, 0, 2);
    tcase_add_loop_test(tests, compilers_read_no_answer, 0, 3);
    tcase_add_test(tests, the_drop_from_root_alone_guards_closed_folders);
    tcase_add_loop_test(tests, host_code_forges_no_verdict, 0, KB_COUNT(forgeries));
    tcase_add_test(tests, a_kernel_cannot_speak_for_the_simulator);
    tcase_add_loop_test(tests, host_code_smuggles_no_hidden_case, 0, KB_COUNT(smugglers));
    tcase_add_loop_test(tests, refuses_without_a_protection_unless_told, 0, 3);
    tcase_add_test(tests, self_study_needs_no_protection);
    Suite *suite = suite_create("containment");
    suite_add_tcase(suite, tests);
    return suite;
}
