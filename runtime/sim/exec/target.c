#include "sim/exec/target.h"

#include "sim/exec/spread.h"
#include "sim/ranges.h"

enum { SHORT_UNDO_LOG = 1 << 20 };

/* What the access's type promises. The optimiser may count on more of our variables than we
 * model, and a copy of a few bytes of a struct goes in steps of its own. */
static unsigned alignment_of(const sim_target *target)
{
    const sim_instruction *in = target->touch.instruction;
    if (!target->touch.warp->launch->is_checked)
        return 1;
    return sim_is(in, SIM_ACCESSES) ? in->align : KB_MIN(in->align, target->size);
}

/* A GPU may put a variable at any multiple of the alignment that it is declared with. */
static bool is_underaligned(const sim_object *object, unsigned align)
{
    return object->variable.align != 0 && object->variable.align < align;
}

static void raise_access(const sim_target *target, kb_finding_kind kind, uint32_t lanes)
{
    const sim_touch *touch = &target->touch;
    sim_fault *fault = sim_raise_in_lanes(touch->warp, kind, touch->instruction, lanes);
    if (!fault)
        return;
    fault->who.verb = touch->verb;
    fault->object = touch->object;
    fault->offset = target->offsets[__builtin_ctz(lanes)];
    fault->size = target->size;
    fault->as.align = alignment_of(target);
}

sim_place sim_place_of(const sim_launch *launch, uint64_t pointer)
{
    uint32_t object = sim_object_of(launch, pointer);
    return (sim_place){object, pointer - launch->objects[object].pointer};
}

static void drop_faulty_lanes(sim_target *target, const sim_object *object, unsigned align)
{
    sim_warp *warp = target->touch.warp;
    const uint64_t *pointers = sim_register(warp, target->pointer)->u64;
    uint32_t elsewhere = 0, outside = 0, misaligned = 0;

    SIM_EACH_LANE (lane, target->mask) {
        uint64_t offset = (uint64_t)target->offsets[lane];
        if (sim_object_of(warp->launch, pointers[lane]) != target->touch.object)
            elsewhere |= 1U << lane;
        else if (offset > object->variable.size || object->variable.size - offset < target->size)
            outside |= 1U << lane;
        else if (offset & (align - 1))
            misaligned |= 1U << lane;
    }
    raise_access(target, KB_FINDING_OUT_OF_BOUNDS, outside);
    raise_access(target, KB_FINDING_MISALIGNED, misaligned);
    target->pending = elsewhere;
    target->mask &= ~(elsewhere | outside | misaligned);
    if (is_underaligned(object, align)) /* it lies well here, so the access goes on */
        raise_access(target, KB_FINDING_MISALIGNED, target->mask);
}

SIM_ALSO_FOR("avx2")
static bool find_offsets(sim_target *restrict target, const sim_object *object, unsigned align)
{
    const uint64_t *pointers = sim_register(target->touch.warp, target->pointer)->u64;
    uint64_t start = object->pointer - (uint64_t)target->extra;
    uint64_t last = object->variable.size - target->size, trouble = last >> 63;

    for (unsigned l = 0; l < SIM_LANES; l++)
        target->offsets[l] = (int64_t)(pointers[l] - start);
#define TROUBLE(offset) ((((offset) | (last - (offset))) >> 63) | ((offset) & (align - 1)))
    if (target->mask == UINT32_MAX) {
        for (unsigned l = 0; l < SIM_LANES; l++)
            trouble |= TROUBLE((uint64_t)target->offsets[l]);
    } else {
        SIM_EACH_LANE (l, target->mask)
            trouble |= TROUBLE((uint64_t)target->offsets[l]);
    }
    return trouble == 0;
}

static void check_permission(sim_target *target, const sim_object *object)
{
    const sim_instruction *in = target->touch.instruction;
    bool only_reads =
        target->touch.verb == SIM_READS || (in->op == SIM_ATOMIC && in->mode == KB_ATOMIC_LOAD);
    if (object->is_read_only && !only_reads) {
        raise_access(target, KB_FINDING_INPUT_MODIFIED, target->mask);
        target->mask = 0;
    } else if (object->is_write_only && target->touch.verb != SIM_WRITES) {
        raise_access(target, KB_FINDING_WRITE_ONLY_READ, target->mask);
    }
}

