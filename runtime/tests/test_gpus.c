/* GPU files, and the limits, properties and times that follow from one. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "compat/cudart/cudart.h"
#include "sim/sim.h"
#include "tests/harness.h"
#include "tests/probe.h"

static char *built_in_file_with(const char *line)
{
    kb_text text = {0};
    kb_gpu_write(kb_sim_gpu(), &text);
    kb_text_printf(&text, "%s\n", line);
    return kb_text_take(&text);
}

START_TEST(a_gpu_file_reads_back_and_ignores_newer_names)
{
    char *text = built_in_file_with("from_a_later_release = 3");
    kb_gpu read;
    ck_assert_int_eq(kb_gpu_parse(text, "x.ini", &read), KB_OK);
    ck_assert_str_eq(read.name, "NVIDIA H100 80GB HBM3");
#define SAME(name, ...) ck_assert_double_eq(read.name, kb_sim_gpu()->name);
    KB_GPU_CONSTANTS(SAME)
    KB_GPU_PROPERTIES(SAME)
#undef SAME
    free(text);
}
END_TEST

START_TEST(a_bad_gpu_file_is_refused_with_its_cause)
{
    static const char *const cases[][2] = {
        {"units = -4", "units must be a positive"},  {"units = 0", "units must be a positive"},
        {"units = 1,5", "units must be a positive"}, {"clock_mhz =", "clock_mhz must be"},
        {"what is this", "expected `name = value`"}, {"format = 2", "`format = 1`"},
        {"capability = 8.6", "as in sm_90"},         {"threads_per_group = 2048", "from 1 to 1024"},
    };
    kb_gpu gpu;
    for (size_t i = 0; i < KB_COUNT(cases); i++) {
        char *text = built_in_file_with(cases[i][0]);
        ck_assert_int_eq(kb_gpu_parse(text, "x.ini", &gpu), KB_INVALID);
        ck_assert_msg(strstr(kb_last_error(), cases[i][1]), "%s", kb_last_error());
        free(text);
    }
    ck_assert_int_eq(kb_gpu_parse("format = 1\nname = x\n", "x.ini", &gpu), KB_INVALID);
    ck_assert_ptr_nonnull(strstr(kb_last_error(), "x.ini: units is missing"));
}
END_TEST

static void model(const char *lines)
{
    kb_text text = {0};
    char *path = kb_format("%s/model.ini", getenv("TMPDIR"));
    ck_assert_int_eq(kb_read_file("runtime/tests/gpus/format-1.ini", 1 << 16, &text), KB_OK);
    kb_text_printf(&text, "%s", lines);
    ck_assert_int_eq(kb_write_file(path, text.data, text.length), KB_OK);
    setenv("KB_GPU_MODEL", path, 1);
    kb_text_free(&text);
    free(path);
}

START_TEST(a_file_of_the_first_release_opens_whole)
{
    model("");
    ck_assert_int_eq(kb_cost_load_model(), KB_OK);
    ck_assert_double_eq(kb_sim_gpu()->units, 132);
    ck_assert_double_eq(kb_sim_gpu()->pinned_download_gbs, 46.78);
    ck_assert_double_eq(kb_sim_gpu()->capability, 90);
    ck_assert_double_eq(kb_sim_gpu()->local_bytes_per_group, 48 << 10);
}
END_TEST

START_TEST(the_environment_names_another_gpu)
{
    model("name = Slow Card\ntransfer_us = 10\npinned_upload_gbs = 2\n");
    ck_assert_str_eq(kb_cost_gpu_name(), "Slow Card");
    ck_assert_double_eq(kb_cost_transfer(KB_COST_TO_DEVICE, 2000000, true), 1010);
}
END_TEST

START_TEST(a_missing_gpu_file_is_an_error)
{
    kb_device *dev = NULL;
    setenv("KB_GPU_MODEL", "no-such-gpu.ini", 1);
    ck_assert_int_eq(kb_device_open("sim", &dev), KB_NOT_FOUND);
    ck_assert_ptr_nonnull(strstr(kb_last_error(), "KB_GPU_MODEL"));
}
END_TEST

START_TEST(properties_follow_the_file)
{
    model("units = 40\nclock_mhz = 1590\ncapability = 75\nwarps_per_unit = 32\nl2_size_bytes = "
          "4194304\n");
    cudaDeviceProp cuda;
    ck_assert_int_eq(cudaGetDeviceProperties(&cuda, 0, (kb_cuda_site){__FILE__, __LINE__}),
                     cudaSuccess);
    ck_assert_int_eq(cuda.multiProcessorCount, 40);
    ck_assert_int_eq(cuda.clockRate, 1590000);
    ck_assert_int_eq(10 * cuda.major + cuda.minor, 75);
    ck_assert_int_eq(cuda.maxThreadsPerMultiProcessor, 1024);
    ck_assert_int_eq(cuda.l2CacheSize, 4 << 20);
}
END_TEST

static probe_result run_probe(void)
{
    static const char source[] = "__global__ void probe(const unsigned long *in, unsigned long "
                                 "*out) { *out = __CUDA_ARCH__; }";
    return probe_run(
        &(probe_desc){.program = {.path = "k.cu", .source = source}, .output_count = 1});
}

/* The rounds share one cache, which must tell the architectures apart. */
START_TEST(kernels_see_the_capability)
{
    SKIP_UNLESS(KB_CLANG[0], "the simulator needs clang and LLVM");
    model(_i ? "capability = 75\n" : "");
    probe_result result = run_probe();
    ck_assert_msg(result.status == KB_OK, "%s", result.error);
    ck_assert_uint_eq(result.outputs[0], _i ? 750 : 900);
    free(result.outputs);
}
END_TEST

START_TEST(limits_follow_the_file)
{
    SKIP_UNLESS(KB_CLANG[0], "the simulator needs clang and LLVM");
    model("threads_per_group = 32\n");
    probe_result result = run_probe();
    ck_assert_msg(result.status == KB_INVALID && strstr(result.error, "32"), "%s", result.error);
    free(result.outputs);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("gpus");
    TCase *all = tcase_create("gpus");
    tcase_add_test(all, a_gpu_file_reads_back_and_ignores_newer_names);
    tcase_add_test(all, a_bad_gpu_file_is_refused_with_its_cause);
    tcase_add_test(all, the_environment_names_another_gpu);
    tcase_add_test(all, a_missing_gpu_file_is_an_error);
    tcase_add_test(all, a_file_of_the_first_release_opens_whole);
    tcase_add_test(all, properties_follow_the_file);
    tcase_add_test(all, limits_follow_the_file);
    tcase_add_loop_test(all, kernels_see_the_capability, 0, 2);
    suite_add_tcase(suite, all);
    return suite;
}
