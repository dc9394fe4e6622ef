/* Builds, compiles and links. To link is to compile the units again as one text. */
#include <stdlib.h>
#include <string.h>

#include "compat/opencl/programs.h"
#include "diagnostic/diagnostic.h"
#include "sim/sim.h"

/* The simulator's compiler warns of more than a driver's does, and programs act on the log. */
static const char usual_warnings_only[] = "#pragma clang diagnostic ignored \"-Wall\"\n";

static void set_log(cl_program program, const char *log)
{
    char *copy = kb_strdup(log);
    free(program->log);
    program->log = copy;
}

/* Tells of the log's first error, at that error's own line. */
static void report_log(const char *text, kb_cause cause)
{
    kb_log log = kb_log_parse(text);
    const kb_log_entry *first = kb_log_first(&log, KB_LOG_ERROR);
    first = first ? first : kb_log_first(&log, KB_LOG_WARNING);
    bool has_place = first && first->line > 0;
    kb_compat_site site =
        has_place ? (kb_compat_site){first->file, first->line} : icd_line_of(icd_here());
    const char *message = first ? first->message : text;
    KB_COMPAT_REPORT(site, cause, .quoted = kb_quote("%.*s", (int)strcspn(message, "\n"), message));
    kb_log_free(&log);
}

cl_int icd_check_built(cl_program program)
{
    if (program->built)
        return CL_SUCCESS;
    if (!program->has_errors)
        return icd_refuse(CL_INVALID_PROGRAM_EXECUTABLE, "the program has not been built");
    report_log(program->log, KB_CAUSE_BUILD_UNCHECKED);
    return CL_INVALID_PROGRAM_EXECUTABLE;
}

/* The units' text, and in `wishes` what any of their options ask of the compiler. */
static char *join_units(cl_program program, icd_options *wishes)
{
    kb_text text = {0};
    kb_text_printf(&text, "%s", usual_warnings_only);
    for (size_t i = 0; i < program->units.count; i++) {
        icd_unit *unit = &program->units.items[i];
        icd_options options;
        icd_read_options(unit->options, &options, &(kb_phrase){0});
        icd_expand(unit, &options, program->object.made, &text);
        wishes->hides_warnings |= options.hides_warnings;
        wishes->fails_on_warnings |= options.fails_on_warnings;
        wishes->has_single_constants |= options.has_single_constants;
        wishes->is_past_1_2 |= options.is_past_1_2;
        icd_free_options(&options);
    }
    return kb_text_take(&text);
}

static void explain_failure(cl_program program, kb_status status, const icd_options *wishes)
{
    /* A failed build's message is a line of ours, and then the log. */
    const char *log = status == KB_BUILD_FAILED ? strchr(kb_last_error(), '\n') : NULL;
    if (status != KB_OK)
        set_log(program, log ? log + 1 : kb_last_error());
    if (status != KB_OK && status != KB_BUILD_FAILED) {
        icd_from_runtime(status);
    } else if (wishes->is_past_1_2) {
        icd_unsupported(CL_SUCCESS, "OpenCL C 2.0 or later, and the source is not valid as 1.2");
    } else {
        program->has_errors = true;
        report_log(program->log, KB_CAUSE_BUILD_FAILED);
    }
}

