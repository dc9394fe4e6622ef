/* Speed scores must not depend on the LLVM. The corpus's kernels for the core exercises are costed
 * with this build's kb-lower and with another's, and scored against the fastest of their kind. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "judge/judge.h"
#include "tests/harness.h"

enum { MAX_KERNELS = 64 };

static const char *const problems[] = {"add/",    "sum_blocks/", "transpose/",
                                       "matmul/", "scan_block/", "histogram/"};

typedef struct {
    size_t count;
    char names[MAX_KERNELS][64];
    double shares[MAX_KERNELS];
} scores;

static void score_with(const char *lower, const char *problem, scores *out)
{
    const char *argv[] = {KB_BUILD_DIR "/kb-corpus", "compare", "runtime/bench/corpus/h100.txt",
                          problem, NULL};
    kb_process_result run = {0};
    setenv("KB_LOWER", lower, 1);
    ck_assert_int_eq(kb_process_run(&(kb_process_desc){.argv = argv}, &run), KB_OK);
    ck_assert_msg(run.exit_code == 0, "%.2000s", kb_text_string(&run.errors));

    double times[MAX_KERNELS], fastest = INFINITY;
    out->count = 0;
    for (char *rest = run.output.data, *line; (line = strsep(&rest, "\n"));) {
        int modelled_at = 0;
        if (!strstr(line, problem) || strstr(line, "left out") ||
            sscanf(line, "%63s %*s %*s %n", out->names[out->count], &modelled_at) != 1)
            continue;
        times[out->count] = strtod(line + modelled_at, NULL);
        fastest = fmin(fastest, times[out->count++]);
        ck_assert_uint_lt(out->count, MAX_KERNELS);
    }
    for (size_t i = 0; i < out->count; i++)
        out->shares[i] = judge_speed_share(times[i], fastest);
    kb_process_result_free(&run);
}

START_TEST(speed_marks_agree_within_two_percent)
{
    SKIP_UNLESS(KB_CLANG[0] && access(KB_OTHER_LOWER, X_OK) == 0, "a second LLVM is not installed");
    static scores own, other;
    score_with(KB_BUILD_DIR "/kb-lower", problems[_i], &own);
    score_with(KB_OTHER_LOWER, problems[_i], &other);
    ck_assert_uint_ge(own.count, 20);
    ck_assert_uint_eq(own.count, other.count);
    for (size_t i = 0; i < own.count; i++)
        ck_assert_msg(fabs(own.shares[i] - other.shares[i]) <= 0.02,
                      "%s: %.3f and %.3f of the marks", own.names[i], own.shares[i],
                      other.shares[i]);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("LLVM agreement");
    TCase *corpus = tcase_create("corpus");
    tcase_set_timeout(corpus, 600);
    tcase_add_loop_test(corpus, speed_marks_agree_within_two_percent, 0, KB_COUNT(problems));
    suite_add_tcase(suite, corpus);
    return suite;
}
