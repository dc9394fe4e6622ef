/* Speed on a GPU, by the device's own clock. */
#include <stdlib.h>

#include "base/base.h"
#include "judge/cases/cases.h"
#include "judge/score/score.h"

enum { ROUNDS = 3, FULL_SIZE_SECONDS = 60 };

/* A kernel that the model puts beyond this keeps its modelled time. */
#define LONGEST_MEASURED_MICROSECONDS 5e6

/* Runs the full size on fresh inputs, checks it, and lowers *best. All of the learner's output is
 * compared once. */
static void time_once(job *j, session *s, unsigned round, double *best, decision *d)
{
    trial_options options = job_trial_options(j);
    options.coverage = s == &j->real && round == 0 ? COVER_LARGE : COVER_SPOTS;
    options.seed = kb_mix(j->request->seed, round);
    options.run.time_launches = true;
    options.run.wall_seconds = FULL_SIZE_SECONDS;
    trial t;
    trial_run(s, &j->exercise->full, &options, &t);
    if (t.is_too_large) {
        job_note(j, "on the GPU, only spots of the full size were compared");
        options.coverage = COVER_SPOTS;
        trial_free(&t);
        trial_run(s, &j->exercise->full, &options, &t);
    }
    j->full_size_ran_whole |= options.coverage == COVER_LARGE && t.decision.verdict == VERDICT_PASS;
    *best =
        fmin(*best, t.run.served.measured_microseconds + transfer_microseconds(&t.run.served.log));
    decision_move(d, &t.decision);
    trial_free(&t);
}

/* The learner's kernel has run on this device already, so the solution gets a run too. */
static bool warm_up(job *j, session *s, decision *d)
{
    trial_options options = job_trial_options(j);
    trial t;
    trial_run(s, &j->exercise->smaller[0], &options, &t);
    decision_move(d, &t.decision);
    trial_free(&t);
    return d->verdict == VERDICT_PASS || job_blame_solution(d);
}

static void alternate(job *j, session *solution, double *own, double *reference)
{
    decision *d = &j->decision;
    for (unsigned round = 0; round < ROUNDS && d->verdict == VERDICT_PASS; round++) {
        time_once(j, solution, round, reference, d);
        if (d->verdict != VERDICT_PASS)
            job_blame_solution(d);
        else
            time_once(j, &j->real, round, own, d);
    }
}

bool measure_speed(job *j)
{
    result_speed *speed = &j->result->speed;
    if (speed->source == SPEED_MODEL && speed->microseconds > LONGEST_MEASURED_MICROSECONDS) {
        job_note(j, "too slow to time on the GPU at the full size, so the time is modelled");
        return true;
    }
    session solution = {0};
    double own = INFINITY, reference = INFINITY;
    if (job_open_solution(j, j->real.device_id, &solution, &j->decision) &&
        warm_up(j, &solution, &j->decision))
        alternate(j, &solution, &own, &reference);
    session_close(&solution);
    if (j->decision.verdict == VERDICT_TIMEOUT) {
        decision_free(&j->decision);
        job_note(j, "the full size was stopped after %d seconds, unchecked", FULL_SIZE_SECONDS);
        own = FULL_SIZE_SECONDS * 1e6;
    }
    if (j->decision.verdict != VERDICT_PASS)
        return false;
    free(speed->gpu);
    speed->gpu = kb_strdup(j->real.hello.info.name);
    speed->source = SPEED_MEASURED;
    speed->extrapolated = false;
    speed->microseconds = own;
    speed->reference_microseconds = reference;
    return true;
}
