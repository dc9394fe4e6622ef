/* The course file, the choice of exercises, and the arithmetic of lateness. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "course/rules.h"
#include "publish/parts.h"
#include "tests/judging.h"

#define HEAD "[course]\nformat = 1\n"
#define LAB HEAD "[assignment: lab]\nexercises = add, hello\n"
#define TERM                                                                                       \
    HEAD "title = GPUs\ntime_zone = +01:00\nlate = 10% per day\nlanguages = cu\n"                  \
         "[assignment: one]\ntitle = Lab #1 ; a comment\nexercises = add hello ; more\n"           \
         "    transpose ; and more\npoints = 20\nspeed_weight = 25%\ndeadline = 2027-02-05\n"      \
         "column = Lab 1 (7731)\nvisibility = after_due_date\npartial_credit = 50%\n"              \
         "[exercise: one/add]\n  points = 10\n  languages = both\n"                                \
         "  partial_credit = one group: 20%,\n     large: 30%\n"                                   \
         "[assignment: two]\nexercises = 05\nlanguages = OpenCL\n"

enum { MINUTE = 60, HOUR = 3600, DAY = 86400 };

static course opened;

static kb_status open_text(const char *text, const char *name, const char *only)
{
    course_close(&opened);
    const char *file = text ? file_holding("course.ini", text) : NULL;
    return course_open(&(course_choice){file, name, only}, &opened);
}

static const assignment *chosen(const char *text, const char *name, const char *only)
{
    ck_assert_msg(open_text(text, name, only) == KB_OK, "%s", kb_last_error());
    return &opened.chosen;
}

static bool has(const assignment *a, const char *name)
{
    for (size_t i = 0; i < a->count; i++)
        if (strcmp(a->exercises[i].exercise->name, name) == 0)
            return true;
    return false;
}

START_TEST(reads_every_rule)
{
    const assignment *a = chosen(TERM, "one", NULL);
    ck_assert_str_eq(a->title, "Lab #1");
    ck_assert_str_eq(a->column, "Lab 1 (7731)");
    ck_assert_int_eq(a->shown, SHOWN_AFTER_DUE_DATE);
    ck_assert_str_eq(moment_describe(a->deadline, NULL).text, "2027-02-05 22:59:59 +00:00");
    ck_assert(a->late.share == 0.1 && a->late.period == DAY && a->points == 20 && a->count == 3);
    const assigned_exercise *add = &a->exercises[0], *hello = add + 1, *transpose = add + 2;
    ck_assert(add->points == 10 && add->speed_points == 2.5);
    ck_assert(add->languages == (KB_OPENCL | KB_CUDA) && hello->languages == KB_CUDA);
    ck_assert(hello->speed_points == 0 && hello->points + transpose->points == 10);
    ck_assert(assigned_group_share(add, "one group") == 0.2);
    ck_assert(assigned_group_share(add, "large") == 0.3);
    ck_assert(assigned_group_share(add, "several groups") == 0);
    ck_assert_double_eq_tol(assigned_group_share(transpose, "full size"),
                            0.5 / (double)transpose->credit_count, 1e-12);
}

START_TEST(chooses_with_or_without_a_file)
{
    const assignment *a = chosen(NULL, NULL, NULL);
    ck_assert(a->count == opened.all.count && !a->name && !a->has_deadline);
    a = chosen(NULL, NULL, "transpose, 3,add,03-add");
    ck_assert_str_eq(a->exercises[0].exercise->name, "transpose");
    ck_assert(a->exercises[0].points == 10 && a->exercises[0].speed_points == 4);
    size_t count = a->count;
    ck_assert_uint_eq(chosen(NULL, NULL, "03")->count, count - 1);

    ck_assert_str_eq(chosen(LAB, NULL, NULL)->name, "lab");
    a = chosen(TERM, NULL, "add");
    ck_assert(a->is_narrowed && a->count == 1 && a->points == 10 && a->has_deadline);
    a = chosen(TERM, NULL, "05");
    ck_assert(!a->is_narrowed && has(a, "sum-blocks") && !has(a, "dot-warp"));
    a = chosen(TERM, NULL, "histogram");
    ck_assert(!a->name && a->exercises[0].languages == KB_CUDA);
}

static const struct {
    const char *text, *says, *name, *only;
} mistakes[] = {
    {"", "course.ini:1: the file must begin"},
    {"[assignment: lab]\n", "course.ini:1: the file must begin"},
    {"[course]\nformat = 2\n", ":2: this kernelbook reads formats up to 1"},
    {HEAD "[asignment: lab]\n", ":3: expected [course], [assignment: NAME]"},
    {HEAD "[assignment: Lab 1]\n", ":3: an assignment's name"},
    {HEAD "[assignment: ../x]\n", ":3: expected [course]"},
    {HEAD "[assignment: lab]\n", ":3: lab needs a line like exercises"},
    {HEAD "[assignment: lab]\nexercises = transpoes\n",
     ":4: no exercise or chapter is named "
     "\"transpoes\"; did you mean \"transpose\""},
    {HEAD "deadline = 2027-01-01\n", ":3: deadline belongs under [assignment"},
    {HEAD "time_zone = EST\n", ":3: \"EST\" is not a time zone"},
    {HEAD "folders = nowhere\n", ":3: there is no folder"},
    {HEAD "words\ncolour = red\n", ":3: expected [section] or key = value"},
    {LAB "dealine = 1\n", ":5: there is no key \"dealine\"; did you mean deadline?"},
    {LAB "points = 1\npoints = 2\n", ":6: points is already set on line 5"},
    {LAB "[assignment: lab]\n", ":5: [assignment: lab] is already on line 3"},
    {LAB "by_hand = report\n", ":5: expected short names and points"},
    {LAB "by_hand = Add: 5\n", ":5: lab already has a part named \"Add\""},
    {LAB "by_hand = report: 6\npoints = 5\n", ":6: lab is worth 5 points"},
    {LAB "points =\n", ":5: points has no value"},
    {LAB "points = 2,5\n", ":5: expected points"},
    {LAB "points = nan\n", ":5: expected points"},
    {LAB "points = 5\n[exercise: lab/add]\npoints = 6\n", ":5: lab is worth 5 points"},
    {LAB "speed_weight = 0.25\n", ":5: expected a share from 0% to 100%"},
    {LAB "languages = python\n", ":5: expected cl, cu or both"},
    {LAB "visibility = secret\n", ":5: expected visible"},
    {LAB "deadline = 2027-02-05 12:00\n", ":5: \"2027-02-05 12:00\" has no time zone"},
    {LAB "deadline = 2027-02-30 UTC\n", ":5: there is no such date"},
    {LAB "deadline = 2027-02-05 13:59 PM UTC\n", "is not a time zone"},
    {LAB "deadline = Feb 2027\n", ":5: expected a time like"},
    {LAB "deadline = 5/2/2027\n", ":5: the date \"5/2/2027\" is ambiguous"},
    {LAB "words\n", ":5: expected [section] or key = value"},
    {"[course]\nformat = one\n", ":2: expected format = 1"},
    {LAB "late = 10% per day\n", ":5: lab has a late rule but no deadline"},
    {LAB "late = 10 per day\n", ":5: expected a cost like"},
    {LAB "grace = 15\n", ":5: expected a length like"},
    {LAB "partial_credit = yes\nunsafe_credit = 50%\n", ":6: unsafe_credit is a share of a case's"},
    {LAB "partial_credit = half\n", ":5: expected no, yes"},
    {LAB "partial_credit = small: 10%\n", ":5: add has no group of cases \"small\"; it has \"one"},
    {LAB "[exercise: lab/add]\npartial_credit = large: 60%, one group: 50%\n", "add up to 110%"},
    {LAB "[exercise: lab/hello]\nspeed_weight = 10%\n", ":6: hello is not scored for speed"},
    {LAB "[exercise: lab/helo]\n", ":5: lab has no exercise \"helo\"; did you mean \"hello\"?"},
    {LAB "[exercise: lob/add]\n", ":5: no assignment is named \"lob\"; did you mean \"lab\"?"},
    {HEAD "languages = cl\n[assignment: a]\nexercises = dot-warp\n",
     ":3: dot-warp exists only in cu"},
    {TERM, "--assignment NAME; the course has one, two"},
    {TERM, "one has no exercise \"histogram\"", "one", "histogram"},
    {TERM, "leaves none", "one", "09"},
    {NULL, "--assignment needs a course file", "one"},
    {NULL, "expected exercises or chapters", NULL, " , "},
};

START_TEST(names_each_mistake)
{
    ck_assert_int_eq(open_text(mistakes[_i].text, mistakes[_i].name, mistakes[_i].only),
                     KB_INVALID);
    assert_contains(kb_last_error(), mistakes[_i].says);
}

START_TEST(a_hash_starts_a_comment_except_in_a_title)
{
    const assignment *a = chosen("[course]\nformat = 1 # always\n[assignment: a] # first\n"
                                 "title = Lab # 1\nexercises = add\t#easy\n  hello # too\n"
                                 "points = 7 # in all\npartial_credit = yes # kind\n",
                                 NULL, NULL);
    ck_assert(a->count == 2 && a->points == 7 && a->exercises[0].credit_count > 0);
    ck_assert_str_eq(a->title, "Lab # 1");
}

static const char *const next_weeks[] = {
    "exercises = transpoes\n",           "exercises = transpose\ndealine = 1\n",
    "exercises = transpose\nwords\n",    "exercises = transpose\npoints =\n",
    "exercises = transpose\npoints = x", "exercises = transpose\n[exercise: next/add]\n",
};

START_TEST(a_mistake_stops_only_its_own_assignment)
{
    kb_phrase text = kb_say(LAB "[assignment: next]\n%s", next_weeks[_i]);
    ck_assert_uint_eq(chosen(text.text, "lab", NULL)->count, 2);
    ck_assert_uint_eq(opened.other_mistakes.count, 1);
    kb_phrase mistake = kb_say("%s", strstr(opened.other_mistakes.items[0], "course.ini:"));
    ck_assert_str_eq(chosen(text.text, NULL, "add")->name, "lab");
    ck_assert_int_eq(open_text(text.text, "next", NULL), KB_INVALID);
    assert_contains(kb_last_error(), mistake.text);
}

START_TEST(reads_a_file_however_it_was_saved)
{
    kb_text text = {0};
    kb_text_append(&text, "\xff\xfe", 2);
    for (const char *at = "[course]\r\nformat\xa0= 1\r\n[assignment: a]\r\ntitle = \xd8ving\r\n"
                          "exercises = add";
         *at; at++)
        kb_text_append(&text, (char[]){*at, 0}, 2);
    const char *path = file_holding("course.ini", "");
    ck_assert_int_eq(kb_write_file(path, text.data, text.length), KB_OK);
    kb_text_free(&text);
    ck_assert_msg(course_open(&(course_choice){path}, &opened) == KB_OK, "%s", kb_last_error());
    ck_assert_str_eq(opened.chosen.title, "Øving");

    char *overlong = kb_format(LAB "title = %0200d\n", 0);
    ck_assert_int_eq(open_text(overlong, NULL, NULL), KB_INVALID);
    free(overlong);
    assert_contains(kb_last_error(), ":5: a line holds up to");
}

START_TEST(refuses_a_file_that_a_student_may_have_planted)
{
    char *book = realpath(".", NULL), *folder = kb_parent_dir(file_holding("course.ini", LAB));
    setenv("KB_TREE", book, 1);
    ck_assert(chdir(folder) == 0 && kb_make_dirs("student") == KB_OK && chdir("student") == 0);
    ck_assert_int_eq(course_open(&(course_choice){.untrusted = "."}, &opened), KB_OK);
    ck_assert_str_eq(opened.chosen.name, "lab");
    course_close(&opened);
    ck_assert_int_eq(course_open(&(course_choice){.untrusted = ".."}, &opened), KB_INVALID);
    assert_contains(kb_last_error(), "among the files to grade");
    ck_assert_int_eq(kb_write_file("course.ini", HEAD, strlen(HEAD)), KB_OK);
    ck_assert_int_eq(open_text(NULL, NULL, NULL), KB_INVALID);
    assert_contains(kb_last_error(), "name yours with --course");
    free(folder);
    free(book);
}

static void assert_same_rules(const assignment *a, const assignment *b)
{
    ck_assert(a->count == b->count && a->points == b->points && a->deadline == b->deadline);
    ck_assert_double_eq_tol(a->late.share, b->late.share, 1e-12);
    ck_assert(a->late.period == b->late.period && a->late.grace == b->late.grace &&
              a->late.limit == b->late.limit && a->shown == b->shown);
    for (size_t i = 0; i < a->count; i++) {
        const assigned_exercise *x = &a->exercises[i], *y = &b->exercises[i];
        ck_assert(x->points == y->points && x->speed_points == y->speed_points);
        ck_assert(x->languages == y->languages && x->credit_count == y->credit_count);
        ck_assert(x->credits_cases == y->credits_cases && x->unsafe_share == y->unsafe_share);
        for (size_t g = 0; g < x->credit_count; g++)
            ck_assert_double_eq_tol(x->credits[g].share, y->credits[g].share, 1e-12);
    }
}

/* Any total is shared out exactly, and a package's own course file means the same. */
START_TEST(keeps_its_rules_in_a_package)
{
    unsigned seed = 100 + _i;
    double total = (1 + rand_r(&seed) % 9999) / 100.0;
    int numbers[5];
    for (size_t i = 0; i < KB_COUNT(numbers); i++)
        numbers[i] = 1 + rand_r(&seed) % 100;
    char *text = kb_format(
        HEAD "[assignment: a]\nexercises = 0%d\npoints = %.2f\nspeed_weight = %d%%\n"
             "partial_credit = %d%%%s\ndeadline = 2027-03-04 05:06 -03:30\n"
             "late = %d%% per %d hours\ngrace = %d minutes\nlate_limit = 9 days\n",
        1 + _i, total, numbers[0], numbers[1], _i % 2 ? " per case\nunsafe_credit = 75%" : "",
        numbers[2], numbers[3], numbers[4]);
    const assignment *a = chosen(text, NULL, NULL);
    free(text);
    ck_assert(a->points == total);
    draft s = draft_open();
    copy_assignment(&s, ".", a, "+05:45");
    course copy;
    ck_assert_msg(course_open(&(course_choice){s.dir}, &copy) == KB_OK, "%s", kb_last_error());
    assert_same_rules(a, &copy.chosen);
    course_close(&copy);
    ck_assert_int_eq(draft_close(&s), KB_OK);
}

