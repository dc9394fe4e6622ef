/* math.h, CUDA's additions to it, and the floating-point intrinsics. */
#pragma once

#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VALF __builtin_inff()
#define HUGE_VAL __builtin_inf()

KB_ANYWHERE float kb_math(int function, float a, float b = 0)
{
    return __kb_math32(function, a, b);
}
KB_ANYWHERE double kb_math(int function, double a, double b = 0)
{
    return __kb_math64(function, a, b);
}

/* Exists only for arithmetic types, which leaves all other overloads to the learner. */
template <bool> struct kb_double_if {
};
template <> struct kb_double_if<true> {
    typedef double type;
};
template <class _First, class _Second>
struct kb_operands : kb_double_if<__is_arithmetic(_First) && __is_arithmetic(_Second)> {
};
template <class _First, class _Second = int>
using kb_if_arithmetic = typename kb_operands<_First, _Second>::type;

/* These define namef() and the overloads of name() from one expression. As in C++, integers and
 * mixed operands are computed as doubles. */
#define KB_REAL1(name, value)                                                                      \
    KB_LIBRARY float name##f(float a)                                                              \
    {                                                                                              \
        return value;                                                                              \
    }                                                                                              \
    KB_LIBRARY float name(float a)                                                                 \
    {                                                                                              \
        return value;                                                                              \
    }                                                                                              \
    KB_LIBRARY double name(double a)                                                               \
    {                                                                                              \
        return value;                                                                              \
    }                                                                                              \
    template <class _First> KB_LIBRARY kb_if_arithmetic<_First> name(_First a)                     \
    {                                                                                              \
        return name((double)a);                                                                    \
    }

#define KB_REAL2(name, value)                                                                      \
    KB_LIBRARY float name##f(float a, float b)                                                     \
    {                                                                                              \
        return value;                                                                              \
    }                                                                                              \
    KB_LIBRARY float name(float a, float b)                                                        \
    {                                                                                              \
        return value;                                                                              \
    }                                                                                              \
    KB_LIBRARY double name(double a, double b)                                                     \
    {                                                                                              \
        return value;                                                                              \
    }                                                                                              \
    template <class _First, class _Second>                                                         \
    KB_LIBRARY kb_if_arithmetic<_First, _Second> name(_First a, _Second b)                         \
    {                                                                                              \
        return name((double)a, (double)b);                                                         \
    }

#define KB_UNARY(name, NAME) KB_REAL1(name, kb_math(KB_MATH_##NAME, a))
#define KB_BINARY(name, NAME) KB_REAL2(name, kb_math(KB_MATH_##NAME, a, b))

/* clang-format off */
KB_UNARY(acos, ACOS) KB_UNARY(acosh, ACOSH) KB_UNARY(asin, ASIN) KB_UNARY(asinh, ASINH)
KB_UNARY(atan, ATAN) KB_UNARY(atanh, ATANH) KB_UNARY(cbrt, CBRT) KB_UNARY(ceil, CEIL)
KB_UNARY(cos, COS) KB_UNARY(cosh, COSH) KB_UNARY(cospi, COSPI) KB_UNARY(erf, ERF)
KB_UNARY(erfc, ERFC) KB_UNARY(erfinv, ERFINV) KB_UNARY(erfcinv, ERFCINV) KB_UNARY(exp, EXP)
KB_UNARY(exp2, EXP2) KB_UNARY(exp10, EXP10) KB_UNARY(expm1, EXPM1) KB_UNARY(floor, FLOOR)
KB_UNARY(lgamma, LGAMMA) KB_UNARY(log, LOG) KB_UNARY(log2, LOG2) KB_UNARY(log10, LOG10)
KB_UNARY(log1p, LOG1P) KB_UNARY(logb, LOGB) KB_UNARY(nearbyint, RINT) KB_UNARY(rint, RINT)
KB_UNARY(round, ROUND) KB_UNARY(rsqrt, RSQRT) KB_UNARY(sin, SIN) KB_UNARY(sinh, SINH)
KB_UNARY(sinpi, SINPI) KB_UNARY(sqrt, SQRT) KB_UNARY(tan, TAN) KB_UNARY(tanh, TANH)
KB_UNARY(tgamma, TGAMMA) KB_UNARY(trunc, TRUNC)
KB_BINARY(atan2, ATAN2) KB_BINARY(copysign, COPYSIGN) KB_BINARY(fmod, FMOD)
KB_BINARY(hypot, HYPOT) KB_BINARY(pow, POW) KB_BINARY(remainder, REMAINDER)