static void locate(sim_target *target, const sim_object *object)
{
    sim_warp *warp = target->touch.warp;
    sim_launch *launch = warp->launch;
    sim_space space = object->variable.space;

    target->lane_stride = space == SIM_PRIVATE ? object->variable.size : 0;
    target->can_race = launch->is_checked && object->can_race;
    target->needs_undo = launch->is_trial && object->memory;
    if (object->memory) {
        target->bytes = object->memory->bytes + object->start;
        target->marks = object->memory->marks ? object->memory->marks + object->start : NULL;
    } else if (space == SIM_LOCAL) {
        target->bytes = warp->group->local_bytes + object->base;
        target->marks = warp->group->local_marks + object->base;
    } else {
        target->bytes = warp->private_bytes + object->base;
        target->marks = warp->private_marks + object->base;
    }
    if (!launch->is_checked)
        target->marks = NULL;
}

/* A group that runs ahead may not, and gives up. */
static void generate(sim_launch *launch, sim_memory *memory, size_t first, size_t size)
{
    if (!memory->generated || (memory->generated[first >> SIM_PIECE_BITS] &&
                               memory->generated[(first + size - 1) >> SIM_PIECE_BITS]))
        return;
    if (launch->journal)
        launch->stop = SIM_STOP_INCOMPLETE;
    else
        launch->touched_pieces += sim_memory_touch(memory, first, size);
}

static void prepare_buffer(const sim_target *target, const sim_object *object)
{
    sim_memory *memory = object->memory;
    sim_launch *launch = target->touch.warp->launch;
    if (memory->is_partial && target->touch.verb == SIM_READS && launch->stop == SIM_RUNNING)
        launch->stop = SIM_STOP_INCOMPLETE;
    SIM_EACH_LANE (lane, memory->generated ? target->mask : 0)
        generate(launch, memory, object->start + (size_t)target->offsets[lane], target->size);
}

static void show_observer(const sim_target *target, const sim_object *object)
{
    const sim_observer *observer = target->touch.warp->launch->observer;
    if (!observer || !observer->access)
        return;
    sim_access access = {
        .instruction = target->touch.instruction,
        .line = target->touch.warp->launch->code->sites[target->touch.instruction->site].line,
        .element_size = object->variable.element_size,
        .warp = target->touch.warp->index,
        .mask = target->mask,
        .space = object->variable.space,
        .is_write = target->touch.verb != SIM_READS,
        .size = target->size,
        .object = target->touch.object,
        .name = object->variable.name,
        .object_size = object->variable.size,
        .is_restrict = object->is_restrict,
        .base = object->base,
        .offsets = target->offsets,
    };
    observer->access(observer->context, &access);
}

static void note_touched(const sim_target *target, const sim_object *object)
{
    sim_ranges *ranges = &object->memory->touched[target->touch.verb];
    int64_t low = INT64_MAX, high = 0;
    for (uint32_t rest = target->mask; rest; rest &= rest - 1) {
        int64_t offset = (int64_t)object->start + target->offsets[__builtin_ctz(rest)];
        low = KB_MIN(low, offset);
        high = KB_MAX(high, offset);
        if (!ranges->is_coarse)
            sim_ranges_add(ranges, (size_t)offset, (size_t)offset + target->size);
    }
    if (ranges->is_coarse)
        sim_ranges_add(ranges, (size_t)low, (size_t)high + target->size);
}

bool sim_next_target(sim_target *target)
{
    sim_warp *warp = target->touch.warp;
    const sim_instruction *in = target->touch.instruction;
    if (warp->garbage[target->pointer] & target->pending)
        target->pending &=
            ~sim_use_value(warp, in, target->pointer, target->pending, KB_AS_ADDRESS);

    while (target->pending) {
        uint64_t first = sim_register(warp, target->pointer)->u64[__builtin_ctz(target->pending)];
        target->touch.object = sim_object_of(warp->launch, first);
        sim_object *object = &warp->launch->objects[target->touch.object];
        if (object->variable.element_size == 0)
            object->variable.element_size = target->size;
        unsigned align = alignment_of(target);

        target->mask = target->pending;
        target->pending = 0;
        if (!find_offsets(target, object, align) || is_underaligned(object, align))
            drop_faulty_lanes(target, object, align);
        check_permission(target, object);
        if (target->mask == 0)
            continue;
        if (warp->launch->rules.copy_count)
            sim_check_async(target);
        /* A pointer may have been made to reach another buffer than its own. */
        object->can_race |= object->memory && target->touch.verb != SIM_READS;
        if (sim_is_journaled(warp->launch, object)) { /* only the quick paths can do that */
            warp->launch->stop = SIM_STOP_INCOMPLETE;
            continue;
        }
        locate(target, object);
        if (object->memory)
            prepare_buffer(target, object);
        if (object->memory && object->memory->touched && warp->launch->is_checked)
            note_touched(target, object);
        if (target->touch.verb != SIM_READS)
            object->was_written = true;
        show_observer(target, object);
        return true;
    }
    return false;
}

