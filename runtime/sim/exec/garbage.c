/* Follows values that cannot be trusted. An uninitialised one is harmless until it decides a
 * branch, an address or an output; one that overflowed, until it is an address. */
#include <string.h>

#include "sim/exec/arithmetic.h"

/* Past these, findings still have the right line, but may name another thread or element. */
enum { MAX_ORIGINS = 1 << 17, MAX_TRACKED_BYTES = 1 << 18, MAX_SUSPECTS = 4096 };

/* Likewise, where garbage in a buffer is no fault yet: a whole input may be unset. */
enum { READS_IN_A_FLOOD = 1 << 12 };

/* Garbage that decides this many branches in one group is taken to keep a loop going. */
enum { MAX_GUESSES = 1 << 20 };

uint32_t sim_add_origin(sim_launch *launch, sim_origin origin)
{
    sim_faults *faults = &launch->faults;
    faults->has_special_origins |=
        origin.kind == SIM_FROM_OVERFLOW || origin.set_bits || origin.is_left_over;
    faults->is_flooded &= !faults->has_special_origins;
    if (faults->origin_count >= MAX_ORIGINS || faults->is_flooded) {
        uint64_t key =
            (uint64_t)origin.object << 32 | (uint64_t)origin.kind << 16 | origin.who.site;
        key ^= origin.set_bits ? kb_mix(origin.set_bits, origin.is_left_over) : 0;
        uint32_t known = (uint32_t)kb_map_get(&faults->origin_at_site, key);
        if (known)
            return known;
        kb_map_put(&faults->origin_at_site, key, faults->origin_count + 1);
    }
    *KB_PUSH(faults->origins, faults->origin_count) = origin;
    return (uint32_t)faults->origin_count;
}

void sim_forget_origins(sim_launch *launch)
{
    sim_faults *faults = &launch->faults;
    if (faults->origin_count == 0 || faults->suspect_count > 0 || launch->survey.uses_atomics ||
        launch->survey.may_wait)
        return;
    faults->origin_count = 0;
    faults->has_special_origins = false;
    kb_map_free(&faults->origin_at_site);
    kb_map_free(&faults->origin_of_mark);
    faults->origin_at_site = faults->origin_of_mark = (kb_map){0};
}

static const sim_origin *origin_of(const sim_launch *launch, uint32_t origin)
{
    return &launch->faults.origins[origin - 1];
}

void sim_set_garbage(sim_warp *warp, uint32_t row, unsigned lane, uint32_t origin)
{
    warp->garbage[row] &= ~(1U << lane);
    if (origin == 0 || row == 0)
        return;
    warp->has_garbage = true;
    warp->garbage[row] |= 1U << lane;
    warp->origins[row][lane] = origin;
}

SIM_ALSO_FOR("avx2")
void sim_spoil_lanes(sim_warp *warp, uint32_t row, uint32_t lanes, uint32_t origin)
{
    uint32_t *origins = warp->origins[row];
    for (unsigned l = 0; l < SIM_LANES; l++)
        origins[l] ^= (origins[l] ^ origin) & (0 - (uint32_t)((lanes & sim_lane_bit[l]) != 0));
    warp->garbage[row] |= row ? lanes : 0;
    warp->has_garbage = true;
}

static uint32_t any_origin(const sim_warp *warp, uint32_t row, unsigned lane)
{
    return warp->garbage[row] >> lane & 1 ? warp->origins[row][lane] : 0;
}

uint32_t sim_unset_origin(const sim_warp *warp, uint32_t row, unsigned lane)
{
    uint32_t origin = any_origin(warp, row, lane);
    return origin && origin_of(warp->launch, origin)->kind != SIM_FROM_OVERFLOW ? origin : 0;
}

/* The first read of an unset variable becomes its origin, as that is the line to show. */
static uint32_t read_at(sim_launch *launch, uint32_t origin, sim_actor who)
{
    if (origin == 0 || origin_of(launch, origin)->kind != SIM_FROM_UNSET)
        return origin;
    sim_origin read = *origin_of(launch, origin);
    read.kind = SIM_FROM_READ;
    read.who = who;
    return sim_add_origin(launch, read);
}

