/* The chapters against the files and programs that they quote. */
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "tests/judging.h"

enum { LAB_SECONDS = 10, MAX_TEXT = 1 << 20, QUOTES_SECONDS = 300 };

static glob_t chapters, texts;

/* Runs a script whose $1 is the chapter's name, and whose $2 is the build folder. */
static void expect_script(const char *script, const char *chapter, int status, const char *words)
{
    const char *argv[] = {"bash", "-c", script, "test", chapter, KB_BUILD_DIR, NULL};
    kb_process_result result = {0};
    ck_assert_int_eq(kb_process_run(&(kb_process_desc){.argv = argv}, &result), KB_OK);
    kb_text_printf(&result.errors, "%s", kb_text_string(&result.output));
    ck_assert_msg(result.exit_code == status, "%s: status %d: %.3000s", chapter, result.exit_code,
                  kb_text_string(&result.errors));
    assert_contains(kb_text_string(&result.errors), words);
    kb_process_result_free(&result);
}

static const char *chapter(int index)
{
    return chapters.gl_pathv[index] + strlen("chapters/");
}

START_TEST(quotes_match_their_sources)
{
    NEEDS_SIMULATOR();
    expect_script("bash docs/book/quotes.sh check \"$2\" chapters/$1/README.md solutions/$1/*.md",
                  chapter(_i), 0, "");
}

START_TEST(the_manual_quotes_match_too)
{
    NEEDS_SIMULATOR();
    expect_script("bash docs/book/quotes.sh check \"$2\" README.md docs/*.md docs/book/text/*.md",
                  "docs", 0, "");
}

START_TEST(a_stale_quote_is_caught_and_rewritten)
{
    const char *text = file_holding("page.md", "<!-- $ echo 12 us -->\n```\n13 us\n```\n"
                                               "<!-- ~ echo 12 us -->\n```\n13 us\n```\n"
                                               "<!-- ~ echo 12 us -->\n```\n30 us\n```\n");
    expect_script("bash docs/book/quotes.sh check \"$2\" \"$1\" 2>&1 | grep -o 'md:[0-9]*' | xargs",
                  text, 0, "md:2 md:10\n");
    expect_script("bash docs/book/quotes.sh write \"$2\" \"$1\" && grep -c '^12 us' \"$1\"", text,
                  0, "3");
}

START_TEST(figures_match_their_programs)
{
    NEEDS_SIMULATOR();
    expect_script(
        "cd chapters/$1 && fresh=$(mktemp -d) && \"$2/figures/$1\" \"$fresh\" && "
        "diff -rq figures \"$fresh\" && [ $(grep -c '^!\\[..*\\](figures/' README.md) -ge 2 ]",
        chapter(_i), 0, "");
}

static void expect_lab_to_pass(int index, const char *device, const char *language)
{
    char *script = kb_format("ulimit -t %d && cd chapters/$1 && \"$2/labs/$1\"", LAB_SECONDS);
    setenv("KB_DEVICE", device, true);
    setenv("KB_LANG", language, true);
    expect_script(script, chapter(index), 0, "");
    free(script);
}

START_TEST(lab_runs_on_the_simulator)
{
    NEEDS_SIMULATOR();
    expect_lab_to_pass(_i / 2, "sim", _i % 2 ? "cu" : "cl");
}

START_TEST(lab_runs_on_a_real_device)
{
    const char *id = _i % 2 ? "cuda" : "opencl";
    kb_device *dev = NULL;
    SKIP_UNLESS(kb_device_open(id, &dev) == KB_OK, _i % 2 ? "no CUDA GPU" : "no OpenCL device");
    kb_device_close(dev);
    expect_lab_to_pass(_i / 2, id, "");
}

START_TEST(teachers_get_answers_and_a_plan)
{
    expect_script("test -s solutions/$1/answers.md -a -s solutions/$1/lab-plan.md", chapter(_i), 0,
                  "");
}

START_TEST(make_lab_keeps_the_learners_changes)
{
    NEEDS_SIMULATOR();
    expect_script("export KB_WORKSPACE=$(mktemp -d)/my\\ work CH=${1%%-*}; "
                  "sh chapters/lab.sh \"$2/libkb.a\" >/dev/null && "
                  "echo 'int main(void) { return 42; }' >\"$KB_WORKSPACE/$1/lab/lab.c\" && "
                  "sh chapters/lab.sh \"$2/libkb.a\"",
                  chapter(0), 42, "your copy");
    expect_script("CH='$(nonsense)' sh chapters/lab.sh \"$2/libkb.a\"", "", 2, "make lab CH=0");
}

START_TEST(links_lead_to_files)
{
    const char *path = texts.gl_pathv[_i];
    int folder = strrchr(path, '/') ? (int)(strrchr(path, '/') + 1 - path) : 0;
    kb_text text = {0};
    bool in_code = false;

    ck_assert_int_eq(kb_read_file(path, MAX_TEXT, &text), KB_OK);
    for (const char *at = kb_text_string(&text); *at; at++) {
        in_code ^= *at == '`';
        if (in_code || strncmp(at, "](", 2) != 0 || strncmp(at + 2, "http", 4) == 0)
            continue;
        char *target = kb_format("./%.*s%.*s", folder, path, (int)strcspn(at + 2, "#) "), at + 2);
        ck_assert_msg(access(target, F_OK) == 0, "%s links to %s, which is not there", path,
                      target);
        free(target);
    }
    kb_text_free(&text);
}

Suite *test_suite(void)
{
    glob("chapters/[0-9]*", 0, NULL, &chapters);
    glob("{.,docs,docs/book/*,chapters,chapters/*,solutions/*,exercises/*/*}/*.md", GLOB_BRACE,
         NULL, &texts);
    int count = (int)chapters.gl_pathc;

    Suite *suite = suite_create("book");
    TCase *text = tcase_create("text"), *labs = tcase_create("labs");
    tcase_set_timeout(text, QUOTES_SECONDS);
    tcase_add_loop_test(text, quotes_match_their_sources, 0, count);
    tcase_add_loop_test(text, figures_match_their_programs, 0, count);
    tcase_add_loop_test(text, teachers_get_answers_and_a_plan, 0, count);
    tcase_add_loop_test(text, links_lead_to_files, 0, (int)texts.gl_pathc);
    tcase_add_test(text, the_manual_quotes_match_too);
    tcase_add_test(text, a_stale_quote_is_caught_and_rewritten);
    tcase_add_loop_test(labs, lab_runs_on_the_simulator, 0, 2 * count);
    tcase_add_loop_test(labs, lab_runs_on_a_real_device, 0, 2 * count);
    tcase_add_loop_test(labs, make_lab_keeps_the_learners_changes, 0, count > 0);
    suite_add_tcase(suite, text);
    suite_add_tcase(suite, labs);
    return suite;
}
