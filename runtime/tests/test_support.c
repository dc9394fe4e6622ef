#include <fcntl.h>
#include <glob.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/base.h"
#include "tests/targets.h"

/* Each test works in a folder of its own, which also holds its cache. */
static void enter_empty_folder(void)
{
    char *folder = NULL;
    EXPECT_OK(kb_make_temp_dir(&folder));
    ck_assert_int_eq(chdir(folder), 0);
    setenv("KB_CACHE_DIR", "cache", 1);
    free(folder);
}

static void put_file(const char *path, const char *text)
{
    EXPECT_OK(kb_write_file(path, text, strlen(text)));
}

START_TEST(arrays_and_text_grow)
{
    int *items = NULL;
    size_t count = 0;
    kb_text text = {0};
    for (int i = 0; i < 1000; i++) {
        int *item = KB_PUSH(items, count);
        ck_assert_int_eq(*item, 0);
        *item = i;
        kb_text_printf(&text, "%03d", i);
    }
    ck_assert(count == 1000 && items[0] == 0 && items[511] == 511 && text.length == 3000);
    ck_assert_str_eq(text.data + 2994, "998999");
    free(kb_text_take(&text));
    ck_assert_str_eq(kb_text_string(&text), "");
    free(items);
}
END_TEST

START_TEST(a_message_may_quote_the_last)
{
    kb_fail(KB_INVALID, "inner");
    ck_assert_int_eq(kb_fail(KB_TIMEOUT, "outer: %s", kb_last_error()), KB_TIMEOUT);
    ck_assert_str_eq(kb_last_error(), "outer: inner");
    ck_assert_str_eq(kb_status_name(KB_DEVICE_ERROR), "KB_DEVICE_ERROR");
}
END_TEST

START_TEST(any_part_of_a_fill_agrees_with_the_whole)
{
    enum { SIZE = 4096 };
    kb_fill fill = {(kb_fill_kind)(_i % 3), (kb_element)(_i / 3), 3, 200, (uint64_t)_i};
    _Alignas(double) unsigned char whole[SIZE];
    unsigned char part[SIZE + 1];
    kb_fill_bytes(&fill, 0, SIZE, whole);
    for (uint64_t trial = 0; trial < 50; trial++) {
        size_t offset = kb_mix(trial, 0) % SIZE / 8 * 8;
        size_t size = kb_mix(trial, 1) % (SIZE - offset);
        memset(part, 0x5A, sizeof part);
        kb_fill_bytes(&fill, offset, size, part);
        ck_assert(memcmp(part, whole + offset, size) == 0 && part[size] == 0x5A);
    }
    double sum = 0;
    for (size_t i = 0; i < 2000 && fill.kind != KB_FILL_POISON; i++) {
        double value = kb_fill_value(&fill, i);
        ck_assert(i >= SIZE / 8 || value == kb_element_load(fill.element, whole, i));
        ck_assert(value >= 3 && (fill.kind == KB_FILL_UNIFORM ? value < 200 : value <= 200));
        sum += value;
    }
    ck_assert(fill.kind == KB_FILL_POISON || fabs(sum / 2000 - 101.5) < 5);
}
END_TEST

START_TEST(fills_keep_to_their_bounds)
{
    kb_fill narrow = {KB_FILL_UNIFORM, KB_F32, 1, 1 + 0x1p-22, 1};
    kb_fill coin = {KB_FILL_INTEGERS, KB_I32, -1, 0, 1};
    int heads = 0;
    for (size_t i = 0; i < 1000; i++) {
        ck_assert(kb_fill_value(&narrow, i) < narrow.high);
        heads -= (int)kb_fill_value(&coin, i);
    }
    ck_assert(heads > 400 && heads < 600);
    ck_assert(isnan(kb_fill_value(&(kb_fill){.element = KB_F32}, 1)));
    ck_assert(isnan(kb_fill_value(&(kb_fill){.element = KB_F64}, 1)));
}
END_TEST

