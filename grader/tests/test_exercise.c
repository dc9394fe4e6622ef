/* exercise.ini, the catalogue, and the choice of one case. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "exercise/exercise.h"
#include "judge/cases/cases.h"
#include "judging.h"

#define HEADER "[exercise]\nformat = 1\n"

START_TEST(the_book_is_in_order)
{
    catalogue all;
    ck_assert_int_eq(catalogue_load(".", &all), KB_OK);
    ck_assert(catalogue_find(&all, "add") < catalogue_find(&all, "transpose"));
    ck_assert(catalogue_find(&all, "matmul-tiled") < catalogue_find(&all, "transpose"));
    ck_assert_ptr_null(catalogue_find(&all, "ad"));
    catalogue_free(&all);
    ck_assert_int_eq(catalogue_load("runtime", &all), KB_NOT_FOUND);
}
END_TEST

START_TEST(an_exercise_is_read_whole)
{
    const exercise *ex = exercise_named("matmul-tiled");
    ck_assert_str_eq(ex->chapter, "06-matmul");
    ck_assert_uint_eq(ex->languages, KB_OPENCL | KB_CUDA);
    assert_contains(ex->function, "*kernel, kb_buffer *a");
    ck_assert_double_eq(exercise_case_param(&ex->full, "k")->value, 2048);
    ck_assert(!ex->cases[0].hidden && ex->cases[ex->case_count - 1].hidden);

    char *task = exercise_task(ex), *hint = exercise_hint(ex, 3);
    assert_contains(hint, "two barriers");
    ck_assert(!strstr(hint, "<") && !strstr(task, "two barriers"));
    ck_assert_ptr_null(exercise_hint(ex, 4));
    free(hint);
    free(task);
}
END_TEST

static const struct {
    const char *text, *error;
} BAD_SETTINGS[] = {
    {"[exercise]\ntitle = x\n", ":2: the file must begin"},
    {"[exercise]\nformat = 2\n", "reads formats up to 1, not 2"},
    {HEADER "titel = x\n", ":3: [exercise] has no key \"titel\""},
    {HEADER "points = -1\n", "not a number from 0"},
    {HEADER "minutes = 2.5\n", "not a whole number"},
    {HEADER "core = maybe\n", "expected yes or no"},
    {HEADER "languages = cl hip\n", "expected cl, cu or both"},
    {HEADER "[case]\na = n=1\n", "unknown section [case]"},
    {HEADER "[cases: g]\na = n=1\na = n=2\n", ":5: there is already a case named \"a\""},
    {HEADER "[cases: g]\na = n=1\n[large cases: h]\nb = n=9\n", "no [cases: h] comes before"},
    {HEADER "[cases: g]\na = n=12k\n", "expected name=number"},
    {HEADER "[cases: g]\na = n=nan\n", "expected name=number"},
    {HEADER "[needs]\nlib$(x) = /usr\n", "not the name of a package"},
    {HEADER "[needs]\nlibx-dev = x.h\n", "expected the full path"},
    {HEADER "just words\n", ":3: expected [section] or key = value"},
};

START_TEST(bad_settings_name_their_line)
{
    exercise ex = {0};
    const char *path = file_holding("exercise.ini", BAD_SETTINGS[_i].text);
    ck_assert_int_eq(settings_read(path, false, &ex), KB_INVALID);
    assert_contains(kb_last_error(), BAD_SETTINGS[_i].error);
    exercise_free(&ex);
}
END_TEST

START_TEST(only_absent_packages_are_listed)
{
    exercise ex = {0};
    const char *path = file_holding("exercise.ini", HEADER "[needs]\none = /nowhere/*.h\n"
                                                           "two = /{nowhere,dev}/nul*\n"
                                                           "three = /nowhere\n");
    ck_assert_int_eq(settings_read(path, false, &ex), KB_OK);
    ck_assert_str_eq(ex.missing_packages, "one three");
    exercise_free(&ex);
}
END_TEST

START_TEST(a_described_case_reads_back)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        exercise_case made = {0}, read = {0};
        for (size_t i = 0; i <= seed % EXERCISE_MAX_PARAMS; i++) {
            char name[] = {(char)('a' + i), '\0'};
            case_set_param(&made, name, (double)(kb_mix(seed, i) % 2000001) / 8 - 1000);
        }
        char *text = exercise_case_describe(&made);
        ck_assert_int_eq(case_parse_params(text, &read), KB_OK);
        ck_assert_mem_eq(&made, &read, sizeof made);
        free(text);
    }
}
END_TEST

static const struct {
    const char *case_name, *size, *chosen; /* NULL if it is refused */
} CHOICES[] = {
    {"wide", NULL, "rows = 37, cols = 101"},
    {"full", NULL, "rows = 8192, cols = 8192"},
    {NULL, "40", "rows = 40, cols = 40"},
    {NULL, "33x65", "rows = 33, cols = 65"},
    {"wide", "cols=7", "rows = 37, cols = 7"},
    {"row", NULL, NULL}, /* hidden */
    {NULL, "0", NULL},
    {NULL, "-4", NULL},
    {NULL, "", NULL},
    {NULL, "3x", NULL},
    {NULL, "1x2x3", NULL},
    {NULL, "1e3", NULL},
    {NULL, "depth=3", NULL},
    {NULL, "99999999999999999999999", NULL},
};

START_TEST(one_case_can_be_chosen)
{
    judge_request request = {.exercise = exercise_named("transpose"),
                             .case_name = CHOICES[_i].case_name,
                             .size = CHOICES[_i].size};
    exercise_case chosen;
    char *text = choose_case(&request, &chosen) == KB_OK ? exercise_case_describe(&chosen) : NULL;
    ck_assert_pstr_eq(text, CHOICES[_i].chosen);
    free(text);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("exercise");
    TCase *tests = tcase_create("exercise");
    tcase_add_test(tests, the_book_is_in_order);
    tcase_add_test(tests, an_exercise_is_read_whole);
    tcase_add_loop_test(tests, bad_settings_name_their_line, 0, KB_COUNT(BAD_SETTINGS));
    tcase_add_test(tests, only_absent_packages_are_listed);
    tcase_add_test(tests, a_described_case_reads_back);
    tcase_add_loop_test(tests, one_case_can_be_chosen, 0, KB_COUNT(CHOICES));
    suite_add_tcase(suite, tests);
    return suite;
}
