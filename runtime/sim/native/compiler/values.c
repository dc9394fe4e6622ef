/* Values by their shapes, and where registers keep them from one block to the next. */
#include "sim/native/compiler/emitter.h"

unsigned emit_class_of(const shape *s, unsigned lane)
{
    unsigned earlier = 0;
    for (unsigned l = 0; l < s->leader_of[lane]; l++)
        earlier += s->leader_of[l] == l;
    return earlier;
}

static LLVMValueRef leader(const value *v, unsigned lane)
{
    const shape *s = &v->shape;
    if (s->known == s->bits)
        return LLVMConstInt(emit_integer_type(s->bits), s->low_bits[s->leader_of[lane]], false);
    return v->leaders[emit_class_of(s, lane)];
}

/* What wrapping adds, where `step` is added to the leader's narrow number. */
static LLVMValueRef wrap_error(emitter *e, const shape *s, LLVMValueRef narrow, LLVMValueRef step)
{
    LLVMValueRef wrapped = emit_resize(e, emit_op(e, LLVMAdd, narrow, step), 64, s->wrap_is_signed);
    LLVMValueRef unwrapped = emit_op(e, LLVMAdd, emit_resize(e, narrow, 64, s->wrap_is_signed),
                                     emit_resize(e, step, 64, true));
    return emit_op(e, LLVMMul, emit_op(e, LLVMSub, wrapped, unwrapped),
                   emit_like(wrapped, (uint64_t)s->wrap_scale));
}

LLVMValueRef emit_lane(emitter *e, const value *v, unsigned lane)
{
    const shape *s = &v->shape;
    if (!s->classes)
        return LLVMBuildExtractElement(e->builder, v->vector, emit_u32(lane), "");
    LLVMValueRef x = leader(v, lane);
    x = emit_op(e, LLVMAdd, x, emit_like(x, (uint64_t)s->offset[lane]));
    if (s->wrap_offset[lane])
        x = emit_op(e, LLVMAdd, x,
                    wrap_error(e, s, v->narrow[emit_class_of(s, lane)],
                               emit_u32((uint64_t)s->wrap_offset[lane])));
    return x;
}

LLVMValueRef emit_narrow_lane(emitter *e, const value *v, unsigned lane)
{
    if (!v->shape.wrap_scale)
        return emit_u32(SHAPE_FAR_FROM_WRAPPING);
    return emit_op(e, LLVMAdd, v->narrow[emit_class_of(&v->shape, lane)],
                   emit_u32((uint64_t)v->shape.wrap_offset[lane]));
}

/* Gives each lane its leader's value, or its narrow number. */
static LLVMValueRef spread(emitter *e, const value *v, bool is_narrow)
{
    LLVMValueRef all = NULL;
    for (unsigned first = 0; first < SIM_LANES; first++) {
        if (v->shape.leader_of[first] != first)
            continue;
        int indices[SIM_LANES];
        for (int l = 0; l < SIM_LANES; l++)
            indices[l] = v->shape.leader_of[l] == first ? SIM_LANES + l : l;
        LLVMValueRef next =
            emit_splat(e, is_narrow ? emit_narrow_lane(e, v, first) : leader(v, first));
        all = all ? emit_shuffle(e, all, next, indices, SIM_LANES) : next;
    }
    return all;
}

LLVMValueRef emit_vector(emitter *e, const value *v)
{
    const shape *s = &v->shape;
    if (!s->classes)
        return v->vector;
    LLVMValueRef x =
        emit_op(e, LLVMAdd, spread(e, v, false), emit_lane_numbers(s->bits, s->offset));
    if (s->wrap_scale)
        x = emit_op(e, LLVMAdd, x,
                    wrap_error(e, s, spread(e, v, true), emit_lane_numbers(32, s->wrap_offset)));
    return x;
}

LLVMValueRef emit_truth(emitter *e, const value *v)
{
    if (v->truth)
        return v->truth;
    LLVMValueRef x = shape_is_uniform(&v->shape) ? emit_lane(e, v, 0) : emit_vector(e, v);
    return emit_compare(e, LLVMIntNE, x, emit_like(x, 0));
}

value emit_value(const shape *s, LLVMValueRef x)
{
    return s->classes ? (value){*s, .leaders = {x}} : (value){*s, .vector = x};
}

/* A register is kept as one vector, or as its leaders and then their narrow numbers. */
static unsigned part_count(const shape *s)
{
    return !s->classes                             ? 1
           : s->known == s->bits && !s->wrap_scale ? 0
                                                   : s->classes * (s->wrap_scale ? 2 : 1);
}

static LLVMTypeRef part_type(const shape *s, unsigned part)
{
    return !s->classes ? emit_vector_type(s->bits)
                       : emit_integer_type(part < s->classes ? s->bits : 32);
}

static LLVMValueRef part_address(emitter *e, uint32_t row, unsigned part)
{
    const emitter_register *reg = &e->registers[row];
    return reg->slots ? reg->slots[part] : emit_offset(e, e->frame, reg->place + 8 * part);
}