/* x & 0, x * 0 and x | ~0 are the same whatever x is. */
static bool decides_alone(const sim_warp *warp, const sim_instruction *in, uint32_t row,
                          unsigned lane)
{
    uint64_t value = sim_lane_value(warp, row, in->bits == 64, lane);
    if (any_origin(warp, row, lane))
        return false;
    if (in->op == SIM_OR)
        return value == (in->bits == 64 ? UINT64_MAX : UINT32_MAX);
    return (in->op == SIM_AND || in->op == SIM_MUL) && value == 0;
}

static uint32_t result_origin(sim_warp *warp, const sim_instruction *in, unsigned lane)
{
    if (in->op == SIM_READ)
        return read_at(warp->launch, any_origin(warp, in->a, lane), sim_actor_at(warp, in, lane));
    if (in->op == SIM_SELECT && !sim_unset_origin(warp, in->a, lane))
        return any_origin(warp, sim_register(warp, in->a)->u32[lane] ? in->b : in->c, lane);
    if (sim_is(in, SIM_ABSORBING) &&
        (decides_alone(warp, in, in->a, lane) || decides_alone(warp, in, in->b, lane)))
        return 0;

    const uint32_t operands[] = {in->a, in->b, in->c};
    uint32_t overflow = 0;
    for (size_t i = 0; i < KB_COUNT(operands); i++) {
        uint32_t unset = sim_unset_origin(warp, operands[i], lane);
        if (unset && ((in->flags & SIM_PADDED) || origin_of(warp->launch, unset)->set_bits))
            return sim_follow_bits(warp, in, lane, unset);
        if (unset)
            return unset;
        overflow = overflow ? overflow : any_origin(warp, operands[i], lane);
    }
    return in->flags & SIM_PADDED ? 0 : overflow;
}

/* Whether result_origin() comes to that in every lane. */
static bool takes_first_origin(const sim_launch *launch, const sim_instruction *in)
{
    return launch->is_quick && !launch->faults.has_special_origins && in->dst &&
           in->op != SIM_READ && in->op != SIM_SELECT && !(in->flags & SIM_PADDED) &&
           !sim_is(in, SIM_ABSORBING);
}

SIM_ALSO_FOR("avx2")
static void take_first_origin(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    const uint32_t operands[] = {in->a, in->b, in->c};
    uint32_t spoilt = 0;
    for (size_t i = 0; i < KB_COUNT(operands); i++) {
        uint32_t lanes = warp->garbage[operands[i]] & mask & ~spoilt;
        if (lanes)
            sim_copy_origins(warp, in->dst, operands[i], lanes);
        spoilt |= lanes;
    }
    warp->garbage[in->dst] = (warp->garbage[in->dst] & ~mask) | spoilt;
}

void sim_spread_garbage(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    if (in->op == SIM_UNSET) {
        sim_origin origin = {.kind = SIM_FROM_UNSET, .object = (uint32_t)in->imm + 1};
        origin.who = sim_actor_at(warp, in, (unsigned)__builtin_ctz(mask));
        sim_spoil_lanes(warp, in->dst, mask, sim_add_origin(warp->launch, origin));
    } else if (takes_first_origin(warp->launch, in)) {
        take_first_origin(warp, in, mask);
    } else {
        SIM_EACH_LANE (lane, mask)
            sim_set_garbage(warp, in->dst, lane, result_origin(warp, in, lane));
    }
}

void sim_mark_overflow(sim_warp *warp, const sim_instruction *in, uint32_t lanes)
{
    SIM_EACH_LANE (lane, lanes & ~warp->garbage[in->dst]) {
        sim_origin origin = {
            .kind = SIM_FROM_OVERFLOW,
            .who = sim_actor_at(warp, in, lane),
            .operands = {sim_register(warp, in->a)->i32[lane],
                         sim_register(warp, in->b)->i32[lane]},
            .op = in->op,
        };
        if (in->op == SIM_SHL || in->op == SIM_LSHR || in->op == SIM_ASHR) {
            origin.kind = SIM_FROM_SHIFT;
            /* clang widens an int distance with zeros. */
            int64_t wide = in->bits == 64 ? sim_register(warp, in->b)->i64[lane] : 0;
            int32_t narrow = in->bits == 64 ? (int32_t)wide : origin.operands[1];
            origin.offset = wide >> 32 ? wide : narrow;
            origin.operands[0] = in->bits;
        }
        sim_set_garbage(warp, in->dst, lane, sim_add_origin(warp->launch, origin));
    }
}

