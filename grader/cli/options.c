#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "study/study.h"
#include "term/term.h"

/* getopt_long() gives a flag's index plus this, clear of the characters that it also returns. */
enum { FIRST_FLAG = 256 };

#define KEPT_IN(field) offsetof(cli_options, field)

static const cli_flag flags[] = {
    {OPTION_GRADEBOOK, "gradebook", "FILE", "an exported gradebook to fill in, as CSV",
     KEPT_IN(gradebook)},
    {OPTION_COLUMN, "column", "TITLE", "the gradebook's column for the total", KEPT_IN(column)},
    {OPTION_SCALE, "scale", NULL, "scales scores to their gradebook column's maximum"},
    {OPTION_ZERO_ABSENT, "zero-absent", NULL, "gives 0 in the gradebook for no submission"},
    {OPTION_STUDENT, "student", "WHO", "regrades only this id, name or address", KEPT_IN(student)},
    {OPTION_REPLAY, "replay", "WHO", "shows this student's checks again, with hidden cases",
     KEPT_IN(replay)},
    {OPTION_JOBS, "jobs", "N", "checks at a time; by default one for each core", KEPT_IN(jobs)},
    {OPTION_SHARD, "shard", "I/N", "grades only the Ith of N parts of the class", KEPT_IN(shard)},
    {OPTION_COURSE, "course", "FILE", "the course file; by default course.ini, here or above",
     KEPT_IN(course)},
    {OPTION_ASSIGNMENT, "assignment", "NAME", "which of the course's assignments",
     KEPT_IN(assignment)},
    {OPTION_ONLY, "only", "LIST", "only these exercises and chapters: add,transpose,05",
     KEPT_IN(only)},
    {OPTION_FROM, "from", "NAME", "starts from a copy of this exercise", KEPT_IN(from)},
    {OPTION_OUT, "out", "DIR", "the folder to write", KEPT_IN(out)},
    {OPTION_LANG, "lang", "cl|cu", "OpenCL or CUDA"},
    {OPTION_DEVICE, "device", "DEVICE", "sim, opencl[:P:D] or cuda[:D]; see `kernelbook devices`",
     KEPT_IN(device)},
    {OPTION_SEED, "seed", "N", "chooses the random inputs; by default 1, or secret when grading"},
    {OPTION_SEED_FILE, "seed-file", "FILE", "keeps a secret seed there, for every later run",
     KEPT_IN(seed_file)},
    {OPTION_FORMAT, "format", "FORMAT", "what to print; text by default", KEPT_IN(format)},
    {OPTION_SUBMITTED, "submitted", "TIME", "when it was handed in, for the late rule",
     KEPT_IN(submitted)},
    {OPTION_METADATA, "metadata", "FILE", "takes that time from Gradescope's metadata",
     KEPT_IN(metadata)},
    {OPTION_UNCONFINED, "unconfined", NULL, "grades even where a protection is missing"},
    {OPTION_CASE, "case", "NAME", "runs only this case", KEPT_IN(case_name)},
    {OPTION_SIZE, "size", "N", "runs only this size: 1000, 33x65 or rows=33,cols=65",
     KEPT_IN(size)},
    {OPTION_THREAD, "thread", "X[,Y,Z]", "shows printf only from the thread with this global id"},
    {OPTION_HTML, "html", "FILE", "also writes a self-contained page", KEPT_IN(html)},
    {OPTION_PROFILE, "profile", NULL, "then shows what each kernel's lines would cost on a GPU"},
    {OPTION_NO_CHECKS, "no-checks", NULL, "runs faster, and finds only stray accesses"},
    {OPTION_ALLOW, "allow", "KIND[:LINE]", "accepts such findings as meant; may be repeated"},
    {OPTION_OF_RUN, "thread", "BLOCK,THREAD", "shows printf only from that thread of that block",
     KEPT_IN(run_thread)},
    {OPTION_OF_RUN, "json", "FILE", "also writes the findings and times as JSON",
     KEPT_IN(json_file)},
    {OPTION_JSON, "json", NULL, "prints JSON instead of text"},
    {OPTION_HELP, "help", NULL, "shows this help"},
};

/* Gives the text after the number; NULL if there is none, or it would not fit in JSON. */
static const char *parse_number(const char *text, uint64_t *out)
{
    char *rest;
    errno = 0;
    *out = (uint64_t)strtoll(text, &rest, 10);
    return isdigit((unsigned char)text[0]) && errno == 0 ? rest : NULL;
}

static kb_status parse_seed(const char *text, uint64_t *seed)
{
    const char *rest = parse_number(text, seed);
    if (!rest || *rest)
        return kb_fail(KB_INVALID, "--seed takes a whole number from 0 to 2^63 - 1, not \"%s\"",
                       text);
    return KB_OK;
}

static kb_status parse_thread(const char *text, size_t thread[3])
{
    memset(thread, 0, 3 * sizeof *thread);
    const char *rest = text;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t id;
        rest = parse_number(rest, &id);
        thread[axis] = id;
        if (rest && !*rest)
            return KB_OK;
        if (!rest || *rest++ != ',')
            break;
    }
    return kb_fail(KB_INVALID, "--thread takes a global id such as 5 or 5,2,0, not \"%s\"", text);
}

