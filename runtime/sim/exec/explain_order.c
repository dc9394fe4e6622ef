/* Words for races and for barriers that only some threads reach. */
#include "sim/exec/words.h"

/* How long after the last barrier a site comes; code above that barrier is reached by a loop. */
static uint32_t time_since_barrier(const sim_launch *launch, const sim_fault *fault, sim_actor who)
{
    return sim_site_of(launch, who)->pc - fault->as.race.barrier_pc;
}

/* In the program's order, whichever the interpreter happened to run first. Groups have no order,
 * and there the write is told first. */
static bool comes_first(const sim_launch *launch, const sim_fault *fault, sim_actor a, sim_actor b)
{
    if (a.group != b.group)
        return b.verb == SIM_READS;
    return !fault->as.race.only_flag_is_wrong &&
           time_since_barrier(launch, fault, a) < time_since_barrier(launch, fault, b);
}

static void advise_between_groups(sim_actor first, sim_actor second, kb_finding *out)
{
    bool both_write = first.verb == SIM_WRITES && second.verb == SIM_WRITES;
    SIM_ADVICE(out, "Groups run in any order, and no barrier reaches from one to another. %s",
               both_write
                   ? "Give each element one writer: check that the index depends on the "
                     "group. To combine values, use an atomic."
                   : "Update shared results with an atomic, or read them in a second launch.");
}

static bool loop_has_barrier(const sim_code *code, unsigned loop_line)
{
    for (size_t pc = 0; pc < code->instructions_count; pc++)
        if (code->instructions[pc].op == SIM_BARRIER &&
            code->sites[code->instructions[pc].site].loop_line == loop_line)
            return true;
    return false;
}

/* Why two threads might store to one place from one line. */
static const char *say_second_writer(const sim_launch *launch, const sim_variable *variable)
{
    if (variable->space == SIM_LOCAL && variable->rank == 0)
        return " The whole group shares this variable; one for each thread is declared without a "
               "qualifier.";
    if (variable->space == SIM_GLOBAL && launch->plan->dimensions > 1)
        return " A column past the end of its row lands in the next, so check the guards and the "
               "width in the index.";
    return "";
}

static void advise_in_group(const sim_launch *launch, const sim_fault *fault, sim_actor first,
                            sim_actor second, kb_finding *out)
{
    const sim_site *from = sim_site_of(launch, first), *to = sim_site_of(launch, second);
    uint32_t space = launch->objects[fault->object].variable.space;
    const char *barrier = sim_say_barrier(launch, space);
    bool in_one_warp = first.thread / SIM_LANES == second.thread / SIM_LANES;
    const char *warps = in_one_warp && launch->language == KB_CUDA
                            ? " Even the lanes of one warp need it, or __syncwarp()."
                            : "";
    const char *rounds = from->loop_line ? " If the two are meant to be in different rounds of the "
                                           "loop, a barrier belongs between the rounds."
                                         : "";

    if (fault->as.race.only_flag_is_wrong)
        SIM_ADVICE(out,
                   "A barrier lies between the two, but it only orders the memory that its "
                   "flag names. Use %s there, or both flags joined by |.",
                   barrier);
    else if (space == SIM_GLOBAL && first.verb == SIM_READS && second.verb == SIM_UPDATES)
        SIM_ADVICE(out, "An atomic does not protect a plain read of the same element. Let the "
                        "atomic do the testing too, or use the old value that it returns.");
    else if (first.site == second.site && first.verb == second.verb)
        SIM_ADVICE(out, "Give each element one writer, or combine the values with an atomic.%s%s",
                   say_second_writer(launch, &launch->objects[fault->object].variable), rounds);
    else if (first.site == second.site)
        SIM_ADVICE(out,
                   "Reading, changing and writing back is three steps, so updates get lost. "
                   "Use an atomic, or give each thread an element of its own.%s",
                   rounds);
    else if (from->line == to->line && from->loop_line &&
             !loop_has_barrier(launch->code, from->loop_line))
        SIM_ADVICE(out,
                   "Put %s between the rounds of the loop on line %u. If one round both reads "
                   "and writes this element, also read into a variable, wait at a barrier, and "
                   "only then write.%s",
                   barrier, from->loop_line, warps);
    else if (from->line == to->line)
        SIM_ADVICE(out,
                   "Split line %u: read into a variable, wait at %s, and only then write. If "
                   "several threads update one element, use an atomic instead.%s",
                   from->line, barrier, warps);
    else if (to->pc < from->pc && (to->loop_line || from->loop_line))
        SIM_ADVICE(out,
                   "Put %s after line %u, before the loop comes round to line %u again, where "
                   "every thread of the group reaches it.%s",
                   barrier, from->line, to->line, warps);
    else
        SIM_ADVICE(out,
                   "Put %s after line %u and before line %u, where every thread of the group "
                   "reaches it.%s",
                   barrier, from->line, to->line, warps);
}

