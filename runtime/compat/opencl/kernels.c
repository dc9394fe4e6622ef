/* Kernels and their arguments. */
#include <stdlib.h>
#include <string.h>

#include "compat/opencl/programs.h"

enum { MAX_VALUE_SIZE = 4096, LOCAL_ALIGNMENT = 16 };

static void destroy(void *object)
{
    cl_kernel kernel = object;
    for (size_t i = 0; i < kernel->kernel->param_count; i++)
        free(kernel->arguments[i].bytes);
    free(kernel->arguments);
    kernel->program->kernel_count--;
    icd_drop(kernel->program);
}

static cl_int create(cl_program program, const char *name, cl_kernel *out)
{
    ICD_TRY(icd_check(ICD_PROGRAM, program));
    ICD_TRY(icd_check_built(program));
    if (!name)
        return icd_refuse(CL_INVALID_VALUE, "the kernel's name is NULL");
    kb_kernel *found = NULL;
    kb_status status = kb_program_kernel(program->built, name, &found);
    const char *names = program->built->kernel_names;
    if (status == KB_NOT_FOUND || status == KB_INVALID)
        return icd_refuse(CL_INVALID_KERNEL_NAME, "there is no kernel \"%s\"; the program has %.*s",
                          name, *names ? (int)strlen(names) - 1 : 4, *names ? names : "none");
    ICD_TRY(icd_from_runtime(status));
    cl_kernel kernel = *out = icd_new(ICD_KERNEL, sizeof *kernel, program->object.context, destroy);
    kernel->program = icd_hold(program);
    kernel->kernel = found;
    kernel->arguments = kb_alloc(found->param_count + 1, sizeof(icd_argument));
    program->kernel_count++;
    return CL_SUCCESS;
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *code)
{
    ICD_ENTER;
    cl_kernel made = NULL;
    return icd_result(create(program, name, &made), &made, code);
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint capacity, cl_kernel *kernels,
                                cl_uint *count_out)
{
    ICD_ENTER;
    ICD_TRY(icd_check(ICD_PROGRAM, program));
    ICD_TRY(icd_check_built(program));
    cl_uint count = icd_count_kernels(program);
    if (kernels && capacity < count)
        return icd_refuse(CL_INVALID_VALUE, "the program has %u kernels, but there is space for %u",
                          count, capacity);
    const char *name = program->built->kernel_names;
    for (cl_uint i = 0; kernels && i < count; i++, name = strchr(name, ';') + 1)
        ICD_TRY(create(program, kb_say("%.*s", (int)strcspn(name, ";"), name).text, &kernels[i]));
    if (count_out)
        *count_out = count;
    return CL_SUCCESS;
}

cl_int clRetainKernel(cl_kernel kernel)
{
    ICD_ENTER;
    return icd_retain(ICD_KERNEL, kernel);
}

cl_int clReleaseKernel(cl_kernel kernel)
{
    ICD_ENTER;
    return icd_release(ICD_KERNEL, kernel);
}

/* ---- Arguments ---- */

kb_phrase icd_argument_name(cl_kernel kernel, size_t index)
{
    const kb_param *param = &kernel->kernel->params[index];
    return kb_say("argument %zu of %.100s (%s %s)", index, kernel->kernel->name, param->type,
                  param->name);
}

static cl_int set_buffer(cl_kernel kernel, cl_uint index, const void *value, icd_argument *out)
{
    cl_mem buffer = NULL;
    if (value && out->size >= sizeof(cl_mem))
        memcpy(&buffer, value, sizeof(cl_mem));
    if (icd_lookup(value))
        return ICD_FAULT(CL_INVALID_MEM_OBJECT, KB_CAUSE_HANDLE_AS_ARGUMENT,
                         .subject = icd_argument_name(kernel, index));
    if ((buffer && !icd_lookup(buffer)) || (value && !buffer && out->size > sizeof(cl_mem)))
        return ICD_FAULT(out->size == sizeof(cl_mem) ? CL_INVALID_MEM_OBJECT : CL_INVALID_ARG_SIZE,
                         KB_CAUSE_ARGUMENT_NOT_BUFFER, .subject = icd_argument_name(kernel, index));
    if (out->size != sizeof(cl_mem))
        return icd_refuse(CL_INVALID_ARG_SIZE,
                          "%s takes a buffer, so its size is sizeof(cl_mem), "
                          "not %zu",
                          icd_argument_name(kernel, index).text, out->size);
    if (!buffer)
        return CL_SUCCESS;
    ICD_TRY(icd_check(ICD_BUFFER, buffer));
    if (buffer->object.context != kernel->object.context)
        return icd_refuse(CL_INVALID_MEM_OBJECT, "the buffer belongs to another context");
    out->buffer = buffer;
    out->serial = buffer->object.serial;
    return CL_SUCCESS;
}

static cl_int check_local(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    if (value || size == 0)
        return icd_refuse(value ? CL_INVALID_ARG_VALUE : CL_INVALID_ARG_SIZE,
                          "%s is __local, so it takes a size in bytes, at least 1, and NULL",
                          icd_argument_name(kernel, index).text);
    return CL_SUCCESS;
}

