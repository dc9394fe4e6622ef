/* The cost model: its constants, and what it can say of a launch's cost beyond the figures. */
#ifndef KB_SIM_COST_COST_H
#define KB_SIM_COST_COST_H

#include "base/base.h"
#include "kb.h"
#include "kb_cost.h"

/* Loads the GPU's constants: the file that KB_GPU_MODEL names, else the built-in H100's.
 * KB_INVALID or KB_NOT_FOUND if that file is unusable; no launch gets a cost then. Everything
 * below loads them on first use, so call this to get the error, or before files go out of reach. */
kb_status kb_cost_load_model(void);

/* Changes whenever the constants or the model's rules do: for cache keys. */
uint64_t kb_cost_fingerprint(void);

/* One launch as it was costed at some problem size. Any measure of size will do (elements, or a
 * side's length) if the same one is used throughout. */
typedef struct {
    const kb_launch_cost *cost;
    double size;
} kb_cost_point;

/* Carries each count on to `size` along the power law through two smaller runs of one launch,
 * and models the time afresh. */
void kb_cost_extrapolate(kb_cost_point smaller, kb_cost_point larger, double size,
                         kb_launch_cost *out);

/* Appends one sentence that names the bottleneck, with its line, and what to try next. */
void kb_cost_explain(const kb_launch_cost *cost, kb_text *out);

#endif
