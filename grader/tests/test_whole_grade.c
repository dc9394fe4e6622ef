/* What makes a class's marks fit to count: fair credit, and all that goes into a final grade. */
#include <unistd.h>

#include "tests/classes.h"

#define ADJUST(rows) lay("out/adjustments.csv", "student,change,value,note\n" rows)
#define COURSE(rules)                                                                              \
    lay("course.ini", "[course]\nformat = 1\ntime_zone = UTC\n[assignment: lab]\n" rules)

#define SUM_WITH(body)                                                                             \
    "__global__ void add(const float *a, const float *b, float *c, int n) {\n" body "\n}\n"
#define OWN_INDEX "int i = blockIdx.x * blockDim.x + threadIdx.x;\n"

/* The book's `add` with six small cases, as `sum`. Blocks hold 256 threads. */
static void lay_small_exercise(void)
{
    static const char *const files[][2] = {
        {"add.c", "sum.c"}, {"add.cu", "sum.cu"}, {"spec.c", "spec.c"}};
    for (size_t i = 0; i < KB_COUNT(files); i++)
        lay(kb_say("exercises/own/sum/%s", files[i][1]).text,
            text_in(kb_say("%s/exercises/03-add/add/%s", getenv("KB_TREE"), files[i][0]).text));
    lay("exercises/own/sum/exercise.ini",
        "[exercise]\nformat = 1\ntitle = Sum\nlanguages = cu\npoints = 12\nown_host = yes\n"
        "function = kb_status add_launch(kb_kernel *add, kb_buffer *a, kb_buffer *b,\n"
        "  kb_buffer *c, int n)\n[cases: one]\na = n=1\nb = n=256\n"
        "[cases: more]\nc = n=257\nd = n=512\ne = n=700\n");
    lay("solutions/own/sum/hidden.ini", "[exercise]\nformat = 1\n[cases: secret]\nf = n=777\n");
}

static const struct {
    const char *rules, *slip, *one_block, *wrong;
} credits[] = {
    {"", "0", "0", "0"},
    {"partial_credit = yes\n", "0", "4", "0"},
    {"partial_credit = per case\n", "4", "4", "0"},
    {"partial_credit = per case\nunsafe_credit = 75%\n", "10", "4", "0"},
    {"partial_credit = one: 50%, more: 25% per case\nunsafe_credit = 50%\n", "6.5", "6", "0"},
};

START_TEST(a_slip_earns_more_than_a_misunderstanding)
{
    NEEDS_SIMULATOR();
    lay_small_exercise();
    lay("course.ini",
        kb_say("[course]\nformat = 1\n[assignment: lab]\nexercises = sum\n%s", credits[_i].rules)
            .text);
    lay("d/slip/sum.cu", SUM_WITH(OWN_INDEX "if (i <= n) c[i] = a[i] + b[i];"));
    lay("d/block/sum.cu", SUM_WITH("int i = threadIdx.x;\nif (i < n) c[i] = a[i] + b[i];"));
    lay("d/wrong/sum.cu", SUM_WITH(OWN_INDEX "if (i <= n) c[i] = a[i] - b[i];"));
    assert_holds(CLASS("d"), "Near misses (1)");
    assert_file(
        "out/grades.csv",
        kb_say("student,id,sum,total\nblock,block,%s,%s\nslip,slip,%s,%s\nwrong,wrong,%s,%s\n",
               credits[_i].one_block, credits[_i].one_block, credits[_i].slip, credits[_i].slip,
               credits[_i].wrong, credits[_i].wrong)
            .text);
    assert_holds(text_in("out/overview.html"),
                 "right in 6 of 6 cases, 4 of them unsafe; out-of-bounds on line 3");
    assert_lacks(text_in("out/feedback/slip.txt"), "777");
}

