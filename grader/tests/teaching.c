#include "tests/teaching.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"

void enter_teacher_folder(const char *program)
{
    char *book = realpath(".", NULL), *folder;
    ck_assert_int_eq(kb_make_temp_dir(&folder), KB_OK);
    ck_assert(chdir(folder) == 0 && kb_make_dirs("my course") == KB_OK);
    ck_assert(symlink(program, "kernelbook") == 0 && chdir("my course") == 0);
    char *path = kb_format("%s:%s", folder, getenv("PATH"));
    setenv("PATH", path, 1);
    setenv("BOOK", book, 1);
    setenv("KB_TREE", book, 1);
    const char *const unwanted[] = {"KB_COURSE", "KB_WORKSPACE", "KB_LANG",        "KB_DEVICE",
                                    "MAKEFLAGS", "MAKELEVEL",    "CLICOLOR_FORCE", "BUILD"};
    for (size_t i = 0; i < KB_COUNT(unwanted); i++)
        unsetenv(unwanted[i]);
    free(path);
    free(folder);
    free(book);
}

const char *typed_with_status(int status, const char *script)
{
    static kb_process_result last;
    kb_process_result_free(&last);
    char *merged = kb_format("exec 2>&1\n%s", script);
    kb_process_desc desc = {.argv = (const char *[]){"sh", "-ec", merged, NULL}};
    ck_assert_int_eq(kb_process_run(&desc, &last), KB_OK);
    free(merged);
    const char *said = kb_text_string(&last.output);
    size_t skipped = last.output.length - KB_MIN(last.output.length, 2500);
    ck_assert_msg(last.exit_code == status && !strstr(said, "Sanitizer"), "%.800s\nexit %d:\n%s",
                  script, last.exit_code, said + skipped);
    return said;
}
