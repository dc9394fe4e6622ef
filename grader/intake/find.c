
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "intake/intake.h"

enum { MOST_NAMED = 4, MOST_CANDIDATES = 64 };

/* Where a file lies, from the likeliest place for an answer to one where it is none. */
typedef enum { IN_OWN_FOLDER, IN_ANY_FOLDER, AMONG_STARTERS, NOT_THE_LEARNERS } place;

typedef struct {
    const tree_file *file;
    bool is_blank; /* the starter, or empty: any real work is preferred */
    bool is_starter;
    name_match match;
    place place;
} candidate;

typedef struct {
    const file_tree *tree;
    const catalogue *all;
    const exercise *ex;
    name_match loosest;
    char *book; /* what the names start with inside a copy of the book or a handout; else NULL */
    guess_list *guesses;
} search;

static const char *find_part(const char *name, const char *part)
{
    for (const char *at = name; (at = strstr(at, part)); at++)
        if (at == name || at[-1] == '/')
            return at;
    return NULL;
}

static char *find_book(const file_tree *tree)
{
    for (size_t i = 0; i < tree->file_count; i++) {
        const char *name = tree->files[i].name, *exercises = find_part(name, "exercises/");
        if (exercises && strcmp(basename(name), "exercise.ini") == 0)
            return kb_format("%.*s", (int)(exercises - name), name);
    }
    return NULL;
}

static place place_of(const search *s, const char *name)
{
    static const char *const folders[] = {"solutions/", "chapters/", "runtime/",
                                          "grader/",    "docs/",     "build/"};
    if (s->book && kb_starts_with(name, s->book)) {
        const char *inside = name + strlen(s->book);
        for (size_t i = 0; i < KB_COUNT(folders); i++)
            if (kb_starts_with(inside, folders[i]))
                return NOT_THE_LEARNERS;
        if (kb_starts_with(inside, "exercises/"))
            return AMONG_STARTERS;
    }
    /* A workspace also holds each chapter's lab, whose kernels are named like exercises. */
    if (find_part(name, kb_say("%s/lab/", s->ex->chapter).text))
        return NOT_THE_LEARNERS;
    kb_phrase own = kb_say("%s/%s/", s->ex->chapter, s->ex->name);
    const char *folder = find_part(name, own.text);
    return folder && !strchr(folder + strlen(own.text), '/') ? IN_OWN_FOLDER : IN_ANY_FOLDER;
}

/* MATCH_NONE unless the name is that of the exercise's file with this extension. */
static name_match match_of(const search *s, const char *name, const char *extension)
{
    const char *own = name_extension(name);
    if (!own || strcmp(own, extension) != 0)
        return MATCH_NONE;
    name_match match = name_matches(s->all, s->ex, name);
    /* add-test.c is hardly meant to replace a host file that came complete. */
    bool is_asked_for = strcmp(extension, "c") != 0 || s->ex->edits & EDIT_HOST;
    if (match > s->loosest || (match == MATCH_WORDS && !is_asked_for))
        return MATCH_NONE;
    return match == MATCH_NONE || place_of(s, name) == NOT_THE_LEARNERS ? MATCH_NONE : match;
}

static int rank_of(const candidate *c)
{
    return (((c->match == MATCH_WORDS) * 2 + c->is_blank) * MATCH_NONE + (int)c->match) *
               NOT_THE_LEARNERS +
           (int)c->place;
}

static int by_rank(const void *left, const void *right)
{
    const candidate *a = left, *b = right;
    if (rank_of(a) != rank_of(b))
        return rank_of(a) - rank_of(b);
    size_t a_length = strlen(a->file->name), b_length = strlen(b->file->name);
    if (a_length != b_length)
        return a_length < b_length ? -1 : 1;
    return a->file < b->file ? -1 : a->file > b->file;
}

/* Best first. */
static candidate *list_candidates(const search *s, const char *extension, const char *starter,
                                  size_t *count)
{
    candidate *list = NULL;
    for (size_t i = 0; i < s->tree->file_count; i++) {
        const tree_file *file = &s->tree->files[i];
        name_match match = match_of(s, file->name, extension);
        if (match != MATCH_NONE)
            *KB_PUSH(list, *count) =
                (candidate){file, .match = match, .place = place_of(s, file->name)};
    }
    if (*count == 0)
        return NULL;
    qsort(list, *count, sizeof *list, by_rank);
    *count = KB_MIN(*count, MOST_CANDIDATES);
    for (size_t i = 0; i < *count; i++) {
        list[i].is_starter = source_is_starter(list[i].file->path, starter);
        list[i].is_blank = list[i].is_starter || list[i].file->size == 0;
    }
    qsort(list, *count, sizeof *list, by_rank);
    return list;
}

