/* How values and control flow through a kernel's bytecode: what a GPU's compiler would know.
 *
 * An integer is known as a polynomial in the values that cannot be seen through, such as loads and
 * thread ids. Each of those is given a random number, so two polynomials are equal when their
 * values are. Overflow is ignored: all this only sets prices, and never changes what runs. */
#ifndef KB_SIM_COST_FLOW_H
#define KB_SIM_COST_FLOW_H

#include "sim/ir/bytecode.h"

#define COST_NOWHERE UINT32_MAX

/* How a value changes from one round of the innermost loop to the next. */
typedef enum { COST_INVARIANT, COST_CONSTANT_STEP, COST_STEADY_STEP, COST_IRREGULAR } cost_motion;

typedef struct {
    uint64_t variable; /* the polynomial without its constant term */
    uint64_t constant;
    uint64_t factors; /* the coefficients, or-ed: they share its trailing zeros */
    uint32_t loop;    /* the head of the loop that `motion` is about */
    cost_motion motion;
    uint64_t step;   /* if that is constant */
    bool is_truth;   /* the result of a comparison, or of logic on such results */
    bool is_shifted; /* it is parked in the high half, which is how LLVM extends a sign */
} cost_form;

typedef struct {
    uint32_t sources[3]; /* the pcs that made a, b and c; COST_NOWHERE if no one instruction did */
    cost_form operand;   /* a's; for an access, its whole address */
    cost_form result;
    uint32_t loop;                  /* the head of the innermost loop around it, or COST_NOWHERE */
    uint32_t loop_end;              /* of a head: the pc after its last back edge; else 0 */
    bool feeds_data;                /* it is stored, or moved along an edge */
    bool feeds_counter;             /* it is a loop counter's next value */
    uint32_t last_use;              /* as data or along an edge */
    const sim_constant *constant_b; /* or NULL */
} cost_flow;

/* One for each instruction; malloc'd. */
cost_flow *cost_trace_flow(const sim_code *code);

/* The kernel's own local array that the form is an address in, or NULL. */
const sim_variable *cost_local_array(const sim_code *code, const cost_form *form);

#endif
