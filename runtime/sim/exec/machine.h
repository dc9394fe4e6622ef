/* The state of one run of a kernel: the launch, its resident groups and their warps. */
#ifndef KB_SIM_EXEC_MACHINE_H
#define KB_SIM_EXEC_MACHINE_H

#include "base/base.h"
#include "core/core.h"
#include "sim/exec/faults.h"
#include "sim/exec/history.h"
#include "sim/exec/observer.h"
#include "sim/exec/rules.h"
#include "sim/exec/survey.h"
#include "sim/memory.h"

/* Also compiled for wider vectors, and chosen when the program starts. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_ADDRESS__)
#define SIM_ALSO_FOR(feature) __attribute__((target_clones(feature, "default")))
#else
#define SIM_ALSO_FOR(feature)
#endif
/* With a sanitizer's checks in every copy, the quick paths would take minutes to compile. */
#ifdef __SANITIZE_ADDRESS__
#define SIM_INLINE static __attribute__((noinline, unused))
#else
#define SIM_INLINE static inline __attribute__((always_inline))
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): `lane` is declared here
#define SIM_EACH_LANE(lane, mask)                                                                  \
    for (uint32_t lane##_rest = (mask), lane = 0;                                                  \
         lane##_rest && ((lane) = (uint32_t)__builtin_ctz(lane##_rest), true);                     \
         lane##_rest &= lane##_rest - 1)
// NOLINTEND(bugprone-macro-parentheses)

/* A register. A narrow one has only the first half. */
typedef union __attribute__((may_alias)) {
    uint32_t u32[SIM_LANES];
    int32_t i32[SIM_LANES];
    float f32[SIM_LANES];
    uint64_t u64[SIM_LANES];
    int64_t i64[SIM_LANES];
    double f64[SIM_LANES];
} sim_lanes;

static const uint32_t sim_lane_bit[SIM_LANES] = {
#define FOUR(l) 1U << (l), 2U << (l), 4U << (l), 8U << (l)
    FOUR(0), FOUR(4), FOUR(8), FOUR(12), FOUR(16), FOUR(20), FOUR(24), FOUR(28)};

/* The host's vector unit. */
typedef enum { SIM_BASELINE, SIM_AVX2, SIM_AVX512 } sim_unit;

/* Anything that a pointer can point into. */
typedef struct {
    sim_variable variable;
    sim_memory *memory; /* of a global or constant object */
    size_t start;       /* its place in `memory`, if it is a window */
    uint64_t base;      /* where it lies in its space */
    uint64_t pointer;   /* to its first byte */
    uint64_t margin;    /* of a placed buffer */
    bool is_restrict;
    bool is_parameter, is_read_only, is_write_only, was_written;
    bool can_race;
    uint32_t garbage_origin; /* of the last that was stored to it */
    sim_history history;     /* of a global object; a group keeps that of its local memory */
} sim_object;

typedef enum { SIM_READY, SIM_AT_BARRIER, SIM_AT_WARP_OP, SIM_ASLEEP } sim_path_state;

/* A loop that has polled memory this often lets other lanes, warps and groups have a turn. */
enum { SIM_POLLS_BEFORE_SLEEP = 8 };

/* Lanes that are at the same place. */
typedef struct {
    uint32_t pc, mask;
    sim_path_state state;
} sim_path;

struct sim_warp {
    sim_launch *launch;
    sim_group *group;
    unsigned index;
    uint32_t lanes;           /* those that hold a thread */
    uint32_t live;            /* those that have not returned */
    uint32_t *storage, *rows; /* the rows start at a cache line */
    uint32_t thread_id[3][SIM_LANES];
    sim_path paths[SIM_LANES]; /* apart from the one that is running */
    unsigned path_count;
    uint32_t parked; /* lanes that yielded before an atomic, in the middle of a run of code */
    uint64_t age;    /* in instructions; a barrier makes it that of the oldest warp */
    unsigned polls;  /* reads that may be part of a busy wait */

    char *private_bytes; /* each variable has one copy for each lane, side by side */
    uint8_t *private_marks;

    bool has_garbage;               /* or has had, since its group started */
    uint32_t *garbage;              /* for each row, the lanes whose value cannot be trusted */
    uint32_t (*origins)[SIM_LANES]; /* and why not */
    sim_warp_order order;
};

struct sim_group {
    uint64_t index;
    uint32_t id[3];
    sim_warp *warps;
    char *local_bytes;
    uint8_t *local_marks;
    sim_history local_history;
    sim_interval interval;
    sim_group_order order;
    unsigned exchanges_before_pause; /* atomic exchanges in global memory; 0 for never */
    uint64_t place;                  /* in the order of starting */
    sim_actor sleeper;               /* the last thread that gave way, in a loop that polls */
    bool is_hostile;                 /* its threads yield between their atomics on a word */
    bool is_running, is_paused;
};

typedef enum {
    SIM_RUNNING,
    SIM_STOP_FAULT,
    SIM_STOP_LIMIT,
    SIM_STOP_INCOMPLETE, /* a sample needs a group that is not in it */
} sim_stop;

typedef struct {
    char *address;
    uint64_t bytes;
    unsigned size;
} sim_undo;

/* A snapshot of the running group. */
typedef struct {
    uint64_t next_snapshot, interval; /* in instructions */
    const sim_warp *warp;             /* NULL until one is taken */
    sim_path path;
    uint64_t changes;
    sim_warp *warps;
    uint32_t *words;
    size_t differing_word; /* the one that differed last time */
} sim_watch;

struct sim_launch {
    const sim_code *code;
    const kb_launch_plan *plan;
    const kb_sim_options *options;
    kb_language language;
    bool is_checked; /* else it runs the costed code */
    bool is_trial;   /* it is run only for its cost, and its stores are undone */
    bool is_sample;
    bool is_quick; /* see quick.h */
    sim_unit unit;
    struct sim_decoded *decoded;
    struct sim_route *routes;
    struct sim_journal *journal; /* in a copy that runs ahead */
    unsigned zone_bits;          /* see sim_interval */
    const sim_observer *observer;
    void (*run_group)(sim_launch *launch, sim_group *group); /* NULL means sim_group_run() */
    void *engine;                                            /* for that function */
    sim_survey survey;
    uint64_t resident_limit; /* the groups that the GPU holds at once; 0 for all */

    sim_object *objects;
    size_t object_count;
    size_t first_placed; /* the placed buffers come last, in the order of their addresses */
    uint64_t arguments[KB_MAX_ARGS]; /* the pointers among them */
    size_t local_size, private_size; /* for a group, and for a warp */
    unsigned thread_count, warp_count;

    sim_stop stop;
    uint64_t instructions, instruction_limit;
    uint64_t longest_group;   /* in instructions; 0 if the engine does not count them apart */
    uint64_t next_progress;   /* the count at which the observer hears of it */
    uint64_t changes;         /* counts stores that another thread could be waiting for */
    uint64_t private_changes; /* and those that none could, with printf's */
    sim_watch watch;
    size_t touched_pieces; /* stands for the memory that the run has taken */
    kb_text output;
    size_t output_limit;
    sim_undo *undo;
    size_t undo_count;
    kb_map undo_sizes;

    sim_rules rules;
    sim_faults faults;
    sim_launch_order order;
};

SIM_INLINE sim_lanes *sim_register(const sim_warp *warp, uint32_t row)
{
    return (sim_lanes *)(warp->rows + (size_t)row * SIM_LANES);
}

SIM_INLINE uint64_t sim_lane_value(const sim_warp *warp, uint32_t row, bool is_wide, unsigned lane)
{
    return is_wide ? sim_register(warp, row)->u64[lane] : sim_register(warp, row)->u32[lane];
}

SIM_INLINE void sim_set_lane(sim_warp *warp, uint32_t row, bool is_wide, unsigned lane,
                             uint64_t value)
{
    if (is_wide)
        sim_register(warp, row)->u64[lane] = value;
    else
        sim_register(warp, row)->u32[lane] = (uint32_t)value;
}

SIM_INLINE void sim_observe(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    const sim_observer *observer = warp->launch->observer;
    if (observer && observer->instruction)
        observer->instruction(observer->context, warp->index, in, mask);
}

/* objects.c: the placed buffer that an address is in or near; else 0. */
uint32_t sim_object_at(const sim_launch *launch, uint64_t address);

/* A pointer so wild that it names no object, or another one, is blamed on the null object. */
SIM_INLINE uint32_t sim_object_of(const sim_launch *launch, uint64_t pointer)
{
    if (pointer < SIM_FIRST_POINTER)
        return sim_object_at(launch, pointer);
    uint32_t object = sim_pointer_object(pointer);
    return object < launch->first_placed ? object : 0;
}

/* arithmetic.c: runs up to the next instruction that is not arithmetic, and returns that. */
const sim_instruction *sim_run_arithmetic(sim_warp *warp, const sim_instruction *in, uint32_t mask);
uint32_t sim_true_lanes(const sim_warp *warp, uint32_t row);
void sim_take_moves(sim_warp *warp, const sim_edge *edge, uint32_t mask);

/* rare_arithmetic.c: what is done lane by lane. */
uint32_t sim_id_of(const sim_warp *warp, unsigned what, uint32_t dimension, unsigned lane);
void sim_compute_by_lane(sim_warp *warp, const sim_instruction *in, uint32_t mask, sim_lanes *out);

/* garbage_bits.c: the origin of a result, given that of its first operand that is unset; or 0.
 * What is left over may be a bit-field's padding, and so may go to a buffer. */
uint32_t sim_follow_bits(sim_warp *warp, const sim_instruction *in, unsigned lane, uint32_t origin);
bool sim_is_left_over(const sim_launch *launch, uint32_t origin);

/* directed.c */
void sim_compute_directed(sim_warp *warp, const sim_instruction *in, uint32_t mask, sim_lanes *out);

/* load_store.c, blocks.c, atomics.c, printf.c */
void sim_load(sim_warp *warp, const sim_instruction *in, uint32_t mask);
void sim_store(sim_warp *warp, const sim_instruction *in, uint32_t mask);
void sim_copy_or_set(sim_warp *warp, const sim_instruction *in, uint32_t mask);
void sim_forget(sim_warp *warp, const sim_instruction *in, uint32_t mask);
void sim_atomic(sim_warp *warp, const sim_instruction *in, uint32_t mask);
uint64_t sim_combine(unsigned operation, unsigned bits, uint64_t old, uint64_t b, uint64_t c);
void sim_printf(sim_warp *warp, const sim_instruction *in, uint32_t mask);

/* warp_ops.c: carries out the shuffles and votes whose lanes have all arrived, if any have. */
bool sim_finish_warp_ops(sim_warp *warp);
void sim_check_warp_op(sim_warp *warp, const sim_instruction *in, uint32_t mask);

/* warp.c: runs until every lane has returned or is waiting. */
void sim_run_warp(sim_warp *warp);

/* One instruction that is no jump, uncounted, for compiled code. One that waits adds a path. */
void sim_run_instruction(sim_warp *warp, const sim_instruction *in, uint32_t mask);

/* endless.c. Start it when a group gets its turn, and ask it at each jump backwards. */
void sim_watch_start(sim_launch *launch);
bool sim_watch_repeats(sim_warp *warp, sim_path path);

/* A hash of all that decides what the group will do, apart from memory that threads share. */
uint64_t sim_hash_group(const sim_launch *launch, const sim_group *group);

/* group.c */
size_t sim_group_size(const sim_launch *launch);
sim_group *sim_group_create(sim_launch *launch);
void sim_group_destroy(sim_launch *launch, sim_group *group);
void sim_group_start(sim_launch *launch, sim_group *group, uint64_t index);

/* barriers.c: runs until the group ends, pauses, or seems to be waiting for another. */
void sim_group_run(sim_launch *launch, sim_group *group);

#endif
