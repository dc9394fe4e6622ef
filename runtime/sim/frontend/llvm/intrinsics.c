/* LLVM's own intrinsics, which clang's built-ins and the optimiser bring in. */
#include "sim/frontend/llvm/lowering.h"
#include "sim/ir/math_functions.h"

/* One element's operands; `detail` is from the table below. */
typedef struct {
    unsigned bits, detail;
    vreg a, b, c;
} operands;

enum { IS_SIGNED = 0x100, FLOAT_CLASSES = 10 };

static vreg direct(lowering *l, operands x)
{
    return lower_float(l, (sim_op)x.detail, x.bits, x.a, x.b, x.c);
}

static vreg math(lowering *l, operands x)
{
    return lower_math(l, x.detail, x.bits, x.a, x.b);
}

static vreg first_operand(lowering *l, operands x)
{
    (void)l;
    return x.a;
}

static vreg to_integer(lowering *l, operands x)
{
    unsigned to = lower_bits(l, LLVMTypeOf(l->instruction));
    return lower_convert(l, SIM_TO_INT, x.detail & IS_SIGNED, x.bits, to, x.a);
}

static vreg extreme(lowering *l, operands x)
{
    vreg is_first = lower_compare(l, x.detail & ~IS_SIGNED, x.detail & IS_SIGNED, x.bits, x.a, x.b);
    l->code->instructions[l->code->instructions_count - 1].flags |= SIM_FREE;
    return lower_select(l, x.bits, is_first, x.a, x.b);
}

static vreg absolute(lowering *l, operands x)
{
    x.b = lower_binary(l, SIM_SUB, x.bits, 0, x.a);
    x.detail = SIM_GREATER | IS_SIGNED;
    return extreme(l, x);
}

static vreg with_constant(lowering *l, sim_op op, unsigned bits, vreg a, uint64_t constant)
{
    return lower_binary(l, op, bits, a, lower_constant(l, constant, bits));
}

static vreg bit_operation(lowering *l, operands x)
{
    unsigned row = x.bits > 32 ? 64 : 32;
    vreg result = lower_compute(
        l, (sim_instruction){.op = (uint8_t)x.detail, .bits = (uint8_t)row, .a = x.a}, row);
    if (row == x.bits || x.detail == SIM_POPCOUNT)
        return result;
    return with_constant(l, x.detail == SIM_CLZ ? SIM_SUB : SIM_LSHR, row, result, row - x.bits);
}

static vreg trailing_zeros(lowering *l, operands x)
{
    x.detail = SIM_REVERSE;
    x.a = bit_operation(l, x);
    x.detail = SIM_CLZ;
    return bit_operation(l, x);
}

static vreg swap_bytes(lowering *l, operands x)
{
    vreg result = 0;
    for (unsigned shift = 0; shift < x.bits; shift += 8) {
        vreg byte = with_constant(l, SIM_LSHR, x.bits, x.a, shift);
        byte = with_constant(l, SIM_AND, x.bits, byte, 0xFF);
        byte = with_constant(l, SIM_SHL, x.bits, byte, x.bits - 8 - shift);
        result = lower_binary(l, SIM_OR, x.bits, result, byte);
    }
    return result;
}

/* A shift by the whole width gives 0 in the bytecode, so a distance of 0 needs no care. */
static vreg funnel_shift(lowering *l, operands x)
{
    vreg distance = with_constant(l, SIM_AND, x.bits, x.c, x.bits - 1);
    vreg rest = lower_binary(l, SIM_SUB, x.bits, lower_constant(l, x.bits, x.bits), distance);
    vreg high = lower_binary(l, SIM_SHL, x.bits, x.a, x.detail == SIM_SHL ? distance : rest);
    vreg low = lower_binary(l, SIM_LSHR, x.bits, x.b, x.detail == SIM_SHL ? rest : distance);
    return lower_binary(l, SIM_OR, x.bits, high, low);
}

static vreg saturate_unsigned(lowering *l, operands x)
{
    sim_op op = (sim_op)x.detail;
    vreg headroom = op == SIM_ADD ? with_constant(l, SIM_XOR, x.bits, x.a, UINT64_MAX) : x.a;
    vreg step = extreme(l, (operands){.bits = x.bits, .detail = SIM_LESS, .a = headroom, .b = x.b});
    return lower_binary(l, op, x.bits, x.a, step);
}

static vreg saturate_signed(lowering *l, operands x)
{
    vreg wrapped = lower_binary(l, (sim_op)x.detail, x.bits, x.a, x.b);
    vreg fell = lower_compare(l, SIM_LESS, true, x.bits, wrapped, x.a);
    vreg should_fall =
        lower_compare(l, x.detail == SIM_ADD ? SIM_LESS : SIM_GREATER, true, x.bits, x.b, 0);
    vreg overflowed = lower_binary(l, SIM_XOR, 1, fell, should_fall);
    vreg bound = lower_binary(l, SIM_ADD, x.bits, lower_resize(l, should_fall, 1, x.bits, false),
                              lower_constant(l, lower_mask(x.bits - 1), x.bits));
    return lower_select(l, x.bits, overflowed, bound, wrapped);
}

