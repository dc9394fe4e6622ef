/* `kernelbook class`, as a teacher runs it. Where a test is not about the judge, the submissions
 * hold no kernel and the scores are overrides, which costs no compiling. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"
#include "intake/intake.h"
#include "tests/classes.h"

#define ADJUST(rows) lay("out/adjustments.csv", "student,change,value,note\n" rows)
#define COURSE(rules)                                                                              \
    lay("course.ini", "[course]\nformat = 1\ntime_zone = +01:00\n[assignment: lab]\n"              \
                      "exercises = add\ndeadline = 2026-03-02 12:00\n" rules)

static const char *names_in_zip(const char *path)
{
    static kb_phrase names;
    file_tree tree = {.limits = SUBMISSION_LIMITS};
    ck_assert_int_eq(file_tree_add(&tree, path, NULL), KB_OK);
    names = (kb_phrase){""};
    for (size_t i = 0; i < tree.file_count; i++)
        names = kb_say("%s%s|", names.text, tree.files[i].name);
    file_tree_free(&tree);
    return names.text;
}

#define CANVAS_BOOK(first, second, third)                                                          \
    "Student,ID,SIS User ID,Section,add (7731),transpose (7732),Final Score\r\n"                   \
    ",,,,Manual Posting,,\r\n"                                                                     \
    "    Points Possible,,,,10.00,10.00,(read only)\r\n"                                           \
    "\"One, Student\",4101,4102,A," first ",,\r\n"                                                 \
    "\"Two, Student\",4102,0042,A," second ",3.00,\r\n"                                            \
    "\"Three, Student\",4103,,A," third ",,\r\n"                                                   \
    "\"Four, Student\",4104,,A,EX,,\r\n"                                                           \
    "\"Five, Student\",4105,,A,,,\r\n"

START_TEST(a_canvas_download_fills_its_gradebook)
{
    NEEDS_SIMULATOR();
    lay("own/lab/Add.CU", RIGHT_ADD);
    lay("d/twostudent_LATE_4102_92_add-1.cu", UNGUARDED_ADD);
    lay("d/threestudent_4103_93_lab.zip", "PK\3\4 cut short");
    lay("d/fourstudent_4104_text.html", "<p>See my repository</p>");
    ck_assert_int_eq(pack_folder("own", NULL, "d/onestudent_4101_91_lab.zip"), KB_OK);
    ck_assert_int_eq(pack_folder("d", NULL, "submissions.zip"), KB_OK);
    lay("export.csv", CANVAS_BOOK("", "9.00", ""));

    const char *printed = CLASS("submissions.zip", "--gradebook", "export.csv");
    assert_file("out/grades.csv",
                "student,id,add,total\n\"Four, Student\",4104,0,0\n\"One, Student\",4101,10,10\n"
                "\"Three, Student\",4103,0,0\n\"Two, Student\",4102,0,0\n");
    assert_file("out/gradebook.csv", CANVAS_BOOK("10", "0", "0"));
    assert_holds(printed, "goes from 9.00 to 0");
    assert_holds(printed, "Five, Student (4105): no submission");
    assert_holds(printed, "Three, Student (4103): lab.zip was refused");
    assert_holds(printed, "Two, Student (4102): marked late");
    assert_lacks(printed, "student (41");
    assert_lacks(text_in("out/overview.html"), ">onestudent");
    assert_lacks(printed, "shipped solution");
    ck_assert_str_eq(
        names_in_zip("out/feedback.zip"),
        "fourstudent_4104_feedback.txt|onestudent_4101_91_feedback.zip|"
        "onestudent_4101_91_feedback.zip/feedback.txt|threestudent_4103_93_feedback.zip|"
        "threestudent_4103_93_feedback.zip/feedback.txt|"
        "twostudent_LATE_4102_92_feedback.txt|");
    assert_file("out/sources/add/onestudent-4101/add.cu", RIGHT_ADD);
    assert_holds(text_in("out/sources/_starters/add/add.cu"), "TODO");
    assert_holds(text_in("out/overview.html"), "Speed ranking (modelled)");
    assert_holds(text_in("out/overview.html"), "<b>out-of-bounds</b>");

    const char *feedback = text_in("out/feedback/twostudent-4102.txt");
    assert_holds(feedback, "add-1.cu:3: out-of-bounds");
    const char *seed = kb_say("%.12s", text_in("out/seed")).text;
    assert_lacks(feedback, seed);
    struct stat info;
    ck_assert(stat("out/seed", &info) == 0 && (info.st_mode & 077) == 0);

    assert_holds(CLASS("submissions.zip"), "0 checks run, 4 kept");
    ck_assert_msg(access("out/gradebook.csv", F_OK) != 0, "an outdated gradebook stayed");
}

START_TEST(what_cannot_be_checked_is_blank_and_is_tried_again)
{
    NEEDS_SIMULATOR();
    lay("d/one/add.cu", UNGUARDED_ADD);
    lay("export.csv", "Name,add\none,4\n");
    setenv("KB_LOWER", "/nonexistent", 1);
    const char *printed = CLASS("d", "--gradebook=export.csv");
    assert_holds(printed, "Not checked (1)");
    assert_file("out/grades.csv", "student,id,add,total\none,one,,\n");
    assert_file("out/gradebook.csv", "Name,add\none,4\n");
    assert_holds(text_in("out/feedback/one.txt"), "not a zero");
    unsetenv("KB_LOWER");
    CLASS("d");
    assert_file("out/grades.csv", "student,id,add,total\none,one,0,0\n");
}

START_TEST(damage_to_the_download_is_no_ones_zero)
{
    lay("d/damaged/add.cu", RIGHT_ADD);
    lay("d/empty/.keep", "");
    ck_assert_int_eq(pack_folder("d", NULL, "d.zip"), KB_OK);
    const kb_text *zip = bytes_in("d.zip");
    char *entry = memmem(zip->data, zip->length, "damaged/add.cu", strlen("damaged/add.cu"));
    entry[80] ^= 1; /* past the header, in the data */
    lay_bytes("d.zip", zip->data, zip->length);
    assert_holds(CLASS("d.zip", "--only=add"), "the download's copy of \"add.cu\" is of no use");
    assert_holds(text_in("out/grades.csv"), "\ndamaged,damaged,,\n");
    ADJUST("damaged,add,9\n");
    assert_lacks(CLASS("d.zip", "--only=add"), "Not checked");

    ck_assert_int_eq(symlink("../damaged/add.cu", "d/empty/add.cu"), 0);
    ck_assert_int_eq(symlink("damaged", "d/linked"), 0);
    ck_assert_int_eq(unlink("d/damaged/add.cu"), 0);
    CLASS("d", "--only=add");
    assert_holds(text_in("out/grades.csv"), "\nempty,empty,0,0\nlinked,linked,0,0\n");
    assert_holds(text_in("out/feedback/empty.txt"), "it is a link");
}

