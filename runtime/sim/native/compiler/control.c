/* Blocks, branches and pauses. */
#include "sim/native/compiler/emitter.h"

#define NO_BLOCK UINT32_MAX

static LLVMValueRef lanes_at(emitter *e, size_t block)
{
    return emit_load(e, emit_integer_type(32), e->lanes_at[block]);
}

static bool may_wait_at(const emitter *e, size_t block)
{
    return flow_holds(e->block->waiting, block);
}

/* Goes to the lowest block that has lanes. One of the two that are named has some, if any is. */
static void run_next_block(emitter *e, uint32_t one, uint32_t other)
{
    uint32_t last = KB_MAX(one, other);
    for (uint32_t b = 0; b < last && b < e->flow->block_count; b++) {
        if (!may_wait_at(e, b) && b != one && b != other)
            continue;
        LLVMBasicBlockRef next = emit_block(e);
        LLVMBuildCondBr(e->builder, emit_compare(e, LLVMIntNE, lanes_at(e, b), emit_u32(0)),
                        e->starts[b], next);
        LLVMPositionBuilderAtEnd(e->builder, next);
    }
    if (last == NO_BLOCK)
        LLVMBuildRet(e->builder, emit_u32(NATIVE_RETURNED));
    else
        LLVMBuildBr(e->builder, e->starts[last]);
}

static LLVMValueRef mask_in_frame(emitter *e, size_t block)
{
    if (e->mask_places[block] == 0) {
        e->mask_places[block] = e->header.frame_size;
        e->header.frame_size += sizeof(uint32_t);
    }
    return emit_offset(e, e->frame, e->mask_places[block]);
}

static void resume_here(emitter *e)
{
    LLVMBasicBlockRef here = emit_block(e);
    LLVMAddCase(e->resumes, emit_u32(++e->resume_count), here);
    LLVMPositionBuilderAtEnd(e->builder, here);
    for (size_t b = 0; b < e->flow->block_count; b++)
        if (may_wait_at(e, b))
            emit_store(e, emit_load(e, emit_integer_type(32), mask_in_frame(e, b)), e->lanes_at[b]);
}

void emit_pause(emitter *e, native_pause why)
{
    LLVMValueRef others = NULL;
    for (size_t b = 0; b < e->flow->block_count; b++) {
        if (!may_wait_at(e, b))
            continue;
        emit_store(e, lanes_at(e, b), mask_in_frame(e, b));
        others = emit_op(e, LLVMOr, lanes_at(e, b), others ? others : emit_u32(0));
    }
    emit_store(e, emit_u32(e->resume_count + 1), FRAME(e, resume));
    emit_store(e, emit_u32(e->pc), FRAME(e, pc));
    emit_store(e, e->mask, FRAME(e, mask));
    emit_store(e, others ? others : emit_u32(0), FRAME(e, others));
    LLVMBuildRet(e->builder, emit_u32(why));

    resume_here(e);
    LLVMBasicBlockRef resumed = LLVMGetInsertBlock(e->builder);
    if (others) {
        resume_here(e);
        run_next_block(e, NO_BLOCK, NO_BLOCK);
    }
    LLVMPositionBuilderAtEnd(e->builder, resumed);
    e->mask = emit_load(e, emit_integer_type(32), FRAME(e, mask));
}

static void sleep_if_polling(emitter *e)
{
    LLVMBasicBlockRef rare = emit_block(e), joined = emit_block(e), from[2];
    LLVMValueRef masks[2] = {e->mask},
                 polls = emit_load(e, emit_integer_type(32), CONTEXT(e, polls));
    emit_go_on_if(e, emit_compare(e, LLVMIntULT, polls, emit_u32(NATIVE_POLLS_BEFORE_SLEEP)), rare);
    from[0] = LLVMGetInsertBlock(e->builder);
    LLVMBuildBr(e->builder, joined);
    LLVMPositionBuilderAtEnd(e->builder, rare);
    emit_pause(e, NATIVE_ASLEEP);
    masks[1] = e->mask;
    from[1] = LLVMGetInsertBlock(e->builder);
    LLVMBuildBr(e->builder, joined);
    LLVMPositionBuilderAtEnd(e->builder, joined);
    e->mask = emit_phi(e, masks, from);
}

