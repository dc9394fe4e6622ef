/* A CUDA learner reads block, shared memory and multiprocessor; an OpenCL learner does not. */
#include <glob.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "intake/intake.h"
#include "term/term.h"
#include "tests/judging.h"
#include "tests/learning.h"

#define OPENCL_WORDS                                                                               \
    "(^|[^-_.[:alnum:]])(groups?|local[ \n*]+memory|compute[ \n*]+units?)([^-_[:alnum:]]|$)"
#define CUDA_WORDS                                                                                 \
    "(^|[^-_[:alnum:]])(blocks?|shared[ \n]+memory|multiprocessors?)([^-_[:alnum:]]|$)"

static const char *const examples[][2] = {
    {"Groups of a group's *group*.", "Blocks of a block's *block*."},
    {"Local\nmemory of two compute units", "Shared\nmemory of two multiprocessors"},
    {"A group.\n\nIn OpenCL, a group.\n\nIn CUDA, a group.",
     "A block.\n\nIn OpenCL, a group.\n\nIn CUDA, a block."},
    {"[a group](group.md)", "[a block](group.md)"},
    {"the local id, a local variable, device-local memory, a work-group"},
    {"grouped subgroups, group_id, .groups, group[i], groupé, a unit"},
    {"`group` ``a ` group``\n```text\nof group 0\n```\n~~~\ngroup\n~~~"},
    {"a group<!-- sic --> of cases, at https://a.org/x?group"},
};

START_TEST(only_the_terms_of_prose_change)
{
    char *text = in_cuda_words(examples[_i][0]);
    ck_assert_str_eq(text, examples[_i][examples[_i][1] != NULL]);
    free(text);
}

START_TEST(rewording_twice_changes_nothing_more)
{
    static const char *const pieces[] = {"group", "s",  "Local",      " memory", "compute unit",
                                         " ",     "\n", "`",          "```",     "](",
                                         ")",     "-",  "In OpenCL,", "\xff",    "://"};
    for (uint64_t seed = 0; seed < 2000; seed++) {
        kb_text source = {0};
        for (uint64_t i = 0; i < 20; i++)
            kb_text_printf(&source, "%s", pieces[kb_mix(seed, i) % KB_COUNT(pieces)]);
        char *once = in_cuda_words(source.data), *twice = in_cuda_words(once);
        ck_assert_str_eq(once, twice);
        free(twice);
        free(once);
        kb_text_free(&source);
    }
}

static void assert_lacks(const char *text, const char *pattern, const char *where)
{
    regex_t words;
    regmatch_t found;
    ck_assert_int_eq(regcomp(&words, pattern, REG_EXTENDED | REG_ICASE), 0);
    if (regexec(&words, text, 1, &found, 0) == 0)
        ck_abort_msg("%s: \"%.60s\"", where, text + found.rm_so);
    regfree(&words);
}

/* What a terminal shows, as prose and as code. Frees the Markdown. */
static void split(char *markdown, kb_language language, kb_text parts[2])
{
    static const char code_style[] = "\033[1;36m";
    memory_printer memory;
    markdown_write(memory_printer_begin(&memory, true, 0), markdown, language);
    char *shown = memory_printer_end(&memory);
    bool in_code = false;
    for (const char *at = shown; *at; at++) {
        if (*at == '\033') {
            in_code = kb_starts_with(at, code_style);
            at = strchr(at, 'm');
        } else {
            kb_text_append(&parts[in_code], at, 1);
        }
    }
    free(shown);
    free(markdown);
}

static void review(const exercise *ex, kb_language language, char *source)
{
    kb_text shown[2] = {0}, written[2] = {0};
    split(exercise_in_words(ex, kb_strdup(source), language), language, shown);
    split(source, language, written);
    assert_lacks(kb_text_string(&shown[0]), language == KB_CUDA ? OPENCL_WORDS : CUDA_WORDS,
                 ex->name);
    assert_lacks(kb_text_string(&shown[0]),
                 "blocks? of (cases|tests)|shared (id|size)|device-shared", ex->name);
    ck_assert_str_eq(kb_text_string(&shown[1]), kb_text_string(&written[1]));
    for (int i = 0; i < 2; i++) {
        kb_text_free(&shown[i]);
        kb_text_free(&written[i]);
    }
}

START_TEST(every_task_and_hint_is_in_the_learners_words)
{
    const catalogue *all = whole_book();
    ck_assert_uint_ge(all->count, 60);
    for (const exercise *ex = all->exercises; ex < all->exercises + all->count; ex++)
        for (kb_language language = KB_OPENCL; language <= KB_CUDA; language++) {
            if (!(ex->languages & language))
                continue;
            review(ex, language, kb_strdup(ex->title));
            review(ex, language, exercise_task(ex));
            for (int number = 1; number <= EXERCISE_HINTS; number++)
                review(ex, language, exercise_hint(ex, number));
        }
}

