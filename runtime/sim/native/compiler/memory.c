/* Loads, stores and atomics.
 *
 * Where the lanes' addresses lie at known offsets from a few leaders', one comparison for each
 * leader checks the bounds, and the access is a few vector moves. The check takes in the idle
 * lanes too. The runtime does whatever fails it. Other addresses are scattered.c's. */
#include <string.h>

#include "sim/native/compiler/emitter.h"

enum {
    MAX_SPREAD = 1 << 28, /* bytes between lanes of a class */
    CACHE_LINE = 64,
    PREFETCH_DISTANCE = 512,
    FEW_PIECES = 8,
    MAX_LONE_ACCESSES = 1024, /* in a kernel: they take long to compile */
    SHORTEST_MASKED_RUN = 4,
};

typedef struct {
    const sim_instruction *in;
    const uint32_t *rows;
    value address;
    unsigned size;                                     /* of an element */
    uint64_t extent;                                   /* the most bytes that a class covers */
    int64_t least[SHAPE_MAX_CLASSES];                  /* each class's lowest offset */
    unsigned length[SHAPE_MAX_CLASSES];                /* and the elements from there to its end */
    unsigned class_of[SIM_LANES], position[SIM_LANES]; /* in elements from that lowest */
    LLVMValueRef window;
    bool is_in_local_variable;              /* whatever the lanes */
    LLVMValueRef starts[SHAPE_MAX_CLASSES]; /* in the host's memory */
} access;

/* Elements that are loaded together, or lanes that are stored together. */
typedef struct {
    unsigned class, first, count;
} piece;

static bool lay_out(access *a)
{
    const shape *s = &a->address.shape;
    if (!s->classes || a->in->op == SIM_ATOMIC || a->in->count > SIM_MAX_ELEMENTS)
        return false;
    for (unsigned l = 0; l < SIM_LANES; l++) {
        if (s->offset[l] % (int64_t)a->size != 0 || s->offset[l] < -MAX_SPREAD ||
            s->offset[l] > MAX_SPREAD)
            return false;
        a->class_of[l] = emit_class_of(s, l);
        a->least[a->class_of[l]] = KB_MIN(a->least[a->class_of[l]], s->offset[l]);
    }
    for (unsigned l = 0; l < SIM_LANES; l++) {
        unsigned class = a->class_of[l];
        a->position[l] = (unsigned)(s->offset[l] - a->least[class]) / a->size;
        a->length[class] = KB_MAX(a->length[class], a->position[l] + a->in->count);
        a->extent = KB_MAX(a->extent, (uint64_t)a->length[class] * a->size);
    }
    return true;
}

/* The variable that every lane is sure to point into; else NULL. */
static const sim_variable *variable_around(const emitter *e, const access *a)
{
    const shape *s = &a->address.shape;
    uint64_t low = s->low + (uint64_t)a->in->imm;
    uint32_t object = sim_pointer_object(low);
    if (object == 0 || object > e->code->variables_count || s->wrap_scale)
        return NULL;
    const sim_variable *variable = &e->code->variables[object - 1];
    uint64_t offset = low - sim_pointer(object, 0), size = variable->size;
    uint64_t reach = s->span + (uint64_t)a->size * a->in->count;
    bool fits = offset < size && s->span < size && a->extent <= reach && offset + reach <= size;
    return fits && !variable->is_dynamic ? variable : NULL;
}

static LLVMValueRef window_at(emitter *e, size_t index)
{
    return emit_offset(e, CONTEXT(e, windows), index * sizeof(native_window));
}

static LLVMValueRef window_field(emitter *e, const access *a, size_t offset)
{
    return emit_load(e, emit_integer_type(64), emit_offset(e, a->window, offset));
}

static LLVMValueRef stays_unwrapped(emitter *e, const value *v, unsigned leader)
{
    int64_t least = 0, most = 0;
    for (unsigned l = 0; l < SIM_LANES; l++)
        if (v->shape.leader_of[l] == leader) {
            least = KB_MIN(least, v->shape.wrap_offset[l]);
            most = KB_MAX(most, v->shape.wrap_offset[l]);
        }
    uint64_t bias = v->shape.wrap_is_signed ? (uint64_t)1 << 31 : 0;
    LLVMValueRef lowest =
        emit_op(e, LLVMAdd, emit_narrow_lane(e, v, leader), emit_u32(bias + (uint64_t)least));
    return emit_compare(e, LLVMIntULE, lowest, emit_u32(UINT32_MAX - (uint64_t)(most - least)));
}

