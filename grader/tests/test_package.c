/* `make install` and what it writes. .ci/packages.sh tries every route in a bare root. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "tests/judging.h"

/* The script gets an empty folder as $1 and the build folder as $2. */
static void assert_prints(const char *script, const char *expected)
{
    char *folder = NULL;
    ck_assert_int_eq(kb_make_temp_dir(&folder), KB_OK);
    const char *argv[] = {"bash", "-euc", script, "test", folder, KB_BUILD_DIR, NULL};
    kb_process_result run = {0};
    ck_assert_int_eq(kb_process_run(&(kb_process_desc){.argv = argv}, &run), KB_OK);
    ck_assert_msg(run.exit_code == 0, "%.1500s%.2000s", kb_text_string(&run.output),
                  kb_text_string(&run.errors));
    ck_assert_str_eq(kb_text_string(&run.output), expected);
    kb_process_result_free(&run);
    free(folder);
}

START_TEST(an_installation_works_elsewhere_and_uninstalls_cleanly)
{
    NEEDS_SIMULATOR();
    assert_prints(
        "run() { MAKEFLAGS= make IS_BUILT=yes BUILD=\"$(realpath --relative-to=. \"$2\")\""
        "  DESTDIR=\"$1/a stage\" PREFIX=\"/it's here\" $3 >/dev/null; };"
        "run \"$@\" install; prefix=\"$1/a stage/it's here\"; kb=\"$prefix/bin/kernelbook\";"
        "grep -lF \"$2\" \"$prefix/lib/libkb.a\" || true;"
        "(cd \"$1\"; \"$kb\" init w >/dev/null; cd w;"
        "  \"$kb\" check add --size 1 --json | grep -o '\"verdict[^,]*' || true);"
        "echo mine >\"$prefix/lib/kernelbook/exercises/notes\";"
        "run \"$@\" uninstall; cd \"$prefix\"; find . ! -type d",
        "\"verdict\": \"wrong\"\n./lib/kernelbook/exercises/notes\n");
}

START_TEST(bash_completes_commands_flags_values_and_exercises)
{
    assert_prints("kb=$2/kernelbook; eval \"$(\"$kb\" --completion)\";"
                  "try() { COMP_WORDS=(kernelbook \"$@\") COMP_CWORD=$#;"
                  "  _kernelbook \"$kb\" \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\";"
                  "  echo \"${COMPREPLY[*]}\"; }; set +e;"
                  "try chec; try check --la; try check --lang ''; try check transp;"
                  "try check add ''; try verify add histo",
                  "check\n--lang\ncl cu\ntranspose\n\nhistogram\n");
}

START_TEST(the_man_page_has_every_command_and_flag)
{
    assert_prints("kb=$2/kernelbook; \"$kb\" --man | tr -d '\\\\' >\"$1/page\";"
                  "for c in $(\"$kb\" --help | sed -n 's/^  \\([a-z]*\\)  *[A-Z].*/\\1/p'); do"
                  "  grep -q \"^.SS kernelbook $c \" \"$1/page\"; [ $c != check ] || echo seen;"
                  "  for f in $(\"$kb\" $c --help | grep -o '^  --[a-z-]*'); do"
                  "    grep -q -e \"${f#--}\" \"$1/page\"; done; done",
                  "seen\n");
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("package");
    tcase_add_test(tests, an_installation_works_elsewhere_and_uninstalls_cleanly);
    tcase_add_test(tests, bash_completes_commands_flags_values_and_exercises);
    tcase_add_test(tests, the_man_page_has_every_command_and_flag);
    Suite *suite = suite_create("package");
    suite_add_tcase(suite, tests);
    return suite;
}
