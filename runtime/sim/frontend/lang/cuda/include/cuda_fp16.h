/* Half precision in software: each operation widens to float, and rounds its result back. */
#pragma once

/* clang-format off */
KB_ANYWHERE unsigned short kb_half_bits(float a, int rounding = KB_ROUND_NEAREST) {
    return __kb_math32(KB_MATH_TO_HALF, a, rounding);
}

struct __half {
    unsigned short bits;
    __half() = default;
    template <class _Value, class = kb_if_arithmetic<_Value>>
    KB_ANYWHERE __half(_Value a) : bits(kb_math(KB_MATH_TO_HALF, a + -0.0f)) {}
    KB_ANYWHERE operator float() const { return __kb_math32(KB_MATH_FROM_HALF, bits, 0); }
};

struct __align__(4) __half2 {
    __half x, y;
};

typedef __half half;
typedef __half2 half2;

KB_ANYWHERE half __ushort_as_half(unsigned short a) { return KB_BITS(half, a); }
KB_ANYWHERE half __short_as_half(short a) { return KB_BITS(half, a); }
KB_ANYWHERE unsigned short __half_as_ushort(half a) { return a.bits; }
KB_ANYWHERE short __half_as_short(half a) { return a.bits; }
KB_ANYWHERE float __half2float(half a) { return a; }
KB_ANYWHERE half __float2half(float a) { return a; }
KB_ANYWHERE half __double2half(double a) { return a; }

#define KB_HALF_ROUNDING(suffix, rounding, whole) \
    KB_ANYWHERE half __float2half##suffix(float a) { return KB_BITS(half, kb_half_bits(a, rounding)); } \
    KB_ANYWHERE half __int2half##suffix(int a) { return __float2half##suffix(a); } \
    KB_ANYWHERE half __uint2half##suffix(unsigned a) { return __float2half##suffix(a); } \
    KB_ANYWHERE int __half2int##suffix(half a) { return whole(a); } \
    KB_ANYWHERE unsigned __half2uint##suffix(half a) { return whole(a); }
KB_HALF_ROUNDING(_rn, KB_ROUND_NEAREST, rintf) KB_HALF_ROUNDING(_rz, KB_ROUND_TO_ZERO, truncf)
KB_HALF_ROUNDING(_ru, KB_ROUND_UP, ceilf) KB_HALF_ROUNDING(_rd, KB_ROUND_DOWN, floorf)

KB_ANYWHERE half2 make_half2(half x, half y) { return {x, y}; }
KB_ANYWHERE half2 __halves2half2(half x, half y) { return {x, y}; }
KB_ANYWHERE half2 __half2half2(half a) { return {a, a}; }
KB_ANYWHERE half2 __floats2half2_rn(float x, float y) { return {x, y}; }
KB_ANYWHERE half2 __float2half2_rn(float a) { return {a, a}; }
KB_ANYWHERE half2 __float22half2_rn(float2 a) { return {a.x, a.y}; }
KB_ANYWHERE float2 __half22float2(half2 a) { return {a.x, a.y}; }
KB_ANYWHERE half2 __lowhigh2highlow(half2 a) { return {a.y, a.x}; }
KB_ANYWHERE half2 __low2half2(half2 a) { return {a.x, a.x}; }
KB_ANYWHERE half2 __high2half2(half2 a) { return {a.y, a.y}; }
KB_ANYWHERE half __low2half(half2 a) { return a.x; }
KB_ANYWHERE half __high2half(half2 a) { return a.y; }
KB_ANYWHERE float __low2float(half2 a) { return a.x; }
KB_ANYWHERE float __high2float(half2 a) { return a.y; }

#define KB_HALF_BINARY(name, value) \
    KB_ANYWHERE half name(half a, half b) { return value; } \
    KB_ANYWHERE half2 name##2(half2 a, half2 b) { return {name(a.x, b.x), name(a.y, b.y)}; }
#define KB_HALF_OPERATOR(Type, op, name) \
    KB_ANYWHERE Type operator op(Type a, Type b) { return name(a, b); } \
    KB_ANYWHERE Type &operator op##=(Type &a, Type b) { return a = name(a, b); }
