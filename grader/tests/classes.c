#include "tests/classes.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/base.h"

static void **kept;
static size_t kept_count;

static kb_text *new_text(void)
{
    return *KB_PUSH(kept, kept_count) = kb_alloc(1, sizeof(kb_text));
}

void enter_empty_folder(void)
{
    char *tree = getcwd(NULL, 0), *folder;
    setenv("KB_TREE", tree, 1);
    unsetenv("KB_COURSE");
    unsetenv("CLICOLOR_FORCE");
    ck_assert_int_eq(kb_make_temp_dir(&folder), KB_OK);
    ck_assert_int_eq(chdir(folder), 0);
    free(folder);
    free(tree);
}

void lay_bytes(const char *path, const void *bytes, size_t size)
{
    char *folder = kb_parent_dir(path);
    ck_assert_msg(kb_make_dirs(folder) == KB_OK && kb_write_file(path, bytes, size) == KB_OK, "%s",
                  kb_last_error());
    free(folder);
}

void lay(const char *path, const char *text)
{
    lay_bytes(path, text, strlen(text));
}

const kb_text *bytes_in(const char *path)
{
    kb_text *bytes = new_text();
    ck_assert_msg(kb_read_file(path, SIZE_MAX, bytes) == KB_OK, "%s", kb_last_error());
    return bytes;
}

const char *text_in(const char *path)
{
    return kb_text_string(bytes_in(path));
}

const char *run_class(int expected_status, const char *const *arguments)
{
    const char *argv[24] = {CLASS_PROGRAM, "class", "--unconfined", "--out=out"};
    for (size_t i = 0; arguments[i]; i++)
        argv[i + 4] = arguments[i];
    kb_process_result run;
    ck_assert_int_eq(kb_process_run(&(kb_process_desc){.argv = argv}, &run), KB_OK);
    kb_text *printed = new_text();
    kb_text_printf(printed, "%s%s", kb_text_string(&run.errors), kb_text_string(&run.output));
    const char *text = kb_text_string(printed);
    ck_assert_msg(run.exit_code == expected_status && !strstr(text, "Sanitizer") &&
                      !strstr(text, "runtime error"),
                  "exit %d:\n%.3500s", run.exit_code, text);
    kb_process_result_free(&run);
    return text;
}

void check_holds(const char *text, const char *part, bool expected, int line)
{
    ck_assert_msg((strstr(text, part) != NULL) == expected, "line %d: %s \"%s\" in:\n%.3000s", line,
                  expected ? "no" : "an unwanted", part, text);
}
