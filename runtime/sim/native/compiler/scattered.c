/* Loads, stores and atomic sums at addresses that follow no known pattern.
 *
 * One vector comparison checks every lane against the access's window. A loop then takes a few
 * lanes at a time, with the idle ones aimed at spare memory. That is as quick as the gathers and
 * scatters of those processors that have them, and is little code to compile. */
#include "sim/native/compiler/emitter.h"

enum { MOST_IN_A_STEP = 8, LARGEST_ELEMENT = 8 };
enum { MOST_LOOPS = 64 }; /* in a kernel: a call to the runtime compiles much faster */

typedef struct {
    const sim_instruction *in;
    const uint32_t *rows;                    /* one for each element */
    unsigned bits;                           /* of a lane of those registers */
    LLVMValueRef addresses, elements, spare; /* arrays on the stack */
} scatter;

static LLVMValueRef window_field(emitter *e, LLVMValueRef window, size_t offset)
{
    return emit_load(e, emit_integer_type(64), emit_offset(e, window, offset));
}

static LLVMValueRef lane_multiples(int64_t factor)
{
    int64_t numbers[SIM_LANES];
    for (int l = 0; l < SIM_LANES; l++)
        numbers[l] = l * factor;
    return emit_lane_numbers(64, numbers);
}

static LLVMValueRef as_number(emitter *e, LLVMValueRef pointer)
{
    return LLVMBuildPtrToInt(e->builder, pointer, emit_integer_type(64), "");
}

/* The arrays are shared by all the kernel's accesses. */
static void find_arrays(emitter *e, scatter *s)
{
    enum { ROW = SIM_LANES * LARGEST_ELEMENT, ROWS = 1 + SIM_MAX_ELEMENTS + 2 };
    if (!e->scatter_arrays)
        e->scatter_arrays = emit_stack_bytes(e, ROWS * ROW);
    s->addresses = e->scatter_arrays;
    s->elements = emit_offset(e, s->addresses, ROW);
    s->spare = emit_offset(e, s->elements, (uint64_t)SIM_MAX_ELEMENTS * ROW);
}

/* Goes on only if every running lane is in the window. Gives the host's addresses. */
static LLVMValueRef locate(emitter *e, const scatter *s, LLVMValueRef window,
                           LLVMBasicBlockRef rare)
{
    LLVMValueRef imm = emit_u64((uint64_t)s->in->imm);
    LLVMValueRef pointers = emit_resize(e, emit_vector(e, emit_read(e, s->in->a)), 64, false);
    LLVMValueRef start = window_field(e, window, offsetof(native_window, start));
    LLVMValueRef offsets =
        emit_op(e, LLVMSub, pointers, emit_splat(e, emit_op(e, LLVMSub, start, imm)));
    LLVMValueRef limit = emit_splat(e, window_field(e, window, offsetof(native_window, limit)));
    LLVMValueRef outside = emit_lanes_to_mask(e, emit_compare(e, LLVMIntUGE, offsets, limit));
    emit_go_on_if(e, emit_compare(e, LLVMIntEQ, emit_op(e, LLVMAnd, outside, e->mask), emit_u32(0)),
                  rare);

    LLVMValueRef base =
        emit_op(e, LLVMAdd, start, window_field(e, window, offsetof(native_window, to_host)));
    if (e->flow->is_private[e->pc]) {
        LLVMValueRef stride = window_field(e, window, offsetof(native_window, lane_stride));
        LLVMValueRef own = emit_load(e, emit_integer_type(64), FRAME(e, private_bytes));
        base = emit_op(
            e, LLVMAdd, base,
            emit_select(e, emit_compare(e, LLVMIntNE, stride, emit_u64(0)), own, emit_u64(0)));
        stride = emit_resize(e, emit_resize(e, stride, 32, false), 64, false);
        offsets = emit_op(e, LLVMAdd, offsets,
                          emit_op(e, LLVMMul, emit_splat(e, stride), lane_multiples(1)));
    }
    return emit_op(e, LLVMAdd, offsets, emit_splat(e, base));
}