static const struct {
    const char *entry, *before, *after, *flag;
} books[] = {
    {"d/Student \xc3\x89_3051_assignsubmission_file_/x",
     "ID;Vollst\xe4ndiger Name;Status;Bewertung;Bestwertung;\xc4nderbar;Zuletzt;Feedback\r\n"
     "Teilnehmer/in3051;Student \xc9;;;10,00;Ja;-;\r\nTeilnehmer/in3052;B;;;10,00;Ja;-;\r\n",
     "ID;Vollst\xe4ndiger Name;Status;Bewertung;Bestwertung;\xc4nderbar;Zuletzt;Feedback\r\n"
     "Teilnehmer/in3051;Student \xc9;;7,5;10,00;Ja;-;\r\nTeilnehmer/in3052;B;;;10,00;Ja;-;\r\n"},
    {"d/A_3051_assignsubmission_file_x",
     "Identifier,Full name,Grade,Maximum Grade\nParticipant 3051,A,,100.00\n",
     "Identifier,Full name,Grade,Maximum Grade\nParticipant 3051,A,75,100.00\n", "--scale"},
    {"d/Student E\xcc\x81_3051_assignsubmission_file/x",
     "First name,Last name,ID number,Assignment: add (Real)\nStudent,É,7,-\nB,C,8,-\n",
     "First name,Last name,ID number,Assignment: add (Real)\nStudent,É,7,7.5\nB,C,8,-\n"},
    {"d/a_3051_9_x",
     "LastName,FirstName,ID,SIS Login ID,Section,Lab 1 (5),add (6)\nA,A,3051,,,,\nB,B,1,,,,\n",
     "LastName,FirstName,ID,SIS Login ID,Section,Lab 1 (5),add (6)\nA,A,3051,,,7.5,\nB,B,1,,,,\n",
     "--column=lab 1"},
    {"d/3051/x", "Spring term,,\n\nNummer,Navn,ADD\n003051,A,\n,,\n17,B,\n18,C,5\n",
     "Spring term,,\n\nNummer,Navn,ADD\n003051,A,7.5\n,,\n17,B,0\n18,C,5\n", "--zero-absent"},
    {"d/a_3051_9_x", "Student,ID,add (1)\nA,3051.0,\nB,30510,\n",
     "Student,ID,add (1)\nA,3051.0,7.5\nB,30510,\n"},
    {"d/A_3051_assignsubmission_file/x", "Grade,Identifier\n,Participant 3051\n0,Total\n",
     "Grade,Identifier\n7.5,Participant 3051\n0,Total\n"},
    {"d/3051/x", "id,add\n3051,\n3051,\n", "id,add\n3051,\n3051,\n"},
};

