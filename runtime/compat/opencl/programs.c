/* Makes programs, and answers questions about them. */
#include <stdlib.h>
#include <string.h>

#include "compat/opencl/programs.h"

static void destroy(void *object)
{
    cl_program program = object;
    kb_program_destroy(program->built);
    icd_free_units(&program->units);
    free(program->source);
    free(program->options);
    free(program->log);
}

cl_program icd_new_program(cl_context context)
{
    cl_program program = icd_new(ICD_PROGRAM, sizeof *program, context, destroy);
    program->status = CL_BUILD_NONE;
    return program;
}

static cl_int from_source(cl_context context, cl_uint count, const char **strings,
                          const size_t *lengths, cl_program *out)
{
    ICD_TRY(icd_check(ICD_CONTEXT, context));
    if (count == 0 || !strings)
        return icd_refuse(CL_INVALID_VALUE, "the list of strings is empty");
    for (cl_uint i = 0; i < count; i++)
        if (!strings[i])
            return icd_refuse(CL_INVALID_VALUE, "string %u is NULL; was its file found?", i);
    kb_text source = {0};
    for (cl_uint i = 0; i < count; i++) /* a length often counts the NUL too */
        kb_text_append(&source, strings[i],
                       lengths && lengths[i] ? strnlen(strings[i], lengths[i])
                                             : strlen(strings[i]));
    *out = icd_new_program(context);
    (*out)->source = kb_text_take(&source);
    return CL_SUCCESS;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *code)
{
    ICD_ENTER;
    cl_program made = NULL;
    return icd_result(from_source(context, count, strings, lengths, &made), &made, code);
}

static cl_int from_binary(cl_context context, ICD_DEVICES, const size_t *sizes,
                          const unsigned char **binaries, cl_int *statuses, cl_program *out)
{
    ICD_TRY(icd_check(ICD_CONTEXT, context));
    ICD_TRY(icd_check_devices_in(context, device_count, devices));
    if (device_count == 0 || !sizes || !binaries || sizes[0] == 0 || !binaries[0])
        return icd_refuse(CL_INVALID_VALUE, "it needs a device, and a binary with its size");
    cl_program program = *out = icd_new_program(context);
    bool is_ours = icd_read_binary((const char *)binaries[0], sizes[0], &program->units,
                                   &program->binary_type);
    for (cl_uint i = 0; statuses && i < device_count; i++)
        statuses[i] = is_ours ? CL_SUCCESS : CL_INVALID_BINARY;
    if (is_ours)
        return CL_SUCCESS;
    icd_release(ICD_PROGRAM, program);
    return icd_refuse(CL_INVALID_BINARY,
                      "the binary is cut short, or another platform's; build from the source");
}

cl_program clCreateProgramWithBinary(cl_context context, ICD_DEVICES, const size_t *sizes,
                                     const unsigned char **binaries, cl_int *statuses, cl_int *code)
{
    ICD_ENTER;
    cl_program made = NULL;
    return icd_result(from_binary(context, device_count, devices, sizes, binaries, statuses, &made),
                      &made, code);
}

cl_int clRetainProgram(cl_program program)
{
    ICD_ENTER;
    return icd_retain(ICD_PROGRAM, program);
}

cl_int clReleaseProgram(cl_program program)
{
    ICD_ENTER;
    return icd_release(ICD_PROGRAM, program);
}

/* The caller's array of pointers says where each device's binary goes, and is left as it is. */
static cl_int answer_binaries(cl_program program, const icd_query *query)
{
    kb_text binary = {0};
    size_t count = program->object.context->device_count;
    if (program->binary_type != CL_PROGRAM_BINARY_TYPE_NONE)
        icd_write_binary(&program->units, program->binary_type, &binary);
    size_t sizes[ICD_MAX_DEVICES] = {binary.length, binary.length};
    char *places[ICD_MAX_DEVICES] = {0};
    if (query->name == CL_PROGRAM_BINARIES && query->value &&
        query->capacity >= count * sizeof(char *))
        memcpy(places, query->value, count * sizeof(char *));
    for (size_t i = 0; i < count; i++)
        if (places[i] && binary.data)
            memcpy(places[i], binary.data, binary.length);
    kb_text_free(&binary);
    return query->name == CL_PROGRAM_BINARIES ? icd_answer(query, places, count * sizeof(char *))
                                              : icd_answer(query, sizes, count * sizeof(size_t));
}

cl_uint icd_count_kernels(cl_program built)
{
    cl_uint count = 0;
    for (const char *at = built->built->kernel_names; *at; at++)
        count += *at == ';';
    return count;
}

static cl_int answer_kernels(cl_program program, const icd_query *query)
{
    ICD_TRY(icd_check_built(program));
    const char *names = program->built->kernel_names;
    size_t count = icd_count_kernels(program);
    if (query->name == CL_PROGRAM_NUM_KERNELS)
        return ICD_ANSWER(query, size_t, count);
    char *list = kb_format("%.*s", (int)strlen(names) - (count > 0), names);
    cl_int code = icd_answer_text(query, list);
    free(list);
    return code;
}

cl_int clGetProgramInfo(cl_program program, ICD_QUERY)
{
    ICD_ENTER;
    const icd_query *query = ICD_THIS_QUERY;
    ICD_TRY(icd_check(ICD_PROGRAM, program));
    cl_context context = program->object.context;
    switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT:
        return ICD_ANSWER(query, cl_uint, program->object.references);
    case CL_PROGRAM_CONTEXT:
        return ICD_ANSWER(query, void *, icd_lend(context));
    case CL_PROGRAM_NUM_DEVICES:
        return ICD_ANSWER(query, cl_uint, context->device_count);
    case CL_PROGRAM_DEVICES:
        return icd_answer(query, context->devices, context->device_count * sizeof(cl_device_id));
    case CL_PROGRAM_SOURCE:
        return icd_answer_text(query, program->source);
    case CL_PROGRAM_BINARY_SIZES:
    case CL_PROGRAM_BINARIES:
        return answer_binaries(program, query);
    case CL_PROGRAM_NUM_KERNELS:
    case CL_PROGRAM_KERNEL_NAMES:
        return answer_kernels(program, query);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, ICD_QUERY)
{
    ICD_ENTER;
    const icd_query *query = ICD_THIS_QUERY;
    ICD_TRY(icd_check(ICD_PROGRAM, program));
    ICD_TRY(icd_check_devices_in(program->object.context, 1, &device));
    switch (name) {
    case CL_PROGRAM_BUILD_STATUS:
        return ICD_ANSWER(query, cl_int, program->status);
    case CL_PROGRAM_BUILD_OPTIONS:
        return icd_answer_text(query, program->options);
    case CL_PROGRAM_BUILD_LOG:
        return icd_answer_text(query, program->log);
    case CL_PROGRAM_BINARY_TYPE:
        return ICD_ANSWER(query, cl_uint, program->binary_type);
    default:
        return CL_INVALID_VALUE;
    }
}
