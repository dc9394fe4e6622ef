/* Seeded buffer contents. Any element can be computed alone, so the judge and the device agree
 * on a huge input that neither has stored. */
#ifndef KB_FILL_H
#define KB_FILL_H

#include <stddef.h>
#include <stdint.h>

/* What garbage looks like: a NaN as a float and, repeated, as a double. */
#define KB_POISON 0xFFF5DEADU

typedef enum { KB_U8, KB_I32, KB_U32, KB_I64, KB_F32, KB_F64 } kb_element;

typedef enum {
    KB_FILL_POISON,   /* counts as never written */
    KB_FILL_UNIFORM,  /* reals in [low, high) */
    KB_FILL_INTEGERS, /* whole numbers in [low, high]; low == high gives a constant */
} kb_fill_kind;

typedef struct {
    kb_fill_kind kind;
    kb_element element;
    double low, high;
    uint64_t seed;
} kb_fill;

size_t kb_element_size(kb_element element);
double kb_element_load(kb_element type, const void *bytes, size_t index);

/* A well-mixed function of both. */
uint64_t kb_mix(uint64_t seed, uint64_t index);

/* Tells whether bytes have changed; it is no defence against a chosen collision. */
uint64_t kb_hash(const void *bytes, size_t size);

/* Element `index`, exactly as it is stored. */
double kb_fill_value(const kb_fill *fill, size_t index);

/* Writes `size` bytes of the buffer, from byte `offset` on (a multiple of 8), to `out`. */
void kb_fill_bytes(const kb_fill *fill, size_t offset, size_t size, void *out);

#endif
