#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/base.h"
#include "study/study.h"
#include "tests/harness.h"

#define STARTER "exercises/01-one/add/add.cl"
#define OWN "work/01-one/add/add.cl"
#define PROGRESS "work/.kernelbook/progress.json"

static char *tree;
static workspace space;
static exercise add = {.name = "add", .chapter = "01-one", .dir = "exercises/01-one/add"};

static void put(const char *path, const char *text)
{
    ck_assert_int_eq(kb_write_file(path, text, strlen(text)), KB_OK);
}

static const char *contents(const char *path)
{
    static kb_text text;
    kb_text_free(&text);
    ck_assert_msg(kb_read_file(path, 1 << 20, &text) == KB_OK, "%s", kb_last_error());
    return kb_text_string(&text);
}

static void top_up(void)
{
    ck_assert_msg(workspace_top_up(&space, &add) == KB_OK, "%s", kb_last_error());
}

static kb_status reopen(void)
{
    workspace_close(&space);
    return workspace_open(tree, &space);
}

static void set_up(void)
{
    ck_assert_int_eq(kb_make_temp_dir(&tree), KB_OK);
    ck_assert_int_eq(chdir(tree), 0);
    ck_assert_int_eq(kb_make_dirs(add.dir), KB_OK);
    put(STARTER, "first");
    put("Makefile", "");
    unsetenv("KB_WORKSPACE");
    ck_assert_int_eq(reopen(), KB_OK);
    ck_assert(!space.exists);
    top_up();
}

START_TEST(hands_out_the_starter_and_restores_a_deleted_one)
{
    ck_assert_str_eq(space.dir, "work");
    ck_assert_str_eq(contents(OWN), "first");
    ck_assert(!workspace_is_edited(&space, &add, "cl"));
    unlink(OWN);
    top_up();
    ck_assert_str_eq(contents(OWN), "first");
}

START_TEST(renews_only_an_unedited_starter)
{
    put(STARTER, "second");
    ck_assert(!workspace_is_edited(&space, &add, "cl"));
    top_up();
    ck_assert_str_eq(contents(OWN), "second");
    ck_assert(!workspace_is_edited(&space, &add, "cl"));
}

START_TEST(never_overwrites_an_edit)
{
    static const char *const edits[] = {"mine", "", "first "};
    put(OWN, edits[_i]);
    for (int round = 0; round < 3; round++) {
        if (round == 1)
            put(STARTER, "second");
        if (round == 2)
            kb_remove_tree("work/.kernelbook/originals");
        top_up();
        ck_assert_str_eq(contents(OWN), edits[_i]);
        /* A trailing space is kept, but is no edit while we know what was handed out. */
        ck_assert_int_eq(workspace_is_edited(&space, &add, "cl"), _i < 2 || round == 2);
    }
}

START_TEST(leaves_a_dangling_link_alone)
{
    unlink(OWN);
    ck_assert_int_eq(symlink("on-another-disk", OWN), 0);
    top_up();
    char target[32];
    ck_assert_int_eq(readlink(OWN, target, sizeof target), strlen("on-another-disk"));
}

START_TEST(is_found_from_inside_and_by_variable)
{
    ck_assert_int_eq(rename("work", "moved"), 0);
    ck_assert_int_eq(chdir("moved/01-one/add"), 0);
    ck_assert_int_eq(reopen(), KB_OK);
    ck_assert(space.exists);
    ck_assert_str_eq(basename(space.dir), "moved");
    setenv("KB_WORKSPACE", "else where", 1);
    ck_assert_int_eq(reopen(), KB_OK);
    ck_assert_str_eq(space.dir, "else where");
}

START_TEST(refuses_later_formats)
{
    put(PROGRESS, "{\"format\": 2}");
    ck_assert_int_eq(progress_record(&space, "add", (progress){.hints = 1}), KB_UNSUPPORTED);
    ck_assert_str_eq(contents(PROGRESS), "{\"format\": 2}");
    put("work/.kernelbook/format", "2\n");
    ck_assert_int_eq(reopen(), KB_UNSUPPORTED);
}

