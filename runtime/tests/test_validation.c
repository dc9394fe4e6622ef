/* What the core refuses before any back end sees it. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "core/core.h"
#include "tests/targets.h"

#define KERNELS "runtime/tests/backends/kernels"

static kb_device *dev;
static kb_buffer *x;

static void open_sim(void)
{
    EXPECT_OK(kb_device_open(NULL, &dev));
    EXPECT_OK(kb_buffer_create(dev, &(kb_buffer_desc){.size = 1024, .label = "x"}, &x));
}

static void close_sim(void)
{
    kb_device_close(dev);
}

START_TEST(devices_are_chosen_by_id)
{
    kb_device *other = dev;
    EXPECT_FAILURE(kb_device_open("simulator", &other), KB_NO_DEVICE, "use sim, opencl, cuda");
    ck_assert_ptr_null(other);
    EXPECT_FAILURE(kb_device_open("remote:x", &other), KB_NO_DEVICE, "names no socket");
    setenv("KB_DEVICE", "opencl:99", 1);
    EXPECT_FAILURE(kb_device_open(NULL, &other), KB_NO_DEVICE, "");
    setenv("KB_LANG", "fortran", 1);
    EXPECT_FAILURE(kb_device_open("sim", &other), KB_INVALID, "set it to cl or cu");

    static const kb_device_info infos[] = {{.id = "opencl:0:0", .type = KB_DEVICE_CPU},
                                           {.id = "opencl:0:1", .type = KB_DEVICE_CPU},
                                           {.id = "opencl:10:0", .type = KB_DEVICE_GPU},
                                           {.id = "opencl:10:1", .type = KB_DEVICE_GPU}};
    static const char *const ids[] = {"opencl:0", "opencl:0:1", "opencl", "opencl:10:1"};
    size_t index = 0;
    for (size_t i = 0; i < KB_COUNT(ids); i++) {
        EXPECT_OK(kb_choose_device(infos, KB_COUNT(infos), ids[i], &index));
        ck_assert_uint_eq(index, i);
    }
    EXPECT_FAILURE(kb_choose_device(infos, 4, "opencl:1", &index), KB_NO_DEVICE, "from opencl:0:0");
}
END_TEST

START_TEST(buffer_descriptors)
{
    const struct {
        kb_buffer_desc desc;
        kb_status status;
        const char *words;
    } cases[] = {
        {{0, 0, NULL, "y"}, KB_INVALID, "buffer \"y\": .size is 0"},
        {{4, KB_READ_ONLY | KB_WRITE_ONLY, NULL, NULL}, KB_INVALID, "choose one"},
        {{4, KB_USE_HOST | KB_COPY_HOST, "abc", NULL}, KB_INVALID, "excludes KB_COPY_HOST"},
        {{4, KB_USE_HOST | KB_ALLOC_HOST, "abc", NULL}, KB_INVALID, "excludes KB_ALLOC_HOST"},
        {{4, KB_COPY_HOST, NULL, NULL}, KB_INVALID, ".host is NULL"},
        {{4, 0, "abc", NULL}, KB_INVALID, "add KB_COPY_HOST"},
        {{4, 1 << 9, NULL, NULL}, KB_INVALID, "unknown bits"},
        {{(size_t)-8, 0, NULL, NULL}, KB_NO_MEMORY, "negative number -8"},
        {{3001, 0, NULL, NULL}, KB_NO_MEMORY, "at most 3000"},
        {{3000, 0, NULL, NULL}, KB_NO_MEMORY, "beside the 1024 in use"},
    };
    dev->info.max_buffer_size = 3000;
    dev->info.global_memory = 4000;
    for (size_t i = 0; i < KB_COUNT(cases); i++) {
        kb_buffer *buffer = x;
        EXPECT_FAILURE(kb_buffer_create(dev, &cases[i].desc, &buffer), cases[i].status,
                       cases[i].words);
        ck_assert_ptr_null(buffer);
    }
    kb_buffer_destroy(x);
    test_buffer(dev, NULL, 3000);
}
END_TEST

START_TEST(copies)
{
    char host[1024];
    kb_event *event = (kb_event *)host;
    EXPECT_FAILURE(kb_buffer_read(x, host, 4096), KB_INVALID,
                   "buffer \"x\": reading 4096 bytes, but it holds 1024");
    EXPECT_FAILURE(kb_buffer_write(x, NULL, 4), KB_INVALID, "host pointer is NULL");
    EXPECT_OK(kb_buffer_write(x, NULL, 0));
    EXPECT_FAILURE(kb_buffer_write_async(x, host, &(kb_copy_desc){.event = &event}), KB_INVALID,
                   "no .size");
    ck_assert_ptr_null(event);
    EXPECT_FAILURE(
        kb_buffer_read_async(x, host, &(kb_copy_desc){.size = 8, .offset = SIZE_MAX - 3}),
        KB_INVALID, "at offset");
    EXPECT_FAILURE(kb_buffer_read_async(x, host, &(kb_copy_desc){.size = 8, .source_offset = 8}),
                   KB_INVALID, "only for kb_buffer_copy");
    EXPECT_FAILURE(kb_buffer_copy(x, x, &(kb_copy_desc){.size = 8, .offset = 7}), KB_INVALID,
                   "overlap");
    EXPECT_OK(kb_buffer_copy(x, x, &(kb_copy_desc){.size = 8, .offset = 8}));
    EXPECT_FAILURE(kb_buffer_copy(x, x, &(kb_copy_desc){.size = 8, .source_offset = 1017}),
                   KB_INVALID, "reading 8 bytes at offset 1017");
}
END_TEST

START_TEST(geometry)
{
    static const struct {
        size_t groups[3], threads[3];
        const char *words;
    } cases[] = {
        {{0}, {1}, ".groups[0] is 0"},
        {{1}, {0}, ".threads[0] is 0"},
        {{1, 0, 2}, {1}, ".groups[1] is 0"},
        {{1, 1}, {512, 512}, "512 x 512 = 262144 threads"},
        {{1}, {1ULL << 32, 1ULL << 32}, "too large"},
        {{1}, {1, 1, 128}, ".threads[2] is 128"},
        {{1, 1 << 16}, {1}, ".groups[1] is 65536"},
        {{(size_t)-1}, {1}, "negative number -1"},
        {{INT32_MAX, 65535, 65535}, {1024}, "too many to count"},
    };
    kb_kernel *kernel = NULL;
    EXPECT_OK(kb_kernel_load(dev, KERNELS, "increment", &kernel));
    for (size_t i = 0; i < KB_COUNT(cases); i++) {
        kb_launch_desc launch = {.args = {kb_buf(x)}};
        memcpy(launch.groups, cases[i].groups, sizeof launch.groups);
        memcpy(launch.threads, cases[i].threads, sizeof launch.threads);
        EXPECT_FAILURE(kb_launch(kernel, &launch), KB_INVALID, cases[i].words);
    }
    ck_assert(kb_groups_for(0, 8) == 0 && kb_groups_for(8, 8) == 1 && kb_groups_for(9, 8) == 2);
    ck_assert_uint_eq(kb_groups_for(SIZE_MAX, 2), SIZE_MAX / 2 + 1);
}
END_TEST

START_TEST(local_memory_adds_up)
{
    kb_kernel *kernel = NULL;
    EXPECT_OK(kb_kernel_load(dev, KERNELS ".cu", "bounded", &kernel));
    size_t rest = dev->info.local_memory - 4096;
    kb_launch_desc launch = {.groups = {1}, .threads = {32}, .args = {kb_local(rest), kb_buf(x)}};
    EXPECT_OK(kb_launch(kernel, &launch));
    launch.args[2] = kb_local(1);
    EXPECT_FAILURE(kb_launch(kernel, &launch), KB_INVALID,
                   "a block needs 4096 bytes of shared memory for its own");
    launch.args[2] = kb_local(-rest);
    EXPECT_FAILURE(kb_launch(kernel, &launch), KB_INVALID, "of shared memory");
}
END_TEST

START_TEST(foreign_and_stale_handles)
{
    kb_device *other = NULL;
    kb_queue *queue = NULL;
    kb_kernel *kernel = NULL;
    EXPECT_OK(kb_device_open("sim", &other));
    EXPECT_OK(kb_queue_create(other, &queue));
    EXPECT_OK(kb_kernel_load(other, KERNELS, "increment", &kernel));
    kb_buffer *y = test_buffer(other, NULL, 8);
    kb_launch_desc launch = {.groups = {1}, .threads = {1}, .args = {kb_buf(x)}};
    EXPECT_FAILURE(kb_launch(kernel, &launch), KB_INVALID, "buffer \"x\" belongs to another");
    EXPECT_FAILURE(kb_buffer_copy(x, y, &(kb_copy_desc){.size = 4}), KB_INVALID,
                   "different open devices");
    EXPECT_FAILURE(kb_buffer_write_async(x, "abc", &(kb_copy_desc){.size = 4, .queue = queue}),
                   KB_INVALID, ".queue belongs to another");
    kb_buffer_destroy(x);
    kb_buffer_destroy(x);
    test_buffer(dev, NULL, 1024);
    EXPECT_FAILURE(kb_launch(kernel, &launch), KB_INVALID,
                   ".args[0] (x): buffer \"x\" was already destroyed");
    launch.args[0] = kb_buf(NULL);
    EXPECT_FAILURE(kb_launch(kernel, &launch), KB_INVALID, "the buffer is NULL");
    launch.args[0] = kb_buf((kb_buffer *)&launch);
    EXPECT_FAILURE(kb_launch(kernel, &launch), KB_INVALID, "not a live buffer");

    kb_device_close(other);
    kb_buffer_destroy(y);
    EXPECT_FAILURE(kb_launch(kernel, &launch), KB_INVALID, "already freed");
    EXPECT_FAILURE(kb_queue_finish(queue), KB_INVALID, "already destroyed");
    EXPECT_FAILURE(kb_device_finish(other), KB_INVALID, "already closed");
    for (int i = 0; i < 3000; i++) /* more than are remembered */
        kb_buffer_destroy(test_buffer(dev, NULL, 1));
    EXPECT_FAILURE(kb_buffer_zero(y), KB_INVALID, "kb_buffer_zero");
}
END_TEST

