/* Advice that depends on a finding's facts. Each function gives a template, as in causes.h. */
#include <inttypes.h>

#include "diagnostic/wording.h"

static kb_quotation advise_on_buffer(const kb_facts *facts)
{
    const kb_memory_object *object = &facts->object;
    if (facts->flags & KB_TRIPLES_PACKED)
        return kb_quote("A vector of three is padded to four, so each element takes %u bytes, not "
                        "%u. Pad the host's data too, or take a pointer to scalars and use vload3.",
                        object->element_size, object->element_size / 4 * 3);
    if (facts->flags & KB_SIZE_IS_COUNT)
        return kb_quote("{object_size} is the count that the kernel is given, but a buffer's size "
                        "is in bytes: multiply it by %u, the size of one element.",
                        object->element_size);
    if (object->made.line && facts->limit)
        return kb_quote("That is %" PRIu64
                        " for each of the {limit} elements that the kernel is told of, but one "
                        "takes %u%s. Use sizeof of the element's own type.",
                        object->size / facts->limit, object->element_size,
                        object->element_size > sizeof(double) ? ", with any padding" : "");
    if (object->made.line && object->size == sizeof(void *) && facts->count > 1)
        return kb_quote("If that came from sizeof a pointer, pass the count times the size of one "
                        "element instead. Otherwise test the index before the access.");
    if (facts->size == object->element_size && facts->size && facts->size <= sizeof(double) &&
        object->size % facts->size != 0)
        return kb_quote(
            "The buffer has {object_size} bytes, which is not a whole number of elements. A "
            "buffer's size is in bytes: multiply the count by the size of one element.");
    if ((uint64_t)facts->offset < object->size)
        return kb_quote("A wide access needs all of its elements to exist. Handle the last few "
                        "elements one at a time.");
    if (facts->dimensions > 1)
        return kb_quote("Test each coordinate against its own limit before the access, since a "
                        "launch is rounded up to whole {group}s. Then check the index: row * width "
                        "+ column, with this array's own width.");
    return kb_quote(
        "%sTest the index against the length (with <, not <=) before the access; if you "
        "already do, check how the index is computed.",
        facts->flags & KB_INDEX_IS_THREAD
            ? "A launch is rounded up to whole {group}s, so some threads have no element. "
            : "");
}

/* A sentence on where a vendor's API made the buffer, if that is known. */
static kb_phrase origin_of_buffer(const kb_finding *finding)
{
    const kb_facts *facts = &finding->facts;
    if (!facts->object.made.line)
        return kb_say("%s", "");
    return kb_say("The {allocator}(){where_made} gave {object} {object_size} bytes%s. ",
                  facts->pitch ? kb_say(", with a pitch of %" PRIu64, facts->pitch).text : "");
}

static kb_quotation advise_on_unset_buffer(const kb_finding *finding)
{
    const kb_facts *facts = &finding->facts;
    uint64_t offset = (uint64_t)facts->offset, step = facts->object.element_size;
    if (facts->pitch && offset % facts->pitch >= facts->row_size)
        return kb_quote(
            "That is padding: the rows of {object}, allocated{where_made}, hold %" PRIu64
            " bytes but have a pitch of %" PRIu64 ". Row y starts at (char *){object} "
            "+ y * pitch.",
            facts->row_size, facts->pitch);
    if (facts->uploaded && offset >= facts->uploaded)
        return kb_quote(
            "The call{where_uploaded} wrote only %" PRIu64 " of {object}'s {object_size} bytes.%s",
            facts->uploaded,
            facts->uploaded * step == facts->object.size
                ? " That is its count of elements, but its size counts bytes."
            : facts->uploaded == sizeof(void *)
                ? " That is sizeof a pointer; pass the count times the size of one element."
                : "");
    return kb_quote("%sA buffer starts as garbage until something writes it. Build the result in "
                    "a variable and store it with =, or give {object} a value first.",
                    origin_of_buffer(finding).text);
}

