#include "kb_fill.h"

#include <math.h>
#include <string.h>

#include "base/alloc.h"

#define GOLDEN_GAMMA 0x9E3779B97F4A7C15U

/* SplitMix64's finaliser. */
static inline uint64_t scramble(uint64_t x)
{
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9U;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBU;
    return x ^ (x >> 31);
}

static inline uint64_t stream_at(uint64_t stream, uint64_t index)
{
    return scramble(stream + (index + 1) * GOLDEN_GAMMA);
}

uint64_t kb_mix(uint64_t seed, uint64_t index)
{
    return stream_at(scramble(seed + GOLDEN_GAMMA), index);
}

uint64_t kb_hash(const void *bytes, size_t size)
{
    uint64_t hash = scramble(size + GOLDEN_GAMMA);
    uint64_t word = 0;
    size_t at = 0;
    for (; size - at >= sizeof word; at += sizeof word) {
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = (hash ^ scramble(word)) * GOLDEN_GAMMA;
        hash ^= hash >> 32;
    }
    word = 0;
    if (at < size)
        memcpy(&word, (const char *)bytes + at, size - at);
    return scramble(hash ^ word);
}

size_t kb_element_size(kb_element element)
{
    if (element == KB_U8)
        return 1;
    return element == KB_I64 || element == KB_F64 ? 8 : 4;
}

/* A fill, with everything worked out that does not depend on the index. */
typedef struct {
    uint64_t stream;
    double low, width; /* reals */
    double top;        /* the last real below `high` that the element can hold */
    int64_t first;     /* whole numbers */
    uint64_t choices;
} generator;

static generator prepare(const kb_fill *fill)
{
    generator gen = {.stream = scramble(fill->seed + GOLDEN_GAMMA), .low = fill->low};
    if (fill->kind == KB_FILL_UNIFORM) {
        gen.width = fill->high - fill->low;
        gen.top = fill->element == KB_F32 ? nextafterf((float)fill->high, (float)fill->low)
                                          : nextafter(fill->high, fill->low);
    } else {
        gen.first = (int64_t)fill->low;
        gen.choices = (uint64_t)(int64_t)fill->high - (uint64_t)gen.first + 1;
    }
    return gen;
}

static inline double real_at(const generator *gen, size_t index)
{
    double unit = (double)(int64_t)(stream_at(gen->stream, index) >> 11) * 0x1p-53;
    double value = gen->low + gen->width * unit;
    return KB_MIN(value, gen->top);
}

static inline int64_t whole_at(const generator *gen, size_t index)
{
    __extension__ typedef unsigned __int128 wide;
    uint64_t choice = (uint64_t)(((wide)stream_at(gen->stream, index) * gen->choices) >> 64);
    return (int64_t)((uint64_t)gen->first + choice);
}

/* One tight loop for each type and kind. `out` need not be aligned. */
#define GENERATE(type, real_to)                                                                    \
    for (size_t i = 0; i < count; i++) {                                                           \
        type value =                                                                               \
            reals ? (type)real_to(real_at(&gen, first + i)) : (type)whole_at(&gen, first + i);     \
        memcpy(out + i * sizeof value, &value, sizeof value);                                      \
    }

static inline int64_t round_down(double value)
{
    return (int64_t)floor(value);
}

static void generate(const kb_fill *fill, size_t first, size_t count, char *out)
{
    const generator gen = prepare(fill);
    const int reals = fill->kind == KB_FILL_UNIFORM;
    switch (fill->element) {
    case KB_U8:
        GENERATE(uint8_t, round_down)
        break;
    case KB_I32:
    case KB_U32:
        GENERATE(uint32_t, round_down)
        break;
    case KB_I64:
        GENERATE(int64_t, round_down)
        break;
    case KB_F32:
        GENERATE(float, (double))
        break;
    case KB_F64:
        GENERATE(double, (double))
        break;
    }
}

static void poison(size_t offset, size_t size, char *out)
{
    const uint32_t word = KB_POISON;
    size_t done = KB_MIN(size, sizeof word);
    for (size_t i = 0; i < done; i++)
        out[i] = ((const char *)&word)[(offset + i) % sizeof word];
    for (; done < size; done *= 2)
        memcpy(out + done, out, KB_MIN(done, size - done));
}

void kb_fill_bytes(const kb_fill *fill, size_t offset, size_t size, void *out)
{
    if (fill->kind == KB_FILL_POISON) {
        poison(offset, size, out);
        return;
    }
    size_t element = kb_element_size(fill->element);
    size_t count = size / element;
    generate(fill, offset / element, count, out);
    if (size % element) {
        char last[8];
        generate(fill, offset / element + count, 1, last);
        memcpy((char *)out + count * element, last, size % element);
    }
}

double kb_element_load(kb_element type, const void *bytes, size_t index)
{
    switch (type) {
    case KB_U8:
        return ((const uint8_t *)bytes)[index];
    case KB_I32:
        return ((const int32_t *)bytes)[index];
    case KB_U32:
        return ((const uint32_t *)bytes)[index];
    case KB_I64:
        return (double)((const int64_t *)bytes)[index];
    case KB_F32:
        return ((const float *)bytes)[index];
    default:
        return ((const double *)bytes)[index];
    }
}

double kb_fill_value(const kb_fill *fill, size_t index)
{
    union {
        uint8_t u8;
        int32_t i32;
        uint32_t u32;
        int64_t i64;
        float f32;
        double f64;
    } value = {.i64 = 0};
    size_t size = kb_element_size(fill->element);
    kb_fill_bytes(fill, index * size, size, &value);
    return kb_element_load(fill->element, &value, 0);
}
