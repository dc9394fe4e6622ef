#include "cli/check.h"

#include <stdlib.h>

#include "base/base.h"
#include "cli/next_steps.h"
#include "report/report.h"
#include "result/result.h"
#include "term/term.h"

static void add_note(judge_result *result, char *note)
{
    char **notes = kb_alloc(result->note_count + 1, sizeof *notes);
    for (size_t i = 0; i < result->note_count; i++)
        notes[i] = result->notes[i];
    notes[result->note_count++] = note;
    free(result->notes);
    result->notes = notes;
}

/* On a tie the learner sees the file that they are working on. So too when running one case. */
static kb_status judge_best(const chosen_files *files, const cli_options *options,
                            judge_result *best)
{
    kb_language latest = latest_language(files);
    judge_request request = request_for(files, options, latest);
    KB_TRY(judge_check(&request, best));
    if (files->languages == latest || best->partial)
        return KB_OK;

    judge_result other = {0};
    request = request_for(files, options, (kb_language)(files->languages & ~latest));
    KB_TRY(judge_check(&request, &other));
    if (result_is_better(&other, best)) {
        judge_result worse = *best;
        *best = other;
        other = worse;
    }
    add_note(best, kb_format("Both languages were checked, and the better counts. %s: %s "
                             "(%.4g/%.4g points); --lang %s shows it.",
                             report_language(other.language), verdict_name(other.verdict),
                             other.score, other.max_score, exercise_extension(other.language)));
    judge_result_free(&other);
    return KB_OK;
}

progress progress_from(const judge_result *result)
{
    const result_speed *speed = &result->speed;
    if (result->partial || result->verdict != VERDICT_PASS)
        return (progress){0};
    return (progress){
        .solved = true,
        .best_score = result->score,
        .best_speed = {speed->source, speed->microseconds, speed->reference_microseconds},
    };
}

kb_status check_and_record(const cli_book *book, const cli_options *options,
                           const chosen_files *files, judge_result *result)
{
    KB_TRY(judge_best(files, options, result));
    if (files->is_unedited)
        add_note(result, kb_format("This is the %s starter, which you have not edited yet.",
                                   result->host_only ? "C" : report_language(result->language)));
    progress news = progress_from(result);
    if (files->is_in_workspace && news.solved &&
        progress_record(&book->space, files->exercise->name, news) != KB_OK)
        add_note(result, kb_format("Your progress was not saved: %s", kb_last_error()));
    return KB_OK;
}

static exit_code check_files(const cli_book *book, const cli_options *options,
                             const chosen_files *files)
{
    judge_result result = {0};
    if (!(options->given & OPTION_JSON))
        kb_meter_spin("checking %s", files->exercise->name);
    kb_status status = check_and_record(book, options, files, &result);
    kb_meter_end();
    if (status != KB_OK) {
        judge_result_free(&result);
        return cli_fail(EXIT_USAGE, "%s", kb_last_error());
    }
    if (options->given & OPTION_JSON) {
        report_json_print(stdout, report_json(&result));
    } else {
        printer out = printer_for(stdout);
        report_on_files(&out, files, &result);
        write_next_steps(&out, book, options, files, &result);
    }
    exit_code code = verdict_exit_code(result.verdict);
    judge_result_free(&result);
    return code;
}

static exit_code run_check(const cli_options *options)
{
    return with_chosen_files(options, check_files);
}

const cli_command check_command = {
    .name = "check",
    .arguments = "[NAME [FILE...]]",
    .summary = "Checks an exercise, explains any fault, and scores it",
    .details = "Without NAME it takes the exercise that you are on, and without FILE your\n"
               "files in the workspace. A FILE stands in for the file with its extension;\n"
               "it may also be a folder or an archive that holds the exercise's files.\n\n"
               "Examples:\n"
               "  kernelbook check add\n"
               "  kernelbook check add try.cu --json\n"
               "  kernelbook check add --size 300 --thread 299   what one thread prints\n"
               "  kernelbook check transpose --device cuda       also run and time it on a GPU\n\n"
               "Exit status: 0 pass, 1 the submission is at fault, 2 bad usage, 3 not checked.\n",
    .options = OPTION_LANG | OPTION_DEVICE | OPTION_SEED | OPTION_CASE | OPTION_SIZE |
               OPTION_THREAD | OPTION_JSON | OPTION_COURSE,
    .most_arguments = -1,
    .run = run_check,
};
