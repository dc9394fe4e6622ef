/* new, handout, submit and export. slow_platforms.c builds and runs what they write. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "tests/teaching.h"

#define AS_STUDENT "export KB_TREE=\"$PWD/lab\"; cd lab; "
#define SOLVE(path) "cp \"$BOOK/solutions/" path "\" work/" path "; "

static void set_up(void)
{
    enter_teacher_folder(KB_BUILD_DIR "/kernelbook-sanitized");
}

START_TEST(a_new_exercise_is_sound_and_is_found)
{
    NEEDS_SIMULATOR();
    assert_says(0, "kernelbook new clamp", "Wrote course.ini");
    assert_says(0, "cd solutions; kernelbook verify clamp --device sim", " 0 not ok, 0 not run");
    assert_says(0, "cd ..; kernelbook list --json --course 'my course'", "\"clamp\"");
    assert_says(0,
                "mkdir in; cp solutions/own/clamp/clamp.cu in; kernelbook grade in --only own "
                "--unconfined --format tap",
                "\nok 1");
    ck_assert_str_eq(typed("grep -ril scaffold exercises solutions || true"), "");
}

START_TEST(a_variant_takes_its_new_name)
{
    NEEDS_SIMULATOR();
    typed("kernelbook new my-dot --from dot; kernelbook new --from hello");
    assert_says(0, "cat exercises/own/my-dot/README.md", "EX=my-dot");
    typed("cd solutions/own/my-dot; kernelbook check my-dot my-dot.cl my-dot.c");
    typed("kernelbook check hello-variant solutions/own/hello-variant/hello-variant.cu");
    typed("kernelbook new --from vulkan-barriers; cd exercises/own/vulkan-barriers-variant\n"
          "test -f vulkan_setup.c; ! grep -r chapters/ exercise.ini replay.c");
}

static const struct {
    const char *script, *says;
} refusals[] = {
    {"kernelbook new", "needs a name"},
    {"kernelbook new ../Up", "cannot name an exercise"},
    {"kernelbook new add", "already an exercise named"},
    {"kernelbook new x --from transpoes", "did you mean \"transpose\""},
    {"mkdir -p solutions/own/x; kernelbook new x", "is already there"},
    {"mkdir lab; touch lab/notes; kernelbook handout lab", "already holds other files"},
    {"touch lab; kernelbook handout lab", "cannot use lab as a folder"},
    {"kernelbook handout lab --only ad", "did you mean \"add\""},
    {"kernelbook export gradescop", "did you mean \"gradescope\""},
    {"kernelbook export canvas", "kernelbook class"},
    {"kernelbook handout lab --only hello; kernelbook export autolab --out lab", "cannot become"},
    {"kernelbook new x; cp solutions/own/x/x.cl exercises/own/x; kernelbook handout lab --only x",
     "students must not get"},
    {"kernelbook new x; ln -s \"$PWD/solutions/own/x\" exercises/own/x/key\n"
     "kernelbook handout lab --only x",
     "students must not get"},
};

START_TEST(refuses_with_the_cause)
{
    assert_says(2, refusals[_i].script, refusals[_i].says);
}

START_TEST(a_handout_scores_speed_as_the_teacher_does)
{
    NEEDS_SIMULATOR();
    typed("printf '[course]\\nformat=1\\n[assignment: a]\\nexercises=add\\npoints=25\\n"
          "speed_weight=60%%\\nlanguages=cu\\n' >course.ini\n"
          "kernelbook handout lab; test ! -e lab/exercises/03-add/add/add.cl\n"
          "mkdir in; cp \"$BOOK/solutions/03-add/add/others/group-leader.cu\" in/add.cu");
#define FIGURES " | grep -oE '\"(score|max_score|reference_microseconds)\": *[0-9.]+' | sort -u"
    char *teachers = kb_strdup(typed("kernelbook grade in --unconfined --format json" FIGURES));
    assert_contains(teachers, "reference_microseconds");
    ck_assert(!strstr(teachers, "\"score\": 25"));
    ck_assert_str_eq(typed(AS_STUDENT "kernelbook check add ../in/add.cu --json" FIGURES),
                     teachers);
    free(teachers);
}

START_TEST(a_handout_warns_of_a_starter_that_holds_an_answer)
{
    typed("printf '[course]\\nformat=1\\nspeed_weight=0\\n' >course.ini");
    assert_says(0, "kernelbook handout lab --only add,add-host",
                "answer to add in the starter of add-host");
    ck_assert(!strstr(typed("kernelbook handout lab --only add,transpose"), "starter"));
}

START_TEST(an_update_keeps_edits)
{
    typed("kernelbook new own-one; kernelbook new own-two\n"
          "printf '[course]\\nformat=1\\nspeed_weight=0\\n' >course.ini\n"
          "kernelbook handout lab --only own,hello\n"
          "mkdir lab/work; echo mine >lab/work/hello.cl\n"
          "echo mine | tee -a lab/README.md lab/exercises/own/own-one/own-one.cl "
          "lab/exercises/own/own-two/own-two.cu\n"
          "echo fixed | tee -a exercises/own/own-one/own-one.cl exercises/own/own-one/own-one.cu\n"
          "touch outside; echo '48218226ff3cd4bf ../outside' >>lab/.issued");
    assert_says(0, "kernelbook handout lab --only own-one",
                "Kept exercises/own/own-one/own-one.cl");
    typed("cd lab; test -e ../outside; test ! -e exercises/01-hello-kernel\n"
          "for file in README.md work/hello.cl exercises/own/*/own-one.cl "
          "exercises/own/*/own-two.cu\n"
          "do grep -q mine $file; done; grep -q fixed exercises/own/own-one/own-one.cu");
    assert_says(0, "kernelbook handout lab --only own-one", "renewed: 0. Removed: 0");
    ck_assert(!strstr(typed(AS_STUDENT "kernelbook list"), "own-two"));
}

