#include "kb_fill.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "base/alloc.h"

uint64_t kb_mix(uint64_t seed, uint64_t index)
{
    return kb_scramble(kb_scramble(seed + KB_GOLDEN_GAMMA) + (index + 1) * KB_GOLDEN_GAMMA);
}

uint64_t kb_hash(const void *bytes, size_t size)
{
    uint64_t hash = kb_scramble(size + KB_GOLDEN_GAMMA);
    uint64_t word = 0;
    size_t at = 0;
    for (; size - at >= sizeof word; at += sizeof word) {
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = (hash ^ kb_scramble(word)) * KB_GOLDEN_GAMMA;
        hash ^= hash >> 32;
    }
    word = 0;
    if (at < size)
        memcpy(&word, (const char *)bytes + at, size - at);
    return kb_scramble(hash ^ word);
}

size_t kb_element_size(kb_element element)
{
    if (element == KB_U8)
        return 1;
    return element == KB_I64 || element == KB_F64 ? 8 : 4;
}

kb_generator kb_generator_of(const kb_fill *fill)
{
    kb_generator gen = {fill->kind, fill->element, kb_scramble(fill->seed + KB_GOLDEN_GAMMA),
                        fill->low};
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

/* ---- The usual kinds, four times as fast on the one vector unit that multiplies 64 bits ---- */

enum { BLOCK = 32 };

#ifdef __x86_64__
/* The top half of the 128-bit product. */
static inline uint32_t choice_of(uint64_t bits, uint32_t choices)
{
    return (uint32_t)(((bits >> 32) * choices + ((bits & UINT32_MAX) * choices >> 32)) >> 32);
}

#define GENERATE_BLOCKS(type, value_of_bits)                                                       \
    for (; done + BLOCK <= count; done += BLOCK) {                                                 \
        type block[BLOCK];                                                                         \
        for (size_t i = 0; i < BLOCK; i++, state += KB_GOLDEN_GAMMA) {                             \
            uint64_t bits = kb_scramble(state);                                                    \
            block[i] = (type)(value_of_bits);                                                      \
        }                                                                                          \
        memcpy(out + done * sizeof *block, block, sizeof block);                                   \
    }

__attribute__((target("avx512dq,avx512vl,avx512bw"))) static size_t
generate_avx512(const kb_generator *from, size_t first, size_t count, char *out)
{
    const kb_generator gen = *from;
    uint64_t state = gen.stream + (first + 1) * KB_GOLDEN_GAMMA;
    uint32_t least = (uint32_t)gen.first, choices = (uint32_t)gen.choices;
    bool is_narrow = gen.kind == KB_FILL_INTEGERS && choices == gen.choices;
    size_t done = 0;
    if (gen.kind == KB_FILL_UNIFORM && gen.element == KB_F32)
        GENERATE_BLOCKS(float, kb_generator_real(&gen, bits))
    if (is_narrow && gen.element == KB_F32)
        GENERATE_BLOCKS(float, gen.first + choice_of(bits, choices))
    if (is_narrow && (gen.element == KB_I32 || gen.element == KB_U32))
        GENERATE_BLOCKS(uint32_t, least + choice_of(bits, choices))
    if (is_narrow && gen.element == KB_U8)
        GENERATE_BLOCKS(uint8_t, least + choice_of(bits, choices))
    return done;
}
#endif

/* Returns how many elements it made. */
static size_t generate_vectors(const kb_generator *gen, size_t first, size_t count, char *out)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512bw"))
        return generate_avx512(gen, first, count, out);
#endif
    (void)gen, (void)first, (void)count, (void)out;
    return 0;
}

/* ---- Any kind ---- */

/* One tight loop for each type and kind. `out` need not be aligned. */
#define GENERATE(type, real_to)                                                                    \
    for (; i < count; i++) {                                                                       \
        uint64_t bits = kb_generator_bits(&gen, first + i);                                        \
        type value = reals ? (type)real_to(kb_generator_real(&gen, bits))                          \
                           : (type)kb_generator_whole(&gen, bits);                                 \
        memcpy(out + i * sizeof value, &value, sizeof value);                                      \
    }

static inline int64_t round_down(double value)
{
    return (int64_t)floor(value);
}

static void generate(const kb_generator *from, size_t first, size_t count, char *out)
{
    size_t i = count >= BLOCK ? generate_vectors(from, first, count, out) : 0;
    const kb_generator gen = *from;
    const int reals = gen.kind == KB_FILL_UNIFORM;
    switch (gen.element) {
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
    enum { CACHED = 16384 };
    const uint32_t word = KB_POISON;
    size_t done = KB_MIN(size, sizeof word);
    for (size_t i = 0; i < done; i++)
        out[i] = ((const char *)&word)[(offset + i) % sizeof word];
    for (; done < size; done += KB_MIN(done, CACHED))
        memcpy(out + done, out, KB_MIN(KB_MIN(done, CACHED), size - done));
}

void kb_generator_bytes(const kb_generator *generator, size_t offset, size_t size, void *out)
{
    if (generator->kind == KB_FILL_POISON) {
        poison(offset, size, out);
        return;
    }
    if (generator->kind == KB_FILL_INTEGERS && generator->first == 0 && generator->choices == 1) {
        memset(out, 0, size);
        return;
    }
    int shift = __builtin_ctzl(kb_element_size(generator->element));
    size_t count = size >> shift, rest = size - (count << shift);
    generate(generator, offset >> shift, count, out);
    if (rest) {
        char last[8];
        generate(generator, (offset >> shift) + count, 1, last);
        memcpy((char *)out + size - rest, last, rest);
    }
}

void kb_fill_bytes(const kb_fill *fill, size_t offset, size_t size, void *out)
{
    kb_generator generator = kb_generator_of(fill);
    kb_generator_bytes(&generator, offset, size, out);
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

double kb_generator_any_value(const kb_generator *generator, size_t index)
{
    union {
        uint8_t u8;
        int32_t i32;
        uint32_t u32;
        int64_t i64;
        float f32;
        double f64;
    } value = {.i64 = 0};
    size_t size = kb_element_size(generator->element);
    kb_generator_bytes(generator, index * size, size, &value);
    return kb_element_load(generator->element, &value, 0);
}

double kb_fill_value(const kb_fill *fill, size_t index)
{
    kb_generator generator = kb_generator_of(fill);
    return kb_generator_value(&generator, index);
}
