/* The languages as people write them: kernels that check themselves against known values, and
 * valid code that the simulator must refuse without blaming its author. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "tests/harness.h"
#include "tests/probe.h"

/* Where languages/expect.h keeps its tally. */
enum { FAILED_LINE, FINISHED_THREADS, OUTPUTS = 512 };

static const char *const self_checking[] = {
    "control.cl",       "aggregates.cl", "vectors.cl", "memory.cl",  "control.cu", "classes.cu",
    "memory.cu",        "math.cu",       "warps.cu",   "groups.cu",  "half.cu",    "algorithms.cu",
    "whole_program.cu", "calls.cu",      "clock.cu",   "float16.cu", "ptx.cu",     "libraries.cu",
};

static void check_itself(const char *file, const char *device)
{
    char *path = kb_format(PROBE_FOLDER "%s", file);
    probe_desc desc = {.device = device, .program.path = path, .output_count = OUTPUTS};
    if (strncmp(file, "memory.", strlen("memory.")) == 0)
        desc.dynamic_local = 512;
    uint64_t *outputs = probe_outputs(&desc, file);
    ck_assert_msg(outputs[FAILED_LINE] == 0, "%s:%d does not hold", path,
                  (int)outputs[FAILED_LINE]);
    ck_assert_uint_eq(outputs[FINISHED_THREADS], PROBE_THREADS);
    free(outputs);
    free(path);
}

START_TEST(known_values_hold_on_the_simulator)
{
    check_itself(self_checking[_i], NULL);
}
END_TEST

/* This checks the tests: a real compiler must agree with the values that they expect. */
START_TEST(known_values_hold_on_a_real_device)
{
    const char *file = self_checking[_i];
    const char *device = strstr(file, ".cl") ? probe_pocl() : NULL;
    SKIP_UNLESS(device, "needs PoCL");
    check_itself(file, device);
}
END_TEST

enum { OPENCL_FILES = 4 };

static probe_result run_snippet(kb_language language, const char *before, const char *body)
{
    const char *signature = language == KB_CUDA
                                ? "__global__ void probe(const long *in, long *out)"
                                : "kernel void probe(global const long *in, global long *out)";
    char *source = kb_format("%s\n%s {\n%s\n}\n", before, signature, body);
    probe_result result = probe_run(&(probe_desc){
        .program = {.source = source, .language = language}, .output_count = OUTPUTS});
    free(source);
    free(result.outputs);
    return result;
}

START_TEST(a_failed_expectation_is_seen)
{
    char *source = probe_source("expect.h", "PROBE { EXPECT(GLOBAL_ID != 77); FINISH; }");
    probe_desc desc = {.program = {.source = source, .language = _i ? KB_CUDA : KB_OPENCL},
                       .output_count = OUTPUTS};
    uint64_t *outputs = probe_outputs(&desc, "a false expectation");
    ck_assert_uint_eq(outputs[FAILED_LINE], 2);
    free(source);
    free(outputs);
}
END_TEST

typedef struct {
    kb_language language;
    const char *before, *body, *named;
} snippet;

static const snippet unsupported[] = {
    {KB_CUDA, "#include <cub/cub.cuh>", "cub::BlockReduce<int, 64> r;", "cub/cub.cuh"},
    {KB_CUDA, "#include <mma.h>", "using namespace nvcuda;", "mma.h"},
    {KB_CUDA, "#include <cooperative_groups.h>", "cooperative_groups::this_grid().sync();", "sync"},
    {KB_CUDA, "#include <cooperative_groups.h>\nusing namespace cooperative_groups;",
     "tiled_partition<64>(this_thread_block());", "32 threads"},
    {KB_CUDA, "", "*out = tex1Dfetch<int>(*in, 0);", "tex1Dfetch"},
    {KB_CUDA, "", "*out = j0f(*in);", "j0f"},
    {KB_CUDA, "", "*out = (long)malloc(8);", "malloc"},
    {KB_CUDA, "__device__ long f(long n) { return n < 2 ? n : f(n - 1) + f(n - 2); }",
     "*out = f(100);", "recursion this deep"},
    {KB_OPENCL, "long f(long n) { return n < 2 ? n : f(n - 1) + f(n - 2); }", "*out = f(*in & 7);",
     "recursion"},
    {KB_OPENCL, "#pragma OPENCL EXTENSION cl_khr_fp16 : enable", "half h = *in; *out = h * h;",
     "half"},
};

