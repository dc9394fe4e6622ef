#include "result/decision.h"

#include "base/base.h"

bool decide(decision *r, verdict value, kb_finding_kind kind, const char *format, ...)
{
    kb_finding *finding = KB_PUSH(r->findings, r->count);
    finding->kind = kind;
    finding->message = KB_FORMAT_ARGUMENTS(format);
    r->verdict = value;
    r->clarity = CAUSE_CERTAIN;
    return false;
}

kb_finding *decision_latest(decision *r)
{
    return &r->findings[r->count - 1];
}

bool advise(decision *r, const char *format, ...)
{
    kb_finding *finding = decision_latest(r);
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

void decision_free(decision *r)
{
    for (size_t i = 0; i < r->count; i++)
        kb_finding_free(&r->findings[i]);
    free(r->findings);
    *r = (decision){0};
}
