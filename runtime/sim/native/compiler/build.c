/* Shorthands for LLVM's builder. They serve both LLVM 14's typed pointers and the later ones. */
#include <string.h>

#include "sim/native/compiler/emitter.h"

static bool is_vector(LLVMValueRef x)
{
    return LLVMGetTypeKind(LLVMTypeOf(x)) == LLVMVectorTypeKind;
}

LLVMContextRef emit_llvm(void)
{
    static LLVMContextRef context;
    if (!context)
        context = LLVMContextCreate();
    return context;
}

LLVMTypeRef emit_integer_type(unsigned bits)
{
    return LLVMIntTypeInContext(emit_llvm(), bits);
}

LLVMTypeRef emit_vector_type(unsigned bits)
{
    return LLVMVectorType(emit_integer_type(bits), SIM_LANES);
}

LLVMTypeRef emit_pointer_type(void)
{
    return LLVMPointerType(emit_integer_type(8), 0);
}

LLVMValueRef emit_u32(uint64_t number)
{
    return LLVMConstInt(emit_integer_type(32), (uint32_t)number, false);
}

LLVMValueRef emit_u64(uint64_t number)
{
    return LLVMConstInt(emit_integer_type(64), number, false);
}

static LLVMValueRef integer(unsigned bits, uint64_t number)
{
    return LLVMConstInt(emit_integer_type(bits), number & UINT64_MAX >> (64 - bits), false);
}

LLVMValueRef emit_lane_numbers(unsigned bits, const int64_t numbers[SIM_LANES])
{
    LLVMValueRef elements[SIM_LANES];
    for (unsigned l = 0; l < SIM_LANES; l++)
        elements[l] = integer(bits, (uint64_t)numbers[l]);
    return LLVMConstVector(elements, SIM_LANES);
}

LLVMValueRef emit_like(LLVMValueRef model, uint64_t number)
{
    LLVMTypeRef type = LLVMTypeOf(model);
    if (!is_vector(model))
        return integer(LLVMGetIntTypeWidth(type), number);
    int64_t numbers[SIM_LANES];
    for (unsigned l = 0; l < SIM_LANES; l++)
        numbers[l] = (int64_t)number;
    return emit_lane_numbers(LLVMGetIntTypeWidth(LLVMGetElementType(type)), numbers);
}

LLVMValueRef emit_op(emitter *e, LLVMOpcode op, LLVMValueRef a, LLVMValueRef b)
{
    if ((op == LLVMAdd || op == LLVMOr) && LLVMIsNull(b))
        return a;
    return LLVMBuildBinOp(e->builder, op, a, b, "");
}

LLVMValueRef emit_compare(emitter *e, LLVMIntPredicate how, LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildICmp(e->builder, how, a, b, "");
}

LLVMValueRef emit_select(emitter *e, LLVMValueRef condition, LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildSelect(e->builder, condition, a, b, "");
}

LLVMTypeRef emit_type_like(LLVMValueRef model, LLVMTypeRef element)
{
    return is_vector(model) ? LLVMVectorType(element, SIM_LANES) : element;
}

LLVMValueRef emit_resize(emitter *e, LLVMValueRef x, unsigned bits, bool is_signed)
{
    return LLVMBuildIntCast2(e->builder, x, emit_type_like(x, emit_integer_type(bits)), is_signed,
                             "");
}

LLVMValueRef emit_shuffle(emitter *e, LLVMValueRef a, LLVMValueRef b, const int *indices,
                          unsigned count)
{
    LLVMValueRef elements[SIM_LANES];
    for (unsigned i = 0; i < count; i++)
        elements[i] =
            indices[i] < 0 ? LLVMGetUndef(emit_integer_type(32)) : emit_u32((uint64_t)indices[i]);
    return LLVMBuildShuffleVector(e->builder, a, b ? b : LLVMGetUndef(LLVMTypeOf(a)),
                                  LLVMConstVector(elements, count), "");
}

LLVMValueRef emit_splat(emitter *e, LLVMValueRef scalar)
{
    static const int first[SIM_LANES];
    LLVMValueRef empty = LLVMGetUndef(LLVMVectorType(LLVMTypeOf(scalar), SIM_LANES));
    LLVMValueRef one = LLVMBuildInsertElement(e->builder, empty, scalar, emit_u32(0), "");
    return emit_shuffle(e, one, NULL, first, SIM_LANES);
}

LLVMValueRef emit_intrinsic(emitter *e, const char *name, LLVMTypeRef overload,
                            LLVMValueRef *arguments, unsigned count)
{
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    LLVMValueRef callee = LLVMGetIntrinsicDeclaration(e->module, id, &overload, overload != NULL);
    return LLVMBuildCall2(e->builder, LLVMGlobalGetValueType(callee), callee, arguments, count, "");
}

LLVMValueRef emit_offset(emitter *e, LLVMValueRef pointer, uint64_t bytes)
{
    LLVMValueRef index = emit_u64(bytes);
    return bytes ? LLVMBuildGEP2(e->builder, emit_integer_type(8), pointer, &index, 1, "")
                 : pointer;
}

