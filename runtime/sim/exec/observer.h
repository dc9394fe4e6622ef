/* Watches a run, one warp instruction at a time. The cost model and traces are observers. */
#ifndef KB_SIM_EXEC_OBSERVER_H
#define KB_SIM_EXEC_OBSERVER_H

#include "sim/ir/bytecode.h"
#include "sim/sim.h"

/* One warp's load, store or atomic on one object. Lanes that point into different objects come
 * as several accesses, and a SIM_COPY or SIM_SET as one for each `align` bytes. */
typedef struct {
    const sim_instruction *instruction;
    unsigned line;
    unsigned warp;
    uint32_t mask;
    sim_space space;
    bool is_write;
    unsigned size; /* bytes for each lane */
    unsigned element_size;
    uint32_t object;  /* the same in every group */
    const char *name; /* the variable's or the parameter's */
    size_t object_size;
    bool is_restrict;
    /* Lane l touches byte base + offsets[l] of its space. Buffers lie apart, 256-byte aligned;
     * local variables follow one another from 0, 16-byte aligned. */
    uint64_t base;
    const int64_t *offsets;
} sim_access;

/* Any function may be NULL. Groups come one at a time, but one that waits for another group
 * is ended here and begun again when it resumes. */
typedef struct sim_observer {
    void *context;
    void (*group_begin)(void *context, uint64_t group); /* x + y * groups[0] + ... */
    void (*group_end)(void *context);
    /* Before it runs, and so before its accesses. */
    void (*instruction)(void *context, unsigned warp, const sim_instruction *instruction,
                        uint32_t mask);
    void (*access)(void *context, const sim_access *access);
    /* After a SIM_JUMP or SIM_BRANCH, for each edge that some lanes take. */
    void (*edge)(void *context, unsigned warp, const sim_edge *edge, uint32_t mask);
    void (*barrier_passed)(void *context);
    void (*progress)(void *context); /* now and then */
} sim_observer;

/* Serves the callbacks of kb_sim_options. Set only `options`. */
typedef struct {
    const kb_sim_options *options;
    sim_observer observer;
    unsigned group, barriers, request;
} sim_callbacks;

/* NULL if the options have none. */
const sim_observer *sim_callbacks_observer(sim_callbacks *callbacks);

#endif