START_TEST(a_gradebook_changes_only_in_its_scores)
{
    lay(books[_i].entry, "");
    lay("export.csv", books[_i].before);
    ADJUST("3051,add,7.5\n");
    CLASS("d", "--only=add", "--gradebook=export.csv", books[_i].flag);
    assert_file("out/gradebook.csv", books[_i].after);
}

#define WORKSHEET(grade, late_grade)                                                               \
    "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (submission)\n"                  \
    "Participant 5,Student 01,Team B," late_grade ",10,\"Monday, 2 March 2026, 1:30 PM\"\n"        \
    "Participant 6,Student 02,Team A," grade ",10,\"Monday, 2 March 2026, 12:00 PM\"\n"            \
    "Participant 7,Student 03,Team A," grade ",10,\"Monday, 2 March 2026, 12:00 PM\"\n"

START_TEST(moodle_teams_and_times_come_from_the_worksheet)
{
    lay("d/Team A_5_assignsubmission_file/x", "");
    lay("d/Team B_6_assignsubmission_file/x", "");
    lay("export.csv", WORKSHEET("", ""));
    COURSE("late = 1 point per hour\n");
    ADJUST("5,add,8\n6,add,8\nStudent 03,add,8\n");
    CLASS("d", "--gradebook=export.csv");
    assert_file("out/gradebook.csv", WORKSHEET("8", "6"));
    ck_assert_str_eq(names_in_zip("out/feedback.zip"),
                     "Team A_5_assignsubmission_file/feedback.txt|"
                     "Team B_6_assignsubmission_file/feedback.txt|");
}