/* Every loop passes through one of these, so none escapes the limit. */
static void tick_if_due(emitter *e)
{
    LLVMBasicBlockRef rare = emit_block(e);
    LLVMValueRef count = emit_load(e, emit_integer_type(64), CONTEXT(e, instructions));
    emit_go_on_if(e,
                  emit_compare(e, LLVMIntULE, count,
                               emit_load(e, emit_integer_type(64), CONTEXT(e, next_tick))),
                  rare);
    LLVMBasicBlockRef next = LLVMGetInsertBlock(e->builder);
    LLVMPositionBuilderAtEnd(e->builder, rare);
    emit_callback(e, offsetof(native_context, tick), NULL, 0);
    LLVMBuildBr(e->builder, next);
    LLVMPositionBuilderAtEnd(e->builder, next);
}

static value *read_moves(emitter *e, const flow_edge *edge)
{
    value *values = kb_alloc(edge->move_count + 1, sizeof *values);
    for (size_t i = 0; i < edge->move_count; i++)
        values[i] = *emit_read(e, edge->moves[i].from);
    return values;
}

/* Frees the values. */
static void send_lanes(emitter *e, unsigned index, value *values, LLVMValueRef mask,
                       bool is_divergent)
{
    const flow_edge *edge = &e->block->edges[index];
    for (size_t i = 0; i < edge->move_count; i++) {
        uint32_t row = edge->moves[i].to;
        emit_keep(e, row, &values[i],
                  flow_move_spares(e->flow, e->block, index, is_divergent, row) ? mask : NULL);
    }
    free(values);
    if (may_wait_at(e, edge->target) ||
        (is_divergent && e->block->edges[0].target == edge->target && index == 1))
        mask = emit_op(e, LLVMOr, mask, lanes_at(e, edge->target));
    emit_store(e, mask, e->lanes_at[edge->target]);
}

static void take_edge(emitter *e, unsigned index)
{
    const flow_edge *edge = &e->block->edges[index];
    if (e->block != e->flow->blocks + edge->target)
        emit_keep_late(e);
    send_lanes(e, index, read_moves(e, edge), e->mask, false);
    run_next_block(e, edge->target, edge->target);
}

static void branch(emitter *e, const sim_instruction *in)
{
    const flow_edge *edges = e->block->edges;
    const value *condition = emit_read(e, in->a);
    if (!e->block->is_divergent) {
        LLVMBasicBlockRef ways[] = {emit_block(e), emit_block(e)};
        LLVMBuildCondBr(e->builder, emit_truth(e, condition), ways[0], ways[1]);
        for (unsigned i = 0; i < 2; i++) {
            LLVMPositionBuilderAtEnd(e->builder, ways[i]);
            take_edge(e, i);
        }
        return;
    }
    LLVMValueRef taken =
        emit_op(e, LLVMAnd, emit_lanes_to_mask(e, emit_truth(e, condition)), e->mask);
    value *values[] = {read_moves(e, &edges[0]), read_moves(e, &edges[1])};
    send_lanes(e, 0, values[0], taken, true);
    send_lanes(e, 1, values[1], emit_op(e, LLVMXor, taken, e->mask), true);
    run_next_block(e, edges[0].target, edges[1].target);
}

static void barrier(emitter *e, const sim_instruction *in)
{
    shape s;
    emit_result_shape(e, in, &s);
    if (in->b) {
        LLVMValueRef x = emit_vector(e, emit_read(e, in->b));
        x = emit_op(e, LLVMAnd,
                    emit_lanes_to_mask(e, emit_compare(e, LLVMIntNE, x, emit_like(x, 0))), e->mask);
        emit_increase(e, CONTEXT(e, votes),
                      emit_intrinsic(e, "llvm.ctpop", emit_integer_type(32), &x, 1));
    }
    emit_pause(e, NATIVE_AT_BARRIER);
    value votes = emit_value(
        &s, in->b ? emit_load(e, emit_integer_type(32), CONTEXT(e, passed_votes)) : emit_u32(0));
    emit_write(e, in->dst, &votes);
}

static void leave(emitter *e, const sim_instruction *in)
{
    if (in->op == SIM_TRAP)
        emit_interpreted(e, in);
    LLVMValueRef live = emit_load(e, emit_pointer_type(), FRAME(e, live));
    emit_store(e,
               emit_op(e, LLVMAnd, emit_load(e, emit_integer_type(32), live),
                       LLVMBuildNot(e->builder, e->mask, "")),
               live);
    run_next_block(e, NO_BLOCK, NO_BLOCK);
}