START_TEST(sources)
{
    static char huge[KB_MAX_SOURCE_SIZE + 1];
    static const struct {
        const char *bytes;
        size_t size;
        const char *words;
    } files[] = {
        {"", 0, "k.cl is empty"},
        {"\xEF\xBB\xBF \r\n", 6, "k.cl is empty"},
        {"\177ELF\2\1\0", 7, "binary file"},
        {"\xFF\xFEk\0", 4, "UTF-16"},
        {huge, sizeof huge, "too large"},
    };
    kb_program *program = NULL;
    ck_assert_int_eq(chdir(getenv("TMPDIR")), 0);
    for (size_t i = 0; i < KB_COUNT(files); i++) {
        EXPECT_OK(kb_write_file("k.cl", files[i].bytes, files[i].size));
        EXPECT_FAILURE(kb_program_build(dev, &(kb_program_desc){.path = "k"}, &program),
                       KB_BUILD_FAILED, files[i].words);
    }
    static const struct {
        kb_program_desc desc;
        kb_status status;
        const char *words;
    } cases[] = {
        {{.path = NULL}, KB_INVALID, "nothing to build"},
        {{.path = "k.txt"}, KB_INVALID, "names no kernel language"},
        {{.path = "k.cl", .language = KB_CUDA}, KB_INVALID, "named as OpenCL"},
        {{.path = "k.cu"}, KB_UNSUPPORTED, "does not run"},
        {{.source = ";", .defines = {"A", "-DB"}}, KB_INVALID, ".defines[1]"},
        {{.source = ";", .defines = {"A=1\n#error"}}, KB_INVALID, "on one line"},
    };
    dev->info.languages = KB_OPENCL;
    for (size_t i = 0; i < KB_COUNT(cases); i++)
        EXPECT_FAILURE(kb_program_build(dev, &cases[i].desc, &program), cases[i].status,
                       cases[i].words);
}
END_TEST

START_TEST(the_example_runs)
{
    kb_process_result result;
    setenv("KB_LANG", _i ? "cu" : "cl", 1);
    ck_assert_int_eq(chdir("runtime/examples"), 0);
    EXPECT_OK(kb_process_run(
        &(kb_process_desc){.argv = (const char *[]){KB_BUILD_DIR "/examples/add", NULL}}, &result));
    ck_assert_msg(result.exit_code == 0 && strstr(kb_text_string(&result.output), "11 22 33\n"),
                  "%s", kb_text_string(&result.errors));
    kb_process_result_free(&result);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("validation");
    TCase *tcase = tcase_create("validation");
    tcase_add_checked_fixture(tcase, open_sim, close_sim);
    tcase_add_test(tcase, devices_are_chosen_by_id);
    tcase_add_test(tcase, buffer_descriptors);
    tcase_add_test(tcase, copies);
    tcase_add_test(tcase, geometry);
    tcase_add_test(tcase, local_memory_adds_up);
    tcase_add_test(tcase, foreign_and_stale_handles);
    tcase_add_test(tcase, sources);
    tcase_add_loop_test(tcase, the_example_runs, 0, 2);
    suite_add_tcase(suite, tcase);
    return suite;
}