static kb_phrase in_utc(const char *text)
{
    time_t moment;
    return moment_parse(text, "UTC", &moment) == KB_OK ? moment_describe(moment, NULL)
                                                       : kb_say("%s", kb_last_error());
}

START_TEST(reads_moments)
{
    ck_assert_str_eq(in_utc("2026-03-02T10:15:00.123-08:00").text, "2026-03-02 18:15:00 +00:00");
    ck_assert_str_eq(in_utc("2026-03-02 10:15:00.000000000 Z").text, "2026-03-02 10:15:00 +00:00");
    ck_assert_str_eq(in_utc("2026-03-02 0:15 +0530").text, "2026-03-01 18:45:00 +00:00");
    SKIP_UNLESS(access("/usr/share/zoneinfo/Europe/Oslo", R_OK) == 0, "tzdata is not installed");
    ck_assert_str_eq(in_utc("2026-01-10 12:00 Europe/Oslo").text, "2026-01-10 11:00:00 +00:00");
    ck_assert_str_eq(in_utc("2026-07-10 12:00 Europe/Oslo").text, "2026-07-10 10:00:00 +00:00");
    ck_assert_str_eq(in_utc("2026-10-25 02:30 Europe/Oslo").text, "2026-10-25 01:30:00 +00:00");
    assert_contains(in_utc("2026-03-29 02:30 Europe/Oslo").text, "skip");
    assert_contains(in_utc("2026-03-29 02:30 Europe/Olso").text, "no time zone");
}

