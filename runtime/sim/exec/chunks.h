/* How a history is stored: in chunks, made when they are touched, and packed when they are left. */
#ifndef KB_SIM_EXEC_CHUNKS_H
#define KB_SIM_EXEC_CHUNKS_H

#include "sim/exec/machine.h"

enum { SIM_CHUNK_BITS = 10, SIM_CHUNK = 1 << SIM_CHUNK_BITS, SIM_WORD_BITS = 2, SIM_SLOTS = 2 };

/* A cell is a word until something touches part of one, and a byte from then on. A slot is a clock
 * for each cell, and then a maker for each: a site and a thread. */
struct sim_chunk {
    unsigned cell_bits;
    unsigned kinds;                               /* a bit for each that has stamps */
    uint32_t *slots[SIM_ACCESS_KINDS][SIM_SLOTS]; /* each made when first needed */
    uint32_t *lists[SIM_ACCESS_KINDS];            /* likewise; 1 + the index of the newest extra */
};

/* Some lanes of one warp. The stamp's thread is its lane 0. */
struct sim_extra {
    sim_stamp stamp;
    uint32_t lanes, next;
};

SIM_INLINE size_t sim_cell_count(const struct sim_chunk *chunk)
{
    return SIM_CHUNK >> chunk->cell_bits;
}

SIM_INLINE uint32_t sim_maker(unsigned site, unsigned thread)
{
    return site << 16 | thread;
}

/* Only a history that `packs` ever closes a chunk. */
void sim_history_create(sim_history *history, size_t size, bool packs);

/* Makes or unpacks that chunk, and may pack any other. */
struct sim_chunk *sim_open_chunk(sim_launch *launch, sim_history *history, size_t index);
uint32_t *sim_add_slot(struct sim_chunk *chunk, unsigned kind, unsigned slot);
void sim_split_into_bytes(sim_history *history, struct sim_chunk *chunk);

/* Returns its number, which is 1 + its index. */
uint32_t sim_add_extra(sim_history *history, struct sim_extra extra);

/* The chunk of an address, with cells that fit an access of that size. */
SIM_INLINE struct sim_chunk *sim_chunk_for(sim_launch *launch, sim_history *history,
                                           uint64_t address, unsigned size)
{
    struct sim_chunk *chunk = history->chunks[address >> SIM_CHUNK_BITS].open;
    if (!chunk)
        chunk = sim_open_chunk(launch, history, address >> SIM_CHUNK_BITS);
    if ((address | size) & ((1U << chunk->cell_bits) - 1))
        sim_split_into_bytes(history, chunk);
    return chunk;
}

#endif
