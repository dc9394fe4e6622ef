#include "tests/icd_scenarios.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"

void choose_driver(const char *driver, bool finds_leaks)
{
    setenv("OCL_ICD_VENDORS", driver, 1);
    setenv("KB_LOWER", KB_BUILD_DIR "/kb-lower", 1);
    setenv("ASAN_OPTIONS", kb_say("intercept_tls_get_addr=0:detect_leaks=%d", finds_leaks).text, 1);
}

kb_process_result run_to_success(const char *program, const char *argument)
{
    kb_process_result result = {0};
    const char *argv[] = {program, argument, NULL};
    ck_assert_int_eq(kb_process_run(&(kb_process_desc){.argv = argv}, &result), KB_OK);
    ck_assert_msg(result.exit_code == 0, "%s %s ended with %d, signal %d:\n%.1000s%.2000s", program,
                  argument ? argument : "", result.exit_code, result.signal,
                  kb_text_string(&result.output), kb_text_string(&result.errors));
    return result;
}

void each_scenario(const char *name, void (*review)(const char *scenario, const char *said))
{
    char *program = kb_format(KB_BUILD_DIR "/san/" ICD_FOLDER "%s", name);
    kb_process_result list = run_to_success(program, NULL);
    ck_assert_uint_gt(list.output.length, 0);
    for (char *rest = list.output.data, *scenario; *(scenario = strsep(&rest, "\n"));) {
        kb_process_result result = run_to_success(program, scenario);
        if (review)
            review(scenario, kb_text_string(&result.errors));
        kb_process_result_free(&result);
    }
    kb_process_result_free(&list);
    free(program);
}

/* "FILE:LINE: KIND: ", from the scenario's mark. */
static kb_phrase expected_of(const char *scenario)
{
    static const char *const files[] = {ICD_FOLDER "mistakes.c", ICD_FOLDER "kernels/share.cl",
                                        ICD_FOLDER "kernels/scale.clh", ICD_FOLDER "bindings.cpp",
                                        ICD_FOLDER "pyopencl_trial.py"};
    kb_phrase mark = kb_say("/* <- %s ", scenario), expected = {0};
    for (size_t i = 0; i < KB_COUNT(files); i++) {
        kb_text text = {0};
        ck_assert_int_eq(kb_read_file(files[i], KB_MAX_SOURCE_SIZE, &text), KB_OK);
        const char *at = strstr(text.data, mark.text);
        unsigned line = 1;
        for (const char *c = text.data; at && c < at; c++)
            line += *c == '\n';
        if (at) {
            const char *kind = at + strlen(mark.text);
            expected = kb_say("%s:%u: %.*s: ", files[i], line, (int)strcspn(kind, "*") - 1, kind);
        }
        kb_text_free(&text);
    }
    ck_assert_msg(expected.text[0], "%s has no mark", scenario);
    return expected;
}

void expect_mark(const char *scenario, const char *said)
{
    kb_phrase expected = expected_of(scenario);
    size_t place = strcspn(expected.text, " ");
    ck_assert_msg(strncmp(said, expected.text, place) == 0 && strstr(said, expected.text),
                  "%s should get \"%s\", not:\n%.2000s", scenario, expected.text, said);
}
