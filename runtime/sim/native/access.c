/* The accesses that compiled code leaves to the runtime: lane by lane, but with none of the
 * interpreter's bookkeeping. Lanes that would fault go on to the interpreter. */
#include <string.h>

#include "sim/native/runtime.h"

/* In bytes: lanes that are worth one window, and neighbours that are not. */
enum { NEARBY = 2048, SCATTERED = 128 };
enum { LARGEST_STEP = 16, LARGEST_COPY = 1 << 16 };

typedef struct {
    native_group *group;
    const sim_instruction *in;
    const uint64_t *pointers;
    uint64_t imm;  /* added to each */
    unsigned size; /* for each lane */
    bool reads, writes;
    native_window *window; /* the code's, which is kept for next time */
    uint64_t extent;
    bool heeds_stride;
    native_window view;
} access;

static native_window_state *state_of(const access *a)
{
    return &a->group->window_states[a->window - a->group->context->windows];
}

/* Moves the view to what that lane points into. False if the lane faults. */
static bool look_at(access *a, unsigned lane)
{
    native_group *g = a->group;
    sim_launch *launch = g->worker->launch;
    const sim_object *object = &launch->objects[sim_object_of(launch, a->pointers[lane])];
    uint64_t offset = a->pointers[lane] + a->imm - object->pointer;
    native_range range = {0, object->variable.size, NULL};
    if (offset > range.end || range.end - offset < a->size || (a->writes && object->is_read_only) ||
        (a->reads && object->is_write_only))
        return false;

    uintptr_t bytes = object->base;
    uint64_t stride = 0;
    if (object->memory) {
        uint64_t reach = a->pointers[SIM_LANES - 1] - a->pointers[lane];
        size_t wanted = KB_MIN(a->size + (reach < NEARBY ? reach : 0), range.end - offset);
        native_range valid =
            native_window_of(object->memory, object->start + offset, wanted, &state_of(a)->scratch);
        range.start = KB_MAX(valid.start, object->start) - object->start;
        range.end = KB_MIN(valid.end - object->start, range.end);
        bytes = (uintptr_t)valid.bytes + (range.start + object->start - valid.start);
    } else if (object->variable.space == SIM_LOCAL) {
        bytes += (uintptr_t)g->group->local_bytes;
    } else {
        stride = object->variable.size;
    }
    uint64_t start = object->pointer + range.start, size = range.end - range.start;
    bool may_be_deferred = a->in->op == SIM_ATOMIC && object->memory && g->worker->team;
    bool is_open = size >= a->extent && !may_be_deferred && (stride == 0 || a->heeds_stride);
    *a->window = a->view = (native_window){.start = start,
                                           .limit = is_open ? size - a->extent + 1 : 0,
                                           .to_host = bytes - start,
                                           .lane_stride = stride,
                                           .size = size};
    state_of(a)->is_global = object->memory != NULL;
    return true;
}

/* Add a lane's pointer, and its stride for each earlier lane. */
SIM_INLINE uintptr_t host_base(const access *a)
{
    return a->view.to_host + a->imm +
           (a->view.lane_stride ? (uintptr_t)a->group->running->private_bytes : 0);
}

