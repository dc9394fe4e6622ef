/* `kernelbook grade`, as a teacher or a platform runs it. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"
#include "intake/intake.h"
#include "report/report.h"
#include "tests/grade_runs.h"

#define GRADE(...) KERNELBOOK((machine){0}, "grade", __VA_ARGS__)
#define UNGUARDED "c[i] = a[i] + b[i];"

static void put_course(const char *rules)
{
    put_file("course.ini", "[course]\nformat = 1\n[assignment: lab]\nexercises = add\n%s", rules);
}

static double first_line(const grade_run *run)
{
    return number_in(json_array_get(json_object_get(run->exercise, "findings"), 0), "line");
}

START_TEST(grades_an_archive_by_its_exercise_files_alone)
{
    NEEDS_MACHINE((machine){0});
    put_file("student/exercises/03-add/add/Add.CL", ADD_KERNEL(UNGUARDED));
    put_file("student/exercises/03-add/add/spec.c", "void spec_setup(void *c) {}\n");
    put_file("student/exercises/03-add/add/exercise.ini", "[exercise]\npoints = 1000\n");
    put_file("student/course.ini", "not even a course file");
    ck_assert_int_eq(pack_folder("student", "my lab", "my lab.zip"), KB_OK);
    const grade_run *run = GRADE("my lab.zip", "--format", "json");
    ck_assert_int_eq(run->exit_code, 0);
    assert_graded(run, "unsafe", "out-of-bounds");
    ck_assert(first_line(run) == 3 && number_in(run->json, "max_score") == 20);
    assert_has(run->output, "was taken as add.cl");
    assert_has(run->output, "the submission has no square.cl or square.c");
    ck_assert_uint_eq(json_array_size(json_object_get(run->json, "protections")), 4);
}

static const struct {
    const char *kernel, *kind;
} hidden_faults[] = {
    {ADD_KERNEL("if (n > 1000 && i == 0) printf(\"%d\\n\", n); if (i < n && i != 7918) " UNGUARDED),
     "mismatch"},
    {ADD_KERNEL("if (i < n + (n > 1000)) " UNGUARDED), "out-of-bounds"},
};

START_TEST(a_hidden_case_gives_only_the_kind_and_the_line)
{
    NEEDS_MACHINE((machine){0});
    put_file("student/add.cl", "%s", hidden_faults[_i].kernel);
    const grade_run *run = GRADE("student", "--only=add", "--format=json", "--seed=1");
    ck_assert_str_eq(run->kind, hidden_faults[_i].kind);
    ck_assert(_i == 0 || first_line(run) == 3);
    assert_lacks(run->output, "7919");
    assert_lacks(run->output, "\"cells\"");
}

START_TEST(seeds_are_secret_and_recorded)
{
    NEEDS_MACHINE((machine){0});
    put_file("student/add.cl", ADD_KERNEL("if (i < n) c[i] = a[i] - b[i];"));
    const grade_run *run = grade_add((machine){0}, "sim");
    kb_phrase seed = kb_say("%.0f", number_in(run->json, "seed"));
    char *first = kb_strdup(run->output);
    put_file("old-seed", "%s\n", seed.text);
    ck_assert_str_eq(
        GRADE("student", "--only=add", "--format=json", "--seed-file=old-seed")->output, first);
    free(first);

    ck_assert_int_eq(unlink("student/add.cl"), 0);
    assert_lacks(GRADE("student", "--seed", seed.text)->output, seed.text);
    assert_has(GRADE("student")->output, "--seed ");
    assert_lacks(GRADE("student", "--format=json")->output, seed.text);
    double stored = number_in(GRADE("student", "--format=json", "--seed-file=new")->json, "seed");
    ck_assert(number_in(GRADE("student", "--format=json", "--seed-file=new")->json, "seed") ==
              stored);
    struct stat file;
    ck_assert(stat("new", &file) == 0 && (file.st_mode & 077) == 0);
}

static const struct {
    const char *rules, *kernel;
    double score;
} scorings[] = {
    {"points = 50\nspeed_weight = 0%\n", ADD_KERNEL(ADDS_RIGHT), 50},
    {"points = 20\nspeed_weight = 50%\npartial_credit = even: 25%, ragged: 75%\n",
     ADD_KERNEL(UNGUARDED), 2.5},
    {"languages = cu\n", ADD_KERNEL(ADDS_RIGHT), 0},
};

START_TEST(applies_the_courses_rules)
{
    NEEDS_MACHINE((machine){0});
    put_course(scorings[_i].rules);
    put_file("student/add.cl", "%s", scorings[_i].kernel);
    const grade_run *run = grade_add((machine){0}, "sim");
    ck_assert_double_eq(number_in(run->json, "score"), scorings[_i].score);

    graded_exercise stored;
    ck_assert_int_eq(graded_exercise_from_json(run->exercise, &stored), KB_OK);
    json_t *again = graded_exercise_json(&stored);
    ck_assert(json_equal(again, run->exercise));
    json_decref(again);
    graded_exercise_free(&stored);
}

START_TEST(work_on_the_host_earns_no_partial_credit)
{
    NEEDS_MACHINE((machine){0});
    put_course("partial_credit = yes\n");
    submit_host(
        "static float x[8000], y[8000];",
        "if (n == 257) return KB_OK;\n"
        "if (n > 257) { kb_buffer_read(a, x, n * 4); kb_buffer_read(b, y, n * 4);\n"
        "for (int i = 0; i < n; i++) x[i] += y[i];\nreturn kb_buffer_write(c, x, n * 4); }");
    const grade_run *run = grade_add((machine){0}, "sim");
    assert_graded(run, "wrong", "mismatch");
    ck_assert_double_eq(number_in(run->json, "score"), 1.5); /* one group of four, of 6 points */
}

