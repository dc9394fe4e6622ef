
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/base.h"
#include "publish/parts.h"

#define EXAMPLE "scaffold"

enum { LONGEST_NAME = 32 };

static const char *const halves[] = {"exercises", "solutions"};

kb_status scaffold_check_name(const catalogue *all, const char *name)
{
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    if (!islower((unsigned char)*name) || name[length] || length > LONGEST_NAME)
        return kb_fail(KB_INVALID,
                       "\"%s\" cannot name an exercise: use up to %d lower-case letters, digits, - "
                       "and _, starting with a letter, as in row-sums",
                       name, LONGEST_NAME);
    const exercise *twin = catalogue_find(all, name);
    if (twin)
        return kb_fail(KB_INVALID, "there is already an exercise named \"%s\", in %s", name,
                       twin->dir);
    if (catalogue_refuse_broken(all, name) != KB_OK)
        return kb_fail(KB_INVALID, "there is already an exercise named \"%s\": %s", name,
                       kb_last_error());
    if (strcmp(name, OWN_CHAPTER) == 0)
        return kb_fail(KB_INVALID, "\"%s\" is the chapter that holds your own exercises", name);
    return KB_OK;
}

static kb_phrase as_identifier(const char *name)
{
    kb_phrase word = kb_say("%s", name);
    for (char *dash; (dash = strchr(word.text, '-'));)
        *dash = '_';
    return word;
}

static bool is_in_a_name(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '-';
}

static bool ends_with(const char *start, const char *at, const char *word)
{
    size_t length = strlen(word);
    return (size_t)(at - start) >= length && strncmp(at - length, word, length) == 0;
}

/* Whether this is the file argument of kb_kernel_load(dev, "NAME", ...) or the like. */
static bool is_loaded(const char *start, const char *at)
{
    if (!ends_with(start, at, "\""))
        return false;
    for (at--; at > start && !strchr("(\"\n", at[-1]);)
        at--;
    return ends_with(start, at, "_load(");
}

/* An exercise's name is often an English word, or its kernel's; only these uses are the exercise.
 */
static bool names_the_exercise(const char *start, const char *at, const char *after)
{
    if ((at > start && is_in_a_name(at[-1])) || is_in_a_name(*after))
        return false;
    size_t extension = !kb_starts_with(after, ".c")         ? 0
                       : after[2] == 'l' || after[2] == 'u' ? 3
                                                            : 2;
    return (extension > 0 && !is_in_a_name(after[extension])) || ends_with(start, at, "EX=") ||
           ends_with(start, at, "kernelbook check ") ||
           ends_with(start, at, "kernelbook profile ") || is_loaded(start, at);
}

static void rename_exercise(kb_text *text, const char *old, const char *new)
{
    kb_text result = {0};
    const char *start = kb_text_string(text), *at = start;
    for (const char *found; (found = strstr(at, old)); at = found + strlen(old)) {
        kb_text_append(&result, at, (size_t)(found - at));
        kb_text_printf(&result, "%s",
                       names_the_exercise(start, found, found + strlen(old)) ? new : old);
    }
    kb_text_append(&result, at, text->length - (size_t)(at - start));
    kb_text_free(text);
    *text = result;
}

/* A parameter named `kernel` follows the exercise's name, but a variant's kernel keeps its own. */
static void keep_kernel_name(kb_text *settings, const char *old)
{
    for (const char *ending = ",)"; *ending; ending++)
        text_replace(settings, kb_say("*kernel%c", *ending).text,
                     kb_say("*%s%c", as_identifier(old).text, *ending).text);
}

