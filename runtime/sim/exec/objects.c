/* The launch's table of objects: its variables, then what its arguments point to. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/exec/launch.h"
#include "sim/exec/quick.h"

enum { LOCAL_ALIGNMENT = 16, GENERATE_AT_ONCE = 16 << 20, MAX_GROUP_MIB = 128 };

/* Where global objects lie only matters to the cost model's caches. */
#define GLOBAL_SPACING ((uint64_t)1 << 36)

static size_t aligned(size_t offset)
{
    return (offset + LOCAL_ALIGNMENT - 1) / LOCAL_ALIGNMENT * LOCAL_ALIGNMENT;
}

size_t sim_static_local_size(const sim_code *code)
{
    size_t size = 0;
    for (size_t i = 0; i < code->variables_count; i++)
        if (code->variables[i].space == SIM_LOCAL && !code->variables[i].is_dynamic)
            size = aligned(size) + code->variables[i].size;
    return size;
}

static sim_object *add_object(sim_launch *launch, const sim_variable *variable)
{
    sim_object *object = KB_PUSH(launch->objects, launch->object_count);
    object->variable = *variable;
    object->pointer = sim_pointer((uint32_t)launch->object_count - 1, 0);
    object->is_read_only = variable->space == SIM_CONSTANT;
    if (variable->space == SIM_PRIVATE) {
        object->base = launch->private_size;
        launch->private_size += SIM_LANES * variable->size;
    } else if (variable->space == SIM_LOCAL && !variable->is_dynamic) {
        object->base = aligned(launch->local_size);
        launch->local_size = object->base + variable->size;
    } else {
        object->base = launch->object_count * GLOBAL_SPACING;
    }
    return object;
}

/* Unless garbage is deferred, storing it to a buffer with no marks is a fault at once. */
static void settle(const sim_launch *launch, sim_memory *memory)
{
    if (memory && launch->options->defers_garbage)
        sim_memory_settle(memory);
}

static void give_memory(const sim_launch *launch, sim_object *object, sim_memory *memory)
{
    object->memory = memory;
    if (launch->is_checked)
        settle(launch, memory);
    if (launch->is_checked && !launch->is_sample && memory->size <= GENERATE_AT_ONCE)
        sim_memory_touch(memory, 0, memory->size);
}

/* All of CUDA's extern __shared__ arrays start at the same address. */
static void place_dynamic_arrays(sim_launch *launch)
{
    size_t base = aligned(launch->local_size);
    for (size_t i = 1; i < launch->object_count; i++) {
        sim_object *object = &launch->objects[i];
        if (!object->variable.is_dynamic)
            continue;
        object->base = base;
        object->variable.size = launch->plan->dynamic_shared;
        launch->local_size = base + launch->plan->dynamic_shared;
    }
}

static uint32_t bind_argument(sim_launch *launch, size_t index)
{
    const sim_param *param = &launch->code->params[index];
    const kb_arg *arg = &launch->plan->args[index];
    sim_variable variable = {.element_size = param->element_size, .rank = 1, .space = param->space};
    snprintf(variable.name, sizeof variable.name, "%s", param->name);

    if (arg->kind == KB_ARG_LOCAL) {
        /* OpenCL aligns it for the parameter's type. A size of 1 may be void's, which says none. */
        variable.align = param->element_size > 1 ? param->element_size & -param->element_size : 0;
        variable.size = arg->size;
        add_object(launch, &variable)->is_parameter = true;
        return (uint32_t)launch->object_count - 1;
    }
    if (!arg->as.buffer)
        return 0;

    /* A buffer passed twice is one object, so that its two names can race. */
    sim_memory *memory = arg->as.buffer->impl;
    const kb_window *window = &launch->plan->extras.windows[index];
    size_t start = window->size ? window->offset : 0;
    variable.size = window->size ? window->size : memory->size;
    for (uint32_t i = 1; i < launch->object_count; i++)
        if (launch->objects[i].memory == memory && launch->objects[i].start == start &&
            launch->objects[i].variable.size == variable.size &&
            launch->objects[i].variable.space == param->space)
            return i;
    unsigned flags = arg->as.buffer->flags | window->flags;
    sim_object *object = add_object(launch, &variable);
    object->is_parameter = true;
    object->is_restrict = param->is_restrict;
    object->start = start;
    object->is_read_only |= (flags & KB_READ_ONLY) != 0;
    object->is_write_only = (flags & KB_WRITE_ONLY) != 0;
    give_memory(launch, object, memory);
    return (uint32_t)launch->object_count - 1;
}

static int by_address(const void *a, const void *b)
{
    uint64_t first = ((const sim_object *)a)->pointer, second = ((const sim_object *)b)->pointer;
    return (first > second) - (first < second);
}

/* Until a parameter or an access tells the size of their elements, it is 0. */
static void add_placed_buffers(sim_launch *launch, const sim_bindings *bindings)
{
    launch->first_placed = launch->object_count;
    for (const kb_buffer *buffer = bindings->buffers; buffer; buffer = buffer->next) {
        if (!buffer->address)
            continue;
        sim_variable variable = {.rank = 1, .space = SIM_GLOBAL, .size = buffer->size};
        memcpy(variable.name, buffer->label, sizeof variable.name - 1);
        sim_object *object = add_object(launch, &variable);
        object->pointer = buffer->address;
        object->margin = buffer->margin;
        object->is_parameter = true;
        give_memory(launch, object, buffer->impl);
    }
    qsort(launch->objects + launch->first_placed, launch->object_count - launch->first_placed,
          sizeof *launch->objects, by_address);
}

