/* Arithmetic, to the bit as in exec/. The same code serves a leader's scalars and whole vectors. */
#include <math.h>

#include "sim/ir/math_functions.h"
#include "sim/native/compiler/emitter.h"

static LLVMTypeRef real_scalar(unsigned bits)
{
    return bits == 32 ? LLVMFloatTypeInContext(emit_llvm()) : LLVMDoubleTypeInContext(emit_llvm());
}

static LLVMTypeRef real_type(LLVMValueRef model, unsigned bits)
{
    return emit_type_like(model, real_scalar(bits));
}

static LLVMValueRef as_real(emitter *e, LLVMValueRef x, unsigned bits)
{
    return LLVMBuildBitCast(e->builder, emit_resize(e, x, bits, false), real_type(x, bits), "");
}

static LLVMValueRef as_bits(emitter *e, LLVMValueRef x, unsigned bits)
{
    return LLVMBuildBitCast(e->builder, x, emit_type_like(x, emit_integer_type(bits)), "");
}

static LLVMValueRef real_like(emitter *e, LLVMValueRef model, unsigned bits, double number)
{
    LLVMValueRef x = LLVMConstReal(real_scalar(bits), number);
    return LLVMTypeOf(x) == real_type(model, bits) ? x : emit_splat(e, x);
}

static LLVMValueRef compare_reals(emitter *e, LLVMRealPredicate how, LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildFCmp(e->builder, how, a, b, "");
}

static LLVMValueRef unary(emitter *e, const char *name, LLVMValueRef x)
{
    return emit_intrinsic(e, name, LLVMTypeOf(x), &x, 1);
}

static LLVMValueRef shift(emitter *e, const sim_instruction *in, LLVMValueRef a, LLVMValueRef b)
{
    LLVMValueRef most = emit_like(b, in->bits - 1U), fits = emit_compare(e, LLVMIntULE, b, most);
    if (in->op == SIM_ASHR)
        return emit_op(e, LLVMAShr, a, emit_select(e, fits, b, most));
    LLVMValueRef shifted =
        emit_op(e, in->op == SIM_SHL ? LLVMShl : LLVMLShr, a, emit_op(e, LLVMAnd, b, most));
    return emit_select(e, fits, shifted, emit_like(a, 0));
}

/* No vector unit divides integers, but doubles are exact for 32 bits. */
static LLVMValueRef quotient(emitter *e, LLVMValueRef a, LLVMValueRef b, bool is_signed)
{
    if (LLVMIsConstant(b) || LLVMGetTypeKind(LLVMTypeOf(a)) != LLVMVectorTypeKind)
        return emit_op(e, is_signed ? LLVMSDiv : LLVMUDiv, a, b);
    LLVMOpcode to_real = is_signed ? LLVMSIToFP : LLVMUIToFP;
    LLVMValueRef exact =
        emit_op(e, LLVMFDiv, LLVMBuildCast(e->builder, to_real, a, real_type(a, 64), ""),
                LLVMBuildCast(e->builder, to_real, b, real_type(a, 64), ""));
    return LLVMBuildCast(e->builder, is_signed ? LLVMFPToSI : LLVMFPToUI, exact, LLVMTypeOf(a), "");
}

/* The host would trap on a divisor of 0, and may on -1. */
static LLVMValueRef divide(emitter *e, const sim_instruction *in, LLVMValueRef a, LLVMValueRef b)
{
    bool is_signed = in->op == SIM_SDIV || in->op == SIM_SREM;
    LLVMValueRef is_odd =
        is_signed
            ? emit_compare(e, LLVMIntULE, emit_op(e, LLVMAdd, b, emit_like(b, 1)), emit_like(b, 1))
            : emit_compare(e, LLVMIntEQ, b, emit_like(b, 0));
    LLVMValueRef usual = quotient(e, a, emit_select(e, is_odd, emit_like(b, 1), b), is_signed);
    LLVMValueRef result = emit_select(e, is_odd, emit_op(e, LLVMMul, a, b), usual);
    if (in->op == SIM_UDIV || in->op == SIM_SDIV)
        return result;
    return emit_op(e, LLVMSub, a, emit_op(e, LLVMMul, result, b));
}

