#include "class/class.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"
#include "class/grade/pool.h"
#include "class/run.h"
#include "confine/confine.h"
#include "course/course.h"

mark *mark_of(const class_run *run, size_t submission_index, const assigned_exercise *assigned)
{
    const assignment *a = &run->course->chosen;
    return &run->marks[submission_index * a->count + (size_t)(assigned - a->exercises)];
}

unsigned jobs_of(const class_run *run)
{
    return run->options->jobs ? run->options->jobs : pool_cores();
}

static kb_status refuse_same_folder(const class_options *options)
{
    struct stat in, out;
    if (stat(options->download, &in) == 0 && stat(options->out, &out) == 0 &&
        in.st_dev == out.st_dev && in.st_ino == out.st_ino)
        return kb_fail(KB_INVALID, "--out must be a folder of its own, not the download's");
    return KB_OK;
}

/* Everything that the teacher gave is read before any time goes on grading. */
static kb_status read_inputs(class_run *run)
{
    const class_options *options = run->options;
    KB_TRY(refuse_same_folder(options));
    KB_TRY(
        roster_open(options->download, options->out, &run->course->all, &run->notes, &run->roster));
    if (options->gradebook && gradebook_open(options->gradebook, &run->course->chosen,
                                             options->column, &run->roster, &run->book) != KB_OK)
        return KB_INVALID;
    KB_TRY(adjustments_read(options->out, run->course, &run->adjustments));
    return people_gather(run);
}

static kb_status settle_seed(class_run *run)
{
    char *path = kb_format("%s/seed", run->options->out);
    kb_status status;
    if (run->options->has_seed) {
        run->seed = run->options->seed;
        kb_phrase text = kb_say("%" PRIu64 "\n", run->seed);
        mode_t mask = umask(077);
        status = kb_write_file(path, text.text, strlen(text.text));
        umask(mask);
    } else {
        status = grading_seed_from_file(path, &run->seed);
    }
    free(path);
    return status;
}

static kb_status publish_staged(const class_run *run, const char *name, publisher *out)
{
    char *path = kb_format("%s/%s", run->staging, name);
    DIR *listing = opendir(path);
    kb_status status = listing || access(path, F_OK) != 0 ? KB_OK : publish_copy(out, name, path);
    for (const struct dirent *entry; listing && status == KB_OK && (entry = readdir(listing));) {
        char *inner = kb_format("%s/%s", name, entry->d_name);
        if (*entry->d_name != '.')
            status = publish_staged(run, inner, out);
        free(inner);
    }
    if (listing)
        closedir(listing);
    free(path);
    return status;
}

static kb_status publish_text(publisher *out, const char *name, kb_text *text)
{
    kb_status status = publish(out, name, text);
    kb_text_free(text);
    return status;
}

/* Until every shard is done, there is nothing that could be uploaded by mistake. */
static kb_status publish_all(class_run *run, bool is_whole, publisher *out)
{
    kb_text text = {0};
    grades_csv(run, !is_whole, &text);
    KB_TRY(publish_text(out, "grades.csv", &text));
    if (!is_whole)
        return KB_OK;
    if (run->options->gradebook) {
        gradebook_fill(run);
        table_save(&run->book.table, &text);
        KB_TRY(publish_text(out, "gradebook.csv", &text));
    }
    overview_html(run, &text);
    KB_TRY(publish_text(out, "overview.html", &text));
    KB_TRY(feedback_publish(run, out));
    return publish_staged(run, "sources", out);
}

static void tell_of_shard(class_run *run, size_t finished)
{
    printer_prose(
        &run->messages, STYLE_PLAIN, 0,
        kb_say("This shard ran %zu checks. grades.csv has the %zu of %zu students graded so "
               "far; the last shard to end writes the rest, as does a run without --shard.",
               run->checks_run, finished, run->person_count)
            .text);
    printer_newline(&run->messages);
}

static kb_status report(class_run *run)
{
    /* Of two shards that end together, the second sees all of the first's results. */
    store_lock(&run->store, "report");
    marks_collect(run);
    grades_work_out(run);
    size_t finished = 0;
    for (size_t i = 0; i < run->person_count; i++)
        finished += person_is_finished(run, &run->people[i]);
    bool is_whole = run->options->shards == 0 || finished == run->person_count;
    publisher out = publisher_open(run->options->out, &run->messages);
    KB_TRY(publisher_close(&out, publish_all(run, is_whole, &out)));
    adjustments_offer(&run->adjustments);
    if (is_whole)
        summary_print(run, &run->messages);
    else
        tell_of_shard(run, finished);
    return KB_OK;
}

static kb_status run_stages(class_run *run)
{
    KB_TRY(read_inputs(run));
    KB_TRY(store_open(run->options->out, &run->store));
    confine_conceal(run->options->out);
    confine_conceal(run->options->download);
    confine_conceal(run->options->gradebook);
    KB_TRY(settle_seed(run));
    KB_TRY(survey_submissions(run));
    KB_TRY(checks_run(run));
    return report(run);
}

static void free_column(column *col)
{
    for (size_t i = 0; i < col->fault_count; i++) {
        free(col->faults[i].kind);
        free(col->faults[i].example);
    }
    free(col->faults);
    free(col->gpu);
}

static void free_run(class_run *run)
{
    size_t exercises = run->course->chosen.count;
    for (size_t i = 0; i < run->column_count; i++)
        free_column(&run->columns[i]);
    for (size_t i = 0; run->shipped && i < exercises; i++)
        shipped_files_free(&run->shipped[i]);
    for (size_t i = 0; i < run->person_count; i++)
        person_free(&run->people[i]);
    pool_unshare(run->marks, run->roster.count * exercises * sizeof *run->marks);
    kb_remove_tree(run->staging);
    free(run->staging);
    free(run->columns);
    free(run->shipped);
    free(run->people);
    store_close(&run->store);
    adjustments_free(&run->adjustments);
    gradebook_free(&run->book);
    roster_free(&run->roster);
    notices_free(&run->notes);
}

kb_status class_grade(const course *c, const class_options *options)
{
    class_run run = {
        .course = c, .options = options, .messages = printer_for(stdout), .alone = NO_INDEX};
    kb_status status = run_stages(&run);
    free_run(&run);
    return status;
}
