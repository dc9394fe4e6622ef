/* The lint of includes, on a made-up tree. */
#include <string.h>

#include "tests/teaching.h"

#define LINT "awk -f \"$BOOK/.ci/layers.awk\" layers.txt "

static void make_tree(void)
{
    enter_teacher_folder(KB_BUILD_DIR "/kernelbook");
    typed(
        "printf '%s\\n' 'runtime/low low.h' 'runtime/middle middle.h' '  runtime/middle/first -' "
        "  '  runtime/middle/second -' 'runtime/high high.h runtime/low' >layers.txt;"
        "mkdir -p runtime/low runtime/middle/first runtime/middle/second runtime/high runtime/new;"
        "cd runtime; touch low/low.h low/inner.h middle/middle.h middle/first/first.h "
        "  middle/second/second.h high/high.h");
}

static const struct {
    const char *folder, *header, *complaint;
} includes[] = {
    {"middle", "\"low/low.h\"", NULL},
    {"low", "\"low/inner.h\"", NULL},
    {"low", "<stdio.h>", NULL},
    {"middle/second", "\"middle/first/first.h\"", NULL},
    {"middle", "\"low/inner.h\"", "x.c:1: runtime/low/inner.h is private to runtime/low"},
    {"middle", "\"../low/inner.h\"", "is private"},
    {"middle", "<low/inner.h>", "is private"},
    {"low", "\"middle/middle.h\"", "in a later layer"},
    {"middle/first", "\"middle/second/second.h\"", "in a later layer"},
    {"high", "\"middle/middle.h\"", "may use only runtime/low"},
    {"new", "\"low/low.h\"", "in no layer"},
};

START_TEST(an_include_is_held_to_the_layers)
{
    const char *complaint = includes[_i].complaint;
    kb_phrase script = kb_say("file=runtime/%s/x.c; echo '#include %s' >$file;" LINT "$file",
                              includes[_i].folder, includes[_i].header);
    assert_says(complaint ? 1 : 0, script.text, complaint ? complaint : "");
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("layers");
    TCase *tests = tcase_create("layers");
    tcase_add_checked_fixture(tests, make_tree, NULL);
    tcase_add_loop_test(tests, an_include_is_held_to_the_layers, 0, KB_COUNT(includes));
    suite_add_tcase(suite, tests);
    return suite;
}
