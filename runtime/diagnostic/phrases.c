/* The phrases that templates name in braces, each made from a finding's facts. */
#include <inttypes.h>
#include <string.h>

#include "diagnostic/wording.h"

static const char *const verbs[] = {"reads",     "writes",  "atomically updates", "fills", "maps",
                                    "registers", "asks for"};
static const kb_phrase nothing;

bool kb_in_one_group(const kb_finding *f)
{
    return memcmp(f->places[0].group, f->places[1].group, sizeof f->places[0].group) == 0;
}

bool kb_leaves_a_row(const kb_facts *facts)
{
    for (uint32_t d = 1; d < facts->object.rank; d++)
        if (facts->object.extents[d] == facts->limit)
            return true;
    return false;
}

/* "thread 3", or "block (3, 1)". */
static kb_phrase position(const kb_finding *f, const char *noun, const uint32_t at[3])
{
    if (f->facts.dimensions == 3)
        return kb_say("%s (%u, %u, %u)", noun, at[0], at[1], at[2]);
    if (f->facts.dimensions == 2)
        return kb_say("%s (%u, %u)", noun, at[0], at[1]);
    return kb_say("%s %u", noun, at[0]);
}

static kb_phrase group_at(const kb_finding *f, size_t place)
{
    return position(f, kb_words(f->language)->group, f->places[place].group);
}

static kb_phrase actor(const kb_finding *f, size_t place)
{
    return kb_say("%s of %s", position(f, "thread", f->places[place].thread).text,
                  group_at(f, place).text);
}

static kb_phrase others(const kb_finding *f)
{
    uint64_t more = KB_MAX(f->facts.count, 1) - 1;
    return more ? kb_say("; %" PRIu64 " more thread%s of its %s %s the same", more,
                         more == 1 ? "" : "s", kb_words(f->language)->group,
                         more == 1 ? "does" : "do")
                : nothing;
}

/* "tile[3][17]". */
static kb_phrase element(const kb_memory_object *object, int64_t offset)
{
    const char *name = object->name[0] ? object->name : "a temporary";
    bool is_inside = offset >= 0 && (offset == 0 || (uint64_t)offset < object->size);
    if (object->rank == 0)
        return is_inside ? kb_say("%s", name) : kb_say("byte %" PRId64 " of %s", offset, name);

    kb_phrase indices = {""};
    int64_t step = KB_MAX(object->element_size, 1), index = offset / step - (offset % step < 0);
    for (uint32_t d = object->rank - 1; d > 0 && object->extents[d] > 0; d--) {
        /* Just before the start, [0][-1] is what the source said, rather than [-1][15]. */
        indices = kb_say("[%" PRId64 "]%s", index % object->extents[d], indices.text);
        index /= object->extents[d];
    }
    return kb_say("%s[%" PRId64 "]%s", name, index, indices.text);
}

static kb_phrase extent(const kb_memory_object *object)
{
    uint64_t count = object->size / KB_MAX(object->element_size, 1);
    if (object->rank == 0)
        return kb_say("%s is only %" PRIu64 " bytes long", object->name, object->size);
    if (object->rank == 1 || object->extents[0] == 0)
        return kb_say("%s has %" PRIu64 " element%s", object->name, count, count == 1 ? "" : "s");
    kb_phrase shape = kb_say("it is declared as %s", object->name);
    for (uint32_t d = 0; d < object->rank; d++)
        shape = kb_say("%s[%u]", shape.text, object->extents[d]);
    return shape;
}

static kb_phrase use(const kb_finding *f)
{
    const kb_facts *facts = &f->facts;
    static const char *const uses[] = {"decides a branch", "is used in an index", "ends up in ",
                                       "is used as a divisor", "is used as a mask of lanes"};
    return kb_say("%s%s%s", uses[facts->use],
                  facts->use == KB_AS_OUTPUT ? element(&facts->target, facts->target_offset).text
                                             : "",
                  facts->flags & KB_COPIED_BACK ? ", which is copied to the host"
                  : f->is_warning               ? ", where nothing uses it"
                                                : "");
}

static kb_phrase arithmetic(const kb_facts *facts)
{
    int64_t a = facts->operands[0], b = facts->operands[1];
    int64_t exact = facts->operation == '+' ? a + b : facts->operation == '-' ? a - b : a * b;
    return kb_say("%" PRId64 " %c %" PRId64 " = %" PRId64, a, facts->operation, b, exact);
}

/* " on line 12", " at other.cu:12", or nothing. */
static kb_phrase where(const kb_finding *f, const kb_source_line *at)
{
    const char *own = f->places[0].file;
    if (!at->file[0])
        return nothing;
    return strcmp(basename(own), basename(at->file)) == 0 ? kb_say(" on line %u", at->line)
                                                          : kb_say(" at %s:%u", at->file, at->line);
}

