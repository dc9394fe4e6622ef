/* Building programs, on every back end that this machine has. */
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/base.h"
#include "core/core.h"
#include "tests/targets.h"

/* A kernel `answer` whose body, on line 3, sets *out. */
static char *source_of(const kb_device *dev, const char *first_line, const char *body)
{
    bool cuda = kb_device_language(dev) == KB_CUDA;
    return kb_format("%s\r\n%s void answer(%s int *out)\r\n{ %s }", first_line,
                     cuda ? "__global__" : "__kernel", cuda ? "" : "__global", body);
}

static kb_status build(kb_device *dev, const char *first_line, const char *body,
                       kb_program_desc desc, kb_program **out)
{
    char *source = source_of(dev, first_line, body);
    desc.source = source;
    kb_status status = kb_program_build(dev, &desc, out);
    free(source);
    return status;
}

static int answer_of(kb_device *dev, kb_program *program)
{
    kb_kernel *kernel = NULL;
    int answer = 0;
    kb_buffer *out = test_buffer(dev, NULL, sizeof answer);
    EXPECT_OK(kb_program_kernel(program, "answer", &kernel));
    kb_launch_desc launch = {.groups = {1}, .threads = {1}, .args = {kb_long(0)}};
    EXPECT_FAILURE(kb_launch(kernel, &launch), KB_INVALID, "the kernel takes a buffer");
    launch.args[0] = kb_buf(out);
    EXPECT_OK(kb_launch(kernel, &launch));
    EXPECT_OK(kb_buffer_read(out, &answer, sizeof answer));
    kb_program_destroy(program);
    return answer;
}

START_TEST(takes_defines_and_a_byte_order_mark)
{
    OPEN_TARGET(dev);
    kb_program *program = NULL;
    kb_program_desc desc = {.defines = {"FLAG", "SUM=(30 + 10)", "TWICE(x)=(2 * (x))"}};
    EXPECT_OK(build(dev, "\xEF\xBB\xBF", "*out = SUM + TWICE(FLAG);", desc, &program));
    ck_assert_int_eq(answer_of(dev, program), 42);
    desc.defines[1] = "SUM=5";
    EXPECT_OK(build(dev, "\xEF\xBB\xBF", "*out = SUM + TWICE(FLAG);", desc, &program));
    ck_assert_int_eq(answer_of(dev, program), 7);
}
END_TEST

START_TEST(errors_name_the_file_and_line)
{
    OPEN_TARGET(dev);
    kb_program *program = NULL;
    kb_program_desc desc = {.path = "my kernel", .defines = {"A", "B"}};
    EXPECT_FAILURE(build(dev, "", "*out = missing;", desc, &program), KB_BUILD_FAILED,
                   "my kernel:3:");
    ck_assert_ptr_nonnull(strstr(kb_last_error(), "missing"));
    ck_assert_ptr_null(program);
}
END_TEST

/* The second build comes from the cache. */
START_TEST(keeps_warnings_and_parameters)
{
    OPEN_TARGET(dev);
    dev->info.platform[0] = '?'; /* PoCL, known by name, would be left to its own cache */
    /* NVIDIA's driver has a cache too, which forgets warnings, so the source must be new to it. */
    int unique = (int)(kb_mix(time(NULL), getpid()) % 1000000000);
    char *body = kb_format("*out = %d;", unique);
    for (int round = 0; round < 2; round++) {
        kb_program *program = NULL;
        EXPECT_OK(build(dev, "#warning look here", body, (kb_program_desc){.path = "w"}, &program));
        const char *log = kb_program_log(program);
        ck_assert_msg(strstr(log, "w:1:") && strstr(log, "look here"), "round %d: %s", round, log);
        ck_assert_int_eq(answer_of(dev, program), unique);
    }
    free(body);
}
END_TEST

START_TEST(sees_an_edited_header)
{
    OPEN_TARGET(dev);
    char *root = NULL;
    EXPECT_OK(kb_make_temp_dir(&root));
    char *header = kb_format("%s/my kernels/value.h", root);
    EXPECT_OK(kb_make_dirs(kb_say("%s/my kernels", root).text));
    char *path =
        kb_format("%s/my kernels/main%s", root, kb_language_extension(kb_device_language(dev)));
    char *source = source_of(dev, "#include \"value.h\"", "*out = VALUE;");
    EXPECT_OK(kb_write_file(path, source, strlen(source)));
    for (int value = 1; value <= 2; value++) {
        const char *text = value == 1 ? "#define VALUE 1\n" : "#define VALUE 2\n";
        kb_program *program = NULL;
        EXPECT_OK(kb_write_file(header, text, strlen(text)));
        EXPECT_OK(kb_program_build(dev, &(kb_program_desc){.path = path}, &program));
        ck_assert_int_eq(answer_of(dev, program), value);
    }
    free(source);
    free(path);
    free(header);
    free(root);
}
END_TEST

START_TEST(a_missing_kernel_lists_the_others)
{
    OPEN_TARGET(dev);
    kb_program *program = NULL;
    kb_kernel *kernel = NULL;
    EXPECT_OK(build(dev, "", "*out = 1;", (kb_program_desc){0}, &program));
    EXPECT_FAILURE(kb_program_kernel(program, "question", &kernel), KB_NOT_FOUND, "answer");
    EXPECT_OK(kb_program_build(dev, &(kb_program_desc){.source = "/* to do */"}, &program));
    EXPECT_FAILURE(kb_program_kernel(program, "question", &kernel), KB_NOT_FOUND, "question");
    EXPECT_FAILURE(kb_kernel_load(dev, "no/such", "k", &kernel), KB_NOT_FOUND, "no/such.c");
    ck_assert_ptr_null(kernel);
}
END_TEST

START_TEST(a_wild_write_is_a_fault_on_a_gpu)
{
    OPEN_TARGET(dev);
    if (kb_device_describe(dev)->type == KB_DEVICE_CPU) {
        test_skip("a CPU device would run a wild write in this process");
        return;
    }
    kb_program *program = NULL;
    kb_kernel *kernel = NULL;
    EXPECT_OK(build(dev, "", "out[1L << 38] = 1;", (kb_program_desc){0}, &program));
    EXPECT_OK(kb_program_kernel(program, "answer", &kernel));
    kb_launch_desc launch = {
        .groups = {1}, .threads = {1}, .args = {kb_buf(test_buffer(dev, NULL, 4))}};
    kb_status status = kb_launch(kernel, &launch);
    EXPECT_FAILURE(status != KB_OK ? status : kb_device_finish(dev), KB_KERNEL_FAULT, "");
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {
        takes_defines_and_a_byte_order_mark, errors_name_the_file_and_line,
        keeps_warnings_and_parameters,       sees_an_edited_header,
        a_missing_kernel_lists_the_others,   a_wild_write_is_a_fault_on_a_gpu,
    };
    Suite *suite = suite_create("programs");
    targets_add(suite, tests, KB_COUNT(tests), true);
    return suite;
}
