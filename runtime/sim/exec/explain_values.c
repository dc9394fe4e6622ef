/* Words for values that were never set, or that overflowed. */
#include <inttypes.h>
#include <string.h>

#include "sim/exec/words.h"

static kb_phrase say_use(const sim_launch *launch, const sim_fault *fault)
{
    switch (fault->as.garbage.use) {
    case SIM_AS_BRANCH:
        return kb_say("decides a branch");
    case SIM_AS_ADDRESS:
        return kb_say("is used in an index");
    case SIM_AS_DIVISOR:
        return kb_say("is used as a divisor");
    case SIM_AS_LANE:
        return kb_say("is used as a mask of lanes");
    default:
        return kb_say("ends up in %s", sim_say_element(launch, fault->object, fault->offset).text);
    }
}

static void advise_on_memory(const sim_launch *launch, const sim_variable *variable,
                             kb_finding *out)
{
    if (variable->space == SIM_LOCAL)
        SIM_ADVICE(out,
                   "Local memory starts as garbage. Have the group write every element of %s "
                   "that it will read, then wait at a barrier; a thread with no input should "
                   "store a neutral value, such as 0.",
                   variable->name);
    else if (variable->space == SIM_GLOBAL)
        SIM_ADVICE(out,
                   "A buffer starts as garbage until something writes it. Build the result in "
                   "a variable and store it with =, or give %s a value first.",
                   variable->name);
    else if (variable->rank > 0)
        SIM_ADVICE(
            out,
            "Each thread has its own %s, which starts as garbage, not as 0. Give a value to "
            "every element that is read, or declare it %s if the group is meant to share it.",
            variable->name, launch->language == KB_CUDA ? "__shared__" : "__local");
    else
        SIM_ADVICE(out,
                   "A variable starts as garbage, not as 0. Give %s a value on every path, "
                   "best where it is declared.",
                   variable->name);
}

void sim_explain_uninitialized(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    const sim_origin *origin = &fault->as.garbage.origin;
    kb_phrase who = sim_say_actor(launch, origin->who), use = say_use(launch, fault), cause;

    if (origin->kind == SIM_FROM_SHUFFLE) {
        cause = kb_say("%s shuffles from lane %" PRId64 ", which is not taking part", who.text,
                       origin->offset);
        SIM_ADVICE(out,
                   "A lane that has returned, or is outside the mask, gives garbage. Let every "
                   "lane run the shuffle, with a neutral value where it has no element.");
    } else if (strcmp(launch->objects[origin->object].variable.name, "retval") == 0) {
        cause = kb_say("%s leaves a function without its result", who.text);
        SIM_ADVICE(out, "Return a value on every path through the function.");
    } else {
        cause = kb_say("%s reads %s before anything has written it", who.text,
                       sim_say_element(launch, origin->object, origin->offset).text);
        advise_on_memory(launch, &launch->objects[origin->object].variable, out);
    }
    sim_add_place(out, launch, origin->who, cause.text);
    sim_add_place(out, launch, fault->who, kb_say("the garbage %s", use.text).text);
    SIM_MESSAGE(out, "%s, and on line %u the garbage %s", cause.text, out->places[1].line,
                use.text);
}

void sim_explain_overflow(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    const sim_origin *origin = &fault->as.garbage.origin;
    int64_t a = origin->operands[0], b = origin->operands[1];
    int symbol = origin->op == SIM_ADD ? '+' : origin->op == SIM_SUB ? '-' : '*';
    int64_t exact = symbol == '+' ? a + b : symbol == '-' ? a - b : a * b;
    kb_phrase cause = kb_say("%s computes %" PRId64 " %c %" PRId64 " = %" PRId64,
                             sim_say_actor(launch, origin->who).text, a, symbol, b, exact);

    sim_add_place(out, launch, origin->who, cause.text);
    sim_add_place(out, launch, fault->who, "the result is used in an index");
    SIM_MESSAGE(out,
                "%s, which does not fit in an int, and on line %u the result is used in an index",
                cause.text, out->places[1].line);
    SIM_ADVICE(out, "An int ends at 2147483647. Cast one operand to size_t before the operation, "
                    "or to unsigned if it is meant to wrap round.");
}
