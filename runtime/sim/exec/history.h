/* Who touched each byte and when, and which accesses are ordered: all that it takes to see a race
 * whatever order the interpreter chose. */
#ifndef KB_SIM_EXEC_HISTORY_H
#define KB_SIM_EXEC_HISTORY_H

#include "base/base.h"
#include "sim/exec/faults.h"

/* One access. The clock ticks at every barrier, warp sync and fence; 0 marks an empty stamp. */
typedef struct {
    uint32_t clock;
    uint32_t group; /* groups are numbered as they start */
    uint16_t thread, site;
} sim_stamp;

typedef struct {
    struct sim_chunk **chunks; /* made when touched */
    size_t chunk_count;
} sim_history;

/* What a thread has learnt or can pass on by fences and atomics: nodes of fences.c's graph. */
typedef struct {
    uint32_t released; /* what its next atomic publishes */
    uint32_t seen;     /* what its atomics have met */
    uint32_t known;    /* what it had seen at its last fence */
} sim_knowledge;

/* An access is before a point in time if its clock is lower. */
typedef struct {
    uint32_t last_sync, whole_sync;
    uint32_t synced[SIM_LANES][SIM_LANES]; /* [a][b]: when lane a last heard from lane b */
    sim_knowledge knowledge[SIM_LANES];
} sim_warp_order;

typedef struct {
    uint32_t serial;
    uint32_t barrier[2]; /* the last that fenced local, and global, memory */
    uint32_t any_barrier;
    uint32_t barrier_pc; /* 0 before the first */
} sim_group_order;

typedef struct {
    uint32_t clock;
    uint64_t *group_indices; /* by serial number */
    size_t group_count;

    struct sim_node *nodes; /* empty until the first fence */
    size_t node_count;
    kb_map published;    /* an atomic's address -> node */
    kb_map last_release; /* a group's serial number -> its last fence */
    uint32_t search, search_root, search_floor;

    struct sim_swap *swaps;
    size_t swap_count;
    kb_map swap_of_address;
} sim_launch_order;

typedef struct {
    sim_warp *warp;
    const sim_instruction *instruction;
    uint32_t object;
    sim_verb verb;
} sim_touch;

/* races.c: checks each lane's `size` bytes at offsets[lane] + extra against the history, and adds
 * them. The lanes in `unchanged` store what was already there. */
void sim_race_check(const sim_touch *touch, uint32_t mask, const int64_t *offsets, size_t extra,
                    unsigned size, uint32_t unchanged);
bool sim_is_ordered(const sim_touch *touch, unsigned lane, const sim_stamp *earlier);
void sim_history_free(sim_history *history);

/* stale.c: after each atomic, and after each plain load into `row`. */
void sim_note_swap(const sim_touch *touch, unsigned lane, const void *address, uint64_t before,
                   uint64_t after);
void sim_read_stale(const sim_touch *touch, unsigned lane, const void *address, uint32_t row);

/* order.c */
void sim_order_start_group(sim_launch *launch, sim_group *group);
void sim_order_barrier(sim_launch *launch, sim_group *group, uint32_t pc, unsigned fences);
void sim_order_warp_sync(sim_warp *warp, uint32_t mask);
void sim_order_free(sim_launch_order *order);

/* fences.c */
void sim_order_fence(sim_warp *warp, const sim_instruction *in, uint32_t mask);
void sim_order_atomic(sim_warp *warp, unsigned lane, const void *address, bool changed_it);

/* Pools what the lanes in `mask` of these warps know. */
void sim_share_knowledge(sim_warp *warps, unsigned warp_count, uint32_t mask);
bool sim_ordered_by_fences(const sim_touch *touch, unsigned lane, const sim_stamp *earlier,
                           bool is_global);

#endif
