/* bfloat16, the upper half of a float, in software. */
#pragma once
#pragma clang system_header

#include "cuda_fp16.h"

#define KB_ONE __nv_bfloat16
#define KB_TWO __nv_bfloat162
#define KB_NAMED(before, after) before##bfloat16##after
#define KB_ONE_RAW __nv_bfloat16_raw
#define KB_TWO_RAW __nv_bfloat162_raw
#define KB_OTHER __half
#define KB_NARROW KB_MATH_TO_BFLOAT16
#define KB_WIDEN(bits) KB_BITS(float, (unsigned)bits << 16)
#define KB_FUSED(a, b, c) kb_math(KB_MATH_ODD_SUM, (double)(a) * (b), (double)(c))
#define KB_ADDITION KB_ATOMIC_BFLOAT16_ADD
#define KB_HAS_OPERATORS !defined(__CUDA_NO_BFLOAT16_OPERATORS__)
#define KB_PAIR_HAS_OPERATORS !defined(__CUDA_NO_BFLOAT162_OPERATORS__)
#include "kb_float16.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

KB_ANYWHERE nv_bfloat162 __bfloat162bfloat162(nv_bfloat16 a)
{
    return {a, a};
}

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
