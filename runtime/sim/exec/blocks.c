/* Copies and fills of whole structs and arrays, in steps as wide as their alignment. */
#include "sim/exec/target.h"

enum { MAX_STEP = 16, WORD = 4 };

/* One step's bytes for one lane, each with its own origin: padding must not spoil its word. */
typedef struct {
    char bytes[MAX_STEP];
    uint32_t origins[MAX_STEP];
    bool has_garbage;
} chunk;

static void load_chunks(sim_warp *warp, const sim_instruction *in, uint32_t mask, size_t done,
                        unsigned step, chunk *chunks)
{
    sim_target source;
    sim_aim(&source, warp, in, SIM_READS, step, mask);
    source.pointer = in->b;
    source.extra = (int64_t)done;
    while (sim_next_target(&source)) {
        sim_check_races(&source, 0, step, 0);
        SIM_EACH_LANE (lane, source.mask) {
            chunk *mine = &chunks[lane];
            size_t position = sim_position(&source, lane);
            memcpy(mine->bytes, source.bytes + position, step);
            mine->has_garbage = false;
            for (unsigned i = 0; source.marks && i < step; i++)
                mine->has_garbage |= source.marks[position + i] != SIM_DEFINED;
            for (unsigned i = 0; mine->has_garbage && i < step; i++)
                mine->origins[i] = sim_origin_at(&source, lane, i, 1);
        }
    }
}

/* Returns the lane's bit if it changed nothing. */
static uint32_t store_chunk(const sim_target *target, unsigned lane, const chunk *mine)
{
    const sim_launch *launch = target->touch.warp->launch;
    bool may_be_padding = (target->touch.instruction->flags & SIM_PADDED) &&
                          launch->objects[target->touch.object].memory;
    uint32_t unchanged = 1U << lane;

    if (!mine->has_garbage && target->size >= WORD) {
        for (unsigned i = 0; i < target->size; i += WORD) {
            uint32_t word = 0;
            memcpy(&word, mine->bytes + i, WORD);
            unchanged &= sim_put(target, lane, i, WORD, word, 0);
        }
        return unchanged;
    }
    for (unsigned i = 0; i < target->size; i++) {
        uint32_t origin = mine->has_garbage ? mine->origins[i] : 0;
        unchanged &=
            sim_put(target, lane, i, 1, (uint8_t)mine->bytes[i], may_be_padding ? 0 : origin);
        if (origin && may_be_padding && target->marks && !sim_is_left_over(launch, origin))
            target->marks[sim_position(target, lane) + i] = SIM_NEVER_WRITTEN;
    }
    return unchanged;
}

static void start_parcel(const sim_warp *warp, const sim_instruction *in, unsigned lane, chunk *out)
{
    uint32_t origin = in->op == SIM_SET ? sim_unset_origin(warp, in->b, lane) : 0;
    memset(out->bytes, in->op == SIM_SET ? sim_register(warp, in->b)->i32[lane] : 0, MAX_STEP);
    out->has_garbage = origin != 0;
    for (unsigned i = 0; origin && i < MAX_STEP; i++)
        out->origins[i] = origin;
}

void sim_copy_or_set(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    sim_launch *launch = warp->launch;
    const uint64_t *sizes = sim_register(warp, in->c)->u64;
    chunk chunks[SIM_LANES];
    uint64_t divisors = in->align;

    mask &= ~sim_use_value(warp, in, in->c, mask, KB_AS_ADDRESS);
    SIM_EACH_LANE (lane, mask) {
        divisors |= sizes[lane];
        start_parcel(warp, in, lane, &chunks[lane]);
    }
    unsigned step = (unsigned)(divisors & -divisors);

    for (size_t done = 0; launch->instructions <= launch->instruction_limit; done += step) {
        SIM_EACH_LANE (lane, mask)
            mask &= ~((uint32_t)(sizes[lane] <= done) << lane);
        if (mask == 0)
            return;
        if (in->op == SIM_COPY)
            load_chunks(warp, in, mask, done, step, chunks);

        sim_target target;
        sim_aim(&target, warp, in, SIM_WRITES, step, mask);
        target.extra += (int64_t)done;
        while (sim_next_target(&target)) {
            uint32_t unchanged = 0;
            SIM_EACH_LANE (lane, target.mask)
                unchanged |= store_chunk(&target, lane, &chunks[lane]);
            sim_end_store(&target, 0, step, unchanged);
        }
        launch->instructions++;
    }
}

void sim_forget(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    const sim_object *object = &warp->launch->objects[in->imm + 1];
    size_t size = object->variable.size;
    uint8_t *marks = warp->private_marks + object->base;

    warp->launch->instructions += size / 64;
    if (mask == warp->live)
        memset(marks, SIM_NEVER_WRITTEN, SIM_LANES * size);
    else
        SIM_EACH_LANE (lane, mask)
            memset(marks + lane * size, SIM_NEVER_WRITTEN, size);
}