START_TEST(no_case_earns_credit_for_the_hosts_work)
{
    NEEDS_SIMULATOR();
    lay_small_exercise();
    COURSE("exercises = sum\npartial_credit = per case\nunsafe_credit = 100%\n");
    lay("d/host/sum.cu", SUM_WITH("c[n] = 0;"));
    lay("d/host/sum.c",
        "#include \"kb.h\"\nstatic float x[999], y[999];\n"
        "kb_status add_launch(kb_kernel *k, kb_buffer *a, kb_buffer *b, kb_buffer *c, int n) {\n"
        "kb_buffer_read(a, x, 4 * n);\nkb_buffer_read(b, y, 4 * n);\n"
        "for (int i = 0; i < n; i++) x[i] += y[i];\nreturn kb_buffer_write(c, x, 4 * n);\n}\n");
    assert_lacks(CLASS("d", "--only=sum"), "Near misses");
    assert_holds(text_in("out/feedback/host.txt"), "host-work");
    assert_file("out/grades.csv", "student,id,sum,total\nhost,host,0,0\n");
}

#define BOOK(a, b, c, d) "Name,ID,Lab\nAda,a," a "\nBo,b," b "\nCy,c," c "\nDi,d," d "\n"

START_TEST(a_total_waits_for_the_parts_marked_by_hand)
{
    lay("d/a/x", "");
    lay("d/b/x", "");
    lay("export.csv", BOOK("", "", "", ""));
    COURSE("exercises = add\nby_hand = report: 8, live demo: 2\npoints = 30\ncolumn = Lab\n"
           "deadline = 2027-02-05\nlate = 50%\n");
    ADJUST("everyone,live demo,2\na,add,20\na,Report,6,Clear\nc,partner,a\nb,live demo,1\n"
           "a,submitted,2027-02-06\nb,submitted,2027-02-01\n");
    const char *printed = CLASS("d", "--gradebook=export.csv");
    assert_holds(printed, "To mark by hand (1)\n  - Bo (b): report\n");
    assert_file("out/grades.csv", "student,id,add,report,live demo,total\nAda,a,20,6,2,14\n"
                                  "Bo,b,0,,1,\nCy,c,0,6,2,4\n");
    assert_file("out/gradebook.csv", BOOK("14", "", "4", ""));
    assert_holds(text_in("out/feedback/a.txt"), "6/8     marked by hand: Clear\n");
    assert_holds(text_in("out/feedback/a.txt"), "14/30");

    COURSE("exercises = add\nby_hand = report: 8\n");
    lay("export.csv", "Name,add,report\na,,\n");
    ADJUST("a,report,7.5\n");
    CLASS("d", "--gradebook=export.csv");
    assert_file("out/gradebook.csv", "Name,add,report\na,0,7.5\n");
    ADJUST("a,report,9\n");
    assert_holds(run_class(2, (const char *[]){"d", NULL}), "report is out of 8, not 9");
}

static const char *const changes[][2] = {
    {"a,bonus,3\na,bonus,+0.5\nb,penalty,-1\nc,penalty,99\n", BOOK("13.5", "7", "0", "")},
    {"everyone,bonus,10%\nb,penalty,25 %\nc,total,5\n", BOOK("11", "6.8", "5.5", "")},
    {"b,add,3\n*,add,9\n", BOOK("10", "2.4", "7.2", "")},
    {"b,extension,1 hour\nc,extension,3 days\neveryone,extension,1 day\n",
     BOOK("10", "9", "10", "")},
};

/* Before these, each has 10 points, and b and c are two days late. */
START_TEST(bonuses_penalties_and_changes_for_everyone_add_up)
{
    lay("d/a/x", "");
    lay("d/b/x", "");
    lay("d/c/x", "");
    lay("export.csv", BOOK("", "", "", ""));
    COURSE("exercises = add\ncolumn = Lab\ndeadline = 2027-02-05\nlate = 10% per day\n");
    lay("out/adjustments.csv",
        kb_say("everyone,add,10\neveryone,submitted,2027-02-07 12:00\na,add,10\n"
               "a,submitted,2027-02-01\n%s",
               changes[_i][0])
            .text);
    CLASS("d", "--gradebook=export.csv");
    assert_file("out/gradebook.csv", changes[_i][1]);
}

