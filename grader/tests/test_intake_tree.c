/* Folders and archives: what is unpacked, what is refused, and which file is an exercise's. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"
#include "intake/intake.h"
#include "intake/libarchive.h"
#include "tests/judging.h"

#define ASSERT_OK(call) ck_assert_msg((call) == KB_OK, "%s", kb_last_error())
#define PACK(path, ...) write_archive(path, (const entry[]){__VA_ARGS__, {NULL}})

typedef struct {
    const char *name;
    const char *text; /* "<PATH" stands for that file's contents */
    mode_t type;      /* default: a plain file */
} entry;

static file_tree tree;
static found_files found;
static char *folder;

static void set_up(void)
{
    tree = (file_tree){.limits = SUBMISSION_LIMITS};
    ASSERT_OK(kb_make_temp_dir(&folder));
    ck_assert_int_eq(chdir(folder), 0);
}

static void tear_down(void)
{
    found_files_free(&found);
    file_tree_free(&tree);
}

static kb_text contents_of(const char *text)
{
    kb_text contents = {0};
    if (text[0] == '<')
        ASSERT_OK(kb_read_file(text + 1, SIZE_MAX, &contents));
    else
        kb_text_printf(&contents, "%s", text);
    return contents;
}

static void put(const char *path, const char *text)
{
    char *parent = kb_parent_dir(path);
    kb_text contents = contents_of(text);
    ASSERT_OK(kb_make_dirs(parent));
    ASSERT_OK(kb_write_file(path, kb_text_string(&contents), contents.length));
    kb_text_free(&contents);
    free(parent);
}

static la_ssize_t write_to_file(struct archive *archive, void *file, const void *bytes, size_t size)
{
    (void)archive;
    return (la_ssize_t)fwrite(bytes, 1, size, file);
}

/* In the C locale, so that a zip's names are stored as they are, with no flag for UTF-8. */
static void write_archive(const char *path, const entry *entries)
{
    locale_t previous;
    ASSERT_OK(libarchive_begin(&previous));
    libarchive_end(previous);
    FILE *file = fopen(path, "w");
    struct archive *archive = libarchive.write_new();
    ck_assert_int_eq(libarchive.write_set_format_filter_by_ext(archive, path), ARCHIVE_OK);
    libarchive.write_set_bytes_in_last_block(archive, 1);
    libarchive.write_open(archive, file, NULL, write_to_file, NULL);
    for (const entry *e = entries; e->name; e++) {
        kb_text contents = contents_of(e->text);
        struct archive_entry *header = libarchive.entry_new();
        libarchive.entry_set_pathname(header, e->name);
        libarchive.entry_set_mode(header, (e->type ? e->type : S_IFREG) | 0644);
        libarchive.entry_set_size(header, (la_int64_t)contents.length);
        libarchive.entry_set_mtime(header, 1700000000, 0);
        ck_assert_int_ge(libarchive.write_header(archive, header), ARCHIVE_WARN);
        libarchive.write_data(archive, kb_text_string(&contents), contents.length);
        libarchive.entry_free(header);
        kb_text_free(&contents);
    }
    libarchive.write_free(archive);
    fclose(file);
}

/* "name name !refused: why " */
static void assert_listing(const char *expected)
{
    kb_text listing = {0};
    for (size_t i = 0; i < tree.file_count; i++)
        kb_text_printf(&listing, "%s ", tree.files[i].name);
    for (size_t i = 0; i < tree.refusal_count; i++)
        kb_text_printf(&listing, "!%s: %s ", tree.refusals[i].name, tree.refusals[i].why);
    ck_assert_str_eq(kb_text_string(&listing), expected);
    kb_text_free(&listing);
}

static void assert_holds(const tree_file *file, const char *text)
{
    kb_text contents = {0};
    ck_assert_ptr_nonnull(file);
    ASSERT_OK(kb_read_file(file->path, SIZE_MAX, &contents));
    ck_assert_str_eq(kb_text_string(&contents), text);
    kb_text_free(&contents);
}

static const char *const formats[] = {"a.zip",     "a.tar",    "a.tar.gz",
                                      "a.tar.bz2", "a.tar.xz", "a.7z"};

START_TEST(what_is_packed_comes_back_under_any_name)
{
    put("in/Zoë/add.cu", "mine");
    put("in/empty", "");
    ASSERT_OK(pack_folder("in", "top", formats[_i]));
    ck_assert_int_eq(rename(formats[_i], "handin"), 0);
    ASSERT_OK(file_tree_add(&tree, "handin", NULL));
    assert_listing("top/Zoë/add.cu top/empty ");
    assert_holds(&tree.files[0], "mine");
    char *root = kb_strdup(tree.root);
    file_tree_free(&tree);
    ck_assert_int_ne(access(root, F_OK), 0);
    free(root);
}