kb_quotation kb_advise_on_unwritten(const kb_finding *finding)
{
    if (finding->facts.flags & KB_INDEX_IS_THREAD)
        return kb_quote(
            "The launch that wrote the rest has only {limit} thread%s. Round the number "
            "of {group}s up, and let the kernel test its index.",
            finding->facts.limit == 1 ? "" : "s");
    return kb_quote("A GPU leaves whatever was there before, which is often 0 and so looks right. "
                    "Write every element that the host reads, or fill the buffer first.");
}

kb_quotation kb_advise_on_memset(const kb_finding *finding)
{
    if (finding->facts.flags & KB_HOLDS_POINTER)
        return kb_quote("That is the address of the pointer {target}. Pass the pointer itself, "
                        "without the &.");
    return kb_quote("Use memset() for that.");
}

kb_quotation kb_advise_on_bounds(const kb_finding *finding)
{
    const kb_facts *facts = &finding->facts;
    int64_t index = facts->offset / KB_MAX(facts->object.element_size, 1);
    if (facts->offset < 0 && index >= INT8_MIN && finding->facts.verb == KB_UPDATES)
        return kb_quote(
            "The index is negative. If it is a byte of the data, keep it in an unsigned char: a "
            "plain char is negative from 128 on. Otherwise test it before the access.");
    if (facts->offset < 0)
        return kb_quote("The index is negative. Test it before the access: the first threads have "
                        "no neighbour on that side.");
    if (index > INT32_MAX && index <= UINT32_MAX)
        return kb_quote("An unsigned index went below zero and wrapped round. Compare before you "
                        "subtract: i >= d, not i - d >= 0.");
    if (facts->flags & KB_SIZED_BY_LAUNCH)
        return kb_quote(
            "The launch sets this array's size, in bytes, and gave it {object_size}. Pass more "
            "{at_launch}, or declare an array of a fixed size in the kernel.");
    if (facts->flags & KB_IS_PARAMETER)
        return kb_quote("%s%s", origin_of_buffer(finding).text, advise_on_buffer(facts).text);
    return kb_quote("Check the index against the size in the declaration.%s",
                    facts->object.space == KB_IN_SHARED
                        ? " Each {group} has its own copy, so index it by the thread's place in "
                          "its {group}, not in the grid."
                        : "");
}

kb_quotation kb_advise_on_inner_array(const kb_finding *finding)
{
    if (kb_leaves_a_row(&finding->facts))
        return kb_quote("Each index must stay inside its own dimension: this one lands in another "
                        "row. Check it against the declaration. To walk the whole array with one "
                        "index, go through a pointer to its first element.");
    return kb_quote("An index must stay inside its own array: this one lands in whatever lies "
                    "beside it. Check it against that array's declaration.");
}

/* What to write so that the object starts on the grid; "" if it does already. */
static kb_phrase alignment_to_declare(const kb_finding *finding)
{
    const kb_facts *facts = &finding->facts;
    if (facts->object.align == 0 || facts->object.align >= facts->limit)
        return kb_say("%s", "");
    if (facts->flags & KB_IS_PARAMETER)
        return kb_say(" Declare the parameter {object} as a pointer to the wide type.");
    return kb_say(" Add %s to the declaration of {object}, before its type.",
                  finding->language == KB_CUDA ? "__align__({limit})"
                                               : "__attribute__((aligned({limit})))");
}

kb_quotation kb_advise_on_alignment(const kb_finding *finding)
{
    const kb_memory_object *object = &finding->facts.object;
    kb_phrase declare = alignment_to_declare(finding);
    if (finding->cause == KB_CAUSE_UNDERALIGNED)
        return kb_quote("The compiler may put {object} at any multiple of {declared_alignment} "
                        "bytes, and a misaligned access stops a GPU.%s",
                        declare.text);

    uint64_t limit = KB_MAX(finding->facts.limit, 1), step = KB_MAX(object->element_size, 1);
    uint64_t length = object->rank > 1 ? object->extents[object->rank - 1] : 0;
    if (length * step % limit != 0 && limit % step == 0) {
        uint64_t width = limit / step;
        return kb_quote("A GPU needs this address to be a multiple of {limit}, but a row of "
                        "{object} is %" PRIu64 " bytes long, so later rows start off that grid. "
                        "Make a row a multiple of %" PRIu64 " elements, such as %" PRIu64
                        ": pad by a whole access, not by one element.%s",
                        length * step, width, (length / width + 1) * width, declare.text);
    }
    const char *instead = finding->language == KB_CUDA
                              ? "move such elements one at a time, or with memcpy()"
                              : "use vload and vstore, which need no such alignment";
    return kb_quote("A GPU needs a value's address to be a multiple of its size. %s starts off "
                    "that grid: %s.%s",
                    limit % step == 0 ? "A row whose length is not a multiple of the vector's"
                                      : "A member of a struct, cast to a wider type, often",
                    instead, declare.text);
}

