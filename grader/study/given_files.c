#include "study/given_files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/base.h"
#include "intake/intake.h"

enum { MOST_REFUSALS_SHOWN = 5 };

static const char *const EXTENSIONS[] = {"cl", "cu", "c"};

const char *shown_path(const chosen_files *files, const char *path)
{
    for (size_t i = 0; path && i < files->tree_count; i++)
        for (size_t j = 0; j < files->trees[i].file_count; j++)
            if (strcmp(files->trees[i].files[j].path, path) == 0)
                return files->trees[i].files[j].name;
    return path;
}

static bool is_same_file(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static char **slot_for(chosen_files *files, const char *extension)
{
    kb_language language = language_named(extension);
    return language ? &files->kernel_paths[language] : &files->host_path;
}

static const found_file *found_for(const found_files *found, const char *extension)
{
    kb_language language = language_named(extension);
    return language ? &found->kernels[language] : &found->host;
}

static kb_status take_source(const study_book *book, const char *path, const char *extension,
                             chosen_files *files)
{
    const exercise *ex = files->asked.exercise;
    if (language_named(extension) && !ex->has_kernel)
        return kb_fail(KB_INVALID, "%s has no kernel, so \"%s\" would not be checked", ex->name,
                       path);
    char **slot = slot_for(files, extension);
    if (*slot)
        return kb_fail(KB_INVALID, "\"%s\" and \"%s\" would both stand in for %s.%s; give one",
                       shown_path(files, *slot), shown_path(files, path), ex->name, extension);
    *slot = kb_strdup(path);

    char *own = workspace_file(&book->space, ex, extension);
    files->is_in_workspace &= is_same_file(path, own);
    free(own);
    return KB_OK;
}

static void set_absence(chosen_files *files, const char *why)
{
    if (!files->absence)
        files->absence = kb_strdup(why);
}

static kb_status take_found(const study_book *book, const found_files *found, chosen_files *files)
{
    bool has_work = false;
    for (size_t i = 0; i < KB_COUNT(found->kernels); i++)
        has_work |= found->kernels[i].file && !found->kernels[i].is_starter;
    kb_status status = KB_OK;
    for (size_t i = 0; i < KB_COUNT(EXTENSIONS) && status == KB_OK; i++) {
        const found_file *one = found_for(found, EXTENSIONS[i]);
        bool is_spare = one->is_starter && has_work && one != &found->host;
        if (one->problem)
            set_absence(files, one->problem);
        else if (one->file && !is_spare)
            status = take_source(book, one->file->path, EXTENSIONS[i], files);
    }
    return status;
}

static void report_refusals(const file_tree *tree, guess_list *guesses)
{
    for (size_t i = 0; i < KB_MIN(tree->refusal_count, MOST_REFUSALS_SHOWN); i++)
        guess_add(guesses, "\"%s\" was left out: %s", tree->refusals[i].name,
                  tree->refusals[i].why);
    if (tree->refusal_count > MOST_REFUSALS_SHOWN)
        guess_add(guesses, "%zu more were left out", tree->refusal_count - MOST_REFUSALS_SHOWN);
}

static kb_status search(const study_book *book, const char *path, chosen_files *files)
{
    file_tree *tree = KB_PUSH(files->trees, files->tree_count);
    tree->limits = SUBMISSION_LIMITS;
    char *name = kb_strdup(path);
    for (size_t end = strlen(name); end > 0 && name[end - 1] == '/';)
        name[--end] = '\0';
    kb_status status = file_tree_add(tree, path, strcmp(name, ".") == 0 ? NULL : name);
    free(name);
    if (status == KB_INVALID || status == KB_NOT_FOUND) {
        set_absence(files, kb_last_error());
        return KB_OK;
    }
    KB_TRY(status);

    found_files found = find_exercise_files(tree, &book->all, files->asked.exercise, MATCH_WORDS);
    guess_add_all(&files->guesses, &found.guesses);
    report_refusals(tree, &files->guesses);
    status = take_found(book, &found, files);
    if (!found.kernels[KB_OPENCL].file && !found.kernels[KB_CUDA].file && !found.host.file) {
        char *why = kb_format("\"%s\" holds no source file that is named after %s", path,
                              files->asked.exercise->name);
        set_absence(files, why);
        free(why);
    }
    found_files_free(&found);
    return status;
}

kb_status take_argument(const study_book *book, const char *path, chosen_files *files)
{
    struct stat info;
    const char *extension = name_extension(path);
    bool is_folder = stat(path, &info) == 0 && S_ISDIR(info.st_mode);
    if (is_folder || file_is_archive(path, path))
        return search(book, path, files);
    if (!extension)
        return kb_fail(KB_INVALID,
                       "\"%s\" is not named like a source file; give a .cl (OpenCL), .cu (CUDA) "
                       "or .c (host) file, or a folder or an archive that holds one",
                       path);
    if (strcmp(strrchr(path, '.') + 1, extension) != 0)
        guess_add(&files->guesses, "\"%s\" was taken as %s.%s", path, files->asked.exercise->name,
                  extension);
    return take_source(book, path, extension, files);
}

/* Only the exercise's folder itself: a learner's old/ or backup.zip is not an answer. */
static void list_own_folder(const study_book *book, const exercise *ex, file_tree *tree)
{
    *tree = (file_tree){.limits = SUBMISSION_LIMITS};
    tree->limits.depth = 1;
    tree->limits.nesting = 0;
    char *task = workspace_file(&book->space, ex, "md"), *folder = kb_parent_dir(task);
    file_tree_add(tree, folder, NULL);
    free(folder);
    free(task);
}

unsigned take_renamed_work(const study_book *book, chosen_files *files)
{
    const exercise *ex = files->asked.exercise;
    file_tree tree;
    list_own_folder(book, ex, &tree);
    found_files found = find_exercise_files(&tree, &book->all, ex, MATCH_SUFFIXES);
    unsigned languages = 0;
    for (size_t i = 0; i < KB_COUNT(EXTENSIONS); i++) {
        const found_file *one = found_for(&found, EXTENSIONS[i]);
        if (workspace_is_edited(&book->space, ex, EXTENSIONS[i]))
            continue;
        if (one->is_tie)
            set_absence(files, one->problem);
        if (!one->file || one->is_starter || one->file->size == 0 ||
            name_matches(&book->all, ex, one->file->name) == MATCH_EXACT)
            continue;
        char **slot = slot_for(files, EXTENSIONS[i]);
        free(*slot);
        *slot = kb_strdup(one->file->path);
        languages |= language_named(EXTENSIONS[i]);
        guess_add(&files->guesses, "\"%s\" was taken as %s.%s, which is unedited", one->file->name,
                  ex->name, EXTENSIONS[i]);
    }
    found_files_free(&found);
    file_tree_free(&tree);
    return languages;
}