/* "d_a (4096 bytes, allocated on line 12)". */
static kb_phrase allocation(const kb_finding *f)
{
    const kb_memory_object *object = &f->facts.object;
    if (object->space == KB_IN_HOST && !object->name[0])
        return object->size ? kb_say("a host block of %" PRIu64 " bytes", object->size)
                            : kb_say("its host memory");
    return kb_say("%s%s (%" PRIu64 " bytes%s%s)", object->space == KB_IN_HOST ? "the host's " : "",
                  object->name, object->size, object->made.file[0] ? ", allocated" : "",
                  where(f, &object->made).text);
}

static kb_phrase memory(const kb_memory_object *object)
{
    if (object->space == KB_IN_HOST)
        return kb_say("host memory");
    return kb_say("%s memory (%s)",
                  object->space == KB_IN_PINNED    ? "pinned host"
                  : object->space == KB_IN_MANAGED ? "managed"
                                                   : "device",
                  object->name);
}

static kb_phrase bytes(const kb_facts *facts)
{
    const kb_memory_object *buffer = &facts->object;
    if (buffer->space == KB_IN_HOST)
        return kb_say("%" PRIu64 " bytes of its own", facts->size);
    kb_phrase name = buffer->name[0] ? kb_say("buffer \"%s\"", buffer->name)
                                     : kb_say("the %" PRIu64 "-byte buffer", buffer->size);
    return kb_say("bytes %" PRId64 " to %" PRIu64 " of %s", facts->offset,
                  (uint64_t)facts->offset + facts->size - 1, name.text);
}

static const char *barrier(const kb_finding *f)
{
    kb_space space = f->facts.object.space;
    if (f->language == KB_CUDA || space == KB_IN_HOST)
        return kb_words(f->language)->barrier;
    return space == KB_IN_SHARED ? "barrier(CLK_LOCAL_MEM_FENCE)" : "barrier(CLK_GLOBAL_MEM_FENCE)";
}

static const char *fence(const kb_finding *f)
{
    if (f->language == KB_CUDA)
        return "__threadfence()";
    return f->facts.object.space == KB_IN_SHARED ? "mem_fence(CLK_LOCAL_MEM_FENCE)"
                                                 : "mem_fence(CLK_GLOBAL_MEM_FENCE)";
}

#define PHRASE(wanted, ...)                                                                        \
    if (strcmp(name, wanted) == 0)                                                                 \
    return kb_text_printf(out, __VA_ARGS__), true

/* The words of the language and of the API. */
static bool append_term(kb_text *out, const kb_finding *f, const char *name)
{
    const kb_vocabulary *words = kb_words(f->language);
    bool is_opencl = f->api == KB_API_OPENCL, is_cuda = f->api == KB_API_CUDA;
    PHRASE("group", "%s", words->group);
    PHRASE("Group", "%s", words->Group);
    PHRASE("shared", "%s", words->shared);
    PHRASE("Shared", "%s", words->Shared);
    PHRASE("unit", "%s", words->unit);
    PHRASE("fence", "%s", fence(f));
    PHRASE("swap", "%s", f->language == KB_CUDA ? "atomicCAS()" : "atomic_cmpxchg()");
    PHRASE("atomic_add", "%s", f->language == KB_CUDA ? "atomicAdd()" : "atomic_add()");
    PHRASE("qualifier", "%s", words->qualifier);
    PHRASE("barrier", "%s", barrier(f));
    PHRASE("copy_wait", "%s", f->language == KB_CUDA ? "a wait" : "wait_group_events()");
    PHRASE("restrict", "%s", f->language == KB_CUDA ? "__restrict__" : "restrict");
    PHRASE("read_write", "%s", is_opencl ? "CL_MEM_READ_WRITE" : "KB_READ_WRITE");
    PHRASE("read_only", "%s",
           f->facts.object.space == KB_IN_CONSTANT ? "constant"
           : is_opencl                             ? "a CL_MEM_READ_ONLY buffer"
                                                   : "a read-only input");
    PHRASE("at_launch", "%s",
           is_cuda     ? "as the third value in <<< >>>"
           : is_opencl ? "with clSetKernelArg()"
                       : "with kb_local()");
    PHRASE("finish", "%s",
           is_cuda     ? "cudaDeviceSynchronize()"
           : is_opencl ? "clFinish()"
                       : "kb_device_finish()");
    PHRASE("elsewhere", "%s",
           is_cuda     ? "in another stream"
           : is_opencl ? "which it does not wait for"
                       : "on another queue");
    return false;
}