static void instruction(emitter *e, const sim_instruction *in)
{
    if (sim_class_of(in) == SIM_CLASS_ARITHMETIC)
        emit_arithmetic(e, in);
    else if (in->op == SIM_LOAD || in->op == SIM_STORE || in->op == SIM_ATOMIC)
        emit_access(e, in);
    else if (in->op == SIM_COPY || in->op == SIM_SET)
        emit_copy_or_fill(e, in);
    else if (in->op == SIM_BARRIER)
        barrier(e, in);
    else if (sim_class_of(in) == SIM_CLASS_WAIT)
        emit_warp_op(e, in);
    /* Only checks need these: groups that communicate run on one thread of the host. */
    else if (sim_class_of(in) == SIM_CLASS_MEMORY && in->op != SIM_FORGET && in->op != SIM_FENCE &&
             (!sim_is(in, SIM_CHECKS) || in->dst))
        emit_interpreted(e, in);
}

static void translate_block(emitter *e, uint32_t index)
{
    const flow_block *block = e->block = &e->flow->blocks[index];
    const sim_instruction *last = &e->code->instructions[block->last];
    e->visit++;
    e->pc = block->first;
    e->mask = lanes_at(e, index);
    emit_store(e, emit_u32(0), e->lanes_at[index]);
    if (block->may_sleep)
        sleep_if_polling(e);
    emit_increase(e, CONTEXT(e, instructions), emit_u64(block->last - block->first + 1));
    for (; e->pc <= block->last; e->pc++)
        instruction(e, &e->code->instructions[e->pc]);

    e->pc = block->last;
    bool jumps_back = false;
    for (unsigned i = 0; i < block->edge_count; i++)
        jumps_back |= block->edges[i].target <= index;
    if (jumps_back)
        tick_if_due(e);
    if (block->edge_count == 2)
        branch(e, last);
    else if (block->edge_count == 1)
        take_edge(e, 0);
    else
        leave(e, last);
}

void emit_kernel(emitter *e)
{
    size_t count = e->flow->block_count;
    LLVMTypeRef parameters[] = {emit_pointer_type(), emit_pointer_type()};
    e->function = LLVMAddFunction(e->module, "kernel",
                                  LLVMFunctionType(emit_integer_type(32), parameters, 2, false));
    e->context = LLVMGetParam(e->function, 0);
    e->frame = LLVMGetParam(e->function, 1);
    e->registers = kb_alloc(e->code->register_count, sizeof *e->registers);
    e->starts = (LLVMBasicBlockRef *)kb_alloc(count, sizeof(LLVMBasicBlockRef));
    e->lanes_at = (LLVMValueRef *)kb_alloc(count, sizeof(LLVMValueRef));
    e->mask_places = kb_alloc(count, sizeof *e->mask_places);
    e->header.window_count = (uint32_t)e->code->variables_count;

    LLVMPositionBuilderAtEnd(e->builder, emit_block(e));
    LLVMBasicBlockRef first = emit_block(e);
    e->resumes = LLVMBuildSwitch(e->builder, emit_load(e, emit_integer_type(32), FRAME(e, resume)),
                                 first, 0);
    e->stopped = emit_block(e);
    LLVMPositionBuilderAtEnd(e->builder, e->stopped);
    LLVMBuildRet(e->builder, emit_u32(NATIVE_STOPPED));
    for (size_t b = 0; b < count; b++) {
        e->starts[b] = emit_block(e);
        e->lanes_at[b] = emit_variable(e, emit_integer_type(32));
    }
    emit_place_registers(e);
    LLVMPositionBuilderAtEnd(e->builder, first);
    emit_store(e, emit_load(e, emit_integer_type(32), FRAME(e, mask)), e->lanes_at[0]);
    LLVMBuildBr(e->builder, e->starts[0]);

    for (uint32_t b = 0; b < count; b++) {
        LLVMPositionBuilderAtEnd(e->builder, e->starts[b]);
        if (e->flow->blocks[b].is_reached)
            translate_block(e, b);
        else
            LLVMBuildBr(e->builder, e->stopped);
    }
}
