/* The observer that counts what a run of some groups would cost, scaled by their weights.
 * tally.c follows instructions; tally_local.c and tally_global.c follow memory, and
 * tally_threads.c who uses it. */
#ifndef KB_SIM_COST_TALLY_H
#define KB_SIM_COST_TALLY_H

#include "base/base.h"
#include "core/core.h"
#include "sim/cost/line_table.h"
#include "sim/cost/request.h"
#include "sim/cost/sample.h"
#include "sim/cost/scoreboard.h"
#include "sim/sim.h"

/* What a group needs from device memory, each thing counted once however often it is touched. */
typedef enum { COST_READ_SECTORS, COST_WRITTEN_SECTORS, COST_LINES, COST_NEEDS } cost_need;

enum { COST_MAX_ARRAYS = 48, COST_PAGE = 4096 };

typedef struct {
    uint32_t object;
    double size;
    bool stays_in_l1;             /* it is small, and groups keep reading it */
    bool may_alias;               /* a store through another pointer could change it */
    bool is_contended;            /* neighbouring groups compare-and-swap the same words */
    double needs[COST_NEEDS];     /* summed over the groups */
    double own[COST_NEEDS];       /* the share of each that no neighbouring group also has */
    double unfilled_sectors;      /* written only in part, so the rest must be fetched */
    double miss_share;            /* of the reads that reach L2, those that go on to DRAM */
    double shared[COST_NEEDS][4]; /* by who else has it: bit 0 for along x, bit 1 for along y */
} cost_array;

/* What holds for every run of one launch. */
typedef struct {
    const sim_kernel *kernel;
    const kb_launch_plan *plan;
    const kb_gpu *gpu;
    cost_price *prices;
    kb_occupancy occupancy;
    unsigned warps; /* in a group */
    double groups;
    double resident;    /* groups on the whole GPU at once */
    double group_lines; /* that the probed group touches */
    cost_busy_groups busy;
    double private_bytes; /* for each thread */
    size_t array_count;
    cost_array arrays[COST_MAX_ARRAYS];
} cost_launch;

enum { COST_LOCKS = 64 };

/* An address that retry loops contend for. */
typedef struct {
    uint64_t address;
    unsigned warp;   /* the last to come */
    unsigned rivals; /* the warps that it had to wait for */
    double free_at;
} cost_lock;

/* A word that all groups use, and that the running group has swapped: perhaps to take a lock. */
typedef struct {
    uint64_t address; /* 0 if there is none */
    double since;
    unsigned accesses; /* to global memory since then, the present one included */
} cost_mutex;

typedef struct {
    cost_launch *launch;
    const cost_sample *sample; /* NULL if every group stands for itself */
    bool is_probe;             /* only `probed` counts, and its neighbours run before it */
    uint64_t probed;

    cost_scoreboard scoreboard;
    cost_line_table lines, queues, pages;
    double *runs, *lanes;        /* by pc */
    kb_cost_counts *sites;       /* by site */
    kb_access_picture *pictures; /* by site */
    kb_cost_totals totals;
    uint64_t effort; /* the simulator's own, in instructions */
    uint64_t lines_touched;
    uint64_t pages_touched;         /* which the simulator has to fill and to keep */
    uint64_t least_work, most_work; /* instructions of one group */
    uint64_t busiest_group;
    double busiest_lines;
    kb_map writers;           /* by address: the phase and the thread that wrote there last */
    uint64_t written_objects; /* a bit for each, modulo 64 */

    /* The running group. */
    uint64_t group;
    double weight;
    uint32_t visit;
    uint32_t progress[32];            /* by warp: the lines that it has touched */
    uint32_t stored[32], printed[32]; /* by warp: the lanes that have */
    uint64_t first_phase, phase;      /* a barrier starts a new one */
    uint32_t branch_mask[32];
    const sim_instruction *branch[32];
    uint64_t group_work;
    double group_lines;
    double hottest_passes;
    cost_lock locks[COST_LOCKS];
    cost_mutex mutex;

    double queued_passes; /* on each group's hottest line, summed */
} cost_tally;

void cost_tally_init(cost_tally *tally, cost_launch *launch, uint64_t expected_lines);
void cost_tally_free(cost_tally *tally);
sim_observer cost_tally_observer(cost_tally *tally);

/* Adds what the instructions themselves cost to `sites`. Call it once, after the run. */
void cost_tally_finish(cost_tally *tally);

/* lines.c: fills in the launch's counts, files, lines and pictures from a finished tally. */
void cost_gather_lines(const cost_tally *tally, kb_launch_cost *out);

/* ---- Between these files ---- */

/* Each returns what its picture would show as the cost. */
unsigned cost_tally_local(cost_tally *tally, const sim_access *access);
unsigned cost_tally_global(cost_tally *tally, const sim_access *access);
void cost_tally_neighbour(cost_tally *tally, const sim_access *access);
void cost_tally_private(cost_tally *tally, const sim_access *access);
void cost_tally_constant(cost_tally *tally, const sim_access *access);
void cost_tally_threads(cost_tally *tally, const sim_access *access);
void cost_tally_print(cost_tally *tally, unsigned warp, const sim_instruction *in, uint32_t mask);

static inline kb_cost_counts *cost_tally_site(cost_tally *tally, const sim_access *access)
{
    return &tally->sites[access->instruction->site];
}

static inline const cost_price *cost_tally_price(const cost_tally *tally, const sim_access *access)
{
    return &tally->launch->prices[access->instruction - tally->launch->kernel->costed.instructions];
}

/* Each takes a pass of its own. */
static inline unsigned cost_atomic_operands(const sim_instruction *in)
{
    return in->mode == KB_ATOMIC_CAS ? 2 : 1;
}

/* How many lanes of an atomic meet on one word because of the way its loop is unrolled. */
unsigned cost_tally_lanes_in_step(const cost_tally *tally, const sim_access *access);

void cost_tally_use_pipe(cost_tally *tally, const sim_instruction *in, double cycles);
void cost_tally_delay(cost_tally *tally, const sim_access *access, double time);

/* Times a round of a retry loop, which takes `cycles` once the warps that came before are done
 * with its address. Gives how many warps' attempts it costs: those that lose go round again. */
double cost_tally_contend(cost_tally *tally, const sim_access *access, double cycles);

#endif