START_TEST(progress_of_format_1_is_read_and_only_grows)
{
    put(PROGRESS, "{\"format\": 1, \"exercises\": {\"add\": {\"solved\": true, "
                  "\"best_score\": 7.5, \"hints\": 1, \"later\": 0}}}");
    ck_assert_int_eq(progress_record(&space, "add", (progress){.best_score = 6, .hints = 2}),
                     KB_OK);
    progress state = progress_read(&space, "add");
    ck_assert(state.solved && state.best_score == 7.5 && state.hints == 2);
    ck_assert_ptr_nonnull(strstr(contents(PROGRESS), "later"));
    ck_assert(!progress_read(&space, "other").solved);
}

START_TEST(damaged_progress_is_set_aside)
{
    put(PROGRESS, "{\"format\": 1, \"exerc");
    ck_assert_int_eq(progress_record(&space, "add", (progress){.solved = true}), KB_OK);
    ck_assert(progress_read(&space, "add").solved);
    glob_t aside;
    ck_assert_int_eq(glob(PROGRESS ".damaged-*", 0, NULL, &aside), 0);
    ck_assert_str_eq(contents(aside.gl_pathv[0]), "{\"format\": 1, \"exerc");
    globfree(&aside);
}

START_TEST(concurrent_writers_lose_nothing)
{
    enum { WRITERS = 8 };
    for (int i = 0; i < WRITERS; i++)
        if (fork() == 0)
            _exit(
                progress_record(&space, (char[]){(char)('a' + i), 0}, (progress){.solved = true}));
    while (wait(NULL) > 0)
        continue;
    for (int i = 0; i < WRITERS; i++)
        ck_assert(progress_read(&space, (char[]){(char)('a' + i), 0}).solved);
}

static const exercise *next_on_track(catalogue all, unsigned track)
{
    ck_assert_int_eq(track_write(&space, track), KB_OK);
    return progress_next_unsolved(&(study_book){all, space}, NULL);
}

START_TEST(the_next_exercise_follows_the_track)
{
    exercise book[] = {{.name = "add", .languages = KB_OPENCL | KB_CUDA},
                       {.name = "warp", .languages = KB_CUDA}};
    catalogue all = {.count = KB_COUNT(book), .exercises = book};
    ck_assert_ptr_eq(next_on_track(all, KB_OPENCL), &book[0]);
    ck_assert_int_eq(progress_record(&space, "add", (progress){.solved = true}), KB_OK);
    ck_assert_ptr_eq(next_on_track(all, KB_CUDA), &book[1]);
    ck_assert_ptr_null(next_on_track(all, KB_OPENCL));
}

START_TEST(an_exercise_that_cannot_be_checked_here_is_passed_over)
{
    exercise book[] = {{.name = "extra", .languages = KB_OPENCL, .missing_packages = "libextra"},
                       {.name = "add", .languages = KB_OPENCL}};
    catalogue all = {.count = KB_COUNT(book), .exercises = book};
    ck_assert_ptr_eq(next_on_track(all, KB_OPENCL), &book[1]);
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("workspace");
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, hands_out_the_starter_and_restores_a_deleted_one);
    tcase_add_test(tests, renews_only_an_unedited_starter);
    tcase_add_loop_test(tests, never_overwrites_an_edit, 0, 3);
    tcase_add_test(tests, leaves_a_dangling_link_alone);
    tcase_add_test(tests, is_found_from_inside_and_by_variable);
    tcase_add_test(tests, refuses_later_formats);
    tcase_add_test(tests, progress_of_format_1_is_read_and_only_grows);
    tcase_add_test(tests, damaged_progress_is_set_aside);
    tcase_add_test(tests, concurrent_writers_lose_nothing);
    tcase_add_test(tests, the_next_exercise_follows_the_track);
    tcase_add_test(tests, an_exercise_that_cannot_be_checked_here_is_passed_over);
    Suite *suite = suite_create("workspace");
    suite_add_tcase(suite, tests);
    return suite;
}
