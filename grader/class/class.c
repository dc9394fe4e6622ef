#include "class/class.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/base.h"
#include "class/grade/pool.h"
#include "class/output/output.h"
#include "confine/confine.h"

/* Everything that the teacher gave. It is read before any time goes on grading. */
typedef struct {
    roster roster;
    gradebook *book; /* or NULL */
    adjustments adjustments;
    people people;
} inputs;

static kb_status refuse_same_folder(const class_options *options)
{
    struct stat in, out;
    if (stat(options->download, &in) == 0 && stat(options->out, &out) == 0 &&
        in.st_dev == out.st_dev && in.st_ino == out.st_ino)
        return kb_fail(KB_INVALID, "--out must be a folder of its own, not the download's");
    return KB_OK;
}

static kb_status read_inputs(const course *c, const class_options *options, notices *notes,
                             inputs *in)
{
    KB_TRY(refuse_same_folder(options));
    KB_TRY(roster_open(options->download, options->out, &c->all, notes, &in->roster));
    assignment filled = c->chosen;
    filled.is_narrowed &= !options->replay; /* a replay only looks students up */
    if (in->book && gradebook_open(options->gradebook, &filled, options->column, &in->roster,
                                   in->book) != KB_OK)
        return KB_INVALID;
    KB_TRY(adjustments_read(options->out, c, &in->adjustments));
    return people_gather(&in->roster, in->book, &in->adjustments,
                         options->replay ? options->replay : options->student, notes, &in->people);
}

static kb_status settle_seed(const class_options *options, uint64_t *seed)
{
    char *path = kb_format("%s/seed", options->out);
    kb_status status = KB_OK;
    if (options->has_seed) {
        *seed = options->seed;
        kb_phrase text = kb_say("%" PRIu64 "\n", *seed);
        mode_t mask = umask(077);
        status = kb_write_file(path, text.text, strlen(text.text));
        umask(mask);
    } else {
        status = grading_seed_from_file(path, seed);
    }
    free(path);
    return status;
}

/* An earlier run's outputs that this one lacks are removed, so that nothing outdated is uploaded.
 */
static bool deliver(draft *outputs, const char *folder, printer *messages)
{
    delivery_report report;
    draft_deliver(outputs, &(delivery){folder, "class", "results/.written", true}, &report);
    for (size_t i = 0; i < report.edited.count; i++) {
        const char *name = report.edited.names[i];
        printer_write(messages, STYLE_WARN,
                      "%s/%.*s had been edited, and is now %s. Changes in adjustments.csv last.",
                      folder, (int)(strrchr(name, '.') - name), name, basename(name));
        printer_newline(messages);
    }
    file_list_free(&report.edited);
    return outputs->status == KB_OK;
}

/* Until every shard is done, there is nothing that could be uploaded by mistake. */
static void write_shard(const class_grades *grades, check_counts checks, const char *folder,
                        draft *outputs)
{
    printer messages = printer_for(stdout);
    draft partial = draft_open();
    grades_csv_write(grades, true, &partial);
    if (deliver(&partial, folder, &messages)) {
        printer_prose(
            &messages, STYLE_PLAIN, 0,
            kb_say("This shard ran %zu checks. grades.csv has the %zu of %zu students graded so "
                   "far; the last shard to end writes the rest, as does a run without --shard.",
                   checks.run, grades->finished, grades->count)
                .text);
        printer_newline(&messages);
    }
    draft_try(outputs, draft_close(&partial));
}

static void write_outputs(const grading_plan *plan, const class_options *options, const inputs *in,
                          const survey *s, check_counts checks, notices *notes, draft *outputs)
{
    /* Of two shards that end together, the second sees all of the first's results. */
    store_lock(plan->store, "report");
    mark_table marks = marks_collect(plan, s, &in->people, notes);
    class_grades grades = grades_work_out(plan, &marks, &in->people, in->book, notes);
    if (options->shards > 0 && grades.finished < grades.count) {
        write_shard(&grades, checks, options->out, outputs);
    } else {
        grades_csv_write(&grades, false, outputs);
        if (in->book)
            gradebook_fill(in->book, &grades, (fill_options){options->scale, options->zero_absent},
                           notes, outputs);
        overview_write(&grades, notes, outputs);
        feedback_write(&grades, plan->store, s, outputs);
        printer messages = printer_for(stdout);
        if (deliver(outputs, options->out, &messages))
            summary_print(&grades, notes, checks, options->out, in->book != NULL, &messages);
    }
    adjustments_offer(&in->adjustments);
    class_grades_free(&grades);
    mark_table_free(&marks);
}

static kb_status grade(const course *c, const class_options *options, const inputs *in,
                       store *results, notices *notes)
{
    grading_plan plan = {
        c, &in->roster, results, {.device = options->device, .counts_cases = true}};
    plan.jobs = options->jobs ? options->jobs : kb_core_count();
    KB_TRY(store_open(options->out, results));
    confine_conceal(options->out); /* it may be new */
    KB_TRY(settle_seed(options, &plan.options.seed));
    draft outputs = draft_open();
    survey s;
    check_counts checks;
    check_scope scope = {in->people.chosen, options->shard, options->shards};
    if (draft_try(&outputs, survey_submissions(&plan, &in->people, options->keep_unused, &outputs,
                                               notes, &s)) &&
        draft_try(&outputs, adjustments_check(&in->adjustments, &c->chosen, &s, notes)) &&
        draft_try(&outputs, checks_run(&plan, &s, scope, &checks)))
        write_outputs(&plan, options, in, &s, checks, notes, &outputs);
    survey_free(&s);
    return draft_close(&outputs);
}

static kb_status replay(const course *c, const class_options *options, const inputs *in)
{
    store results = store_for_reading(options->out);
    kb_status status = replay_submission(&(grading_plan){c, &in->roster, &results},
                                         in->people.chosen, options->case_name);
    store_close(&results);
    return status;
}

kb_status class_grade(const course *c, const class_options *options)
{
    notices notes = {0};
    gradebook book = {0};
    store results = {0};
    inputs in = {.book = options->gradebook ? &book : NULL};
    unsigned shortages = kb_shortages.count;
    kb_status status = kb_unless_short(shortages, read_inputs(c, options, &notes, &in));
    if (status == KB_OK)
        status =
            options->replay ? replay(c, options, &in) : grade(c, options, &in, &results, &notes);
    store_close(&results);
    people_free(&in.people);
    adjustments_free(&in.adjustments);
    gradebook_free(&book);
    roster_free(&in.roster);
    notices_free(&notes);
    return status;
}
