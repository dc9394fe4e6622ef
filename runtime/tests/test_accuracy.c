/* The cost model against the corpus's times on an H100. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "tests/harness.h"

/* The blind set misses the target for the worst error, as docs/cost-model.md says. */
static const struct {
    const char *name;
    double worst_error;
} sets[] = {{"held-out", 2.5}, {"later", 2.5}, {"blind", 4.7}};

/* Reads the number after the next `label`, and moves past it. */
static double figure_after(const char **text, const char *label)
{
    const char *found = strstr(*text, label);
    ck_assert_msg(found, "no \"%s\" in %.200s", label, *text);
    char *end;
    double value = strtod(found + strlen(label), &end);
    *text = end;
    return value;
}

START_TEST(the_model_meets_its_targets)
{
    SKIP_UNLESS(KB_CLANG[0], "the simulator needs clang and LLVM");
    const char *argv[] = {KB_BUILD_DIR "/kb-corpus", "compare", "runtime/bench/corpus/h100.txt",
                          sets[_i].name, NULL};
    kb_process_result run = {0};
    unsetenv("KB_GPU_MODEL");
    ck_assert_int_eq(kb_process_run(&(kb_process_desc){.argv = argv}, &run), KB_OK);
    ck_assert_msg(run.exit_code == 0, "%.2000s", kb_text_string(&run.errors));

    const char *summary = strstr(kb_text_string(&run.output), kb_say("\n%s: ", sets[_i].name).text);
    ck_assert_ptr_nonnull(summary);
    ck_assert_double_ge(figure_after(&summary, ": "), 50);
    double ordered = figure_after(&summary, "kernels; "), pairs = figure_after(&summary, " of ");
    ck_assert_double_ge(pairs, 100);
    ck_assert_double_ge(ordered / pairs, 0.95);
    ck_assert_double_le(figure_after(&summary, "median error "), 1.25);
    ck_assert_double_le(figure_after(&summary, "worst error "), sets[_i].worst_error);
    kb_process_result_free(&run);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("accuracy");
    TCase *corpus = tcase_create("corpus");
    tcase_set_timeout(corpus, 600);
    tcase_add_loop_test(corpus, the_model_meets_its_targets, 0, KB_COUNT(sets));
    suite_add_tcase(suite, corpus);
    return suite;
}