KB_REAL1(fabs, __builtin_elementwise_abs(a))
KB_REAL1(rcbrt, 1 / cbrt(a))
KB_REAL1(normcdf, erfc(a * (decltype(a))-M_SQRT1_2) / 2)
KB_REAL1(normcdfinv, erfcinv(2 * a) * (decltype(a))-M_SQRT2)
KB_REAL2(fmin, __builtin_elementwise_min(a, b))
KB_REAL2(fmax, __builtin_elementwise_max(a, b))
KB_REAL2(fdim, kb_pick(a <= b, (decltype(a))0, a - b))
KB_REAL2(rhypot, 1 / hypot(a, b))
KB_REAL2(nextafter, kb_math(sizeof a == 4 ? KB_MATH_NEXTAFTER32 : KB_MATH_NEXTAFTER64, a, b))

/* CUDA has a power of a float to an integer, which stays a float. */
KB_LIBRARY float pow(float a, int b) { return powf(a, b); }

#define KB_OTHER_SHAPES(Real, f, fused) \
    KB_LIBRARY Real fma##f(Real a, Real b, Real c) { return fused(a, b, c); } \
    KB_LIBRARY Real ldexp##f(Real a, int b) { return kb_math(KB_MATH_LDEXP, a, (Real)b); } \
    KB_LIBRARY Real scalbn##f(Real a, int b) { return ldexp##f(a, b); } \
    KB_LIBRARY int ilogb##f(Real a) { return kb_pick(a != a, INT_MIN, (int)logb(a)); } \
    KB_LIBRARY long lrint##f(Real a) { return rint(a); } \
    KB_LIBRARY long lround##f(Real a) { return round(a); } \
    KB_LIBRARY long long llrint##f(Real a) { return rint(a); } \
    KB_LIBRARY long long llround##f(Real a) { return round(a); } \
    KB_LIBRARY void sincos##f(Real a, Real *s, Real *c) { *s = sin(a), *c = cos(a); } \
    KB_LIBRARY void sincospi##f(Real a, Real *s, Real *c) { *s = sinpi(a), *c = cospi(a); } \
    KB_LIBRARY Real modf##f(Real a, Real *whole) { \
        *whole = trunc(a); \
        return copysign(kb_pick(a == trunc(a), (Real)0, a - trunc(a)), a); \
    } \
    KB_LIBRARY Real frexp##f(Real a, int *exponent) { \
        *exponent = kb_pick((a != 0) & (fabs(a) < INFINITY), (int)(logb(a) + 1), 0); \
        return ldexp##f(a, -*exponent); \
    }
KB_OTHER_SHAPES(float, f, __builtin_fmaf)
KB_OTHER_SHAPES(float, , __builtin_fmaf)
KB_OTHER_SHAPES(double, , __builtin_fma)

template <class _First> KB_LIBRARY kb_if_arithmetic<_First> ldexp(_First a, int b) {
    return ldexp((double)a, b);
}

template <class _First, class _Second, class _Third>
KB_LIBRARY kb_if_arithmetic<_First, _Second> fma(_First a, _Second b, _Third c) {
    return __builtin_fma(a, b, c);
}

#define KB_TEST(name, value) \
    template <class _Real, class = kb_if_arithmetic<_Real>> \
    KB_LIBRARY bool name(_Real a) { return value; }
KB_TEST(isnan, a != a) KB_TEST(__isnanf, a != a)
KB_TEST(isinf, fabs(a) == INFINITY) KB_TEST(__isinff, fabs(a) == INFINITY)
KB_TEST(isfinite, fabs(a) < INFINITY) KB_TEST(signbit, KB_BITS(long, (double)a) < 0)

