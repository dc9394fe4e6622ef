/* Marks what the source wrote, before inlining folds it away, so that rules.c can check it:
 *
 *   kb.subscript(index)                     it must stay inside its array
 *   kb.distance(bits)                       it must be less than the width that is shifted
 *   kb.scope(is kernel, pointers...)        a function with a restrict parameter begins
 *   kb.parameter.NAME(pointer, scope, id)   one of its pointers; the id is 0 unless restrict
 *   kb.broken(requirement)                  to come here breaks that sim_requirement
 *
 * All but kb.scope and kb.broken give back their first argument. */
#include <stdio.h>

#include "sim/frontend/llvm/ir.h"
#include "sim/frontend/llvm/stages.h"

enum { MAX_POINTERS = 64 };

static LLVMValueRef number(unsigned value)
{
    return LLVMConstInt(ir_integer_type(32), value, false);
}

static void wrap_operand(LLVMValueRef instruction, unsigned index, const char *mark)
{
    LLVMValueRef value = LLVMGetOperand(instruction, index);
    LLVMSetOperand(instruction, index,
                   ir_call_before(instruction, mark, LLVMTypeOf(value), &value, 1));
}

/* A struct's last array is of open length if it is declared with 0 or 1 elements, or none. */
static bool has_open_length(LLVMValueRef gep)
{
    unsigned length = LLVMGetArrayLength(LLVMGetGEPSourceElementType(gep));
    LLVMValueRef base = ir_strip_casts(LLVMGetOperand(gep, 0));
    if (length != 1 || !LLVMIsAGetElementPtrInst(base))
        return length <= 1;
    LLVMTypeRef outer = LLVMGetGEPSourceElementType(base);
    if (LLVMGetTypeKind(outer) != LLVMStructTypeKind || LLVMGetNumOperands(base) != 3)
        return false;
    unsigned next = (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(base, 2)) + 1;
    LLVMTypeRef follower =
        next < LLVMCountStructElementTypes(outer) ? LLVMStructGetTypeAtIndex(outer, next) : NULL;
    /* clang spells out some padding as an array of bytes. */
    return !follower || (LLVMGetTypeKind(follower) == LLVMArrayTypeKind &&
                         LLVMGetElementType(follower) == ir_integer_type(8));
}

/* clang writes `array[i]` as one step with two indices. Arithmetic on a pointer has one. */
static void mark_subscript(LLVMValueRef gep)
{
    LLVMTypeRef array = LLVMGetGEPSourceElementType(gep);
    if (LLVMGetTypeKind(array) != LLVMArrayTypeKind || LLVMGetNumOperands(gep) != 3 ||
        has_open_length(gep))
        return;
    LLVMValueRef index = LLVMGetOperand(gep, 2);
    if (!LLVMIsAConstantInt(index) || LLVMConstIntGetZExtValue(index) >= LLVMGetArrayLength(array))
        wrap_operand(gep, 2, "kb.subscript");
}

/* OpenCL takes the distance modulo the width. */
static void mark_distance(LLVMValueRef shift)
{
    LLVMValueRef distance = LLVMGetOperand(shift, 1);
    LLVMTypeRef type = LLVMTypeOf(distance);
    if (!ir_is_cuda(ir_module_of(shift)) ||
        (type != ir_integer_type(32) && type != ir_integer_type(64)))
        return;
    if (!LLVMIsAConstantInt(distance) ||
        LLVMConstIntGetZExtValue(distance) >= LLVMGetIntTypeWidth(type))
        wrap_operand(shift, 1, "kb.distance");
}

static void mark_broken(LLVMValueRef instruction, sim_requirement requirement)
{
    LLVMValueRef argument = number(requirement);
    ir_call_before(instruction, "kb.broken", LLVMVoidTypeInContext(ir_context()), &argument, 1);
}

/* clang has folded it to poison. A phi or a select may never choose it. */
static bool uses_undefined_constant(LLVMValueRef instruction)
{
    if (LLVMIsAPHINode(instruction) || LLVMIsASelectInst(instruction))
        return false;
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(operand));
        if ((kind == LLVMIntegerTypeKind || kind == LLVMFloatTypeKind ||
             kind == LLVMDoubleTypeKind) &&
            LLVMIsPoison(operand))
            return true;
    }
    return false;
}

static bool returns_own_variable(LLVMValueRef instruction)
{
    if (!LLVMIsAReturnInst(instruction) || LLVMGetNumOperands(instruction) == 0)
        return false;
    LLVMValueRef pointer = ir_strip_casts(LLVMGetOperand(instruction, 0));
    while (ir_is_gep(pointer))
        pointer = ir_strip_casts(LLVMGetOperand(pointer, 0));
    return LLVMIsAAllocaInst(pointer) != NULL;
}

static void mark_instruction(LLVMValueRef instruction)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    if (!ir_has_source(instruction))
        return;
    if (opcode == LLVMGetElementPtr)
        mark_subscript(instruction);
    if (opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr)
        mark_distance(instruction);
    if (uses_undefined_constant(instruction))
        mark_broken(instruction, SIM_CONSTANT_IS_DEFINED);
    if (returns_own_variable(instruction))
        mark_broken(instruction, SIM_RESULT_OUTLIVES_CALL);
}

static bool has_attribute(LLVMValueRef function, unsigned parameter, const char *name)
{
    return LLVMGetEnumAttributeAtIndex(function, parameter + 1, ir_attribute_kind(name)) != NULL;
}

static void mark_parameters(LLVMValueRef function)
{
    LLVMValueRef arguments[1 + MAX_POINTERS] = {number(lower_is_kernel(function))};
    LLVMValueRef *pointers = arguments + 1;
    unsigned ids[MAX_POINTERS], count = 0, restricted = 0;
    for (unsigned i = 0; i < LLVMCountParams(function) && count < MAX_POINTERS; i++) {
        pointers[count] = LLVMGetParam(function, i);
        if (LLVMGetTypeKind(LLVMTypeOf(pointers[count])) == LLVMPointerTypeKind &&
            !has_attribute(function, i, "sret") && !has_attribute(function, i, "byval"))
            ids[count++] = has_attribute(function, i, "noalias") ? ++restricted : 0;
    }
    if (restricted == 0 || count < 2)
        return;

    LLVMValueRef start = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
    while (LLVMIsAAllocaInst(start))
        start = LLVMGetNextInstruction(start);
    LLVMValueRef scope =
        ir_call_before(start, "kb.scope", ir_integer_type(64), arguments, 1 + count);
    for (unsigned i = 0; i < count; i++) {
        char name[2 * SIM_NAME_SIZE];
        snprintf(name, sizeof name, "kb.parameter.%s.", ir_name(pointers[i]));
        LLVMValueRef operands[] = {pointers[i], scope, number(ids[i])};
        LLVMValueRef mark =
            ir_call_before(start, name, LLVMTypeOf(pointers[i]), operands, KB_COUNT(operands));
        LLVMReplaceAllUsesWith(pointers[i], mark);
        LLVMSetOperand(mark, 0, pointers[i]);
        LLVMSetOperand(scope, 1 + i, pointers[i]);
    }
}

void lower_mark_rules(LLVMModuleRef module)
{
    ir_each_instruction(module, mark_instruction);
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        if (!LLVMIsDeclaration(f) && ir_global_metadata(f, "dbg"))
            mark_parameters(f);
}
