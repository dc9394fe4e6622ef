/* kernel<<<grid, block, shared, stream>>>(arguments). */
#include <stdlib.h>
#include <string.h>

#include "compat/cudart/graphs.h"

enum { DEEPEST_NESTING = 16 };

typedef struct {
    dim3 grid, block;
    size_t shared;
    cudaStream_t stream;
    kb_cuda_site at;
} configuration;

/* A stack, since working out one launch's arguments may launch another. */
static _Thread_local configuration pushed[DEEPEST_NESTING];
static _Thread_local size_t depth;
static _Thread_local kb_cuda_site popped_site;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, cudaStream_t stream,
                                     kb_cuda_site at)
{
    pushed[depth++ % DEEPEST_NESTING] = (configuration){grid, block, shared, stream, at};
    return 0;
}

unsigned __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, cudaStream_t *stream)
{
    configuration top = depth > 0 ? pushed[--depth % DEEPEST_NESTING] : (configuration){0};
    *grid = top.grid;
    *block = top.block;
    *shared = top.shared;
    *stream = top.stream;
    popped_site = top.at;
    return 0;
}

static bool fits(dim3 sides, const size_t limits[3])
{
    return sides.x - 1 < limits[0] && sides.y - 1 < limits[1] && sides.z - 1 < limits[2];
}

static kb_phrase say_shape(dim3 sides)
{
    if (sides.y == 1 && sides.z == 1)
        return kb_say("%u", sides.x);
    return kb_say("%u x %u x %u", sides.x, sides.y, sides.z);
}

static bool can_start(const kb_kernel *kernel, const configuration *c, kb_phrase *why)
{
    const kb_device_info *info = &kb_compat_device()->info;
    size_t threads = (size_t)c->block.x * c->block.y * c->block.z;
    if (!fits(c->block, info->max_threads) || threads > info->max_group_threads) {
        *why = kb_say("a block of %s threads; it holds from 1 to %zu, and at most %zu along z",
                      say_shape(c->block).text, info->max_group_threads, info->max_threads[2]);
        return false;
    }
    if (!fits(c->grid, info->max_groups)) {
        *why = kb_say("a grid of %s blocks; each side runs from 1 to %zu along x, and to %zu along "
                      "y and z",
                      say_shape(c->grid).text, info->max_groups[0], info->max_groups[1]);
        return false;
    }
    if (kernel->max_group_threads && threads > kernel->max_group_threads) {
        *why = kb_say("a block of %zu threads, but __launch_bounds__ allows %zu", threads,
                      kernel->max_group_threads);
        return false;
    }
    if (c->shared > info->local_memory || kernel->local_memory + c->shared > info->local_memory) {
        *why =
            kb_say("%zu bytes of shared memory and %zu more from the launch, but a block has %zu",
                   kernel->local_memory, c->shared, info->local_memory);
        return false;
    }
    return true;
}

/* True if the kernel may be given it. */
static bool check_pointer(const char *pointer, const char *kernel, const kb_param *param)
{
    const cudart_allocation *found = cudart_find(pointer);
    bool is_end_of_one = !found && pointer && cudart_find(pointer - 1);
    if (!pointer || is_end_of_one || (found && found->buffer) ||
        kb_sim_is_function((uintptr_t)pointer))
        return true;
    kb_phrase subject = kb_say("%.100s's argument %s", kernel, param->name);
    const char *variable = cudart_variable_named_by(pointer);
    if (found)
        cudart_use_after_free(found, subject.text);
    else if (variable)
        CUDART_MISTAKE(cudaSuccess, KB_CAUSE_SYMBOL_AS_ARGUMENT, .subject = subject,
                       .quoted = kb_quote("%s", variable));
    else
        CUDART_MISTAKE(cudaSuccess, KB_CAUSE_HOST_ARGUMENT, .subject = subject);
    return false;
}

static bool take_arguments(const kb_kernel *kernel, const char *name, void **arguments,
                           kb_launch_desc *desc)
{
    for (size_t i = 0; i < kernel->param_count; i++) {
        const kb_param *param = &kernel->params[i];
        const char *pointer = NULL;
        if (param->kind != KB_ARG_BUFFER) {
            desc->args[i] = kb_bytes(arguments[i], param->size);
            continue;
        }
        memcpy((void *)&pointer, arguments[i], sizeof pointer);
        if (!check_pointer(pointer, name, param))
            return false;
        desc->args[i] = kb_address((uintptr_t)pointer);
    }
    return true;
}

