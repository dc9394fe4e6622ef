/* Words for accesses that are out of bounds, misaligned or forbidden. */
#include <inttypes.h>

#include "sim/exec/words.h"

static kb_phrase say_extent(const sim_variable *variable)
{
    uint64_t count = variable->size / variable->element_size;
    if (variable->rank == 0)
        return kb_say("%s is only %" PRIu64 " bytes long", variable->name, variable->size);
    if (variable->rank == 1 || variable->extents[0] == 0)
        return kb_say("%s has %" PRIu64 " element%s", variable->name, count, count == 1 ? "" : "s");
    kb_phrase shape = kb_say("it is declared as %s", variable->name);
    for (uint32_t d = 0; d < variable->rank; d++)
        shape = kb_say("%s[%u]", shape.text, variable->extents[d]);
    return shape;
}

static void advise_on_bounds(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    const sim_object *object = &launch->objects[fault->object];
    const sim_variable *variable = &object->variable;
    int64_t index = fault->offset / variable->element_size;
    bool is_sized_by_launch =
        variable->is_dynamic || (variable->space == SIM_LOCAL && object->is_parameter);

    if (fault->offset < 0 && index >= INT8_MIN && fault->who.verb == SIM_UPDATES)
        SIM_ADVICE(
            out, "The index is negative. If it is a byte of the data, keep it in an unsigned char: "
                 "a plain char is negative from 128 on. Otherwise test it before the access.");
    else if (fault->offset < 0)
        SIM_ADVICE(out, "The index is negative. Test it before the access: the first threads have "
                        "no neighbour on that side.");
    else if (index > INT32_MAX && index <= UINT32_MAX)
        SIM_ADVICE(out, "An unsigned index went below zero and wrapped round. Compare before you "
                        "subtract: i >= d, not i - d >= 0.");
    else if (is_sized_by_launch)
        SIM_ADVICE(out,
                   "The launch sets this array's size, in bytes, and gave it %" PRIu64 ". Pass "
                   "more with kb_local(), or declare an array of a fixed size in the kernel.",
                   variable->size);
    else if (!object->is_parameter)
        SIM_ADVICE(out, "Check the index against the size in the declaration.%s",
                   variable->space == SIM_LOCAL
                       ? " Each group has its own copy, so index it by the thread's place in its "
                         "group, not in the grid."
                       : "");
    else if (variable->size % variable->element_size != 0 && fault->size <= sizeof(double) &&
             fault->size == variable->element_size)
        SIM_ADVICE(out,
                   "The buffer has %" PRIu64
                   " bytes, which is not a whole number of elements. A buffer's size is in bytes: "
                   "multiply the count by the size of one element.",
                   variable->size);
    else if ((uint64_t)fault->offset < variable->size)
        SIM_ADVICE(out, "A wide access needs all of its elements to exist. Handle the last few "
                        "elements one at a time.");
    else if (launch->plan->dimensions > 1)
        SIM_ADVICE(out, "Test each coordinate against its own limit before the access, since a "
                        "launch is rounded up to whole groups. Then check the index: row * width + "
                        "column, with this array's own width.");
    else
        SIM_ADVICE(out, "A launch is rounded up to whole groups, so some threads have no element. "
                        "Test the index against the length (with <, not <=) before the access; if "
                        "you already do, check how the index is computed.");
}

void sim_explain_bounds(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    const sim_object *object = &launch->objects[fault->object];
    if (fault->object == 0) {
        kb_phrase access =
            kb_say("%s %s through a null or invalid pointer",
                   sim_say_actor(launch, fault->who).text, sim_say_verb(fault->who.verb));
        sim_add_place(out, launch, fault->who, access.text);
        uint64_t address = object->pointer + (uint64_t)fault->offset;
        bool may_be_the_hosts = launch->first_placed < launch->object_count &&
                                address > UINT16_MAX && address < KB_ADDRESS_LIMIT;
        SIM_MESSAGE(out, "%s%s%s", access.text,
                    may_be_the_hosts ? kb_say(", at address %#" PRIx64, address).text : "",
                    sim_say_others(fault).text);
        SIM_ADVICE(out, "Check where the pointer comes from, and the size of what is added to it.");
        return;
    }

    kb_phrase access = sim_say_access(launch, fault->who, fault->object, fault->offset);
    if (object->variable.rank > 0 && fault->size > object->variable.element_size)
        access = kb_say("%s and on, %u bytes at once", access.text, fault->size);
    sim_add_place(out, launch, fault->who, access.text);
    SIM_MESSAGE(out, "%s, but %s%s", access.text, say_extent(&object->variable).text,
                sim_say_others(fault).text);
    advise_on_bounds(launch, fault, out);
}

void sim_explain_misaligned(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    kb_phrase access = sim_say_access(launch, fault->who, fault->object, fault->offset);
    sim_add_place(out, launch, fault->who, access.text);
    SIM_MESSAGE(out, "%s, %u bytes at once from byte %" PRId64 ", which is not a multiple of %u%s",
                access.text, fault->size, fault->offset, KB_MIN(fault->as.align, fault->size),
                sim_say_others(fault).text);
    SIM_ADVICE(out,
               "A GPU needs a value's address to be a multiple of its size. A row whose length "
               "is not a multiple of the vector's starts off that grid: %s.",
               launch->language == KB_CUDA ? "move such elements one at a time"
                                           : "use vload and vstore, which need no such alignment");
}

void sim_explain_permission(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    const sim_variable *variable = &launch->objects[fault->object].variable;
    bool is_read = out->kind == KB_FINDING_WRITE_ONLY_READ;
    kb_phrase access = sim_say_access(launch, fault->who, fault->object, fault->offset);

    sim_add_place(out, launch, fault->who, access.text);
    SIM_MESSAGE(out, "%s, but %s is %s%s", access.text, variable->name,
                is_read                           ? "a write-only buffer"
                : variable->space == SIM_CONSTANT ? "constant"
                                                  : "a read-only input",
                sim_say_others(fault).text);
    SIM_ADVICE(out, "%s",
               is_read ? "Keep the value in a variable, or create the buffer as KB_READ_WRITE."
                       : "Leave inputs as they are: work on a copy in a variable or in "
                         "local memory.");
}