/* Keeps a pointer in the range that its shape promises, so that safety rests on no analysis. */
static LLVMValueRef confine(emitter *e, const access *a, unsigned class, LLVMValueRef pointer)
{
    const shape *s = &a->address.shape;
    LLVMValueRef most = emit_u64(s->span - (uint64_t)(a->length[class] - a->in->count) * a->size);
    LLVMValueRef offset = emit_op(e, LLVMSub, pointer, emit_u64(s->low));
    offset = emit_select(e, emit_compare(e, LLVMIntULT, offset, most), offset, most);
    return emit_op(e, LLVMAdd, offset, emit_u64(s->low));
}

/* Finds where each class starts. Returns whether all are in bounds, or NULL if they must be. */
static LLVMValueRef locate(emitter *e, access *a)
{
    const sim_variable *variable = variable_around(e, a);
    a->is_in_local_variable = variable && variable->space == SIM_LOCAL;
    size_t index = a->is_in_local_variable ? (size_t)(variable - e->code->variables) : 0;
    if (a->is_in_local_variable)
        a->window = window_at(e, index);

    LLVMValueRef fits = NULL;
    for (unsigned l = 0; l < SIM_LANES; l++) {
        if (a->address.shape.leader_of[l] != l)
            continue;
        unsigned class = a->class_of[l];
        LLVMValueRef start =
            emit_op(e, LLVMAdd, emit_lane(e, &a->address, l), emit_u64((uint64_t)a->least[class]));
        if (a->is_in_local_variable)
            start = confine(e, a, class, start);
        start = emit_op(e, LLVMAdd, start, emit_u64((uint64_t)a->in->imm));
        if (!a->is_in_local_variable) {
            LLVMValueRef offset =
                emit_op(e, LLVMSub, start, window_field(e, a, offsetof(native_window, start)));
            LLVMValueRef ok = emit_compare(e, LLVMIntULT, offset,
                                           window_field(e, a, offsetof(native_window, limit)));
            if (a->address.shape.wrap_scale)
                ok = emit_op(e, LLVMAnd, ok, stays_unwrapped(e, &a->address, l));
            fits = fits ? emit_op(e, LLVMAnd, fits, ok) : ok;
        }
        start = emit_op(e, LLVMAdd, start, window_field(e, a, offsetof(native_window, to_host)));
        a->starts[class] = LLVMBuildIntToPtr(e->builder, start, emit_pointer_type(), "");
    }
    return fits;
}

static bool covers(const access *a, piece p, unsigned lane, unsigned element)
{
    return a->class_of[lane] == p.class && a->position[lane] + element - p.first < p.count;
}

static unsigned power_of_2_up_to(unsigned n)
{
    return 1U << (31 - __builtin_clz(n));
}

/* The lowest element of a class that is wanted, from `from` on, or the highest before `end`. */
static void wanted_range(const access *a, unsigned class, unsigned from, unsigned end,
                         unsigned *lowest, unsigned *highest)
{
    *lowest = UINT32_MAX;
    *highest = 0;
    for (unsigned l = 0; l < SIM_LANES; l++)
        for (unsigned i = 0; i < a->in->count; i++) {
            unsigned at = a->position[l] + i;
            if (a->class_of[l] == class && a->rows[i] != 0 && at >= from && at < end) {
                *lowest = KB_MIN(*lowest, at);
                *highest = KB_MAX(*highest, at);
            }
        }
}

/* Covers the wanted elements with vectors that stay inside what was checked. */
static unsigned plan_load(const access *a, piece *pieces)
{
    unsigned count = 0, lowest = 0, highest = 0;
    for (unsigned class = 0; class < a->address.shape.classes; class ++) {
        unsigned widest = power_of_2_up_to(KB_MIN(a->length[class], SIM_LANES));
        for (unsigned from = 0;
             wanted_range(a, class, from, UINT32_MAX, &lowest, &highest), lowest != UINT32_MAX;) {
            wanted_range(a, class, lowest, lowest + widest, &lowest, &highest);
            unsigned wanted = 0;
            for (unsigned l = 0; l < SIM_LANES; l++)
                wanted |=
                    (a->class_of[l] == class && a->position[l] > lowest && a->position[l] < highest)
                    << 1;
            /* Two elements far apart are two scalars. */
            unsigned length = !wanted && a->in->count == 1 && highest - lowest > 1
                                  ? 1
                                  : power_of_2_up_to(2 * (highest - lowest) + 1);
            pieces[count++] = (piece){class, KB_MIN(lowest, a->length[class] - length), length};
            from = lowest + length;
        }
    }
    return count;
}

