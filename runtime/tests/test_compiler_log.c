/* The parser of compilers' logs. */
#include <stdlib.h>
#include <string.h>

#include "diagnostic/diagnostic.h"
#include "tests/harness.h"

static const struct {
    const char *text;
    kb_log_kind kind;
    const char *file;
    unsigned line, column;
    const char *message;
} LINES[] = {
    {"a.cl:2:7: error: no: such", KB_LOG_ERROR, "a.cl", 2, 7, "no: such"},
    {"a (1).cu:2:7: fatal error: x", KB_LOG_ERROR, "a (1).cu", 2, 7, "x"},
    {"a.c:3:1: error: x [-Werror=return-type]", KB_LOG_ERROR, "a.c", 3, 1, "x"},
    {"a.c:3: note: out of memory", KB_LOG_NOTE, "a.c", 3, 0, "out of memory"},
    {"a(1).cu(9): warning #177-D: x", KB_LOG_WARNING, "a(1).cu", 9, 0, "x"},
    {"a.cu(9): catastrophic error: x", KB_LOG_ERROR, "a.cu", 9, 0, "x"},
    {"error: a.cl:3:5 <Spelling=b.h:1:2>: x", KB_LOG_ERROR, "a.cl", 3, 5, "x"},
    {"error: cannot: go on", KB_LOG_ERROR, "", 0, 0, "cannot: go on"},
    {"collect2: error: ld returned 1", KB_LOG_ERROR, "", 0, 0, "ld returned 1"},
    {"/bin/ld: /my dir/a.c:8: undefined reference to `f'", KB_LOG_LINK_ERROR, "/my dir/a.c", 8, 0,
     "undefined reference to `f'"},
    {"a.c:8:(.text+0x9): undefined reference to `f'", KB_LOG_LINK_ERROR, "a.c", 8, 0,
     "undefined reference to `f'"},
    {"ld: b.o:(.bss+0x0): multiple definition of `x'; a.c:3: first", KB_LOG_LINK_ERROR, "", 0, 0,
     "multiple definition of `x'; a.c:3: first"},
    {"In file included from a.cu:7:", KB_LOG_INCLUDE, "a.cu", 7, 0, ""},
    {"                 from a.c:1,", KB_LOG_INCLUDE, "a.c", 1, 0, ""},
    {"1 warning and 2 errors generated when compiling for sm_80.", KB_LOG_TOTAL, "", 0, 0, ""},
    {"1 error detected in the compilation of \"a.cu\".", KB_LOG_TOTAL, "", 0, 0, ""},
    {"LLVM ERROR: out of memory", KB_LOG_OUT_OF_MEMORY, "", 0, 0, ""},
    {"ptxas application ptx input, line 9; error   : x", KB_LOG_ASSEMBLER, "", 0, 0, ""},
    {"a.c: In function 'f':", KB_LOG_OTHER, "", 0, 0, ""},
    {"    3 | puts(\"a.c:1:1: error: out of memory\");", KB_LOG_OTHER, "", 0, 0, ""},
};

START_TEST(each_form_is_read)
{
    kb_log log = kb_log_parse(LINES[_i].text);
    ck_assert_uint_eq(log.count, 1);
    ck_assert_int_eq(log.entries->kind, LINES[_i].kind);
    ck_assert_str_eq(log.entries->file, LINES[_i].file);
    ck_assert_uint_eq(log.entries->line, LINES[_i].line);
    ck_assert_uint_eq(log.entries->column, LINES[_i].column);
    ck_assert_str_eq(log.entries->message, LINES[_i].message);
    kb_log_free(&log);
}
END_TEST

START_TEST(drivers_logs_read_alike)
{
    char *log = kb_log_tidy("error: a.cl:3:5 <Spelling=b.h:1:2>: one\n"
                            "In file included from <kernel>:4:\n"
                            "<kernel>:5:8: warning: two\n"
                            "(): Warning: Function k is a kernel, so overriding noinline\n\n",
                            "#line 1 \"<defines>\"\n#define A 1\n#line 1 \"my \\\"k.cl\"\nx\ny\n");
    ck_assert_str_eq(log, "a.cl:3:5: error: one\nIn file included from my \"k.cl:1:\n"
                          "my \"k.cl:2:8: warning: two\n");
    free(log);
}
END_TEST