#define KB_HALF_ARITHMETIC(name, op) \
    KB_HALF_BINARY(name, (float)a op (float)b) \
    KB_HALF_OPERATOR(half, op, name) KB_HALF_OPERATOR(half2, op, name##2)
KB_HALF_ARITHMETIC(__hadd, +) KB_HALF_ARITHMETIC(__hsub, -)
KB_HALF_ARITHMETIC(__hmul, *) KB_HALF_ARITHMETIC(__hdiv, /)
KB_HALF_BINARY(__hmin, fminf(a, b)) KB_HALF_BINARY(__hmax, fmaxf(a, b))
KB_ANYWHERE half2 __h2div(half2 a, half2 b) { return a / b; }

/* In double, so that the result is rounded only once. */
KB_ANYWHERE half __hfma(half a, half b, half c) { return __builtin_fma((float)a, (float)b, (float)c); }
KB_ANYWHERE half2 __hfma2(half2 a, half2 b, half2 c) {
    return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}

#define KB_HALF_UNARY(name, paired, value) \
    KB_ANYWHERE half name(half a) { return value; } \
    KB_ANYWHERE half2 paired(half2 a) { return {name(a.x), name(a.y)}; }
#define KB_HALF_MATH(name) KB_HALF_UNARY(h##name, h2##name, name##f(a))
KB_HALF_UNARY(__hneg, __hneg2, __ushort_as_half(a.bits ^ 0x8000))
KB_HALF_UNARY(__habs, __habs2, __ushort_as_half(a.bits & 0x7fff))
KB_HALF_UNARY(operator-, operator-, __hneg(a)) KB_HALF_UNARY(hrcp, h2rcp, 1 / (float)a)
KB_HALF_MATH(ceil) KB_HALF_MATH(cos) KB_HALF_MATH(exp) KB_HALF_MATH(exp2) KB_HALF_MATH(exp10)
KB_HALF_MATH(floor) KB_HALF_MATH(log) KB_HALF_MATH(log2) KB_HALF_MATH(log10) KB_HALF_MATH(rint)
KB_HALF_MATH(rsqrt) KB_HALF_MATH(sin) KB_HALF_MATH(sqrt) KB_HALF_MATH(tanh) KB_HALF_MATH(trunc)

#define KB_HALF_COMPARISON(name, op) \
    KB_ANYWHERE bool __h##name(half a, half b) { return (float)a op (float)b; } \
    KB_ANYWHERE bool operator op(half a, half b) { return __h##name(a, b); } \
    KB_ANYWHERE half2 __h##name##2(half2 a, half2 b) { return {a.x op b.x, a.y op b.y}; }
KB_HALF_COMPARISON(eq, ==) KB_HALF_COMPARISON(ne, !=) KB_HALF_COMPARISON(lt, <)
KB_HALF_COMPARISON(le, <=) KB_HALF_COMPARISON(gt, >) KB_HALF_COMPARISON(ge, >=)
KB_ANYWHERE bool __hisnan(half a) { return isnan((float)a); }
KB_ANYWHERE int __hisinf(half a) { return (a.bits == 0x7c00) - (a.bits == 0xfc00); }

#define KB_HALF_SHUFFLE(name) \
    KB_DEVICE half name(unsigned mask, half a, unsigned selector, int width = 32) { \
        return __ushort_as_half(name(mask, a.bits, selector, width)); \
    } \
    KB_DEVICE half2 name(unsigned mask, half2 a, unsigned selector, int width = 32) { \
        return KB_BITS(half2, name(mask, KB_BITS(unsigned, a), selector, width)); \
    }
KB_HALF_SHUFFLE(__shfl_sync) KB_HALF_SHUFFLE(__shfl_up_sync)
KB_HALF_SHUFFLE(__shfl_down_sync) KB_HALF_SHUFFLE(__shfl_xor_sync)

/* Declared only: a kernel that uses these is not checked. */
__device__ half atomicAdd(half *, half), __hadd_sat(half, half), __hsub_sat(half, half),
    __hmul_sat(half, half), __hfma_sat(half, half, half), __hfma_relu(half, half, half);
__device__ half2 atomicAdd(half2 *, half2), __hadd2_sat(half2, half2), __hsub2_sat(half2, half2),
    __hmul2_sat(half2, half2), __hfma2_sat(half2, half2, half2), __hfma2_relu(half2, half2, half2);
/* clang-format on */