/* Why two threads might store to one place from one line. */
static const char *second_writer(const kb_facts *facts)
{
    if (facts->object.space == KB_IN_SHARED && facts->object.rank == 0)
        return " The whole {group} shares this variable; one for each thread is declared without a "
               "qualifier.";
    if (facts->object.space == KB_IN_GLOBAL && facts->dimensions > 1)
        return " A column past the end of its row lands in the next, so check the guards and the "
               "width in the index.";
    return "";
}

static kb_quotation advise_a_barrier(const kb_finding *finding)
{
    unsigned flags = finding->facts.flags;
    bool on_one_line = finding->places[0].line == finding->places[1].line;
    const char *warps = (flags & KB_SAME_WARP) && finding->language == KB_CUDA
                            ? " Even the lanes of one warp need it, or __syncwarp()."
                            : "";
    if (on_one_line && finding->facts.loop_line && !(flags & KB_LOOP_HAS_BARRIER))
        return kb_quote("Put {barrier} between the rounds of the loop on line {loop_line}. If one "
                        "round both reads and writes this element, also read into a variable, wait "
                        "at a barrier, and only then write.%s",
                        warps);
    if (on_one_line)
        return kb_quote("Split line {line}: read into a variable, wait at {barrier}, and only then "
                        "write. If several threads update one element, use an atomic instead.%s",
                        warps);
    return kb_quote(
        "Put {barrier} after line {line2}%s, where every thread of the {group} reaches it.%s",
        flags & KB_NEXT_ROUND ? ", before the loop comes round to line {line} again"
                              : " and before line {line}",
        warps);
}

kb_quotation kb_advise_on_race(const kb_finding *finding)
{
    const kb_facts *facts = &finding->facts;
    kb_verb first = finding->facts.verb2, second = finding->facts.verb;
    const char *rounds = facts->loop_line ? " If the two are meant to be in different rounds of "
                                            "the loop, a barrier belongs between the rounds."
                                          : "";
    if ((facts->flags & KB_COUNTER) && !(facts->flags & KB_WRONG_FENCE))
        return kb_quote("Reading, changing and writing back is three steps, so updates get lost. "
                        "Use an atomic such as {atomic_add}, or give each thread an element of its "
                        "own.%s",
                        kb_in_one_group(finding) && !(facts->flags & KB_LOOP_HAS_BARRIER) ? rounds
                                                                                          : "");
    if (!kb_in_one_group(finding))
        return kb_quote(
            "{Group}s run in any order, and no barrier reaches from one to another. %s%s",
            first == KB_WRITES && second == KB_WRITES
                ? "Give each element one writer: check that the index depends on the {group}. To "
                  "combine values, use an atomic."
                : "Update common results with an atomic, or read them in a second launch.",
            facts->flags & KB_AFTER_ATOMIC && (first == KB_READS || second == KB_READS)
                ? " If an atomic is meant to hand this element over, the writer needs {fence} "
                  "between its store and that atomic, and the reader another after its own."
                : "");
    if (facts->flags & KB_WRONG_FENCE)
        return kb_quote("A barrier lies between the two, but it only orders the memory that its "
                        "flag names. Use {barrier} there, or both flags joined by |.");
    if (facts->object.space == KB_IN_GLOBAL && first == KB_READS && second == KB_UPDATES)
        return kb_quote("An atomic does not protect a plain read of the same element. Let the "
                        "atomic do the testing too, or use the old value that it returns.");
    if (!(facts->flags & KB_SAME_ACCESS))
        return advise_a_barrier(finding);
    if (first == second)
        return kb_quote("Give each element one writer, or combine the values with an atomic.%s%s",
                        second_writer(facts), rounds);
    return kb_quote("Reading, changing and writing back is three steps, so updates get lost. Use "
                    "an atomic, or give each thread an element of its own.%s",
                    rounds);
}

