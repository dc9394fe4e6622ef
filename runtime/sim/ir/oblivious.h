/* A kernel is oblivious if nothing that it loads from a buffer decides a branch, an address, a
 * divisor or a set of lanes. With the same arguments it then makes the same accesses in the same
 * order, whatever its buffers hold. */
#ifndef KB_SIM_IR_OBLIVIOUS_H
#define KB_SIM_IR_OBLIVIOUS_H

#include "sim/ir/bytecode.h"

/* False wherever it cannot be shown. */
bool sim_is_oblivious(const sim_code *code);

#endif
