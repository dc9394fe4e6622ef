/* Virtual registers: which ones hold each LLVM value, and the instructions that fill them. */
#include "sim/frontend/llvm/lowering.h"

vreg lower_new(lowering *l, unsigned bits)
{
    KB_PUSH(l->vregs, l->vreg_count)->is_wide = bits > 32;
    return (vreg)l->vreg_count - 1;
}

vreg lower_constant(lowering *l, uint64_t value, unsigned bits)
{
    value &= lower_mask(bits);
    kb_map *known = &l->constants[bits > 32];
    vreg reg = (vreg)kb_map_get(known, value);
    if (value == 0 || reg != 0)
        return reg;
    reg = lower_new(l, bits);
    l->vregs[reg].is_constant = true;
    l->vregs[reg].value = value;
    kb_map_put(known, value, reg);
    return reg;
}

static size_t reserve_parts(lowering *l, LLVMValueRef value)
{
    size_t first = l->part_count;
    for (size_t i = lower_count(l, LLVMTypeOf(value)); i > 0; i--)
        *KB_PUSH(l->parts, l->part_count) = 0;
    kb_map_put(&l->first_part, (uintptr_t)value, first + 1);
    return first;
}

void lower_define(lowering *l, LLVMValueRef value, size_t index, vreg reg)
{
    size_t known = kb_map_get(&l->first_part, (uintptr_t)value);
    size_t first = known ? known - 1 : reserve_parts(l, value);
    l->parts[first + index] = reg;
}

static size_t define_constant(lowering *l, LLVMValueRef whole, LLVMValueRef constant, size_t index)
{
    LLVMTypeRef type = LLVMTypeOf(constant);
    size_t members = lower_member_count(type);
    if (members == 0 && lower_count(l, type) == 1) {
        vreg reg = lower_constant(l, lower_constant_bits(l, constant), lower_bits(l, type));
        lower_define(l, whole, index, reg);
        return index + 1;
    }
    for (size_t i = 0; i < members; i++)
        index = define_constant(l, whole, lower_constant_member(l, constant, i), index);
    return index;
}

/* A phi gets its registers when first mentioned, since edges into its block may come earlier. */
static void define_phi(lowering *l, LLVMValueRef phi)
{
    lower_leaf leaves[LOWER_MAX_PARTS];
    size_t count = lower_leaves(l, LLVMTypeOf(phi), leaves);
    for (size_t i = 0; i < count; i++) {
        vreg reg = lower_new(l, leaves[i].bits);
        l->vregs[reg].may_be_unset = true;
        lower_define(l, phi, i, reg);
    }
}

vreg lower_part(lowering *l, LLVMValueRef value, size_t index)
{
    if (!kb_map_get(&l->first_part, (uintptr_t)value)) {
        if (LLVMIsAPHINode(value))
            define_phi(l, value);
        else if (LLVMIsAConstant(value))
            define_constant(l, value, value, 0);
        else
            lower_unsupported(l, "the value %s", LLVMPrintValueToString(value));
    }
    return l->parts[kb_map_get(&l->first_part, (uintptr_t)value) - 1 + index];
}

vreg lower_operand(lowering *l, unsigned operand, size_t index)
{
    return lower_part(l, LLVMGetOperand(l->instruction, operand), index);
}

void lower_emit(lowering *l, sim_instruction instruction)
{
    if (l->code->instructions_count == LOWER_MAX_INSTRUCTIONS)
        lower_unsupported(l, "a kernel of over %d instructions", LOWER_MAX_INSTRUCTIONS);
    instruction.site = l->site;
    *KB_PUSH(l->code->instructions, l->code->instructions_count) = instruction;
}

vreg lower_compute(lowering *l, sim_instruction instruction, unsigned result_bits)
{
    instruction.dst = lower_new(l, result_bits);
    if (result_bits > 32)
        instruction.flags |= SIM_WIDE;
    lower_emit(l, instruction);
    l->vregs[instruction.dst].definition = (uint32_t)l->code->instructions_count;
    return instruction.dst;
}

const sim_instruction *lower_definition(const lowering *l, vreg reg)
{
    uint32_t definition = l->vregs[reg].definition;
    return definition ? &l->code->instructions[definition - 1] : NULL;
}

uint32_t lower_list(lowering *l, uint32_t item)
{
    *KB_PUSH(l->code->lists, l->code->lists_count) = item;
    return (uint32_t)l->code->lists_count - 1;
}

uint32_t lower_data(lowering *l, const void *bytes, size_t size)
{
    uint32_t offset = (uint32_t)l->code->data_count;
    for (size_t i = 0; i < size; i++)
        *KB_PUSH(l->code->data, l->code->data_count) = ((const char *)bytes)[i];
    return offset;
}