static void generate_half(sim_launch *launch, sim_memory *memory, size_t base,
                          const sim_spread *spread, unsigned half)
{
    const sim_outline *o = &spread->outline;
    size_t size = (size_t)o->size * o->count;
    if (o->shapes[half] == SIM_SCATTERED)
        SIM_EACH_LANE (lane, sim_half_of(o->mask, half))
            generate(launch, memory, base + spread->places[half * SIM_HALF + lane], size);
    else if (o->shapes[half] != SIM_NO_LANES)
        generate(launch, memory, base + o->starts[half],
                 o->shapes[half] == SIM_CONSECUTIVE ? SIM_HALF * size : size);
}

bool sim_prepare_spread(const sim_touch *touch, const sim_spread *spread, uint8_t **marks)
{
    sim_launch *launch = touch->warp->launch;
    const sim_object *object = &launch->objects[touch->object];
    sim_memory *memory = object->memory;
    size_t base = object->start + spread->outline.base;
    if (touch->verb == SIM_READS ? memory->is_partial : !object->can_race)
        return false;
    bool stores_later = launch->journal && touch->verb == SIM_WRITES;
    for (unsigned half = 0; memory->generated && !stores_later && half < 2; half++)
        generate_half(launch, memory, base, spread, half);
    *marks = memory->marks ? memory->marks + base : NULL;
    return true;
}

static void add_ranges(sim_ranges *ranges, size_t base, const sim_spread *spread)
{
    const sim_outline *o = &spread->outline;
    size_t size = (size_t)o->size * o->count;
    if (ranges->is_coarse) {
        sim_ranges_add(ranges, base + o->low, base + o->high);
        return;
    }
    for (unsigned half = 0; half < 2; half++) {
        uint32_t lanes = sim_half_of(o->mask, half);
        bool is_one_run = lanes == SIM_WHOLE_HALF && o->shapes[half] == SIM_CONSECUTIVE;
        SIM_EACH_LANE (lane, is_one_run ? 1 : lanes) {
            size_t start = base + sim_place_in(o, spread->places, half * SIM_HALF + lane);
            sim_ranges_add(ranges, start, start + (is_one_run ? SIM_HALF * size : size));
        }
    }
}

void sim_note_spread(const sim_touch *touch, const sim_spread *spread, uint32_t unchanged)
{
    sim_launch *launch = touch->warp->launch;
    sim_object *object = &launch->objects[touch->object];
    launch->changes += touch->verb == SIM_WRITES && unchanged != spread->outline.mask;
    object->was_written |= touch->verb != SIM_READS;
    if (object->memory && object->memory->touched)
        add_ranges(&object->memory->touched[touch->verb], object->start + spread->outline.base,
                   spread);
    if (object->can_race)
        sim_race_check_spread(touch, spread, unchanged);
}

/* A word that is stored again and again is only logged the first time, once the log is long. */
void sim_log_undo(sim_launch *launch, sim_undo undo)
{
    if (launch->undo_count >= SHORT_UNDO_LOG) {
        if (kb_map_get(&launch->undo_sizes, (uintptr_t)undo.address) >= undo.size)
            return;
        kb_map_put(&launch->undo_sizes, (uintptr_t)undo.address, undo.size);
    }
    *KB_PUSH(launch->undo, launch->undo_count) = undo;
}

sim_spot sim_spot_of(const sim_target *target, unsigned lane, size_t extra, unsigned size)
{
    sim_spot spot = {
        .who = sim_actor_at(target->touch.warp, target->touch.instruction, lane),
        .object = target->touch.object,
        .offset = target->offsets[lane] + (int64_t)extra,
        .marks = target->marks ? target->marks + sim_position(target, lane) + extra : NULL,
        .size = size,
    };
    spot.who.verb = target->touch.verb;
    return spot;
}

const char *sim_peek(sim_warp *warp, unsigned lane, uint64_t pointer, size_t *size)
{
    sim_target target = {.touch.warp = warp};
    const sim_object *object = &warp->launch->objects[sim_object_of(warp->launch, pointer)];
    uint64_t offset = pointer - object->pointer;
    if (offset >= object->variable.size)
        return NULL;
    *size = KB_MIN(*size, object->variable.size - offset);
    if (object->memory && !warp->launch->journal)
        sim_memory_touch(object->memory, object->start + offset, *size);
    locate(&target, object);
    return target.bytes + lane * target.lane_stride + offset;
}
