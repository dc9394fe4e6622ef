#include "tests/running.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "toolchain/toolchain.h"

ran run_with(const char *const *words)
{
    static kb_process_result result;
    command_line line = {0};
    command_add(&line, KB_BUILD_DIR "/kernelbook-sanitized");
    command_add(&line, "run");
    for (; *words; words++)
        command_add(&line, *words);
    kb_process_result_free(&result);
    ck_assert_int_eq(kb_process_run(&(kb_process_desc){.argv = command_argv(&line)}, &result),
                     KB_OK);
    command_free(&line);
    return (ran){result.exit_code, kb_text_string(&result.output), kb_text_string(&result.errors)};
}

void assert_status(ran result, int expected)
{
    ck_assert_msg(result.status == expected, "status %d, not %d:\n%.2000s", result.status, expected,
                  result.errors);
}

static size_t count_findings(const char *errors, bool warnings)
{
    regex_t finding;
    regmatch_t found[2];
    size_t count = 0;
    ck_assert_int_eq(
        regcomp(&finding, "^[^ ][^:\n]*:[0-9]+: ([a-z-]+): ", REG_EXTENDED | REG_NEWLINE), 0);
    for (const char *at = errors; regexec(&finding, at, 2, found, 0) == 0;) {
        count += kb_starts_with(at + found[1].rm_so, "warning") == warnings;
        at = strchrnul(at + found[0].rm_eo, '\n');
    }
    regfree(&finding);
    return count;
}

/* Returns how many lines have the marker. */
static size_t assert_reported(const char *path, const char *marker, const char *prefix,
                              const char *errors)
{
    kb_text source = {0};
    size_t count = 0;
    unsigned number = 1;
    ck_assert_int_eq(kb_read_file(path, KB_MAX_SOURCE_SIZE, &source), KB_OK);
    char *rest = source.data;
    for (const char *line; (line = strsep(&rest, "\n")); number++) {
        const char *kind = strstr(line, marker);
        if (!kind)
            continue;
        kind += strlen(marker);
        char *wanted =
            kb_format("%s:%u: %s%.*s: ", path, number, prefix, (int)strcspn(kind, " "), kind);
        ck_assert_msg(strstr(errors, wanted), "no \"%s\" in:\n%.2000s", wanted, errors);
        free(wanted);
        count++;
    }
    kb_text_free(&source);
    return count;
}

ran assert_marked_findings(const char *path, bool is_twin)
{
    ran result = is_twin ? RUN("-DFAULT", path) : RUN(path);
    size_t count = assert_reported(path, is_twin ? "/* <- " : "/* always: ", "", result.errors);
    if (is_twin)
        ck_assert_uint_eq(count, 1);
    else
        ck_assert_msg(count_findings(result.errors, false) == count, "not %zu findings:\n%.2000s",
                      count, result.errors);
    assert_status(result, count > 0);
    return result;
}

ran assert_marked_warnings(const char *path)
{
    ran result = assert_marked_findings(path, false);
    size_t count = assert_reported(path, "/* warns: ", "warning: ", result.errors);
    ck_assert_msg(count_findings(result.errors, true) == count, "not %zu warnings:\n%.2000s", count,
                  result.errors);
    return result;
}

void assert_prints_as_on_h100(const char *source)
{
    kb_text recorded = {0};
    ran result = assert_marked_findings(source, false);
    const char *name = basename(source);
    kb_phrase path = kb_say(PROGRAMS "/h100/%.*s.txt", (int)strcspn(name, "."), name);
    SKIP_UNLESS(kb_read_file(path.text, KB_MAX_SOURCE_SIZE, &recorded) == KB_OK,
                "this program's output has not been recorded on a GPU");
    ck_assert_str_eq(result.output, kb_text_string(&recorded));
    kb_text_free(&recorded);
}
