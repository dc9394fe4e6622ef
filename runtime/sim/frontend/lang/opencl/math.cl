/* Math functions. */

#define BUILTIN_float(name) __builtin_##name##f
#define BUILTIN_double(name) __builtin_##name
#define NEXTAFTER_float(a, b) MATH(float, NEXTAFTER32, a, b)
#define NEXTAFTER_double(a, b) MATH(double, NEXTAFTER64, a, b)
#define BELOW_ONE_float 0x1.fffffep-1f
#define BELOW_ONE_double 0x1.fffffffffffffp-1

#define UNARY(T, name, NAME) DEFINE1(T, name, T, MATH(T, NAME, a, 0))
#define BINARY(T, name, NAME) DEFINE2(T, name, T, T, MATH(T, NAME, a, b))

/* clang-format off */
#define PRIMITIVE_MATH(T, U, S) \
    UNARY(T, acos, ACOS) UNARY(T, acosh, ACOSH) UNARY(T, asin, ASIN) UNARY(T, asinh, ASINH) \
    UNARY(T, atan, ATAN) UNARY(T, atanh, ATANH) UNARY(T, cbrt, CBRT) UNARY(T, ceil, CEIL) \
    UNARY(T, cos, COS) UNARY(T, cosh, COSH) UNARY(T, cospi, COSPI) UNARY(T, erf, ERF) \
    UNARY(T, erfc, ERFC) UNARY(T, exp, EXP) UNARY(T, exp2, EXP2) UNARY(T, exp10, EXP10) \
    UNARY(T, expm1, EXPM1) UNARY(T, floor, FLOOR) UNARY(T, lgamma, LGAMMA) UNARY(T, log, LOG) \
    UNARY(T, log2, LOG2) UNARY(T, log10, LOG10) UNARY(T, log1p, LOG1P) UNARY(T, logb, LOGB) \
    UNARY(T, rint, RINT) UNARY(T, round, ROUND) UNARY(T, rsqrt, RSQRT) UNARY(T, sin, SIN) \
    UNARY(T, sinh, SINH) UNARY(T, sinpi, SINPI) UNARY(T, sqrt, SQRT) UNARY(T, tan, TAN) \
    UNARY(T, tanh, TANH) UNARY(T, tgamma, TGAMMA) UNARY(T, trunc, TRUNC) \
    BINARY(T, atan2, ATAN2) BINARY(T, copysign, COPYSIGN) BINARY(T, fmod, FMOD) \
    BINARY(T, hypot, HYPOT) BINARY(T, pow, POW) BINARY(T, remainder, REMAINDER)
FLOAT_TYPES(PRIMITIVE_MATH)

