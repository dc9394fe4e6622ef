/* What to do after a check. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "cli/views/views.h"
#include "report/report.h"

typedef struct {
    printer *out;
    const study_book *book;
    const cli_options *options;
    const chosen_files *files;
    const judge_result *result;
    int written;
} step_list;

static kb_text plain_command(const char *command, const exercise *ex)
{
    kb_text text = {0};
    append_shell_word(&text, program_invocation_name);
    append_shell_word(&text, command);
    if (ex)
        append_shell_word(&text, ex->name);
    return text;
}

char *study_command(const char *command, const exercise *ex)
{
    if (getenv("KB_FROM_MAKE"))
        return ex ? kb_format("make %s EX=%s", command, ex->name) : kb_format("make %s", command);
    kb_text text = plain_command(command, ex);
    return kb_text_take(&text);
}

/* A command for the same files, language and inputs as this run. */
static kb_text same_submission(const step_list *steps, const char *command)
{
    const cli_options *options = steps->options;
    kb_text text = plain_command(command, steps->files->asked.exercise);
    for (int i = 1; i < options->argument_count; i++)
        append_shell_word(&text, options->arguments[i]);
    if (options->language || steps->files->languages != steps->result->language)
        kb_text_printf(&text, " --lang %s", exercise_extension(steps->result->language));
    if (options->given & OPTION_SEED)
        kb_text_printf(&text, " --seed %llu", (unsigned long long)options->seed);
    return text;
}

/* Frees `action`. It is never wrapped, so that it can be copied. */
static void write_step(step_list *steps, const char *purpose, char *action)
{
    printer_write(steps->out, STYLE_BOLD, "%-*s", REPORT_ROW_INDENT,
                  steps->written++ ? "" : "next");
    printer_write(steps->out, STYLE_PLAIN, "%-13s ", purpose);
    printer_write(steps->out, STYLE_GUIDE, "%s", action);
    printer_newline(steps->out);
    free(action);
}

static void suggest_editing(step_list *steps)
{
    const exercise *ex = steps->files->asked.exercise;
    const workspace *space = &steps->book->space;
    reading part = reading_for(ex);
    if (part.path)
        write_step(steps, "read", kb_format("%s:%u", part.path, part.line));
    reading_free(&part);
    write_step(steps, "the task", workspace_file(space, ex, "md"));
    if (ex->edits & EDIT_KERNEL) {
        kb_language own = steps->result->language, other = own == KB_CUDA ? KB_OPENCL : KB_CUDA;
        write_step(steps, "edit", workspace_file(space, ex, exercise_extension(own)));
        if (ex->languages & other & track_followed(space))
            write_step(steps, other == KB_CUDA ? "or, for CUDA" : "or, OpenCL",
                       workspace_file(space, ex, exercise_extension(other)));
    }
    if (ex->edits & EDIT_HOST)
        write_step(steps, "edit", workspace_file(space, ex, "c"));
    write_step(steps, "check again", study_command("check", ex));
}

static void suggest_watching(step_list *steps)
{
    char *command = study_command("watch", NULL);
    printer_newline(steps->out);
    printer_write(steps->out, STYLE_BOLD, "To be guided, with a check on every save: ");
    printer_write(steps->out, STYLE_GUIDE, "%s", command);
    printer_newline(steps->out);
    free(command);
}

static void after_fault(step_list *steps)
{
    const judge_result *result = steps->result;
    const char *case_name = result->finding_count ? result->findings[0].case_name : NULL;
    if (steps->files->is_unedited) {
        suggest_editing(steps);
    } else if (case_name && !result->partial) {
        kb_text text = same_submission(steps, "check");
        append_shell_word(&text, "--case");
        append_shell_word(&text, case_name);
        write_step(steps, "run one case", kb_text_take(&text));
    }
    if (steps->files->is_in_workspace && result->verdict != VERDICT_COMPILE_ERROR)
        write_step(steps, "get a hint", study_command("hint", steps->files->asked.exercise));
    if (steps->files->is_unedited)
        suggest_watching(steps);
}

static void announce_the_end(step_list *steps)
{
    const study_book *book = steps->book;
    bool some_left = false;
    for (size_t i = 0; i < book->all.count; i++) {
        const exercise *ex = &book->all.exercises[i];
        if (ex->missing_packages && !progress_read(&book->space, ex->name).solved) {
            write_step(steps, "needs extras", study_command("check", ex));
            some_left = true;
        }
    }
    report_row(steps->out, "done",
               some_left ? "You have solved every exercise that this machine can check."
                         : "You have solved every exercise.");
}

static void after_pass(step_list *steps)
{
    const judge_result *result = steps->result;
    if (result->partial) {
        kb_text text = same_submission(steps, "check");
        write_step(steps, "run them all", kb_text_take(&text));
        return;
    }
    if (result->speed.source != SPEED_NONE && result->speed_score < result->speed_max) {
        kb_text text = same_submission(steps, "profile");
        write_step(steps, "see the cost", kb_text_take(&text));
    }
    if (!steps->files->is_in_workspace)
        return;
    const exercise *ex = steps->files->asked.exercise;
    if (ex->solution_dir)
        write_step(steps, "compare", study_command("solution", ex));
    const exercise *next = progress_next_unsolved(steps->book, ex);
    if (next && next != ex)
        write_step(steps, "go on", study_command("check", next));
    else if (!next)
        announce_the_end(steps);
}

void write_next_steps(printer *out, const study_book *book, const cli_options *options,
                      const chosen_files *files, const judge_result *result)
{
    step_list steps = {out, book, options, files, result, 0};
    if (result->verdict == VERDICT_PASS)
        after_pass(&steps);
    else if (result->verdict != VERDICT_NOT_CHECKED)
        after_fault(&steps);
}
