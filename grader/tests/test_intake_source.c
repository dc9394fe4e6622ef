/* Source code as editors save it and as people paste it. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "intake/intake.h"
#include "tests/judging.h"

#define BYTES(literal) literal, sizeof(literal) - 1
#define NBSP "\xC2\xA0"
#define ZERO_WIDTH "\xE2\x80\x8B"

static const struct {
    const char *bytes;
    size_t size;
    const char *text, *guess;
} saved[] = {
    {BYTES("a;\nb; // é\n"), "a;\nb; // é\n", NULL},
    {BYTES("a;\r\n\r\nb;"), "a;\n\nb;", NULL},
    {BYTES("a \\\r\r\nb;\r\r\n"), "a \\\nb;\n", NULL},
    {BYTES("a;\r\rb;\r"), "a;\n\nb;\n", "lone CR"},
    {BYTES("\xEF\xBB\xBFx;"), "x;", NULL},
    {BYTES("a;\n\xEF\xBB\xBFx;"), "a;\nx;", "invisible mark was ignored, on line 2"},
    {BYTES("\xFF\xFEx\0\r\0\n\0\xE9\0"), "x\né", "UTF-16LE"},
    {BYTES("\xFE\xFF\0x\xD8\x3D\xDE\0"), "x😀", "UTF-16BE"},
    {BYTES("x\0;\0\n\0"), "x;\n", "UTF-16LE"},
    {BYTES("\0x\0;\0\n"), "x;\n", "UTF-16BE"},
    {BYTES("/\0/\0\x2D\x4E\x87\x65\n\0"), "//中文\n", "UTF-16LE"},
    {BYTES("// the caf\xE9 is in the middle of the town"),
     "// the café is in the middle of the town", "Windows-1252"},
    {BYTES("// the café is in the middle of the town"), "// the café is in the middle of the town",
     NULL},
    {BYTES("\xFF\xFE\0\0x\0\0\0"), "x", "UTF-32LE"},
    {BYTES("// \x93x\x94 \x80\x81\nint\xA0i;"), "// “x” €\uFFFD\nint i;", "Windows-1252"},
    {BYTES("// \xE9\nint" NBSP "i;"), "// é\nint i;", "Windows-1252"},
    {BYTES("\n" NBSP NBSP "i;\n\u3000j;"), "\n  i;\n j;", "3 times from line 2 on"},
    {BYTES("flo" ZERO_WIDTH "at"), "float", "zero-width"},
    {BYTES("int i;\r\n\x1A"), "int i;\n", "Ctrl-Z"},
};

START_TEST(every_way_of_saving_gives_the_same_text)
{
    guess_list guesses = {0};
    char *text = NULL;
    ck_assert_int_eq(source_decode("f.cu", saved[_i].bytes, saved[_i].size, &guesses, &text),
                     KB_OK);
    ck_assert_str_eq(text, saved[_i].text);
    ck_assert_int_eq(guesses.count > 0, saved[_i].guess != NULL);
    if (saved[_i].guess)
        assert_contains(guesses.items[0], saved[_i].guess);
    guess_list_free(&guesses);
    free(text);
}

static const struct {
    const char *bytes;
    size_t size;
    const char *what;
} documents[] = {
    {BYTES("{\\rtf1\\ansi int i;}"), "Rich Text"},
    {BYTES("%PDF-1.7\n"), "PDF"},
    {BYTES("\xD0\xCF\x11\xE0\xA1\xB1"), "Word"},
    {BYTES("PK\3\4\0\0word/document.xml"), "Word"},
    {BYTES("PK\3\4\0\0add.cu"), "zip"},
    {BYTES("\n\n<!doctype html>"), "web page"},
    {BYTES("\xEF\xBB\xBF<html>"), "web page"},
    {BYTES("int i;\0\0\0\0"), "binary"},
};

START_TEST(what_is_not_code_is_named)
{
    char *text = NULL;
    ck_assert_int_eq(source_decode("f.cu", documents[_i].bytes, documents[_i].size, NULL, &text),
                     KB_INVALID);
    assert_contains(kb_last_error(), documents[_i].what);
}

START_TEST(the_size_limit_is_exact)
{
    char *bytes = memset(kb_alloc(KB_MAX_SOURCE_SIZE + 1, 1), ';', KB_MAX_SOURCE_SIZE + 1), *text;
    ck_assert_int_eq(source_decode("f.cu", bytes, KB_MAX_SOURCE_SIZE + 1, NULL, &text), KB_INVALID);
    assert_contains(kb_last_error(), "too large");
    ck_assert_int_eq(source_decode("f.cu", bytes, KB_MAX_SOURCE_SIZE, NULL, &text), KB_OK);
    free(text);
    free(bytes);
}

START_TEST(random_text_survives_every_encoding_and_line_ending)
{
    static const char *const words[] = {"int i", "// é", "\"€\"", "x[3];", "\t", "/* “q” */"};
    static const char *const endings[] = {"\n", "\r\n", "\r"};
    static const text_form forms[] = {
        {ENCODING_UTF8},         {ENCODING_UTF8, true},    {ENCODING_UTF16LE},
        {ENCODING_UTF16BE},      {ENCODING_UTF16LE, true}, {ENCODING_UTF16BE, true},
        {ENCODING_WINDOWS_1252}, {ENCODING_UTF32BE, true},
    };
    for (uint64_t seed = 0; seed < 300; seed++) {
        kb_text clean = {0}, typed = {0}, bytes = {0};
        for (uint64_t line = 0; line < 2 + seed % 20; line++) {
            const char *word = words[kb_mix(seed, line) % KB_COUNT(words)];
            kb_text_printf(&clean, "%s %s\n", word, word);
            kb_text_printf(&typed, "%s%s%s%s", word, seed % 2 ? NBSP : " ", word,
                           endings[seed % KB_COUNT(endings)]);
        }
        encoding_from_utf8(forms[kb_mix(seed, 99) % KB_COUNT(forms)], typed.data, typed.length,
                           &bytes);
        char *text = NULL;
        ck_assert_int_eq(source_decode("f.cu", bytes.data, bytes.length, NULL, &text), KB_OK);
        ck_assert_str_eq(text, clean.data);
        free(text);
        kb_text_free(&bytes);
        kb_text_free(&typed);
        kb_text_free(&clean);
    }
}

