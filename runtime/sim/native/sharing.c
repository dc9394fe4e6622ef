/* Follows each pointer from the buffer that it came from to the accesses that use it. */
#include "sim/native/runtime.h"

/* A set of buffers. */
typedef uint64_t origins;

enum { MOST_BUFFERS = 63 };
#define NOT_GLOBAL ((origins)1 << MOST_BUFFERS)
#define ANY_BUFFER (NOT_GLOBAL - 1)

typedef struct {
    const sim_launch *launch;
    origins *of_row;
    const sim_memory *buffers[MOST_BUFFERS];
    unsigned buffer_count;
    origins plain, accumulated;
    bool communicates, has_changed;
} survey;

static origins origin_of(survey *s, uint64_t pointer)
{
    uint32_t object = sim_object_of(s->launch, pointer);
    const sim_memory *memory = s->launch->objects[object].memory;
    if (!memory)
        return object ? NOT_GLOBAL : 0;
    unsigned i = 0;
    while (i < s->buffer_count && s->buffers[i] != memory)
        i++;
    if (i == MOST_BUFFERS)
        return ANY_BUFFER;
    s->buffer_count = KB_MAX(s->buffer_count, i + 1);
    s->buffers[i] = memory;
    return (origins)1 << i;
}

static origins buffers_at(const survey *s, uint32_t row)
{
    return s->of_row[row] ? s->of_row[row] & ANY_BUFFER : ANY_BUFFER;
}

static void note_access(survey *s, size_t pc)
{
    const sim_instruction *in = &s->launch->code->instructions[pc];
    origins buffers = sim_has(in, SIM_HAS_A) ? buffers_at(s, in->a) : 0;
    if (in->op == SIM_ATOMIC) {
        s->accumulated |= buffers;
        s->communicates |= buffers && native_result_is_used(s->launch->code, pc);
    } else {
        s->plain |=
            buffers | (in->op == SIM_COPY ? buffers_at(s, in->b) : s->of_row[in->b] & ANY_BUFFER);
        s->communicates |=
            in->op == SIM_PRINTF || (buffers && in->op == SIM_LOAD && (in->flags & SIM_VOLATILE));
    }
}

static void follow(survey *s, size_t pc)
{
    const sim_code *code = s->launch->code;
    const sim_instruction *in = &code->instructions[pc];
    origins *of_row = s->of_row, result = ANY_BUFFER;
    native_operands results;
    if (sim_class_of(in) == SIM_CLASS_MEMORY && !sim_is(in, SIM_CHECKS))
        note_access(s, pc);
    if (sim_class_of(in) == SIM_CLASS_ARITHMETIC && !(in->flags & SIM_WIDE))
        result = 0;
    else if (in->op == SIM_INDEX)
        result = of_row[in->a];
    else if (sim_class_of(in) == SIM_CLASS_ARITHMETIC)
        result = (in->op == SIM_SELECT ? 0 : of_row[in->a]) | of_row[in->b] | of_row[in->c];
    native_results(code, in, &results);
    for (unsigned i = 0; i < results.count; i++)
        of_row[results.rows[i]] = result;

    for (size_t e = in->list; e < (size_t)in->list + sim_edge_count(in); e++)
        for (size_t i = 0; i < code->edges[e].move_count; i++) {
            const uint32_t *move = &code->lists[code->edges[e].first_move + 3 * i];
            s->has_changed |= (of_row[move[1]] & ~of_row[move[0]]) != 0;
            of_row[move[0]] |= of_row[move[1]];
        }
}

native_sharing native_sharing_of(const sim_launch *launch)
{
    const sim_code *code = launch->code;
    survey s = {.launch = launch, .of_row = kb_alloc(code->register_count, sizeof(origins))};
    for (size_t i = 0; i < code->constants_count; i++)
        s.of_row[code->constants[i].reg] = origin_of(&s, code->constants[i].value);
    for (size_t p = 0; p < code->params_count; p++)
        if (code->params[p].count == 1)
            s.of_row[code->lists[code->params[p].first]] = origin_of(&s, launch->arguments[p]);
    do {
        s.has_changed = s.communicates = false;
        s.plain = s.accumulated = 0;
        for (size_t pc = 0; pc < code->instructions_count; pc++)
            follow(&s, pc);
    } while (s.has_changed);
    free(s.of_row);
    if (s.communicates || (s.plain & s.accumulated))
        return NATIVE_COMMUNICATING;
    return s.accumulated ? NATIVE_ACCUMULATING : NATIVE_INDEPENDENT;
}
