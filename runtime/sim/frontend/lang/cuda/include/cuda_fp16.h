/* Half precision in software: each operation widens to float, and rounds its result back. */
#pragma once
#pragma clang system_header

/* clang-format off */
KB_ANYWHERE unsigned short kb_half_bits(float a, int rounding = KB_ROUND_NEAREST) {
    return __kb_math32(KB_MATH_TO_HALF, a, rounding);
}

struct __half_raw { unsigned short x; };
struct __align__(4) __half2_raw { unsigned short x, y; };

struct __half {
    unsigned short bits;
    __half() = default;
    template <class _Value, class = kb_if_arithmetic<_Value>>
    KB_ANYWHERE __half(_Value a) : bits(kb_math(KB_MATH_TO_HALF, a + -0.0f)) {}
    KB_ANYWHERE operator float() const { return __kb_math32(KB_MATH_FROM_HALF, bits, 0); }
    KB_ANYWHERE constexpr __half(__half_raw raw) : bits(raw.x) {}
    KB_ANYWHERE operator __half_raw() const { return {bits}; }
    /* Templates, so that the type stays trivial, and these are chosen only for a volatile one. */
    template <int = 0> KB_ANYWHERE void operator=(__half a) volatile { bits = a.bits; }
    template <int = 0> KB_ANYWHERE __half(const volatile __half &a) : bits(a.bits) {}
};

struct __align__(4) __half2 {
    __half x, y;
    __half2() = default;
    KB_ANYWHERE constexpr __half2(const __half &x, const __half &y) : x(x), y(y) {}
    KB_ANYWHERE __half2(__half2_raw raw) : x(__half_raw{raw.x}), y(__half_raw{raw.y}) {}
    KB_ANYWHERE operator __half2_raw() const { return {x.bits, y.bits}; }
};

typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;

KB_ANYWHERE half __ushort_as_half(unsigned short a) { return KB_BITS(half, a); }
KB_ANYWHERE half __short_as_half(short a) { return KB_BITS(half, a); }
KB_ANYWHERE unsigned short __half_as_ushort(half a) { return a.bits; }
KB_ANYWHERE short __half_as_short(half a) { return a.bits; }
KB_ANYWHERE float __half2float(half a) { return a; }
KB_ANYWHERE half __float2half(float a) { return a; }
KB_ANYWHERE half __double2half(double a) { return a; }

#define KB_HALF_INTEGER(Integer, name, suffix, whole) \
    KB_ANYWHERE half __##name##2half##suffix(Integer a) { return __float2half##suffix(a); } \
    KB_ANYWHERE Integer __half2##name##suffix(half a) { return whole(a); }
#define KB_HALF_ROUNDING(suffix, rounding, whole) \
    KB_ANYWHERE half __float2half##suffix(float a) { return KB_BITS(half, kb_half_bits(a, rounding)); } \
    KB_HALF_INTEGER(int, int, suffix, whole) KB_HALF_INTEGER(unsigned, uint, suffix, whole) \
    KB_HALF_INTEGER(short, short, suffix, whole) KB_HALF_INTEGER(unsigned short, ushort, suffix, whole) \
    KB_HALF_INTEGER(long long, ll, suffix, whole) KB_HALF_INTEGER(unsigned long long, ull, suffix, whole)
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
KB_ANYWHERE half2 __lows2half2(half2 a, half2 b) { return {a.x, b.x}; }
KB_ANYWHERE half2 __highs2half2(half2 a, half2 b) { return {a.y, b.y}; }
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

#define KB_HALF_UNFUSED(Type, two) \
    KB_ANYWHERE Type __hadd##two##_rn(Type a, Type b) { return a + b; } \
    KB_ANYWHERE Type __hsub##two##_rn(Type a, Type b) { return a - b; } \
    KB_ANYWHERE Type __hmul##two##_rn(Type a, Type b) { return a * b; }
KB_HALF_UNFUSED(half, ) KB_HALF_UNFUSED(half2, 2)

#define KB_HALF_STEP(Type, op, value) \
    KB_ANYWHERE Type &operator op(Type &a) { return a = value; } \
    KB_ANYWHERE Type operator op(Type &a, int) { Type before = a; a = value; return before; }
KB_HALF_STEP(half, ++, a + half(1)) KB_HALF_STEP(half2, ++, a + half2(1, 1))
KB_HALF_STEP(half, --, a - half(1)) KB_HALF_STEP(half2, --, a - half2(1, 1))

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
KB_HALF_UNARY(operator+, operator+, a) KB_HALF_UNARY(operator-, operator-, __hneg(a)) KB_HALF_UNARY(hrcp, h2rcp, 1 / (float)a)
KB_HALF_MATH(ceil) KB_HALF_MATH(cos) KB_HALF_MATH(exp) KB_HALF_MATH(exp2) KB_HALF_MATH(exp10)
KB_HALF_MATH(floor) KB_HALF_MATH(log) KB_HALF_MATH(log2) KB_HALF_MATH(log10) KB_HALF_MATH(rint)
KB_HALF_MATH(rsqrt) KB_HALF_MATH(sin) KB_HALF_MATH(sqrt) KB_HALF_MATH(tanh) KB_HALF_MATH(trunc)

KB_ANYWHERE bool kb_unordered(float a, float b) { return (a != a) | (b != b); }
#define KB_HALF_COMPARISON(name, op) \
    KB_ANYWHERE bool __h##name(half a, half b) { return ((float)a op (float)b) & !kb_unordered(a, b); } \
    KB_ANYWHERE bool operator op(half a, half b) { return (float)a op (float)b; } \
    KB_ANYWHERE bool operator op(half2 a, half2 b) { return (a.x op b.x) & (a.y op b.y); } \
    KB_ANYWHERE half2 __h##name##2(half2 a, half2 b) { return {__h##name(a.x, b.x), __h##name(a.y, b.y)}; } \
    KB_ANYWHERE bool __hb##name##2(half2 a, half2 b) { return __h##name(a.x, b.x) & __h##name(a.y, b.y); } \
    KB_ANYWHERE bool __h##name##u(half a, half b) { return (a op b) | kb_unordered(a, b); }
KB_HALF_COMPARISON(eq, ==) KB_HALF_COMPARISON(ne, !=) KB_HALF_COMPARISON(lt, <)
KB_HALF_COMPARISON(le, <=) KB_HALF_COMPARISON(gt, >) KB_HALF_COMPARISON(ge, >=)

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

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