START_TEST(submit_zips_what_was_edited)
{
    NEEDS_SIMULATOR();
    typed("kernelbook handout lab --only hello,who-am-i,any-order,device-limits");
    assert_says(1, AS_STUDENT "kernelbook submit", "nothing to hand in");
    const char *said = typed(AS_STUDENT SOLVE("01-hello-kernel/hello/hello.cu") SOLVE(
        "02-device-query/device-limits/device-limits.c") "echo '/* not accepted */' "
                                                         ">>work/01-hello-kernel/hello/hello.c\n"
                                                         "echo oops "
                                                         ">>exercises/01-hello-kernel/who-am-i/"
                                                         "who-am-i.cl\n"
                                                         "kernelbook submit");
    assert_contains(said, " hello.cu, who-am-i.cl, device-limits.c\n");
    assert_contains(said, " any-order\n");
    ck_assert(!strstr(said, "protections"));
    assert_says(0,
                "kernelbook grade lab/submission.zip --only hello,device-limits --unconfined "
                "--format tap | grep -c ^ok",
                "2");
}

START_TEST(a_package_keeps_its_seed_and_its_secrets)
{
    typed("kernelbook export prairielearn --only hello; cd kernelbook-prairielearn; cp seed "
          "../first\n"
          "kernelbook export prairielearn --only 01 --out .\n"
          "cd questions/kernelbook; cmp tests/seed ../../../first; test -x tests/run.sh\n"
          "test -f tests/solutions/01-hello-kernel/grid-2d/hidden.ini");
    ck_assert_str_eq(typed("cd kernelbook-prairielearn; grep -rlF \"$(cat seed)\" image || true\n"
                           "find image -name '*.ini' ! -path '*/gpus/*' -o -name solutions"),
                     "");
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("publish");
    TCase *tests = tcase_create("publish");
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, a_new_exercise_is_sound_and_is_found);
    tcase_add_test(tests, a_variant_takes_its_new_name);
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, KB_COUNT(refusals));
    tcase_add_test(tests, a_handout_scores_speed_as_the_teacher_does);
    tcase_add_test(tests, a_handout_warns_of_a_starter_that_holds_an_answer);
    tcase_add_test(tests, an_update_keeps_edits);
    tcase_add_test(tests, submit_zips_what_was_edited);
    tcase_add_test(tests, a_package_keeps_its_seed_and_its_secrets);
    suite_add_tcase(suite, tests);
    return suite;
}
