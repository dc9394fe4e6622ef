/* The parts of a buffer that compiled code may use directly. */
#include <string.h>

#include "sim/native/runtime.h"

/* In pieces. A sweep generates well ahead, and a stray access little more than it needs. */
enum { LONE_BLOCK = 4, SWEEP_BLOCK = 64, FARTHEST_LOOK = 1 << 14 };

/* In bytes. */
enum { LINE = 128, LONGEST_STREAM = 16384 };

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

/* What one access in the code has generated for itself. */
typedef struct {
    size_t start, end, capacity;
    char bytes[];
} stream;

/* Each miss just past the last one doubles the reach, so a sweep soon misses seldom. */
static native_range generate_privately(const sim_memory *memory, size_t offset, size_t size,
                                       void **scratch)
{
    stream *s = *scratch;
    size_t start = offset / LINE * LINE, reach = kb_groups_for(offset + size - start, LINE) * LINE;
    if (s && start >= s->start && start <= s->end)
        reach = KB_MAX(reach, KB_MIN(2 * (s->end - s->start), LONGEST_STREAM));
    reach = KB_MIN(reach, memory->size - start);
    if (!s || s->capacity < reach) {
        s = *scratch = kb_resize(s, 1, sizeof *s + reach);
        s->capacity = reach;
    }
    s->start = start;
    s->end = start + reach;
    kb_generator_bytes(&memory->generator, start, reach, s->bytes);
    return (native_range){s->start, s->end, s->bytes};
}

native_range native_window_of(sim_memory *memory, size_t offset, size_t size, void **scratch)
{
    if (memory->residence == SIM_STREAMED)
        return generate_privately(memory, offset, size, scratch);
    native_range range = {0, memory->size, memory->bytes};
    pthread_mutex_lock(&native_memory_lock);
    if (memory->residence == SIM_DENSE)
        sim_memory_touch(memory, 0, memory->size);
    if (memory->generated)
        range = generate_around(memory, offset, size);
    pthread_mutex_unlock(&native_memory_lock);
    return range;
}
