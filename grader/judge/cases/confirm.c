/* A compiler or a host program that is refused memory, a file or a process fails as if the source
 * were at fault, and its word on that cannot be taken. A shortage that lasts shows when we ask for
 * the same things. One that has passed does not strike the same case twice. */
#include "base/base.h"
#include "confine/confine.h"
#include "judge/cases/cases.h"

/* The watcher measures these itself, and they are slow to reach. */
static bool passed_a_limit(const decision *d)
{
    kb_finding_kind kind = d->findings[0].kind;
    return d->verdict == VERDICT_TIMEOUT || kind == KB_FINDING_MEMORY_LIMIT ||
           kind == KB_FINDING_OUTPUT_LIMIT || kind == KB_FINDING_THREAD_LIMIT ||
           kind == KB_FINDING_DEVICE_LIMIT;
}

static bool could_be_the_machines(const session *s, const decision *d)
{
    if (d->verdict == VERDICT_PASS || d->verdict == VERDICT_NOT_CHECKED || passed_a_limit(d))
        return false;
    return d->verdict == VERDICT_COMPILE_ERROR || (s->submission->own_host && s->is_sim);
}

static bool agree(const decision *a, const decision *b)
{
    return a->verdict == b->verdict &&
           (a->verdict == VERDICT_PASS || a->findings[0].kind == b->findings[0].kind);
}

static void swap(trial *a, trial *b)
{
    trial held = *a;
    *a = *b;
    *b = held;
}

/* Host code can also fail only now and then by itself, so two passes do not clear it. */
static void withhold_pass(const session *s, const decision *failure, decision *d)
{
    if (d->verdict != VERDICT_PASS || !s->submission->own_host)
        return;
    decide_not_checked(d, "a case failed once (%s), and then passed twice",
                       kb_finding_name(failure->findings));
    advise(d, "Either the machine ran short of something, or the host code depends on chance, "
              "as on a variable that is never set. Check it again.");
}

void confirm_failure(session *s, const exercise_case *params, const trial_options *options,
                     trial *t)
{
    if (options->run.skip_launches || !could_be_the_machines(s, &t->decision) ||
        !confine_has_headroom(s->build->dir))
        return;
    trial second, third = {0};
    trial_run(s, params, options, &second);
    if (!agree(&t->decision, &second.decision)) {
        trial_run(s, params, options, &third);
        if (agree(&second.decision, &third.decision)) {
            withhold_pass(s, &t->decision, &third.decision);
            swap(t, &third);
        }
    }
    trial_free(&third);
    trial_free(&second);
}
