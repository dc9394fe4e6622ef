/* Holds the snippets to nvcc and NVRTC, and our headers to the installed toolkit's. */
#include <stdlib.h>
#include <string.h>

#include "backends/cuda/compiler.h"
#include "base/base.h"
#include "sim/frontend/llvm/protocol.h"
#include "tests/harness.h"
#include "tests/snippets.h"

#define NEEDS_LOWER() SKIP_UNLESS(KB_CLANG[0], "the simulator needs clang and LLVM")
#define NEEDS_NVCC() SKIP_UNLESS(shell("command -v nvcc") == 0, "nvcc is not installed")

static kb_process_result last;

static int shell(const char *script)
{
    kb_process_result_free(&last);
    setenv("BUILD", KB_BUILD_DIR, 1);
    kb_process_run(&(kb_process_desc){.argv = (const char *[]){"sh", "-c", script, NULL}}, &last);
    return last.exit_code;
}

/* Writes it to the file that $FILE names. */
static const snippet *take_snippet(int index)
{
    size_t count = 0;
    const snippet *s = &snippets_all(&count)[index];
    kb_phrase path = kb_say("%s/k.cu", getenv("TMPDIR"));
    ck_assert_int_eq(kb_write_file(path.text, s->source, strlen(s->source)), KB_OK);
    setenv("FILE", path.text, 1);
    return s;
}

static void expect(bool holds, const snippet *s)
{
    ck_assert_msg(holds, SNIPPETS_FILE ":%u: status %d: %.1000s", s->line, last.exit_code,
                  kb_text_string(&last.errors));
}

START_TEST(a_slow_snippet_meets_its_fate)
{
    NEEDS_LOWER();
    snippet_try_on_simulator(take_snippet(_i));
}
END_TEST

/* Some of what we lack shows only at a launch. */
START_TEST(a_snippet_meets_its_fate_as_a_program)
{
    NEEDS_LOWER();
    const snippet *s = take_snippet(_i);
    int status = shell("\"$BUILD/kb-lower\" object \"$FILE\" -o /dev/null &&"
                       "\"$BUILD/kb-lower\" program \"$FILE\"");
    bool may_lack = s->fate == SNIPPET_LACKS || s->is_kernel_only;
    expect(s->fate == SNIPPET_ERROR
               ? status == LOWER_COMPILE_ERROR
               : status == LOWER_OK || (may_lack && status == LOWER_UNSUPPORTED),
           s);
}
END_TEST

START_TEST(nvcc_agrees_about_a_snippet)
{
    NEEDS_NVCC();
    const snippet *s = take_snippet(_i);
    setenv("STANDARD", s->needs_cxx20 ? "c++20" : "c++17", 1);
    int status = shell("nvcc -arch=sm_90 -std=$STANDARD -rdc=true -ptx \"$FILE\" -o /dev/null");
    expect((status != 0) == (s->fate == SNIPPET_ERROR), s);
}
END_TEST

START_TEST(nvrtc_blames_nothing_that_nvcc_accepts)
{
    SKIP_UNLESS(!kb_nvrtc_load(), "NVRTC is not installed");
    const snippet *s = take_snippet(_i);
    kb_program program = {.name = "k.cu", .language = KB_CUDA};
    kb_cuda_source source = {
        .text = kb_source_expand(&program, &(kb_source){s->source, NULL, (const char *[]){NULL}}),
        .architecture = 90};
    kb_cuda_binary binary;
    kb_status status = kb_cuda_compile(&source, true, &binary);
    ck_assert_msg(status != KB_BUILD_FAILED, SNIPPETS_FILE ":%u: %.1000s", s->line,
                  kb_text_string(&binary.log));
    kb_cuda_binary_free(&binary);
    free(source.text);
}
END_TEST

START_TEST(the_digests_of_16_bit_floats_are_the_toolkits)
{
    NEEDS_NVCC();
    int status = shell("nvcc -w -arch=sm_90 runtime/tests/languages/float16.cu -o \"$TMPDIR/a\" &&"
                       "\"$TMPDIR/a\" >&2");
    ck_assert_msg(status == 0, "%.2000s", kb_text_string(&last.errors));
}
END_TEST

START_TEST(nvcc_accepts_our_ptx_and_library_calls)
{
    NEEDS_NVCC();
    int status = shell("for f in ptx libraries; do nvcc -w -arch=sm_90 -cubin "
                       "runtime/tests/languages/$f.cu -o /dev/null || exit; done");
    ck_assert_msg(status == 0, "%.2000s", kb_text_string(&last.errors));
}
END_TEST

START_TEST(each_name_and_header_of_the_toolkit_is_ours_or_listed_as_lacking)
{
    NEEDS_LOWER();
    NEEDS_NVCC();
    setenv("CLANG", KB_CLANG, 1);
    int status = shell("sh runtime/tests/dialect/unlisted.sh");
    ck_assert_msg(status == 0 && last.output.length == 0, "%.3000s%.500s",
                  kb_text_string(&last.output), kb_text_string(&last.errors));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("dialect");
    size_t count = 0;
    const snippet *all = snippets_all(&count);
    TCase *kernels = tcase_create("kernels"), *programs = tcase_create("programs");
    TCase *nvcc = tcase_create("nvcc"), *names = tcase_create("names");
    TCase *nvrtc = tcase_create("nvrtc");
    for (int i = 0; i < (int)count; i++) {
        if (all[i].is_slow)
            tcase_add_loop_test(kernels, a_slow_snippet_meets_its_fate, i, i + 1);
        if (all[i].fate == SNIPPET_RUNS && !all[i].is_beyond_nvrtc)
            tcase_add_loop_test(nvrtc, nvrtc_blames_nothing_that_nvcc_accepts, i, i + 1);
    }
    tcase_add_loop_test(programs, a_snippet_meets_its_fate_as_a_program, 0, (int)count);
    tcase_add_loop_test(nvcc, nvcc_agrees_about_a_snippet, 0, (int)count);
    tcase_add_test(names, each_name_and_header_of_the_toolkit_is_ours_or_listed_as_lacking);
    tcase_add_test(names, the_digests_of_16_bit_floats_are_the_toolkits);
    tcase_add_test(names, nvcc_accepts_our_ptx_and_library_calls);
    suite_add_tcase(suite, kernels);
    suite_add_tcase(suite, programs);
    suite_add_tcase(suite, nvcc);
    suite_add_tcase(suite, nvrtc);
    suite_add_tcase(suite, names);
    return suite;
}
