/* A kernel's blocks, and what holds at each.
 *
 * As in the interpreter, a warp runs the lowest block that has lanes, and its other lanes wait at
 * later ones. Knowing where they may wait (Diamos et al.'s thread frontiers) and which registers
 * are live there tells when a write must spare the idle lanes. Every other write sets the whole
 * register, which so keeps its shape. */
#ifndef KB_SIM_NATIVE_COMPILER_FLOW_H
#define KB_SIM_NATIVE_COMPILER_FLOW_H

#include "sim/native/compiler/shape.h"

typedef struct {
    uint32_t to, from;
    bool is_wide;
} flow_move;

/* Its moves are all made at once. */
typedef struct {
    uint32_t target;
    flow_move *moves;
    size_t move_count;
} flow_edge;

typedef struct {
    uint32_t first, last; /* pcs */
    flow_edge edges[2];
    unsigned edge_count;
    uint64_t *live;    /* a set of registers, on entry */
    uint64_t *waiting; /* the set of blocks at which other lanes may be, while this one runs */
    uint64_t *spared;  /* the registers that are live at those */
    bool is_reached;
    bool is_divergent; /* its branch may part the lanes */
    bool may_sleep;    /* it heads a loop that polls memory */
} flow_block;

typedef struct {
    shape *shape; /* NULL unless it is live on entry to some block */
    unsigned writes;
    bool is_constant, is_parameter;
    bool is_saved;   /* it outlives a pause, and so is kept in the frame */
    bool is_awaited; /* the interpreter may read or set it while other lanes run */
} flow_register;

typedef struct {
    const native_request *request;
    const sim_code *code;
    flow_block *blocks;
    size_t block_count;
    flow_register *registers;
    size_t register_words, block_words; /* in a set of each */
    bool *is_private;                   /* by pc: it may access a private variable */
    bool polls;
} flow;

static inline bool flow_holds(const uint64_t *set, size_t member)
{
    return set[member / 64] >> member % 64 & 1;
}

/* NULL, or why the kernel must stay on the interpreter. Set the request and the code first. */
const char *flow_analyse(flow *f);

/* private.c: gives the malloc'd `is_private`. */
bool *flow_find_private_accesses(const sim_code *code);

/* The shape of the results of the instruction at `pc`. */
void flow_result(const flow *f, size_t pc, const shape *const operands[3], shape *out);

/* Whether a move on that edge of a block must spare other lanes. */
bool flow_move_spares(const flow *f, const flow_block *block, unsigned edge, bool is_divergent,
                      uint32_t row);

#endif
