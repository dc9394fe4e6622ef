/* Calls spec_review(), and serves the calls by which it names lines and runs its helper. */
#include "base/base.h"
#include "judge/build/build.h"
#include "judge/diagnose/checks.h"

struct review_context {
    build_dir *build;
    const source_file *host;
    decision *decision;
};

void call_spec_review(build_dir *build, const source_file *host, spec_case *c, const spec_run *run,
                      decision *d)
{
    const struct review_context context = {build, host, d};
    c->review = &context;
    build->spec.review(c, run);
    c->review = NULL;
}

/* Only the first thing that goes wrong is reported. */
static bool may_report(spec_case *c)
{
    if (!c->review)
        spec_case_misuse(c, "only spec_review() may report a fault or run the helper");
    return !c->misuse && !c->broken_rule && c->review->decision->verdict == VERDICT_PASS;
}

bool spec_fault(spec_case *c, const spec_finding *finding, const char *format, ...)
{
    if (!may_report(c))
        return false;
    va_list args;
    va_start(args, format);
    char *message = spec_case_word_rule(c, format, args);
    va_end(args);
    decision *d = c->review->decision;
    decide(d, finding->unsafe ? VERDICT_UNSAFE : VERDICT_WRONG, KB_FINDING_RULE, "%s", message);
    if (finding->kind)
        kb_finding_set_name(decision_latest(d), finding->kind);
    free(message);
    for (size_t i = 0; i < KB_COUNT(finding->places); i++)
        if (i == 0 || finding->places[i].line)
            finding_add_place(decision_latest(d), c->review->host, finding->places[i].line, 0,
                              finding->places[i].label);
    return finding->advice && advise(d, "%s", finding->advice);
}

bool spec_run_helper(spec_case *c, const void *input, size_t input_size, void *output,
                     size_t output_size)
{
    return may_report(c) && helper_run(c->review->build, input, input_size, output, output_size,
                                       c->review->decision);
}