/* Runs of lanes that store side by side, in the lanes' order, so that the last one wins. */
static unsigned plan_store(const access *a, piece *pieces)
{
    unsigned count = 0;
    for (unsigned l = 0; l < SIM_LANES; l++) {
        bool follows = l > 0 && a->class_of[l] == a->class_of[l - 1] &&
                       a->position[l] == a->position[l - 1] + a->in->count;
        if (!follows)
            pieces[count++] = (piece){a->class_of[l], l, 0};
        pieces[count - 1].count++;
    }
    return count;
}

static LLVMValueRef element_address(emitter *e, const access *a, unsigned class, unsigned position)
{
    return emit_offset(e, a->starts[class], (uint64_t)position * a->size);
}

static LLVMValueRef load_piece(emitter *e, const access *a, piece p)
{
    LLVMTypeRef element = emit_integer_type(8 * a->size);
    LLVMValueRef x = emit_load(e, p.count == 1 ? element : LLVMVectorType(element, p.count),
                               element_address(e, a, p.class, p.first));
    LLVMSetVolatile(x, (a->in->flags & SIM_VOLATILE) != 0);
    int indices[SIM_LANES];
    for (unsigned i = 0; i < SIM_LANES; i++)
        indices[i] = i < p.count ? (int)i : -1;
    return p.count == 1 ? x : emit_shuffle(e, x, NULL, indices, SIM_LANES);
}

/* Puts a piece's elements in the lanes that want them. */
static LLVMValueRef distribute(emitter *e, const access *a, piece p, LLVMValueRef loaded,
                               unsigned element, LLVMValueRef into)
{
    int indices[SIM_LANES];
    unsigned takers = 0, taker = 0;
    for (unsigned l = 0; l < SIM_LANES; l++) {
        indices[l] = (int)l;
        if (!covers(a, p, l, element))
            continue;
        indices[l] = SIM_LANES + (int)(p.count == 1 ? l : a->position[l] + element - p.first);
        takers++;
        taker = l;
    }
    if (takers == 1 && p.count == 1)
        return LLVMBuildInsertElement(e->builder, into, loaded, emit_u32(taker), "");
    return takers ? emit_shuffle(e, into, p.count == 1 ? emit_splat(e, loaded) : loaded, indices,
                                 SIM_LANES)
                  : into;
}

static void load(emitter *e, const access *a, const piece *pieces, unsigned count,
                 LLVMValueRef *out)
{
    bool is_uniform = shape_is_uniform(&a->address.shape);
    for (unsigned i = 0; i < a->in->count; i++)
        out[i] = LLVMGetUndef(emit_vector_type(8 * a->size));
    for (unsigned k = 0; !is_uniform && k < count; k++) {
        LLVMValueRef loaded = load_piece(e, a, pieces[k]);
        for (unsigned i = 0; i < a->in->count; i++)
            out[i] = distribute(e, a, pieces[k], loaded, i, out[i]);
    }
    for (unsigned i = 0; i < a->in->count; i++)
        out[i] = emit_resize(e, is_uniform ? load_piece(e, a, (piece){0, i, 1}) : out[i],
                             a->size == 8 ? 64 : 32, false);
}

static void store_masked(emitter *e, LLVMValueRef x, LLVMValueRef address, LLVMValueRef lanes)
{
    static const char name[] = "llvm.masked.store";
    LLVMTypeRef types[] = {LLVMTypeOf(x), LLVMPointerType(LLVMTypeOf(x), 0)};
    LLVMValueRef callee =
        LLVMGetIntrinsicDeclaration(e->module, LLVMLookupIntrinsicID(name, strlen(name)), types, 2);
    LLVMValueRef arguments[] = {x, LLVMBuildBitCast(e->builder, address, types[1], ""), emit_u32(1),
                                lanes};
    unsigned count = LLVMCountParams(callee); /* LLVM 22 dropped the alignment */
    arguments[count - 1] = lanes;
    LLVMBuildCall2(e->builder, LLVMGlobalGetValueType(callee), callee, arguments, count, "");
}

