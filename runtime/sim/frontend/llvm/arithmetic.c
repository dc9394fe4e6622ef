/* Arithmetic, comparisons and conversions. The bytecode computes in 32 or 64 bits, so narrower
 * integers are extended before an operation and cut back after it. */

#include "sim/frontend/llvm/lowering.h"
#include "sim/ir/math_functions.h"

static uint8_t row_bits(unsigned bits)
{
    return bits > 32 ? 64 : 32;
}

vreg lower_resize(lowering *l, vreg a, unsigned from, unsigned to, bool is_signed)
{
    is_signed = is_signed && to > from;
    if (from == to || (!is_signed && to > from && row_bits(to) == row_bits(from)))
        return a;
    if (l->vregs[a].is_constant) {
        uint64_t value = l->vregs[a].value;
        bool is_negative = is_signed && (value >> (from - 1) & 1);
        return lower_constant(l, is_negative ? value | ~lower_mask(from) : value, to);
    }
    sim_instruction resize = {.op = SIM_RESIZE, .bits = (uint8_t)to, .mode = (uint8_t)from, .a = a};
    resize.flags = is_signed ? SIM_SIGNED : 0;
    return lower_compute(l, resize, to);
}

vreg lower_binary(lowering *l, sim_op op, unsigned bits, vreg a, vreg b)
{
    uint8_t row = row_bits(bits);
    bool is_signed = op == SIM_ASHR || op == SIM_SDIV || op == SIM_SREM;
    bool may_spill = is_signed || op == SIM_ADD || op == SIM_SUB || op == SIM_MUL || op == SIM_SHL;
    a = lower_resize(l, a, bits, row, is_signed);
    b = lower_resize(l, b, bits, row, is_signed);
    vreg result = lower_compute(l, (sim_instruction){.op = op, .bits = row, .a = a, .b = b}, row);
    return may_spill ? lower_resize(l, result, row, bits, false) : result;
}

vreg lower_compare(lowering *l, unsigned relation, bool is_signed, unsigned bits, vreg a, vreg b)
{
    sim_instruction compare = {.op = SIM_ICMP, .bits = row_bits(bits), .mode = (uint8_t)relation};
    compare.flags = is_signed ? SIM_SIGNED : 0;
    compare.a = lower_resize(l, a, bits, compare.bits, is_signed);
    compare.b = lower_resize(l, b, bits, compare.bits, is_signed);
    return lower_compute(l, compare, 1);
}

vreg lower_select(lowering *l, unsigned bits, vreg condition, vreg a, vreg b)
{
    sim_instruction select = {
        .op = SIM_SELECT, .bits = row_bits(bits), .a = condition, .b = a, .c = b};
    return lower_compute(l, select, bits);
}

vreg lower_float(lowering *l, sim_op op, unsigned bits, vreg a, vreg b, vreg c)
{
    sim_instruction instruction = {.op = op, .bits = (uint8_t)bits, .a = a, .b = b, .c = c};
    if (op == SIM_FNEG || op == SIM_FABS) /* a GPU does these as it reads an operand */
        instruction.flags = SIM_FREE;
    return lower_compute(l, instruction, bits);
}

vreg lower_math(lowering *l, unsigned function, unsigned bits, vreg a, vreg b)
{
    sim_instruction math = {.op = SIM_MATH, .bits = (uint8_t)bits, .a = a, .b = b, .imm = function};
    return lower_compute(l, math, bits);
}

static bool has_no_signed_wrap(LLVMValueRef instruction)
{
#if LLVM_VERSION_MAJOR >= 17
    return LLVMGetNSW(instruction);
#else
    /* The C API cannot read the flag, and printing an instruction takes time in proportion to its
     * function; a copy that belongs to none prints at once. */
    LLVMValueRef copy = LLVMInstructionClone(instruction);
    LLVMValueRef zero = LLVMConstNull(LLVMTypeOf(copy));
    LLVMSetOperand(copy, 0, zero);
    LLVMSetOperand(copy, 1, zero);
    char *text = LLVMPrintValueToString(copy);
    bool found = strstr(text, " nsw ") != NULL;
    LLVMDisposeMessage(text);
    return found;
#endif
}

static vreg integer_operation(lowering *l, sim_op op, unsigned bits, vreg a, vreg b)
{
    vreg result = lower_binary(l, op, bits, a, b);
    bool may_overflow = (op == SIM_ADD || op == SIM_SUB || op == SIM_MUL) && bits == 32;
    bool may_shift_too_far =
        kb_starts_with(ir_callee(LLVMGetOperand(l->instruction, 1)), "kb.distance");
    if (!l->is_costed &&
        (may_shift_too_far || (may_overflow && has_no_signed_wrap(l->instruction))))
        l->code->instructions[l->code->instructions_count - 1].flags |= SIM_NO_WRAP;

    /* (word & constant) | field sets a part of the word, so garbage is followed bit by bit. */
    LLVMValueRef user = ir_only_user(l->instruction);
    if (op == SIM_AND && l->vregs[b].is_constant && user &&
        LLVMGetInstructionOpcode(user) == LLVMOr && !l->is_costed) {
        sim_instruction *made = &l->code->instructions[l->code->instructions_count - 1];
        made->flags |= SIM_PADDED;
        made->mode = kb_starts_with(ir_name(user), "bf.set");
    }
    return result;
}

/* Costed code only: a GPU's compiler fuses a product into the sum that uses it, unless it
 * was rounded on purpose, as by __fmul_rn. */
