/* The simulator finds what Oclgrind finds, on the same line. docs/languages.md gives the reason for
 * each row in which the two differ. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "tests/harness.h"
#include "tests/probe.h"

#define KERNELS PROBE_FOLDER "findings.cl"
#define BOTH(kind) kind, kind

static const struct {
    const char *kernel, *sim, *oclgrind;
} cases[] = {
    {"right_tree", BOTH("none")},
    {"right_atomics", BOTH("none")},
    {"right_same_value", BOTH("none")},
    {"right_global_barrier", BOTH("none")},
    {"right_unset_copy", BOTH("none")},
    {"right_group_copy", BOTH("none")},
    {"parts_of_a_vector", BOTH("none")},
    {"read_past_end", BOTH("out-of-bounds")},
    {"write_past_end", BOTH("out-of-bounds")},
    {"local_past_end", BOTH("out-of-bounds")},
    {"private_past_end", BOTH("out-of-bounds")},
    {"vector_past_end", BOTH("out-of-bounds")},
    {"misaligned_vector", BOTH("misaligned")},
    {"writes_input", BOTH("input-modified")},
    {"missing_barrier", BOTH("race")},
    {"missing_second_barrier", BOTH("race")},
    {"lost_update", BOTH("race")},
    {"race_between_groups", BOTH("race")},
    {"wrong_fence", BOTH("race")},
    {"atomic_against_store", BOTH("race")},
    {"forgets_to_wait", BOTH("race")},
    {"barrier_in_branch", BOTH("barrier-divergence")},
    {"barrier_after_return", BOTH("barrier-divergence")},
    {"barrier_in_uneven_loop", BOTH("barrier-divergence")},
    {"two_barriers", BOTH("barrier-divergence")},
    {"unset_local", BOTH("uninitialized")},
    {"unset_accumulator", BOTH("uninitialized")},
    {"unset_condition", BOTH("uninitialized")},
    {"unset_bins", BOTH("uninitialized")},
    {"divides_by_zero", "division-by-zero", "none"},
    {"overflowing_index", "signed-overflow", "none"},
    {"compare_and_swap_loop", "none", "race"},
};

/* The first that matches gives the kind. */
static const struct {
    const char *words, *kind;
} messages[] = {
    {"read-only buffer", "input-modified"}, {"not aligned", "misaligned"},
    {"Invalid read", "out-of-bounds"},      {"Invalid write", "out-of-bounds"},
    {"divergence", "barrier-divergence"},   {"data race", "race"},
    {"ninitialized", "uninitialized"},
};

static const char *kind_in(const char *log)
{
    for (size_t i = 0; i < KB_COUNT(messages); i++)
        if (strstr(log, messages[i].words))
            return messages[i].kind;
    return *log ? log : "none";
}

/* Gives the malloc'd log; NULL if Oclgrind is not installed. */
static char *run_oclgrind(const char *kernel)
{
    char *launch = kb_format(KERNELS "\n%s\n128 1 1\n64 1 1\n<size=8192 ulong ro range=0:1:1023>\n"
                                     "<size=1024 ulong fill=0>\n",
                             kernel);
    char *path = kb_format("%s/%s.sim", getenv("TMPDIR"), kernel);
    ck_assert_int_eq(kb_write_file(path, launch, strlen(launch)), KB_OK);
    const char *argv[] = {"oclgrind-kernel",
                          "--data-races",
                          "--uninitialized",
                          "--num-threads",
                          "1",
                          "--build-options",
                          "-cl-opt-disable",
                          path,
                          NULL};
    kb_process_result result = {0};
    char *log = NULL;
    if (kb_process_run(&(kb_process_desc){.argv = argv}, &result) == KB_OK) {
        ck_assert_msg(result.exit_code == 0, "%.999s", kb_text_string(&result.errors));
        log = kb_text_take(&result.errors);
    }
    kb_process_result_free(&result);
    free(path);
    free(launch);
    return log;
}

static bool names_a_place(const char *log, const kb_finding *finding)
{
    for (unsigned i = 0; i < finding->place_count; i++) {
        char place[32];
        snprintf(place, sizeof place, "At line %u ", finding->places[i].line);
        if (strstr(log, place))
            return true;
    }
    return false;
}

START_TEST(findings_agree)
{
    const char *kernel = cases[_i].kernel;
    probe_result ours = probe_run(
        &(probe_desc){.program.path = KERNELS, .kernel = kernel, .output_count = PROBE_THREADS});
    free(ours.outputs);
    ck_assert_msg(ours.status == KB_OK || ours.status == KB_KERNEL_FAULT, "%s", ours.error);
    const char *kind = kb_finding_name(&ours.finding);
    ck_assert_msg(strcmp(kind, cases[_i].sim) == 0, "%s: %s: %s", kernel, kind, ours.error);

    char *log = run_oclgrind(kernel);
    SKIP_UNLESS(log, "needs Oclgrind");
    ck_assert_msg(strcmp(kind_in(log), cases[_i].oclgrind) == 0, "%s: %.999s", kernel, log);
    if (ours.status != KB_OK && *log)
        ck_assert_msg(names_a_place(log, &ours.finding), "%s\n%.999s", ours.error, log);
    free(log);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("oclgrind_agreement");
    TCase *findings = tcase_create("findings");
    tcase_add_loop_test(findings, findings_agree, 0, KB_COUNT(cases));
    suite_add_tcase(suite, findings);
    return suite;
}