/* Stores `count` of a run's elements, from `first` on. Under a mask, unless `lanes` is NULL. */
static void store_elements(emitter *e, const access *a, piece run, unsigned first, unsigned count,
                           const LLVMValueRef *elements, LLVMValueRef lanes)
{
    unsigned width = a->in->count;
    LLVMValueRef address = element_address(e, a, run.class, a->position[run.first] + first);
    LLVMValueRef x = LLVMGetUndef(LLVMTypeOf(elements[0]));
    int lane_of[SIM_LANES], indices[SIM_LANES];
    for (unsigned k = 0; k < count; k++)
        lane_of[k] = (int)(run.first + (first + k) / width);
    if (count == 1) {
        x = LLVMBuildExtractElement(e->builder, elements[first % width],
                                    emit_u32((uint64_t)lane_of[0]), "");
        emit_store(e, x, address);
        return;
    }
    for (unsigned i = 0; i < width; i++) {
        for (unsigned k = 0; k < SIM_LANES; k++)
            indices[k] = k >= count                 ? -1
                         : (first + k) % width == i ? SIM_LANES + lane_of[k]
                                                    : (int)k;
        x = emit_shuffle(e, x, elements[i], indices, i + 1 < width ? SIM_LANES : count);
    }
    lanes = lanes ? emit_shuffle(e, lanes, NULL, lane_of, count) : NULL;
    if (lanes && e->target == NATIVE_AVX512)
        store_masked(e, x, address, lanes);
    else
        emit_store(e, lanes ? emit_select(e, lanes, x, emit_load(e, LLVMTypeOf(x), address)) : x,
                   address);
}

static void store_last_lane(emitter *e, const access *a)
{
    LLVMValueRef arguments[] = {e->mask, LLVMConstNull(emit_integer_type(1))};
    LLVMValueRef last =
        emit_op(e, LLVMSub, emit_u32(SIM_LANES - 1),
                emit_intrinsic(e, "llvm.ctlz", emit_integer_type(32), arguments, 2));
    for (unsigned i = 0; i < a->in->count; i++) {
        if (a->rows[i] == SIM_SKIP)
            continue;
        const value *v = emit_read(e, a->rows[i]);
        LLVMValueRef x = shape_is_uniform(&v->shape)
                             ? emit_lane(e, v, 0)
                             : LLVMBuildExtractElement(e->builder, emit_vector(e, v), last, "");
        emit_store(e, emit_resize(e, x, 8 * a->size, false), element_address(e, a, 0, i));
    }
}

/* Only AVX-512 stores quickly under a mask. No other thread of the host uses a group's local
 * memory, so there the idle lanes can store what they find. */
static bool can_mask(const emitter *e, const access *a, const piece *runs, unsigned count)
{
    for (unsigned k = 0; k < count; k++)
        if (runs[k].count < SHORTEST_MASKED_RUN || runs[k].count * a->in->count % SIM_LANES == 1)
            return false;
    return e->target == NATIVE_AVX512 || a->is_in_local_variable;
}

static void store(emitter *e, const access *a, const piece *runs, unsigned count, bool is_masked)
{
    LLVMValueRef elements[SIM_MAX_ELEMENTS] = {0};
    LLVMValueRef lanes = is_masked ? emit_mask_to_lanes(e, e->mask) : NULL;
    for (unsigned i = 0; i < a->in->count; i++)
        elements[i] = emit_resize(e, emit_vector(e, emit_read(e, a->rows[i])), 8 * a->size, false);
    for (const piece *run = runs; run < runs + count; run++)
        for (unsigned first = 0, total = run->count * a->in->count; first < total;
             first += SIM_LANES)
            store_elements(e, a, *run, first, KB_MIN(total - first, SIM_LANES), elements, lanes);
}

/* A warp runs alone for as long as it can, so a grid-stride loop leaps through memory in a way that
 * the host cannot foresee. But what lies just beyond is likely to be a later warp's. */
static void prefetch(emitter *e, const access *a)
{
    if (a->is_in_local_variable || a->address.shape.classes > 1 || a->extent < SIM_LANES ||
        a->extent > PREFETCH_DISTANCE)
        return;
    for (uint64_t line = 0; line < a->extent; line += CACHE_LINE) {
        /* For reading, into the nearest cache, of data. */
        LLVMValueRef arguments[] = {emit_offset(e, a->starts[0], PREFETCH_DISTANCE + line),
                                    emit_u32(0), emit_u32(3), emit_u32(1)};
        emit_intrinsic(e, "llvm.prefetch", emit_pointer_type(), arguments, KB_COUNT(arguments));
    }
}

static void ask_runtime(emitter *e, const access *a, LLVMValueRef own_window)
{
    LLVMValueRef more[] = {own_window, emit_u64(a->extent), emit_u32(e->flow->is_private[e->pc])};
    emit_export_operands(e, a->in);
    emit_callback(e, offsetof(native_context, access), more, KB_COUNT(more));
}

