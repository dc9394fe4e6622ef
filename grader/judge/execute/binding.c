/* Binds the host function's parameters, by name, to a case's arrays and numbers. */
#include <stdio.h>
#include <string.h>

#include "judge/execute/internal.h"

static void lend(case_array *array, wire_request *request)
{
    const spec_array_desc *desc = &array->array.desc;
    array->is_lent = true;
    array->lent_index = request->buffer_count;
    wire_buffer *buffer = &request->buffers[request->buffer_count++];
    *buffer = (wire_buffer){
        .size = array->size,
        .flags = (desc->role == SPEC_INPUT ? KB_READ_ONLY : KB_READ_WRITE) |
                 (desc->pinned ? KB_ALLOC_HOST : 0),
        .fill = array->array.fill,
        .is_explicit = array->explicit != NULL,
    };
    snprintf(buffer->label, sizeof buffer->label, "%s", desc->name);
}

/* A parameter called `kernel` means the kernel that is named after the exercise. */
static void name_kernel(const char *param, const char *exercise_name, wire_argument *argument)
{
    snprintf(argument->kernel, sizeof argument->kernel, "%s",
             strcmp(param, "kernel") == 0 ? exercise_name : param);
    for (char *dash; (dash = strchr(argument->kernel, '-'));)
        *dash = '_';
}

void bind_arguments(const prototype *function, const char *exercise_name, spec_case *c,
                    binding *out, wire_request *request)
{
    *out = (binding){.call.count = function->count};
    snprintf(out->call.program, sizeof out->call.program, "%s", exercise_name);
    request->device_count = c->device_count;
    memcpy(request->devices, c->devices, sizeof c->devices);
    size_t bound_arrays = 0;
    for (size_t i = 0; i < function->count; i++) {
        const prototype_param *param = &function->params[i];
        wire_argument *argument = &out->call.arguments[i];
        const case_param *number = exercise_case_param(&c->params, param->name);
        case_array *array = spec_case_array(c, param->name);
        argument->passing = param->passing;
        if (param->passing == PASS_KERNEL) {
            name_kernel(param->name, exercise_name, argument);
        } else if (param->passing == PASS_NUMBER && number) {
            argument->number = number->value;
        } else if (array && (param->passing == PASS_BUFFER || param->passing == PASS_MEMORY)) {
            if (param->passing == PASS_BUFFER && !array->is_lent)
                lend(array, request);
            argument->lent_index = array->lent_index;
            argument->size = array->size;
            out->arrays[i] = array;
            bound_arrays++;
        } else if (param->passing != PASS_DEVICE) {
            spec_case_misuse(c, "nothing is named after the parameter \"%s\"", param->name);
        }
    }
    if (bound_arrays != c->array_count)
        spec_case_misuse(c, "each array must be named after one parameter of the host function");
}
