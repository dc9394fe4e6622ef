#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"
#include "cli/cli.h"
#include "confine/confine.h"
#include "course/course.h"
#include "judge/judge.h"
#include "report/report.h"
#include "term/term.h"

typedef struct {
    const char *path;
    const sheet_format *format;
    grading_options grading;
    bool seed_is_spent;
    hand_in_time when;
} grade_plan;

static kb_status choose_seed(const cli_options *options, grade_plan *plan)
{
    bool is_given = options->given & OPTION_SEED;
    if (is_given && options->seed_file)
        return kb_fail(KB_INVALID, "--seed and --seed-file each choose the seed; give one");
    if (options->seed_file)
        return grading_seed_from_file(options->seed_file, &plan->grading.seed);
    plan->seed_is_spent = !is_given;
    plan->grading.seed = is_given ? options->seed : grading_seed_draw();
    return KB_OK;
}

static kb_status find_time(const cli_options *options, const course *c, grade_plan *plan)
{
    if (options->submitted && options->metadata)
        return kb_fail(KB_INVALID, "--submitted and --metadata each give the time; give one");
    if (options->submitted && !c->chosen.has_deadline)
        return kb_fail(KB_INVALID, "--submitted needs an assignment with a deadline");
    if (options->submitted) {
        plan->when = (hand_in_time){.is_known = true, .deadline = c->chosen.deadline};
        return moment_parse(options->submitted, c->time_zone, &plan->when.submitted);
    }
    /* Gradescope keeps it beside the submission's folder, out of the student's reach. */
    char *beside = kb_format("%s/../submission_metadata.json", plan->path);
    bool is_there = plan->format == &gradescope_format && access(beside, F_OK) == 0;
    const char *metadata = options->metadata ? options->metadata : is_there ? beside : NULL;
    kb_status status =
        metadata ? hand_in_time_from_metadata(metadata, &c->chosen, &plan->when) : KB_OK;
    free(beside);
    return status;
}

static kb_status make_plan(const cli_options *options, const course *c, grade_plan *plan)
{
    *plan = (grade_plan){.path = options->arguments[0],
                         .format = sheet_format_named(options->format ? options->format : "text"),
                         .grading.device = options->device};
    if (!plan->format)
        return KB_INVALID;
    if (access(plan->path, R_OK) != 0)
        return kb_fail(KB_INVALID, "cannot read %s: %s", plan->path, strerror(errno));
    KB_TRY(judge_check_device(options->device));
    KB_TRY(find_time(options, c, plan));
    return choose_seed(options, plan);
}

/* From here, as a prefix: annotations name a file from the repository's root. */
static char *folder_prefix(const char *path)
{
    char *real = realpath(path, NULL), *here = getcwd(NULL, 0), *prefix = NULL;
    struct stat info;
    size_t length = here ? strlen(here) : 0;
    if (real && here && stat(real, &info) == 0 && S_ISDIR(info.st_mode) &&
        strncmp(real, here, length) == 0 && real[length] == '/')
        prefix = kb_format("%s/", real + length + 1);
    free(here);
    free(real);
    return prefix;
}

static exit_code print_sheet(const grade_plan *plan, const course *c, grade_sheet *sheet)
{
    sheet->seed_is_spent = plan->seed_is_spent;
    sheet->folder = folder_prefix(plan->path);
    if (plan->when.is_known)
        deduct_for_lateness(&c->chosen.late, plan->when.deadline, plan->when.submitted, sheet);
    if (plan->format->write(stdout, sheet) != KB_OK)
        return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    bool has_blank = sheet_count_verdict(sheet, VERDICT_NOT_CHECKED) > 0;
    return has_blank && plan->format->blank_by_status ? EXIT_NOT_CHECKED : EXIT_PASS;
}

static exit_code grade(const cli_options *options, const course *c, const grade_plan *plan)
{
    confine_conceal(plan->path);
    confinement_request request = {.unconfined = options->given & OPTION_UNCONFINED,
                                   .secrets = {options->seed_file},
                                   .shows_seed = options->given & OPTION_SEED};
    hand_in work = {.status = grading_confine(c, &request)};
    /* Autolab shows students both streams. */
    if (grading_confinement_note() && plan->format != sheet_format_named("autolab"))
        cli_fail(EXIT_PASS, "%s", grading_confinement_note());
    bool is_refused = work.status != KB_OK;
    if (is_refused) {
        cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
        /* A platform needs a result all the same, or it would record a zero. */
        if (plan->format == &text_format)
            return EXIT_NOT_CHECKED;
        bool is_for_staff = plan->format == sheet_format_named("json");
        work.failure =
            kb_strdup(work.status != KB_UNSUPPORTED || is_for_staff
                          ? kb_last_error()
                          : "nothing was graded, because this machine cannot confine student code. "
                            "The course staff can see why in the grader's log.");
    }
    kb_meter_spin("grading");
    hand_in_add(&work, plan->path, NULL);
    grade_sheet sheet;
    grade_submission(c, &work, &plan->grading, &sheet);
    kb_meter_end();
    exit_code code = print_sheet(plan, c, &sheet);
    grade_sheet_free(&sheet);
    hand_in_free(&work);
    return is_refused ? EXIT_NOT_CHECKED : code;
}

static void accept_only(kb_language language, assignment *chosen)
{
    for (size_t i = 0; i < chosen->count; i++)
        if (chosen->exercises[i].languages & language)
            chosen->exercises[i].languages = language;
}

static exit_code run_grade(const cli_options *options)
{
    if (options->argument_count == 0)
        return cli_fail(EXIT_USAGE, "grade needs a submission: a folder or an archive");
    course c;
    grade_plan plan;
    exit_code code = cli_course_open(options, options->arguments[0], &c);
    if (code == EXIT_PASS && make_plan(options, &c, &plan) != KB_OK) {
        code = cli_fail(EXIT_USAGE, "%s", kb_last_error());
    } else if (code == EXIT_PASS) {
        accept_only(options->language, &c.chosen);
        code = grade(options, &c, &plan);
    }
    course_close(&c);
    return code;
}

const cli_command grade_command = {
    .name = "grade",
    .arguments = "DIR|ARCHIVE",
    .summary = "Grades one student's submission, for you or for a platform",
    .details =
        "FORMAT is text, json, gradescope, prairielearn, autolab, github, classroom50,\n"
        "junit or tap. Without --seed or --seed-file, each run draws a seed and records it.\n"
        "Student code is confined; where it cannot be, nothing is graded.\n\n"
        "Examples:\n"
        "  kernelbook grade lab.zip --only add,transpose\n"
        "  kernelbook grade student-07 --assignment lab1 --format json\n\n"
        "Exit status: 0 graded, whatever the score; 2 bad usage; 3 it could not grade.\n",
    .options = OPTIONS_OF_COURSE | OPTION_LANG | OPTION_DEVICE | OPTION_SEED | OPTION_SEED_FILE |
               OPTION_FORMAT | OPTION_METADATA | OPTION_SUBMITTED | OPTION_UNCONFINED,
    .most_arguments = 1,
    .run = run_grade,
};