static vreg float_sum(lowering *l, sim_op op, unsigned bits, vreg a, vreg b)
{
    for (int side = 0; l->is_costed && side < 2; side++) {
        const sim_instruction *made = lower_definition(l, side ? b : a);
        const char *maker = ir_callee(LLVMGetOperand(l->instruction, (unsigned)side));
        if (!made || made->op != SIM_FMUL || kb_starts_with(maker, "llvm.canonicalize."))
            continue;
        vreg x = made->a, y = made->b, addend = side ? a : b;
        if (op == SIM_FSUB && side)
            x = lower_float(l, SIM_FNEG, bits, x, 0, 0);
        else if (op == SIM_FSUB)
            addend = lower_float(l, SIM_FNEG, bits, addend, 0, 0);
        return lower_float(l, SIM_FMA, bits, x, y, addend);
    }
    return lower_float(l, op, bits, a, b, 0);
}

static vreg integer_comparison(lowering *l, unsigned bits, vreg a, vreg b)
{
    /* In LLVM's order: eq, ne, then gt, ge, lt, le, first unsigned and then signed. */
    static const unsigned ordered[] = {SIM_GREATER, SIM_GREATER | SIM_EQUAL, SIM_LESS,
                                       SIM_LESS | SIM_EQUAL};
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(l->instruction);
    unsigned relation = predicate == LLVMIntEQ   ? SIM_EQUAL
                        : predicate == LLVMIntNE ? SIM_LESS | SIM_GREATER
                                                 : ordered[(predicate - LLVMIntUGT) % 4];
    return lower_compare(l, relation, predicate >= LLVMIntSGT, bits, a, b);
}

vreg lower_convert(lowering *l, sim_op op, bool is_signed, unsigned from, unsigned to, vreg a)
{
    if (op == SIM_TO_FLOAT)
        a = lower_resize(l, a, from, row_bits(from), is_signed);
    sim_instruction conversion = {.op = op, .bits = row_bits(to), .mode = row_bits(from), .a = a};
    conversion.flags = is_signed ? SIM_SIGNED : 0;
    conversion.imm = to;
    return lower_resize(l, lower_compute(l, conversion, to), row_bits(to), to, false);
}

static const sim_op integer_ops[] = {
    [LLVMAdd] = SIM_ADD,   [LLVMSub] = SIM_SUB,   [LLVMMul] = SIM_MUL,   [LLVMUDiv] = SIM_UDIV,
    [LLVMSDiv] = SIM_SDIV, [LLVMURem] = SIM_UREM, [LLVMSRem] = SIM_SREM, [LLVMShl] = SIM_SHL,
    [LLVMLShr] = SIM_LSHR, [LLVMAShr] = SIM_ASHR, [LLVMAnd] = SIM_AND,   [LLVMOr] = SIM_OR,
    [LLVMXor] = SIM_XOR,
};

static vreg one_element(lowering *l, LLVMOpcode opcode, size_t i)
{
    unsigned from = lower_bits(l, LLVMTypeOf(LLVMGetOperand(l->instruction, 0)));
    unsigned to = lower_bits(l, LLVMTypeOf(l->instruction));
    vreg a = lower_operand(l, 0, i);
    vreg b = LLVMGetNumOperands(l->instruction) > 1 ? lower_operand(l, 1, i) : 0;

    switch (opcode) {
    case LLVMFAdd:
    case LLVMFSub:
        return float_sum(l, opcode == LLVMFAdd ? SIM_FADD : SIM_FSUB, to, a, b);
    case LLVMFMul:
    case LLVMFDiv:
        return lower_float(l, opcode == LLVMFMul ? SIM_FMUL : SIM_FDIV, to, a, b, 0);
    case LLVMFNeg:
        return lower_float(l, SIM_FNEG, to, a, 0, 0);
    case LLVMFRem:
        return lower_math(l, KB_MATH_FMOD, to, a, b);
    case LLVMICmp:
        return integer_comparison(l, from, a, b);
    case LLVMFCmp: { /* LLVM numbers its predicates by the same four bits */
        uint8_t relation = (uint8_t)LLVMGetFCmpPredicate(l->instruction);
        return lower_compute(
            l,
            (sim_instruction){
                .op = SIM_FCMP, .bits = (uint8_t)from, .mode = relation, .a = a, .b = b},
            1);
    }
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt:
    case LLVMPtrToInt:
    case LLVMIntToPtr:
        return lower_resize(l, a, from, to, opcode == LLVMSExt);
    case LLVMFPToUI:
    case LLVMFPToSI:
        return lower_convert(l, SIM_TO_INT, opcode == LLVMFPToSI, from, to, a);
    case LLVMUIToFP:
    case LLVMSIToFP:
        return lower_convert(l, SIM_TO_FLOAT, opcode == LLVMSIToFP, from, to, a);
    case LLVMFPTrunc:
    case LLVMFPExt:
        return lower_convert(l, SIM_FRESIZE, false, from, to, a);
    default:
        return integer_operation(l, integer_ops[opcode], to, a, b);
    }
}

bool lower_arithmetic(lowering *l, LLVMOpcode opcode)
{
    LLVMValueRef instruction = l->instruction;
    if (!LLVMIsABinaryOperator(instruction) && !LLVMIsACmpInst(instruction) &&
        !LLVMIsACastInst(instruction) && opcode != LLVMFNeg)
        return false;
    for (size_t i = 0, count = lower_count(l, LLVMTypeOf(instruction)); i < count; i++)
        lower_define(l, instruction, i, one_element(l, opcode, i));
    return true;
}