START_TEST(valid_code_that_cannot_run_is_not_blamed)
{
    const snippet *s = &unsupported[_i];
    probe_result result = run_snippet(s->language, s->before, s->body);
    ck_assert_msg(result.status == KB_UNSUPPORTED && strstr(result.error, s->named), "%s: %s: %s",
                  s->named, kb_status_name(result.status), result.error);
}
END_TEST

START_TEST(a_header_that_we_lack_is_harmless_unless_used)
{
    probe_result result = run_snippet(
        KB_CUDA, "#include <iostream>\n#include <cub/cub.cuh>\nusing namespace std;", "*out = 1;");
    ck_assert_msg(result.status == KB_OK, "%s", result.error);
}
END_TEST

START_TEST(host_code_has_the_interface_of_a_whole_program)
{
    probe_result result = run_snippet(
        KB_CUDA,
        "__constant__ float c[2]; __global__ void other() {}\n"
        "void f(float *x, cudaDeviceProp p) { cudaDeviceSetLimit(cudaLimitStackSize, p.pciBusID);"
        "cudaMemcpyToSymbol(c, x, 8); cudaFuncSetCacheConfig(other, cudaFuncCachePreferL1);"
        "other<<<1, 1, 0, cudaStreamPerThread>>>(); }",
        "*out = 1;");
    ck_assert_msg(result.status == KB_OK, "%s", result.error);
}
END_TEST

static const snippet invalid[] = {
    {KB_CUDA, "", "*out = 1 +; printf(\"out of memory\");", "expected expression"},
    {KB_CUDA, "", "__syncthread();", "__syncthread"},
    {KB_CUDA, "", "*out = threadIdx.w;", "'w'"},
    {KB_CUDA, "", "*out = __shfl_down(*in, 1);", "__shfl_down_sync"},
    {KB_CUDA, "", "*out = rand();", "__host__"},
    {KB_CUDA, "", "atomicAdd(out, 1L);", "atomicAdd"},
    {KB_CUDA, "#include <no_such_header.h>", "", "no_such_header.h"},
    {KB_OPENCL, "", "*out = sqrtf(2);", "sqrtf"},
    {KB_OPENCL, "", "atomic_add((global float *)out, 1.0f);", "atomic_add"},
};

START_TEST(invalid_code_does_not_compile)
{
    const snippet *s = &invalid[_i];
    probe_result result = run_snippet(s->language, s->before, s->body);
    ck_assert_msg(result.status == KB_BUILD_FAILED && strstr(result.error, s->named), "%s: %s: %s",
                  s->named, kb_status_name(result.status), result.error);
}
END_TEST

START_TEST(a_variable_keeps_a_name_that_another_has)
{
    probe_result result =
        run_snippet(_i ? KB_CUDA : KB_OPENCL, "", "{ int t = 1; } { int t; *out = t; }");
    ck_assert_msg(strstr(result.error, "reads t before"), "%s", result.error);
}
END_TEST

#define COPY                                                                                       \
    "__shared__ long s[64]; int t = threadIdx.x; __pipeline_memcpy_async(s + t, in + t, 8);"
#define USE "out[64 * blockIdx.x + t] = s[t ^ 1];"

static const snippet faulty_calls[] = {
    {KB_CUDA, "", "atomicAdd((int *)out - 1, 1);", "out-of-bounds"},
    {KB_CUDA, "", "out[threadIdx.x] = __ldg(in - 1);", "out-of-bounds"},
    {KB_CUDA, "", "float s; sincosf(1, &s, (float *)out - 1);", "out-of-bounds"},
    {KB_CUDA, "", "asm(\"st.v2.u64 [%0+8], {1, 2};\" ::\"l\"(out + 2 * threadIdx.x));",
     "misaligned"},
    {KB_CUDA, "__shared__ int s[8];",
     "asm(\"st.shared.u32 [%0+-4], 1;\" ::\"r\"((int)__cvta_generic_to_shared(s)));",
     "out-of-bounds"},
    {KB_CUDA, "", "asm(\"st.global.u32 [%0], %1;\" ::\"l\"(out), \"r\"(threadIdx.x));", "race"},
    {KB_CUDA, "",
     "asm(\"{ .reg .pred p; setp.eq.u32 p, 0, 1; @p mov.u64 %0, 1; }\" : \"=l\"(*out));",
     "uninitialized"},
    {KB_CUDA, "#include <cuda_fp16.h>", "atomicAdd((half2 *)((half *)out + 1), half2(1, 1));",
     "misaligned"},
    {KB_CUDA, "#include <cuda_bf16.h>", "atomicAdd((nv_bfloat16 *)out, *(nv_bfloat16 *)out);",
     "race"},
    {KB_CUDA, "#include <cuda_pipeline.h>", COPY "__pipeline_commit(); __syncthreads();" USE,
     "uninitialized"},
    {KB_CUDA, "#include <cuda_pipeline.h>", COPY "__pipeline_wait_prior(0); __syncthreads();" USE,
     "uninitialized"},
    {KB_CUDA, "#include <cuda_pipeline.h>",
     COPY "__pipeline_commit(); __pipeline_wait_prior(1); __syncthreads();" USE, "uninitialized"},
    {KB_CUDA, "#include <cuda_pipeline.h>",
     COPY "__pipeline_commit(); __syncthreads(); __pipeline_wait_prior(0);" USE, "race"},
    {KB_CUDA, "#include <cuda_pipeline.h>", COPY "__pipeline_memcpy_async(s, in + 1, 16);",
     "misaligned"},
    {KB_CUDA, "#include <cuda/atomic>",
     "cuda::atomic_ref<long, cuda::thread_scope_block>(*out) += 1;", "race"},
    {KB_CUDA, "", "assert(threadIdx.x < 5);", "trap"},
    {KB_CUDA, "", "if (threadIdx.x < 5) __syncthreads(); __syncthreads();", "barrier-divergence"},
    {KB_OPENCL, "", "vstore4((long4)1, 128, out);", "out-of-bounds"},
    {KB_OPENCL, "", "atomic_inc((global int *)out - 1);", "out-of-bounds"},
};

