/* What `kernelbook run` reports, what it warns of, and how it goes on afterwards. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "tests/running.h"

static const struct {
    const char *path, *prints, *advice;
} programs[] = {
    {"grader/tests/run/goes_on.cu", "256 cudaSuccess\n",
     "wrote only 32 of in's 128 bytes. That is its count of elements"},
    {"grader/tests/run/warnings.cu", "0\nhello\n", "has only 96 threads"},
    {"grader/tests/run/innocent.cu", "hello\n992 64 6 2 1\n", ""},
    {"grader/tests/run/early.cu", "", "Streams run independently"},
    {"grader/tests/run/graphs.cu",
     "11 11 21 cudaErrorStreamCaptureUnjoined 900 901 1001 1002 7 32 64\n",
     "among the second's dependencies"},
    {"grader/tests/run/opencl.c", "4 8 7\nhello\n", "wrote only 4096 of v's 16384 bytes"},
};

START_TEST(gets_exactly_what_is_marked)
{
    NEEDS_SIMULATOR();
    ran result = assert_marked_warnings(programs[_i].path);
    ck_assert_str_eq(result.output, programs[_i].prints);
    assert_contains(result.errors, programs[_i].advice);
    ck_assert_ptr_null(strstr(result.errors, "====")); /* the sanitizer keeps quiet */
}
END_TEST

START_TEST(the_host_may_use_openmp)
{
    NEEDS_SIMULATOR();
    const char *path = "grader/tests/run/openmp.cu";
    SKIP_UNLESS(!strstr(RUN(path).errors, "omp.h"), "libomp-dev is not installed");
    ck_assert_str_eq(assert_marked_warnings(path).output, "10 1\n");
}
END_TEST

START_TEST(an_allowed_race_hides_no_other)
{
    NEEDS_SIMULATOR();
    const char *path = file_holding("two.cu", "__global__ void k(int *a) {\n"
                                              "  int was = a[0];\n"
                                              "  a[0] = was + 1;\n"
                                              "  a[1] = threadIdx.x; }\n"
                                              "int main() { int *a; cudaMallocManaged(&a, 8);\n"
                                              "  k<<<2, 64>>>(a); return cudaFree(a); }\n");
    ran result = RUN("--allow", "race:3", path);
    assert_status(result, 1);
    assert_contains(result.errors, "two.cu:4: race: ");
    ck_assert_ptr_null(strstr(result.errors, "line 3"));
    result = RUN("--allow", "race:3", "--allow", "race:4", path);
    assert_status(result, 0);
    ck_assert_str_eq(result.errors, "");
    assert_status(RUN("--allow=race", path), 0);
    assert_status(RUN("--allow", "leak", path), 1);
}
END_TEST

START_TEST(explains_a_bad_allowance)
{
    static const char *const bad[][2] = {{"rase", "no kind of finding"},
                                         {"race:", "no line number"},
                                         {"race:1x", "no line number"},
                                         {"not-checked", "cannot be allowed"}};
    for (size_t i = 0; i < KB_COUNT(bad); i++) {
        ran result = RUN("--allow", bad[i][0], "--", "true");
        assert_status(result, 2);
        assert_contains(result.errors, bad[i][1]);
    }
}
END_TEST

START_TEST(writes_what_it_found_as_json_and_as_a_page)
{
    NEEDS_SIMULATOR();
    const char *path = file_holding(
        "said.cu", "__global__ void k(int *a) { printf(\"%d.%d \", blockIdx.y, threadIdx.x);\n"
                   "  *a = threadIdx.x /* <b> */; }\n"
                   "int main() { int *a; cudaMallocManaged(&a, 4);\n"
                   "  for (int i = 0; i < 2; i++) k<<<dim3(2, 3), 40>>>(a);\n"
                   "  cudaDeviceSynchronize(); BODY }\n");
    kb_phrase json = kb_say("%s.json", path), html = kb_say("%s.html", path);
    ran result =
        RUN("--json", json.text, "--html", html.text, "--thread", "5,33", "-DBODY=return 7;", path);
    assert_status(result, 1);
    ck_assert_str_eq(result.output, "2.33 2.33 ");
    const char *verdict, *kind, *source, *warning, *kernel;
    int status, line, launches;
    json_t *root = json_load_file(json.text, 0, NULL);
    ck_assert_int_eq(
        json_unpack(root, "{s:s, s:i, s:[{s:s, s:i, s:[{s:s}]}!], s:[{s:s}!], s:[{s:s, s:i}!]}",
                    "verdict", &verdict, "program_status", &status, "findings", "kind", &kind,
                    "line", &line, "places", "source", &source, "warnings", "kind", &warning,
                    "kernels", "name", &kernel, "launches", &launches),
        0);
    ck_assert_str_eq(
        kb_say("%s %d %s %d %s %s %d", verdict, status, kind, line, warning, kernel, launches).text,
        "findings 7 race 2 leak k 2");
    assert_contains(source, "*a = threadIdx.x");
    json_decref(root);
    kb_text page = {0};
    ck_assert_int_eq(kb_read_file(html.text, 1 << 20, &page), KB_OK);
    ck_assert_ptr_nonnull(strstr(page.data, "race</b>"));
    ck_assert_ptr_nonnull(strstr(page.data, "*a = threadIdx.x"));
    ck_assert_ptr_null(strstr(page.data, "/* <b> */"));
    ck_assert_ptr_nonnull(strstr(page.data, "Roofline"));
    kb_text_free(&page);

    assert_status(RUN("--json", json.text, "-DBODY=oops;", path), 1);
    root = json_load_file(json.text, 0, NULL);
    ck_assert_int_eq(
        json_unpack(root, "{s:n, s:[{s:s}!]}", "program_status", "findings", "kind", &kind), 0);
    ck_assert_str_eq(kind, "compile");
    json_decref(root);
    assert_status(RUN("--json", path, path), 2);
    assert_status(RUN("--thread", "5", path), 2);
}
END_TEST

