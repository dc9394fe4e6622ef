/* Programs, their kernels and their global variables. */
#include "sim/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/device.h"
#include "sim/exec/launch.h"

struct sim_global {
    sim_variable variable;
    const sim_code *owner; /* of an initialised constant, which may point to its code's objects */
    sim_memory memory;
    struct sim_global *next;
};

kb_status sim_program_build(kb_program *program, const kb_source *source)
{
    sim_module module = {0};
    KB_TRY(sim_compile(program, source, &module));
    sim_program *built = kb_alloc(1, sizeof *built);
    built->module = module;
    built->device = program->device;
    program->impl = built;
    kb_text names = {0};
    for (size_t i = 0; i < module.kernel_count; i++)
        kb_text_printf(&names, "%s;", module.kernels[i].info.name);
    program->kernel_names = kb_text_take(&names);
    return KB_OK;
}

void sim_program_destroy(kb_program *program)
{
    sim_program *built = program->impl;
    if (!built)
        return;
    sim_forget_launches(program->device->impl, built);
    while (built->globals) {
        struct sim_global *global = built->globals;
        built->globals = global->next;
        sim_memory_destroy(&global->memory);
        free(global);
    }
    sim_module_free(&built->module);
    free(built);
}

static bool is_same_variable(const struct sim_global *global, const sim_code *code,
                             const sim_variable *variable)
{
    if (global->owner)
        return global->owner == code && variable->has_initial &&
               global->variable.initial == variable->initial;
    return strcmp(global->variable.name, variable->name) == 0 &&
           global->variable.line == variable->line && global->variable.size == variable->size &&
           global->variable.space == variable->space &&
           global->variable.has_initial == variable->has_initial;
}

static bool is_home_of(const sim_buffer *buffer, const sim_variable *variable)
{
    return buffer->symbol == variable->symbol && buffer->memory.size == variable->size;
}

kb_status sim_program_bind(kb_program *program, const char *symbol, kb_buffer *buffer)
{
    const sim_module *module = &((const sim_program *)program->impl)->module;
    sim_buffer *home = buffer->impl;
    home->program = program->impl;
    home->symbol = kb_hash(symbol, strlen(symbol));
    sim_memory_zero(&home->memory);
    for (size_t k = 0; k < module->kernel_count; k++) {
        const sim_code *code = &module->kernels[k].checked;
        for (size_t i = 0; i < code->variables_count; i++)
            if (is_home_of(home, &code->variables[i]) && code->variables[i].has_initial)
                sim_memory_write(&home->memory, 0, code->data + code->variables[i].initial,
                                 buffer->size);
    }
    return KB_OK;
}

sim_memory *sim_program_variable(void *program, const sim_code *code, const sim_variable *variable)
{
    sim_program *built = program;
    for (const kb_buffer *buffer = built->device->buffers; buffer; buffer = buffer->next) {
        sim_buffer *home = buffer->impl;
        if (home->program == built && is_home_of(home, variable))
            return &home->memory;
    }
    for (struct sim_global *global = built->globals; global; global = global->next)
        if (is_same_variable(global, code, variable))
            return &global->memory;

    struct sim_global *global = kb_alloc(1, sizeof *global);
    if (sim_memory_create(&global->memory, variable->size, NULL) != KB_OK) {
        free(global);
        return NULL;
    }
    if (variable->has_initial)
        sim_memory_write(&global->memory, 0, code->data + variable->initial, variable->size);
    else
        sim_memory_zero(&global->memory);
    global->variable = *variable;
    global->owner = variable->space == SIM_CONSTANT && variable->has_initial ? code : NULL;
    global->next = built->globals;
    built->globals = global;
    return &global->memory;
}

/* A kernel in a namespace answers to "ns::add" as well as to "add". */
static bool answers_to(const sim_kernel_info *info, const char *name)
{
    const char *last = strrchr(name, ':');
    return strcmp(info->name, name) == 0 || strcmp(info->symbol, name) == 0 ||
           (last && strcmp(info->name, last + 1) == 0);
}

static kb_status find_kernel(const kb_kernel *kernel, sim_kernel **out)
{
    const sim_module *module = &((sim_program *)kernel->program->impl)->module;
    kb_text names = {0};
    size_t matches = 0;
    for (size_t i = 0; i < module->kernel_count; i++) {
        kb_text_printf(&names, "%s%s", i ? ", " : "", module->kernels[i].info.name);
        if (answers_to(&module->kernels[i].info, kernel->name)) {
            *out = &module->kernels[i];
            matches++;
        }
    }

    const char *file = kernel->program->name;
    kb_status status = KB_OK;
    if (matches > 1)
        status = kb_fail(KB_NOT_FOUND, "%s has %zu kernels named %s; give each its own name", file,
                         matches, kernel->name);
    else if (module->kernel_count == 0)
        status = kb_fail(KB_NOT_FOUND,
                         "%s has no kernel named %s, nor any other; a kernel starts with `%s void`",
                         file, kernel->name,
                         kernel->program->language == KB_CUDA ? "__global__" : "__kernel");
    else if (matches == 0)
        status = kb_fail(KB_NOT_FOUND, "%s has no kernel named %s; it has %s", file, kernel->name,
                         names.data);
    kb_text_free(&names);
    return status;
}

const char *kb_sim_kernel_name(const kb_kernel *kernel)
{
    return ((const sim_kernel *)kernel->impl)->info.name;
}

static void describe_parameter(const sim_param *param, kb_param *out)
{
    *out = (kb_param){.kind = param->kind,
                      .size = param->size,
                      .is_constant = param->space == SIM_CONSTANT,
                      .is_const = param->is_const,
                      .is_restrict = param->is_restrict,
                      .is_volatile = param->is_volatile};
    snprintf(out->name, sizeof out->name, "%s", param->name);
    snprintf(out->type, sizeof out->type, "%s", param->type);
}

kb_status sim_kernel_create(kb_kernel *kernel)
{
    sim_kernel *found = NULL;
    kb_status status = find_kernel(kernel, &found);
    if (status != KB_OK || !found)
        return status;

    const sim_code *code = &found->checked;
    kernel->impl = found;
    kernel->param_count = code->params_count;
    for (size_t i = 0; i < code->params_count; i++)
        describe_parameter(&code->params[i], &kernel->params[i]);
    kernel->local_memory = sim_static_local_size(code);
    kernel->max_group_threads = found->info.max_group_threads;
    for (int d = 0; d < 3; d++)
        kernel->required_threads[d] = found->info.required_threads[d];
    return KB_OK;
}
