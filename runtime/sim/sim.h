/* The simulator beyond kb.h: how to run, and what it saw. Every device and buffer here must
 * belong to the `sim` back end. */
#ifndef KB_SIM_SIM_H
#define KB_SIM_SIM_H

#include "base/base.h"
#include "kb.h"
#include "sim/cost/cost.h"

/* In the order of blame: an earlier kind often causes a later one. */
typedef enum {
    KB_FINDING_UNSUPPORTED, /* our limit, not the kernel's fault: KB_UNSUPPORTED */
    KB_FINDING_BARRIER_DIVERGENCE,
    KB_FINDING_SIGNED_OVERFLOW,
    KB_FINDING_OUT_OF_BOUNDS,
    KB_FINDING_MISALIGNED,
    KB_FINDING_INPUT_MODIFIED, /* a store to a KB_READ_ONLY buffer or to constant memory */
    KB_FINDING_WRITE_ONLY_READ,
    KB_FINDING_RACE,
    KB_FINDING_UNINITIALIZED,
    KB_FINDING_DIVISION_BY_ZERO,
    KB_FINDING_TRAP,         /* a failed assert, a trap, or the end of a function without return */
    KB_FINDING_OUTPUT_LIMIT, /* too much printf */
    KB_FINDING_TIMEOUT,      /* the instruction limit: KB_TIMEOUT */
    /* The host's faults, at its own lines: KB_HAZARD. */
    KB_FINDING_MISSING_FLUSH,
    KB_FINDING_STAGING_REUSE,
    KB_FINDING_EARLY_READ,
    KB_FINDING_MISSING_WAIT,
    KB_FINDING_KINDS,
} kb_finding_kind;

/* "out-of-bounds", "race" and so on. */
const char *kb_finding_name(kb_finding_kind kind);

typedef struct {
    char file[256];
    unsigned line, column; /* 0 if unknown */
    char label[200];       /* what happened here: "thread 3 of group 0 writes sums[3]" */
} kb_finding_place;

/* Plain data, so it can be copied between processes. */
typedef struct {
    kb_finding_kind kind;
    unsigned place_count;       /* 2 for a race, or where a value was read and then used */
    kb_finding_place places[2]; /* the first is the finding's own line */
    char message[640];          /* whole without the places */
    char advice[400];           /* what to change; may be "" */
} kb_finding;

typedef enum {
    KB_SIM_COST_FOR_EVENTS, /* only of launches that ask for an event, from a sample */
    KB_SIM_COST_SAMPLE,
    KB_SIM_COST_WHOLE,
} kb_sim_costing;

enum { KB_SIM_LARGE_BUFFER = 32 << 20, KB_SIM_SPOT_SPACING = 1 << 20, KB_SIM_SPOT_SIZE = 4096 };

/* Zero means default. */
typedef struct {
    bool sample; /* check only a sample of the groups; the rest never run */
    /* With `sample`: sample the output instead. Every group runs, with no search for races, and a
     * large buffer keeps only its spots: one at each multiple of the spacing, and one at its end.
     */
    bool spots;
    bool unchecked;         /* run the optimised code instead, which only a stray access stops */
    kb_sim_costing costing; /* counts optimised code; it leaves no trace in memory */
    uint64_t instruction_limit; /* checked warp instructions until the next reset; 0: 2^32 each */
    size_t output_limit;        /* bytes of printf until the next reset; 0: 1 MiB each launch */
    uint64_t order_seed;        /* picks the order in which the groups run */
    bool one_thread;            /* printf speaks only for the thread whose global id is below */
    size_t thread[3];
    const struct sim_observer *observer; /* sees the checked run, apart from its arithmetic */
} kb_sim_options;

/* What has happened since the last reset. */
typedef struct {
    uint64_t instructions; /* warp instructions of unoptimised code: what the limit counts */
    /* A sample was too long to run, or it read what skipped groups would have written. Its
     * launch returned KB_OK, but neither outputs nor costs mean anything: use smaller sizes. */
    bool sample_failed;
    double sampled_share;      /* of the last launch's groups, the share that was checked */
    double least_instructions; /* after samples: the whole, were every group like the lightest */
    size_t finding_count; /* of the first faulty launch: one of each kind, likeliest cause first */
    kb_finding findings[KB_FINDING_KINDS];
    size_t cost_count; /* one for each costed launch, in order */
    kb_launch_cost *costs;
} kb_sim_report;

/* Sets the options and empties the report. */
void kb_sim_reset(kb_device *dev, const kb_sim_options *options);
const kb_sim_report *kb_sim_last_report(const kb_device *dev);

/* "clang 14.0.6"; NULL where kb-lower is missing, and kb_last_error() then says so. */
const char *kb_sim_compiler(void);

/* Gives the buffer new contents, which are only generated where something touches them. */
void kb_sim_fill(kb_buffer *buffer, const kb_fill *fill);

/* Finds the first run of bytes, at or after *offset, that was written since the buffer was
 * poisoned or created without contents. False if there is none. */
bool kb_sim_next_written(kb_buffer *buffer, size_t *offset, size_t *size);

/* Whether any kernel has used an atomic on it: after a sample, its values may be partial. */
bool kb_sim_saw_atomics(const kb_buffer *buffer);

#endif