static cl_int set_value(cl_kernel kernel, cl_uint index, const void *value, icd_argument *out)
{
    size_t wanted = kernel->kernel->params[index].size; /* 0 if the driver did not say */
    if (!value)
        return icd_refuse(CL_INVALID_ARG_VALUE, "%s takes the address of a value, not NULL",
                          icd_argument_name(kernel, index).text);
    if (wanted ? out->size != wanted : out->size == 0 || out->size > MAX_VALUE_SIZE)
        return icd_refuse(CL_INVALID_ARG_SIZE, "%s takes %zu bytes, but is given %zu",
                          icd_argument_name(kernel, index).text, wanted, out->size);
    out->bytes = memcpy(kb_alloc(out->size, 1), value, out->size);
    return CL_SUCCESS;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    ICD_ENTER;
    ICD_TRY(icd_check(ICD_KERNEL, kernel));
    if (index >= kernel->kernel->param_count)
        return icd_refuse(CL_INVALID_ARG_INDEX,
                          "there is no argument %u: %s has %zu, counted from 0", index,
                          kernel->kernel->name, kernel->kernel->param_count);
    icd_argument argument = {.is_set = true, .size = size};
    kb_arg_kind kind = kernel->kernel->params[index].kind;
    cl_int code = kind == KB_ARG_BUFFER  ? set_buffer(kernel, index, value, &argument)
                  : kind == KB_ARG_LOCAL ? check_local(kernel, index, size, value)
                                         : set_value(kernel, index, value, &argument);
    if (code != CL_SUCCESS) {
        kernel->arguments[index].was_blamed = !icd_last_failure()->reason.text[0];
        return code;
    }
    free(kernel->arguments[index].bytes);
    kernel->arguments[index] = argument;
    return CL_SUCCESS;
}

size_t icd_local_memory(cl_kernel kernel)
{
    size_t dynamic = 0;
    for (size_t i = 0; i < kernel->kernel->param_count; i++)
        if (kernel->kernel->params[i].kind == KB_ARG_LOCAL && kernel->arguments[i].is_set)
            dynamic += -dynamic % LOCAL_ALIGNMENT +
                       KB_MIN(kernel->arguments[i].size, SIZE_MAX / 2 / KB_MAX_ARGS);
    return kernel->kernel->local_memory + dynamic;
}

size_t icd_max_group_size(cl_kernel kernel)
{
    size_t own = kernel->kernel->max_group_threads;
    return own ? own : icd_limits()->max_group_threads;
}

/* ---- Queries ---- */

cl_int clGetKernelInfo(cl_kernel kernel, ICD_QUERY)
{
    ICD_ENTER;
    const icd_query *query = ICD_THIS_QUERY;
    ICD_TRY(icd_check(ICD_KERNEL, kernel));
    const size_t *required = kernel->kernel->required_threads;
    switch (name) {
    case CL_KERNEL_FUNCTION_NAME:
        return icd_answer_text(query, kernel->kernel->name);
    case CL_KERNEL_NUM_ARGS:
        return ICD_ANSWER(query, cl_uint, (cl_uint)kernel->kernel->param_count);
    case CL_KERNEL_REFERENCE_COUNT:
        return ICD_ANSWER(query, cl_uint, kernel->object.references);
    case CL_KERNEL_CONTEXT:
        return ICD_ANSWER(query, void *, icd_lend(kernel->object.context));
    case CL_KERNEL_PROGRAM:
        return ICD_ANSWER(query, void *, icd_lend(kernel->program));
    case CL_KERNEL_ATTRIBUTES:
        return icd_answer_text(query, required[0] ? kb_say("reqd_work_group_size(%zu,%zu,%zu)",
                                                           required[0], required[1], required[2])
                                                        .text
                                                  : "");
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, ICD_QUERY)
{
    ICD_ENTER;
    const icd_query *query = ICD_THIS_QUERY;
    ICD_TRY(icd_check(ICD_KERNEL, kernel));
    if (device)
        ICD_TRY(icd_check_devices_in(kernel->object.context, 1, &device));
    switch (name) {
    case CL_KERNEL_WORK_GROUP_SIZE:
        return ICD_ANSWER(query, size_t, icd_max_group_size(kernel));
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
        return icd_answer(query, kernel->kernel->required_threads, 3 * sizeof(size_t));
    case CL_KERNEL_LOCAL_MEM_SIZE:
        return ICD_ANSWER(query, cl_ulong, icd_local_memory(kernel));
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
        return ICD_ANSWER(query, size_t, ICD_WARP);
    case CL_KERNEL_PRIVATE_MEM_SIZE: /* a lower bound, as OpenCL allows */
        return ICD_ANSWER(query, cl_ulong, 0);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_uint space_of(const kb_param *param)
{
    if (param->kind == KB_ARG_BUFFER)
        return param->is_constant ? CL_KERNEL_ARG_ADDRESS_CONSTANT : CL_KERNEL_ARG_ADDRESS_GLOBAL;
    return param->kind == KB_ARG_LOCAL ? CL_KERNEL_ARG_ADDRESS_LOCAL
                                       : CL_KERNEL_ARG_ADDRESS_PRIVATE;
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint index, ICD_QUERY)
{
    ICD_ENTER;
    const icd_query *query = ICD_THIS_QUERY;
    ICD_TRY(icd_check(ICD_KERNEL, kernel));
    if (index >= kernel->kernel->param_count)
        return icd_refuse(CL_INVALID_ARG_INDEX, "there is no argument %u", index);
    const kb_param *param = &kernel->kernel->params[index];
    switch (name) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
        return ICD_ANSWER(query, cl_uint, space_of(param));
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
        return ICD_ANSWER(query, cl_uint, CL_KERNEL_ARG_ACCESS_NONE);
    case CL_KERNEL_ARG_TYPE_NAME:
        return icd_answer_text(query, param->type);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
        return ICD_ANSWER(query, cl_ulong,
                          (param->is_const ? CL_KERNEL_ARG_TYPE_CONST : 0) |
                              (param->is_restrict ? CL_KERNEL_ARG_TYPE_RESTRICT : 0) |
                              (param->is_volatile ? CL_KERNEL_ARG_TYPE_VOLATILE : 0));
    case CL_KERNEL_ARG_NAME:
        return icd_answer_text(query, param->name);
    default:
        return CL_INVALID_VALUE;
    }
}
