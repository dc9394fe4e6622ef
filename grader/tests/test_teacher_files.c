/* The files that a teacher edits, as spreadsheets and Windows editors save them, and with typos. */
#include <unistd.h>

#include "encoding/encoding.h"
#include "intake/intake.h"
#include "judge/spec/spec_case.h"
#include "tests/classes.h"

#define COURSE                                                                                     \
    "[course]\nformat = 1\ntime_zone = UTC\n[assignment: lab]\nexercises = add\n"                  \
    "deadline = 2027-02-04\nlate = 1 point per day\n"

/* Each gives 7.5 points, a day late. */
static const char *const sheets[] = {
    "sep=;\r\nstudent;change;value;note\r\none;add;7,5;Close\r\none;submitted;5 Feb 2027;\r\n",
    "\xef\xbb\xbf\"sep=,\"\nNote,Value,Student,Change\nClose,7.5,one,add\n,2027/02/"
    "05,one,submitted",
    "Lab 1,,,\n,,,\nmarker,student,change,value,note,checked\nTA,one,add,7.5,Close,yes\n"
    "#,one,add,1,,\nTA,one,submitted,05.02.2027 09:15,,\n",
    "#one,add,1,\none,add,7.5,Close\nstudent,change,value,reason\none,submitted,46423.4,\n",
};

START_TEST(adjustments_survive_a_spreadsheet)
{
    lay("d/one/x", "");
    lay("course.ini", COURSE);
    lay("out/adjustments.csv", sheets[_i]);
    lay("export.csv", "sep=;\nName;add\none;\n");
    CLASS("d", "--gradebook=export.csv");
    assert_file("out/gradebook.csv", "sep=;\nName;add\none;6,5\n");
    assert_holds(text_in("out/feedback/one.txt"), "set by the teacher: Close\n");
}

static const char *const bad_rows[][2] = {
    {"one,add,75", ":2: add is out of 10, not 75"},
    {"one,total,10.5", ":2: the total is out of 10, not 10.5"},
    {"#N/A,add,7", ":2: the student is #N/A, which is a spreadsheet's error"},
    {"#BEZUG!,add,7", ":2: the student is #BEZUG!"},
    {"one,comment,#REF!", ":2: the value is #REF!"},
    {"one,extension,3/4/2027", "\"3/4/2027\" is ambiguous"},
    {"one,extension,2 dys", "expected a length"},
};

START_TEST(a_row_that_cannot_be_meant_is_refused)
{
    lay("d/one/x", "");
    lay("course.ini", COURSE);
    lay("out/adjustments.csv", kb_say("student,change,value,note\n%s\n", bad_rows[_i][0]).text);
    assert_holds(run_class(2, (const char *[]){"d", NULL}), bad_rows[_i][1]);
    ck_assert(access("out/grades.csv", F_OK) != 0);
}

START_TEST(only_those_who_score_nothing_are_said_to)
{
    lay("d/mended.zip", "PK\3\4 cut short");
    lay("d/paired/x", "");
    lay("d/unlucky.zip", "PK\3\4 cut short");
    lay("out/adjustments.csv", "mended,add,10\nmended,partner,paired\nmended,hello,1\n");
    lay("course.ini", COURSE);
    const char *printed = CLASS("d");
    assert_holds(printed, "line 3: hello is not among the exercises");
    assert_holds(printed, "(0 for add)");
    assert_lacks(printed, "paired: no answer");
    lay("out/adjustments.csv", "mended,add,10\npaired,total,5\nunlucky,add,5\n");
    assert_lacks(CLASS("d"), "could not be used");
}

START_TEST(a_hidden_folder_with_work_is_a_students)
{
    lay("d/.dot/other.cu", "");
    lay("d/.tool/settings.json", "");
    lay("d/.git/hook.c", "");
    lay("d/._one", "");
    lay("d/one/x", "");
    lay("d/two/x", "");
    ck_assert_int_eq(pack_folder("d", "submissions", "d.zip"), KB_OK);
    const char *printed = CLASS(_i ? "d.zip" : "d", "--only=add");
    assert_file("out/grades.csv",
                "student,id,add,total\n.dot,.dot,0,0\none,one,0,0\ntwo,two,0,0\n");
    assert_holds(printed, ".tool belongs to no student");
    assert_lacks(printed, ".git");
}

