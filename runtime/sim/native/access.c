/* The loads, stores and atomics that compiled code leaves to the runtime: lane by lane, but with
 * none of the interpreter's bookkeeping. Lanes that would fault go on to the interpreter. */
#include <string.h>

#include "sim/native/runtime.h"

/* In bytes: lanes that are worth one window, and neighbours that are not. */
enum { NEARBY = 2048, SCATTERED = 128 };

typedef struct {
    native_group *group;
    const sim_instruction *in;
    const uint64_t *pointers;
    unsigned size;      /* for each lane */
    native_window view; /* the window, or a private variable */
    size_t lane_stride; /* of the latter */
    bool is_global;
} access;

static bool is_permitted(const sim_object *object, const sim_instruction *in)
{
    bool only_reads = in->op == SIM_LOAD || (in->op == SIM_ATOMIC && in->mode == KB_ATOMIC_LOAD);
    return (only_reads || !object->is_read_only) && (in->op == SIM_STORE || !object->is_write_only);
}

/* Moves the view to what that lane points into. False if the lane faults. */
static bool look_at(access *a, unsigned lane, native_window *window, uint64_t extent)
{
    native_group *g = a->group;
    sim_launch *launch = g->worker->launch;
    const sim_object *object = &launch->objects[sim_object_of(launch, a->pointers[lane])];
    uint64_t offset = a->pointers[lane] + (uint64_t)a->in->imm - object->pointer;
    native_window_state *state = &g->window_states[window - g->context->windows];
    native_range range = {0, object->variable.size, NULL};
    if (offset > range.end || range.end - offset < a->size || !is_permitted(object, a->in))
        return false;

    a->is_global = object->memory != NULL;
    a->lane_stride = 0;
    if (object->memory) {
        uint64_t reach = a->pointers[SIM_LANES - 1] - a->pointers[lane];
        size_t wanted = KB_MIN(a->size + (reach < NEARBY ? reach : 0), range.end - offset);
        native_range valid =
            native_window_of(object->memory, object->start + offset, wanted, &state->scratch);
        range.start = KB_MAX(valid.start, object->start) - object->start;
        range.end = KB_MIN(valid.end - object->start, range.end);
        range.bytes = valid.bytes + (range.start + object->start - valid.start);
    } else if (object->variable.space == SIM_LOCAL) {
        range.bytes = g->group->local_bytes + object->base;
    } else {
        range.bytes = g->running->private_bytes + object->base;
        a->lane_stride = object->variable.size;
    }
    uint64_t start = object->pointer + range.start, size = range.end - range.start;
    a->view = (native_window){.start = start,
                              .limit = size >= extent ? size - extent + 1 : 0,
                              .to_host = (uintptr_t)range.bytes - start,
                              .size = size};
    if (a->lane_stride == 0) {
        *window = a->view;
        state->is_global = a->is_global;
    }
    return true;
}

SIM_INLINE uint32_t lanes_in_view(const access *a)
{
    uint64_t start = a->view.start - (uint64_t)a->in->imm, last = a->view.size - a->size;
    uint64_t outside = 0;
    if (a->view.size == 0)
        return 0;
    for (unsigned l = 0; l < SIM_LANES; l++)
        outside |= (a->pointers[l] - start) | (last - (a->pointers[l] - start));
    if (outside >> 63 == 0)
        return UINT32_MAX;
    uint32_t lanes = 0;
    for (unsigned l = 0; l < SIM_LANES; l++)
        lanes |= (uint32_t)(a->pointers[l] - start <= last) << l;
    return lanes;
}

SIM_INLINE void move_lane(unsigned size, bool is_load, char *address, sim_lanes *row, unsigned lane)
{
    uint64_t x = is_load ? 0 : size == 8 ? row->u64[lane] : row->u32[lane];
    if (!is_load) {
        memcpy(address, &x, size);
        return;
    }
    memcpy(&x, address, size);
    if (size == 8)
        row->u64[lane] = x;
    else
        row->u32[lane] = (uint32_t)x;
}

// NOLINTBEGIN(performance-no-int-to-ptr): a window holds the host's addresses as numbers
SIM_INLINE void move_elements(unsigned size, bool is_load, const access *a, uint32_t lanes)
{
    const uint32_t *rows = a->group->worker->launch->code->lists + a->in->list;
    const uint64_t *pointers = a->pointers;
    size_t stride = a->lane_stride;
    for (size_t i = 0; i < a->in->count; i++) {
        if (rows[i] == (is_load ? 0 : SIM_SKIP))
            continue;
        sim_lanes *row = sim_register(a->group->running, rows[i]);
        uintptr_t base = a->view.to_host + (uintptr_t)a->in->imm + i * size;
        if (lanes == UINT32_MAX) {
#pragma GCC unroll 8
            for (unsigned l = 0; l < SIM_LANES; l++, base += stride)
                move_lane(size, is_load, (char *)(base + pointers[l]), row, l);
        } else {
            SIM_EACH_LANE (l, lanes)
                move_lane(size, is_load, (char *)(base + pointers[l] + l * stride), row, l);
        }
    }
}

static char *host_address(const access *a, unsigned lane)
{
    return (char *)(a->view.to_host + (uintptr_t)a->in->imm + a->pointers[lane] +
                    lane * a->lane_stride);
}
// NOLINTEND(performance-no-int-to-ptr)

SIM_INLINE void move(bool is_load, const access *a, uint32_t lanes)
{
    if (a->in->bits == 32)
        move_elements(4, is_load, a, lanes);
    else if (a->in->bits == 64)
        move_elements(8, is_load, a, lanes);
    else if (a->in->bits == 16)
        move_elements(2, is_load, a, lanes);
    else
        move_elements(1, is_load, a, lanes);
}