static sim_fault *raise_garbage(sim_launch *launch, sim_actor who, uint32_t origin,
                                kb_value_use use)
{
    sim_origin_kind from = origin_of(launch, origin)->kind;
    sim_fault *fault = sim_raise(launch,
                                 from == SIM_FROM_OVERFLOW ? KB_FINDING_SIGNED_OVERFLOW
                                 : from == SIM_FROM_SHIFT  ? KB_FINDING_UNDEFINED_BEHAVIOR
                                                           : KB_FINDING_UNINITIALIZED,
                                 who);
    if (fault) {
        fault->as.garbage.use = use;
        fault->as.garbage.origin = *origin_of(launch, origin);
    }
    return fault;
}

static bool guesses_for_ever(sim_faults *faults, uint64_t group)
{
    faults->guesses = group == faults->guessing_group ? faults->guesses + 1 : 1;
    faults->guessing_group = group;
    return faults->guesses > MAX_GUESSES;
}

uint32_t sim_use_value(sim_warp *warp, const sim_instruction *in, uint32_t row, uint32_t mask,
                       kb_value_use use)
{
    uint32_t unfit = 0;
    SIM_EACH_LANE (lane, mask & warp->garbage[row]) {
        if (use != KB_AS_ADDRESS && !sim_unset_origin(warp, row, lane))
            continue;
        raise_garbage(warp->launch, sim_actor_at(warp, in, lane), warp->origins[row][lane], use);
        unfit |= 1U << lane;
    }
    /* On a GPU it could be a stray access, or a hang. */
    if (unfit && warp->launch->options->goes_on &&
        (use == KB_AS_ADDRESS || guesses_for_ever(&warp->launch->faults, warp->group->index)))
        sim_end_soon(warp->launch);
    return unfit;
}

uint32_t sim_read_garbage(sim_launch *launch, const sim_spot *spot)
{
    for (unsigned i = 0; spot->marks && i < spot->size; i++) {
        if (spot->marks[i] == SIM_DEFINED)
            continue;
        const sim_memory *memory = launch->objects[spot->object].memory;
        if (memory && launch->journal)
            launch->stop = SIM_STOP_INCOMPLETE;
        if (memory && launch->options->defers_garbage)
            launch->faults.is_flooded = ++launch->faults.garbage_reads > READS_IN_A_FLOOD &&
                                        !launch->faults.has_special_origins;
        if (spot->marks[i] == SIM_GARBAGE) {
            uint64_t stored =
                launch->faults.is_flooded
                    ? launch->objects[spot->object].garbage_origin
                    : kb_map_get(&launch->faults.origin_of_mark, (uintptr_t)&spot->marks[i]);
            if (stored)
                return read_at(launch, (uint32_t)stored, spot->who);
        }
        bool is_earlier = spot->marks[i] == SIM_GARBAGE && memory && memory->garbage &&
                          launch->faults.origin_of_mark.count < MAX_TRACKED_BYTES;
        if (launch->is_sample && memory && !launch->faults.count)
            launch->stop = SIM_STOP_INCOMPLETE; /* a skipped group may have been the writer */
        return sim_add_origin(launch,
                              (sim_origin){.kind = is_earlier ? SIM_FROM_EARLIER : SIM_FROM_READ,
                                           .who = spot->who,
                                           .object = spot->object,
                                           .offset = spot->offset + i});
    }
    return 0;
}

static void raise_output(sim_launch *launch, const sim_suspect *suspect)
{
    sim_fault *fault = raise_garbage(launch, suspect->who, suspect->origin, KB_AS_OUTPUT);
    if (fault) {
        fault->object = suspect->object;
        fault->offset = suspect->offset;
    }
}

/* A buffer that is all defined has no marks until now. The host sees a borrowed one as it is. */
static uint8_t *marks_for_garbage(const sim_launch *launch, const sim_spot *spot)
{
    const sim_object *object = &launch->objects[spot->object];
    if (spot->marks || !launch->options->defers_garbage)
        return spot->marks;
    sim_memory_add_marks(object->memory);
    return object->memory->marks ? object->memory->marks + object->start + spot->offset : NULL;
}