static LLVMValueRef item(emitter *e, LLVMValueRef array, LLVMValueRef index, unsigned size)
{
    LLVMValueRef offset = emit_op(e, LLVMMul, index, emit_u64(size));
    return LLVMBuildGEP2(e->builder, emit_integer_type(8), array, &offset, 1, "");
}

static LLVMValueRef element_row(emitter *e, const scatter *s, unsigned element)
{
    return emit_offset(e, s->elements, (uint64_t)element * SIM_LANES * s->bits / 8);
}

static void access_element(emitter *e, const scatter *s, LLVMValueRef address, LLVMValueRef mine)
{
    const sim_instruction *in = s->in;
    LLVMTypeRef type = emit_integer_type(in->bits);
    LLVMValueRef x = in->op == SIM_LOAD ? NULL : emit_load(e, type, mine);
    if (in->op != SIM_STORE) {
        LLVMValueRef old = emit_load(e, type, address);
        LLVMSetVolatile(old, (in->flags & SIM_VOLATILE) != 0);
        emit_store(e, emit_resize(e, old, s->bits, false), mine);
        x = x ? emit_op(e, LLVMAdd, old, x) : NULL;
    }
    if (x)
        emit_store(e, x, address);
}

static bool is_wanted(const scatter *s, unsigned element)
{
    return s->in->op == SIM_ATOMIC || s->rows[element] != (s->in->op == SIM_LOAD ? 0 : SIM_SKIP);
}

/* In the lanes' order. A step reads its addresses first, so that no store holds them up. */
static void access_lanes(emitter *e, const scatter *s)
{
    unsigned count = s->in->count, step = count == 1 ? MOST_IN_A_STEP : count == 2 ? 4 : 2;
    LLVMValueRef rest = emit_variable(e, emit_integer_type(32)), addresses[MOST_IN_A_STEP];
    LLVMBasicBlockRef loop = emit_block(e), done = emit_block(e);
    emit_store(e, e->mask, rest);
    LLVMBuildBr(e->builder, loop);
    LLVMPositionBuilderAtEnd(e->builder, loop);

    LLVMValueRef lanes = emit_load(e, emit_integer_type(32), rest);
    LLVMValueRef first = emit_op(e, LLVMAnd, emit_lowest_lane(e, lanes), emit_u32(0U - step));
    LLVMValueRef index = emit_resize(e, first, 64, false);
    for (unsigned l = 0; l < step; l++)
        addresses[l] = emit_load(e, emit_pointer_type(),
                                 emit_offset(e, item(e, s->addresses, index, 8), (uint64_t)8 * l));
    for (unsigned l = 0; l < step; l++)
        for (unsigned i = 0; i < count; i++)
            if (is_wanted(s, i))
                access_element(e, s, emit_offset(e, addresses[l], (uint64_t)i * s->in->bits / 8),
                               emit_offset(e, item(e, element_row(e, s, i), index, s->bits / 8),
                                           (uint64_t)l * s->bits / 8));
    lanes = emit_op(e, LLVMAnd, lanes, emit_op(e, LLVMShl, emit_u32(UINT32_MAX << step), first));
    emit_store(e, lanes, rest);
    LLVMBuildCondBr(e->builder, emit_compare(e, LLVMIntNE, lanes, emit_u32(0)), loop, done);
    LLVMPositionBuilderAtEnd(e->builder, done);
}

bool emit_can_scatter(const emitter *e, const sim_instruction *in)
{
    if (e->scatter_loops == MOST_LOOPS)
        return false;
    /* Where code polls, the runtime must see what each atomic changes. */
    return in->op == SIM_ATOMIC ? in->mode == KB_ATOMIC_ADD && !e->flow->polls
                                : in->count <= SIM_MAX_ELEMENTS;
}

static LLVMValueRef operand(emitter *e, const scatter *s, unsigned element, unsigned bits)
{
    return emit_resize(e, emit_vector(e, emit_read(e, s->rows[element])), bits, false);
}

