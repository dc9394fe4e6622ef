#include "sim/ir/oblivious.h"

#include <string.h>

/* What a register holds: nothing yet, a value that the arguments fix, a fixed pointer into private
 * variable i (PRIVATE + i), or anything. */
typedef uint16_t value;
enum { UNREACHED, FIXED, PRIVATE, VARYING = UINT16_MAX };

enum { MAX_VALUES = 8 << 20 };

typedef struct {
    const sim_code *code;
    value **at_pc;       /* the registers at each target of a jump that has been reached */
    value *rows;         /* and at the instruction in hand */
    bool *holds_varying; /* for each variable */
    size_t value_count;
    bool has_changed, has_failed;
} flow;

static bool is_private(value v)
{
    return v >= PRIVATE && v != VARYING;
}

static void require_fixed(flow *f, uint32_t row)
{
    f->has_failed |= f->rows[row] == VARYING;
}

/* A private pointer that is used as a number may come back as anything. */
static bool is_plain(const flow *f, uint32_t row)
{
    return f->rows[row] <= FIXED;
}

static value load_from(const flow *f, uint32_t pointer)
{
    value v = f->rows[pointer];
    return is_private(v) && !f->holds_varying[v - PRIVATE] ? FIXED : VARYING;
}

static void store_to(flow *f, uint32_t pointer, bool is_fixed)
{
    value v = f->rows[pointer];
    if (!is_fixed && is_private(v) && !f->holds_varying[v - PRIVATE])
        f->has_changed = f->holds_varying[v - PRIVATE] = true;
}

static void set(flow *f, uint32_t row, value v)
{
    if (row != 0)
        f->rows[row] = v;
}

static void follow_arithmetic(flow *f, const sim_instruction *in)
{
    if (sim_is(in, SIM_DIVIDES))
        require_fixed(f, in->b);
    bool keeps_pointer = in->op == SIM_INDEX || in->op == SIM_MOVE || in->op == SIM_READ;
    if (!is_plain(f, in->b) || !is_plain(f, in->c))
        set(f, in->dst, VARYING);
    else if (!is_plain(f, in->a))
        set(f, in->dst, keeps_pointer ? f->rows[in->a] : VARYING);
    else
        set(f, in->dst, FIXED);
}

static void follow_effect(flow *f, const sim_instruction *in)
{
    const uint32_t *list = f->code->lists;
    value loaded = load_from(f, in->a);
    require_fixed(f, in->a); /* an address, a condition or a mask */
    switch (in->op) {
    case SIM_LOAD:
        for (size_t i = 0; i < in->count; i++)
            set(f, list[in->list + i], loaded);
        break;
    case SIM_STORE:
        for (size_t i = 0; i < in->count; i++)
            store_to(f, in->a, list[in->list + i] == SIM_SKIP || is_plain(f, list[in->list + i]));
        break;
    case SIM_COPY:
    case SIM_SET:
        if (in->op == SIM_COPY)
            require_fixed(f, in->b);
        require_fixed(f, in->c);
        store_to(f, in->a, in->op == SIM_COPY ? load_from(f, in->b) == FIXED : is_plain(f, in->b));
        break;
    case SIM_WARP:
        require_fixed(f, in->c);
        set(f, in->dst, VARYING);
        break;
    case SIM_ATOMIC:
    case SIM_BARRIER:
        store_to(f, in->a, false);
        set(f, in->dst, VARYING);
        break;
    case SIM_SUBSCRIPT:
    case SIM_REACH:
        require_fixed(f, in->b);
        require_fixed(f, in->c);
        break;
    case SIM_RESTRICT:
        set(f, in->dst, FIXED);
        break;
    case SIM_ASSUME:
    case SIM_FORGET:
    case SIM_FENCE:
    case SIM_JUMP:
    case SIM_BRANCH:
    case SIM_RETURN:
    case SIM_TRAP:
        break;
    default:
        f->has_failed = true;
    }
}

static void arrive(flow *f, uint32_t pc, const value *rows)
{
    size_t count = f->code->register_count;
    if (!f->at_pc[pc]) {
        f->at_pc[pc] = kb_alloc(count, sizeof *rows);
        f->has_failed |= (f->value_count += count) > MAX_VALUES;
        f->has_changed = true;
    }
    for (size_t row = 0; row < count; row++) {
        value *known = &f->at_pc[pc][row], was = *known;
        if (rows[row] != UNREACHED && rows[row] != was)
            *known = was == UNREACHED ? rows[row] : VARYING;
        f->has_changed |= *known != was;
    }
}

static void take_edge(flow *f, const sim_edge *edge, value *scratch)
{
    memcpy(scratch, f->rows, f->code->register_count * sizeof *scratch);
    for (size_t i = 0; i < edge->move_count; i++) {
        const uint32_t *move = &f->code->lists[edge->first_move + 3 * i];
        scratch[move[0]] = scratch[move[1]];
    }
    arrive(f, edge->target, scratch);
}

static void follow_block(flow *f, size_t pc, value *scratch)
{
    const sim_instruction *in = &f->code->instructions[pc];
    memcpy(f->rows, f->at_pc[pc], f->code->register_count * sizeof *f->rows);
    for (;; in++) {
        if (sim_class_of(in) == SIM_CLASS_ARITHMETIC)
            follow_arithmetic(f, in);
        else
            follow_effect(f, in);
        if (sim_class_of(in) == SIM_CLASS_CONTROL)
            break;
    }
    for (size_t e = 0; e < sim_edge_count(in); e++)
        take_edge(f, &f->code->edges[in->list + e], scratch);
}

static value value_of(const sim_code *code, const sim_constant *constant)
{
    uint32_t variable = sim_pointer_object(constant->value) - 1;
    return variable < code->variables_count && code->variables[variable].space == SIM_PRIVATE
               ? (value)(PRIVATE + variable)
               : FIXED;
}

bool sim_is_oblivious(const sim_code *code)
{
    flow f = {
        .code = code,
        .at_pc = (value **)kb_alloc(code->instructions_count + 1, sizeof(value *)),
        .rows = kb_alloc(code->register_count, sizeof(value)),
        .holds_varying = kb_alloc(code->variables_count + 1, sizeof(bool)),
        .has_failed = code->variables_count >= VARYING - PRIVATE,
    };
    value *scratch = kb_alloc(code->register_count, sizeof *scratch);
    for (size_t i = 0; i < code->constants_count; i++)
        scratch[code->constants[i].reg] = value_of(code, &code->constants[i]);
    for (const sim_param *p = code->params; p < code->params + code->params_count; p++)
        for (size_t i = 0; i < p->count; i++)
            scratch[code->lists[p->first + i]] = FIXED;
    arrive(&f, 0, scratch);
    while (f.has_changed && !f.has_failed) {
        f.has_changed = false;
        for (size_t pc = 0; pc < code->instructions_count && !f.has_failed; pc++)
            if (f.at_pc[pc])
                follow_block(&f, pc, scratch);
    }
    for (size_t pc = 0; pc < code->instructions_count; pc++)
        free(f.at_pc[pc]);
    free((void *)f.at_pc);
    free(f.holds_varying);
    free(f.rows);
    free(scratch);
    return !f.has_failed;
}