void sim_write_garbage(sim_launch *launch, const sim_spot *spot, uint32_t origin)
{
    sim_faults *faults = &launch->faults;
    if (launch->objects[spot->object].memory && sim_is_left_over(launch, origin)) {
        if (spot->marks)
            memset(spot->marks, SIM_DEFINED, spot->size);
        return;
    }
    uint8_t *marks = marks_for_garbage(launch, spot);
    sim_suspect suspect = {marks, spot->who, spot->object, origin, spot->offset};
    if (!marks) {
        raise_output(launch, &suspect);
        return;
    }
    launch->objects[spot->object].garbage_origin = origin;
    memset(marks, SIM_GARBAGE, spot->size);
    for (unsigned i = 0; !faults->is_flooded && i < spot->size; i++) {
        uintptr_t key = (uintptr_t)&marks[i];
        if (faults->origin_of_mark.count < MAX_TRACKED_BYTES ||
            kb_map_get(&faults->origin_of_mark, key))
            kb_map_put(&faults->origin_of_mark, key, origin);
    }
    uint64_t bit = (uint64_t)1 << spot->object % 64;
    if (launch->objects[spot->object].memory &&
        (faults->suspect_count < MAX_SUSPECTS || !(faults->suspect_objects & bit))) {
        *KB_PUSH(faults->suspects, faults->suspect_count) = suspect;
        faults->suspect_objects |= bit;
    }
}

/* One whose garbage is still there. Where too many came to list, any stands for the rest. */
static const sim_suspect *suspect_in(const sim_faults *faults, size_t object)
{
    const sim_suspect *any = NULL;
    for (size_t i = 0; faults->suspect_objects >> object % 64 & 1 && i < faults->suspect_count; i++)
        if (faults->suspects[i].object == object) {
            any = &faults->suspects[i];
            if (*any->mark == SIM_GARBAGE)
                return any;
        }
    return faults->suspect_count < MAX_SUSPECTS && faults->garbage_reads <= READS_IN_A_FLOOD ? NULL
                                                                                             : any;
}

/* Stores that came too late to be listed have left only their marks. */
static void check_unlisted(sim_launch *launch, size_t index)
{
    const sim_suspect *listed = suspect_in(&launch->faults, index);
    if (!listed)
        return;
    const sim_object *object = &launch->objects[index];
    size_t end = object->start + object->variable.size;
    size_t at = sim_memory_find(object->memory, object->start, end, SIM_GARBAGE);
    if (at == end)
        return;
    sim_suspect unlisted = *listed;
    uint64_t traced =
        kb_map_get(&launch->faults.origin_of_mark, (uintptr_t)&object->memory->marks[at]);
    unlisted.origin = traced ? (uint32_t)traced : listed->origin;
    unlisted.offset = (int64_t)(at - object->start);
    raise_output(launch, &unlisted);
}

void sim_check_outputs(sim_launch *launch)
{
    if (launch->options->defers_garbage)
        return;
    for (size_t i = 0; i < launch->faults.suspect_count; i++)
        if (*launch->faults.suspects[i].mark == SIM_GARBAGE)
            raise_output(launch, &launch->faults.suspects[i]);
    for (size_t i = 0; i < launch->object_count; i++)
        check_unlisted(launch, i);
}

bool sim_leave_notes(const sim_launch *launch, kb_finding *warning)
{
    const size_t *groups = launch->plan->groups;
    bool warns = false;
    for (size_t i = 0; i < launch->object_count; i++) {
        const sim_object *object = &launch->objects[i];
        sim_memory *memory = object->memory;
        const sim_suspect *suspect = memory ? suspect_in(&launch->faults, i) : NULL;
        kb_finding finding;
        if (memory && object->variable.element_size) {
            memory->element_size = object->variable.element_size;
            memcpy(memory->name, object->variable.name, sizeof memory->name);
        }
        if (memory && object->was_written)
            memory->writers = (uint64_t)groups[0] * groups[1] * groups[2] * launch->thread_count;
        if (!suspect || !launch->options->defers_garbage)
            continue;
        if (!sim_explain_suspect(launch, suspect, &finding)) {
            sim_memory_forgive(memory);
            continue;
        }
        memory->garbage = kb_resize(memory->garbage, 1, sizeof finding);
        *memory->garbage = finding;
        if (!warns && *suspect->mark == SIM_GARBAGE) {
            *warning = finding;
            warns = warning->is_warning = true;
        }
    }
    return warns;
}