static const struct {
    const char *source;
    unsigned line, column;
    const char *instead;
} pasted[] = {
    {"a;\nb = c – d;", 2, 7, "- or --"},
    {"printf(“hi”);", 1, 8, "\""},
    {"printf(\"hi”);", 1, 11, "\""},
    {"/* “ \n ” */ i；", 2, 10, ";"},
    {"c = '\"'; ﬂoat f; // \"", 1, 10, "fl"},
    {"i; // it’s – fine", 1, 0},
    {"/* a\n – b */", 2, 0},
    {"// a \\\n – b", 2, 0},
    {"puts(\"\\\" – “x”\");", 1, 0},
    {"int é;", 1, 0},
    {"–", 2, 0},
};

START_TEST(a_lookalike_counts_only_in_code)
{
    lookalike found = {0};
    ck_assert_int_eq(lookalike_on_line(pasted[_i].source, pasted[_i].line, &found),
                     pasted[_i].column > 0);
    ck_assert_uint_eq(found.column, pasted[_i].column);
    ck_assert_str_eq(found.instead.text, pasted[_i].instead ? pasted[_i].instead : "");
}

static const judge_result *judged_with(const char *extension, const char *old, const char *new)
{
    const exercise *ex = exercise_named("add");
    char *solution = exercise_solution(ex, extension);
    const char *path = file_edited(solution, basename(solution), old, new);
    free(solution);
    return judged((judge_request){ex, .kernel_path = path, .skip_speed = true});
}

START_TEST(the_judge_names_a_lookalike_only_where_it_does_harm)
{
    NEEDS_SIMULATOR();
    const judge_result *result = judged_with(_i ? "cu" : "cl", "+ b[i];", "− b[i];");
    assert_ruled(result, VERDICT_COMPILE_ERROR, "compile", 0);
    assert_contains(result->findings[0].message, "minus sign − (U+2212)");
    assert_contains(result->findings[0].places[0].source, "− b[i]");

    result =
        judged_with(_i ? "cu" : "cl", "+ b[i];", "+" NBSP "b[i]; /* “–” */\n#if 0\n“x”\n#endif\n");
    assert_ruled(result, VERDICT_PASS, NULL, 0);
    ck_assert(result->warning_count == 0 && result->guesses.count == 1);
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("source");
    tcase_add_loop_test(tests, every_way_of_saving_gives_the_same_text, 0, KB_COUNT(saved));
    tcase_add_loop_test(tests, what_is_not_code_is_named, 0, KB_COUNT(documents));
    tcase_add_test(tests, the_size_limit_is_exact);
    tcase_add_test(tests, random_text_survives_every_encoding_and_line_ending);
    tcase_add_loop_test(tests, a_lookalike_counts_only_in_code, 0, KB_COUNT(pasted));
    tcase_add_loop_test(tests, the_judge_names_a_lookalike_only_where_it_does_harm, 0, 2);
    Suite *suite = suite_create("intake_source");
    suite_add_tcase(suite, tests);
    return suite;
}