START_TEST(the_hash_sees_every_bit)
{
    unsigned char bytes[21] = {0};
    uint64_t hash = kb_hash(bytes, sizeof bytes);
    ck_assert_uint_ne(hash, kb_hash(bytes, sizeof bytes - 1));
    for (size_t bit = 0; bit < 8 * sizeof bytes; bit++) {
        bytes[bit / 8] = 1 << bit % 8;
        ck_assert_uint_ne(kb_hash(bytes, sizeof bytes), hash);
        bytes[bit / 8] = 0;
    }
}
END_TEST

START_TEST(files_are_read_whole_or_not_at_all)
{
    kb_text text = {0};
    EXPECT_OK(kb_make_dirs("a/b/c"));
    put_file("a/b/file", "old");
    put_file("a/b/file", "12345");
    EXPECT_OK(kb_read_file("a/b/file", 5, &text));
    EXPECT_FAILURE(kb_read_file("a/b/file", 4, &text), KB_INVALID, "a/b/file is too large");
    EXPECT_FAILURE(kb_read_file("a/b", 5, &text), KB_NOT_FOUND, "not a regular file");
    ck_assert_int_eq(mkfifo("fifo", 0600), 0);
    EXPECT_FAILURE(kb_read_file("fifo", 5, &text), KB_NOT_FOUND, "not a regular file");
    EXPECT_FAILURE(kb_write_file("none/file", "", 0), KB_NOT_FOUND, "none/file");
    EXPECT_FAILURE(kb_make_dirs("a/b/file/d"), KB_NOT_FOUND, "a/b/file");
    ck_assert_str_eq(text.data, "12345");
    kb_text_free(&text);
}
END_TEST

START_TEST(removing_a_tree_follows_no_link)
{
    EXPECT_OK(kb_make_dirs("doomed/inner"));
    EXPECT_OK(kb_make_dirs("kept"));
    put_file("kept/file", "x");
    ck_assert_int_eq(symlink("../../kept", "doomed/inner/link"), 0);
    kb_remove_tree("doomed");
    ck_assert(access("doomed", F_OK) != 0 && access("kept/file", F_OK) == 0);
}
END_TEST

static kb_process_result run_shell(const char *script, kb_process_desc desc)
{
    kb_process_result result;
    desc.argv = (const char *[]){"sh", "-c", script, NULL};
    EXPECT_OK(kb_process_run(&desc, &result));
    return result;
}

START_TEST(processes_are_fed_and_bounded)
{
    static char input[1 << 20];
    kb_process_desc fed = {.input = input, .input_size = sizeof input};
    kb_process_result result = run_shell("cat; echo oops >&2; exit 3", fed);
    ck_assert(result.exit_code == 3 && result.output.length == sizeof input);
    ck_assert_str_eq(result.errors.data, "oops\n");
    kb_process_result_free(&result);

    fed.output_limit = 10;
    result = run_shell("exec <&-; head -c 100000 /dev/zero", fed);
    ck_assert(result.exit_code == 0 && result.output.length == 10);
    kb_process_result_free(&result);

    result = run_shell("while :; do :; done", (kb_process_desc){.cpu_seconds = 1});
    ck_assert(result.exit_code == -1 && (result.signal == SIGXCPU || result.signal == SIGKILL));
    kb_process_desc missing = {.argv = (const char *[]){"./absent", NULL}};
    EXPECT_FAILURE(kb_process_run(&missing, &result), KB_NOT_FOUND, "cannot run ./absent");
}
END_TEST

static bool cached(const kb_text *key, const char *expected)
{
    kb_text value = {0};
    bool found = kb_cache_get(key, &value);
    ck_assert_str_eq(kb_text_string(&value), found ? expected : "");
    kb_text_free(&value);
    return found;
}

