/* The parts of `class` that stand alone: tables, names in downloads, the pool and likeness. */
#include <glob.h>
#include <signal.h>
#include <stdlib.h>

#include "base/base.h"
#include "class/grade/pool.h"
#include "class/gradebook/table.h"
#include "class/import/import.h"
#include "publish/publish.h"
#include "tests/classes.h"

static const struct {
    const char *before, *after; /* 7.5 goes into the last row's second cell */
} tables[] = {
    {"a,b\nx,\n", "a,b\nx,7.5\n"},
    {"a,b\r\nx,", "a,b\r\nx,7.5"},
    {"a,b\rx,1\r\r", "a,b\rx,7.5\r\r"},
    {"\xef\xbb\xbf\"a\",\"b\"\n\" x \",\"\"\n", "\xef\xbb\xbf\"a\",\"b\"\n\" x \",\"7.5\"\n"},
    {"a;b\nx, y;\n", "a;b\nx, y;7,5\n"},
    {"a;b;c\nx;;1.25\n", "a;b;c\nx;7.5;1.25\n"},
    {"a,b,c\nx,,\"10,00\"\n", "a,b,c\nx,\"7,5\",\"10,00\"\n"},
    {"a\tb\tc\n x\t\ty \n", "a\tb\tc\n x\t7.5\ty \n"},
    {"sep=;\na;b\nx;\n", "sep=;\na;b\nx;7,5\n"},
    {"a,b\nx\n", "a,b\nx,7.5\n"},
    {"a,b,c\n\"x\n\"\"y\"\",\",,\xe9\x81\n", "a,b,c\n\"x\n\"\"y\"\",\",7.5,\xe9\x81\n"},
};

static void fill_and_compare(const kb_text *before, size_t row, size_t column, const kb_text *after)
{
    lay_bytes("t.csv", before->data, before->length);
    table t;
    ck_assert_msg(table_read("t.csv", &t) == KB_OK, "%s", kb_last_error());
    table_set_number(&t, KB_MIN(row, t.count - 1), column, 7.5);
    kb_text saved = {0};
    table_save(&t, &saved);
    ck_assert_msg(saved.length == after->length && !memcmp(saved.data, after->data, saved.length),
                  "got:\n%s\nnot:\n%s", saved.data, after->data);
    kb_text_free(&saved);
    table_free(&t);
}

START_TEST(only_the_filled_cell_changes)
{
    kb_text before = {(char *)tables[_i].before, strlen(tables[_i].before)};
    kb_text after = {(char *)tables[_i].after, strlen(tables[_i].after)};
    fill_and_compare(&before, SIZE_MAX, 1, &after);
}

START_TEST(any_table_comes_back_byte_for_byte)
{
    static const char *const cells[] = {"",          "x",        " y ",      "Zoë",
                                        "\"a,b;c\"", "1.25",     "\"\"\"\"", "\"1\r\n2\"",
                                        "5'3\"",     "\xc2\xa0", "=1+1"};
    static const char *const ends[] = {"\n", "\r\n", "\r", "\n\n"};
    uint64_t seed = (uint64_t)_i, draw = 0;
    char separator = ",;\t"[kb_mix(seed, draw++) % 3];
    size_t rows = 2 + kb_mix(seed, draw++) % 6, width = 2 + kb_mix(seed, draw++) % 5;
    size_t target = kb_mix(seed, draw++) % (rows * (width - 1));
    text_form form = {(text_encoding)(kb_mix(seed, draw++) % (ENCODING_WINDOWS_1252 + 1))};
    form.has_mark = form.encoding != ENCODING_WINDOWS_1252;
    kb_text text[2] = {0}, bytes[2] = {0};
    for (size_t i = 0; i < rows * (width - 1); i++) {
        const char *cell = cells[kb_mix(seed, draw++) % KB_COUNT(cells)];
        const char *end = (i + 1) % (width - 1) ? "" : ends[kb_mix(seed, draw++) % KB_COUNT(ends)];
        for (int side = 0; side < 2; side++)
            kb_text_printf(&text[side], "%s%c%s%s", i % (width - 1) ? "" : "0.5", separator,
                           i != target ? cell
                           : side      ? "7.5"
                                       : "old",
                           end);
    }
    for (int side = 0; side < 2; side++)
        encoding_from_utf8(form, text[side].data, text[side].length, &bytes[side]);
    fill_and_compare(&bytes[0], target / (width - 1), 1 + target % (width - 1), &bytes[1]);
    for (int side = 0; side < 2; side++) {
        kb_text_free(&text[side]);
        kb_text_free(&bytes[side]);
    }
}