START_TEST(the_comments_of_cuda_files_are_in_its_words)
{
    glob_t files;
    ck_assert_int_eq(glob("{exercises,solutions}/*/*/*.cu", GLOB_BRACE, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        kb_text text = {0};
        ck_assert_int_eq(kb_read_file(files.gl_pathv[i], KB_MAX_SOURCE_SIZE, &text), KB_OK);
        for (char *at = text.data, *end; (at = strstr(at, "/*")) && (end = strstr(at, "*/"));
             at = end + 1) {
            *end = '\0';
            for (char *macro; (macro = strstr(at, "GROUP"));)
                *macro = '_';
            /* The output of `hello` is quoted, and `group[i]` is code. */
            assert_lacks(at, "[ *](groups?|local[ \n*]+memory|compute unit)([,.;:'\n]| [^1]|$)",
                         files.gl_pathv[i]);
        }
        kb_text_free(&text);
    }
    globfree(&files);
}

START_TEST(a_starter_in_the_other_words_is_still_a_starter)
{
    const char *starter = file_holding("starter.cu", "/* A block, in shared memory. */ int group;");
    const char *older = file_holding("older.cu", "/* A group, in local memory. */ int group;");
    ck_assert(source_is_starter(older, starter) && !source_files_match(older, starter));
    ck_assert(!source_is_starter(file_holding("mine.cu", "/* A group. */ int group;"), starter));
}

START_TEST(the_workspace_follows_the_track)
{
    assert_says(0, "kernelbook track cu; cat 01-hello-kernel/hello/README.md", "equal\n*blocks*");
    assert_says(0, "cat 01-hello-kernel/hello/README.md", "Hello from thread 0 of group 0");
    assert_says(0, "kernelbook hint hello; kernelbook hint hello", "within its block");
    assert_says(0, "kernelbook track cl; cat 01-hello-kernel/hello/README.md", "equal\n*groups*");
    typed("echo my note >>01-hello-kernel/hello/README.md");
    assert_says(0, "kernelbook track cu; cat 01-hello-kernel/hello/README.md", "my note");
}

START_TEST(an_exercise_that_has_not_opted_in_is_shown_as_written)
{
    typed("cd \"$KB_TREE/exercises/01-hello-kernel\" && cp -rL hello ../copy && rm hello &&"
          "mv ../copy hello && sed -i '/^reword/d' hello/exercise.ini");
    assert_says(0, "kernelbook track cu; cat 01-hello-kernel/hello/README.md", "equal\n*groups*");
    assert_says(0, "kernelbook hint hello; kernelbook hint hello", "within its group");
}

START_TEST(a_handout_for_cuda_alone_is_in_its_words)
{
    NEEDS_SIMULATOR();
    typed("unset KB_TREE; printf '[course]\\nformat = 1\\n[assignment: lab]\\nexercises = hello\\n"
          "languages = cu\\n' >course.ini; kernelbook handout lab");
    assert_says(0, "cat lab/exercises/01-hello-kernel/hello/README.md", "equal\n*blocks*");
}

START_TEST(reports_and_profiles_are_in_the_kernels_words)
{
    NEEDS_SIMULATOR();
    assert_says(1, "kernelbook check hello --lang cu", "one block");
    assert_says(1, "kernelbook check hello --lang cl", "one group");
    assert_says(0, SOLVE(HELLO ".cl") "; kernelbook profile hello", "a compute unit holds");
    assert_says(0,
                SOLVE(HELLO ".cu") "; kernelbook profile hello --lang cu --html p.html | tee p.txt",
                "a multiprocessor holds");
    typed_with_status(1, "grep -hE 'groups [^=]|a group|local memory|compute unit' p.txt p.html");
}

Suite *test_suite(void)
{
    TCase *texts = tcase_create("texts"), *commands = tcase_create("commands");
    tcase_add_loop_test(texts, only_the_terms_of_prose_change, 0, KB_COUNT(examples));
    tcase_add_test(texts, rewording_twice_changes_nothing_more);
    tcase_add_test(texts, every_task_and_hint_is_in_the_learners_words);
    tcase_add_test(texts, the_comments_of_cuda_files_are_in_its_words);
    tcase_add_test(texts, a_starter_in_the_other_words_is_still_a_starter);
    tcase_add_checked_fixture(commands, enter_workspace, NULL);
    tcase_add_test(commands, the_workspace_follows_the_track);
    tcase_add_test(commands, an_exercise_that_has_not_opted_in_is_shown_as_written);
    tcase_add_test(commands, a_handout_for_cuda_alone_is_in_its_words);
    tcase_add_test(commands, reports_and_profiles_are_in_the_kernels_words);
    Suite *suite = suite_create("wording");
    suite_add_tcase(suite, texts);
    suite_add_tcase(suite, commands);
    return suite;
}
