/* What nvcc accepts is never a compile error. slow_dialect.c holds the same cases to nvcc. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "core/core.h"
#include "tests/harness.h"
#include "tests/snippets.h"

START_TEST(a_snippet_meets_its_fate)
{
    SKIP_UNLESS(KB_CLANG[0], "the simulator needs clang and LLVM");
    size_t count = 0;
    snippet_try_on_simulator(&snippets_all(&count)[_i]);
}
END_TEST

/* With single spaces between its tokens; malloc'd. */
static char *tokens_of(char *text)
{
    size_t count = 0;
    kb_token *tokens = kb_tokens_of(text, &count);
    kb_text joined = {0};
    for (size_t i = 0; i < count; i++)
        kb_text_printf(&joined, "%s%.*s", i ? " " : "", (int)tokens[i].length, tokens[i].start);
    free(tokens);
    return kb_text_take(&joined);
}

static const struct {
    const char *source, *kept;
} splits[] = {
    {"int main() { puts(\"}\"); /* } */ } __global__ void k() {}", "__global__ void k() {}"},
    {"const int a = 1, b = a; const int c = 2; __device__ int d = b; std::string s;",
     "const int a = 1, b = a; __device__ int d = b;"},
    {"struct T { Clock c; }; struct P { int a; void show() { cout << a; } }; __device__ P p;",
     "struct P { int a; }; __device__ P p;"},
    {"#define HD __host__ __device__\nnamespace n { HD int f() { return 1; } int g() {} }",
     "#define HD __host__ __device__\nnamespace n { HD int f() { return 1; } }"},
};

START_TEST(only_device_code_and_what_it_names_is_kept)
{
    char *source = kb_strdup(splits[_i].source), *kept = kb_strdup(splits[_i].kept);
    ck_assert(kb_cuda_blank_host_code(source));
    char *got = tokens_of(source), *expected = tokens_of(kept);
    ck_assert_str_eq(got, expected);
    free(expected);
    free(got);
    free(kept);
    free(source);
}
END_TEST

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

START_TEST(edits_keep_the_lines_of_any_text)
{
    static const char *const pieces[] = {
        "{",           "}",       "(",       ")",      "<",       "<<",        ">",
        ">>",          ";",       "\n",      " ",      "\"",      "'",         "/*",
        "*/",          "//",      "\\",      "#",      "define ", "template ", "=",
        "a ",          "R\"",     ":",       ",",      "[",       "enum ",     "namespace ",
        "__device__ ", "struct ", "extern ", "public", "inline ", "using "};
    for (uint64_t seed = 0; seed < 5000; seed++) {
        kb_text soup = {0};
        for (uint64_t i = 0; i < seed % 40; i++)
            kb_text_printf(&soup, "%s", pieces[kb_mix(seed, i) % KB_COUNT(pieces)]);
        char *text = kb_strdup(kb_text_string(&soup));
        kb_cuda_join_launches(text);
        kb_cuda_blank_host_code(text);
        ck_assert(strlen(text) == soup.length &&
                  count_lines(text) == count_lines(kb_text_string(&soup)));
        free(text);
        kb_text_free(&soup);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("dialect");
    TCase *fates = tcase_create("snippets");
    size_t count = 0;
    const snippet *all = snippets_all(&count);
    for (int i = 0; i < (int)count; i++)
        if (!all[i].is_slow)
            tcase_add_loop_test(fates, a_snippet_meets_its_fate, i, i + 1);
    suite_add_tcase(suite, fates);

    TCase *edits = tcase_create("edits");
    tcase_add_loop_test(edits, only_device_code_and_what_it_names_is_kept, 0, KB_COUNT(splits));
    tcase_add_test(edits, edits_keep_the_lines_of_any_text);
    suite_add_tcase(suite, edits);
    return suite;
}
