/* Every edge but a loop's leads forward, so one pass in order meets each value before its uses. */
#include "sim/cost/flow.h"

#include <stdlib.h>

#include "base/base.h"

typedef struct {
    cost_form form;
    uint32_t source;
    const sim_constant *constant;
    uint32_t counts_loop; /* 1 + the head of the loop whose counter it is */
    uint64_t step;
} register_state;

typedef struct {
    const sim_code *code;
    cost_flow *flow;
    register_state *registers;
    uint64_t unknowns;
} tracer;

const sim_variable *cost_local_array(const sim_code *code, const cost_form *form)
{
    uint32_t index = sim_pointer_object(form->constant) - 1;
    bool is_local = index < code->variables_count && code->variables[index].space == SIM_LOCAL;
    return is_local ? &code->variables[index] : NULL;
}

static cost_form unknown(tracer *t, uint32_t loop, cost_motion motion)
{
    return (cost_form){
        .variable = kb_mix(1, ++t->unknowns) | 1, .factors = 1, .loop = loop, .motion = motion};
}

static cost_form known(uint64_t value)
{
    return (cost_form){.constant = value};
}

/* What was made outside a loop stands still inside it. */
static cost_form seen_from(cost_form form, uint32_t loop)
{
    if (form.loop != loop) {
        form.loop = loop;
        form.motion = COST_INVARIANT;
        form.step = 0;
    }
    return form;
}

static cost_form scaled(cost_form form, uint64_t factor)
{
    form.variable *= factor;
    form.constant *= factor;
    form.factors = (form.factors & -form.factors) * (factor & -factor);
    form.step *= factor;
    return form;
}

static cost_form sum(cost_form a, cost_form b)
{
    a.variable += b.variable;
    a.constant += b.constant;
    a.factors |= b.factors;
    a.step += b.step;
    a.motion = KB_MAX(a.motion, b.motion);
    return a;
}

static cost_form product(cost_form a, cost_form b)
{
    if (!a.variable || !b.variable)
        return a.variable ? scaled(a, b.constant) : scaled(b, a.constant);
    bool both_move = a.motion != COST_INVARIANT && b.motion != COST_INVARIANT;
    cost_motion motion = both_move ? COST_IRREGULAR : KB_MAX(a.motion, b.motion);
    uint64_t constant = a.constant * b.constant;
    return (cost_form){.variable = (a.variable + a.constant) * (b.variable + b.constant) - constant,
                       .constant = constant,
                       .factors = 1,
                       .loop = a.loop,
                       .motion = motion == COST_CONSTANT_STEP ? COST_STEADY_STEP : motion};
}

/* False if the result is no polynomial of the operands. */
static bool compute(const sim_instruction *in, cost_form a, cost_form b, cost_form *out)
{
    bool by_constant = !b.variable;
    if (a.is_shifted && by_constant && in->op == SIM_ADD) {
        *out = sum(a, known((uint64_t)((int64_t)b.constant >> 32)));
    } else if (a.is_shifted && by_constant && b.constant == 32 &&
               (in->op == SIM_ASHR || in->op == SIM_LSHR)) {
        *out = a;
        out->is_shifted = false;
    } else if (a.is_shifted || b.is_shifted) {
        return false;
    } else if (in->op == SIM_SHL && by_constant) {
        *out = b.constant == 32 ? a : scaled(a, (uint64_t)1 << b.constant % 64);
        out->is_shifted = b.constant == 32;
    } else if (in->op == SIM_MOVE || (in->op == SIM_RESIZE && in->mode >= 32 && in->bits >= 32) ||
               (in->op == SIM_AND && by_constant && b.constant == UINT32_MAX)) {
        *out = a;
    } else if (in->op == SIM_OR && by_constant) {
        /* LLVM writes an addition so when it cannot carry. */
        *out = sum(a, b);
        return b.constant < (a.factors & -a.factors) && !(b.constant & a.constant);
    } else if (in->op == SIM_ADD || in->op == SIM_SUB || in->op == SIM_INDEX) {
        uint64_t factor = in->op == SIM_INDEX ? (uint64_t)in->imm
                          : in->op == SIM_SUB ? UINT64_MAX
                                              : 1;
        *out = sum(a, scaled(b, factor));
    } else if (in->op == SIM_MUL) {
        *out = product(a, b);
    } else {
        return false;
    }
    return true;
}