static const char *const dates[][2] = {
    {"5 Feb 2027", "2027-02-05 00:00:00"},
    {"2027/02/05 9:15", "2027-02-05 09:15:00"},
    {"05.02.2027 09:15:30", "2027-02-05 09:15:30"},
    {"5-Feb-27", "2027-02-05 00:00:00"},
    {"Friday, February 5th, 2027 at 12:15 am", "2027-02-05 00:15:00"},
    {"Sept. 5, 2027 5pm +01:00", "2027-09-05 16:00:00"},
    {"5 August 2027 10:00 UTC", "2027-08-05 10:00:00"},
    {"2/15/2027 11:59:00 PM", "2027-02-15 23:59:00"},
    {"15/2/27", "2027-02-15 00:00:00"},
    {"5/5/2027", "2027-05-05 00:00:00"},
    {"20270205", "2027-02-05 00:00:00"},
    {"46423,5", "2027-02-05 12:00:00"},
    {"05/02/2027 09:15", "it may be 2027-02-05 or 2027-05-02"},
    {"25/02/27", "it may be 2027-02-25 or 2025-02-27"},
    {"31/02/2027", "no such date"},
    {"5 Feb 12:00", "expected a time"},
};

START_TEST(reads_any_date_that_has_one_meaning)
{
    assert_contains(in_utc(dates[_i][0]).text, dates[_i][1]);
}

