/* A buffer's history would be twice its size for each kind of access. But groups sweep through
 * buffers, and neighbouring words have neighbouring threads, so a chunk that they have left packs
 * into a few numbers. Nothing is lost: it is unpacked if anything comes back. */
#include "sim/exec/chunks.h"

#include <stdlib.h>
#include <string.h>

/* Each return to a packed chunk lets one more stay open, and past MANY_OPEN each eighth does. */
enum { FEW_OPEN = 256, MANY_OPEN = 8192, RETURNS_FOR_ONE_MORE = 8 };
enum { BLOCK = 16, LONGEST_LAG = 16, MOST_WORDS = 2 * SIM_CHUNK };

/* From `start` on, each word of a slot is `step` more than the one a lag before it. */
typedef struct __attribute__((packed)) {
    uint16_t start;
    uint32_t step;
} run;

/* The slots that exist, by kind, each with a run_count and that many runs. */
struct sim_packed_chunk {
    uint16_t slots; /* a bit for each */
    uint8_t cell_bits;
    uint8_t bytes[];
};

typedef struct {
    uint16_t runs : 12, lag_bits : 4;
} run_count;

void sim_history_create(sim_history *history, size_t size, bool packs)
{
    history->chunks = kb_alloc(size / SIM_CHUNK + 1, sizeof *history->chunks);
    history->open_limit = packs ? FEW_OPEN : SIZE_MAX;
}

static void free_chunk(struct sim_chunk *chunk)
{
    SIM_EACH_LANE (kind, chunk->kinds) {
        free(chunk->slots[kind][0]);
        free(chunk->slots[kind][1]);
        free(chunk->lists[kind]);
    }
    free(chunk);
}

void sim_history_free(sim_history *history)
{
    for (size_t i = history->first_used; i < history->used_end; i++) {
        if (history->chunks[i].open)
            free_chunk(history->chunks[i].open);
        free(history->chunks[i].packed);
    }
    free(history->chunks);
    free(history->opened);
    free(history->extras);
    *history = (sim_history){0};
}

uint32_t *sim_add_slot(struct sim_chunk *chunk, unsigned kind, unsigned slot)
{
    chunk->kinds |= 1U << kind;
    return chunk->slots[kind][slot] = kb_alloc(2 * sim_cell_count(chunk), sizeof(uint32_t));
}

/* Gives up at `most` runs. */
SIM_ALSO_FOR("avx2")
static size_t find_runs(const uint32_t *words, size_t count, size_t lag, size_t most, run *runs)
{
    size_t found = 0;
    uint32_t step = 0;
    for (size_t block = 0; block < count && found < most; block += BLOCK) {
        uint32_t differences = block == 0;
        for (size_t i = 0; block > 0 && i < BLOCK; i++)
            differences |= (words[block + i] - words[block + i - lag]) ^ step;
        for (size_t i = block; differences && i < block + BLOCK; i++) {
            uint32_t next = words[i] - (i < lag ? 0 : words[i - lag]);
            runs[found] = (run){(uint16_t)i, next};
            found += next != step;
            step = next;
        }
    }
    return found;
}

/* The longer lags suit threads that each take four cells, and tiles. */
static uint8_t *pack_words(const uint32_t *words, size_t count, uint8_t *out)
{
    run runs[SIM_CHUNK + 1];
    run_count best = {.runs = SIM_CHUNK + 1};
    for (unsigned bits = 0; 1U << bits <= LONGEST_LAG && best.runs > 2U << bits; bits += 2) {
        size_t found = find_runs(words, count, (size_t)1 << bits, best.runs, runs);
        if (found >= best.runs)
            continue;
        best = (run_count){(uint16_t)found, bits};
        memcpy(out + sizeof best, runs, found * sizeof *runs);
    }
    memcpy(out, &best, sizeof best);
    return out + sizeof best + best.runs * sizeof *runs;
}

static const uint8_t *unpack_words(const uint8_t *in, uint32_t *words, size_t count)
{
    run_count head;
    memcpy(&head, in, sizeof head);
    const run *runs = (const run *)(in + sizeof head);
    size_t lag = (size_t)1 << head.lag_bits;
    for (size_t r = 0; r < head.runs; r++) {
        size_t end = r + 1 < head.runs ? runs[r + 1].start : count;
        for (size_t i = runs[r].start; i < end; i++)
            words[i] = (i < lag ? 0 : words[i - lag]) + runs[r].step;
    }
    return (const uint8_t *)(runs + head.runs);
}

