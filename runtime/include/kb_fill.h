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

/* ---- The same, for many calls with one fill ---- */

/* A fill, with everything worked out that does not depend on the index. */
typedef struct {
    kb_fill_kind kind;
    kb_element element;
    uint64_t stream;
    double low, width; /* reals */
    double top;        /* the last real below `high` that the element can hold */
    int64_t first;     /* whole numbers */
    uint64_t choices;
} kb_generator;

kb_generator kb_generator_of(const kb_fill *fill);
void kb_generator_bytes(const kb_generator *generator, size_t offset, size_t size, void *out);
double kb_generator_any_value(const kb_generator *generator, size_t index);

#define KB_GOLDEN_GAMMA 0x9E3779B97F4A7C15U

/* SplitMix64's finaliser. */
static inline uint64_t kb_scramble(uint64_t x)
{
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9U;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBU;
    return x ^ (x >> 31);
}

static inline uint64_t kb_generator_bits(const kb_generator *generator, size_t index)
{
    return kb_scramble(generator->stream + (index + 1) * KB_GOLDEN_GAMMA);
}

/* The product is a statement of its own, so that no compiler fuses it into the sum. */
static inline double kb_generator_real(const kb_generator *generator, uint64_t bits)
{
    double value = generator->width * ((double)(int64_t)(bits >> 11) * 0x1p-53);
    value += generator->low;
    return value < generator->top ? value : generator->top;
}

static inline int64_t kb_generator_whole(const kb_generator *generator, uint64_t bits)
{
    __extension__ typedef unsigned __int128 wide;
    uint64_t choice = (uint64_t)(((wide)bits * generator->choices) >> 64);
    return (int64_t)((uint64_t)generator->first + choice);
}

/* A reference asks for hundreds of millions, so the usual kinds need no call. */
static inline double kb_generator_value(const kb_generator *generator, size_t index)
{
    uint64_t bits = kb_generator_bits(generator, index);
    if (generator->element == KB_F32 && generator->kind == KB_FILL_UNIFORM)
        return (float)kb_generator_real(generator, bits);
    if (generator->element == KB_F32 && generator->kind == KB_FILL_INTEGERS)
        return (float)kb_generator_whole(generator, bits);
    if (generator->element == KB_I32 && generator->kind == KB_FILL_INTEGERS)
        return (int32_t)kb_generator_whole(generator, bits);
    if (generator->element == KB_U8 && generator->kind == KB_FILL_INTEGERS)
        return (uint8_t)kb_generator_whole(generator, bits);
    return kb_generator_any_value(generator, index);
}

#endif
