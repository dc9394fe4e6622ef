#include "judge/verify/test_answers.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "encoding/encoding.h"

/* The malloc'd path of the file that differs only in its extension; NULL if there is none. */
static char *sibling(const char *path, const char *extension)
{
    char *other = kb_format("%.*s.%s", (int)(strrchr(path, '.') - path), path, extension);
    if (access(other, F_OK) == 0)
        return other;
    free(other);
    return NULL;
}

/* False if the file is no answer, or is the host file of another. */
static bool describe(const exercise *ex, test_answer *s)
{
    const char *extension = strrchr(s->name, '.');
    bool is_host = extension && strcmp(extension, ".c") == 0;
    if (!extension || (!is_host && strcmp(extension, ".cl") != 0 && strcmp(extension, ".cu") != 0))
        return false;
    bool is_cuda = is_host ? !(ex->languages & KB_OPENCL) : strcmp(extension, ".cu") == 0;
    s->language = is_cuda ? KB_CUDA : KB_OPENCL;
    s->host_path = sibling(s->path, "c");
    if (!s->host_path)
        s->host_path = exercise_solution(ex, "c");
    if (!is_host) {
        s->kernel_path = kb_strdup(s->path);
        return true;
    }
    if ((s->kernel_path = sibling(s->path, "cl")) || (s->kernel_path = sibling(s->path, "cu")))
        return false;
    s->kernel_path = exercise_solution(ex, exercise_extension(s->language));
    return true;
}

static void test_answer_free(test_answer *s)
{
    free(s->name);
    free(s->path);
    free(s->kernel_path);
    free(s->host_path);
}

size_t test_answers_list(const exercise *ex, const char *folder, test_answer **out)
{
    char *dir = kb_format("%s/%s", ex->solution_dir, folder);
    struct dirent **entries = NULL;
    int entry_count = scandir(dir, &entries, NULL, alphasort);
    size_t count = 0;
    *out = NULL;
    for (int i = 0; i < entry_count; i++) {
        test_answer s = {.name = kb_format("%s/%s", folder, entries[i]->d_name),
                         .path = kb_format("%s/%s", dir, entries[i]->d_name)};
        if (entries[i]->d_name[0] != '.' && describe(ex, &s))
            *KB_PUSH(*out, count) = s;
        else
            test_answer_free(&s);
        free(entries[i]);
    }
    free(entries);
    free(dir);
    return count;
}

void test_answers_free(test_answer *all, size_t count)
{
    for (size_t i = 0; i < count; i++)
        test_answer_free(&all[i]);
    free(all);
}

static bool has_finding(const judge_result *result, const char *kind, const char *pattern,
                        bool is_marked)
{
    if (strcmp(kind, "slow") == 0)
        return result->speed_score < result->speed_max;
    const kb_finding *finding = result->findings;
    if (result->finding_count == 0 || strcmp(kb_finding_name(finding), kind) != 0)
        return false;
    if (*pattern && (!finding->pattern || strcmp(finding->pattern, pattern) != 0))
        return false;
    const char *line = finding->place_count > 0 ? finding->places[0].source : NULL;
    return !is_marked || (line && strstr(line, "<- here"));
}

bool test_answer_should_pass(const test_answer *s)
{
    kb_text text = {0};
    text_file_read(s->path, KB_MAX_SOURCE_SIZE, &text);
    bool should_pass = strstr(kb_text_string(&text), "Expect: pass") != NULL;
    kb_text_free(&text);
    return should_pass;
}

bool test_answer_expects(const test_answer *s, const judge_result *result, kb_text *claim)
{
    kb_text text = {0};
    text_file_read(s->path, KB_MAX_SOURCE_SIZE, &text);
    const char *expect = strstr(kb_text_string(&text), "Expect:");
    bool is_marked = strstr(kb_text_string(&text), "<- here") != NULL;
    char wanted[32] = "", kind[32] = "", pattern[32] = "";
    bool is_stated = expect && sscanf(expect, "Expect: %31[a-z-] %31[a-z-] %31[a-z-]", wanted, kind,
                                      pattern) >= 2;
    kb_text_free(&text);
    if (!is_stated) {
        kb_text_printf(claim, "%s has a comment \"Expect: VERDICT KIND\"", s->name);
        return false;
    }
    kb_text_printf(claim, "%s gets %s: %s%s%s%s", s->name, wanted, kind, *pattern ? ", " : "",
                   pattern, is_marked ? ", on its marked line" : "");
    return strcmp(verdict_name(result->verdict), wanted) == 0 &&
           has_finding(result, kind, pattern, is_marked);
}
