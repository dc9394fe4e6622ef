/* The judge: gives one answer to one exercise a verdict, findings and a score.
 *
 *   * Fill in a judge_request, call judge_check(), and free the result with judge_result_free().
 *   * judge_profile() does the same, and also gives what each launch costs.
 *   * judge_verify() tests an exercise itself, by checking answers whose verdicts are known.
 * Whatever the answer does, the call returns. A failure of ours is `not-checked`, never `wrong`.
 *
 * A check is three processes. This one holds the spec and the expected values, and runs none of
 * the learner's code. A confined host process runs the host code, whose runtime calls go to a
 * confined device process, which runs the kernels.
 *
 * judge.c has the stages of a check in order. Each part uses only those before it:
 *   spec/      turns an exercise's spec.c and a case's parameters into data and expected values
 *   build/     reads the learner's files, and compiles the spec and the host program
 *   execute/   starts the two children, and runs a case in them
 *   diagnose/  has a case run, and says whether the run was right, and if not, why
 *   cases/     chooses the cases and their order, and keeps the clearest finding
 *   score/     times the full size, runs it whole, and awards the points
 *   verify/    judge_verify() */
#ifndef GRADER_JUDGE_JUDGE_H
#define GRADER_JUDGE_JUDGE_H

#include "exercise/exercise.h"
#include "kb_cost.h"
#include "result/result.h"

/* ---- Checking an answer ---- */

typedef enum {
    JUDGE_CONFIRMING,  /* all the small cases have passed, and larger sizes are still to run */
    JUDGE_TAKING_LONG, /* a run has passed its first limit */
} judge_stage;

typedef struct {
    const exercise *exercise;
    kb_language language;    /* required */
    const char *kernel_path; /* NULL for the starter's; a file that isn't there is `missing` */
    const char *host_path;   /* likewise */
    const char *device;      /* NULL for "sim" */
    uint64_t seed;
    const char *absence;       /* if set, why there is nothing to judge: the result is `missing` */
    const guess_list *guesses; /* made in finding the files, for the result; may be NULL */

    /* For debugging: run one case, and keep its printf output. */
    const char *case_name; /* a visible case */
    const char *size;      /* "1000" for every size, "33x65" in order, or "rows=33,cols=65" */
    bool one_thread;       /* printf speaks only for the thread with this global id */
    size_t thread[3];

    bool skip_speed;    /* stop before the full size; speed is then not scored */
    bool skip_large;    /* leave out the large cases, and the whole run of the full size */
    bool stop_early;    /* once the cause of a failure is known, leave the other groups unrun */
    bool skip_launches; /* as if every kernel were empty */
    bool for_partial_credit; /* no group stays passed if the host did its work */
    /* Of an answer that fails, count each case that passes, or is right but unsafe. With
     * `for_partial_credit`, `credits_cases` makes those counts as sure as a group's status. */
    bool counts_cases, credits_cases;

    /* May be NULL. The text is a clause for the learner. */
    void (*on_stage)(void *context, judge_stage stage, const char *text);
    void *context;
} judge_request;

/* Gives a result, to be freed, whatever the submission or the machine does. Fails only on a usage
 * error (KB_INVALID): an unknown case or device, a bad size, a language that the exercise lacks. */
kb_status judge_check(const judge_request *request, judge_result *out);

/* Whether an answer that fails, with right outputs in so many cases, is worth a teacher's look. */
bool judge_is_near_miss(size_t right_cases, size_t all_cases);

/* KB_INVALID unless it is NULL, or spelled as a device's id. */
kb_status judge_check_device(const char *device);

/* ---- Speed ---- */

typedef struct {
    char *file;   /* the kernel file, as the costs' lines name it */
    char *source; /* its text */
    char *size;   /* "n = 67108864" */
    bool extrapolated;
    size_t launch_count; /* 0 unless the submission passed */
    kb_launch_cost *launches;
    double reference_microseconds; /* the solution's at the full size; else 0 */
} judge_costs;

/* Like judge_check() on `sim`, and also gives what each launch costs: at the case or size asked
 * for, else at the full size, else (if speed is not scored) in the largest visible case. */
kb_status judge_profile(const judge_request *request, judge_result *result, judge_costs *out);
void judge_costs_free(judge_costs *costs);

/* The share of the points for speed that a time earns. */
double judge_speed_share(double microseconds, double reference_microseconds);

/* The solution's modelled time, for a handout to store. KB_UNSUPPORTED, with the cause, if it
 * cannot be had. */
kb_status judge_reference_time(const exercise *ex, kb_language language, double *microseconds);

/* ---- Writing exercises ---- */

/* The malloc'd folder whose runtime/include and grader/include a spec and a host are compiled with:
 * the one above `tools`, else `tree`. */
char *judge_headers_dir(const char *tools, const char *tree);

typedef enum { VERIFY_OK, VERIFY_FAILED, VERIFY_SKIPPED } verify_outcome;

typedef struct {
    const exercise *exercise;
    const char *claim; /* "mistakes/no-guard.cl is unsafe" */
    verify_outcome outcome;
    const char *detail; /* why it failed or was skipped; else "" */
} verify_step;

typedef struct {
    const char *device; /* the real device on which solutions must pass too; NULL for "opencl" */
    bool sim_only;      /* use no real device */
    bool is_quick; /* of the answers that should pass, only the solutions run the large sizes */
    void (*on_step)(void *context, const verify_step *step);
    void *context;
} verify_options;

/* Proves that the starter and a kernel that does nothing fail, the solution earns full marks, other
 * right answers pass, and each mistake gets its finding. Returns how many steps failed. */
size_t judge_verify(const exercise *ex, const verify_options *options);

#endif