static LLVMValueRef compare(emitter *e, const sim_instruction *in, LLVMValueRef a, LLVMValueRef b)
{
    static const LLVMIntPredicate predicates[2][7] = {
        {0, LLVMIntEQ, LLVMIntUGT, LLVMIntUGE, LLVMIntULT, LLVMIntULE, LLVMIntNE},
        {0, LLVMIntEQ, LLVMIntSGT, LLVMIntSGE, LLVMIntSLT, LLVMIntSLE, LLVMIntNE},
    };
    unsigned relation = in->mode & (SIM_EQUAL | SIM_GREATER | SIM_LESS);
    if (in->op == SIM_FCMP) /* LLVM numbers these by the same bits */
        return compare_reals(e, in->mode & 15, as_real(e, a, in->bits), as_real(e, b, in->bits));
    if (relation == 0 || relation == KB_COUNT(predicates[0]))
        return emit_compare(e, relation ? LLVMIntEQ : LLVMIntNE, a, a);
    return emit_compare(e, predicates[in->flags & SIM_SIGNED][relation], a, b);
}

static LLVMValueRef resize(emitter *e, const sim_instruction *in, LLVMValueRef x)
{
    unsigned from = in->mode <= 32 ? 32 : 64, to = in->bits <= 32 ? 32 : 64;
    bool is_signed = in->flags & SIM_SIGNED;
    x = emit_resize(e, x, from, false);
    if (is_signed && in->mode < from) {
        LLVMValueRef unused = emit_like(x, from - in->mode);
        x = emit_op(e, LLVMAShr, emit_op(e, LLVMShl, x, unused), unused);
    }
    x = emit_resize(e, x, to, is_signed);
    return in->bits < to ? emit_op(e, LLVMAnd, x, emit_like(x, UINT64_MAX >> (64 - in->bits))) : x;
}

static LLVMValueRef to_integer(emitter *e, const sim_instruction *in, LLVMValueRef a)
{
    bool is_signed = in->flags & SIM_SIGNED;
    uint64_t highest = UINT64_MAX >> (64 - in->imm + is_signed);
    double end = ldexp(1, (int)in->imm - is_signed);
    LLVMValueRef x = as_real(e, a, in->mode);
    LLVMValueRef result =
        LLVMBuildCast(e->builder, is_signed ? LLVMFPToSI : LLVMFPToUI, x,
                      emit_type_like(x, emit_integer_type(in->bits == 64 ? 64 : 32)), "");
    LLVMValueRef is_high = compare_reals(e, LLVMRealOGE, x, real_like(e, x, in->mode, end));
    LLVMValueRef is_low =
        compare_reals(e, LLVMRealOLE, x, real_like(e, x, in->mode, is_signed ? -end : 0));
    result = emit_select(e, is_high, emit_like(result, highest), result);
    result = emit_select(e, is_low, emit_like(result, is_signed ? ~highest : 0), result);
    return emit_select(e, compare_reals(e, LLVMRealUNO, x, x), emit_like(result, 0), result);
}

static LLVMValueRef math(emitter *e, const sim_instruction *in, LLVMValueRef a, LLVMValueRef b)
{
    switch (in->imm) {
    case KB_MATH_FLOOR:
        return unary(e, "llvm.floor", a);
    case KB_MATH_CEIL:
        return unary(e, "llvm.ceil", a);
    case KB_MATH_TRUNC:
        return unary(e, "llvm.trunc", a);
    case KB_MATH_RINT:
        return unary(e, "llvm.rint", a);
    case KB_MATH_COPYSIGN:
        return emit_intrinsic(e, "llvm.copysign", LLVMTypeOf(a), (LLVMValueRef[]){a, b}, 2);
    case KB_MATH_FAST_RECIPROCAL:
        return emit_op(e, LLVMFDiv, real_like(e, a, in->bits, 1), a);
    case KB_MATH_RSQRT:
        b = unary(e, "llvm.sqrt", LLVMBuildFPCast(e->builder, a, real_type(a, 64), ""));
        return LLVMBuildFPCast(e->builder, emit_op(e, LLVMFDiv, real_like(e, a, 64, 1), b),
                               LLVMTypeOf(a), "");
    default:
        return unary(e, "llvm.sqrt", a);
    }
}