static void lay_as_notepad(const char *path, const char *text)
{
    kb_text lines = {0}, wide = {0};
    for (const char *at = text; *at; at++)
        kb_text_printf(&lines, "%s%c", *at == '\n' ? "\r" : "", *at);
    encoding_from_utf8((text_form){ENCODING_UTF16LE, true}, lines.data, lines.length, &wide);
    lay_bytes(path, wide.data, wide.length);
    kb_text_free(&wide);
    kb_text_free(&lines);
}

START_TEST(an_exercise_survives_a_windows_editor)
{
    lay_as_notepad("exercises/own/x/exercise.ini",
                   "[exercise]\nformat = 1 # so far\ntitle = Øving #2\nedit = both\n"
                   "languages = cu # only\nfunction = void f(int a, ; first\n  int b) ; last\n"
                   "[cases: all]\none = n=1 # least\n");
    lay_as_notepad("solutions/own/x/hidden.ini",
                   "[exercise]\nformat = 1\n[cases: more]\nb = n=2\n");
    lay_as_notepad("exercises/own/x/README.md",
                   "Task\n\n## Hints\n<summary>Hint 1</summary>\nSecret\n</details>\n");
    lay("exercises/own/x/x.c", "");
    lay("exercises/own/x/x.cu", "");
    exercise ex;
    ck_assert_msg(exercise_load(".", "own", "x", &ex) == KB_OK, "%s", kb_last_error());
    ck_assert(ex.edits == (EDIT_KERNEL | EDIT_HOST) && ex.languages == KB_CUDA);
    ck_assert_uint_eq(ex.case_count, 2);
    ck_assert_str_eq(ex.title, "Øving #2");
    ck_assert_str_eq(ex.function, "void f(int a, int b)");
    char *task = exercise_task(&ex), *hint = exercise_hint(&ex, 1);
    ck_assert_str_eq(task, "Task\n");
    ck_assert_str_eq(hint, "Secret");
    free(hint);
    free(task);
    exercise_free(&ex);
}

START_TEST(a_broken_exercise_stops_only_what_asks_for_it)
{
    lay("d/one/x", "");
    lay("exercises/own/next/exercise.ini", "[exercise]\nformat = 1\ntitel = Next\n");
    lay("course.ini", COURSE "[assignment: later]\nexercises = own\n");
    assert_holds(CLASS("d", "--assignment=lab"), "next/exercise.ini:3: ");
    assert_file("out/grades.csv", "student,id,add,total\none,one,0,0\n");
    assert_holds(run_class(2, (const char *[]){"d", "--assignment=later", NULL}), "\"titel\"");
    assert_holds(run_class(2, (const char *[]){"d", "--only=add,next", NULL}), "\"titel\"");
    lay("course.ini", "[course]\nformat = 1\n");
    assert_holds(run_class(2, (const char *[]){"d", NULL}), "\"titel\"");
}

static const spec_array *zeros, *from_zero, *usual;

static void set_up_ranges(spec_case *c)
{
    zeros = spec_input(c, "zeros", KB_F32, 100, .low = 0, .high = 0);
    from_zero = spec_input(c, "from_zero", KB_F32, 100, .low = 0);
    usual = spec_input(c, "usual", KB_F32, 100);
}

START_TEST(a_range_that_ends_at_zero_is_meant)
{
    spec_functions spec = {.setup = set_up_ranges};
    spec_case *c = spec_case_create(&spec, &(exercise_case){0}, 1);
    double least = 0, most = 0;
    for (size_t i = 0; i < 100; i++) {
        ck_assert(spec_at(zeros, i) == 0 && spec_at(from_zero, i) >= 0);
        most = fmax(most, spec_at(from_zero, i));
        least = fmin(least, spec_at(usual, i));
    }
    ck_assert(!c->misuse && most > 1 && least < -0.5);
    spec_case_free(c);
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("teacher-files");
    tcase_add_checked_fixture(tests, enter_empty_folder, NULL);
    tcase_add_loop_test(tests, adjustments_survive_a_spreadsheet, 0, KB_COUNT(sheets));
    tcase_add_loop_test(tests, a_row_that_cannot_be_meant_is_refused, 0, KB_COUNT(bad_rows));
    tcase_add_test(tests, only_those_who_score_nothing_are_said_to);
    tcase_add_loop_test(tests, a_hidden_folder_with_work_is_a_students, 0, 2);
    tcase_add_test(tests, an_exercise_survives_a_windows_editor);
    tcase_add_test(tests, a_broken_exercise_stops_only_what_asks_for_it);
    tcase_add_test(tests, a_range_that_ends_at_zero_is_meant);
    Suite *suite = suite_create("teacher-files");
    suite_add_tcase(suite, tests);
    return suite;
}
