/* The flags of every command. */
#ifndef GRADER_CLI_OPTIONS_H
#define GRADER_CLI_OPTIONS_H

#include <stdio.h>

#include "kb.h"

enum {
    OPTION_LANG = 1 << 0,
    OPTION_DEVICE = 1 << 1,
    OPTION_SEED = 1 << 2,
    OPTION_CASE = 1 << 3,
    OPTION_SIZE = 1 << 4,
    OPTION_THREAD = 1 << 5,
    OPTION_HTML = 1 << 6,
    OPTION_JSON = 1 << 7,
    OPTION_HELP = 1 << 8,
    OPTION_COURSE = 1 << 9,
    OPTION_ASSIGNMENT = 1 << 10,
    OPTION_ONLY = 1 << 11,
    OPTION_FROM = 1 << 12,
    OPTION_OUT = 1 << 13,
    OPTION_PROFILE = 1 << 14,
    OPTION_NO_CHECKS = 1 << 15,
    OPTION_COMPILER = 1 << 16, /* -I and -D */
    OPTION_ALLOW = 1 << 17,
    OPTION_REPLAY = 1 << 18,
    OPTION_GRADEBOOK = 1 << 19,
    OPTION_COLUMN = 1 << 20,
    OPTION_SCALE = 1 << 21,
    OPTION_ZERO_ABSENT = 1 << 22,
    OPTION_STUDENT = 1 << 23,
    OPTION_JOBS = 1 << 24,
    OPTION_SHARD = 1 << 25,
    OPTION_FORMAT = 1 << 26,
    OPTION_SEED_FILE = 1 << 27,
    OPTION_METADATA = 1 << 28,
    OPTION_SUBMITTED = 1 << 29,
    OPTION_UNCONFINED = 1 << 30,
};

/* `run`'s --json and --thread, whose values differ from other commands'. */
#define OPTION_OF_RUN (1U << 31)

enum { MAX_COMPILER_FLAGS = 128, MAX_ALLOWED = 64 };

/* The strings point into argv. */
typedef struct {
    unsigned given; /* the OPTION_ bits that appeared */
    kb_language language;
    const char *device, *case_name, *size, *html;
    const char *course, *assignment, *only, *from, *out;
    const char *format, *seed_file, *metadata, *submitted;
    const char *json_file, *run_thread;
    const char *gradebook, *column, *student, *replay, *jobs, *shard;
    uint64_t seed;
    size_t thread[3];
    char **arguments;
    int argument_count;
    int passed_count; /* how many of them came after "--" */
    struct {
        char letter;
        const char *value;
    } compiler_flags[MAX_COMPILER_FLAGS];
    int compiler_flag_count;
    const char *allowed[MAX_ALLOWED];
    int allowed_count;
} cli_options;

/* argv[0] is the command's name. Flags may come anywhere; KB_INVALID explains a bad one. */
kb_status options_parse(int argc, char **argv, unsigned accepted, cli_options *out);
void options_print_help(FILE *file, unsigned accepted);

typedef struct {
    unsigned bit;
    const char *name, *value, *help; /* value: "FILE" or "cl|cu"; NULL if it takes none */
    size_t field; /* the offset in cli_options of the string that keeps its value; else 0 */
} cli_flag;

/* Each accepted flag in turn, then NULL. Start `at` from 0. */
const cli_flag *options_next_flag(unsigned accepted, size_t *at);

#endif