static LLVMValueRef pointer_to(emitter *e, LLVMTypeRef type, LLVMValueRef pointer)
{
    return LLVMBuildBitCast(e->builder, pointer, LLVMPointerType(type, 0), "");
}

LLVMValueRef emit_load(emitter *e, LLVMTypeRef type, LLVMValueRef pointer)
{
    LLVMValueRef load = LLVMBuildLoad2(e->builder, type, pointer_to(e, type, pointer), "");
    LLVMSetAlignment(load, 1);
    return load;
}

LLVMValueRef emit_store(emitter *e, LLVMValueRef x, LLVMValueRef pointer)
{
    LLVMValueRef store = LLVMBuildStore(e->builder, x, pointer_to(e, LLVMTypeOf(x), pointer));
    LLVMSetAlignment(store, 1);
    return store;
}

void emit_increase(emitter *e, LLVMValueRef pointer, LLVMValueRef amount)
{
    emit_store(e, emit_op(e, LLVMAdd, emit_load(e, LLVMTypeOf(amount), pointer), amount), pointer);
}

LLVMValueRef emit_variable(emitter *e, LLVMTypeRef type)
{
    LLVMBasicBlockRef here = LLVMGetInsertBlock(e->builder);
    LLVMPositionBuilderBefore(e->builder, e->resumes);
    LLVMValueRef variable = LLVMBuildAlloca(e->builder, type, "");
    emit_store(e, LLVMConstNull(type), variable);
    LLVMPositionBuilderAtEnd(e->builder, here);
    return variable;
}

LLVMValueRef emit_stack_bytes(emitter *e, unsigned size)
{
    LLVMBasicBlockRef here = LLVMGetInsertBlock(e->builder);
    LLVMPositionBuilderBefore(e->builder, e->resumes);
    LLVMValueRef bytes = LLVMBuildAlloca(e->builder, LLVMArrayType(emit_integer_type(8), size), "");
    LLVMSetAlignment(bytes, NATIVE_FRAME_ALIGNMENT);
    bytes = pointer_to(e, emit_integer_type(8), bytes);
    LLVMPositionBuilderAtEnd(e->builder, here);
    return bytes;
}

LLVMBasicBlockRef emit_block(emitter *e)
{
    return LLVMAppendBasicBlockInContext(emit_llvm(), e->function, "");
}

void emit_go_on_if(emitter *e, LLVMValueRef condition, LLVMBasicBlockRef rarely)
{
    static const char kind[] = "branch_weights";
    LLVMBasicBlockRef next = emit_block(e);
    LLVMValueRef weights[] = {LLVMMDStringInContext(emit_llvm(), kind, sizeof kind - 1),
                              emit_u32(2000), emit_u32(1)};
    LLVMSetMetadata(LLVMBuildCondBr(e->builder, condition, next, rarely),
                    LLVMGetMDKindIDInContext(emit_llvm(), "prof", strlen("prof")),
                    LLVMMDNodeInContext(emit_llvm(), weights, KB_COUNT(weights)));
    LLVMPositionBuilderAtEnd(e->builder, next);
}

LLVMValueRef emit_phi(emitter *e, LLVMValueRef values[2], LLVMBasicBlockRef from[2])
{
    LLVMValueRef phi = LLVMBuildPhi(e->builder, LLVMTypeOf(values[0]), "");
    LLVMAddIncoming(phi, values, from, 2);
    return phi;
}

LLVMValueRef emit_lowest_lane(emitter *e, LLVMValueRef mask)
{
    LLVMValueRef is_never_zero = LLVMConstInt(emit_integer_type(1), true, false);
    return emit_intrinsic(e, "llvm.cttz", emit_integer_type(32),
                          (LLVMValueRef[]){mask, is_never_zero}, 2);
}

static LLVMValueRef lane_bits(void)
{
    int64_t bits[SIM_LANES];
    for (unsigned l = 0; l < SIM_LANES; l++)
        bits[l] = (int64_t)1 << l;
    return emit_lane_numbers(32, bits);
}

/* LLVM casts between a mask and its lanes bit by bit, unless the target has an instruction. */
LLVMValueRef emit_mask_to_lanes(emitter *e, LLVMValueRef mask)
{
    if (e->target == NATIVE_AVX512)
        return LLVMBuildBitCast(e->builder, mask, emit_vector_type(1), "");
    return emit_compare(e, LLVMIntEQ, emit_op(e, LLVMAnd, emit_splat(e, mask), lane_bits()),
                        lane_bits());
}

LLVMValueRef emit_lanes_to_mask(emitter *e, LLVMValueRef lanes)
{
    if (e->target != NATIVE_NEON)
        return LLVMBuildBitCast(e->builder, lanes, emit_integer_type(32), "");
    LLVMValueRef bits = emit_select(e, lanes, lane_bits(), LLVMConstNull(emit_vector_type(32)));
    return emit_intrinsic(e, "llvm.vector.reduce.add", LLVMTypeOf(bits), &bits, 1);
}