/* 0 if the lanes had better go one by one. */
static unsigned plan(emitter *e, access *a, piece *pieces)
{
    if (e->flow->is_private[e->pc] || !lay_out(a))
        return 0;
    if (shape_is_uniform(&a->address.shape))
        return 1;
    for (unsigned i = 0; i < a->in->count; i++)
        if (a->rows[i] == SIM_SKIP)
            return 0;
    unsigned count = a->in->op == SIM_LOAD ? plan_load(a, pieces) : plan_store(a, pieces);
    if (count <= FEW_PIECES)
        return count;
    e->lone_accesses += (size_t)count * a->in->count;
    return e->lone_accesses <= MAX_LONE_ACCESSES ? count : 0;
}

/* Joins the quick path, which ends here, with the runtime's. */
static void finish_load(emitter *e, const access *a, LLVMValueRef *loaded, LLVMBasicBlockRef rare,
                        LLVMValueRef own_window)
{
    unsigned count = a->in->op == SIM_STORE ? 0 : a->in->count;
    shape s;
    emit_result_shape(e, a->in, &s);
    if (rare) {
        LLVMValueRef imported[SIM_MAX_ELEMENTS];
        LLVMBasicBlockRef from[2] = {LLVMGetInsertBlock(e->builder)}, joined = emit_block(e);
        LLVMBuildBr(e->builder, joined);
        LLVMPositionBuilderAtEnd(e->builder, rare);
        ask_runtime(e, a, own_window);
        for (unsigned i = 0; i < count; i++)
            imported[i] = emit_import(e, a->rows[i], &s);
        from[1] = LLVMGetInsertBlock(e->builder);
        LLVMBuildBr(e->builder, joined);
        LLVMPositionBuilderAtEnd(e->builder, joined);
        for (unsigned i = 0; i < count; i++)
            loaded[i] = emit_phi(e, (LLVMValueRef[]){loaded[i], imported[i]}, from);
    }
    for (unsigned i = 0; i < count; i++) {
        value result = emit_value(&s, loaded[i]);
        emit_write(e, a->rows[i], &result);
    }
}

void emit_access(emitter *e, const sim_instruction *in)
{
    piece pieces[SIM_LANES * SIM_MAX_ELEMENTS];
    LLVMValueRef loaded[SIM_MAX_ELEMENTS] = {0},
                 own_window = window_at(e, e->header.window_count++);
    access a = {.in = in,
                .rows = in->op == SIM_ATOMIC ? &in->dst : e->code->lists + in->list,
                .address = *emit_read(e, in->a),
                .size = in->bits / 8U,
                .window = own_window};
    if (e->flow->polls && in->op == SIM_LOAD && (in->flags & SIM_VOLATILE))
        emit_increase(e, CONTEXT(e, polls), emit_u32(1));
    if (e->flow->polls && in->op == SIM_STORE)
        emit_increase(e, CONTEXT(e, changes), emit_u64(1));

    unsigned count = plan(e, &a, pieces);
    if (count == 0 && emit_can_scatter(e, in)) {
        LLVMBasicBlockRef outside = emit_block(e);
        a.extent = (uint64_t)a.size * in->count;
        emit_scattered(e, in, own_window, outside, loaded);
        finish_load(e, &a, loaded, outside, own_window);
        return;
    }
    if (count == 0) {
        ask_runtime(e, &a, own_window);
        emit_import_results(e, in);
        return;
    }
    LLVMValueRef is_quick = locate(e, &a);
    bool is_scalar = shape_is_uniform(&a.address.shape);
    bool needs_all_lanes = in->op == SIM_STORE && !is_scalar && !can_mask(e, &a, pieces, count);
    if (needs_all_lanes) {
        LLVMValueRef has_all = emit_compare(e, LLVMIntEQ, e->mask, emit_u32(UINT32_MAX));
        is_quick = is_quick ? emit_op(e, LLVMAnd, is_quick, has_all) : has_all;
    }
    LLVMBasicBlockRef rare = is_quick ? emit_block(e) : NULL;
    if (rare)
        emit_go_on_if(e, is_quick, rare);
    prefetch(e, &a);
    if (in->op == SIM_LOAD)
        load(e, &a, pieces, count, loaded);
    else if (is_scalar)
        store_last_lane(e, &a);
    else
        store(e, &a, pieces, count, !needs_all_lanes);
    finish_load(e, &a, loaded, rare, own_window);
}

void emit_copy_or_fill(emitter *e, const sim_instruction *in)
{
    ask_runtime(e, &(access){.in = in}, window_at(e, e->header.window_count));
    e->header.window_count += 2;
}
