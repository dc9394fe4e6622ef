/* Makes a damaged progress file again, from the learner's work. */
#include "cli/check.h"
#include "sim/sim.h"
#include "term/term.h"

static exit_code check_silently(const cli_book *book, const cli_options *options,
                                const chosen_files *files)
{
    judge_result result = {0};
    check_and_record(book, options, files, &result);
    judge_result_free(&result);
    return EXIT_PASS;
}

void rebuild_progress(const cli_book *book)
{
    /* With no simulator nothing would pass, so that waits until there is one. */
    if (!progress_needs_rebuilding(&book->space) || !kb_sim_compiler())
        return;
    size_t checked = 0;
    for (size_t i = 0; i < book->all.count; i++) {
        exercise *ex = &book->all.exercises[i];
        if (!workspace_has_edits(&book->space, ex))
            continue;
        if (checked++ == 0)
            cli_fail(EXIT_PASS, "the record of your progress was damaged or lost, so your work is "
                                "being checked again");
        kb_meter_spin("checking %s, exercise %zu of %zu", ex->name, i + 1, book->all.count);
        cli_options options = {.device = "sim", .seed = DEFAULT_SEED};
        options.arguments = &ex->name;
        options.argument_count = 1;
        with_chosen_files(&options, check_silently);
    }
    kb_meter_end();
    if (progress_declare_whole(&book->space) != KB_OK)
        cli_fail(EXIT_PASS, "your progress was not saved: %s", kb_last_error());
}
