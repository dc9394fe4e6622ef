/* Judges one submission of one exercise. */
#ifndef GRADER_JUDGE_JUDGE_H
#define GRADER_JUDGE_JUDGE_H

#include "exercise/exercise.h"
#include "result/result.h"
#include "sim/cost/cost.h"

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
    bool stop_early;    /* once the cause of a failure is known, leave the other groups unrun */
    bool skip_launches; /* as if every kernel were empty */
    bool for_partial_credit; /* no group stays passed if the host did its work */
} judge_request;

/* Gives a result, to be freed, whatever the submission or the machine does. Fails only on a usage
 * error (KB_INVALID): an unknown case or device, a bad size, a language that the exercise lacks. */
kb_status judge_check(const judge_request *request, judge_result *out);

/* KB_INVALID unless it is NULL, or spelled as a device's id. */
kb_status judge_check_device(const char *device);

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

#endif
