/* Every mutant of every solution is caught, or is listed in equivalents.txt with the reason. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judging.h"
#include "mutants.h"

START_TEST(the_mutator_finds_barriers_guards_and_bounds)
{
    static const char *const names[] = {
        "i >= n => false",      "i >= n => i >= n + 1",  "i >= n => i >= n - 1",
        "s > 0 => s > 0 + 1",   "s > 0 => s > 0 - 1",    "barrier => nothing",
        "f(a, b) == 0 => true", "barrier => nothing #2",
    };
    mutant *all = NULL;
    size_t count = mutants_of("{ /* a < b */ if (i >= n) return;\n for (; s > 0;) { barrier(F); "
                              "x = f(a, b) == 0 ? 1 : 2; __syncthreads(); } }",
                              &all);
    ck_assert_uint_eq(count, KB_COUNT(names));
    for (size_t i = 0; i < count; i++)
        ck_assert_str_eq(all[i].name, names[i]);
    assert_contains(all[1].text, "if (i >= (n) + 1) return;");
    assert_contains(all[6].text, "x = true ? 1 : 2;");
    mutants_free(all, count);
}
END_TEST

/* A line of the list is "NAME: reason". */
static bool is_listed(const exercise *ex, const char *name)
{
    kb_text list = {0};
    char *path = kb_format("%s/equivalents.txt", ex->solution_dir);
    char *entry = kb_format("\n%s: ", name);
    kb_text_printf(&list, "\n");
    kb_read_file(path, KB_MAX_SOURCE_SIZE, &list);
    bool listed = strstr(list.data, entry) != NULL;
    free(entry);
    free(path);
    kb_text_free(&list);
    return listed;
}

static void try_mutants(const exercise *ex, const char *path, kb_text *problems)
{
    kb_text source = {0};
    ck_assert_int_eq(kb_read_file(path, KB_MAX_SOURCE_SIZE, &source), KB_OK);
    char *host = exercise_solution(ex, "c");
    mutant *all = NULL;
    size_t count = mutants_of(source.data, &all), equivalent = 0;
    for (size_t i = 0; i < count; i++) {
        verdict got =
            judged((judge_request){.exercise = ex,
                                   .kernel_path = file_holding(basename(path), all[i].text),
                                   .host_path = host,
                                   .stop_early = true})
                ->verdict;
        bool listed = is_listed(ex, all[i].name);
        equivalent += listed;
        if (got == VERDICT_COMPILE_ERROR || got == VERDICT_NOT_CHECKED ||
            listed != (got == VERDICT_PASS))
            kb_text_printf(problems, "\n%s: %s: %s%s", basename(path), all[i].name,
                           verdict_name(got), listed ? ", but it is listed as equivalent" : "");
    }
    printf("%s: %zu mutants, %zu equivalent\n", basename(path), count, equivalent);
    fflush(stdout);
    mutants_free(all, count);
    free(host);
    kb_text_free(&source);
}

START_TEST(mutants_are_caught)
{
    NEEDS_SIMULATOR();
    const exercise *ex = &whole_book()->exercises[_i / 2];
    char *path = exercise_solution(ex, _i % 2 ? "cu" : "cl");
    kb_text problems = {0};
    if (path)
        try_mutants(ex, path, &problems);
    ck_assert_msg(problems.length == 0, "%.3000s", problems.data);
    free(path);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("mutants");
    TCase *tests = tcase_create("mutants");
    tcase_add_test(tests, the_mutator_finds_barriers_guards_and_bounds);
    tcase_add_loop_test(tests, mutants_are_caught, 0, 2 * (int)whole_book()->count);
    suite_add_tcase(suite, tests);
    return suite;
}
