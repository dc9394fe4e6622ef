/* The half of the `cuda` back end that needs the toolkit but no GPU. */
#include <stdlib.h>
#include <string.h>

#include "backends/cuda/compiler.h"
#include "base/base.h"
#include "tests/targets.h"

#define NEEDS_NVRTC() SKIP_UNLESS(!kb_nvrtc_load(), "NVRTC is not installed")

static kb_program program = {.name = "dir/my.cu", .language = KB_CUDA};
static kb_cuda_source source;
static kb_cuda_binary binary;

static void release(void)
{
    free(source.text);
    kb_cuda_binary_free(&binary);
}

static kb_status compile(const char *text, unsigned architecture)
{
    release();
    source.text =
        kb_source_expand(&program, &(kb_source){text, NULL, (const char *[]){"D=1", NULL}});
    source.architecture = architecture;
    return kb_cuda_compile(&source, false, &binary);
}

static void expect_clean(const char *text)
{
    kb_status status = compile(text, 90);
    ck_assert_msg(status == KB_OK && !binary.log.length, "%.200s\n%.3000s", text, binary.log.data);
}

static kb_status describe(const char *name, kb_kernel *kernel)
{
    char *symbol = NULL;
    *kernel = (kb_kernel){.program = &program, .name = (char *)name};
    kb_status status = kb_cuda_describe_kernel(&source, binary.ptx.data, kernel, &symbol);
    ck_assert(status != KB_OK || strstr(binary.ptx.data, symbol));
    free(symbol);
    return status;
}

START_TEST(makes_a_cubin_or_else_ptx)
{
    NEEDS_NVRTC();
    for (int round = 0; round < 2; round++) { /* the second comes from the cache */
        expect_clean("__global__ void k(int *x) { *x = D; }");
        ck_assert_mem_eq(binary.cubin.data, "\177ELF", 4);
        ck_assert_ptr_nonnull(strstr(binary.ptx.data, ".target sm_90"));
    }
    EXPECT_OK(compile("__global__ void k(int *x) { *x = D; }", 990));
    ck_assert(!binary.cubin.length && strstr(binary.ptx.data, ".entry"));
    EXPECT_FAILURE(compile("__global__ void k() {}", 10), KB_NO_DEVICE, "compute capability 1.0");
}
END_TEST

START_TEST(logs_read_like_other_compilers)
{
    NEEDS_NVRTC();
    ck_assert_int_eq(compile("\n__global__ void k(int *x) { int idle; *x = y; }", 90),
                     KB_BUILD_FAILED);
    ck_assert_ptr_nonnull(strstr(binary.log.data, "dir/my.cu:2: error: identifier \"y\""));
    ck_assert_ptr_nonnull(strstr(binary.log.data, "dir/my.cu:2: warning: variable \"idle\""));
    ck_assert_ptr_null(strstr(binary.log.data, "kb_source"));
}
END_TEST

START_TEST(the_usual_includes_work)
{
    NEEDS_NVRTC();
    kb_text text = {0};
    for (size_t i = 0; i < kb_cuda_header_count; i++)
        kb_text_printf(&text, "#include <%s>\n#include \"%s\"\n", kb_cuda_headers[i].name,
                       kb_cuda_headers[i].name);
    kb_text_printf(
        &text, "%s",
        "static_assert(INT_MAX == 2147483647 && INT64_MIN < 0 && SIZE_MAX > UINT32_MAX);\n"
        "static_assert(FLT_EPSILON == 1.1920929e-7f && FLT_MAX == 3.40282347e38f);\n"
        "static_assert(sizeof(std::uintptr_t) == sizeof(void *) && INFINITY > DBL_MAX);\n"
        "__global__ void k(float *x, uint8_t *y, size_t n) {\n"
        "    assert(x != NULL);\n"
        "    x[0] = std::sqrt(x[1]) + fmaxf(NAN, M_PI) + std::isnan(x[2]) + y[n];\n"
        "    std::printf(\"%f\\n\", x[0]);\n"
        "}\n");
    expect_clean(text.data);
    kb_text_free(&text);
    expect_clean("__global__ void k(float *x, uint n) { x[n] = n < INT_MAX ? -INFINITY : 0; }");
}
END_TEST

