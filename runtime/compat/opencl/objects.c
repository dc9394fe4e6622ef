/* Handles: which are alive, who keeps them so, and which were never released. */

#include "base/base.h"
#include "compat/opencl/commands.h"

enum { MAX_LEAKS_SHOWN = 8 };

static const struct {
    const char *noun, *type;
    cl_int invalid;
} types[ICD_TYPES] = {
    [ICD_CONTEXT] = {"context", "cl_context", CL_INVALID_CONTEXT},
    [ICD_QUEUE] = {"queue", "cl_command_queue", CL_INVALID_COMMAND_QUEUE},
    [ICD_BUFFER] = {"buffer", "cl_mem", CL_INVALID_MEM_OBJECT},
    [ICD_PROGRAM] = {"program", "cl_program", CL_INVALID_PROGRAM},
    [ICD_KERNEL] = {"kernel", "cl_kernel", CL_INVALID_KERNEL},
    [ICD_EVENT] = {"event", "cl_event", CL_INVALID_EVENT},
};

static kb_handle_table handles = {.keep = 1 << 16}; /* of one type: an object says its own */
static icd_object alive = {.previous = &alive, .next = &alive}; /* a ring, oldest first */

void *icd_new(icd_type type, size_t size, cl_context context, void (*destroy)(void *object))
{
    icd_object *object = kb_handle_table_add(&handles, 0, size);
    *object = (icd_object){.dispatch = &icd_dispatch,
                           .type = type,
                           .references = 1,
                           .serial = ++alive.serial,
                           .context = context ? icd_hold(context) : (void *)object,
                           .made = icd_here(),
                           .destroy = destroy,
                           .previous = alive.previous,
                           .next = &alive};
    alive.previous = alive.previous->next = object;
    return object;
}

static void destroy_if_unused(icd_object *object)
{
    if (object->references > 0 || object->holds > 0)
        return;
    object->is_lent = false;
    object->previous->next = object->next;
    object->next->previous = object->previous;
    if (object->destroy)
        object->destroy(object);
    if (object->type != ICD_CONTEXT)
        icd_drop(object->context);
    kb_handle_table_retire(&handles, object);
}

icd_object *icd_lookup(const void *handle)
{
    return kb_handle_table_find(&handles, 0, handle) != KB_UNKNOWN_HANDLE ? (void *)handle : NULL;
}

static cl_int report_released(const icd_object *object)
{
    return ICD_FAULT(types[object->type].invalid, KB_CAUSE_OBJECT_RELEASED,
                     .subject = kb_say("%s", types[object->type].noun),
                     .other_line = icd_source_line(object->released));
}

cl_int icd_check(icd_type type, const void *handle)
{
    const icd_object *object = icd_lookup(handle);
    cl_int invalid = types[type].invalid;
    if (!handle)
        return icd_refuse(invalid, "the %s is NULL; did the call that makes it fail?",
                          types[type].noun);
    if (!object && type == ICD_BUFFER)
        return ICD_FAULT(invalid, KB_CAUSE_NOT_A_BUFFER, .address = (uintptr_t)handle);
    if (!object || object->type != type)
        return icd_refuse(invalid, "it needs a %s, but is given %s%s", types[type].type,
                          object ? "a " : "a value that was never set to one",
                          object ? types[object->type].type : "");
    return object->references > 0 || object->is_lent ? CL_SUCCESS : report_released(object);
}

cl_int icd_check_in(cl_context context, icd_type type, const void *handle)
{
    ICD_TRY(icd_check(type, handle));
    if (((const icd_object *)handle)->context != context)
        return icd_refuse(CL_INVALID_CONTEXT, "the %s belongs to another context",
                          types[type].noun);
    return CL_SUCCESS;
}

cl_int icd_retain(icd_type type, void *handle)
{
    ICD_TRY(icd_check(type, handle));
    ((icd_object *)handle)->references++;
    return CL_SUCCESS;
}

cl_int icd_release(icd_type type, void *handle)
{
    icd_object *object = handle;
    ICD_TRY(icd_check(type, handle));
    if (object->references == 0)
        return report_released(object);
    if (--object->references == 0)
        object->released = icd_here();
    destroy_if_unused(object);
    return CL_SUCCESS;
}

void *icd_hold(void *object)
{
    if (object)
        ((icd_object *)object)->holds++;
    return object;
}

void icd_drop(void *object)
{
    if (!object)
        return;
    ((icd_object *)object)->holds--;
    destroy_if_unused(object);
}

void *icd_lend(void *object)
{
    if (object)
        ((icd_object *)object)->is_lent = true;
    return object;
}

static bool is_leaked_buffer(const icd_object *object)
{
    return object->type == ICD_BUFFER && object->references > 0;
}

/* One warning for all the buffers that were made where this one was. */
static void report_buffers(const icd_object *first)
{
    size_t count = 0, bytes = 0;
    unsigned line = icd_line_of(first->made).line;
    for (const icd_object *object = first; object != &alive; object = object->next)
        if (is_leaked_buffer(object) && (object->made == first->made || line == 0)) {
            count++;
            bytes += ((const struct _cl_mem *)object)->size;
        }
    KB_COMPAT_REPORT(icd_line_of(first->made),
                     count == 1 ? KB_CAUSE_BUFFER_LEAKED : KB_CAUSE_BUFFERS_LEAKED, .count = count,
                     .size = bytes);
}

static void report_leaked_buffers(void)
{
    const icd_site *shown[MAX_LEAKS_SHOWN];
    size_t count = 0;
    for (const icd_object *object = alive.next; object != &alive && count < MAX_LEAKS_SHOWN;
         object = object->next) {
        bool is_new = is_leaked_buffer(object);
        for (size_t i = 0; i < count; i++)
            is_new &= shown[i] != object->made;
        if (!is_new)
            continue;
        report_buffers(object);
        shown[count++] = object->made;
        if (icd_line_of(object->made).line == 0)
            return;
    }
}

void icd_report_leaks(void)
{
    size_t counts[ICD_TYPES] = {0};
    const icd_object *first = NULL;
    report_leaked_buffers();
    for (const icd_object *object = alive.previous; object != &alive; object = object->previous)
        if (object->references > 0 && object->type != ICD_BUFFER) {
            counts[object->type]++;
            first = object;
        }
    kb_text list = {0};
    for (icd_type type = 0; type < ICD_TYPES; type++)
        if (counts[type] > 0)
            kb_text_printf(&list, "%s%zu %s%s", list.length ? ", " : "", counts[type],
                           types[type].noun, counts[type] == 1 ? "" : "s");
    if (first)
        KB_COMPAT_REPORT(icd_line_of(first->made), KB_CAUSE_OBJECTS_LEAKED,
                         .quoted = kb_quote("%s", list.data));
    kb_text_free(&list);
}
