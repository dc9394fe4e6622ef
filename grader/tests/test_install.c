/* install.sh on a made-up machine: a PATH with stand-ins for apt-get, sudo and the linters. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "tests/harness.h"

static const char *const prelude =
    "script=$PWD/grader/setup/install.sh; cd \"$0\" || exit;"
    "fake() { printf '#!/bin/sh\\n%s\\n' \"$2\" >\"$1\"; chmod +x \"$1\"; };"
    "for tool in sh dirname uname env; do ln -s \"$(command -v $tool)\" .; done;"
    "for tool in clang-format clang-tidy flake8; do fake $tool :; done;"
    "fake id 'echo 0'; fake apt-get 'echo apt-get \"$@\"';";

static const struct {
    const char *machine;
    int exit_code;
    const char *says;
    bool installs;
} machines[] = {
    {"fake shellcheck :; fake mypy :", 0, "", false},
    {":", 0, "--no-install-recommends shellcheck mypy\n", true},
    {"fake id 'echo 1000'; fake sudo 'echo as root; \"$@\"'", 0, "as root\napt-get", true},
    {"fake id 'echo 1000'", 1, "administrator to run: apt-get install shellcheck mypy", false},
    {"export KB_INSTALL=no", 1, "missing: shellcheck mypy", false},
    {"rm apt-get", 1, "dnf install", false},
    {"fake apt-get 'exit 100'", 1, "could not install", false},
};

START_TEST(installs_only_what_is_missing)
{
    char *folder;
    ck_assert_int_eq(kb_make_temp_dir(&folder), KB_OK);
    unsetenv("KB_INSTALL");
    char *script =
        kb_format("%s %s; PATH=$PWD sh \"$script\" lint 2>&1", prelude, machines[_i].machine);
    const char *argv[] = {"sh", "-c", script, folder, NULL};
    kb_process_result result;
    ck_assert_int_eq(kb_process_run(&(kb_process_desc){.argv = argv}, &result), KB_OK);
    const char *output = kb_text_string(&result.output);
    ck_assert_msg(result.exit_code == machines[_i].exit_code && strstr(output, machines[_i].says),
                  "exit %d: %s", result.exit_code, output);
    ck_assert_int_eq(strstr(output, "install -y") != NULL, machines[_i].installs);
    kb_process_result_free(&result);
    free(script);
    free(folder);
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("install");
    tcase_add_loop_test(tests, installs_only_what_is_missing, 0, KB_COUNT(machines));
    Suite *suite = suite_create("install");
    suite_add_tcase(suite, tests);
    return suite;
}