static bool is_true_or_false(cost_form form)
{
    return form.is_truth || (!form.variable && form.constant <= 1);
}

static cost_form result_of(tracer *t, const sim_instruction *in, uint32_t loop)
{
    cost_form a = seen_from(t->registers[in->a].form, loop), result;
    cost_form b = seen_from(t->registers[in->b].form, loop);
    cost_form c = seen_from(t->registers[in->c].form, loop);
    bool is_logic =
        in->op == SIM_AND || in->op == SIM_OR || in->op == SIM_XOR || in->op == SIM_SELECT;
    bool joins_truths = is_logic && a.is_truth && is_true_or_false(b) && is_true_or_false(c) &&
                        (in->op != SIM_SELECT || b.is_truth || c.is_truth);
    if (!joins_truths && compute(in, a, b, &result)) {
        result.is_truth = false;
        return result;
    }
    cost_motion motion = KB_MAX(a.motion, b.motion);
    motion = KB_MAX(motion, c.motion);
    /* A condition on a counter keeps the counter's motion: its loop's rounds can be counted. */
    bool is_condition = in->op == SIM_ICMP || joins_truths;
    if (sim_class_of(in) != SIM_CLASS_ARITHMETIC || (motion != COST_INVARIANT && !is_condition))
        motion = COST_IRREGULAR;
    result = unknown(t, loop, motion);
    result.is_truth = is_condition || in->op == SIM_FCMP;
    if (in->op == SIM_AND && !b.variable && b.constant)
        result.factors = b.constant;
    if (in->op != SIM_ICMP && motion == COST_CONSTANT_STEP)
        result.motion = COST_STEADY_STEP;
    return result;
}

static void find_loops(tracer *t)
{
    const sim_code *code = t->code;
    for (uint32_t pc = 0; pc < code->instructions_count; pc++) {
        t->flow[pc].loop = COST_NOWHERE;
        for (unsigned e = 0; e < sim_edge_count(&code->instructions[pc]); e++) {
            uint32_t target = code->edges[code->instructions[pc].list + e].target;
            if (target <= pc)
                t->flow[target].loop_end = pc + 1;
        }
    }
    for (uint32_t head = 0; head < code->instructions_count; head++)
        for (uint32_t pc = head; pc < t->flow[head].loop_end; pc++)
            t->flow[pc].loop = head;
}

/* The last instruction from `head` to `pc` that sets the register, or NULL. */
static const sim_instruction *maker(const sim_code *code, uint32_t head, uint32_t pc, uint32_t reg)
{
    while (pc > head && code->instructions[pc].dst != reg)
        pc--;
    return code->instructions[pc].dst == reg ? &code->instructions[pc] : NULL;
}

/* A counter is a register that a back edge sets to itself plus a constant. LLVM may keep a wider
 * copy beside it. */
static void find_counters(tracer *t, uint32_t pc, const sim_edge *edge)
{
    const sim_code *code = t->code;
    for (uint32_t i = 0; edge->target <= pc && i < edge->move_count; i++) {
        const uint32_t *move = &code->lists[edge->first_move + 3 * i];
        const sim_instruction *made = maker(code, edge->target, pc, move[1]);
        bool is_copy = made && made->op == SIM_RESIZE && made->mode == 32;
        if (is_copy)
            made = maker(code, edge->target, (uint32_t)(made - code->instructions), made->a);
        if (made && made->op == SIM_ADD && t->registers[made->b].constant &&
            (is_copy ? !maker(code, edge->target, pc, made->a) : made->a == move[0])) {
            t->registers[move[0]].counts_loop = edge->target + 1;
            t->registers[move[0]].step = t->registers[made->b].form.constant;
        }
    }
}

