/* Turns an NDRange into one of the runtime's launches. */
#include <string.h>

#include "compat/opencl/programs.h"

enum { CHOSEN_GROUP_SIZE = 256 };

typedef struct {
    icd_work work;
    kb_kernel *kernel;
    kb_launch_desc desc;
    kb_launch_extras extras;
    icd_footprint uses;
    char values[]; /* the arguments as they were when it was queued */
} launch;

typedef struct {
    cl_uint command, dimensions;
    const size_t *offset, *global, *local;
} range;

static bool uses_spoiled_buffer(const icd_footprint *uses)
{
    bool is_spoiled = false;
    for (size_t i = 0; i < uses->input_count; i++)
        is_spoiled |= uses->inputs[i]->root->is_spoiled;
    for (size_t i = 0; i < uses->output_count; i++)
        is_spoiled |= uses->outputs[i]->root->is_spoiled;
    return is_spoiled;
}

/* The simulator stops a launch at a fault that could stop a GPU. Any launch that uses its
 * unfinished results is skipped, as all its findings would be echoes. */
static kb_status run(const icd_work *work, kb_queue *queue, kb_event **timer)
{
    const launch *l = (const launch *)work;
    kb_launch_desc desc = l->desc;
    desc.queue = queue;
    desc.event = timer;
    desc.extras = &l->extras;
    bool is_skipped = uses_spoiled_buffer(&l->uses);
    kb_status status = is_skipped ? KB_OK : kb_compat_launch(l->kernel, &desc);
    if (status != KB_OK)
        kb_compat_note_lost_launch();
    if (is_skipped)
        KB_COMPAT_REPORT((kb_compat_site){0}, KB_CAUSE_LAUNCHES_SKIPPED, 0);
    for (size_t i = 0; i < l->uses.output_count; i++)
        l->uses.outputs[i]->root->is_spoiled |=
            is_skipped || (status >= KB_KERNEL_FAULT && status != KB_HAZARD);
    return status;
}

/* ---- The range ---- */

static kb_phrase shape(const size_t *sides, cl_uint dimensions)
{
    kb_phrase words = kb_say("%zu", sides[0]);
    for (cl_uint d = 1; d < dimensions; d++)
        words = kb_say("%.200s x %zu", words.text, sides[d]);
    return words;
}

/* As drivers do, it takes the largest sides that divide the range, the first side first. */
static void choose_group(cl_kernel kernel, const range *r, size_t threads[3])
{
    size_t space = KB_MIN(CHOSEN_GROUP_SIZE, icd_max_group_size(kernel));
    for (cl_uint d = 0; d < r->dimensions; d++) {
        threads[d] = KB_MIN(space, icd_limits()->max_threads[d]);
        while (r->global[d] % threads[d] != 0)
            threads[d]--;
        space /= threads[d];
    }
}

static cl_int check_group(cl_kernel kernel, const range *r)
{
    const size_t *required = kernel->kernel->required_threads;
    size_t size = 1;
    for (cl_uint d = 0; d < 3 && required[0]; d++)
        if (!r->local || required[d] != (d < r->dimensions ? r->local[d] : 1))
            return icd_refuse(CL_INVALID_WORK_GROUP_SIZE,
                              "the kernel's reqd_work_group_size asks for a local size of %s",
                              shape(required, 3).text);
    for (cl_uint d = 0; r->local && d < r->dimensions; d++)
        size *= KB_MIN(r->local[d], UINT16_MAX);
    if (size == 0 || size > icd_max_group_size(kernel))
        return icd_refuse(CL_INVALID_WORK_GROUP_SIZE,
                          "the local size is %s, but a group holds from 1 to %zu work-items",
                          shape(r->local, r->dimensions).text, icd_max_group_size(kernel));
    for (cl_uint d = 0; r->local && d < r->dimensions; d++) {
        if (r->local[d] > icd_limits()->max_threads[d])
            return icd_refuse(CL_INVALID_WORK_ITEM_SIZE,
                              "the local size is %zu in dimension %u, where the limit is %zu",
                              r->local[d], d, icd_limits()->max_threads[d]);
        if (r->global[d] % r->local[d] != 0)
            return icd_refuse(CL_INVALID_WORK_GROUP_SIZE,
                              "the global size, %s, is no multiple of the local size, %s; round "
                              "it up, and let the kernel test its index",
                              shape(r->global, r->dimensions).text,
                              shape(r->local, r->dimensions).text);
    }
    return CL_SUCCESS;
}

static cl_int plan_range(cl_kernel kernel, const range *r, launch *plan)
{
    if (r->dimensions < 1 || r->dimensions > 3)
        return icd_refuse(CL_INVALID_WORK_DIMENSION, "a range has 1, 2 or 3 dimensions, not %u",
                          r->dimensions);
    for (cl_uint d = 0; d < r->dimensions; d++) {
        if (!r->global || r->global[d] == 0)
            return icd_refuse(CL_INVALID_GLOBAL_WORK_SIZE,
                              "the global size is 0 or missing in dimension %u", d);
        if (r->offset && r->offset[d] > SIZE_MAX - r->global[d])
            return icd_refuse(CL_INVALID_GLOBAL_OFFSET,
                              "the offset and the size overflow a size_t");
    }
    ICD_TRY(check_group(kernel, r));
    if (r->local)
        memcpy(plan->desc.threads, r->local, r->dimensions * sizeof(size_t));
    else
        choose_group(kernel, r, plan->desc.threads);
    for (cl_uint d = 0; d < r->dimensions; d++) {
        plan->extras.global_offset[d] = r->offset ? r->offset[d] : 0;
        plan->desc.groups[d] = r->global[d] / plan->desc.threads[d];
        if (plan->desc.groups[d] > UINT32_MAX)
            return icd_refuse(CL_INVALID_GLOBAL_WORK_SIZE,
                              "the global size is %zu in dimension %u; is it a size_t, and set?",
                              r->global[d], d);
        if (plan->desc.groups[d] > icd_limits()->max_groups[d])
            return icd_unsupported(
                CL_INVALID_GLOBAL_WORK_SIZE,
                kb_say("over %zu groups in dimension %u", icd_limits()->max_groups[d], d).text);
    }
    return CL_SUCCESS;
}