START_TEST(a_gradescope_export_has_groups_and_times)
{
    lay("d/assignment_1_export/submission_1/x", "");
    lay("d/assignment_1_export/submission_2/x", "");
    lay("d/assignment_1_export/submission_metadata.yml",
        "---\nsubmission_1:\n  :submitters:\n  - :name: \"Student \\xC9\"\n    :sid: '0042'\n"
        "  - :name: 'O''Student'\n    :email: o@example.edu\n"
        "  :created_at: 2026-03-03 11:30:00.000000000 Z\n  :results:\n    output: |\n"
        "      submission_2:\n      :submitters:\n      - :name: Forged \x1b\n"
        "  :history:\n  - :created_at: 2026-01-01 00:00:00 Z\n    :submitters:\n    - :name: Old\n"
        "submission_2:\n  :submitters:\n  - :name: =cmd|<script>\n    :sid: 7\n"
        "  :created_at: 2026-03-02 11:00:30.000000000 Z\n");
    COURSE("late = 10% per day\ncolumn = Lab\n");
    lay("export.csv", "Student,ID,SIS User ID,SIS Login ID,Lab (1)\nA,7,42,,\nB,8,,o@example.edu,\n"
                      "C,9,7,,\n");
    ADJUST("42,add,10\no@example.edu,add,5\n7,add,10\n");
    CLASS("d", "--gradebook=export.csv");
    assert_file("out/grades.csv", "student,id,add,total\n\"'=cmd|<script>\",7,10,10\n"
                                  "Student É,0042,10,8\nO'Student,o@example.edu,5,4\n");
    assert_file("out/gradebook.csv", "Student,ID,SIS User ID,SIS Login ID,Lab (1)\nA,7,42,,8\n"
                                     "B,8,,o@example.edu,4\nC,9,7,,10\n");
    assert_lacks(text_in("out/overview.html"), "<script");

    ADJUST("42,add,10\no@example.edu,add,5\no@example.edu,extension,1 day\n7,total,3\n");
    CLASS("d");
    assert_holds(text_in("out/grades.csv"),
                 ",7,0,3\nStudent É,0042,10,9\nO'Student,o@example.edu,5,4.5");
}

START_TEST(gradescope_metadata_is_read_as_yaml)
{
    for (int i = 1; i <= 3; i++)
        lay(kb_say("d/submission_%d/x", i).text, "");
    lay("d/submission_metadata.yml",
        "\xef\xbb\xbf---\r\nsubmission_1:\r\n  :results: {output: \"a\nsubmission_2: \xff\"}\n"
        "  :submitters:\n  - :name: A name that is\n      folded\n    :sid: ~\n    :email: "
        "a@b.edu\n"
        "submission_2: {submitters: [{name: B, sid: 2}]}\nsubmission_3: [\n");
    COURSE("");
    assert_holds(CLASS("d"), "could not be read past line");
    assert_file("out/grades.csv", "student,id,add,total\nA name that is folded,a@b.edu,0,0\n"
                                  "B,2,0,0\nsubmission_3,,0,0\n");
}

START_TEST(a_late_mark_costs_only_what_is_certain)
{
    lay("d/a_LATE_1_9_x", "");
    lay("d/b_LATE_2_9_x", "");
    ADJUST("1,add,10\n2,add,10\n2,extension,waived\n");
    COURSE("late = 50%\n");
    CLASS("d");
    assert_file("out/grades.csv", "student,id,add,total\na,1,10,5\nb,2,10,10\n");
    COURSE("late = 10% per day\n");
    assert_holds(CLASS("d"), "a (1): marked late, but with no time");
    assert_holds(text_in("out/grades.csv"), "a,1,10,10\n");
    ADJUST("1,add,10\n1,submitted,2026-03-04 09:00\n");
    CLASS("d");
    assert_holds(text_in("out/grades.csv"), "a,1,10,8\n");
}

/* The hash is that of an empty file. */
START_TEST(a_ledger_in_json_still_tells_outputs_from_edits)
{
    lay("d/a/x", "");
    lay("d/b/x", "");
    COURSE("");
    lay("out/grades.csv", "");
    lay("out/gradebook.csv", "");
    lay("out/overview.html", "edited");
    lay("out/results/.written.json",
        "{\"format\": 1, \"files\": {\"grades.csv\": \"48218226ff3cd4bf\", "
        "\"gradebook.csv\": \"48218226ff3cd4bf\", \"overview.html\": \"48218226ff3cd4bf\"}}");
    assert_holds(CLASS("d"),
                 "out/overview.html had been edited, and is now overview.html.edited-1");
    assert_file("out/overview.html.edited-1", "edited");
    ck_assert(access("out/grades.csv.edited-1", F_OK) != 0 &&
              access("out/gradebook.csv", F_OK) != 0);
    ADJUST("a,add,1\n");
    assert_lacks(CLASS("d"), "had been edited");
}