static cudaError_t error_for(kb_cause cause)
{
    switch (cause) {
    case KB_CAUSE_OUTSIDE_OBJECT:
    case KB_CAUSE_WILD_POINTER:
        return cudaErrorIllegalAddress;
    case KB_CAUSE_MISALIGNED:
        return cudaErrorMisalignedAddress;
    case KB_CAUSE_ASSERTION:
        return cudaErrorAssert;
    default:
        return cudaErrorLaunchFailure;
    }
}

/* A launch that is stopped leaves its outputs unfinished, so that is an error to the program. */
static void settle_launch(kb_status status)
{
    if (status == KB_KERNEL_FAULT || status == KB_TIMEOUT || status == KB_UNSUPPORTED)
        cudart_fault(error_for(kb_compat_settle(status, cudart_complete)));
    else if (cudart_settle(status) != cudaSuccess)
        cudart_fault(cudaErrorLaunchFailure);
}

static void run(kb_kernel *kernel, kb_launch_desc *desc)
{
    kb_event *timed = NULL;
    desc->event = cudart_wants_times() ? &timed : NULL;
    kb_status status = kb_compat_launch(kernel, desc);
    if (timed && kb_compat_is_local() && kb_sim_last_report(kb_compat_device())->cost_count == 0)
        CUDART_MISTAKE(cudaSuccess, KB_CAUSE_LAUNCH_UNTIMED, 0);
    kb_event_destroy(timed);
    desc->event = NULL;
    settle_launch(status);
}

static cudaError_t launch(const void *stub, const configuration *c, void **arguments,
                          bool result_is_seen)
{
    kb_kernel *kernel = NULL;
    kb_phrase why;
    const char *name = cudart_kernel_name(stub);
    CUDART_TRY(cudart_find_kernel(stub, &kernel));
    if (!can_start(kernel, c, &why)) {
        const cudaError_t error = cudaErrorInvalidValue; /* as CUDA 13 does */
        why = kb_say("%.60s is given %.180s", name, why.text);
        return result_is_seen ? cudart_refuse(error, "%s", why.text)
                              : cudart_refuse_launch(error, why.text);
    }
    if (cudart_is_capturing(c->stream)) {
        cudart_step step = {cudaGraphNodeTypeKernel};
        cudaKernelNodeParams captured = {(void *)stub, c->grid, c->block, (unsigned)c->shared,
                                         arguments};
        CUDART_TRY(cudart_set_launch(&step, &captured));
        return cudart_capture(c->stream, step);
    }
    kb_launch_desc desc = {.groups = {c->grid.x, c->grid.y, c->grid.z},
                           .threads = {c->block.x, c->block.y, c->block.z}};
    /* Findings name a thread by as many coordinates as the launch has. */
    for (int d = 2; d > 0 && desc.groups[d] == 1 && desc.threads[d] == 1; d--)
        desc.groups[d] = desc.threads[d] = 0;
    if (c->shared > 0 && kernel->param_count == KB_MAX_ARGS)
        return cudart_unsupported("dynamic shared memory in a kernel with so many parameters");
    if (c->shared > 0)
        desc.args[kernel->param_count] = kb_local(c->shared);

    CUDART_TRY(cudart_begin_command(c->stream, &desc.queue));
    if (cudart_has_fault())
        return cudaSuccess;
    if (take_arguments(kernel, name, arguments, &desc))
        run(kernel, &desc);
    else
        cudart_fault(cudaErrorIllegalAddress);
    return cudaSuccess;
}

cudaError_t cudart_launch(const cudaKernelNodeParams *given, cudaStream_t stream)
{
    configuration c = {given->gridDim, given->blockDim, given->sharedMemBytes, stream};
    return launch(given->func, &c, given->kernelParams, true);
}

cudaError_t cudaLaunchKernel(const void *stub, dim3 grid, dim3 block, void **arguments,
                             size_t shared, cudaStream_t stream)
{
    configuration c = {grid, block, shared, stream, popped_site};
    popped_site = (kb_cuda_site){0};
    CUDART_CALL(c.at);
    return launch(stub, &c, arguments, !c.at.file);
}
