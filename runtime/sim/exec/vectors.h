/* The quick paths are plain loops over lanes, compiled once for each vector unit. */
#ifndef KB_SIM_EXEC_VECTORS_H
#define KB_SIM_EXEC_VECTORS_H

#include <string.h>

#include "sim/exec/machine.h"

/* Lanes are taken 16 at a time, since a warp often holds two rows of a tile. */
enum { SIM_HALF = SIM_LANES / 2, SIM_WHOLE_HALF = (1 << SIM_HALF) - 1 };

#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__)
#include <immintrin.h>

#define SIM_FOR_AVX2 __attribute__((target("avx2,fma,bmi,bmi2")))
#define SIM_FOR_AVX512 __attribute__((target("avx512vl,avx512bw,avx512dq,avx2,fma,bmi,bmi2")))
#define SIM_SPREAD_OUT(...) __VA_ARGS__

/* Defines `type name parameters` as `body(unit, arguments...)`, for the launch's unit. */
#define SIM_FOR_EACH_UNIT(launch, type, name, parameters, body, arguments)                         \
    SIM_FOR_AVX512 static type name##_avx512 parameters                                            \
    {                                                                                              \
        return body(SIM_AVX512, SIM_SPREAD_OUT arguments);                                         \
    }                                                                                              \
    SIM_FOR_AVX2 static type name##_avx2 parameters                                                \
    {                                                                                              \
        return body(SIM_AVX2, SIM_SPREAD_OUT arguments);                                           \
    }                                                                                              \
    __attribute__((noinline)) static type name##_baseline parameters                               \
    {                                                                                              \
        return body(SIM_BASELINE, SIM_SPREAD_OUT arguments);                                       \
    }                                                                                              \
    type name parameters                                                                           \
    {                                                                                              \
        return (launch)->unit == SIM_AVX512 ? name##_avx512 arguments                              \
               : (launch)->unit == SIM_AVX2 ? name##_avx2 arguments                                \
                                            : name##_baseline arguments;                           \
    }

SIM_FOR_AVX512 static inline uint32_t sim_signs_avx512(const uint32_t *words)
{
    return _mm512_movepi32_mask(_mm512_loadu_si512(words));
}

SIM_FOR_AVX2 static inline uint32_t sim_signs_avx2(const uint32_t *words)
{
    return (uint32_t)_mm256_movemask_ps(_mm256_loadu_ps((const float *)words)) |
           (uint32_t)_mm256_movemask_ps(_mm256_loadu_ps((const float *)words + 8)) << 8;
}

SIM_FOR_AVX512 static inline bool sim_are_zero_avx512(const uint32_t *words)
{
    __m512i all = _mm512_loadu_si512(words);
    return _mm512_test_epi32_mask(all, all) == 0;
}

SIM_FOR_AVX2 static inline bool sim_are_zero_avx2(const uint32_t *words)
{
    __m256i any = _mm256_or_si256(_mm256_loadu_si256((const __m256i *)words),
                                  _mm256_loadu_si256((const __m256i *)words + 1));
    return _mm256_testz_si256(any, any);
}

/* The top bits of 16 words. */
SIM_INLINE uint32_t sim_signs(sim_unit unit, const uint32_t *words)
{
    if (unit != SIM_BASELINE)
        return unit == SIM_AVX512 ? sim_signs_avx512(words) : sim_signs_avx2(words);
    uint32_t signs = 0;
    for (unsigned i = 0; i < SIM_HALF; i += 4)
        signs |= (uint32_t)_mm_movemask_ps(_mm_loadu_ps((const float *)words + i)) << i;
    return signs;
}
#else
#define SIM_SPREAD_OUT(...) __VA_ARGS__
#define SIM_FOR_EACH_UNIT(launch, type, name, parameters, body, arguments)                         \
    type name parameters                                                                           \
    {                                                                                              \
        return body(SIM_BASELINE, SIM_SPREAD_OUT arguments);                                       \
    }

SIM_INLINE uint32_t sim_signs(sim_unit unit, const uint32_t *words)
{
    uint32_t signs = 0;
    (void)unit;
    for (unsigned i = 0; i < SIM_HALF; i++)
        signs |= sim_lane_bit[i] & (0 - (words[i] >> 31));
    return signs;
}
#endif

/* Whether 16 words are. */
SIM_INLINE bool sim_are_zero(sim_unit unit, const uint32_t *words)
{
#ifdef SIM_FOR_AVX2
    if (unit != SIM_BASELINE)
        return unit == SIM_AVX512 ? sim_are_zero_avx512(words) : sim_are_zero_avx2(words);
#endif
    uint32_t any = 0;
    (void)unit;
    for (unsigned i = 0; i < SIM_HALF; i++)
        any |= words[i];
    return any == 0;
}

/* 16 words. memcpy() would move narrower pieces, which a wide load of them must then wait for. */
SIM_INLINE void sim_copy_half(sim_unit unit, void *to, const void *from)
{
    typedef uint32_t __attribute__((vector_size(64), may_alias, aligned(1))) sixteen;
    typedef uint32_t __attribute__((vector_size(32), may_alias, aligned(1))) eight;
    if (unit == SIM_AVX512) {
        *(sixteen *)to = *(const sixteen *)from;
        return;
    }
    ((eight *)to)[0] = ((const eight *)from)[0];
    ((eight *)to)[1] = ((const eight *)from)[1];
}

/* A loop that stays one until it is vectorised: unrolled first, it may be left as scalars. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): `l` is declared here
#define SIM_FOR_LANES(l, count) _Pragma("GCC unroll 1") for (unsigned l = 0; l < (count); l++)

/* Sets `bits` to those of the first `count` lanes, 16 or 32, for which an expression in `l` has its
 * top bit set; or is true. */
#define SIM_FIND_SIGNS(bits, unit, count, word)                                                    \
    do {                                                                                           \
        _Alignas(64) uint32_t found[SIM_LANES];                                                    \
        if ((int)(count) == SIM_HALF) {                                                            \
            SIM_FOR_LANES (l, SIM_HALF)                                                            \
                found[l] = (word);                                                                 \
            (bits) = sim_signs(unit, found);                                                       \
            break;                                                                                 \
        }                                                                                          \
        for (unsigned l = 0; l < (count); l++)                                                     \
            found[l] = (word);                                                                     \
        (bits) = sim_signs(unit, found) | sim_signs(unit, found + SIM_HALF) << SIM_HALF;           \
    } while (0)
#define SIM_FIND_LANES(bits, unit, count, test)                                                    \
    SIM_FIND_SIGNS(bits, unit, count, 0 - (uint32_t)(test))

/* All ones if the mask has that lane. */
SIM_INLINE uint32_t sim_lane_fill(uint32_t mask, unsigned lane)
{
    return 0 - (uint32_t)((mask & sim_lane_bit[lane]) != 0);
}

#endif