START_TEST(names_from_any_system_become_the_same)
{
    PACK("a.zip", {"1/Zo\x89.c", "CP437"}, {"2/Zoe\xCC\x88.c", "NFD"}, {"3\\Zoë.c", "Windows"},
         {"./4//Zoë.c", "untidy"}, {"__MACOSX/2/._add.cu", ""}, {"._add.cu", ""}, {"5\\", ""});
    ASSERT_OK(file_tree_add(&tree, "a.zip", NULL));
    assert_listing("1/Zoë.c 2/Zoë.c 3/Zoë.c 4/Zoë.c ");
    ck_assert_int_eq(tree.files[0].modified, 1700000000);
}

START_TEST(bad_entries_are_refused_one_by_one)
{
    PACK("a.tar", {"../up.cu", "x"}, {"a\\..\\..\\up.cu", "x"}, {"/abs.cu", "x"}, {"C:\\w.cu", "x"},
         {"pipe", "", S_IFIFO}, {"tty", "", S_IFCHR}, {"ok.cu", "x"}, {"ok.cu/below", "y"});
    ASSERT_OK(file_tree_add(&tree, "a.tar", NULL));
    assert_listing("ok.cu ok.cu/below !../up.cu: its path leaves the folder !/abs.cu: its path is "
                   "absolute !C:/w.cu: its path is absolute !a/../../up.cu: its path leaves the "
                   "folder !pipe: it is a FIFO !tty: it is a device or a socket ");
    assert_holds(&tree.files[1], "y");
}

static const char *const linked[] = {"in", "a.tar"};

START_TEST(links_are_never_followed)
{
    put("secret/add.cu", "another's");
    put("in/real.cu", "mine");
    ck_assert(symlink("../secret/add.cu", "in/add.cu") == 0 && symlink("../secret", "in/dir") == 0);
    ck_assert_int_eq(system("tar -cf a.tar -C in add.cu dir real.cu"), 0);
    ASSERT_OK(file_tree_add(&tree, linked[_i], NULL));
    assert_listing("real.cu !add.cu: it is a link !dir: it is a link ");
    found =
        find_exercise_files(&tree, whole_book(), catalogue_find(whole_book(), "add"), MATCH_WORDS);
    assert_contains(found.kernels[KB_CUDA].problem, "\"add.cu\" was refused: it is a link");
}

START_TEST(inner_archives_open_to_a_limit_and_a_broken_one_spoils_nothing)
{
    PACK("3.zip", {"deep.cu", "x"});
    PACK("2.tar.gz", {"add.cu", "mine"}, {"3.zip", "<3.zip"});
    PACK("1.zip", {"bad.zip", "text"}, {"lab.rar", "Rar!\x1A\7"}, {"w/2.tar.gz", "<2.tar.gz"});
    tree.limits.nesting = 1;
    ASSERT_OK(file_tree_add(&tree, "1.zip", NULL));
    assert_listing("bad.zip lab.rar w/2.tar.gz w/2.tar.gz/3.zip w/2.tar.gz/add.cu !bad.zip: it is "
                   "not a zip, tar or 7z archive, or it is damaged !lab.rar: it is a RAR archive; "
                   "use zip, tar or 7z !w/2.tar.gz/3.zip: it passes the limit of 1 archives in "
                   "archives ");
    file_tree_free(&tree);
    tree.limits = DOWNLOAD_LIMITS;
    ASSERT_OK(file_tree_add(&tree, "1.zip", NULL));
    assert_listing("bad.zip lab.rar w/2.tar.gz ");
}

static const struct {
    tree_limits limits;
    const char *archive, *failure, *listing;
} limited[] = {
    {{1 << 21, 1 << 20, 3, 3, 1}, "a.zip", NULL, "a/b/c ok zeros "},
    {{1 << 21, 1 << 20, 2, 3, 1}, "a.zip", "limit of 2 files"},
    {{1 << 19, 1 << 20, 3, 3, 1}, "a.zip", "limit of 0.5 MiB once unpacked"},
    {{1 << 19, 1 << 18, 3, 3, 1}, "a.tar.gz", "limit of 0.5 MiB once unpacked"},
    {{1 << 19, 1 << 20, 3, 3, 1}, "a.tar", "limit of 0.5 MiB for an archive"},
    {{1 << 19, 1 << 18, 3, 2, 1},
     "a.zip",
     NULL,
     "ok !a/b/c: it lies too many folders deep !zeros: it passes the limit of 0.25 MiB for one "
     "file "},
};

