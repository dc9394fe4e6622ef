/* Instructions that only rearrange values. Most cost nothing: parts just get new names. */
#include "sim/frontend/llvm/lowering.h"

static LLVMTypeRef operand_type(const lowering *l, unsigned operand)
{
    return LLVMTypeOf(LLVMGetOperand(l->instruction, operand));
}

/* The first part of the member that an extractvalue or insertvalue names. */
static size_t first_part_of_member(lowering *l)
{
    LLVMTypeRef type = operand_type(l, 0);
    size_t first = 0, offset = 0;
    for (unsigned level = 0; level < LLVMGetNumIndices(l->instruction); level++) {
        unsigned index = LLVMGetIndices(l->instruction)[level];
        for (unsigned i = 0; i < index; i++)
            first += lower_count(l, lower_member(l, type, i, &offset));
        type = lower_member(l, type, index, &offset);
    }
    return first;
}

/* `chosen` if the index in that operand equals `position`, else `other`. */
static vreg choose_at(lowering *l, unsigned operand, size_t position, vreg chosen, vreg other)
{
    vreg index = lower_operand(l, operand, 0);
    if (l->vregs[index].is_constant)
        return l->vregs[index].value == position ? chosen : other;
    unsigned bits = lower_bits(l, operand_type(l, operand));
    vreg is_here =
        lower_compare(l, SIM_EQUAL, false, bits, index, lower_constant(l, position, bits));
    return lower_select(l, lower_bits(l, operand_type(l, 0)), is_here, chosen, other);
}

/* Part `i` of a bit cast, whose elements may be wider or narrower than its source's. */
static vreg reinterpret(lowering *l, size_t i)
{
    unsigned from = lower_bits(l, operand_type(l, 0));
    unsigned to = lower_bits(l, LLVMTypeOf(l->instruction));
    if (from % to != 0 && to % from != 0)
        lower_unsupported(l, "a cast from %u-bit to %u-bit elements", from, to);

    if (from >= to) {
        vreg whole = lower_operand(l, 0, i * to / from);
        if (i * to % from != 0)
            whole = lower_binary(l, SIM_LSHR, from, whole, lower_constant(l, i * to % from, from));
        return lower_resize(l, whole, from, to, false);
    }
    vreg result = lower_resize(l, lower_operand(l, 0, i * (to / from)), from, to, false);
    for (size_t k = 1; k < to / from; k++) {
        vreg piece = lower_resize(l, lower_operand(l, 0, i * (to / from) + k), from, to, false);
        piece = lower_binary(l, SIM_SHL, to, piece, lower_constant(l, k * from, to));
        result = lower_binary(l, SIM_OR, to, result, piece);
    }
    return result;
}

static vreg shuffled(lowering *l, size_t i)
{
    int source = LLVMGetMaskValue(l->instruction, (unsigned)i);
    size_t width = lower_member_count(operand_type(l, 0));
    return source < 0 ? 0 : lower_operand(l, (size_t)source >= width, (size_t)source % width);
}

static vreg one_part(lowering *l, LLVMOpcode opcode, size_t i, unsigned bits)
{
    switch (opcode) {
    case LLVMExtractValue:
        return lower_operand(l, 0, first_part_of_member(l) + i);
    case LLVMInsertValue: {
        size_t first = first_part_of_member(l);
        bool is_new = i >= first && i - first < lower_count(l, operand_type(l, 1));
        return is_new ? lower_operand(l, 1, i - first) : lower_operand(l, 0, i);
    }
    case LLVMExtractElement: {
        vreg result = lower_operand(l, 0, 0);
        for (size_t k = 1; k < lower_member_count(operand_type(l, 0)); k++)
            result = choose_at(l, 1, k, lower_operand(l, 0, k), result);
        return result;
    }
    case LLVMInsertElement: {
        vreg inserted = lower_operand(l, 1, 0);
        return choose_at(l, 2, i, inserted, lower_operand(l, 0, i));
    }
    case LLVMShuffleVector:
        return shuffled(l, i);
    case LLVMSelect: {
        vreg condition = lower_operand(l, 0, lower_member_count(operand_type(l, 0)) ? i : 0);
        vreg chosen = lower_operand(l, 1, i);
        return lower_select(l, bits, condition, chosen, lower_operand(l, 2, i));
    }
    case LLVMBitCast:
        return reinterpret(l, i);
    default:
        return lower_operand(l, 0, i);
    }
}

bool lower_aggregate(lowering *l, LLVMOpcode opcode)
{
    switch (opcode) {
    case LLVMExtractValue:
    case LLVMInsertValue:
    case LLVMExtractElement:
    case LLVMInsertElement:
    case LLVMShuffleVector:
    case LLVMSelect:
    case LLVMBitCast:
    case LLVMAddrSpaceCast:
    case LLVMFreeze:
        break;
    default:
        return false;
    }
    lower_leaf leaves[LOWER_MAX_PARTS];
    size_t count = lower_leaves(l, LLVMTypeOf(l->instruction), leaves);
    for (size_t i = 0; i < count; i++)
        lower_define(l, l->instruction, i, one_part(l, opcode, i, leaves[i].bits));
    return true;
}
