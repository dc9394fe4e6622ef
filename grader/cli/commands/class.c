#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/class.h"
#include "cli/cli.h"
#include "course/course.h"
#include "judge/judge.h"

enum { MOST_SHARDS = 100000 };

static bool read_count(const char *text, size_t length, unsigned most, unsigned *out)
{
    unsigned long value = strtoul(text, NULL, 10);
    *out = (unsigned)value;
    return length > 0 && strspn(text, "0123456789") == length && value <= most;
}

/* Shard N is shard 0, so an array may count from 0 or from 1. */
static kb_status read_shard(const char *text, class_options *out)
{
    const char *slash = strchr(text, '/');
    if (!slash || !read_count(slash + 1, strlen(slash + 1), MOST_SHARDS, &out->shards) ||
        out->shards == 0 || !read_count(text, (size_t)(slash - text), out->shards, &out->shard))
        return kb_fail(KB_INVALID,
                       "--shard takes I/N, such as 3/8, with I from 0 to N - 1 or from 1 to N; "
                       "not \"%s\"",
                       text);
    out->shard %= out->shards;
    return KB_OK;
}

static kb_status read_options(const cli_options *given, class_options *out)
{
    if (given->argument_count == 0)
        return kb_fail(KB_INVALID, "class needs a download: a folder or an archive");
    if (!given->out || !*given->out)
        return kb_fail(KB_INVALID, "class needs --out DIR, the folder for the grades");
    *out = (class_options){
        .download = given->arguments[0],
        .out = given->out,
        .gradebook = given->gradebook,
        .column = given->column,
        .student = given->student,
        .replay = given->replay,
        .case_name = given->case_name,
        .device = given->device,
        .scale = given->given & OPTION_SCALE,
        .zero_absent = given->given & OPTION_ZERO_ABSENT,
        .has_seed = given->given & OPTION_SEED,
        .seed = given->seed,
    };
    if (given->jobs &&
        (!read_count(given->jobs, strlen(given->jobs), CLASS_MAX_JOBS, &out->jobs) || !out->jobs))
        return kb_fail(KB_INVALID, "--jobs takes a number from 1 to %d, not \"%s\"", CLASS_MAX_JOBS,
                       given->jobs);
    if (given->shard && given->student)
        return kb_fail(KB_INVALID, "--shard and --student each choose whom to grade; give one");
    if (given->replay && (given->shard || given->student))
        return kb_fail(KB_INVALID, "--replay grades no one, so leave out --shard and --student");
    if (given->case_name && !given->replay)
        return kb_fail(KB_INVALID, "--case needs --replay");
    if (!given->gradebook && (given->column || out->scale || out->zero_absent))
        return kb_fail(KB_INVALID, "--column, --scale and --zero-absent need --gradebook");
    KB_TRY(judge_check_device(given->device));
    /* Checks that share a GPU would spoil each other's times. */
    if (!out->jobs && given->device && strcmp(given->device, "sim") != 0)
        out->jobs = 1;
    return given->shard ? read_shard(given->shard, out) : KB_OK;
}

static exit_code run_class(const cli_options *given)
{
    class_options options;
    if (read_options(given, &options) != KB_OK)
        return cli_fail(EXIT_USAGE, "%s", kb_last_error());
    course c;
    exit_code code = cli_course_open(given, options.download, &c);
    if (code == EXIT_PASS) {
        options.keep_unused = given->only || c.chosen.name;
        confinement_request request = {
            .unconfined = given->given & OPTION_UNCONFINED,
            .secrets = {options.download, options.out, options.gradebook},
            .shows_seed = options.has_seed};
        kb_status status = grading_confine(&c, &request);
        if (grading_confinement_note())
            cli_fail(EXIT_PASS, "%s", grading_confinement_note());
        if (status == KB_OK)
            status = class_grade(&c, &options);
        if (status != KB_OK)
            code = cli_fail(status == KB_INVALID ? EXIT_USAGE : EXIT_NOT_CHECKED, "%s",
                            kb_last_error());
    }
    course_close(&c);
    return code;
}

const cli_command class_command = {
    .name = "class",
    .arguments = "DIR|ARCHIVE --out DIR",
    .summary = "Grades a whole class, and fills in your gradebook",
    .details =
        "It takes a download from Canvas, Moodle or Gradescope, or a folder for each\n"
        "student. Run it again to resume, or after any change: it grades only what is new.\n"
        "Marks by hand, extensions and pairs go in adjustments.csv, in the --out folder.\n"
        "Without --seed, the seed is drawn once and kept there, secret.\n\n"
        "Examples:\n"
        "  kernelbook class submissions.zip --out lab1 --only add,transpose\n"
        "  kernelbook class submissions.zip --out lab1 --assignment lab1 --gradebook export.csv\n"
        "  kernelbook class submissions.zip --out lab1 --assignment lab1 --student 4107\n"
        "  kernelbook class submissions.zip --out lab1 --assignment lab1 --replay 4107\n\n"
        "Exit status: 0 graded, whatever the scores; 2 bad usage; 3 it could not grade.\n",
    .options = OPTIONS_OF_COURSE | OPTION_OUT | OPTION_GRADEBOOK | OPTION_COLUMN | OPTION_SCALE |
               OPTION_ZERO_ABSENT | OPTION_STUDENT | OPTION_REPLAY | OPTION_CASE | OPTION_JOBS |
               OPTION_SHARD | OPTION_DEVICE | OPTION_SEED | OPTION_UNCONFINED,
    .most_arguments = 1,
    .run = run_class,
};
