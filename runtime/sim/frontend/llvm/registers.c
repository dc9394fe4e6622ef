/* Drops dead instructions, then gives virtual registers their rows and labels their pcs.
 *
 * Most values are made and used within one straight run of code, under one mask. They share a few
 * rows, which stay in the CPU's cache and may be overwritten in every lane. A value that outlives
 * its run keeps a row to itself. */
#include <stdlib.h>

#include "sim/frontend/llvm/lowering.h"

typedef struct {
    uint32_t uses;
    uint32_t first, last; /* pcs */
    uint32_t run;         /* of its first mention; 0 before that */
    bool is_lasting;
    uint32_t row;
} life;

typedef struct {
    lowering *l;
    life *lives;
    uint32_t pc, run;
    uint32_t *free_rows[2]; /* narrow, wide */
    size_t free_count[2];
} allocator;

typedef void visitor(allocator *a, vreg *reg);

/* Field 0 of each move is where it goes, and field 1 where it comes from. */
static void each_move(allocator *a, const sim_instruction *in, unsigned field, visitor *visit)
{
    sim_code *code = a->l->code;
    for (size_t e = 0; e < sim_edge_count(in); e++)
        for (size_t i = 0; i < code->edges[in->list + e].move_count; i++)
            visit(a, &code->lists[code->edges[in->list + e].first_move + 3 * i + field]);
}

static void each_source(allocator *a, sim_instruction *in, visitor *visit)
{
    uint32_t *lists = a->l->code->lists;
    visit(a, &in->a);
    visit(a, &in->b);
    visit(a, &in->c);
    for (size_t i = 0; i < in->count; i++) {
        if (sim_has(in, SIM_HAS_SOURCES) && lists[in->list + i] != SIM_SKIP)
            visit(a, &lists[in->list + i]);
        if (sim_has(in, SIM_HAS_ARGUMENTS))
            visit(a, &lists[in->list + 2 * i + 1]);
    }
    each_move(a, in, 1, visit);
}

static void each_result(allocator *a, sim_instruction *in, visitor *visit)
{
    visit(a, &in->dst);
    for (size_t i = 0; sim_has(in, SIM_HAS_RESULTS) && i < in->count; i++)
        visit(a, &a->l->code->lists[in->list + i]);
    each_move(a, in, 0, visit);
}

// NOLINTBEGIN(readability-non-const-parameter): visitors share one type
static void count_use(allocator *a, vreg *reg)
{
    a->lives[*reg].uses++;
}

static void forget_use(allocator *a, vreg *reg)
{
    a->lives[*reg].uses--;
}

static void mention(allocator *a, vreg *reg)
{
    life *value = &a->lives[*reg];
    if (value->run == 0) {
        value->run = a->run;
        value->first = a->pc;
    }
    value->is_lasting |= value->run != a->run;
    value->last = a->pc;
}

static void make_lasting(allocator *a, vreg *reg)
{
    a->lives[*reg].is_lasting = true;
}

static void take_row(allocator *a, vreg *reg)
{
    life *value = &a->lives[*reg];
    bool is_wide = a->l->vregs[*reg].is_wide;
    if (*reg == 0 || value->row != 0)
        return;
    if (!value->is_lasting && a->free_count[is_wide] > 0) {
        value->row = a->free_rows[is_wide][--a->free_count[is_wide]];
        return;
    }
    value->row = a->l->code->register_count;
    a->l->code->register_count += 1U + is_wide;
}

static void release_row(allocator *a, vreg *reg)
{
    life *value = &a->lives[*reg];
    bool is_wide = a->l->vregs[*reg].is_wide;
    if (value->is_lasting || value->last != a->pc)
        return;
    a->free_rows[is_wide][a->free_count[is_wide]++] = value->row;
    value->last = UINT32_MAX; /* it may be named twice in one instruction */
}
// NOLINTEND(readability-non-const-parameter)

static void rename_to_row(allocator *a, vreg *reg)
{
    *reg = a->lives[*reg].row;
}

/* An unused division or load stays in checked code, since it may still be a fault. */
static bool is_dead(const allocator *a, const sim_instruction *in)
{
    bool may_fault = sim_is(in, SIM_DIVIDES) && !a->l->is_costed;
    return sim_class_of(in) == SIM_CLASS_ARITHMETIC && !may_fault && a->lives[in->dst].uses == 0;
}

