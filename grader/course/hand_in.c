#include <stdlib.h>

#include "base/base.h"
#include "course/course.h"
#include "report/report.h"

void hand_in_add(hand_in *work, const char *path, const char *name)
{
    if (work->status != KB_OK)
        return;
    work->tree.limits = SUBMISSION_LIMITS;
    work->status = file_tree_add(&work->tree, path, name);
    if (work->status != KB_OK)
        work->failure = kb_strdup(kb_last_error());
}

void hand_in_free(hand_in *work)
{
    file_tree_free(&work->tree);
    free(work->failure);
    *work = (hand_in){0};
}

static bool is_edited(const found_file *found)
{
    return found->file && !found->is_starter;
}

static void take_problem(const found_file *found, answer *out)
{
    if (!found->problem || out->problem)
        return;
    out->problem = kb_strdup(found->problem);
    out->is_tie = found->is_tie;
}

/* Gives the languages in which there is a file, edited or not. */
static unsigned take_kernels(const found_files *found, const assigned_exercise *assigned,
                             answer *out)
{
    unsigned present = 0;
    for (kb_language language = KB_OPENCL; language <= KB_CUDA; language++) {
        const found_file *kernel = &found->kernels[language];
        if (assigned->languages & language) {
            out->kernels[language] = kernel->file;
            out->languages |= is_edited(kernel) ? language : 0;
            present |= kernel->file ? language : 0;
            take_problem(kernel, out);
        } else if (is_edited(kernel)) {
            guess_add(&out->guesses, "\"%s\" was not used: %s is not accepted for this exercise",
                      kernel->file->name, report_language(language));
        }
    }
    /* Trouble with one language's file does not spoil an answer in the other. */
    if (out->languages && out->problem) {
        guess_add(&out->guesses, "%s", out->problem);
        free(out->problem);
        out->problem = NULL;
    }
    return present;
}

static char *name_what_is_missing(const assigned_exercise *assigned)
{
    const exercise *ex = assigned->exercise;
    kb_text text = {0};
    kb_text_printf(&text, "the submission has no");
    for (kb_language language = KB_OPENCL; language <= KB_CUDA; language++)
        if (ex->edits & EDIT_KERNEL && assigned->languages & language)
            kb_text_printf(&text, " %s.%s or", ex->name, exercise_extension(language));
    if (ex->edits & EDIT_HOST)
        kb_text_printf(&text, " %s.c or", ex->name);
    text.data[text.length - (sizeof " or" - 1)] = '\0';
    return kb_text_take(&text);
}

answer answer_find(const hand_in *work, const catalogue *all, const assigned_exercise *assigned)
{
    const exercise *ex = assigned->exercise;
    answer out = {0};
    found_files found = find_exercise_files(&work->tree, all, ex, MATCH_WORDS);
    guess_add_all(&out.guesses, &found.guesses);
    unsigned present = take_kernels(&found, assigned, &out);
    out.host = is_edited(&found.host) ? found.host.file : NULL;
    out.is_starter = !out.languages && !out.host;
    if (ex->accepts_host)
        take_problem(&found.host, &out);

    bool has_answer =
        (ex->edits & EDIT_KERNEL && present) || (ex->edits & EDIT_HOST && found.host.file);
    if (!has_answer && !out.problem)
        out.problem = name_what_is_missing(assigned);
    if (!out.languages)
        out.languages = (present ? present : assigned->languages) & KB_OPENCL ? KB_OPENCL : KB_CUDA;
    if (work->failure) {
        free(out.problem);
        out.problem = kb_strdup(work->failure);
        out.is_tie = false;
    }
    found_files_free(&found);
    return out;
}

void answer_free(answer *found)
{
    free(found->problem);
    guess_list_free(&found->guesses);
    *found = (answer){0};
}