#define DERIVED_MATH(T, U, S) \
    DEFINE1(T, fabs, T, BUILTIN_##T(fabs)(a)) \
    DEFINE2(T, fmin, T, T, BUILTIN_##T(fmin)(a, b)) SCALAR_SECOND(T, fmin, T) \
    DEFINE2(T, fmax, T, T, BUILTIN_##T(fmax)(a, b)) SCALAR_SECOND(T, fmax, T) \
    DEFINE3(T, fma, T, T, T, BUILTIN_##T(fma)(a, b, c)) \
    DEFINE3(T, mad, T, T, T, fma(a, b, c)) \
    DEFINE1(T, acospi, T, acos(a) / (T)M_PI) \
    DEFINE1(T, asinpi, T, asin(a) / (T)M_PI) \
    DEFINE1(T, atanpi, T, atan(a) / (T)M_PI) \
    DEFINE2(T, atan2pi, T, T, atan2(a, b) / (T)M_PI) \
    DEFINE1(T, tanpi, T, sinpi(a) / cospi(a)) \
    DEFINE2(T, fdim, T, T, pick(a <= b, (T)0, a - b)) \
    DEFINE2(T, maxmag, T, T, pick(fabs(a) > fabs(b), a, pick(fabs(b) > fabs(a), b, fmax(a, b)))) \
    DEFINE2(T, minmag, T, T, pick(fabs(a) < fabs(b), a, pick(fabs(b) < fabs(a), b, fmin(a, b)))) \
    DEFINE2(T, nextafter, T, T, NEXTAFTER_##T(a, b)) \
    DEFINE2(T, ldexp, T, int, MATH(T, LDEXP, a, b)) SCALAR_SECOND(T, ldexp, int) \
    DEFINE2(T, pown, T, int, pow(a, (T)b)) \
    DEFINE2(T, powr, T, T, pick(a < 0, (T)NAN, pow(fabs(a), b))) \
    DEFINE2(T, rootn, T, int, MATH(T, ROOTN, a, b)) \
    DEFINE1(int, ilogb, T, pick(a != a, FP_ILOGBNAN, (int)logb(a))) \
    DEFINE1(T, nan, U, as_##T(as_##U((T)NAN) | a))
FLOAT_TYPES(DERIVED_MATH)

/* The native_ functions are NVIDIA's. The half_ ones are as rough as the standard allows, since
 * an answer that needs more of them is wrong on some device. */
#define FAST(NAME, a, bits) MATH(float, FAST_##NAME, a, bits)
#define FAST_MATH(prefix, bits) \
    DEFINE1(float, prefix##cos, float, FAST(COS, a, bits)) \
    DEFINE1(float, prefix##sin, float, FAST(SIN, a, bits)) \
    DEFINE1(float, prefix##tan, float, FAST(SIN, a, bits) * FAST(RECIPROCAL, FAST(COS, a, 0), 0)) \
    DEFINE1(float, prefix##exp, float, FAST(EXP2, a * M_LOG2E_F, bits)) \
    DEFINE1(float, prefix##exp2, float, FAST(EXP2, a, bits)) \
    DEFINE1(float, prefix##exp10, float, FAST(EXP2, a * (float)(M_LN10 / M_LN2), bits)) \
    DEFINE1(float, prefix##log, float, FAST(LOG2, a, bits) * M_LN2_F) \
    DEFINE1(float, prefix##log2, float, FAST(LOG2, a, bits)) \
    DEFINE1(float, prefix##log10, float, FAST(LOG2, a, bits) * (float)(M_LN2 / M_LN10)) \
    DEFINE1(float, prefix##recip, float, FAST(RECIPROCAL, a, bits)) \
    DEFINE1(float, prefix##rsqrt, float, MATH(float, RSQRT, a, bits)) \
    DEFINE1(float, prefix##sqrt, float, FAST(SQRT, a, bits)) \
    DEFINE2(float, prefix##divide, float, float, a * FAST(RECIPROCAL, b, bits)) \
    DEFINE2(float, prefix##powr, float, float, FAST(EXP2, b * FAST(LOG2, a, 0), bits))
FAST_MATH(native_, 0)
FAST_MATH(half_, 11)

/* The functions with a second result return one of these parts and store the other. */
#define PARTS(T, U, S) \
    DEFINE1(int, kb_exponent, T, \
            pick((a != 0) & (fabs(a) < INFINITY), (int)logb(a) + 1, 0)) \
    DEFINE1(T, kb_mantissa, T, ldexp(a, -kb_exponent(a))) \
    DEFINE1(T, kb_above_floor, T, \
            pick(fabs(a) == INFINITY, copysign((T)0, a), \
                 pick((a != a) | (a == 0), a, fmin(a - floor(a), BELOW_ONE_##T)))) \
    DEFINE1(T, kb_fraction, T, copysign(pick(fabs(a) == INFINITY, (T)0, a - trunc(a)), a)) \
    DEFINE1(int, kb_gamma_sign, T, pick((a <= 0) & (as_##S(sinpi(a)) < 0), -1, 1)) \
    DEFINE2(int, kb_quotient_bits, T, T, (int)MATH(T, QUOTIENT_BITS, a, b))
FLOAT_TYPES(PARTS)
/* clang-format on */

#define TWO_RESULTS(space, T, name, returned, Stored, stored)                                      \
    BUILTIN V(T) name(V(T) a, space V(Stored) * out)                                               \
    {                                                                                              \
        *out = stored(a);                                                                          \
        return returned(a);                                                                        \
    }

#define REMQUO(space, T)                                                                           \
    BUILTIN V(T) remquo(V(T) a, V(T) b, space V(int) * out)                                        \
    {                                                                                              \
        *out = kb_quotient_bits(a, b);                                                             \
        return remainder(a, b);                                                                    \
    }

#define POINTER_MATH(T, U, S)                                                                      \
    WRITABLE_SPACES(TWO_RESULTS, T, fract, kb_above_floor, T, floor)                               \
    WRITABLE_SPACES(TWO_RESULTS, T, frexp, kb_mantissa, int, kb_exponent)                          \
    WRITABLE_SPACES(TWO_RESULTS, T, lgamma_r, lgamma, int, kb_gamma_sign)                          \
    WRITABLE_SPACES(TWO_RESULTS, T, modf, kb_fraction, T, trunc)                                   \
    WRITABLE_SPACES(TWO_RESULTS, T, sincos, sin, T, cos)                                           \
    WRITABLE_SPACES(REMQUO, T)
FLOAT_TYPES(POINTER_MATH)
