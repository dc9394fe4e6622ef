/* Where a NaN arose. Each fresh one gets a payload that names its line, and the processor carries
 * that through arithmetic, memory and copies at no cost. */
#ifndef KB_SIM_EXEC_NANS_H
#define KB_SIM_EXEC_NANS_H

#include "sim/exec/machine.h"

static inline bool sim_may_make_nan(sim_op op)
{
    return op == SIM_FADD || op == SIM_FSUB || op == SIM_FMUL || op == SIM_FDIV || op == SIM_FMA ||
           op == SIM_MATH;
}

/* For the result of such an instruction. Any thread may call it. */
void sim_tag_nans(const sim_warp *warp, const sim_instruction *in, uint32_t mask, sim_lanes *out);

/* Grows whenever one is tagged. */
uint64_t sim_nans_made(void);

/* Whether they may hold a float or a double that only an unchecked run would leave as it is. */
bool sim_has_untagged_nan(const char *bytes, size_t size);

/* Finds the first tagged one, and fills in a warning's cause, place, offset and element size. */
bool sim_find_nan(const char *bytes, size_t start, size_t end, kb_finding *out);

#endif