/* Each class that the mask in b names is a range of magnitudes, with one sign or with either. */
static vreg float_class(lowering *l, operands x)
{
    uint64_t normal = (uint64_t)1 << (x.bits == 32 ? 23 : 52), sign = (uint64_t)1 << (x.bits - 1);
    uint64_t infinity = sign - normal, quiet = infinity + normal / 2;
    const uint64_t ranges[FLOAT_CLASSES][2] = {
        {infinity + 1, quiet - 1},
        {quiet, sign - 1},
        {sign | infinity, sign | infinity},
        {sign | normal, sign | (infinity - 1)},
        {sign | 1, sign | (normal - 1)},
        {sign, sign},
        {0, 0},
        {1, normal - 1},
        {normal, infinity - 1},
        {infinity, infinity},
    };
    vreg magnitude = with_constant(l, SIM_AND, x.bits, x.a, sign - 1), result = 0;
    for (unsigned i = 0; i < FLOAT_CLASSES; i++) {
        if (!(l->vregs[x.b].value >> i & 1))
            continue;
        vreg above = with_constant(l, SIM_SUB, x.bits, i < 2 ? magnitude : x.a, ranges[i][0]);
        vreg span = lower_constant(l, ranges[i][1] - ranges[i][0], x.bits);
        vreg inside = lower_compare(l, SIM_LESS | SIM_EQUAL, false, x.bits, above, span);
        result = lower_binary(l, SIM_OR, 1, result, inside);
    }
    return result;
}

static const struct {
    const char *name;
    vreg (*lower)(lowering *l, operands x);
    unsigned detail;
} elementwise[] = {
    {"fma.", direct, SIM_FMA},
    {"fmuladd.", direct, SIM_FMA},
    {"fabs.", direct, SIM_FABS},
    {"minnum.", direct, SIM_FMIN},
    {"maxnum.", direct, SIM_FMAX},
    {"sqrt.", math, KB_MATH_SQRT},
    {"floor.", math, KB_MATH_FLOOR},
    {"ceil.", math, KB_MATH_CEIL},
    {"trunc.", math, KB_MATH_TRUNC},
    {"rint.", math, KB_MATH_RINT},
    {"nearbyint.", math, KB_MATH_RINT},
    {"roundeven.", math, KB_MATH_RINT},
    {"round.", math, KB_MATH_ROUND},
    {"copysign.", math, KB_MATH_COPYSIGN},
    {"exp.", math, KB_MATH_EXP},
    {"exp2.", math, KB_MATH_EXP2},
    {"log.", math, KB_MATH_LOG},
    {"log2.", math, KB_MATH_LOG2},
    {"log10.", math, KB_MATH_LOG10},
    {"pow.", math, KB_MATH_POW},
    {"sin.", math, KB_MATH_SIN},
    {"cos.", math, KB_MATH_COS},
    {"fptosi.sat.", to_integer, IS_SIGNED},
    {"fptoui.sat.", to_integer, 0},
    {"is.fpclass.", float_class, 0},
    {"smin.", extreme, SIM_LESS | IS_SIGNED},
    {"smax.", extreme, SIM_GREATER | IS_SIGNED},
    {"umin.", extreme, SIM_LESS},
    {"umax.", extreme, SIM_GREATER},
    {"abs.", absolute, 0},
    {"ctpop.", bit_operation, SIM_POPCOUNT},
    {"ctlz.", bit_operation, SIM_CLZ},
    {"bitreverse.", bit_operation, SIM_REVERSE},
    {"cttz.", trailing_zeros, 0},
    {"bswap.", swap_bytes, 0},
    {"fshl.", funnel_shift, SIM_SHL},
    {"fshr.", funnel_shift, SIM_LSHR},
    {"uadd.sat.", saturate_unsigned, SIM_ADD},
    {"usub.sat.", saturate_unsigned, SIM_SUB},
    {"sadd.sat.", saturate_signed, SIM_ADD},
    {"ssub.sat.", saturate_signed, SIM_SUB},
    {"expect.", first_operand, 0},
    {"canonicalize.", first_operand, 0},
};

static vreg element_of(lowering *l, unsigned operand, size_t i)
{
    if (operand >= LLVMGetNumArgOperands(l->instruction))
        return 0;
    bool is_vector = lower_member_count(LLVMTypeOf(LLVMGetOperand(l->instruction, operand))) > 0;
    return lower_operand(l, operand, is_vector ? i : 0);
}

static bool lower_elementwise(lowering *l, const char *name)
{
    for (size_t k = 0; k < KB_COUNT(elementwise); k++) {
        if (!kb_starts_with(name, elementwise[k].name))
            continue;
        LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(l->instruction, 0));
        for (size_t i = 0; i < lower_count(l, type); i++) {
            operands x = {.bits = lower_bits(l, type), .detail = elementwise[k].detail};
            x.a = element_of(l, 0, i);
            x.b = element_of(l, 1, i);
            x.c = element_of(l, 2, i);
            lower_define(l, l->instruction, i, elementwise[k].lower(l, x));
        }
        return true;
    }
    return false;
}

bool lower_intrinsic(lowering *l, const char *name)
{
    static const char *const hints[] = {"lifetime.",           "dbg.",     "assume",
                                        "donothing",           "prefetch", "invariant.",
                                        "experimental.noalias"};
    if (!kb_starts_with(name, "llvm."))
        return false;
    name += strlen("llvm.");
    for (size_t i = 0; i < KB_COUNT(hints); i++)
        if (kb_starts_with(name, hints[i]))
            return true;

    if (kb_starts_with(name, "memcpy."))
        lower_block_access(l, SIM_COPY);
    else if (kb_starts_with(name, "memset."))
        lower_block_access(l, SIM_SET);
    else if (strcmp(name, "trap") == 0)
        lower_emit(l, (sim_instruction){.op = SIM_TRAP, .mode = SIM_TRAP_CALLED});
    else
        return lower_elementwise(l, name);
    return true;
}
