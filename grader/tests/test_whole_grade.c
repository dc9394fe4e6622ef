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

Suite *test_suite(void)
{
    TCase *credit = tcase_create("credit");
    tcase_add_checked_fixture(credit, enter_empty_folder, NULL);
    tcase_add_loop_test(credit, a_slip_earns_more_than_a_misunderstanding, 0, KB_COUNT(credits));
    tcase_add_test(credit, no_case_earns_credit_for_the_hosts_work);
    Suite *suite = suite_create("whole-grade");
    suite_add_tcase(suite, credit);
    return suite;
}