START_TEST(the_better_language_counts)
{
    NEEDS_MACHINE((machine){0});
    put_file("student/add.cl", "no kernel");
    ck_assert_int_eq(link("book/solutions/03-add/add/add.cu", "student/add.cu"), 0);
    const grade_run *run = grade_add((machine){0}, "sim");
    assert_graded(run, "pass", "");
    assert_has(run->output, "OpenCL: compile-error");
}

static const struct {
    const char *deadline, *own_due_date;
    double score;
} lateness[] = {
    {"", "2026-03-01", 8},
    {"deadline = 2026-03-02 12:00 UTC\n", "2026-03-01", 9},
    {"deadline = 2026-03-02 12:00 UTC\n", "2026-03-05", 10},
};

START_TEST(takes_lateness_from_gradescope)
{
    NEEDS_MACHINE((machine){0});
    put_file("course.ini",
             "[course]\nformat = 1\nlate = 10%% per day\n[assignment: lab]\nexercises = add\n"
             "visibility = after_published\n%s",
             lateness[_i].deadline);
    put_file("student/add.cl", ADD_KERNEL(ADDS_RIGHT));
    put_file("submission_metadata.json",
             "{\"created_at\": \"2026-03-02T10:15:00.123456-08:00\", \"users\": [{\"assignment\":"
             " {\"due_date\": \"%sT12:00:00.000000Z\"}}], \"assignment\": {\"late_due_date\": null,"
             " \"due_date\": \"2026-03-01T12:00:00.000000Z\"}}",
             lateness[_i].own_due_date);
    const grade_run *run = GRADE("student", "--format=gradescope");
    ck_assert_msg(run->json, "%s", run->errors);
    ck_assert_double_eq(number_in(run->json, "score"), lateness[_i].score);
    assert_has(run->output, "\"visibility\": \"after_published\"");
    assert_has(run->output, "add (modelled microseconds)");
}

START_TEST(names_a_tie_and_a_damaged_archive)
{
    NEEDS_MACHINE((machine){0});
    put_file("student/one/add.cl", ADD_KERNEL(ADDS_RIGHT));
    put_file("student/two/add.cl", ADD_KERNEL(UNGUARDED));
    const grade_run *run = grade_add((machine){0}, "sim");
    assert_graded(run, "missing", "tie");
    assert_has(run->output, "two/add.cl");
    put_file("lab.zip", "PK\3\4 and then nothing");
    run = GRADE("lab.zip", "--format=json");
    ck_assert_int_eq(run->exit_code, 0);
    assert_graded(run, "missing", "missing");
    assert_has(run->output, "lab.zip");
}

static const struct {
    const char *argument, *flag, *named;
} misuses[] = {
    {"--only=add", NULL, "a folder or an archive"},
    {"nowhere", NULL, "nowhere"},
    {"student", "--format=xml", "junit"},
    {"student", "--device=gpu", "gpu"},
    {"student", "--seed-file=other/add.cl", "other/add.cl"},
    {"student", "--metadata=other/add.cl", "other/add.cl:1"},
    {"student", "--submitted=2026-03-02", "deadline"},
};

START_TEST(names_a_misuse)
{
    const grade_run *run = GRADE(misuses[_i].argument, misuses[_i].flag);
    ck_assert_int_eq(run->exit_code, 2);
    assert_has(run->errors, misuses[_i].named);
    ck_assert_str_eq(run->output, "");
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("grade");
    tcase_add_checked_fixture(tests, set_up_course, NULL);
    tcase_add_test(tests, grades_an_archive_by_its_exercise_files_alone);
    tcase_add_loop_test(tests, a_hidden_case_gives_only_the_kind_and_the_line, 0,
                        KB_COUNT(hidden_faults));
    tcase_add_test(tests, seeds_are_secret_and_recorded);
    tcase_add_loop_test(tests, applies_the_courses_rules, 0, KB_COUNT(scorings));
    tcase_add_test(tests, work_on_the_host_earns_no_partial_credit);
    tcase_add_test(tests, the_better_language_counts);
    tcase_add_loop_test(tests, takes_lateness_from_gradescope, 0, KB_COUNT(lateness));
    tcase_add_test(tests, names_a_tie_and_a_damaged_archive);
    tcase_add_loop_test(tests, names_a_misuse, 0, KB_COUNT(misuses));
    Suite *suite = suite_create("grade");
    suite_add_tcase(suite, tests);
    return suite;
}
