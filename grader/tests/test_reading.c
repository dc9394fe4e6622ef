/* The book's text as the study loop shows it, and its advice on compile errors. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "study/study.h"
#include "term/term.h"
#include "tests/judging.h"

/* It lives until the next call. */
static const char *rendered(const char *markdown, size_t width, unsigned languages)
{
    static char *text;
    size_t size = 0;
    free(text);
    printer out = {.file = open_memstream(&text, &size), .width = width};
    markdown_write(&out, markdown, languages);
    fclose(out.file);
    return text;
}

START_TEST(markdown_is_laid_out_for_a_terminal)
{
    const char *source = "# Title\n\nSee **the** [task](a/b.md), where `a * b`\nis 2 * 3.\n\n"
                         "1. one two three four five six\n2. seven\n\n<!-- $ show -->\n"
                         "```opencl\nx[0];\n```\n```cuda\n*x;\n```\n\n"
                         "| A | B |\n|---|---|\n| a long cell that must wrap | `p \\| q` |\n";
    ck_assert_str_eq(rendered(source, 28, KB_CUDA),
                     "Title\n\nSee the task, where `a * b`\nis 2 * 3.\n\n"
                     "1. one two three four five\n   six\n2. seven\n\n    *x;\n\n"
                     "  A                  B\n  a long cell that   `p | q`\n  must wrap\n");
    ck_assert_str_eq(rendered("In CUDA, alone.", 0, KB_OPENCL), "In CUDA, alone.\n");
}

START_TEST(any_prose_is_safe_and_fits)
{
    static const char *const pieces[] = {"`",  "*",    "**", "[",  "](",   ")",    "![",
                                         "\\", "\\|",  " ",  "\n", "\n\n", "\n# ", "\n- ",
                                         "\r", "word", "é",  "漢", "\033", "\xff"};
    for (uint64_t seed = 0; seed < 2000; seed++) {
        kb_text source = {0};
        for (uint64_t i = 0; i < 40; i++)
            kb_text_printf(&source, "%s", pieces[kb_mix(seed, i) % KB_COUNT(pieces)]);
        size_t width = 20 + seed % 60;
        const char *line = rendered(source.data, width, TRACK_BOTH);
        for (size_t size; *line; line += size + 1) {
            size = strcspn(line, "\n\033\xff");
            if (line[size] != '\n' || kb_display_width(line, size) > width)
                ck_abort_msg("seed %llu: %s", (unsigned long long)seed, line);
        }
        kb_text_free(&source);
    }
}

START_TEST(the_reading_runs_from_the_previous_exercise_to_this_one)
{
    reading part = reading_for(exercise_named("who-am-i"));
    ck_assert_str_eq(part.chapter_title, "1. Hello, kernel");
    ck_assert_str_eq(part.first_section, "A thread for each element");
    ck_assert_str_eq(part.last_section, part.first_section);
    ck_assert_ptr_null(strstr(part.text, "## Grids in two dimensions"));
    reading_free(&part);
}

START_TEST(every_exercise_has_a_section_and_hints_on_each_track)
{
    const catalogue *all = whole_book();
    for (const exercise *ex = all->exercises; ex < all->exercises + all->count; ex++) {
        reading part = reading_for(ex);
        ck_assert_msg(part.text && !(ex->is_core && strstr(part.text, "\n## Review questions")),
                      "no prose in its chapter links to %s", ex->name);
        reading_free(&part);
        for (int number = 1; ex->languages == TRACK_BOTH && number <= hints_count(ex); number++) {
            char *hint = exercise_hint(ex, number);
            ck_assert_msg(!strstr(rendered(hint, 0, KB_CUDA), "OpenCL") &&
                              !strstr(rendered(hint, 0, KB_OPENCL), "CUDA"),
                          "hint %d of %s speaks of the other track", number, ex->name);
            free(hint);
        }
    }
}

static const struct {
    const char *file, *body, *advice;
} slips[] = {
    {"add.cu", "int i = get_global_id(0);", "blockIdx.x * blockDim.x"},
    {"add.cu", "int i = threadIdx;", ".x, .y or .z"},
    {"add.cu", "c[0][0] = 1;", "one index"},
    {"add.cl", "int i = threadIdx.x;", "get_local_id(0)"},
    {"add.cl", "int i = get_global_id();", "the dimension"},
    {"add.cl", "float4 x = *(float4 *)c;", "Keep the __global"},
};

START_TEST(a_usual_compile_error_is_explained)
{
    NEEDS_SIMULATOR();
    kb_phrase source = kb_say("%s float *c) {\n%s\n}\n",
                              strstr(slips[_i].file, ".cu") ? "__global__ void add("
                                                            : "__kernel void add(__global",
                              slips[_i].body);
    const judge_result *result =
        judged((judge_request){.exercise = exercise_named("add"),
                               .kernel_path = file_holding(slips[_i].file, source.text)});
    assert_ruled(result, VERDICT_COMPILE_ERROR, "compile", 2);
    assert_contains(result->findings[0].advice, slips[_i].advice);
}

START_TEST(a_failed_runtime_call_names_its_line)
{
    NEEDS_SIMULATOR();
    const char *host = "#include \"kb.h\"\n"
                       "kb_status add_host(const float *a, const float *b, float *c, int n) {\n"
                       "kb_device *dev; kb_buffer *x; KB_TRY(kb_device_open(NULL, &dev));\n"
                       "return kb_buffer_create(dev, &(kb_buffer_desc){.size = 0}, &x); }\n";
    assert_ruled(judged((judge_request){.exercise = exercise_named("add-host"),
                                        .language = KB_CUDA,
                                        .host_path = file_holding("mine.c", host),
                                        .stop_early = true}),
                 VERDICT_WRONG, "runtime-error", 4);
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("reading");
    tcase_add_test(tests, markdown_is_laid_out_for_a_terminal);
    tcase_add_test(tests, any_prose_is_safe_and_fits);
    tcase_add_test(tests, the_reading_runs_from_the_previous_exercise_to_this_one);
    tcase_add_test(tests, every_exercise_has_a_section_and_hints_on_each_track);
    tcase_add_loop_test(tests, a_usual_compile_error_is_explained, 0, KB_COUNT(slips));
    tcase_add_test(tests, a_failed_runtime_call_names_its_line);
    Suite *suite = suite_create("reading");
    suite_add_tcase(suite, tests);
    return suite;
}
