/* Half precision, in software. */
#pragma once
#pragma clang system_header

/* clang-format off */
template <bool _Truth> using kb_if = typename kb_double_if<_Truth>::type;
template <class _Value> using kb_if_number = kb_if<kb_is_number<_Value>>;

/* A number that rounds to 16 bits as `a` does. An integer too long for a double keeps one bit in
 * place of its lowest eleven. */
template <class _Value> KB_ANYWHERE auto kb_as_real(_Value a) {
    if constexpr (__is_same(_Value, float))
        return a;
    else if constexpr (sizeof a < 8 || !kb_is_integer<_Value>)
        return (double)a;
    else
        return kb_pick(fabs((double)a) < 0x1p53, (double)a, (double)(a >> 11 | ((a & 0x7ff) != 0)) * 0x1p11);
}

/* As on a GPU, NaN gives 0, or the top bit of 64. */
template <class _Integer> KB_ANYWHERE _Integer kb_saturate(float a) {
    constexpr uint64_t most = ~0ul >> (64 - 8 * sizeof(_Integer) + kb_is_signed<_Integer>);
    constexpr float limit = 2.f * (most / 2 + 1), least = kb_is_signed<_Integer> ? -limit : 0;
    uint64_t whole = (_Integer)kb_pick(a < limit, fmaxf(a, least), 0.f);
    return whole | most * (a >= limit) | (uint64_t)((a != a) & (sizeof(_Integer) == 8)) << 63;
}
/* clang-format on */

#define KB_ONE __half
#define KB_TWO __half2
#define KB_NAMED(before, after) before##half##after
#define KB_ONE_RAW __half_raw
#define KB_TWO_RAW __half2_raw
#define KB_OTHER __nv_bfloat16
#define KB_NARROW KB_MATH_TO_HALF
#define KB_WIDEN(bits) __kb_math32(KB_MATH_FROM_HALF, bits, 0)
#define KB_FUSED(a, b, c) __builtin_fma(a, b, c) /* in double */
#define KB_ADDITION KB_ATOMIC_HALF_ADD
#define KB_HAS_OPERATORS !defined(__CUDA_NO_HALF_OPERATORS__)
#define KB_PAIR_HAS_OPERATORS !defined(__CUDA_NO_HALF2_OPERATORS__)
#include "kb_float16.h"

typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

KB_ANYWHERE half2 __half2half2(half a)
{
    return {a, a};
}

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
