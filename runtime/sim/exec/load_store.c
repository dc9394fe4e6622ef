/* Loads and stores of scalars and vectors. */
#include "sim/exec/target.h"

/* Inlined for each size, so that every copy is a single move. */
#define FOR_SIZE(function, size, ...)                                                              \
    ((size) == 4   ? function(4, __VA_ARGS__)                                                      \
     : (size) == 8 ? function(8, __VA_ARGS__)                                                      \
     : (size) == 1 ? function(1, __VA_ARGS__)                                                      \
                   : function(2, __VA_ARGS__))

SIM_INLINE void load_element(unsigned size, const sim_target *target, size_t extra, uint32_t row)
{
    sim_warp *warp = target->touch.warp;
    sim_lanes *out = sim_register(warp, row);
    const char *bytes = target->bytes + extra;
    const uint8_t *marks = target->marks;
    size_t stride = target->lane_stride;
    uint64_t doubts = 0;

    SIM_EACH_LANE (lane, target->mask) {
        size_t position = (size_t)target->offsets[lane] + lane * stride;
        uint64_t value = 0, mark = 0;
        memcpy(&value, bytes + position, size);
        if (size == 8)
            out->u64[lane] = value;
        else
            out->u32[lane] = (uint32_t)value;
        if (marks) {
            memcpy(&mark, marks + extra + position, size);
            doubts |= mark ^ (SIM_DEFINED * 0x0101010101010101ULL >> (64 - 8 * size));
        }
    }
    SIM_EACH_LANE (lane, doubts ? target->mask : 0)
        sim_set_garbage(warp, row, lane, sim_origin_at(target, lane, extra, size));
}

/* A plain read may be the first guess of a compare-and-swap. */
static void note_guesses(const sim_target *target, uint32_t row)
{
    const sim_warp *warp = target->touch.warp;
    const sim_survey *survey = &warp->launch->survey;
    const sim_instruction *in = target->touch.instruction;
    if (!(survey->read_bits[in - warp->launch->code->instructions] & survey->swapped))
        return;
    SIM_EACH_LANE (lane, target->mask) {
        const char *address = target->bytes + target->offsets[lane];
        uint64_t value = sim_lane_value(warp, row, in->bits == 64, lane);
        sim_note_step(
            &(sim_step){&target->touch, lane, address, target->offsets[lane], value, value});
    }
}

void sim_load(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    const uint32_t *rows = warp->launch->code->lists + in->list;
    unsigned size = in->bits / 8U;
    uint32_t loaded = 0;
    sim_target target;

    for (size_t i = 0; i < in->count; i++)
        warp->garbage[rows[i]] &= ~mask;
    sim_aim(&target, warp, in, SIM_READS, size * in->count, mask);
    while (sim_next_target(&target)) {
        loaded |= target.mask;
        for (size_t i = 0; i < in->count; i++) {
            if (rows[i] == 0)
                continue;
            FOR_SIZE(load_element, size, &target, i * size, rows[i]);
            sim_check_races(&target, i * size, size, 0);
        }
        if (warp->launch->survey.swapped && target.can_race && in->count == 1)
            note_guesses(&target, rows[0]);
    }
    SIM_EACH_LANE (lane, mask & ~loaded)
        for (size_t i = 0; i < in->count; i++)
            sim_set_lane(warp, rows[i], size == 8, lane, 0);
    warp->polls += (in->flags & SIM_VOLATILE) != 0;
}

SIM_INLINE void store_element(unsigned size, const sim_target *target, size_t extra, uint32_t row)
{
    const sim_warp *warp = target->touch.warp;
    uint32_t garbage = warp->garbage[row], unchanged = 0;
    SIM_EACH_LANE (lane, target->mask)
        unchanged |= sim_put(target, lane, extra, size, sim_lane_value(warp, row, size == 8, lane),
                             garbage ? sim_unset_origin(warp, row, lane) : 0);
    sim_end_store(target, extra, size, unchanged);
}

void sim_store(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    const uint32_t *rows = warp->launch->code->lists + in->list;
    unsigned size = in->bits / 8U;
    sim_target target;

    sim_aim(&target, warp, in, SIM_WRITES, size * in->count, mask);
    while (sim_next_target(&target)) {
        for (size_t i = 0; i < in->count; i++)
            if (rows[i] != SIM_SKIP)
                FOR_SIZE(store_element, size, &target, i * size, rows[i]);
    }
}