static void access_apart(emitter *e, const scatter *s, LLVMValueRef addresses,
                         LLVMValueRef *results)
{
    const sim_instruction *in = s->in;
    LLVMValueRef spare =
        emit_op(e, LLVMAdd, emit_splat(e, as_number(e, s->spare)), lane_multiples(LARGEST_ELEMENT));
    emit_store(e, emit_select(e, emit_mask_to_lanes(e, e->mask), addresses, spare), s->addresses);
    for (unsigned i = 0; in->op != SIM_LOAD && i < in->count; i++)
        if (is_wanted(s, i))
            emit_store(e, operand(e, s, i, s->bits), element_row(e, s, i));
    access_lanes(e, s);
    for (unsigned i = 0; in->op != SIM_STORE && i < in->count; i++)
        results[i] = emit_load(e, emit_vector_type(s->bits), element_row(e, s, i));
}

/* An index that was divided or clamped often turns out to count up across the whole warp. */
static void access_together_or_apart(emitter *e, const scatter *s, LLVMValueRef addresses,
                                     LLVMValueRef *result)
{
    unsigned bits = s->in->bits;
    LLVMValueRef first = LLVMBuildExtractElement(e->builder, addresses, emit_u32(0), ""),
                 loaded[2] = {0};
    LLVMValueRef in_line = emit_op(e, LLVMAdd, emit_splat(e, first), lane_multiples(bits / 8));
    LLVMValueRef lanes = emit_op(
        e, LLVMAnd, e->mask, emit_lanes_to_mask(e, emit_compare(e, LLVMIntEQ, addresses, in_line)));
    LLVMBasicBlockRef ways[] = {emit_block(e), emit_block(e)}, joined = emit_block(e);
    LLVMBuildCondBr(e->builder, emit_compare(e, LLVMIntEQ, lanes, emit_u32(UINT32_MAX)), ways[0],
                    ways[1]);

    LLVMPositionBuilderAtEnd(e->builder, ways[0]);
    first = LLVMBuildIntToPtr(e->builder, first, emit_pointer_type(), "");
    if (s->in->op == SIM_LOAD)
        loaded[0] = emit_resize(e, emit_load(e, emit_vector_type(bits), first), s->bits, false);
    else
        emit_store(e, operand(e, s, 0, bits), first);
    LLVMBuildBr(e->builder, joined);

    LLVMPositionBuilderAtEnd(e->builder, ways[1]);
    access_apart(e, s, addresses, &loaded[1]);
    ways[1] = LLVMGetInsertBlock(e->builder);
    LLVMBuildBr(e->builder, joined);
    LLVMPositionBuilderAtEnd(e->builder, joined);
    if (s->in->op == SIM_LOAD)
        *result = emit_phi(e, loaded, ways);
}

void emit_scattered(emitter *e, const sim_instruction *in, LLVMValueRef window,
                    LLVMBasicBlockRef rare, LLVMValueRef *results)
{
    scatter s = {in, in->op == SIM_ATOMIC ? &in->b : e->code->lists + in->list,
                 in->bits == 64 ? 64 : 32};
    e->scatter_loops++;
    find_arrays(e, &s);
    LLVMValueRef addresses = locate(e, &s, window, rare);
    if (in->op != SIM_ATOMIC && in->count == 1 && is_wanted(&s, 0) && !(in->flags & SIM_VOLATILE) &&
        !e->flow->is_private[e->pc] && !emit_read(e, in->a)->shape.classes)
        access_together_or_apart(e, &s, addresses, results);
    else
        access_apart(e, &s, addresses, results);
    if (in->op == SIM_ATOMIC) { /* its lanes take turns */
        LLVMValueRef turns = emit_intrinsic(e, "llvm.ctpop", emit_integer_type(32), &e->mask, 1);
        emit_increase(e, CONTEXT(e, instructions),
                      emit_resize(e, emit_op(e, LLVMSub, turns, emit_u32(1)), 64, false));
    }
}
