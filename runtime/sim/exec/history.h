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

/* Compare-and-swap is a kind apart from other atomics, since it may meet a plain read: its loop
 * starts with one, and survives its being stale. */
enum {
    SIM_PLAIN_READS,
    SIM_PLAIN_WRITES,
    SIM_ATOMIC_UPDATES,
    SIM_SWAPS,
    SIM_ATOMIC_LOADS,
    SIM_GROUP_UPDATES,
    SIM_GROUP_SWAPS,
    SIM_ACCESS_KINDS,
};

/* Both are NULL until the chunk is touched. See chunks.h. */
typedef struct {
    struct sim_chunk *open;
    struct sim_packed_chunk *packed;
} sim_chunk_place;

typedef struct {
    sim_chunk_place *chunks;
    size_t first_used, used_end;
    size_t *opened; /* a ring of the chunks that will be packed */
    size_t open_count, open_limit, oldest, returns;
    struct sim_extra *extras; /* the lists of accesses that a chunk has no slot for */
    size_t extra_count;
    uint32_t free_extra;
} sim_history;

enum { SIM_ZONES = 64 };

/* A group's use of its local memory since its last barrier, by zones. See stamping.c. */
typedef struct {
    unsigned kinds;
    uint64_t zones[SIM_ACCESS_KINDS], postponed_zones;
    struct sim_postponed *postponed;
    uint32_t (*places)[SIM_LANES]; /* of those among them that are scattered */
    size_t count, scattered_count, capacity;
} sim_interval;

/* How far a fence reaches: KB_SCOPE_GROUP or KB_SCOPE_DEVICE. */
enum { SIM_SCOPES = 2 };

/* What a thread has learnt or can pass on by fences and atomics: nodes of fences.c's graph. */
typedef struct {
    uint32_t released[SIM_SCOPES]; /* what its next atomic publishes */
    uint32_t seen[SIM_SCOPES];     /* what its atomics have met */
    uint32_t awaited[SIM_SCOPES];  /* the same, without those that took a lock */
    uint32_t known;                /* what its fences have acquired of that */
} sim_knowledge;

/* A thread's hold on a word that it has swapped, which is a lock if it puts the old value back. */
typedef struct {
    const void *address;
    uint64_t free_value;
    sim_stamp taken;
    uint32_t fenced[SIM_SCOPES]; /* when it first fenced afterwards; 0 if it has not */
} sim_hold;

/* An atomic, or a load whose value goes into a compare-and-swap. */
typedef struct {
    const sim_instruction *instruction;
    uint64_t left; /* in the word */
    bool changed_it;
} sim_look;

/* A thread's latest dealings with one word. */
typedef struct {
    const void *address;
    sim_look last, earlier; /* by two different instructions */
    bool is_global;
    bool is_polling; /* the last saw what the same instruction had seen before */
    sim_lost_update unless_retried;
} sim_visit;

typedef struct {
    sim_knowledge knowledge;
    sim_hold hold;
    sim_stamp predecessor; /* how the lock that it last released was taken before that */
    sim_visit visit;
} sim_thread_order;

/* An access is before a point in time if its clock is lower. */
typedef struct {
    uint32_t last_sync, whole_sync;
    uint32_t (*synced)[SIM_LANES]; /* [a][b]: when lane a last heard from lane b */
    sim_thread_order *threads;     /* NULL unless the kernel has fences, or uses atomics */
} sim_warp_order;

typedef struct {
    uint32_t serial;
    uint32_t start, turn; /* when it first ran, and when it last took over from another group */
    uint32_t barrier[2];  /* the last that fenced local, and global, memory */
    uint32_t any_barrier;
    uint32_t barrier_pc; /* 0 before the first */
    bool has_used_atomic;
    const void *first_atomic; /* its address */
    bool has_heard;           /* from other threads, by more than the word of one lock */
} sim_group_order;

typedef struct {
    uint32_t clock, group;
} sim_turn;

typedef struct {
    uint32_t clock;
    uint64_t *group_indices; /* by serial number */
    size_t group_count;
    sim_turn *turns; /* they tell a stamp's group from its clock */
    size_t turn_count;

    struct sim_node *nodes; /* empty until the first fence */
    size_t node_count;
    uint32_t (*pooled)[3];        /* two nodes, and the one that was lately made of them */
    uint32_t (*heard)[SIM_LANES]; /* rows of `synced`, as fences found them */
    size_t heard_count;
    kb_map published[SIM_SCOPES]; /* an atomic's address, with the group for its scope -> node */
    kb_map last_release;          /* a group's serial number -> its last fence */
    uint32_t search, search_root, search_floor;

    sim_hold *holds; /* the last that each lock was released from */
    size_t hold_count;
    kb_map hold_of_lock;

    kb_map last_change; /* an atomic's address -> who made it */
    uint32_t *yields;   /* by pc, in lanes */
} sim_launch_order;

typedef struct {
    sim_warp *warp;
    const sim_instruction *instruction;
    uint32_t object;
    sim_verb verb;
} sim_touch;

/* stamping.c: checks each lane's `size` bytes at offsets[lane] + extra against the history, and
 * adds them. The lanes in `unchanged` store what was already there. */
void sim_race_check(const sim_touch *touch, uint32_t mask, const int64_t *offsets, size_t extra,
                    unsigned size, uint32_t unchanged);
void sim_stamp_postponed(sim_group *group);
void sim_start_interval(sim_group *group);

/* chunks.c */
void sim_history_free(sim_history *history);

/* One lane's atomic, or its load, just done. */
typedef struct {
    const sim_touch *touch;
    unsigned lane;
    const void *address;
    int64_t offset;
    uint64_t before, after;
} sim_step;

/* interleavings.c: whether these lanes should let others run before this atomic. */
bool sim_yields_before(sim_warp *warp, const sim_instruction *in, uint32_t mask);
void sim_note_step(const sim_step *step);
void sim_note_return(sim_warp *warp, uint32_t mask);

/* order.c */
void sim_order_create_warp(sim_warp *warp);
void sim_order_destroy_warp(sim_warp *warp);
void sim_order_start_group(sim_launch *launch, sim_group *group);
void sim_order_resume_group(sim_launch *launch, sim_group *group);
uint32_t sim_group_at(const sim_launch_order *order, uint32_t clock);
void sim_order_barrier(sim_launch *launch, sim_group *group, uint32_t pc, unsigned fences);
void sim_order_warp_sync(sim_warp *warp, uint32_t mask);
void sim_order_free(sim_launch_order *order);

/* fences.c */
void sim_order_fence(sim_warp *warp, const sim_instruction *in, uint32_t mask);
void sim_order_atomic(const sim_step *step);

/* Pools what the lanes in `mask` of these warps know. */
void sim_share_knowledge(sim_warp *warps, unsigned warp_count, uint32_t mask);

/* A lane's access, and an earlier one to the same byte. */
typedef struct {
    const sim_touch *touch;
    unsigned lane;
    const sim_stamp *earlier;
    bool earlier_writes, earlier_updates, is_global;
} sim_pair;

bool sim_ordered_by_fences(const sim_pair *pair);

/* Of a pair that races: the KB_CAUSE_ that names the fence which it lacks, else KB_CAUSE_RACE. */
kb_cause sim_missing_fence(const sim_pair *pair);

#endif