START_TEST(the_toolkits_headers_work)
{
    NEEDS_NVRTC();
    SKIP_UNLESS(compile("#if !__has_include(<cuda_fp16.h>)\n#error\n#endif", 90) == KB_OK,
                "the CUDA Toolkit's headers are not installed");
    expect_clean("#include <cfloat>\n#include <cmath>\n#include <cstdint>\n"
                 "#include <cuda_runtime.h>\n#include <cuda_fp16.h>\n"
                 "#include <cooperative_groups.h>\n#include <cooperative_groups/reduce.h>\n"
                 "namespace cg = cooperative_groups;\n"
                 "__global__ void k(__half *x, int64_t *y) {\n"
                 "    auto warp = cg::tiled_partition<32>(cg::this_thread_block());\n"
                 "    *y = cg::reduce(warp, __half2float(*x), cg::plus<float>());\n"
                 "}\n");
}
END_TEST

START_TEST(a_test_main_is_left_out)
{
    NEEDS_NVRTC();
    const char *text = "#include <iostream>\n#include <vector>\nusing namespace std;\n"
                       "const int size = 4;\n__global__ void k(int *x) { *x = size + SLIP; }\n"
                       "int main() { vector<int> v(size); k<<<1, 1>>>(v.data()); cout << v[0]; }";
    EXPECT_OK(compile(kb_say("#define SLIP 0\n%s", text).text, 90));
    ck_assert_ptr_nonnull(strstr(binary.ptx.data, ".entry"));
    ck_assert_int_eq(compile(text, 90), KB_BUILD_FAILED);
    ck_assert_ptr_nonnull(strstr(binary.log.data, "my.cu:5: error: identifier \"SLIP\""));
}
END_TEST

START_TEST(finds_kernels_however_they_are_declared)
{
    NEEDS_NVRTC();
    EXPECT_OK(compile("extern \"C\" __global__ void plain(int *) {}\n"
                      "static __global__ void hidden(int *) {}\n"
                      "namespace a { namespace { __global__ void deep(int *) {} } }\n"
                      "namespace a { __global__ void twin(int *) {} __global__ void plain() {} }\n"
                      "namespace b { __global__ void twin(int *) {} }\n"
                      "template <class T> __global__ void generic(T *) {}\n"
                      "template __global__ void generic<int>(int *);\n",
                      90));
    static const char *const names[] = {"plain", "hidden", "deep", "a::deep", "b::twin"};
    kb_kernel kernel;
    for (size_t i = 0; i < KB_COUNT(names); i++) {
        EXPECT_OK(describe(names[i], &kernel));
        ck_assert_msg(kernel.param_count == 1 && kernel.params[0].kind == KB_ARG_BUFFER, "%s",
                      names[i]);
    }
    EXPECT_OK(describe("generic", &kernel));
    ck_assert_uint_eq(kernel.params[0].size, 8);
    EXPECT_FAILURE(describe("twin", &kernel), KB_NOT_FOUND, "a::twin, b::twin");
    EXPECT_FAILURE(describe("win", &kernel), KB_NOT_FOUND, "has no kernel \"win\"; it has: ");
}
END_TEST

/* The newest architecture's PTX has untyped parameters. */
START_TEST(knows_each_parameter)
{
    NEEDS_NVRTC();
    static const kb_param expected[] = {
        {KB_ARG_BUFFER, 8, ""},  {KB_ARG_INTEGER, 8, ""}, {KB_ARG_INTEGER, 4, ""},
        {KB_ARG_INTEGER, 1, ""}, {KB_ARG_FLOAT, 4, ""},   {KB_ARG_FLOAT, 8, ""},
        {KB_ARG_BYTES, 12, ""},  {KB_ARG_BUFFER, 8, ""},
    };
    EXPECT_OK(
        compile("extern \"C\" __global__ void k(const float *__restrict__, size_t, int, bool,\n"
                "    float, double, int3, void **) {}",
                _i ? 990 : 90));
    kb_kernel kernel;
    EXPECT_OK(describe("k", &kernel));
    ck_assert_uint_eq(kernel.param_count, KB_COUNT(expected));
    for (size_t i = 0; i < KB_COUNT(expected); i++)
        ck_assert_msg(
            kernel.params[i].kind == expected[i].kind && kernel.params[i].size == expected[i].size,
            "parameter %zu: kind %d, size %zu", i, kernel.params[i].kind, kernel.params[i].size);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("nvrtc");
    TCase *tcase = tcase_create("nvrtc");
    tcase_add_checked_fixture(tcase, NULL, release);
    tcase_add_test(tcase, makes_a_cubin_or_else_ptx);
    tcase_add_test(tcase, logs_read_like_other_compilers);
    tcase_add_test(tcase, the_usual_includes_work);
    tcase_add_test(tcase, the_toolkits_headers_work);
    tcase_add_test(tcase, a_test_main_is_left_out);
    tcase_add_test(tcase, finds_kernels_however_they_are_declared);
    tcase_add_loop_test(tcase, knows_each_parameter, 0, 2);
    suite_add_tcase(suite, tcase);
    return suite;
}
