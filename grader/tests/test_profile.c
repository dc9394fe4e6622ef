/* The profile's text and page: from the command, and from costs that are made up to be awkward. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "profile/profile.h"
#include "tests/harness.h"

#define ASSERT_HAS(text, part) ck_assert_msg(strstr(text, part), "no %s in:\n%.3000s", part, text)
#define ASSERT_LACKS(text, part)                                                                   \
    ck_assert_msg(!strstr(text, part), "%s is in:\n%.3000s", part, text)

static const char UNPADDED[] =
    "__global__ void transpose(const float *in, float *out, int rows, int cols) {\n"
    "    __shared__ float tile[32][32]; // </td><script>alert(1)</script> \x1b[2J\n"
    "    int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;\n"
    "    for (int r = threadIdx.y; r < 32; r += 8)\n"
    "        if (top + r < rows && left + x < cols)\n"
    "            tile[r][x] = in[(top + r) * cols + left + x];\n"
    "    __syncthreads();\n"
    "    for (int c = threadIdx.y; c < 32; c += 8)\n"
    "        if (left + c < cols && top + x < rows)\n"
    "            out[(left + c) * rows + top + x] = tile[x][c];\n"
    "}\n";

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

START_TEST(the_command_shows_a_bank_conflict_on_its_line)
{
    SKIP_UNLESS(KB_CLANG[0], "the simulator needs clang and LLVM");
    char *kernel = kb_format("%s/try.cu", getenv("TMPDIR"));
    char *path = kb_format("%s/try.html", getenv("TMPDIR"));
    ck_assert_int_eq(kb_write_file(kernel, UNPADDED, strlen(UNPADDED)), KB_OK);
    const char *argv[] = {
        KB_BUILD_DIR "/kernelbook", "profile", "transpose", kernel, "--html", path, NULL};
    kb_process_result run = {0};
    unsetenv("CLICOLOR_FORCE");
    ck_assert_int_eq(kb_process_run(&(kb_process_desc){.argv = argv}, &run), KB_OK);
    const char *text = kb_text_string(&run.output);
    ck_assert_msg(run.exit_code == 0, "%.2000s%.1000s", text, kb_text_string(&run.errors));
    ASSERT_HAS(text, "modelled for the NVIDIA H100");
    ASSERT_HAS(text, " 4.0         1.0     6 |");
    ASSERT_HAS(text, " 4.0  32.0    10 |             out[(left");
    ASSERT_HAS(text, "Bank conflicts set the pace: on line 10");
    ASSERT_HAS(text, "Occupancy   100%");
    ASSERT_LACKS(text, "\x1b");

    kb_text page = {0};
    ck_assert_int_eq(kb_read_file(path, 1 << 20, &page), KB_OK);
    ASSERT_HAS(page.data, "aria-label=\"Roofline\"");
    ASSERT_HAS(page.data, "<code>tile</code> in shared memory, in 32 passes");
    ASSERT_HAS(page.data, "<code>in</code> in global memory, moving 4 sectors");
    ck_assert_uint_eq(occurrences(page.data, "<rect class=\"conflict\""), 31);
    ASSERT_HAS(page.data, "&#60;/td&#62;&#60;script&#62;");
    ASSERT_LACKS(page.data, "<script");
    ASSERT_LACKS(page.data, "://");
    kb_text_free(&page);
    kb_process_result_free(&run);
    free(path);
    free(kernel);
}
END_TEST

/* Both outputs, one after the other; malloc'd. */
static char *render(const judge_costs *costs)
{
    judge_result result = {.exercise = "add"};
    char *printed = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&printed, &size);
    profile_print(&(printer){.file = file}, &result, costs);
    fclose(file);
    kb_text page = {0};
    profile_html(&page, &result, costs);
    char *both = kb_format("%s%s", printed, page.data);
    kb_text_free(&page);
    free(printed);
    return both;
}

START_TEST(names_stay_text_and_empty_counts_stay_numbers)
{
    static kb_launch_cost launches[2];
    launches[0] = (kb_launch_cost){
        .kernel = "k<b>\x1b",
        .microseconds = 9,
        .files = {"<u>.h"},
        .line_count = 1,
        .lines = {{.line = 900}},
        .picture_count = 1,
        .pictures = {{.line = 900, .name = "<i>", .size = 16, .mask = 3, .offsets = {0, 4096}}}};
    launches[1] = launches[0];
    launches[1].microseconds = 20;
    char *both = render(&(judge_costs){
        .file = "<s>.cu", .source = "\xff\r\nlast", .launch_count = 2, .launches = launches});
    const char *page = strstr(both, "<!DOCTYPE");
    ASSERT_HAS(both, "29.0 us, modelled");
    ASSERT_HAS(both, "20.0 us, the slowest of its 2 launches");
    ASSERT_HAS(both, "900 | (in <u>.h)");
    ASSERT_LACKS(both, "\x1b");
    ASSERT_LACKS(both, "nan");
    static const char *const markup[] = {"k<b>", "<u>", "<i>", "<s>"};
    for (size_t i = 0; i < KB_COUNT(markup); i++)
        ASSERT_LACKS(page, markup[i]);
    ck_assert_uint_eq(occurrences(page, "<rect class=\"used\""), 8);
    ck_assert_uint_eq(occurrences(page, "<rect class=\"moved\""), 2);
    free(both);
}
END_TEST

START_TEST(lines_far_from_any_cost_are_left_out)
{
    kb_text source = {0};
    for (int line = 1; line <= 100; line++)
        kb_text_printf(&source, "line_%d;\n", line);
    static kb_launch_cost launch = {.microseconds = 9,
                                    .files = {"add.cl"},
                                    .line_count = 2,
                                    .lines = {{.line = 10}, {.line = 50}}};
    char *both = render(&(judge_costs){
        .file = "add.cl", .source = source.data, .launch_count = 1, .launches = &launch});
    ASSERT_HAS(both, "13 | line_13;\n       | ...\n    47 | line_47;");
    ASSERT_LACKS(both, "line_6;");
    ASSERT_LACKS(both, "line_54;");
    free(both);
    kb_text_free(&source);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("profile");
    TCase *views = tcase_create("views");
    tcase_add_test(views, the_command_shows_a_bank_conflict_on_its_line);
    tcase_add_test(views, names_stay_text_and_empty_counts_stay_numbers);
    tcase_add_test(views, lines_far_from_any_cost_are_left_out);
    suite_add_tcase(suite, views);
    return suite;
}
