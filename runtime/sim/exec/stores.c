/* Which objects can race. A buffer that the launch never stores to cannot, and needs no history, so
 * each pointer is followed from the buffer that it came from to the stores that use it. */
#include <stdlib.h>

#include "sim/exec/launch.h"

/* The sources are the buffers that the arguments and the constants point to. */
enum { MOST_BUFFERS = 62 };
#define NOT_GLOBAL ((uint64_t)1 << MOST_BUFFERS)
#define ANY_BUFFER ((uint64_t)1 << (MOST_BUFFERS + 1))

typedef struct {
    const sim_memory *items[MOST_BUFFERS];
    unsigned count;
} buffer_list;

/* 0 if it is not listed. */
static uint64_t bit_of(const buffer_list *buffers, const sim_memory *memory)
{
    for (unsigned i = 0; i < buffers->count; i++)
        if (buffers->items[i] == memory)
            return (uint64_t)1 << i;
    return 0;
}

static uint64_t source_of(const sim_launch *launch, buffer_list *buffers, uint64_t pointer)
{
    uint32_t object = sim_object_of(launch, pointer);
    const sim_memory *memory = launch->objects[object].memory;
    if (!memory)
        return object ? NOT_GLOBAL : 0;
    if (!bit_of(buffers, memory) && buffers->count < MOST_BUFFERS)
        buffers->items[buffers->count++] = memory;
    return bit_of(buffers, memory) ? bit_of(buffers, memory) : ANY_BUFFER;
}

/* An index may be the distance to another buffer, as in a[b - a]; but not one that is loaded. */
static uint64_t follow_pointers(const void *context, const sim_instruction *in, sim_inputs inputs)
{
    (void)context;
    if (sim_class_of(in) != SIM_CLASS_ARITHMETIC)
        return ANY_BUFFER;
    if (in->op == SIM_INDEX)
        return (inputs.a ? inputs.a : ANY_BUFFER) | (inputs.b & ~ANY_BUFFER);
    if (sim_is(in, SIM_COMPARES))
        return 0;
    return inputs.a | inputs.b | inputs.c;
}

static uint64_t find_stored_buffers(const sim_launch *launch, buffer_list *buffers)
{
    const sim_code *code = launch->code;
    uint64_t *rows = kb_alloc(code->register_count + 1, sizeof *rows), stored = 0;
    for (size_t i = 0; i < code->constants_count; i++)
        rows[code->constants[i].reg] = source_of(launch, buffers, code->constants[i].value);
    for (size_t p = 0; p < code->params_count; p++) {
        const sim_param *param = &code->params[p];
        bool is_pointer = param->kind == KB_ARG_BUFFER || param->kind == KB_ARG_LOCAL;
        for (size_t i = 0; i < param->count; i++)
            rows[code->lists[param->first + i]] =
                !is_pointer            ? ANY_BUFFER
                : launch->arguments[p] ? source_of(launch, buffers, launch->arguments[p])
                                       : NOT_GLOBAL;
    }
    sim_inputs *inputs = sim_trace_flow(code, rows, follow_pointers, NULL);
    for (size_t pc = 0; pc < code->instructions_count; pc++) {
        sim_op op = code->instructions[pc].op;
        if (op == SIM_STORE || op == SIM_COPY || op == SIM_SET || op == SIM_ATOMIC)
            stored |= inputs[pc].a ? inputs[pc].a : ANY_BUFFER;
    }
    free(inputs);
    free(rows);
    return stored;
}

void sim_find_racing_objects(sim_launch *launch)
{
    buffer_list buffers = {0};
    uint64_t stored = launch->is_quick ? find_stored_buffers(launch, &buffers) : ANY_BUFFER;
    for (size_t i = 1; i < launch->object_count; i++) {
        sim_object *object = &launch->objects[i];
        object->can_race = object->memory
                               ? !object->is_read_only &&
                                     (stored & (ANY_BUFFER | bit_of(&buffers, object->memory)))
                               : object->variable.space == SIM_LOCAL;
    }
}