START_TEST(limits_hold)
{
    put("zeros", "");
    ck_assert_int_eq(truncate("zeros", 1 << 20), 0);
    PACK(limited[_i].archive, {"zeros", "<zeros"}, {"a/b/c", "x"}, {"ok", "x"});
    tree.limits = limited[_i].limits;
    kb_status status = file_tree_add(&tree, limited[_i].archive, NULL);
    ck_assert_int_eq(status, limited[_i].failure ? KB_INVALID : KB_OK);
    if (limited[_i].failure)
        assert_contains(kb_last_error(), limited[_i].failure);
    else
        assert_listing(limited[_i].listing);
}

START_TEST(an_archive_that_is_cut_short_says_so)
{
    PACK(formats[_i], {"add.cu", "mine"}, {"sh", "</bin/sh"}, {"last", "x"});
    ck_assert_int_eq(truncate(formats[_i], 20000), 0);
    ck_assert_int_eq(file_tree_add(&tree, formats[_i], NULL), KB_INVALID);
    assert_contains(kb_last_error(), "damaged");
}

START_TEST(a_machine_that_cannot_unpack_is_not_the_students_fault)
{
    PACK("a.zip", {"add.cu", "mine"});
    setenv("TMPDIR", "no-such-folder", 1);
    ck_assert_int_eq(file_tree_add(&tree, "a.zip", NULL), KB_DEVICE_ERROR);
}

static const struct {
    const char *file, *exercise, *extension;
    name_match match;
} names[] = {
    {"x/add.cu", "add", "cu", MATCH_EXACT},
    {"Add.CU", "add", "cu", MATCH_CASE},
    {"add (1).cl.txt", "add", "cl", MATCH_SUFFIXES},
    {"add.cl (1).txt", "add", "cl", MATCH_SUFFIXES},
    {"add.cu-2.TXT", "add", "cu", MATCH_SUFFIXES},
    {"add.cu.cu", "add", "cu", MATCH_SUFFIXES},
    {"add-2.cu", "add", "cu", MATCH_SUFFIXES},
    {"add - Copy (2).c", "add", "c", MATCH_SUFFIXES},
    {"add-0a1b2c3d-1111-4abc-8def-0123456789ab.cu", "add", "cu", MATCH_SUFFIXES},
    {"sum_blocks.cu", "sum-blocks", "cu", MATCH_SUFFIXES},
    {"SumBlocks.cl", "sum-blocks", "cl", MATCH_SUFFIXES},
    {"grid-2d-2.cu", "grid-2d", "cu", MATCH_SUFFIXES},
    {"Add-Two (1).cu", "add-two", "cu", MATCH_SUFFIXES},
    {"dot-blocks-1.cl", "dot-blocks", "cl", MATCH_SUFFIXES},
    {"dot-1.cl", "dot", "cl", MATCH_SUFFIXES},
    {"lab2_dot_blocks_final.cu", "dot-blocks", "cu", MATCH_WORDS},
    {"add.cu.docx", "add", "cu", MATCH_WORDS},
    {"add.cu~", "add", NULL, MATCH_SUFFIXES},
    {"add.cpp", "add", NULL, MATCH_SUFFIXES},
    {"grid.cu", "", "cu"},
    {"padded.cu", "", "cu"},
    {"adder.cu", "", "cu"},
};

START_TEST(a_name_belongs_to_one_exercise_at_most)
{
    const catalogue *all = whole_book();
    for (size_t i = 0; i < KB_COUNT(names); i++) {
        ck_assert_pstr_eq(name_extension(names[i].file), names[i].extension);
        for (const exercise *ex = all->exercises; ex < all->exercises + all->count; ex++) {
            bool is_its = strcmp(ex->name, names[i].exercise) == 0;
            name_match match = name_matches(all, ex, names[i].file);
            ck_assert_msg(match == (is_its ? names[i].match : MATCH_NONE), "%s as %s: %d",
                          names[i].file, ex->name, match);
        }
    }
}