static LLVMValueRef real_result(emitter *e, const sim_instruction *in, LLVMValueRef x[3])
{
    static const LLVMOpcode plain[SIM_OPS] = {
        [SIM_FADD] = LLVMFAdd, [SIM_FSUB] = LLVMFSub, [SIM_FMUL] = LLVMFMul, [SIM_FDIV] = LLVMFDiv};
    if (in->op == SIM_TO_FLOAT)
        return LLVMBuildCast(e->builder, in->flags & SIM_SIGNED ? LLVMSIToFP : LLVMUIToFP,
                             emit_resize(e, x[0], in->mode == 64 ? 64 : 32, false),
                             real_type(x[0], in->bits), "");
    if (in->op == SIM_FRESIZE)
        return LLVMBuildFPCast(e->builder, as_real(e, x[0], in->mode), real_type(x[0], in->bits),
                               "");

    LLVMValueRef a = as_real(e, x[0], in->bits), b = as_real(e, x[1], in->bits);
    if (plain[in->op])
        return emit_op(e, plain[in->op], a, b);
    if (in->op == SIM_FMA)
        return emit_intrinsic(e, "llvm.fma", LLVMTypeOf(a),
                              (LLVMValueRef[]){a, b, as_real(e, x[2], in->bits)}, 3);
    if (in->op == SIM_MATH)
        return math(e, in, a, b);
    LLVMValueRef wins = compare_reals(e, in->op == SIM_FMIN ? LLVMRealOLT : LLVMRealOGT, a, b);
    return emit_select(e, compare_reals(e, LLVMRealUNO, b, b), a, emit_select(e, wins, a, b));
}

/* A comparison gives one bit. A selection takes one. */
static LLVMValueRef compute(emitter *e, const sim_instruction *in, LLVMValueRef x[3])
{
    static const LLVMOpcode plain[SIM_OPS] = {
        [SIM_ADD] = LLVMAdd, [SIM_SUB] = LLVMSub, [SIM_MUL] = LLVMMul,
        [SIM_AND] = LLVMAnd, [SIM_OR] = LLVMOr,   [SIM_XOR] = LLVMXor};
    unsigned bits = in->bits == 32 ? 32 : 64;
    uint64_t sign = (uint64_t)1 << (bits - 1);
    LLVMValueRef a = emit_resize(e, x[0], bits, false), b = emit_resize(e, x[1], bits, false);
    if (plain[in->op])
        return emit_op(e, plain[in->op], a, b);
    if (sim_is(in, SIM_DIVIDES))
        return divide(e, in, a, b);
    if (sim_is(in, SIM_COMPARES))
        return compare(e, in, a, b);

    switch (in->op) {
    case SIM_MOVE:
    case SIM_READ:
        return a;
    case SIM_SHL:
    case SIM_LSHR:
    case SIM_ASHR:
        return shift(e, in, a, b);
    case SIM_SELECT:
        return emit_select(e, x[0], b, emit_resize(e, x[2], bits, false));
    case SIM_POPCOUNT:
        return unary(e, "llvm.ctpop", a);
    case SIM_CLZ:
        return emit_intrinsic(e, "llvm.ctlz", LLVMTypeOf(a),
                              (LLVMValueRef[]){a, LLVMConstNull(emit_integer_type(1))}, 2);
    case SIM_REVERSE:
        return unary(e, "llvm.bitreverse", a);
    case SIM_FNEG:
        return emit_op(e, LLVMXor, a, emit_like(a, sign));
    case SIM_FABS:
        return emit_op(e, LLVMAnd, a, emit_like(a, sign - 1));
    case SIM_RESIZE:
        return resize(e, in, x[0]);
    case SIM_TO_INT:
        return to_integer(e, in, x[0]);
    case SIM_INDEX:
        b = emit_resize(e, emit_resize(e, x[1], in->mode == 32 ? 32 : 64, false), 64, true);
        return emit_op(e, LLVMAdd, a, emit_op(e, LLVMMul, b, emit_like(b, (uint64_t)in->imm)));
    default:
        return as_bits(e, real_result(e, in, x), in->bits);
    }
}

