#include "sim/native/compiler/flow.h"

#include <string.h>

enum { MAX_INSTRUCTIONS = 20000, MAX_BLOCKS = 2000, MAX_PASSES = 100 };

typedef struct {
    flow *f;
    shape *written;       /* by register: what the present block has given it */
    uint32_t *written_in; /* the visit to a block that did so */
    uint32_t visit;
    bool has_changed;
} pass;

static void include(uint64_t *set, size_t member)
{
    set[member / 64] |= (uint64_t)1 << member % 64;
}

static void exclude(uint64_t *set, size_t member)
{
    set[member / 64] &= ~((uint64_t)1 << member % 64);
}

static bool unite(uint64_t *into, const uint64_t *from, size_t words)
{
    uint64_t gained = 0;
    for (size_t i = 0; i < words; i++) {
        gained |= from[i] & ~into[i];
        into[i] |= from[i];
    }
    return gained != 0;
}

/* The bytecode's moves are made in order, so a later one may read an earlier one's result. */
static void read_edge(const sim_code *code, const sim_edge *edge, flow_edge *out)
{
    const uint32_t *move = code->lists + edge->first_move;
    for (uint32_t i = 0; i < edge->move_count; i++, move += 3) {
        flow_move next = {move[0], move[1], move[2]};
        for (size_t k = 0; k < out->move_count; k++)
            if (out->moves[k].to == move[1])
                next.from = out->moves[k].from;
        *KB_PUSH(out->moves, out->move_count) = next;
    }
}

static void find_blocks(flow *f)
{
    const sim_code *code = f->code;
    uint32_t *block_at = kb_alloc(code->instructions_count + 1, sizeof *block_at);
    for (size_t pc = 0; pc < code->instructions_count; pc++) {
        const sim_instruction *in = &code->instructions[pc];
        block_at[pc + 1] |= sim_ends_run(in);
        for (unsigned e = 0; e < sim_edge_count(in); e++)
            block_at[code->edges[in->list + e].target] = true;
    }
    for (uint32_t pc = 0; pc < code->instructions_count; pc++) {
        if (pc == 0 || block_at[pc])
            KB_PUSH(f->blocks, f->block_count)->first = pc;
        f->blocks[f->block_count - 1].last = pc;
        block_at[pc] = (uint32_t)f->block_count - 1;
    }
    for (uint32_t b = 0; b < f->block_count; b++) {
        flow_block *block = &f->blocks[b];
        const sim_instruction *in = &code->instructions[block->last];
        if (sim_class_of(in) != SIM_CLASS_CONTROL)
            block->edges[block->edge_count++].target = b + 1;
        for (unsigned e = 0; e < sim_edge_count(in); e++) {
            flow_edge *edge = &block->edges[block->edge_count++];
            edge->target = block_at[code->edges[in->list + e].target];
            read_edge(code, &code->edges[in->list + e], edge);
        }
    }
    free(block_at);
}

static bool update_live(const flow *f, flow_block *block, uint64_t *live, uint64_t *of_edge)
{
    size_t size = f->register_words * sizeof *live;
    memset(live, 0, size);
    for (const flow_edge *edge = block->edges; edge < block->edges + block->edge_count; edge++) {
        const uint64_t *after = f->blocks[edge->target].live;
        memcpy(of_edge, after, size);
        for (size_t i = 0; i < edge->move_count; i++)
            exclude(of_edge, edge->moves[i].to);
        for (size_t i = 0; i < edge->move_count; i++)
            if (flow_holds(after, edge->moves[i].to))
                include(of_edge, edge->moves[i].from);
        unite(live, of_edge, f->register_words);
    }
    native_operands operands;
    for (size_t pc = block->last + 1; pc-- > block->first;) {
        native_results(f->code, &f->code->instructions[pc], &operands);
        for (unsigned i = 0; i < operands.count; i++)
            exclude(live, operands.rows[i]);
        native_sources(f->code, &f->code->instructions[pc], &operands);
        for (unsigned i = 0; i < operands.count; i++)
            include(live, operands.rows[i]);
    }
    return unite(block->live, live, f->register_words);
}

static void find_live_registers(flow *f)
{
    uint64_t *spare = kb_alloc(2 * f->register_words, sizeof *spare);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t b = f->block_count; b-- > 0;)
            has_changed |= update_live(f, &f->blocks[b], spare, spare + f->register_words);
    }
    for (size_t b = 0; b < f->block_count; b++)
        unite(spare, f->blocks[b].live, f->register_words);
    for (size_t row = 0; row < f->code->register_count; row++)
        if (row == 0 || flow_holds(spare, row))
            f->registers[row].shape = kb_alloc(1, sizeof(shape));
    free(spare);
}