/* One build serves all, and the argument chooses. */
static const char endings[] =
    "struct View { float *p; };"
    "__global__ void wide(double *p, int n) { if (threadIdx.x < n) p[threadIdx.x] = 1; }\n"
    "__global__ void fill(float *p, int n) { if (threadIdx.x < n) p[threadIdx.x] = 1; }\n"
    "__global__ void stride(float *p) { p[3 * threadIdx.x] = 1; }\n"
    "__global__ void view(View v) { v.p[0] = 1; }\n"
    "__global__ void copy(float *to, float *from) { to[threadIdx.x] = from[threadIdx.x]; }\n"
    "__global__ void chase(int *p) { p[p[0]] = 1; }\n"
    "__global__ void spin(unsigned *p) { for (unsigned i = 0; i < p[0]; i++) p[1] = i; }\n"
    "int main(int, char **argv) {\n"
    "  float *d, *rows, host[16] = {}; size_t pitch; int n;\n"
    "  cudaMalloc(&d, 64);\n"
    "  cudaMallocPitch(&rows, &pitch, 32, 2);\n"
    "  cudaMemcpy2D(rows, pitch, host, 32, 32, 2, cudaMemcpyHostToDevice);\n"
    "  switch (atoi(argv[1])) {\n"
    "  case 0: fill<<<1, 64>>>(d, 64); break;\n"
    "  case 1: stride<<<1, 16>>>(d); break;\n"
    "  case 2: cudaFree(d); cudaFree(rows); view<<<1, 1>>>(View{d}); break;\n"
    "  case 3: copy<<<1, 16>>>(d, rows); cudaMemcpy(host, d, 64, cudaMemcpyDefault); break;\n"
    "  case 4: cudaMemset(&d, 0, 8); break;\n"
    "  case 5: chase<<<1, 1>>>((int *)d); break;\n"
    "  case 6: spin<<<1, 1>>>((unsigned *)d); break;\n"
    "  case 7: n = 0; cudaDeviceGetAttribute(&n, (cudaDeviceAttr)9999, 0);\n"
    "          fill<<<n, 16>>>(d, 16); cudaMemcpy(host, d, 65 - n, cudaMemcpyDefault); break;\n"
    "  case 8: wide<<<1, 16>>>((double *)d, 16); break;\n"
    "  }\n"
    "  puts(cudaGetErrorName(cudaDeviceSynchronize())); cudaDeviceReset(); }\n";

START_TEST(advice_and_errors_follow_from_the_facts)
{
    static const struct {
        int status;
        const char *says, *never, *error;
    } cases[] = {
        {1, "The cudaMalloc() on line 10 gave p 64 bytes. 64 is the count", "rounded up",
         "cudaErrorIllegalAddress\n"},
        {1, "gave p 64 bytes. Test the index", "rounded up", "cudaErrorIllegalAddress\n"},
        {1, "The cudaFree() on line 16 must come after", "invalid", "cudaErrorIllegalAddress\n"},
        {1, "hold 32 bytes but have a pitch of 512", "warning", "cudaSuccess\n"},
        {1, "the address of the pointer d", "memset()", "cudaSuccess\n"},
        {1, "the garbage is used in an index", "warning", "cudaErrorLaunchFailure\n"},
        {1, "the garbage decides a branch", "timeout", "cudaErrorLaunchFailure\n"},
        {3, "not-checked: ", "out-of-bounds", "cudaSuccess\n"},
        {1, "4 for each of the 16 elements that the kernel is told of, but one takes 8",
         "rounded up", "cudaErrorIllegalAddress\n"},
    };
    NEEDS_SIMULATOR();
    const char *path = file_holding("endings.cu", endings);
    for (size_t i = 0; i < KB_COUNT(cases); i++) {
        ran result = RUN(path, "--", kb_say("%zu", i).text);
        assert_status(result, cases[i].status);
        assert_contains(result.errors, cases[i].says);
        ck_assert_msg(!strstr(result.errors, cases[i].never), "%.2000s", result.errors);
        ck_assert_str_eq(result.output, cases[i].error);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("run_findings");
    TCase *tests = tcase_create("run_findings");
    tcase_add_loop_test(tests, gets_exactly_what_is_marked, 0, KB_COUNT(programs));
    tcase_add_test(tests, the_host_may_use_openmp);
    tcase_add_test(tests, an_allowed_race_hides_no_other);
    tcase_add_test(tests, writes_what_it_found_as_json_and_as_a_page);
    tcase_add_test(tests, explains_a_bad_allowance);
    tcase_add_test(tests, advice_and_errors_follow_from_the_facts);
    suite_add_tcase(suite, tests);
    return suite;
}