START_TEST(a_bad_table_is_explained)
{
    static const char *const cases[][2] = {
        {"", "is empty"},
        {"PK\3\4xl/", "save it as CSV"},
        {"a,b\nx,y\n\"z,1\n", "t.csv:3: a quote is never closed"}};
    for (size_t i = 0; i < KB_COUNT(cases); i++) {
        lay("t.csv", cases[i][0]);
        table t;
        ck_assert_int_eq(table_read("t.csv", &t), KB_INVALID);
        assert_holds(kb_last_error(), cases[i][1]);
        table_free(&t);
    }
}

START_TEST(text_is_never_a_formula)
{
    static const char *const cases[][2] = {
        {"plain", "plain"},        {"=1+1", "\"'=1+1\""},  {" @x", "\"' @x\""},
        {"＋x", "\"'＋x\""},       {"a;-1", "\"a;'-1\""},  {"a,\"b\"", "\"a,\"\"b\"\"\""},
        {"a\x1b[2J", "a\\x1b[2J"}, {"\t=1", "\"'    =1\""}};
    for (size_t i = 0; i < KB_COUNT(cases); i++) {
        kb_text cell = {0};
        csv_append_text(&cell, cases[i][0]);
        ck_assert_str_eq(cell.data, cases[i][1]);
        kb_text_free(&cell);
    }
}

static const char *const entry_names[][2] = {
    {"student07_4107_880213_add.cl", "student07|4107|add.cl"},
    {"student07_LATE_4107_880213_my_add-1.cl", "student07|4107|my_add-1.cl late"},
    {"student_07_4107_880213_add.cl", "student_07|4107|add.cl"},
    {"group_2_late_4107_880213_add.cl", "group_2|4107|add.cl late"},
    {"élève_4107_880213_2026_03_add.cl", "élève|4107|2026_03_add.cl"},
    {"a_41_880213_3_add.cl", "a|41|3_add.cl"},
    {"LATE_anon_x7Kq2_880213_add.cl", "anon|x7Kq2|add.cl late"},
    {"student07_4107_text.html", "student07|4107|text.html typed"},
    {"Student 07_3051_assignsubmission_file", "Student 07|3051|"},
    {"Student 07_3051_assignsubmission_file_", "Student 07|3051|"},
    {"Student 07_3051_assignsubmission_file_sum_blocks.cu", "Student 07|3051|sum_blocks.cu"},
    {"Student 07_3051_assignsubmission_onlinetext", "Student 07|3051| typed"},
    {"Default group_assignsubmission_file", "Default group||"},
    {"Default group__assignsubmission_file", "Default group||"},
    {"student_07_add.cl", "neither"},
};

START_TEST(a_name_tells_whose_it_is)
{
    entry_name name = {0};
    const char *entry = entry_names[_i][0];
    bool is_known = entry_name_of_moodle(entry, &name) || entry_name_of_canvas(entry, &name);
    kb_phrase read = is_known ? kb_say("%s|%s|%s%s%s", name.who.name, name.who.id, name.file,
                                       name.is_late ? " late" : "", name.is_typed ? " typed" : "")
                              : kb_say("neither");
    ck_assert_str_eq(read.text, entry_names[_i][1]);
    identity_free(&name.who);
}

static const struct {
    const char *files[4], *keys;
} layouts[] = {
    {{"d/a/add.cu", "d/b.tar.gz", "d/notes.txt"}, "a b "},
    {{"d/lab 1/all/a/add.cu", "d/lab 1/all/b/add.cu", "d/__MACOSX/x/y"}, "a b "},
    {{"d/only/lab/add.cu"}, "only "},
    {{"d/only/03-add/add/add.cu", "d/only/05-dot/dot/dot.cu"}, "only "},
    {{"d/submissions/only/add.cu"}, "only "},
    {{"d/export/submission_7/add.cu"}, "submission_7 "},
    {{"d/Same/add.cu", "d/same/add.cu", "d/-a b$/add.cu"}, "_a_b_ Same same~2 "},
    {{"d/a_1_10_add.cu", "d/a_1_11_add.c", "d/a_2_12_add.cu", "d/3/add.cu"}, "3 a-1 a-2 "},
};

START_TEST(students_are_found_in_any_layout)
{
    for (size_t i = 0; i < KB_COUNT(layouts->files) && layouts[_i].files[i]; i++)
        lay(layouts[_i].files[i], "");
    notices notes = {0};
    roster r;
    ck_assert_msg(roster_open("d", NULL, whole_book(), &notes, &r) == KB_OK, "%s", kb_last_error());
    kb_phrase keys = {""};
    for (size_t i = 0; i < r.count; i++)
        keys = kb_say("%s%s ", keys.text, r.submissions[i].key);
    ck_assert_str_eq(keys.text, layouts[_i].keys);
    roster_free(&r);
    notices_free(&notes);
}

