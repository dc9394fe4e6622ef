#include "sim/exec/words.h"

#include <inttypes.h>
#include <stdarg.h>

void sim_write(char *out, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out, size, format, arguments);
    va_end(arguments);
}

static kb_phrase say_position(const char *noun, uint64_t index, const size_t *extents,
                              unsigned dimensions)
{
    uint64_t x = index % extents[0], y = index / extents[0] % extents[1];
    if (dimensions == 3)
        return kb_say("%s (%" PRIu64 ", %" PRIu64 ", %" PRIu64 ")", noun, x, y,
                      index / extents[0] / extents[1]);
    if (dimensions == 2)
        return kb_say("%s (%" PRIu64 ", %" PRIu64 ")", noun, x, y);
    return kb_say("%s %" PRIu64, noun, x);
}

kb_phrase sim_say_thread(const sim_launch *launch, sim_actor who)
{
    return say_position("thread", who.thread, launch->plan->threads, launch->plan->dimensions);
}

kb_phrase sim_say_group(const sim_launch *launch, sim_actor who)
{
    return say_position("group", who.group, launch->plan->groups, launch->plan->dimensions);
}

kb_phrase sim_say_actor(const sim_launch *launch, sim_actor who)
{
    return kb_say("%s of %s", sim_say_thread(launch, who).text, sim_say_group(launch, who).text);
}

static int64_t divide_down(int64_t a, int64_t b)
{
    return a / b - (a % b < 0);
}

kb_phrase sim_say_element(const sim_launch *launch, uint32_t object, int64_t offset)
{
    const sim_variable *variable = &launch->objects[object].variable;
    const char *name = variable->name[0] ? variable->name : "a temporary";
    bool is_inside = offset >= 0 && (offset == 0 || (uint64_t)offset < variable->size);
    if (variable->rank == 0 && is_inside)
        return kb_say("%s", name);
    if (variable->rank == 0)
        return kb_say("byte %" PRId64 " of %s", offset, name);

    kb_phrase indices = {""};
    int64_t index = divide_down(offset, variable->element_size);
    for (uint32_t d = variable->rank - 1; d > 0 && variable->extents[d] > 0; d--) {
        /* Just before the start, [0][-1] is what the source said, rather than [-1][15]. */
        int64_t outer = index / variable->extents[d];
        indices = kb_say("[%" PRId64 "]%s", index - outer * variable->extents[d], indices.text);
        index = outer;
    }
    return kb_say("%s[%" PRId64 "]%s", name, index, indices.text);
}

const char *sim_say_verb(sim_verb verb)
{
    return verb == SIM_READS ? "reads" : verb == SIM_WRITES ? "writes" : "atomically updates";
}

kb_phrase sim_say_access(const sim_launch *launch, sim_actor who, uint32_t object, int64_t offset)
{
    return kb_say("%s %s %s", sim_say_actor(launch, who).text, sim_say_verb(who.verb),
                  sim_say_element(launch, object, offset).text);
}

unsigned sim_count_threads(const sim_fault *fault)
{
    unsigned count = 0;
    for (size_t w = 0; w < SIM_MAX_WARPS; w++)
        count += (unsigned)__builtin_popcount(fault->threads[w]);
    return count;
}

kb_phrase sim_say_others(const sim_fault *fault)
{
    unsigned others = sim_count_threads(fault) - 1;
    if (others == 0)
        return (kb_phrase){""};
    return kb_say("; %u more thread%s of its group %s the same", others, others == 1 ? "" : "s",
                  others == 1 ? "does" : "do");
}

const char *sim_say_barrier(const sim_launch *launch, sim_space space)
{
    if (launch->language == KB_CUDA)
        return "__syncthreads()";
    return space == SIM_LOCAL ? "barrier(CLK_LOCAL_MEM_FENCE)" : "barrier(CLK_GLOBAL_MEM_FENCE)";
}

const sim_site *sim_site_of(const sim_launch *launch, sim_actor who)
{
    return &launch->code->sites[who.site];
}

void sim_add_place(kb_finding *finding, const sim_launch *launch, sim_actor who, const char *label)
{
    const sim_site *site = sim_site_of(launch, who);
    kb_finding_place *place = &finding->places[finding->place_count++];
    sim_write(place->file, sizeof place->file, "%s", launch->code->data + site->file);
    sim_write(place->label, sizeof place->label, "%s", label);
    place->line = site->line;
    place->column = site->column;
}
