/* kb_in(), kb_out() and kb_inout(): buffers that last for one launch. */
#include <stdio.h>

#include "base/base.h"
#include "patterns/recipe.h"

kb_arg kb_in(const void *host, size_t size)
{
    return (kb_arg){KB_ARG_IN, size, {.bytes = host}};
}

kb_arg kb_out(void *host, size_t size)
{
    return (kb_arg){KB_ARG_OUT, size, {.bytes = host}};
}

kb_arg kb_inout(void *host, size_t size)
{
    return (kb_arg){KB_ARG_INOUT, size, {.bytes = host}};
}

static bool is_host(const kb_arg *arg)
{
    return arg->kind == KB_ARG_IN || arg->kind == KB_ARG_OUT || arg->kind == KB_ARG_INOUT;
}

static kb_status stage(kb_device *dev, const kb_arg *arg, int index, kb_buffer **out)
{
    const char *maker = arg->kind == KB_ARG_IN    ? "kb_in"
                        : arg->kind == KB_ARG_OUT ? "kb_out"
                                                  : "kb_inout";
    if (!arg->as.bytes && arg->size > 0)
        return kb_fail(KB_INVALID, ".args[%d]: %s() has %zu bytes at NULL; allocate them first",
                       index, maker, arg->size);
    char label[32];
    snprintf(label, sizeof label, "%s .args[%d]", maker, index);
    kb_buffer_desc desc = {.size = arg->size ? arg->size : 1, /* no buffer is empty */
                           .flags = arg->kind == KB_ARG_IN ? KB_READ_ONLY : KB_READ_WRITE,
                           .label = label};
    if (arg->kind != KB_ARG_OUT && arg->size > 0) {
        desc.flags |= KB_COPY_HOST;
        desc.host = arg->as.bytes;
    }
    return kb_buffer_create(dev, &desc, out);
}

kb_status kb_stage_arguments(kb_device *dev, const kb_arg *given, kb_arg staged[KB_MAX_ARGS])
{
    kb_status status = KB_OK;
    for (int i = 0; i < KB_MAX_ARGS; i++) {
        staged[i] = is_host(&given[i]) ? kb_buf(NULL) : given[i];
        if (is_host(&given[i]) && status == KB_OK)
            status = stage(dev, &given[i], i, &staged[i].as.buffer);
    }
    return status == KB_OK ? KB_OK : kb_unstage_arguments(given, staged, status);
}

kb_status kb_unstage_arguments(const kb_arg *given, const kb_arg *staged, kb_status status)
{
    for (int i = 0; i < KB_MAX_ARGS; i++) {
        if (!is_host(&given[i]))
            continue;
        if (status == KB_OK && given[i].kind != KB_ARG_IN)
            status = kb_buffer_read(staged[i].as.buffer, (void *)given[i].as.bytes, given[i].size);
        kb_buffer_destroy(staged[i].as.buffer);
    }
    return status;
}

kb_status kb_run(kb_kernel *kernel, const kb_launch_desc *desc)
{
    kb_device *dev = kb_kernel_device(kernel);
    if (!dev || !desc)
        return kb_launch(kernel, desc); /* which explains the mistake */
    if (desc->event)
        *desc->event = NULL;
    if (desc->groups[0] == 0 && desc->threads[0] != 0)
        return KB_OK;

    kb_launch_desc launch = *desc;
    KB_TRY(kb_stage_arguments(dev, desc->args, launch.args));
    kb_status status = kb_launch(kernel, &launch);
    if (status == KB_OK)
        status = desc->queue ? kb_queue_finish(desc->queue) : kb_device_finish(dev);
    status = kb_unstage_arguments(desc->args, launch.args, status);
    if (status != KB_OK && desc->event) {
        kb_event_destroy(*desc->event);
        *desc->event = NULL;
    }
    return status;
}