enum { TASKS = 20, DOOMED_TASK = 7 };

static void count_run(size_t task, void *context)
{
    ((int *)context)[task]++;
    if (task == DOOMED_TASK)
        raise(SIGKILL);
}

static kb_status count_end(size_t task, const char *failure, void *context)
{
    ((int *)context)[task] += failure ? 100 : 10;
    return KB_OK;
}

START_TEST(a_task_that_dies_stops_no_other)
{
    int *counts = pool_share(TASKS * sizeof *counts);
    ck_assert_int_eq(pool_run(&(pool_desc){TASKS, 3, count_run, count_end, counts}), KB_OK);
    for (size_t task = 0; task < TASKS; task++)
        ck_assert_int_eq(counts[task], task == DOOMED_TASK ? 101 : 11);
}

static likeness likeness_of(const exercise *ex, const char *source)
{
    shipped_files *shipped = shipped_files_read(ex);
    likeness found = {0};
    likeness_weigh(shipped, source, &found);
    shipped_files_free(shipped);
    return found;
}

/* Without comments or indentation, and with every one-letter name changed. */
static char *disguised(const char *source)
{
    kb_text text = {0};
    for (const char *c = source; *c; c++) {
        bool is_alone = c > source && strchr("abcijkmn", *c) && strchr(" ([*", c[-1]) &&
                        strchr(" )[],;+", c[1]);
        if (strncmp(c, "/*", 2) == 0)
            c = strstr(c, "*/") + 1;
        else if (strncmp(c, "  ", 2) != 0)
            kb_text_printf(&text, "%s%c", is_alone ? "my_" : "", *c);
    }
    return kb_text_take(&text);
}

static const char *const core[] = {"add",          "sum-blocks", "transpose",
                                   "matmul-tiled", "scan-block", "histogram"};

START_TEST(a_copy_is_flagged_unless_the_answer_is_too_short_to_tell)
{
    const exercise *ex = catalogue_find(whole_book(), core[_i / 2]);
    char *path = exercise_solution(ex, _i % 2 ? "cu" : "cl"), *bare = disguised(text_in(path));
    ck_assert(likeness_of(ex, text_in(path)).has_comments);
    likeness found = likeness_of(ex, bare);
    ck_assert(!found.has_comments);
    ck_assert_int_eq(found.code_percent > 0, strcmp(ex->name, "add") != 0);
    free(bare);
    free(path);
}

START_TEST(starters_and_independent_answers_are_not_flagged)
{
    const exercise *ex = catalogue_find(whole_book(), core[_i]);
    glob_t files = {0};
    glob(kb_say("%s/*.c*", ex->dir).text, 0, NULL, &files);
    glob(kb_say("%s/runtime/bench/corpus/kernels/blind/*", ex->tree).text, GLOB_APPEND, NULL,
         &files);
    ck_assert_uint_gt(files.gl_pathc, 10);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        likeness found = likeness_of(ex, text_in(files.gl_pathv[i]));
        ck_assert_msg(!found.code_percent && !found.has_comments, "%s: %u%%", files.gl_pathv[i],
                      found.code_percent);
    }
    globfree(&files);
}

Suite *test_suite(void)
{
    whole_book();
    TCase *tests = tcase_create("class-parts");
    tcase_add_checked_fixture(tests, enter_empty_folder, NULL);
    tcase_add_loop_test(tests, only_the_filled_cell_changes, 0, KB_COUNT(tables));
    tcase_add_loop_test(tests, any_table_comes_back_byte_for_byte, 0, 60);
    tcase_add_test(tests, a_bad_table_is_explained);
    tcase_add_test(tests, text_is_never_a_formula);
    tcase_add_loop_test(tests, a_name_tells_whose_it_is, 0, KB_COUNT(entry_names));
    tcase_add_loop_test(tests, students_are_found_in_any_layout, 0, KB_COUNT(layouts));
    tcase_add_test(tests, a_task_that_dies_stops_no_other);
    tcase_add_loop_test(tests, a_copy_is_flagged_unless_the_answer_is_too_short_to_tell, 0,
                        2 * KB_COUNT(core));
    tcase_add_loop_test(tests, starters_and_independent_answers_are_not_flagged, 0, KB_COUNT(core));
    Suite *suite = suite_create("class-parts");
    suite_add_tcase(suite, tests);
    return suite;
}
