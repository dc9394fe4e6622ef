/* What the user is told when a call fails. */
#include <string.h>

#include "compat/opencl/commands.h"

static icd_failure last;

const icd_failure *icd_last_failure(void)
{
    return &last;
}

static const char *name_of(cl_int code)
{
#define NAMED(code) [-(code)] = #code
    /* clang-format off */
    static const char *const names[] = {
        NAMED(CL_DEVICE_NOT_FOUND), NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
        NAMED(CL_OUT_OF_RESOURCES), NAMED(CL_PROFILING_INFO_NOT_AVAILABLE),
        NAMED(CL_MEM_COPY_OVERLAP), NAMED(CL_BUILD_PROGRAM_FAILURE), NAMED(CL_MAP_FAILURE),
        NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET), NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
        NAMED(CL_COMPILE_PROGRAM_FAILURE), NAMED(CL_LINK_PROGRAM_FAILURE), NAMED(CL_INVALID_VALUE),
        NAMED(CL_INVALID_DEVICE_TYPE), NAMED(CL_INVALID_PLATFORM), NAMED(CL_INVALID_DEVICE),
        NAMED(CL_INVALID_CONTEXT), NAMED(CL_INVALID_QUEUE_PROPERTIES),
        NAMED(CL_INVALID_COMMAND_QUEUE), NAMED(CL_INVALID_HOST_PTR), NAMED(CL_INVALID_MEM_OBJECT),
        NAMED(CL_INVALID_BINARY), NAMED(CL_INVALID_BUILD_OPTIONS), NAMED(CL_INVALID_PROGRAM),
        NAMED(CL_INVALID_PROGRAM_EXECUTABLE), NAMED(CL_INVALID_KERNEL_NAME),
        NAMED(CL_INVALID_KERNEL), NAMED(CL_INVALID_ARG_INDEX), NAMED(CL_INVALID_ARG_VALUE),
        NAMED(CL_INVALID_ARG_SIZE), NAMED(CL_INVALID_KERNEL_ARGS), NAMED(CL_INVALID_WORK_DIMENSION),
        NAMED(CL_INVALID_WORK_GROUP_SIZE), NAMED(CL_INVALID_WORK_ITEM_SIZE),
        NAMED(CL_INVALID_GLOBAL_OFFSET), NAMED(CL_INVALID_EVENT_WAIT_LIST), NAMED(CL_INVALID_EVENT),
        NAMED(CL_INVALID_OPERATION), NAMED(CL_INVALID_BUFFER_SIZE),
        NAMED(CL_INVALID_GLOBAL_WORK_SIZE), NAMED(CL_INVALID_PROPERTY),
        NAMED(CL_INVALID_COMPILER_OPTIONS), NAMED(CL_INVALID_LINKER_OPTIONS),
    };
    /* clang-format on */
    return code < 0 && (size_t)-code < KB_COUNT(names) && names[-code] ? names[-code] : "an error";
}

static void remember(cl_int code, const char *reason)
{
    last = (icd_failure){icd_function(), icd_here(), icd_call_number(),
                         kb_say("%s (%d)", name_of(code), code), kb_say("%s", reason)};
}

cl_int icd_fault(cl_int code, kb_cause cause, kb_facts facts)
{
    remember(code, facts.quoted.text);
    facts.call = kb_say("%s", last.function);
    facts.error = last.outcome;
    kb_compat_report(icd_line_of(last.site), cause, &facts);
    icd_advise_on_lines(last.site);
    return code;
}

cl_int icd_refuse(cl_int code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    kb_quotation reason = kb_vquote(format, args);
    va_end(args);
    return ICD_FAULT(code, KB_CAUSE_CALL_REFUSED, .quoted = reason);
}

cl_int icd_unsupported(cl_int code, const char *what)
{
    remember(code, "");
    KB_COMPAT_REPORT(icd_line_of(last.site), KB_CAUSE_UNSUPPORTED,
                     .quoted = kb_quote("%s (%s)", what, last.function));
    return code;
}

/* The runtime knows the host's files without their folders. */
static void complete(kb_finding *finding)
{
    finding->api = KB_API_OPENCL;
    icd_add_history(&finding->facts);
    bool is_unwritten = finding->cause == KB_CAUSE_UNWRITTEN_COPIED;
    if ((is_unwritten || (finding->facts.flags & KB_COPIED_BACK)) && icd_is_mapping_to_write())
        finding->kind = KB_FINDING_NONE;
    else if (is_unwritten && finding->place_count == 0)
        kb_finding_add_line(finding, icd_line_of(icd_here()).file, icd_line_of(icd_here()).line);
    bool is_in_kernel =
        finding->kind < KB_FINDING_KERNEL_KINDS || finding->cause == KB_CAUSE_TOO_MANY_WAIT;
    for (size_t i = 0; !is_in_kernel && i < finding->place_count; i++) {
        kb_finding_place *place = &finding->places[i];
        kb_source_line at = kb_line_at(icd_path_of(place->file, place->line), place->line);
        memcpy(place->file, at.file, sizeof place->file);
    }
}

cl_int icd_from_runtime(kb_status status)
{
    if (status == KB_NO_MEMORY)
        return icd_refuse(CL_MEM_OBJECT_ALLOCATION_FAILURE, "%s", kb_last_error());
    if (status == KB_INVALID)
        return icd_refuse(CL_OUT_OF_RESOURCES, "%s", kb_last_error());
    kb_compat_settle(status, complete);
    if (status == KB_OK || status == KB_KERNEL_FAULT || status == KB_TIMEOUT || status == KB_HAZARD)
        return CL_SUCCESS;
    remember(CL_OUT_OF_RESOURCES, "");
    return CL_OUT_OF_RESOURCES;
}