static void place_register(emitter *e, uint32_t row)
{
    const shape *s = e->flow->registers[row].shape;
    emitter_register *reg = &e->registers[row];
    uint32_t *end = &e->header.frame_size;
    if (e->flow->registers[row].is_saved) {
        uint32_t alignment = s->classes ? 8 : NATIVE_FRAME_ALIGNMENT;
        reg->place = (*end + alignment - 1) / alignment * alignment;
        *end = reg->place + (s->classes ? 8 * part_count(s) : SIM_LANES * s->bits / 8);
        return;
    }
    reg->slots = (LLVMValueRef *)kb_alloc(2 * SHAPE_MAX_CLASSES, sizeof(LLVMValueRef));
    for (unsigned part = 0; part < part_count(s); part++)
        reg->slots[part] = emit_variable(e, part_type(s, part));
}

/* The scalars come first, to share cache lines. */
void emit_place_registers(emitter *e)
{
    e->header.frame_size = sizeof(native_frame);
    for (int vectors = 0; vectors < 2; vectors++)
        for (uint32_t row = 0; row < e->code->register_count; row++) {
            const flow_register *reg = &e->flow->registers[row];
            if (reg->shape && reg->shape->bits && !reg->is_constant && !reg->is_parameter &&
                (reg->shape->classes == 0) == vectors)
                place_register(e, row);
        }
    e->header.masks_offset = e->header.frame_size;
}

static void load_register(emitter *e, uint32_t row, value *out)
{
    const flow_register *reg = &e->flow->registers[row];
    const shape *s = reg->shape;
    if (!s || !s->bits) {
        *out = (value){.vector = LLVMConstNull(emit_vector_type(32))};
        shape_vector(&out->shape, 32);
        return;
    }
    *out = (value){.shape = *s};
    if (reg->is_parameter) {
        LLVMValueRef rows = emit_load(e, emit_pointer_type(), FRAME(e, rows));
        out->leaders[0] = emit_load(e, emit_integer_type(s->bits),
                                    emit_offset(e, rows, (uint64_t)row * SIM_LANES * 4));
        return;
    }
    for (unsigned part = 0; part < part_count(s); part++)
        *(!s->classes         ? &out->vector
          : part < s->classes ? &out->leaders[part]
                              : &out->narrow[part - s->classes]) =
            emit_load(e, part_type(s, part), part_address(e, row, part));
}

/* What a register is loaded from stays as it is while the block runs, unless the block writes it.
 * So it is loaded afresh for each use, which may be on a rare path. */
const value *emit_read(emitter *e, uint32_t row)
{
    emitter_register *reg = &e->registers[row];
    if (reg->visit != e->visit)
        load_register(e, row, &reg->value);
    return &reg->value;
}

void emit_keep(emitter *e, uint32_t row, const value *v, LLVMValueRef mask)
{
    const shape *s = e->flow->registers[row].shape;
    if (!s || part_count(s) == 0)
        return;
    if (!s->classes) {
        LLVMValueRef x = emit_resize(e, emit_vector(e, v), s->bits, false);
        LLVMValueRef address = part_address(e, row, 0);
        if (mask)
            x = emit_select(e, emit_mask_to_lanes(e, mask), x,
                            emit_load(e, LLVMTypeOf(x), address));
        emit_store(e, x, address);
        return;
    }
    for (unsigned l = 0, part = 0; l < SIM_LANES; l++) {
        if (s->leader_of[l] != l)
            continue;
        emit_store(e, emit_resize(e, emit_lane(e, v, l), s->bits, false),
                   part_address(e, row, part));
        if (s->wrap_scale)
            emit_store(e, emit_narrow_lane(e, v, l), part_address(e, row, s->classes + part));
        part++;
    }
}

/* A loop of one block, which its lanes leave together, stores its results only as it ends. */
static bool is_kept_late(const emitter *e, uint32_t row)
{
    const flow_block *block = e->block, *blocks = e->flow->blocks;
    bool loops = block->edge_count == 2 && (blocks + block->edges[0].target == block ||
                                            blocks + block->edges[1].target == block);
    return loops && !block->is_divergent && !block->may_sleep && e->flow->registers[row].is_saved &&
           !flow_holds(block->live, row) && !flow_holds(block->spared, row);
}

void emit_keep_late(emitter *e)
{
    for (uint32_t row = 0; row < e->code->register_count; row++)
        if (e->registers[row].visit == e->visit && is_kept_late(e, row))
            emit_keep(e, row, &e->registers[row].value, NULL);
}

void emit_write(emitter *e, uint32_t row, const value *v)
{
    if (row == 0)
        return;
    if (!is_kept_late(e, row))
        emit_keep(e, row, v, flow_holds(e->block->spared, row) ? e->mask : NULL);
    e->registers[row].value = *v;
    e->registers[row].visit = e->visit;
}

void emit_result_shape(emitter *e, const sim_instruction *in, shape *out)
{
    const shape *operands[] = {&emit_read(e, in->a)->shape, &emit_read(e, in->b)->shape,
                               &emit_read(e, in->c)->shape};
    flow_result(e->flow, e->pc, operands, out);
}