/* ---- The arguments ---- */

static cl_int check_argument(cl_kernel kernel, size_t index)
{
    const icd_argument *argument = &kernel->arguments[index];
    const icd_object *buffer = icd_lookup(argument->buffer);
    bool is_same = buffer && buffer->serial == argument->serial;
    if (!argument->is_set && argument->was_blamed)
        return CL_INVALID_KERNEL_ARGS;
    if (!argument->is_set)
        return icd_refuse(CL_INVALID_KERNEL_ARGS, "%s has not been set",
                          icd_argument_name(kernel, index).text);
    if (!argument->buffer || (is_same && (buffer->references > 0 || buffer->is_lent)))
        return CL_SUCCESS;
    return ICD_FAULT(CL_INVALID_MEM_OBJECT, KB_CAUSE_ARGUMENT_RELEASED,
                     .subject = icd_argument_name(kernel, index),
                     .other_line = icd_source_line(is_same ? buffer->released : NULL));
}

static cl_int check_arguments(cl_kernel kernel, icd_footprint *footprint)
{
    for (size_t i = 0; i < kernel->kernel->param_count; i++) {
        const kb_param *param = &kernel->kernel->params[i];
        cl_mem buffer = kernel->arguments[i].buffer;
        ICD_TRY(check_argument(kernel, i));
        if (buffer && (param->is_const || param->is_constant || (buffer->flags & CL_MEM_READ_ONLY)))
            footprint->inputs[footprint->input_count++] = buffer;
        else if (buffer)
            footprint->outputs[footprint->output_count++] = buffer;
    }
    footprint->is_incomplete = false;
    if (icd_local_memory(kernel) > icd_limits()->local_memory)
        return icd_refuse(CL_OUT_OF_RESOURCES,
                          "a group needs %zu bytes of local memory, but the device has %zu",
                          icd_local_memory(kernel), icd_limits()->local_memory);
    return CL_SUCCESS;
}

static void pass_buffer(launch *l, size_t index, cl_mem buffer)
{
    l->desc.args[index] = kb_buf(buffer ? buffer->root->buffer : NULL);
    if (!buffer)
        return;
    if (buffer->root != buffer)
        l->extras.windows[index] =
            (kb_window){buffer->origin, buffer->size, icd_kernel_access(buffer->flags)};
    icd_report_if_mapped(buffer, 0, buffer->size);
    icd_work_holds(&l->work, buffer);
}

static icd_work *work_for(cl_kernel kernel, const launch *plan)
{
    size_t count = kernel->kernel->param_count, size = 0;
    for (size_t i = 0; i < count; i++)
        size += kernel->arguments[i].bytes ? kernel->arguments[i].size : 0;
    launch *l = kb_alloc(1, sizeof *l + size);
    *l = *plan;
    icd_work_holds(&l->work, kernel);
    char *next = l->values;
    for (size_t i = 0; i < count; i++) {
        const icd_argument *argument = &kernel->arguments[i];
        const kb_param *param = &kernel->kernel->params[i];
        if (param->kind == KB_ARG_BUFFER) {
            pass_buffer(l, i, argument->buffer);
        } else if (param->kind == KB_ARG_LOCAL) {
            l->desc.args[i] = kb_local(argument->size);
        } else {
            l->desc.args[i] =
                kb_bytes(memcpy(next, argument->bytes, argument->size), argument->size);
            next += argument->size;
        }
    }
    return &l->work;
}

/* ---- The calls ---- */

static cl_int enqueue(cl_command_queue queue, cl_kernel kernel, const range *r,
                      const icd_events *events, icd_footprint *footprint)
{
    ICD_TRY(icd_check(ICD_QUEUE, queue));
    ICD_TRY(icd_check_in(queue->object.context, ICD_KERNEL, kernel));
    launch plan = {.work = {.run = run, .engine = KB_LANE_DEVICE}, .kernel = kernel->kernel};
    footprint->kernel = kernel->kernel->name;
    ICD_TRY(check_arguments(kernel, footprint));
    ICD_TRY(plan_range(kernel, r, &plan));
    icd_note_use(footprint);
    plan.uses = *footprint;
    return icd_enqueue(queue, r->command, work_for(kernel, &plan), events, false);
}

static cl_int submit(cl_command_queue queue, cl_kernel kernel, const range *r,
                     const icd_events *events)
{
    icd_footprint footprint = {.is_launch = true, .is_incomplete = true};
    return icd_note_outcome(enqueue(queue, kernel, r, events, &footprint), &footprint);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local,
                              ICD_EVENTS)
{
    ICD_ENTER;
    range r = {CL_COMMAND_NDRANGE_KERNEL, dimensions, offset, global, local};
    return submit(queue, kernel, &r, ICD_THESE_EVENTS);
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, ICD_EVENTS)
{
    ICD_ENTER;
    static const size_t one = 1;
    return submit(queue, kernel, &(range){CL_COMMAND_TASK, 1, NULL, &one, &one}, ICD_THESE_EVENTS);
}