static bool compile(cl_program program, cl_uint type)
{
    icd_options wishes = {0};
    char *text = join_units(program, &wishes);
    kb_program_desc desc = {
        .path = "<program>",
        .source = text,
        .language = KB_OPENCL,
        .defines = {wishes.has_single_constants ? KB_SIM_SINGLE_CONSTANTS : NULL},
    };
    kb_program *built = NULL;
    kb_status status = kb_program_build(kb_compat_device(), &desc, &built);
    free(text);
    set_log(program, wishes.hides_warnings ? "" : kb_program_log(built));
    bool is_good =
        status == KB_OK && !(wishes.fails_on_warnings && kb_log_has(program->log, KB_LOG_WARNING));
    if (!is_good)
        explain_failure(program, status, &wishes);
    program->status = is_good ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
    program->binary_type = is_good ? type : CL_PROGRAM_BINARY_TYPE_NONE;
    if (program->binary_type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
        program->built = built;
    else
        kb_program_destroy(built);
    return is_good;
}

typedef struct {
    cl_uint device_count;
    const cl_device_id *devices;
    const char *options;
    icd_program_callback notify;
    void *data;
    cl_int bad_options, failure; /* this call's codes */
    bool makes_library;          /* set by check_request() */
} request;

static cl_int check_request(cl_context context, request *r)
{
    ICD_TRY(icd_check_devices_in(context, r->device_count, r->devices));
    if (r->data && !r->notify)
        return icd_refuse(CL_INVALID_VALUE, "there is data for a callback, but no callback");
    icd_options options;
    kb_phrase problem;
    bool are_valid = icd_read_options(r->options, &options, &problem);
    r->makes_library = options.makes_library;
    icd_free_options(&options);
    return are_valid ? CL_SUCCESS : icd_refuse(r->bad_options, "%s", problem.text);
}

static cl_int start_afresh(cl_program program, request *r)
{
    ICD_TRY(icd_check(ICD_PROGRAM, program));
    ICD_TRY(check_request(program->object.context, r));
    if (program->kernel_count > 0)
        return icd_refuse(CL_INVALID_OPERATION,
                          "the program still has kernels; release them first");
    kb_program_destroy(program->built);
    program->built = NULL;
    program->has_errors = false;
    if (program->source) {
        icd_free_units(&program->units);
        icd_add_unit(&program->units, program->source, r->options);
    }
    return CL_SUCCESS;
}

static cl_int finish(cl_program program, cl_uint type, const request *r)
{
    free(program->options);
    program->options = kb_strdup(r->options ? r->options : "");
    bool is_good = compile(program, type);
    if (r->notify) {
        icd_post((icd_callback){
            .on_program = r->notify, .object = program, .data = r->data, .holds_object = true});
        icd_await_callbacks();
    }
    return is_good ? CL_SUCCESS : r->failure;
}

cl_int clBuildProgram(cl_program program, ICD_DEVICES, const char *options,
                      icd_program_callback notify, void *data)
{
    ICD_ENTER;
    request r = {device_count,
                 devices,
                 options,
                 notify,
                 data,
                 CL_INVALID_BUILD_OPTIONS,
                 CL_BUILD_PROGRAM_FAILURE};
    ICD_TRY(start_afresh(program, &r));
    return finish(program, CL_PROGRAM_BINARY_TYPE_EXECUTABLE, &r);
}

static cl_int check_has_source(cl_program program)
{
    ICD_TRY(icd_check(ICD_PROGRAM, program));
    return program->source ? CL_SUCCESS
                           : icd_refuse(CL_INVALID_OPERATION, "the program has no source");
}

cl_int clCompileProgram(cl_program program, ICD_DEVICES, const char *options, cl_uint header_count,
                        const cl_program *headers, const char **names, icd_program_callback notify,
                        void *data)
{
    ICD_ENTER;
    request r = {device_count,
                 devices,
                 options,
                 notify,
                 data,
                 CL_INVALID_COMPILER_OPTIONS,
                 CL_COMPILE_PROGRAM_FAILURE};
    ICD_TRY(check_has_source(program));
    if (!headers != !header_count || !names != !header_count)
        return icd_refuse(CL_INVALID_VALUE, "the headers, their names and their count disagree");
    for (cl_uint i = 0; i < header_count; i++)
        ICD_TRY(check_has_source(headers[i]));
    ICD_TRY(start_afresh(program, &r));
    for (cl_uint i = 0; i < header_count; i++) {
        icd_add_header(&program->units.items[0], names[i], names[i], headers[i]->source);
        kb_compat_add_source(names[i], headers[i]->source);
    }
    return finish(program, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, &r);
}

static cl_int link_units(cl_context context, request *r, cl_uint count, const cl_program *inputs,
                         cl_program *out)
{
    ICD_TRY(icd_check(ICD_CONTEXT, context));
    ICD_TRY(check_request(context, r));
    if (count == 0 || !inputs)
        return icd_refuse(CL_INVALID_VALUE, "the list of programs is empty");
    for (cl_uint i = 0; i < count; i++) {
        ICD_TRY(icd_check(ICD_PROGRAM, inputs[i]));
        if (!(inputs[i]->binary_type &
              (CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT | CL_PROGRAM_BINARY_TYPE_LIBRARY)))
            return icd_refuse(CL_INVALID_OPERATION, "program %u has not been compiled", i);
    }
    *out = icd_new_program(context);
    for (cl_uint i = 0; i < count; i++)
        icd_copy_units(&(*out)->units, &inputs[i]->units);
    return finish(
        *out, r->makes_library ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
        r);
}

/* A program that fails to link is returned all the same, for its log. */
cl_program clLinkProgram(cl_context context, ICD_DEVICES, const char *options, cl_uint count,
                         const cl_program *inputs, icd_program_callback notify, void *data,
                         cl_int *code)
{
    ICD_ENTER;
    request r = {device_count,           devices, options, notify, data, CL_INVALID_LINKER_OPTIONS,
                 CL_LINK_PROGRAM_FAILURE};
    cl_program made = NULL;
    icd_result(link_units(context, &r, count, inputs, &made), &made, code);
    return made;
}