void sim_explain_race(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    bool is_swapped = comes_first(launch, fault, fault->who, fault->other);
    sim_actor first = is_swapped ? fault->who : fault->other;
    sim_actor second = is_swapped ? fault->other : fault->who;
    kb_phrase earlier = sim_say_access(launch, first, fault->object, fault->offset);

    sim_add_place(out, launch, second,
                  sim_say_access(launch, second, fault->object, fault->offset).text);
    sim_add_place(out, launch, first, earlier.text);
    SIM_MESSAGE(out, "%s on line %u and %s %s it on line %u, with nothing to order the two",
                earlier.text, out->places[1].line,
                (first.group == second.group ? sim_say_thread : sim_say_actor)(launch, second).text,
                sim_say_verb(second.verb), out->places[0].line);
    if (first.group == second.group)
        advise_in_group(launch, fault, first, second, out);
    else
        advise_between_groups(first, second, out);
}

static void explain_warp_split(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    kb_phrase who = sim_say_actor(launch, fault->who);
    sim_add_place(out, launch, fault->who,
                  kb_say("%s is here with mask 0x%08x", who.text, fault->as.split.mask).text);
    if (fault->as.split.how == SIM_NOT_IN_MASK) {
        SIM_MESSAGE(out, "%s runs a warp operation whose mask, 0x%08x, leaves out its own lane, %u",
                    who.text, fault->as.split.mask, fault->who.thread % SIM_LANES);
    } else {
        kb_phrase other = sim_say_thread(launch, fault->other);
        sim_add_place(out, launch, fault->other, kb_say("%s waits here", other.text).text);
        SIM_MESSAGE(out,
                    "%s waits for the lanes in mask 0x%08x, but %s is waiting on line %u instead",
                    who.text, fault->as.split.mask, other.text, out->places[1].line);
    }
    SIM_ADVICE(out, "The mask must name exactly the lanes that run the operation. Move it out of "
                    "the branch, or get the mask from __ballot_sync() before the branch.");
}

void sim_explain_divergence(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    if (fault->as.split.how >= SIM_LANES_MISSING) {
        explain_warp_split(launch, fault, out);
        return;
    }
    unsigned count = sim_count_threads(fault);
    kb_phrase other = sim_say_thread(launch, fault->other);
    kb_phrase arrived =
        kb_say("%u of the %u threads of %s %s this barrier", count, launch->thread_count,
               sim_say_group(launch, fault->who).text, count == 1 ? "reaches" : "reach");

    sim_add_place(out, launch, fault->who, arrived.text);
    if (fault->as.split.how == SIM_OTHERS_ELSEWHERE) {
        sim_add_place(out, launch, fault->other, kb_say("%s waits at this one", other.text).text);
        SIM_MESSAGE(out, "only %s; %s waits at the one on line %u", arrived.text, other.text,
                    out->places[1].line);
        SIM_ADVICE(out,
                   "Every thread of a group must reach the same barrier. Move it out of the "
                   "branch, and give a loop around it the same number of rounds in every thread.");
    } else {
        SIM_MESSAGE(out, "only %s; %s ends without it", arrived.text, other.text);
        SIM_ADVICE(out, "Every thread of a group must reach every barrier. Do not return early or "
                        "put the barrier in a branch: guard the loads and stores instead, and let "
                        "idle threads come along.");
    }
}