START_TEST(every_exercise_is_found_under_every_usual_name)
{
    static const char *const endings[] = {".CU", "-1.cu", " (2).cu.txt", " copy.cu", "_final.cu"};
    const catalogue *all = whole_book();
    for (size_t i = 0; i < all->count * KB_COUNT(endings); i++) {
        const exercise *own = &all->exercises[i / KB_COUNT(endings)];
        kb_phrase file = kb_say("%s%s", own->name, endings[i % KB_COUNT(endings)]);
        for (const exercise *ex = all->exercises; ex < all->exercises + all->count; ex++)
            if ((name_matches(all, ex, file.text) != MATCH_NONE) != (ex == own))
                ck_abort_msg("%s as %s", file.text, ex->name);
    }
}

/* Each file holds its text, or the starter for "". */
static const struct {
    entry files[6];
    const char *taken, *says;
} choices[] = {
    {{{"add.cu", "a"}, {"add-two.cu", "b"}}, "add.cu", NULL},
    {{{"submission.zip/add.cu", "a"}}, "submission.zip/add.cu"},
    {{{"lab/Add.CU", "a"}}, "lab/Add.CU", "\"lab/Add.CU\" was taken as add.cu"},
    {{{"add.cu", "a"}, {"add-1.cu", "b"}}, "add.cu", "and not \"add-1.cu\""},
    {{{"add.cu", ""}, {"add (1).cu", "b"}}, "add (1).cu", "was taken"},
    {{{"add.cu", ""}, {"add-notes.cu", "b"}}, "add.cu", "and not \"add-notes.cu\""},
    {{{"a/add.cu", "x\n"}, {"b/add.cu", "\xEF\xBB\xBFx\r\n"}}, "a/add.cu", "was taken"},
    {{{"a/add.cu", "a"}, {"b/add.cu", "b"}}, NULL, "\"a/add.cu\" and \"b/add.cu\" could each be"},
    {{{"add-1.cu", "a"}, {"add-2.cu", "b"}}, NULL, "keep only one"},
    {{{"add.cpp", "a"}}, NULL, "\"add.cpp\" was not used"},
    {{{"solutions/add.cu", "a"}}, "solutions/add.cu", "was taken"},
    {{{"k/exercises/03-add/add/exercise.ini", "-"},
      {"k/exercises/03-add/add/add.cu", ""},
      {"k/solutions/03-add/add/add.cu", "solved"},
      {"k/work/03-add/lab/add.cu", "lab"},
      {"k/work/03-add/add/add.cu", ""}},
     "k/work/03-add/add/add.cu",
     NULL},
};

START_TEST(the_right_file_is_chosen_and_the_guess_is_told)
{
    const exercise *ex = catalogue_find(whole_book(), "add");
    char *starter = kb_format("<%s/add.cu", ex->dir);
    for (const entry *e = choices[_i].files; e->name; e++)
        put(e->name, *e->text ? e->text : starter);
    free(starter);
    ASSERT_OK(file_tree_add(&tree, ".", NULL));
    found = find_exercise_files(&tree, whole_book(), ex, MATCH_WORDS);
    const found_file *cuda = &found.kernels[KB_CUDA];
    ck_assert_pstr_eq(cuda->file ? cuda->file->name : NULL, choices[_i].taken);
    const char *said = found.guesses.count ? found.guesses.items[0] : cuda->problem;
    if (choices[_i].says)
        assert_contains(said, choices[_i].says);
    else
        ck_assert_pstr_eq(said, NULL);
}

Suite *test_suite(void)
{
    whole_book();
    TCase *tests = tcase_create("tree");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, what_is_packed_comes_back_under_any_name, 0, KB_COUNT(formats));
    tcase_add_test(tests, names_from_any_system_become_the_same);
    tcase_add_test(tests, bad_entries_are_refused_one_by_one);
    tcase_add_loop_test(tests, links_are_never_followed, 0, KB_COUNT(linked));
    tcase_add_test(tests, inner_archives_open_to_a_limit_and_a_broken_one_spoils_nothing);
    tcase_add_loop_test(tests, limits_hold, 0, KB_COUNT(limited));
    tcase_add_loop_test(tests, an_archive_that_is_cut_short_says_so, 0, KB_COUNT(formats));
    tcase_add_test(tests, a_machine_that_cannot_unpack_is_not_the_students_fault);
    tcase_add_test(tests, a_name_belongs_to_one_exercise_at_most);
    tcase_add_test(tests, every_exercise_is_found_under_every_usual_name);
    tcase_add_loop_test(tests, the_right_file_is_chosen_and_the_guess_is_told, 0,
                        KB_COUNT(choices));
    Suite *suite = suite_create("intake_tree");
    suite_add_tcase(suite, tests);
    return suite;
}
