/* min, max and abs, and the integer intrinsics. */
#pragma once

#include "vectors.h"

#define KB_ORDER_IN(space, Result, prefix, First, Second)                                          \
    space Result prefix##min(First a, Second b)                                                    \
    {                                                                                              \
        return __builtin_elementwise_min((Result)a, (Result)b);                                    \
    }                                                                                              \
    space Result prefix##max(First a, Second b)                                                    \
    {                                                                                              \
        return __builtin_elementwise_max((Result)a, (Result)b);                                    \
    }

/* As templates, the host's give way to a program's own. */
#ifdef KB_WHOLE_PROGRAM
#define KB_ORDER(...)                                                                              \
    KB_ORDER_IN(KB_DEVICE, __VA_ARGS__) KB_ORDER_IN(template <int = 0> KB_INLINE, __VA_ARGS__)
#else
#define KB_ORDER(...) KB_ORDER_IN(KB_ANYWHERE, __VA_ARGS__)
#endif

/* Where two types meet, the second of this pair wins. */
#define KB_ORDERS(Weak, Strong)                                                                    \
    KB_ORDER(Weak, , Weak, Weak)                                                                   \
    KB_ORDER(Strong, , Weak, Strong)                                                               \
    KB_ORDER(Strong, , Strong, Weak)                                                               \
    KB_ORDER(Strong, , Strong, Strong)

KB_ORDERS(int, unsigned)
KB_ORDERS(long, unsigned long)
KB_ORDERS(long long, unsigned long long)
KB_ORDERS(float, double)
KB_ORDER(unsigned, u, unsigned, unsigned)
KB_ORDER(long long, ll, long long, long long)
KB_ORDER(unsigned long long, ull, unsigned long long, unsigned long long)

#define KB_ABS(name, Type)                                                                         \
    KB_LIBRARY Type name(Type a)                                                                   \
    {                                                                                              \
        return __builtin_elementwise_abs(a);                                                       \
    }
KB_ABS(abs, int)
KB_ABS(abs, long)
KB_ABS(abs, long long)
KB_ABS(abs, float)
KB_ABS(abs, double)
KB_ABS(labs, long)
KB_ABS(llabs, long long)

/* Declared under LLVM's names because __builtin_clz(0) is undefined. */
__device__ unsigned kb_leading_zeros(unsigned, bool) __asm("llvm.ctlz.i32");
__device__ uint64_t kb_leading_zeros(uint64_t, bool) __asm("llvm.ctlz.i64");

/* clang-format off */
KB_DEVICE int __popc(unsigned a) { return __builtin_popcount(a); }
KB_DEVICE int __popcll(unsigned long long a) { return __builtin_popcountll(a); }
KB_DEVICE int __clz(int a) { return kb_leading_zeros((unsigned)a, false); }
KB_DEVICE int __clzll(long long a) { return kb_leading_zeros((uint64_t)a, false); }
KB_DEVICE int __ffs(int a) { return 32 - __clz(a & -(unsigned)a); }
KB_DEVICE int __ffsll(long long a) { return 64 - __clzll(a & -(uint64_t)a); }
KB_DEVICE unsigned __brev(unsigned a) { return __builtin_bitreverse32(a); }
KB_DEVICE unsigned long long __brevll(unsigned long long a) { return __builtin_bitreverse64(a); }

KB_DEVICE int kb_low24(unsigned a) { return (int)(a << 8) >> 8; }
KB_DEVICE int __mul24(int a, int b) { return (unsigned)kb_low24(a) * kb_low24(b); }
KB_DEVICE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
KB_DEVICE int __mulhi(int a, int b) { return (int64_t)a * b >> 32; }
KB_DEVICE unsigned __umulhi(unsigned a, unsigned b) { return (uint64_t)a * b >> 32; }

KB_DEVICE int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
KB_DEVICE int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
KB_DEVICE unsigned __uhadd(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }
KB_DEVICE unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1); }
KB_DEVICE unsigned __sad(int a, int b, unsigned c) { return c + max(a, b) - min(a, b); }
KB_DEVICE unsigned __usad(unsigned a, unsigned b, unsigned c) { return c + max(a, b) - min(a, b); }
/* clang-format on */

KB_DEVICE unsigned long long __umul64hi(unsigned long long a, unsigned long long b)
{
    uint64_t middle = (a >> 32) * (unsigned)b + __umulhi(a, b);
    uint64_t other = (unsigned)a * (b >> 32) + (unsigned)middle;
    return (a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32);
}

KB_DEVICE long long __mul64hi(long long a, long long b)
{
    return __umul64hi(a, b) - (a >> 63 & b) - (b >> 63 & a);
}

#define KB_FUNNELS(suffix, amount)                                                                 \
    KB_DEVICE unsigned __funnelshift_l##suffix(unsigned low, unsigned high, unsigned shift)        \
    {                                                                                              \
        return ((uint64_t)high << 32 | low) << (amount) >> 32;                                     \
    }                                                                                              \
    KB_DEVICE unsigned __funnelshift_r##suffix(unsigned low, unsigned high, unsigned shift)        \
    {                                                                                              \
        return ((uint64_t)high << 32 | low) >> (amount);                                           \
    }
KB_FUNNELS(, shift & 31)
KB_FUNNELS(c, min(shift, 32u))

KB_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector)
{
    uint64_t bytes = (uint64_t)high << 32 | low;
#define KB_BYTE(i) (unsigned)(uint8_t)(bytes >> (selector >> 4 * i & 7) * 8) << 8 * i
    return KB_BYTE(0) | KB_BYTE(1) | KB_BYTE(2) | KB_BYTE(3);
}

#define KB_BYTE_PRODUCT(Byte, i) (unsigned)(Byte)(a >> 8 * i) * (Byte)(b >> 8 * i)
#define KB_DOT4(Type, Byte)                                                                        \
    KB_DEVICE Type __dp4a(Type a, Type b, Type c)                                                  \
    {                                                                                              \
        return KB_BYTE_PRODUCT(Byte, 0) + KB_BYTE_PRODUCT(Byte, 1) + KB_BYTE_PRODUCT(Byte, 2) +    \
               KB_BYTE_PRODUCT(Byte, 3) + c;                                                       \
    }
KB_DOT4(int, int8_t)
KB_DOT4(unsigned, uint8_t)

/* clang-format off */
KB_DEVICE int __dp4a(char4 a, char4 b, int c) { return __dp4a(KB_BITS(int, a), KB_BITS(int, b), c); }
KB_DEVICE unsigned __dp4a(uchar4 a, uchar4 b, unsigned c) { return __dp4a(KB_BITS(unsigned, a), KB_BITS(unsigned, b), c); }
/* clang-format on */
