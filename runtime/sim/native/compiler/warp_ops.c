/* Shuffles and ballots among exactly the lanes that are running. In any other case the lanes
 * pause, and the interpreter brings them together. */
#include "sim/native/compiler/emitter.h"

static LLVMValueRef lane_numbers(void)
{
    int64_t numbers[SIM_LANES];
    for (int l = 0; l < SIM_LANES; l++)
        numbers[l] = l;
    return emit_lane_numbers(32, numbers);
}

/* As in exec/warp_ops.c. */
static LLVMValueRef source_lanes(emitter *e, unsigned mode, LLVMValueRef control)
{
    LLVMValueRef lane = lane_numbers(), top = emit_like(lane, SIM_LANES - 1);
    LLVMValueRef selector = emit_op(e, LLVMAnd, control, top);
    LLVMValueRef within =
        emit_op(e, LLVMSub, emit_op(e, LLVMLShr, control, emit_like(lane, 8)), emit_like(lane, 1));
    within = emit_select(e, emit_compare(e, LLVMIntULT, within, top), within, top);
    LLVMValueRef place = emit_op(e, LLVMAnd, lane, within),
                 first = emit_op(e, LLVMSub, lane, place);

    if (mode == KB_WARP_SHUFFLE)
        return emit_op(e, LLVMAdd, first, emit_op(e, LLVMAnd, selector, within));
    if (mode == KB_WARP_SHUFFLE_UP)
        return emit_select(e, emit_compare(e, LLVMIntUGE, place, selector),
                           emit_op(e, LLVMSub, lane, selector), lane);
    LLVMValueRef source =
        emit_op(e, mode == KB_WARP_SHUFFLE_DOWN ? LLVMAdd : LLVMXor, lane, selector);
    return emit_select(e, emit_compare(e, LLVMIntULE, source, emit_op(e, LLVMAdd, first, within)),
                       source, lane);
}

static LLVMValueRef permute(emitter *e, LLVMValueRef x, LLVMValueRef sources)
{
    if (LLVMIsConstant(sources))
        return LLVMBuildShuffleVector(e->builder, x, LLVMGetUndef(LLVMTypeOf(x)), sources, "");
    if (e->target == NATIVE_AVX512) {
        enum { HALF = SIM_LANES / 2 };
        int all[SIM_LANES];
        LLVMValueRef halves[2];
        for (int l = 0; l < SIM_LANES; l++)
            all[l] = l;
        for (int h = 0; h < 2; h++) {
            LLVMValueRef arguments[] = {emit_shuffle(e, x, NULL, all, HALF),
                                        emit_shuffle(e, sources, NULL, all + h * HALF, HALF),
                                        emit_shuffle(e, x, NULL, all + HALF, HALF)};
            halves[h] = emit_intrinsic(e, "llvm.x86.avx512.vpermi2var.d.512", NULL, arguments, 3);
        }
        return emit_shuffle(e, halves[0], halves[1], all, SIM_LANES);
    }
    LLVMValueRef result = x;
    for (unsigned l = 0; l < SIM_LANES; l++) {
        LLVMValueRef source = LLVMBuildExtractElement(e->builder, sources, emit_u32(l), "");
        result = LLVMBuildInsertElement(e->builder, result,
                                        LLVMBuildExtractElement(e->builder, x, source, ""),
                                        emit_u32(l), "");
    }
    return result;
}

static LLVMValueRef carry_out(emitter *e, const sim_instruction *in)
{
    LLVMValueRef x = emit_resize(e, emit_vector(e, emit_read(e, in->b)), 32, false);
    if (in->mode == KB_WARP_SYNC)
        return emit_like(x, 0);
    if (in->mode == KB_WARP_BALLOT) {
        LLVMValueRef votes = emit_lanes_to_mask(e, emit_compare(e, LLVMIntNE, x, emit_like(x, 0)));
        return emit_splat(e, emit_op(e, LLVMAnd, votes, e->mask));
    }
    LLVMValueRef sources =
        source_lanes(e, in->mode, emit_resize(e, emit_vector(e, emit_read(e, in->c)), 32, false));
    LLVMValueRef poison = emit_like(x, KB_POISON);
    return permute(e, emit_select(e, emit_mask_to_lanes(e, e->mask), x, poison), sources);
}

static void pause_for_interpreter(emitter *e, const sim_instruction *in)
{
    emit_export_operands(e, in);
    emit_pause(e, NATIVE_AT_WARP_OP);
}

void emit_warp_op(emitter *e, const sim_instruction *in)
{
    const value *named = emit_read(e, in->a);
    shape s;
    if (in->op != SIM_WARP || in->mode > KB_WARP_BALLOT || !shape_is_uniform(&named->shape)) {
        pause_for_interpreter(e, in);
        emit_import_results(e, in);
        return;
    }
    LLVMValueRef live =
        emit_load(e, emit_integer_type(32), emit_load(e, emit_pointer_type(), FRAME(e, live)));
    LLVMValueRef partners =
        emit_op(e, LLVMAnd, emit_resize(e, emit_lane(e, named, 0), 32, false), live);
    LLVMBasicBlockRef rare = emit_block(e), joined = emit_block(e), from[2];
    LLVMValueRef results[2], masks[2] = {e->mask};
    emit_result_shape(e, in, &s);

    emit_go_on_if(e, emit_compare(e, LLVMIntEQ, partners, e->mask), rare);
    results[0] = carry_out(e, in);
    from[0] = LLVMGetInsertBlock(e->builder);
    LLVMBuildBr(e->builder, joined);

    LLVMPositionBuilderAtEnd(e->builder, rare);
    pause_for_interpreter(e, in);
    results[1] = emit_import(e, in->dst, &s);
    masks[1] = e->mask;
    from[1] = LLVMGetInsertBlock(e->builder);
    LLVMBuildBr(e->builder, joined);

    LLVMPositionBuilderAtEnd(e->builder, joined);
    e->mask = emit_phi(e, masks, from);
    value result = emit_value(&s, emit_phi(e, results, from));
    emit_write(e, in->dst, &result);
}
