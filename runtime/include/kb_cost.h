/* What a launch would cost on a GPU. Every time here is modelled, never measured.
 * All of it is plain data, so it can be copied between processes of one build. */
#ifndef KB_COST_H
#define KB_COST_H

#include <stdbool.h>
#include <stdint.h>

/* Counts for a whole launch, or for one source line of it. A request is one warp's access. */
#define KB_COST_COUNTS(X)                                                                          \
    X(instructions)       /* warp instructions, as a GPU would issue them */                       \
    X(lane_instructions)  /* the same, times the lanes that took part */                           \
    X(integer_operations) /* warp instructions for the half-rate integer and logic unit */         \
    X(special_operations) /* for the unit of divisions, roots, sines and conversions */            \
    X(double_operations)  /* for the double-precision unit */                                      \
    X(flops)                                                                                       \
    X(lone_flops)    /* of instructions that fewer than two lanes of a warp run, on average */     \
    X(shuffles)      /* one for each warp */                                                       \
    X(load_requests) /* of global memory */                                                        \
    X(load_sectors)  /* 32 bytes each */                                                           \
    X(load_bytes)    /* that the requests ask for; lanes that share a word count it once */        \
    X(lane_loads)    /* the requests, times the lanes that took part */                            \
    X(store_requests)                                                                              \
    X(store_sectors)                                                                               \
    X(needed_sectors)   /* what those loads and stores would take if perfectly packed */           \
    X(local_requests)   /* of local (shared) memory */                                             \
    X(bank_conflicts)   /* the extra passes that they take */                                      \
    X(private_requests) /* of private arrays that do not fit in registers */                       \
    X(global_atomics)   /* one for each lane */                                                    \
    X(local_atomics)                                                                               \
    X(atomic_collisions) /* lanes that met another lane of their warp on one address */            \
    X(lock_turns)        /* releases of a lock that all groups share */                            \
    X(barriers)          /* one for each warp */                                                   \
    X(branches)                                                                                    \
    X(divergent_branches)                                                                          \
    X(l1_cycles) /* in the pipe that L1 and local memory share */                                  \
    X(l2_read_lines)                                                                               \
    X(l2_read_sectors)                                                                             \
    X(l2_write_lines)                                                                              \
    X(l2_write_sectors)                                                                            \
    X(l2_partial_sectors) /* written only in part */                                               \
    X(l2_atomic_passes)                                                                            \
    X(storing_threads) /* that write to global memory at all */                                    \
    X(printing_threads)                                                                            \
    /* Only in a whole run, and until it has written 65,536 words of global memory: */             \
    X(repeated_stores)     /* to a word that another thread wrote, with no barrier between */      \
    X(reads_across_groups) /* loads and atomics of a word that another group wrote */              \
    X(wait_cycles)         /* that warps spend waiting for results, summed over the warps */

/* Figures that only a whole launch has. */
#define KB_COST_TOTALS(X)                                                                          \
    X(groups)                                                                                      \
    X(dram_read_bytes)                                                                             \
    X(dram_write_bytes)                                                                            \
    X(dram_bursts)          /* separate runs of neighbouring sectors among those bytes */          \
    X(hot_atomic_passes)    /* at the one slice of L2 that has the most */                         \
    X(group_cycles)         /* each group's time if it ran alone, summed */                        \
    X(warp_cycles)          /* each warp's likewise: one that is done frees its place */           \
    X(longest_group_cycles) /* the slowest group's */                                              \
    X(idle_groups)          /* at the end of the grid, that touch no memory */

#define KB_COST_DECLARE(name) double name;
typedef struct {
    KB_COST_COUNTS(KB_COST_DECLARE)
} kb_cost_counts;

typedef struct {
    KB_COST_TOTALS(KB_COST_DECLARE)
} kb_cost_totals;
#undef KB_COST_DECLARE

typedef enum {
    KB_BOUND_LAUNCH,  /* starting the kernel and its groups */
    KB_BOUND_ISSUE,   /* issuing instructions */
    KB_BOUND_L1,      /* the L1 and local-memory pipe */
    KB_BOUND_L2,      /* sectors through L2 */
    KB_BOUND_DRAM,    /* bytes through device memory */
    KB_BOUND_ATOMICS, /* global atomics, or repeated stores, that queue at one place */
    KB_BOUND_LATENCY, /* a group's own time, times the waves of groups */
    KB_BOUNDS,
} kb_bound;

typedef enum {
    KB_LIMIT_WARPS, /* nothing holds it back */
    KB_LIMIT_GROUPS,
    KB_LIMIT_REGISTERS,
    KB_LIMIT_LOCAL_MEMORY,
} kb_occupancy_limit;

typedef struct {
    unsigned group_threads;
    unsigned registers;    /* for each thread; an estimate */
    unsigned local_memory; /* bytes for each group */
    unsigned groups_per_unit;
    unsigned most_groups; /* if all but one warp of each have left */
    double share;         /* of a compute unit's warps that groups_per_unit fill */
    kb_occupancy_limit limit;
} kb_occupancy;

/* Memory as the model sees it: bytes in a bank's word, in a sector and in a cache line. */
enum { KB_COST_WORD = 4, KB_COST_SECTOR = 32, KB_COST_LINE = 128 };
enum { KB_WARP_LANES = 32 };

enum { KB_COST_FILES = 4, KB_COST_LINES = 64, KB_COST_PICTURES = 12 };

typedef struct {
    unsigned file; /* an index into `files` */
    unsigned line;
    kb_cost_counts counts;
} kb_line_cost;

/* One request as a warp really made it: the costliest that was seen at its place. */
typedef struct {
    unsigned file, line;
    char name[48]; /* of the array */
    bool is_local, is_write, is_atomic;
    unsigned size;       /* bytes for each lane */
    unsigned cost;       /* sectors, or passes over the banks */
    uint32_t mask;       /* the lanes that took part */
    uint64_t base;       /* the array's address */
    int64_t offsets[32]; /* bytes into the array */
} kb_access_picture;

typedef struct {
    char kernel[128];
    double microseconds;
    kb_bound bottleneck;
    double bound_microseconds[KB_BOUNDS]; /* what each resource alone would take */
    kb_occupancy occupancy;
    kb_cost_counts counts;
    kb_cost_totals totals;
    unsigned sampled_groups; /* how many were run */
    bool extrapolated;
    bool is_cuda; /* else OpenCL: text about the launch uses that language's words */
    unsigned widest_local_access; /* in bytes: padding must be a multiple, to keep it aligned */
    char files[KB_COST_FILES][256];
    unsigned line_count; /* in source order; past the limit, the cheapest are left out */
    kb_line_cost lines[KB_COST_LINES];
    unsigned picture_count;
    kb_access_picture pictures[KB_COST_PICTURES];
} kb_launch_cost;

/* "NVIDIA H100 80GB HBM3". */
const char *kb_cost_gpu_name(void);

/* Changes whenever the constants or the model's rules do: for cache keys. */
uint64_t kb_cost_fingerprint(void);

/* "launch", "issue", "l1", "l2", "dram", "atomics" or "latency". */
const char *kb_bound_name(kb_bound bound);

#endif
