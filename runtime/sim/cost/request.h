/* The shape of one warp's memory request: the lines and sectors it touches, the banks it meets. */
#ifndef KB_SIM_COST_REQUEST_H
#define KB_SIM_COST_REQUEST_H

#include "kb_cost.h"
#include "sim/exec/observer.h"

enum { COST_BANKS = 32 };

typedef struct {
    uint64_t number; /* its address, over KB_COST_LINE */
    uint32_t words;  /* a bit for each word touched */
} cost_line;

typedef struct {
    unsigned count;
    cost_line lines[2 * SIM_LANES]; /* a lane may straddle two */
} cost_lines;

/* The request's distinct lines. */
void cost_request_lines(const sim_access *access, cost_lines *out);

/* A bit for each of a line's four sectors in which any, or else every, word is set. */
static inline unsigned cost_sectors_touched(uint32_t words)
{
    return ((words & 0xFFU) != 0) | ((words & 0xFF00U) != 0) << 1 |
           ((words & 0xFF0000U) != 0) << 2 | ((words & 0xFF000000U) != 0) << 3;
}

static inline unsigned cost_sectors_filled(uint32_t words)
{
    return ~cost_sectors_touched(~words) & 0xFU;
}

/* Without a call into libgcc, where the build does not assume a popcount instruction. */
static inline unsigned cost_count_bits(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555U;
    bits = (bits & 0x33333333U) + (bits >> 2 & 0x33333333U);
    return ((bits + (bits >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24;
}

/* The most distinct words that lie in one bank. */
unsigned cost_bank_depth(const cost_lines *lines);

typedef struct {
    unsigned passes;
    unsigned fewest; /* if no two lanes met in a bank */
} cost_bank_use;

/* Of a load or store in local memory. */
cost_bank_use cost_request_banks(const sim_access *access);

typedef struct {
    unsigned addresses;  /* distinct ones */
    unsigned deepest;    /* the most lanes on one address */
    unsigned bank_depth; /* the most lanes in one bank */
    /* For each of `lines`: each sector takes a pass for each lane on its busiest address. */
    uint8_t line_passes[2 * SIM_LANES];
} cost_collisions;

/* How the lanes of an atomic meet. */
void cost_request_collisions(const sim_access *access, const cost_lines *lines,
                             cost_collisions *out);

#endif