static void describe_presets(flow *f)
{
    const sim_code *code = f->code;
    for (size_t i = 0; i <= code->constants_count; i++) {
        sim_constant constant = i < code->constants_count ? code->constants[i] : (sim_constant){0};
        flow_register *reg = &f->registers[constant.reg];
        reg->is_constant = true;
        if (reg->shape)
            shape_constant(reg->shape, constant.is_wide ? 64 : 32, constant.value);
    }
    for (const sim_param *param = code->params; param < code->params + code->params_count; param++)
        for (size_t i = 0; i < param->count; i++) {
            flow_register *reg = &f->registers[code->lists[param->first + i]];
            bool is_pointer = param->kind == KB_ARG_BUFFER || param->kind == KB_ARG_LOCAL;
            reg->is_parameter = true;
            if (reg->shape)
                shape_uniform(reg->shape, is_pointer || param->element_size > 4 ? 64 : 32);
        }
}

static bool may_poll(const sim_code *code, size_t pc)
{
    const sim_instruction *in = &code->instructions[pc];
    return (in->op == SIM_LOAD && (in->flags & SIM_VOLATILE)) ||
           (in->op == SIM_ATOMIC && native_result_is_used(code, pc));
}

static void survey_block(flow *f, uint32_t b)
{
    flow_block *block = &f->blocks[b];
    native_operands operands;
    for (size_t pc = block->first; pc <= block->last; pc++) {
        const sim_instruction *in = &f->code->instructions[pc];
        bool is_awaited = sim_class_of(in) == SIM_CLASS_WAIT && in->op != SIM_BARRIER;
        native_results(f->code, in, &operands);
        for (unsigned i = 0; i < operands.count; i++) {
            f->registers[operands.rows[i]].writes++;
            f->registers[operands.rows[i]].is_awaited |= is_awaited;
        }
        native_sources(f->code, in, &operands);
        for (unsigned i = 0; i < operands.count; i++)
            f->registers[operands.rows[i]].is_awaited |= is_awaited;
    }
    for (flow_edge *edge = block->edges; edge < block->edges + block->edge_count; edge++) {
        flow_block *target = &f->blocks[edge->target];
        size_t kept = 0;
        for (size_t i = 0; i < edge->move_count; i++)
            if (flow_holds(target->live, edge->moves[i].to)) {
                f->registers[edge->moves[i].to].writes += 2; /* so that its shape only widens */
                edge->moves[kept++] = edge->moves[i];
            }
        edge->move_count = kept;
        for (size_t pc = target->first; pc <= block->last; pc++)
            target->may_sleep |= may_poll(f->code, pc);
        f->polls |= target->may_sleep;
    }
}

static const shape *read_shape(pass *p, uint32_t row)
{
    const shape *lasting = p->f->registers[row].shape;
    if (p->written_in[row] != p->visit && lasting && lasting->bits)
        return lasting;
    if (p->written_in[row] != p->visit)
        shape_vector(&p->written[row], 32);
    return &p->written[row];
}

static void write_lasting(pass *p, uint32_t row, const shape *written, bool spares_lanes)
{
    flow_register *reg = &p->f->registers[row];
    if (!reg->shape)
        return;
    shape now = reg->writes > 1 ? *reg->shape : (shape){0};
    shape_join(&now, written);
    if (spares_lanes)
        shape_vector(&now, now.bits);
    p->has_changed |= memcmp(&now, reg->shape, sizeof now) != 0;
    *reg->shape = now;
}

void flow_result(const flow *f, size_t pc, const shape *const operands[3], shape *out)
{
    shape_of_result(f->request, &f->code->instructions[pc], operands, out);
    if (f->is_private[pc])
        shape_vector(out, out->bits);
}

bool flow_move_spares(const flow *f, const flow_block *block, unsigned edge, bool is_divergent,
                      uint32_t row)
{
    return flow_holds(block->spared, row) ||
           (is_divergent && flow_holds(f->blocks[block->edges[!edge].target].live, row));
}

/* The lowest block that has lanes runs next, and it is no later than `last`. */
static void spread_waiting(pass *p, const flow_block *from, uint32_t one, uint32_t other,
                           uint32_t last)
{
    flow *f = p->f;
    uint64_t *later = kb_alloc(f->block_words, sizeof *later);
    unite(later, from->waiting, f->block_words);
    if (one < f->block_count) {
        include(later, one);
        include(later, other);
    }
    for (size_t b = 0; b <= last && b < f->block_count; b++) {
        if (!flow_holds(later, b))
            continue;
        exclude(later, b);
        p->has_changed |= unite(f->blocks[b].waiting, later, f->block_words);
        p->has_changed |= !f->blocks[b].is_reached;
        f->blocks[b].is_reached = true;
    }
    free(later);
}

