#include "study/chosen_files.h"

#include <stdlib.h>

#include "base/base.h"
#include "study/given_files.h"

/* Narrows a set of languages, unless that would leave none. */
static unsigned prefer(unsigned languages, unsigned preferred)
{
    return languages & preferred ? languages & preferred : languages;
}

static unsigned languages_of_device(const char *device)
{
    if (device && kb_starts_with(device, "opencl"))
        return KB_OPENCL;
    return device && kb_starts_with(device, "cuda") ? KB_CUDA : TRACK_BOTH;
}

/* `written` holds the languages in which the learner has supplied a kernel. */
static unsigned choose_languages(const study_book *book, const chosen_files *files,
                                 unsigned written)
{
    if (files->asked.language)
        return files->asked.language;
    unsigned languages = prefer(written ? written : TRACK_BOTH, files->asked.exercise->languages);
    languages = prefer(languages, languages_of_device(files->asked.device));
    if (written)
        return languages;
    return prefer(prefer(languages, track_followed(&book->space)), KB_OPENCL);
}

static kb_status from_paths(const study_book *book, char *const *paths, size_t count,
                            chosen_files *files)
{
    for (size_t i = 0; i < count; i++)
        KB_TRY(take_argument(book, paths[i], files));
    unsigned given = (files->kernel_paths[KB_OPENCL] ? KB_OPENCL : 0) |
                     (files->kernel_paths[KB_CUDA] ? KB_CUDA : 0);
    files->languages = choose_languages(book, files, given);
    if (given && !(given & files->languages))
        return kb_fail(KB_INVALID, "--lang says %s, but \"%s\" is %s",
                       track_name(files->asked.language),
                       shown_path(files, files->kernel_paths[given]), track_name(given));
    return KB_OK;
}

static kb_status from_workspace(study_book *book, chosen_files *files)
{
    const exercise *ex = files->asked.exercise;
    /* Checking one exercise stays quick: it looks at the others only when the workspace is new. */
    if ((book->space.exists ? workspace_top_up(&book->space, ex) : workspace_furnish(book, NULL)) !=
        KB_OK)
        return kb_fail(
            KB_NOT_FOUND, "%s%s", kb_last_error(),
            book->space.needs_init ? "" : "\nSet KB_WORKSPACE to a folder that you can write to.");
    unsigned edited = 0;
    for (kb_language language = KB_OPENCL; ex->has_kernel && language <= KB_CUDA; language++) {
        const char *extension = exercise_extension(language);
        files->kernel_paths[language] = workspace_file(&book->space, ex, extension);
        if (workspace_is_edited(&book->space, ex, extension))
            edited |= language;
    }
    if (workspace_is_edited(&book->space, ex, "c"))
        files->host_path = workspace_file(&book->space, ex, "c");
    edited |= take_renamed_work(book, files);
    files->languages = choose_languages(book, files, edited);
    files->is_unedited = !(edited & files->languages) && !files->host_path && !files->absence;
    return KB_OK;
}

kb_status files_choose(study_book *book, judge_request asked, char *const *paths, size_t path_count,
                       chosen_files *out)
{
    const char *device = asked.device ? asked.device : getenv("KB_DEVICE");
    asked.device = device && device[0] ? device : NULL;
    *out = (chosen_files){.asked = asked, .is_in_workspace = true};
    unsigned shortages = kb_shortages.count;
    return kb_unless_short(shortages, path_count > 0 ? from_paths(book, paths, path_count, out)
                                                     : from_workspace(book, out));
}

void files_free(chosen_files *files)
{
    for (size_t i = 0; i < KB_COUNT(files->kernel_paths); i++)
        free(files->kernel_paths[i]);
    free(files->host_path);
    free(files->absence);
    guess_list_free(&files->guesses);
    for (size_t i = 0; i < files->tree_count; i++)
        file_tree_free(&files->trees[i]);
    free(files->trees);
}
