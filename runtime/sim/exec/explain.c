/* Turns a launch's faults into findings, the cause first and its echoes dropped. */
#include <inttypes.h>

#include "sim/exec/words.h"

static void explain_unsupported(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    sim_add_place(out, launch, fault->who, "");
    SIM_MESSAGE(out, "the simulator does not support %s", fault->as.text);
}

static void explain_division(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    kb_phrase what =
        kb_say("%s divides an integer by zero", sim_say_actor(launch, fault->who).text);
    sim_add_place(out, launch, fault->who, what.text);
    SIM_MESSAGE(out, "%s%s", what.text, sim_say_others(fault).text);
    SIM_ADVICE(out, "A GPU does not stop at this; it carries on with a meaningless result. The %% "
                    "operator divides too. Check what the divisor is at the smallest sizes.");
}

static void explain_trap(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    kb_phrase who = sim_say_actor(launch, fault->who);
    sim_add_place(out, launch, fault->who, kb_say("%s stops here", who.text).text);
    if (fault->as.text[0])
        SIM_MESSAGE(out, "%s fails the assertion %s", who.text, fault->as.text);
    else
        SIM_MESSAGE(out,
                    "%s reaches a trap, or the end of a function that should have returned a value",
                    who.text);
}

static void explain_output(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    sim_add_place(out, launch, fault->who, "this printf passes the limit");
    SIM_MESSAGE(out, "the kernel prints more than the %zu bytes that it may", launch->output_limit);
    SIM_ADVICE(out, "Every thread runs the printf. Remove it, or print from one thread only.");
}

static void explain_timeout(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    kb_phrase who = sim_say_actor(launch, fault->who);
    unsigned loop = sim_site_of(launch, fault->who)->loop_line;
    sim_add_place(out, launch, fault->who, kb_say("%s is still running", who.text).text);
    if (loop == 0) {
        SIM_MESSAGE(out, "the launch is not done after %" PRIu64 " warp instructions",
                    launch->instruction_limit);
        SIM_ADVICE(out, "Check that the launch has no more groups than the work needs.");
        return;
    }
    if (loop != out->places[0].line) {
        out->places[0].line = loop;
        out->places[0].column = 0;
    }
    if (fault->as.is_endless)
        SIM_MESSAGE(out,
                    "%s can never leave this loop: it has come round to exactly the same values",
                    who.text);
    else
        SIM_MESSAGE(
            out, "%s is still in this loop after the launch has run %" PRIu64 " warp instructions",
            who.text, launch->instruction_limit);
    SIM_ADVICE(out, "Check that the loop's variable moves towards its end (a stride that halves "
                    "stays at 0, and an unsigned one is always >= 0), and that no thread waits for "
                    "something that never happens.");
}

static const struct {
    const char *name;
    sim_explainer *explain;
} kinds[KB_FINDING_KINDS] = {
    [KB_FINDING_UNSUPPORTED] = {"unsupported", explain_unsupported},
    [KB_FINDING_BARRIER_DIVERGENCE] = {"barrier-divergence", sim_explain_divergence},
    [KB_FINDING_SIGNED_OVERFLOW] = {"signed-overflow", sim_explain_overflow},
    [KB_FINDING_OUT_OF_BOUNDS] = {"out-of-bounds", sim_explain_bounds},
    [KB_FINDING_MISALIGNED] = {"misaligned", sim_explain_misaligned},
    [KB_FINDING_INPUT_MODIFIED] = {"input-modified", sim_explain_permission},
    [KB_FINDING_WRITE_ONLY_READ] = {"write-only-read", sim_explain_permission},
    [KB_FINDING_RACE] = {"race", sim_explain_race},
    [KB_FINDING_UNINITIALIZED] = {"uninitialized", sim_explain_uninitialized},
    [KB_FINDING_DIVISION_BY_ZERO] = {"division-by-zero", explain_division},
    [KB_FINDING_TRAP] = {"trap", explain_trap},
    [KB_FINDING_OUTPUT_LIMIT] = {"output-limit", explain_output},
    [KB_FINDING_TIMEOUT] = {"timeout", explain_timeout},
    [KB_FINDING_MISSING_FLUSH] = {"missing-flush", NULL},
    [KB_FINDING_STAGING_REUSE] = {"staging-reuse", NULL},
    [KB_FINDING_EARLY_READ] = {"early-read", NULL},
    [KB_FINDING_MISSING_WAIT] = {"missing-wait", NULL},
};

const char *kb_finding_name(kb_finding_kind kind)
{
    return kind < KB_FINDING_KINDS ? kinds[kind].name : "unknown";
}

/* Whether garbage, or a made-up value, had already been let loose when this fault was met. */
static bool follows_bad_value(const sim_fault *faults, kb_finding_kind kind)
{
    static const kb_finding_kind sources[] = {KB_FINDING_OUT_OF_BOUNDS, KB_FINDING_MISALIGNED,
                                              KB_FINDING_UNINITIALIZED,
                                              KB_FINDING_DIVISION_BY_ZERO};
    for (size_t i = 0; i < KB_COUNT(sources); i++)
        if (faults[sources[i]].rank && faults[sources[i]].rank < faults[kind].rank)
            return true;
    return false;
}

static bool is_echo(const sim_fault *faults, kb_finding_kind kind)
{
    const sim_fault *race = &faults[KB_FINDING_RACE];
    switch (kind) {
    case KB_FINDING_UNINITIALIZED: /* the write came too late, or was refused */
        return (race->rank && race->object == faults[kind].as.garbage.origin.object) ||
               follows_bad_value(faults, kind);
    case KB_FINDING_DIVISION_BY_ZERO:
    case KB_FINDING_TRAP:
    case KB_FINDING_UNSUPPORTED:
        return follows_bad_value(faults, kind);
    default:
        return false;
    }
}

size_t sim_explain(const sim_launch *launch, kb_finding findings[KB_FINDING_KINDS])
{
    const sim_fault *faults = launch->faults.of_kind;
    const sim_fault *unset = &faults[KB_FINDING_UNINITIALIZED];
    size_t count = 0;

    /* Threads that skip a barrier go wrong before the others are seen to be waiting at it, unless
     * it was garbage that sent them apart. */
    bool split_by_garbage =
        unset->rank == 1 && unset->as.garbage.use == SIM_AS_BRANCH &&
        launch->objects[unset->as.garbage.origin.object].variable.space == SIM_PRIVATE;
    for (unsigned rank = 0; rank <= launch->faults.count; rank++)
        for (kb_finding_kind kind = 0; kind < KB_FINDING_KINDS; kind++) {
            bool leads = kind == KB_FINDING_BARRIER_DIVERGENCE && !split_by_garbage;
            if (faults[kind].rank == 0 || (leads ? 0 : faults[kind].rank) != rank ||
                is_echo(faults, kind))
                continue;
            findings[count] = (kb_finding){.kind = kind};
            kinds[kind].explain(launch, &faults[kind], &findings[count++]);
        }
    return count;
}
