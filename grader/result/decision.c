#include "result/decision.h"

#include "base/base.h"

bool decide(decision *d, verdict value, kb_finding_kind kind, const char *format, ...)
{
    kb_finding *finding = KB_PUSH(d->findings, d->count);
    finding->kind = kind;
    finding->message = KB_FORMAT_ARGUMENTS(format);
    d->verdict = value;
    d->clarity = CAUSE_CERTAIN;
    return false;
}

bool decide_shortage(decision *d)
{
    decide_not_checked(d, "%s", kb_shortages.latest.text);
    return advise(d, "The machine ran short, which says nothing about the answer. Try again once "
                     "it has space and memory; TMPDIR chooses the temporary folder.");
}

kb_finding *decision_latest(decision *d)
{
    return &d->findings[d->count - 1];
}

bool advise(decision *d, const char *format, ...)
{
    kb_finding *finding = decision_latest(d);
    free(finding->advice);
    finding->advice = KB_FORMAT_ARGUMENTS(format);
    return false;
}

void decision_move(decision *to, decision *from)
{
    decision_free(to);
    *to = *from;
    *from = (decision){0};
}

void decision_free(decision *d)
{
    for (size_t i = 0; i < d->count; i++)
        kb_finding_free(&d->findings[i]);
    free(d->findings);
    *d = (decision){0};
}