START_TEST(pairs_and_replaced_files_survive_a_regrade)
{
    NEEDS_SIMULATOR();
    lay("d/a_1_9_x", "");
    lay("d/b_2_9_x", "");
    lay("out/mail/add.cu", RIGHT_ADD);
    lay("export.csv", "Student,ID,Section,add\nA,1,,\nB,2,,\nC,3,,\nD,4,,\n");
    ADJUST("3,partner,1\n1,files,mail\n2,add,2.5,Close, but no\n4,extension,2 days\n");
    CLASS("d", "--gradebook=export.csv", "--zero-absent");
    const char *filled = "Student,ID,Section,add\nA,1,,10\nB,2,,2.5\nC,3,,10\nD,4,,\n";
    assert_file("out/gradebook.csv", filled);
    assert_holds(text_in("out/feedback/b-2.txt"), "set by the teacher: Close, but no");

    lay("out/grades.csv", "edited in a spreadsheet");
    assert_holds(CLASS("d", "--gradebook=export.csv", "--student=b"), "1 check run");
    assert_file("out/gradebook.csv", filled);
    assert_file("out/grades.csv.edited-1", "edited in a spreadsheet");
}

static const struct {
    const char *arguments[4], *adjustments, *message;
} mistakes[] = {
    {{"nowhere"}, "", "cannot read nowhere"},
    {{"d/one"}, "", "`kernelbook grade` takes one student's work"},
    {{"export.csv"}, "", "neither a folder nor an archive"},
    {{"d", "--out=d"}, "", "a folder of its own"},
    {{"d"}, "", "name the exercises with --only"},
    {{"d", "--shard=3/2"}, "", "--shard takes I/N"},
    {{"d", "--jobs=0"}, "", "--jobs takes a number"},
    {{"d", "--student=onr"}, "", "did you mean \"one\"?"},
    {{"d", "--gradebook=export.csv"}, "", "--column, out of \"Name\", \"Lab 1\""},
    {{"d"}, "one,extention,2 days\n", "adjustments.csv:1: \"extention\" is not a change; did you"},
    {{"d"}, "\none,add,7,5\n", "adjustments.csv:2: a comma ends a cell here, so write 7.5"},
    {{"d"}, "two,add,1\n", "no student in the download is called \"two\""},
    {{"d"}, "one,extension,3/4/2026\n", "adjustments.csv:1: "},
    {{"d"}, "# format 2,,\n", "update it"},
};

START_TEST(a_mistake_is_named_before_any_grading)
{
    lay("d/one/notes.txt", "");
    lay("export.csv", "Name,Lab 1\none,\n");
    if (*mistakes[_i].adjustments)
        lay("out/adjustments.csv", mistakes[_i].adjustments);
    assert_holds(run_class(2, mistakes[_i].arguments), mistakes[_i].message);
    ck_assert(access("out/grades.csv", F_OK) != 0);
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("class");
    tcase_add_checked_fixture(tests, enter_empty_folder, NULL);
    tcase_add_test(tests, a_canvas_download_fills_its_gradebook);
    tcase_add_test(tests, what_cannot_be_checked_is_blank_and_is_tried_again);
    tcase_add_test(tests, damage_to_the_download_is_no_ones_zero);
    tcase_add_loop_test(tests, a_gradebook_changes_only_in_its_scores, 0, KB_COUNT(books));
    tcase_add_test(tests, moodle_teams_and_times_come_from_the_worksheet);
    tcase_add_test(tests, a_gradescope_export_has_groups_and_times);
    tcase_add_test(tests, gradescope_metadata_is_read_as_yaml);
    tcase_add_test(tests, a_ledger_in_json_still_tells_outputs_from_edits);
    tcase_add_test(tests, a_late_mark_costs_only_what_is_certain);
    tcase_add_test(tests, pairs_and_replaced_files_survive_a_regrade);
    tcase_add_loop_test(tests, a_mistake_is_named_before_any_grading, 0, KB_COUNT(mistakes));
    Suite *suite = suite_create("class");
    suite_add_tcase(suite, tests);
    return suite;
}