/* Lanes that read a streamed buffer far apart would each move the window, so each generates its own
 * bytes instead. Returns the lanes that are left. */
static uint32_t load_scattered(const access *a, uint32_t mask)
{
    enum { WORD = 8, WIDEST = 128 };
    const sim_launch *launch = a->group->worker->launch;
    uint32_t others = mask & (mask - 1);
    uint64_t first = a->pointers[__builtin_ctz(mask)];
    if (!others || a->pointers[__builtin_ctz(others)] - first + SCATTERED - 1 < 2 * SCATTERED - 1)
        return mask;
    const sim_object *object = &launch->objects[sim_object_of(launch, first)];
    if (!object->memory || object->memory->residence != SIM_STREAMED ||
        a->size > KB_MIN(WIDEST, object->variable.size))
        return mask;
    access one = *a;
    one.lane_stride = 0;
    SIM_EACH_LANE (l, mask) {
        uint64_t pointer = a->pointers[l] + (uint64_t)a->in->imm;
        if (pointer - object->pointer > object->variable.size - a->size)
            continue;
        char bytes[WORD + WIDEST];
        size_t offset = object->start + (pointer - object->pointer), skipped = offset % WORD;
        kb_generator_bytes(&object->memory->generator, offset - skipped, skipped + a->size, bytes);
        one.view.to_host = (uintptr_t)bytes + skipped - pointer;
        move(true, &one, 1U << l);
        mask &= ~(1U << l);
    }
    return mask;
}

/* Returns the old value. Sums are by far the commonest. */
SIM_INLINE uint64_t update(unsigned size, unsigned mode, native_atomic atomic, bool *has_changed)
{
    uint64_t old = 0;
    memcpy(&old, atomic.address, size);
    uint64_t now = mode == KB_ATOMIC_ADD ? old + atomic.b
                                         : sim_combine(mode, 8 * size, old, atomic.b, atomic.c);
    if (mode != KB_ATOMIC_LOAD)
        memcpy(atomic.address, &now, size);
    *has_changed |= now != old;
    return old;
}

void native_make_deferred_atomics(native_worker *worker)
{
    bool has_changed = false;
    for (const native_atomic *next = worker->deferred; worker->deferred_count > 0;
         worker->deferred_count--, next++)
        if (next->instruction->bits == 32)
            update(4, next->instruction->mode, *next, &has_changed);
        else
            update(8, next->instruction->mode, *next, &has_changed);
    worker->defers_atomics = false;
}

SIM_INLINE void update_lanes(unsigned size, const access *a, uint32_t lanes)
{
    const access here = *a;
    native_worker *worker = a->group->worker;
    sim_warp *warp = a->group->running;
    const sim_instruction *in = a->in;
    const sim_lanes *b = sim_register(warp, in->b), *c = sim_register(warp, in->c);
    sim_lanes *old = sim_register(warp, in->dst);
    unsigned mode = in->mode;
    bool defers = a->is_global && worker->defers_atomics, has_changed = false;
    SIM_EACH_LANE (l, lanes) {
        native_atomic atomic = {host_address(&here, l), size == 8 ? b->u64[l] : b->u32[l],
                                size == 8 ? c->u64[l] : c->u32[l], in};
        if (defers)
            worker->deferred[worker->deferred_count++] = atomic;
        else if (size == 8)
            old->u64[l] = update(8, mode, atomic, &has_changed);
        else
            old->u32[l] = (uint32_t)update(4, mode, atomic, &has_changed);
    }
    /* What a deferred one finds depends on timing, and nothing can be waiting for it. */
    a->group->context->polls += !has_changed && !(a->is_global && worker->team);
    a->group->context->changes += has_changed;
}

SIM_ALSO_FOR("avx2")
static uint32_t access_lanes(native_group *g, uint32_t pc, uint32_t mask, native_window *window,
                             uint64_t extent)
{
    const sim_instruction *in = &g->worker->launch->code->instructions[pc];
    access a = {.group = g,
                .in = in,
                .pointers = sim_register(g->running, in->a)->u64,
                .size = in->bits / 8U * in->count,
                .view = *window,
                .is_global = g->window_states[window - g->context->windows].is_global};
    for (;;) {
        uint32_t lanes = lanes_in_view(&a) & mask;
        if (lanes && in->op == SIM_LOAD)
            move(true, &a, lanes);
        else if (lanes && in->op == SIM_STORE)
            move(false, &a, lanes);
        else if (lanes && in->bits == 32)
            update_lanes(4, &a, lanes);
        else if (lanes)
            update_lanes(8, &a, lanes);
        mask &= ~lanes;
        if (mask && in->op == SIM_LOAD)
            mask = load_scattered(&a, mask);
        if (mask == 0 || !look_at(&a, (unsigned)__builtin_ctz(mask), window, extent))
            return mask;
    }
}

uint32_t native_access(native_context *context, uint32_t pc, uint32_t mask, native_window *window,
                       uint64_t extent)
{
    native_group *g = context->runtime;
    if (g->worker->launch->code->instructions[pc].op == SIM_ATOMIC) {
        context->instructions += (unsigned)__builtin_popcount(mask) - 1; /* lanes take turns */
        if (g->worker->deferred_count > NATIVE_MOST_DEFERRED - SIM_LANES &&
            !native_team_await_turn(g->worker))
            return false;
    }
    uint32_t faulty = access_lanes(g, pc, mask, window, extent);
    return faulty == 0 || native_interpret(context, pc, faulty);
}