START_TEST(a_damaged_entry_only_misses)
{
    kb_text key = {"key", 3, 0};
    ck_assert(!cached(&key, ""));
    kb_cache_put(&key, "value", 5);
    ck_assert(cached(&key, "value") && !cached(&(kb_text){"kez", 3, 0}, ""));

    glob_t files;
    kb_text entry = {0};
    ck_assert(glob("cache/*/*/*", 0, NULL, &files) == 0 && files.gl_pathc == 1);
    EXPECT_OK(kb_read_file(files.gl_pathv[0], 1000, &entry));
    for (size_t i = 0; i < entry.length; i++) {
        EXPECT_OK(kb_write_file(files.gl_pathv[0], entry.data, i));
        ck_assert(!cached(&key, ""));
        entry.data[i] ^= 1;
        EXPECT_OK(kb_write_file(files.gl_pathv[0], entry.data, entry.length));
        ck_assert(!cached(&key, ""));
        entry.data[i] ^= 1;
    }
    globfree(&files);
    kb_text_free(&entry);

    setenv("KB_CACHE_DIR", "off", 1);
    kb_cache_put(&key, "value", 5);
    ck_assert(!cached(&key, "") && access("off", F_OK) != 0);
}
END_TEST

/* Sparse files stand in for a full cache. */
START_TEST(the_cache_drops_its_oldest_entries)
{
    kb_text key = {"key", 3, 0};
    kb_cache_put(&key, "value", 5);
    glob_t shards;
    ck_assert_int_eq(glob("cache/*/*", 0, NULL, &shards), 0);
    int shard = open(shards.gl_pathv[0], O_RDONLY | O_DIRECTORY);
    static const char *const names[] = {"0000000000000000", "1111111111111111", "notes.txt"};
    for (int i = 0; i < 3; i++) {
        int fd = openat(shard, names[i], O_WRONLY | O_CREAT, 0600);
        ck_assert_int_eq(ftruncate(fd, KB_CACHE_LIMIT / 20), 0);
        futimens(fd, (struct timespec[]){{i, 0}, {i, 0}});
        close(fd);
    }
    kb_cache_put(&key, "newer", 5);
    ck_assert(cached(&key, "newer"));
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(faccessat(shard, names[i], F_OK, 0) == 0, i > 0);
    close(shard);
    globfree(&shards);
}
END_TEST

/* 0 if it cannot be cached. */
static uint64_t key_of(const char *source)
{
    kb_text key = {0};
    uint64_t hash = kb_cache_key_source(&key, source, "dir") ? kb_hash(key.data, key.length) : 0;
    kb_text_free(&key);
    return hash;
}

START_TEST(a_key_follows_every_include)
{
    static const char *const sources[] = {"#include \"sub/a.h\"", " #  include<sub/a.h>",
                                          "#inc\\\nlude \"sub/a.h\"", "#/**/include \"sub/a.h\""};
    EXPECT_OK(kb_make_dirs("dir/sub"));
    put_file("dir/sub/a.h", "#include \"b.h\"\n#include \"a.h\"");
    uint64_t absent = key_of(sources[_i]);
    put_file("dir/sub/b.h", "1");
    uint64_t first = key_of(sources[_i]);
    put_file("dir/sub/b.h", "2");
    ck_assert(absent && first != absent && key_of(sources[_i]) != first);
    ck_assert_uint_eq(key_of("#include NAME"), 0);
    ck_assert_uint_ne(key_of("/* this must include a guard */"), 0);
}
END_TEST

/* Against a plain array, with few enough keys that they collide and come back. */
START_TEST(the_map_agrees_with_an_array)
{
    enum { KEYS = 300 };
    uint64_t expected[KEYS] = {0};
    kb_map map = {0};
    for (uint64_t step = 1; step <= 2000; step++) {
        uint64_t random = kb_mix((uint64_t)_i, step), key = random % KEYS;
        expected[key] = random >> 63 ? step : 0;
        if (expected[key])
            kb_map_put(&map, kb_mix(0, key), step);
        else
            kb_map_remove(&map, kb_mix(0, key));
        size_t count = 0, wrong = 0;
        for (key = 0; key < KEYS; key++) {
            count += expected[key] != 0;
            wrong += kb_map_get(&map, kb_mix(0, key)) != expected[key];
        }
        ck_assert(wrong == 0 && map.count == count);
    }
    kb_map_free(&map);
}
END_TEST