SIM_INLINE uint32_t lanes_in_view(const access *a)
{
    uint64_t start = a->view.start - a->imm, last = a->view.size - a->size;
    uint64_t outside = 0;
    if (a->view.size < a->size)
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

SIM_INLINE void move_elements(unsigned size, bool is_load, const access *a, uint32_t lanes)
{
    const uint32_t *rows = a->group->worker->launch->code->lists + a->in->list;
    const uint64_t *pointers = a->pointers;
    size_t stride = a->view.lane_stride;
    for (size_t i = 0; i < a->in->count; i++) {
        if (rows[i] == (is_load ? 0 : SIM_SKIP))
            continue;
        sim_lanes *row = sim_register(a->group->running, rows[i]);
        uintptr_t base = host_base(a) + i * size;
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
    one.view.lane_stride = 0;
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
            update(next->instruction->bits / 8U, next->instruction->mode, *next, &has_changed);
    worker->defers_atomics = false;
}

SIM_INLINE void update_lanes(unsigned size, unsigned mode, const access *a, uint32_t lanes)
{
    native_worker *worker = a->group->worker;
    sim_warp *warp = a->group->running;
    const sim_instruction *in = a->in;
    const sim_lanes *b = sim_register(warp, in->b), *c = sim_register(warp, in->c);
    sim_lanes *old = sim_register(warp, in->dst);
    const uint64_t *pointers = a->pointers;
    uintptr_t base = host_base(a);
    size_t stride = a->view.lane_stride;
    bool is_global = state_of(a)->is_global, has_changed = false;
    native_atomic *next =
        is_global && worker->defers_atomics ? worker->deferred + worker->deferred_count : NULL;
    SIM_EACH_LANE (l, lanes) {
        native_atomic atomic = {(char *)(base + pointers[l] + l * stride),
                                size == 8 ? b->u64[l] : b->u32[l],
                                size == 8 ? c->u64[l] : c->u32[l], in};
        if (next)
            *next++ = atomic;
        else if (size == 8)
            old->u64[l] = update(8, mode, atomic, &has_changed);
        else
            old->u32[l] = (uint32_t)update(size, mode, atomic, &has_changed);
    }
    if (next)
        worker->deferred_count = (size_t)(next - worker->deferred);
    /* What a deferred one finds depends on timing, and nothing can be waiting for it. */
    a->group->context->polls += !has_changed && !(is_global && worker->team);
    a->group->context->changes += has_changed;
}

/* Returns the lanes that fault. */
SIM_ALSO_FOR("avx2")
static uint32_t access_lanes(access *a, uint32_t mask)
{
    const sim_instruction *in = a->in;
    for (;;) {
        uint32_t lanes = lanes_in_view(a) & mask;
        if (lanes && in->op == SIM_LOAD)
            move(true, a, lanes);
        else if (lanes && in->op == SIM_STORE)
            move(false, a, lanes);
        else if (lanes && in->bits == 32 && in->mode == KB_ATOMIC_ADD)
            update_lanes(4, KB_ATOMIC_ADD, a, lanes);
        else if (lanes && in->bits == 32)
            update_lanes(4, in->mode, a, lanes);
        else if (lanes && in->bits == 16)
            update_lanes(2, in->mode, a, lanes);
        else if (lanes)
            update_lanes(8, in->mode, a, lanes);
        mask &= ~lanes;
        if (mask && in->op == SIM_LOAD)
            mask = load_scattered(a, mask);
        if (mask == 0 || !look_at(a, (unsigned)__builtin_ctz(mask)))
            return mask;
    }
}

SIM_INLINE bool bring_into_view(access *a, uint32_t mask)
{
    uint32_t outside = mask & ~lanes_in_view(a);
    return outside == 0 ||
           (look_at(a, (unsigned)__builtin_ctz(outside)) && (mask & ~lanes_in_view(a)) == 0);
}

/* As in the interpreter, all the lanes read a step before any writes it. */
SIM_INLINE void copy_steps(unsigned step, const access *to, const access *from, uint32_t mask)
{
    char steps[SIM_LANES][LARGEST_STEP];
    const uint64_t *sources = from->pointers, *targets = to->pointers;
    uintptr_t source = host_base(from), target = host_base(to);
    size_t source_stride = from->view.lane_stride, target_stride = to->view.lane_stride;
    bool is_copy = to->in->op == SIM_COPY;
    SIM_EACH_LANE (l, is_copy ? 0 : mask)
        memset(steps[l], sim_register(to->group->running, to->in->b)->i32[l], LARGEST_STEP);
    for (size_t done = 0, size = to->size; done < size; done += step) {
        SIM_EACH_LANE (l, is_copy ? mask : 0)
            memcpy(steps[l], (char *)(source + sources[l] + l * source_stride + done), step);
        SIM_EACH_LANE (l, mask)
            memcpy((char *)(target + targets[l] + l * target_stride + done), steps[l], step);
    }
}

/* Does nothing, and returns false, unless the lanes have one size and one object on each side. */
SIM_ALSO_FOR("avx2")
static bool copy_or_fill(access *to, uint32_t mask)
{
    sim_warp *warp = to->group->running;
    const uint64_t *sizes = sim_register(warp, to->in->c)->u64;
    uint64_t size = sizes[__builtin_ctz(mask)], differences = 0;
    for (unsigned l = 0; l < SIM_LANES; l++)
        differences |= (sizes[l] ^ size) & (0 - ((uint64_t)mask >> l & 1));
    uint64_t divisors = size | to->in->align, step = divisors & -divisors;
    if (differences || size == 0 || size > LARGEST_COPY || step > LARGEST_STEP)
        return false;

    to->size = (unsigned)size;
    access from = {to->group,
                   to->in,
                   sim_register(warp, to->in->b)->u64,
                   .size = to->size,
                   .reads = true,
                   .window = to->window + 1,
                   .view = to->window[1]};
    if (!bring_into_view(to, mask) || (to->in->op == SIM_COPY && !bring_into_view(&from, mask)))
        return false;
    if (step == LARGEST_STEP)
        copy_steps(LARGEST_STEP, to, &from, mask);
    else if (step == 8)
        copy_steps(8, to, &from, mask);
    else if (step == 4)
        copy_steps(4, to, &from, mask);
    else
        copy_steps((unsigned)step, to, &from, mask);
    to->group->context->instructions += size / step;
    to->group->context->changes++;
    return true;
}

uint32_t native_access(native_context *context, uint32_t pc, uint32_t mask, native_window *window,
                       uint64_t extent, uint32_t heeds_stride)
{
    native_group *g = context->runtime;
    const sim_instruction *in = &g->worker->launch->code->instructions[pc];
    bool is_atomic = in->op == SIM_ATOMIC;
    access a = {.group = g,
                .in = in,
                .pointers = sim_register(g->running, in->a)->u64,
                .imm = (uint64_t)in->imm,
                .size = in->bits / 8U * in->count,
                .reads = in->op == SIM_LOAD || is_atomic,
                .writes = in->op != SIM_LOAD && !(is_atomic && in->mode == KB_ATOMIC_LOAD),
                .window = window,
                .extent = extent,
                .heeds_stride = heeds_stride,
                .view = *window};
    if (in->op == SIM_COPY || in->op == SIM_SET)
        return copy_or_fill(&a, mask) || native_interpret(context, pc, mask);
    if (is_atomic) {
        context->instructions += (unsigned)__builtin_popcount(mask) - 1; /* lanes take turns */
        if (g->worker->deferred_count > NATIVE_MOST_DEFERRED - SIM_LANES &&
            !native_team_await_turn(g->worker))
            return false;
    }
    uint32_t faulty = access_lanes(&a, mask);
    return faulty == 0 || native_interpret(context, pc, faulty);
}
