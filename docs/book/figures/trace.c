#include "trace.h"

#include "base/base.h"
#include "svg.h"

void trace_require(kb_status status)
{
    if (status != KB_OK)
        figure_fail(kb_last_error());
}

kb_device *trace_device(void)
{
    static kb_device *device;
    if (!device)
        trace_require(kb_device_open("sim", &device));
    return device;
}

kb_buffer *trace_buffer(size_t size, const void *contents)
{
    kb_buffer *buffer = NULL;
    trace_require(kb_buffer_create(trace_device(), &(kb_buffer_desc){.size = size}, &buffer));
    trace_require(contents ? kb_buffer_write(buffer, contents, size) : kb_buffer_zero(buffer));
    return buffer;
}

static void keep(void *context, const kb_sim_access *access)
{
    trace *result = context;
    *KB_PUSH(result->accesses, result->count) = *access;
}

trace trace_launch(const kb_program_desc *program, const char *kernel, const kb_launch_desc *launch)
{
    trace result = {0};
    kb_program *built = NULL;
    kb_kernel *found = NULL;

    trace_require(kb_program_build(trace_device(), program, &built));
    trace_require(kb_program_kernel(built, kernel, &found));
    kb_sim_reset(trace_device(), &(kb_sim_options){.on_access = keep, .context = &result});
    result.status = kb_launch(found, launch);
    if (result.status != KB_KERNEL_FAULT)
        trace_require(result.status);
    kb_sim_reset(trace_device(), &(kb_sim_options){0});
    kb_program_destroy(built);
    return result;
}
