#include "tests/sweeps.h"

#include <stdio.h>
#include <stdlib.h>

#include "tests/teaching.h"

#define PROGRAM KB_BUILD_DIR "/kernelbook"

typedef struct {
    const char *set_up; /* a script, run once */
    const char *renew;  /* likewise before each shortage */
    const char *argv[12];
    const char *result;   /* a script that prints the result */
    const char *truth;    /* what it should print */
    const char *withheld; /* or else, as an extended regular expression for each line */
    const char *intact;   /* a script that fails if the user has lost something; may be NULL */
} scenario;

#define EMPTY_CACHE "rm -rf cache/*"
#define CLASS_ARGUMENTS PROGRAM, "class", "class.tar", "--out=out", "--jobs=1"
#define VERDICT_AND_SCORE "jq -r '.exercises[0]? // . | \"\\(.verdict) \\(.score)\"' stdout"
#define ANSWER "work/03-add/add/add.cl"

static const scenario scenarios[SCENARIOS] = {
    [CHECKING_A_KERNEL] = {":",
                           EMPTY_CACHE,
                           {PROGRAM, "check", "add", "other/add.cl", "--json"},
                           VERDICT_AND_SCORE,
                           "pass 10\n",
                           "not-checked 0"},
    [GRADING_A_ZIP_WITH_HOST_CODE] = {"tar czf lab.tar.gz student",
                                      EMPTY_CACHE,
                                      {PROGRAM, "grade", "lab.tar.gz", "--only=add",
                                       "--format=json"},
                                      VERDICT_AND_SCORE,
                                      "pass 10\n",
                                      "not-checked 0"},
    [GRADING_A_WHOLE_PROGRAM] = {"cp -r \"$BOOK\"/exercises/*/add-raw-cuda book/exercises/03-add\n"
                                 "cp \"$BOOK\"/solutions/*/add-raw-cuda/add-raw-cuda.cu student",
                                 EMPTY_CACHE,
                                 {PROGRAM, "grade", "student", "--only=add-raw-cuda",
                                  "--format=json"},
                                 VERDICT_AND_SCORE,
                                 "pass 10\n",
                                 "not-checked 0"},
    [GRADING_A_CLASS] =
        {"tar cf class.tar other crasher",
         "rm -rf out",
         {CLASS_ARGUMENTS},
         "if [ -d out ]; then find out -name add.json | sort |\n"
         "xargs -r jq -r .result.verdict; fi\n"
         "if [ -f out/grades.csv ]; then tail -n +2 out/grades.csv | tr -d '\\r' |\n"
         "cut -d, -f1,3-; fi",
         "crash\npass\ncrasher,0,0\nother,10,10\n",
         "crash|pass|not-checked|crasher,0,0|other,10,10|[a-z]+,,"},
    [REGRADING_OVER_AN_EDIT] = {"mkdir spare; tar cf class.tar other spare\n"
                                "\"" PROGRAM "\" class class.tar --out=graded",
                                "rm -rf out; cp -r graded out; echo mine >out/grades.csv",
                                {CLASS_ARGUMENTS},
                                "grep -h 'other\\|mine' out/grades.csv* | cut -d, -f1,3 | sort",
                                "mine\nother,10\n",
                                "mine|other,|other,10",
                                "[ -s out/grades.csv ]; grep -q mine out/grades.csv*"},
    [RESETTING] = {"\"" PROGRAM "\" init work; mv work fresh",
                   "rm -rf work; cp -r fresh work; echo mine >" ANSWER,
                   {PROGRAM, "reset", "add"},
                   "grep -l mine " ANSWER "*",
                   ANSWER ".kept-1\n",
                   ANSWER,
                   "grep -q mine " ANSWER " || { grep -q mine " ANSWER ".kept-1\n"
                   "cmp " ANSWER " book/exercises/03-add/add/add.cl; }"},
};

/* Gives what is wrong; NULL if nothing is. */
static const char *try_once(const scenario *s, shortage wanted, short_run *run)
{
    typed(s->renew);
    *run = run_short_of(wanted, s->argv);
    if (run->exit_code == 1 || run->exit_code == 2)
        return "the exit status blames the user";
    char *script = kb_format("(set -e; %s) || echo lost", s->intact ? s->intact : ":");
    bool is_intact = !*typed(script);
    free(script);
    if (!is_intact)
        return "a file is lost";
    script = kb_format("(%s) | grep -Evx '%s' || true", s->result, s->withheld);
    const char *result = typed(s->result);
    bool is_sound = strcmp(result, s->truth) == 0 || (!*result && run->exit_code != 0) ||
                    (*result && !*typed(script));
    free(script);
    if (!is_sound)
        return "the result is false";
    if (run_short_of((shortage){SHORT_OF_PROCESSES}, s->argv).exit_code != 0 ||
        strcmp(typed(s->result), s->truth) != 0)
        return "the next run does not give the true result";
    return NULL;
}

static size_t count_failure(const scenario *s, shortage wanted)
{
    short_run run;
    const char *fault = try_once(s, wanted, &run);
    if (fault) {
        printf("kernelbook %s %s, call %zu%s (%s): %s\n%.900s\n", s->argv[1], s->argv[2],
               wanted.first, wanted.lasts ? " and later" : "", run.struck.text, fault,
               typed("cat stderr; grep -hs '\"message\\|\"verdict' stdout out/results/*/*.json || "
                     "true"));
        fflush(stdout);
    }
    return fault != NULL;
}

static void set_up(const scenario *s)
{
    submit_host("", "abort();");
    typed("cp -r student crasher");
    submit_host("", "FILE *notes = fopen(\"notes\", \"w\"); char *memory = malloc(1 << 20);\n"
                    "memory[0] = 0; fputs(memory, notes); fclose(notes); free(memory);");
    typed(s->set_up);
}

void sweep(scenario_name name, shortage_kind kind, size_t sample)
{
    NEEDS_MACHINE((machine){0});
    SKIP_UNLESS(can_cause_shortages() && !*typed("command -v jq >/dev/null || echo no"),
                "it needs jq, and seccomp's notifications");
    const scenario *s = &scenarios[name];
    set_up(s);
    if (name == GRADING_A_CLASS) /* so that the count is that of every later run */
        run_short_of((shortage){kind}, s->argv);
    typed(s->renew);
    size_t calls = run_short_of((shortage){kind}, s->argv).calls, failures = 0;
    ck_assert_str_eq(typed(s->result), s->truth);
    ck_assert(calls > 0 || name == RESETTING);
    size_t count = sample ? KB_MIN(sample, calls) : calls;
    for (size_t i = 0; i < count; i++) {
        size_t first = 1 + (2 * i + 1) * calls / (2 * count);
        for (int lasts = 0; lasts < 2; lasts++)
            if (!sample || (i + kind + name) % 2 == (size_t)lasts)
                failures += count_failure(s, (shortage){kind, first, lasts});
    }
    if (getenv("CK_VERBOSITY"))
        printf("scenario %d, shortage %d: %zu of %zu calls\n", name, kind, count, calls);
    fflush(stdout);
    ck_assert_uint_eq(failures, 0);
}