/* Reading `v[i].y` loads the whole vector in LLVM, but must not race with a write of `v[i].x`. */
static void skip_unused_elements(allocator *a, const sim_instruction *in)
{
    uint32_t *elements = &a->l->code->lists[in->list];
    bool any_used = in->flags & SIM_FREE; /* the source asked for no read at all */
    for (size_t i = 0; i < in->count; i++)
        any_used |= a->lives[elements[i]].uses > 0;
    for (size_t i = 0; any_used && i < in->count; i++)
        if (a->lives[elements[i]].uses == 0)
            elements[i] = 0;
}

static void drop_dead_instructions(allocator *a)
{
    sim_code *code = a->l->code;
    size_t count = code->instructions_count;
    for (size_t i = 0; i < count; i++)
        each_source(a, &code->instructions[i], count_use);
    for (size_t i = count; i-- > 0;) {
        sim_instruction *in = &code->instructions[i];
        if (in->op == SIM_LOAD)
            skip_unused_elements(a, in);
        if (is_dead(a, in)) {
            each_source(a, in, forget_use);
            in->op = SIM_OPS;
        }
    }

    uint32_t *pc_of = kb_alloc(count + 1, sizeof *pc_of);
    code->instructions_count = 0;
    for (size_t i = 0; i < count; i++) {
        pc_of[i] = (uint32_t)code->instructions_count;
        if (code->instructions[i].op != SIM_OPS)
            code->instructions[code->instructions_count++] = code->instructions[i];
    }
    for (size_t i = 0; i < code->edges_count; i++)
        code->edges[i].target = pc_of[a->l->labels[code->edges[i].target]];
    for (size_t pc = code->instructions_count; pc-- > 0;)
        code->sites[code->instructions[pc].site].pc = (uint32_t)pc;
    free(pc_of);
}

static void find_lives(allocator *a)
{
    sim_code *code = a->l->code;
    a->run = 1;
    for (a->pc = 0; a->pc < code->instructions_count; a->pc++) {
        sim_instruction *in = &code->instructions[a->pc];
        each_source(a, in, mention);
        each_result(a, in, mention);
        if (!sim_ends_run(in))
            continue;
        /* Other lanes run while these wait, so what is read after the wait must last too. */
        if (sim_class_of(in) == SIM_CLASS_WAIT)
            each_source(a, in, make_lasting);
        each_result(a, in, make_lasting);
        a->run++;
    }
}

/* Constants and parameters are set before the kernel starts, and take no register on a GPU. */
static void assign_preset_rows(allocator *a)
{
    sim_code *code = a->l->code;
    code->register_count = 2;
    for (vreg reg = 0; reg < a->l->vreg_count; reg++) {
        const vreg_info *info = &a->l->vregs[reg];
        if (!info->is_constant || (reg != 0 && a->lives[reg].run == 0))
            continue;
        a->lives[reg] = (life){.is_lasting = true};
        take_row(a, &reg);
        *KB_PUSH(code->constants, code->constants_count) =
            (sim_constant){a->lives[reg].row, info->is_wide, info->value};
    }
    for (size_t p = 0; p < code->params_count; p++)
        for (size_t i = 0; i < code->params[p].count; i++) {
            vreg *reg = &code->lists[code->params[p].first + i];
            a->lives[*reg] = (life){.is_lasting = true};
            take_row(a, reg);
            rename_to_row(a, reg);
        }
}

void lower_assign_registers(lowering *l)
{
    allocator a = {.l = l, .lives = kb_alloc(l->vreg_count, sizeof(life))};
    a.free_rows[0] = kb_alloc(l->vreg_count, sizeof(uint32_t));
    a.free_rows[1] = kb_alloc(l->vreg_count, sizeof(uint32_t));

    drop_dead_instructions(&a);
    find_lives(&a);
    assign_preset_rows(&a);

    /* A result takes its row before the operands give theirs up, so that they never overlap. */
    for (a.pc = 0; a.pc < l->code->instructions_count; a.pc++) {
        sim_instruction *in = &l->code->instructions[a.pc];
        if (in->dst != 0 && a.lives[in->dst].is_lasting)
            in->flags |= SIM_MERGE;
        each_result(&a, in, take_row);
        each_source(&a, in, take_row);
        each_source(&a, in, release_row);
        each_result(&a, in, release_row);
        each_source(&a, in, rename_to_row);
        each_result(&a, in, rename_to_row);
    }
    free(a.free_rows[0]);
    free(a.free_rows[1]);
    free(a.lives);
}
