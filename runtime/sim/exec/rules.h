/* The languages' rules that an address alone does not show: subscripts, assumptions, restrict and
 * asynchronous copies. Only checked code has their instructions. */
#ifndef KB_SIM_EXEC_RULES_H
#define KB_SIM_EXEC_RULES_H

#include "sim/exec/faults.h"

typedef struct {
    struct sim_async_copy *copies; /* that a warp has started and not waited for */
    size_t copy_count;
    uint64_t last_event;

    uint64_t last_scope; /* 0 while no restrict pointer has shared its object with another */
    struct sim_reached *reached;
    size_t reached_count;
    kb_map reached_index;
} sim_rules;

/* rules.c: runs an instruction with the trait SIM_CHECKS. */
void sim_check_rule(sim_warp *warp, const sim_instruction *in, uint32_t mask);
void sim_rules_free(sim_rules *rules);

/* Like sim_raise_in_lanes(). The caller fills in `as.rule`. */
sim_fault *sim_break_rule(sim_warp *warp, kb_cause cause, const sim_instruction *in,
                          uint32_t lanes);

/* restrict.c */
void sim_begin_restrict(sim_warp *warp, const sim_instruction *in, uint32_t mask);
void sim_check_restrict(sim_warp *warp, const sim_instruction *in, uint32_t mask);

/* async_copies.c. While `copy_count` is not 0, every access must be checked. */
void sim_track_async(sim_warp *warp, const sim_instruction *in, uint32_t mask);
struct sim_target;
void sim_check_async(const struct sim_target *target);

#endif
