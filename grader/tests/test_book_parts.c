/* What the book must hold, whether or not pandoc is here. `make test-pages` tests what is built. */
#include <glob.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "sim/sim.h"
#include "tests/harness.h"

enum { MAX_TEXT = 1 << 20, LEAST_FIGURES = 18, LEAST_ALTERNATIVE = 40, WEEKS = 14 };

#define CHAPTERS "chapters/*/README.md"
#define FINDINGS "docs/book/text/findings.md"
#define SYLLABUS "docs/book/text/syllabus.md"
#define SPECS "exercises/*/*/*.[ch]"

/* The files that match, end to end, apart from tests. */
static kb_text read_all(const char *pattern)
{
    glob_t files = {0};
    kb_text all = {0};
    ck_assert_msg(glob(pattern, GLOB_BRACE, NULL, &files) == 0, "nothing matches %s", pattern);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        kb_text one = {0};
        if (!strstr(files.gl_pathv[i], "/tests/"))
            ck_assert_int_eq(kb_read_file(files.gl_pathv[i], MAX_TEXT, &one), KB_OK);
        kb_text_printf(&all, "%s\n", kb_text_string(&one));
        kb_text_free(&one);
    }
    globfree(&files);
    return all;
}

typedef void visitor(const char *match, const char *context);

/* Visits the last group of each match, and returns how many there were. */
static size_t each_match(const char *text, const char *pattern, visitor *visit, const char *context)
{
    enum { GROUPS = 4 };
    regex_t regex;
    regmatch_t groups[GROUPS];
    size_t count = 0;
    ck_assert_int_eq(regcomp(&regex, pattern, REG_EXTENDED), 0);
    for (; regexec(&regex, text, GROUPS, groups, 0) == 0; text += groups[0].rm_eo, count++) {
        regmatch_t last = groups[regex.re_nsub];
        char *match = kb_format("%.*s", last.rm_eo - last.rm_so, text + last.rm_so);
        if (visit)
            visit(match, context);
        free(match);
    }
    regfree(&regex);
    return count;
}

static void expect_around(const char *text, const char *before, const char *words,
                          const char *after, const char *complaint)
{
    char *wanted = kb_format("%s%s%s", before, words, after);
    ck_assert_msg(strstr(text, wanted), "%s: %s", complaint, words);
    free(wanted);
}

static void expect_explained(const char *kind, const char *findings)
{
    expect_around(findings, "\n### `", kind, "`\n\n*", FINDINGS " does not explain the kind");
}

/* Ours are a list, and an exercise's own is a string in a field of that name.  */
START_TEST(every_kind_of_finding_is_explained)
{
    kb_text findings = read_all(FINDINGS), specs = read_all(SPECS);
    for (kb_finding_kind kind = KB_FINDING_NONE + 1; kind < KB_FINDING_CUSTOM; kind++)
        expect_explained(kb_finding_name(&(kb_finding){.kind = kind}), findings.data);
    ck_assert_uint_gt(
        each_match(specs.data, "kind = \"([a-z-]+)\"", expect_explained, findings.data), 0);
    kb_text_free(&findings);
    kb_text_free(&specs);
}

START_TEST(the_finding_of_every_typical_mistake_is_explained)
{
    kb_text findings = read_all(FINDINGS), mistakes = read_all("solutions/*/*/mistakes/*");
    const char *expectation = "Expect: (wrong|unsafe|compile-error|crash|timeout) ([a-z-]+)";
    ck_assert_uint_gt(each_match(mistakes.data, expectation, expect_explained, findings.data), 0);
    kb_text_free(&findings);
    kb_text_free(&mistakes);
}

static void expect_description(const char *alternative, const char *unused)
{
    (void)unused;
    ck_assert_msg(strlen(alternative) >= LEAST_ALTERNATIVE, "too short to stand for a figure: %s",
                  alternative);
}

START_TEST(every_figure_has_a_text_alternative)
{
    kb_text chapters = read_all(CHAPTERS);
    ck_assert_uint_ge(each_match(chapters.data, "\n!\\[([^\n]*)\\]\\(", expect_description, NULL),
                      LEAST_FIGURES);
    kb_text_free(&chapters);
}

static void expect_borrowed(const char *words, const char *chapter)
{
    expect_around(chapter, "", words, "", "a slide borrows what its chapter does not have");
}

START_TEST(every_chapter_has_slides_that_it_can_fill)
{
    glob_t chapters = {0};
    ck_assert_int_eq(glob("chapters/[0-9]*", 0, NULL, &chapters), 0);
    for (size_t i = 0; i < chapters.gl_pathc; i++) {
        char *text_path = kb_format("%s/README.md", chapters.gl_pathv[i]);
        char *deck_path = kb_format("docs/book/slides/%s.md", basename(chapters.gl_pathv[i]));
        kb_text text = read_all(text_path), deck = read_all(deck_path);
        ck_assert_uint_gt(
            each_match(deck.data, "\n<!-- [a-z]+: ([^\n]*) -->", expect_borrowed, text.data), 0);
        kb_text_free(&text);
        kb_text_free(&deck);
        free(text_path);
        free(deck_path);
    }
    globfree(&chapters);
}

static void expect_set(const char *task, const char *syllabus)
{
    expect_around(syllabus, "", task, ")", SYLLABUS " has no week for");
}

START_TEST(the_syllabus_sets_every_core_exercise)
{
    kb_text syllabus = read_all(SYLLABUS), chapters = read_all(CHAPTERS);
    ck_assert_uint_eq(each_match(syllabus.data, "\n### Week ", NULL, NULL), WEEKS);
    const char *core_row = "(/exercises/[^)]*README.md)\\) \\| [0-9]+ \\| core";
    ck_assert_uint_gt(each_match(chapters.data, core_row, expect_set, syllabus.data), 0);
    kb_text_free(&syllabus);
    kb_text_free(&chapters);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("book-parts");
    TCase *parts = tcase_create("parts");
    tcase_set_timeout(parts, 120);
    tcase_add_test(parts, every_kind_of_finding_is_explained);
    tcase_add_test(parts, the_finding_of_every_typical_mistake_is_explained);
    tcase_add_test(parts, every_figure_has_a_text_alternative);
    tcase_add_test(parts, every_chapter_has_slides_that_it_can_fill);
    tcase_add_test(parts, the_syllabus_sets_every_core_exercise);
    suite_add_tcase(suite, parts);
    return suite;
}
