/* All that the judge has to say about one submission. Reports are printed from this alone.
 *
 * Strings are malloc'd, and NULL where they don't apply. Any of them may hold bytes that the
 * learner chose, control characters and bad UTF-8 included. */
#ifndef GRADER_RESULT_JUDGE_RESULT_H
#define GRADER_RESULT_JUDGE_RESULT_H

#include "diagnostic/diagnostic.h"
#include "result/guesses.h"

typedef enum {
    VERDICT_PASS,
    VERDICT_WRONG,
    VERDICT_UNSAFE,
    VERDICT_COMPILE_ERROR,
    VERDICT_CRASH,
    VERDICT_TIMEOUT,
    VERDICT_MISSING,
    VERDICT_NOT_CHECKED, /* our fault or the machine's; the first finding says what */
    VERDICT_COUNT,
} verdict;

/* "pass", "compile-error" and so on. */
const char *verdict_name(verdict value);

typedef enum { GROUP_NOT_RUN, GROUP_PASSED, GROUP_FAILED } group_status;

typedef struct {
    char *name;
    bool hidden; /* all of its cases are */
    group_status status;
    size_t passed, total;    /* cases; after a failure, some may not be run */
    size_t right_but_unsafe; /* cases whose outputs are right despite a kernel's hazard */
} result_group;

typedef enum { SPEED_NONE, SPEED_MODEL, SPEED_MEASURED } speed_source;

typedef struct {
    speed_source source;
    double microseconds, reference_microseconds;
    bool extrapolated; /* from two smaller sizes */
    char *gpu;         /* the one modelled or measured */
    char *size;        /* "n = 67108864" */
    char *bottleneck;  /* one sentence, if a pass lost speed marks */
} result_speed;

enum {
    CHECK_OUTPUTS = 1 << 0,     /* "outputs" */
    CHECK_SAFETY = 1 << 1,      /* "safety": the simulator's */
    CHECK_FULL_SIZE = 1 << 2,   /* "full-size" */
    CHECK_HOST_MEMORY = 1 << 3, /* "host-memory": the learner's host code ran under ASan */
    CHECK_RULES = 1 << 4,       /* "rules": the exercise's own, over the calls and the counts */
    CHECK_DEVICE = 1 << 5,      /* "device": outputs on a real device */
    CHECK_SPEED = 1 << 6,       /* "speed" */
    CHECK_END = 1 << 7,
};

/* The quoted name above, for one bit. */
const char *check_name(unsigned check);

typedef struct {
    char *exercise;
    kb_language language;
    bool reword;       /* the names of its groups of cases are to be shown in CUDA's words */
    bool host_only;    /* there is no kernel file, so the language means nothing */
    char *device;      /* the id asked for */
    char *device_name; /* of a real device */
    char *compiler;    /* the simulator's: "clang 14.0.6" */
    uint64_t seed;
    bool partial; /* only --case or --size ran, so nothing is scored and it solves nothing */

    verdict verdict;
    double score, max_score;
    double correctness_score, correctness_max;
    double speed_score, speed_max;
    result_speed speed;
    unsigned checks;
    char *checked_size; /* of a pass, where a larger size had to give way to it: "n = 4194304" */

    size_t finding_count; /* the cause comes first; a pass has one for each deduction */
    kb_finding *findings;
    size_t warning_count; /* these never change the score */
    kb_finding *warnings;
    size_t note_count; /* on how it was checked: "outputs alone: ..." */
    char **notes;
    guess_list guesses; /* on which files were taken, and how they were read */
    size_t group_count;
    result_group *groups;

    char *output; /* printf of the failing case, or of the one case asked for */
    bool output_truncated;
} judge_result;

void judge_result_free(judge_result *result);

#endif