/* One that has lists, or that would not shrink, stays open for good. */
static void pack(sim_chunk_place *place)
{
    struct sim_chunk *chunk = place->open;
    uint8_t bytes[SIM_ACCESS_KINDS * SIM_SLOTS * MOST_WORDS], *end = bytes;
    const size_t cells = sim_cell_count(chunk), room = sizeof bytes - 2 * (cells + 1) * sizeof(run);
    struct sim_packed_chunk head = {.cell_bits = (uint8_t)chunk->cell_bits};
    size_t open_size = 0;
    SIM_EACH_LANE (kind, chunk->kinds)
        for (unsigned slot = 0; slot < SIM_SLOTS && chunk->slots[kind][slot]; slot++) {
            if (chunk->lists[kind] || (size_t)(end - bytes) > room)
                return;
            const uint32_t *words = chunk->slots[kind][slot];
            end = pack_words(words + cells, cells, pack_words(words, cells, end));
            head.slots |= 1U << (kind * SIM_SLOTS + slot);
            open_size += 2 * cells * sizeof *words;
        }
    size_t size = (size_t)(end - bytes);
    if (size >= open_size)
        return;
    *place = (sim_chunk_place){.packed = kb_resize(NULL, 1, sizeof head + size)};
    *place->packed = head;
    memcpy(place->packed->bytes, bytes, size);
    free_chunk(chunk);
}

static void unpack(sim_chunk_place *place)
{
    struct sim_chunk *chunk = place->open;
    const uint8_t *next = place->packed->bytes;
    chunk->cell_bits = place->packed->cell_bits;
    size_t cells = sim_cell_count(chunk);
    SIM_EACH_LANE (bit, place->packed->slots) {
        uint32_t *words = sim_add_slot(chunk, bit / SIM_SLOTS, bit % SIM_SLOTS);
        next = unpack_words(unpack_words(next, words, cells), words + cells, cells);
    }
    free(place->packed);
    place->packed = NULL;
}

/* The new chunk takes the place of the oldest, once there are enough. */
static void take_turn(sim_history *history, size_t index)
{
    if (history->open_count < history->open_limit) {
        *KB_PUSH(history->opened, history->open_count) = index;
        return;
    }
    size_t *oldest = &history->opened[history->oldest];
    history->oldest = (history->oldest + 1) % history->open_count;
    pack(&history->chunks[*oldest]);
    *oldest = index;
}

struct sim_chunk *sim_open_chunk(sim_launch *launch, sim_history *history, size_t index)
{
    sim_chunk_place *place = &history->chunks[index];
    history->first_used = history->used_end ? KB_MIN(history->first_used, index) : index;
    history->used_end = KB_MAX(history->used_end, index + 1);
    if (place->packed)
        history->open_limit +=
            history->open_limit < MANY_OPEN || ++history->returns % RETURNS_FOR_ONE_MORE == 0;
    take_turn(history, index);
    place->open = kb_alloc(1, sizeof *place->open);
    place->open->cell_bits = SIM_WORD_BITS;
    if (place->packed)
        unpack(place);
    else
        launch->touched_pieces += 2;
    return place->open;
}

uint32_t sim_add_extra(sim_history *history, struct sim_extra extra)
{
    uint32_t number = history->free_extra;
    if (number) {
        history->free_extra = history->extras[number - 1].next;
        history->extras[number - 1] = extra;
        return number;
    }
    *KB_PUSH(history->extras, history->extra_count) = extra;
    return (uint32_t)history->extra_count;
}

static uint32_t copy_list(sim_history *history, uint32_t number)
{
    uint32_t copy = 0;
    for (; number; number = history->extras[number - 1].next) {
        struct sim_extra extra = history->extras[number - 1];
        extra.next = copy;
        copy = sim_add_extra(history, extra);
    }
    return copy;
}

void sim_split_into_bytes(sim_history *history, struct sim_chunk *chunk)
{
    chunk->cell_bits = 0;
    SIM_EACH_LANE (kind, chunk->kinds) {
        for (unsigned slot = 0; slot < SIM_SLOTS && chunk->slots[kind][slot]; slot++) {
            uint32_t *words = chunk->slots[kind][slot], *bytes = sim_add_slot(chunk, kind, slot);
            for (size_t i = 0; i < MOST_WORDS; i++)
                bytes[i] = words[i >> SIM_WORD_BITS];
            free(words);
        }
        uint32_t *heads = chunk->lists[kind];
        if (!heads)
            continue;
        chunk->lists[kind] = kb_alloc(SIM_CHUNK, sizeof *heads);
        for (size_t i = 0; i < SIM_CHUNK; i++)
            chunk->lists[kind][i] = copy_list(history, heads[i >> SIM_WORD_BITS]);
        free(heads);
    }
}
