/* What a release stored must open whole. stored/format-1 was written by commit bdc148a, through
 * `init`, `check`, `hint`, `new` and `class`, and its workspace cut down to two exercises. Its GPU
 * file is that commit's H100 with 40 multiprocessors. Never regenerate or edit those files. */
#include <string.h>

#include "tests/harness.h"
#include "tests/teaching.h"

#define STORED "\"$BOOK/grader/tests/stored/format-1\""
#define CLASS "kernelbook class download --out graded --gradebook export.csv"

static void copy_stored_files(void)
{
    enter_teacher_folder(KB_BUILD_DIR "/kernelbook");
    typed("cp -R " STORED "/. .");
}

START_TEST(a_workspace_keeps_its_progress_and_track)
{
    const char *said = typed("cd workspace; kernelbook progress");
    ck_assert_ptr_nonnull(strstr(said, "10/10  best 298 us modelled"));
    ck_assert_ptr_nonnull(strstr(said, "7.22/10  best 633 us modelled"));
    ck_assert_ptr_nonnull(strstr(said, "on the CUDA track"));
    assert_says(0, "cd workspace; kernelbook hint sum-blocks", "hint 2 of 3");
}

START_TEST(a_workspace_keeps_its_answers)
{
    NEEDS_SIMULATOR();
    assert_says(0, "kernelbook init workspace; cd workspace; kernelbook check add",
                "pass: add in CUDA");
    typed("for file in 03-add/add/add.cu 05-dot/sum-blocks/sum-blocks.cu; do"
          "  cmp workspace/$file " STORED "/workspace/$file; done");
}

START_TEST(an_own_exercise_is_still_sound)
{
    NEEDS_SIMULATOR();
    typed("cd course; kernelbook verify scale");
}

/* That release named students after their folders, and this one as the gradebook does. */
#define SAME_GRADES                                                                                \
    "sed -E 's/^410(.),/Student \\1,/' " STORED                                                    \
    "/course/graded/grades.csv | cmp - graded/grades.csv;"

/* With --student the others are not graded, so their feedback comes from the stored results. */
START_TEST(stored_results_keep_their_scores_and_findings)
{
    NEEDS_SIMULATOR();
    typed("cd course; rm -r graded/feedback graded/*.html graded/grade*.csv;" CLASS
          " --unconfined --student 4101;" SAME_GRADES "for file in gradebook.csv adjustments.csv "
          "    results/4102/add.json seed; do cmp graded/$file " STORED
          "/course/graded/$file; done");
    const char *said = typed("cat course/graded/feedback/4102.txt");
    const char *const parts[] = {
        "add.cl:6: out-of-bounds: thread 1 of group 0 reads a[1], but a has 1 element",
        "^^^^ thread 1 of group 0 reads a[1]", "= case: n = 1", "= help: A launch is rounded up",
        "mismatch: y[0] is 0.094684146, but should be 0.18936829"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        ck_assert_msg(strstr(said, parts[i]), "no \"%s\" in:\n%s", parts[i], said);
}

START_TEST(a_class_graded_again_gets_the_same_grades)
{
    NEEDS_SIMULATOR();
    typed("cd course;" CLASS " --unconfined;" SAME_GRADES "cmp graded/gradebook.csv " STORED
          "/course/graded/gradebook.csv");
}

START_TEST(a_gpu_file_still_models_its_gpu)
{
    NEEDS_SIMULATOR();
    const char *said = typed("export KB_GPU_MODEL=\"$PWD/gpu.ini\"; cd workspace;"
                             "kernelbook check add --json | jq -r '.verdict, .speed.gpu';"
                             "kernelbook devices");
    ck_assert_msg(strstr(said, "pass\nA smaller GPU\n") && strstr(said, " 40"), "%s", said);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("stored");
    TCase *tests = tcase_create("format-1");
    tcase_add_checked_fixture(tests, copy_stored_files, NULL);
    tcase_add_test(tests, a_workspace_keeps_its_progress_and_track);
    tcase_add_test(tests, a_workspace_keeps_its_answers);
    tcase_add_test(tests, an_own_exercise_is_still_sound);
    tcase_add_test(tests, stored_results_keep_their_scores_and_findings);
    tcase_add_test(tests, a_class_graded_again_gets_the_same_grades);
    tcase_add_test(tests, a_gpu_file_still_models_its_gpu);
    suite_add_tcase(suite, tests);
    return suite;
}
