#include "judging.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"

const exercise *exercise_named(const char *name)
{
    static catalogue course;
    if (!course.tree)
        ck_assert_msg(catalogue_load(TEST_COURSE, &course) == KB_OK, "%s", kb_last_error());
    const exercise *found = catalogue_find(&course, name);
    found = found ? found : catalogue_find(whole_book(), name);
    ck_assert_ptr_nonnull(found);
    return found;
}

const char *file_holding(const char *name, const char *text)
{
    static char **paths;
    static size_t count;
    char *folder = NULL;
    ck_assert_int_eq(kb_make_temp_dir(&folder), KB_OK);
    char *path = kb_format("%s/%s", folder, name);
    *KB_PUSH(paths, count) = path;
    free(folder);
    ck_assert_int_eq(kb_write_file(path, text, strlen(text)), KB_OK);
    return path;
}

const char *file_edited(const char *path, const char *name, const char *old, const char *new)
{
    kb_text text = {0};
    ck_assert_int_eq(kb_read_file(path, KB_MAX_SOURCE_SIZE, &text), KB_OK);
    const char *at = strstr(text.data, old);
    ck_assert_msg(at, "%s lacks \"%s\"", path, old);
    char *edited = kb_format("%.*s%s%s", (int)(at - text.data), text.data, new, at + strlen(old));
    const char *copy = file_holding(name, edited);
    free(edited);
    kb_text_free(&text);
    return copy;
}

const judge_result *judged(judge_request request)
{
    static judge_result result;
    judge_result_free(&result);
    if (!request.language)
        request.language = request.kernel_path && strstr(basename(request.kernel_path), ".cu")
                               ? KB_CUDA
                               : KB_OPENCL;
    ck_assert_msg(judge_check(&request, &result) == KB_OK, "%s", kb_last_error());
    return &result;
}

void assert_ruled(const judge_result *result, verdict expected, const char *kind, unsigned line)
{
    const kb_finding *first = result->finding_count ? result->findings : NULL;
    ck_assert_msg(result->verdict == expected, "got %s, not %s: %s", verdict_name(result->verdict),
                  verdict_name(expected), first ? first->message : "");
    ck_assert_pstr_eq(first ? kb_finding_name(first) : NULL, kind);
    if (first && line)
        ck_assert_uint_eq(first->places[0].line, line);
}

const catalogue *whole_book(void)
{
    static catalogue book;
    if (!book.tree && catalogue_load(".", &book) != KB_OK) {
        fprintf(stderr, "%s\n", kb_last_error());
        exit(EXIT_FAILURE);
    }
    return &book;
}