/* One lane's id, or with SIM_LANES a vector of all. Those that are constants never get here. */
static LLVMValueRef identify(emitter *e, const sim_instruction *in, unsigned lane)
{
    uint64_t dimension = emit_read(e, in->a)->shape.low;
    LLVMValueRef ids = NULL;
    switch (in->mode) {
    case KB_ID_ACTIVE_MASK:
        return e->mask;
    case KB_ID_DIMENSIONS:
        return emit_load(e, emit_integer_type(32), CONTEXT(e, dimensions));
    case KB_ID_GROUP:
        return emit_load(e, emit_integer_type(32),
                         emit_offset(e, CONTEXT(e, group), 4 * dimension));
    case KB_ID_GROUPS:
        return emit_load(e, emit_integer_type(32),
                         emit_offset(e, CONTEXT(e, groups), 4 * dimension));
    default:
        ids = emit_load(e, emit_pointer_type(), FRAME(e, thread_id));
        ids = emit_load(e, lane < SIM_LANES ? emit_integer_type(32) : emit_vector_type(32),
                        emit_offset(e, ids, 4 * (dimension * SIM_LANES + lane % SIM_LANES)));
        if (in->mode == KB_ID_THREAD)
            return ids;
        return emit_op(e, LLVMAdd, ids, emit_like(ids, e->flow->request->global_offset[dimension]));
    }
}

static void compute_leaders(emitter *e, const sim_instruction *in, value *out)
{
    const value *operands[] = {emit_read(e, in->a), emit_read(e, in->b), emit_read(e, in->c)};
    const shape *s = &out->shape;
    for (unsigned l = 0, next = 0; l < SIM_LANES; l++) {
        if (s->leader_of[l] != l)
            continue;
        LLVMValueRef x[3];
        for (int i = 0; i < 3; i++)
            x[i] = emit_lane(e, operands[i], l);
        if (operands[0]->shape.wrap_scale || operands[1]->shape.wrap_scale)
            out->narrow[next] = emit_narrow_lane(e, operands[!operands[0]->shape.wrap_scale], l);
        else /* this is the extension itself */
            out->narrow[next] = x[in->op == SIM_INDEX];
        if (in->op == SIM_SELECT)
            x[0] = emit_compare(e, LLVMIntNE, x[0], emit_like(x[0], 0));
        LLVMValueRef result = in->op == SIM_ID ? identify(e, in, l) : compute(e, in, x);
        out->leaders[next++] = emit_resize(e, result, s->bits, false);
    }
}

static void compute_vector(emitter *e, const sim_instruction *in, value *out)
{
    const value *a = emit_read(e, in->a), *b = emit_read(e, in->b);
    LLVMValueRef x[] = {in->op == SIM_SELECT ? emit_truth(e, a) : emit_vector(e, a),
                        emit_vector(e, b), emit_vector(e, emit_read(e, in->c))};
    bool is_logic = (in->op == SIM_AND || in->op == SIM_OR) && a->truth && b->truth;
    LLVMValueRef result = in->op == SIM_ID ? identify(e, in, SIM_LANES)
                          : is_logic
                              ? emit_op(e, in->op == SIM_AND ? LLVMAnd : LLVMOr, a->truth, b->truth)
                              : compute(e, in, x);
    out->truth = is_logic || sim_is(in, SIM_COMPARES) ? result : NULL;
    out->vector = emit_resize(e, result, out->shape.bits, false);
}

void emit_arithmetic(emitter *e, const sim_instruction *in)
{
    value result = {0};
    emit_result_shape(e, in, &result.shape);
    const shape *s = &result.shape, *divisor = &emit_read(e, in->b)->shape;
    bool is_long_division =
        sim_is(in, SIM_DIVIDES) && in->bits == 64 && !s->classes &&
        !(shape_is_constant(divisor) && (divisor->low & (divisor->low - 1)) == 0);
    if (is_long_division || !shape_is_inline(e->flow->request, in, &emit_read(e, in->a)->shape)) {
        emit_interpreted(e, in);
        return;
    }
    if (!s->classes)
        compute_vector(e, in, &result);
    else if (s->known < s->bits || s->wrap_scale)
        compute_leaders(e, in, &result);
    emit_write(e, in->dst, &result);
}
