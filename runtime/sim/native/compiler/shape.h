/* What is known, before a kernel runs, of how a register's value differs from lane to lane.
 *
 * Lanes fall into classes. Within one, each lane's value is that of the class's first lane, its
 * leader, plus a known offset. So a uniform value is one class with no offsets, `x[i]`'s address is
 * one class with offsets 0, 4, 8..., and `row * n + column` in a group 16 threads wide is two. Only
 * the leaders' values are computed, as scalars. A value with more classes is a vector. */
#ifndef KB_SIM_NATIVE_COMPILER_SHAPE_H
#define KB_SIM_NATIVE_COMPILER_SHAPE_H

#include "sim/native/protocol.h"

enum { SHAPE_MAX_CLASSES = 4 };

/* Shapes are compared as bytes, so this has no padding. */
typedef struct {
    uint32_t bits;    /* 32 or 64; 0 until something sets the register */
    uint32_t classes; /* 0 for a vector, of which nothing else is known */
    uint8_t leader_of[SIM_LANES];
    int64_t offset[SIM_LANES];

    uint64_t low, span; /* every lane holds low + [0, span], wrapping round */
    uint32_t known;     /* how many low bits of each lane are known */

    /* A 32-bit number that is extended to 64 bits may wrap between one lane and the next, as an
     * unsigned `i - 1` does in lane 0. Such a value has a second scalar for each class, the
     * leader's narrow number; a lane whose own has wrapped is off by 2^32 times the scale. */
    uint32_t wrap_is_signed;
    int64_t wrap_scale; /* 0 if nothing can wrap */
    int64_t wrap_offset[SIM_LANES];

    uint64_t low_bits[SIM_LANES];
} shape;

/* A narrow number that no offset can make wrap. */
enum { SHAPE_FAR_FROM_WRAPPING = 1 << 30 };

void shape_vector(shape *out, unsigned bits);
void shape_uniform(shape *out, unsigned bits);
void shape_constant(shape *out, unsigned bits, uint64_t value);
bool shape_is_uniform(const shape *s);
bool shape_is_constant(const shape *s);

/* Gives `s` or `spare`. Register 0 serves as a 0 of either width. */
const shape *shape_of_width(const shape *s, unsigned bits, shape *spare);

/* Makes `into` hold for values of either shape. */
void shape_join(shape *into, const shape *other);

/* Whether the target has instructions for this arithmetic; else the interpreter does it. */
bool shape_is_inline(const native_request *request, const sim_instruction *in, const shape *a);

/* The shape of an instruction's results, from those of its operands a, b and c. */
void shape_of_result(const native_request *request, const sim_instruction *in,
                     const shape *const operands[3], shape *out);

#endif
