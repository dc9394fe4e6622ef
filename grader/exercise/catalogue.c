/* All the exercises of a tree: the folder that holds exercises/ and, perhaps, solutions/. */
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "exercise/exercise.h"

static bool holds(const char *folder, const char *name)
{
    char *path = kb_format("%s/%s", folder, name);
    bool found = access(path, F_OK) == 0;
    free(path);
    return found;
}

char *folder_above_holding(const char *start, const char *name)
{
    char *folder = kb_strdup(start);
    while (!holds(folder, name)) {
        char *slash = strrchr(folder, '/');
        if (!slash) {
            free(folder);
            return NULL;
        }
        *slash = '\0';
    }
    return folder;
}

char *catalogue_find_tree(void)
{
    const char *chosen = getenv("KB_TREE");
    if (chosen && *chosen) {
        if (holds(chosen, "exercises"))
            return realpath(chosen, NULL);
        kb_fail(KB_NOT_FOUND, "KB_TREE is \"%s\", which has no exercises folder", chosen);
        return NULL;
    }
    char *here = kb_program_dir();
    char *tree = folder_above_holding(here, "exercises");
    free(here);
    if (!tree)
        kb_fail(KB_NOT_FOUND, "there is no exercises folder above this program; "
                              "set KB_TREE to the folder that holds one");
    return tree;
}

static int by_book_order(const void *left, const void *right)
{
    const exercise *a = left, *b = right;
    int chapters = strcmp(a->chapter, b->chapter);
    if (chapters != 0)
        return chapters;
    return a->order != b->order ? a->order - b->order : strcmp(a->name, b->name);
}

static kb_status add_exercise(catalogue *all, const char *tree, const char *chapter,
                              const char *name)
{
    const exercise *twin = catalogue_find(all, name);
    if (twin && strcmp(twin->tree, tree) == 0)
        return kb_fail(KB_INVALID, "chapters %s and %s both have an exercise named \"%s\"",
                       twin->chapter, chapter, name);
    if (twin)
        return kb_fail(KB_INVALID, "%s/exercises/%s/%s has the same name as %s; rename it", tree,
                       chapter, name, twin->dir);
    exercise ex;
    unsigned shortages = kb_shortages.count;
    if (exercise_load(tree, chapter, name, &ex) == KB_OK)
        *KB_PUSH(all->exercises, all->count) = ex;
    else
        *KB_PUSH(all->broken, all->broken_count) =
            (broken_exercise){kb_strdup(name), kb_strdup(chapter), kb_strdup(kb_last_error())};
    return kb_unless_short(shortages, KB_OK);
}

static kb_status add_chapter(catalogue *all, const char *tree, const char *chapter)
{
    char *path = kb_format("%s/exercises/%s", tree, chapter);
    DIR *folder = opendir(path);
    if (!folder)
        kb_note_errno(path);
    kb_status status = KB_OK;
    for (const struct dirent *entry; status == KB_OK && folder && (entry = readdir(folder));) {
        char *settings = kb_format("%s/exercise.ini", entry->d_name);
        if (entry->d_name[0] != '.' && holds(path, settings))
            status = add_exercise(all, tree, chapter, entry->d_name);
        free(settings);
    }
    if (folder)
        closedir(folder);
    free(path);
    return status;
}

static kb_status add_chapters(catalogue *all, const char *tree)
{
    size_t first = all->count;
    char *path = kb_format("%s/exercises", tree);
    DIR *folder = opendir(path);
    kb_status status =
        folder ? KB_OK : kb_fail_errno(KB_NOT_FOUND, "cannot read the folder %s", path);
    for (const struct dirent *entry; status == KB_OK && folder && (entry = readdir(folder));)
        if (entry->d_name[0] != '.')
            status = add_chapter(all, tree, entry->d_name);
    if (folder)
        closedir(folder);
    free(path);
    if (all->count > first)
        qsort(all->exercises + first, all->count - first, sizeof *all->exercises, by_book_order);
    return status;
}

kb_status catalogue_load(const char *tree, catalogue *out)
{
    *out = (catalogue){.tree = tree ? realpath(tree, NULL) : catalogue_find_tree()};
    if (!out->tree)
        return tree ? kb_fail(KB_NOT_FOUND, "there is no folder %s", tree) : KB_NOT_FOUND;
    kb_status status = add_chapters(out, out->tree);
    if (status != KB_OK)
        catalogue_free(out);
    return status;
}

kb_status catalogue_add_tree(catalogue *all, const char *tree)
{
    char *real = realpath(tree, NULL);
    if (!real)
        return kb_fail(KB_NOT_FOUND, "there is no folder %s", tree);
    bool is_known = false;
    for (size_t i = 0; i < all->count; i++)
        is_known |= strcmp(all->exercises[i].tree, real) == 0;
    kb_status status = is_known ? KB_OK : add_chapters(all, real);
    free(real);
    return status;
}

void catalogue_free(catalogue *all)
{
    for (size_t i = 0; i < all->count; i++)
        exercise_free(&all->exercises[i]);
    for (size_t i = 0; i < all->broken_count; i++) {
        free(all->broken[i].name);
        free(all->broken[i].chapter);
        free(all->broken[i].mistake);
    }
    free(all->broken);
    free(all->exercises);
    free(all->tree);
    *all = (catalogue){0};
}

const exercise *catalogue_find(const catalogue *all, const char *name)
{
    for (size_t i = 0; i < all->count; i++)
        if (strcmp(all->exercises[i].name, name) == 0)
            return &all->exercises[i];
    return NULL;
}

kb_status catalogue_refuse_broken(const catalogue *all, const char *name)
{
    for (size_t i = 0; i < all->broken_count; i++)
        if (!name || strcmp(all->broken[i].name, name) == 0)
            return kb_fail(KB_INVALID, "%s", all->broken[i].mistake);
    return KB_OK;
}
