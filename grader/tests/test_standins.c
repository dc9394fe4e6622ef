/* The stand-ins for inih and libcsv read random text as the libraries do. */
#include <csv.h>
#include <ini.h>
#include <string.h>

#include "base/base.h"
#include "tests/harness.h"

static int note_entry(void *log, const char *section, const char *name, const char *value)
{
    kb_text_printf(log, "[%s] <%s> <%s>\n", section, name, value);
    return strcmp(value, "refused") != 0;
}

static void note_cell(void *bytes, size_t size, void *log)
{
    kb_text_printf(log, "<%.*s>", (int)size, size ? (char *)bytes : "");
}

static void note_row(int terminator, void *log)
{
    kb_text_printf(log, " %d\n", terminator);
}

/* Macros, so that they call whichever library the names mean where they are used. */
#define READ_INI(text, log) kb_text_printf(log, "%d", ini_parse_string(text, note_entry, log))
#define READ_CSV(text, log)                                                                        \
    do {                                                                                           \
        struct csv_parser parser;                                                                  \
        char quoted[64] = "";                                                                      \
        csv_init(&parser, CSV_REPALL_NL);                                                          \
        csv_set_delim(&parser, strlen(text) % 2 ? ',' : '\t');                                     \
        csv_parse(&parser, text, strlen(text), note_cell, note_row, log);                          \
        csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);                                       \
        int end = csv_fini(&parser, note_cell, note_row, log);                                     \
        csv_free(&parser);                                                                         \
        size_t size = csv_write(quoted, sizeof quoted - 1, text, strlen(text));                    \
        kb_text_printf(log, "%d %zu %s", end, size, quoted);                                       \
    } while (0)

static void read_with_library(bool is_csv, const char *text, kb_text *log)
{
    if (is_csv)
        READ_CSV(text, log);
    else
        READ_INI(text, log);
}

#undef CSV_STRICT
#undef CSV_REPALL_NL
#undef CSV_STRICT_FINI
#define csv_parser own_csv_parser
#define csv_init own_csv_init
#define csv_set_opts own_csv_set_opts
#define csv_set_delim own_csv_set_delim
#define csv_set_blk_size own_csv_set_blk_size
#define csv_parse own_csv_parse
#define csv_fini own_csv_fini
#define csv_free own_csv_free
#define csv_write own_csv_write
#define ini_parse_stream own_ini_parse_stream
#define ini_parse_string own_ini_parse_string
#include "setup/standins/csv.c" /* NOLINT */
#include "setup/standins/ini.c" /* NOLINT */

static void read_with_standin(bool is_csv, const char *text, kb_text *log)
{
    if (is_csv)
        READ_CSV(text, log);
    else
        READ_INI(text, log);
}

/* Releases of inih differ on a comment after a continued line, so there is none. */
static const char *const PIECES[2][10] = {
    {"[a b]\n", "[open\n", "k = v ; c\n", "k:v;w\r\n", "  more\n", "; c\n", "# c\n", "\n", "bad\n",
     "x=refused\n"},
    {"a", "b c", ",", ",", "\"", "\"", " ", "\t", "\n", "\r"},
};

START_TEST(they_agree)
{
    for (uint64_t seed = 0; seed < 5000; seed++) {
        kb_text text = {0}, real = {0}, own = {0};
        for (uint64_t i = 0; i <= seed % 12; i++)
            kb_text_printf(&text, "%s", PIECES[_i][kb_mix(seed, i) % KB_COUNT(PIECES[_i])]);
        read_with_library(_i, text.data, &real);
        read_with_standin(_i, text.data, &own);
        if (strcmp(real.data, own.data) != 0)
            ck_abort_msg("%s\ngives\n%s\nand not\n%s", text.data, own.data, real.data);
        kb_text_free(&own);
        kb_text_free(&real);
        kb_text_free(&text);
    }
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("standins");
    tcase_add_loop_test(tests, they_agree, 0, KB_COUNT(PIECES));
    Suite *suite = suite_create("standins");
    suite_add_tcase(suite, tests);
    return suite;
}