START_TEST(the_latest_retired_handles_are_recognised)
{
    static kb_handle_table table = {.keep = 2};
    void *objects[3];
    for (int i = 0; i < 3; i++)
        objects[i] = kb_handle_table_add(&table, 7, 8);
    ck_assert_int_eq(kb_handle_table_find(&table, 7, objects[0]), KB_LIVE_HANDLE);
    ck_assert_int_eq(kb_handle_table_find(&table, 6, objects[0]), KB_UNKNOWN_HANDLE);
    ck_assert_int_eq(kb_handle_table_find(&table, 0, NULL), KB_UNKNOWN_HANDLE);
    for (int i = 0; i < 3; i++)
        kb_handle_table_retire(&table, objects[i]);
    ck_assert_int_eq(kb_handle_table_find(&table, 7, objects[0]), KB_UNKNOWN_HANDLE);
    ck_assert_int_eq(kb_handle_table_find(&table, 7, objects[1]), KB_RETIRED_HANDLE);
}
END_TEST

static void ignore_signal(int number)
{
    (void)number;
}

START_TEST(a_child_sheds_our_handlers_and_its_failure_to_start_is_told)
{
    signal(SIGUSR1, ignore_signal);
    pid_t child = kb_fork(SIGTERM);
    if (child == 0)
        _exit(raise(SIGUSR1));
    int end = kb_process_wait(child);
    ck_assert(WIFSIGNALED(end) && WTERMSIG(end) == SIGUSR1);

    kb_start_desc desc = {.argv = (const char *[]){"any name", "-c", "exit 3", NULL}};
    EXPECT_FAILURE(kb_process_start(&desc, &child), KB_NOT_FOUND, "cannot run any name");
    desc.path = "sh";
    EXPECT_OK(kb_process_start(&desc, &child));
    end = kb_process_wait(child);
    ck_assert(WIFEXITED(end) && WEXITSTATUS(end) == 3);
}
END_TEST

START_TEST(starts_and_ends_are_told)
{
    ck_assert(kb_starts_with("abc", "ab") && !kb_starts_with("a", "ab"));
    ck_assert(kb_ends_with("abc", "bc") && !kb_ends_with("c", "bc") && kb_ends_with("", ""));
    ck_assert(kb_is_word("abc", 2, "ab") && !kb_is_word("abc", 2, "abc"));
    ck_assert_str_eq(kb_after("abc", "a"), "bc");
    ck_assert_ptr_null(kb_after("abc", "b"));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("support");
    TCase *tcase = tcase_create("support");
    tcase_add_checked_fixture(tcase, enter_empty_folder, NULL);
    tcase_add_test(tcase, arrays_and_text_grow);
    tcase_add_test(tcase, a_message_may_quote_the_last);
    tcase_add_loop_test(tcase, any_part_of_a_fill_agrees_with_the_whole, 0, 3 * (KB_F64 + 1));
    tcase_add_test(tcase, fills_keep_to_their_bounds);
    tcase_add_test(tcase, the_hash_sees_every_bit);
    tcase_add_test(tcase, files_are_read_whole_or_not_at_all);
    tcase_add_test(tcase, removing_a_tree_follows_no_link);
    tcase_add_test(tcase, processes_are_fed_and_bounded);
    tcase_add_test(tcase, a_damaged_entry_only_misses);
    tcase_add_test(tcase, the_cache_drops_its_oldest_entries);
    tcase_add_loop_test(tcase, a_key_follows_every_include, 0, 4);
    tcase_add_loop_test(tcase, the_map_agrees_with_an_array, 0, 3);
    tcase_add_test(tcase, the_latest_retired_handles_are_recognised);
    tcase_add_test(tcase, a_child_sheds_our_handlers_and_its_failure_to_start_is_told);
    tcase_add_test(tcase, starts_and_ends_are_told);
    suite_add_tcase(suite, tcase);
    return suite;
}