START_TEST(staff_see_the_hidden_case_that_a_student_does_not)
{
    NEEDS_SIMULATOR();
    lay_small_exercise();
    COURSE("exercises = sum\n");
    lay("d/a/sum.cu", SUM_WITH(OWN_INDEX "if (i < n) c[i] = i == 770 ? 5 : a[i] + b[i];"));
    assert_holds(run_class(2, (const char *[]){"d", "--replay=a", NULL}), "grade the class first");
    CLASS("d");
    const char *feedback = text_in("out/feedback/a.txt"),
               *stored = text_in("out/results/a/sum.json");
    assert_lacks(feedback, "770] is");
    const char *shown = CLASS("d", "--replay=a");
    assert_holds(shown, "That is the stored verdict and score");
    assert_holds(shown, "the hidden case f (n = 777)");
    const char *values = strstr(shown, "c[770] is 5, but should be ");
    ck_assert_msg(values, "%s", shown);
    assert_holds(CLASS("d", "--replay=a", "--case=f"), kb_say("%.33s", values).text);

    lay("d/a/sum.cu", RIGHT_ADD);
    assert_holds(CLASS("d", "--replay=a"), "The stored result differs: wrong");
    assert_file("out/results/a/sum.json", stored);
    assert_file("out/feedback/a.txt", feedback);
}

#define TREE_SUM(helper, s, t, step, gap)                                                          \
    "__device__ float " helper "(const float *x, int i, int n) { return i < n ? x[i] : 0; }" gap   \
    "__global__ void sum_blocks(const float *x, float *partial, int n) {" gap                      \
    "__shared__ float " s "[256];" gap "int " t " = threadIdx.x;" gap s "[" t "] = " helper        \
    "(x, blockIdx.x * 256 + " t ", n);" gap "for (int h = 128; h > 0; " step                       \
    ") { __syncthreads();" gap "if (" t " < h) " s "[" t "] += " s "[" t " + h]; }" gap "if (" t   \
    " == 0) partial[blockIdx.x] = " s "[0]; }\n"

/* Nothing need compile for this. */
START_TEST(the_same_answers_are_listed_unless_inevitable)
{
    setenv("KB_LOWER", "/nonexistent", 1);
    lay("d/a/sum-blocks.cu", TREE_SUM("load", "sums", "me", "h /= 2", "\n"));
    lay("d/b/sum-blocks.cu", TREE_SUM("fetch", "x2", "y", "h/=2", " /* mine */\r\n\t"));
    lay("d/c/sum-blocks.cu", TREE_SUM("load", "sums", "me", "h >>= 1", "\n"));
    lay("d/e/sum-blocks.cu", TREE_SUM("load", "sums", "me", "h >>= 1", "\n"));
    lay("d/a/add.cu", RIGHT_ADD);
    lay("d/b/add.cu", RIGHT_ADD);
    ADJUST("c,partner,e\n");
    assert_holds(CLASS("d"), "Answers that match each other (1)");
    assert_holds(text_in("out/overview.html"),
                 "the same sum-blocks.cu, names and layout aside: a; b<");
}

Suite *test_suite(void)
{
    TCase *credit = tcase_create("credit");
    tcase_add_checked_fixture(credit, enter_empty_folder, NULL);
    tcase_add_loop_test(credit, a_slip_earns_more_than_a_misunderstanding, 0, KB_COUNT(credits));
    tcase_add_test(credit, no_case_earns_credit_for_the_hosts_work);
    TCase *grade = tcase_create("grade");
    tcase_add_checked_fixture(grade, enter_empty_folder, NULL);
    tcase_add_test(grade, a_total_waits_for_the_parts_marked_by_hand);
    tcase_add_loop_test(grade, bonuses_penalties_and_changes_for_everyone_add_up, 0,
                        KB_COUNT(changes));
    tcase_add_test(grade, staff_see_the_hidden_case_that_a_student_does_not);
    tcase_add_test(grade, the_same_answers_are_listed_unless_inevitable);
    Suite *suite = suite_create("whole-grade");
    suite_add_tcase(suite, credit);
    suite_add_tcase(suite, grade);
    return suite;
}
