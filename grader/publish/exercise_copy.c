#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "publish/parts.h"

typedef struct {
    draft *draft;
    const char *folder;
    char *home;         /* the exercise's real folder, and a slash */
    file_list borrowed; /* real paths */
} copier;

/* If `mention` in a file of `dir` names one outside the exercise, that is to be copied too, and the
 * text comes to name it without folders. */
static void borrow(copier *c, const char *dir, const char *mention, kb_text *text)
{
    char *path = *mention == '/' ? kb_strdup(mention) : kb_format("%s/%s", dir, mention);
    char *real = realpath(path, NULL);
    free(path);
    bool is_new = real && !kb_starts_with(real, c->home);
    if (is_new)
        text_replace(text, mention, basename(real));
    for (size_t i = 0; is_new && i < c->borrowed.count; i++)
        is_new = strcmp(c->borrowed.names[i], real) != 0;
    if (is_new)
        *KB_PUSH(c->borrowed.names, c->borrowed.count) = real;
    else
        free(real);
}

static void copy_file(copier *c, const char *source, const char *name, const char *helper)
{
    static const char directive[] = "#include \"";
    kb_text text = {0};
    bool is_amended_later = strcmp(name, "exercise.ini") == 0 || strcmp(name, "README.md") == 0;
    draft_try(c->draft, is_amended_later ? text_file_read(source, DRAFT_LARGEST_FILE, &text)
                                         : kb_read_file(source, DRAFT_LARGEST_FILE, &text));
    char *dir = kb_parent_dir(source), *original = kb_strdup(kb_text_string(&text));
    for (const char *at = original; (at = strstr(at, directive));) {
        at += strlen(directive);
        char *header = kb_format("%.*s", (int)strcspn(at, "\"\n"), at);
        borrow(c, dir, header, &text);
        free(header);
    }
    for (char *word; helper && (word = list_next(&helper, " \t")); free(word))
        borrow(c, dir, word, &text);
    draft_write(c->draft, c->folder, name, &text);
    free(original);
    free(dir);
    kb_text_free(&text);
}

static void copy_borrowed(copier *c, const char *source)
{
    char *taken = kb_format("%s/%s/%s", c->draft->dir, c->folder, basename(source));
    if (access(taken, F_OK) == 0)
        draft_try(c->draft, kb_fail(KB_INVALID,
                                    "%s uses %s, and another file of that name; "
                                    "rename one",
                                    c->home, source));
    free(taken);
    copy_file(c, source, basename(source), NULL);
}

void copy_exercise(draft *s, const char *folder, const exercise *ex)
{
    char *real = realpath(ex->dir, NULL);
    copier c = {s, folder, kb_format("%s/", real ? real : ex->dir)};
    file_list files;
    draft_try(s, file_list_read(ex->dir, is_litter, &files));
    for (size_t i = 0; i < files.count; i++) {
        const char *name = files.names[i];
        char *source = kb_format("%s%s", c.home, name);
        copy_file(&c, source, name, strcmp(name, "exercise.ini") == 0 ? ex->helper : NULL);
        free(source);
    }
    for (size_t i = 0; i < c.borrowed.count && s->status == KB_OK; i++)
        copy_borrowed(&c, c.borrowed.names[i]);
    file_list_free(&c.borrowed);
    file_list_free(&files);
    free(c.home);
    free(real);
}

static bool is_for_verify(const char *name)
{
    return is_litter(name) || strcmp(name, "mistakes") == 0 || strcmp(name, "others") == 0 ||
           strcmp(name, "equivalents.txt") == 0;
}

void copy_solution(draft *s, const char *folder, const exercise *ex, bool with_test_answers)
{
    if (!ex->solution_dir) {
        draft_try(s, kb_fail(KB_INVALID, "%s has no solution: there is no %s/solutions/%s/%s",
                             ex->name, ex->tree, ex->chapter, ex->name));
        return;
    }
    file_list files;
    draft_try(
        s, file_list_read(ex->solution_dir, with_test_answers ? is_litter : is_for_verify, &files));
    for (size_t i = 0; i < files.count; i++) {
        char *source = kb_format("%s/%s", ex->solution_dir, files.names[i]);
        draft_copy(s, folder, files.names[i], source);
        free(source);
    }
    file_list_free(&files);
}
