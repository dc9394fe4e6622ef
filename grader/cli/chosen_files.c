#include "cli/chosen_files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/base.h"
#include "cli/given_files.h"
#include "report/report.h"
#include "study/study.h"

enum { BOTH = KB_OPENCL | KB_CUDA };

/* Narrows a set of languages, unless that would leave none. */
static unsigned prefer(unsigned languages, unsigned preferred)
{
    return languages & preferred ? languages & preferred : languages;
}

static unsigned languages_of_device(const char *device)
{
    if (device && strncmp(device, "opencl", strlen("opencl")) == 0)
        return KB_OPENCL;
    return device && strncmp(device, "cuda", strlen("cuda")) == 0 ? KB_CUDA : BOTH;
}

/* `written` holds the languages in which the learner has supplied a kernel. */
static unsigned choose_languages(const cli_book *book, const chosen_files *files,
                                 const cli_options *options, unsigned written)
{
    if (options->language)
        return options->language;
    unsigned languages = prefer(written ? written : BOTH, files->exercise->languages);
    languages = prefer(languages, languages_of_device(files->device));
    if (written)
        return languages;
    return prefer(prefer(languages, cli_track(book, options)), KB_OPENCL);
}

static exit_code from_arguments(const cli_book *book, const cli_options *options,
                                chosen_files *files)
{
    for (int i = 1; i < options->argument_count; i++) {
        exit_code code = take_argument(book, options->arguments[i], files);
        if (code != EXIT_PASS)
            return code;
    }
    unsigned given = (files->kernel_paths[KB_OPENCL] ? KB_OPENCL : 0) |
                     (files->kernel_paths[KB_CUDA] ? KB_CUDA : 0);
    files->languages = choose_languages(book, files, options, given);
    if (given && !(given & files->languages))
        return cli_fail(
            EXIT_USAGE, "--lang says %s, but \"%s\" is %s", report_language(options->language),
            shown_path(files, files->kernel_paths[given]), report_language((kb_language)given));
    return EXIT_PASS;
}

/* Checking one exercise stays quick: it looks at the others only when the workspace is new. */
static kb_status top_up(cli_book *book, const cli_options *options, const exercise *ex)
{
    if (book->space.exists && options->argument_count > 0)
        return workspace_top_up(&book->space, ex);
    return workspace_furnish(&book->space, &book->all, NULL);
}

static exit_code from_workspace(cli_book *book, const cli_options *options, chosen_files *files)
{
    const exercise *ex = files->exercise;
    if (top_up(book, options, ex) != KB_OK)
        return cli_fail(
            EXIT_NOT_CHECKED, "%s%s", kb_last_error(),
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
    files->languages = choose_languages(book, files, options, edited);
    files->is_unedited = !(edited & files->languages) && !files->host_path && !files->absence;
    return EXIT_PASS;
}

static exit_code find_files(cli_book *book, const cli_options *options, chosen_files *out)
{
    const char *device = options->device ? options->device : getenv("KB_DEVICE");
    *out = (chosen_files){.device = device && device[0] ? device : NULL, .is_in_workspace = true};
    exit_code code = cli_choose_exercise(book, options, &out->exercise);
    if (code != EXIT_PASS)
        return code;
    return options->argument_count > 1 ? from_arguments(book, options, out)
                                       : from_workspace(book, options, out);
}

exit_code with_chosen_files(const cli_options *options, files_action *action)
{
    cli_book book;
    chosen_files files = {0};
    exit_code code = cli_book_open(&book);
    if (code == EXIT_PASS)
        code = find_files(&book, options, &files);
    if (code == EXIT_PASS)
        code = action(&book, options, &files);
    for (size_t i = 0; i < KB_COUNT(files.kernel_paths); i++)
        free(files.kernel_paths[i]);
    free(files.host_path);
    free(files.absence);
    guess_list_free(&files.guesses);
    for (size_t i = 0; i < files.tree_count; i++)
        file_tree_free(&files.trees[i]);
    free(files.trees);
    cli_book_close(&book);
    return code;
}

judge_request request_for(const chosen_files *files, const cli_options *options,
                          kb_language language)
{
    return (judge_request){
        .exercise = files->exercise,
        .language = language,
        .kernel_path = files->kernel_paths[language],
        .host_path = files->host_path,
        .absence = files->absence,
        .guesses = &files->guesses,
        .device = files->device,
        .seed = options->seed,
        .case_name = options->case_name,
        .size = options->size,
        .one_thread = options->given & OPTION_THREAD,
        .thread = {options->thread[0], options->thread[1], options->thread[2]},
    };
}

kb_language latest_language(const chosen_files *files)
{
    if (files->languages != BOTH)
        return (kb_language)files->languages;
    return saved_at(files->kernel_paths[KB_CUDA]) > saved_at(files->kernel_paths[KB_OPENCL])
               ? KB_CUDA
               : KB_OPENCL;
}

const char *shown_path(const chosen_files *files, const char *path)
{
    for (size_t i = 0; path && i < files->tree_count; i++)
        for (size_t j = 0; j < files->trees[i].file_count; j++)
            if (strcmp(files->trees[i].files[j].path, path) == 0)
                return files->trees[i].files[j].name;
    return path;
}

void report_on_files(printer *out, const chosen_files *files, const judge_result *result)
{
    const char *paths[] = {shown_path(files, files->kernel_paths[result->language]),
                           shown_path(files, files->host_path), NULL};
    report_text(out, result, paths[0] ? paths : paths + 1);
}

exit_code verdict_exit_code(verdict value)
{
    if (value == VERDICT_PASS)
        return EXIT_PASS;
    return value == VERDICT_NOT_CHECKED ? EXIT_NOT_CHECKED : EXIT_FAULT;
}