kb_quotation kb_advise_on_unset(const kb_finding *finding)
{
    const kb_memory_object *object = &finding->facts.object;
    if (object->space == KB_IN_SHARED)
        return kb_quote("{Shared} memory starts as garbage. Have the {group} write every element "
                        "of {object} that it will read, then wait at a barrier; a thread with no "
                        "input should store a neutral value, such as 0.");
    if (object->space == KB_IN_GLOBAL)
        return advise_on_unset_buffer(finding);
    if (object->rank > 0)
        return kb_quote("Each thread has its own {object}, which starts as garbage, not as 0. Give "
                        "a value to every element that is read, or declare it {qualifier} if the "
                        "{group} is meant to share it.");
    return kb_quote("A variable starts as garbage, not as 0. Give {object} a value on every path, "
                    "best where it is declared.");
}

kb_quotation kb_advise_on_queues(const kb_finding *finding)
{
    if (finding->facts.flags & KB_IN_GRAPH)
        return kb_quote("Only its edges order a graph's nodes. If both are nodes, list the first "
                        "among the second's dependencies.");
    if (finding->api == KB_API_CUDA)
        return kb_quote("Streams run independently. Put both in one stream, or record an event "
                        "after the first and call cudaStreamWaitEvent() before the second.");
    if (finding->api == KB_API_OPENCL)
        return kb_quote("%s wait list, or call clFinish() on its queue first.",
                        finding->kind == KB_FINDING_EARLY_READ
                            ? "Put that command's event in the read's"
                            : "Only an in-order queue orders commands, and only its own. Put that "
                              "command's event in this one's");
    if (finding->cause == KB_CAUSE_READ_OVERTAKES)
        return kb_quote("Wait for that command before reading: kb_event_wait(), kb_queue_finish(), "
                        "or kb_queue_wait() on the queue that reads.");
    if (finding->cause != KB_CAUSE_COMMAND_OVERTAKES)
        return kb_quote("Wait for that command first, with kb_event_wait() or kb_queue_finish().");
    return kb_quote("%s Give that command an .event, and call kb_queue_wait() with this queue and "
                    "that event first.",
                    finding->facts.verb2 == KB_READS
                        ? "Bytes may be overwritten only after their last reader has ended."
                        : "Queues run independently.");
}

kb_quotation kb_advise_on_reuse(const kb_finding *finding)
{
    if (finding->api == KB_API_OPENCL)
        return kb_quote("A write with CL_FALSE only queues the copy. Leave its source alone until "
                        "you have waited for it, or pass CL_TRUE.");
    return kb_quote("Queueing a command does not run it. Wait for its event or its %s before you "
                    "store there again, or fill other memory meanwhile.",
                    finding->api == KB_API_CUDA ? "stream" : "queue");
}

kb_quotation kb_advise_on_direction(const kb_finding *finding)
{
    bool from_device = finding->facts.object.space == KB_IN_GLOBAL,
         to_device = finding->facts.target.space == KB_IN_GLOBAL;
    if (finding->facts.flags & KB_HOLDS_POINTER)
        return kb_quote(
            "One of them is the address of a pointer to device memory. Pass the pointer "
            "itself, without the &.");
    if (!from_device && !to_device)
        return kb_quote("Neither pointer came from cudaMalloc(). Check which ones you passed.");
    return kb_quote(
        "The destination comes first. For these two, in this order, say cudaMemcpy%sTo%s.",
        from_device ? "Device" : "Host", to_device ? "Device" : "Host");
}
