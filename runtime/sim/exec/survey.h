/* What can be told of a kernel from its code, before it runs: which checks it needs at all, and
 * where the values that it reads from memory go. */
#ifndef KB_SIM_EXEC_SURVEY_H
#define KB_SIM_EXEC_SURVEY_H

#include "sim/ir/bytecode.h"

/* For each operand, the sources that it may be computed from, one to a bit. What a store or a
 * printf takes from its list counts as b. */
typedef struct {
    uint64_t a, b, c;
} sim_inputs;

/* The sources of an instruction's results. */
typedef uint64_t sim_flow_rule(const void *context, const sim_instruction *in, sim_inputs inputs);

/* Follows sources through the registers, which start as `initial` says, or empty if it is NULL.
 * Returns the inputs of each instruction, malloc'd. */
sim_inputs *sim_trace_flow(const sim_code *code, const uint64_t *initial, sim_flow_rule *rule,
                           const void *context);

/* Whether the store at one site writes back, changed, what the load at the other has read. */
bool sim_writes_back(const sim_code *code, unsigned load_site, unsigned store_site);

/* The atomics and loads that come after the first 63 share this bit. */
#define SIM_OTHER_READS ((uint64_t)1 << 63)

typedef struct {
    bool has_fences, has_warp_syncs, has_async_copies, prints, reads_clock;
    bool may_wait;     /* it uses an atomic's result, or has a volatile load */
    bool has_swaps;    /* exchanges or compare-and-swaps */
    bool uses_atomics; /* it has swaps, or uses some atomic's result */

    /* These are only filled in where there are atomics. The sources are the reads. */
    uint64_t *read_bits; /* by pc */
    sim_inputs *inputs;
    uint64_t used;
    uint64_t swapped; /* they reach a compare-and-swap */
    uint64_t guessed; /* as the value that it expects */
    uint64_t judged;  /* they are stored, or compared other than for equality with another read */
} sim_survey;

void sim_survey_code(const sim_code *code, sim_survey *out);
void sim_survey_free(sim_survey *survey);

static inline bool sim_is_swap(const sim_instruction *in)
{
    return in->op == SIM_ATOMIC && (in->mode == KB_ATOMIC_CAS || in->mode == KB_ATOMIC_EXCHANGE);
}

#endif
