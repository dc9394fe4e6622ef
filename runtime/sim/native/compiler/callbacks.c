/* Hands an instruction to the runtime. Any opcode can run this way, by the opcode table alone. */
#include "sim/native/compiler/emitter.h"

static LLVMValueRef row_address(emitter *e, uint32_t row)
{
    LLVMValueRef rows = emit_load(e, emit_pointer_type(), FRAME(e, rows));
    return emit_offset(e, rows, (uint64_t)row * SIM_LANES * sizeof(uint32_t));
}

void emit_export_operands(emitter *e, const sim_instruction *in)
{
    native_operands sources;
    native_sources(e->code, in, &sources);
    for (unsigned i = 0; i < sources.count; i++) {
        const flow_register *reg = &e->flow->registers[sources.rows[i]];
        if (reg->is_constant || reg->is_parameter) /* they are there already */
            continue;
        LLVMValueRef x = emit_vector(e, emit_read(e, sources.rows[i]));
        LLVMValueRef address = row_address(e, sources.rows[i]);
        if (reg->is_awaited)
            x = emit_select(e, emit_mask_to_lanes(e, e->mask), x,
                            emit_load(e, LLVMTypeOf(x), address));
        emit_store(e, x, address);
    }
}

LLVMValueRef emit_import(emitter *e, uint32_t row, const shape *s)
{
    if (!s->classes)
        return emit_load(e, emit_vector_type(s->bits), row_address(e, row));
    LLVMValueRef offset = emit_op(e, LLVMMul, emit_lowest_lane(e, e->mask), emit_u32(s->bits / 8));
    return emit_load(
        e, emit_integer_type(s->bits),
        LLVMBuildGEP2(e->builder, emit_integer_type(8), row_address(e, row), &offset, 1, ""));
}

void emit_import_results(emitter *e, const sim_instruction *in)
{
    native_operands results;
    shape s;
    native_results(e->code, in, &results);
    emit_result_shape(e, in, &s);
    for (unsigned i = 0; i < results.count; i++) {
        value result = emit_value(&s, emit_import(e, results.rows[i], &s));
        emit_write(e, results.rows[i], &result);
    }
}

void emit_callback(emitter *e, size_t offset, LLVMValueRef *more, unsigned count)
{
    LLVMValueRef arguments[6] = {e->context, emit_u32(e->pc), e->mask};
    LLVMTypeRef types[KB_COUNT(arguments)];
    for (unsigned i = 0; i < 3 + count; i++) {
        if (i >= 3)
            arguments[i] = more[i - 3];
        types[i] = LLVMTypeOf(arguments[i]);
    }
    LLVMTypeRef type = LLVMFunctionType(emit_integer_type(32), types, 3 + count, false);
    LLVMValueRef callee =
        emit_load(e, LLVMPointerType(type, 0), emit_offset(e, e->context, offset));
    LLVMValueRef result = LLVMBuildCall2(e->builder, type, callee, arguments, 3 + count, "");
    emit_go_on_if(e, emit_compare(e, LLVMIntNE, result, emit_u32(0)), e->stopped);
}

void emit_interpreted(emitter *e, const sim_instruction *in)
{
    emit_export_operands(e, in);
    emit_callback(e, offsetof(native_context, interpret), NULL, 0);
    emit_import_results(e, in);
}