static const struct {
    const char *cost;
    long seconds;
    double lost; /* of 29 points, with 10 minutes of grace and a limit of 5 days */
} penalties[] = {
    {"10% per day", -1, 0},
    {"10% per day", 10L * MINUTE, 0},
    {"10% per day", 10L * MINUTE + 1, 2.9},
    {"10% per day", DAY, 2.9},
    {"10% per day", DAY + 1, 5.8},
    {"10% per day", 5L * DAY, 14.5},
    {"10% per day", 5L * DAY + 1, 29},
    {"1% a day", HOUR, 0.29},
    {"2 points per 6 hours", 7L * HOUR, 4},
    {"2 points per hour", DAY, 29},
    {"50%", 3L * DAY, 14.5},
    {"free", DAY, 0},
    {"zero", HOUR, 29},
};

START_TEST(charges_for_lateness)
{
    for (size_t i = 0; i < KB_COUNT(penalties); i++) {
        late_rule rule = {.grace = 10L * MINUTE, .limit = 5L * DAY};
        ck_assert_int_eq(late_rule_parse(penalties[i].cost, &rule), KB_OK);
        late_penalty penalty = late_penalty_for(&rule, 1000, 1000 + penalties[i].seconds, 29);
        ck_assert_msg(penalty.deduction == penalties[i].lost, "row %zu: %g", i, penalty.deduction);
        ck_assert((*penalty.reason.text != '\0') == (penalties[i].seconds > rule.grace));
    }
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("course");
    TCase *tests = tcase_create("course");
    tcase_add_test(tests, reads_every_rule);
    tcase_add_test(tests, chooses_with_or_without_a_file);
    tcase_add_loop_test(tests, names_each_mistake, 0, KB_COUNT(mistakes));
    tcase_add_test(tests, reads_a_file_however_it_was_saved);
    tcase_add_test(tests, refuses_a_file_that_a_student_may_have_planted);
    tcase_add_loop_test(tests, keeps_its_rules_in_a_package, 0, 9);
    tcase_add_test(tests, a_hash_starts_a_comment_except_in_a_title);
    tcase_add_loop_test(tests, a_mistake_stops_only_its_own_assignment, 0, KB_COUNT(next_weeks));
    tcase_add_loop_test(tests, reads_any_date_that_has_one_meaning, 0, KB_COUNT(dates));
    tcase_add_test(tests, reads_moments);
    tcase_add_test(tests, charges_for_lateness);
    suite_add_tcase(suite, tests);
    return suite;
}
