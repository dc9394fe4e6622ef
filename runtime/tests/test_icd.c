/* The OpenCL driver, as the programs in icd/ meet it through the loader. */
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "tests/icd_scenarios.h"

static void expect_silence(const char *scenario, const char *said)
{
    if (strcmp(scenario, "profiling") != 0) {
        ck_assert_str_eq(said, "");
        return;
    }
    ck_assert_ptr_nonnull(strstr(said, "modelled"));
    ck_assert_str_eq(strchr(said, '\n'), "\n");
}

static void expect_only_warnings(const char *scenario, const char *said)
{
    ck_assert_ptr_nonnull(strstr(said, ": warning: failed-call: "));
    for (const char *line = said; *line; line = strchr(line, '\n') + 1)
        ck_assert_msg(*line == ' ' || memmem(line, strcspn(line, "\n"), ": warning: ", 11),
                      "%s: %.300s", scenario, line);
}

static const struct {
    const char *name;
    void (*review)(const char *scenario, const char *said);
} programs[] = {
    {"features", expect_silence},
    {"refusals", expect_only_warnings},
    {"mistakes", expect_mark},
};

START_TEST(answers_and_reports)
{
    NEEDS_SIMULATOR;
    choose_driver(KB_BUILD_DIR "/san/libkb-icd.so", true);
    each_scenario(programs[_i].name, programs[_i].review);
}

START_TEST(satisfies_clinfo)
{
    NEEDS_SIMULATOR;
    SKIP_UNLESS(access("/usr/bin/clinfo", X_OK) == 0, "clinfo is not installed");
    choose_driver(KB_BUILD_DIR "/libkb-icd.so", false);
    kb_process_result result = run_to_success("clinfo", NULL);
    ck_assert_str_eq(kb_text_string(&result.errors), "");
    ck_assert_ptr_nonnull(strstr(result.output.data, "OpenCL 1.2 kernelbook"));
    ck_assert_ptr_nonnull(strstr(result.output.data, "multiple (kernel)     32"));
    ck_assert_ptr_null(strstr(result.output.data, ": error "));
    kb_process_result_free(&result);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("icd");
    TCase *driver = tcase_create("driver");
    tcase_add_loop_test(driver, answers_and_reports, 0, KB_COUNT(programs));
    tcase_add_test(driver, satisfies_clinfo);
    suite_add_tcase(suite, driver);
    return suite;
}
