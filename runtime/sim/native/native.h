/* Unchecked launches as machine code for the host's vector unit, on all its cores.
 *
 * Bind a launch as for the interpreter and give it to sim_native_run(). If that declines, run it
 * on the interpreter. Either way the launch ends up with the same memory, count and faults.
 *
 * kb-lower generates the code (compiler/, protocol.h), and images.c loads and keeps it. The code
 * computes, branches, and makes the accesses that it can show to be in bounds. For all else it
 * calls back: to access.c, or to the interpreter's handler, which also raises every fault. So a new
 * opcode needs nothing here, unless it is a new kind of jump: then its kernels are declined. */
#ifndef KB_SIM_NATIVE_NATIVE_H
#define KB_SIM_NATIVE_NATIVE_H

#include "sim/exec/launch.h"

/* A device's machine code, which outlives its programs. Start from {0}. */
typedef struct {
    struct native_image *newest;
} sim_native_cache;

void sim_native_free(sim_native_cache *cache);

/* *has_run is false if the launch is too small to repay compiling, or cannot be compiled. It only
 * fails if KB_SIM_ENGINE asks for machine code that cannot be had. */
kb_status sim_native_run(sim_native_cache *cache, sim_launch *launch, const sim_bindings *bindings,
                         bool *has_run);

#endif
