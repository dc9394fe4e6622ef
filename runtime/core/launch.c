#include "core/internal.h"

static bool is_buffer(const kb_arg *arg)
{
    return arg->kind == KB_ARG_BUFFER && arg->as.buffer;
}

static kb_status check_extras(const kb_kernel *kernel, const kb_launch_plan *plan)
{
    for (int d = 0; d < 3; d++)
        if (plan->extras.global_offset[d] > UINT32_MAX - plan->threads[d])
            return kb_fail(KB_UNSUPPORTED, "kernel \"%s\": a global offset must fit in 32 bits",
                           kernel->name);
    for (size_t i = 0; i < kernel->param_count; i++) {
        const kb_window *window = &plan->extras.windows[i];
        if (window->size > 0 && !is_buffer(&plan->args[i]))
            return kb_fail(KB_INVALID, "kernel \"%s\": .args[%zu] has a window, but no buffer",
                           kernel->name, i);
        if (window->size > 0)
            KB_TRY(
                kb_check_range(plan->args[i].as.buffer, "passing", window->offset, window->size));
    }
    return KB_OK;
}

static kb_status run(kb_kernel *kernel, const kb_launch_plan *plan, const kb_command *command)
{
    kb_buffer *buffers = kernel->program->device->buffers;
    for (kb_buffer *buffer = buffers; buffer; buffer = buffer->next)
        if (buffer->address)
            KB_TRY(kb_mirror_push(buffer));
    const kb_arg *end = plan->args + kernel->param_count;
    for (const kb_arg *arg = plan->args; arg < end; arg++)
        if (is_buffer(arg))
            KB_TRY(kb_mirror_push(arg->as.buffer));
    KB_TRY(kernel->program->device->backend->launch(command->queue, kernel, plan, command->event));
    for (const kb_arg *arg = plan->args; arg < end; arg++)
        if (is_buffer(arg) && !(arg->as.buffer->flags & KB_READ_ONLY))
            KB_TRY(kb_mirror_pull(arg->as.buffer, command->queue));
    for (kb_buffer *buffer = buffers; buffer; buffer = buffer->next)
        if (buffer->address)
            KB_TRY(kb_mirror_pull(buffer, command->queue));
    return KB_OK;
}

kb_status kb_launch(kb_kernel *kernel, const kb_launch_desc *desc)
{
    if (desc && desc->event)
        *desc->event = NULL;
    KB_TRY(kb_handle_check(KB_HANDLE_KERNEL, kernel, __func__));
    if (!desc)
        return kb_fail(KB_INVALID,
                       "kernel \"%s\": the descriptor is NULL; give .groups, .threads and .args",
                       kernel->name);
    kb_launch_plan plan = {0};
    KB_TRY(kb_plan_geometry(kernel, desc, &plan));
    KB_TRY(kb_plan_arguments(kernel, desc, &plan));
    if (desc->extras) {
        plan.extras = *desc->extras;
        KB_TRY(check_extras(kernel, &plan));
    }
    for (size_t i = 0; i < kernel->param_count; i++)
        if (is_buffer(&plan.args[i]))
            KB_TRY(kb_check_usage(plan.args[i].as.buffer, KB_USAGE_KERNEL));
    for (const kb_buffer *buffer = kernel->program->device->buffers; buffer; buffer = buffer->next)
        plan.placed_bytes += buffer->address ? buffer->size : 0;

    kb_command command = {0};
    KB_TRY(kb_command_begin(kernel->program->device, desc->queue, desc->event, __func__, &command));
    return kb_command_end(&command, run(kernel, &plan, &command));
}