/* Names those that hold other work than the first: those of its rank, or else the rest. */
static size_t name_rivals(const candidate *list, size_t count, bool of_same_rank, kb_text *names)
{
    size_t rivals = 0;
    for (size_t i = 1; i < count; i++) {
        if (list[i].is_blank || (rank_of(&list[i]) == rank_of(list)) != of_same_rank ||
            source_files_match(list[i].file->path, list->file->path))
            continue;
        if (rivals++ < MOST_NAMED)
            kb_text_printf(names, "%s\"%s\"", rivals > 1 ? ", " : "", list[i].file->name);
    }
    if (rivals > MOST_NAMED)
        kb_text_printf(names, " and %zu more", rivals - MOST_NAMED);
    return rivals;
}

/* The top of one archive counts too: that is how `make submit` hands files in. */
static bool is_at_top(const char *name)
{
    const char *slash = strrchr(name, '/');
    if (!slash)
        return true;
    char *holder = kb_format("%.*s", (int)(slash - name), name);
    bool is_top = !strchr(holder, '/') && path_names_archive(holder);
    free(holder);
    return is_top;
}

static found_file choose(const search *s, const candidate *list, size_t count, const char *wanted)
{
    found_file found = {.file = list->file, .is_starter = list->is_starter};
    const char *name = list->file->name;
    kb_text rivals = {0};
    if (name_rivals(list, count, true, &rivals) > 0) {
        found = (found_file){.is_tie = true};
        found.problem = kb_format("\"%s\" and %s could each be %s, and they differ; keep only one",
                                  name, rivals.data, wanted);
    } else if (name_rivals(list, count, false, &rivals) > 0) {
        guess_add(s->guesses, "\"%s\" was taken as %s, and not %s", name, wanted, rivals.data);
    } else if (list->match != MATCH_EXACT || (list->place != IN_OWN_FOLDER && !is_at_top(name))) {
        guess_add(s->guesses, "\"%s\" was taken as %s", name, wanted);
    }
    kb_text_free(&rivals);
    return found;
}

static char *explain_refusal(const search *s, const char *extension)
{
    for (size_t i = 0; i < s->tree->refusal_count; i++) {
        const tree_refusal *refusal = &s->tree->refusals[i];
        if (match_of(s, refusal->name, extension) != MATCH_NONE)
            return kb_format("\"%s\" was refused: %s", refusal->name, refusal->why);
    }
    return NULL;
}

static found_file find_file(const search *s, const char *extension)
{
    char *starter = exercise_starter(s->ex, extension);
    if (!starter)
        return (found_file){0};
    size_t count = 0;
    candidate *list = list_candidates(s, extension, starter, &count);
    found_file found = list ? choose(s, list, count, basename(starter))
                            : (found_file){.problem = explain_refusal(s, extension)};
    free(list);
    free(starter);
    return found;
}

static bool is_absent(const found_file *found)
{
    return !found->file && !found->problem;
}

/* Where nothing was found, add.cpp or add.docx tells a teacher what happened. */
static void mention_near_misses(const search *s)
{
    for (size_t i = 0, named = 0; i < s->tree->file_count && named < MOST_NAMED; i++) {
        const char *name = s->tree->files[i].name;
        if (name_extension(name) || path_names_archive(name) ||
            name_matches(s->all, s->ex, name) > s->loosest || place_of(s, name) == NOT_THE_LEARNERS)
            continue;
        guess_add(s->guesses, "\"%s\" was not used: it is not named as a .cl, .cu or .c file",
                  name);
        named++;
    }
}

found_files find_exercise_files(const file_tree *tree, const catalogue *all, const exercise *ex,
                                name_match loosest)
{
    found_files found = {0};
    search s = {tree, all, ex, loosest, find_book(tree), &found.guesses};
    for (kb_language language = KB_OPENCL; language <= KB_CUDA; language++)
        found.kernels[language] = find_file(&s, exercise_extension(language));
    found.host = find_file(&s, "c");
    if (found.host.problem && !ex->accepts_host) { /* it would not have been run anyway */
        free(found.host.problem);
        found.host = (found_file){0};
    }
    if (is_absent(&found.kernels[KB_OPENCL]) && is_absent(&found.kernels[KB_CUDA]) &&
        is_absent(&found.host))
        mention_near_misses(&s);
    free(s.book);
    return found;
}

void found_files_free(found_files *found)
{
    for (size_t i = 0; i < KB_COUNT(found->kernels); i++)
        free(found->kernels[i].problem);
    free(found->host.problem);
    guess_list_free(&found->guesses);
    *found = (found_files){0};
}
