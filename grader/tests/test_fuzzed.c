/* Replays the fuzzers' starting inputs, and every input with which they have found a fault. */
#include <glob.h>
#include <string.h>

#include "base/base.h"
#include "tests/fuzz_targets.h"
#include "tests/harness.h"

START_TEST(kept_inputs_do_no_harm)
{
    glob_t inputs;
    kb_phrase pattern = kb_say("grader/tests/fuzz/%s/*", FUZZ_TARGETS[_i].name);
    ck_assert_int_eq(glob(pattern.text, 0, NULL, &inputs), 0);
    for (size_t i = 0; i < inputs.gl_pathc; i++) {
        kb_text text = {0};
        ck_assert_int_eq(kb_read_file(inputs.gl_pathv[i], 1 << 16, &text), KB_OK);
        /* With no spare bytes after it, so that ASan sees any read past the end. */
        char *exact = memcpy(malloc(text.length), text.data, text.length);
        FUZZ_TARGETS[_i].run(exact, text.length);
        free(exact);
        kb_text_free(&text);
    }
    globfree(&inputs);
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("fuzzed");
    tcase_add_loop_test(tests, kept_inputs_do_no_harm, 0, KB_COUNT(FUZZ_TARGETS));
    Suite *suite = suite_create("fuzzed");
    suite_add_tcase(suite, tests);
    return suite;
}
