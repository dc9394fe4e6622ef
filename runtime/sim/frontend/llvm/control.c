/* Branches, and the moves that stand in for phis. */
#include <stdlib.h>

#include "sim/frontend/llvm/lowering.h"

typedef struct {
    vreg to, from;
} move;

static void add_move(lowering *l, sim_edge *edge, vreg to, vreg from)
{
    lower_list(l, to);
    lower_list(l, from);
    lower_list(l, l->vregs[to].is_wide);
    edge->move_count++;
}

static LLVMValueRef incoming_value(LLVMValueRef phi, LLVMBasicBlockRef from)
{
    unsigned i = 0;
    while (LLVMGetIncomingBlock(phi, i) != from)
        i++;
    return LLVMGetIncomingValue(phi, i);
}

/* A block's phis all change at once, so one that feeds another is copied aside first. */
static void add_phi_moves(lowering *l, sim_edge *edge, LLVMBasicBlockRef target)
{
    move *moves = NULL;
    size_t count = 0;
    kb_map is_changed = {0};

    for (LLVMValueRef phi = LLVMGetFirstInstruction(target); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi)) {
        LLVMValueRef value = incoming_value(phi, l->blocks[l->block].block);
        for (size_t i = 0; value != phi && i < lower_count(l, LLVMTypeOf(phi)); i++) {
            move next = {.to = lower_part(l, phi, i)};
            next.from = lower_part(l, value, i);
            if (next.to == next.from)
                continue;
            *KB_PUSH(moves, count) = next;
            kb_map_put(&is_changed, next.to, 1);
        }
    }

    edge->first_move = (uint32_t)l->code->lists_count;
    for (size_t i = 0; i < count; i++)
        if (kb_map_get(&is_changed, moves[i].from)) {
            vreg aside = lower_new(l, l->vregs[moves[i].to].is_wide ? 64 : 32);
            add_move(l, edge, aside, moves[i].from);
            moves[i].from = aside;
        }
    for (size_t i = 0; i < count; i++)
        add_move(l, edge, moves[i].to, moves[i].from);
    kb_map_free(&is_changed);
    free(moves);
}

static uint32_t add_edge(lowering *l, sim_edge edge)
{
    *KB_PUSH(l->code->edges, l->code->edges_count) = edge;
    return (uint32_t)l->code->edges_count - 1;
}

/* Lanes that `continue` early go by way of the loop's end, to start the next round together. */
static uint32_t edge_to(lowering *l, LLVMBasicBlockRef target)
{
    uint32_t index = lower_block_index(l, target);
    lower_block *header = &l->blocks[index];
    bool by_latch = index <= l->block && (header->needs_latch || header->last != (int)l->block ||
                                          l->blocks[l->block].loop != (int)index);
    header->needs_latch |= by_latch;

    sim_edge edge = {.target = 2 * index + by_latch};
    add_phi_moves(l, &edge, target);
    return add_edge(l, edge);
}

void lower_close_loops(lowering *l)
{
    for (int loop = l->blocks[l->block].loop; loop >= 0 && l->blocks[loop].last == (int)l->block;
         loop = l->blocks[loop].outer_loop) {
        if (!l->blocks[loop].needs_latch)
            continue;
        l->labels[2 * loop + 1] = (uint32_t)l->code->instructions_count;
        uint32_t back = add_edge(l, (sim_edge){.target = 2 * (uint32_t)loop});
        lower_emit(l, (sim_instruction){.op = SIM_JUMP, .flags = SIM_FREE, .list = back});
    }
}

static void jump(lowering *l, LLVMBasicBlockRef target)
{
    lower_emit(l, (sim_instruction){.op = SIM_JUMP, .list = edge_to(l, target)});
}

static bool forbids_unrolling(LLVMValueRef branch)
{
    LLVMValueRef hints = LLVMGetMetadata(branch, ir_metadata_kind("llvm.loop"));
    for (unsigned i = 1; hints && i < LLVMGetMDNodeNumOperands(hints); i++) {
        char name[SIM_NAME_SIZE];
        ir_metadata_string(ir_metadata_operand(ir_metadata_operand(hints, i), 0), name,
                           sizeof name);
        if (strcmp(name, "llvm.loop.unroll.disable") == 0 ||
            strcmp(name, "llvm.loop.unroll.count") == 0)
            return true;
    }
    return false;
}

static void branch(lowering *l)
{
    LLVMValueRef instruction = l->instruction;
    if (!LLVMIsConditional(instruction)) {
        jump(l, LLVMGetSuccessor(instruction, 0));
        return;
    }
    sim_instruction choice = {.op = SIM_BRANCH,
                              .a = lower_part(l, LLVMGetCondition(instruction), 0)};
    choice.flags = l->is_costed && forbids_unrolling(instruction) ? SIM_VOLATILE : 0;
    choice.list = edge_to(l, LLVMGetSuccessor(instruction, 0));
    edge_to(l, LLVMGetSuccessor(instruction, 1));
    lower_emit(l, choice);
}

static void switch_as_branches(lowering *l)
{
    LLVMValueRef instruction = l->instruction;
    unsigned bits = lower_bits(l, LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    vreg subject = lower_operand(l, 0, 0);

    for (unsigned i = 1; i < LLVMGetNumSuccessors(instruction); i++) {
        sim_instruction choice = {.op = SIM_BRANCH};
#if LLVM_VERSION_MAJOR >= 22
        vreg label = lower_part(l, LLVMGetSwitchCaseValue(instruction, i), 0);
#else
        vreg label = lower_operand(l, 2 * i, 0);
#endif
        choice.a = lower_compare(l, SIM_EQUAL, false, bits, subject, label);
        choice.list = edge_to(l, LLVMGetSuccessor(instruction, i));
        add_edge(l, (sim_edge){.target = (uint32_t)l->label_count});
        lower_emit(l, choice);
        *KB_PUSH(l->labels, l->label_count) = (uint32_t)l->code->instructions_count;
    }
    jump(l, LLVMGetSwitchDefaultDest(instruction));
}

bool lower_control(lowering *l, LLVMOpcode opcode)
{
    switch (opcode) {
    case LLVMPHI:
        return true;
    case LLVMBr:
        branch(l);
        return true;
    case LLVMSwitch:
        switch_as_branches(l);
        return true;
    case LLVMRet:
        lower_emit(l, (sim_instruction){.op = SIM_RETURN});
        return true;
    case LLVMUnreachable:
        lower_emit(l, (sim_instruction){.op = SIM_TRAP, .mode = SIM_TRAP_UNREACHABLE});
        return true;
    default:
        return false;
    }
}