START_TEST(a_fault_inside_a_builtin_has_the_callers_line)
{
    const snippet *s = &faulty_calls[_i];
    probe_result result = run_snippet(s->language, s->before, s->body);
    ck_assert_msg(result.status == KB_KERNEL_FAULT, "%s: %s", s->body, result.error);
    ck_assert_str_eq(kb_finding_name(&result.finding), s->named);
    ck_assert_uint_eq(result.finding.places[0].line, 3);
}
END_TEST

static const snippet unset_operands[] = {
    {KB_CUDA, "",
     "float f; int i; f = fdimf(fmaxf(f, 0), frexpf(f, &i)); i = min(abs(i), __ffs(i));", ""},
    {KB_OPENCL, "",
     "float4 f; int4 i; i = add_sat(convert_int4_sat(sign(f)), clamp(i, 0, 1)); f = select(f, f, "
     "i);",
     ""},
};

START_TEST(a_builtin_does_not_branch_on_an_unset_operand)
{
    const snippet *s = &unset_operands[_i];
    probe_result result = run_snippet(s->language, s->before, s->body);
    ck_assert_msg(result.status == KB_OK, "%s", result.error);
}
END_TEST

START_TEST(short_macros_do_not_disturb_the_prelude)
{
    probe_desc desc = {
        .program = {.path = PROBE_FOLDER "groups.cu",
                    .defines = {"N=4", "T=float", "M=2", "K=3", "X=1", "V=1", "WIDTH=8", "SIZE=9"}},
        .output_count = OUTPUTS,
    };
    uint64_t *outputs = probe_outputs(&desc, "groups.cu");
    ck_assert_uint_eq(outputs[FINISHED_THREADS], PROBE_THREADS);
    free(outputs);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("languages");
    TCase *values = tcase_create("values");
    tcase_add_loop_test(values, known_values_hold_on_the_simulator, 0, KB_COUNT(self_checking));
    tcase_add_loop_test(values, a_failed_expectation_is_seen, 0, 2);
    tcase_add_test(values, short_macros_do_not_disturb_the_prelude);
    suite_add_tcase(suite, values);

    TCase *real = tcase_create("real");
    tcase_add_loop_test(real, known_values_hold_on_a_real_device, 0, OPENCL_FILES);
    suite_add_tcase(suite, real);

    TCase *blame = tcase_create("blame");
    tcase_add_test(blame, host_code_has_the_interface_of_a_whole_program);
    tcase_add_loop_test(blame, a_variable_keeps_a_name_that_another_has, 0, 2);
    tcase_add_test(blame, a_header_that_we_lack_is_harmless_unless_used);
    tcase_add_loop_test(blame, valid_code_that_cannot_run_is_not_blamed, 0, KB_COUNT(unsupported));
    tcase_add_loop_test(blame, invalid_code_does_not_compile, 0, KB_COUNT(invalid));
    tcase_add_loop_test(blame, a_fault_inside_a_builtin_has_the_callers_line, 0,
                        KB_COUNT(faulty_calls));
    tcase_add_loop_test(blame, a_builtin_does_not_branch_on_an_unset_operand, 0,
                        KB_COUNT(unset_operands));
    suite_add_tcase(suite, blame);
    return suite;
}