uint32_t sim_object_at(const sim_launch *launch, uint64_t address)
{
    for (size_t low = launch->first_placed, high = launch->object_count; low < high;) {
        size_t middle = (low + high) / 2;
        const sim_object *object = &launch->objects[middle];
        if (address < object->pointer - object->margin)
            high = middle;
        else if (address >= object->pointer + object->variable.size + object->margin)
            low = middle + 1;
        else
            return (uint32_t)middle;
    }
    return 0;
}

/* Findings count elements from the buffer's start, so only a pointer to there lends its name. */
static void bind_address(sim_launch *launch, size_t index)
{
    const sim_param *param = &launch->code->params[index];
    uint64_t address = launch->arguments[index] = (uint64_t)launch->plan->args[index].as.i64;
    uint32_t found = sim_object_at(launch, address);
    sim_object *object = &launch->objects[found];
    if (found == 0 || object->variable.element_size != 0)
        return;
    object->variable.element_size = param->element_size;
    object->is_restrict = param->is_restrict;
    if (address == object->pointer)
        memcpy(object->variable.name, param->name, sizeof param->name);
}

/* KB_SIM_ENGINE may name a narrower one. */
static sim_unit choose_unit(const char *engine)
{
#if defined(__x86_64__)
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    bool has_avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq");
    if (has_avx2 && strcmp(engine, "sse2") != 0)
        return has_avx512 && strcmp(engine, "avx2") != 0 ? SIM_AVX512 : SIM_AVX2;
#endif
    (void)engine;
    return SIM_BASELINE;
}

static void prepare_checks(sim_launch *launch)
{
    const char *engine = getenv("KB_SIM_ENGINE");
    engine = engine ? engine : "";
    launch->is_quick = strcmp(engine, "interpreter") != 0 && !launch->options->on_access;
    launch->unit = choose_unit(engine);
    while (launch->local_size > (size_t)SIM_ZONES << launch->zone_bits)
        launch->zone_bits++;
    sim_find_racing_objects(launch);
    if (launch->is_quick)
        sim_decode(launch);
}

bool sim_launch_bind(sim_launch *launch, const sim_bindings *bindings)
{
    const sim_code *code = launch->code;
    const size_t *threads = launch->plan->threads;
    launch->thread_count = (unsigned)(threads[0] * threads[1] * threads[2]);
    launch->warp_count = (launch->thread_count + SIM_LANES - 1) / SIM_LANES;

    sim_survey_code(code, &launch->survey);
    add_object(launch, &(sim_variable){.element_size = 1});
    for (size_t i = 0; i < code->variables_count; i++) {
        const sim_variable *variable = &code->variables[i];
        sim_object *object = add_object(launch, variable);
        if (variable->space == SIM_PRIVATE || variable->space == SIM_LOCAL || variable->size == 0)
            continue;
        sim_memory *memory = bindings->of_variable(bindings->context, code, variable);
        if (!memory)
            return false;
        give_memory(launch, object, memory);
    }
    place_dynamic_arrays(launch);
    for (size_t i = 0; i < code->params_count; i++) {
        kb_arg_kind kind = launch->plan->args[i].kind;
        uint32_t object =
            kind == KB_ARG_BUFFER || kind == KB_ARG_LOCAL ? bind_argument(launch, i) : 0;
        launch->arguments[i] = object ? sim_pointer(object, 0) : 0;
    }
    add_placed_buffers(launch, bindings);
    for (size_t i = 0; i < code->params_count; i++)
        if (launch->plan->args[i].kind == KB_ARG_ADDRESS)
            bind_address(launch, i);
    if (launch->is_checked)
        prepare_checks(launch);

    if (launch->warp_count > SIM_MAX_WARPS)
        sim_raise_unsupported(
            launch, (sim_actor){0},
            kb_say("%ss of over 1024 threads", kb_words(launch->language)->group).text);
    else if (sim_group_size(launch) > (size_t)MAX_GROUP_MIB << 20)
        sim_raise_unsupported(launch, (sim_actor){0},
                              kb_say("a %s whose private variables take over 64 MiB",
                                     kb_words(launch->language)->group)
                                  .text);
    return true;
}

void sim_launch_free_state(sim_launch *launch)
{
    for (size_t i = 0; i < launch->object_count; i++)
        sim_history_free(&launch->objects[i].history);
    sim_rules_free(&launch->rules);
    sim_faults_free(&launch->faults);
    sim_order_free(&launch->order);
    free(launch->watch.words);
    free(launch->watch.warps);
    free(launch->decoded);
    free(launch->routes);
    free(launch->objects);
}

void sim_launch_free(sim_launch *launch)
{
    for (size_t i = launch->undo_count; i-- > 0;)
        memcpy(launch->undo[i].address, &launch->undo[i].bytes, launch->undo[i].size);
    for (size_t i = 0; launch->is_checked && i < launch->object_count; i++)
        settle(launch, launch->objects[i].memory);
    sim_launch_free_state(launch);
    sim_survey_free(&launch->survey);
    kb_text_free(&launch->output);
    kb_map_free(&launch->undo_sizes);
    free(launch->undo);
}
