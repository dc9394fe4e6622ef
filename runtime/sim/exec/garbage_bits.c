/* Follows garbage bit by bit through a word that is set a part at a time, as bit-fields are. Its
 * origin says which bits can be trusted. */
#include "sim/exec/machine.h"

typedef struct {
    uint64_t value, set_bits;
} operand;

static operand operand_at(const sim_warp *warp, uint32_t row, bool is_wide, unsigned lane)
{
    uint32_t origin = sim_unset_origin(warp, row, lane);
    return (operand){sim_lane_value(warp, row, is_wide, lane),
                     origin ? warp->launch->faults.origins[origin - 1].set_bits : UINT64_MAX};
}

static uint64_t bits_from(unsigned first)
{
    return first < 64 ? UINT64_MAX << first : 0;
}

/* The bits from `width` on are copies of the sign, or zeros. */
static uint64_t extend(uint64_t set_bits, unsigned width, bool is_signed)
{
    bool is_set = !is_signed || (set_bits >> (width - 1) & 1);
    return is_set ? set_bits | bits_from(width) : set_bits & ~bits_from(width);
}

static uint64_t set_bits_of(const sim_warp *warp, const sim_instruction *in, unsigned lane)
{
    operand a = operand_at(warp, in->a, in->bits == 64, lane);
    operand b = operand_at(warp, in->b, in->bits == 64, lane);
    uint64_t both = a.set_bits & b.set_bits;
    bool is_known_distance = b.set_bits == UINT64_MAX && b.value < in->bits;
    unsigned distance = (unsigned)b.value;
    switch (in->op) {
    case SIM_AND:
        return both | (a.set_bits & ~a.value) | (b.set_bits & ~b.value);
    case SIM_OR:
        return both | (a.set_bits & a.value) | (b.set_bits & b.value);
    case SIM_SHL:
        return is_known_distance ? a.set_bits << distance | ~bits_from(distance) : 0;
    case SIM_LSHR:
    case SIM_ASHR:
        return is_known_distance
                   ? extend(a.set_bits >> distance, in->bits - distance, in->op == SIM_ASHR)
                   : 0;
    case SIM_RESIZE:
        return extend(a.set_bits, in->mode, in->flags & SIM_SIGNED);
    default:
        return 0;
    }
}

uint32_t sim_follow_bits(sim_warp *warp, const sim_instruction *in, unsigned lane, uint32_t origin)
{
    sim_launch *launch = warp->launch;
    sim_origin result = launch->faults.origins[origin - 1];
    uint64_t set_bits = set_bits_of(warp, in, lane);
    if (set_bits)
        set_bits |= bits_from(in->bits);
    if (set_bits == UINT64_MAX)
        return 0;
    if (in->flags & SIM_PADDED)
        result.is_left_over = in->mode || launch->objects[result.object].memory;
    else if (in->op != SIM_OR ||
             (sim_unset_origin(warp, in->a, lane) && sim_unset_origin(warp, in->b, lane)))
        result.is_left_over = false;
    if (sim_is_left_over(launch, origin) && !result.is_left_over) /* this reads a bit-field */
        result.who = sim_actor_at(warp, in, lane);
    result.set_bits = set_bits;
    return sim_add_origin(launch, result);
}

bool sim_is_left_over(const sim_launch *launch, uint32_t origin)
{
    return origin && launch->faults.origins[origin - 1].is_left_over;
}
