/* clang takes its C++ library from the newest GCC installation, even one that has none. That is
 * common on Ubuntu, where a driver brings a newer gcc without its g++. */
#include <stdlib.h>
#include <string.h>

#include "sim/frontend/clang/clang.h"

static bool compiles_with(const word_list *flags)
{
    static const char source[] = "#include <cmath>\n#include <string>\n";
    word_list line = {0};
    words_add(&line, kb_strdup(clang_path()));
    words_add_split(&line, "-x c++ -std=c++17 -fsyntax-only -");
    for (size_t i = 0; i < flags->count; i++)
        words_add(&line, kb_strdup(flags->words[i]));
    kb_process_desc clang = {
        .argv = (const char *const *)line.words, .input = source, .input_size = strlen(source)};
    kb_process_result result = {0};
    bool compiles = kb_process_run(&clang, &result) == KB_OK && result.exit_code == 0;
    kb_process_result_free(&result);
    words_free(&line);
    return compiles;
}

static int by_version(const void *a, const void *b)
{
    return strverscmp(basename(*(char *const *)b), basename(*(char *const *)a));
}

/* Each is PREFIX/lib/gcc/TARGET/VERSION: those that clang knows, newest first, and then cc's. */
static word_list find_installations(void)
{
    static const char mark[] = "Found candidate GCC installation: ";
    word_list found = {0};
    kb_process_result asked = {0};
    kb_process_run(&(kb_process_desc){.argv = (const char *[]){clang_path(), "-v", NULL}}, &asked);
    for (const char *at = kb_text_string(&asked.errors); (at = strstr(at, mark));) {
        at += strlen(mark);
        words_add(&found, kb_format("%.*s", (int)strcspn(at, "\n"), at));
    }
    if (found.count > 0)
        qsort((void *)found.words, found.count, sizeof(char *), by_version);
    kb_process_result_free(&asked);

    const char *argv[] = {"cc", "-print-libgcc-file-name", NULL};
    if (kb_process_run(&(kb_process_desc){.argv = argv}, &asked) == KB_OK && asked.exit_code == 0)
        words_add(&found, kb_parent_dir(kb_text_string(&asked.output)));
    kb_process_result_free(&asked);
    return found;
}

/* Where Debian, a build from source, conda and Gentoo put the headers. Most do not exist. */
static void add_folders(word_list *flags, const char *installation)
{
    char *above = kb_parent_dir(installation);
    const char *target = basename(above), *version = basename(installation);
    char *prefix = kb_format("%s/../../../..", installation);
    word_list roots = {0};
    words_add(&roots, kb_format("%s/include/c++/%s", prefix, version));
    words_add(&roots, kb_format("%s/%s/include/c++/%s", prefix, target, version));
    words_add(&roots, kb_format("%s/include/c++", installation));
    words_add(&roots, kb_format("%s/include/g++-v%s", installation, version));
    for (size_t i = 0; i < roots.count; i++) {
        words_add(flags, kb_format("-stdlib++-isystem%s", roots.words[i]));
        words_add(flags, kb_format("-stdlib++-isystem%s/%s", roots.words[i], target));
        words_add(flags, kb_format("-stdlib++-isystem%s/backward", roots.words[i]));
    }
    words_add(flags, kb_format("-stdlib++-isystem%s/include/%s/c++/%s", prefix, target, version));
    words_free(&roots);
    free(prefix);
    free(above);
}

cxx_library choose_cxx_library(word_list *flags)
{
    if (compiles_with(&(word_list){0}))
        return CXX_LIBRARY_WORKS;
    word_list installations = find_installations();
    cxx_library outcome = CXX_LIBRARY_MISSING;
    for (size_t i = 0; i < installations.count && outcome == CXX_LIBRARY_MISSING; i++) {
        word_list trial = {0};
        add_folders(&trial, installations.words[i]);
        if (compiles_with(&trial)) {
            add_folders(flags, installations.words[i]);
            outcome = CXX_LIBRARY_CHOSEN;
        }
        words_free(&trial);
    }
    words_free(&installations);
    return outcome;
}
