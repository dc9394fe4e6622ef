/* Finds the accesses that may be to private variables. Each lane has its own copy of those, so the
 * same pointer does not mean the same place. */
#include "sim/native/compiler/flow.h"

typedef struct {
    const sim_code *code;
    bool *may_point;  /* by register: into a private variable */
    bool has_escaped; /* such a pointer has gone where it cannot be followed */
    bool has_changed;
} search;

static void follow(search *s, const sim_instruction *in)
{
    native_operands operands;
    bool is_arithmetic = sim_class_of(in) == SIM_CLASS_ARITHMETIC, reads_one = false;
    native_sources(s->code, in, &operands);
    /* An access does not pass on its own address, which comes first. */
    for (unsigned i = in->a && sim_class_of(in) == SIM_CLASS_MEMORY; i < operands.count; i++)
        reads_one |= s->may_point[operands.rows[i]];
    if (reads_one && !is_arithmetic && !s->has_escaped && in->op != SIM_COPY &&
        in->op != SIM_PRINTF)
        s->has_escaped = s->has_changed = true;

    bool result = !is_arithmetic        ? s->has_escaped
                  : in->op == SIM_INDEX ? s->may_point[in->a]
                                        : reads_one && !sim_is(in, SIM_COMPARES);
    native_results(s->code, in, &operands);
    for (unsigned i = 0; i < operands.count; i++)
        s->may_point[operands.rows[i]] = result;
    for (size_t e = in->list; e < (size_t)in->list + sim_edge_count(in); e++)
        for (size_t i = 0; i < s->code->edges[e].move_count; i++) {
            const uint32_t *move = &s->code->lists[s->code->edges[e].first_move + 3 * i];
            s->has_changed |= s->may_point[move[1]] && !s->may_point[move[0]];
            s->may_point[move[0]] |= s->may_point[move[1]];
        }
}

bool *flow_find_private_accesses(const sim_code *code)
{
    bool *at_pc = kb_alloc(code->instructions_count, sizeof *at_pc);
    search s = {code, kb_alloc(code->register_count, sizeof(bool)), .has_changed = true};
    for (const sim_constant *c = code->constants; c < code->constants + code->constants_count;
         c++) {
        uint32_t object = sim_pointer_object(c->value);
        s.may_point[c->reg] = object > 0 && object <= code->variables_count &&
                              code->variables[object - 1].space == SIM_PRIVATE;
    }
    while (s.has_changed) {
        s.has_changed = false;
        for (size_t pc = 0; pc < code->instructions_count; pc++) {
            const sim_instruction *in = &code->instructions[pc];
            at_pc[pc] = sim_is(in, SIM_ACCESSES) && s.may_point[in->a];
            follow(&s, in);
        }
    }
    free(s.may_point);
    return at_pc;
}
