/* The values of LLVM's constants. An undefined one is 0: unset.c has marked those that matter. */

#include "sim/frontend/llvm/lowering.h"

static uint64_t float_bits(LLVMValueRef constant)
{
    bool is_double = LLVMGetTypeKind(LLVMTypeOf(constant)) == LLVMDoubleTypeKind;
    LLVMTypeRef integer = ir_integer_type(is_double ? 64 : 32);
    return LLVMConstIntGetZExtValue(LLVMConstBitCast(constant, integer));
}

static uint64_t element_address(lowering *l, LLVMValueRef gep)
{
    uint64_t address = lower_constant_bits(l, LLVMGetOperand(gep, 0));
    LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(gep); i++) {
        LLVMValueRef operand = LLVMGetOperand(gep, i);
        size_t index = LLVMIsAConstantInt(operand) ? (size_t)LLVMConstIntGetSExtValue(operand)
                                                   : lower_constant_bits(l, operand);
        size_t offset = index * LLVMABISizeOfType(l->layout, type);
        if (i > 1)
            type = lower_member(l, type, index, &offset);
        address += offset;
    }
    return address;
}

static uint64_t expression_bits(lowering *l, LLVMValueRef expression)
{
    LLVMOpcode opcode = LLVMGetConstOpcode(expression);
    if (opcode == LLVMGetElementPtr)
        return element_address(l, expression);
    if (opcode == LLVMPtrToInt)
        lower_note_address_use(l, expression);

    uint64_t a = lower_constant_bits(l, LLVMGetOperand(expression, 0));
    uint64_t b = LLVMGetNumOperands(expression) > 1
                     ? lower_constant_bits(l, LLVMGetOperand(expression, 1))
                     : 0;
    switch (opcode) {
    case LLVMBitCast:
    case LLVMAddrSpaceCast:
    case LLVMPtrToInt:
    case LLVMIntToPtr:
    case LLVMTrunc:
    case LLVMZExt:
        return a;
    case LLVMAdd:
        return a + b;
    case LLVMSub:
        return a - b;
    case LLVMMul:
        return a * b;
    case LLVMAnd:
        return a & b;
    case LLVMOr:
        return a | b;
    case LLVMXor:
        return a ^ b;
    case LLVMShl:
        return b < 64 ? a << b : 0;
    case LLVMLShr:
        return b < 64 ? a >> b : 0;
    case LLVMUDiv:
        return b ? a / b : 0;
    case LLVMURem:
        return b ? a % b : 0;
    case LLVMICmp:
        if (LLVMGetICmpPredicate(expression) == LLVMIntEQ)
            return a == b;
        if (LLVMGetICmpPredicate(expression) == LLVMIntNE)
            return a != b;
        break;
    default:
        break;
    }
    lower_unsupported(l, "the constant %s", LLVMPrintValueToString(expression));
}

/* It is only ever compared, and is the same in every kernel. C++ needs it to be even. */
static uint64_t function_address(LLVMValueRef function)
{
    uint64_t hash = kb_hash(ir_name(function), strlen(ir_name(function)));
    return SIM_FIRST_FUNCTION + hash % (SIM_FIRST_POINTER - SIM_FIRST_FUNCTION) / 16 * 16;
}

uint64_t lower_constant_bits(lowering *l, LLVMValueRef constant)
{
    uint64_t mask = lower_mask(lower_bits(l, LLVMTypeOf(constant)));
    if (LLVMIsUndef(constant) || LLVMIsNull(constant))
        return 0;
    if (LLVMIsAConstantInt(constant))
        return LLVMConstIntGetZExtValue(constant);
    if (LLVMIsAConstantFP(constant))
        return float_bits(constant);
    if (LLVMIsAGlobalVariable(constant))
        return sim_pointer(lower_variable(l, constant) + 1, 0);
    if (LLVMIsAConstantExpr(constant))
        return expression_bits(l, constant) & mask;
    if (LLVMIsAFunction(constant))
        return function_address(constant);
    lower_unsupported(l, "the constant %s", LLVMPrintValueToString(constant));
}

LLVMValueRef lower_constant_member(lowering *l, LLVMValueRef constant, size_t index)
{
    size_t offset = 0;
    if (LLVMIsUndef(constant) || LLVMIsNull(constant))
        return LLVMConstNull(lower_member(l, LLVMTypeOf(constant), index, &offset));
    if (LLVMIsAConstantExpr(constant))
        lower_unsupported(l, "the constant %s", LLVMPrintValueToString(constant));
#if LLVM_VERSION_MAJOR >= 15
    return LLVMGetAggregateElement(constant, (unsigned)index);
#else
    return LLVMIsAConstantDataSequential(constant)
               ? LLVMGetElementAsConstant(constant, (unsigned)index)
               : LLVMGetOperand(constant, (unsigned)index);
#endif
}

void lower_constant_bytes(lowering *l, LLVMValueRef constant, char *out)
{
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (LLVMIsUndef(constant) || LLVMIsNull(constant))
        return;
    if (lower_member_count(type) == 0) {
        uint64_t bits = lower_constant_bits(l, constant);
        memcpy(out, &bits, LLVMStoreSizeOfType(l->layout, type));
    }
    for (size_t i = 0, offset = 0; i < lower_member_count(type); i++) {
        lower_member(l, type, i, &offset);
        lower_constant_bytes(l, lower_constant_member(l, constant, i), out + offset);
    }
}
