/* Atomic operations, lane after lane. */
#include "sim/exec/target.h"
#include "sim/ir/math_functions.h"

static uint64_t add_reals(unsigned bits, uint64_t a, uint64_t b)
{
    union {
        uint64_t bits;
        float narrow;
        double wide;
    } x = {a}, y = {b};
    if (bits == 32)
        x.narrow += y.narrow;
    else
        x.wide += y.wide;
    return x.bits;
}

static double from_bfloat16(uint16_t bits)
{
    union {
        uint32_t bits;
        float value;
    } x = {(uint32_t)bits << 16};
    return x.value;
}

static uint64_t add_16_bit_floats(unsigned operation, unsigned bits, uint64_t a, uint64_t b)
{
    uint64_t sums = 0;
    for (unsigned shift = 0; shift < bits; shift += 16) {
        uint16_t x = (uint16_t)(a >> shift), y = (uint16_t)(b >> shift);
        double sum = operation == KB_ATOMIC_HALF_ADD
                         ? sim_to_half(sim_from_half(x) + sim_from_half(y), KB_ROUND_NEAREST)
                         : sim_to_bfloat16(from_bfloat16(x) + from_bfloat16(y), KB_ROUND_NEAREST);
        sums |= (uint64_t)sum << shift;
    }
    return sums;
}

uint64_t sim_combine(unsigned operation, unsigned bits, uint64_t old, uint64_t b, uint64_t c)
{
    uint64_t sign = (uint64_t)1 << (bits - 1), kept = sign | (sign - 1);
    switch (operation) {
    case KB_ATOMIC_ADD:
        return (old + b) & kept;
    case KB_ATOMIC_SUB:
        return (old - b) & kept;
    case KB_ATOMIC_AND:
        return old & b;
    case KB_ATOMIC_OR:
        return old | b;
    case KB_ATOMIC_XOR:
        return old ^ b;
    case KB_ATOMIC_SMIN:
        return (b ^ sign) < (old ^ sign) ? b : old;
    case KB_ATOMIC_SMAX:
        return (b ^ sign) > (old ^ sign) ? b : old;
    case KB_ATOMIC_UMIN:
        return KB_MIN(old, b);
    case KB_ATOMIC_UMAX:
        return KB_MAX(old, b);
    case KB_ATOMIC_INC:
        return old >= b ? 0 : old + 1;
    case KB_ATOMIC_DEC:
        return old == 0 || old > b ? b : old - 1;
    case KB_ATOMIC_FADD:
        return add_reals(bits, old, b);
    case KB_ATOMIC_HALF_ADD:
    case KB_ATOMIC_BFLOAT16_ADD:
        return add_16_bit_floats(operation, bits, old, b);
    case KB_ATOMIC_EXCHANGE:
        return b;
    case KB_ATOMIC_CAS:
        return old == b ? c : old;
    default:
        return old;
    }
}

static uint32_t stored_origin(const sim_warp *warp, const sim_instruction *in, unsigned lane,
                              uint32_t old)
{
    uint32_t b = sim_unset_origin(warp, in->b, lane);
    if (in->mode == KB_ATOMIC_EXCHANGE)
        return b;
    return old ? old : b ? b : sim_unset_origin(warp, in->c, lane);
}

/* Returns whether memory changed. */
SIM_INLINE bool update(unsigned size, const sim_target *target, unsigned lane)
{
    sim_warp *warp = target->touch.warp;
    const sim_instruction *in = target->touch.instruction;
    const char *address = target->bytes + sim_position(target, lane);
    uint64_t old = 0;

    memcpy(&old, address, size);
    uint64_t value =
        sim_combine(in->mode, in->bits, old, sim_lane_value(warp, in->b, size == 8, lane),
                    sim_lane_value(warp, in->c, size == 8, lane));
    uint32_t origin = sim_origin_at(target, lane, 0, size);
    bool has_garbage = origin || warp->garbage[in->b] || warp->garbage[in->c];
    if (in->mode != KB_ATOMIC_LOAD)
        sim_put(target, lane, 0, size, value,
                has_garbage ? stored_origin(warp, in, lane, origin) : 0);
    sim_set_lane(warp, in->dst, size == 8, lane, old);
    if (origin)
        sim_set_garbage(warp, in->dst, lane, origin);
    if (warp->order.threads) {
        sim_step step = {&target->touch, lane, address, target->offsets[lane], old, value};
        sim_order_atomic(&step);
        if (warp->launch->survey.uses_atomics)
            sim_note_step(&step);
    }
    return value != old;
}

void sim_atomic(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    bool changed = false, is_global = false;
    sim_target target;

    warp->garbage[in->dst] &= ~mask;
    sim_aim(&target, warp, in, SIM_UPDATES, in->bits / 8U, mask);
    while (sim_next_target(&target)) {
        sim_memory *memory = warp->launch->objects[target.touch.object].memory;
        is_global |= memory != NULL;
        if (memory && warp->launch->is_checked)
            memory->saw_atomics = true;
        sim_check_races(&target, 0, target.size, 0);
        SIM_EACH_LANE (lane, target.mask)
            changed |=
                in->bits == 32 ? update(4, &target, lane) : update(in->bits / 8U, &target, lane);
    }
    sim_group *group = warp->group;
    const sim_survey *survey = &warp->launch->survey;
    bool is_used = survey->read_bits[in - warp->launch->code->instructions] & survey->used;
    group->order.has_used_atomic |= is_used && is_global;
    warp->parked &= ~mask;
    if (changed && is_global && in->mode == KB_ATOMIC_EXCHANGE && group->exchanges_before_pause > 0)
        group->is_paused |= --group->exchanges_before_pause == 0;
    warp->launch->changes += changed;
    bool spins = warp->order.threads && warp->order.threads[__builtin_ctz(mask)].visit.is_polling;
    if (!changed && is_used)
        warp->polls += spins ? SIM_POLLS_BEFORE_SLEEP : 1;
    warp->launch->instructions += (unsigned)__builtin_popcount(mask) - 1; /* lanes take turns */
}
