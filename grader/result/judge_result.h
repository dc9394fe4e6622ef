/* All that the judge has to say about one submission. Reports are printed from this alone.
 *
 * Strings are malloc'd, and NULL where they don't apply. Any of them may hold bytes that the
 * learner chose, control characters and bad UTF-8 included. */
#ifndef GRADER_RESULT_JUDGE_RESULT_H
#define GRADER_RESULT_JUDGE_RESULT_H

#include "kb.h"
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

typedef struct {
    char *file;            /* the learner's own name for it, without folders */
    unsigned line, column; /* 0 if unknown */
    char *source;          /* the text of that line */
    char *label;           /* what happened here: "thread 3 of group 0 writes sums[3]" */
} result_place;

/* What a cell of a mismatch map shows. One that stands for several elements shows the worst. */
enum { MAP_RIGHT = '.', MAP_WRONG = 'X', MAP_UNWRITTEN = '?' };

typedef struct {
    char *array;                    /* "c" */
    size_t rows, cols;              /* of the array; one row if it is a vector */
    size_t right, wrong, unwritten; /* elements */
    size_t width, height;           /* cells; at most 64 by 16 */
    size_t cell_rows, cell_cols;    /* elements in a cell */
    char *cells;                    /* `height` lines, each ending in \n; a vector's lines wrap */
} mismatch_map;

typedef struct {
    char *kind;             /* "race", "mismatch", "compile" and so on */
    char *message;          /* whole without the places; may have several lines */
    char *advice;           /* what to change */
    char *pattern;          /* of a mismatch: "missed-tail", "transposed" and so on */
    size_t place_count;     /* 0 to 2 */
    result_place places[2]; /* the first is the finding's own file and line */
    char *case_name;        /* for --case; NULL if the case is hidden, or there is none */
    char *case_text;        /* "n = 257", or "a hidden case" */
    mismatch_map *map;
} result_finding;

typedef enum { GROUP_NOT_RUN, GROUP_PASSED, GROUP_FAILED } group_status;

typedef struct {
    char *name;
    bool hidden; /* all of its cases are */
    group_status status;
    size_t passed, total; /* cases; after a failure, some may not be run */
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

    size_t finding_count; /* the cause comes first; a pass has one for each deduction */
    result_finding *findings;
    size_t warning_count; /* these never change the score */
    result_finding *warnings;
    size_t note_count; /* on how it was checked: "outputs alone: ..." */
    char **notes;
    guess_list guesses; /* on which files were taken, and how they were read */
    size_t group_count;
    result_group *groups;

    char *output; /* printf of the failing case, or of the one case asked for */
    bool output_truncated;
} judge_result;

void result_finding_free(result_finding *finding);
void judge_result_free(judge_result *result);

#endif
