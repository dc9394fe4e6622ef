#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "cli/cli.h"
#include "course/course.h"
#include "intake/intake.h"
#include "publish/publish.h"
#include "report/report.h"

#define SUBMISSION "submission.zip"

static bool is_accepted(const assigned_exercise *assigned, const char *extension)
{
    if (strcmp(extension, "c") == 0)
        return assigned->exercise->accepts_host;
    return assigned->exercise->has_kernel && (assigned->languages & language_named(extension));
}

/* Someone who edits a handout's starter by mistake gets an "unedited" copy of that in work/. */
static bool is_own_work(const workspace *space, const exercise *ex, const char *extension)
{
    char *starter = kb_format("exercises/%s/%s/%s.%s", ex->chapter, ex->name, ex->name, extension);
    bool is_own =
        workspace_is_edited(space, ex, extension) || delivered_file_is_edited(ex->tree, starter);
    free(starter);
    return is_own;
}

/* Lists the files that it takes, and the exercises that have none. */
static void gather(draft *s, workspace *space, const assignment *a, kb_text *sent, kb_text *absent)
{
    static const char *const extensions[] = {"cl", "cu", "c"};
    for (size_t i = 0; i < a->count; i++) {
        const exercise *ex = a->exercises[i].exercise;
        size_t before = sent->length;
        draft_try(s, workspace_top_up(space, ex));
        for (size_t e = 0; e < KB_COUNT(extensions); e++) {
            char *path = workspace_file(space, ex, extensions[e]);
            if (is_accepted(&a->exercises[i], extensions[e]) &&
                is_own_work(space, ex, extensions[e])) {
                draft_copy(s, ".", basename(path), path);
                kb_text_printf(sent, "%s%s", sent->length ? ", " : "", basename(path));
            }
            free(path);
        }
        if (sent->length == before)
            kb_text_printf(absent, "%s%s", absent->length ? ", " : "", ex->name);
    }
}

/* It is the archive that is checked, so what the student reads is true of what they hand in. */
static void check_archive(const course *c, uint64_t seed, printer *out)
{
    hand_in work = {0};
    grade_sheet sheet;
    hand_in_add(&work, SUBMISSION, NULL);
    grade_submission(c, &work, &(grading_options){.seed = seed}, &sheet);
    sheet.is_rehearsal = true;
    report_sheet_text(out, &sheet);
    grade_sheet_free(&sheet);
    hand_in_free(&work);
}

static exit_code submit(const course *c, workspace *space, uint64_t seed)
{
    draft s = draft_open();
    kb_text sent = {0}, absent = {0};
    gather(&s, space, &c->chosen, &sent, &absent);
    if (sent.length > 0 && s.status == KB_OK)
        draft_try(&s, pack_folder(s.dir, NULL, SUBMISSION));
    exit_code code = cli_conclude(draft_close(&s));
    if (code == EXIT_PASS && sent.length == 0)
        code = cli_fail(EXIT_FAULT,
                        "there is nothing to hand in: you have edited no exercise's "
                        "files in %s",
                        space->dir);
    if (code == EXIT_PASS) {
        printer out = printer_for(stdout);
        check_archive(c, seed, &out);
        printer_newline(&out);
        report_row(&out, "hand in", SUBMISSION);
        report_row(&out, "it holds", sent.data);
        if (absent.length > 0)
            report_row(&out, "it lacks", absent.data);
    }
    kb_text_free(&absent);
    kb_text_free(&sent);
    return code;
}

static exit_code submit_from(study_book *book, const cli_options *options)
{
    course c;
    exit_code code = cli_course_open(options, NULL, &c);
    if (code == EXIT_PASS)
        code = cli_need_workspace(book);
    if (code == EXIT_PASS)
        code = submit(&c, &book->space, options->seed);
    course_close(&c);
    return code;
}

const cli_command submit_command = {
    .name = "submit",
    .arguments = "",
    .summary = "Zips the files that you have edited, and checks the zip",
    .details =
        "It writes " SUBMISSION " in the current folder, even if some exercises still fail,\n"
        "and sends it nowhere. In a handout, `make submit` runs it.\n\n"
        "Example:\n"
        "  kernelbook submit --only add,05\n\n"
        "Exit status: 0 written, 1 nothing to hand in, 2 bad usage, 3 not written.\n",
    .options = OPTIONS_OF_COURSE,
    .with_book = submit_from,
};
