/* A handout holds no solution, mistake or hidden case: not by name, and not as text in a test, a
 * benchmark, a comment or a listing. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "publish/parts.h"
#include "publish/publish.h"
#include "tests/teaching.h"

typedef struct {
    file_list files;
    hash_set *lines;
} folder_index;

static folder_index index_of(const char *folder)
{
    folder_index index;
    ck_assert_int_eq(file_list_read(folder, NULL, &index.files), KB_OK);
    index.lines = kb_alloc(index.files.count, sizeof *index.lines);
    for (size_t i = 0; i < index.files.count; i++) {
        char *path = kb_format("%s/%s", folder, index.files.names[i]);
        index.lines[i] = lines_of_file(path);
        free(path);
    }
    return index;
}

static void index_free(folder_index *index)
{
    for (size_t i = 0; i < index->files.count; i++)
        free(index->lines[i].hashes);
    free(index->lines);
    file_list_free(&index->files);
}

/* Another exercise may start from this one's answer; `handout` warns of that. */
static void find_leaks(const folder_index *index, const exercise *ex, kb_text *leaks)
{
    file_list secrets;
    ck_assert_int_eq(file_list_read(ex->solution_dir, NULL, &secrets), KB_OK);
    kb_phrase own = kb_say("exercises/%s/%s/", ex->chapter, ex->name);
    for (size_t s = 0; s < secrets.count; s++) {
        char *path = kb_format("%s/%s", ex->solution_dir, secrets.names[s]);
        hash_set secret = lines_kept_secret(ex, path);
        free(path);
        for (size_t i = 0; i < index->files.count; i++) {
            const char *name = index->files.names[i];
            bool is_anothers = strncmp(name, own.text, strlen("exercises/")) == 0 &&
                               strncmp(name, own.text, strlen(own.text)) != 0;
            if (!is_anothers && lines_give_away(&index->lines[i], &secret))
                kb_text_printf(leaks, "%s holds %s's %s\n", name, ex->name, secrets.names[s]);
        }
        free(secret.hashes);
    }
    file_list_free(&secrets);
}

static char *leaks_in(const char *folder, const catalogue *book)
{
    folder_index index = index_of(folder);
    kb_text leaks = {0};
    for (size_t i = 0; i < book->count; i++)
        find_leaks(&index, &book->exercises[i], &leaks);
    index_free(&index);
    return kb_text_take(&leaks);
}

static const char *const public_copies[] = {"kernelbook handout out",
                                            "kernelbook export github --out out"};

START_TEST(holds_nothing_secret)
{
    const catalogue *book = whole_book();
    enter_teacher_folder(KB_BUILD_DIR "/kernelbook-sanitized");
    typed(
        "printf '[course]\\nformat = 1\\nspeed_weight = 0\\npartial_credit = yes\\n' >course.ini");
    typed(public_copies[_i]);
    char *leaks = leaks_in("out", book);
    ck_assert_msg(!*leaks, "%.3500s", leaks);
    free(leaks);
    ck_assert_str_eq(typed("find out | grep -E 'solutions|hidden|mistakes|/others|seed$' || true"),
                     "");

    catalogue handed_out;
    ck_assert_msg(catalogue_load("out", &handed_out) == KB_OK, "%s", kb_last_error());
    ck_assert_uint_eq(handed_out.count, book->count);
    for (size_t i = 0; i < book->count; i++) {
        size_t visible = 0;
        for (size_t c = 0; c < book->exercises[i].case_count; c++)
            visible += !book->exercises[i].cases[c].hidden;
        ck_assert_uint_eq(handed_out.exercises[i].case_count, visible);
    }
    catalogue_free(&handed_out);
}

START_TEST(the_search_finds_what_is_planted)
{
    const catalogue *book = whole_book();
    enter_teacher_folder(KB_BUILD_DIR "/kernelbook-sanitized");
    typed("from=$BOOK/solutions/05-dot/sum-blocks\n"
          "sed 's/^ */    \"/; s/$/\\\\n\"/' \"$from/sum-blocks.cu\" >fixture.c\n"
          "sed 's/^/ * /' \"$from/sum-blocks.cl\" >comment.h\n"
          "cat \"$BOOK/README.md\" \"$from/hidden.ini\" >notes.md");
    char *leaks = leaks_in(".", book);
    assert_contains(leaks, "fixture.c holds sum-blocks's sum-blocks.cu");
    assert_contains(leaks, "comment.h holds sum-blocks's sum-blocks.cl");
    assert_contains(leaks, "notes.md holds sum-blocks's hidden.ini");
    free(leaks);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("leaks");
    TCase *tests = tcase_create("leaks");
    tcase_add_loop_test(tests, holds_nothing_secret, 0, KB_COUNT(public_copies));
    tcase_add_test(tests, the_search_finds_what_is_planted);
    suite_add_tcase(suite, tests);
    return suite;
}