static const char *const FILES[] = {"a.cl", "/tmp/my dir/b (2).cu", "<map>", "c:d.c", "é.cl"};
static const char *const SEVERITIES[] = {"error", "warning", "note"};
static const char *const PIECES[] = {"error: ",
                                     "warning: ",
                                     "x.c:1:2: ",
                                     "(3): ",
                                     ":",
                                     "(",
                                     "7",
                                     " ",
                                     "\xff",
                                     "^",
                                     " #",
                                     "out of memory",
                                     "1 error generated",
                                     "undefined reference to ",
                                     " <Spelling=",
                                     ">: ",
                                     "In file included from ",
                                     "<kernel>:",
                                     "99999999999999999999999"};

#define PICK(items) (items)[(size_t)rand_r(seed) % KB_COUNT(items)]

/* Words that could be taken for a part of the log itself. */
static void add_misleading_words(kb_text *text, unsigned *seed)
{
    for (int count = rand_r(seed) % 6; count > 0; count--)
        kb_text_printf(text, "%s", PICK(PIECES));
}

/* Writes an entry as clang, NVRTC or PoCL would, and in `tidy` as kb_log_tidy() should. */
static void add_entry(kb_text *log, kb_text *tidy, unsigned *seed)
{
    const char *file = PICK(FILES), *severity = PICK(SEVERITIES);
    int line = 1 + rand_r(seed) % 9999, column = 1 + rand_r(seed) % 80, form = rand_r(seed) % 3;
    kb_text rest = {0};
    kb_text_printf(&rest, "say ");
    add_misleading_words(&rest, seed);
    if (rand_r(seed) % 2) {
        kb_text_printf(&rest, "\n");
        add_misleading_words(&rest, seed);
        kb_text_printf(&rest, ";\n%*s~~", column, "^");
    }
    if (form == 0)
        kb_text_printf(log, "%s:%d:%d: %s: %s\n", file, line, column, severity, rest.data);
    else if (form == 1)
        kb_text_printf(log, "%s: %s:%d:%d: %s\n", severity, file, line, column, rest.data);
    else
        kb_text_printf(log, "%s(%d): %s #20-D: %s\n\n", file, line, severity, rest.data);
    kb_text_printf(tidy, "%s:%d%s: %s: %s\n", file, line,
                   form == 2 ? "" : kb_say(":%d", column).text, severity, rest.data);
    kb_text_free(&rest);
}

START_TEST(what_is_written_is_read_back)
{
    for (unsigned round = 0; round < 500; round++) {
        unsigned seed = round;
        size_t entries = 1 + round % 5, found = 0;
        kb_text text = {0}, expected = {0};
        for (size_t i = 0; i < entries; i++)
            add_entry(&text, &expected, &seed);
        char *tidy = kb_log_tidy(text.data, "");
        ck_assert_msg(strcmp(tidy, expected.data) == 0, "seed %u:\n%s\n%s", round, text.data, tidy);
        kb_log log = kb_log_parse(text.data);
        for (size_t i = 0; i < log.count; i++)
            found += !(log.entries[i].kind & (KB_LOG_OTHER | KB_LOG_NOISE));
        ck_assert_msg(found == entries, "seed %u:\n%s", round, text.data);
        kb_log_free(&log);
        free(tidy);
        kb_text_free(&text);
        kb_text_free(&expected);
    }
}
END_TEST

START_TEST(any_text_is_kept_whole)
{
    for (unsigned round = 0; round < 2000; round++) {
        unsigned seed = round;
        kb_text text = {0}, again = {0};
        for (int line = 0; line < 4; line++) {
            add_misleading_words(&text, &seed);
            kb_text_printf(&text, "\n");
        }
        kb_log log = kb_log_parse(text.data);
        for (size_t i = 0; i < log.count; i++)
            kb_text_printf(&again, "%s\n", log.entries[i].text);
        ck_assert_str_eq(again.data, text.data);
        free(kb_log_tidy(text.data, "#line 3 \"a\\"));
        kb_log_free(&log);
        kb_text_free(&text);
        kb_text_free(&again);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("compiler log");
    TCase *tests = tcase_create("compiler log");
    tcase_add_loop_test(tests, each_form_is_read, 0, KB_COUNT(LINES));
    tcase_add_test(tests, drivers_logs_read_alike);
    tcase_add_test(tests, what_is_written_is_read_back);
    tcase_add_test(tests, any_text_is_kept_whole);
    suite_add_tcase(suite, tests);
    return suite;
}