/* A 2 in a name means the second place. */
static bool append_kernel_fact(kb_text *out, const kb_finding *f, const char *name)
{
    const kb_facts *facts = &f->facts;
    const kb_finding_place *own = &f->places[0], *second = &f->places[1];
    bool is_wide = facts->object.rank > 0 && facts->size > facts->object.element_size;
    PHRASE("actor", "%s", actor(f, 0).text);
    PHRASE("actor2", "%s", actor(f, 1).text);
    PHRASE("thread2", "%s", position(f, "thread", second->thread).text);
    PHRASE("rival", "%s",
           (kb_in_one_group(f) ? position(f, "thread", own->thread) : actor(f, 0)).text);
    PHRASE("others", "%s", others(f).text);
    PHRASE("arrivals", "%" PRIu64 " of the %" PRIu64 " threads of %s reach%s", facts->count,
           facts->limit, group_at(f, 0).text, facts->count == 1 ? "es" : "");
    PHRASE("verb", "%s", verbs[facts->verb]);
    PHRASE("verb2", "%s", verbs[facts->verb2]);
    PHRASE("line", "%u", own->line);
    PHRASE("line2", "%u", second->line);
    PHRASE("loop_line", "%u", facts->loop_line);
    PHRASE("element", "%s", element(&facts->object, facts->offset).text);
    PHRASE("access", "%s %s %s", actor(f, 0).text, verbs[facts->verb],
           element(&facts->object, facts->offset).text);
    PHRASE("width", is_wide ? " and on, %" PRIu64 " bytes at once" : "", facts->size);
    PHRASE("extent", "%s", extent(&facts->object).text);
    PHRASE("index", "%" PRId64, facts->index);
    PHRASE("inner_array", "%s %s", kb_leaves_a_row(facts) ? "a row of" : "an array inside",
           facts->object.name[0] ? facts->object.name : "a temporary");
    PHRASE("aligned_access",
           facts->size < facts->limit ? "a part of %" PRIu64 " aligned bytes"
                                      : "%" PRIu64 " bytes at once",
           KB_MAX(facts->size, facts->limit));
    PHRASE("declared_alignment", "%u", facts->object.align);
    PHRASE("at_address", facts->address ? ", at address %#" PRIx64 : "", facts->address);
    PHRASE("mask", "0x%08x", facts->mask);
    PHRASE("mask2", "0x%08x", facts->mask2);
    PHRASE("shuffle_width", "%u", facts->mask);
    PHRASE("interleaving", "%s reads %s on line %u, then %s of %s changes it on line %u",
           actor(f, 0).text, element(&facts->object, facts->offset).text, second->line,
           position(f, "thread", facts->between.thread).text,
           position(f, kb_words(f->language)->group, facts->between.group).text,
           facts->between.line);
    PHRASE("lane", "%d", (int)facts->lane);
    PHRASE("use", "%s", use(f).text);
    PHRASE("arithmetic", "%s", arithmetic(facts).text);
    return false;
}

static bool append_host_fact(kb_text *out, const kb_finding *f, const char *name)
{
    const kb_facts *facts = &f->facts;
    const char *subject = facts->subject.text;
    PHRASE("call", "%s", facts->call.text[0] ? facts->call.text : "the host");
    PHRASE("other_call", "%s", facts->other_call.text);
    PHRASE("error", "%s", facts->error.text);
    PHRASE("subject", "%s", subject);
    PHRASE("a_subject", "%s %s", strspn(subject, "aeiou") ? "an" : "a", subject);
    PHRASE("pending", f->places[1].line ? "%s on line %u" : "%s", subject, f->places[1].line);
    PHRASE("bytes", "%s", bytes(facts).text);
    PHRASE("allocation", "%s", allocation(f).text);
    PHRASE("source", "%s", memory(&facts->object).text);
    PHRASE("destination", "%s", memory(&facts->target).text);
    PHRASE("overrun", "%s%s",
           facts->offset ? kb_say("from byte %" PRId64 " on, ", facts->offset).text : "",
           facts->offset < 0 ? "before the start of" : "past the end of");
    PHRASE("at_offset", facts->offset ? " at offset %" PRIu64 : "", (uint64_t)facts->offset);
    PHRASE("created", facts->object.made.line ? " created%s" : "",
           where(f, &facts->object.made).text);
    PHRASE("elements", "%" PRIu64 " %s%s", facts->count,
           facts->object.element_size ? "element" : "byte", facts->count == 1 ? "" : "s");
    PHRASE("target", "%s", facts->target.name);
    PHRASE("allocator", "%s", facts->allocator.text);
    PHRASE("where_made", "%s", where(f, &facts->object.made).text);
    PHRASE("where_uploaded", "%s", where(f, &facts->upload).text);
    PHRASE("where_freed", "%s", where(f, &facts->object.freed).text);
    PHRASE("where_other", "%s", where(f, &facts->other_line).text);
    return false;
}

bool kb_append_phrase(kb_text *out, const kb_finding *finding, const char *name)
{
    const kb_facts *facts = &finding->facts;
    PHRASE("object", "%s", facts->object.name);
    PHRASE("object_size", "%" PRIu64, facts->object.size);
    PHRASE("offset", "%" PRId64, facts->offset);
    PHRASE("size", "%" PRIu64, facts->size);
    PHRASE("address", "%#" PRIx64, facts->address);
    PHRASE("count", "%" PRIu64, facts->count);
    PHRASE("limit", "%" PRIu64, facts->limit);
    PHRASE("quoted", "%s", facts->quoted.text);
    return append_term(out, finding, name) || append_kernel_fact(out, finding, name) ||
           append_host_fact(out, finding, name);
}