static void rename_all(draft *from, draft *to, const char *half, const char *old, const char *new,
                       bool is_example)
{
    char *dir = kb_format("%s/%s", from->dir, half);
    file_list files = {0};
    if (from->status == KB_OK)
        draft_try(from, file_list_read(dir, NULL, &files));
    for (size_t i = 0; i < files.count; i++) {
        char *path = kb_format("%s/%s", dir, files.names[i]);
        kb_text text = {0}, name = {0};
        draft_try(from, kb_read_file(path, DRAFT_LARGEST_FILE, &text));
        kb_text_printf(&name, "%s", files.names[i]);
        rename_exercise(&name, old, new);
        rename_exercise(&text, old, new);
        if (is_example) {
            text_replace(&text, EXAMPLE "_launch",
                         kb_say("%s_launch", as_identifier(new).text).text);
            text_replace(&text, EXAMPLE "_kernel",
                         kb_say("%s_kernel", as_identifier(new).text).text);
        } else if (strcmp(name.data, "exercise.ini") == 0) {
            keep_kernel_name(&text, old);
        }
        draft_write(to, kb_say("%s/" OWN_CHAPTER "/%s", half, new).text, name.data, &text);
        kb_text_free(&name);
        kb_text_free(&text);
        free(path);
    }
    file_list_free(&files);
    free(dir);
}

static kb_status require_absent(const char *tree, const char *name)
{
    for (size_t i = 0; i < KB_COUNT(halves); i++) {
        char *path = kb_format("%s/%s/" OWN_CHAPTER "/%s", tree, halves[i], name);
        struct stat about;
        kb_status status =
            lstat(path, &about) != 0
                ? KB_OK
                : kb_fail(KB_INVALID, "%s is already there; move it, or choose another name", path);
        free(path);
        KB_TRY(status);
    }
    return KB_OK;
}

static void deliver(draft *s, const char *tree, const char *name)
{
    file_list files = {0};
    if (!draft_try(s, require_absent(tree, name)))
        return;
    draft_try(s, file_list_read(s->dir, NULL, &files));
    for (size_t i = 0; i < files.count && s->status == KB_OK; i++) {
        char *from = kb_format("%s/%s", s->dir, files.names[i]);
        char *to = kb_format("%s/%s", tree, files.names[i]);
        kb_text text = {0};
        if (draft_try(s, kb_read_file(from, DRAFT_LARGEST_FILE, &text)))
            draft_try(s, write_with_mode(to, &text));
        kb_text_free(&text);
        free(to);
        free(from);
    }
    /* Half an exercise is of no use. */
    for (size_t i = 0; i < KB_COUNT(halves) && s->status != KB_OK; i++) {
        char *path = kb_format("%s/%s/" OWN_CHAPTER "/%s", tree, halves[i], name);
        kb_remove_tree(path);
        free(path);
    }
    file_list_free(&files);
}

static kb_status copy_renamed(const char *tree, const char *name, const exercise *original,
                              bool is_example)
{
    draft copied = draft_open(), renamed = draft_open();
    copy_exercise(&copied, halves[0], original);
    copy_solution(&copied, halves[1], original, true);
    for (size_t i = 0; i < KB_COUNT(halves); i++)
        rename_all(&copied, &renamed, halves[i], original->name, name, is_example);
    if (draft_try(&renamed, draft_close(&copied)))
        deliver(&renamed, tree, name);
    return draft_close(&renamed);
}

kb_status scaffold_exercise(const char *tree, const char *name, const exercise *original)
{
    if (original)
        return copy_renamed(tree, name, original, false);
    char *templates = own_source("grader/publish/templates");
    exercise example = {0};
    kb_status status =
        templates ? exercise_load(templates, OWN_CHAPTER, EXAMPLE, &example) : KB_NOT_FOUND;
    if (status == KB_OK)
        status = copy_renamed(tree, name, &example, true);
    exercise_free(&example);
    free(templates);
    return status;
}

kb_status scaffold_course_file(void)
{
    char *template = own_source("grader/publish/templates/" COURSE_FILE_NAME ".in");
    kb_text text = {0};
    kb_status status = template ? kb_read_file(template, DRAFT_LARGEST_FILE, &text) : KB_NOT_FOUND;
    if (status == KB_OK)
        status = kb_write_file(COURSE_FILE_NAME, text.data, text.length);
    kb_text_free(&text);
    free(template);
    return status;
}
