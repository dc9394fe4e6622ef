/* Learns a kernel's parameters and limits from the driver. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backends/opencl/internal.h"
#include "base/base.h"

/* A struct or a typedef keeps the unknown size. */
static void classify_value(const char *type, kb_param *param)
{
    static const struct {
        const char *name;
        kb_arg_kind kind;
        size_t size;
    } scalars[] = {
        {"char", KB_ARG_INTEGER, 1}, {"short", KB_ARG_INTEGER, 2}, {"int", KB_ARG_INTEGER, 4},
        {"long", KB_ARG_INTEGER, 8}, {"half", KB_ARG_FLOAT, 2},    {"float", KB_ARG_FLOAT, 4},
        {"double", KB_ARG_FLOAT, 8},
    };
    static const struct {
        const char *suffix;
        size_t elements; /* three take the space of four */
    } widths[] = {{"", 1}, {"2", 2}, {"3", 4}, {"4", 4}, {"8", 8}, {"16", 16}};

    param->kind = KB_ARG_BYTES;
    if (kb_starts_with(type, "unsigned "))
        type += strlen("unsigned ");
    else if (type[0] == 'u')
        type++;
    for (size_t s = 0; s < KB_COUNT(scalars); s++) {
        const char *suffix = kb_after(type, scalars[s].name);
        for (size_t w = 0; w < KB_COUNT(widths); w++) {
            if (suffix && strcmp(suffix, widths[w].suffix) == 0) {
                param->kind = w == 0 ? scalars[s].kind : KB_ARG_BYTES;
                param->size = scalars[s].size * widths[w].elements;
            }
        }
    }
}

static void describe_parameter(cl_kernel kernel, cl_uint index, kb_opencl_signature *signature)
{
    kb_param *param = &signature->params[index];
    cl_uint space = 0;
    char type[256] = "";
    char name[256] = "";
    if (kb_cl.GetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space,
                               NULL) != CL_SUCCESS)
        return;
    kb_cl.GetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof type - 1, type, NULL);
    kb_cl.GetKernelArgInfo(kernel, index, CL_KERNEL_ARG_NAME, sizeof name - 1, name, NULL);
    snprintf(param->name, sizeof param->name, "%.47s", name);
    snprintf(param->type, sizeof param->type, "%.47s", type);

    bool image = kb_starts_with(type, "image") && !strchr(type, '*') &&
                 space != CL_KERNEL_ARG_ADDRESS_PRIVATE;
    signature->takes_image |= image || strcmp(type, "sampler_t") == 0;
    if (space == CL_KERNEL_ARG_ADDRESS_PRIVATE)
        classify_value(type, param);
    else
        param->kind = space == CL_KERNEL_ARG_ADDRESS_LOCAL ? KB_ARG_LOCAL : KB_ARG_BUFFER;
}

static void describe(cl_kernel kernel, kb_opencl_signature *signature)
{
    cl_uint count = 0;
    kb_cl.GetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof signature->name - 1,
                        signature->name, NULL);
    kb_cl.GetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    signature->param_count = count;
    for (cl_uint i = 0; i < count && i < KB_MAX_ARGS; i++)
        describe_parameter(kernel, i, signature);
}

kb_status kb_opencl_describe_kernels(kb_opencl_program *built)
{
    /* Some drivers count a program without kernels as an error. */
    cl_uint count = 0;
    if (kb_cl.CreateKernelsInProgram(built->program, 0, NULL, &count) != CL_SUCCESS || count == 0)
        return KB_OK;
    cl_kernel *kernels = kb_alloc(count, sizeof(cl_kernel));
    cl_int error = kb_cl.CreateKernelsInProgram(built->program, count, kernels, NULL);
    for (cl_uint i = 0; i < count && error == CL_SUCCESS; i++) {
        describe(kernels[i], KB_PUSH(built->signatures, built->signature_count));
        kb_cl.ReleaseKernel(kernels[i]);
    }
    free(kernels);
    return kb_opencl_check(error, "listing a program's kernels");
}

static kb_status find_signature(const kb_kernel *kernel, const kb_opencl_signature **out)
{
    const kb_opencl_program *built = kernel->program->impl;
    for (size_t i = 0; i < built->signature_count; i++) {
        *out = &built->signatures[i];
        if (strcmp((*out)->name, kernel->name) == 0)
            return KB_OK;
    }
    kb_text names = {0};
    for (size_t i = 0; i < built->signature_count; i++)
        kb_text_printf(&names, "%s%s", i ? ", " : "", built->signatures[i].name);
    kb_fail_no_kernel(kernel, kb_text_string(&names));
    kb_text_free(&names);
    return KB_NOT_FOUND;
}

static void read_limits(kb_kernel *kernel)
{
    const kb_device *dev = kernel->program->device;
    cl_device_id device = ((const kb_opencl_device *)dev->impl)->device;
    cl_ulong local = 0;
    kb_cl.GetKernelWorkGroupInfo(kernel->impl, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local,
                                 &local, NULL);
    kernel->local_memory = local > 1 ? local : 0; /* NVIDIA's driver says 1 for none */
    kb_cl.GetKernelWorkGroupInfo(kernel->impl, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                 sizeof kernel->required_threads, kernel->required_threads, NULL);
    /* NVIDIA's driver answers 256 for kernels that run well with 1024. */
    if (!dev->info.capability_major)
        kb_cl.GetKernelWorkGroupInfo(kernel->impl, device, CL_KERNEL_WORK_GROUP_SIZE,
                                     sizeof kernel->max_group_threads, &kernel->max_group_threads,
                                     NULL);
}

kb_status kb_opencl_create_kernel(kb_kernel *kernel)
{
    const kb_opencl_signature *signature = NULL;
    KB_TRY(find_signature(kernel, &signature));
    if (signature->param_count > KB_MAX_ARGS)
        return kb_fail_parameter_count(kernel, signature->param_count);
    if (signature->takes_image)
        return kb_fail(KB_UNSUPPORTED,
                       "kernel \"%s\" takes an image or a sampler, which kb.h cannot pass; use a "
                       "buffer",
                       kernel->name);
    kernel->param_count = signature->param_count;
    memcpy(kernel->params, signature->params, sizeof kernel->params);

    const kb_opencl_program *built = kernel->program->impl;
    cl_int error = CL_SUCCESS;
    kernel->impl = kb_cl.CreateKernel(built->program, kernel->name, &error);
    KB_TRY(kb_opencl_check(error, "creating a kernel"));
    read_limits(kernel);
    return KB_OK;
}