#define KB_C_TESTS(Real, f) \
    KB_DEVICE int __finite##f(Real a) { return isfinite(a); } \
    KB_DEVICE int __signbit##f(Real a) { return signbit(a); }
KB_C_TESTS(float, f) KB_C_TESTS(double, )
KB_DEVICE int __isnan(double a) { return isnan(a); }
KB_DEVICE int __isinf(double a) { return isinf(a); }

KB_LIBRARY float nanf(const char *) { return NAN; }
KB_LIBRARY double nan(const char *) { return NAN; }
KB_DEVICE float norm3df(float a, float b, float c) { return sqrtf(a * a + b * b + c * c); }
KB_DEVICE float rnorm3df(float a, float b, float c) { return rsqrtf(a * a + b * b + c * c); }

#define KB_FAST(NAME, a) __kb_math32(KB_MATH_FAST_##NAME, a, 0)
KB_DEVICE float __expf(float a) { return KB_FAST(EXP2, a * (float)M_LOG2E); }
KB_DEVICE float __exp10f(float a) { return KB_FAST(EXP2, a * (float)(M_LN10 / M_LN2)); }
KB_DEVICE float __log2f(float a) { return KB_FAST(LOG2, a); }
KB_DEVICE float __logf(float a) { return KB_FAST(LOG2, a) * (float)M_LN2; }
KB_DEVICE float __log10f(float a) { return KB_FAST(LOG2, a) * (float)(M_LN2 / M_LN10); }
KB_DEVICE float __powf(float a, float b) { return KB_FAST(EXP2, b * KB_FAST(LOG2, a)); }
KB_DEVICE float __sinf(float a) { return KB_FAST(SIN, a); }
KB_DEVICE float __cosf(float a) { return KB_FAST(COS, a); }
KB_DEVICE void __sincosf(float a, float *s, float *c) { *s = __sinf(a), *c = __cosf(a); }
KB_DEVICE float __fdividef(float a, float b) { return a * KB_FAST(RECIPROCAL, b); }
KB_DEVICE float fdividef(float a, float b) { return a / b; }
KB_DEVICE float __tanf(float a) { return __fdividef(__sinf(a), __cosf(a)); }
KB_DEVICE float __tanhf(float a) { return tanhf(a); }
KB_DEVICE float __saturatef(float a) { return fminf(fmaxf(a, 0), 1); }
KB_DEVICE float __frsqrt_rn(float a) { return rsqrtf(a); }
KB_DEVICE float __fmaf_rn(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
KB_DEVICE double __fma_rn(double a, double b, double c) { return __builtin_fma(a, b, c); }

/* People call these to keep a product and a sum from being fused. */
KB_DEVICE float __kb_rounded(float a) { return __builtin_canonicalizef(a); }
KB_DEVICE double __kb_rounded(double a) { return __builtin_canonicalize(a); }
#define KB_UNFUSED(Real, name, op) \
    KB_DEVICE Real name(Real a, Real b) { return __kb_rounded(__kb_rounded(a) op __kb_rounded(b)); }
#define KB_NEAREST(Real, f) \
    KB_UNFUSED(Real, __##f##add_rn, +) KB_UNFUSED(Real, __##f##sub_rn, -) \
    KB_UNFUSED(Real, __##f##mul_rn, *) KB_UNFUSED(Real, __##f##div_rn, /) \
    KB_DEVICE Real __##f##rcp_rn(Real a) { return 1 / a; } \
    KB_DEVICE Real __##f##sqrt_rn(Real a) { return sqrt(a); }
KB_NEAREST(float, f)
KB_NEAREST(double, d)

#define KB_DIRECTED(Real, f, operate, way, WAY) \
    KB_DEVICE Real __##f##add##way(Real a, Real b) { return operate(KB_DIRECTED_ADD, WAY, a, b); } \
    KB_DEVICE Real __##f##sub##way(Real a, Real b) { return operate(KB_DIRECTED_ADD, WAY, a, -b); } \
    KB_DEVICE Real __##f##mul##way(Real a, Real b) { return operate(KB_DIRECTED_MULTIPLY, WAY, a, b); } \
    KB_DEVICE Real __##f##div##way(Real a, Real b) { return operate(KB_DIRECTED_DIVIDE, WAY, a, b); } \
    KB_DEVICE Real __##f##rcp##way(Real a) { return operate(KB_DIRECTED_DIVIDE, WAY, 1, a); } \
    KB_DEVICE Real __##f##sqrt##way(Real a) { return operate(KB_DIRECTED_SQRT, WAY, a); }

/* Each half of a 64-bit integer is exact as a double, and to round twice one way is to round once. */
#define KB_DIRECTED_FROM(name, Integer, way) \
    KB_DEVICE double __##name##2double##way(Integer a) { return __dadd##way(a >> 32 << 32, (unsigned)a); } \
    KB_DEVICE float __##name##2float##way(Integer a) { return __double2float##way(__##name##2double##way(a)); }
#define KB_DIRECTION(way, WAY) \
    KB_DIRECTED(float, f, __kb_directed32, way, WAY) \
    KB_DIRECTED(double, d, __kb_directed64, way, WAY) \
    KB_DEVICE float __fmaf##way(float a, float b, float c) { return __kb_directed32(KB_DIRECTED_FMA, WAY, a, b, c); } \
    KB_DEVICE double __fma##way(double a, double b, double c) { return __kb_directed64(KB_DIRECTED_FMA, WAY, a, b, c); } \
    KB_DEVICE float __double2float##way(double a) { return __kb_directed64(KB_DIRECTED_TO_FLOAT, WAY, a); } \
    KB_DEVICE float __int2float##way(int a) { return __double2float##way(a); } \
    KB_DEVICE float __uint2float##way(unsigned a) { return __double2float##way(a); } \
    KB_DIRECTED_FROM(ll, long long, way) KB_DIRECTED_FROM(ull, unsigned long long, way)
KB_DIRECTION(_rz, KB_ROUND_TO_ZERO) KB_DIRECTION(_ru, KB_ROUND_UP) KB_DIRECTION(_rd, KB_ROUND_DOWN)

/* The simulator's conversion to an integer saturates, as these must. */
#define KB_CONVERSIONS(Real, name, Integer) \
    KB_DEVICE Integer __##Real##2##name##_rn(Real a) { return rint(a); } \
    KB_DEVICE Integer __##Real##2##name##_rz(Real a) { return trunc(a); } \
    KB_DEVICE Integer __##Real##2##name##_ru(Real a) { return ceil(a); } \
    KB_DEVICE Integer __##Real##2##name##_rd(Real a) { return floor(a); } \
    KB_DEVICE Real __##name##2##Real##_rn(Integer a) { return a; }
KB_CONVERSIONS(float, int, int) KB_CONVERSIONS(float, uint, unsigned)
KB_CONVERSIONS(float, ll, long long) KB_CONVERSIONS(float, ull, unsigned long long)
KB_CONVERSIONS(double, int, int) KB_CONVERSIONS(double, uint, unsigned)
KB_CONVERSIONS(double, ll, long long) KB_CONVERSIONS(double, ull, unsigned long long)
KB_DEVICE float __double2float_rn(double a) { return a; }

#define KB_REINTERPRET(Real, name, Integer) \
    KB_DEVICE Integer __##Real##_as_##name(Real a) { return KB_BITS(Integer, a); } \
    KB_DEVICE Real __##name##_as_##Real(Integer a) { return KB_BITS(Real, a); }
KB_REINTERPRET(float, int, int)
KB_REINTERPRET(float, uint, unsigned)
KB_REINTERPRET(double, longlong, long long)
KB_DEVICE int __double2hiint(double a) { return KB_BITS(uint64_t, a) >> 32; }
KB_DEVICE int __double2loint(double a) { return KB_BITS(uint64_t, a); }
KB_DEVICE double __hiloint2double(int high, int low) {
    return KB_BITS(double, (uint64_t)high << 32 | (unsigned)low);
}
/* clang-format on */