static void visit_edges(pass *p, flow_block *block)
{
    const sim_instruction *in = &p->f->code->instructions[block->last];
    bool is_divergent = block->edge_count == 2 && !shape_is_uniform(read_shape(p, in->a));
    shape spare;
    block->is_divergent = is_divergent;
    for (unsigned e = 0; e < block->edge_count; e++) {
        const flow_edge *edge = &block->edges[e];
        uint32_t other = is_divergent ? block->edges[!e].target : edge->target;
        for (const flow_move *move = edge->moves; move < edge->moves + edge->move_count; move++)
            write_lasting(
                p, move->to,
                shape_of_width(read_shape(p, move->from), move->is_wide ? 64 : 32, &spare),
                flow_move_spares(p->f, block, e, is_divergent, move->to));
        spread_waiting(p, block, edge->target, other, KB_MAX(edge->target, other));
    }
    /* Its lanes may leave the others to go on alone. */
    if (block->edge_count == 0 || block->may_sleep || sim_class_of(in) == SIM_CLASS_WAIT)
        spread_waiting(p, block, UINT32_MAX, UINT32_MAX, UINT32_MAX);
}

static void visit(pass *p, flow_block *block)
{
    flow *f = p->f;
    p->visit++;
    for (size_t b = 0; b < f->block_count; b++)
        if (flow_holds(block->waiting, b))
            unite(block->spared, f->blocks[b].live, f->register_words);

    for (size_t pc = block->first; pc <= block->last; pc++) {
        const sim_instruction *in = &f->code->instructions[pc];
        const shape *operands[] = {read_shape(p, in->a), read_shape(p, in->b),
                                   read_shape(p, in->c)};
        native_operands results;
        shape result;
        native_results(f->code, in, &results);
        if (results.count > 0)
            flow_result(f, pc, operands, &result);
        for (unsigned i = 0; i < results.count; i++) {
            uint32_t row = results.rows[i];
            p->written[row] = result;
            p->written_in[row] = p->visit;
            write_lasting(p, row, &result, flow_holds(block->spared, row));
        }
    }
    visit_edges(p, block);
}

static bool find_shapes(flow *f)
{
    pass p = {.f = f, .has_changed = true};
    p.written = kb_alloc(f->code->register_count, sizeof *p.written);
    p.written_in = kb_alloc(f->code->register_count, sizeof *p.written_in);
    f->blocks[0].is_reached = true;
    for (int passes = 0; p.has_changed && passes < MAX_PASSES; passes++) {
        p.has_changed = false;
        for (size_t b = 0; b < f->block_count; b++)
            if (f->blocks[b].is_reached)
                visit(&p, &f->blocks[b]);
    }
    free(p.written);
    free(p.written_in);
    return !p.has_changed;
}

static void find_saved_registers(flow *f)
{
    uint64_t *saved = kb_alloc(f->register_words, sizeof *saved);
    for (const flow_block *block = f->blocks; block < f->blocks + f->block_count; block++) {
        bool waits = sim_class_of(&f->code->instructions[block->last]) == SIM_CLASS_WAIT;
        if (block->may_sleep)
            unite(saved, block->live, f->register_words);
        if (waits)
            unite(saved, block[1].live, f->register_words);
        if (waits || block->may_sleep)
            unite(saved, block->spared, f->register_words);
    }
    for (size_t row = 0; row < f->code->register_count; row++)
        f->registers[row].is_saved = flow_holds(saved, row);
    free(saved);
}

const char *flow_analyse(flow *f)
{
    const sim_code *code = f->code;
    if (code->instructions_count == 0 || code->instructions_count > MAX_INSTRUCTIONS)
        return "it has too many instructions";
    for (size_t pc = 0; pc < code->instructions_count; pc++) {
        const sim_instruction *in = &code->instructions[pc];
        if (sim_class_of(in) == SIM_CLASS_CONTROL && in->op != SIM_JUMP && in->op != SIM_BRANCH &&
            in->op != SIM_RETURN && in->op != SIM_TRAP)
            return "it has a kind of jump that only the interpreter knows";
    }
    find_blocks(f);
    if (f->block_count > MAX_BLOCKS)
        return "it has too many branches";

    f->registers = kb_alloc(code->register_count, sizeof *f->registers);
    f->register_words = code->register_count / 64 + 1;
    f->block_words = f->block_count / 64 + 1;
    for (flow_block *block = f->blocks; block < f->blocks + f->block_count; block++) {
        block->live = kb_alloc(f->register_words, sizeof(uint64_t));
        block->spared = kb_alloc(f->register_words, sizeof(uint64_t));
        block->waiting = kb_alloc(f->block_words, sizeof(uint64_t));
    }
    f->is_private = flow_find_private_accesses(code);
    find_live_registers(f);
    describe_presets(f);
    for (uint32_t b = 0; b < f->block_count; b++)
        survey_block(f, b);
    if (!find_shapes(f))
        return "its loops are nested too deeply";
    find_saved_registers(f);
    return NULL;
}