static kb_status set_option(cli_options *options, const cli_flag *flag, const char *value)
{
    options->given |= flag->bit;
    if (flag->field)
        *(const char **)((char *)options + flag->field) = value;
    switch (flag->bit) {
    case OPTION_LANG:
        options->language = language_named(value);
        return options->language ? KB_OK
                                 : kb_fail(KB_INVALID, "--lang takes cl or cu, not \"%s\"", value);
    case OPTION_SEED:
        return parse_seed(value, &options->seed);
    case OPTION_ALLOW:
        if (options->allowed_count == MAX_ALLOWED)
            return kb_fail(KB_INVALID, "give at most %d of --allow", MAX_ALLOWED);
        options->allowed[options->allowed_count++] = value;
        return KB_OK;
    case OPTION_THREAD:
        return parse_thread(value, options->thread);
    }
    return KB_OK;
}

static kb_status refuse(const char *command, const char *word, unsigned accepted)
{
    if (optopt >= FIRST_FLAG && flags[optopt - FIRST_FLAG].value)
        return kb_fail(KB_INVALID, "--%s needs a value: %s", flags[optopt - FIRST_FLAG].name,
                       flags[optopt - FIRST_FLAG].value);
    if (optopt >= FIRST_FLAG)
        return kb_fail(KB_INVALID, "--%s takes no value", flags[optopt - FIRST_FLAG].name);
    if (optopt)
        return kb_fail(KB_INVALID, "%s has no flag -%c; `kernelbook %s --help` lists its flags",
                       command, optopt, command);

    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    nearest guess = {.typed = name};
    for (size_t i = 0; i < KB_COUNT(flags); i++)
        if (flags[i].bit & accepted)
            nearest_offer(&guess, flags[i].name);
    if (guess.best)
        return kb_fail(KB_INVALID, "%s has no flag --%s; did you mean --%s?", command, name,
                       guess.best);
    return kb_fail(KB_INVALID, "%s has no flag --%s; `kernelbook %s --help` lists its flags",
                   command, name, command);
}

static kb_status add_compiler_flag(cli_options *options, int letter, const char *value)
{
    if (options->compiler_flag_count == MAX_COMPILER_FLAGS)
        return kb_fail(KB_INVALID, "give at most %d of -I and -D", MAX_COMPILER_FLAGS);
    if (!value || !*value)
        return kb_fail(KB_INVALID, "-%c needs a value", letter);
    options->compiler_flags[options->compiler_flag_count].letter = (char)letter;
    options->compiler_flags[options->compiler_flag_count++].value = value;
    return KB_OK;
}

static int count_passed(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "--") == 0)
            return argc - i - 1;
    return 0;
}

kb_status options_parse(int argc, char **argv, unsigned accepted, cli_options *out)
{
    *out = (cli_options){.seed = DEFAULT_SEED, .passed_count = count_passed(argc, argv)};
    accepted |= OPTION_HELP;
    struct option table[KB_COUNT(flags) + 1] = {0}, *next = table;
    for (size_t i = 0; i < KB_COUNT(flags); i++)
        if (flags[i].bit & accepted)
            *next++ =
                (struct option){flags[i].name, flags[i].value ? required_argument : no_argument,
                                NULL, FIRST_FLAG + (int)i};

    optind = opterr = 0;
    const char *letters = accepted & OPTION_COMPILER ? "hI:D:" : "h";
    for (int found; (found = getopt_long(argc, argv, letters, table, NULL)) != -1;) {
        int letter = found == '?' ? optopt : found;
        if ((accepted & OPTION_COMPILER) && (letter == 'I' || letter == 'D')) {
            KB_TRY(add_compiler_flag(out, letter, found == '?' ? NULL : optarg));
            continue;
        }
        if (found == '?')
            return refuse(argv[0], argv[optind - 1], accepted);
        if (found == 'h')
            out->given |= OPTION_HELP;
        else
            KB_TRY(set_option(out, &flags[found - FIRST_FLAG], optarg));
    }
    if (out->case_name && out->size)
        return kb_fail(KB_INVALID, "--case and --size each choose the one case to run; give one");
    out->arguments = argv + optind;
    out->argument_count = argc - optind;
    out->passed_count = KB_MIN(out->passed_count, out->argument_count);
    return KB_OK;
}

const cli_flag *options_next_flag(unsigned accepted, size_t *at)
{
    while (*at < KB_COUNT(flags))
        if (flags[(*at)++].bit & accepted)
            return &flags[*at - 1];
    return NULL;
}

void options_print_help(FILE *file, unsigned accepted)
{
    if (accepted & OPTION_COMPILER)
        fprintf(file, "%-20s%s\n%-20s%s\n", "  -I DIR", "looks for headers there",
                "  -D NAME[=VALUE]", "defines a macro");
    for (size_t i = 0; i < KB_COUNT(flags); i++) {
        if (!(flags[i].bit & (accepted | OPTION_HELP)))
            continue;
        int width = fprintf(file, "  --%s %s", flags[i].name, flags[i].value ? flags[i].value : "");
        fprintf(file, "%*s%s\n", KB_MAX(20 - width, 2), "", flags[i].help);
    }
}
