/* What the user is told when a call fails. */
#include "compat/common/wording.h"
#include "compat/opencl/icd.h"

static icd_failure last;

const icd_failure *icd_last_failure(void)
{
    return &last;
}

static const char *name_of(cl_int code)
{
    switch (code) {
#define NAME(name, value)                                                                          \
    case name:                                                                                     \
        return #name;
        ICD_ERRORS(NAME)
    default:
        return "an error";
    }
}

static void remember(cl_int code, const char *reason)
{
    last = (icd_failure){icd_function(), icd_here(), icd_call_number(),
                         kb_say("%s (%d)", name_of(code), code), kb_say("%s", reason)};
}

cl_int icd_refuse(cl_int code, const char *format, ...)
{
    kb_text reason = {0};
    va_list args;
    va_start(args, format);
    kb_text_vprintf(&reason, format, args);
    va_end(args);
    remember(code, reason.data);
    kb_compat_report(KB_COMPAT_WARNING, icd_line_of(last.site), "failed-call", NULL,
                     "%s returns %s: %s", last.function, last.outcome.text, reason.data);
    icd_advise_on_lines(last.site);
    kb_text_free(&reason);
    return code;
}

cl_int icd_fault(cl_int code, const char *kind, const char *advice, const char *format, ...)
{
    kb_text mistake = {0};
    va_list args;
    va_start(args, format);
    kb_text_vprintf(&mistake, format, args);
    va_end(args);
    remember(code, "");
    kb_compat_report(KB_COMPAT_FINDING, icd_line_of(last.site), kind, advice, "%s %s",
                     last.function, mistake.data);
    icd_advise_on_lines(last.site);
    kb_text_free(&mistake);
    return code;
}

cl_int icd_unsupported(cl_int code, const char *what)
{
    remember(code, "");
    kb_compat_unsupported(icd_line_of(last.site), kb_say("%s (%s)", what, last.function).text);
    return code;
}

cl_int icd_from_runtime(kb_status status)
{
    if (status == KB_OK)
        return CL_SUCCESS;
    if (status == KB_NO_MEMORY)
        return icd_refuse(CL_MEM_OBJECT_ALLOCATION_FAILURE, "%s", kb_last_error());
    if (status == KB_INVALID)
        return icd_refuse(CL_OUT_OF_RESOURCES, "%s", kb_last_error());
    kb_compat_settle(status);
    if (status == KB_KERNEL_FAULT || status == KB_TIMEOUT || status == KB_HAZARD)
        return CL_SUCCESS;
    remember(CL_OUT_OF_RESOURCES, "");
    return CL_OUT_OF_RESOURCES;
}

void icd_reword(kb_finding *finding)
{
    kb_word_for_opencl(finding);
    for (unsigned i = 0; finding->kind >= KB_FINDING_MISSING_FLUSH && i < finding->place_count; i++)
        icd_restore_path(&finding->places[i]);
}
