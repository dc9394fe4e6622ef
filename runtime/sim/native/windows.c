/* The parts of a buffer that compiled code may use directly. */
#include <string.h>

#include "sim/native/runtime.h"

/* In pieces. A sweep generates well ahead, and a stray access little more than it needs. */
enum { LONE_BLOCK = 4, SWEEP_BLOCK = 64, FARTHEST_LOOK = 1 << 14 };

pthread_mutex_t native_memory_lock = PTHREAD_MUTEX_INITIALIZER;

static native_range generate_around(sim_memory *memory, size_t offset, size_t size)
{
    size_t first = (offset >> SIM_PIECE_BITS) / LONE_BLOCK * LONE_BLOCK;
    size_t block = first > 0 && memory->generated[first - 1] ? SWEEP_BLOCK : LONE_BLOCK;
    size_t start = first << SIM_PIECE_BITS;
    size_t end = KB_MIN(KB_MAX(start + (block << SIM_PIECE_BITS), offset + size), memory->size);
    if (!memory->generated[offset >> SIM_PIECE_BITS])
        sim_memory_touch(memory, start, end - start);
    sim_memory_touch(memory, offset, size);
    if (!memory->generated)
        return (native_range){0, memory->size, memory->bytes};

    const uint8_t *pieces = memory->generated;
    size_t here = offset >> SIM_PIECE_BITS, low = here - KB_MIN(here, FARTHEST_LOOK);
    size_t high = KB_MIN(here + FARTHEST_LOOK, (memory->size >> SIM_PIECE_BITS) + 1);
    const uint8_t *before = memrchr(pieces + low, false, here - low);
    const uint8_t *after = memchr(pieces + here, false, high - here);
    start = (before ? (size_t)(before + 1 - pieces) : low) << SIM_PIECE_BITS;
    end = (after ? (size_t)(after - pieces) : high) << SIM_PIECE_BITS;
    return (native_range){start, KB_MIN(end, memory->size), memory->bytes + start};
}

native_range native_window_of(sim_memory *memory, size_t offset, size_t size, bool writes,
                              void **scratch)
{
    native_range range = {0, memory->size, memory->bytes};
    (void)scratch;
    pthread_mutex_lock(&native_memory_lock);
    memory->is_modified |= writes;
    if (memory->generated)
        range = generate_around(memory, offset, size);
    pthread_mutex_unlock(&native_memory_lock);
    return range;
}