static void note_data_use(tracer *t, uint32_t reg, uint32_t pc, bool is_counter)
{
    uint32_t source = t->registers[reg].source;
    if (source == COST_NOWHERE)
        return;
    t->flow[source].feeds_counter |= is_counter;
    t->flow[source].feeds_data |= !is_counter;
    t->flow[source].last_use = pc;
}

static void follow_edge(tracer *t, uint32_t pc, const sim_edge *edge)
{
    for (uint32_t i = 0; i < edge->move_count; i++) {
        const uint32_t *move = &t->code->lists[edge->first_move + 3 * i];
        register_state *to = &t->registers[move[0]];
        bool goes_back = edge->target <= pc;
        note_data_use(t, move[1], pc, goes_back && to->counts_loop);
        if (goes_back)
            continue;
        uint32_t loop = t->flow[edge->target].loop;
        cost_form form = unknown(t, loop, COST_IRREGULAR);
        if (to->counts_loop == edge->target + 1) {
            /* Once unrolled, a round starts at a multiple of four steps. */
            form = sum(scaled(form, to->step), seen_from(t->registers[move[1]].form, loop));
            form.factors = t->registers[move[1]].form.factors | 4 * to->step;
            form.motion = COST_CONSTANT_STEP;
            form.step = to->step;
        }
        to->form = form;
    }
}

static void trace_instruction(tracer *t, uint32_t pc)
{
    const sim_instruction *in = &t->code->instructions[pc];
    cost_flow *flow = &t->flow[pc];
    const uint32_t operands[] = {in->a, in->b, in->c};
    for (int i = 0; i < 3; i++)
        flow->sources[i] = t->registers[operands[i]].source;
    flow->constant_b = t->registers[in->b].constant;
    flow->operand = seen_from(t->registers[in->a].form, flow->loop);
    if (sim_is(in, SIM_ACCESSES))
        flow->operand.constant += (uint64_t)in->imm;
    flow->result = result_of(t, in, flow->loop);
    if (in->dst)
        t->registers[in->dst] = (register_state){.form = flow->result, .source = pc};

    for (unsigned i = 0; sim_has(in, SIM_HAS_RESULTS | SIM_HAS_SOURCES) && i < in->count; i++) {
        uint32_t reg = t->code->lists[in->list + i];
        if (reg == 0 || reg == SIM_SKIP)
            continue;
        if (sim_has(in, SIM_HAS_SOURCES))
            note_data_use(t, reg, pc, false);
        else
            t->registers[reg] =
                (register_state){.form = unknown(t, flow->loop, COST_IRREGULAR), .source = pc};
    }
    for (unsigned e = 0; e < sim_edge_count(in); e++)
        follow_edge(t, pc, &t->code->edges[in->list + e]);
}

cost_flow *cost_trace_flow(const sim_code *code)
{
    tracer t = {.code = code,
                .flow = kb_alloc(code->instructions_count + 1, sizeof(cost_flow)),
                .registers = kb_alloc(code->register_count + 1, sizeof(register_state))};
    for (uint32_t reg = 0; reg <= code->register_count; reg++)
        t.registers[reg] =
            (register_state){.form = reg ? unknown(&t, COST_NOWHERE, COST_INVARIANT) : known(0),
                             .source = COST_NOWHERE};
    for (const sim_constant *c = code->constants; c < code->constants + code->constants_count;
         c++) {
        t.registers[c->reg].form = known(c->is_wide ? c->value : (uint64_t)(int32_t)c->value);
        t.registers[c->reg].constant = c;
    }
    find_loops(&t);
    for (uint32_t pc = 0; pc < code->instructions_count; pc++)
        for (unsigned e = 0; e < sim_edge_count(&code->instructions[pc]); e++)
            find_counters(&t, pc, &code->edges[code->instructions[pc].list + e]);
    for (uint32_t pc = 0; pc < code->instructions_count; pc++)
        trace_instruction(&t, pc);
    free(t.registers);
    return t.flow;
}
